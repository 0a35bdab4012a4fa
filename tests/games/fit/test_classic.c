/* Fit under Classic rules, as released. */
#include "support/fit_table.h"
#include "support/picture.h"
#include "support/test.h"

#define FULL_ROW (BIT(FIT_CLASSIC_SIZE) - 1)

static struct match_fixture *fixture;
static struct fit *fit;

static void start(uint32_t seed, int level) {
	fixture = fit_table_start(COMMON_CLASSIC, seed, level, MATCH_FIXTURE_NOBODY);
	fit = match_fixture_state(fixture, 0);
}

static void start_with_tray(uint8_t first, uint8_t second, uint8_t third) {
	start(1, MATCH_FIXTURE_PERSON);
	memcpy(fit->tray, (uint8_t[]){first, second, third}, FIT_SLOTS);
}

static void tap(int button, int times) {
	for (int i = 0; i < times; i++) {
		match_fixture_tap(fixture, 0, button);
	}
}

static void place_top_left(void) {
	tap(FIT_PLACE, 1);
	tap(DIRECTION_LEFT, FIT_CLASSIC_SIZE);
	tap(DIRECTION_UP, FIT_CLASSIC_SIZE);
	tap(FIT_PLACE, 1);
}

/* Every second cell, as on a chessboard, with the top left free. Only a dot fits. */
static void chequer(void) {
	for (int y = 0; y < FIT_CLASSIC_SIZE; y++) {
		fit->grid.rows[y] = y % 2 == 0 ? 0x2aa : 0x155;
	}
}

/* Cell by cell, so as to share nothing with the rules. */
static bool room_by_hand(const struct fit_shape *shape) {
	for (int at = 0; at < FIT_CLASSIC_SIZE * FIT_CLASSIC_SIZE; at++) {
		bool free = true;
		for (int i = 0; i < 16; i++) {
			int x = at % FIT_CLASSIC_SIZE + i % 4;
			int y = at / FIT_CLASSIC_SIZE + i / 4;
			if ((shape->rows[i / 4] >> i % 4 & 1) != 0) {
				free &= x < FIT_CLASSIC_SIZE && y < FIT_CLASSIC_SIZE &&
					(fit->grid.rows[y] >> x & 1) == 0;
			}
		}
		if (free) {
			return true;
		}
	}
	return false;
}

static void check_ending(void) {
	bool room = false;
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		room |= fit->tray[slot] != FIT_EMPTY && room_by_hand(&fit_shapes[fit->tray[slot]]);
	}
	int64_t allowed = 100000 + 10000 * (int64_t)fit->tally.score;
	assert_true(fixture->match.now <= allowed);
	assert_int_equal(fixture->match.over, !room || fixture->match.now == allowed);
}

TEST(it_ends_just_when_the_clock_runs_out_or_nothing_fits) {
	int endings[FIT_ENDINGS] = {0};
	uint32_t lines = 0;
	for (uint32_t seed = 0; seed < 120; seed++) {
		struct rng rng;
		rng_init(&rng, seed, 1);
		bool by_bot = seed % 4 == 0;
		start(seed, by_bot ? 4 : MATCH_FIXTURE_PERSON);
		while (!fixture->match.over) {
			if (!by_bot) {
				tap((int)rng_below(&rng, FIT_BUTTONS), 1);
				check_ending();
			}
			match_fixture_wait(fixture, rng_below(&rng, by_bot ? 600 : 20 + 3 * seed));
			check_ending();
		}
		endings[fit->ending]++;
		lines += fit->tally.score;
	}
	assert_true(endings[FIT_OUT_OF_TIME] >= 10 && endings[FIT_OUT_OF_ROOM] >= 10 &&
		    lines >= 100);
}

TEST(the_shapes_differ_and_fill_their_boxes) {
	for (int i = 0; i < FIT_SHAPES; i++) {
		const struct fit_shape *shape = &fit_shapes[i];
		uint32_t columns = 0;
		for (int y = 0; y < FIT_SHAPE_SIZE_MAX; y++) {
			assert_int_equal(shape->rows[y] != 0, y < shape->height);
			columns |= shape->rows[y];
		}
		assert_int_equal(columns, BIT(shape->width) - 1);
		for (int j = 0; j < i; j++) {
			assert_memory_not_equal(shape->rows, fit_shapes[j].rows,
						sizeof(shape->rows));
		}
	}
}

TEST(an_idle_game_ticks_and_ends_at_100_seconds) {
	start(1, MATCH_FIXTURE_PERSON);
	assert_true(picture_shows(match_fixture_draw(fixture), "100"));
	assert_int_equal(match_fixture_draw(fixture)->lifetime, 1000);
	match_fixture_wait(fixture, 89999);
	assert_int_equal(fixture->heard, 0);
	match_fixture_wait(fixture, 60000);
	assert_int_equal(fixture->match.now, 100000);
	assert_int_equal(fixture->heard, BIT(FIT_SOUND_TICK) | BIT(FIT_SOUND_END));
	assert_true(picture_shows(match_fixture_draw(fixture), "TIME UP"));
}

TEST(a_row_and_a_column_clear_together_for_two_points_and_20_seconds) {
	start_with_tray(FIT_DOT, FIT_DOT, FIT_DOT);
	for (int y = 0; y < FIT_CLASSIC_SIZE; y++) {
		fit->grid.rows[y] = y == 0 ? FULL_ROW - 1 : 1;
	}
	place_top_left();
	assert_int_equal(fit_grid_count(&fit->grid), 0);
	assert_true(picture_shows(match_fixture_draw(fixture), "0002"));
	assert_int_equal(fit_clock_ms(fit, 0), 120000);
}

TEST(the_score_and_the_clock_stop_at_their_last_digits) {
	start_with_tray(FIT_DOT, FIT_DOT, FIT_DOT);
	fit->grid.rows[0] = FULL_ROW - 1;
	fit->tally.score = 9999;
	fit->time_up = 995000;
	place_top_left();
	assert_int_equal(fit->tally.score, 9999);
	assert_int_equal(fit->time_up, 999000);
}

TEST(room_is_judged_after_clearing) {
	enum {
		BAR_OF_FOUR = 5
	};
	start_with_tray(FIT_DOT, BAR_OF_FOUR, FIT_BIG_SQUARE);
	chequer();
	fit->grid.rows[0] = FULL_ROW - 1;
	place_top_left();
	assert_false(fixture->match.over);

	start_with_tray(FIT_DOT, BAR_OF_FOUR, FIT_BIG_SQUARE);
	chequer();
	place_top_left();
	assert_int_equal(fit->ending, FIT_OUT_OF_ROOM);
}

TEST(the_tray_refills_only_when_all_three_are_placed) {
	start_with_tray(FIT_DOT, FIT_DOT, FIT_DOT);
	for (int left = FIT_SLOTS - 1; left >= 0; left--) {
		tap(FIT_PLACE, 1);
		tap(DIRECTION_RIGHT, 1);
		tap(FIT_PLACE, 1);
		int shapes = 0;
		for (int slot = 0; slot < FIT_SLOTS; slot++) {
			shapes += fit->tray[slot] != FIT_EMPTY;
		}
		assert_int_equal(shapes, left > 0 ? left : FIT_SLOTS);
	}
}

TEST(a_blocked_shape_stays_in_hand) {
	start_with_tray(FIT_BIG_SQUARE, FIT_DOT, FIT_DOT);
	chequer();
	place_top_left();
	assert_true(fit->hand.lifted && fit->moves == 0);
	assert_true(fixture->heard & BIT(FIT_SOUND_REFUSE));
}

TEST(holding_down_stops_at_the_edge_and_another_press_puts_the_shape_back) {
	start_with_tray(FIT_BIG_SQUARE, FIT_DOT, FIT_DOT);
	tap(FIT_PLACE, 1);
	match_press(&fixture->match, 0, DIRECTION_DOWN, true);
	match_fixture_wait(fixture, 2000);
	match_press(&fixture->match, 0, DIRECTION_DOWN, false);
	assert_true(fit->hand.lifted && fit->hand.corner.y == FIT_CLASSIC_SIZE - 3);
	tap(DIRECTION_DOWN, 1);
	tap(DIRECTION_RIGHT, 1);
	assert_true(!fit->hand.lifted && fit->hand.slot == 1);
}

TEST(swapping_to_a_larger_shape_keeps_it_over_the_grid) {
	start_with_tray(FIT_DOT, FIT_BIG_SQUARE, FIT_DOT);
	tap(FIT_PLACE, 1);
	tap(DIRECTION_RIGHT, FIT_CLASSIC_SIZE);
	tap(FIT_SWAP, 1);
	assert_true(fit->hand.lifted && fit->hand.corner.x == FIT_CLASSIC_SIZE - 3);
}

TEST(two_players_get_the_same_shapes_whatever_they_do) {
	uint8_t trays[2][4][FIT_SLOTS] = {0};
	fixture = fit_table_start(COMMON_CLASSIC, 9, 5, 7);
	while (!fixture->match.over) {
		for (int seat = 0; seat < 2; seat++) {
			fit = match_fixture_state(fixture, seat);
			if (fit->moves % FIT_SLOTS == 0 && fit->moves / FIT_SLOTS < 4) {
				memcpy(trays[seat][fit->moves / FIT_SLOTS], fit->tray, FIT_SLOTS);
			}
		}
		match_fixture_wait(fixture, 100);
	}
	assert_memory_equal(trays[0], trays[1], sizeof(trays[0]));
	assert_memory_not_equal(trays[0][0], trays[0][3], FIT_SLOTS);
}

static int count_cells(enum hue hue, enum cell_style style) {
	const struct draw_list *list = match_fixture_draw(fixture);
	int count = 0;
	for (int i = 0; i < list->count; i++) {
		const struct draw_command *cell = &list->commands[i];
		count += cell->kind == DRAW_CELL && cell->width == 30 && cell->colour == hue &&
			 cell->style == style;
	}
	return count;
}

TEST(a_race_ends_as_soon_as_the_one_left_is_ahead) {
	fixture = fit_table_start(COMMON_CLASSIC, 9, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	struct fit *first_out = match_fixture_state(fixture, 0);
	first_out->time_up = first_out->tick_due = 1000;
	fit = match_fixture_state(fixture, 1);
	fit->tally.score = first_out->tally.score = 7;
	match_fixture_wait(fixture, 5000);
	assert_int_equal(first_out->ending, FIT_OUT_OF_TIME);
	assert_false(fixture->match.over);
	fit->tally.score++;
	match_fixture_wait(fixture, 1);
	assert_int_equal(match_result(&fixture->match, 1), RESULT_WIN);
	assert_int_equal(match_result(&fixture->match, 0), RESULT_LOSS);
}

TEST(the_clock_of_the_one_left_stops_with_the_race) {
	fixture = fit_table_start(COMMON_CLASSIC, 9, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	struct fit *first_out = match_fixture_state(fixture, 1);
	first_out->time_up = first_out->tick_due = 1500;
	fit = match_fixture_state(fixture, 0);
	fit->tally.score = 1;
	match_fixture_wait(fixture, 5000);
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	scene.now += 1400;
	scene.running = true;
	assert_true(
		picture_shows(match_fixture_draw_scene(fixture->match.config.game, &scene), "099"));
	char summary[64];
	struct text json = TEXT_IN(summary);
	fixture->match.config.game->summarise(&scene, &json);
	assert_contains(summary, "\"clock_ms\":98500");
}

TEST(the_hand_is_green_or_striped_grey_and_the_end_leaves_the_grid) {
	start_with_tray(FIT_BIG_SQUARE, FIT_DOT, FIT_DOT);
	tap(FIT_PLACE, 1);
	assert_int_equal(count_cells(HUE_GREEN, CELL_SOLID), 9);
	tap(FIT_PLACE, 2);
	match_fixture_wait(fixture, 1000);
	assert_int_equal(count_cells(HUE_CYAN, CELL_SOLID), 9);
	assert_int_equal(count_cells(HUE_GREY, CELL_HATCHED), 1);
	match_fixture_wait(fixture, 100000);
	assert_int_equal(count_cells(HUE_GREEN, CELL_SOLID), 0);
	assert_int_equal(count_cells(HUE_CYAN, CELL_SOLID), 9);
}

TEST(a_replica_follows_the_grid_the_hand_and_the_clock) {
	struct fit replica = {0};
	start(4, 4);
	fit_start(&replica, &fixture->match.config.setup, true);
	while (!fixture->match.over) {
		match_fixture_wait(fixture, 170);
		match_fixture_reflect(fixture->match.config.game, fit, &replica,
				      fixture->match.now);
		assert_int_equal(fit_checksum(&replica), fit_checksum(fit));
	}
}

TEST(one_who_has_finished_plays_on_and_the_result_stands) {
	fixture = fit_table_start(COMMON_CLASSIC, 9, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	fit = match_fixture_state(fixture, 0);
	fit->time_up = fit->tick_due = 1000;
	fit->tally.score = 5;
	match_fixture_wait(fixture, 1000);
	tap(FIT_PLACE, 3);
	assert_true(picture_shows(match_fixture_draw(fixture), "TIME UP") && !fit->encore);
	match_fixture_wait(fixture, FIT_ENCORE_DELAY_MS);
	assert_true(picture_shows(match_fixture_draw(fixture), "Play on?"));
	tap(FIT_PLACE, 1);
	memset(fit->tray, FIT_DOT, FIT_SLOTS);
	fit->grid.rows[0] = FULL_ROW - 1;
	place_top_left();
	assert_int_equal(fit_lines_count(fit->last.cleared), 1);
	match_fixture_wait(fixture, 200000);
	assert_true(fixture->match.over);
	assert_int_equal(match_status(&fixture->match, 0).score, 5);
	assert_int_equal(match_duration(&fixture->match, 0), 1000);
}

TEST(a_config_from_before_playing_on_has_none) {
	struct match_config config;
	assert_true(match_config_parse(&config,
				       "game fit\nmode local\nseat 1 person A\nseat 2 person B\n",
				       &(struct config_problem){0}));
	fixture = match_fixture_begin(&config);
	fit = match_fixture_state(fixture, 0);
	fit->time_up = fit->tick_due = 1000;
	match_fixture_wait(fixture, 5000);
	tap(FIT_PLACE, 1);
	assert_true(fit->ending == FIT_OUT_OF_TIME && !fit->terms.arcade && !fixture->match.over);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_config_from_before_playing_on_has_none),
		cmocka_unit_test(one_who_has_finished_plays_on_and_the_result_stands),
		cmocka_unit_test(it_ends_just_when_the_clock_runs_out_or_nothing_fits),
		cmocka_unit_test(the_shapes_differ_and_fill_their_boxes),
		cmocka_unit_test(an_idle_game_ticks_and_ends_at_100_seconds),
		cmocka_unit_test(a_row_and_a_column_clear_together_for_two_points_and_20_seconds),
		cmocka_unit_test(the_score_and_the_clock_stop_at_their_last_digits),
		cmocka_unit_test(room_is_judged_after_clearing),
		cmocka_unit_test(the_tray_refills_only_when_all_three_are_placed),
		cmocka_unit_test(a_blocked_shape_stays_in_hand),
		cmocka_unit_test(
			holding_down_stops_at_the_edge_and_another_press_puts_the_shape_back),
		cmocka_unit_test(swapping_to_a_larger_shape_keeps_it_over_the_grid),
		cmocka_unit_test(two_players_get_the_same_shapes_whatever_they_do),
		cmocka_unit_test(the_hand_is_green_or_striped_grey_and_the_end_leaves_the_grid),
		cmocka_unit_test(a_race_ends_as_soon_as_the_one_left_is_ahead),
		cmocka_unit_test(the_clock_of_the_one_left_stops_with_the_race),
		cmocka_unit_test(a_replica_follows_the_grid_the_hand_and_the_clock),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
