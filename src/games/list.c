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

static const struct game_mode versus_modes[] = {
	[OPPONENT_CPU] = {"cpu", "Against the computer", "Eleven rivals to beat."},
	[OPPONENT_LOCAL] = {"local", "Two to four players",
			    "People and computers at this board, alone or in teams."},
	[OPPONENT_CABLE] = {"cable", "Over the cable",
			    "Play the board at the other end of the serial cable."},
	[OPPONENT_LAN] = {"lan", "On the network", "Two to eight players on one switch or Wi-Fi."},
};

struct game_mode game_mode_of(const struct game *game, int goal, enum game_opponent opponent) {
	const struct game_goal *row = &game->goals[goal];
	struct game_mode mode = {.name = row->name, .title = row->title, .help = row->help};
	if (opponent == OPPONENT_NONE) {
		mode.best = row->kind == GOAL_PLAIN ? row->best : BEST_NONE;
	} else if (goal == game->versus_goal) {
		mode = versus_modes[opponent];
		if (opponent == OPPONENT_LAN && game->players_max == 2) {
			mode.help = "Two play on one switch or Wi-Fi, and six more can watch.";
		}
	}
	mode.goal = (uint8_t)goal;
	mode.opponent = opponent;
	return mode;
}

struct game_mode game_mode(const struct game *game, int mode) {
	for (int goal = 0; goal < game->goal_count; goal++) {
		if (game->goals[goal].best != BEST_NONE && mode-- == 0) {
			return game_mode_of(game, goal, OPPONENT_NONE);
		}
	}
	return game_mode_of(game, game->versus_goal, OPPONENT_CPU + mode);
}

int game_mode_count(const struct game *game) {
	int count = game->players_max > 1 ? OPPONENT_LAN : 0;
	for (int goal = 0; goal < game->goal_count; goal++) {
		count += game->goals[goal].best != BEST_NONE;
	}
	return count;
}

int game_setting_count(const struct game *game) {
	int count = 0;
	while (count < game->parameter_count && !game->parameters[count].hidden) {
		count++;
	}
	return count;
}

int game_default_mode(const struct game *game) {
	for (int i = 0; i < game_mode_count(game); i++) {
		if (game->goals[game_mode(game, i).goal].kind != GOAL_PUZZLE) {
			return i;
		}
	}
	return 0;
}

int game_mode_against(const struct game *game, enum game_opponent opponent) {
	for (int i = 0; i < game_mode_count(game); i++) {
		if (game_mode(game, i).opponent == opponent) {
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
	struct game_mode chosen = game_mode(game, mode);
	*setup = (struct game_setup){.goal = chosen.goal, .opponent = chosen.opponent};
	if (game->rules != NULL) {
		setup->rules = (uint8_t)game->rules->initial;
	}
	for (int i = 0; i < game->parameter_count; i++) {
		setup->parameters[i] = game->parameters[i].setting.initial;
	}
	setup->seat_count = chosen.opponent == OPPONENT_NONE ? 1 : 2;
	for (int i = 0; i < GAME_PLAYERS_MAX; i++) {
		setup->seats[i] = game_even_seat(game);
	}
	if (game->stages != NULL) {
		TEXT_SET(setup->position, "%s", game->stages->built_in[0].position);
	}
}

bool game_check_position(const struct game *game, const char *position,
			 struct game_problem *problem) {
	*problem = (struct game_problem){0};
	if (game->check_position != NULL) {
		return game->check_position(position, problem);
	}
	problem->line = 1;
	TEXT_SET(problem->cause, "%s has no such line", game->title);
	return position[0] == '\0';
}

int game_goal_under(const struct game *game, int rules, int goal) {
	return goal == game->versus_goal && (game->racing_rules & BIT(rules)) != 0 ? 0 : goal;
}

struct game_seating game_seating(const struct game *game, int rules) {
	if (game->seating != NULL) {
		return game->seating[rules];
	}
	return (struct game_seating){game->players_max, MIN(game->players_max, GAME_SEATS_HERE_MAX),
				     game->shared_world};
}

struct game_seat game_even_seat(const struct game *game) {
	struct game_seat seat = {0};
	for (int i = 0; i < game->handicap_count; i++) {
		seat.handicaps[i] = game->handicaps[i].setting.initial;
	}
	return seat;
}

struct game_goal game_medals(const struct game *game, int rules, int goal) {
	struct game_goal row = game->goals[goal];
	for (int i = 0; i < GAME_MEDALS && row.medals_by_rules != NULL; i++) {
		row.medals[i] = row.medals_by_rules[rules][i];
	}
	return row;
}

struct setting game_parameter_under(const struct game *game, int rules, int parameter) {
	struct setting setting = game->parameters[parameter].setting;
	if (game->parameters[parameter].narrow != NULL) {
		game->parameters[parameter].narrow(rules, &setting);
	}
	return setting;
}

int32_t game_fit_parameter(const struct game *game, int rules, int parameter, int32_t value) {
	if (game->parameters[parameter].narrow == NULL) {
		return value;
	}
	struct setting setting = game_parameter_under(game, rules, parameter);
	return CLAMP(value - value % setting.step, setting.min, setting.max);
}

void game_explain_range(const struct game *game, int rules, int parameter, int32_t value,
			struct text *problem) {
	struct setting setting = game_parameter_under(game, rules, parameter);
	text_add(problem, "%s cannot be \"%d\" under %s rules; use ", setting.name, (int)value,
		 game->rules->choices[rules]);
	setting_format_allowed(&setting, problem);
	if (setting.step > 1) {
		text_add(problem, " in steps of %d", (int)setting.step);
	}
}

bool game_uses_button(const struct game *game, int rules, int button) {
	return (game->buttons[button].idle_rules & BIT(rules)) == 0;
}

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
