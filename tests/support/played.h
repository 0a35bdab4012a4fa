/* Games that were played before a test began, as entries of the history. */
#ifndef TESTS_SUPPORT_PLAYED_H
#define TESTS_SUPPORT_PLAYED_H

#include "baudcade/base/text.h"
#include "baudcade/saves/storage.h"

/* Appends a game with an id of its own. The fields are as in the file, so a space is %%20. */
void played_game(const struct storage *storage, const char *format, ...) PRINTF_LIKE(2);

/* A Sprint under the default rules. */
void played_sprint(const struct storage *storage, const char *name, int ms);

/* A match of Stack. The opponent's seat is "person", "bot" or "remote". */
void played_duel(const struct storage *storage, const char *name, bool won, const char *opponent,
		 const char *seat);

#endif
