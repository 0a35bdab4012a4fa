/*
 * The synthesiser: cues go in, and 16-bit mono samples come out, in whole numbers throughout. It
 * works a millisecond at a time, so the samples are the same however a caller divides them up.
 */
#ifndef BAUDCADE_SYNTH_SYNTH_H
#define BAUDCADE_SYNTH_SYNTH_H

#include <stdbool.h>
#include <stddef.h>

#include "baudcade/base/rng.h"
#include "baudcade/synth/sound.h"

#define SYNTH_RATE 48000
#define SYNTH_SAMPLES_PER_MS (SYNTH_RATE / 1000)
/* No sample is larger, whatever plays at once. The rest of the range is left for resamplers. */
#define SYNTH_PEAK 29000
/* One more effect than this takes the place of the oldest. */
#define SYNTH_EFFECTS_MAX 8

struct synth_voice {
	const struct sound_voice *part;
	const char *next; /* the notes after this one; NULL once the part is over */
	int32_t left;     /* of this note, in hundredths of a millisecond at the sound's own pace */
	int32_t age_ms;
	int32_t pitch; /* in thousandths of a semitone above C1 */
	bool resting;

	enum wave wave;
	uint32_t phase;
	int32_t noise;
	struct rng rng;
	int32_t level; /* the amplitude at which the last millisecond ended */
};

/* A sound that is being played. */
struct synth_track {
	const struct sound *sound; /* NULL while the track is free */
	bool repeats;
	int64_t age_ms;
	struct synth_voice voices[SOUND_VOICES_MAX];
};

struct synth {
	struct synth_track tune;
	struct synth_track effects[SYNTH_EFFECTS_MAX];
	int32_t tempo, music_volume, effects_volume; /* in percent */
	int32_t limiter_gain;
};

/* Starts silent, with the tempo and both volumes at 100. */
void synth_init(struct synth *synth);

/* Applies a cue at once, whatever its time. An effect that is already playing starts again. */
void synth_cue(struct synth *synth, const struct cue *cue);

/* Cuts off all that is ringing, for when nobody can hear it. The tune keeps its place. */
void synth_hush(struct synth *synth);

/* If not, every sample is 0 until the next cue. */
bool synth_sounding(const struct synth *synth);

/* Writes the next ms * SYNTH_SAMPLES_PER_MS samples. */
void synth_render(struct synth *synth, int16_t *samples, size_t ms);

#endif
