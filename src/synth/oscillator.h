/* The waveforms. */
#ifndef SYNTH_OSCILLATOR_H
#define SYNTH_OSCILLATOR_H

#include "baudcade/synth/synth.h"

#define PITCH_PER_SEMITONE 1000
/* The amplitude of one voice at full volume. */
#define LEVEL_MAX 12000
/* A wave swings about this far to either side of zero. */
#define WAVE_ONE 32768

/*
 * One millisecond of sound, at half its amplitude so that 16-bit products will do. A voice adds to
 * one bus, and only those three are spread into stereo.
 */
struct mix {
	int32_t buses[PANS][SYNTH_SAMPLES_PER_MS];
};

/* A phase is a fraction of a cycle in 32 bits, and wraps round by itself. */
static inline int32_t wave_triangle(uint32_t phase) {
	int32_t ramp = (int32_t)phase >> 15;
	return (ramp < 0 ? ~ramp : ramp) - WAVE_ONE;
}

/*
 * Adds one millisecond of the wave to the mix. A smooth wave's amplitude moves smoothly from the
 * oscillator's level to the one given, because a jump would click.
 */
void oscillator_add(struct synth_oscillator *oscillator, int32_t level, struct mix *mix);

#endif
