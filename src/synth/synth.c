#include "baudcade/synth/synth.h"

#include "baudcade/base/util.h"
#include "track.h"

#define TEMPO_MAX 400

#define GAIN_ONE 4096
/* What the limiter gives back each millisecond: from half the gain to all of it in 128 ms. */
#define GAIN_RECOVERY 16

void synth_init(struct synth *synth) {
	*synth = (struct synth){
		.tune.repeats = true,
		.tempo = PERCENT,
		.music_volume = PERCENT,
		.effects_volume = PERCENT,
		.limiter_gain = GAIN_ONE,
	};
}

/* The track that is playing this effect already, or else a free one, or else the oldest. */
static struct synth_track *track_for(struct synth *synth, const struct sound *effect) {
	struct synth_track *best = &synth->effects[0];
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		struct synth_track *track = &synth->effects[i];
		if (track->sound == effect) {
			return track;
		}
		if (best->sound != NULL && (track->sound == NULL || track->age_ms > best->age_ms)) {
			best = track;
		}
	}
	return best;
}

void synth_hush(struct synth *synth) {
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		synth->effects[i] = (struct synth_track){0};
	}
	for (int i = 0; i < SOUND_VOICES_MAX; i++) {
		synth->tune.voices[i].level = 0;
	}
}

void synth_cue(struct synth *synth, const struct cue *cue) {
	switch (cue->kind) {
	case CUE_EFFECT:
		if (synth->effects_volume > 0) {
			track_start(track_for(synth, cue->sound), cue->sound);
		}
		break;
	case CUE_TUNE:
		track_start(&synth->tune, cue->sound);
		break;
	case CUE_TEMPO:
		synth->tempo = CLAMP(cue->value, 0, TEMPO_MAX);
		break;
	case CUE_MUSIC_VOLUME:
		synth->music_volume = CLAMP(cue->value, 0, PERCENT);
		break;
	case CUE_EFFECTS_VOLUME:
		synth->effects_volume = CLAMP(cue->value, 0, PERCENT);
		break;
	}
}

/* Music that is turned off is held, so that the card can be let go. */
static int32_t tune_tempo(const struct synth *synth) {
	return synth->music_volume > 0 ? synth->tempo : 0;
}

bool synth_sounding(const struct synth *synth) {
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		if (synth->effects[i].sound != NULL) {
			return true;
		}
	}
	return (synth->tune.sound != NULL && tune_tempo(synth) > 0) || track_ringing(&synth->tune);
}

/* Turns the whole mix down at once if it would pass the peak, and slowly up again afterwards. */
static void limit(struct synth *synth, const int32_t *mix, int16_t *samples) {
	int32_t peak = SYNTH_PEAK;
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		peak = MAX(peak, MAX(mix[i], -mix[i]));
	}
	int32_t gain = MIN(synth->limiter_gain + GAIN_RECOVERY, SYNTH_PEAK * GAIN_ONE / peak);
	for (int i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		samples[i] = (int16_t)(mix[i] * gain / GAIN_ONE);
	}
	synth->limiter_gain = gain;
}

void synth_render(struct synth *synth, int16_t *samples, size_t ms) {
	for (size_t done = 0; done < ms; done++) {
		int32_t mix[SYNTH_SAMPLES_PER_MS] = {0};
		track_add(&synth->tune, tune_tempo(synth), synth->music_volume, mix);
		for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
			if (synth->effects[i].sound != NULL) {
				track_add(&synth->effects[i], PERCENT, synth->effects_volume, mix);
			}
		}
		limit(synth, mix, &samples[done * SYNTH_SAMPLES_PER_MS]);
	}
}
