/*
 * Carries cues from one thread to another, with no lock, so that neither ever waits. Effects queue
 * up, and are lost if the reader falls far behind. Of every other kind the latest always arrives.
 */
#ifndef PLATFORM_AUDIO_RING_H
#define PLATFORM_AUDIO_RING_H

#include <stdatomic.h>

#include "baudcade/synth/synth.h"

#define RING_EFFECTS 64 /* a power of two, so that the counts may wrap round */
/* An effect that has waited longer would no longer be heard as part of what caused it. */
#define RING_STALE_MS 500

/* Starts zeroed. */
struct ring {
	struct cue effects[RING_EFFECTS];
	atomic_uint written, read;

	struct {
		_Atomic(const struct tune *) tune;
		_Atomic int32_t value;
	} latest[CUE_KINDS];
	atomic_uint changed; /* BIT() of each kind in `latest` that the reader has not seen */
};

void ring_put(struct ring *ring, const struct cue *cue, int64_t now);

/* Gives all that is waiting to the synthesiser. */
void ring_drain(struct ring *ring, struct synth *synth, int64_t now);

#endif
