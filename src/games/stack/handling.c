/*
 * Buttons and timers. Gravity and the repeating buttons each keep their own beat. A beat that could
 * not move the piece sets no deadline, so that nothing wakes for it; it is skipped afterwards.
 */
#include "engine.h"

#define SOFT_DROP_POINTS 1
#define HARD_DROP_POINTS 2

static int direction_of(int button) {
	return button == STACK_LEFT ? -1 : 1;
}

static int other_slide(int button) {
	return button == STACK_LEFT ? STACK_RIGHT : STACK_LEFT;
}

static void score_drop(struct stack *game, int points) {
	if (stack_rules_of(game)->bonuses) {
		stack_add_score(game, (uint64_t)points);
	}
}

static void soft_drop(const struct move *move) {
	int rows = falling_descend(move, move->game->soft_drop.period_ms == 0 ? WELL_HEIGHT : 1);
	score_drop(move->game, rows * SOFT_DROP_POINTS);
	if (rows > 0) {
		stack_sound(move, STACK_SOUND_SOFT_DROP);
	}
}

/* A hard drop that comes just after this was meant for the piece that has locked. */
static void lock_by_itself(const struct move *move) {
	move->game->drop_allowed_at = move->now + move->game->drop_guard_ms;
	stack_lock(move, 0);
}

static void hard_drop(const struct move *move) {
	if (move->now < move->game->drop_allowed_at) {
		return;
	}
	int rows = piece_drop(&move->game->piece, &move->game->well.pile);
	score_drop(move->game, rows * HARD_DROP_POINTS);
	stack_sound(move, STACK_SOUND_HARD_DROP);
	stack_lock(move, rows);
}

/* With no period, a repeat stays due from one millisecond to the next. */
static void skip_repeat(struct repeat *repeat, int64_t done, int64_t now) {
	if (repeat->period_ms == 0) {
		repeat->due = MAX(repeat->due, now);
	} else if (repeat->due <= done) {
		repeat->due += ((done - repeat->due) / repeat->period_ms + 1) * repeat->period_ms;
	}
}

/* Passes over the beats that found nothing to do, up to and including the millisecond `done`. */
static void skip_beats(struct stack *game, int64_t done, int64_t now) {
	skip_repeat(&game->slides[STACK_LEFT], done, now);
	skip_repeat(&game->slides[STACK_RIGHT], done, now);
	skip_repeat(&game->soft_drop, done, now);
	int64_t row_us = rules_row_us(game->level);
	int64_t idle_us = done * US_PER_MS - game->falling.fell_us;
	if (idle_us >= row_us) {
		game->falling.fell_us += idle_us - idle_us % row_us;
	}
}

static int64_t slide_due(const struct stack *game) {
	int button = game->latest_slide;
	return stack_can_move(game, direction_of(button), 0) ? game->slides[button].due
							     : TIME_NEVER;
}

static int64_t soft_drop_due(const struct stack *game) {
	return stack_can_move(game, 0, -1) ? game->soft_drop.due : TIME_NEVER;
}

static int64_t gravity_due(const struct stack *game) {
	if (game->falling.lock_at != TIME_NEVER) {
		return TIME_NEVER;
	}
	return (game->falling.fell_us + rules_row_us(game->level) + US_PER_MS - 1) / US_PER_MS;
}

/* The end of Ultra, or a match's next level. */
static int64_t clock_due(const struct stack *game) {
	if (stack_is_match(game)) {
		return (int64_t)game->level * MATCH_MS_PER_LEVEL;
	}
	return game->mode == STACK_ULTRA ? ULTRA_MS : TIME_NEVER;
}

int64_t stack_deadline(const void *state) {
	const struct stack *game = state;
	if (game->over) {
		return TIME_NEVER;
	}
	const int64_t dues[] = {clock_due(game), slide_due(game), soft_drop_due(game),
				gravity_due(game)};
	int64_t due = game->falling.lock_at;
	for (size_t i = 0; i < ARRAY_LENGTH(dues); i++) {
		due = MIN(due, dues[i]);
	}
	return due;
}

static void run_clock(const struct move *move) {
	struct stack *game = move->game;
	if (!stack_is_match(game)) {
		stack_end(move, true);
		return;
	}
	game->level++;
	stack_sound(move, STACK_SOUND_LEVEL_UP);
	/* A row that is overdue at the new speed falls now, but no more than that one. */
	int64_t overdue = move->now * US_PER_MS - rules_row_us(game->level);
	game->falling.fell_us = MAX(game->falling.fell_us, overdue);
}

static void run_slide(const struct move *move) {
	int button = move->game->latest_slide;
	struct repeat *repeat = &move->game->slides[button];
	repeat->due += repeat->period_ms;
	falling_slide(move, direction_of(button), repeat->period_ms == 0 ? WELL_WIDTH : 1);
}

static void run_gravity(const struct move *move) {
	move->game->falling.fell_us += rules_row_us(move->game->level);
	if (falling_descend(move, 1) == 0) {
		lock_by_itself(move);
	}
}

/* Runs one timer. The order here decides between those that share a millisecond. */
void stack_step(void *state, int64_t now, struct game_effects *effects) {
	struct stack *game = state;
	const struct move move = {game, now, effects};
	skip_beats(game, now - 1, now);
	if (clock_due(game) <= now) {
		run_clock(&move);
	} else if (game->falling.lock_at <= now) {
		lock_by_itself(&move);
	} else if (slide_due(game) <= now) {
		run_slide(&move);
	} else if (soft_drop_due(game) <= now) {
		game->soft_drop.due += game->soft_drop.period_ms;
		soft_drop(&move);
	} else {
		run_gravity(&move);
	}
}

static void press(const struct move *move, int button) {
	struct stack *game = move->game;
	switch (button) {
	case STACK_LEFT:
	case STACK_RIGHT:
		game->latest_slide = (uint8_t)button;
		game->slides[button].due = move->now + game->slides[button].delay_ms;
		falling_slide(move, direction_of(button), 1);
		break;
	case STACK_DOWN:
		game->soft_drop.due = move->now + game->soft_drop.delay_ms;
		soft_drop(move);
		break;
	case STACK_DROP:
		hard_drop(move);
		break;
	case STACK_CW:
		falling_turn(move, TURN_CW);
		break;
	case STACK_CCW:
		falling_turn(move, TURN_CCW);
		break;
	case STACK_HALF:
		falling_turn(move, TURN_HALF);
		break;
	default:
		falling_hold(move);
		break;
	}
}

/* The other direction, if it is held, takes over with whatever charge it has built up. */
static void release(struct stack *game, int button) {
	if (button == STACK_DOWN) {
		game->soft_drop.due = TIME_NEVER;
	} else if (button == STACK_LEFT || button == STACK_RIGHT) {
		game->slides[button].due = TIME_NEVER;
		game->latest_slide = (uint8_t)other_slide(button);
	}
}

/* The press has moved the piece, so the next move is still a whole period away. */
void stack_charge(void *state, int64_t now, int button, int ms) {
	struct stack *game = state;
	if (button == STACK_LEFT || button == STACK_RIGHT) {
		struct repeat *repeat = &game->slides[button];
		repeat->due = MIN(repeat->due, now + MAX(repeat->delay_ms - ms, repeat->period_ms));
	}
}

void stack_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects) {
	(void)player;
	skip_beats(state, now, now);
	if (pressed) {
		press(&(struct move){state, now, effects}, button);
	} else {
		release(state, button);
	}
}
