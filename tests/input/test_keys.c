#include "baudcade/input/keymap.h"
#include "baudcade/saves/settings.h"
#include "support/devices.h"
#include "support/test.h"

static const char *tidied(const char *value) {
	static char buffer[SETTING_VALUE_SIZE];
	TEXT_SET(buffer, "%s", value);
	return keys_accept(buffer) ? buffer : "refused";
}

static const char *listed(const struct keys *keys) {
	static char buffer[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(buffer);
	keys_format(keys, &text);
	return buffer;
}

TEST(keys_are_read_as_people_type_them) {
	assert_string_equal(tidied("up  x"), "Up X");
	assert_string_equal(tidied("LEFTSHIFT,\tkp4,Comma"), "LeftShift KP4 Comma");
	assert_string_equal(tidied("z Z"), "Z");
	assert_string_equal(tidied("None"), "none");
}

TEST(wrong_keys_are_refused) {
	const char *const wrong[] = {"", " ,", "Esc", "Upp", "U p!", "A B C D E", "none X"};
	for (size_t i = 0; i < ARRAY_LENGTH(wrong); i++) {
		assert_string_equal(tidied(wrong[i]), "refused");
	}
}

TEST(every_name_reads_back_as_its_key) {
	int named = 0;
	for (uint16_t code = 0; code < KEY_CNT; code++) {
		struct keys keys;
		if (keys_name(code) != NULL) {
			assert_true(keys_parse(&keys, keys_name(code)));
			assert_int_equal(keys.codes[0], code);
			named++;
		}
	}
	assert_true(named >= 104);
}

TEST(keys_type_what_names_and_addresses_need) {
	const uint16_t codes[] = {KEY_K, KEY_0, KEY_KP7, KEY_KPDOT, KEY_SEMICOLON, KEY_MINUS};
	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		assert_int_equal(keys_character(codes[i]), "K07.:-"[i]);
	}
	assert_int_equal(keys_character(KEY_KPENTER), 0);
	assert_int_equal(keys_character(KEY_F1), 0);
	assert_int_equal(keys_character(KEY_MAX), 0);
}

TEST(binding_a_key_that_is_in_use_swaps_the_two) {
	struct keymap keymap = {0};
	keys_parse(&keymap.sets[1][0], "Up X");
	keys_parse(&keymap.sets[2][3], "W");
	keymap_bind(&keymap, (struct binding){1, 0}, KEY_W, true);
	assert_string_equal(listed(&keymap.sets[1][0]), "W");
	assert_string_equal(listed(&keymap.sets[2][3]), "Up X");
	keymap_bind(&keymap, (struct binding){1, 0}, KEY_X, false);
	assert_string_equal(listed(&keymap.sets[1][0]), "W X");
	assert_string_equal(listed(&keymap.sets[2][3]), "Up");
}

TEST(a_fifth_key_replaces_the_oldest) {
	struct keymap keymap = {0};
	keys_parse(&keymap.sets[0][0], "A B C D");
	keymap_bind(&keymap, (struct binding){0, 0}, KEY_E, false);
	assert_string_equal(listed(&keymap.sets[0][0]), "B C D E");
}

static enum input_kind kind_of(struct input_device device) {
	return input_device_kind(&device);
}

TEST(devices_are_told_apart_by_what_they_can_report) {
	assert_int_equal(kind_of(devices_keyboard()), INPUT_KEYBOARD);
	assert_int_equal(kind_of(devices_xbox_pad()), INPUT_PAD);
	assert_int_equal(kind_of(devices_unknown_pad()), INPUT_PAD);
	assert_int_equal(kind_of(devices_push_button(KEY_UP)), INPUT_PUSH_BUTTONS);
	assert_int_equal(kind_of(devices_push_button(KEY_POWER)), INPUT_OTHER);
	assert_int_equal(kind_of(devices_push_button(BTN_LEFT)), INPUT_OTHER);

	struct input_device echo = devices_keyboard();
	TEXT_SET(echo.name, "MiSTer virtual input");
	assert_int_equal(kind_of(echo), INPUT_OTHER);

	struct input_device boastful = devices_keyboard();
	memset(boastful.keys, true, sizeof(boastful.keys));
	assert_int_equal(kind_of(boastful), INPUT_KEYBOARD);
}

TEST(an_hdmi_port_is_no_keyboard) {
	struct input_device port = {.name = "vc4-hdmi-0"};
	memset(&port.keys[KEY_HOME], true, KEY_POWER - KEY_HOME + 1);
	memset(&port.keys[KEY_NUMERIC_0], true, 10);
	port.keys[KEY_ENTER] = true;
	assert_int_equal(kind_of(port), INPUT_OTHER);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(keys_are_read_as_people_type_them),
		cmocka_unit_test(wrong_keys_are_refused),
		cmocka_unit_test(every_name_reads_back_as_its_key),
		cmocka_unit_test(keys_type_what_names_and_addresses_need),
		cmocka_unit_test(binding_a_key_that_is_in_use_swaps_the_two),
		cmocka_unit_test(a_fifth_key_replaces_the_oldest),
		cmocka_unit_test(devices_are_told_apart_by_what_they_can_report),
		cmocka_unit_test(an_hdmi_port_is_no_keyboard),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
