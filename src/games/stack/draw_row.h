/* Three or four who share one screen: equal wells in a row, over the wire for their attacks. */
#ifndef GAMES_STACK_DRAW_ROW_H
#define GAMES_STACK_DRAW_ROW_H

#include "baudcade/games/game.h"

void stack_draw_row(struct draw_list *list, const struct game_scene *scene);

#endif
