/* Fumen strings, read and written. Those here agree with the tetris-fumen library. */
#include "baudcade/games/list.h"
#include "support/process.h"
#include "support/test.h"

#define FOUR_ROWS "v115@9gF8DeF8DeF8DeF8NeAgH"
#define ROW "row ######....\n"

static struct process process;

static const char *read_fumen(const char *string) {
	static char position[GAME_POSITION_SIZE];
	static struct game_problem problem;
	struct text text = TEXT_IN(position);
	return game_find("stack")->notation->read(string, &text, &problem) ? position
									   : problem.cause;
}

TEST(a_fumen_is_read_however_it_was_pasted) {
	static const char *const strings[] = {
		FOUR_ROWS,
		"https://example.org/?" FOUR_ROWS "&lng=en",
		"https://example.org/v2/#?d=v115%409gF8DeF8%3FDeF8DeF8NeAgH",
		"m115@9gF8De?F8DeF8\r\n DeF8NeAgH",
		FOUR_ROWS "vhA", /* a later page that is cut off */
	};
	for (size_t i = 0; i < ARRAY_LENGTH(strings); i++) {
		assert_string_equal(read_fumen(strings[i]), ROW ROW ROW ROW);
	}
	assert_string_equal(read_fumen("v115@vhAAgH"), "");
	assert_string_equal(read_fumen("v115@RhJ8glIeJeAgH"), "row L.........\n");
}

TEST(a_wrong_fumen_is_refused_with_its_cause) {
	assert_contains(read_fumen("v110@7eAA4G"), "version 110");
	assert_contains(read_fumen("{\"replay\":[]}"), "no fumen");
	assert_contains(read_fumen("v115@9gF8*eF8"), "only letters");
	assert_contains(read_fumen("v115@AAAAAA"), "damaged");
	char string[] = FOUR_ROWS;
	for (size_t length = strlen(string) - 1; length >= strlen("v115@"); length--) {
		string[length] = '\0';
		assert_contains(read_fumen(string), "cut short");
	}
}

TEST(an_export_has_a_page_a_piece_and_plays_as_its_replay_began) {
	process_init(&process);
	process_write(&process, "a.replay",
		      "baudcade-replay 1\ngame stack\nhold Z\nqueue OITSLJ\nrow JJJJ..LLLL\n"
		      "10 +drop\n11 -drop\n20 +cw\n30 +drop\nend 40\n");
	assert_int_equal(process_run(&process, "replay @/a.replay --fumen"), 0);
	assert_string_equal(process.out,
			    "v115@bhj0BejlJeTLYaAFLDmClcJSAVT7SAVG88A4W88A59?9tCs/AAAvhAphB\n");
	process_write(&process, "a.txt", process.out);
	assert_int_equal(process_run(&process, "--position @/a.txt --exit-after 0 --summary"), 0);
	assert_string_equal(process_value(&process, "rows"), "[\"####..####\"]");
	assert_string_equal(process_value(&process, "hold"), "Z");
	assert_string_equal(process_value(&process, "next"), "ITSLJ");
	process_finish(&process);
}

TEST(a_replay_gives_its_position_and_another_games_is_refused) {
	process_init(&process);
	process_write(&process, "a.replay",
		      "baudcade-replay 1\ngame stack\nrules retro\nfumen " FOUR_ROWS "\nend 0\n");
	assert_int_equal(process_run(&process, "--position @/a.replay --exit-after 0 --summary"),
			 0);
	assert_string_equal(process_value(&process, "rules"), "retro");
	assert_contains(process_value(&process, "rows"), "######....");

	process_write(&process, "b.replay", "baudcade-replay 1\ngame dodge\nend 0\n");
	assert_int_equal(process_run(&process, "--position @/b.replay"), 1);
	assert_contains(process.err, "for Dodge, not Stack");
	assert_int_equal(process_run(&process, "replay @/b.replay --fumen"), 1);
	assert_contains(process.err, "Dodge, which has no fumen");

	process_write(&process, "c.replay",
		      "baudcade-replay 1\ngame stack\n5 +drop\n6 +x\nend 9\n");
	assert_int_equal(process_run(&process, "replay @/c.replay --fumen"), 1);
	assert_contains(process.err, "c.replay:4:");
	assert_string_equal(process.out, "");
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_fumen_is_read_however_it_was_pasted),
		cmocka_unit_test(a_wrong_fumen_is_refused_with_its_cause),
		cmocka_unit_test(an_export_has_a_page_a_piece_and_plays_as_its_replay_began),
		cmocka_unit_test(a_replay_gives_its_position_and_another_games_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
