/* The games of a history as they stand today, after every amendment and rename. */
#ifndef BAUDCADE_PLATFORM_HISTORY_GAMES_H
#define BAUDCADE_PLATFORM_HISTORY_GAMES_H

typedef void history_taker(void *context, const char *entry);

/* Gives all of a history's entries, from the start. Returns 0 or an errno. */
typedef int history_lister(void *source, history_taker *take, void *context);

/*
 * Gives each game once, in the place of its first entry and with the fields of its last. It lists
 * the history twice, and holds about 32 bytes for each game meanwhile. Returns 0 or an errno.
 */
int history_games(history_lister *list, void *source, history_taker *take, void *context);

#endif
