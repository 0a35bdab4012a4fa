#include "baudcade/games/list.h"

/* One line a game. Its folder defines `const struct game NAME_game`. */
#define EACH_GAME(GAME) \
	GAME(stack)     \
	GAME(fit)       \
	GAME(dodge)     \
	GAME(tanks)

#define DECLARE(name) extern const struct game name##_game;
#define LIST(name) &name##_game,

EACH_GAME(DECLARE)
const struct game *const games[] = {EACH_GAME(LIST) NULL};

_Static_assert(ARRAY_LENGTH(games) <= GAMES_MAX + 1, "raise GAMES_MAX");

int game_count(void) {
	int count = 0;
	while (games[count] != NULL) {
		count++;
	}
	return count;
}

int game_mode_against(const struct game *game, enum game_opponent opponent) {
	for (int i = 0; i < game->mode_count; i++) {
		if (game->modes[i].opponent == opponent) {
			return i;
		}
	}
	return -1;
}

int game_index(const struct game *game) {
	int index = 0;
	while (games[index] != game) {
		index++;
	}
	return index;
}

void game_setup_init(struct game_setup *setup, const struct game *game, int mode) {
	*setup = (struct game_setup){.mode = (uint8_t)mode};
	if (game->rules != NULL) {
		setup->rules = (uint8_t)game->rules->initial;
	}
	for (int i = 0; i < game->option_count; i++) {
		setup->options[i] = game->options[i].setting.initial;
	}
	if (game->stages != NULL) {
		TEXT_SET(setup->layout, "%s", game->stages->built_in[0].layout);
	}
}

bool game_check_layout(const struct game *game, const char *layout, struct game_problem *problem) {
	*problem = (struct game_problem){0};
	if (game->check_layout != NULL) {
		return game->check_layout(layout, problem);
	}
	problem->line = 1;
	TEXT_SET(problem->cause, "%s has no such line", game->title);
	return layout[0] == '\0';
}

bool game_uses_button(const struct game *game, int rules, int button) {
	return (game->buttons[button].idle_rules & BIT(rules)) == 0;
}
