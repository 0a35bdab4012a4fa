/* What Dodge's tests share: a match of any size, and a driver with a person's fingers. */
#ifndef TESTS_GAMES_DODGE_DRIVER_H
#define TESTS_GAMES_DODGE_DRIVER_H

#include "../../../src/games/dodge/arcade.h"
#include "baudcade/base/keys.h"
#include "baudcade/games/list.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/long_run.h"
#include "support/match_fixture.h"

#define HOUR_MS 3600000

/* As quick as a person can tap twice, at a row that they saw coming. */
#define TAP_GAP_MS 60

/* Each seat is a rung, or MATCH_FIXTURE_PERSON. */
static inline struct match_config dodge_config(int rules, uint32_t seed, int count,
					       const int *rungs) {
	struct match_config config = match_fixture_config(
		game_find("dodge"), seed, rungs[0], count > 1 ? rungs[1] : MATCH_FIXTURE_NOBODY);
	config.setup.rules = (uint8_t)rules;
	for (int i = 2; i < count; i++) {
		match_config_add_seat(&config, rungs[i] > 0 ? SEAT_BOT : SEAT_PERSON, rungs[i], "",
				      NULL);
	}
	return config;
}

#define DODGE_CONFIG(rules, seed, ...) \
	dodge_config(rules, seed, (int)ARRAY_LENGTH(((int[]){__VA_ARGS__})), (int[]){__VA_ARGS__})

/* The button that a driver who follows the coins would tap now, or -1. */
static inline int follow_line(const struct arcade *arcade, int seat, int64_t now) {
	const struct car *car = &arcade->cars[seat];
	int line = arcade->gate.line, rows = arcade_rows_to_gate(arcade);
	if (rows > 0 && car->lane != line) {
		return line < car->lane ? DODGE_LEFT : DODGE_RIGHT;
	}
	return rows == 1 && arcade->gate.hazards[line] != HAZARD_NONE && now >= car->lands
		       ? DODGE_JUMP
		       : -1;
}

static inline const struct runner *runner_of(const struct console_fixture *fixture) {
	return console_ui(fixture->console)->runner;
}

/*
 * Follows the coins with key events, for so long or to the end. Where a hazard is beside the line,
 * it heads for that until the gate is `nerve_ms` away.
 */
static inline void drive_with_keys(struct console_fixture *fixture, int nerve_ms, int64_t ms) {
	static const int keys[DODGE_BUTTONS] = {KEY_LEFT, KEY_RIGHT, KEY_SPACE};
	const struct match *match = &runner_of(fixture)->match;
	for (int64_t end = fixture->now + ms; fixture->now < end && !match->over;) {
		const struct arcade *arcade = match->seats[0].state;
		int button = follow_line(arcade, 0, match->now);
		int64_t to_gate = arcade->stepped +
				  (int64_t)arcade_rows_to_gate(arcade) * arcade->period -
				  match->now;
		int lane = arcade->cars[0].lane,
		    bait = arcade->gate.line + (arcade->gate.line > 1 ? -1 : 1);
		if (to_gate > nerve_ms && arcade->gate.hazards[bait] != HAZARD_NONE) {
			button = bait == lane ? -1 : bait < lane ? DODGE_LEFT : DODGE_RIGHT;
		}
		if (button >= 0 && runner_of(fixture)->phase == RUNNER_RUNNING) {
			console_fixture_key(fixture, keys[button], true);
			console_fixture_wait(fixture, TAP_GAP_MS / 2);
			console_fixture_key(fixture, keys[button], false);
		}
		console_fixture_wait(fixture, TAP_GAP_MS / 2);
	}
}

#endif
