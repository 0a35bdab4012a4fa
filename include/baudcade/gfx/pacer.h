/*
 * When to draw. Before a real vertical blank it is as late as is safe, so that the frame holds the
 * newest input. Elsewhere it is at once on input, and at most 60 times a second otherwise.
 * Times are microseconds.
 */
#ifndef BAUDCADE_GFX_PACER_H
#define BAUDCADE_GFX_PACER_H

#include <stdbool.h>
#include <stdint.h>

#define PACER_FRAME_US 16667

struct vblank {
	int64_t period_us; /* 0 where there is no real vertical blank */
	int64_t latest_us; /* when one recently began */
	int64_t shown_us;  /* when the one began that showed the last flip; 0 until then */
};

struct pacer_slot {
	int64_t draw_us;
	int64_t show_us; /* the vertical blank that it aims at, or else draw_us */
};

/* Zeroed, it is ready for use. */
struct pacer {
	struct pacer_slot last;
	int64_t flip_aim_us;
	int64_t cost_us; /* from the time to draw until the flip, averaged */
	int64_t caution; /* raised by each late frame, and wearing off */
};

/* Learns from what the display says of the last flip. */
void pacer_observe(struct pacer *pacer, const struct vblank *vblank);

/* The slot for a frame that is to be drawn no sooner than `earliest_us`, which is not past. */
struct pacer_slot pacer_plan(const struct pacer *pacer, const struct vblank *vblank,
			     int64_t earliest_us, bool for_input);

/* The frame of that slot is done. `flipped` says that it now waits for a vertical blank. */
void pacer_drawn(struct pacer *pacer, struct pacer_slot slot, int64_t now_us, bool flipped);

#endif
