/* One player's game of Stack, and the few questions that all of its parts ask about it. */
#ifndef GAMES_STACK_STATE_H
#define GAMES_STACK_STATE_H

#include "baudcade/games/game.h"
#include "garbage.h"
#include "goals.h"
#include "handicap.h"
#include "well.h"

#define SCORE_MAX 999999999

enum stack_button {
	STACK_LEFT,
	STACK_RIGHT,
	STACK_DOWN,
	STACK_DROP,
	STACK_CW,
	STACK_CCW,
	STACK_HALF,
	STACK_HOLD,
	STACK_BUTTONS,
};

/* A piece goes through these in order. One with no delay ends within the call that began it. */
enum stack_phase {
	PHASE_SPAWN, /* the entry delay */
	PHASE_FALL,
	PHASE_CLEAR, /* it has locked, and any full rows are still in the well */
};

enum stack_parameter {
	STACK_PARAMETER_DAS,
	STACK_PARAMETER_ARR,
	STACK_PARAMETER_SOFT_DROP,
	STACK_PARAMETER_DCD,
	STACK_PARAMETER_DROP_GUARD,
	STACK_PARAMETER_LEVEL,
	STACK_PARAMETER_MARATHON_ROWS,
	STACK_PARAMETER_SPRINT_ROWS,
	STACK_PARAMETER_ULTRA_MINUTES,
	STACK_PARAMETER_DIG_ROWS,
	STACK_PARAMETER_SUGGEST,
	STACK_PARAMETER_TRAIN_GRAVITY,
	STACK_PARAMETER_TRAIN_GARBAGE,
	STACK_PARAMETER_TRAIN_FINESSE,
	STACK_PARAMETER_GRAVITY,
	STACK_PARAMETERS,
};

/* The values of STACK_PARAMETER_GRAVITY. See `steep_gravity` in struct rules. */
enum {
	GRAVITY_STEEP,
	GRAVITY_STANDARD,
};

/* A button that repeats while it is held. */
struct repeat {
	int64_t due; /* TIME_NEVER while it is up */
	uint16_t delay_ms;
	uint16_t period_ms; /* 0: as far as the piece can go, at once */
};

/* The falling piece's timers. */
struct falling {
	int64_t fell_us; /* when gravity last acted */
	int64_t lock_at; /* TIME_NEVER in the air, and under rules with no lock delay */
	int8_t lowest;   /* the lowest row that it has reached */
	bool touched;    /* it has rested since it reached that row */
	uint8_t resets_left;

	/* The rest is for rules that run in frames. */
	bool entered; /* its first frame has run */
	int8_t lowest_box;
	uint8_t rested;    /* frames of the lock delay that have gone */
	uint8_t down_wait; /* frames until Down next acts; 0 while it does not count */
	uint16_t down_frames;
	int64_t progress; /* towards the next row, which takes speed.us of it */
};

/* The buttons, under rules that run in frames. */
struct frame_input {
	int64_t next_frame;
	uint8_t held, pressed; /* BIT()s; the second since the last frame */
	uint8_t charge;        /* frames towards DAS */
	uint8_t head_start;    /* the charge that the latest press starts with, after a countdown */
};

/* What the player has done to place this piece. */
struct finesse {
	uint16_t presses; /* of shift and rotate */
	bool soft_dropped;
};

/* The latest lock, for the summary and for effects. */
struct last_lock {
	int64_t at;
	struct piece piece;
	uint8_t rows_dropped; /* by a hard drop */
	bool was_in_danger;
	bool finesse_fault;
	uint8_t rows_raised; /* by garbage */
	uint64_t cleared;    /* the set of rows that went, as they were numbered before */
	struct clear clear;
};

/* The latest lock that earned anything. Its name stays up while play goes on. */
struct last_award {
	int64_t at;
	struct clear clear;
	uint32_t points;
	uint8_t streak;    /* back-to-back clears in a row */
	uint8_t cancelled; /* of its attack, by waiting garbage */
	/* A replica is not told the rest. */
	uint32_t level; /* before it */
	uint64_t cleared;
	uint8_t colours[QUAD_ROWS][WELL_WIDTH]; /* of those rows, from the lowest */
};

struct tally {
	uint32_t score;
	uint32_t lines;
	uint32_t pieces;
	uint32_t attack; /* rows earned, before cancelling */
	uint32_t quads;
	uint32_t spins; /* that cleared rows */
	uint8_t best_combo;
	uint32_t keys;        /* presses of any button */
	uint32_t keys_placed; /* ...up to the latest lock */
	uint32_t finesse_faults;
	uint32_t drought; /* pieces that have appeared since the last I */
	uint32_t longest_drought;
	uint8_t checkpoints; /* passed on the way to GM */
};

/* What raises the level. */
enum levelling {
	LEVELS_BY_GOAL,
	LEVELS_BY_RULES,
	LEVELS_STEADY,
};

struct stack {
	uint8_t rule_set;
	uint8_t goal;
	bool side_by_side; /* all seats share the screen */
	bool over;
	bool reached_goal;
	/* A replica that has been told of no more than the cable's classic frame carries. */
	bool classic_only;

	uint8_t phase;
	int64_t phase_began_us, phase_ends_us; /* of a delay */
	struct delays delays;

	struct well well;
	struct piece piece; /* of kind PIECE_NONE outside PHASE_FALL */
	struct falling falling;
	uint8_t next[PREVIEW_MAX];
	uint8_t hold;
	bool hold_used;

	struct repeat shifts[2]; /* by button */
	uint8_t latest_shift;    /* the button that was pressed later */
	struct repeat soft_drop;
	uint16_t dcd_ms;
	uint16_t drop_guard_ms;
	int64_t drop_allowed_at;
	struct frame_input frame_input;
	struct finesse finesse;

	uint32_t first_level;
	uint32_t level;
	uint8_t levelling; /* enum levelling */
	bool steep;        /* gravity is the rules' `steep_gravity` */
	struct speed speed;
	int32_t row_us;      /* the same, as the time for one row */
	int64_t speed_up_at; /* by margin time, or TIME_NEVER */
	struct goal terms;
	struct goal_progress progress;
	uint8_t dig_left;
	struct tally tally;
	struct chain chain;
	struct last_lock last;
	struct last_award award;

	struct handicap handicap;
	struct garbage garbage;
	struct randomizer randomizer;
};

/* One call into the engine. */
struct move {
	struct stack *game;
	int64_t now;
	struct game_effects *effects;
};

static inline const struct rules *stack_rules_of(const struct stack *game) {
	return &stack_rules[game->rule_set];
}

static inline const struct goal *stack_goal_of(const struct stack *game) {
	return &game->terms;
}

/* What the latest lock earned, as far as a replica can tell too. */
static inline struct last_award stack_award(const struct stack *game, const struct clear *clear,
					    int64_t now) {
	uint32_t waiting = garbage_ready(&game->garbage, TIME_NEVER);
	int streak = clear->rows == 0 ? game->award.streak
				      : (clear->back_to_back ? game->award.streak + 1 : 0);
	return (struct last_award){now, *clear, .streak = (uint8_t)MIN(streak, UINT8_MAX),
				   .cancelled = rules_have(stack_rules_of(game), WITH_CANCELLING)
							? (uint8_t)MIN(clear->attack, waiting)
							: 0};
}

/* Gravity at a level after `ms` of play, which likewise holds for a replica. */
static inline struct speed stack_speed_at(const struct stack *game, uint32_t level, int64_t ms) {
	const struct rules *rules = stack_rules_of(game);
	if (rules->margin_time != NULL && stack_goal_of(game)->attacks) {
		return handicap_speed(&game->handicap, margin_time_speed(rules->margin_time, ms));
	}
	return handicap_speed(&game->handicap,
			      (game->steep ? rules->steep_gravity : rules->gravity)(level));
}

static inline int32_t stack_row_us(const struct stack *game) {
	return game->row_us;
}

static inline bool stack_shows_ghost(const struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	return rules->ghost && (rules->ghost_until == 0 || game->level < rules->ghost_until);
}

static inline bool stack_can_move(const struct stack *game, int right, int up) {
	return piece_fits(&game->piece, &game->well.bitboard, right, up);
}

/* The rows that a stack can have without ending the game, or nearly so. */
static inline int stack_room(const struct stack *game) {
	return MIN(stack_rules_of(game)->ceiling, WELL_SHOWN);
}

static inline bool stack_in_danger(const struct stack *game) {
	return bitboard_height(&game->well.bitboard) > stack_room(game) - PIECE_CELLS - 1;
}

#endif
