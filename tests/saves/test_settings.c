/* The table of settings, and which of the file, the menus and the command line has its way. */
#include "baudcade/saves/settings.h"
#include "support/files.h"
#include "support/test.h"

#define DAS "handling.das_ms"

static struct settings settings;
static struct files files;
static char problem[SETTING_PROBLEM_SIZE];

static bool apply(enum settings_layer layer, const char *name, const char *value) {
	struct text text = TEXT_IN(problem);
	return settings_apply(&settings, layer, name, value, &text);
}

/* Starts up with these values, either of which may be NULL, and returns the one in force. */
static int boot(const char *in_file, const char *on_command_line) {
	memset(&settings, 0, sizeof(settings));
	settings_init(&settings);
	if (on_command_line != NULL) {
		apply(LAYER_COMMAND_LINE, DAS, on_command_line);
	}
	if (in_file != NULL) {
		apply(LAYER_FILE, DAS, in_file);
	}
	struct storage storage = files_storage(&files);
	settings_load_choices(&settings, &storage);
	return settings_number(&settings, settings_find(&settings, DAS));
}

static void choose(const char *value) {
	struct storage storage = files_storage(&files);
	assert_true(settings_choose(&settings, &storage, settings_find(&settings, DAS), value));
}

TEST(each_layer_beats_the_one_before) {
	files_finish(&files);
	assert_int_equal(boot(NULL, NULL), 167);
	assert_int_equal(boot("150", NULL), 150);
	choose("120");
	assert_int_equal(boot("150", NULL), 120);
	assert_int_equal(boot("150", "90"), 90);
	assert_int_equal(boot("0150", NULL), 120);
}

TEST(an_edit_of_the_file_replaces_the_menus_choice_for_good) {
	files_finish(&files);
	boot("150", NULL);
	choose("120");
	assert_int_equal(boot("140", NULL), 140);
	assert_int_equal(boot("150", NULL), 150);

	boot(NULL, NULL);
	choose("120");
	assert_int_equal(boot("167", NULL), 167);
}

TEST(a_wrong_value_leaves_the_default_and_says_what_is_allowed) {
	files_finish(&files);
	boot("150", NULL);
	assert_false(apply(LAYER_FILE, DAS, "fast"));
	assert_contains(problem, "handling.das_ms cannot be \"fast\"; use 0 to ");
	assert_string_equal(settings_text(&settings, settings_find(&settings, DAS)), "167");
	assert_false(apply(LAYER_FILE, "link.baud", "11520"));
	assert_contains(problem, "115200");
	assert_false(apply(LAYER_FILE, "link.port", "ttyS1"));
	assert_false(apply(LAYER_FILE, "link.port", "/dev/\x1b[2J"));
	assert_false(apply(LAYER_FILE, "console.start", "stack:slow"));
	assert_false(apply(LAYER_FILE, "console.name", "MUCH TOO LONG"));
	assert_false(apply(LAYER_FILE, "stack.keys.cw", "Banana"));
}

TEST(a_wrong_name_is_answered_with_its_neighbours) {
	boot(NULL, NULL);
	assert_false(apply(LAYER_FILE, "Link.speed", "1"));
	assert_contains(problem, "that section has port, baud, protocol");
	assert_false(apply(LAYER_FILE, "cable.baud", "1"));
	assert_contains(problem, "the sections are [console] [match] [link]");
}

TEST(every_default_is_allowed_and_fits_the_menus) {
	files_finish(&files);
	boot(NULL, NULL);
	for (int id = 0; id < settings.count; id++) {
		struct settings_entry entry = settings.entries[id];
		assert_int_equal(settings_find(&settings, entry.name), id);
		assert_true(apply(LAYER_FILE, entry.name, entry.value));
		assert_string_equal(settings_text(&settings, id), entry.value);
		assert_in_range(strlen(entry.setting.label), 1, 20);
		assert_true(entry.setting.help == NULL || strlen(entry.setting.help) <= 60);
	}
	assert_int_equal(settings_baud(&settings), 115200);
}

TEST(a_starting_level_is_only_for_modes_that_offer_it) {
	boot(NULL, NULL);
	assert_true(apply(LAYER_FILE, "stack.level", "9"));
	const struct game *game = game_find("stack");
	struct game_setup plain;
	struct game_setup setup;
	game_setup_init(&plain, game, 0);
	settings_make_setup(&settings, game, game_find_mode(game, "sprint"), &setup);
	assert_memory_equal(setup.parameters, plain.parameters, sizeof(plain.parameters));
	settings_make_setup(&settings, game, game_find_mode(game, "marathon"), &setup);
	assert_memory_not_equal(setup.parameters, plain.parameters, sizeof(plain.parameters));
}

TEST(a_file_may_set_what_only_another_rule_set_uses) {
	files_finish(&files);
	boot(NULL, NULL);
	struct text text = TEXT_IN(problem);
	assert_true(apply(LAYER_FILE, "dodge.classic_lives", "3"));
	assert_int_equal(settings_find_misfit(&settings, LAYER_FILE, &text), -1);
	assert_true(apply(LAYER_COMMAND_LINE, "dodge.classic_lives", "3"));
	assert_int_equal(settings_find_misfit(&settings, LAYER_COMMAND_LINE, &text),
			 settings_find(&settings, "dodge.classic_lives"));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_may_set_what_only_another_rule_set_uses),
		cmocka_unit_test(each_layer_beats_the_one_before),
		cmocka_unit_test(an_edit_of_the_file_replaces_the_menus_choice_for_good),
		cmocka_unit_test(a_wrong_value_leaves_the_default_and_says_what_is_allowed),
		cmocka_unit_test(a_wrong_name_is_answered_with_its_neighbours),
		cmocka_unit_test(every_default_is_allowed_and_fits_the_menus),
		cmocka_unit_test(a_starting_level_is_only_for_modes_that_offer_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
