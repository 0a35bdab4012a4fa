/*
 * A game that the computer plays in miniature, for a menu to show. It is a match of its own, silent
 * and apart from the runner, and it only moves while it is being drawn.
 */
#ifndef BAUDCADE_UI_PREVIEW_H
#define BAUDCADE_UI_PREVIEW_H

#include "baudcade/match/match.h"

#define PREVIEW_FRAME_MS 33

struct preview {
	struct match match;
	const struct game *game; /* NULL until the first begins */
	int rung;
	int64_t followed; /* on the console's clock */
	int64_t pressed_at[GAME_BUTTONS_MAX];
};

/* Takes zeroed memory, and borrows match_memory_size() bytes more. */
void preview_init(struct preview *preview, void *memory);

/* Brings it up to the clock, starting over for another game or rung and after a game's end. */
void preview_follow(struct preview *preview, const struct game *game, int rung, int64_t now);

/* A new game is run quickly through its empty beginning, and is not worth showing until then. */
bool preview_is_ready(const struct preview *preview, const struct game *game);

/* Whether its player has the button down, or had just now. */
bool preview_presses(const struct preview *preview, int button);

void preview_draw(const struct preview *preview, struct draw_list *list, struct area window,
		  int shrink);

/* The same of any scene. */
void preview_draw_scene(struct draw_list *list, const struct game *game,
			const struct game_scene *scene, struct area window, int shrink);

#endif
