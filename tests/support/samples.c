#include "support/samples.h"

#include <stdlib.h>

#include "baudcade/base/util.h"
#include "support/test.h"

void samples_add(struct samples *samples, const int16_t *stereo) {
	assert_true(samples->ms < SAMPLES_MS_MAX);
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		samples->values[samples->ms * SYNTH_SAMPLES_PER_MS + i] = *stereo++;
		samples->right[samples->ms * SYNTH_SAMPLES_PER_MS + i] = *stereo++;
	}
	samples->ms++;
}

void samples_render(struct samples *samples, struct synth *synth, int ms) {
	for (samples->ms = 0; samples->ms < ms;) {
		int16_t stereo[SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
		synth_render(synth, stereo, 1);
		samples_add(samples, stereo);
	}
}

int64_t samples_energy(const struct samples *samples, const int16_t *channel) {
	int64_t energy = 0;
	for (int i = 0; i < samples->ms * SYNTH_SAMPLES_PER_MS; i++) {
		energy += (int64_t)channel[i] * channel[i];
	}
	return energy;
}

int samples_peak(const struct samples *samples, int from, int to) {
	assert_in_range(to, from, samples->ms);
	int peak = 0;
	for (int i = from * SYNTH_SAMPLES_PER_MS; i < to * SYNTH_SAMPLES_PER_MS; i++) {
		peak = MAX(peak, abs(samples->values[i]));
	}
	return peak;
}

int samples_hertz(const struct samples *samples, int from, int to) {
	assert_in_range(to, from + 1, samples->ms);
	int cycles = 0;
	for (int i = from * SYNTH_SAMPLES_PER_MS + 1; i < to * SYNTH_SAMPLES_PER_MS; i++) {
		cycles += samples->values[i - 1] < 0 && samples->values[i] >= 0;
	}
	return cycles * 1000 / (to - from);
}

int samples_end(const struct samples *samples) {
	int ms = samples->ms;
	while (ms > 0 && samples_peak(samples, ms - 1, ms) == 0) {
		ms--;
	}
	return ms;
}

int samples_onset(const struct samples *samples) {
	int end = samples_end(samples);
	int ms = 0;
	while (ms < end && samples_peak(samples, ms, ms + 1) == 0) {
		ms++;
	}
	return ms;
}
