/* Who plays a series at one board: people and computers, their teams and their handicaps. */
#ifndef BAUDCADE_MATCH_LINEUP_H
#define BAUDCADE_MATCH_LINEUP_H

#include "baudcade/match/match.h"

/* The automatic handicap grows up to a lead of so many rounds. */
#define LINEUP_LEAD_MAX 4

struct lineup_seat {
	char name[NAME_SIZE]; /* a computer needs none */
	uint8_t rung;         /* of a computer; 0 for a person */
	uint8_t lead;         /* rounds won, less those of whoever has won fewest */
	struct game_seat terms;
};

/* It starts as {game}. */
struct lineup {
	const struct game *game;
	uint8_t count;
	struct lineup_seat seats[GAME_SEATS_HERE_MAX];
};

/* Both end any teams. There must be room for the new seat, which has no handicap. */
void lineup_insert(struct lineup *lineup, int seat, const char *name, int rung);
void lineup_remove(struct lineup *lineup, int seat);

/* Handicaps belong to a game, so those for another are dropped. */
void lineup_set_game(struct lineup *lineup, const struct game *game);

int lineup_people(const struct lineup *lineup);

/* How many people sit before this seat, which for a person is their number among the controls. */
int lineup_person(const struct lineup *lineup, int seat);

/* The seat of that name, or -1. */
int lineup_find(const struct lineup *lineup, const char *name);

/* Computers with no name are named for their level, and numbered where several share one. */
void lineup_name(const struct lineup *lineup, int seat, char name[NAME_SIZE]);

/* Goes on to the next way of making two teams, and after the last to none. */
void lineup_next_teams(struct lineup *lineup);

/* Adds "1+2 v 3+4", or nothing if there are no teams. */
void lineup_describe_teams(const struct lineup *lineup, struct text *text);

/* A seat's terms for the next round, with the automatic handicap on top of its own. */
struct game_seat lineup_balanced(const struct lineup *lineup, int seat);

/* Counts a round that these seats have played, for the automatic handicap. */
void lineup_count_round(struct lineup *lineup, const struct match *match);

#endif
