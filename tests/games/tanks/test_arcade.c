/* What Arcade adds: terrain, the magazine, powers, teams and the clock. */
#include "arena.h"

#define CLOCK_MS 120000

static struct match_fixture *fixture;
static struct tanks *tanks;
static struct tank *cyan, *pink;

static void begin(const struct match_config *config) {
	fixture = match_fixture_begin(config);
	tanks = match_fixture_state(fixture, 0);
	cyan = &tanks->tanks[0];
	pink = &tanks->tanks[1];
}

static void put(struct tank *tank, int x, int y) {
	tank->from = tank->to = (struct point){x, y};
}

/* Cyan is at the left end of the open top row, and pink faces it from along that row. */
static void face_off(int pink_column) {
	struct match_config config = arena_config(TANKS_ARCADE, 0, 1);
	arena_add_seats(&config, 2, PERSON);
	begin(&config);
	put(pink, pink_column, 1);
}

static uint8_t *top_row(int x) {
	return &tanks->maze.tiles[maze_index((struct point){x, 1})];
}

static void tap(int seat, int button, int then_ms) {
	match_fixture_tap(fixture, seat, button);
	match_fixture_wait(fixture, then_ms);
}

/* Cyan drives one tile to the right, onto a crate. */
static void collect(enum power power) {
	tanks->crates[0] = (struct crate){true, power, point_towards(cyan->to, DIRECTION_RIGHT, 1)};
	tap(0, DIRECTION_RIGHT, TANKS_STEP_MS);
	assert_true(tank_has(cyan, power) && !tanks->crates[0].there);
}

TEST(brick_takes_one_shell_and_lets_the_next_through_and_water_stops_only_tanks) {
	face_off(12);
	*top_row(2) = TERRAIN_WATER;
	*top_row(8) = TERRAIN_BRICK;
	tap(0, DIRECTION_RIGHT, 300);
	assert_int_equal(cyan->to.x, 1);
	tap(0, TANKS_FIRE, 100);
	tap(0, TANKS_FIRE, 1000);
	assert_int_equal(*top_row(8), TERRAIN_FLOOR);
	assert_int_equal(*top_row(2), TERRAIN_WATER);
	assert_int_equal(cyan->score, 100);
}

TEST(classic_has_the_same_maze_without_its_terrain) {
	const struct tanks *plain =
		match_fixture_state(arena_duel(TANKS_CLASSIC, 4, 1, PERSON, PERSON), 0);
	for (int i = 0; i < MAZE_TILES; i++) {
		char symbol = tanks_mazes[4].position[i / MAZE_COLUMNS * 25 + 4 + i % MAZE_COLUMNS];
		assert_int_equal(plain->maze.tiles[i],
				 strchr("#~", symbol) != NULL ? TERRAIN_STEEL : TERRAIN_FLOOR);
	}
}

TEST(three_shells_come_back_one_by_one) {
	face_off(12);
	*top_row(3) = TERRAIN_STEEL;
	for (int i = 0; i < 7; i++) {
		tap(0, TANKS_FIRE, 100);
	}
	assert_int_equal(cyan->shots, 3);
	assert_true(fixture->heard & BIT(TANKS_SOUND_EMPTY));
	assert_int_equal(cyan->shells, 1);
	match_fixture_wait(fixture, 3000);
	assert_int_equal(cyan->shells, TANKS_MAGAZINE);
}

TEST(shells_stop_each_other_so_two_beat_one) {
	face_off(12);
	tap(1, TANKS_FIRE, 0);
	tap(0, TANKS_FIRE, 150);
	tap(0, TANKS_FIRE, 1000);
	assert_true(cyan->score == 100 && pink->score == 0);
}

TEST(a_bouncing_shell_turns_the_corner) {
	for (int bounces = 0; bounces < 2; bounces++) {
		face_off(12);
		put(pink, 18, 4);
		collect(bounces ? POWER_BOUNCE : POWER_RAPID);
		tap(0, TANKS_FIRE, 2000);
		assert_int_equal(cyan->score, 100 * bounces);
	}
}

TEST(a_mine_spares_its_owner_and_takes_a_rival_and_the_brick_beside_it) {
	face_off(12);
	put(pink, 2, 3);
	collect(POWER_MINES);
	tap(0, TANKS_FIRE, 0);
	tap(0, DIRECTION_LEFT, TANKS_STEP_MS);
	*top_row(3) = TERRAIN_BRICK;
	match_press(&fixture->match, 1, DIRECTION_UP, true);
	match_fixture_wait(fixture, 2 * TANKS_STEP_MS);
	assert_true(cyan->score == 100 && cyan->phase == TANK_FIGHTING);
	assert_int_equal(*top_row(3), TERRAIN_FLOOR);
}

TEST(a_shield_and_a_handicap_s_armour_each_take_one_hit) {
	struct match_config config = arena_config(TANKS_ARCADE, 0, 1);
	arena_add_seats(&config, 2, PERSON);
	config.setup.seats[0].handicaps[TANKS_HANDICAP_ARMOUR] = 1;
	begin(&config);
	put(pink, 5, 1);
	collect(POWER_SHIELD);
	for (int hit = 1; hit <= 3; hit++) {
		tap(1, TANKS_FIRE, 900);
		assert_int_equal(pink->score, hit == 3 ? 100 : 0);
	}
}

TEST(powers_add_up_and_run_out_together_after_the_last_crate) {
	face_off(18);
	collect(POWER_RAPID);
	match_fixture_wait(fixture, TANKS_POWERS_MS - 1000);
	collect(POWER_SPEED);
	tap(0, DIRECTION_RIGHT, 140);
	assert_false(tank_is_moving(cyan));
	tap(0, TANKS_FIRE, 250);
	assert_int_equal(cyan->shells, TANKS_MAGAZINE);
	match_advance(&fixture->match, cyan->powers_end);
	assert_int_equal(cyan->powers, 0);
}

TEST(crates_land_nearer_to_whoever_is_losing) {
	int nearer = 0;
	face_off(18);
	put(pink, 18, 13);
	cyan->score = 100;
	for (int drop = 0; drop < 15; drop++) {
		tanks->crates[0].there = false;
		match_advance(&fixture->match, tanks->next_crate);
		struct point tile = tanks->crates[0].tile;
		assert_int_equal(maze_at(&tanks->maze, tile), TERRAIN_FLOOR);
		nearer += maze_span(tile, pink->to) < maze_span(tile, cyan->to);
	}
	assert_true(nearer >= 13);
}

TEST(a_turn_just_past_its_corner_is_still_taken) {
	for (int late = 50; late <= 100; late += 50) {
		struct match_config config = arena_config(TANKS_ARCADE, 1, 1);
		arena_add_seats(&config, 2, PERSON);
		begin(&config);
		match_press(&fixture->match, 0, DIRECTION_RIGHT, true);
		match_fixture_wait(fixture, 3 * TANKS_STEP_MS + late);
		tap(0, DIRECTION_DOWN, TANKS_STEP_MS);
		assert_int_equal(cyan->to.y, late == 50 ? 2 : 1);
	}
}

TEST(shells_pass_through_a_team_mate_and_a_team_s_scores_add_up) {
	struct match_config config = arena_config(TANKS_ARCADE, 0, 1);
	arena_add_seats(&config, 4, PERSON);
	for (int i = 0; i < 4; i++) {
		config.setup.seats[i].team = (uint8_t)(1 + i % 2);
	}
	begin(&config);
	put(&tanks->tanks[2], 4, 1);
	put(pink, 8, 1);
	tanks->tanks[2].score = pink->score = 900;
	tap(0, TANKS_FIRE, 1000);
	assert_int_equal(tanks->tanks[2].losses, 0);
	for (int i = 0; i < 4; i++) {
		assert_int_equal(match_result(&fixture->match, i),
				 i % 2 == 0 ? RESULT_WIN : RESULT_LOSS);
	}
}

TEST(the_clock_gives_it_to_the_leader_and_a_tie_to_the_next_hit_or_nobody) {
	face_off(12);
	pink->score = 100;
	match_fixture_wait(fixture, HOUR_MS);
	assert_int_equal(match_duration(&fixture->match, 1), CLOCK_MS);
	assert_int_equal(match_result(&fixture->match, 1), RESULT_WIN);

	face_off(12);
	match_fixture_wait(fixture, CLOCK_MS + 5000);
	tap(0, TANKS_FIRE, 1000);
	assert_int_equal(match_result(&fixture->match, 0), RESULT_WIN);

	face_off(12);
	match_fixture_wait(fixture, HOUR_MS);
	assert_int_equal(match_duration(&fixture->match, 0), CLOCK_MS + TANKS_OVERTIME_MS);
	assert_int_equal(match_result(&fixture->match, 0), RESULT_DRAW);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			brick_takes_one_shell_and_lets_the_next_through_and_water_stops_only_tanks),
		cmocka_unit_test(classic_has_the_same_maze_without_its_terrain),
		cmocka_unit_test(three_shells_come_back_one_by_one),
		cmocka_unit_test(shells_stop_each_other_so_two_beat_one),
		cmocka_unit_test(a_bouncing_shell_turns_the_corner),
		cmocka_unit_test(a_mine_spares_its_owner_and_takes_a_rival_and_the_brick_beside_it),
		cmocka_unit_test(a_shield_and_a_handicap_s_armour_each_take_one_hit),
		cmocka_unit_test(powers_add_up_and_run_out_together_after_the_last_crate),
		cmocka_unit_test(crates_land_nearer_to_whoever_is_losing),
		cmocka_unit_test(a_turn_just_past_its_corner_is_still_taken),
		cmocka_unit_test(shells_pass_through_a_team_mate_and_a_team_s_scores_add_up),
		cmocka_unit_test(
			the_clock_gives_it_to_the_leader_and_a_tie_to_the_next_hit_or_nobody),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
