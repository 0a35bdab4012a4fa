/*
 * The ladder of computer players, the same in every game. People know them by name and by level,
 * from 1 to 6 in halves. Code knows them by rung, from 1 to GAME_RUNGS.
 */
#ifndef BAUDCADE_GAMES_RIVALS_H
#define BAUDCADE_GAMES_RIVALS_H

#include "baudcade/base/name.h"
#include "baudcade/games/game.h"

#define RIVAL_FACE_DOTS 16 /* across and down */

struct rival {
	const char *name;  /* of its seat: at most 8 characters, which leaves room for a number */
	const char *level; /* "2.5" */
	enum hue hue;
};

/* A program that takes the computer's seat where it can. The shell presses its buttons. */
struct outside_rival {
	char name[NAME_SIZE];
	bool (*plays)(const struct game *game, int rules);
};

enum mood {
	MOOD_CALM,
	MOOD_GLAD,
	MOOD_WORRIED,
	MOOD_HIT,
	MOOD_OUT
};

/* Reads and writes a rung as its level. */
extern const struct setting rival_levels;

const struct rival *rival_at(int rung);

/*
 * The rung of a seat's name, or 0. A replay or a guest knows the computer's players by no more:
 * "PARITY", "PARITY 2", or a level after "BOT" or "CPU".
 */
int rival_named(const char *name);

void rival_draw_face(struct draw_list *list, struct point corner, int scale, int rung,
		     enum mood mood);

#endif
