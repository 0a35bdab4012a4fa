/* Plays one sound: steps each voice through its notes, and shapes their loudness. */
#ifndef SYNTH_TRACK_H
#define SYNTH_TRACK_H

#include "baudcade/synth/synth.h"

#define PERCENT 100

/* Takes over from whatever was playing, without a click. NULL stops the track. */
void track_start(struct synth_track *track, const struct sound *sound);

/* Whether any voice has yet to fall silent. */
bool track_ringing(const struct synth_track *track);

/* Adds one millisecond to the mix. At a tempo of 0 it is silent, and keeps its place. */
void track_add(struct synth_track *track, int32_t tempo, int32_t volume,
	       int32_t mix[SYNTH_SAMPLES_PER_MS]);

#endif
