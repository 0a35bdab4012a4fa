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

TEST(values_are_taken_as_players_write_them) {
	static const char *const cases[][2] = {
		{"handling.das_ms = 83.3", "das_ms = 83"},
		{"handling.das_ms = 116,7", "das_ms = 117"},
		{"handling.das_ms = 120 ms", "das_ms = 120"},
		{"handling.das_ms = 0.1S", "das_ms = 100"},
		{"handling.das_ms = 7.5F", "das_ms = 125"},
		{"handling.arr_ms = 16.667", "arr_ms = 17"},
		{"handling.arr_ms = 1 frame", "arr_ms = 17"},
		{"console.name = Zoë", "name = ZOË"},
		{"console.name = Zoe\xcc\x88", "name = ZOË"},
		{"console.name = O’Hara", "name = O'HARA"},
		{"console.name = Łukasz_Müé", "name = ŁUKASZ_MÜÉ"},
		{"stack.keys.hold = Shift", "hold = LeftShift RightShift"},
		{"stack.keys.hold = left shift, Page Up", "hold = LeftShift PageUp"},
		{"stack.keys.hold = F 1 /", "hold = F 1 Slash"},
		{"sound.music = 50%", "music = 50"},
		{"console.blank_after_s = 5 min", "blank_after_s = 300"},
		{"console.demo_after_s = .2", "demo_after_s = 1"},
		{"match.first_to = 2.0", "first_to = 2"},
		{"link.baud = 57,600 baud", "baud = 57600"},
		{"console.palette = color-blind", "palette = colour-blind"},
		{"console.palette = Colour Blind", "palette = colour-blind"},
		{"console.palette = colorblind", "palette = colour-blind"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_int_equal(read_file(cases[i][0]), 0);
		TEXT_SET(expected, "\n%s\n", cases[i][1]);
		assert_contains(process.out, expected);
	}
}

TEST(a_value_that_could_mean_something_else_is_refused) {
	static const char *const lines[] = {
		"console.name = Zo\xeb",         "console.name = Łukasz_Müll",
		"console.blank_after_s = 1,200", "console.blank_after_s = 1.200",
		"match.first_to = 1.5",          "handling.das_ms = 50%",
		"handling.das_ms = 2 s",         "handling.das_ms = -1",
		"handling.das_ms = .",           "link.baud = 96000",
	};
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		assert_int_equal(read_file(lines[i]), 1);
		assert_contains(process.err, "cannot be");
	}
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
		cmocka_unit_test(values_are_taken_as_players_write_them),
		cmocka_unit_test(a_value_that_could_mean_something_else_is_refused),
		cmocka_unit_test(the_printed_settings_read_back_the_same),
		cmocka_unit_test(every_wrong_line_is_named_and_the_others_still_count),
		cmocka_unit_test(a_line_may_be_as_long_as_the_limit_and_no_longer),
		cmocka_unit_test(the_console_starts_in_spite_of_a_wrong_or_missing_file),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
