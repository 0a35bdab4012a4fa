/* What comes of holding on: repeats in the menus, the chord for going back, teaching, Retry. */
#include "baudcade/input/input_parts.h"

#define REPEAT_EVERY_MS 80

static const int delays_ms[HOLD_KINDS] = {
	[HOLD_REPEAT] = 350,
	[HOLD_CHORD] = 500,
	[HOLD_TEACH] = 3000,
	[HOLD_RETRY] = 500,
};

static bool repeats(const struct controls *controls, enum menu_key key) {
	return controls->game == NULL && key >= MENU_LEFT && key <= MENU_DOWN;
}

void holds_start(struct controls *controls, enum hold_kind kind, enum menu_key key) {
	if (kind != HOLD_REPEAT || repeats(controls, key)) {
		controls->holds[kind] = (struct hold){controls->now + delays_ms[kind], key,
						      controls->latest_device, .owed = false};
	}
}

void holds_end(struct controls *controls, enum hold_kind kind, int device) {
	if (controls->holds[kind].device == device) {
		controls->holds[kind].due = TIME_NEVER;
	}
}

void holds_end_repeat(struct controls *controls, int device, enum menu_key key) {
	if (controls->holds[HOLD_REPEAT].key == key) {
		holds_end(controls, HOLD_REPEAT, device);
	}
}

void holds_end_all(struct controls *controls) {
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		controls->holds[kind].due = TIME_NEVER;
	}
}

void holds_pay(struct controls *controls) {
	struct hold *hold = &controls->holds[HOLD_REPEAT];
	if (hold->owed && hold->due != TIME_NEVER) {
		hold->owed = false;
		presses_menu(controls, hold->key, '\0');
	}
}

void holds_tick(struct controls *controls) {
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		struct hold *hold = &controls->holds[kind];
		if (hold->due > controls->now) {
			continue;
		}
		hold->due = kind == HOLD_REPEAT ? controls->now + REPEAT_EVERY_MS : TIME_NEVER;
		hold->owed = false;
		controls->latest_device = hold->device;
		controls->latest_switch = SWITCH_NONE;
		presses_shortcut(controls, hold->key, 0,
				 kind == HOLD_RETRY ? SHORTCUT_RETRY : SHORTCUT_NONE);
	}
}
