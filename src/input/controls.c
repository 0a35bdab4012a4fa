/* Reports become presses and releases here: by kind of device, by player, and over time. */
#include "baudcade/input/controls.h"

#include <assert.h>
#include <string.h>

#include "debounce.h"
#include "sources.h"

#define PUSH_BUTTONS (PAD_SOUTH + 1)
#define CHORD (BIT(PAD_LEFT) | BIT(PAD_RIGHT))
#define REPEAT_EVERY_MS 80

/* Longer than the gap between the taps of someone who is still firing or dropping. */
#define GUARD_QUIET_MS 700

/* Something that happens if a person keeps holding on. */
enum hold_kind {
	HOLD_REPEAT, /* a direction in the menus */
	HOLD_CHORD,  /* Left with Right, where there is no button for going back */
	HOLD_TEACH,  /* any other button of a pad in the menus, since its mapping may be wrong */
	HOLD_RETRY,  /* a button of a pad that is both Undo and Retry */
	HOLD_KINDS,
};

struct hold {
	int64_t due; /* or TIME_NEVER */
	enum menu_key key;
	int device;
	bool deferred; /* the press itself has not been delivered yet */
};

/* See controls_guard(). */
struct guard {
	struct keymap keymap; /* of the game that has ended */
	int players;
	int64_t shown;
	int64_t until;
};

struct controls {
	void (*deliver)(void *context, const struct control *control);
	void *context;
	int64_t now;

	struct sources sources;
	struct debounce contacts[PUSH_BUTTONS];
	uint16_t latest_switch;
	struct hold holds[HOLD_KINDS];
	uint32_t held[SEATS]; /* as delivered */
	struct guard guard;

	struct saved_mappings saved_mappings;
	bool teaching;
	int unmapped_pad; /* see controls_teach() */
};

static const int delays_ms[HOLD_KINDS] = {
	[HOLD_REPEAT] = 350,
	[HOLD_CHORD] = 500,
	[HOLD_TEACH] = 3000,
	[HOLD_RETRY] = 500,
};

/* Notes the device and switch of a fresh press, before it is delivered. */
static void note_press(struct controls *controls, int device, uint16_t code) {
	controls->sources.latest_device = device;
	controls->latest_switch = code;
	controls->sources.devices[device].used = true;
	controls->holds[HOLD_REPEAT].due = TIME_NEVER;
}

/* The same for one that may be a shortcut. In the menus, their own keys come first. */
static void deliver_shortcut(struct controls *controls, enum menu_key key, uint32_t typed,
			     enum shortcut shortcut) {
	bool navigates = controls->sources.game == NULL && key >= MENU_LEFT && key <= MENU_BACK;
	struct control control = {key, typed, navigates ? SHORTCUT_NONE : shortcut, .button = -1,
				  .pressed = true};
	controls->deliver(controls->context, &control);
}

/* Delivers a press that is none of the game's buttons. */
static void deliver_menu(struct controls *controls, enum menu_key key, uint32_t typed) {
	deliver_shortcut(controls, key, typed, SHORTCUT_NONE);
}

static bool repeats(const struct controls *controls, enum menu_key key) {
	return controls->sources.game == NULL && key >= MENU_LEFT && key <= MENU_DOWN;
}

/* Starts a hold on the device of the latest press. Keys that do not repeat start none. */
static void start_hold(struct controls *controls, enum hold_kind kind, enum menu_key key) {
	if (kind != HOLD_REPEAT || repeats(controls, key)) {
		controls->holds[kind] =
			(struct hold){controls->now + delays_ms[kind], key,
				      controls->sources.latest_device, .deferred = false};
	}
}

static void end_hold(struct controls *controls, enum hold_kind kind, int device) {
	if (controls->holds[kind].device == device) {
		controls->holds[kind].due = TIME_NEVER;
	}
}

static void end_repeat(struct controls *controls, int device, enum menu_key key) {
	if (controls->holds[HOLD_REPEAT].key == key) {
		end_hold(controls, HOLD_REPEAT, device);
	}
}

void controls_end_holds(struct controls *controls) {
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		controls->holds[kind].due = TIME_NEVER;
	}
}

/* Delivers the direction whose press was put off, if there is one. */
static void deliver_deferred(struct controls *controls) {
	struct hold *hold = &controls->holds[HOLD_REPEAT];
	if (hold->deferred && hold->due != TIME_NEVER) {
		hold->deferred = false;
		deliver_menu(controls, hold->key, '\0');
	}
}

static void tick_holds(struct controls *controls) {
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		struct hold *hold = &controls->holds[kind];
		if (hold->due > controls->now) {
			continue;
		}
		hold->due = kind == HOLD_REPEAT ? controls->now + REPEAT_EVERY_MS : TIME_NEVER;
		hold->deferred = false;
		controls->sources.latest_device = hold->device;
		controls->latest_switch = SWITCH_NONE;
		deliver_shortcut(controls, hold->key, 0,
				 kind == HOLD_RETRY ? SHORTCUT_RETRY : SHORTCUT_NONE);
	}
}

void controls_guard(struct controls *controls, int64_t shown) {
	if (controls->sources.game != NULL) {
		controls->guard = (struct guard){controls->sources.keymap,
						 controls->sources.players, shown, shown};
	}
}

/* Whether to swallow a press that means these buttons of the game that has ended. */
static bool is_guarded(struct controls *controls, uint32_t buttons) {
	struct guard *guard = &controls->guard;
	if (controls->sources.game != NULL) {
		/* A new game has begun, and its pause menu is not to be guarded. */
		guard->keymap.game = NULL;
	}
	if (guard->keymap.game == NULL || controls->now >= guard->until) {
		return false;
	}
	if (buttons == 0) {
		/* Any other key shows that the player has seen the menu. */
		guard->until = guard->shown;
		return false;
	}
	/* Directions do not keep it up, or a player could move about a menu that never answered. */
	if (!guard->keymap.game->buttons[__builtin_ctz(buttons)].direction) {
		guard->until = MAX(guard->until, controls->now + GUARD_QUIET_MS);
	}
	return true;
}

static void deliver_button(struct controls *controls, int player, int button, bool pressed) {
	controls->held[player] &= ~BIT(button);
	controls->held[player] |= pressed ? BIT(button) : 0;
	struct control control = {
		.shortcut = SHORTCUT_NONE, .button = button, .player = player, .pressed = pressed};
	controls->deliver(controls->context, &control);
}

/* Delivers fresh presses of the game's buttons. Returns false if the source is not playing. */
static bool deliver_presses(struct controls *controls, int source, uint32_t buttons) {
	struct sources *sources = &controls->sources;
	if (buttons == 0) {
		return false;
	}
	if (sources->players > 1) {
		seating_take(&sources->seating, source);
	}
	int player = sources_player(sources, source);
	/* Any delivery may end the game. */
	const struct game *game = sources->game;
	for (int button = 0; player >= 0 && button < GAME_BUTTONS_MAX; button++) {
		/* A second key for a button that is down presses it afresh, and is not lost. */
		if ((buttons & controls->held[player] & BIT(button)) != 0) {
			deliver_button(controls, player, button, false);
		}
		if ((buttons & BIT(button)) != 0 && sources->game == game) {
			deliver_button(controls, player, button, true);
		}
	}
	return player >= 0;
}

/* Delivers the release of each button that nothing holds any longer. */
static void deliver_releases(struct controls *controls) {
	for (int player = 0; player < controls->sources.players; player++) {
		uint32_t still = sources_held(&controls->sources, player);
		for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
			if ((controls->held[player] & ~still & BIT(button)) != 0) {
				deliver_button(controls, player, button, false);
			}
		}
	}
}

static enum input_level level_of(const struct device *device) {
	if (device_is_on(device, KEY_RIGHTALT)) {
		return INPUT_ALTGR;
	}
	bool shift = device_is_on(device, KEY_LEFTSHIFT) || device_is_on(device, KEY_RIGHTSHIFT);
	return shift ? INPUT_SHIFT : INPUT_PLAIN;
}

static void press_key(struct controls *controls, const struct input_report *report) {
	struct sources *sources = &controls->sources;
	uint16_t code = report->code;
	note_press(controls, report->device, code);
	uint32_t typed = keyboard_layout_type(&sources->keyboard_layout, report,
					      level_of(&sources->devices[report->device]));
	bool played = false;
	for (int source = SOURCE_KEYS; source <= SOURCE_SECOND_KEYS; source++) {
		played |= deliver_presses(controls, source,
					  sources_key_buttons(&sources->keymap, &sources->seating,
							      sources->players, source, code));
	}
	const struct guard *guard = &controls->guard;
	if (played ||
	    is_guarded(controls, sources_any_key_buttons(&guard->keymap, &sources->seating,
							 guard->players, code))) {
		return;
	}
	enum menu_key key = keymap_menu_key(code);
	start_hold(controls, HOLD_REPEAT, key);
	deliver_shortcut(controls, key, typed,
			 (enum shortcut)keymap_find(&sources->keymap, KEYS_SHORTCUTS, code).button);
}

static void report_keyboard(struct controls *controls, const struct input_report *report) {
	bool down = report->value != 0;
	/* A character that no key accounts for is never held. */
	if (report->code != KEY_RESERVED &&
	    !device_set(&controls->sources.devices[report->device], report->code, down)) {
		return;
	}
	if (down) {
		press_key(controls, report);
	} else {
		end_repeat(controls, report->device, keymap_menu_key(report->code));
		deliver_releases(controls);
	}
}

/* Delivers a fresh press of a pad's button, which means `key` if it has no other job. */
static void deliver_pad(struct controls *controls, int number, enum pad_button button,
			enum menu_key key) {
	struct sources *sources = &controls->sources;
	const struct device *device = &sources->devices[number];
	const struct guard *guard = &controls->guard;
	if (deliver_presses(controls, number,
			    sources_pad_buttons(sources, device, sources->game, sources->players,
						BIT(button)))) {
		return;
	}
	if (is_guarded(controls, sources_pad_buttons(sources, device, guard->keymap.game,
						     guard->players, BIT(button)))) {
		end_hold(controls, HOLD_REPEAT, number);
		return;
	}
	enum shortcut shortcut = sources_shortcut_of(sources, device, button);
	if (shortcut == SHORTCUT_UNDO && sources_pad_shortcut(sources, device, sources->players,
							      SHORTCUT_RETRY) == BIT(button)) {
		start_hold(controls, HOLD_RETRY, MENU_NONE);
	}
	deliver_shortcut(controls, key, 0, shortcut);
}

static bool is_in_chord(const struct device *device, enum pad_button button) {
	return (BIT(button) & CHORD) != 0 && pad_mapping_needs_chord(&device->mapping);
}

static void press_button(struct controls *controls, int number, enum pad_button button) {
	struct device *device = &controls->sources.devices[number];
	note_press(controls, number, SWITCH_NONE);
	enum menu_key key =
		pad_mapping_menu_key(&device->mapping, button, controls->sources.game != NULL);
	bool in_chord = is_in_chord(device, button);
	if (in_chord && (device->held & CHORD) == CHORD) {
		start_hold(controls, HOLD_CHORD, MENU_BACK);
	} else {
		start_hold(controls, HOLD_REPEAT, key);
		/* Leaving a menu must not change a setting, so these wait to show what they are. */
		controls->holds[HOLD_REPEAT].deferred = in_chord;
	}
	deliver_pad(controls, number, button, in_chord ? MENU_NONE : key);
}

static void release_button(struct controls *controls, int number, enum pad_button button) {
	struct device *device = &controls->sources.devices[number];
	device_release(device, controls->now, button);
	if (is_in_chord(device, button)) {
		deliver_deferred(controls);
	}
	end_repeat(controls, number, pad_mapping_menu_key(&device->mapping, button, false));
	if ((BIT(button) & CHORD) != 0) {
		end_hold(controls, HOLD_CHORD, number);
	} else if (BIT(button) ==
		   sources_pad_shortcut(&controls->sources, device, 1, SHORTCUT_RETRY)) {
		end_hold(controls, HOLD_RETRY, number);
	}
	deliver_releases(controls);
}

/* Acts on what the switches have come to, at the end of a report. */
static void sync_pad(struct controls *controls, int number) {
	struct device *device = &controls->sources.devices[number];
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
	if (code >= KEY_CNT && number != controls->unmapped_pad) {
		return;
	}
	bool unknown = device_is_unknown(&controls->sources.devices[number]);
	bool offer = unknown && controls->sources.game == NULL && !controls->teaching;
	note_press(controls, number, code);
	deliver_menu(controls, offer ? MENU_TEACH : MENU_NONE, '\0');
}

static void switch_on(struct controls *controls, int number, uint16_t code) {
	struct device *device = &controls->sources.devices[number];
	int button = pad_mapping_find(&device->mapping, code);
	bool direction = button >= PAD_LEFT && button <= PAD_DOWN;
	device->fresh = code;
	if (button >= 0 && !is_in_chord(device, button)) {
		deliver_deferred(controls);
	}
	if (device->kind == INPUT_PAD && code < KEY_CNT && !direction &&
	    controls->sources.game == NULL && !controls->teaching) {
		note_press(controls, number, code);
		start_hold(controls, HOLD_TEACH, MENU_TEACH);
	}
	if (button < 0) {
		press_spare(controls, number, code);
	}
}

static void set_switch(struct controls *controls, int number, uint16_t code, bool on) {
	struct device *device = &controls->sources.devices[number];
	if (!on && code == device->fresh) {
		/* A tap within one report is still a tap. */
		sync_pad(controls, number);
	}
	if (!device_set(device, code, on)) {
		return;
	}
	if (on) {
		switch_on(controls, number, code);
	} else {
		end_hold(controls, HOLD_TEACH, number);
	}
}

static void set_axis(struct controls *controls, int number, uint16_t axis, int32_t value) {
	int side = device_axis_side(&controls->sources.devices[number], axis, value);
	set_switch(controls, number, (uint16_t)SWITCH_LOW(axis), side < 0);
	set_switch(controls, number, (uint16_t)SWITCH_HIGH(axis), side > 0);
}

/* Passes a debounced push button on, as a switch of the pad that they all make up. */
static void follow_contact(struct controls *controls, int button) {
	set_switch(controls, SOURCE_PUSH_BUTTONS, push_button_mapping.switches[button][0],
		   controls->contacts[button].pressed);
	sync_pad(controls, SOURCE_PUSH_BUTTONS);
}

static void report_contact(struct controls *controls, const struct input_report *report) {
	int button = pad_mapping_find(&push_button_mapping, report->code);
	bool closed = report->value != 0;
	if (button >= 0 &&
	    device_set(&controls->sources.devices[report->device], report->code, closed)) {
		/* By the kernel's stamp: edges that are read late are no closer than they were. */
		debounce_edge(&controls->contacts[button], report->time, closed);
		follow_contact(controls, button);
	}
}

static void report_key(struct controls *controls, const struct input_report *report) {
	switch (controls->sources.devices[report->device].kind) {
	case INPUT_KEYBOARD:
		report_keyboard(controls, report);
		break;
	case INPUT_PUSH_BUTTONS:
		report_contact(controls, report);
		break;
	case INPUT_PAD:
		set_switch(controls, report->device, report->code, report->value != 0);
		break;
	case INPUT_OTHER:
		break;
	}
}

void controls_report(struct controls *controls, const struct input_report *report) {
	assert(report->device < INPUT_DEVICES_MAX);
	controls->now = MAX(controls->now, report->time);
	bool pad = controls->sources.devices[report->device].kind == INPUT_PAD;
	if (report->type == EV_KEY && report->code < KEY_CNT) {
		report_key(controls, report);
	} else if (report->type == INPUT_LAYOUT) {
		keyboard_layout_set(&controls->sources.keyboard_layout, report);
	} else if (pad && report->type == EV_ABS && report->code < INPUT_AXES) {
		set_axis(controls, report->device, report->code, report->value);
	} else if (pad && report->type == EV_SYN) {
		sync_pad(controls, report->device);
	}
}

static void apply_mapping(struct controls *controls, int number) {
	struct device *device = &controls->sources.devices[number];
	device->mapping = device->description.mapping;
	saved_mappings_apply(&controls->saved_mappings, &device->description, &device->mapping);
	if (number == controls->unmapped_pad) {
		device->mapping = (struct pad_mapping){0};
	}
	/* What is down already is no fresh press. */
	device->held = device_read_buttons(device);
	device->rolled = 0;
}

/* After a change to the saved mappings or to the pad that is being mapped. */
static void apply_mappings(struct controls *controls) {
	controls_end_holds(controls);
	for (int i = 0; i < INPUT_DEVICES_MAX; i++) {
		if (controls->sources.devices[i].kind == INPUT_PAD) {
			apply_mapping(controls, i);
		}
	}
}

static void release_all(struct controls *controls, int number) {
	struct device *device = &controls->sources.devices[number];
	for (uint16_t code = 0; device->kind == INPUT_PUSH_BUTTONS && code < KEY_CNT; code++) {
		report_contact(controls, &(struct input_report){controls->now, (uint8_t)number,
								EV_KEY, code, 0});
	}
	memset(device->switches, 0, sizeof(device->switches));
	device->held = 0;
	for (int kind = 0; kind < HOLD_KINDS; kind++) {
		end_hold(controls, kind, number);
	}
	deliver_releases(controls);
}

static void unplug(struct controls *controls, int number) {
	struct sources *sources = &controls->sources;
	struct device *device = &sources->devices[number];
	bool missed = sources_is_in_use(sources, number);
	release_all(controls, number);
	seating_pad_left(&sources->seating, number, device->identity);
	*device = (struct device){.kind = INPUT_OTHER};
	if (sources->latest_device == number) {
		sources->latest_device = NO_DEVICE;
	}
	if (missed) {
		deliver_menu(controls, MENU_UNPLUGGED, '\0');
	}
}

void controls_plug(struct controls *controls, int64_t now, int device,
		   const struct input_device *description) {
	struct sources *sources = &controls->sources;
	assert(device >= 0 && device < INPUT_DEVICES_MAX);
	controls->now = MAX(controls->now, now);
	if (sources->devices[device].kind != INPUT_OTHER) {
		unplug(controls, device);
	}
	if (description == NULL) {
		return;
	}
	device_init(&sources->devices[device], description);
	if (sources->devices[device].kind == INPUT_PAD) {
		saved_mappings_migrate(&controls->saved_mappings, description);
		apply_mapping(controls, device);
		seating_pad_came(&sources->seating, device, sources->devices[device].identity);
		deliver_releases(controls);
	}
}

size_t controls_size(void) {
	return sizeof(struct controls);
}

void controls_init(struct controls *controls, const struct saved_mappings *saved,
		   void (*deliver)(void *context, const struct control *control), void *context) {
	struct sources *sources = &controls->sources;
	controls->saved_mappings = *saved;
	controls->deliver = deliver;
	controls->context = context;
	controls->now = INT64_MIN;
	sources->latest_device = NO_DEVICE;
	controls->unmapped_pad = NO_DEVICE;
	sources->devices[INPUT_DEVICE_HOST].kind = INPUT_KEYBOARD;
	sources->devices[SOURCE_PUSH_BUTTONS].kind = INPUT_PUSH_BUTTONS;
	sources->devices[SOURCE_PUSH_BUTTONS].mapping = push_button_mapping;
	for (int button = 0; button < PUSH_BUTTONS; button++) {
		debounce_init(&controls->contacts[button]);
	}
	controls_end_holds(controls);
}

void controls_tick(struct controls *controls, int64_t now) {
	controls->now = MAX(controls->now, now);
	for (int button = 0; button < PUSH_BUTTONS; button++) {
		if (debounce_tick(&controls->contacts[button], controls->now)) {
			follow_contact(controls, button);
		}
	}
	tick_holds(controls);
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
	struct sources *sources = &controls->sources;
	players = game != NULL ? players : 0;
	if (game == sources->game && players == sources->players) {
		return;
	}
	sources->game = game;
	sources->players = players;
	if (players > 1) {
		seating_resize(&sources->seating, players);
	}
	sources->keymap = *sources_keymap(sources, game);
	controls_end_holds(controls);
	for (int i = 0; i <= SOURCE_PUSH_BUTTONS; i++) {
		sources->devices[i].used = i == sources->latest_device;
	}
	for (int player = 0; player < SEATS; player++) {
		controls->held[player] = sources_held(sources, player);
	}
}

uint32_t controls_held(const struct controls *controls, int player) {
	return controls->held[player];
}

void controls_bind(struct controls *controls, const struct bindings *bindings) {
	struct sources *sources = &controls->sources;
	sources->bindings = *bindings;
	sources->keymap = *sources_keymap(sources, sources->game);
}

void controls_lend_keys(struct controls *controls, const struct keymap *keymap) {
	struct sources *sources = &controls->sources;
	sources->lent = *keymap;
	sources->keymap = *sources_keymap(sources, sources->game);
}

const struct bindings *controls_bindings(const struct controls *controls) {
	return &controls->sources.bindings;
}

const struct sources *controls_sources(const struct controls *controls) {
	return &controls->sources;
}

struct press controls_latest(const struct controls *controls) {
	int number = controls->sources.latest_device;
	return (struct press){
		number, number != NO_DEVICE ? controls->sources.devices[number].kind : INPUT_OTHER,
		controls->latest_switch};
}

int controls_seat_count(const struct controls *controls) {
	return controls->sources.seating.count;
}

void controls_set_seat_count(struct controls *controls, int count) {
	seating_resize(&controls->sources.seating, count);
}

void controls_remove_seat(struct controls *controls, int seat) {
	seating_remove(&controls->sources.seating, seat);
}

static int other_half_of(int source) {
	return source == SOURCE_KEYS ? SOURCE_SECOND_KEYS : SOURCE_KEYS;
}

int controls_latest_seat(const struct controls *controls, const struct game *game) {
	const struct sources *sources = &controls->sources;
	struct press press = controls_latest(controls);
	/* A key that repeats is one of the arrows. */
	press.code = press.code == SWITCH_NONE ? KEY_LEFT : press.code;
	int source = sources_of_press(sources, game, press);
	int seat = source != SOURCE_NONE ? seating_find(&sources->seating, source) : -1;
	return seat < 0 && source >= SOURCE_KEYS
		       ? seating_find(&sources->seating, other_half_of(source))
		       : seat;
}

enum menu_key controls_latest_sideways(const struct controls *controls, const struct game *game) {
	const struct keymap *keymap = sources_keymap(&controls->sources, game);
	struct press press = controls_latest(controls);
	uint32_t buttons = keymap_buttons(keymap, KEYS_PLAYER_1, press.code) |
			   keymap_buttons(keymap, KEYS_PLAYER_2, press.code);
	if (press.kind != INPUT_KEYBOARD || buttons == 0) {
		return MENU_NONE;
	}
	uint32_t pad = game->buttons[__builtin_ctz(buttons)].pad;
	return pad == BIT(PAD_LEFT) ? MENU_LEFT : pad == BIT(PAD_RIGHT) ? MENU_RIGHT : MENU_NONE;
}

int controls_take_seat(struct controls *controls, const struct game *game, int most,
		       bool other_half) {
	struct seating *seating = &controls->sources.seating;
	int source = sources_of_press(&controls->sources, game, controls_latest(controls));
	if (other_half && source >= SOURCE_KEYS && seating_find(seating, source) >= 0) {
		source = other_half_of(source);
	}
	if (source == SOURCE_NONE || seating_find(seating, source) >= 0) {
		return -1;
	}
	int seat = seating_take(seating, source);
	return seat < 0 && seating->count < most ? seating_add(seating, source) : seat;
}

void controls_teach(struct controls *controls, bool teaching, int pad) {
	controls->teaching = teaching;
	controls->unmapped_pad = pad;
	apply_mappings(controls);
}

bool controls_switch_is_on(const struct controls *controls, int pad, uint16_t code) {
	return device_is_on(&controls->sources.devices[pad], code);
}

void controls_save_mapping(struct controls *controls, int pad, const struct pad_mapping *mapping) {
	saved_mappings_add(&controls->saved_mappings, &controls->sources.devices[pad].description,
			   mapping);
}

bool controls_has_mappings(const struct controls *controls) {
	return saved_mappings_any(&controls->saved_mappings);
}

void controls_forget_mappings(struct controls *controls) {
	saved_mappings_clear(&controls->saved_mappings);
	apply_mappings(controls);
}
