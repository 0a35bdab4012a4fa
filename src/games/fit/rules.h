/* The rules of Fit: what a move earns, the clock, the battle, and how a game ends. */
#ifndef GAMES_FIT_RULES_H
#define GAMES_FIT_RULES_H

#include "state.h"

#define FIT_CLASSIC_SCORE_MAX 9999U
#define FIT_ARCADE_SCORE_MAX 999999U
#define FIT_START_SECONDS 100
#define FIT_LINE_SECONDS 10
#define FIT_SECONDS_MAX 999
#define FIT_HURRY_SECONDS 10
#define FIT_FUSE_SECONDS 10     /* from a full meter of stones to the rockfall */
#define FIT_ESCALATION_MS 30000 /* after which a line sends one more stone */
#define FIT_GRACE 2
#define FIT_STREAK_MAX 9
#define FIT_ENCORE_DELAY_MS 1500

enum {
	FIT_PARAMETER_MINUTES,
	FIT_PARAMETER_ENCORES,
	FIT_PARAMETERS,
};

enum {
	FIT_HANDICAP_ATTACK,
	FIT_HANDICAPS,
};

/* What the clock has left, in milliseconds, or 0 without one. It stops when the game ends. */
int fit_clock_ms(const struct fit *fit, int64_t now);

/* The stones that clearing one line with the next shape would earn, rounded down. */
int fit_line_stones(const struct fit *fit, int64_t now);

int fit_gems_left(const struct fit *fit);

/* What a puzzle earns if it is solved with so many shapes. */
int fit_stars(const struct fit *fit, uint32_t shapes);

void fit_start(void *state, const struct game_setup *setup, bool replica);
void fit_input(void *state, int64_t now, int player, int button, bool pressed,
	       struct game_effects *effects);
void fit_attack(void *state, int64_t now, uint32_t stones, struct game_effects *effects);
int64_t fit_deadline(const void *state);
void fit_step(void *state, int64_t now, struct game_effects *effects);
uint32_t fit_checksum(const void *state);

#endif
