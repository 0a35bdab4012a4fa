/* Teams and co-op: whom attacks go to, when a match ends, and who has won it. */
#include "baudcade/games/list.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define FOUR "seat 1 person A\nseat 2 person B\nseat 3 person C\nseat 4 person D\n"
#define PAIRS FOUR "team 1 1\nteam 2 2\nteam 3 1\nteam 4 2\n"

static struct match_config parse(const char *text) {
	struct match_config config;
	struct config_problem problem;
	if (!match_config_parse(&config, text, &problem)) {
		fail_msg("%s", problem.cause);
	}
	return config;
}

static struct match_fixture *start(const char *text) {
	struct match_config config = parse(text);
	return match_fixture_begin(&config);
}

static void top_out(struct match_fixture *fixture, int seat) {
	for (int i = 0; i < 40; i++) {
		match_fixture_tap(fixture, seat, game_find_button(games[0], "drop"));
	}
	assert_int_equal(fixture->match.seats[seat].fate, FATE_OUT);
}

static void assert_results(const struct match *match, const char *letters) {
	for (int i = 0; i < match->config.seat_count; i++) {
		assert_int_equal("-WLD"[match_result(match, i)], letters[i]);
	}
}

TEST(nobody_aims_at_an_ally) {
	for (uint32_t seed = 0; seed < 20; seed++) {
		struct match_config config = parse("game stack\nmode local\n" PAIRS);
		config.setup.seed = seed;
		const struct match *match = &match_fixture_begin(&config)->match;
		for (int i = 0; i < 4; i++) {
			assert_int_equal(match->seats[i].target % 2, 1 - i % 2);
		}
	}
}

TEST(one_who_is_out_wins_with_the_ally_who_is_left) {
	struct match_fixture *fixture = start("game stack\nmode local\n" PAIRS);
	for (int seat = 0; seat < 2; seat++) {
		top_out(fixture, seat);
		match_fixture_wait(fixture, 10);
		assert_results(&fixture->match, "----");
	}
	top_out(fixture, 3);
	match_fixture_wait(fixture, 10);
	assert_true(fixture->match.over);
	assert_results(&fixture->match, "WLWL");
	assert_int_equal(match_place(&fixture->match, 1), 2);
}

TEST(a_team_that_is_whole_wins_at_once) {
	struct match_fixture *fixture = start("game stack\nmode local\n" PAIRS);
	top_out(fixture, 0);
	top_out(fixture, 2);
	match_fixture_wait(fixture, 1);
	assert_results(&fixture->match, "LWLW");
}

TEST(teams_that_end_in_one_millisecond_draw) {
	struct match_fixture *fixture = start("game stack\nmode local\n" PAIRS);
	for (int seat = 0; seat < 4; seat++) {
		top_out(fixture, seat);
	}
	assert_results(&fixture->match, "DDDD");
}

TEST(a_team_adds_up_its_scores) {
	struct match *match = &start("game stack\nmode ultra\nopponent local\n" PAIRS)->match;
	static const uint32_t scores[] = {500, 400, 100, 300};
	for (uint8_t i = 0; i < 4; i++) {
		match_apply(match, &(struct match_event){MATCH_OUT, i, .value = scores[i]});
	}
	assert_results(match, "LWLW");
}

TEST(in_co_op_all_play_to_the_end_and_share_the_result) {
	struct match_config config = parse("game stack\nmode sprint\nopponent local\n"
					   "seat 1 person A\nseat 2 bot B\nbot 2 5\n");
	struct game game = *config.game;
	struct game_goal goals[16];
	memcpy(goals, game.goals, game.goal_count * sizeof(goals[0]));
	goals[config.setup.goal].ranking = RANK_TOGETHER;
	game.goals = goals;
	config.game = &game;

	struct match_fixture *fixture = match_fixture_begin(&config);
	top_out(fixture, 0);
	match_fixture_wait(fixture, 100);
	assert_results(&fixture->match, "--");
	match_fixture_wait(fixture, 300000);
	assert_results(&fixture->match, "WW");

	fixture = match_fixture_begin(&config);
	top_out(fixture, 0);
	top_out(fixture, 1);
	assert_results(&fixture->match, "LL");
}

TEST(teams_are_written_as_they_are_read_and_need_an_opponent) {
	struct match_config config = parse("game stack\nmode local\n" PAIRS);
	char written[MATCH_CONFIG_TEXT_SIZE];
	struct text text = TEXT_IN(written);
	match_config_write(&config, &text);
	config = parse(written);
	assert_int_equal(match_config_sides(&config), 2);
	assert_int_equal(match_config_side(&config, 3), 1);

	struct config_problem problem;
	assert_false(match_config_parse(
		&config, "game stack\nmode local\nseat 1 person\nseat 2 bot\nteam 1 2\nteam 2 2\n",
		&problem));
	assert_non_null(strstr(problem.cause, "one team"));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nobody_aims_at_an_ally),
		cmocka_unit_test(one_who_is_out_wins_with_the_ally_who_is_left),
		cmocka_unit_test(a_team_that_is_whole_wins_at_once),
		cmocka_unit_test(teams_that_end_in_one_millisecond_draw),
		cmocka_unit_test(a_team_adds_up_its_scores),
		cmocka_unit_test(in_co_op_all_play_to_the_end_and_share_the_result),
		cmocka_unit_test(teams_are_written_as_they_are_read_and_need_an_opponent),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
