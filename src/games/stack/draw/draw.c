#include "parts.h"

#define COVER_CELL 15
#define COVER_CELLS (GAME_COVER_SIZE / COVER_CELL)

void stack_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->compact) {
		solo_draw_compact(list, scene);
	} else if (scene->count == 1) {
		solo_draw(list, scene);
	} else {
		duel_draw(list, scene);
	}
}

void stack_draw_cover(struct draw_list *list, int x, int y) {
	/* Small letters are the ghost. */
	static const char cover[COVER_CELLS][COVER_CELLS + 1] = {
		"........", "..TTT...", "...T....", "I.......",
		"I......L", "IZtttLLL", "IZZtSSOO", "JJZSS.OO",
	};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR_FIELD);
	for (int row = 0; row < COVER_CELLS; row++) {
		for (int column = 0; column < COVER_CELLS; column++) {
			char letter = cover[row][column];
			if (letter != '.') {
				draw_cell(list, x + column * COVER_CELL, y + row * COVER_CELL,
					  COVER_CELL, field_hue_of(piece_kind_of(letter)),
					  letter >= 'a' ? CELL_GHOST : CELL_SOLID);
			}
		}
	}
}
