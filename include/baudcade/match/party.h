/*
 * An evening of matches between two at a time: a knock-out bracket, or winner stays on. A party is
 * its plan and its events. All else follows from those, so a file of them can hold no party that
 * could not have been played, and undo is to drop the last.
 */
#ifndef BAUDCADE_MATCH_PARTY_H
#define BAUDCADE_MATCH_PARTY_H

#include "baudcade/games/list.h"
#include "baudcade/match/match.h"

#define PARTY_ENTRANTS_MAX 16
#define PARTY_EVENTS_MAX 1000 /* winner stays on ends there; a bracket needs far fewer */

/* In place of an entrant. */
#define PARTY_NOBODY UINT8_MAX
#define PARTY_UNDECIDED (UINT8_MAX - 1)

/* A bracket's ties are numbered as in a heap: the winners of 2n and 2n + 1 meet in n. */
#define PARTY_THIRD_PLACE 0
#define PARTY_FINAL 1

enum party_format {
	PARTY_KNOCK_OUT,
	PARTY_STAY_ON,
};

enum party_option {
	PARTY_FORMAT,
	PARTY_FIRST_TO,    /* rounds that take a match */
	PARTY_LONGEST_RUN, /* this and the next are for winner stays on, and 0 is no limit */
	PARTY_TARGET,
	PARTY_OPTIONS,
};

extern const struct setting party_options[PARTY_OPTIONS];

struct party_entrant {
	char name[NAME_SIZE];
	uint8_t rung; /* of a computer; 0 for a person */
};

struct party_plan {
	int32_t options[PARTY_OPTIONS];
	uint32_t games; /* BIT() of each that takes its turn, by game_index() */
	uint32_t seed;  /* of the draw */
	int count;
	struct party_entrant entrants[PARTY_ENTRANTS_MAX];
};

enum party_event_kind {
	PARTY_WON,   /* side `value` of the match won a round. A draw is just played again */
	PARTY_GAME,  /* the match, which has not begun, is to be of game `value` */
	PARTY_JOIN,  /* entrant `value` joins the queue, late or again */
	PARTY_LEAVE, /* ...or goes home, which in a bracket gives walkovers */
	PARTY_END,
	PARTY_EVENT_KINDS,
};

struct party_event {
	uint8_t kind;
	uint8_t value;
};

struct party_match {
	uint8_t sides[2]; /* entrants */
	uint8_t wins[2];
	uint8_t winner;
};

struct party_record {
	uint16_t won, lost; /* matches */
	uint16_t rounds_won, rounds_lost;
	uint16_t run, longest_run;
	bool gone;
};

/* What the events have led to. */
struct party_state {
	bool over;
	int count; /* of entrants, with those who came late */
	int played;
	uint8_t game;
	struct party_match match; /* that is next up, or under way */
	struct party_match last;  /* if any has been played */
	struct party_record records[PARTY_ENTRANTS_MAX];

	int size; /* of the bracket: a power of two, which is also the number of its ties */
	int tie;  /* of the match */
	struct party_match ties[PARTY_ENTRANTS_MAX];

	int waiting;
	uint8_t queue[PARTY_ENTRANTS_MAX];
};

/* Others only read it. */
struct party {
	struct party_plan plan; /* late entrants follow its own */
	int event_count;
	struct party_event events[PARTY_EVENTS_MAX];
	struct party_state state;
};

/* The default options, every game for two, and nobody yet. */
void party_plan_init(struct party_plan *plan);

/* Returns false if there is no room, or the name is taken. */
bool party_plan_add(struct party_plan *plan, const struct party_entrant *entrant);
void party_plan_remove(struct party_plan *plan, int entrant);

/* The entrant of that name among the first so many, or -1. */
int party_find(const struct party_plan *plan, int count, const char *name);

bool party_can_play(const struct game *game);

/* The plan has two entrants or more, and a game. It may be the party's own. */
void party_start(struct party *party, const struct party_plan *plan);

/* Each returns false, and changes nothing, if that cannot happen now. */
bool party_allows(const struct party *party, struct party_event event);
bool party_apply(struct party *party, struct party_event event);
bool party_join(struct party *party, const struct party_entrant *entrant);
bool party_undo(struct party *party);
bool party_rename(struct party *party, const char *name, const char *new_name);

/* The event that undo would drop, or NULL. A choice of game goes with the event before it. */
const struct party_event *party_to_undo(const struct party *party);

/* Takes the result of a round of the match, whose seats are its sides, if someone won. */
bool party_count_round(struct party *party, const struct match *match);

bool party_is_bracket(const struct party *party);

/* PARTY_UNDECIDED if it has no winner yet. */
uint8_t party_loser(const struct party_match *match);

/* The tie that will be played after the one that is up, past byes and walkovers; or -1. */
int party_tie_after(const struct party *party);

/* From 1, shared by those who are level. In a bracket it is 0 while the entrant is still in. */
int party_place(const struct party *party, int entrant);

/* All entrants, best first. */
void party_rank(const struct party *party, uint8_t order[PARTY_ENTRANTS_MAX]);

/* By how many rounds a side's night has gone better than the other's, for the handicap. */
int party_lead(const struct party *party, int side);

#endif
