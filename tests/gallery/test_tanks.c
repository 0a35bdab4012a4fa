/* Tanks: every maze and stage, each layout of the scores, and the menus that lead to them. */
#include "games/tanks/arena.h"
#include "support/gallery.h"

#define LONGEST_NAME "WWWWWWWWWW"

static struct draw_list list;

static void shoot(const struct match_fixture *fixture, int later, const char *name, int number) {
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	for (int i = 0; i < scene.count; i++) {
		scene.players[i].name = number % 2 == 0 ? LONGEST_NAME : "ADA";
		scene.players[i].wins = (uint8_t)(i % 3);
	}
	scene.first_to = number % 4 < 2 ? 1 : 3;
	scene.now += later;
	scene.running = true;
	draw_begin(&list, number == 7 ? PALETTE_COLOUR_BLIND : PALETTE_STANDARD);
	fixture->match.config.game->draw(&list, &scene);
	assert_false(list.overflowed);
	gallery_frame(&list, "%s-%02d", name, number);
	gallery_check_text(&list, name);
}

TEST(each_maze_from_its_preview_to_the_last_hit) {
	for (int maze = 0; maze < TANKS_MAZES; maze++) {
		int rules = maze == 1 || maze == 2 ? TANKS_CLASSIC : TANKS_ARCADE;
		struct match_config config = arena_config(rules, maze, 1);
		draw_begin(&list, PALETTE_STANDARD);
		config.game->stages->draw(&list, config.setup.position, rules, 0);
		gallery_frame(&list, "tanks_previews-%02d", maze);
		assert_true(list.lifetime == TIME_NEVER);

		arena_add_seats(&config, rules == TANKS_CLASSIC ? 2 : 2 + maze % 3, GAME_RUNG(4));
		for (int seat = 0; seat < config.seat_count && maze == 5; seat++) {
			config.setup.seats[seat].team = (uint8_t)(1 + seat % 2);
		}
		struct match_fixture *fixture = match_fixture_begin(&config);
		match_fixture_wait(fixture, 14000);
		shoot(fixture, 0, "tanks", maze);
		if (maze < 4) {
			match_fixture_wait(fixture, HOUR_MS);
			shoot(fixture, 120 + 150 * maze, "tanks_endings", maze);
		}
	}
}

TEST(each_stage_under_siege) {
	for (int stage = 0; stage < game_find("tanks")->course->packs[0].count; stage++) {
		struct match_fixture *fixture = arena_stage(stage, 1, 1 + stage % 4, 1);
		const struct tanks *tanks = match_fixture_state(fixture, 0);
		while (!fixture->match.over && tanks->siege.sent < tanks->siege.total) {
			match_fixture_wait(fixture, 1500);
		}
		shoot(fixture, 0, "tanks_stages", stage);
	}
}

TEST(the_way_into_the_campaign) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Tanks");
	console_fixture_point(fixture, "Campaign");
	for (int screen = 0; screen < 4; screen++) {
		console_fixture_wait(fixture, 600);
		gallery_shot(fixture, "tanks_menus-%d", screen);
		console_fixture_tap(fixture, KEY_ENTER);
	}
	while (!text_equal(console_fixture_value(fixture, "over"), "true")) {
		assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + HOUR_MS);
		console_fixture_wait(fixture, 200);
	}
	gallery_film(fixture, "tanks_menus-end", 2, 3000);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_maze_from_its_preview_to_the_last_hit),
		cmocka_unit_test(each_stage_under_siege),
		cmocka_unit_test(the_way_into_the_campaign),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
