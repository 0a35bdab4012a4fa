/*
 * The games worth remembering: the latest few, and the best of each mode. Each has a line in the
 * scores file and a replay beside it, and loses both when it is neither any more.
 */
#ifndef CONSOLE_SCORES_H
#define CONSOLE_SCORES_H

#include "baudcade/console/match.h"
#include "baudcade/console/storage.h"

#define SCORES_BEST 10
#define SCORES_RECENT 20
#define SCORES_MAX 400
#define SCORES_REPLAY_SIZE_MAX ((int64_t)4 * 1024 * 1024)
#define SCORES_TABLE_SIZE 36

struct score {
	/* "game-mode-rules", in words, so that the file outlives changes to the list of games. */
	char table[SCORES_TABLE_SIZE];
	uint32_t serial;     /* counts up through all games played */
	enum game_best best; /* BEST_NONE if this game is in no table */
	enum match_result result;
	uint32_t points;
	uint32_t ms;
	uint32_t replay; /* its CRC, or 0 if it was not kept */
	char name[MATCH_NAME_SIZE];
};

struct scores {
	const struct storage *storage;
	uint32_t latest; /* the serial of the latest game added in this run */
	int count;
	struct score entries[SCORES_MAX];
};

/* Indexed by match_result, then NULL. */
extern const char *const scores_result_words[];

/* Takes zeroed memory. */
void scores_init(struct scores *scores, const struct storage *storage);

/* Remembers the viewer's game, and names its replay's file: "" if `replay` is 0. Save next. */
void scores_add(struct scores *scores, const struct match *match, uint32_t replay,
		char name[STORAGE_NAME_SIZE]);
void scores_save(struct scores *scores);

/* The latest game's entry, or NULL; and renaming it, which saves. */
const struct score *scores_latest(const struct scores *scores);
void scores_name_latest(struct scores *scores, const char *name);

/* The place in its table, from 1, or 0 if it has none. */
int scores_place(const struct scores *scores, const struct score *score);

/* Each lists entries in order, the best or newest first, and returns how many. */
int scores_best(const struct scores *scores, const char *table,
		const struct score *found[SCORES_BEST]);
int scores_recent(const struct scores *scores, const struct score *found[SCORES_RECENT]);

void scores_table_name(const struct game *game, int mode, int rules, char table[SCORES_TABLE_SIZE]);
void scores_replay_name(const struct score *score, char name[STORAGE_NAME_SIZE]);

#endif
