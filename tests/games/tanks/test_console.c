/* Tanks as a player meets it: the maze choice, a maze of their own, and the end of a match. */
#include "../../../src/games/tanks/maze.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define KEYWORD_SIZE 4
#define LINE_SIZE (KEYWORD_SIZE + MAZE_COLUMNS + 1)

/* The second built-in maze as Notepad would save it, under two other lines. */
static struct console_fixture *open_own_maze(int damaged_row) {
	char file[GAME_POSITION_SIZE];
	struct text text = TEXT_IN(file);
	text_add(&text, "\xef\xbb\xbf; My maze\r\n");
	for (int y = 0; y < MAZE_ROWS; y++) {
		text_add(&text, "\r\n  %.*s ", MAZE_COLUMNS - (y + 1 == damaged_row),
			 &maze_built_in[1].position[y * LINE_SIZE + KEYWORD_SIZE]);
	}
	struct console_fixture *fixture = console_fixture_create();
	files_write(&fixture->files, "mazes/mine.txt", file, text.length);
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Tanks");
	console_fixture_choose(fixture, "Against the computer");
	while (!console_fixture_shows(fixture, "Parade Ground")) {
		assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + 1000);
		console_fixture_tap(fixture, KEY_ENTER);
	}
	console_fixture_tap(fixture, KEY_LEFT);
	return fixture;
}

TEST(a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match) {
	struct console_fixture *fixture = open_own_maze(0);
	assert_true(console_fixture_shows(fixture, "mine (4 of 4)"));
	console_fixture_save(fixture, "tanks-choice");
	console_fixture_tap(fixture, KEY_ENTER);
	while (!text_equal(console_fixture_value(fixture, "over"), "true")) {
		assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + 300000);
		console_fixture_wait(fixture, 100);
	}
	console_fixture_wait(fixture, 500);
	console_fixture_save(fixture, "tanks-over");
	assert_true(console_fixture_shows(fixture, "GAME OVER"));
	assert_string_equal(console_fixture_value(fixture, "opponent_score"), "500");
	console_fixture_wait(fixture, 3000);
	console_fixture_save(fixture, "tanks-results");
	console_fixture_choose(fixture, "Rematch");
	assert_true(console_fixture_shows(fixture, "mine (4 of 4)"));
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(a_wrong_file_is_refused_with_its_line_and_the_cause) {
	struct console_fixture *fixture = open_own_maze(5);
	assert_string_equal(fixture->complaint,
			    "mazes/mine.txt:7: the row is 19 wide, and must be 20");
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_fixture_shows(fixture, "mine.txt:7"));
	console_fixture_save(fixture, "tanks-refused");
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match),
		cmocka_unit_test(a_wrong_file_is_refused_with_its_line_and_the_cause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
