/*
 * The games that the menus list and whose replays are kept: the best of each table, each
 * person's best in it, a win of theirs over each rival, the latest few and the favourites. It is
 * derived from the history an entry at a time, so its size does not follow the history's. A
 * computer's game never displaces a person's, in a table or among the latest.
 */
#ifndef BAUDCADE_SAVES_LEADERBOARD_H
#define BAUDCADE_SAVES_LEADERBOARD_H

#include "baudcade/base/text.h"
#include "baudcade/match/match.h"

#define SCORES_BEST 10
#define SCORES_RECENT_PEOPLE 20
#define SCORES_RECENT_BOTS 10
#define SCORES_RECENT (SCORES_RECENT_PEOPLE + SCORES_RECENT_BOTS)
#define SCORES_OWN_BESTS 64 /* a person's best is kept if it is among so many of its table's */
#define SCORES_FAVOURITES_MAX 200
#define SCORES_PARTNERS (GAME_SEATS_HERE_MAX - 1)
#define SCORES_MAX 4096
#define SCORES_TABLE_SIZE 56
#define SCORES_REPLAY_FOLDER "replays/"
#define SCORES_REPLAY_SIZE (SCORES_TABLE_SIZE + 32)

enum favourite {
	FAVOURITE_NEVER,
	FAVOURITE_YES,
	FAVOURITE_NO_LONGER, /* it stays until the next game, so that a slip can be put right */
};

struct score {
	uint64_t id;
	/* "game-mode-rules", in words, so that it outlives changes to the list of games. */
	char table[SCORES_TABLE_SIZE];
	uint32_t table_hash;
	enum game_best best; /* BEST_NONE if this game is in no table */
	enum match_result result;
	uint32_t points;
	uint32_t ms;
	uint32_t splits[GAME_SPLITS];
	uint8_t stars;  /* count before the points or the time */
	uint8_t beaten; /* the rung of the rival that a person beat in a duel with no help, or 0 */
	bool bot;
	bool opponent_is_here; /* a person at this board */
	bool only_own_best;    /* it has no place, and is not among the latest */
	char name[NAME_SIZE];
	char replay[SCORES_REPLAY_SIZE]; /* a name for the storage, or empty */
	char opponent[NAME_SIZE];        /* the first, or empty */
	char day[sizeof("2030-12-31")];  /* or empty */
	enum favourite favourite;
	/* The people in the other seats of a co-op game, for whom it counts too. Each may be empty.
	 */
	char partners[SCORES_PARTNERS][NAME_SIZE];
};

static inline bool score_is_a_time(const struct score *score) {
	return score->best == BEST_TIME || score->best == BEST_ENDURANCE;
}

/* Zeroed, it is empty. Entries past the count are never touched. */
struct leaderboard {
	int count;
	struct score entries[SCORES_MAX]; /* oldest first */
};

/* Indexed by game_best and by match_result, then NULL. */
extern const char *const scores_rank_words[];
extern const char *const scores_result_words[];

/* Adds the field of an entry that holds those splits which are not 0. */
void score_write_splits(const uint32_t splits[GAME_SPLITS], struct text *text);

/* A score from an entry of the history, if that is a game; and an entry that gives it back. */
bool score_read(struct score *score, const char *entry);
void score_write(const struct score *score, struct text *text);

/*
 * Adds the newest game, or replaces the one with its id. Calls `dropped`, unless that is NULL, for
 * each game that is no longer among the best or the latest.
 */
void leaderboard_add(struct leaderboard *board, const struct score *score,
		     void (*dropped)(void *context, const struct score *score), void *context);

/* Takes any entry of the history: a game as above, a mark on one, or a rename. */
void leaderboard_take(struct leaderboard *board, const char *entry,
		      void (*dropped)(void *context, const struct score *score), void *context);

/* The entry that marks a game as a favourite, or no longer. */
void score_write_favourite(const struct score *score, bool favourite, struct text *text);

const struct score *leaderboard_find(const struct leaderboard *board, uint64_t id);

/* The place in its table, from 1, or 0 if it has none. Computers come after all people. */
int leaderboard_place(const struct leaderboard *board, const struct score *score);

/* Each lists entries in order, the best or newest first, and returns how many. */
int leaderboard_best(const struct leaderboard *board, const char *table,
		     const struct score *found[SCORES_BEST]);
int leaderboard_recent(const struct leaderboard *board, const struct score *found[SCORES_RECENT]);

/* A person's best in a table, alone or as a partner, even if it has no place; or NULL. */
const struct score *leaderboard_own_best(const struct leaderboard *board, const char *table,
					 const char *name);

/* BIT() of the rung of each rival that a person has beaten in a game, under any rules. */
uint32_t leaderboard_beaten(const struct leaderboard *board, const struct game *game,
			    const char *name);

/* The newest first, with those that were favourites until just now. */
int leaderboard_favourites(const struct leaderboard *board,
			   const struct score *found[SCORES_FAVOURITES_MAX]);

#endif
