/* Which high scores each way to play has, and where those of the first release are. */
#include <stdio.h>

#include "driver.h"
#include "support/test.h"

static struct console_fixture *with_released_scores(void) {
	struct console_fixture *fixture = console_fixture_create();
	char bytes[1024];
	FILE *file = fopen("tests/console/released/1/scores", "r");
	assert_non_null(file);
	files_write(&fixture->files, "scores", bytes, fread(bytes, 1, sizeof(bytes), file));
	fclose(file);
	return fixture;
}

static const char *table_under(const struct console_fixture *fixture, int rules) {
	static char table[SCORES_TABLE_SIZE];
	ui_table_name(console_ui(fixture->console), game_find("dodge"), 0, rules, table);
	return table;
}

TEST(a_score_of_the_first_release_is_in_the_classic_table_alone) {
	struct console_fixture *fixture = with_released_scores();
	console_fixture_start(fixture);
	const struct scores *scores = console_ui(fixture->console)->scores;
	const struct score *best[SCORES_BEST];
	assert_int_equal(scores_best(scores, table_under(fixture, COMMON_ARCADE), best), 0);
	assert_int_equal(scores_best(scores, table_under(fixture, COMMON_CLASSIC), best), 1);
	assert_int_equal(best[0]->points, 13);
	console_fixture_destroy(fixture);
}

TEST(classic_s_lives_have_a_table_of_their_own_and_leave_arcade_s_alone) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "dodge.rules", "classic");
	console_fixture_set(fixture, "dodge.classic_lives", "3");
	console_fixture_set(fixture, "dodge.speed", "slow");
	console_fixture_start(fixture);
	assert_string_equal(table_under(fixture, COMMON_CLASSIC), "dodge-solo-classic-slow-3");
	assert_string_equal(table_under(fixture, COMMON_ARCADE), "dodge-solo-arcade-slow");
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_score_of_the_first_release_is_in_the_classic_table_alone),
		cmocka_unit_test(
			classic_s_lives_have_a_table_of_their_own_and_leave_arcade_s_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
