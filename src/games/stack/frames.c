#include "frames.h"

#include "engine.h"

#define MS_IN_10000_S INT64_C(10000000)
#define SHIFTS (BIT(STACK_LEFT) | BIT(STACK_RIGHT))

static const struct frame_rules *frame_rules_of(const struct stack *game) {
	return stack_rules_of(game)->frames;
}

int64_t frames_time(const struct frame_rules *rules, int64_t frame) {
	return frame * MS_IN_10000_S / rules->per_10000_s + 1;
}

int64_t frames_by(const struct frame_rules *rules, int64_t ms) {
	return ms <= 0 ? 0 : (ms * rules->per_10000_s - 1) / MS_IN_10000_S + 1;
}

int frames_to_lock(const struct rules *rules) {
	int32_t frame_us = rules->frames->frame_us;
	return (rules->lock_delay_ms * US_PER_MS + frame_us / 2) / frame_us;
}

/* The engine's delays are in microseconds. They end in the nearest frame. */
static int64_t last_frame_of_delay(const struct stack *game) {
	const struct frame_rules *rules = frame_rules_of(game);
	return frames_by(rules, (game->phase_ends_us - rules->frame_us / 2) / US_PER_MS);
}

/* What a frame adds to falling.progress, of which speed.us makes a row. */
static int64_t progress_a_frame(const struct stack *game) {
	return (int64_t)game->speed.rows * frame_rules_of(game)->frame_us;
}

static bool is_locking(const struct stack *game) {
	return game->falling.lock_at != TIME_NEVER;
}

/* How many frames, from the next, will do no more than count. */
static int64_t idle_frames(const struct stack *game) {
	const struct frame_input *input = &game->frame_input;
	if (input->pressed != 0 || (input->held & (SHIFTS | BIT(STACK_DOWN))) != 0) {
		return 0;
	}
	if (game->phase != PHASE_FALL) {
		return last_frame_of_delay(game) - input->next_frame;
	}
	if (!game->falling.entered) {
		return 0;
	}
	if (is_locking(game)) {
		return frames_to_lock(stack_rules_of(game)) - game->falling.rested - 1;
	}
	return (game->speed.us - game->falling.progress - 1) / progress_a_frame(game);
}

int64_t frames_deadline(const struct stack *game) {
	int64_t idle = idle_frames(game);
	return frames_time(frame_rules_of(game), game->frame_input.next_frame + MAX(idle, 0));
}

struct falling frames_falling_at(const struct stack *game, int64_t done) {
	int64_t idle = frames_by(frame_rules_of(game), done) - game->frame_input.next_frame;
	struct falling falling = game->falling;
	if (idle > 0 && game->phase == PHASE_FALL && is_locking(game)) {
		falling.rested = (uint8_t)(falling.rested + idle);
	} else if (idle > 0 && game->phase == PHASE_FALL) {
		falling.progress += idle * progress_a_frame(game);
	}
	return falling;
}

void frames_skip(struct stack *game, int64_t done) {
	int64_t frames = frames_by(frame_rules_of(game), done);
	game->falling = frames_falling_at(game, done);
	game->frame_input.next_frame = MAX(game->frame_input.next_frame, frames);
}

void frames_input(struct stack *game, int64_t now, int button, bool pressed) {
	struct frame_input *input = &game->frame_input;
	frames_skip(game, now);
	if (!pressed) {
		input->held &= (uint8_t)~BIT(button);
		return;
	}
	input->held |= (uint8_t)BIT(button);
	input->pressed |= (uint8_t)BIT(button);
	if ((BIT(button) & SHIFTS) != 0) {
		game->latest_shift = (uint8_t)button;
		input->head_start = 0;
	}
}

void frames_charge(struct stack *game, int ms) {
	const struct frame_rules *rules = frame_rules_of(game);
	struct frame_input *input = &game->frame_input;
	int frames = ms * US_PER_MS / rules->frame_us;
	input->charge = input->head_start = (uint8_t)MIN(frames, rules->das - rules->arr);
}

/* Counts a frame towards DAS. Returns whether a shift is due. */
static bool charge(struct frame_input *input, const struct frame_rules *rules) {
	if ((input->pressed & SHIFTS) != 0) {
		input->charge = input->head_start;
		return true;
	}
	if ((input->held & SHIFTS) == 0) {
		return false;
	}
	input->charge += input->charge < rules->das;
	return input->charge == rules->das;
}

static void shift(const struct move *move) {
	const struct frame_rules *rules = frame_rules_of(move->game);
	struct frame_input *input = &move->game->frame_input;
	if (!charge(input, rules)) {
		return;
	}
	/* Of two directions the later wins, for as long as it is down. */
	bool latest = ((input->held | input->pressed) & BIT(move->game->latest_shift)) != 0;
	bool left = (move->game->latest_shift == STACK_LEFT) == latest;
	input->charge = MIN(input->charge, rules->das - rules->arr);
	if (engine_shift(move, left ? -1 : 1, 1) == 0 && rules->wall_charge) {
		input->charge = rules->das;
	}
}

/* The rotation that some buttons ask for, or 0. */
static enum rotation rotation_of(uint32_t buttons) {
	if ((buttons & BIT(STACK_CW)) != 0) {
		return ROTATE_CW;
	}
	return (buttons & BIT(STACK_CCW)) != 0 ? ROTATE_CCW : 0;
}

static void rotate(const struct move *move) {
	uint32_t pressed = move->game->frame_input.pressed;
	if (rotation_of(pressed) != 0) {
		engine_rotate(move, rotation_of(pressed));
	} else if ((pressed & BIT(STACK_HALF)) != 0) {
		engine_rotate(move, ROTATE_180);
	}
}

/* Whether Down acts in this frame. */
static bool soft_drops(struct stack *game) {
	const struct frame_rules *rules = frame_rules_of(game);
	const struct frame_input *input = &game->frame_input;
	struct falling *falling = &game->falling;
	if ((input->pressed & BIT(STACK_DOWN)) != 0) {
		falling->down_wait = 1;
	} else if ((input->held & BIT(STACK_DOWN)) == 0) {
		falling->down_wait = 0;
	} else if (rules->down_carries_over) {
		falling->down_wait = MAX(falling->down_wait, 1);
	}
	if (falling->down_wait == 0) {
		return false;
	}
	game->finesse.soft_dropped = true;
	falling->down_frames++;
	if (--falling->down_wait > 0) {
		return false;
	}
	falling->down_wait = rules->soft_drop;
	return true;
}

static void lock(const struct move *move) {
	struct stack *game = move->game;
	if (stack_can_move(game, 0, 0)) {
		engine_lock(move, 0);
		return;
	}
	well_add_piece(&game->well, &game->piece);
	game->tally.pieces++;
	move->effects->settled = true;
	engine_end(move, false);
}

/* Runs the lock delay, which only a lower row restarts. */
static void rest(const struct move *move, bool forced) {
	struct stack *game = move->game;
	struct falling *falling = &game->falling;
	bool lower = game->piece.y < falling->lowest_box;
	if (lower) {
		falling->lowest_box = game->piece.y;
		falling->rested = 0;
	}
	falling->lock_at = TIME_NEVER;
	if (stack_can_move(game, 0, -1)) {
		return;
	}
	falling->progress = 0;
	falling->rested += !lower;
	int left = frames_to_lock(stack_rules_of(game)) - falling->rested;
	falling->lock_at = frames_time(frame_rules_of(game), game->frame_input.next_frame + left);
	if (forced || left <= 0) {
		lock(move);
	}
}

static void fall(const struct move *move, bool soft) {
	struct stack *game = move->game;
	struct falling *falling = &game->falling;
	falling->progress += progress_a_frame(game);
	int rows = (int)(MAX(falling->progress, 0) / game->speed.us);
	falling->progress -= (int64_t)rows * game->speed.us;
	rows = stack_goal_of(game)->weightless ? 0 : rows;
	if (soft && rows == 0) {
		falling->progress = 0;
		rows = 1;
	}
	int fell = engine_descend(move, rows);
	if (fell > 0) {
		falling->fell_us = move->now * US_PER_MS;
	}
	if (fell > 0 && soft) {
		stack_add_score(game, stack_rules_of(game)->scoring->soft_drop);
		stack_sound(move, STACK_SOUND_SOFT_DROP);
	}
	if (stack_rules_of(game)->lock_delay_ms > 0) {
		rest(move, soft);
	} else if (rows > 0 && fell == 0) {
		lock(move);
	}
}

/* A held rotation turns the new piece where it appears, if it fits there without a kick. */
static void rotate_initially(const struct move *move) {
	struct stack *game = move->game;
	struct frame_input *input = &game->frame_input;
	struct piece rotated = game->piece;
	rotated.orientation = (uint8_t)rotation_of(input->held | input->pressed);
	input->pressed &= (uint8_t) ~(BIT(STACK_CW) | BIT(STACK_CCW));
	if (rotated.orientation != 0 && piece_fits(&rotated, &game->well.bitboard, 0, 0)) {
		game->piece = rotated;
		stack_sound(move, STACK_SOUND_ROTATE);
	}
}

/* The frame in which a piece appears. No shift counts in it. */
static void enter(const struct move *move) {
	struct stack *game = move->game;
	const struct frame_rules *rules = frame_rules_of(game);
	game->falling.entered = true;
	game->falling.lowest_box = WELL_HEIGHT;
	if (game->frame_input.next_frame == 0 && rules->first_wait > 0) {
		game->falling.progress =
			game->speed.us - (rules->first_wait + 1) * progress_a_frame(game);
	}
	if (rules->initial_rotation) {
		rotate_initially(move);
	}
	if (!rules->enters_overlapping && !stack_can_move(game, 0, 0)) {
		engine_end(move, false);
	} else if (rules->initial_rotation) {
		fall(move, false);
	}
}

static void steer(const struct move *move) {
	struct stack *game = move->game;
	uint32_t pressed = game->frame_input.pressed;
	if ((pressed & BIT(STACK_HOLD)) != 0) {
		engine_hold(move);
	}
	if (!game->falling.entered) {
		return;
	}
	if (frame_rules_of(game)->rotates_first) {
		rotate(move);
		shift(move);
	} else {
		shift(move);
		rotate(move);
	}
	if ((pressed & BIT(STACK_DROP)) == 0 || !engine_drop(move)) {
		fall(move, soft_drops(game));
	}
}

static void wait_for_piece(const struct move *move) {
	struct stack *game = move->game;
	if (frame_rules_of(game)->charges_in_delays) {
		charge(&game->frame_input, frame_rules_of(game));
	}
	if (last_frame_of_delay(game) <= game->frame_input.next_frame) {
		game->phase_ends_us = move->now * US_PER_MS;
		engine_run_delays(move);
	}
}

void frames_run(const struct move *move) {
	struct stack *game = move->game;
	struct frame_input *input = &game->frame_input;
	if (game->phase != PHASE_FALL) {
		wait_for_piece(move);
	} else if (game->falling.entered) {
		steer(move);
	}
	if (game->phase == PHASE_FALL && !game->falling.entered && !game->over) {
		enter(move);
	}
	/* What was pressed as the countdown ended is meant for the first piece. */
	if (input->next_frame++ > 0) {
		input->pressed = 0;
	}
}
