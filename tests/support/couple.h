/* Two whole consoles on one made-up clock, joined by a simulated cable. */
#ifndef TESTS_SUPPORT_COUPLE_H
#define TESTS_SUPPORT_COUPLE_H

#include "support/rig.h"
#include "support/strand.h"

struct couple {
	int64_t now;
	struct rig *rigs[2];      /* called ADA and BOB */
	struct strand strands[2]; /* from each */
};

/* Neither is switched on yet. An end that stays off is the test's to play, through the strands. */
struct couple *couple_create(uint32_t seed);
void couple_destroy(struct couple *couple);

/* Starts or restarts one, with its port open. */
void couple_start(struct couple *couple, int end);

/* Starts both on this --play value, with these --bot levels. */
void couple_play(struct couple *couple, const char *game_and_mode, int first_bot, int second_bot);

/* Before they start. */
void couple_set_baud(struct couple *couple, uint32_t baud);

void couple_pull(struct couple *couple, bool pulled);

/* Moves the clock to the next millisecond in which anything happens, but not past `limit`. */
void couple_step(struct couple *couple, int64_t limit);
void couple_wait(struct couple *couple, int64_t ms);

/* Each fails the test if it takes longer. */
void couple_await_text(struct couple *couple, int end, const char *words, int64_t most_ms);
void couple_await_result(struct couple *couple, int64_t most_ms);

/* As rig_tap() and rig_choose(), with the cable kept going. */
void couple_tap(struct couple *couple, int end, int code);
void couple_choose(struct couple *couple, int end, const char *label);

#endif
