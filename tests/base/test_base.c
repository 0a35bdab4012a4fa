#include "baudcade/base/crc.h"
#include "baudcade/base/rng.h"
#include "baudcade/base/setting.h"
#include "baudcade/base/text.h"
#include "support/test.h"

TEST(crc_has_the_published_check_value) {
	assert_int_equal(crc_bytes(0, "123456789", 9), 0xcbf43926);
	assert_int_equal(crc_bytes(crc_bytes(0, "1234", 4), "56789", 5), 0xcbf43926);
	assert_int_equal(crc_number(0, 0x3837363534333231), crc_bytes(0, "12345678", 8));
}

TEST(random_streams_are_even_and_apart) {
	struct rng first;
	struct rng second;
	rng_init(&first, 7, 0);
	rng_init(&second, 7, 1);
	int counts[7] = {0};
	int agreed = 0;
	for (int i = 0; i < 70000; i++) {
		uint32_t value = rng_below(&first, 7);
		counts[value]++;
		agreed += value == rng_below(&second, 7);
	}
	for (int i = 0; i < 7; i++) {
		assert_in_range(counts[i], 9600, 10400);
	}
	assert_in_range(agreed, 9600, 10400);
}

TEST(text_is_cut_at_its_bound) {
	char buffer[8];
	struct text text = TEXT_IN(buffer);
	text_add_time(&text, 61234, 2);
	assert_string_equal(buffer, "1:01.23");
	assert_false(text.cut);
	text_add(&text, "more");
	assert_string_equal(buffer, "1:01.23");
	assert_true(text.cut);
}

TEST(typed_lines_fall_into_words) {
	char line[] = "\xef\xbb\xbf  seed \t 7 \r\n";
	char *rest = text_trim(line);
	assert_string_equal(text_next_word(&rest), "seed");
	assert_string_equal(text_next_word(&rest), "7");
	assert_string_equal(text_next_word(&rest), "");
}

TEST(only_whole_numbers_in_range_are_read) {
	const char *const wrong[] = {"", "-1", "1.5", "12x", "101", "99999999999999999999999"};
	int64_t number = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(wrong); i++) {
		assert_false(text_to_number(wrong[i], 0, 100, &number));
	}
	assert_true(text_to_number("0100", 0, 100, &number));
	assert_int_equal(number, 100);
}

TEST(a_choice_is_read_stepped_and_described) {
	const struct setting setting = {.choices = (const char *const[]){"a", "b", "c", NULL}};
	int32_t value = 0;
	assert_true(setting_parse(&setting, "C", &value));
	assert_int_equal(setting_step(&setting, value, +1), 0);
	assert_false(setting_parse(&setting, "d", &value));
	char buffer[32];
	struct text text = TEXT_IN(buffer);
	setting_format_allowed(&setting, &text);
	assert_string_equal(buffer, "a, b or c");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(crc_has_the_published_check_value),
		cmocka_unit_test(random_streams_are_even_and_apart),
		cmocka_unit_test(text_is_cut_at_its_bound),
		cmocka_unit_test(typed_lines_fall_into_words),
		cmocka_unit_test(only_whole_numbers_in_range_are_read),
		cmocka_unit_test(a_choice_is_read_stepped_and_described),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
