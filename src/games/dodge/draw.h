/* The pictures of Dodge, under each rule set. */
#ifndef GAMES_DODGE_DRAW_H
#define GAMES_DODGE_DRAW_H

#include "baudcade/games/game.h"

void dodge_draw_classic(struct draw_list *list, const struct game_scene *scene);
void dodge_draw_arcade(struct draw_list *list, const struct game_scene *scene);

#endif
