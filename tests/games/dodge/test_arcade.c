/* The Arcade rules, at gates that each test lays out for itself. */
#include "driver.h"
#include "support/test.h"

#define P MATCH_FIXTURE_PERSON

static struct match_fixture *fixture;
static struct arcade *arcade;
static struct car *cars;

static void begin(struct match_config config) {
	fixture = match_fixture_begin(&config);
	arcade = match_fixture_state(fixture, 0);
	cars = arcade->cars;
}

static void start(int count) {
	begin(dodge_config(COMMON_ARCADE, 1, count, (int[]){P, P, P, P}));
}

static void step(void) {
	match_advance(&fixture->match, arcade_deadline(arcade));
}

/* Goes on to the first row before the next gate, which is then: # a wall, ^ cones, o coins. */
static void lay(const char *lanes) {
	do {
		step();
	} while (arcade_rows_to_gate(arcade) > ROAD_GATE_ROWS - 1);
	assert_int_equal(arcade_rows_to_gate(arcade), ROAD_GATE_ROWS - 1);
	arcade->gate = (struct gate){0};
	for (int lane = 0; lanes[lane] != '\0'; lane++) {
		arcade->gate.hazards[lane] = lanes[lane] == '#'   ? HAZARD_WALL
					     : lanes[lane] == '^' ? HAZARD_CONES
								  : HAZARD_NONE;
		arcade->gate.coins |= lanes[lane] == 'o' ? BIT(lane) : 0;
	}
	for (int i = 0; i < arcade->road.cars; i++) {
		cars[i].purse -= cars[i].coin_time == fixture->match.now && cars[i].purse > 0;
	}
}

static void wait_until_gate_is(int ms) {
	match_advance(&fixture->match,
		      arcade->stepped + (int64_t)arcade_rows_to_gate(arcade) * arcade->period - ms);
}

static void pass(const char *lanes) {
	lay(lanes);
	wait_until_gate_is(0);
}

static void tap(int seat, int button) {
	match_fixture_tap(fixture, seat, button);
}

static void jump_gate(void) {
	lay("^^^^^");
	wait_until_gate_is(50);
	tap(0, DODGE_JUMP);
	wait_until_gate_is(0);
}

TEST(three_crashes_end_the_run_and_the_gate_after_each_is_free) {
	start(1);
	for (int lives = 2; lives >= 0; lives--) {
		pass("..#..");
		assert_int_equal(cars[0].lives, lives);
		assert_int_equal(fixture->match.over, lives == 0);
		if (lives > 0) {
			pass("..#..");
			assert_int_equal(cars[0].lives, lives);
		}
	}
}

TEST(steering_into_the_side_of_a_hazard_costs_boost_until_only_the_tail_is_beside_it) {
	for (int clear = 0; clear <= 1; clear++) {
		start(1);
		pass(".#...");
		cars[0].boost = 3;
		match_fixture_wait(fixture, arcade->period * 3 / 4 - 1 + clear);
		tap(0, DODGE_LEFT);
		assert_int_equal(cars[0].lives, 3);
		assert_int_equal(cars[0].lane, 2 - clear);
		assert_int_equal(cars[0].boost, 2 + clear);
	}
}

TEST(what_wrecks_a_car_stays_in_sight) {
	for (uint8_t lives = 1; lives <= 2; lives++) {
		start(1);
		cars[0].lives = lives;
		pass("..#..");
		assert_int_equal(arcade->gone[0], lives > 1 ? BIT(2) : 0);
	}
}

TEST(a_jump_clears_what_is_low_from_any_moment_in_a_row_and_a_half) {
	for (int ms = 1; ms < 700; ms += 19) {
		start(1);
		lay("..^..");
		bool in_time = ms < arcade->period * 3 / 2;
		wait_until_gate_is(ms);
		tap(0, DODGE_JUMP);
		wait_until_gate_is(0);
		assert_int_equal(cars[0].lives, in_time ? 3 : 2);
		assert_int_equal(cars[0].jumps, in_time);
		assert_true(!in_time || cars[0].lands >= arcade_deadline(arcade));
	}
}

TEST(a_jump_that_was_too_early_is_mended_by_a_press_on_the_way_down) {
	start(1);
	lay("..^..");
	wait_until_gate_is(arcade->period * 3 / 2 + 5);
	tap(0, DODGE_JUMP);
	wait_until_gate_is(arcade->period / 2);
	tap(0, DODGE_JUMP);
	wait_until_gate_is(0);
	assert_true(cars[0].lives == 3 && cars[0].jumps == 1);
}

TEST(a_jump_clears_no_wall_and_misses_a_coin_only_if_it_is_too_early_for_the_gate) {
	for (int early = 0; early <= 1; early++) {
		start(1);
		lay("..#..");
		uint32_t coins = cars[0].coins;
		wait_until_gate_is(arcade->period * 3 / 2 - 1 + 5 * early);
		arcade->gate.coins = BIT(2);
		arcade->gone[0] = BIT(2);
		tap(0, DODGE_JUMP);
		wait_until_gate_is(0);
		assert_int_equal(cars[0].lives, 2);
		assert_int_equal(cars[0].coins - coins, !early);
	}
}

TEST(only_a_late_swerve_from_a_hazard_is_a_close_call) {
	for (int i = 0; i < 3; i++) {
		start(1);
		lay(i == 2 ? "#...." : "..#..");
		wait_until_gate_is(ARCADE_CLOSE_CALL_MS - (i != 1));
		uint32_t score = cars[0].score;
		tap(0, DODGE_RIGHT);
		wait_until_gate_is(0);
		assert_int_equal(cars[0].close_calls, i == 0);
		assert_int_equal(cars[0].score - score, i == 0 ? 30 : 0);
	}
}

TEST(stunts_raise_the_boost_and_the_speed_until_dull_gates_or_a_crash) {
	start(1);
	for (int i = 0; i < 6; i++) {
		jump_gate();
	}
	pass(".....");
	int plain = dodge_ramp_period(&arcade_ramp, DODGE_NORMAL, 6);
	assert_int_equal(cars[0].boost, 5);
	assert_int_equal(arcade->period, plain * 76 / 100);
	for (int i = 0; i < 3; i++) {
		pass(".....");
	}
	assert_int_equal(cars[0].boost, 4);
	pass("..#..");
	assert_int_equal(cars[0].boost, 1);
}

TEST(a_rival_s_boost_does_not_hurry_the_road_but_a_knock_out_does) {
	start(3);
	cars[0].boost = 5;
	cars[2].lives = 1;
	pass(".......");
	pass(".....#.");
	assert_int_equal(arcade->period, dodge_ramp_period(&arcade_ramp, DODGE_NORMAL, 1));
	pass(".......");
	assert_int_equal(arcade->period, dodge_ramp_period(&arcade_ramp, DODGE_NORMAL, 2 + 4));
	assert_int_equal(match_place(&fixture->match, 2), 3);
	assert_int_equal(arcade_car_in(arcade, 5), -1);
}

TEST(coins_buy_a_life_back_or_else_a_shield_at_a_rising_price) {
	for (uint8_t lives = 2; lives <= 3; lives++) {
		start(1);
		lay("..o..");
		cars[0].lives = lives;
		cars[0].purse = 39;
		wait_until_gate_is(0);
		assert_true(cars[0].lives == 3 && cars[0].purse == 0 && cars[0].price == 80);
		assert_int_equal(cars[0].shield, lives == 3);
		pass("..#..");
		assert_true(cars[0].lives == lives && !cars[0].shield);
	}
}

static void give(enum pickup pickup) {
	lay(".....");
	arcade->gate.power_up = (uint8_t)pickup;
	arcade->gate.power_up_lane = cars[0].lane;
	wait_until_gate_is(0);
}

TEST(a_ram_smashes_six_gates) {
	start(1);
	give(PICKUP_RAM);
	for (int gate = 2; gate <= 7; gate++) {
		pass("#####");
		assert_int_equal(cars[0].lives, gate <= 6 ? 3 : 2);
	}
}

TEST(a_magnet_pulls_coins_from_two_lanes_away_but_not_from_under_a_rival) {
	start(2);
	give(PICKUP_MAGNET);
	lay("oo.oo");
	uint32_t before[] = {cars[0].coins, cars[1].coins};
	step();
	assert_int_equal(cars[0].coins - before[0], 2);
	assert_int_equal(cars[1].coins - before[1], 1);
}

static void assert_lanes(int a, int b, int c, int d) {
	assert_true(cars[0].lane == a && cars[1].lane == b && cars[2].lane == c &&
		    cars[3].lane == d);
}

TEST(a_shove_moves_a_line_of_cars_and_at_the_kerb_two_trade_places) {
	start(4);
	assert_lanes(0, 2, 4, 6);
	for (int i = 0; i < 3; i++) {
		tap(0, DODGE_RIGHT);
	}
	assert_lanes(3, 4, 5, 6);
	tap(0, DODGE_RIGHT);
	assert_lanes(4, 3, 5, 6);
	assert_int_equal(cars[0].shoves, 3);
}

static void shove_at_wall(int ms, int team) {
	struct match_config config = DODGE_CONFIG(COMMON_ARCADE, 1, P, P, P);
	config.setup.seats[0].team = config.setup.seats[1].team = (uint8_t)team;
	begin(config);
	tap(0, DODGE_RIGHT);
	lay("....#..");
	cars[0].purse = 0;
	cars[1].purse = 20;
	wait_until_gate_is(ms);
	tap(0, DODGE_RIGHT);
	wait_until_gate_is(0);
}

TEST(a_shove_costs_a_life_only_if_there_was_time_to_react) {
	shove_at_wall(500, 0);
	assert_true(cars[1].lives == 2 && cars[1].purse == 20);
	shove_at_wall(499, 0);
	assert_true(cars[1].lives == 3 && cars[1].purse == 10 && cars[0].purse == 10);
	shove_at_wall(0, 0);
	assert_true(cars[1].lives == 3 && cars[1].purse == 10);
	shove_at_wall(100, 1);
	assert_true(cars[1].lives == 3 && cars[1].purse == 20);
}

TEST(two_who_keep_shoving_each_other_can_still_crash) {
	start(2);
	tap(0, DODGE_RIGHT);
	lay("#####");
	wait_until_gate_is(200);
	tap(0, DODGE_RIGHT);
	match_fixture_wait(fixture, 100);
	tap(1, DODGE_LEFT);
	wait_until_gate_is(0);
	assert_true(cars[0].lives == 3 && cars[1].lives == 2);
}

TEST(the_car_of_one_who_leaves_is_out_of_the_way) {
	start(3);
	match_apply(&fixture->match, &(struct match_event){MATCH_OUT, 1});
	assert_int_equal(arcade_car_in(arcade, cars[1].lane), -1);
	assert_false(fixture->match.over);
}

TEST(no_two_cars_ever_share_a_lane_or_leave_the_road) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 60; round++) {
		start(2 + round % 3);
		while (!fixture->match.over) {
			tap((int)rng_below(&rng, arcade->road.cars),
			    (int)rng_below(&rng, DODGE_BUTTONS));
			match_fixture_wait(fixture, rng_below(&rng, 40));
			for (int i = 0; i < arcade->road.cars; i++) {
				assert_true(cars[i].lane < arcade->road.lanes);
				assert_true(cars[i].purse < cars[i].price);
				assert_true(cars[i].lives == 0 ||
					    arcade_car_in(arcade, cars[i].lane) == i);
			}
		}
	}
}

TEST(lives_are_a_handicap) {
	struct match_config config = DODGE_CONFIG(COMMON_ARCADE, 1, P, P);
	config.setup.seats[1].handicaps[DODGE_LIVES] = DODGE_EVEN_LIVES - 2;
	begin(config);
	pass("#####");
	match_fixture_wait(fixture, 1);
	assert_int_equal(match_result(&fixture->match, 0), RESULT_WIN);
}

TEST(undo_in_practice_goes_back_a_second_or_two_under_either_rules) {
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		struct match_config config = DODGE_CONFIG(rules, 2, 3);
		config.practice = true;
		begin(config);
		match_fixture_wait(fixture, HOUR_MS);
		int64_t end = match_duration(&fixture->match, 0);
		match_apply(&fixture->match, &(struct match_event){.kind = MATCH_UNDO});
		assert_true(end > 10000 && !fixture->match.over);
		assert_in_range(end - match_duration(&fixture->match, 0), 1000, 2700);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(three_crashes_end_the_run_and_the_gate_after_each_is_free),
		cmocka_unit_test(
			steering_into_the_side_of_a_hazard_costs_boost_until_only_the_tail_is_beside_it),
		cmocka_unit_test(what_wrecks_a_car_stays_in_sight),
		cmocka_unit_test(a_jump_clears_what_is_low_from_any_moment_in_a_row_and_a_half),
		cmocka_unit_test(a_jump_that_was_too_early_is_mended_by_a_press_on_the_way_down),
		cmocka_unit_test(
			a_jump_clears_no_wall_and_misses_a_coin_only_if_it_is_too_early_for_the_gate),
		cmocka_unit_test(only_a_late_swerve_from_a_hazard_is_a_close_call),
		cmocka_unit_test(stunts_raise_the_boost_and_the_speed_until_dull_gates_or_a_crash),
		cmocka_unit_test(a_rival_s_boost_does_not_hurry_the_road_but_a_knock_out_does),
		cmocka_unit_test(coins_buy_a_life_back_or_else_a_shield_at_a_rising_price),
		cmocka_unit_test(a_ram_smashes_six_gates),
		cmocka_unit_test(
			a_magnet_pulls_coins_from_two_lanes_away_but_not_from_under_a_rival),
		cmocka_unit_test(a_shove_moves_a_line_of_cars_and_at_the_kerb_two_trade_places),
		cmocka_unit_test(a_shove_costs_a_life_only_if_there_was_time_to_react),
		cmocka_unit_test(two_who_keep_shoving_each_other_can_still_crash),
		cmocka_unit_test(the_car_of_one_who_leaves_is_out_of_the_way),
		cmocka_unit_test(no_two_cars_ever_share_a_lane_or_leave_the_road),
		cmocka_unit_test(lives_are_a_handicap),
		cmocka_unit_test(undo_in_practice_goes_back_a_second_or_two_under_either_rules),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
