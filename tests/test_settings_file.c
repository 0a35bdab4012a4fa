/* Settings files as people write them, through `baudcade settings`. */
#include "baudcade/base/lines.h"
#include "baudcade/base/text.h"
#include "support/process.h"
#include "support/test.h"

static struct process process;
static char expected[PROCESS_OUTPUT_SIZE];

static int read_file(const char *contents) {
	process_init(&process);
	process_write(&process, "baudcade.conf", contents);
	int status = process_run(&process, "settings");
	process_finish(&process);
	return status;
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one) {
	assert_int_equal(
		read_file("[link]\nbaud = 9600\nprotocol = classic\n[handling]\n"
			  "das_ms = 100\n[console]\nname = MAX 2\n[stack.keys]\ncw = Up V\n"),
		0);
	assert_contains(process.out, "\nbaud = 9600\n");
	assert_contains(process.out, "\ncw = Up V\n");
	TEXT_SET(expected, "%s", process.out);

	assert_int_equal(read_file("\xef\xbb\xbf[ Link ] ; the cable\r\n\r\n  BAUD=9600 # slow\r\n"
				   "\tProtocol :  Classic\t; old\r\n# [sound]\r\n  [HANDLING]\r\n"
				   "das_ms\t=\t100  \r\n[console]\r\nname = \"max 2\"\r\n"
				   "[Stack.Keys]\r\n   cw = up  v"),
			 0);
	assert_string_equal(process.out, expected);
}

TEST(a_pasted_space_is_a_space_and_a_stray_quote_is_no_part_of_a_name) {
	assert_int_equal(read_file("[sound]\ndevice\xc2\xa0=\xc2\xa0 hw:1\xc2\xa0\n"), 0);
	assert_contains(process.out, "\ndevice = hw:1\n");

	assert_int_equal(read_file("link.port = \"/dev/ttyS1 ; second\"\nsound.device = 'hw:0\n"),
			 1);
	assert_contains(process.err, "baudcade.conf:1: link.port cannot be");
	assert_contains(process.err, "baudcade.conf:2: sound.device cannot be");
}

TEST(the_printed_settings_read_back_the_same) {
	assert_int_equal(read_file("handling.arr_ms = 0\nconsole.start = Fit:Solo\n"), 0);
	assert_contains(process.out, "\nstart = fit:solo\n");
	TEXT_SET(expected, "%s", process.out);
	assert_int_equal(read_file(expected), 0);
	assert_string_equal(process.out, expected);
}

TEST(every_wrong_line_is_named_and_the_others_still_count) {
	assert_int_equal(read_file("[handling]\ndas_ms = soon\n\nspeed = 3\nnonsense\n[link\n"
				   "arr_ms = 5\n\x1b[2J = 1\nlast"),
			 1);
	assert_contains(process.err,
			"baudcade.conf:2: handling.das_ms cannot be \"soon\"; use 0 to");
	assert_contains(process.err, "baudcade.conf:4: there is no setting \"handling.speed\"");
	assert_contains(process.err, "baudcade.conf:5: write [SECTION], KEY = VALUE");
	assert_contains(process.err, "baudcade.conf:6: write");
	assert_contains(process.err, "baudcade.conf:9: write");
	assert_null(strchr(process.err, '\x1b'));
	assert_contains(process.out, "\ndas_ms = 167\n");
	assert_contains(process.out, "\narr_ms = 5\n");
}

TEST(a_line_may_be_as_long_as_the_limit_and_no_longer) {
	char contents[LINE_LENGTH_MAX + 64];
	TEXT_SET(contents, "[handling]\r\narr_ms =%*d\r\ndas_ms = 99\r\n", LINE_LENGTH_MAX - 8, 7);
	assert_int_equal(read_file(contents), 0);
	assert_contains(process.out, "\narr_ms = 7\n");

	TEXT_SET(contents, "[handling]\r\narr_ms =%*d\r\ndas_ms = 99\r\n", LINE_LENGTH_MAX - 7, 7);
	assert_int_equal(read_file(contents), 1);
	assert_contains(process.err, "baudcade.conf:2: the line is longer than 4096 bytes");
	assert_contains(process.out, "\narr_ms = 33\n");
	assert_contains(process.out, "\ndas_ms = 99\n");
}

TEST(the_console_starts_in_spite_of_a_wrong_or_missing_file) {
	process_init(&process);
	process_write(&process, "baudcade.conf", "[link]\nbaud = fast\n");
	assert_int_equal(process_run(&process, "--exit-after 0"), 0);
	assert_contains(process.err, "baudcade.conf:2: link.baud cannot be");
	assert_int_equal(process_run(&process, "--exit-after 0 --config @/absent"), 0);
	assert_contains(process.err, "absent: No such file");
	assert_int_equal(process_run(&process, "settings --config @/absent"), 1);
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
		cmocka_unit_test(a_pasted_space_is_a_space_and_a_stray_quote_is_no_part_of_a_name),
		cmocka_unit_test(the_printed_settings_read_back_the_same),
		cmocka_unit_test(every_wrong_line_is_named_and_the_others_still_count),
		cmocka_unit_test(a_line_may_be_as_long_as_the_limit_and_no_longer),
		cmocka_unit_test(the_console_starts_in_spite_of_a_wrong_or_missing_file),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
