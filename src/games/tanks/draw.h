/* The pictures of Tanks: the battle, a maze's preview and the cover. */
#ifndef GAMES_TANKS_DRAW_H
#define GAMES_TANKS_DRAW_H

#include "baudcade/games/game.h"

void tanks_draw(struct draw_list *list, const struct game_scene *scene);
void tanks_draw_stage(struct draw_list *list, const char *position, int rules, int64_t now);
void tanks_draw_cover(struct draw_list *list, int x, int y);

#endif
