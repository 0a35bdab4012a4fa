#include "../../../src/games/tanks/maze.h"
#include "baudcade/games/list.h"
#include "support/test.h"

#define KEYWORD_SIZE 4
#define LINE_SIZE (KEYWORD_SIZE + MAZE_COLUMNS + 1)

static char position[GAME_POSITION_SIZE];

/* A tile of the position, by line and column from 1. */
static char *tile(int line, int column) {
	return &position[(line - 1) * LINE_SIZE + KEYWORD_SIZE + column - 1];
}

static void begin(void) {
	TEXT_SET(position, "%s", maze_built_in[0].position);
}

static void assert_refused(int line, const char *cause) {
	struct game_problem problem;
	assert_false(game_check_position(game_find("tanks"), position, &problem));
	assert_contains(problem.cause, cause);
	assert_int_equal(problem.line, line);
	begin();
}

TEST(the_built_in_mazes_are_connected_fair_and_ever_harder) {
	for (int i = 0; i < MAZE_BUILT_IN; i++) {
		struct game_problem problem;
		struct maze maze;
		struct maze_distances cyan;
		struct maze_distances pink;
		assert_true(maze_check(maze_built_in[i].position, &problem));
		maze_read(&maze, maze_built_in[i].position);
		maze_measure(&maze, maze.starts[0], &cyan);
		maze_measure(&maze, maze.starts[1], &pink);
		for (int y = 0; y < MAZE_ROWS; y++) {
			for (int x = 0; x < MAZE_COLUMNS; x++) {
				assert_int_equal(cyan.steps[y][x] == MAZE_UNREACHABLE,
						 maze_is_wall(&maze, (struct point){x, y}));
				assert_int_equal(
					cyan.steps[y][x],
					pink.steps[MAZE_ROWS - 1 - y][MAZE_COLUMNS - 1 - x]);
			}
		}
		assert_int_equal(maze_difficulty(&maze), i + 1);
	}
}

TEST(the_tanks_idle_faster_beside_a_harder_maze) {
	static struct draw_list list;
	int64_t slower = TIME_NEVER;
	for (int i = 0; i < MAZE_BUILT_IN; i++) {
		draw_begin(&list, PALETTE_STANDARD);
		list.awake = true;
		game_find("tanks")->stages->draw(&list, maze_built_in[i].position, 0);
		assert_true(list.lifetime < slower);
		slower = list.lifetime;
	}
}

TEST(a_mirror_image_is_as_fair_as_a_half_turn) {
	struct game_problem problem;
	begin();
	*tile(14, 19) = '.';
	*tile(2, 19) = '2';
	assert_refused(2, "need a wall between them");
	*tile(14, 19) = '.';
	*tile(2, 19) = '2';
	*tile(2, 10) = *tile(2, 11) = '#';
	assert_true(maze_check(position, &problem));
}

TEST(a_maze_of_the_wrong_size_is_refused) {
	begin();
	*tile(3, 20) = '\n';
	assert_refused(3, "is 19 wide, and must be 20");
	*tile(15, 21) = '#';
	assert_refused(15, "is 21 wide");
	*tile(14, 21) = '\0';
	assert_refused(14, "ends after 14 of its 15 rows");
	TEXT_SET(position, "%srow #\n", maze_built_in[0].position);
	assert_refused(16, "only 15 rows");
	position[0] = '\0';
	assert_refused(0, "ends after 0");
}

TEST(what_is_not_a_tile_is_refused_by_its_place) {
	begin();
	*tile(6, 7) = '\x1b';
	assert_refused(6, "column 7 is not #");
	TEXT_SET(position, "queue TIO\n");
	assert_refused(1, "only \"row\" lines");
}

TEST(a_maze_needs_a_wall_all_round_and_one_start_each) {
	begin();
	*tile(4, 1) = '.';
	assert_refused(4, "column 1 is on the edge");
	*tile(14, 19) = '.';
	assert_refused(0, "tank 2 has no start");
	*tile(3, 5) = '1';
	assert_refused(3, "tank 1 has a second start, in column 5");
}

TEST(an_unfair_maze_is_refused) {
	begin();
	*tile(14, 10) = '#';
	assert_refused(2, "column 11 is floor, but column 10 of row 14 is wall");
	*tile(14, 19) = '.';
	*tile(13, 19) = '2';
	assert_refused(13, "start 2 must mirror start 1");
}

TEST(floor_that_is_walled_off_is_refused) {
	begin();
	*tile(2, 18) = *tile(3, 19) = *tile(14, 3) = *tile(13, 2) = '#';
	assert_refused(2, "cannot reach column 19");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_built_in_mazes_are_connected_fair_and_ever_harder),
		cmocka_unit_test(the_tanks_idle_faster_beside_a_harder_maze),
		cmocka_unit_test(a_mirror_image_is_as_fair_as_a_half_turn),
		cmocka_unit_test(a_maze_of_the_wrong_size_is_refused),
		cmocka_unit_test(what_is_not_a_tile_is_refused_by_its_place),
		cmocka_unit_test(a_maze_needs_a_wall_all_round_and_one_start_each),
		cmocka_unit_test(an_unfair_maze_is_refused),
		cmocka_unit_test(floor_that_is_walled_off_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
