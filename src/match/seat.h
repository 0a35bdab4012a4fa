/* What the simulation and the ranking both ask about a match and its seats. */
#ifndef MATCH_SEAT_H
#define MATCH_SEAT_H

#include "baudcade/games/list.h"
#include "baudcade/match/match.h"

static inline bool is_shared(const struct match *match) {
	return match_config_is_shared(&match->config);
}

static inline int side_of(const struct match *match, int seat) {
	return match_config_side(&match->config, seat);
}

/* The seat's state is computed on this console, and is no replica built from records. */
static inline bool runs_here(const struct match *match, int seat) {
	return is_shared(match) || match->config.seats[seat].kind != SEAT_REMOTE;
}

static inline bool plays_here(const struct match *match, int seat) {
	return runs_here(match, seat) && match->seats[seat].fate == FATE_PLAYING;
}

static inline int goal_played(const struct match_config *config) {
	return game_goal_under(config->game, config->setup.rules, config->setup.goal);
}

#endif
