#include "engine.h"

#include <string.h>

#include "finesse.h"
#include "grade.h"

/* More would leave no room to play under Classic rules. */
#define DIG_ROWS_AT_ONCE 10

enum stream {
	STREAM_PIECES,
	STREAM_GARBAGE,
};

/* Starts or stops the lock delay, now that the piece is somewhere else. */
static void arrive(const struct move *move) {
	struct stack *game = move->game;
	struct falling *falling = &game->falling;
	int bottom = piece_bottom(&game->piece);
	if (bottom < falling->lowest) {
		falling->lowest = (int8_t)bottom;
		falling->touched = false;
		falling->resets_left = stack_rules_of(game)->lock_resets;
	}

	int delay = stack_rules_of(game)->lock_delay_ms;
	falling->lock_at = TIME_NEVER;
	if (delay > 0 && !stack_goal_of(game)->weightless && !stack_can_move(game, 0, -1)) {
		falling->touched = true;
		falling->lock_at = move->now + (falling->resets_left > 0 ? delay : 0);
	}
}

/* Until the piece has touched down there is no delay to restart, and so nothing to count. */
static void arrive_sideways(const struct move *move) {
	struct falling *falling = &move->game->falling;
	if (falling->touched && falling->resets_left > 0) {
		falling->resets_left--;
	}
	arrive(move);
}

/* DAS cut delay: a charged direction waits, so that there is time to let go of it. */
static void cut_auto_repeat(const struct move *move) {
	struct stack *game = move->game;
	for (size_t i = 0; i < ARRAY_LENGTH(game->shifts); i++) {
		game->shifts[i].due = MAX(game->shifts[i].due, move->now + game->dcd_ms);
	}
}

static void spawn(const struct move *move, enum piece_kind kind) {
	struct stack *game = move->game;
	game->phase = PHASE_FALL;
	game->piece = piece_new(stack_rules_of(game)->rotation_system, kind);
	/* In frames, a held rotation may yet make room for it. */
	if (!piece_enter(&game->piece, &game->well.bitboard) &&
	    stack_rules_of(game)->frames == NULL) {
		engine_end(move, false);
		return;
	}
	game->falling = (struct falling){.fell_us = move->now * US_PER_MS, .lowest = WELL_HEIGHT};
	cut_auto_repeat(move);
	arrive(move);
}

static uint8_t draw_piece(struct stack *game) {
	struct randomizer *randomizer = &game->randomizer;
	if (randomizer->listed_used < randomizer->listed_count) {
		return randomizer->listed[randomizer->listed_used++];
	}
	return stack_goal_of(game)->queue_only
		       ? PIECE_NONE
		       : (uint8_t)stack_rules_of(game)->randomizer(randomizer);
}

static void spawn_next(const struct move *move) {
	struct stack *game = move->game;
	enum piece_kind kind = game->next[0];
	/* After the last piece of a queue comes the one in the hold. */
	if (kind == PIECE_NONE) {
		kind = game->hold;
		game->hold = PIECE_NONE;
	}
	if (kind == PIECE_NONE) {
		engine_end(move, false);
		return;
	}
	memmove(game->next, game->next + 1, PREVIEW_MAX - 1);
	game->next[PREVIEW_MAX - 1] = draw_piece(game);
	game->tally.drought = kind == PIECE_I ? 0 : game->tally.drought + 1;
	game->tally.longest_drought = MAX(game->tally.longest_drought, game->tally.drought);
	spawn(move, kind);
}

void engine_set_level(struct stack *game, uint32_t level, int64_t now) {
	const struct margin_time *margin = stack_rules_of(game)->margin_time;
	game->level = level;
	game->speed = stack_speed_at(game, level, now);
	game->row_us = speed_row_us(game->speed);
	game->speed_up_at = TIME_NEVER;
	if (margin != NULL && stack_goal_of(game)->attacks) {
		game->speed_up_at = (MAX(now / SECOND_MS, margin->gravity_from_s) + 1) * SECOND_MS;
	}
}

void engine_hold(const struct move *move) {
	struct stack *game = move->game;
	if (!stack_rules_of(game)->hold) {
		return;
	}
	if (game->hold_used || (game->hold == PIECE_NONE && game->next[0] == PIECE_NONE)) {
		stack_sound(move, STACK_SOUND_REFUSE);
		return;
	}
	enum piece_kind held = game->hold;
	game->hold = game->piece.kind;
	game->hold_used = true;
	game->finesse = (struct finesse){0};
	stack_sound(move, STACK_SOUND_HOLD);
	if (held == PIECE_NONE) {
		spawn_next(move);
	} else {
		spawn(move, held);
	}
}

void engine_rotate(const struct move *move, enum rotation rotation) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	if ((rotation == ROTATE_180 && !rules_have(rules, WITH_HALF_TURN)) ||
	    !piece_rotate(&game->piece, &game->well.bitboard, rotation)) {
		return;
	}
	bool spin = rules_have_spins(rules) &&
		    piece_spin(&game->piece, &game->well.bitboard) != SPIN_NONE;
	stack_sound(move, spin ? STACK_SOUND_SPIN_READY : STACK_SOUND_ROTATE);
	cut_auto_repeat(move);
	arrive_sideways(move);
}

static int travel(struct stack *game, int right, int up, int most) {
	int cells = 0;
	while (cells < most && piece_shift(&game->piece, &game->well.bitboard, right, up)) {
		cells++;
	}
	return cells;
}

int engine_shift(const struct move *move, int right, int most) {
	int columns = travel(move->game, right, 0, most);
	if (columns > 0) {
		stack_sound(move, STACK_SOUND_MOVE);
		arrive_sideways(move);
	}
	return columns;
}

int engine_descend(const struct move *move, int most) {
	int rows = travel(move->game, 0, -1, most);
	if (rows > 0) {
		arrive(move);
	}
	if (rows > 0 && !stack_can_move(move->game, 0, -1)) {
		stack_sound(move, STACK_SOUND_LAND);
	}
	return rows;
}

bool engine_drop(const struct move *move) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	if (rules_have(rules, WITH_FIRM_DROP)) {
		engine_descend(move, WELL_HEIGHT);
	}
	if (!rules_have(rules, WITH_HARD_DROP)) {
		return false;
	}
	int rows = piece_drop(&game->piece, &game->well.bitboard);
	stack_add_score(game, (uint64_t)rows * rules->scoring->hard_drop);
	stack_sound(move, STACK_SOUND_HARD_DROP);
	engine_lock(move, rows);
	return true;
}

void engine_end(const struct move *move, bool reached_goal) {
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

/* Each has its hole somewhere else than the one above. Returns how many there was room for. */
static int raise_rows(struct stack *game, int rows) {
	struct well *well = &game->well;
	int raised = 0;
	for (; raised < rows && bitboard_height(&well->bitboard) < WELL_HEIGHT; raised++) {
		uint32_t above = bitboard_row(&well->bitboard, 0);
		well_raise(well, garbage_dig_row(&game->garbage, stack_rules_of(game), above));
	}
	return raised;
}

/* Tops up the garbage to dig, of which only a part is in the well at a time. */
static void feed_dig(struct stack *game) {
	int missing = MIN(game->dig_left, DIG_ROWS_AT_ONCE) - well_garbage_rows(&game->well);
	game->last.rows_raised += (uint8_t)raise_rows(game, missing);
}

static void find_clear(struct stack *game, int64_t now) {
	struct last_lock *last = &game->last;
	last->clear.spin = (uint8_t)piece_spin(&game->piece, &game->well.bitboard);
	well_add_piece(&game->well, &game->piece);
	last->cleared = bitboard_full_rows(&game->well.bitboard);
	last->clear.rows = (uint8_t)rows_count(last->cleared);
	last->clear.perfect = last->clear.rows == bitboard_height(&game->well.bitboard);
	const struct margin_time *margin = stack_rules_of(game)->margin_time;
	last->clear.garbage = well_has_garbage(&game->well, last->cleared);
	if (margin != NULL && stack_goal_of(game)->attacks) {
		last->clear.boost = margin_time_boost(margin, now);
	}
}

static void remove_rows(struct stack *game) {
	int garbage_before = game->dig_left > 0 ? well_garbage_rows(&game->well) : 0;
	well_remove_rows(&game->well, game->last.cleared);
	if (garbage_before > 0) {
		int dug = garbage_before - well_garbage_rows(&game->well);
		game->dig_left = (uint8_t)MAX(game->dig_left - dug, 0);
	}
}

/* For the effects, which outlast the rows. */
static void note_award(struct stack *game, int64_t now, uint32_t points) {
	struct last_award *award = &game->award;
	*award = stack_award(game, &game->last.clear, now);
	award->points = points;
	award->level = game->level;
	award->cleared = game->last.cleared;
	for (int y = 0, row = 0; y < WELL_HEIGHT && row < QUAD_ROWS; y++) {
		if ((award->cleared & ROW_BIT(y)) != 0) {
			memcpy(award->colours[row++], game->well.colours[y], WELL_WIDTH);
		}
	}
}

static bool is_finesse_fault(const struct stack *game) {
	return !game->finesse.soft_dropped && game->finesse.presses > 0 &&
	       game->finesse.presses > finesse_fewest_presses(&game->piece);
}

static void count_finesse(struct stack *game) {
	game->last.finesse_fault = is_finesse_fault(game);
	game->tally.finesse_faults += game->last.finesse_fault;
	game->tally.keys_placed = game->tally.keys;
	game->finesse = (struct finesse){0};
}

static void count_clear(struct tally *tally, const struct clear *clear) {
	tally->pieces++;
	tally->lines += clear->rows;
	tally->attack += clear->attack;
	tally->quads += clear->rows == QUAD_ROWS;
	tally->spins += clear->rows > 0 && clear->spin != SPIN_NONE;
	tally->best_combo = MAX(tally->best_combo, clear->combo);
}

static uint32_t level_after_lock(const struct stack *game, int64_t now) {
	if (game->levelling != LEVELS_BY_RULES) {
		return stack_level_at(game, now);
	}
	return stack_rules_of(game)->levels->after_clear(game->first_level, game->level,
							 game->last.clear.rows, game->tally.lines);
}

static void count_lock(const struct move *move) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	const struct clear *clear = &game->last.clear;
	count_clear(&game->tally, clear);
	count_finesse(game);

	uint32_t before = game->level;
	uint32_t after = level_after_lock(game, move->now);
	if (clear->points > 0) {
		struct factors factors = {before, after, clear->rows, game->falling.down_frames};
		const struct scoring *scoring = rules->scoring;
		uint32_t points =
			clear->points * (scoring->factor != NULL ? scoring->factor(&factors) : 1);
		stack_add_score(game, points);
		note_award(game, move->now, points);
	}
	if (after <= before) {
		return;
	}
	engine_set_level(game, after, move->now);
	if (after / rules->levels->step > before / rules->levels->step) {
		stack_sound(move, STACK_SOUND_LEVEL_UP);
	}
	if (rules->graded) {
		game->tally.checkpoints +=
			grade_checkpoints_passed(before, after, game->tally.score, move->now);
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
	if (rules_have(stack_rules_of(game), WITH_CANCELLING)) {
		rows = garbage_cancel(&game->garbage, rows);
	}
	if (rows > 0 && stack_goal_of(game)->attacks) {
		move->effects->attack = rows;
		stack_sound(move, STACK_SOUND_ATTACK);
	}
}

/* Returns false if it pushed a cell out of the well. */
static bool take_garbage(const struct move *move) {
	struct stack *game = move->game;
	const struct rules *rules = stack_rules_of(game);
	if (rules_have(rules, WITH_CANCELLING) && game->last.clear.rows > 0) {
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

static bool topped_out(const struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	return (rules_have(rules, WITH_LOCK_OUT) && !stack_goal_of(game)->sweeps &&
		piece_bottom(&game->last.piece) >= WELL_SHOWN) ||
	       bitboard_height(&game->well.bitboard) > rules->ceiling;
}

/* A match goes on at the last level, or whoever got there first would be out. */
static bool is_complete(const struct stack *game, int64_t now) {
	uint32_t last = stack_rules_of(game)->levels->last;
	return stack_goal_is_reached(game, now) ||
	       (last > 0 && game->level >= last && !stack_goal_of(game)->attacks);
}

static int32_t entry_delay_us(const struct stack *game) {
	const struct delays *delays = &game->delays;
	if (delays->entry_rise_us == 0) {
		return delays->entry_us;
	}
	int32_t rise_us = (piece_bottom(&game->last.piece) + 2) / 4 * delays->entry_rise_us;
	return delays->entry_us + MIN(rise_us, delays->entry_rise_max_us);
}

/* Ends PHASE_CLEAR: the rows go, garbage comes and goes, and the move is complete. */
static void settle(const struct move *move) {
	struct stack *game = move->game;
	move->effects->settled = true;
	if (game->last.cleared != 0) {
		remove_rows(game);
	}
	send_attack(move);
	bool room = take_garbage(move);
	if (game->dig_left > 0) {
		feed_dig(game);
	}
	goal_settle(move);

	bool reached = is_complete(game, move->now);
	if (reached || !room || topped_out(game)) {
		engine_end(move, reached);
	} else if (stack_in_danger(game) && !game->last.was_in_danger) {
		stack_sound(move, STACK_SOUND_DANGER);
	}
	game->phase = PHASE_SPAWN;
	game->phase_began_us = game->phase_ends_us;
	game->phase_ends_us += entry_delay_us(game);
}

void engine_run_delays(const struct move *move) {
	struct stack *game = move->game;
	int64_t now_us = move->now * US_PER_MS;
	if (game->phase == PHASE_CLEAR && game->phase_ends_us <= now_us) {
		settle(move);
	}
	if (game->phase == PHASE_SPAWN && game->phase_ends_us <= now_us && !game->over) {
		const struct levels *levels = stack_rules_of(game)->levels;
		if (game->levelling == LEVELS_BY_RULES && levels->after_spawn != NULL) {
			engine_set_level(game, levels->after_spawn(game->level), move->now);
		}
		spawn_next(move);
	}
}

void engine_lock(const struct move *move, int rows_dropped) {
	struct stack *game = move->game;
	if (stack_goal_of(game)->strict_finesse && is_finesse_fault(game)) {
		game->tally.finesse_faults++;
		game->finesse = (struct finesse){0};
		stack_sound(move, STACK_SOUND_REFUSE);
		spawn(move, game->piece.kind);
		return;
	}
	game->hold_used = false;
	game->last = (struct last_lock){move->now, game->piece, (uint8_t)rows_dropped,
					stack_in_danger(game)};
	find_clear(game, move->now);
	rules_score(stack_rules_of(game), &game->chain, &game->last.clear);
	handicap_attack(&game->handicap, &game->last.clear);
	count_lock(move);
	sound_lock(move);

	game->piece.kind = PIECE_NONE;
	game->phase = PHASE_CLEAR;
	game->phase_began_us = game->phase_ends_us = move->now * US_PER_MS;
	/* The clock stops at the lock that completes a game. */
	if (game->last.cleared != 0 && game->delays.clear_us > 0 && !is_complete(game, move->now)) {
		game->phase_ends_us += game->delays.clear_us;
	}
	engine_run_delays(move);
}

void stack_adjust(void *state, int parameter, int32_t value) {
	struct stack *game = state;
	uint16_t ms = (uint16_t)value;
	switch (parameter) {
	case STACK_PARAMETER_DAS:
		/* A press and its first repeat never share a millisecond, so a tap is possible. */
		game->shifts[STACK_LEFT].delay_ms = game->shifts[STACK_RIGHT].delay_ms = MAX(ms, 1);
		break;
	case STACK_PARAMETER_ARR:
		game->shifts[STACK_LEFT].period_ms = game->shifts[STACK_RIGHT].period_ms = ms;
		break;
	case STACK_PARAMETER_SOFT_DROP:
		game->soft_drop.delay_ms = game->soft_drop.period_ms = ms;
		break;
	case STACK_PARAMETER_DCD:
		game->dcd_ms = ms;
		break;
	case STACK_PARAMETER_DROP_GUARD:
		game->drop_guard_ms = ms;
		break;
	default:
		break;
	}
}

static void set_handling(struct stack *game, const int32_t *parameters) {
	game->shifts[STACK_LEFT].due = game->shifts[STACK_RIGHT].due = TIME_NEVER;
	game->soft_drop.due = TIME_NEVER;
	for (int i = 0; i < STACK_PARAMETERS; i++) {
		stack_adjust(game, i, parameters[i]);
	}
}

static void start_levels(struct stack *game, const int32_t *parameters) {
	const struct rules *rules = stack_rules_of(game);
	const struct levels *levels = rules->levels;
	const struct goal *goal = stack_goal_of(game);
	game->steep = parameters[STACK_PARAMETER_GRAVITY] == GRAVITY_STEEP &&
		      rules->steep_gravity != NULL;
	if ((goal->steady && !game->steep) || (goal->rows_a_level == 0 && goal->ms_a_level == 0)) {
		game->levelling = LEVELS_STEADY;
	} else {
		game->levelling = levels->after_clear != NULL ? LEVELS_BY_RULES : LEVELS_BY_GOAL;
	}
	bool chosen = (stack_goals[game->goal].parameters & BIT(STACK_PARAMETER_LEVEL)) != 0;
	int32_t level = chosen ? parameters[STACK_PARAMETER_LEVEL] : 0;
	game->first_level =
		(uint32_t)CLAMP(level - level % levels->step, levels->lowest, levels->highest);
	engine_set_level(game, game->first_level, 0);
}

void stack_start(void *state, const struct game_setup *setup, bool replica) {
	struct stack *game = state;
	game->rule_set = setup->rules;
	bool raced = setup->goal == STACK_VERSUS && rules_have(stack_rules_of(game), WON_ON_POINTS);
	game->goal = raced ? STACK_MARATHON : setup->goal;
	game->side_by_side = setup->opponent == OPPONENT_LOCAL;
	game->piece.system = stack_rules_of(game)->rotation_system;
	game->piece.kind = game->last.piece.kind = game->hold = PIECE_NONE;
	memset(game->next, PIECE_NONE, sizeof(game->next));
	game->handicap = handicap_of(setup);
	goal_start(game, setup);
	start_levels(game, setup->parameters);
	game->classic_only = replica;
	if (replica) {
		game->well = (struct well){0};
		return;
	}

	game->delays = stack_rules_of(game)->delays;
	set_handling(game, setup->parameters);
	rng_init(&game->randomizer.rng, setup->seed, STREAM_PIECES);
	rng_init(&game->garbage.rng, setup->seed, STREAM_GARBAGE);
	if (game->dig_left > 0) {
		game->dig_left = (uint8_t)MIN(game->dig_left + game->handicap.garbage, UINT8_MAX);
		game->terms.dig_rows = game->dig_left;
	} else {
		raise_rows(game, game->handicap.garbage);
	}
	if (bitboard_height(&game->well.bitboard) == 0) {
		feed_dig(game);
	}
	for (int i = 0; i < PREVIEW_MAX; i++) {
		game->next[i] = draw_piece(game);
	}
	spawn_next(&(struct move){game, 0, &(struct game_effects){0}});
}
