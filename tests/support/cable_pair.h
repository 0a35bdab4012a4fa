/* Two whole consoles on one made-up clock, joined by a simulated cable. */
#ifndef TESTS_SUPPORT_CABLE_PAIR_H
#define TESTS_SUPPORT_CABLE_PAIR_H

#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/fake_wire.h"

struct cable_pair {
	int64_t now;
	struct console_fixture *fixtures[2]; /* called ADA and BOB */
	struct fake_wire wires[2];           /* from each */
};

/* Neither is switched on yet. An end that stays off is the test's to play, through the wires. */
struct cable_pair *cable_pair_create(uint32_t seed);
void cable_pair_destroy(struct cable_pair *pair);

/* Starts or restarts one, with its port open. */
void cable_pair_start(struct cable_pair *pair, int end);

/* Starts both on this --play value, with these --bot levels. */
void cable_pair_play(struct cable_pair *pair, const char *game_and_mode, int first_bot,
		     int second_bot);

/* Before they start. */
void cable_pair_set_baud(struct cable_pair *pair, uint32_t baud);

void cable_pair_pull(struct cable_pair *pair, bool pulled);

/* Moves the clock to the next millisecond in which anything happens, but not past `limit`. */
void cable_pair_step(struct cable_pair *pair, int64_t limit);
void cable_pair_wait(struct cable_pair *pair, int64_t ms);

/* Each fails the test if it takes longer. */
void cable_pair_await_text(struct cable_pair *pair, int end, const char *words, int64_t most_ms);
void cable_pair_await_result(struct cable_pair *pair, int64_t most_ms);

/* As console_fixture_tap() and console_fixture_choose(), with the cable kept going. */
void cable_pair_tap(struct cable_pair *pair, int end, int code);
void cable_pair_choose(struct cable_pair *pair, int end, const char *label);

#endif
