/* Listening to samples: how loud they are, at what pitch, and when. Times are in milliseconds. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include "baudcade/synth/synth.h"

#define SAMPLES_MS_MAX 4000

struct samples {
	int ms;
	int16_t values[SAMPLES_MS_MAX * SYNTH_SAMPLES_PER_MS];
};

/* Replaces the samples with the synthesiser's next ones. */
void samples_render(struct samples *samples, struct synth *synth, int ms);

/* The largest value, of either sign, from one time up to another. */
int samples_peak(const struct samples *samples, int from, int to);

/* Counts cycles, so it suits one voice only. */
int samples_hertz(const struct samples *samples, int from, int to);

/* The first millisecond that is not silent, and the one after the last; both 0 if there is none. */
int samples_onset(const struct samples *samples);
int samples_end(const struct samples *samples);

#endif
