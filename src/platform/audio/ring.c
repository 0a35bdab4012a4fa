#include "ring.h"

#include "baudcade/base/util.h"

void ring_put(struct ring *ring, const struct cue *cue, int64_t now) {
	if (cue->kind != CUE_EFFECT) {
		ring->latest[cue->kind].tune = cue->tune;
		ring->latest[cue->kind].value = cue->value;
		ring->changed |= BIT(cue->kind);
	} else if (ring->written - ring->read < RING_EFFECTS) {
		ring->effects[ring->written % RING_EFFECTS] =
			(struct cue){now, CUE_EFFECT, cue->value, cue->sound};
		ring->written++;
	}
}

void ring_drain(struct ring *ring, struct synth *synth, int64_t now) {
	/* Read first, so that no effect overtakes the change of volume that came before it. */
	unsigned written = ring->written;
	unsigned changed = atomic_exchange(&ring->changed, 0);
	for (enum cue_kind kind = 0; kind < ARRAY_LENGTH(ring->latest); kind++) {
		if ((changed & BIT(kind)) != 0) {
			synth_cue(synth, &(struct cue){now, kind, ring->latest[kind].value,
						       .tune = ring->latest[kind].tune});
		}
	}
	for (; ring->read != written; ring->read++) {
		const struct cue *effect = &ring->effects[ring->read % RING_EFFECTS];
		if (now - effect->time <= RING_STALE_MS) {
			synth_cue(synth, effect);
		}
	}
}
