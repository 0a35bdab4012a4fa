/* What stands beside the Arcade road: the view, each driver's card and the way still to go. */
#ifndef GAMES_DODGE_PANEL_H
#define GAMES_DODGE_PANEL_H

#include "arcade.h"
#include "strip.h"

#define PANEL_LEFT 400

static inline enum hue panel_power_up_hue(enum pickup pickup) {
	return pickup == PICKUP_SHIELD   ? HUE_BLUE
	       : pickup == PICKUP_MAGNET ? HUE_PURPLE
					 : HUE_GREEN;
}

/* Whether to show a thing that lasts so many more rows. It blinks as they run out. */
static inline bool panel_shows_timed(int rows) {
	return rows > 2 * ROAD_GATE_ROWS || rows % ROAD_GATE_ROWS != 0;
}

void panel_draw(struct draw_list *list, const struct game_scene *scene);

#endif
