/* One player's grid with its tray beneath, and their effects. */
#ifndef GAMES_FIT_FIELD_H
#define GAMES_FIT_FIELD_H

#include "rules.h"

/* The top left of a grid and the side of its cells, in pixels. */
struct fit_frame {
	int x, y;
	int cell;
};

/* The tray adds a third to the height of the grid, and 10 pixels. */
void fit_draw_field(struct draw_list *list, const struct game_scene *scene, const struct fit *fit,
		    struct fit_frame frame);

/* Draws a shape with the top left of its box at the frame's. */
void fit_draw_shape(struct draw_list *list, const struct fit_shape *shape, struct fit_frame frame,
		    enum hue hue, enum cell_style style);

#endif
