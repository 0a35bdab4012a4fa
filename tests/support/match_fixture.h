/* A bare match of any game, with no console round it, for tests of rules, bots and pictures. */
#ifndef TESTS_SUPPORT_MATCH_FIXTURE_H
#define TESTS_SUPPORT_MATCH_FIXTURE_H

#include "baudcade/match/match.h"

/* In place of a bot's rung. */
#define MATCH_FIXTURE_PERSON 0
#define MATCH_FIXTURE_NOBODY (-1) /* only as the second player */

struct match_fixture {
	struct match match;
	uint32_t heard; /* BIT() of each of the game's sounds that has played */
};

/* The game's first mode for that many players. The config may be changed before
 * match_fixture_begin(). */
struct match_config match_fixture_config(const struct game *game, uint32_t seed, int first,
					 int second);

/* One way to play a game: under one rule set, from so many seats. */
struct match_fixture_table {
	const struct game *game;
	int rules;
	int seats;
	bool started;
};

/* Steps from zeros through every game and rule set, with 1 to 4 seats as each allows. */
bool match_fixture_next_table(struct match_fixture_table *table);

/* Its config, with this rung, or MATCH_FIXTURE_PERSON, in every seat. */
struct match_config match_fixture_table_config(const struct match_fixture_table *table,
					       uint32_t seed, int rung);

/* There is one fixture at a time: starting another ends the last. */
struct match_fixture *match_fixture_begin(const struct match_config *config);
struct match_fixture *match_fixture_start(const struct game *game, uint32_t seed, int first,
					  int second);

void *match_fixture_state(const struct match_fixture *fixture, int seat);

void match_fixture_wait(struct match_fixture *fixture, int64_t ms);

/* Presses and releases in the same millisecond, as a terminal does. */
void match_fixture_tap(struct match_fixture *fixture, int seat, int button);

/* The first seat's screen. The list is valid until the next call of either. */
const struct draw_list *match_fixture_draw(const struct match_fixture *fixture);
const struct draw_list *match_fixture_draw_scene(const struct game *game,
						 const struct game_scene *scene);

/* Gives a mirror the view and the motion of a state. */
void match_fixture_reflect(const struct game *game, const void *state, void *mirror, int64_t now);

#endif
