/* Picking one of the players, with any device; and drawing a player. */
#ifndef BAUDCADE_UI_PICKER_SCREEN_H
#define BAUDCADE_UI_PICKER_SCREEN_H

#include "baudcade/ui/ui.h"

#define PLAYER_FACE_DOTS 16
#define PICKER_GUESTS_NAME "That name is kept for guests: choose another."

struct picker {
	const char *title; /* a constant */
	const char *start; /* the name under the cursor at first, or NULL */
	/* Gets a player, who may be new, or NULL for a guest. It is not called on Back. */
	void (*then)(struct ui *ui, const char *name);
	/* Those who are in already are marked, and cannot be picked. May be NULL. */
	bool (*is_taken)(const struct ui *ui, const char *name);
	bool toggles; /* ...or they can, to be taken out again. It stays open */
	/* Adds a line to show under the cards. May be NULL. */
	void (*describe)(const struct ui *ui, struct text *text);
	bool stays_open; /* when `then` is called */
};

extern const struct screen picker_screen;

void picker_open(struct ui *ui, const struct picker *picker);

/* PLAYER_FACE_DOTS times the scale square. See profiles_look(). */
void picker_draw_face(struct draw_list *list, struct point centre, int scale, struct profile look);

/* The same for a game to draw. A guest has none. */
struct game_face picker_face(struct profile look);

#endif
