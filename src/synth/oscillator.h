/* The waveforms. */
#ifndef SYNTH_OSCILLATOR_H
#define SYNTH_OSCILLATOR_H

#include "baudcade/synth/synth.h"

#define PITCH_PER_SEMITONE 1000
/* The amplitude of one voice at full volume. */
#define LEVEL_MAX 12000

/*
 * Adds one millisecond of the voice's wave and pitch to the mix. The amplitude moves smoothly from
 * the voice's level to the one given, because a jump would click.
 */
void oscillator_add(struct synth_voice *voice, int32_t level, int32_t mix[SYNTH_SAMPLES_PER_MS]);

#endif
