#include "../../../src/games/tanks/generator.h"
#include "arena.h"
#include "baudcade/base/crc.h"

#define KEYWORD_SIZE 4
#define LINE_SIZE (KEYWORD_SIZE + MAZE_COLUMNS + 1)

static char position[GAME_POSITION_SIZE];

/* A tile of the position, by line and column from 1. */
static char *tile(int line, int column) {
	return &position[(line - 1) * LINE_SIZE + KEYWORD_SIZE + column - 1];
}

static void begin(void) {
	TEXT_SET(position, "%s", tanks_mazes[0].position);
}

static void assert_refused(int line, const char *cause) {
	struct game_problem problem;
	assert_false(game_check_position(game_find("tanks"), position, &problem));
	assert_contains(problem.cause, cause);
	assert_int_equal(problem.line, line);
	begin();
}

/* Each tile is as far from one start as its twin is from another. */
static void assert_connected_and_fair(const struct maze *maze, int starts) {
	struct maze_field first;
	maze_measure(maze, maze->starts[0], &first);
	for (int start = 1; start < starts; start++) {
		struct maze_field other;
		maze_measure(maze, maze->starts[start], &other);
		assert_int_equal(maze_sight(maze, maze->starts[0], maze->starts[start]),
				 DIRECTION_NONE);
		for (int i = 0; i < MAZE_TILES; i++) {
			struct point twin = maze_tile(i);
			twin.x = start == 3 ? twin.x : MAZE_COLUMNS - 1 - twin.x;
			twin.y = start == 2 ? twin.y : MAZE_ROWS - 1 - twin.y;
			assert_int_equal(first.at[i] == MAZE_UNREACHABLE,
					 maze->tiles[i] == TERRAIN_STEEL ||
						 maze->tiles[i] == TERRAIN_WATER);
			assert_int_equal(first.at[i], other.at[maze_index(twin)]);
			assert_int_equal(maze->tiles[i], maze_at(maze, twin));
		}
	}
}

TEST(the_drawn_mazes_are_connected_and_fair) {
	assert_true(TANKS_MAZES - 1 >= 12);
	for (int i = 0; i < TANKS_MAZES - 1; i++) {
		struct game_problem problem;
		struct maze maze;
		assert_true(maze_check(tanks_mazes[i].position, &problem));
		maze_read(&maze, tanks_mazes[i].position);
		assert_connected_and_fair(&maze, i < 3 ? 2 : MAZE_STARTS);
		for (int start = 2; start < MAZE_STARTS; start++) {
			assert_false(maze_stops_tank(&maze, maze.starts[start]));
			assert_true(maze_span(maze.starts[start], maze.starts[0]) >= 10);
			assert_true(maze_span(maze.starts[start], maze.starts[1]) >= 10);
		}
	}
}

TEST(every_generated_maze_is_connected_fair_and_new) {
	uint32_t last = 0;
	for (int seed = 0; seed < arena_matches(1000); seed++) {
		struct maze maze;
		generator_make(&maze, (uint32_t)seed);
		assert_non_null(memchr(maze.tiles, TERRAIN_BRICK, MAZE_TILES));
		assert_int_not_equal(crc_bytes(0, maze.tiles, MAZE_TILES), last);
		last = crc_bytes(0, maze.tiles, MAZE_TILES);
		assert_connected_and_fair(&maze, MAZE_STARTS);
		maze_make_plain(&maze);
		assert_connected_and_fair(&maze, MAZE_STARTS);
	}
}

/* Each of these seeds tries a piece that would complete a wall along the middle row. */
TEST(no_generated_wall_cuts_the_maze_in_two) {
	static const uint32_t seeds[] = {11821, 15878};
	for (size_t i = 0; i < ARRAY_LENGTH(seeds); i++) {
		struct maze maze;
		generator_make(&maze, seeds[i]);
		assert_connected_and_fair(&maze, MAZE_STARTS);
	}
}

TEST(the_smallest_maze_for_two_still_seats_four) {
	struct match_config config = arena_config(TANKS_ARCADE, 0, 1);
	begin();
	for (int i = 0; i < MAZE_TILES; i++) {
		*tile(1 + i / MAZE_COLUMNS, 1 + i % MAZE_COLUMNS) = '#';
	}
	*tile(7, 5) = '1';
	*tile(9, 5) = '2';
	*tile(7, 6) = *tile(8, 6) = *tile(9, 6) = '.';
	assert_true(maze_check(position, &(struct game_problem){0}));
	TEXT_SET(config.setup.position, "%s", position);
	arena_add_seats(&config, 4, GAME_RUNGS);
	struct match_fixture *fixture = match_fixture_begin(&config);
	const struct tanks *tanks = match_fixture_state(fixture, 0);
	for (int i = 0; i < 4; i++) {
		assert_int_equal(tanks_holder(tanks, tanks->tanks[i].to), i);
	}
	match_fixture_wait(fixture, HOUR_MS);
	assert_true(fixture->match.over);
}

TEST(the_tanks_idle_faster_beside_a_harder_maze) {
	static struct draw_list list;
	int64_t slower = TIME_NEVER;
	for (int i = 0; i < 3; i++) {
		draw_begin(&list, PALETTE_STANDARD);
		list.awake = true;
		game_find("tanks")->stages->draw(&list, tanks_mazes[i].position, TANKS_CLASSIC, 0);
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
	TEXT_SET(position, "%srow #\n", tanks_mazes[0].position);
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

TEST(terrain_and_four_starts_must_be_fair_too) {
	begin();
	*tile(3, 3) = '~';
	assert_refused(13, "column 18 is floor, but column 3 of row 3 is water");
	*tile(2, 19) = '3';
	assert_refused(0, "tank 4 has no start");
	*tile(2, 19) = '3';
	*tile(14, 2) = '4';
	*tile(2, 10) = *tile(2, 11) = *tile(14, 10) = *tile(14, 11) = '%';
	assert_refused(2, "of steel");
}

TEST(a_co_op_stage_needs_a_base_a_gate_and_a_wave) {
	static const struct {
		const char *wave, *cause;
	} cases[] = {
		{"", "a base (@), a gate (V) and a wave"},
		{"wave GGX\n", "only the letters GRHAMSB"},
		{"wave GGGGGGGGGGGGGGGGGGGG\nwave GGGGGGGGGGGGGGGGGGGGG\n", "at most 40 enemies"},
		{"wave g, r  h\n", NULL},
	};
	for (int i = 0; i < (int)ARRAY_LENGTH(cases); i++) {
		TEXT_SET(position, "%s%s", tanks_mazes[3].position, cases[i].wave);
		*tile(2, 10) = 'v';
		*tile(14, 10) = '@';
		if (cases[i].cause != NULL) {
			assert_refused(i == 0 ? 0 : MAZE_ROWS + i, cases[i].cause);
		}
	}
	assert_true(maze_check(position, &(struct game_problem){0}));
	*tile(14, 9) = *tile(14, 11) = *tile(13, 10) = '~';
	assert_refused(0, "cannot reach the base");
}

TEST(a_stage_and_a_maze_are_each_refused_in_the_other_s_mode) {
	struct match_config stage = arena_stage_config(0);
	for (int turn = 0; turn < 4; turn++) {
		bool coop = turn % 2 == 0;
		bool has_base = turn < 2;
		char text[GAME_POSITION_SIZE];
		static struct mode_file file;
		struct config_problem problem;
		TEXT_SET(text, "game tanks\nmode %s\n%s", coop ? "coop" : "cpu",
			 has_base ? stage.setup.position : tanks_mazes[3].position);
		assert_int_equal(mode_file_parse(&file, stage.game, text, &problem),
				 coop == has_base);
		if (coop != has_base) {
			assert_contains(problem.cause, "mode coop");
			assert_int_equal(problem.line, 3);
		}
	}
}

TEST(floor_that_is_walled_off_is_refused) {
	begin();
	*tile(2, 18) = *tile(3, 19) = *tile(14, 3) = *tile(13, 2) = '#';
	assert_refused(2, "cannot reach column 19");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_drawn_mazes_are_connected_and_fair),
		cmocka_unit_test(every_generated_maze_is_connected_fair_and_new),
		cmocka_unit_test(no_generated_wall_cuts_the_maze_in_two),
		cmocka_unit_test(the_smallest_maze_for_two_still_seats_four),
		cmocka_unit_test(terrain_and_four_starts_must_be_fair_too),
		cmocka_unit_test(a_co_op_stage_needs_a_base_a_gate_and_a_wave),
		cmocka_unit_test(the_tanks_idle_faster_beside_a_harder_maze),
		cmocka_unit_test(a_mirror_image_is_as_fair_as_a_half_turn),
		cmocka_unit_test(a_maze_of_the_wrong_size_is_refused),
		cmocka_unit_test(what_is_not_a_tile_is_refused_by_its_place),
		cmocka_unit_test(a_maze_needs_a_wall_all_round_and_one_start_each),
		cmocka_unit_test(an_unfair_maze_is_refused),
		cmocka_unit_test(a_stage_and_a_maze_are_each_refused_in_the_other_s_mode),
		cmocka_unit_test(floor_that_is_walled_off_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
