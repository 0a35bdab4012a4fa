/*
 * From devices to meaning: keyboards, pads and push buttons go in as evdev reports, and menu keys
 * and the game's buttons come out, by player.
 */
#ifndef BAUDCADE_INPUT_CONTROLS_H
#define BAUDCADE_INPUT_CONTROLS_H

#include "baudcade/input/keymap.h"
#include "baudcade/input/saved_mappings.h"

#define SEATS GAME_SEATS_HERE_MAX
#define NO_DEVICE (-1)

/* One thing that a person did. In a game, a key that is one of its buttons is no menu key. */
struct control {
	enum menu_key key; /* pressed, or for a direction repeating while it is held */
	uint32_t typed;    /* a printable Unicode character, in capitals; else 0 */
	enum shortcut shortcut;

	int button; /* of the game in use, or -1 */
	int player; /* below SEATS */
	bool pressed;
};

struct controls;

/* Memory comes zeroed. Every fresh press reaches `deliver`, even one with no meaning. */
size_t controls_size(void);
void controls_init(struct controls *controls, const struct saved_mappings *saved,
		   void (*deliver)(void *context, const struct control *control), void *context);

/* Copies the bindings, which may change at any time, over a running game too. */
void controls_bind(struct controls *controls, const struct bindings *bindings);
const struct bindings *controls_bindings(const struct controls *controls);

/* Copies keys that stand in for the bindings of their game. A keymap with no game ends that. */
void controls_lend_keys(struct controls *controls, const struct keymap *keymap);

/* `device` is below INPUT_DEVICES_MAX. NULL says that it has gone, and releases its buttons. */
void controls_plug(struct controls *controls, int64_t now, int device,
		   const struct input_device *description);
void controls_report(struct controls *controls, const struct input_report *report);

/*
 * Runs repeats, chords and debouncing. The console calls it at exactly the deadline, or at once if
 * a late report has left the deadline in the past.
 */
void controls_tick(struct controls *controls, int64_t now);
int64_t controls_deadline(const struct controls *controls);

/*
 * Chooses between the menus (NULL) and a game for up to SEATS players. With one, every device
 * plays. With more, a press takes any seat that is free.
 * Changing over delivers nothing, and may be done from within `deliver`.
 */
void controls_use(struct controls *controls, const struct game *game, int players);

/*
 * The game in use is over, and its players may not have noticed. Its buttons then work no menu
 * for as long as they go on being tapped. The menus come into view at `shown`.
 */
void controls_guard(struct controls *controls, int64_t shown);

/* BIT() of each button of the game in use that the player holds, whenever it went down. */
uint32_t controls_held(const struct controls *controls, int player);

enum key_role controls_key_role(const struct controls *controls, uint16_t code);

/* For hints, on the device in use: "Enter", "A". NULL if it has no such key. */
const char *controls_menu_name(const struct controls *controls, enum menu_key key);

/* Likewise "R" or "Hold Select", or nothing. */
void controls_shortcut_name(const struct controls *controls, const struct game *game,
			    enum shortcut shortcut, struct text *text);

/* What the title screen should say about input, in at most 62 characters, or NULL. */
const char *controls_status(const struct controls *controls);

/* In place of a player: someone who is not sharing the board, with the device in use. */
#define CONTROLS_ALONE (-1)

/* Likewise "Up X", or nothing, on the device that has this player's seat. */
void controls_button_name(const struct controls *controls, const struct game *game, int player,
			  int button, struct text *text);

/* Adds the names that these keys have in the keyboard's layout, or nothing. */
void controls_key_names(const struct controls *controls, const struct keys *keys,
			struct text *text);

/* How many devices of a kind are plugged in. */
int controls_count(const struct controls *controls, enum input_kind kind);

/* Where the latest press came from. */
struct press {
	int device; /* or NO_DEVICE */
	enum input_kind kind;
	uint16_t code; /* a key, or a pad's switch that is no button; a repeat has SWITCH_NONE */
};

struct press controls_latest(const struct controls *controls);

/* What is held down now does not go on to repeat. */
void controls_end_holds(struct controls *controls);

/* The seats, one for each person who shares the board. One that nothing plays from is free. */
int controls_seat_count(const struct controls *controls);

/* Drops seats from the end, or adds free ones. */
void controls_set_seat_count(struct controls *controls, int count);
void controls_remove_seat(struct controls *controls, int seat);

/* The seat of whoever made the latest press, or -1. Menu keys count as their half of a keyboard. */
int controls_latest_seat(const struct controls *controls, const struct game *game);

/*
 * Gives whoever made the latest press a free seat, or else a new one if there are fewer than
 * `most`, which may move later ones up. Returns it, or -1 if they have one or there is none. With
 * `other_half`, a key speaks for the other half of the keyboard if its own is seated.
 */
int controls_take_seat(struct controls *controls, const struct game *game, int most,
		       bool other_half);

/* The latest press as Left or Right in the menus, if it is a key that moves that way in a game. */
enum menu_key controls_latest_sideways(const struct controls *controls, const struct game *game);

/* What the seat's player plays with, or NULL while it is free. */
const char *controls_seat_name(const struct controls *controls, int seat);

/* The game_key_set that a seat plays with, or -1 if it is not at the keyboard. */
int controls_seat_key_set(const struct controls *controls, int seat);

/* Adds the names of some keys that would take a seat, or nothing if both halves have one. */
void controls_seat_keys(const struct controls *controls, const struct game *game,
			struct text *text);

/*
 * While teaching, no pad asks for it. `pad`, unless that is NO_DEVICE, has no mapping meanwhile, so
 * each of its switches is a press. A mapping that is saved comes into force when teaching ends.
 */
void controls_teach(struct controls *controls, bool teaching, int pad);
bool controls_switch_is_on(const struct controls *controls, int pad, uint16_t code);
void controls_save_mapping(struct controls *controls, int pad, const struct pad_mapping *mapping);
bool controls_has_mappings(const struct controls *controls);
void controls_forget_mappings(struct controls *controls);

/* NULL if there is no pad in that place. */
const char *controls_pad_name(const struct controls *controls, int pad);

#endif
