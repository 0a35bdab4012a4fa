/* The Arcade road: that every one can be passed, and how its description is read. */
#include <stdlib.h>

#include "driver.h"
#include "support/test.h"

/* The endless road first, and then every mix of hazards in every traffic. */
static struct road any_road(uint32_t seed) {
	struct road road;
	road_init(&road, &(struct game_setup){seed, .seat_count = (uint8_t)(1 + seed % 4)});
	if (seed / 4 % 2 != 0) {
		road.hazards = (uint8_t)((1 + seed / 8 % 15) << HAZARD_WALL);
		road.traffic = (uint8_t)(5 - seed / 120 % 5);
	}
	return road;
}

static void check_ways(const struct road *road, const struct gate *gate) {
	int ways = 0;
	for (int lane = 0; lane < road->lanes; lane++) {
		int nearest = ROAD_LANES_MAX;
		for (int way = 0; way < road->lanes; way++) {
			nearest = hazard_is_tall(gate->hazards[way])
					  ? nearest
					  : MIN(nearest, abs(way - lane));
		}
		assert_in_range(nearest, 0, 2);
		ways += nearest == 0;
		assert_false(nearest > 0 && (gate->coins & BIT(lane)) != 0);
	}
	assert_true(ways >= road->cars);
}

TEST(every_gate_has_a_way_for_each_car_and_one_within_two_lanes_of_anywhere) {
	uint32_t hazards = 0, power_ups = 0;
	for (uint32_t seed = 0; seed < (uint32_t)long_run_count("DODGE_SEEDS", 600); seed++) {
		struct road road = any_road(seed);
		int last_line = road_gate(&road, 0).line;
		for (uint32_t number = 0; number < 150; number++) {
			struct gate gate = road_gate(&road, number);
			uint32_t starts = 0;
			check_ways(&road, &gate);
			assert_in_range(abs(gate.line - last_line), 0, road.lanes / 2);
			last_line = gate.line;
			power_ups |= BIT(gate.power_up);
			for (int lane = 0; lane < road.lanes; lane++) {
				uint32_t start = gate.hazards[lane] != HAZARD_NONE
							 ? BIT(2 + lane - gate.drifts[lane])
							 : 0;
				assert_int_equal(starts & start, 0);
				assert_int_equal(BIT(gate.hazards[lane]) & ~road.hazards &
							 ~BIT(HAZARD_NONE),
						 0);
				starts |= start;
				hazards |= BIT(gate.hazards[lane]);
			}
		}
	}
	assert_int_equal(hazards, BIT(HAZARDS) - 1);
	assert_int_equal(power_ups, BIT(PICKUPS) - 1 - BIT(PICKUP_COIN));
}

/* The same through the rules, which a shield, a ram or a spare life is not allowed to help with. */
TEST(a_driver_with_human_fingers_passes_every_road_at_its_top_speed) {
	for (uint32_t seed = 0; seed < (uint32_t)long_run_count("DODGE_SEEDS", 120); seed++) {
		struct match_config config =
			DODGE_CONFIG(COMMON_ARCADE, seed, MATCH_FIXTURE_PERSON);
		config.setup.parameters[DODGE_SPEED] = (int32_t)seed % DODGE_SPEEDS;
		TEXT_SET(config.setup.position, "power-ups none\n");
		struct match_fixture *fixture = match_fixture_begin(&config);
		struct arcade *arcade = match_fixture_state(fixture, 0);
		/* From the start, or from where the road has stopped gaining speed. */
		uint32_t first = seed % 2 == 0 ? 0 : 40000;
		arcade->row = first > 0 ? road_row_of(first) + 1 : 0;
		arcade->road.lanes = seed / 2 % 2 == 0 ? ROAD_LANES_FEW : ROAD_LANES_MAX;
		arcade->gate = road_gate(&arcade->road, road_gate_at(arcade->row));
		while (road_gate_at(arcade->row) < first + 200) {
			int button = follow_line(arcade, 0, fixture->match.now);
			if (button >= 0) {
				match_fixture_tap(fixture, 0, button);
			}
			arcade->cars[0].shield = false;
			match_fixture_wait(fixture, button >= 0 ? TAP_GAP_MS : TAP_GAP_MS / 2);
			assert_int_equal(arcade->cars[0].crashes, 0);
		}
		assert_true(seed % 2 == 0 || arcade->period == arcade_ramp.fastest);
	}
}

static struct road read_road(const char *position) {
	struct game_setup setup = {.goal = DODGE_TOUR};
	struct road road;
	assert_true(road_check(position, &(struct game_problem){0}));
	TEXT_SET(setup.position, "%s", position);
	road_init(&road, &setup);
	return road;
}

TEST(a_description_is_read_as_people_write_it) {
	struct road road = read_road("length 30\nscene DESERT\npace 9\ntraffic 4\n"
				     "hazards Walls,  rollers\npower-ups ram,shield\n");
	assert_true(road.length == 30 && road.scene == 1 && road.pace == 9 && road.traffic == 4);
	assert_int_equal(road.hazards, BIT(HAZARD_WALL) | BIT(HAZARD_ROLLER));
	assert_int_equal(road.power_ups, BIT(PICKUP_RAM) | BIT(PICKUP_SHIELD));
	assert_int_equal(read_road("power-ups none\n").power_ups, 0);
	assert_int_equal(read_road("").length, 40);
}

TEST(a_bad_line_is_named_with_what_would_do) {
	static const char *const cases[][2] = {
		{"length 3", "4 to 1000"},
		{"hazards walls sheep", "\"sheep\"; use walls, vans, cones or rollers"},
		{"hazards", "use walls"},
		{"scene moon", "Midnight"},
		{"pace 2", "already"},
		{"lanes 9", "traffic, hazards or power-ups"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char position[64];
		struct game_problem problem = {0};
		TEXT_SET(position, "pace 1\n%s\n", cases[i][0]);
		assert_false(road_check(position, &problem));
		assert_int_equal(problem.line, 2);
		assert_contains(problem.cause, cases[i][1]);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			every_gate_has_a_way_for_each_car_and_one_within_two_lanes_of_anywhere),
		cmocka_unit_test(a_driver_with_human_fingers_passes_every_road_at_its_top_speed),
		cmocka_unit_test(a_description_is_read_as_people_write_it),
		cmocka_unit_test(a_bad_line_is_named_with_what_would_do),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
