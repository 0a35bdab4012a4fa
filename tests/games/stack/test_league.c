/* League, and the gravity, finesse and figures of the rule sets that take the player's handling. */
#include "../../../src/games/stack/figures.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

/* Where a rotation takes a piece if it has room only at one offset. */
static bool rotates_to(struct piece piece, enum rotation rotation, struct offset open,
		       struct piece *rotated) {
	struct bitboard empty = {0};
	struct piece there = piece;
	there.orientation = (uint8_t)((piece.orientation + rotation) % ORIENTATIONS);
	there.x = (int8_t)(there.x + open.x);
	there.y = (int8_t)(there.y + open.y);
	piece_add_to(&there, &empty);
	for (int x = 0; x < WELL_WIDTH; x++) {
		empty.columns[x] ^= ROWS_BELOW(WELL_HEIGHT);
	}
	*rotated = piece;
	return piece_rotate(rotated, &empty, rotation);
}

static void assert_kicks(enum piece_kind kind, int from, enum rotation rotation, const char *list) {
	struct piece piece = {(uint8_t)kind, (uint8_t)from, 3, 8, .system = ROTATION_SRS_PLUS};
	char found[64];
	struct text text = TEXT_IN(found);
	for (const struct kick *kick = piece_kicks(&piece, from, rotation) + 1; kick_exists(kick);
	     kick++) {
		text_add(&text, "(%d,%d)", kick->x, kick->y);
		struct piece rotated;
		assert_true(
			rotates_to(piece, rotation, (struct offset){kick->x, kick->y}, &rotated));
		assert_int_equal(rotated.x, piece.x + kick->x);
		assert_int_equal(rotated.y, piece.y + kick->y);
	}
	assert_string_equal(found, list);
}

TEST(the_i_and_half_turns_kick_as_in_srs_plus) {
	assert_kicks(PIECE_I, 0, ROTATE_CW, "(1,0)(-2,0)(-2,-1)(1,2)");
	assert_kicks(PIECE_I, 1, ROTATE_CCW, "(-1,0)(2,0)(-1,-2)(2,1)");
	assert_kicks(PIECE_I, 1, ROTATE_CW, "(-1,0)(2,0)(-1,2)(2,-1)");
	assert_kicks(PIECE_I, 2, ROTATE_CCW, "(-2,0)(1,0)(-2,1)(1,-2)");
	assert_kicks(PIECE_I, 2, ROTATE_CW, "(2,0)(-1,0)(2,1)(-1,-2)");
	assert_kicks(PIECE_I, 3, ROTATE_CCW, "(1,0)(-2,0)(1,2)(-2,-1)");
	assert_kicks(PIECE_I, 3, ROTATE_CW, "(1,0)(-2,0)(1,-2)(-2,1)");
	assert_kicks(PIECE_I, 0, ROTATE_CCW, "(-1,0)(2,0)(2,-1)(-1,2)");
	assert_kicks(PIECE_I, 0, ROTATE_180, "(0,1)");
	assert_kicks(PIECE_I, 3, ROTATE_180, "(-1,0)");
	assert_kicks(PIECE_J, 0, ROTATE_180, "(0,1)(1,1)(-1,1)(1,0)(-1,0)");
	assert_kicks(PIECE_S, 2, ROTATE_180, "(0,-1)(-1,-1)(1,-1)(-1,0)(1,0)");
	assert_kicks(PIECE_T, 1, ROTATE_180, "(1,0)(1,2)(1,1)(0,2)(0,1)");
	assert_kicks(PIECE_Z, 3, ROTATE_180, "(-1,0)(-1,2)(-1,1)(0,2)(0,1)");
}

TEST(other_kicks_are_those_of_srs_but_only_those_down_from_0_and_2_make_a_spin_full) {
	struct piece plus = piece_new(ROTATION_SRS_PLUS, PIECE_T);
	struct piece srs = piece_new(ROTATION_SRS, PIECE_T);
	for (int i = 0; i < ORIENTATIONS * 2 * KICKS_MAX; i++) {
		int from = i % ORIENTATIONS;
		enum rotation rotation = i / ORIENTATIONS % 2 == 0 ? ROTATE_CW : ROTATE_CCW;
		struct kick ours = piece_kicks(&plus, from, rotation)[i / ORIENTATIONS / 2];
		struct kick theirs = piece_kicks(&srs, from, rotation)[i / ORIENTATIONS / 2];
		assert_true(ours.x == theirs.x && ours.y == theirs.y);
		assert_int_equal(ours.full_spin, from % 2 == 0 && ours.x != 0 && ours.y == -2);
	}
}

TEST(any_piece_that_a_rotation_leaves_stuck_has_made_a_mini) {
	static const char position[] = "queue S\nrow JJJJJJ..JJ\nrow JJJJJ..JJJ\nrow JJJJJ...JJ";
	table_open_by(RULES_LEAGUE, position);
	table_play("right down cw down cw drop");
	assert_contains(table_summary(), "\"attack\":1,\"level\":1,\"last_clear\":\"mini-double\"");
	assert_int_equal(GAME->chain.back_to_back, 1);
	table_open(position);
	table_play("right down cw down cw drop");
	assert_contains(table_summary(), "\"last_clear\":\"double\"");

	table_open_by(RULES_LEAGUE, "queue O\nrow JJJJ..JJJJ");
	table_play("down cw drop");
	assert_contains(table_summary(), "\"last_clear\":\"single\"");
}

/* After so many clears in a row, and so many that kept back-to-back going. */
static int attack(int combo, int back_to_back, struct clear clear) {
	struct chain chain = {(uint8_t)combo, .back_to_back = (uint8_t)back_to_back};
	rules_score(&stack_rules[RULES_LEAGUE], &chain, &clear);
	return clear.attack;
}

#define CLEAR(...) ((struct clear){.rows = __VA_ARGS__})

TEST(a_mini_sends_what_the_plain_clear_would) {
	static const int attacks[] = {0, 0, 1, 2, 4};
	for (uint8_t rows = 0; rows <= QUAD_ROWS; rows++) {
		assert_int_equal(attack(0, 0, CLEAR(rows)), attacks[rows]);
		assert_int_equal(attack(0, 0, CLEAR(rows, .spin = SPIN_MINI)), attacks[rows]);
		assert_int_equal(attack(0, 1, CLEAR(rows, .spin = SPIN_MINI)),
				 attacks[rows] + (rows > 0));
	}
}

TEST(a_combo_multiplies_and_has_a_floor) {
	for (int combo = 0; combo <= 20; combo++) {
		assert_int_equal(attack(combo, 0, CLEAR(1)), combo < 2    ? 0
							     : combo < 6  ? 1
							     : combo < 16 ? 2
									  : 3);
		assert_int_equal(attack(combo, 0, CLEAR(2)), 1 + combo / 4);
		assert_int_equal(attack(combo, 1, CLEAR(2, .spin = SPIN_FULL)), 5 + 5 * combo / 4);
	}
}

TEST(garbage_rows_and_perfect_clears_add_after_the_multiplier) {
	assert_int_equal(attack(4, 0, CLEAR(4, .garbage = true)), 8 + 1);
	assert_int_equal(attack(0, 0, CLEAR(1, .spin = SPIN_MINI, .garbage = true)), 1);
	assert_int_equal(attack(0, 0, CLEAR(3, .garbage = true)), 2);
	assert_int_equal(attack(4, 0, CLEAR(2, .perfect = true, .garbage = true)), 2 + 5);
	assert_int_equal(attack(0, 9, CLEAR(1, .perfect = true)), 1 + 5);

	table_open_by(RULES_LEAGUE, "queue I\nrow JJJJJ.JJJJ\nrow JJJJJ_JJJJ\nrow JJJJJ.JJJJ\n"
				    "row XXXXX_xxxx\nrow .JJJJJJJJJ");
	table_play("cw drop");
	assert_int_equal(GAME->tally.attack, 5);
}

TEST(ending_a_back_to_back_count_of_four_or_more_sends_it) {
	assert_int_equal(attack(0, 4, CLEAR(1)), 0);
	assert_int_equal(attack(0, 5, CLEAR(1)), 4);
	assert_int_equal(attack(4, 10, CLEAR(2)), 2 + 9);
	assert_int_equal(attack(0, 10, CLEAR(0)), 0);
	assert_int_equal(attack(0, 10, CLEAR(4)), 5);
}

static void start_match(const char *position) {
	struct match_config config = table_config(STACK_LOCAL, position);
	config.seat_count = 2;
	config.setup.rules = RULES_LEAGUE;
	table_start(&config);
}

TEST(garbage_waits_333_ms) {
	start_match("queue OO");
	table_play("<2 332 drop");
	assert_int_equal(well_garbage_rows(&GAME->well), 0);
	table_play("333 drop");
	assert_int_equal(well_garbage_rows(&GAME->well), 2);
}

TEST(a_lock_above_the_well_does_not_end_the_game) {
	for (int rules = RULES_MODERN; rules <= RULES_LEAGUE; rules++) {
		table_open_by(rules, "queue OO");
		for (int y = 0; y < WELL_SHOWN; y++) {
			well_raise(&GAME->well, BIT(0));
		}
		GAME->piece.x = 0;
		GAME->piece.y = WELL_SHOWN;
		table_play("drop");
		assert_int_equal(GAME->over, rules == RULES_MODERN);
	}
}

/* Both wells are emptied as they go, so that the match lasts. */
static void idle_until(int64_t ms) {
	while (table.now < ms) {
		GAME->well = table_game(1)->well = (struct well){0};
		match_advance(&table, MIN(table.now + 1000, ms));
	}
	assert_false(table.over);
}

TEST(in_a_match_gravity_rises_after_two_minutes_and_attacks_after_three) {
	start_match("");
	idle_until(120999);
	assert_int_equal(stack_row_us(GAME), 833333);
	idle_until(121000);
	assert_int_equal(stack_row_us(GAME), 709219);
	idle_until(180999);
	assert_int_equal(stack_row_us(GAME), 72463);
	table_play("drop");
	assert_int_equal(GAME->last.clear.boost, 0);
	idle_until(243000);
	GAME->drop_allowed_at = 0;
	table_play("drop");
	assert_int_equal(GAME->last.clear.boost, 504);
	assert_int_equal(attack(0, 0, CLEAR(4, .boost = 504)), 6);
	assert_int_equal(attack(0, 5, CLEAR(2, .boost = 504)), 1 + 6);
}

static void start_text(const char *text) {
	struct match_config config;
	assert_true(match_config_parse(&config, text, &(struct config_problem){0}));
	config.seat_count = 1;
	table_start(&config);
}

TEST(classic_gravity_stops_at_50_ms_a_row_unless_a_config_is_older) {
	const struct rules *classic = &stack_rules[RULES_CLASSIC];
	for (uint32_t level = 2; level <= 40; level++) {
		assert_in_range(rules_row_us(classic, level), 50000,
				rules_row_us(classic, level - 1));
	}
	table_open_at(RULES_CLASSIC, 30, "");
	assert_int_equal(stack_row_us(GAME), 50000);
	start_text("game stack\nrules classic\nset stack.level 18\n");
	assert_int_equal(stack_row_us(GAME), 1457);
}

TEST(gravity_rises_in_a_sprint_only_where_it_did_in_the_first_release) {
	static const char *const lines[] = {"", "set stack.gravity standard", "rules league"};
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		char text[128];
		TEXT_SET(text, "game stack\nmode sprint\n%s\nqueue I\nrow JJJ....JJJ\n", lines[i]);
		start_text(text);
		GAME->tally.lines = 9;
		table_play("drop");
		assert_int_equal(stack_row_us(GAME), i == 0 ? 793000 : 1000000);
	}
}

static uint32_t faults(const char *queue, const char *script) {
	table_open(queue);
	table_play(script);
	return GAME->tally.finesse_faults;
}

TEST(a_finesse_fault_is_more_presses_than_the_place_needs) {
	assert_int_equal(faults("queue O", "left left left left drop"), 1);
	assert_contains(table_summary(), "\"finesse_faults\":1,\"keys\":5");
	assert_int_equal(faults("queue O", "+left 400 -left drop"), 0);
	assert_int_equal(faults("queue O", "+left 400 -left right drop"), 0);
	assert_int_equal(faults("queue O", "cw drop"), 1);
	assert_int_equal(faults("queue T", "cw cw cw drop"), 1);
	assert_int_equal(faults("queue T", "cw cw drop"), 0);
	assert_int_equal(faults("queue T", "half drop"), 0);
	assert_int_equal(faults("queue S", "cw left drop"), 1);
}

TEST(soft_drop_excuses_a_piece_and_hold_starts_the_count_again) {
	assert_int_equal(faults("queue OO", "left right down drop"), 0);
	assert_int_equal(faults("queue OO", "down drop left right drop"), 1);
	assert_int_equal(faults("queue OT", "left right hold left drop"), 0);
}

TEST(handling_that_is_changed_during_play_outlasts_an_undo) {
	start_text("game stack\npractice\nqueue OO\n");
	table_play("drop");
	match_apply(&table, &(struct match_event){MATCH_ADJUST, .value = 0,
						  .parameter = STACK_PARAMETER_ARR});
	match_apply(&table, &(struct match_event){MATCH_UNDO, .seat = 0});
	table_play("+left 167");
	assert_int_equal(GAME->tally.pieces, 0);
	assert_int_equal(GAME->piece.x, 0);
}

TEST(a_sprint_shows_its_time_pace_keys_and_faults) {
	start_text("game stack\nmode sprint\nqueue OOO\n");
	table_play("left right drop 500 left drop 2550 left");
	struct figure figures[FIGURES_MAX];
	int count = stack_figures(GAME, table.now, figures);
	char shown[128];
	struct text text = TEXT_IN(shown);
	for (int i = 0; i < count; i++) {
		text_add(&text, "%s %s, ", figures[i].label, figures[i].value);
	}
	assert_string_equal(shown,
			    "TIME 0:02.5, ROWS 0/40, PPS 0.78, KPP 2.50, FAULTS 1, PIECES 2, ");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_i_and_half_turns_kick_as_in_srs_plus),
		cmocka_unit_test(
			other_kicks_are_those_of_srs_but_only_those_down_from_0_and_2_make_a_spin_full),
		cmocka_unit_test(any_piece_that_a_rotation_leaves_stuck_has_made_a_mini),
		cmocka_unit_test(a_mini_sends_what_the_plain_clear_would),
		cmocka_unit_test(a_combo_multiplies_and_has_a_floor),
		cmocka_unit_test(garbage_rows_and_perfect_clears_add_after_the_multiplier),
		cmocka_unit_test(ending_a_back_to_back_count_of_four_or_more_sends_it),
		cmocka_unit_test(garbage_waits_333_ms),
		cmocka_unit_test(a_lock_above_the_well_does_not_end_the_game),
		cmocka_unit_test(
			in_a_match_gravity_rises_after_two_minutes_and_attacks_after_three),
		cmocka_unit_test(classic_gravity_stops_at_50_ms_a_row_unless_a_config_is_older),
		cmocka_unit_test(gravity_rises_in_a_sprint_only_where_it_did_in_the_first_release),
		cmocka_unit_test(a_finesse_fault_is_more_presses_than_the_place_needs),
		cmocka_unit_test(soft_drop_excuses_a_piece_and_hold_starts_the_count_again),
		cmocka_unit_test(handling_that_is_changed_during_play_outlasts_an_undo),
		cmocka_unit_test(a_sprint_shows_its_time_pace_keys_and_faults),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
