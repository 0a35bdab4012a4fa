#include <string.h>

#include "../../../src/games/dodge/classic.h"
#include "driver.h"
#include "support/picture.h"
#include "support/test.h"

static struct match_fixture *fixture;
static struct dodge *dodge;

static void begin(struct match_config config, int speed) {
	config.setup.parameters[DODGE_SPEED] = speed;
	fixture = match_fixture_begin(&config);
	dodge = match_fixture_state(fixture, 0);
}

static void start(uint32_t seed, int second) {
	begin(dodge_config(COMMON_CLASSIC, seed, second == MATCH_FIXTURE_NOBODY ? 1 : 2,
			   (int[]){MATCH_FIXTURE_PERSON, second}),
	      DODGE_NORMAL);
}

static int period_at(int speed, uint32_t row) {
	return dodge_period(&(struct dodge){.speed = (uint8_t)speed, .row = row});
}

static void step(void) {
	match_advance(&fixture->match, dodge_deadline(dodge));
}

static int leftmost_lane(uint32_t row, bool blocked) {
	uint32_t obstacles = dodge_obstacles(dodge->seed, row);
	return __builtin_ctz(blocked ? obstacles : ~obstacles);
}

static void steer_to(int lane) {
	while (dodge->lane != lane && !dodge->crashed) {
		match_fixture_wait(fixture, TAP_GAP_MS);
		match_fixture_tap(fixture, 0,
				  lane < dodge->lane ? DIRECTION_LEFT : DIRECTION_RIGHT);
	}
}

static void drive_to(uint32_t row) {
	while (dodge->row < row) {
		if (dodge_obstacles(dodge->seed, dodge->row + 1) != 0) {
			steer_to(leftmost_lane(dodge->row + 1, false));
		}
		step();
		assert_false(dodge->crashed);
	}
}

TEST(every_course_can_be_passed_at_every_speed) {
	uint32_t fastest = 0;
	while (period_at(DODGE_FAST, fastest) > dodge_ramp.fastest) {
		fastest++;
	}
	for (uint32_t seed = 0; seed < 200; seed++) {
		begin(DODGE_CONFIG(COMMON_CLASSIC, seed, MATCH_FIXTURE_PERSON),
		      (int)(seed + 2) % DODGE_SPEEDS);
		drive_to(seed < 4 ? fastest + 1000 : 500);
	}
}

TEST(rows_are_never_all_blocked_and_an_empty_one_follows_each) {
	int seen[8] = {0};
	for (uint32_t seed = 0; seed < 100; seed++) {
		for (uint32_t row = DODGE_ROWS_AHEAD; row < DODGE_ROWS_AHEAD + 120; row += 2) {
			seen[dodge_obstacles(seed, row)]++;
			assert_int_equal(dodge_obstacles(seed, row + 1), 0);
		}
	}
	assert_int_equal(seen[7], 0);
	for (int pattern = 1; pattern < 7; pattern++) {
		assert_in_range(seen[pattern], 900, 1100);
	}
}

TEST(the_period_shortens_with_the_score) {
	for (uint32_t row = 0; row < 30000; row++) {
		for (int speed = 0; speed < DODGE_SPEEDS; speed++) {
			assert_in_range(period_at(speed, row + 1), 130, period_at(speed, row));
		}
	}
	assert_int_equal(period_at(DODGE_NORMAL, 0), 420);
	assert_int_equal(period_at(DODGE_NORMAL, DODGE_ROWS_AHEAD + 2 * 100), 212);
	assert_true(period_at(DODGE_SLOW, 200) > period_at(DODGE_NORMAL, 200) + 40);
	assert_true(period_at(DODGE_FAST, 200) < period_at(DODGE_NORMAL, 200) - 30);
}

TEST(the_jump_button_does_nothing) {
	start(1, MATCH_FIXTURE_NOBODY);
	uint32_t before = match_checksum(&fixture->match, 0);
	match_fixture_tap(fixture, 0, DODGE_JUMP);
	assert_int_equal(match_checksum(&fixture->match, 0), before);
}

TEST(a_press_moves_one_lane_however_long_it_is_held) {
	start(1, MATCH_FIXTURE_NOBODY);
	assert_int_equal(dodge->lane, 1);
	steer_to(0);
	match_fixture_wait(fixture, TAP_GAP_MS);
	match_fixture_tap(fixture, 0, DIRECTION_LEFT);
	assert_int_equal(dodge->lane, 0);
	match_press(&fixture->match, 0, DIRECTION_RIGHT, true);
	match_fixture_wait(fixture, 1500);
	assert_int_equal(dodge->lane, 1);
}

TEST(a_switch_that_bounces_both_ways_moves_once) {
	start(1, MATCH_FIXTURE_NOBODY);
	steer_to(0);
	for (int edge = 0; edge < 10; edge++) {
		match_press(&fixture->match, 0, DIRECTION_RIGHT, edge % 2 == 0);
		match_fixture_wait(fixture, edge == 4 ? 120 : 1 + edge % 3);
	}
	assert_int_equal(dodge->lane, 1);
}

TEST(taps_typed_ahead_in_a_terminal_each_count) {
	start(1, MATCH_FIXTURE_NOBODY);
	steer_to(0);
	match_fixture_tap(fixture, 0, DIRECTION_RIGHT);
	match_fixture_tap(fixture, 0, DIRECTION_RIGHT);
	assert_int_equal(dodge->lane, 2);
}

TEST(driving_into_an_obstacle_ends_the_game_and_that_row_does_not_score) {
	uint32_t row = DODGE_ROWS_AHEAD + 2 * 3;
	start(5, MATCH_FIXTURE_NOBODY);
	drive_to(row - 1);
	steer_to(leftmost_lane(row, true));
	step();
	assert_true(fixture->match.over);
	assert_int_equal(match_status(&fixture->match, 0).score, 3);
}

TEST(swerving_into_the_side_of_one_ends_it_too) {
	start(5, MATCH_FIXTURE_NOBODY);
	drive_to(DODGE_ROWS_AHEAD);
	steer_to(leftmost_lane(DODGE_ROWS_AHEAD, true));
	assert_true(fixture->match.over);
	assert_int_equal(dodge->row, DODGE_ROWS_AHEAD);
}

TEST(with_three_lives_the_obstacles_after_each_crash_are_free) {
	struct match_config config = DODGE_CONFIG(COMMON_CLASSIC, 5, MATCH_FIXTURE_PERSON);
	config.setup.parameters[DODGE_CLASSIC_LIVES] = 3;
	begin(config, DODGE_NORMAL);
	for (uint32_t i = 0; i < 5; i++) {
		uint32_t row = DODGE_ROWS_AHEAD + 2 * i;
		while (dodge->row < row - 1) {
			step();
		}
		steer_to(leftmost_lane(row, true));
		step();
		assert_int_equal(dodge->lives, 2 - i / 2);
		assert_int_equal(fixture->match.over, i == 4);
	}
}

TEST(the_handicap_adds_lives_and_never_takes_the_last) {
	struct match_config config = DODGE_CONFIG(COMMON_CLASSIC, 5, 1, 1);
	config.setup.seats[0].handicaps[DODGE_LIVES] -= 2;
	config.setup.seats[1].handicaps[DODGE_LIVES] += 2;
	begin(config, DODGE_NORMAL);
	assert_int_equal(dodge->lives, 1);
	assert_int_equal(((const struct dodge *)match_fixture_state(fixture, 1))->lives, 3);
}

/* The top of the lowest obstacle above the car. They are the only sprites that are so wide. */
static int nearest_obstacle(void) {
	const struct draw_list *list = match_fixture_draw(fixture);
	for (int i = 0; i < list->count; i++) {
		if (list->commands[i].kind == DRAW_SPRITE && list->commands[i].width == 40) {
			return list->commands[i].y;
		}
	}
	return INT16_MIN;
}

TEST(obstacles_glide_across_each_step) {
	start(5, MATCH_FIXTURE_NOBODY);
	match_fixture_wait(fixture, 200);
	for (int frame = 0; frame < 100; frame++) {
		int before = nearest_obstacle();
		match_fixture_wait(fixture, 16);
		assert_in_range(nearest_obstacle() - before, 1, 4);
	}
}

TEST(two_who_crash_into_the_same_row_draw) {
	start(3, MATCH_FIXTURE_PERSON);
	match_fixture_wait(fixture, 60000);
	assert_int_equal(match_result(&fixture->match, 0), RESULT_DRAW);
}

TEST(the_last_one_left_wins) {
	start(3, 5);
	match_fixture_wait(fixture, 60000);
	assert_int_equal(match_result(&fixture->match, 1), RESULT_WIN);
	assert_true(picture_shows(match_fixture_draw(fixture), "CRASHED"));
}

TEST(a_replica_follows_the_car_and_ignores_old_news) {
	struct dodge replica = {0};
	struct match_config config = DODGE_CONFIG(COMMON_CLASSIC, 8, 1);
	config.setup.parameters[DODGE_CLASSIC_LIVES] = 3;
	begin(config, DODGE_NORMAL);
	max_align_t at_start[GAME_STATE_SIZE_MAX / sizeof(max_align_t)];
	memcpy(at_start, dodge, config.game->state_size);
	dodge_start(&replica, &fixture->match.config.setup, true);
	while (!fixture->match.over) {
		match_fixture_wait(fixture, dodge_ramp.slowest[DODGE_NORMAL]);
		match_fixture_reflect(fixture->match.config.game, dodge, &replica,
				      fixture->match.now);
		match_fixture_reflect(fixture->match.config.game, at_start, &replica,
				      fixture->match.now);
		assert_true(replica.row == dodge->row && replica.lane == dodge->lane &&
			    replica.lives == dodge->lives && replica.crashed == dodge->crashed);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_course_can_be_passed_at_every_speed),
		cmocka_unit_test(rows_are_never_all_blocked_and_an_empty_one_follows_each),
		cmocka_unit_test(the_period_shortens_with_the_score),
		cmocka_unit_test(the_jump_button_does_nothing),
		cmocka_unit_test(a_press_moves_one_lane_however_long_it_is_held),
		cmocka_unit_test(a_switch_that_bounces_both_ways_moves_once),
		cmocka_unit_test(taps_typed_ahead_in_a_terminal_each_count),
		cmocka_unit_test(
			driving_into_an_obstacle_ends_the_game_and_that_row_does_not_score),
		cmocka_unit_test(swerving_into_the_side_of_one_ends_it_too),
		cmocka_unit_test(with_three_lives_the_obstacles_after_each_crash_are_free),
		cmocka_unit_test(the_handicap_adds_lives_and_never_takes_the_last),
		cmocka_unit_test(obstacles_glide_across_each_step),
		cmocka_unit_test(two_who_crash_into_the_same_row_draw),
		cmocka_unit_test(the_last_one_left_wins),
		cmocka_unit_test(a_replica_follows_the_car_and_ignores_old_news),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
