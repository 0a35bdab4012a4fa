/* The switches of pads and push buttons, on their way to the game or the menus. */
#include "baudcade/input/input_parts.h"

#define CHORD (BIT(PAD_LEFT) | BIT(PAD_RIGHT))

static bool is_in_chord(const struct device *device, enum pad_button button) {
	return (BIT(button) & CHORD) != 0 && pad_mapping_needs_chord(&device->mapping);
}

static void press_button(struct controls *controls, int number, enum pad_button button) {
	struct device *device = &controls->devices[number];
	presses_note(controls, number, SWITCH_NONE);
	enum menu_key key = pad_mapping_menu_key(&device->mapping, button, controls->game != NULL);
	bool in_chord = is_in_chord(device, button);
	if (in_chord && (device->held & CHORD) == CHORD) {
		holds_start(controls, HOLD_CHORD, MENU_BACK);
	} else {
		holds_start(controls, HOLD_REPEAT, key);
		/* Leaving a menu must not change a setting, so these wait to show what they are. */
		controls->holds[HOLD_REPEAT].owed = in_chord;
	}
	presses_pad(controls, number, button, in_chord ? MENU_NONE : key);
}

static void release_button(struct controls *controls, int number, enum pad_button button) {
	struct device *device = &controls->devices[number];
	device_release(device, controls->now, button);
	if (is_in_chord(device, button)) {
		holds_pay(controls);
	}
	holds_end_repeat(controls, number, pad_mapping_menu_key(&device->mapping, button, false));
	if ((BIT(button) & CHORD) != 0) {
		holds_end(controls, HOLD_CHORD, number);
	} else if (BIT(button) == presses_pad_shortcut(controls, device, 1, SHORTCUT_RETRY)) {
		holds_end(controls, HOLD_RETRY, number);
	}
	presses_settle(controls);
}

void pad_sync(struct controls *controls, int number) {
	struct device *device = &controls->devices[number];
	device->fresh = SWITCH_NONE;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		if ((device->held & ~device_read_buttons(device) & BIT(button)) != 0) {
			release_button(controls, number, button);
		}
	}
	/* Directions come last, so that a turn in the same report as a drop is not too late. */
	for (int button = PAD_BUTTONS - 1; button >= 0; button--) {
		uint32_t wanted = device_read_buttons(device);
		if ((wanted & ~device->held & BIT(button)) != 0) {
			device_press(device, controls->now, button, wanted);
			press_button(controls, number, button);
		}
	}
}

/* A switch that is no button: it may wake the display, or open or answer the teaching screen. */
static void press_spare(struct controls *controls, int number, uint16_t code) {
	/* Axes drift, and triggers rest at one end, so only that screen takes notice. */
	if (code >= KEY_CNT && number != controls->pages.pad) {
		return;
	}
	bool unknown = device_is_unknown(&controls->devices[number]);
	bool offer = unknown && controls->game == NULL && !controls->teaching;
	presses_note(controls, number, code);
	presses_menu(controls, offer ? MENU_TEACH : MENU_NONE, '\0');
}

static void switch_on(struct controls *controls, int number, uint16_t code) {
	struct device *device = &controls->devices[number];
	int button = pad_mapping_find(&device->mapping, code);
	bool direction = button >= PAD_LEFT && button <= PAD_DOWN;
	device->fresh = code;
	if (button >= 0 && !is_in_chord(device, button)) {
		holds_pay(controls);
	}
	if (device->kind == INPUT_PAD && code < KEY_CNT && !direction && controls->game == NULL &&
	    !controls->teaching) {
		presses_note(controls, number, code);
		holds_start(controls, HOLD_TEACH, MENU_TEACH);
	}
	if (button < 0) {
		press_spare(controls, number, code);
	}
}

void pad_switch(struct controls *controls, int number, uint16_t code, bool on) {
	struct device *device = &controls->devices[number];
	if (!on && code == device->fresh) {
		/* A tap within one report is still a tap. */
		pad_sync(controls, number);
	}
	if (!device_set(device, code, on)) {
		return;
	}
	if (on) {
		switch_on(controls, number, code);
	} else {
		holds_end(controls, HOLD_TEACH, number);
	}
}

void pad_axis(struct controls *controls, int number, uint16_t axis, int32_t value) {
	int side = device_axis_side(&controls->devices[number], axis, value);
	pad_switch(controls, number, (uint16_t)SWITCH_LOW(axis), side < 0);
	pad_switch(controls, number, (uint16_t)SWITCH_HIGH(axis), side > 0);
}
