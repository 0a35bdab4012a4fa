/* The pictures of Dodge: the road, the figures beside it and the cover. */
#ifndef GAMES_DODGE_DRAW_H
#define GAMES_DODGE_DRAW_H

#include "baudcade/games/game.h"

void dodge_draw(struct draw_list *list, const struct game_scene *scene);
void dodge_draw_cover(struct draw_list *list, int x, int y);

#endif
