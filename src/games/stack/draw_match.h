/* A match on the screen: two wells, or a well and a crowd, with faces and figures round them. */
#ifndef GAMES_STACK_DRAW_MATCH_H
#define GAMES_STACK_DRAW_MATCH_H

#include "baudcade/games/game.h"

void stack_draw_match(struct draw_list *list, const struct game_scene *scene);

#endif
