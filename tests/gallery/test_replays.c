/* The list of replays and the tools for studying one, worked with the arrows and Confirm alone. */
#include "baudcade/games/rivals.h"
#include "support/gallery.h"
#include "support/test.h"

static struct console_fixture *open_list(const char *mode) {
	struct console_fixture *fixture = console_fixture_create();
	const char *const modes[] = {"dodge:solo", "stack:sprint", "tanks:cpu", mode};
	TEXT_SET(fixture->files.date, "2030-03-14T18:00:00Z");
	fixture->options.bot_rung = GAME_RUNG(2);
	fixture->options.matches = 1;
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		console_fixture_play(fixture, modes[i]);
		console_fixture_start(fixture);
		console_fixture_wait(fixture, 30000);
		console_finish(fixture->console);
	}
	fixture->options = (struct console_options){.session = fixture->options.session};
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Replays");
	console_fixture_wait(fixture, 1000);
	return fixture;
}

static void tap(struct console_fixture *fixture, int key, int times) {
	for (; times > 0; times--) {
		console_fixture_tap(fixture, key);
	}
}

TEST(a_favourite_is_marked_and_listed_after_a_restart) {
	struct console_fixture *fixture = open_list("stack:cpu");
	tap(fixture, KEY_RIGHT, 1);
	gallery_shot(fixture, "replays-list");
	assert_true(console_fixture_shows(fixture, "2030-03-14"));
	assert_true(console_fixture_shows(fixture, "Dodge"));
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Replays");
	tap(fixture, KEY_LEFT, 1);
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "replays-favourites");
	assert_true(console_fixture_shows(fixture, rival_at(GAME_RUNG(2))->name));
	assert_false(console_fixture_shows(fixture, "Dodge"));
	console_fixture_destroy(fixture);
}

static void study(const char *mode, const char *name) {
	struct console_fixture *fixture = open_list(mode);
	tap(fixture, KEY_ENTER, 1);
	console_fixture_wait(fixture, 15400);
	gallery_shot(fixture, "replays-%s-watch", name);
	tap(fixture, KEY_ENTER, 1);
	int64_t ms = console_fixture_number(fixture, "ms");
	tap(fixture, KEY_DOWN, 1);
	tap(fixture, KEY_LEFT, 1);
	assert_int_equal(console_fixture_number(fixture, "ms"), ms - 2000);
	gallery_shot(fixture, "replays-%s-seek", name);

	int64_t pieces = console_fixture_number(fixture, "pieces");
	tap(fixture, KEY_DOWN, 1);
	tap(fixture, KEY_RIGHT, 3);
	tap(fixture, KEY_LEFT, 1);
	assert_int_equal(console_fixture_number(fixture, "pieces"), pieces + 2);
	char rows[CONSOLE_SUMMARY_SIZE];
	char next[16];
	TEXT_SET(rows, "%s", console_fixture_value(fixture, "rows"));
	TEXT_SET(next, "%s", console_fixture_value(fixture, "next"));
	ms = console_fixture_number(fixture, "ms");

	tap(fixture, KEY_DOWN, 1);
	gallery_shot(fixture, "replays-%s-offer", name);
	tap(fixture, KEY_ENTER, 1);
	for (int attempt = 0; attempt < 2; attempt++) {
		assert_string_equal(console_fixture_value(fixture, "rows"), rows);
		assert_string_equal(console_fixture_value(fixture, "next"), next);
		console_fixture_wait(fixture, 1700);
		tap(fixture, KEY_SPACE, 1);
		assert_string_not_equal(console_fixture_value(fixture, "rows"), rows);
		tap(fixture, KEY_ESC, 1);
		console_fixture_choose(fixture, attempt == 0 ? "Start again" : "Leave");
	}
	assert_contains(fixture->files.recording.bytes, "\npractice");
	struct console_fixture *again = console_fixture_replay(fixture->files.recording.bytes);
	assert_int_equal(console_exit(again->console), CONSOLE_DONE);
	console_fixture_destroy(again);
	assert_int_equal(console_fixture_number(fixture, "ms"), ms);
	assert_string_equal(console_fixture_value(fixture, "rows"), rows);

	tap(fixture, KEY_DOWN, 1);
	tap(fixture, KEY_ENTER, 1);
	assert_true(console_fixture_shows(fixture, "Unmark"));
	tap(fixture, KEY_UP, 2);
	tap(fixture, KEY_ENTER, 1);
	console_fixture_wait(fixture, 60000);
	tap(fixture, KEY_LEFT, 1);
	assert_true(console_fixture_shows(fixture, "Step"));
	assert_string_equal(fixture->complaint, "");
	console_fixture_destroy(fixture);
}

TEST(a_game_is_rewound_stepped_through_and_played_on) {
	study("stack:marathon", "solo");
	study("stack:cpu", "match");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_favourite_is_marked_and_listed_after_a_restart),
		cmocka_unit_test(a_game_is_rewound_stepped_through_and_played_on),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
