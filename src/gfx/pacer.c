#include "baudcade/gfx/pacer.h"

#include "baudcade/base/util.h"

/* For the kernel to hand the flip to the hardware. Late frames teach whatever more it needs. */
#define MARGIN_BASE_US 250
#define COST_FRAMES 16
#define COST_RISE_US 1200

/*
 * A display may latch a flip a whole blanking interval before the time that it reports, which is
 * 1.4 ms at 640x480. Caution of that size lasts, so that under one frame in 1,000 is late. More is
 * the mark of a busy spell, and wears off sooner.
 */
#define CAUTION_STEP_US 250
#define CAUTION_LASTING_US 2000
#define CAUTION_LASTING_FRAMES 8192
#define CAUTION_PASSING_FRAMES 2048
/* The caution is kept in fractions of a microsecond, or it could not wear off so slowly. */
#define CAUTION_UNIT 256

/* A display of 60.05 Hz is not to be halved for being too fast. */
#define RATE_SLACK_US 1000

void pacer_observe(struct pacer *pacer, const struct vblank *vblank) {
	if (vblank->shown_us == 0 || pacer->flip_aim_us == 0) {
		return;
	}
	if (vblank->shown_us > pacer->flip_aim_us + vblank->period_us / 2) {
		int64_t step = MAX((int64_t)CAUTION_STEP_US * CAUTION_UNIT, pacer->caution / 2);
		pacer->caution = MIN(pacer->caution + step, vblank->period_us * CAUTION_UNIT);
	} else {
		bool lasting = pacer->caution / CAUTION_UNIT < CAUTION_LASTING_US;
		pacer->caution -= pacer->caution /
				  (lasting ? CAUTION_LASTING_FRAMES : CAUTION_PASSING_FRAMES);
	}
	pacer->flip_aim_us = 0;
}

static int64_t margin_us(const struct pacer *pacer, int64_t period_us) {
	int64_t wanted = MARGIN_BASE_US + 2 * pacer->cost_us + pacer->caution / CAUTION_UNIT;
	/* Any sooner, and the flip before would not be done. */
	return MIN(wanted, period_us * 3 / 4);
}

struct pacer_slot pacer_plan(const struct pacer *pacer, const struct vblank *vblank,
			     int64_t earliest_us, bool for_input) {
	int64_t period = vblank->period_us;
	if (period == 0) {
		int64_t time = for_input ? earliest_us
					 : MAX(earliest_us, pacer->last.draw_us + PACER_FRAME_US);
		return (struct pacer_slot){time, time};
	}
	int64_t margin = margin_us(pacer, period);
	int64_t gap = for_input ? period / 2 : PACER_FRAME_US - RATE_SLACK_US;
	int64_t soonest = MAX(earliest_us + margin, pacer->last.show_us + gap);
	int64_t show = vblank->latest_us + ROUND_UP(MAX(soonest - vblank->latest_us, 0), period);
	return (struct pacer_slot){show - margin, show};
}

void pacer_drawn(struct pacer *pacer, struct pacer_slot slot, int64_t now_us, bool flipped) {
	pacer->last = slot;
	if (flipped) {
		/* One long stall says little about the next frame. */
		int64_t cost = MIN(now_us - slot.draw_us, 2 * pacer->cost_us + COST_RISE_US);
		pacer->cost_us += (cost - pacer->cost_us) / COST_FRAMES;
		/* A frame that aimed at no vertical blank cannot be late for one. */
		pacer->flip_aim_us = slot.show_us != slot.draw_us ? slot.show_us : 0;
	}
}
