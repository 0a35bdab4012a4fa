/*
 * Nearly all of the synthesiser's time is spent here. Each wave has a loop of its own with no
 * branch and a fixed length, which compilers vectorise, and edges are mended afterwards.
 */
#include "oscillator.h"

#include "baudcade/base/util.h"
#include "notes.h"

#define HALF_CYCLE BIT(31)
#define QUARTER_CYCLE BIT(30)
#define EIGHTH_CYCLE BIT(29)
#define PWM_CYCLE_MS 1700
/* Noise's phase moves this many bits slower, and so takes a new value eight times in a cycle. */
#define NOISE_SHIFT 13

/* How far the phase moves in a sample, from C8 to C9. Lower octaves are halves of these. */
static const uint32_t top_octave[SEMITONES + 1] = {
	374557749, 396830112, 420426858, 445426740, 471913192, 499974611, 529704648,
	561202526, 594573365, 629928537, 667386037, 707070876, 749115498,
};

/* One millisecond of a wave. */
struct run {
	uint32_t phase, stride;
	int16_t level, rise;
};

/* A slide that runs off the keyboard stays at its end. */
static uint32_t stride_of(int32_t pitch) {
	uint32_t on_keys = CLAMP(pitch, 0, NOTE_OCTAVES * SEMITONES * PITCH_PER_SEMITONE - 1);
	uint32_t semitone = on_keys / PITCH_PER_SEMITONE;
	const uint32_t *below = &top_octave[semitone % SEMITONES];
	uint32_t stride = below[0] + (below[1] - below[0]) / PITCH_PER_SEMITONE *
					     (on_keys % PITCH_PER_SEMITONE);
	return stride >> (NOTE_OCTAVES - 1 - semitone / SEMITONES);
}

/* The waves, in 16 bits and at half their height. */

static int16_t saw(uint32_t phase) {
	return (int16_t)((int32_t)(phase + HALF_CYCLE) >> 17);
}

static int16_t triangle(uint32_t phase) {
	return (int16_t)(wave_triangle(phase + QUARTER_CYCLE) >> 1);
}

/* Two parabolas. */
static int16_t sine(uint32_t phase) {
	int16_t ramp = (int16_t)(phase >> 16);
	int16_t rest = (int16_t)(INT16_MAX - (ramp < 0 ? ~ramp : ramp));
	return (int16_t)((ramp * rest >> 16) * 4);
}

/* A hash of the phase, so a drum sounds the same whatever played before it. */
static int16_t noise(uint32_t phase) {
	uint16_t hash = (uint16_t)((phase >> 16) * 0x88b5U);
	hash = (uint16_t)((uint16_t)(hash ^ hash >> 7) * 0xdb2dU);
	hash = (uint16_t)((uint16_t)(hash ^ hash >> 9) * 0x2c6bU);
	return (int16_t)((int16_t)hash >> 1);
}

static inline void add_wave(int32_t *bus, struct run run, int16_t (*wave)(uint32_t)) {
#pragma GCC unroll 6
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		run.phase += run.stride;
		run.level = (int16_t)(run.level + run.rise);
		bus[i] += (int16_t)(wave(run.phase) * run.level >> 16);
	}
}

/* This is saw(phase) - saw(phase + width), and so has no offset from zero. */
static void add_pulse(int32_t *bus, struct run run, uint32_t width) {
	int32_t height = run.level / 2;
	int32_t low = -((int32_t)(width >> 16) * height >> 16);
#pragma GCC unroll 6
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		run.phase += run.stride;
		bus[i] += low + (run.phase > ~width ? height : 0);
	}
}

/*
 * A sharp edge has overtones that the sample rate folds back as whistles out of tune. Rounding off
 * the samples on either side of it (the method known as polyBLEP) removes most of them. `sign` is 1
 * for an edge that falls as the phase wraps round, and -1 for one that rises.
 */
static void round_edges(int32_t *bus, struct run run, uint32_t offset, int sign) {
	uint32_t phase = run.phase + offset;
	/* An edge lies between samples `after` - 1 and `after`, either of which may not be ours. */
	for (int32_t after = 0;; after++) {
		if (~phase >= (uint64_t)run.stride * (uint32_t)(SYNTH_SAMPLES_PER_MS + 1 - after)) {
			return;
		}
		uint32_t samples_to_edge = ~phase / run.stride;
		after += (int32_t)samples_to_edge;
		phase += (samples_to_edge + 1) * run.stride;
		int32_t past = (int32_t)(phase / (run.stride / 256 + 1));
		int32_t height = sign * run.level / 4;
		if (after > 0) {
			bus[after - 1] -= height * past * past / 65536;
		}
		if (after == SYNTH_SAMPLES_PER_MS) {
			return;
		}
		bus[after] += height * (256 - past) * (256 - past) / 65536;
	}
}

static uint32_t pulse_width(struct synth_oscillator *oscillator) {
	if (oscillator->wave == WAVE_PWM) {
		oscillator->sweep += UINT32_MAX / PWM_CYCLE_MS;
		return QUARTER_CYCLE + EIGHTH_CYCLE / 2 +
		       (uint32_t)wave_triangle(oscillator->sweep) * (EIGHTH_CYCLE / WAVE_ONE);
	}
	return HALF_CYCLE >> (oscillator->wave - WAVE_SQUARE);
}

void oscillator_add(struct synth_oscillator *oscillator, int32_t level, struct mix *mix) {
	int32_t *bus = mix->buses[oscillator->pan];
	struct run run = {oscillator->phase, stride_of(oscillator->pitch), (int16_t)(2 * level)};
	/* Among the other waves' own edges, a step in the level is not heard. */
	struct run smooth = {run.phase, run.stride, (int16_t)(2 * oscillator->level),
			     (int16_t)(2 * (level - oscillator->level) / SYNTH_SAMPLES_PER_MS)};
	switch (oscillator->wave) {
	case WAVE_TRIANGLE:
		add_wave(bus, smooth, triangle);
		break;
	case WAVE_SINE:
		add_wave(bus, smooth, sine);
		break;
	case WAVE_NOISE:
		run.stride >>= NOISE_SHIFT;
		add_wave(bus, run, noise);
		break;
	case WAVE_SAW:
		add_wave(bus, run, saw);
		round_edges(bus, run, 0, 1);
		break;
	default: {
		uint32_t width = pulse_width(oscillator);
		add_pulse(bus, run, width);
		round_edges(bus, run, 0, 1);
		round_edges(bus, run, width, -1);
	}
	}
	oscillator->phase += run.stride * SYNTH_SAMPLES_PER_MS;
	oscillator->level = level;
}
