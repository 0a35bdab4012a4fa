/* Every goal of Stack, and a mode file, raced over the cable from the menus. */
#include "support/cable_pair.h"
#include "support/test.h"

#define BOT_LEVEL 4
#define LONGEST_MS 900000

static const struct runner *runner_at(const struct cable_pair *pair, int end) {
	return console_ui(pair->fixtures[end]->console)->runner;
}

static void pick_cable(struct cable_pair *pair) {
	while (console_ui(pair->fixtures[0]->console)->selection.rival != OPPONENT_CABLE) {
		cable_pair_choose(pair, 0, "Race");
	}
}

/* One console proposes what has been picked, and the other's computer accepts anything. */
static void race(const char *mode, const char *pack) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_start(pair, 0);
	console_fixture_play(pair->fixtures[1], "stack:cable");
	pair->fixtures[1]->options.bot_rung = GAME_RUNG(BOT_LEVEL);
	cable_pair_start(pair, 1);
	cable_pair_wait(pair, 2000);
	cable_pair_tap(pair, 0, KEY_ENTER);
	cable_pair_choose(pair, 0, mode);
	if (pack != NULL) {
		cable_pair_choose(pair, 0, pack);
	}
	pick_cable(pair);
	cable_pair_choose(pair, 0, pack != NULL ? "Play" : "Start");
	cable_pair_wait(pair, 2000);
	cable_pair_tap(pair, 0, KEY_ENTER);
	cable_pair_await_result(pair, LONGEST_MS);

	for (int end = 0; end < 2; end++) {
		const struct match *match = &runner_at(pair, end)->match;
		assert_string_equal(match->config.game->goals[match->config.setup.goal].title,
				    mode);
		assert_string_equal(match->config.title, pack != NULL ? "Your first row" : "");
		assert_false(match_has_attacks(match));
		assert_int_equal(match_result(match, match->config.viewer),
				 end == 1 ? RESULT_WIN : RESULT_LOSS);
	}
	cable_pair_destroy(pair);
}

TEST(each_goal_is_raced_to_the_same_result_at_both_ends) {
	static const char *const modes[] = {"Marathon", "Sprint", "Ultra", "Dig",
					    "Survival", "Zen",    "Train"};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		race(modes[i], NULL);
	}
}

TEST(a_lesson_travels_to_the_other_console) {
	race("Puzzle", "First rows");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_goal_is_raced_to_the_same_result_at_both_ends),
		cmocka_unit_test(a_lesson_travels_to_the_other_console),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
