/* A walk through the menus with the arrows, Enter and Esc. It saves a picture of each screen. */
#include "../../src/console/state.h"
#include "support/rig.h"
#include "support/test.h"

static struct rig *start(void) {
	struct rig *rig = rig_create();
	rig_start(rig);
	return rig;
}

static void expect(struct rig *rig, const char *words, const char *picture) {
	rig_save(rig, picture);
	if (!rig_shows(rig, words)) {
		fail_msg("\"%s\" is not on the screen %s", words, picture);
	}
}

/* Nothing will wake the console for a second at least. */
static void expect_still(struct rig *rig, const char *words, const char *picture) {
	expect(rig, words, picture);
	assert_true(rig->list.lifetime >= 1000);
	assert_true(console_deadlines(rig->console).picture >= rig->now + 1000);
}

static void top_out(struct rig *rig) {
	while (rig->console->play.phase != PLAY_OVER) {
		rig_tap(rig, KEY_SPACE);
	}
}

TEST(from_the_title_through_a_game_to_its_replay) {
	struct rig *rig = start();
	expect_still(rig, "Settings", "title");
	rig_choose(rig, "Stack");
	expect_still(rig, "Sprint", "modes");
	rig_choose(rig, "Marathon");
	expect_still(rig, "Practice", "options");
	rig_choose(rig, "Start");
	expect(rig, "Pause", "countdown");
	rig_wait(rig, 4000);
	rig_tap(rig, KEY_ESC);
	expect_still(rig, "Start again", "pause");
	rig_choose(rig, "Resume");
	top_out(rig);
	rig_wait(rig, PLAY_ENDING_MS - 100);
	expect(rig, "GAME OVER", "game-over");
	rig_wait(rig, 100);
	expect_still(rig, "HIGH SCORE", "name");
	rig_tap(rig, KEY_ENTER);
	expect_still(rig, "Play again", "results");
	char checksum[16];
	TEXT_SET(checksum, "%s", rig_value(rig, "checksum"));

	rig_choose(rig, "Leave");
	rig_tap(rig, KEY_ESC);
	rig_choose(rig, "High scores");
	expect_still(rig, "PLAYER", "high-scores");
	rig_tap(rig, KEY_ENTER);
	rig_tap(rig, KEY_RIGHT);
	rig_wait(rig, 980);
	assert_int_equal(rig_number(rig, "ms"), 2020);
	rig_tap(rig, KEY_ENTER);
	expect_still(rig, "Speed x2", "replay");
	rig_tap(rig, KEY_ENTER);
	rig_wait(rig, 5000);
	expect_still(rig, "Watch again", "replay-results");
	assert_string_equal(rig_value(rig, "checksum"), checksum);

	for (int i = 0; i < 3; i++) {
		rig_tap(rig, KEY_ESC);
	}
	rig_choose(rig, "Replays");
	expect_still(rig, "Marathon", "replays");
	rig_tap(rig, KEY_ESC);
	rig_choose(rig, "Quit");
	assert_int_equal(console_exit(rig->console), CONSOLE_DONE);
	rig_destroy(rig);
}

TEST(a_match_ends_with_both_players_figures) {
	struct rig *rig = start();
	rig_choose(rig, "Stack");
	rig_choose(rig, "computer");
	expect_still(rig, "First to", "options-cpu");
	rig_choose(rig, "Start");
	rig_wait(rig, 9000);
	top_out(rig);
	expect(rig, "YOU LOSE", "verdict");
	rig_wait(rig, PLAY_ENDING_MS);
	expect_still(rig, "CPU 2", "results-match");
	rig_destroy(rig);
}

TEST(every_game_says_how_it_is_played) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		struct rig *rig = start();
		rig_choose(rig, (*game)->title);
		rig_choose(rig, "How to play");
		char picture[32];
		TEXT_SET(picture, "how-to-play-%s", (*game)->name);
		expect_still(rig, (*game)->buttons[0].label, picture);
		rig_destroy(rig);
	}
}

TEST(handling_is_tried_out_and_remembered) {
	struct rig *rig = start();
	rig_choose(rig, "Settings");
	rig_point(rig, "Colours");
	rig_tap(rig, KEY_RIGHT);
	expect_still(rig, "colour-blind", "settings");
	rig_choose(rig, "Handling");
	rig_tap(rig, KEY_LEFT);
	int das = settings_find(&rig->settings, "handling.das_ms");
	int chosen = settings_number(&rig->settings, das);
	assert_true(chosen < 167);
	expect_still(rig, "Try it", "handling");
	rig_choose(rig, "Try it");
	rig_tap(rig, KEY_SPACE);
	assert_true(match_status(&rig->console->play.match, 0).score > 0);
	assert_memory_equal(rig->console->play.match.plan.setup.options, &chosen, sizeof(chosen));
	expect(rig, "Back to the settings", "handling-try-out");
	assert_string_equal(rig_value(rig, "game"), "null");

	rig_reset_settings(rig);
	rig_start(rig);
	assert_int_equal(settings_number(&rig->settings, das), chosen);
	assert_int_equal(rig_draw(rig)->palette, PALETTE_COLOUR_BLIND);
	rig_destroy(rig);
}

TEST(the_console_starts_where_the_settings_say) {
	struct rig *rig = start();
	rig_choose(rig, "Settings");
	rig_choose(rig, "Start in");
	rig_reset_settings(rig);
	rig_start(rig);
	assert_string_equal(rig_value(rig, "mode"), "marathon");
	rig_destroy(rig);
}

static void write_maze(struct rig *rig, const char *name, int spoilt_row) {
	char maze[GAME_LAYOUT_SIZE];
	char layout[GAME_LAYOUT_SIZE];
	TEXT_SET(layout, "%s", game_find("tanks")->stages->built_in[1].layout);
	struct text text = TEXT_IN(maze);
	text_add(&text, "\xef\xbb\xbf; A maze\r\n\r\n");
	char *rest = layout;
	int row = 1;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		text_next_word(&line);
		text_add(&text, "  %s%s\r\n", line, row++ == spoilt_row ? "#" : "");
	}
	files_write(&rig->files, name, maze, text.length);
}

TEST(a_maze_file_is_played_or_refused_with_its_line) {
	struct rig *rig = start();
	write_maze(rig, "mazes/mine.txt", 0);
	write_maze(rig, "mazes/wrong.txt", 4);
	rig_choose(rig, "Tanks");
	rig_choose(rig, "computer");
	rig_choose(rig, "Start");
	expect(rig, "(1 of 5)", "maze");
	rig_tap(rig, KEY_LEFT);
	rig_tap(rig, KEY_ENTER);
	expect_still(rig, "mazes/wrong.txt:6: ", "maze-refused");
	assert_false(rig_shows(rig, "Play"));
	rig_tap(rig, KEY_LEFT);
	expect(rig, "mine (4 of 5)", "maze-own");
	rig_tap(rig, KEY_ENTER);
	rig_wait(rig, 3000);
	assert_string_equal(rig->console->play.match.plan.setup.layout,
			    game_find("tanks")->stages->built_in[1].layout);
	rig_check_replay(rig);
	rig_destroy(rig);
}

TEST(a_board_can_be_switched_off) {
	struct rig *rig = rig_create();
	rig->options.appliance = true;
	rig_start(rig);
	rig_tap(rig, KEY_ESC);
	rig_tap(rig, KEY_ENTER);
	expect_still(rig, "Switch off", "quit");
	rig_tap(rig, KEY_ENTER);
	assert_int_equal(console_exit(rig->console), CONSOLE_POWER_OFF);
	rig_destroy(rig);
}

TEST(notices_are_shown_in_turn_and_stay_text) {
	struct rig *rig = start();
	console_notify(rig->console,
		       "/etc/baudcade.conf:3: link.baud cannot be \"\x1b[2J\"; use 2400, "
		       "4800, 9600, 19200, 38400, 57600 or 115200");
	console_notify(rig->console, "The second");
	expect(rig, "?[2J", "notice");
	rig_wait(rig, 8000);
	assert_true(rig_shows(rig, "The second"));
	rig_wait(rig, 8000);
	assert_false(rig_shows(rig, "The second"));
	rig_destroy(rig);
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
