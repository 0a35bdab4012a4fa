/* The eleven computer players: how fast each plays, how far it looks and what it likes. */
#ifndef GAMES_STACK_BOT_LADDER_H
#define GAMES_STACK_BOT_LADDER_H

#include "search.h"

struct ladder_rung {
	const char *style;
	uint16_t piece_ms;
	uint16_t tap_ms;
	uint16_t fluster;           /* more noise for each level that the game has risen */
	uint16_t fluster_in_frames; /* the same, where delays leave little else between levels */
	uint16_t off_day;           /* up to so much more noise, drawn once for each game */
	uint8_t good_days;          /* games in a hundred that have none of that */
	/* Frames from one tap to the next at least, where tapping is the whole game. 0 for 4. */
	uint8_t tap_frames;
	bool holds;
	bool tucks;
	struct search_skill skill; /* under rules with spins */
};

/* From 1 to GAME_RUNGS. */
const struct ladder_rung *ladder_rung(int rung);

/* Its skill under this game's rules, at the level that the game has reached. */
struct search_skill ladder_skill(const struct ladder_rung *rung, const struct stack *game);

/* As in struct game_bot. */
struct game_manner ladder_manner(int rung);

#endif
