#include "handicap.h"

#define EVEN 100

const struct game_handicap stack_handicaps[STACK_HANDICAPS] = {
	[HANDICAP_ATTACK] = {{"attack", "Attack",
			      "The garbage that this seat's clears send or cancel.", .max = 400,
			      .step = 25, .unit = "%", .initial = EVEN},
			     .ahead = -25,
			     .behind = 75,
			     .versus_only = true},
	[HANDICAP_GARBAGE] = {{"garbage", "Starting garbage",
			       "Rows in this seat's well at the start.", .max = 10, .step = 1},
			      .ahead = 2},
	[HANDICAP_SPEED] = {{"speed", "Speed", "How fast this seat's pieces fall.", .min = 25,
			     .max = 400, .step = 25, .unit = "%", .initial = EVEN},
			    .behind = -25},
};

struct handicap handicap_of(const struct game_setup *setup) {
	const int32_t *values = setup->seats[setup->seat].handicaps;
	if (setup->seat_count < 2) {
		return (struct handicap){0};
	}
	return (struct handicap){(int16_t)(values[HANDICAP_ATTACK] - EVEN),
				 (int16_t)(values[HANDICAP_SPEED] - EVEN),
				 (uint8_t)values[HANDICAP_GARBAGE]};
}

void handicap_attack(struct handicap *handicap, struct clear *clear) {
	int hundredths = handicap->owed + clear->attack * (EVEN + handicap->attack);
	if (clear->attack == 0 && clear->rows > 0) {
		hundredths += MAX(handicap->attack, 0);
	}
	handicap->owed = (uint8_t)(hundredths % EVEN);
	clear->attack = (uint8_t)MIN(hundredths / EVEN, UINT8_MAX);
}

struct speed handicap_speed(const struct handicap *handicap, struct speed speed) {
	speed.us = (int32_t)MIN((int64_t)speed.us * EVEN / (EVEN + handicap->speed), INT32_MAX);
	return speed;
}

void handicap_describe(const struct handicap *handicap, struct text *text) {
	if (handicap->attack != 0) {
		text_add(text, handicap->speed != 0 ? "ATK %d" : "ATTACK %d%%",
			 EVEN + handicap->attack);
	}
	if (handicap->speed != 0) {
		text_add(text, handicap->attack != 0 ? " SPD %d" : "SPEED %d%%",
			 EVEN + handicap->speed);
	}
}
