/*
 * The synthesiser: cues go in, and 16-bit stereo samples come out, in whole numbers throughout. It
 * works a millisecond at a time, so the samples are the same however a caller divides them up.
 */
#ifndef BAUDCADE_SYNTH_SYNTH_H
#define BAUDCADE_SYNTH_SYNTH_H

#include <stdbool.h>
#include <stddef.h>

#include "baudcade/synth/sound.h"

#define SYNTH_RATE 48000
#define SYNTH_SAMPLES_PER_MS (SYNTH_RATE / 1000) /* in each channel */
#define SYNTH_CHANNELS 2                         /* left, then right */
/* No sample is larger, whatever plays at once. The rest of the range is left for resamplers. */
#define SYNTH_PEAK 29000
/* One more effect than this takes the place of the oldest. */
#define SYNTH_EFFECTS_MAX 8
#define SYNTH_ECHOES 2
#define SYNTH_TUNE_VOICES (TUNE_VOICES_MAX + SYNTH_ECHOES)

struct synth_oscillator {
	enum wave wave;
	enum pan pan;
	int32_t pitch; /* in thousandths of a semitone above C1 */
	uint32_t phase;
	uint32_t sweep; /* the phase of WAVE_PWM's width */
	int32_t level;  /* the amplitude at which the last millisecond ended */
};

struct synth_voice {
	const struct sound_voice *part; /* NULL once it is over */
	const char *next;               /* the notes after this one */
	uint8_t echo; /* which repeat of the part this is; 0 for the part itself */
	enum pan pan;

	/* Its place in a tune. */
	uint8_t section;
	int16_t step; /* of the next note, in the section */
	int16_t bar;  /* in which `entered` was decided */
	bool entered;

	const struct sound_voice
		*instrument;               /* of this note: the part, a drum, or NULL in a rest */
	const struct tune_chord *arpeggio; /* or NULL */
	int32_t left; /* of this note, in hundredths of a millisecond at the sound's own pace */
	int32_t age_ms;
	uint32_t decay_rate; /* the reciprocal of its decay: a Cortex-A9 cannot divide */
	int32_t pitch;
	struct synth_oscillator oscillator;
};

struct synth_effect {
	const struct sound *sound;  /* NULL while it is free */
	const struct tune_key *key; /* or NULL, as written */
	enum pan pan;
	int32_t age_ms;
	struct synth_voice voices[SOUND_VOICES_MAX];
};

struct synth_music {
	const struct tune *tune; /* or NULL */
	int32_t intensity;
	struct synth_voice voices[SYNTH_TUNE_VOICES];
};

struct synth {
	struct synth_music music;
	struct synth_effect effects[SYNTH_EFFECTS_MAX];
	int32_t tempo, music_volume, effects_volume; /* in percent */
	int32_t music_left_ms;                       /* until its timeout; negative without one */
	int32_t limiter_gain;
};

/* Starts silent, with the tempo and both volumes at 100. */
void synth_init(struct synth *synth);

/* Applies a cue at once, whatever its time. An effect already playing on that side starts again. */
void synth_cue(struct synth *synth, const struct cue *cue);

/*
 * Cuts off all that is ringing, for `ms` in which nobody could hear it. The tune keeps its place,
 * and comes that much nearer to its timeout.
 */
void synth_hush(struct synth *synth, int64_t ms);

/* If not, every sample is 0 until the next cue. */
bool synth_sounding(const struct synth *synth);

/* Writes the next ms * SYNTH_SAMPLES_PER_MS samples of each channel, interleaved. */
void synth_render(struct synth *synth, int16_t *samples, size_t ms);

#endif
