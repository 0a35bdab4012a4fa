/* Stack on the screen. */
#ifndef GAMES_STACK_DRAW_H
#define GAMES_STACK_DRAW_H

#include "baudcade/games/game.h"

/* As in struct game. */
void stack_draw(struct draw_list *list, const struct game_scene *scene);
void stack_draw_cover(struct draw_list *list, int x, int y);

#endif
