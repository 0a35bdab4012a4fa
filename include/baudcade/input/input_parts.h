/* The inside of struct controls, for this folder's files. */
#ifndef BAUDCADE_INPUT_INPUT_PARTS_H
#define BAUDCADE_INPUT_INPUT_PARTS_H

#include "baudcade/input/debounce.h"
#include "baudcade/input/keyboard_layout.h"
#include "baudcade/input/keymap.h"
#include "baudcade/input/saved_mappings.h"
#include "baudcade/input/seating.h"

#define NO_DEVICE (-1)
#define NO_KEYS (-1)
#define PUSH_BUTTONS (PAD_SOUTH + 1)

struct ui;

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
	bool owed; /* the press itself has not been delivered yet */
};

/* See controls_guard(). */
struct guard {
	struct keymap keymap; /* of the game that has ended */
	int players;
	int64_t shown;
	int64_t until;
};

/* What the screens of this folder remember. */
struct controls_pages {
	void (*seated)(struct ui *ui);

	const struct game *game; /* whose keys are listed */
	int set;
	struct binding binding; /* that waits for a key */
	bool replace;           /* its keys, rather than add to them */
	uint16_t disputed;      /* a key with another job, which a second press takes */

	int pad; /* the one on the teaching screen, or NO_DEVICE */
	int step;
	struct pad_mapping mapping; /* so far */
	int64_t give_up_at;
};

struct controls {
	const struct settings *settings;
	struct storage storage;
	void (*deliver)(void *context, const struct control *control);
	void *context;
	int64_t now;

	/* The last is all push buttons together, debounced. It is at SOURCE_PUSH_BUTTONS. */
	struct device devices[INPUT_DEVICES_MAX + 1];
	struct debounce contacts[PUSH_BUTTONS];
	struct saved_mappings saved_mappings;
	bool teaching;

	/* Of the latest press: hints show this device, and screens can ask for the very switch. */
	int latest_device;
	uint16_t latest_switch;
	struct hold holds[HOLD_KINDS];

	const struct game *game;
	int players;
	struct keymap keymap;
	uint32_t keymap_revision;
	struct seating seating;
	uint32_t held[SEATS];
	struct guard guard;
	struct keyboard_layout keyboard_layout;

	struct controls_pages pages;
};

/* controls.c */

/* After a change to the saved mappings or to `pages.pad`, which has none meanwhile. */
void controls_apply_mappings(struct controls *controls);

/* How many devices of a kind are plugged in. */
int controls_count(const struct controls *controls, enum input_kind kind);

/* presses.c */

/* Notes the device and switch of a fresh press, before it is delivered. */
void presses_note(struct controls *controls, int device, uint16_t code);

/* Delivers a press that is none of the game's buttons. */
void presses_menu(struct controls *controls, enum menu_key key, uint32_t typed);

/* The same for one that may be a shortcut. In the menus, their own keys come first. */
void presses_shortcut(struct controls *controls, enum menu_key key, uint32_t typed,
		      enum shortcut shortcut);

/* Whether to swallow a press that means these buttons of the game that has ended. */
bool presses_guard(struct controls *controls, uint32_t buttons);

/* Delivers a fresh press of a pad's button, which means `key` if it has no other job. */
void presses_pad(struct controls *controls, int number, enum pad_button button, enum menu_key key);

/* BIT() of the button of this pad that gives the shortcut to so many players, or 0. */
uint32_t presses_pad_shortcut(const struct controls *controls, const struct device *device,
			      int players, enum shortcut shortcut);

/* BIT() of each button of the pad that gives none, and so is free for the game. */
uint32_t presses_pad_free(const struct controls *controls, const struct device *device,
			  int players);

/* Delivers fresh presses of the game's buttons. Returns false if the source is not playing. */
bool presses_game(struct controls *controls, int source, uint32_t buttons);

/* Delivers the release of each button that nothing holds any longer. */
void presses_settle(struct controls *controls);

/* The buttons that a player's devices hold at this moment. */
uint32_t presses_held(const struct controls *controls, int player);

/* holds.c */

/* Starts a hold on the device of the latest press. Keys that do not repeat start none. */
void holds_start(struct controls *controls, enum hold_kind kind, enum menu_key key);
void holds_end(struct controls *controls, enum hold_kind kind, int device);
void holds_end_repeat(struct controls *controls, int device, enum menu_key key);
void holds_end_all(struct controls *controls);

/* Delivers the direction whose press was put off, if there is one. */
void holds_pay(struct controls *controls);

void holds_tick(struct controls *controls);

/* hints.c */

/* As controls_button_name(), on any source. */
void hints_name_button(const struct controls *controls, const struct game *game, int players,
		       int source, int button, struct text *text);

/* keyboard.c */

void keyboard_key(struct controls *controls, const struct input_report *report);

/* The set of keys that SOURCE_KEYS or SOURCE_SECOND_KEYS plays with, or NO_KEYS. */
int keyboard_set(const struct seating *seating, int players, int source);

/* BIT() of each of the game's buttons that a key presses: for one of those sources, or either. */
uint32_t keyboard_buttons(const struct keymap *keymap, const struct seating *seating, int players,
			  int source, uint16_t code);
uint32_t keyboard_any_buttons(const struct keymap *keymap, const struct seating *seating,
			      int players, uint16_t code);

/* The latest press was on a keyboard. */
bool keyboard_is_latest(const struct controls *controls);

/* BIT() of each of the game's buttons that one of those sources holds, on any keyboard. */
uint32_t keyboard_held(const struct controls *controls, int source);

/* pad.c */

void pad_switch(struct controls *controls, int number, uint16_t code, bool on);
void pad_axis(struct controls *controls, int number, uint16_t axis, int32_t value);

/* Acts on what the switches have come to, at the end of a report. */
void pad_sync(struct controls *controls, int number);

/* teach_screen.c */

/* With NO_DEVICE it first asks which pad. */
void teach_open_for(struct ui *ui, int pad);

#endif
