/* What the first release of Fit stored is Classic's, and means what it meant. */
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/fit_table.h"
#include "support/test.h"

static const char scores[] = "baudcade-scores 1\n"
			     "fit-solo 1 score none 34 82400 15026831 BOT 5\n"
			     "checksum 5744bac5\n";

TEST(its_scores_are_in_the_classic_table_alone) {
	for (int rules = COMMON_CLASSIC; rules <= COMMON_ARCADE; rules++) {
		struct console_fixture *fixture = console_fixture_create();
		files_write(&fixture->files, "scores", scores, sizeof(scores) - 1);
		console_fixture_set(fixture, "fit.rules", common_rule_names[rules]);
		/* Arcade's time limit is no part of the name of Classic's table. */
		console_fixture_set(fixture, "fit.minutes", rules == COMMON_ARCADE ? "3" : "0");
		console_fixture_start(fixture);
		console_fixture_choose(fixture, "Fit");
		console_fixture_choose(fixture, "High scores");
		console_fixture_wait(fixture, 1000);
		assert_int_equal(console_fixture_shows(fixture, "BOT 5"), rules == COMMON_CLASSIC);
		if (rules == COMMON_ARCADE) {
			console_fixture_tap(fixture, KEY_RIGHT);
		}
		assert_true(console_fixture_shows(fixture, "(classic)"));
		assert_true(console_fixture_shows(fixture, "BOT 5"));
		console_fixture_destroy(fixture);
	}
}

/* The other board's own summary had 16 shapes and 3 lines. */
TEST(a_replay_of_its_cable_match_shows_both_grids) {
	static char text[16384];
	int fd = file_open("tests/games/fit/version-1-cable.replay", sizeof(text));
	assert_true(file_read(&fd, text, sizeof(text) - 1) > 0);
	close(fd);
	struct console_fixture *watcher = console_fixture_replay(text);
	assert_string_equal(watcher->complaint, "");
	assert_string_equal(console_fixture_value(watcher, "checksum"), "a5f6342f");
	const struct fit *rival = console_ui(watcher->console)->runner->match.seats[0].state;
	assert_int_equal(rival->tally.shapes, 16);
	assert_int_equal(rival->tally.score, 3);
	console_fixture_destroy(watcher);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(its_scores_are_in_the_classic_table_alone),
		cmocka_unit_test(a_replay_of_its_cable_match_shows_both_grids),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
