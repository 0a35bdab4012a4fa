#include "baudcade/ui/table.h"

#include <string.h>

void table_describe(struct table table, struct text *text) {
	const struct game *game = table.game;
	text_add(text, "%s " GLYPH_DOT " %s", game->title, game_mode(game, table.mode).title);
	if (game->rules != NULL && table.rules != game->rules->initial) {
		text_add(text, " (%s)", game->rules->choices[table.rules]);
	}
}

struct table table_named(const char *name) {
	char key[SCORES_TABLE_SIZE];
	TEXT_SET(key, "%s", name);
	for (char *dash = key; (dash = strchr(dash, '-')) != NULL;) {
		*dash = ' ';
	}
	char *rest = key;
	const struct game *game = game_find(text_next_word(&rest));
	int mode = game != NULL ? game_find_mode(game, text_next_word(&rest)) : -1;
	if (mode < 0) {
		return (struct table){0};
	}
	int32_t rules = game->rules != NULL ? game->rules->initial : 0;
	if (game->rules != NULL) {
		setting_parse(game->rules, text_next_word(&rest), &rules);
	}
	return (struct table){game, mode, rules};
}

void table_describe_results(const char *name, enum game_best best, struct text *text) {
	struct table table = table_named(name);
	if (table.game == NULL) {
		text_add(text, "%s", name);
		return;
	}
	char usual[SCORES_TABLE_SIZE];
	scores_table_name(table.game, table.mode, table.rules, usual);
	table_describe(table, text);
	if (strlen(name) > strlen(usual)) {
		text_add(text, " %s", name + strlen(usual) + 1);
	}
	if (best == BEST_NONE && game_mode(table.game, table.mode).opponent == OPPONENT_NONE) {
		text_add(text, " matches");
	}
}
