/* Listening to samples: how loud they are, at what pitch, and when. Times are in milliseconds. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include "baudcade/synth/synth.h"

#define SAMPLES_MS_MAX 4000

struct samples {
	int ms;
	int16_t values[SAMPLES_MS_MAX * SYNTH_SAMPLES_PER_MS]; /* the left channel */
	int16_t right[SAMPLES_MS_MAX * SYNTH_SAMPLES_PER_MS];
};

/* A tune in C major of one bar and one voice, whose other fields follow its wave and volume. */
#define ONE_BAR_TUNE(step_ms, steps, notes, ...)                                          \
	{                                                                                 \
		"test", step_ms, steps,                                                   \
			(const struct tune_section *const[]){                             \
				&(const struct tune_section){                             \
					1,                                                \
					{0, {0, 2, 4, 5, 7, 9, 11}},                      \
					(const struct tune_chord[2]){{0, {0, 4, 7, 12}},  \
								     {0, {0, 4, 7, 12}}}, \
					{notes}},                                         \
				NULL},                                                    \
		{                                                                         \
			{ NULL, __VA_ARGS__ }                                             \
		}                                                                         \
	}

/* Adds a millisecond of interleaved stereo. */
void samples_add(struct samples *samples, const int16_t *stereo);

/* Replaces the samples with the synthesiser's next ones. */
void samples_render(struct samples *samples, struct synth *synth, int ms);

/* The largest value, of either sign, from one time up to another. */
int samples_peak(const struct samples *samples, int from, int to);

/* The sum of the squares of all of one channel's values. */
int64_t samples_energy(const struct samples *samples, const int16_t *channel);

/* Counts cycles, so it suits one voice only. */
int samples_hertz(const struct samples *samples, int from, int to);

/* The first millisecond that is not silent, and the one after the last; both 0 if there is none. */
int samples_onset(const struct samples *samples);
int samples_end(const struct samples *samples);

#endif
