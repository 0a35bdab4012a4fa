/* Key settings, the file of taught pads, and then any reports from any devices to a console. */
#include <assert.h>
#include <string.h>

#include "../../src/console/saved.h"
#include "baudcade/console/keys.h"
#include "support/devices.h"
#include "support/rig.h"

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
static void store_pads(struct rig *rig, const char *content) {
	static const struct saved_file file = {"pads", 1};
	char buffer[SETTING_VALUE_SIZE + 1 + SAVED_OVERHEAD];
	struct storage storage = files_storage(&rig->files);
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	text_add(&text, "%s\n", content);
	saved_store(&storage, &file, &text);
}

static void plug(struct rig *rig, int device, uint8_t kind) {
	const struct input_device kinds[] = {
		devices_keyboard(),        devices_xbox_pad(),    devices_snes_pad(kind),
		devices_playstation_pad(), devices_unknown_pad(), devices_push_button(KEY_ENTER),
	};
	size_t index = kind % (ARRAY_LENGTH(kinds) + 1);
	console_plug(rig->console, device, index < ARRAY_LENGTH(kinds) ? &kinds[index] : NULL);
}

static void report(struct rig *rig, uint8_t device, uint16_t type, int code, int32_t value) {
	console_input(rig->console,
		      &(struct input_report){rig->now, device, type, (uint16_t)code, value});
}

static void take_step(struct rig *rig, const uint8_t *step) {
	uint8_t device = step[0] % 4;
	int code = step[1] + (step[2] & 6) * 128;
	switch (step[0] / 4 % 6) {
	case 0:
		plug(rig, device, step[1]);
		break;
	case 1:
		rig_wait(rig, step[1] * (step[2] % 16 + 1));
		rig_draw(rig);
		break;
	case 2:
		report(rig, device, EV_ABS, step[1] % 32,
		       (int8_t)step[2] * (1 << step[1] / 32 * 3));
		report(rig, device, EV_SYN, SYN_REPORT, 0);
		break;
	case 3:
		report(rig, device, EV_KEY, code, step[2] & 1);
		break;
	default:
		report(rig, device, EV_KEY, code, 1);
		report(rig, device, EV_KEY, code, 0);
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
	struct rig *rig = rig_create();
	rig_set(rig, "console.demo_after_s", "0");
	store_pads(rig, text);
	rig_start(rig);
	for (size_t at = strlen(text) + 1; at + STEP_SIZE <= size; at += STEP_SIZE) {
		take_step(rig, &data[at]);
	}
	rig_destroy(rig);
	return 0;
}
