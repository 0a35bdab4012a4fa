/*
 * The computer's tank. It makes for a place to fire from that no gun covers, and on the way it
 * dodges, leads its shots, waits for an empty magazine and feints, as often as its rung allows.
 */
#ifndef GAMES_TANKS_BOT_H
#define GAMES_TANKS_BOT_H

#include "state.h"

struct tanks_skill {
	int pause_ms;  /* that it dawdles on each tile, on average */
	int aim_ms;    /* from having a rival in line to firing, likewise */
	int notice_ms; /* from a shot to knowing of it, likewise */
	int wander;    /* percent of steps taken at random */
	int guile;     /* percent of the time that it is sharp */
};

struct tanks_bot {
	struct tanks_skill skill;
	struct rng rng;

	/* Its form, which changes every second or so. */
	int64_t form_ends;
	int notice_ms;
	bool sharp; /* it leads its shots, shuns guns, feints and ducks */
	bool canny; /* it sees through a rival who does one thing over and over */

	int64_t aimed;   /* when it will be ready to fire, or TIME_NEVER with nobody in line */
	int64_t rested;  /* when it will have dawdled enough */
	int64_t moved;   /* when it last set off */
	int64_t recoils; /* when it turns back from a feint or a shot, or TIME_NEVER */

	/* Where it last saw each tank, for those that are in bushes. */
	struct point seen[TANKS_MAX];
	int64_t seen_at[TANKS_MAX];
	/* A tile in whose row or column each has stayed, and since when. */
	struct point haunts[TANKS_MAX];
	int64_t haunted_since[TANKS_MAX];
	/* Each shot that it sees adds to that tank's time. */
	uint32_t shots[TANKS_MAX];
	int64_t busy_until[TANKS_MAX];
};

void tanks_bot_start(void *memory, int rung, uint32_t seed);
int64_t tanks_bot_act(void *memory, const struct game_scene *scene, uint32_t *held);
struct game_manner tanks_bot_manner(int rung);

#endif
