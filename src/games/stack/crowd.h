/* A card for each of many opponents: a name, a small well, and their target or their progress. */
#ifndef GAMES_STACK_CROWD_H
#define GAMES_STACK_CROWD_H

#include "field.h"

/* Two to seven opponents, to the right of x = 380. */
void crowd_draw(struct draw_list *list, const struct game_scene *scene);

#endif
