#include "support/input_fixture.h"

#include <stdlib.h>

struct input_fixture fixture;

static void transcribe(void *context, const struct control *control) {
	static const char *const keys[] = {"?",    "left",  "right", "up",        "down", "confirm",
					   "back", "erase", "aim",   "unplugged", "teach"};
	struct text *text = context;
	text_add(text, "%s", text->length > 0 ? " " : "");
	if (control->button >= 0) {
		text_add(text, "%d%c%s", control->player, control->pressed ? '+' : '-',
			 fixture.stack->buttons[control->button].name);
	} else if (control->shortcut == SHORTCUT_RETRY) {
		text_add(text, "retry");
	} else if (control->key == MENU_NONE && control->typed != '\0') {
		text_add(text, "'");
		text_add_character(text, control->typed);
		text_add(text, "'");
	} else {
		text_add(text, "%s", keys[control->key]);
	}
}

static enum storage_opened open_nothing(void *context, const char *name) {
	(void)context;
	(void)name;
	return STORAGE_ABSENT;
}

int input_fixture_set_up(void **cmocka_state) {
	(void)cmocka_state;
	memset(&fixture, 0, sizeof(fixture));
	settings_init(&fixture.settings);
	fixture.stack = game_find("stack");
	fixture.transcript = TEXT_IN(fixture.chars);
	fixture.controls = calloc(1, controls_size());
	static const struct storage storage = {.open = open_nothing};
	struct saved_mappings mappings;
	bindings_load_mappings(&mappings, &storage);
	controls_init(fixture.controls, &mappings, transcribe, &fixture.transcript);
	bindings_follow(fixture.controls, &fixture.settings);
	return 0;
}

int input_fixture_tear_down(void **cmocka_state) {
	(void)cmocka_state;
	free(fixture.controls);
	return 0;
}

void input_fixture_plug(int device, struct input_device description) {
	controls_plug(fixture.controls, fixture.now, device, &description);
}

void input_fixture_unplug(int device) {
	controls_plug(fixture.controls, fixture.now, device, NULL);
}

void input_fixture_wait(int64_t ms) {
	fixture.now += ms;
	while (controls_deadline(fixture.controls) <= fixture.now) {
		controls_tick(fixture.controls, controls_deadline(fixture.controls));
	}
}

void input_fixture_event(int device, uint16_t type, uint16_t code, int32_t value) {
	bindings_follow(fixture.controls, &fixture.settings);
	controls_report(fixture.controls,
			&(struct input_report){fixture.now, (uint8_t)device, type, code, value});
}

void input_fixture_key(int device, uint16_t code, bool down) {
	input_fixture_event(device, EV_KEY, code, down);
	input_fixture_event(device, EV_SYN, SYN_REPORT, 0);
}

void input_fixture_tap(int device, uint16_t code) {
	input_fixture_key(device, code, true);
	input_fixture_key(device, code, false);
}

void input_fixture_axis(int device, uint16_t axis, int32_t value) {
	input_fixture_event(device, EV_ABS, axis, value);
	input_fixture_event(device, EV_SYN, SYN_REPORT, 0);
}

const char *input_fixture_heard(void) {
	static char heard[sizeof(fixture.chars)];
	TEXT_SET(heard, "%s", fixture.chars);
	fixture.transcript = TEXT_IN(fixture.chars);
	return heard;
}
