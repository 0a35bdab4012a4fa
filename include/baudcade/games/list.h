/* The games of this console. */
#ifndef BAUDCADE_GAMES_LIST_H
#define BAUDCADE_GAMES_LIST_H

#include "baudcade/games/game.h"

#define GAMES_MAX 8

/*
 * A goal against an opponent, as the menus and --play offer it. A game's modes are each goal with a
 * table, played alone, and then its versus goal against each opponent.
 */
struct game_mode {
	const char *name;
	const char *title;
	const char *help;
	uint8_t goal;
	enum game_opponent opponent;
	enum game_best best; /* BEST_NONE against an opponent */
};

/* In the order of the title screen, then NULL. The first is the main game. */
extern const struct game *const games[];

/* These ignore letter case. They return NULL or -1 if there is no such name. */
const struct game *game_find(const char *name);
int game_find_goal(const struct game *game, const char *name);
int game_find_mode(const struct game *game, const char *name);
int game_find_button(const struct game *game, const char *name);

/* The same for a name that a person wrote: a failure adds the names that there are to `problem`. */
const struct game *game_named(const char *name, struct text *problem);
int game_mode_named(const struct game *game, const char *name, struct text *problem);

int game_count(void);

int game_mode_count(const struct game *game);
struct game_mode game_mode(const struct game *game, int mode);

/* Any goal against any opponent. A race, which is not in the list of modes, has its goal's name. */
struct game_mode game_mode_of(const struct game *game, int goal, enum game_opponent opponent);

/* How many of the game's parameters, from the first, are settings. */
int game_setting_count(const struct game *game);

/* What a game's name alone means, in --play and in a replay: its first mode but a course. */
int game_default_mode(const struct game *game);

/* The first mode with this kind of opponent, or -1. */
int game_mode_against(const struct game *game, enum game_opponent opponent);

/* The goal that is really played, which under `racing_rules` is not the versus goal. */
int game_goal_under(const struct game *game, int rules, int goal);

/* Who can play under a rule set. Nothing else should read `players_max` or `shared_world`. */
struct game_seating game_seating(const struct game *game, int rules);

/* On its own, and with no handicap. */
struct game_seat game_even_seat(const struct game *game);

/* A goal, with the medals that it has under a rule set. */
struct game_goal game_medals(const struct game *game, int rules, int goal);

/* What a parameter can be under a rule set. */
struct setting game_parameter_under(const struct game *game, int rules, int parameter);

/* The nearest that it can be to a value, rounding down to a step. */
int32_t game_fit_parameter(const struct game *game, int rules, int parameter, int32_t value);

/* Adds why a value does not fit, and what would. */
void game_explain_range(const struct game *game, int rules, int parameter, int32_t value,
			struct text *problem);

/* Whether a button does anything under a rule set. */
bool game_uses_button(const struct game *game, int rules, int button);

/* The game's place in the list. */
int game_index(const struct game *game);

/* A setup with the default rules and parameters, and the first stage if the game has stages. */
void game_setup_init(struct game_setup *setup, const struct game *game, int mode);

/* As game->check_position, for any game. */
bool game_check_position(const struct game *game, const char *position,
			 struct game_problem *problem);

#endif
