/*
 * The history on disk. Beside it is an index: the leaderboard as it stood at a certain length of
 * the history. So only what was added since is ever read, and an index that is lost, damaged or of
 * another history costs nothing but the time to make it again.
 */
#ifndef PLATFORM_STORE_HISTORY_FILE_H
#define PLATFORM_STORE_HISTORY_FILE_H

#include "baudcade/platform/history_games.h"
#include "baudcade/saves/leaderboard.h"
#include "disk.h"

/* Past the first, the oldest games that are not on the leaderboard go, down to the second. */
#define HISTORY_SIZE_MAX ((int64_t)32 * 1024 * 1024)
#define HISTORY_SIZE_TRIMMED ((int64_t)28 * 1024 * 1024)

#define REPLAYS_BUDGET ((int64_t)256 * 1024 * 1024)

/*
 * Changes nothing, and takes no lock. What the index lacks is read only if that is at most so many
 * bytes. Returns true if history_file_add() has catching up to do.
 */
bool history_file_read(struct disk *disk, struct leaderboard *board, int64_t most);

/* Nor does this, which gives every game as history_games() does. */
int history_file_games(struct disk *disk, history_taker *give, void *context);

/* These are for the holder of disk_lock(). */

/*
 * Appends and flushes whole entries, if any, after the first release's scores if those are new.
 * Then it fills the leaderboard, and deletes the replays of games that these entries displaced.
 */
int history_file_add(struct disk *disk, const char *entries, struct leaderboard *board);

/* Deletes replays until the rest fit: computers' first, and those of the best places last. */
void history_file_limit_replays(struct disk *disk, const struct leaderboard *board, int64_t budget);

/* For a disk that is full. Returns true if that freed anything. */
bool history_file_drop_bot_replays(const struct disk *disk, const struct leaderboard *board);

#endif
