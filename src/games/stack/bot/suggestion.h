/* Where the falling piece had best go, for a player who has asked to be shown. */
#ifndef GAMES_STACK_BOT_SUGGESTION_H
#define GAMES_STACK_BOT_SUGGESTION_H

#include "../state.h"

/* A place that needs no tuck or spin. Its kind is PIECE_NONE if there is nothing to show. */
struct piece suggestion_find(const struct stack *game);

#endif
