/* What the coach marks. bench_coach.c asks the same of many more games. */
#include "support/coached_game.h"
#include "support/test.h"

#define GAMES 8

static bool same_cells(const struct point *a, const struct point *b) {
	return memcmp(a, b, GAME_ADVICE_CELLS * sizeof(*a)) == 0;
}

TEST(a_planted_misdrop_is_marked_with_a_better_move) {
	static const char *const rules[] = {"modern", "league", "classic"};
	int found = 0;
	for (uint32_t seed = 0; seed < GAMES; seed++) {
		struct coached_result result;
		coached_game_play(&(struct coached_game){seed < GAMES / 2 ? "marathon" : "sprint",
							 rules[seed % ARRAY_LENGTH(rules)],
							 GAME_RUNG(4), seed, 14, .misdrop = 6},
				  &result);
		assert_true(result.planted);
		if (result.found != NULL) {
			found++;
			assert_false(same_cells(result.found->advice.better,
						result.found->advice.played));
		}
	}
	assert_in_range(found, GAMES - 1, GAMES);
}

TEST(the_top_level_is_left_alone) {
	struct coached_result result;
	coached_game_play(&(struct coached_game){"marathon", "modern", GAME_RUNGS, 1, 30}, &result);
	assert_int_equal(result.pieces, 30);
	assert_in_range(result.review.count, 0, 1);
}

TEST(of_many_mistakes_only_a_few_are_marked_and_in_order) {
	struct coached_result result;
	coached_game_play(&(struct coached_game){"cpu", "modern", 1, 1, 40}, &result);
	assert_int_equal(result.review.count, GAME_MARKS_MAX);
	for (int i = 1; i < GAME_MARKS_MAX; i++) {
		assert_true(result.review.marks[i - 1].ms < result.review.marks[i].ms);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_planted_misdrop_is_marked_with_a_better_move),
		cmocka_unit_test(the_top_level_is_left_alone),
		cmocka_unit_test(of_many_mistakes_only_a_few_are_marked_and_in_order),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
