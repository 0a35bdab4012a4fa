/* All that follows from a lock: clears, points, attacks, garbage, and the end of the game. */
#include "engine.h"

/* More would leave no room to play under Classic rules. */
#define DIG_ROWS_AT_ONCE 10

void stack_end(const struct move *move, bool reached_goal) {
	struct stack *game = move->game;
	game->over = true;
	game->reached_goal = reached_goal;
	game->piece.kind = PIECE_NONE;
	if (!reached_goal) {
		stack_sound(move, STACK_SOUND_TOP_OUT);
	}
}

void stack_attack(void *state, int64_t now, uint32_t rows, struct game_effects *effects) {
	struct stack *game = state;
	garbage_add(&game->garbage, rows, now + stack_rules_of(game)->garbage_delay_ms);
	effects->sounds |= BIT(STACK_SOUND_INCOMING);
}

void stack_feed_dig(struct stack *game) {
	struct well *well = &game->well;
	int missing = MIN(game->dig_left, DIG_ROWS_AT_ONCE) - well_garbage_rows(well);
	for (; missing > 0 && pile_height(&well->pile) < WELL_HEIGHT; missing--) {
		uint32_t above = pile_row(&well->pile, 0);
		well_raise(well, garbage_dig_row(&game->garbage, stack_rules_of(game), above));
		game->last.rows_raised++;
	}
}

static void clear_rows(struct stack *game) {
	struct last_lock *last = &game->last;
	last->clear.spin = (uint8_t)piece_spin(&game->piece, &game->well.pile);
	well_add_piece(&game->well, &game->piece);
	last->cleared = pile_full_rows(&game->well.pile);
	if (last->cleared == 0) {
		return;
	}
	int garbage_before = well_garbage_rows(&game->well);
	last->clear.rows = (uint8_t)well_remove_rows(&game->well, last->cleared);
	last->clear.perfect = pile_height(&game->well.pile) == 0;
	int dug = garbage_before - well_garbage_rows(&game->well);
	game->dig_left = (uint8_t)MAX(game->dig_left - dug, 0);
}

static void count_lock(const struct move *move) {
	struct stack *game = move->game;
	const struct clear *clear = &game->last.clear;
	uint32_t points = clear->points * (stack_rules_of(game)->bonuses ? game->level : 1);
	stack_add_score(game, points);
	if (points > 0) {
		game->award = (struct last_award){move->now, *clear, points};
	}

	struct tally *tally = &game->tally;
	tally->pieces++;
	tally->lines += clear->rows;
	tally->attack += clear->attack;
	tally->quads += clear->rows == QUAD_ROWS;
	tally->spins += clear->rows > 0 && clear->spin != SPIN_NONE;
	tally->best_combo = MAX(tally->best_combo, clear->combo);

	uint32_t level = game->first_level + tally->lines / ROWS_PER_LEVEL;
	if (!stack_is_match(game) && level > game->level) {
		game->level = level;
		stack_sound(move, STACK_SOUND_LEVEL_UP);
	}
}

static void sound_lock(const struct move *move) {
	const struct clear *clear = &move->game->last.clear;
	stack_sound(move,
		    clear->rows > 0 ? STACK_SOUND_SINGLE + clear->rows - 1 : STACK_SOUND_LOCK);
	if (clear->spin != SPIN_NONE) {
		stack_sound(move, STACK_SOUND_SPIN);
	}
	if (clear->back_to_back) {
		stack_sound(move, STACK_SOUND_BACK_TO_BACK);
	}
	if (clear->perfect) {
		stack_sound(move, STACK_SOUND_PERFECT_CLEAR);
	}
	if (clear->combo > 0) {
		stack_sound(move,
			    MIN(STACK_SOUND_COMBO + clear->combo - 1, STACK_SOUND_COMBO_LAST));
	}
}

static void send_attack(const struct move *move) {
	struct stack *game = move->game;
	uint32_t rows = game->last.clear.attack;
	if (stack_rules_of(game)->cancelling) {
		rows = garbage_cancel(&game->garbage, rows);
	}
	move->effects->attack = rows;
	if (rows > 0 && stack_is_match(game)) {
		stack_sound(move, STACK_SOUND_ATTACK);
	}
}

/* Returns false if it pushed a cell out of the well. */
static bool take_garbage(const struct move *move) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	if (rules->cancelling && game->last.clear.rows > 0) {
		return true;
	}
	uint32_t ready = garbage_ready(&game->garbage, move->now);
	game->last.rows_raised = (uint8_t)MIN(ready, rules->garbage_at_once);
	bool room = true;
	for (int i = 0; i < game->last.rows_raised; i++) {
		room = well_raise(&game->well, garbage_take_row(&game->garbage, rules)) && room;
		stack_sound(move, STACK_SOUND_GARBAGE);
	}
	return room;
}

static bool goal_reached(const struct stack *game) {
	return (game->mode == STACK_SPRINT && game->tally.lines >= SPRINT_ROWS) ||
	       (game->mode == STACK_DIG && game->dig_left == 0);
}

static bool topped_out(const struct stack *game) {
	return piece_bottom(&game->last.piece) >= WELL_SHOWN ||
	       pile_height(&game->well.pile) > stack_rules_of(game)->ceiling;
}

void stack_lock(const struct move *move, int rows_dropped) {
	struct stack *game = move->game;
	bool was_in_danger = stack_in_danger(game);
	move->effects->settled = true;
	game->hold_used = false;
	game->last =
		(struct last_lock){move->now, game->piece, .rows_dropped = (uint8_t)rows_dropped};

	clear_rows(game);
	rules_score(stack_rules_of(game), &game->streak, &game->last.clear);
	count_lock(move);
	sound_lock(move);
	send_attack(move);
	bool room = take_garbage(move);
	if (game->mode == STACK_DIG) {
		stack_feed_dig(game);
	}

	if (goal_reached(game) || !room || topped_out(game)) {
		stack_end(move, goal_reached(game));
		return;
	}
	if (stack_in_danger(game) && !was_in_danger) {
		stack_sound(move, STACK_SOUND_DANGER);
	}
	falling_spawn_next(move);
}
