/* Replay files, as they are recorded and as people write them. */
#include <stdlib.h>

#include "baudcade/base/lines.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define HEAD "baudcade-replay 1\ngame stack\n"

static const char clean[] = HEAD "mode marathon\nrules modern\nseed 7\n"
				 "set handling.soft_drop_ms 0\nqueue OIT\n"
				 "row ####..####\nrow ####..####\n100 +drop\n110 -drop\nend 2000\n";

static void check_same_as_clean(const char *text) {
	struct console_fixture *expected = console_fixture_replay(clean);
	struct console_fixture *fixture = console_fixture_replay(text);
	assert_string_equal(fixture->complaint, "");
	assert_string_equal(console_fixture_summary(fixture), console_fixture_summary(expected));
	console_fixture_destroy(fixture);
	console_fixture_destroy(expected);
}

static void check_refused(const char *text, const char *message) {
	struct console_fixture *fixture = console_fixture_replay(text);
	assert_int_equal(console_exit(fixture->console), CONSOLE_FAILED);
	assert_contains(fixture->complaint, message);
	console_fixture_destroy(fixture);
}

TEST(a_written_replay_is_played_to_its_end) {
	struct console_fixture *fixture = console_fixture_replay(clean);
	assert_int_equal(console_exit(fixture->console), CONSOLE_DONE);
	assert_int_equal(console_fixture_number(fixture, "ms"), 2000);
	assert_int_equal(console_fixture_number(fixture, "lines"), 2);
	assert_string_equal(console_fixture_value(fixture, "over"), "false");
	assert_int_equal(fixture->files.count, 1);
	console_fixture_destroy(fixture);
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one) {
	check_same_as_clean("\xef\xbb\xbf# A puzzle\r\n\r\nBaudcade-Replay 1\r\n  SEED\t7  \r\n"
			    "Game Stack\r\nSET Handling.Soft_Drop_MS   0\r\nQueue oit\r\n"
			    "\trow ####..####\r\n  # a note\r\nROW ####..####  \r\n"
			    "100 +Drop\r\n\r\n 110  - DROP\r\nEND 2000");
	check_same_as_clean("baudcade-replay 1\rgame stack\rseed 7\rset handling.soft_drop_ms 0\r"
			    "queue OIT\rrow ####..####\rrow ####..####\r100 +drop\r110 -drop\r"
			    "end 2000\r\r# done\r");
}

TEST(a_wrong_line_is_named_with_its_cause) {
	static const char *const cases[][2] = {
		{"", ":1: this is no replay"},
		{"baudcade-replay 2\n", ":1: format version 2 needs a newer"},
		{"baudcade-replay 1\nend 5\n", ":2: the \"game\" line is missing"},
		{"baudcade-replay 1\nmode dig\n", ":2: a \"game\" line must come before"},
		{"baudcade-replay 1\ngame chess\n", ":2: there is no game \"chess\"; use stack, "},
		{HEAD "mode fast\n", ":3: Stack has no mode \"fast\"; use marathon, "},
		{HEAD "rules odd\n",
		 ":3: stack.rules cannot be \"odd\"; use classic, modern, league, retro or master"},
		{HEAD "version 200\n", ":3: this needs version 200 of Stack"},
		{HEAD "seed 1\n\nseed 2\n", ":5: there is a \"seed\" line already"},
		{HEAD "seed 4294967296\n", ":3: the seed cannot be"},
		{HEAD "seed 1 # lucky\n", ":3: a comment needs a line of its own"},
		{HEAD "set handling.das 1\n", ":3: Stack has no setting \"handling.das\"; use "},
		{HEAD "set handling.das_ms -1\n", ":3: handling.das_ms cannot be \"-1\"; use "},
		{HEAD "row .#########\n# note\nrow ##\nend 1\n", ":5: "},
		{HEAD "sead 1\nend 1\n", ":3: "},
		{HEAD "seat 2 person\n", ":3: seats go in order"},
		{HEAD "seat 1 person\nseat 2 bot\nend 1\n", "cannot be played from 2 seats"},
		{HEAD "10 +jump\n", ":3: Stack has no button \"jump\"; use left, "},
		{HEAD "10 drop\n", ":3: \"drop\" is no event"},
		{HEAD "10 2 +drop\n", ":3: the seat cannot be \"2\"; use 1 to 1"},
		{HEAD "10 +cw +ccw\n", ":3: \"+ccw\" is one word too many"},
		{HEAD "10 +cw\n9 -cw\n", ":4: time goes back, from 10 to 9"},
		{HEAD "10 +cw\nend 9\n", ":4: time goes back"},
		{HEAD "10 +cw\nseed 1\n", ":4: a time in ms or \"end\" must start"},
		{HEAD "10 +cw\n", ":3: the \"end\" line is missing"},
		{HEAD "end 10\n20 +cw\n", ":4: nothing may follow"},
		{HEAD "end 86400001\n",
		 ":3: the time in ms cannot be \"86400001\"; use 0 to 86400000"},
		{HEAD "mode cable\n1 2 view 0g\n", ":4: \"0g\" is not up to 160 bytes"},
		{HEAD "checksum 00000000\nend 10\n", ":3: the game came out as "},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		check_refused(cases[i][0], cases[i][1]);
	}
}

TEST(a_wrong_line_after_the_game_has_ended_is_still_named) {
	check_refused(HEAD "9000000 +cw\n9000001 +jump\nend 9000002\n", ":4: Stack has no button");
}

TEST(a_line_may_be_as_long_as_the_limit_and_no_longer) {
	char text[sizeof(clean) + LINE_LENGTH_MAX + 4];
	TEXT_SET(text, "#%0*d\r\n%s", LINE_LENGTH_MAX - 1, 0, clean);
	check_same_as_clean(text);
	TEXT_SET(text, "#%0*d\n%s", LINE_LENGTH_MAX, 0, clean);
	check_refused(text, ":1: the line is longer than 4096 bytes");
}

TEST(the_viewers_settings_do_not_matter) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "handling.das_ms", "20");
	console_fixture_set(fixture, "handling.arr_ms", "0");
	console_fixture_set(fixture, "stack.rules", "classic");
	console_fixture_set(fixture, "stack.level", "9");
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 1600);
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_wait(fixture, 60);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(the_handling_is_both_peoples_but_not_the_computers) {
	static const char *const modes[] = {"stack:cpu", "stack:local"};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_set(fixture, "handling.das_ms", "20");
		console_fixture_play(fixture, modes[i]);
		console_fixture_start(fixture);
		console_fixture_wait(fixture, 5000);
		console_fixture_check_replay(fixture);
		assert_contains(fixture->files.recording.bytes, "\nset handling.das_ms 20\n");
		const char *own =
			strstr(fixture->files.recording.bytes, "\nset 2 handling.das_ms 167\n");
		assert_int_equal(own != NULL, text_equal(modes[i], "stack:cpu"));
		console_fixture_destroy(fixture);
	}
}

TEST(every_local_mode_replays_to_the_same_end) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int mode = 0; mode < game_mode_count((*game)); mode++) {
			if (game_mode((*game), mode).opponent > OPPONENT_LOCAL) {
				continue;
			}
			struct console_fixture *fixture = console_fixture_create();
			fixture->options = (struct console_options){*game, mode, .seed = 5,
								    .bot_rung = 3, .matches = 1};
			console_fixture_start(fixture);
			console_fixture_wait(fixture, 12345);
			assert_true(console_fixture_number(fixture, "ms") > 0);
			console_fixture_check_replay(fixture);
			console_fixture_destroy(fixture);
		}
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_written_replay_is_played_to_its_end),
		cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
		cmocka_unit_test(a_wrong_line_is_named_with_its_cause),
		cmocka_unit_test(a_wrong_line_after_the_game_has_ended_is_still_named),
		cmocka_unit_test(a_line_may_be_as_long_as_the_limit_and_no_longer),
		cmocka_unit_test(the_viewers_settings_do_not_matter),
		cmocka_unit_test(the_handling_is_both_peoples_but_not_the_computers),
		cmocka_unit_test(every_local_mode_replays_to_the_same_end),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
