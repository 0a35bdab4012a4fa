/* The falling piece: where it comes from, its moves, and what each does to its lock delay. */
#include <string.h>

#include "engine.h"

/* Starts or stops the lock delay, now that the piece is somewhere else. */
static void arrive(const struct move *move) {
	struct stack *game = move->game;
	struct falling *falling = &game->falling;
	int bottom = piece_bottom(&game->piece);
	if (bottom < falling->lowest) {
		falling->lowest = (int8_t)bottom;
		falling->touched = false;
		falling->restarts_left = LOCK_RESTARTS;
	}

	int delay = stack_rules_of(game)->lock_delay_ms;
	falling->lock_at = TIME_NEVER;
	if (delay > 0 && !stack_can_move(game, 0, -1)) {
		falling->touched = true;
		falling->lock_at = move->now + (falling->restarts_left > 0 ? delay : 0);
	}
}

/* Until the piece has touched down there is no delay to restart, and so nothing to count. */
static void arrive_sideways(const struct move *move) {
	struct falling *falling = &move->game->falling;
	if (falling->touched && falling->restarts_left > 0) {
		falling->restarts_left--;
	}
	arrive(move);
}

/* DAS cut delay: a charged direction waits, so that there is time to let go of it. */
static void cut_auto_repeat(const struct move *move) {
	struct stack *game = move->game;
	for (size_t i = 0; i < ARRAY_LENGTH(game->slides); i++) {
		game->slides[i].due = MAX(game->slides[i].due, move->now + game->dcd_ms);
	}
}

static void spawn(const struct move *move, enum piece_kind kind) {
	struct stack *game = move->game;
	game->piece = piece_new(kind);
	if (!stack_can_move(game, 0, 0)) {
		stack_end(move, false);
		return;
	}
	piece_shift(&game->piece, &game->well.pile, 0, -1);
	game->falling = (struct falling){.fell_us = move->now * US_PER_MS, .lowest = WELL_HEIGHT};
	cut_auto_repeat(move);
	arrive(move);
}

void falling_spawn_next(const struct move *move) {
	struct stack *game = move->game;
	enum piece_kind kind = game->next[0];
	memmove(game->next, game->next + 1, PREVIEW_MAX - 1);
	game->next[PREVIEW_MAX - 1] = (uint8_t)supply_draw(&game->supply, stack_rules_of(game));
	spawn(move, kind);
}

void falling_hold(const struct move *move) {
	struct stack *game = move->game;
	if (!stack_rules_of(game)->hold) {
		return;
	}
	if (game->hold_used) {
		stack_sound(move, STACK_SOUND_REFUSE);
		return;
	}
	enum piece_kind held = game->hold;
	game->hold = game->piece.kind;
	game->hold_used = true;
	stack_sound(move, STACK_SOUND_HOLD);
	if (held == PIECE_NONE) {
		falling_spawn_next(move);
	} else {
		spawn(move, held);
	}
}

void falling_turn(const struct move *move, enum turn turn) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	if ((turn == TURN_HALF && !rules->half_turns) ||
	    !piece_turn(&game->piece, &game->well.pile, turn, rules->kicks)) {
		return;
	}
	bool spin = rules->bonuses && piece_spin(&game->piece, &game->well.pile) != SPIN_NONE;
	stack_sound(move, spin ? STACK_SOUND_SPIN_READY : STACK_SOUND_TURN);
	cut_auto_repeat(move);
	arrive_sideways(move);
}

static int travel(struct stack *game, int right, int up, int most) {
	int cells = 0;
	while (cells < most && piece_shift(&game->piece, &game->well.pile, right, up)) {
		cells++;
	}
	return cells;
}

int falling_slide(const struct move *move, int right, int most) {
	int columns = travel(move->game, right, 0, most);
	if (columns > 0) {
		stack_sound(move, STACK_SOUND_MOVE);
		arrive_sideways(move);
	}
	return columns;
}

int falling_descend(const struct move *move, int most) {
	int rows = travel(move->game, 0, -1, most);
	if (rows > 0) {
		arrive(move);
	}
	if (rows > 0 && !stack_can_move(move->game, 0, -1)) {
		stack_sound(move, STACK_SOUND_LAND);
	}
	return rows;
}
