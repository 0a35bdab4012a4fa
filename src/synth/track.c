#include "track.h"

#include "baudcade/base/util.h"
#include "notes.h"
#include "oscillator.h"

/* The end of each note fades for this long, so that a repeated note is heard as two. */
#define RELEASE (6 * PERCENT)

void track_start(struct synth_track *track, const struct sound *sound) {
	track->sound = sound;
	track->age_ms = 0;
	for (int i = 0; i < SOUND_VOICES_MAX; i++) {
		struct synth_voice *voice = &track->voices[i];
		voice->part = sound != NULL ? &sound->voices[i] : NULL;
		voice->next = sound != NULL ? voice->part->notes : NULL;
		voice->left = 0;
		/* It sounds the same whatever played before, but a ringing voice must not jump. */
		rng_init(&voice->rng, 0, (uint32_t)i);
		if (voice->level == 0) {
			voice->phase = 0;
			voice->noise = 0;
		}
	}
}

bool track_ringing(const struct synth_track *track) {
	for (int i = 0; i < SOUND_VOICES_MAX; i++) {
		if (track->voices[i].level != 0) {
			return true;
		}
	}
	return false;
}

static bool read_note(struct synth_voice *voice, bool repeats, struct note *note) {
	if (notes_read(&voice->next, note)) {
		return true;
	}
	voice->next = voice->part->notes;
	return repeats && notes_read(&voice->next, note);
}

static void begin_note(struct synth_voice *voice, const struct synth_track *track) {
	struct note note;
	if (!read_note(voice, track->repeats, &note)) {
		voice->next = NULL;
		return;
	}
	/* Adding to what the last note overran keeps the voices together at any tempo. */
	voice->left += note.steps * track->sound->step_ms * PERCENT;
	voice->age_ms = 0;
	voice->resting = note.kind != NOTE_TONE;
	if (!voice->resting) {
		voice->wave = voice->part->wave;
		voice->pitch = note.semitone * PITCH_PER_SEMITONE;
	}
}

static int32_t envelope(const struct synth_voice *voice) {
	int32_t level = LEVEL_MAX * MIN(voice->part->volume, PERCENT) / PERCENT;
	int32_t decay_ms = voice->part->decay_ms;
	if (decay_ms != 0) {
		level = level * MAX(decay_ms - voice->age_ms, 0) / decay_ms;
	}
	return level * CLAMP(voice->left, 0, RELEASE) / RELEASE;
}

/* Moves a voice on by a millisecond, and returns its level at the end of it. */
static int32_t advance(struct synth_voice *voice, const struct synth_track *track, int32_t tempo) {
	if (voice->next != NULL && voice->left <= 0) {
		begin_note(voice, track);
	}
	if (voice->next == NULL) {
		return 0;
	}
	voice->left -= tempo;
	if (voice->resting) {
		return 0;
	}
	voice->age_ms++;
	voice->pitch += voice->part->slide * PITCH_PER_SEMITONE / 1000;
	return envelope(voice);
}

void track_add(struct synth_track *track, int32_t tempo, int32_t volume,
	       int32_t mix[SYNTH_SAMPLES_PER_MS]) {
	bool over = true;
	for (int i = 0; i < SOUND_VOICES_MAX; i++) {
		struct synth_voice *voice = &track->voices[i];
		int32_t level = tempo == 0 ? 0 : advance(voice, track, tempo);
		/* Squared, the steps of a volume setting sound about even. */
		oscillator_add(voice, level * volume * volume / (PERCENT * PERCENT), mix);
		over &= voice->next == NULL;
	}
	track->age_ms++;
	if (over) {
		track->sound = NULL;
	}
}
