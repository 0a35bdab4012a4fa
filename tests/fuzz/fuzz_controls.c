/* Key settings, the file of taught pads, and then any reports from any devices to a console. */
#include <assert.h>
#include <string.h>

#include "baudcade/base/keys.h"
#include "baudcade/saves/saved.h"
#include "support/console_fixture.h"
#include "support/devices.h"

#define STEP_SIZE 3

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_keys(const char *value) {
	char tidy[SETTING_VALUE_SIZE];
	char again[SETTING_VALUE_SIZE];
	TEXT_SET(tidy, "%s", value);
	if (keys_accept(tidy)) {
		TEXT_SET(again, "%s", tidy);
		bool accepted = keys_accept(again);
		assert(accepted && strcmp(again, tidy) == 0);
	}
}

/* With a good checksum, so that the content is read. */
static void store_pads(struct console_fixture *fixture, const char *content) {
	static const struct saved_file file = {"pads", 1};
	char buffer[SETTING_VALUE_SIZE + 1 + SAVED_OVERHEAD];
	struct storage storage = files_storage(&fixture->files);
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	text_add(&text, "%s\n", content);
	saved_store(&storage, &file, &text);
}

static void plug(struct console_fixture *fixture, int device, uint8_t kind) {
	const struct input_device kinds[] = {
		devices_keyboard(),        devices_xbox_pad(),    devices_snes_pad(kind),
		devices_playstation_pad(), devices_unknown_pad(), devices_push_button(KEY_ENTER),
	};
	size_t index = kind % (ARRAY_LENGTH(kinds) + 1);
	console_plug(fixture->console, device, index < ARRAY_LENGTH(kinds) ? &kinds[index] : NULL);
}

static void report(struct console_fixture *fixture, uint8_t device, uint16_t type, int code,
		   int32_t value) {
	console_input(fixture->console,
		      &(struct input_report){fixture->now, device, type, (uint16_t)code, value});
}

static void take_step(struct console_fixture *fixture, const uint8_t *step) {
	uint8_t device = step[0] % 4;
	int code = step[1] + (step[2] & 6) * 128;
	switch (step[0] / 4 % 6) {
	case 0:
		plug(fixture, device, step[1]);
		break;
	case 1:
		console_fixture_wait(fixture, step[1] * (step[2] % 16 + 1));
		console_fixture_draw(fixture);
		break;
	case 2:
		report(fixture, device, EV_ABS, step[1] % 32,
		       (int8_t)step[2] * (1 << step[1] / 32 * 3));
		report(fixture, device, EV_SYN, SYN_REPORT, 0);
		break;
	case 3:
		report(fixture, device, EV_KEY, code, step[2] & 1);
		break;
	default:
		report(fixture, device, EV_KEY, code, 1);
		report(fixture, device, EV_KEY, code, 0);
		break;
	}
}

/* Text up to the first zero byte, and steps after it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	char text[SETTING_VALUE_SIZE];
	size_t length = strnlen((const char *)data, MIN(size, sizeof(text) - 1));
	memcpy(text, data, length);
	text[length] = 0;
	check_keys(text);
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.demo_after_s", "0");
	store_pads(fixture, text);
	console_fixture_start(fixture);
	for (size_t at = strlen(text) + 1; at + STEP_SIZE <= size; at += STEP_SIZE) {
		take_step(fixture, &data[at]);
	}
	console_fixture_destroy(fixture);
	return 0;
}
