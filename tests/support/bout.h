/* A bare match of any game, with no console round it, for tests of rules, bots and pictures. */
#ifndef TESTS_SUPPORT_BOUT_H
#define TESTS_SUPPORT_BOUT_H

#include "baudcade/console/match.h"

/* In place of a bot's level. */
#define BOUT_PERSON 0
#define BOUT_NOBODY (-1) /* only as the second player */

struct bout {
	struct match match;
	uint32_t heard; /* BIT() of each of the game's sounds that has played */
};

/* The game's first mode for that many players. The plan may be changed before bout_begin(). */
struct match_plan bout_plan(const struct game *game, uint32_t seed, int first, int second);

/* There is one bout at a time: starting another ends the last. */
struct bout *bout_begin(const struct match_plan *plan);
struct bout *bout_start(const struct game *game, uint32_t seed, int first, int second);

void *bout_state(const struct bout *bout, int seat);

void bout_wait(struct bout *bout, int64_t ms);

/* Presses and releases in the same millisecond, as a terminal does. */
void bout_tap(struct bout *bout, int seat, int button);

/* The first seat's screen. The list is valid until the next call of either. */
const struct draw_list *bout_draw(const struct bout *bout);
const struct draw_list *bout_draw_scene(const struct game *game, const struct game_scene *scene);

/* Gives a mirror the view and the motion of a state. */
void bout_reflect(const struct game *game, const void *state, void *mirror, int64_t now);

#endif
