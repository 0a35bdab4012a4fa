#include "baudcade/synth/synth.h"

#include <string.h>

#include "baudcade/base/util.h"
#include "sequencer.h"

#define TEMPO_MAX 400
#define FADE_MS 2048
#define NO_TIMEOUT (-1)
/* What the limiter gives back each millisecond: from half the gain to all of it in 128 ms. */
#define GAIN_RECOVERY 16
#define QUIET 16384 /* the greatest power of two under SYNTH_PEAK */
#define SAMPLES_PER_MS (SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS)

void synth_init(struct synth *synth) {
	*synth = (struct synth){
		.tempo = PERCENT,
		.music_volume = PERCENT,
		.effects_volume = PERCENT,
		.music_left_ms = NO_TIMEOUT,
		.limiter_gain = GAIN_ONE,
	};
}

/* Where this effect is playing already, or else a free place, or else the oldest. */
static struct synth_effect *place_for(struct synth *synth, const struct sound *sound,
				      enum pan pan) {
	struct synth_effect *best = &synth->effects[0];
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		struct synth_effect *effect = &synth->effects[i];
		if (effect->sound == sound && effect->pan == pan) {
			return effect;
		}
		if (best->sound != NULL &&
		    (effect->sound == NULL || effect->age_ms > best->age_ms)) {
			best = effect;
		}
	}
	return best;
}

static void count_down(struct synth *synth, int64_t ms) {
	if (synth->music_left_ms > 0) {
		synth->music_left_ms = (int32_t)MAX(synth->music_left_ms - ms, 0);
	}
}

void synth_hush(struct synth *synth, int64_t ms) {
	memset(synth->effects, 0, sizeof(synth->effects));
	for (int i = 0; i < SYNTH_TUNE_VOICES; i++) {
		synth->music.voices[i].oscillator.level = 0;
	}
	count_down(synth, ms);
}

void synth_cue(struct synth *synth, const struct cue *cue) {
	switch (cue->kind) {
	case CUE_EFFECT:
		if (synth->effects_volume > 0) {
			enum pan pan = (enum pan)CLAMP(cue->value, 0, PANS - 1);
			effect_start(place_for(synth, cue->sound, pan), cue->sound, pan,
				     music_key(&synth->music));
		}
		break;
	case CUE_TUNE:
		music_start(&synth->music, cue->tune);
		break;
	case CUE_TEMPO:
		synth->tempo = CLAMP(cue->value, 0, TEMPO_MAX);
		break;
	case CUE_INTENSITY:
		synth->music.intensity = cue->value;
		break;
	case CUE_TIMEOUT:
		synth->music_left_ms = cue->value > 0 ? cue->value : NO_TIMEOUT;
		break;
	case CUE_MUSIC_VOLUME:
		synth->music_volume = CLAMP(cue->value, 0, PERCENT);
		break;
	case CUE_EFFECTS_VOLUME:
		synth->effects_volume = CLAMP(cue->value, 0, PERCENT);
		break;
	case CUE_KINDS:
		break;
	}
}

/* Music that is turned off or has timed out is held, so that the card can be let go. */
static int32_t music_tempo(const struct synth *synth) {
	return synth->music_volume > 0 && synth->music_left_ms != 0 ? synth->tempo : 0;
}

bool synth_sounding(const struct synth *synth) {
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		if (synth->effects[i].sound != NULL) {
			return true;
		}
	}
	return (synth->music.tune != NULL && music_tempo(synth) > 0) ||
	       music_ringing(&synth->music);
}

/* Squared, the steps of a volume setting sound about even. */
static int32_t gain_of(int32_t volume) {
	return volume * volume * GAIN_ONE / (PERCENT * PERCENT);
}

static int32_t music_gain(const struct synth *synth) {
	int32_t fade_ms = synth->music_left_ms < 0 ? FADE_MS : MIN(synth->music_left_ms, FADE_MS);
	return gain_of(synth->music_volume) * fade_ms / FADE_MS;
}

struct frame {
	int32_t left, right;
};

/* A side is 9.5 dB softer in the far ear. Nothing at all there would be tiring in headphones. */
static inline struct frame spread(const struct mix *mix, size_t i) {
	int32_t left = mix->buses[PAN_LEFT][i], right = mix->buses[PAN_RIGHT][i];
	int32_t middle = 2 * mix->buses[PAN_CENTRE][i] + left + right + ((left + right) >> 1);
	int32_t side = left - right - ((left - right) >> 2);
	return (struct frame){middle + side, middle - side};
}

/* Turns the whole mix down at once if it would pass the peak, and slowly up again afterwards. */
static void limit(struct synth *synth, const struct mix *mix, int16_t *samples) {
	int32_t peak = SYNTH_PEAK;
	for (size_t i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		struct frame frame = spread(mix, i);
		peak = MAX(peak, MAX(frame.left, -frame.left));
		peak = MAX(peak, MAX(frame.right, -frame.right));
	}
	int32_t gain = MIN(synth->limiter_gain + GAIN_RECOVERY, SYNTH_PEAK * GAIN_ONE / peak);
	for (size_t i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		struct frame frame = spread(mix, i);
		samples[2 * i] = (int16_t)(frame.left * gain / GAIN_ONE);
		samples[2 * i + 1] = (int16_t)(frame.right * gain / GAIN_ONE);
	}
	synth->limiter_gain = gain;
}

/* The limiter is seldom needed, and this is the cheapest way to learn that it is not. */
static void put_out(struct synth *synth, const struct mix *mix, int16_t *samples) {
	uint32_t bits = 0;
	for (size_t i = 0; i < SYNTH_SAMPLES_PER_MS; i++) {
		struct frame frame = spread(mix, i);
		bits |= (uint32_t)(frame.left + QUIET) | (uint32_t)(frame.right + QUIET);
		samples[2 * i] = (int16_t)frame.left;
		samples[2 * i + 1] = (int16_t)frame.right;
	}
	if (bits >= 2 * QUIET || synth->limiter_gain < GAIN_ONE) {
		limit(synth, mix, samples);
	}
}

void synth_render(struct synth *synth, int16_t *samples, size_t ms) {
	if (!synth_sounding(synth) && synth->limiter_gain == GAIN_ONE) {
		memset(samples, 0, ms * SAMPLES_PER_MS * sizeof(*samples));
		count_down(synth, (int64_t)ms);
		return;
	}
	int32_t effects_gain = gain_of(synth->effects_volume);
	for (size_t done = 0; done < ms; done++) {
		struct mix mix = {0};
		music_add(&synth->music, music_tempo(synth), music_gain(synth), &mix);
		for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
			if (synth->effects[i].sound != NULL) {
				effect_add(&synth->effects[i], effects_gain, &mix);
			}
		}
		put_out(synth, &mix, &samples[done * SAMPLES_PER_MS]);
		count_down(synth, 1);
	}
}
