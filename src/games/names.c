/* Looking games and modes up by the names that people write. */
#include "baudcade/games/list.h"

int game_count(void) {
	int count = 0;
	while (games[count] != NULL) {
		count++;
	}
	return count;
}

const struct game *game_named(const char *name, struct text *problem) {
	const struct game *game = game_find(name);
	if (game == NULL) {
		text_add(problem, "there is no game \"%.24s\"; use ", name);
		for (int i = 0; games[i] != NULL; i++) {
			text_add_item(problem, i, game_count(), games[i]->name);
		}
	}
	return game;
}

int game_mode_named(const struct game *game, const char *name, struct text *problem) {
	int mode = game_find_mode(game, name);
	if (mode < 0) {
		text_add(problem, "%s has no mode \"%.24s\"; use ", game->title, name);
		for (int i = 0; i < game->mode_count; i++) {
			text_add_item(problem, i, game->mode_count, game->modes[i].name);
		}
	}
	return mode;
}
