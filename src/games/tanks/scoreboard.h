/* The strip along the maze's top wall: each player's name and score, and how the match stands. */
#ifndef GAMES_TANKS_SCOREBOARD_H
#define GAMES_TANKS_SCOREBOARD_H

#include "state.h"

void scoreboard_draw(struct draw_list *list, const struct game_scene *scene,
		     const struct tanks *tanks);

/* The middle of the rightmost of the icons that a player's plate has room for. */
struct point scoreboard_powers_at(const struct tanks *tanks, int player);

#endif
