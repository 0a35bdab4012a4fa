/*
 * From devices to meaning: keyboards, pads and push buttons go in as evdev reports, and menu keys
 * and the game's buttons come out, by player.
 */
#ifndef BAUDCADE_INPUT_CONTROLS_H
#define BAUDCADE_INPUT_CONTROLS_H

#include "baudcade/input/input.h"
#include "baudcade/saves/settings.h"

enum menu_key {
	MENU_NONE,
	MENU_LEFT,
	MENU_RIGHT,
	MENU_UP,
	MENU_DOWN,
	MENU_CONFIRM,
	MENU_BACK, /* in a game: pause */
	MENU_ERASE,
	MENU_AIM,
	MENU_UNPLUGGED, /* a device that was in use has gone */
	MENU_TEACH,     /* a pad asks to be taught; never in a game */
};

/* What a player on their own can ask of any game, with keys and pad buttons of their choice. */
enum shortcut {
	SHORTCUT_NONE = -1,
	SHORTCUT_RETRY,
	SHORTCUT_UNDO,
	SHORTCUTS,
};

/* One thing that a person did. In a game, a key that is one of its buttons is no menu key. */
struct control {
	enum menu_key key; /* pressed, or for a direction repeating while it is held */
	uint32_t typed;    /* a printable Unicode character, in capitals; else 0 */
	enum shortcut shortcut;

	int button; /* of the game in use, or -1 */
	int player; /* 0 or 1 */
	bool pressed;
};

struct controls;

/* Memory comes zeroed. Every fresh press reaches `deliver`, even one with no meaning. */
size_t controls_size(void);
void controls_init(struct controls *controls, const struct settings *settings,
		   const struct storage *storage,
		   void (*deliver)(void *context, const struct control *control), void *context);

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
 * Chooses between the menus (NULL) and a game for one or two players. With one, every device plays.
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

/* For printing: leaves each button of each game with only the keys that it would get in play. */
void controls_settle_keys(struct settings *settings);

/* What the title screen should say about input, in at most 62 characters, or NULL. */
const char *controls_status(const struct controls *controls);

/* In place of a player: someone who is not sharing the board, with the device in use. */
#define CONTROLS_ALONE (-1)

/* Likewise "Up X", or nothing, on the device that has this player's seat. */
void controls_button_name(const struct controls *controls, const struct game *game, int player,
			  int button, struct text *text);

#endif
