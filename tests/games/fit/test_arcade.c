/* Fit under Arcade rules: the deal, the hand, the points and the battle. */
#include "../../../src/games/fit/deal.h"
#include "support/fit_table.h"
#include "support/long_run.h"
#include "support/picture.h"
#include "support/test.h"

#define PERSON MATCH_FIXTURE_PERSON
#define NOBODY MATCH_FIXTURE_NOBODY
#define ALL_BUT_FIRST 0xfe
#define HOUR_MS 3600000
#define FUSE_MS (FIT_FUSE_SECONDS * INT64_C(1000))

static struct match_fixture *fixture;
static struct fit *fit;

static void start(uint32_t seed, int first, int second) {
	fixture = fit_table_start(COMMON_ARCADE, seed, first, second);
	fit = match_fixture_state(fixture, 0);
}

static void tap(int button) {
	match_fixture_tap(fixture, 0, button);
}

static void hold(int button, int ms) {
	match_press(&fixture->match, 0, button, true);
	match_fixture_wait(fixture, ms);
	match_press(&fixture->match, 0, button, false);
}

/* Has a seat clear 0 to 2 lines with a dot, and returns the points. Its tray does not run out. */
static int clear_lines(int seat, int lines) {
	struct fit *own = match_fixture_state(fixture, seat);
	uint32_t before = own->tally.score;
	for (int y = 0; y < FIT_ARCADE_SIZE; y++) {
		own->grid.rows[y] = y == 0 ? (lines > 0 ? ALL_BUT_FIRST : 0) : lines > 1;
	}
	own->grid.rows[5] |= BIT(5);
	memset(own->tray, FIT_DOT, FIT_SLOTS);
	fit_hand_take(own, 0);
	fit_table_move(fixture, seat, 0, (struct point){0});
	return (int)(own->tally.score - before);
}

/* Any grid that play could leave, from nearly empty to a single gap in each line. */
static void scatter(struct rng *rng) {
	uint32_t percent = rng_below(rng, 110);
	uint32_t offset = rng_below(rng, FIT_ARCADE_SIZE);
	for (uint32_t y = 0; y < FIT_ARCADE_SIZE; y++) {
		fit->grid.rows[y] = 0;
		for (uint32_t x = 0; x < FIT_ARCADE_SIZE; x++) {
			bool gap = x == (3 * y + offset) % FIT_ARCADE_SIZE;
			fit->grid.rows[y] |= !gap && rng_below(rng, 100) < percent ? BIT(x) : 0;
		}
	}
}

TEST(every_tray_can_be_placed_on_any_grid_at_any_level) {
	uint32_t trays = (uint32_t)long_run_count("FIT_TRAYS", 3000);
	uint64_t dealt = 0;
	int need_a_clear = 0;
	struct rng rng;
	rng_init(&rng, 1, 0);
	start(1, PERSON, PERSON);
	for (uint32_t i = 0; i < trays; i++) {
		scatter(&rng);
		fit->terms.seed = i;
		fit->trays = i % 100;
		fit->stones = (uint8_t)(i % 12);
		fit_land_stones(fit, FIT_STONES_TO_A_TRAY);
		fit_deal(fit);
		assert_true(fit_table_can_empty(&fit->grid, fit->tray));
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			dealt |= UINT64_C(1) << fit->tray[slot];
			need_a_clear += !fit_can_place(fit, slot);
		}
	}
	assert_true(dealt == ((UINT64_C(1) << FIT_SHAPES) - 1 - BIT(FIT_EMPTY)));
	assert_true(need_a_clear > 30);
	/* The search can fail. */
	memset(fit->tray, FIT_BIG_SQUARE, FIT_SLOTS);
	fit->grid = (struct fit_grid){{0, 0, 0x24, 0, 0, 0x24}, FIT_ARCADE_SIZE};
	assert_false(fit_table_can_empty(&fit->grid, fit->tray));
}

TEST(every_tray_of_a_battle_can_be_placed_and_a_replica_follows) {
	int stones = 0;
	for (uint32_t seed = 0; seed < 6; seed++) {
		struct fit replica = {0};
		struct game_setup setup;
		start(seed, 5, 7);
		match_config_setup(&fixture->match.config, 0, &setup);
		fit_start(&replica, &setup, true);
		for (uint32_t trays = 0; !fixture->match.over;) {
			assert_true(fit->trays == trays ||
				    fit_table_can_empty(&fit->grid, fit->tray));
			trays = fit->trays;
			match_fixture_wait(fixture, MIN(500, match_deadline(&fixture->match) -
								     fixture->match.now));
			match_fixture_reflect(fixture->match.config.game, fit, &replica, 0);
			assert_int_equal(fit_checksum(&replica), fit_checksum(fit));
			for (struct point at = FIT_BEFORE_FIRST; fit_grid_next(&fit->grid, &at);) {
				assert_int_equal(replica.paint[at.y][at.x], fit->paint[at.y][at.x]);
				stones += fit->paint[at.y][at.x] == FIT_STONE;
			}
		}
	}
	assert_true(stones > 0);
}

TEST(players_with_room_get_the_same_trays_and_later_levels_larger_shapes) {
	int cells[2] = {0};
	start(7, PERSON, PERSON);
	struct fit *other = match_fixture_state(fixture, 1);
	for (int tray = 0; tray < 400; tray++) {
		/* Every other time its grid is crowded, and it needs other shapes. */
		memset(other->grid.rows, tray % 2 * 0x55, sizeof(other->grid.rows));
		other->grid.rows[0] = other->grid.rows[4] = tray % 2 * 0xaa;
		fit->trays = other->trays = (uint32_t)(tray < 200 ? tray % 8 : tray);
		fit->terms.seed = other->terms.seed = (uint32_t)tray / 8;
		fit_deal(fit);
		fit_deal(other);
		assert_true(tray % 2 == 1 || memcmp(fit->tray, other->tray, FIT_SLOTS) == 0);
		cells[tray >= 200] += fit_shape_cells(&fit_shapes[fit->tray[0]]);
	}
	assert_true(cells[1] > cells[0] + 100);
}

TEST(the_hand_stays_where_it_fits_and_reaches_every_place) {
	struct rng rng;
	rng_init(&rng, 2, 0);
	for (uint32_t seed = 0; seed < 300; seed++) {
		start(seed, PERSON, NOBODY);
		scatter(&rng);
		fit_deal(fit);
		fit_hand_start(fit);
		int slot = fit->hand.slot;
		struct fit_grid places = fit_grid_places(&fit->grid, fit_chosen(fit));
		for (struct point at = FIT_BEFORE_FIRST; fit_grid_next(&places, &at);) {
			tap((int)rng_below(&rng, DIRECTIONS));
			tap(rng_below(&rng, 2) == 0 ? FIT_SWAP : (int)rng_below(&rng, DIRECTIONS));
			for (int presses = 0; fit_hand_route(fit, slot, at) != FIT_PLACE;
			     presses++) {
				assert_true(presses < 3 * FIT_ARCADE_SIZE);
				tap(fit_hand_route(fit, slot, at));
				assert_true(fit_grid_takes(&fit->grid, fit_chosen(fit),
							   fit->hand.corner));
			}
			assert_true(fit->hand.lifted && point_equal(fit->hand.corner, at));
		}
	}
}

TEST(no_down_too_many_drops_a_shape_and_only_a_long_push_changes_it) {
	start(1, PERSON, NOBODY);
	hold(DIRECTION_DOWN, 3000);
	for (int i = 0; i < 20; i++) {
		hold(DIRECTION_DOWN, 150);
	}
	match_fixture_wait(fixture, 1000);
	assert_true(fit->hand.lifted && fit->hand.slot == 0);
	assert_int_equal(fit->hand.corner.y + fit_chosen(fit)->height, FIT_ARCADE_SIZE);
	hold(DIRECTION_DOWN, FIT_PUSH_MS);
	assert_true(fit->hand.lifted && fit->hand.slot == 1);
}

TEST(going_round_the_tray_comes_back_to_the_same_place) {
	start(3, PERSON, NOBODY);
	hold(DIRECTION_LEFT, 1000);
	tap(DIRECTION_UP);
	struct point corner = fit->hand.corner;
	for (int i = 0; i < FIT_SLOTS; i++) {
		tap(FIT_SWAP);
	}
	assert_true(fit->hand.slot == 0 && point_equal(fit->hand.corner, corner));
}

TEST(a_double_press_places_one_shape) {
	start(1, PERSON, NOBODY);
	tap(FIT_PLACE);
	match_fixture_wait(fixture, FIT_GUARD_MS - 1);
	tap(FIT_PLACE);
	assert_int_equal(fit->moves, 1);
	tap(DIRECTION_LEFT);
	tap(FIT_PLACE);
	assert_int_equal(fit->moves, 2);
}

TEST(combos_and_streaks_multiply_until_two_shapes_clear_nothing) {
	static const int lines[] = {1, 1, 0, 2, 0, 0, 1};
	static const int points[] = {11, 21, 1, 121, 1, 1, 11};
	start(1, PERSON, NOBODY);
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		assert_int_equal(clear_lines(0, lines[i]), points[i]);
	}
	for (int streak = 2; streak < 15; streak++) {
		assert_int_equal(clear_lines(0, 1), 1 + 10 * MIN(streak, 9));
	}
	assert_true(fixture->heard & BIT(FIT_SOUND_LONG_STREAK));
	fit->grid = (struct fit_grid){{ALL_BUT_FIRST}, FIT_ARCADE_SIZE};
	fit_table_move(fixture, 0, fit->hand.slot, (struct point){0});
	assert_int_equal(fit->last.points, 1 + 90 + 300);
}

/* Arcade once had Classic's, whose gold took three lines. */
TEST(a_beginner_has_medals_still_to_win_under_both_rule_sets) {
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		struct game_goal goal = game_medals(game_find("fit"), rules, FIT_GOAL_SOLO);
		int silvers[2] = {0};
		for (uint32_t seed = 0; seed < 20; seed++) {
			fixture = fit_table_start(rules, seed, GAME_RUNG(seed % 2 == 0 ? 1 : 4),
						  NOBODY);
			match_fixture_wait(fixture, HOUR_MS / 4);
			silvers[seed % 2] +=
				match_status(&fixture->match, 0).score >= goal.medals[1];
		}
		assert_true(silvers[0] <= 1 && silvers[1] >= 5);
	}
}

TEST(there_is_no_clock_unless_one_is_chosen) {
	start(1, PERSON, NOBODY);
	assert_true(match_deadline(&fixture->match) == TIME_NEVER);
	assert_true(match_fixture_draw(fixture)->lifetime == TIME_NEVER);
	struct match_config config = fixture->match.config;
	config.setup.parameters[FIT_PARAMETER_MINUTES] = 2;
	match_fixture_begin(&config);
	clear_lines(0, 2);
	match_fixture_wait(fixture, HOUR_MS);
	assert_int_equal(fit->ending, FIT_OUT_OF_TIME);
	assert_int_equal(fixture->match.now, 120000);
}

TEST(clears_cancel_stones_and_then_send_them_to_land_between_trays) {
	start(1, PERSON, PERSON);
	struct fit *other = match_fixture_state(fixture, 1);
	clear_lines(1, 1);
	clear_lines(1, 2);
	assert_int_equal(fit->stones, 1 + 5);
	clear_lines(0, 1);
	assert_true(fit->stones == 5 && other->stones == 0);
	clear_lines(1, 1);
	clear_lines(1, 1);
	fit_table_move(fixture, 0, 1, (struct point){1, 1});
	assert_true(fit->stones == 12 && fit_grid_count(&fit->grid) == 2);
	fit_table_move(fixture, 0, 2, (struct point){2, 2});
	assert_true(fit->stones == 4 && fit_grid_count(&fit->grid) == 3 + FIT_STONES_TO_A_TRAY);
	match_fixture_wait(fixture, 2 * FIT_ESCALATION_MS);
	clear_lines(0, 2);
	assert_true(fit->stones == 0 && other->stones == 2 * 3 + 2 - 4);
}

static void attack(uint32_t stones) {
	fit_attack(fit, fixture->match.now, stones, &(struct game_effects){0});
}

TEST(a_full_meter_falls_on_the_grid_unless_it_is_answered) {
	start(1, PERSON, PERSON);
	attack(FIT_METER_FULL);
	assert_true(picture_shows(match_fixture_draw(fixture), "HURRY 10"));
	clear_lines(0, 1);
	match_fixture_wait(fixture, HOUR_MS);
	assert_int_equal(fit_grid_count(&fit->grid), 1);

	attack(1);
	match_fixture_wait(fixture, FUSE_MS);
	assert_int_equal(fit_grid_count(&fit->grid), 1 + FIT_METER_FULL);
	assert_true(fit->stones == 0 && !fit->timed && !fixture->match.over);
	assert_true(fit_grid_takes(&fit->grid, fit_chosen(fit), fit->hand.corner));
	/* A press that was meant for the grid as it was. */
	match_fixture_wait(fixture, 2 * FIT_GUARD_MS);
	tap(FIT_PLACE);
	assert_int_equal(fit->tally.shapes, 1);
}

/* A dot always has room, so holding one and not moving must not be a way to last. */
TEST(one_is_buried_only_by_a_grid_with_no_room_for_a_shape_or_for_the_stones) {
	for (int holds_dot = 0; holds_dot < 2; holds_dot++) {
		start(1, PERSON, PERSON);
		memset(fit->tray, holds_dot ? FIT_DOT : FIT_BIG_SQUARE, FIT_SLOTS);
		fit_hand_take(fit, 0);
		for (int falls = 0; !fixture->match.over; falls++) {
			assert_true(falls < 3);
			attack(FIT_METER_FULL);
			match_fixture_wait(fixture, FUSE_MS + 1);
		}
		assert_int_equal(fit->ending, FIT_BURIED);
		assert_true(holds_dot ? fit_grid_count(&fit->grid) > 48 : !fit_can_place(fit, 0));
		assert_int_equal(match_result(&fixture->match, 1), RESULT_WIN);
	}
}

TEST(the_screen_says_what_the_next_line_sends) {
	start(1, PERSON, PERSON);
	struct fit *other = match_fixture_state(fixture, 1);
	fit->terms.attack_percent = 75;
	for (int i = 0; i < 12; i++) {
		int64_t to_escalation = FIT_ESCALATION_MS - fixture->match.now % FIT_ESCALATION_MS;
		assert_true(match_fixture_draw(fixture)->lifetime <= to_escalation);
		match_fixture_wait(fixture, to_escalation);
		int promised = fit_line_stones(fit, fixture->match.now);
		clear_lines(0, 1);
		assert_int_equal(other->stones, promised);
		other->stones = 0;
	}
}

TEST(a_handicap_scales_the_stones) {
	struct match_config config = match_fixture_config(game_find("fit"), 1, PERSON, PERSON);
	config.setup.seats[1].handicaps[FIT_HANDICAP_ATTACK] = 25;
	fixture = match_fixture_begin(&config);
	fit = match_fixture_state(fixture, 0);
	clear_lines(1, 1);
	assert_int_equal(fit->stones, 0);
	clear_lines(1, 2);
	assert_int_equal(fit->stones, 1);
	clear_lines(1, 1);
	assert_int_equal(fit->stones, (1 + 5 + 3) / 4);
}

TEST(one_who_is_out_plays_on_and_throws_a_stone_for_a_line) {
	struct match_config config = match_fixture_config(game_find("fit"), 1, PERSON, PERSON);
	match_config_add_seat(&config, SEAT_PERSON, 0, "Third", NULL);
	fixture = match_fixture_begin(&config);
	fit = match_fixture_state(fixture, 0);
	attack(FIT_STONES_MAX);
	match_fixture_wait(fixture, FUSE_MS + FIT_ENCORE_DELAY_MS);
	tap(FIT_PLACE);
	assert_int_equal(clear_lines(0, 2), 0);
	const struct fit *second = match_fixture_state(fixture, 1);
	const struct fit *third = match_fixture_state(fixture, 2);
	assert_int_equal(second->stones + third->stones, 2);
	assert_int_equal(match_place(&fixture->match, 0), 3);
	assert_true(match_status(&fixture->match, 0).over);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_tray_can_be_placed_on_any_grid_at_any_level),
		cmocka_unit_test(every_tray_of_a_battle_can_be_placed_and_a_replica_follows),
		cmocka_unit_test(
			players_with_room_get_the_same_trays_and_later_levels_larger_shapes),
		cmocka_unit_test(the_hand_stays_where_it_fits_and_reaches_every_place),
		cmocka_unit_test(no_down_too_many_drops_a_shape_and_only_a_long_push_changes_it),
		cmocka_unit_test(going_round_the_tray_comes_back_to_the_same_place),
		cmocka_unit_test(a_double_press_places_one_shape),
		cmocka_unit_test(combos_and_streaks_multiply_until_two_shapes_clear_nothing),
		cmocka_unit_test(there_is_no_clock_unless_one_is_chosen),
		cmocka_unit_test(clears_cancel_stones_and_then_send_them_to_land_between_trays),
		cmocka_unit_test(a_full_meter_falls_on_the_grid_unless_it_is_answered),
		cmocka_unit_test(
			one_is_buried_only_by_a_grid_with_no_room_for_a_shape_or_for_the_stones),
		cmocka_unit_test(the_screen_says_what_the_next_line_sends),
		cmocka_unit_test(a_beginner_has_medals_still_to_win_under_both_rule_sets),
		cmocka_unit_test(a_handicap_scales_the_stones),
		cmocka_unit_test(one_who_is_out_plays_on_and_throws_a_stone_for_a_line),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
