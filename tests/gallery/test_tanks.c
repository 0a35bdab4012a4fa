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

TEST(a_shell_that_meets_the_top_wall_stays_out_of_the_scoreboard) {
	struct match_fixture *fixture = arena_duel(TANKS_CLASSIC, 0, 1, PERSON, PERSON);
	match_fixture_tap(fixture, 1, DIRECTION_UP);
	match_fixture_tap(fixture, 1, TANKS_FIRE);
	while ((fixture->heard & BIT(TANKS_SOUND_WALL)) == 0) {
		assert_true(gallery_check_uncovered(match_fixture_draw(fixture), "tanks") > 0);
		match_fixture_wait(fixture, 2);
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

/* Whether the pink tank's place in a bush makes any difference to what covers the bush. */
static bool bush_gives_away(enum game_opponent opponent, int viewer) {
	int counts[2];
	for (int there = 0; there < 2; there++) {
		struct match_config config = arena_config(TANKS_ARCADE, 0, 1);
		config.setup.opponent = (uint8_t)opponent;
		arena_add_seats(&config, 2, PERSON);
		struct match_fixture *fixture = match_fixture_begin(&config);
		struct tank *pink = &((struct tanks *)match_fixture_state(fixture, 0))->tanks[1];
		struct game_scene scene;
		match_fixture_wait(fixture, 2000);
		if (there) {
			pink->from = pink->to = (struct point){9, 7};
		}
		match_scene(&fixture->match, viewer, &scene);
		counts[there] = match_fixture_draw_scene(config.game, &scene)->count;
	}
	return counts[1] > counts[0];
}

TEST(a_tank_in_a_bush_is_pointed_out_only_on_a_screen_that_no_rival_sees) {
	assert_true(bush_gives_away(OPPONENT_CPU, 1) && bush_gives_away(OPPONENT_LAN, 1));
	assert_false(bush_gives_away(OPPONENT_LAN, 0) || bush_gives_away(OPPONENT_LOCAL, 1));
}

TEST(how_to_play_shows_every_line) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Tanks");
	console_fixture_choose(fixture, "How to play");
	for (const char *const *line = game_find("tanks")->instructions; *line != NULL; line++) {
		if (**line == '\0') {
			console_fixture_tap(fixture, KEY_RIGHT);
		} else {
			assert_true(console_fixture_shows(fixture, *line));
		}
	}
	console_fixture_destroy(fixture);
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
		cmocka_unit_test(a_shell_that_meets_the_top_wall_stays_out_of_the_scoreboard),
		cmocka_unit_test(each_stage_under_siege),
		cmocka_unit_test(
			a_tank_in_a_bush_is_pointed_out_only_on_a_screen_that_no_rival_sees),
		cmocka_unit_test(how_to_play_shows_every_line),
		cmocka_unit_test(the_way_into_the_campaign),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
