/* For a game that draws two fields at most: how to show a match of more players. */
#ifndef BAUDCADE_GAMES_STANDINGS_H
#define BAUDCADE_GAMES_STANDINGS_H

#include "baudcade/games/game.h"

#define STANDINGS_COLUMNS 14

typedef uint32_t standings_score(const void *state);

/* The scene with only the viewer and then their best rival, by choice one who is still playing. */
struct game_scene standings_duel(const struct game_scene *scene, standings_score *score);

/* A row of text for each player, highest score first, from this column and row. */
void standings_draw(struct draw_list *list, const struct game_scene *scene, standings_score *score,
		    int column, int row);

#endif
