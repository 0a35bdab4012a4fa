/* Looking games, modes and buttons up by the names that people write. */
#include "baudcade/games/list.h"

const struct game *game_find(const char *name) {
	for (int i = 0; games[i] != NULL; i++) {
		if (text_equal(games[i]->name, name)) {
			return games[i];
		}
	}
	return NULL;
}

int game_find_goal(const struct game *game, const char *name) {
	for (int i = 0; i < game->goal_count; i++) {
		if (text_equal(game->goals[i].name, name)) {
			return i;
		}
	}
	return -1;
}

int game_find_mode(const struct game *game, const char *name) {
	for (int i = 0; i < game_mode_count(game); i++) {
		if (text_equal(game_mode(game, i).name, name)) {
			return i;
		}
	}
	return -1;
}

int game_find_button(const struct game *game, const char *name) {
	for (int i = 0; i < game->button_count; i++) {
		if (text_equal(game->buttons[i].name, name)) {
			return i;
		}
	}
	return -1;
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
		for (int i = 0; i < game_mode_count(game); i++) {
			text_add_item(problem, i, game_mode_count(game), game_mode(game, i).name);
		}
	}
	return mode;
}
