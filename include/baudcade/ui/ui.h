/*
 * What every screen is handed: the stack of screens, the player's selection, and the parts of the
 * console, which screens use through those parts' own headers.
 */
#ifndef BAUDCADE_UI_UI_H
#define BAUDCADE_UI_UI_H

#include "baudcade/saves/settings.h"
#include "baudcade/ui/notices.h"
#include "baudcade/ui/screen.h"
#include "baudcade/ui/sounds.h"

/* What the player has picked on the way to a game. */
struct selection {
	const struct game *game;
	int mode;
	bool practice;
	int stage;
	char layout[GAME_POSITION_SIZE]; /* of that stage; empty for a game without stages */
};

struct ui {
	int64_t now;

	/* All are borrowed. */
	struct settings *settings;
	const struct storage *storage;
	struct controls *controls;
	struct scores *scores;
	struct play *play;
	struct cable *cable;
	struct lan *lan;
	struct console *console; /* for the parts that still take the whole console */

	struct selection selection;
	struct notices notices;
	struct screen_stack screens;
};

/* One of the menus' effects, now. */
void ui_sound(struct ui *ui, enum console_sound sound);

/* Shows a message over whatever screen is up, for a few seconds. */
void ui_notify(struct ui *ui, const char *format, ...) PRINTF_LIKE(2);

/* Sets a setting as a choice of the menus, and saves it. Returns false if the value is wrong. */
bool ui_choose(struct ui *ui, int id, const char *value);

/* The selected game and mode, with the settings in force and the selected stage. No seed yet. */
void ui_selected_setup(const struct ui *ui, struct game_setup *setup);
int ui_selected_rules(const struct ui *ui);

/* Lets the player pick a stage of the selected game if it has any, and then calls `then`. */
void stages_open(struct ui *ui, void (*then)(struct ui *ui));

#endif
