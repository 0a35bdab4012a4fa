/* The ladder's levels and names, as people write them and as stored games hold them. */
#include "baudcade/base/name.h"
#include "baudcade/games/rivals.h"
#include "support/test.h"

TEST(levels_go_in_halves) {
	for (int rung = 1; rung <= GAME_RUNGS; rung++) {
		char level[8];
		struct text text = TEXT_IN(level);
		setting_format(&rival_levels, rung, &text);
		assert_string_equal(level, rival_at(rung)->level);
		int32_t read = 0;
		assert_true(setting_parse(&rival_levels, level, &read));
		assert_int_equal(read, rung);
	}
	int32_t rung = 0;
	assert_true(setting_parse(&rival_levels, "2,5", &rung) && rung == 4);
	assert_true(setting_parse(&rival_levels, "5.0", &rung) && rung == GAME_RUNG(5));
	static const char *const wrong[] = {"0", "0.5", "0.6", "2.25", "6.5", "11", "", "-1", "2x"};
	for (size_t i = 0; i < ARRAY_LENGTH(wrong); i++) {
		assert_false(setting_parse(&rival_levels, wrong[i], &rung));
	}
}

TEST(a_seat_is_known_by_its_name) {
	for (int rung = 1; rung <= GAME_RUNGS; rung++) {
		char name[NAME_SIZE];
		char numbered[NAME_SIZE];
		TEXT_SET(numbered, "%s 2", rival_at(rung)->name);
		assert_true(name_set(name, numbered));
		assert_int_equal(rival_named(name), rung);
		assert_int_equal(rival_named(rival_at(rung)->name), rung);
	}
	assert_int_equal(rival_named("CPU 2"), GAME_RUNG(2));
	assert_int_equal(rival_named("BOT 2.5"), 4);
	assert_int_equal(rival_named("BITTY"), 0);
	assert_int_equal(rival_named("BOT "), 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(levels_go_in_halves),
		cmocka_unit_test(a_seat_is_known_by_its_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
