/* Co-op: that each stage can be won, is lost if nobody plays, and is scored for all alike. */
#include "arena.h"

#define STAGES 12
#define TRIES 4

static struct tanks *tanks_of(const struct match_fixture *fixture) {
	return match_fixture_state(fixture, 0);
}

TEST(every_stage_can_be_won_by_one_to_four) {
	assert_int_equal(game_find("tanks")->course->packs[0].count, STAGES);
	for (int turn = 0; turn < STAGES * TANKS_PLAYERS_MAX; turn++) {
		int seats = 1 + turn % TANKS_PLAYERS_MAX;
		struct match_fixture *fixture = NULL;
		uint32_t seed = 0;
		do {
			assert_true(seed < TRIES);
			fixture = arena_stage(turn / TANKS_PLAYERS_MAX, seed++, seats, GAME_RUNGS);
			match_fixture_wait(fixture, HOUR_MS);
			assert_true(fixture->match.over);
		} while (!match_status(&fixture->match, 0).reached_goal);
		assert_in_range(match_status(&fixture->match, 0).stars, 1, GAME_STARS);
		for (int seat = 0; seat < seats && seats > 1; seat++) {
			assert_int_equal(match_result(&fixture->match, seat), RESULT_WIN);
		}
	}
}

TEST(every_stage_is_lost_by_standing_and_firing) {
	for (int stage = 0; stage < STAGES; stage++) {
		struct match_fixture *fixture = arena_stage(stage, 1, 1, PERSON);
		while (!fixture->match.over) {
			assert_true(fixture->match.now < 300000);
			match_fixture_tap(fixture, 0, TANKS_FIRE);
			match_fixture_wait(fixture, 200);
		}
		assert_false(match_status(&fixture->match, 0).reached_goal);
		assert_int_equal(match_status(&fixture->match, 0).stars, 0);
		assert_true(fixture->heard & BIT(TANKS_SOUND_DEFEAT));
	}
}

TEST(a_player_s_own_shells_do_not_harm_the_base) {
	struct match_fixture *fixture = arena_stage(0, 1, 1, PERSON);
	match_fixture_tap(fixture, 0, DIRECTION_RIGHT);
	for (int shot = 0; shot < 6; shot++) {
		match_fixture_tap(fixture, 0, TANKS_FIRE);
		match_fixture_wait(fixture, 700);
	}
	assert_int_equal(maze_at(&tanks_of(fixture)->maze, (struct point){8, 13}), TERRAIN_FLOOR);
	assert_int_equal(tanks_of(fixture)->siege.base, TANKS_BASE_STRENGTH);
}

TEST(a_whole_base_and_no_losses_earn_a_star_each) {
	for (int flaws = 0; flaws < 4; flaws++) {
		struct match_fixture *fixture = arena_stage(0, 1, 1, PERSON);
		struct tanks *tanks = tanks_of(fixture);
		tanks->siege.beaten = tanks->siege.total;
		tanks->siege.base -= flaws % 2;
		tanks->tanks[0].losses = (uint16_t)(flaws / 2);
		match_fixture_wait(fixture, 1000);
		assert_true(fixture->match.over);
		assert_int_equal(match_status(&fixture->match, 0).stars, 3 - flaws % 2 - flaws / 2);
	}
}

TEST(a_player_who_is_out_comes_back_when_the_team_earns_a_spare) {
	struct match_fixture *fixture = arena_stage(0, 1, 2, GAME_RUNGS);
	struct tanks *tanks = tanks_of(fixture);
	tanks->siege.spares = 0;
	tanks->tanks[1].phase = TANK_WRECKED;
	tanks->tanks[1].phase_ends = tanks->due;
	while (!tank_is_there(&tanks->tanks[1])) {
		assert_false(fixture->match.over);
		match_fixture_wait(fixture, 100);
	}
	assert_true(tanks->siege.beaten == 8 && tanks->siege.spares == 0);
}

TEST(a_stage_has_the_same_bosses_for_any_number_of_players) {
	for (int seats = 1; seats <= TANKS_PLAYERS_MAX; seats++) {
		struct match_fixture *fixture = arena_stage(5, 1, seats, GAME_RUNGS);
		const struct tanks *tanks = tanks_of(fixture);
		int bosses = 0;
		while (!fixture->match.over) {
			match_fixture_wait(fixture, 1);
			for (int i = seats; i < tanks->count; i++) {
				bosses += tanks->tanks[i].kind == TANK_BOSS &&
					  tanks->tanks[i].wrecked == fixture->match.now;
			}
		}
		assert_int_equal(bosses, 1);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_stage_can_be_won_by_one_to_four),
		cmocka_unit_test(every_stage_is_lost_by_standing_and_firing),
		cmocka_unit_test(a_player_s_own_shells_do_not_harm_the_base),
		cmocka_unit_test(a_whole_base_and_no_losses_earn_a_star_each),
		cmocka_unit_test(a_player_who_is_out_comes_back_when_the_team_earns_a_spare),
		cmocka_unit_test(a_stage_has_the_same_bosses_for_any_number_of_players),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
