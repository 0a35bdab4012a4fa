/* The date of a game, on boards that may not know it. No date is better than a wrong one. */
#ifndef PLATFORM_STORE_CALENDAR_H
#define PLATFORM_STORE_CALENDAR_H

#include <time.h>

#include "baudcade/saves/storage.h"

/*
 * Whether the clock may only have been carried on from the last shutdown. `root` is "" but in
 * tests. It reads files, so it may block.
 */
bool calendar_is_guess(const char *root);

/* Writes "" for a time at which the clock cannot have been set. */
void calendar_format(time_t time, char date[STORAGE_DATE_SIZE]);

#endif
