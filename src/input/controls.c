/* Devices come and go here, and their reports are sent on by kind. */
#include <assert.h>
#include <string.h>

#include "baudcade/input/input_parts.h"

size_t controls_size(void) {
	return sizeof(struct controls);
}

void controls_init(struct controls *controls, const struct settings *settings,
		   const struct storage *storage,
		   void (*deliver)(void *context, const struct control *control), void *context) {
	controls->settings = settings;
	controls->storage = *storage;
	controls->deliver = deliver;
	controls->context = context;
	controls->now = INT64_MIN;
	controls->latest_device = NO_DEVICE;
	controls->pages.pad = NO_DEVICE;
	controls->devices[INPUT_DEVICE_HOST].kind = INPUT_KEYBOARD;
	controls->devices[SOURCE_PUSH_BUTTONS].kind = INPUT_PUSH_BUTTONS;
	controls->devices[SOURCE_PUSH_BUTTONS].mapping = push_button_mapping;
	for (int button = 0; button < PUSH_BUTTONS; button++) {
		debounce_init(&controls->contacts[button]);
	}
	holds_end_all(controls);
	seating_clear(&controls->seating);
	saved_mappings_load(&controls->saved_mappings, storage);
}

int controls_count(const struct controls *controls, enum input_kind kind) {
	int count = 0;
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		count += controls->devices[i].kind == kind;
	}
	return count;
}

static void apply_mapping(struct controls *controls, int number) {
	struct device *device = &controls->devices[number];
	device->mapping = device->description.mapping;
	saved_mappings_apply(&controls->saved_mappings, &device->description, &device->mapping);
	if (number == controls->pages.pad) {
		device->mapping = (struct pad_mapping){0};
	}
	/* What is down already is no fresh press. */
	device->held = device_read_buttons(device);
	device->rolled = 0;
}

void controls_apply_mappings(struct controls *controls) {
	holds_end_all(controls);
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		if (controls->devices[i].kind == INPUT_PAD) {
			apply_mapping(controls, i);
		}
	}
}

/* Passes a debounced push button on, as a switch of the pad that they all make up. */
static void follow_contact(struct controls *controls, int button) {
	pad_switch(controls, SOURCE_PUSH_BUTTONS, push_button_mapping.switches[button][0],
		   controls->contacts[button].pressed);
	pad_sync(controls, SOURCE_PUSH_BUTTONS);
}

static void report_contact(struct controls *controls, const struct input_report *report) {
	int button = pad_mapping_find(&push_button_mapping, report->code);
	bool closed = report->value != 0;
	if (button >= 0 && device_set(&controls->devices[report->device], report->code, closed)) {
		/* By the kernel's stamp: edges that are read late are no closer than they were. */
		debounce_edge(&controls->contacts[button], report->time, closed);
		follow_contact(controls, button);
	}
}

/* Settings may change at any time, from a menu over a running game too. */
static void load_keymap(struct controls *controls) {
	keymap_load(&controls->keymap, controls->settings, controls->game);
	controls->keymap_revision = controls->settings->revision;
}

static void report_key(struct controls *controls, const struct input_report *report) {
	switch (controls->devices[report->device].kind) {
	case INPUT_KEYBOARD:
		if (controls->keymap_revision != controls->settings->revision) {
			load_keymap(controls);
		}
		keyboard_key(controls, report);
		break;
	case INPUT_PUSH_BUTTONS:
		report_contact(controls, report);
		break;
	case INPUT_PAD:
		pad_switch(controls, report->device, report->code, report->value != 0);
		break;
	case INPUT_OTHER:
		break;
	}
}

void controls_report(struct controls *controls, const struct input_report *report) {
	assert(report->device < INPUT_DEVICES_MAX);
	controls->now = MAX(controls->now, report->time);
	bool pad = controls->devices[report->device].kind == INPUT_PAD;
	if (report->type == EV_KEY && report->code < KEY_CNT) {
		report_key(controls, report);
	} else if (report->type == INPUT_LAYOUT) {
		keyboard_layout_set(&controls->keyboard_layout, report);
	} else if (pad && report->type == EV_ABS && report->code < INPUT_AXES) {
		pad_axis(controls, report->device, report->code, report->value);
	} else if (pad && report->type == EV_SYN) {
		pad_sync(controls, report->device);
	}
}

/* Whether someone would be left unable to play without this device. */
static bool is_in_use(const struct controls *controls, int number) {
	const struct device *device = &controls->devices[number];
	int source = device->kind == INPUT_PUSH_BUTTONS ? SOURCE_PUSH_BUTTONS : number;
	if (controls->players < SEATS) {
		return controls->devices[source].used;
	}
	const struct seating *seating = &controls->seating;
	if (device->kind == INPUT_KEYBOARD) {
		return (device->used || controls_count(controls, INPUT_KEYBOARD) == 1) &&
		       (seating_find(seating, SOURCE_KEYS) >= 0 ||
			seating_find(seating, SOURCE_SECOND_KEYS) >= 0);
	}
	return seating_find(seating, source) >= 0;
}

static void release_all(struct controls *controls, int number) {
	struct device *device = &controls->devices[number];
	for (uint16_t code = 0; device->kind == INPUT_PUSH_BUTTONS && code < KEY_CNT; code++) {
		report_contact(controls, &(struct input_report){controls->now, (uint8_t)number,
								EV_KEY, code, 0});
	}
	memset(device->switches, 0, sizeof(device->switches));
	device->held = 0;
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		holds_end(controls, kind, number);
	}
	presses_settle(controls);
}

static void unplug(struct controls *controls, int number) {
	struct device *device = &controls->devices[number];
	bool missed = is_in_use(controls, number);
	release_all(controls, number);
	seating_pad_left(&controls->seating, number, device->identity);
	*device = (struct device){.kind = INPUT_OTHER};
	if (controls->latest_device == number) {
		controls->latest_device = NO_DEVICE;
	}
	if (missed) {
		presses_menu(controls, MENU_UNPLUGGED, '\0');
	}
}

void controls_plug(struct controls *controls, int64_t now, int device,
		   const struct input_device *description) {
	assert(device >= 0 && device < INPUT_DEVICES_MAX);
	controls->now = MAX(controls->now, now);
	if (controls->devices[device].kind != INPUT_OTHER) {
		unplug(controls, device);
	}
	if (description == NULL) {
		return;
	}
	device_init(&controls->devices[device], description);
	if (controls->devices[device].kind == INPUT_PAD) {
		saved_mappings_migrate(&controls->saved_mappings, &controls->storage, description);
		apply_mapping(controls, device);
		seating_pad_came(&controls->seating, device, controls->devices[device].identity);
		presses_settle(controls);
	}
}

void controls_tick(struct controls *controls, int64_t now) {
	controls->now = MAX(controls->now, now);
	for (int button = 0; button < PUSH_BUTTONS; button++) {
		if (debounce_tick(&controls->contacts[button], controls->now)) {
			follow_contact(controls, button);
		}
	}
	holds_tick(controls);
}

int64_t controls_deadline(const struct controls *controls) {
	int64_t deadline = TIME_NEVER;
	for (int button = 0; button < PUSH_BUTTONS; button++) {
		deadline = MIN(deadline, debounce_deadline(&controls->contacts[button]));
	}
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		deadline = MIN(deadline, controls->holds[kind].due);
	}
	return deadline;
}

void controls_use(struct controls *controls, const struct game *game, int players) {
	players = game != NULL ? players : 0;
	if (game == controls->game && players == controls->players) {
		return;
	}
	controls->game = game;
	controls->players = players;
	load_keymap(controls);
	holds_end_all(controls);
	for (int i = 0; i <= SOURCE_PUSH_BUTTONS; i++) {
		controls->devices[i].used = i == controls->latest_device;
	}
	for (int player = 0; player < SEATS; player++) {
		controls->held[player] = presses_held(controls, player);
	}
}

uint32_t controls_held(const struct controls *controls, int player) {
	return controls->held[player];
}
