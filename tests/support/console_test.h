/* For a file of tests that each get a fresh console, which they configure and start. */
#ifndef TESTS_SUPPORT_CONSOLE_TEST_H
#define TESTS_SUPPORT_CONSOLE_TEST_H

#include "support/console_fixture.h"
#include "support/test.h"

#define WITH_CONSOLE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
#define assert_shows(words) assert_true(console_fixture_shows(fixture, words))

static struct console_fixture *fixture;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	fixture = console_fixture_create();
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	console_fixture_destroy(fixture);
	return 0;
}

#endif
