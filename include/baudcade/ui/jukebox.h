/* The music of the menus: the theme, or the tune that the player is choosing for a game. */
#ifndef BAUDCADE_UI_JUKEBOX_H
#define BAUDCADE_UI_JUKEBOX_H

#include "baudcade/synth/sound.h"

/* It has faded out this long after the last key. The synthesiser keeps that time itself. */
#define JUKEBOX_TIMEOUT_MS 30000

struct ui;
struct menu;

/* Starts zeroed. */
struct jukebox {
	const struct tune *playing; /* or NULL */
	const struct tune *preview; /* or NULL. It lasts while the cursor stays on the picker */
	int depth, cursor;          /* where that is */
};

/* Plays what suits the screen, unless a match has the music. */
void jukebox_follow(struct ui *ui);

/* Somebody has pressed a key. */
void jukebox_wake(struct ui *ui);

/* Makes way for a match's music. */
void jukebox_stop(struct ui *ui);

/* Adds the item that chooses and previews the selected game's tune, if it has any. */
void jukebox_add_picker(struct menu *menu, const struct ui *ui);

#endif
