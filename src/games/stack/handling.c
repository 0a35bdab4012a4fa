#include "handling.h"

#include "engine.h"
#include "frames.h"

static int direction_of(int button) {
	return button == STACK_LEFT ? -1 : 1;
}

static int other_shift(int button) {
	return button == STACK_LEFT ? STACK_RIGHT : STACK_LEFT;
}

static void soft_drop(const struct move *move) {
	move->game->finesse.soft_dropped = true;
	int rows = engine_descend(move, move->game->soft_drop.period_ms == 0 ? WELL_HEIGHT : 1);
	stack_add_score(move->game,
			(uint64_t)rows * stack_rules_of(move->game)->scoring->soft_drop);
	if (rows > 0) {
		stack_sound(move, STACK_SOUND_SOFT_DROP);
	}
}

/* A hard drop that comes just after this was meant for the piece that has locked. */
static void lock_by_itself(const struct move *move) {
	move->game->drop_allowed_at = move->now + move->game->drop_guard_ms;
	engine_lock(move, 0);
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
	skip_repeat(&game->shifts[STACK_LEFT], done, now);
	skip_repeat(&game->shifts[STACK_RIGHT], done, now);
	skip_repeat(&game->soft_drop, done, now);
	int64_t row_us = stack_row_us(game);
	int64_t idle_us = done * US_PER_MS - game->falling.fell_us;
	if (idle_us >= row_us) {
		game->falling.fell_us += idle_us - idle_us % row_us;
	}
}

static int64_t shift_due(const struct stack *game) {
	int button = game->latest_shift;
	return stack_can_move(game, direction_of(button), 0) ? game->shifts[button].due
							     : TIME_NEVER;
}

static int64_t soft_drop_due(const struct stack *game) {
	return stack_can_move(game, 0, -1) ? game->soft_drop.due : TIME_NEVER;
}

static int64_t gravity_due(const struct stack *game) {
	if (game->falling.lock_at != TIME_NEVER || stack_goal_of(game)->weightless) {
		return TIME_NEVER;
	}
	return (game->falling.fell_us + stack_row_us(game) + US_PER_MS - 1) / US_PER_MS;
}

/* The next level, rise in gravity or timed row of garbage, or the end of the time allowed. */
static int64_t clock_due(const struct stack *game) {
	const struct goal *goal = stack_goal_of(game);
	int64_t due = goal->time_ms > 0 ? MIN(goal->time_ms, game->speed_up_at) : game->speed_up_at;
	due = MIN(due, game->progress.garbage_at);
	int64_t level_ends = (int64_t)(game->level - game->first_level + 1) * goal->ms_a_level;
	return level_ends > 0 && game->levelling == LEVELS_BY_GOAL ? MIN(level_ends, due) : due;
}

int64_t stack_deadline(const void *state) {
	const struct stack *game = state;
	if (game->over) {
		return TIME_NEVER;
	}
	if (stack_rules_of(game)->frames != NULL) {
		return time_sooner(clock_due(game), frames_deadline(game));
	}
	if (game->phase != PHASE_FALL) {
		return time_sooner(clock_due(game),
				   (game->phase_ends_us + US_PER_MS - 1) / US_PER_MS);
	}
	const int64_t dues[] = {clock_due(game), shift_due(game), soft_drop_due(game),
				gravity_due(game)};
	int64_t due = game->falling.lock_at;
	for (size_t i = 0; i < ARRAY_LENGTH(dues); i++) {
		due = MIN(due, dues[i]);
	}
	return due;
}

static void run_clock(const struct move *move) {
	struct stack *game = move->game;
	if (stack_goal_is_reached(game, move->now)) {
		engine_end(move, true);
		return;
	}
	if (goal_run_clock(move)) {
		return;
	}
	uint32_t level = stack_level_at(game, move->now);
	if (level > game->level) {
		stack_sound(move, STACK_SOUND_LEVEL_UP);
	}
	engine_set_level(game, level, move->now);
	/* A row that is overdue at the new speed falls now, but no more than that one. */
	int64_t overdue = move->now * US_PER_MS - stack_row_us(game);
	game->falling.fell_us = MAX(game->falling.fell_us, overdue);
}

static void run_shift(const struct move *move) {
	int button = move->game->latest_shift;
	struct repeat *repeat = &move->game->shifts[button];
	repeat->due += repeat->period_ms;
	engine_shift(move, direction_of(button), repeat->period_ms == 0 ? WELL_WIDTH : 1);
}

static void run_gravity(const struct move *move) {
	move->game->falling.fell_us += stack_row_us(move->game);
	if (engine_descend(move, 1) == 0) {
		lock_by_itself(move);
	}
}

/* Runs one timer. The order here decides between those that share a millisecond. */
void stack_step(void *state, int64_t now, struct game_effects *effects) {
	struct stack *game = state;
	const struct move move = {game, now, effects};
	bool in_frames = stack_rules_of(game)->frames != NULL;
	if (in_frames) {
		frames_skip(game, now - 1);
	} else {
		skip_beats(game, now - 1, now);
	}
	if (clock_due(game) <= now) {
		run_clock(&move);
	} else if (in_frames) {
		frames_run(&move);
	} else if (game->phase != PHASE_FALL) {
		engine_run_delays(&move);
	} else if (game->falling.lock_at <= now) {
		lock_by_itself(&move);
	} else if (shift_due(game) <= now) {
		run_shift(&move);
	} else if (soft_drop_due(game) <= now) {
		game->soft_drop.due += game->soft_drop.period_ms;
		soft_drop(&move);
	} else {
		run_gravity(&move);
	}
}

/* Directions charge in every phase, so that a held one repeats as soon as there is a piece. */
static void start_repeat(struct stack *game, int64_t now, int button) {
	if (button == STACK_DOWN) {
		game->soft_drop.due = now + game->soft_drop.delay_ms;
	} else if (button == STACK_LEFT || button == STACK_RIGHT) {
		game->latest_shift = (uint8_t)button;
		game->shifts[button].due = now + game->shifts[button].delay_ms;
	}
}

static void press(const struct move *move, int button) {
	start_repeat(move->game, move->now, button);
	if (move->game->phase != PHASE_FALL) {
		return;
	}
	switch (button) {
	case STACK_LEFT:
	case STACK_RIGHT:
		engine_shift(move, direction_of(button), 1);
		break;
	case STACK_DOWN:
		/* Nothing else would lock it where there is no Drop button. */
		if (stack_goal_of(move->game)->weightless && !stack_can_move(move->game, 0, -1)) {
			engine_lock(move, 0);
		} else {
			soft_drop(move);
		}
		break;
	case STACK_DROP:
		if (move->now >= move->game->drop_allowed_at) {
			engine_drop(move);
		}
		break;
	case STACK_CW:
		engine_rotate(move, ROTATE_CW);
		break;
	case STACK_CCW:
		engine_rotate(move, ROTATE_CCW);
		break;
	case STACK_HALF:
		engine_rotate(move, ROTATE_180);
		break;
	default:
		engine_hold(move);
		break;
	}
}

/* The other direction, if it is held, takes over with whatever charge it has built up. */
static void release(struct stack *game, int button) {
	if (button == STACK_DOWN) {
		game->soft_drop.due = TIME_NEVER;
	} else if (button == STACK_LEFT || button == STACK_RIGHT) {
		game->shifts[button].due = TIME_NEVER;
		game->latest_shift = (uint8_t)other_shift(button);
	}
}

/* The press has moved the piece, so the next move is still a whole period away. */
void stack_charge(void *state, int64_t now, int button, int ms) {
	struct stack *game = state;
	if (button != STACK_LEFT && button != STACK_RIGHT) {
		return;
	}
	if (stack_rules_of(game)->frames != NULL) {
		frames_charge(game, ms);
	} else {
		struct repeat *repeat = &game->shifts[button];
		repeat->due = MIN(repeat->due, now + MAX(repeat->delay_ms - ms, repeat->period_ms));
	}
}

static void count_press(struct stack *game, int button) {
	game->tally.keys++;
	if (button != STACK_DOWN && button != STACK_DROP && button != STACK_HOLD) {
		game->finesse.presses += game->finesse.presses < UINT16_MAX;
	}
}

void stack_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects) {
	(void)player;
	if (pressed) {
		count_press(state, button);
	}
	if (stack_rules_of(state)->frames != NULL) {
		frames_input(state, now, button, pressed);
		return;
	}
	skip_beats(state, now, now);
	if (pressed) {
		press(&(struct move){state, now, effects}, button);
	} else {
		release(state, button);
	}
}
