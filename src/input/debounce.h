/*
 * A contact that bounces. An edge that comes after a quiet spell counts at once, so neither a press
 * nor a release is delayed; and a press counts only after a quiet spell, so none is ever doubled.
 */
#ifndef INPUT_DEBOUNCE_H
#define INPUT_DEBOUNCE_H

#include <stdbool.h>
#include <stdint.h>

/* Longer than any gap within a switch's bounce, and shorter than any between a finger's taps. */
#define DEBOUNCE_MS 20

struct debounce {
	bool closed;  /* the contact, as last reported */
	bool pressed; /* the button, as the player means it */
	int64_t quiet_at;
};

void debounce_init(struct debounce *debounce);
void debounce_edge(struct debounce *debounce, int64_t now, bool closed);

/* Ends a tap that was over before its bouncing was. Returns whether it did. */
bool debounce_tick(struct debounce *debounce, int64_t now);
int64_t debounce_deadline(const struct debounce *debounce);

#endif
