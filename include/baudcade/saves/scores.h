/* Enters this console's games in the history, and answers for the leaderboard that follows. */
#ifndef BAUDCADE_SAVES_SCORES_H
#define BAUDCADE_SAVES_SCORES_H

#include "baudcade/saves/history.h"
#include "baudcade/saves/leaderboard.h"
#include "baudcade/saves/storage.h"

struct scores {
	const struct storage *storage;
	uint32_t session;
	uint32_t added;
	bool latest; /* the two below are of a game that is still on the screen */
	struct score latest_score;
	char latest_entry[HISTORY_ENTRY_SIZE];
	struct leaderboard board;
};

/* Takes zeroed memory. The session is random, and makes this run's ids its own. */
void scores_init(struct scores *scores, const struct storage *storage, uint32_t session);

/* Saves the viewer's game. The result names the file to keep its replay in. */
const struct score *scores_add(struct scores *scores, const struct match *match);

/* The latest game's entry, or NULL; and renaming that alone, which saves. */
const struct score *scores_latest(const struct scores *scores);
void scores_name_latest(struct scores *scores, const char *name);

/* Saves that a game is a favourite, or no longer. Returns false if there are too many already. */
bool scores_set_favourite(struct scores *scores, const struct score *score, bool favourite);

/* Gives all of a person's games so far another name, and saves that. */
void scores_rename(struct scores *scores, const char *name, const char *new_name);

/* As in leaderboard.h. */
int scores_place(const struct scores *scores, const struct score *score);
int scores_best(const struct scores *scores, const char *table,
		const struct score *found[SCORES_BEST]);

void scores_table_name(const struct game *game, int mode, int rules, char table[SCORES_TABLE_SIZE]);

#endif
