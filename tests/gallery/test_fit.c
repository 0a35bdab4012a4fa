/* Fit's Arcade rules: each layout, as the console shows it. */
#include "support/fit_table.h"
#include "support/gallery.h"
#include "support/test.h"

static struct draw_list list;

static void shoot(const struct match_fixture *fixture, const char *name) {
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	scene.first_to = 3;
	scene.players[1].wins = 2;
	draw_begin(&list, PALETTE_STANDARD);
	fixture->match.config.game->draw(&list, &scene);
	assert_false(list.overflowed);
	gallery_frame(&list, "fit_matches-%s", name);
	gallery_check_text(&list, name);
}

static struct match_fixture *start_match(int rules, int seats, enum game_opponent opponent) {
	static const char *const names[] = {"WWWWWWWWWW", "PARITY", "ADA", "NIBBLE"};
	struct match_config config = match_fixture_config(game_find("fit"), 5, 7, 7);
	config.setup.rules = (uint8_t)rules;
	config.setup.opponent = (uint8_t)opponent;
	config.seat_count = 0;
	for (int i = 0; i < seats; i++) {
		match_config_add_seat(&config, SEAT_BOT, 9 - i, names[i % 4], NULL);
	}
	return match_fixture_begin(&config);
}

TEST(matches_of_two_to_eight) {
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		for (int seats = 2; seats <= GAME_PLAYERS_MAX; seats *= 2) {
			char name[32];
			struct match_fixture *fixture = start_match(
				rules, seats, seats <= 4 ? OPPONENT_LOCAL : OPPONENT_CPU);
			const struct fit *first = match_fixture_state(fixture, 0);
			match_fixture_wait(fixture, 50000);
			while (fit_lines_count(first->last.cleared) == 0 && !fixture->match.over) {
				match_fixture_wait(fixture, 200);
			}
			TEXT_SET(name, "%s-%d", common_rule_names[rules], seats);
			shoot(fixture, name);
		}
	}
}

TEST(a_fuse_a_burial_and_playing_on) {
	for (int seats = 2; seats <= 4; seats++) {
		char name[32];
		struct match_fixture *fixture = start_match(
			COMMON_ARCADE, seats, seats != 3 ? OPPONENT_LOCAL : OPPONENT_CPU);
		match_fixture_wait(fixture, 30000);
		fit_attack(match_fixture_state(fixture, 0), 30000, 90, &(struct game_effects){0});
		match_fixture_wait(fixture, seats == 2 ? 500 : 12000);
		TEXT_SET(name, "buried-%d", seats);
		shoot(fixture, name);
	}
}

TEST(alone_with_and_without_a_clock) {
	for (int i = 0; i < 2; i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_play(fixture, "fit:solo");
		console_fixture_set(fixture, "fit.minutes", i == 0 ? "0" : "3");
		console_fixture_set(fixture, "console.palette",
				    i == 0 ? "standard" : "colour-blind");
		fixture->options.bot_rung = GAME_RUNG(4);
		console_fixture_start(fixture);
		gallery_shot(fixture, "fit_arcade-%d-start", i);
		gallery_check_uncovered(console_fixture_draw(fixture), "the countdown");
		console_fixture_wait(fixture, 70000);
		for (int64_t lines = console_fixture_number(fixture, "lines");
		     lines == console_fixture_number(fixture, "lines");) {
			console_fixture_wait(fixture, 200);
		}
		gallery_shot(fixture, "fit_arcade-%d-clear", i);
		console_fixture_destroy(fixture);
	}
}

TEST(a_puzzle_from_the_menus_to_its_stars) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_RIGHT);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "fit_puzzles-0-modes");
	console_fixture_choose(fixture, "Puzzle");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "fit_puzzles-1-packs");
	console_fixture_choose(fixture, "Long haul");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "fit_puzzles-2-card");
	console_fixture_choose(fixture, "Play");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "fit_puzzles-3-play");
	console_fixture_destroy(fixture);

	fixture = console_fixture_create();
	console_fixture_play(fixture, "fit:puzzle");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 1000);
	console_fixture_tap(fixture, KEY_RIGHT);
	for (int i = 0; i < FIT_ARCADE_SIZE; i++) {
		console_fixture_tap(fixture, KEY_DOWN);
	}
	gallery_shot(fixture, "fit_puzzles-4-promise");
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_wait(fixture, 300);
	gallery_shot(fixture, "fit_puzzles-5-solved");
	console_fixture_wait(fixture, 4000);
	gallery_shot(fixture, "fit_puzzles-6-results");
	assert_int_equal(console_fixture_number(fixture, "stars"), GAME_STARS);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(matches_of_two_to_eight),
		cmocka_unit_test(a_fuse_a_burial_and_playing_on),
		cmocka_unit_test(alone_with_and_without_a_clock),
		cmocka_unit_test(a_puzzle_from_the_menus_to_its_stars),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
