/* Telling another console about a game, and keeping a replica of one from what it tells. */
#ifndef GAMES_STACK_RECORDS_H
#define GAMES_STACK_RECORDS_H

#include "state.h"

/* As in struct game. A record that no game could have made is ignored. */
bool stack_emit(const void *state, struct record *record);
void stack_receive(void *state, int64_t now, const struct record *record);

#define CLASSIC_ROWS 18
#define CLASSIC_SIZE (2 * CLASSIC_ROWS + 1)

/* RECORD_CLASSIC: which cells of the lowest 18 rows are filled, and no more. */
void classic_encode(const struct stack *game, struct record *record);
void classic_decode(struct stack *replica, int64_t now, const struct record *record);

#endif
