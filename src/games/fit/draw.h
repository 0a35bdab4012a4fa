/* The pictures of Fit: grids, trays, the figures beside them and the cover. */
#ifndef GAMES_FIT_DRAW_H
#define GAMES_FIT_DRAW_H

#include "baudcade/games/game.h"

void fit_draw(struct draw_list *list, const struct game_scene *scene);
void fit_draw_cover(struct draw_list *list, int x, int y);

#endif
