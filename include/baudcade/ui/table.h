/* The high-score tables, from their keys to words. */
#ifndef BAUDCADE_UI_TABLE_H
#define BAUDCADE_UI_TABLE_H

#include "baudcade/games/list.h"
#include "baudcade/saves/scores.h"

struct table {
	const struct game *game;
	int mode;
	int rules;
};

/* A key is "game-mode-rules", and perhaps more. The game is NULL if this build has no such mode. */
struct table table_named(const char *name);

/* Adds the game, the mode, and the rules unless they are the default. */
void table_describe(struct table table, struct text *text);

/* The same for any key, with its variant. Results that count by nothing are those of matches. */
void table_describe_results(const char *name, enum game_best best, struct text *text);

#endif
