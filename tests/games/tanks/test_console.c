/* Tanks as a player meets it: the maze choice, a maze of their own, and the end of a match. */
#include "../../../src/games/tanks/maze.h"
#include "support/rig.h"
#include "support/test.h"

#define KEYWORD_SIZE 4
#define LINE_SIZE (KEYWORD_SIZE + MAZE_COLUMNS + 1)

/* The second built-in maze as Notepad would save it, under two other lines. */
static struct rig *open_own_maze(int damaged_row) {
	char file[GAME_LAYOUT_SIZE];
	struct text text = TEXT_IN(file);
	text_add(&text, "\xef\xbb\xbf; My maze\r\n");
	for (int y = 0; y < MAZE_ROWS; y++) {
		text_add(&text, "\r\n  %.*s ", MAZE_COLUMNS - (y + 1 == damaged_row),
			 &maze_built_in[1].layout[y * LINE_SIZE + KEYWORD_SIZE]);
	}
	struct rig *rig = rig_create();
	files_write(&rig->files, "mazes/mine.txt", file, text.length);
	rig_start(rig);
	rig_choose(rig, "Tanks");
	rig_choose(rig, "Against the computer");
	while (!rig_shows(rig, "Parade Ground")) {
		assert_true(rig->now < RIG_EPOCH + 1000);
		rig_tap(rig, KEY_ENTER);
	}
	rig_tap(rig, KEY_LEFT);
	return rig;
}

TEST(a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match) {
	struct rig *rig = open_own_maze(0);
	assert_true(rig_shows(rig, "mine (4 of 4)"));
	rig_save(rig, "tanks-choice");
	rig_tap(rig, KEY_ENTER);
	while (!text_equal(rig_value(rig, "over"), "true")) {
		assert_true(rig->now < RIG_EPOCH + 300000);
		rig_wait(rig, 100);
	}
	rig_wait(rig, 500);
	rig_save(rig, "tanks-over");
	assert_true(rig_shows(rig, "GAME OVER"));
	assert_string_equal(rig_value(rig, "opponent_score"), "500");
	rig_wait(rig, 3000);
	rig_save(rig, "tanks-results");
	rig_choose(rig, "Rematch");
	assert_true(rig_shows(rig, "mine (4 of 4)"));
	rig_check_replay(rig);
	rig_destroy(rig);
}

TEST(a_wrong_file_is_refused_with_its_line_and_the_cause) {
	struct rig *rig = open_own_maze(5);
	assert_string_equal(rig->complaint, "mazes/mine.txt:7: the row is 19 wide, and must be 20");
	rig_tap(rig, KEY_ENTER);
	assert_true(rig_shows(rig, "mine.txt:7"));
	rig_save(rig, "tanks-refused");
	rig_destroy(rig);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match),
		cmocka_unit_test(a_wrong_file_is_refused_with_its_line_and_the_cause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
