/* What a game says about itself: its status, its checksum, its results and the JSON summary. */
#ifndef GAMES_STACK_REPORT_H
#define GAMES_STACK_REPORT_H

#include "state.h"

/* As in struct game. */
struct game_status stack_status(const void *state, int player);
uint32_t stack_checksum(const void *state);
int stack_stats(const void *state, int player, int64_t ms, struct game_stat *stats);
void stack_summarise(const struct game_scene *scene, struct text *json);

#endif
