/*
 * One game, from time 0 to its result, for one to eight seats. The same code runs whether a seat is
 * a person, the computer, a replay or a player on another console: all that happens to a match from
 * outside is a match_event, and so is all that it has to tell.
 *
 * It counts in game time and knows nothing of countdowns or pauses; see runner.h for those.
 */
#ifndef BAUDCADE_MATCH_MATCH_H
#define BAUDCADE_MATCH_MATCH_H

#include "baudcade/base/rng.h"
#include "baudcade/match/config.h"

#define MATCH_UNDO_DEPTH 32
#define MATCH_SCRATCH_SIZE 32768
#define MATCH_ATTACK_MAX 255U
#define MATCH_CHARGE_MS_MAX 1000 /* no auto-repeat delay is longer */

/* One who forfeits scores 0, and must not draw with one who has yet to score. */
#define MATCH_WALKOVER_SCORE 1U

/* How a seat picks the target of its attacks. */
enum match_targeting {
	TARGET_RANDOM,
	TARGET_LEADER,
	TARGET_ATTACKER,
	TARGETING_KINDS,
};

enum match_event_kind {
	MATCH_PRESS,     /* `seat` pressed button `value` */
	MATCH_RELEASE,   /* ...or let it go */
	MATCH_CHARGE,    /* ...or had held it for `held_ms` when a countdown ended */
	MATCH_ADJUST,    /* `seat` changed its personal `parameter` to `value` */
	MATCH_ATTACK,    /* `seat` sent `value` rows to `target` */
	MATCH_RECORD,    /* `record` describes `seat` */
	MATCH_TARGETING, /* `seat` now aims by match_targeting `value`, at `target` */
	MATCH_OUT,       /* `seat` was out at `ended`, with score `value` */
	MATCH_SURVIVED,  /* ...or had outlasted all others then, or finished a race */
	MATCH_UNDO,      /* take back the last move of a practice game, even a fatal one */
	MATCH_REDO,      /* make the move that was last taken back again */
	MATCH_SUSPEND,   /* changes nothing: it tells how far a game that was put by had got */
	MATCH_ABANDON,   /* end with no result */
};

struct match_event {
	enum match_event_kind kind;
	uint8_t seat;
	uint8_t target;
	uint32_t value;
	int64_t ended;
	const struct record *record; /* borrowed for the call */
	uint16_t held_ms;
	uint8_t parameter;
};

/* Calls are made at match->now. None may call back into the match. Each may be NULL. */
struct match_observer {
	void *context;
	/* An event from outside or from a bot took effect. These, in order, are the replay. */
	void (*applied)(void *context, const struct match_event *event);
	/*
	 * Other consoles need to know this of a seat played here: its records, its aim, its end and
	 * its attacks. In a shared world they need its presses instead, and those take effect only
	 * when they come back through match_apply(), at a time that all consoles use.
	 */
	void (*announce)(void *context, const struct match_event *event);
	void (*sound)(void *context, const struct sound *sound, enum pan pan);
};

enum seat_fate {
	FATE_PLAYING,
	FATE_OUT,
	FATE_SURVIVED,
};

enum match_result {
	RESULT_NONE,
	RESULT_WIN,
	RESULT_LOSS,
	RESULT_DRAW,
};

struct match_seat {
	void *state;                             /* the same for all seats of a shared world */
	uint32_t held;                           /* buttons that the game has been told of */
	int32_t parameters[GAME_PARAMETERS_MAX]; /* as they are now */

	enum seat_fate fate;
	int64_t ended;
	uint32_t final_score;
	bool forfeited; /* it was put out of a shared world, which no score makes up for */

	enum match_targeting targeting;
	uint8_t target;
	uint8_t attacker;     /* who last attacked this seat */
	uint32_t moves;       /* that it has completed here */
	uint8_t attacked;     /* and whom it last attacked */
	uint32_t rows_sent;   /* the leader is the one who has sent most */
	struct record motion; /* as last announced */
};

/* Who presses a seat's buttons. Loading a snapshot leaves this alone. */
struct match_player {
	void *bot;
	int64_t bot_due;
	uint32_t wanted; /* buttons that the player holds */
};

struct match_memory;

struct match {
	struct match_config config;
	struct match_observer observer;
	int64_t now;
	bool over;
	bool abandoned;
	struct match_seat seats[MATCH_SEATS_MAX];
	struct match_player players[MATCH_SEATS_MAX];
	struct rng targets;

	/* Undo turns the game's own clock back, so that it runs this far behind `now`. */
	int64_t rewound;
	struct match_memory *memory;
};

/* The memory that a match borrows: states, the undo log and the bots' scratch. */
size_t match_memory_size(void);
void match_init(struct match *match, void *memory, struct match_observer observer);

/* Starts at time 0. The config's position has been checked. */
void match_start(struct match *match, const struct match_config *config);

/* Runs timers and bots up to and including `time`, unless the match ends first. */
void match_advance(struct match *match, int64_t time);

/* When match_advance() next has something to do, or TIME_NEVER. */
int64_t match_deadline(const struct match *match);

/* The player at a seat played here presses or releases a button, now. */
void match_press(struct match *match, int seat, int button, bool pressed);

/* Applies an event now. One that makes no sense for this match is ignored. */
void match_apply(struct match *match, const struct match_event *event);

/* Says that this millisecond has no more events, so that a loss in it can decide the match. */
void match_settle(struct match *match);

/*
 * A snapshot is all that decides how the match goes on, its clock included, as plain bytes. Load
 * one only into the match that it came from. Bots are players like any other, and are not in it.
 */
size_t match_snapshot_size(const struct match *match);
void match_save(const struct match *match, void *snapshot);
void match_load(struct match *match, const void *snapshot);

/*
 * Copies a shared world, for looking ahead. The fork keeps its state in `state`, tells no observer,
 * runs no bots and takes no snapshots.
 */
void match_fork(struct match *fork, void *state, const struct match *match);

/*
 * In a world that is shared between consoles, match_advance() leaves the bots to these. They play
 * what a person would see, which is the fork, and by its clock.
 */
int64_t match_bots_deadline(const struct match *match, const struct match *fork);
void match_run_bots(struct match *match, const struct match *fork);

/* MATCH_SCRATCH_SIZE bytes for the driver of a match that is not practice. */
void *match_scratch(const struct match *match);

/* In practice, so many bytes from the scratch's start hold all that undo can go back to. */
size_t match_undo_size(const struct match *match);

/* From 1, shared by those who tie. 0 until it is certain, and in solo games. */
int match_place(const struct match *match, int seat);

/* One who is knocked out has lost, unless the end of the match shows otherwise. */
enum match_result match_result(const struct match *match, int seat);

bool match_can_redo(const struct match *match);

bool match_has_remote(const struct match *match);

/* In a race each player is left to get on with it. */
bool match_has_attacks(const struct match *match);

struct game_status match_status(const struct match *match, int seat);
uint32_t match_checksum(const struct match *match, int seat);

/* How long the seat has played, or did play. */
int64_t match_duration(const struct match *match, int seat);

/* Fills in the players and the time; the caller adds what it knows of pauses and the series. */
void match_scene(const struct match *match, int viewer, struct game_scene *scene);

#endif
