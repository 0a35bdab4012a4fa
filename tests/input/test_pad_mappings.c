/* SDL's mapping format, the choice of a line for a pad, and the pads that need no line. */
#include <linux/input.h>

#include "../../src/input/pad_mapping.h"
#include "baudcade/base/rng.h"
#include "baudcade/saves/saved.h"
#include "baudcade/ui/bindings.h"
#include "support/devices.h"
#include "support/files.h"
#include "support/test.h"

/* Of numbered_pad(0x1234, 0x5678, ...), and of its other versions. */
#define GUID "03000000341200007856000011010000"
#define OLDER "03000000341200007856000000010000"
#define OLDEST "03000000341200007856000001000000"
#define REMAPPED "03000000341200007856000011810000"
#define HAT "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"

#define NTH(number) (BTN_GAMEPAD + (number))

static char problem_chars[128];

/* As hid-generic describes it. */
static struct input_device numbered_pad(uint16_t vendor, uint16_t product, int buttons) {
	struct input_device device = {"123456789", vendor,  product,
				      0x0111,      BUS_USB, .scan_codes = true};
	memset(&device.keys[BTN_GAMEPAD], true, (size_t)buttons);
	device.axes[ABS_X] = device.axes[ABS_Y] = (struct input_axis){0, 255};
	device.axes[ABS_Z] = device.axes[ABS_RZ] = (struct input_axis){0, 255};
	device.axes[ABS_HAT0X] = device.axes[ABS_HAT0Y] = (struct input_axis){-1, 1};
	return device;
}

static enum sdl_line parse(struct sdl_mapping *mapping, const char *line) {
	char copy[2 * SDL_MAPPING_LINE_SIZE];
	struct text problem = TEXT_IN(problem_chars);
	TEXT_SET(copy, "%s", line);
	return sdl_mapping_parse(mapping, copy, &problem);
}

static struct pad_mapping search(const struct input_device *device, bool from_owner,
				 const char *lines) {
	char copy[4 * SDL_MAPPING_LINE_SIZE];
	char *rest = copy;
	TEXT_SET(copy, "%s", lines);
	struct sdl_search search;
	sdl_search_init(&search, device, from_owner);
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		struct sdl_mapping mapping;
		assert_int_equal(parse(&mapping, line), SDL_LINE_MAPPING);
		sdl_search_offer(&search, &mapping);
	}
	struct pad_mapping mapping;
	bool found = sdl_search_finish(&search, &mapping);
	assert_int_equal(found, pad_mapping_buttons(&mapping) != 0);
	return mapping;
}

static int south_by(bool from_owner, const char *lines) {
	struct input_device pad = numbered_pad(0x1234, 0x5678, 14);
	return search(&pad, from_owner, lines).switches[PAD_SOUTH][0];
}

TEST(every_form_of_input_finds_its_switch) {
	struct input_device pad = numbered_pad(0x1234, 0x5678, 14);
	pad.keys[KEY_BACK] = true;
	struct pad_mapping mapping =
		search(&pad, false,
		       GUID ",Pad," HAT "a:b1,back:b14,leftx:a0,lefty:a1~,x:-a2,y:+a2,"
			    "righttrigger:a3,lefttrigger:a3~,guide:,misc1:b13,platform:Linux,");
	assert_int_equal(mapping.switches[PAD_SOUTH][0], NTH(1));
	assert_int_equal(mapping.switches[PAD_SELECT][0], KEY_BACK);
	assert_int_equal(mapping.switches[PAD_UP][0], SWITCH_LOW(ABS_HAT0Y));
	assert_int_equal(mapping.switches[PAD_RIGHT][0], SWITCH_HIGH(ABS_HAT0X));
	assert_int_equal(mapping.switches[PAD_LEFT][1], SWITCH_LOW(ABS_X));
	assert_int_equal(mapping.switches[PAD_UP][1], SWITCH_HIGH(ABS_Y));
	assert_int_equal(mapping.switches[PAD_WEST][0], SWITCH_LOW(ABS_Z));
	assert_int_equal(mapping.switches[PAD_NORTH][0], SWITCH_HIGH(ABS_Z));
	assert_int_equal(mapping.switches[PAD_R][1], SWITCH_HIGH(ABS_RZ));
	assert_int_equal(mapping.switches[PAD_L][1], SWITCH_LOW(ABS_RZ));
}

TEST(an_axis_with_no_range_and_an_analogue_hat_count_as_axes) {
	struct input_device pad = numbered_pad(0x1234, 0x5678, 14);
	pad.axes[ABS_RX].declared = true;
	pad.axes[ABS_HAT0X] = pad.axes[ABS_HAT0Y] = (struct input_axis){-99, 99, .analogue = true};
	struct pad_mapping mapping = search(&pad, false, GUID ",Pad,a:+a4,leftx:a5,lefty:a6");
	assert_int_equal(mapping.switches[PAD_SOUTH][0], SWITCH_HIGH(ABS_RZ));
	assert_int_equal(mapping.switches[PAD_DOWN][1], SWITCH_HIGH(ABS_HAT0Y));
}

TEST(case_spaces_and_a_missing_last_comma_make_no_difference) {
	assert_int_equal(
		south_by(true, "\xef\xbb\xbf " GUID " , Pad ," HAT " A : B2 ,, Platform: LINUX\r"),
		NTH(2));
}

TEST(a_bad_line_is_refused_with_its_cause) {
	static const char *const cases[][2] = {
		{"0300,Pad,a:b0", "GUID of 32"},      {"hello", "GUID of 32"},
		{GUID ",Pad,", "no buttons"},         {GUID ",Pad,strat:b9", "\"strat\""},
		{GUID ",Pad,a:c0", "\"c0\""},         {GUID ",Pad,a:b", "\"b\""},
		{GUID ",Pad,a:b99999999999", "b999"}, {GUID ",Pad,a:-b1", "\"-b1\""},
		{GUID ",Pad,dpup:h0", "\"h0\""},      {GUID ",Pad,a:~", "\"~\""},
		{GUID ",Pad,a=b0", "not a field"},    {GUID ",Pad,crc:xy,a:b0", "crc"},
	};
	struct sdl_mapping mapping;
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_int_equal(parse(&mapping, cases[i][0]), SDL_LINE_BAD);
		assert_contains(problem_chars, cases[i][1]);
	}
	static const char *const others[] = {"", "# Linux", "xinput,Pad,a:b0",
					     GUID ",Pad,a:b0,platform:Mac OS X,",
					     GUID ",Pad,a:b0,hint:SOMETHING:=0,"};
	for (size_t i = 0; i < ARRAY_LENGTH(others); i++) {
		assert_int_equal(parse(&mapping, others[i]), SDL_LINE_IGNORED);
	}
}

#define LINE(guid, fields) guid ",Pad," HAT fields "\n"

TEST(the_same_version_wins_and_then_the_same_name_and_then_the_last) {
	assert_int_equal(south_by(false, LINE(GUID, "a:b1") LINE(OLDER, "a:b2")), NTH(1));
	assert_int_equal(south_by(false, LINE(GUID, "a:b1") LINE(GUID, "a:b2")), NTH(2));
	/* The published check value of CRC-16/ARC is that of this pad's name. */
	assert_int_equal(south_by(false, LINE(GUID, "a:b1,crc:bb3d") LINE(GUID, "a:b2")), NTH(1));
	assert_int_equal(south_by(false, LINE("03003dbb341200007856000011010000", "a:b3")), NTH(3));
	assert_int_equal(south_by(false, LINE(GUID, "a:b1,crc:0001")), SWITCH_NONE);
	assert_int_equal(south_by(true, LINE(GUID, "a:b1,crc:0001")), NTH(1));
}

TEST(other_versions_are_believed_only_if_they_agree) {
	assert_int_equal(south_by(false, LINE(OLDER, "a:b1") LINE(OLDEST, "a:b1")), NTH(1));
	assert_int_equal(south_by(false, LINE(OLDER, "a:b1") LINE(OLDEST, "a:b2")), SWITCH_NONE);
	assert_int_equal(south_by(false, LINE(REMAPPED, "a:b1")), SWITCH_NONE);
}

TEST(a_line_that_does_not_fit_the_pad_is_not_used) {
	assert_int_equal(south_by(false, LINE(GUID, "a:b1,start:b14")), SWITCH_NONE);
	assert_int_equal(south_by(true, LINE(GUID, "a:b1,start:b14")), NTH(1));
	assert_int_equal(south_by(true, GUID ",Pad,a:b1"), SWITCH_NONE);
}

TEST(a_line_by_nintendos_labels_goes_by_place) {
	struct input_device pad = numbered_pad(0x1234, 0x5678, 14);
	struct pad_mapping mapping = search(
		&pad, false, LINE(GUID, "a:b0,b:b1,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1"));
	assert_int_equal(mapping.switches[PAD_SOUTH][0], NTH(1));
	assert_string_equal(pad_mapping_label(&mapping, PAD_SOUTH), "B");
}

TEST(a_pad_without_ids_goes_by_its_name) {
	struct input_device pad = numbered_pad(0, 0, 14);
	TEXT_SET(pad.name, "ABCDEFGHIJKLMN");
	assert_int_equal(search(&pad, false, LINE("030000004142434445464748494a4b00", "a:b1"))
				 .switches[PAD_SOUTH][0],
			 NTH(1));
}

TEST(numbered_buttons_are_never_taken_for_named_ones) {
	struct pad_mapping mapping;
	for (int buttons = 1; buttons <= 15; buttons++) {
		struct input_device pad = numbered_pad(0x1234, 0x5678, buttons);
		assert_false(pad_mapping_from_driver(&mapping, &pad));
		assert_false(pad_mapping_from_model(&mapping, &pad));
	}
	struct input_device classic = numbered_pad(0x054c, 0x0cda, 10);
	assert_false(pad_mapping_from_driver(&mapping, &classic));
}

TEST(an_id_that_several_pads_share_is_known_only_in_one_form) {
	struct pad_mapping mapping;
	struct input_device pad = devices_snes_pad(0);
	assert_true(pad_mapping_from_model(&mapping, &pad));
	pad.version++;
	assert_false(pad_mapping_from_model(&mapping, &pad));
	pad = devices_snes_pad(0);
	pad.keys[SNES_START + 1] = true;
	assert_false(pad_mapping_from_model(&mapping, &pad));
}

TEST(xpad_goes_by_letter_with_any_triggers_or_sticks) {
	struct input_device pad = devices_xbox_pad();
	struct pad_mapping mapping;
	pad.vendor = 0x0f0d;
	for (int form = 0; form < 3; form++) {
		assert_true(pad_mapping_from_driver(&mapping, &pad));
		assert_int_equal(mapping.switches[PAD_WEST][0], BTN_X);
		assert_int_equal(mapping.switches[PAD_NORTH][0], BTN_Y);
		pad.keys[BTN_TL2] = pad.keys[BTN_TR2] = true;
		pad.axes[ABS_Z] = pad.axes[ABS_RZ] = (struct input_axis){0};
		if (form == 1) {
			memset(pad.axes, 0, ABS_HAT0X * sizeof(*pad.axes));
		}
	}
	pad = devices_playstation_pad();
	pad.vendor = 0x1234;
	assert_true(pad_mapping_from_driver(&mapping, &pad));
	assert_int_equal(mapping.switches[PAD_WEST][0], BTN_WEST);
}

/* A pad with some of everything, and a different switch of it for each button. */
static struct input_device random_pad(struct rng *rng, struct pad_mapping *mapping) {
	struct input_device pad = numbered_pad((uint16_t)rng_below(rng, 3), 1, 14);
	memset(pad.name, ",:# x"[rng_below(rng, 5)], sizeof(pad.name) - 1);
	for (int i = 0; i < 6; i++) {
		pad.keys[1 + rng_below(rng, KEY_MAX - 1)] = true;
		pad.axes[rng_below(rng, INPUT_AXES)] =
			(struct input_axis){-1, 1 + (int32_t)rng_below(rng, 2), .analogue = true};
	}
	*mapping = (struct pad_mapping){0};
	for (int button = 0; button < PAD_BUTTONS;) {
		uint16_t code = (uint16_t)rng_below(rng, SWITCHES);
		bool has = code < KEY_CNT ? pad.keys[code] : pad.axes[SWITCH_AXIS(code)].max != 0;
		if (has && pad_mapping_find(mapping, code) < 0) {
			mapping->switches[button++][0] = code;
		}
	}
	return pad;
}

static void assert_saved(struct files *files, const struct input_device *pad,
			 const struct pad_mapping *expected) {
	struct storage storage = files_storage(files);
	struct saved_mappings saved;
	struct pad_mapping mapping = {0};
	bindings_load_mappings(&saved, &storage);
	saved_mappings_apply(&saved, pad, &mapping);
	assert_memory_equal(mapping.switches, expected->switches, sizeof(mapping.switches));
}

TEST(whatever_was_saved_comes_back_from_the_file) {
	static struct files files;
	struct storage storage = files_storage(&files);
	struct saved_mappings saved;
	bindings_load_mappings(&saved, &storage);
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 200; round++) {
		struct pad_mapping mapping;
		struct input_device pad = random_pad(&rng, &mapping);
		pad.bus = (uint16_t)round;
		saved_mappings_add(&saved, &pad, &mapping);
		assert_saved(&files, &pad, &mapping);
	}
	assert_int_equal(saved.count, SAVED_MAPPINGS_MAX);
	files_finish(&files);
}

TEST(version_1_becomes_sdls_format_as_each_pad_comes_and_loses_no_line) {
	static struct files files;
	struct storage storage = files_storage(&files);
	struct input_device pad = devices_unknown_pad();
	const struct saved_file file = {"pads", 1};
	char buffer[256];
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	/* The second line is this pad's, by the checksum of its name and ids. */
	text_add(&text, "1234567 1 2 3 4 5 6 7 8 9 10 11 12\n"
			"3164170032 800 801 802 803 288 773 0 0 0 0 0 294\n");
	saved_store(&storage, &file, &text);

	struct saved_mappings saved;
	bindings_load_mappings(&saved, &storage);
	saved_mappings_migrate(&saved, &pad);
	const char *stored = files_find(&files, "pads")->bytes;
	assert_contains(stored, "baudcade-pads 2\n1234567 1 2 3 4 5 6 7 8 9 10 11 12\n");
	assert_contains(stored, "\n00000000341200007856000000000000,Arcade Encoder,crc:");
	assert_contains(stored,
			",dpleft:h0.8,dpright:h0.2,dpup:h0.1,dpdown:h0.4,a:b0,b:+a0,start:b6,"
			"platform:Linux,\n");
	struct pad_mapping mapping = {
		.switches = {{800}, {801}, {802}, {803}, {288}, {773}, [PAD_START] = {294}}};
	assert_saved(&files, &pad, &mapping);

	/* What is taught afterwards is not overruled by the old line. */
	mapping.switches[PAD_SOUTH][0] = BTN_THUMB;
	saved_mappings_add(&saved, &pad, &mapping);
	saved_mappings_migrate(&saved, &pad);
	assert_saved(&files, &pad, &mapping);
	files_finish(&files);
}

TEST(a_name_that_is_not_ascii_has_the_model_that_version_1_gave_it) {
	struct input_device pad = {"Pad\xc2\xae"};
	struct input_device released = {"Pad??"};
	assert_int_equal(pad_model(&pad), pad_model(&released));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_form_of_input_finds_its_switch),
		cmocka_unit_test(an_axis_with_no_range_and_an_analogue_hat_count_as_axes),
		cmocka_unit_test(case_spaces_and_a_missing_last_comma_make_no_difference),
		cmocka_unit_test(a_bad_line_is_refused_with_its_cause),
		cmocka_unit_test(the_same_version_wins_and_then_the_same_name_and_then_the_last),
		cmocka_unit_test(other_versions_are_believed_only_if_they_agree),
		cmocka_unit_test(a_line_that_does_not_fit_the_pad_is_not_used),
		cmocka_unit_test(a_line_by_nintendos_labels_goes_by_place),
		cmocka_unit_test(a_pad_without_ids_goes_by_its_name),
		cmocka_unit_test(numbered_buttons_are_never_taken_for_named_ones),
		cmocka_unit_test(an_id_that_several_pads_share_is_known_only_in_one_form),
		cmocka_unit_test(xpad_goes_by_letter_with_any_triggers_or_sticks),
		cmocka_unit_test(whatever_was_saved_comes_back_from_the_file),
		cmocka_unit_test(version_1_becomes_sdls_format_as_each_pad_comes_and_loses_no_line),
		cmocka_unit_test(a_name_that_is_not_ascii_has_the_model_that_version_1_gave_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
