/* Dodge: each layout, scene and effect under both rule sets, and the tour's screens. */
#include "../../src/games/dodge/classic.h"
#include "../games/dodge/driver.h"
#include "baudcade/base/keys.h"
#include "baudcade/games/rivals.h"
#include "baudcade/gfx/canvas.h"
#include "baudcade/gfx/text_rasterizer.h"
#include "support/gallery.h"
#include "support/picture.h"
#include "support/test.h"

#define ENDING_MS 1500

static struct draw_list list;

struct look {
	int later; /* milliseconds after the match's clock, which stops at its end */
	uint8_t first_to;
	bool remote, calm;
	enum palette palette;
};

static struct match_fixture *begin(struct match_config config) {
	for (int i = 0; i < config.seat_count; i++) {
		TEXT_SET(config.seats[i].name, "%s",
			 i % 2 == 0 ? "WWWWWWWWWW" : rival_at(1 + i)->name);
	}
	return match_fixture_begin(&config);
}

static const struct draw_list *draw(const struct match_fixture *fixture, struct look look) {
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	scene.first_to = MAX(look.first_to, 1);
	scene.players[0].wins = 1;
	scene.one_board = !look.remote;
	scene.now += look.later;
	scene.running = look.later < ENDING_MS;
	draw_begin(&list, look.palette);
	list.calm = look.calm;
	fixture->match.config.game->draw(&list, &scene);
	assert_false(list.overflowed);
	return &list;
}

static void shoot(const struct match_fixture *fixture, struct look look, const char *name,
		  int number) {
	gallery_frame(draw(fixture, look), "dodge_%s-%02d", name, number);
	gallery_check_text(&list, name);
}

TEST(classic_for_one_to_eight) {
	for (int count = 1; count <= 5; count++) {
		struct match_config config = dodge_config(COMMON_CLASSIC, 2, count < 5 ? count : 8,
							  (int[]){11, 9, 1, 7, 5, 3, 11, 9});
		config.setup.seats[0].handicaps[DODGE_LIVES] += count == 4 ? 4 : 0;
		struct match_fixture *fixture = begin(config);
		match_fixture_wait(fixture, 18000);
		shoot(fixture, (struct look){.first_to = 3, .remote = count == 5}, "classic",
		      count);
	}
	struct match_config config = DODGE_CONFIG(COMMON_CLASSIC, 2, 1);
	config.setup.parameters[DODGE_CLASSIC_LIVES] = 3;
	struct match_fixture *fixture = begin(config);
	while (((const struct dodge *)match_fixture_state(fixture, 0))->lives == 3) {
		match_fixture_wait(fixture, 150);
	}
	shoot(fixture, (struct look){0}, "classic", 7);
	match_fixture_wait(fixture, HOUR_MS);
	shoot(fixture, (struct look){.later = 240}, "classic", 6);
	assert_true(draw(fixture, (struct look){.later = ENDING_MS})->lifetime == TIME_NEVER);
}

TEST(arcade_in_each_scene) {
	struct match_fixture *fixture = begin(DODGE_CONFIG(COMMON_ARCADE, 3, 11));
	const struct arcade *arcade = match_fixture_state(fixture, 0);
	for (uint32_t scene = 0; scene < ROAD_SCENES; scene++) {
		while (road_gate_at(arcade->row) < scene * DODGE_STAGE_ROWS + 5) {
			assert_false(fixture->match.over);
			match_fixture_wait(fixture, 70);
		}
		shoot(fixture,
		      (struct look){.calm = scene == 5,
				    .palette =
					    scene == 5 ? PALETTE_COLOUR_BLIND : PALETTE_STANDARD},
		      "scenes", (int)scene);
	}
}

TEST(arcade_for_two_to_four_from_start_to_end) {
	for (int count = 2; count <= ARCADE_CARS_MAX; count++) {
		struct match_config config =
			dodge_config(COMMON_ARCADE, 4, count, (int[]){9, 7, 5, 1});
		config.setup.seats[0].handicaps[DODGE_LIVES] += count == 4 ? 4 : 0;
		struct match_fixture *fixture = begin(config);
		struct look look = {.first_to = count == 3 ? 1 : 3, .remote = true};
		shoot(fixture, look, "cars", 10 * count);
		assert_true(picture_shows(&list, "YOU"));
		match_fixture_wait(fixture, 26000);
		shoot(fixture, look, "cars", 10 * count + 1);
		match_fixture_wait(fixture, HOUR_MS);
		look.later = 250;
		shoot(fixture, look, "cars", 10 * count + 2);
		assert_true(draw(fixture, (struct look){.later = ENDING_MS})->lifetime ==
			    TIME_NEVER);
	}
}

TEST(each_kind_of_news_and_nothing_drawn_over_a_car_or_a_hazard) {
	uint32_t seen = BIT(NEWS_NONE);
	for (uint32_t seed = 0; seen != BIT(NEWS_KINDS) - 1; seed++) {
		assert_true(seed < 20);
		struct match_fixture *fixture = begin(dodge_config(
			COMMON_ARCADE, seed, 1 + 3 * (int)(seed % 2), (int[]){7, 9, 9, 9}));
		const struct car *car =
			&((const struct arcade *)match_fixture_state(fixture, 0))->cars[0];
		while (!fixture->match.over && fixture->match.now < 60000) {
			match_fixture_wait(fixture, 110);
			if (seed >= 10) {
				/* A computer never scrapes a hazard by itself. */
				match_fixture_tap(fixture, 0, (int)(fixture->match.now / 330 % 2));
			}
			gallery_check_uncovered(draw(fixture, (struct look){0}), "dodge");
			if ((seen & BIT(car->news)) == 0) {
				seen |= BIT(car->news);
				shoot(fixture, (struct look){0}, "news", car->news);
			}
		}
	}
}

/* The cost of a frame on a large display is nearly all in the tiles that change. */
TEST(one_car_changes_a_seventh_of_the_tiles_at_most) {
	static struct canvas canvas;
	const int frames = 600;
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		struct match_fixture *fixture = begin(DODGE_CONFIG(rules, 1, 11));
		int tiles = 0;
		canvas_paint(&canvas, draw(fixture, (struct look){0}));
		for (int frame = 0; frame < frames; frame++) {
			match_fixture_wait(fixture, 17);
			struct damage damage =
				canvas_paint(&canvas, draw(fixture, (struct look){0}));
			for (int row = 0; row < TILE_ROWS; row++) {
				tiles += __builtin_popcount(damage.rows[row]);
			}
		}
		assert_false(fixture->match.over);
		assert_in_range(tiles / frames, 1, TILE_ROWS * TILE_COLUMNS / 7);
	}
}

TEST(a_terminal_tells_what_can_be_jumped_from_what_cannot) {
	static struct text_grid grid;
	static const char *const roads[] = {"walls", "vans", "cones", "rollers"};
	for (int i = 0; i < (int)ARRAY_LENGTH(roads); i++) {
		struct match_config config = DODGE_CONFIG(COMMON_ARCADE, 1, MATCH_FIXTURE_PERSON);
		TEXT_SET(config.setup.position, "traffic 5\nhazards %s\n", roads[i]);
		struct match_fixture *fixture = begin(config);
		match_fixture_wait(fixture, 1400);
		text_rasterize(&grid, draw(fixture, (struct look){0}));
		int dots[PALETTE_HUES] = {0};
		/* Between the kerbs, and ahead of the car. */
		for (int row = 0; row < 18; row++) {
			for (int half = 2 * 5; half < 2 * 35; half++) {
				dots[grid.cells[row][half / 2].dots[half % 2] / PALETTE_SHADES]++;
			}
		}
		assert_true(dots[i < 2 ? HUE_RED : HUE_ORANGE] > dots[HUE_GREY]);
		assert_true(dots[i < 2 ? HUE_RED : HUE_ORANGE] >
			    4 * dots[i < 2 ? HUE_ORANGE : HUE_RED]);
	}
}

TEST(the_verdict_leaves_the_score_in_sight) {
	for (int i = 0; i < 4; i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_set(fixture, "dodge.rules", common_rule_names[i % 2]);
		console_fixture_play(fixture, i < 2 ? "dodge:solo" : "dodge:cpu");
		console_fixture_start(fixture);
		gallery_shot(fixture, "dodge_endings-%d-countdown", i);
		while (!text_equal(console_fixture_value(fixture, "over"), "true")) {
			assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + HOUR_MS);
			console_fixture_wait(fixture, 200);
		}
		console_fixture_wait(fixture, 700);
		/* A shot fails if any text lies under something drawn later. */
		gallery_shot(fixture, "dodge_endings-%d-over", i);
		assert_true(i >= 2 || console_fixture_shows(fixture, "GAME OVER"));
		console_fixture_wait(fixture, 4000);
		gallery_shot(fixture, "dodge_endings-%d-results", i);
		console_fixture_destroy(fixture);
	}
}

TEST(the_menus_and_the_tour_with_its_ghost) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Dodge");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "dodge_tour-0-modes");
	assert_true(console_fixture_shows(fixture, "2500"));
	console_fixture_choose(fixture, "How to play");
	console_fixture_wait(fixture, 5000);
	gallery_shot(fixture, "dodge_menus-0-help");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "One player");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "dodge_menus-1-arcade");
	assert_false(console_fixture_shows(fixture, "Lives"));
	console_fixture_choose(fixture, "Rules");
	console_fixture_choose(fixture, "Lives");
	gallery_shot(fixture, "dodge_menus-2-classic");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Tour");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "dodge_tour-1-cups");
	console_fixture_choose(fixture, "Country Cup");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "dodge_tour-2-stage");
	console_fixture_choose(fixture, "Play");
	drive_with_keys(fixture, ARCADE_CLOSE_CALL_MS - 30, HOUR_MS);
	console_fixture_wait(fixture, 500);
	gallery_shot(fixture, "dodge_tour-3-finish");
	console_fixture_wait(fixture, 4000);
	gallery_shot(fixture, "dodge_tour-4-results");
	console_fixture_tap(fixture, KEY_R);
	drive_with_keys(fixture, HOUR_MS, 9000);
	gallery_shot(fixture, "dodge_tour-5-ghost");
	drive_with_keys(fixture, HOUR_MS, 11000);
	gallery_shot(fixture, "dodge_tour-6-line");
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(classic_for_one_to_eight),
		cmocka_unit_test(arcade_in_each_scene),
		cmocka_unit_test(arcade_for_two_to_four_from_start_to_end),
		cmocka_unit_test(each_kind_of_news_and_nothing_drawn_over_a_car_or_a_hazard),
		cmocka_unit_test(one_car_changes_a_seventh_of_the_tiles_at_most),
		cmocka_unit_test(a_terminal_tells_what_can_be_jumped_from_what_cannot),
		cmocka_unit_test(the_verdict_leaves_the_score_in_sight),
		cmocka_unit_test(the_menus_and_the_tour_with_its_ghost),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
