/* What makes a match of Stack harder or easier for one seat. */
#ifndef GAMES_STACK_HANDICAP_H
#define GAMES_STACK_HANDICAP_H

#include "baudcade/games/game.h"
#include "rules.h"

enum stack_handicap {
	HANDICAP_ATTACK,
	HANDICAP_GARBAGE,
	HANDICAP_SPEED,
	STACK_HANDICAPS,
};

extern const struct game_handicap stack_handicaps[STACK_HANDICAPS];

/* All zeros is even. */
struct handicap {
	int16_t attack, speed; /* in percent, over 100 */
	uint8_t garbage;       /* rows at the start */
	uint8_t owed;          /* hundredths of a row of attack, which the next one gets */
};

struct handicap handicap_of(const struct game_setup *setup);

/*
 * Scales a clear's attack. A beginner clears single rows, which send nothing to multiply, so those
 * send what is over 100% of a row.
 */
void handicap_attack(struct handicap *handicap, struct clear *clear);

struct speed handicap_speed(const struct handicap *handicap, struct speed speed);

/* Adds at most 17 characters, or nothing if it is even. */
void handicap_describe(const struct handicap *handicap, struct text *text);

#endif
