/* A walk through the menus with the arrows, Enter and Esc. It saves a picture of each screen. */
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/test.h"

static struct console_fixture *start(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	return fixture;
}

static void expect(struct console_fixture *fixture, const char *words, const char *picture) {
	console_fixture_save(fixture, picture);
	if (!console_fixture_shows(fixture, words)) {
		fail_msg("\"%s\" is not on the screen %s", words, picture);
	}
}

/* Once it is left alone, nothing will wake the console for a second at least. */
static void expect_still(struct console_fixture *fixture, const char *words, const char *picture) {
	expect(fixture, words, picture);
	if (fixture->list.lifetime < 1000) {
		console_fixture_wait(fixture, UI_AWAKE_MS);
	}
	assert_true(console_fixture_draw(fixture)->lifetime >= 1000);
	assert_true(console_deadlines(fixture->console).picture >= fixture->now + 1000);
}

static void top_out(struct console_fixture *fixture) {
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
}

TEST(from_the_title_through_a_game_to_its_replay) {
	struct console_fixture *fixture = start();
	expect_still(fixture, "Settings", "title");
	console_fixture_choose(fixture, "Stack");
	expect_still(fixture, "Sprint", "modes");
	console_fixture_choose(fixture, "Marathon");
	expect_still(fixture, "Practice", "options");
	console_fixture_choose(fixture, "Start");
	expect(fixture, "Pause", "countdown");
	console_fixture_wait(fixture, 4000);
	console_fixture_tap(fixture, KEY_ESC);
	expect_still(fixture, "Start again", "pause");
	console_fixture_choose(fixture, "Resume");
	top_out(fixture);
	console_fixture_wait(fixture, RUNNER_ENDING_MS - 100);
	expect(fixture, "GAME OVER", "game-over");
	console_fixture_wait(fixture, 100);
	expect_still(fixture, "HIGH SCORE", "name");
	console_fixture_tap(fixture, KEY_ENTER);
	expect_still(fixture, "Play again", "results");
	char checksum[16];
	TEXT_SET(checksum, "%s", console_fixture_value(fixture, "checksum"));

	console_fixture_choose(fixture, "Leave");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "High scores");
	expect_still(fixture, "PLAYER", "high-scores");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_tap(fixture, KEY_RIGHT);
	console_fixture_wait(fixture, 980);
	assert_int_equal(console_fixture_number(fixture, "ms"), 2020);
	console_fixture_tap(fixture, KEY_ENTER);
	/* The coach stays awake until it has been through the game. */
	while (console_ui(fixture->console)->coach.reviewing) {
		console_fixture_wait(fixture, 100);
	}
	expect_still(fixture, "Speed x2", "replay");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 5000);
	expect_still(fixture, "Watch again", "replay-results");
	assert_string_equal(console_fixture_value(fixture, "checksum"), checksum);

	for (int i = 0; i < 3; i++) {
		console_fixture_tap(fixture, KEY_ESC);
	}
	console_fixture_choose(fixture, "Replays");
	expect_still(fixture, "Marathon", "replays");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Quit");
	assert_int_equal(console_exit(fixture->console), CONSOLE_DONE);
	console_fixture_destroy(fixture);
}

TEST(a_match_ends_with_both_players_figures) {
	struct console_fixture *fixture = start();
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "computer");
	expect_still(fixture, "First to", "options-cpu");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 9000);
	top_out(fixture);
	expect(fixture, "YOU LOSE", "verdict");
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
	expect_still(fixture, "PARITY", "results-match");
	console_fixture_destroy(fixture);
}

TEST(every_game_says_how_it_is_played) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		struct console_fixture *fixture = start();
		console_fixture_choose(fixture, (*game)->title);
		console_fixture_choose(fixture, "How to play");
		char picture[32];
		TEXT_SET(picture, "how-to-play-%s", (*game)->name);
		expect(fixture, (*game)->buttons[0].label, picture);
		console_fixture_destroy(fixture);
	}
}

TEST(handling_is_tried_out_and_remembered) {
	struct console_fixture *fixture = start();
	console_fixture_choose(fixture, "Settings");
	console_fixture_point(fixture, "Colours");
	console_fixture_tap(fixture, KEY_RIGHT);
	expect_still(fixture, "colour-blind", "settings");
	console_fixture_choose(fixture, "Handling");
	console_fixture_tap(fixture, KEY_LEFT);
	int das = settings_find(&fixture->settings, "handling.das_ms");
	int chosen = settings_number(&fixture->settings, das);
	assert_true(chosen < 167);
	expect_still(fixture, "Try it", "handling");
	console_fixture_choose(fixture, "Try it");
	console_fixture_tap(fixture, KEY_SPACE);
	assert_true(match_status(&console_ui(fixture->console)->runner->match, 0).score > 0);
	assert_memory_equal(console_ui(fixture->console)->runner->match.config.setup.parameters,
			    &chosen, sizeof(chosen));
	expect(fixture, "Back to the settings", "handling-try-out");
	assert_string_equal(console_fixture_value(fixture, "game"), "null");

	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
	assert_int_equal(settings_number(&fixture->settings, das), chosen);
	assert_int_equal(console_fixture_draw(fixture)->palette, PALETTE_COLOUR_BLIND);
	console_fixture_destroy(fixture);
}

TEST(the_console_starts_where_the_settings_say) {
	struct console_fixture *fixture = start();
	console_fixture_choose(fixture, "Settings");
	console_fixture_choose(fixture, "Start in");
	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
	assert_string_equal(console_fixture_value(fixture, "mode"), "marathon");
	console_fixture_destroy(fixture);
}

static void write_maze(struct console_fixture *fixture, const char *name, int spoilt_row) {
	char maze[GAME_POSITION_SIZE];
	char position[GAME_POSITION_SIZE];
	TEXT_SET(position, "%s", game_find("tanks")->stages->built_in[1].position);
	struct text text = TEXT_IN(maze);
	text_add(&text, "\xef\xbb\xbf; A maze\r\n\r\n");
	char *rest = position;
	int row = 1;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		text_next_word(&line);
		text_add(&text, "  %s%s\r\n", line, row++ == spoilt_row ? "#" : "");
	}
	files_write(&fixture->files, name, maze, text.length);
}

TEST(a_maze_file_is_played_or_refused_with_its_line) {
	struct console_fixture *fixture = start();
	write_maze(fixture, "mazes/mine.txt", 0);
	write_maze(fixture, "mazes/wrong.txt", 4);
	console_fixture_choose(fixture, "Tanks");
	console_fixture_choose(fixture, "computer");
	console_fixture_choose(fixture, "Start");
	expect(fixture, "(1 of 17)", "maze");
	console_fixture_tap(fixture, KEY_LEFT);
	console_fixture_tap(fixture, KEY_ENTER);
	expect_still(fixture, "mazes/wrong.txt:6: ", "maze-refused");
	assert_false(console_fixture_shows(fixture, "Play"));
	console_fixture_tap(fixture, KEY_LEFT);
	expect(fixture, "mine (16 of 17)", "maze-own");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 3000);
	assert_string_equal(console_ui(fixture->console)->runner->match.config.setup.position,
			    game_find("tanks")->stages->built_in[1].position);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(a_board_can_be_switched_off) {
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.appliance = true;
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_tap(fixture, KEY_ENTER);
	expect_still(fixture, "Switch off", "quit");
	console_fixture_tap(fixture, KEY_ENTER);
	assert_int_equal(console_exit(fixture->console), CONSOLE_POWER_OFF);
	console_fixture_destroy(fixture);
}

TEST(notices_are_shown_in_turn_and_stay_text) {
	struct console_fixture *fixture = start();
	console_notify(fixture->console,
		       "/etc/baudcade.conf:3: link.baud cannot be \"\x1b[2J\"; use 2400, "
		       "4800, 9600, 19200, 38400, 57600 or 115200");
	console_notify(fixture->console, "The second");
	expect(fixture, "?[2J", "notice");
	console_fixture_wait(fixture, 8000);
	assert_true(console_fixture_shows(fixture, "The second"));
	console_fixture_wait(fixture, 8000);
	assert_false(console_fixture_shows(fixture, "The second"));
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(from_the_title_through_a_game_to_its_replay),
		cmocka_unit_test(a_match_ends_with_both_players_figures),
		cmocka_unit_test(every_game_says_how_it_is_played),
		cmocka_unit_test(handling_is_tried_out_and_remembered),
		cmocka_unit_test(the_console_starts_where_the_settings_say),
		cmocka_unit_test(a_maze_file_is_played_or_refused_with_its_line),
		cmocka_unit_test(a_board_can_be_switched_off),
		cmocka_unit_test(notices_are_shown_in_turn_and_stay_text),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
