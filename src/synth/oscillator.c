/* A phase is a fraction of a cycle in 32 bits, and wraps round by itself. */
#include "oscillator.h"

#include "baudcade/base/util.h"
#include "notes.h"

#define ONE 32768 /* a wave swings about this far to either side of zero */
#define HALF_CYCLE BIT(31)
#define QUARTER_CYCLE BIT(30)
#define EIGHTH_CYCLE BIT(29)
#define PHASE_PER_UNIT (HALF_CYCLE / ONE)

/* C8 to C9 in equal temperament. Lower octaves are halves of these. */
static const uint32_t top_octave_millihertz[SEMITONES + 1] = {
	4186009, 4434922, 4698636, 4978032, 5274041, 5587652, 5919911,
	6271927, 6644875, 7040000, 7458620, 7902133, 8372018,
};

/* How far the phase moves in a sample. A slide that runs off the keyboard stays at its end. */
static uint32_t stride_of(int32_t pitch) {
	pitch = CLAMP(pitch, 0, NOTE_OCTAVES * SEMITONES * PITCH_PER_SEMITONE - 1);
	int semitone = pitch / PITCH_PER_SEMITONE;
	uint32_t fraction = (uint32_t)pitch % PITCH_PER_SEMITONE;
	const uint32_t *below = &top_octave_millihertz[semitone % SEMITONES];
	uint64_t millihertz = below[0] + (below[1] - below[0]) * fraction / PITCH_PER_SEMITONE;
	uint32_t stride = (uint32_t)((millihertz << 32) / (SYNTH_RATE * UINT64_C(1000)));
	return stride >> (NOTE_OCTAVES - 1 - semitone / SEMITONES);
}

/* How much to take off a corner that is `distance` from a sample, less than a stride away. */
static int32_t rounding(uint32_t distance, uint32_t stride) {
	int32_t nearness = (int32_t)((uint64_t)(stride - distance) * ONE / stride);
	return nearness * nearness / ONE;
}

/*
 * A sharp edge has overtones that the sample rate folds back as whistles out of tune. Rounding off
 * the samples on either side of it (the method known as polyBLEP) removes most of them.
 */
static int32_t saw(uint32_t phase, uint32_t stride) {
	int32_t value = (int32_t)(phase / PHASE_PER_UNIT) - ONE;
	if (phase < stride) {
		return value + rounding(phase, stride);
	}
	if (~phase < stride) {
		return value - rounding(~phase, stride);
	}
	return value;
}

/* The difference of two saws is a pulse with their rounded edges, and no offset from zero. */
static int32_t pulse(uint32_t phase, uint32_t stride, uint32_t width) {
	return saw(phase, stride) - saw(phase + width, stride);
}

static int32_t triangle(uint32_t phase) {
	uint32_t folded = phase < HALF_CYCLE ? phase : ~phase;
	return (int32_t)(folded / (PHASE_PER_UNIT / 2)) - ONE;
}

/* Takes a new random value eight times in a cycle. */
static int32_t noise(struct synth_voice *voice, uint32_t stride) {
	if (voice->phase % EIGHTH_CYCLE < stride) {
		voice->noise = (int32_t)(rng_next(&voice->rng) / PHASE_PER_UNIT) - ONE;
	}
	return voice->noise;
}

static int32_t next_value(struct synth_voice *voice, uint32_t stride) {
	voice->phase += stride;
	switch (voice->wave) {
	case WAVE_SQUARE:
		return pulse(voice->phase, stride, HALF_CYCLE);
	case WAVE_PULSE:
		return pulse(voice->phase, stride, QUARTER_CYCLE);
	case WAVE_TRIANGLE:
		return triangle(voice->phase);
	case WAVE_SAW:
		return saw(voice->phase, stride);
	case WAVE_NOISE:
		break;
	}
	return noise(voice, stride);
}

void oscillator_add(struct synth_voice *voice, int32_t level, int32_t mix[SYNTH_SAMPLES_PER_MS]) {
	if (voice->level == 0 && level == 0) {
		return;
	}
	/* The compiler can keep a copy in registers, as it knows that the mix is not part of it. */
	struct synth_voice copy = *voice;
	uint32_t stride = stride_of(copy.pitch);
	int32_t rise = (level - copy.level) / SYNTH_SAMPLES_PER_MS;
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		copy.level += rise;
		mix[i] += next_value(&copy, stride) * copy.level / ONE;
	}
	copy.level = level;
	*voice = copy;
}
