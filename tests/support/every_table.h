/* Tests that run for every game, under each of its rule sets and with each number of seats. */
#ifndef TESTS_SUPPORT_EVERY_TABLE_H
#define TESTS_SUPPORT_EVERY_TABLE_H

#include "support/match_fixture.h"
#include "support/test.h"

/* Defines a test that runs its body for each `table`, and names the one that fails. */
#define TEST_EACH_TABLE(name)                                           \
	static void name##_at(const struct match_fixture_table *table); \
	TEST(name) {                                                    \
		for (latest = (struct match_fixture_table){0};          \
		     match_fixture_next_table(&latest);) {              \
			name##_at(&latest);                             \
		}                                                       \
	}                                                               \
	static void name##_at(const struct match_fixture_table *table)
#define EACH_TABLE(name) cmocka_unit_test_teardown(name, name_latest)

static struct match_fixture_table latest;

static int name_latest(void **unused) {
	(void)unused;
	if (latest.game != NULL) {
		print_message("It was %s, rule set %d, with %d seats.\n", latest.game->title,
			      latest.rules, latest.seats);
	}
	return 0;
}

#endif
