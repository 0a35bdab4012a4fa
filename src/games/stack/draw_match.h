/* A match on the screen: two wells, or a well and a crowd, with faces and figures round them. */
#ifndef GAMES_STACK_DRAW_MATCH_H
#define GAMES_STACK_DRAW_MATCH_H

#include "draw_table.h"

void stack_draw_match(struct draw_list *list, const struct game_scene *scene);

/* The parts that other layouts of a match share. */
uint32_t versus_round(const struct game_scene *scene);
void versus_draw_face(const struct table *table, const struct field *field, int x, int y);
void versus_draw_well(const struct table *table, const struct field *field);
void versus_draw_stamp(const struct field *field);

#endif
