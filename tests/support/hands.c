#include "support/hands.h"

#include <stdlib.h>

struct hands hands;

static void transcribe(void *context, const struct control *control) {
	static const char *const keys[] = {"?",    "left",  "right", "up",        "down", "confirm",
					   "back", "erase", "aim",   "unplugged", "teach"};
	struct text *text = context;
	text_add(text, "%s", text->length > 0 ? " " : "");
	if (control->button >= 0) {
		text_add(text, "%d%c%s", control->player, control->pressed ? '+' : '-',
			 hands.stack->buttons[control->button].name);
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

int hands_set_up(void **fixture) {
	(void)fixture;
	memset(&hands, 0, sizeof(hands));
	settings_init(&hands.settings);
	hands.stack = game_find("stack");
	hands.transcript = TEXT_IN(hands.chars);
	hands.controls = calloc(1, controls_size());
	controls_init(hands.controls, &hands.settings, &(struct storage){.open = open_nothing},
		      transcribe, &hands.transcript);
	return 0;
}

int hands_tear_down(void **fixture) {
	(void)fixture;
	free(hands.controls);
	return 0;
}

void hands_plug(int device, struct input_device description) {
	controls_plug(hands.controls, hands.now, device, &description);
}

void hands_unplug(int device) {
	controls_plug(hands.controls, hands.now, device, NULL);
}

void hands_wait(int64_t ms) {
	hands.now += ms;
	while (controls_deadline(hands.controls) <= hands.now) {
		controls_tick(hands.controls, controls_deadline(hands.controls));
	}
}

void hands_event(int device, uint16_t type, uint16_t code, int32_t value) {
	controls_report(hands.controls,
			&(struct input_report){hands.now, (uint8_t)device, type, code, value});
}

void hands_key(int device, uint16_t code, bool down) {
	hands_event(device, EV_KEY, code, down);
	hands_event(device, EV_SYN, SYN_REPORT, 0);
}

void hands_tap(int device, uint16_t code) {
	hands_key(device, code, true);
	hands_key(device, code, false);
}

void hands_axis(int device, uint16_t axis, int32_t value) {
	hands_event(device, EV_ABS, axis, value);
	hands_event(device, EV_SYN, SYN_REPORT, 0);
}

const char *hands_heard(void) {
	static char heard[sizeof(hands.chars)];
	TEXT_SET(heard, "%s", hands.chars);
	hands.transcript = TEXT_IN(hands.chars);
	return heard;
}
