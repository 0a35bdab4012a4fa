/* Each level of computer player beats the one below it. Stack's are ranked in its own tests. */
#include "baudcade/games/list.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define MATCHES 20
#define HOUR_MS 3600000

static void check_ladder(const char *name) {
	for (int level = 2; level <= GAME_BOT_LEVELS; level++) {
		int wins = 0;
		for (uint32_t seed = 0; seed < MATCHES; seed++) {
			int stronger = (int)seed % 2;
			struct match_fixture *fixture = match_fixture_start(
				game_find(name), seed, GAME_RUNG(level - stronger),
				GAME_RUNG(level - 1 + stronger));
			match_fixture_wait(fixture, HOUR_MS);
			assert_true(fixture->match.over);
			wins += match_result(&fixture->match, stronger) == RESULT_WIN;
		}
		assert_in_range(wins, MATCHES / 2 + 1, MATCHES);
	}
}

TEST(in_fit) {
	check_ladder("fit");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(in_fit),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
