#include "sequencer.h"

#include "baudcade/base/util.h"
#include "notes.h"

/* The end of each note fades for this long, so that a repeated note is heard as two. */
#define RELEASE (6 * PERCENT)
/* As a singer does, a voice finds the note first and then lets the vibrato grow. */
#define VIBRATO_DELAY_MS 120
#define VIBRATO_GROWTH_MS 256
#define VIBRATO_CYCLE_MS 170
#define PITCH_PER_CENT (PITCH_PER_SEMITONE / 100)
#define ARPEGGIO_MS 32
#define EFFECTS_TONIC 2 /* D */

/* In the order of NOTE_DRUMS. Their volumes are in percent of the voice's. */
static const struct sound_voice drums[] = {
	{"E3", WAVE_SINE, 100, 190, -210},   {"A6", WAVE_NOISE, 60, 170, -70},
	{"D3", WAVE_TRIANGLE, 90, 280, -45}, {"A3", WAVE_TRIANGLE, 85, 220, -50},
	{"B8", WAVE_NOISE, 22, 45, 0},       {"B8", WAVE_NOISE, 24, 230, 0},
	{"F8", WAVE_NOISE, 45, 900, -6},
};
_Static_assert(ARRAY_LENGTH(drums) == sizeof(NOTE_DRUMS) - 1, "each drum has a sound");

/* Voices */

static void start_voice(struct synth_voice *voice, const struct sound_voice *part, enum pan pan) {
	/* A voice that is ringing must not jump. */
	struct synth_oscillator oscillator = voice->oscillator;
	*voice = (struct synth_voice){.part = part, .pan = pan, .bar = -1};
	if (oscillator.level != 0) {
		voice->oscillator = oscillator;
	}
}

/*
 * An echo is a spare voice that plays the same notes later and more softly. Unlike a delay line, it
 * takes no memory and follows the tempo. `pan` overrides the voices' own, unless it is the centre.
 */
static void start_voices(struct synth_voice *voices, int room, const struct sound_voice *parts,
			 int part_count, int step_ms, enum pan pan) {
	int used = 0;
	for (int echo = 0; echo <= SYNTH_ECHOES; echo++) {
		for (const struct sound_voice *part = parts; part < parts + part_count; part++) {
			if (used < room && part->volume > 0 && (echo == 0 || part->echo > 0)) {
				enum pan own = echo == 0   ? part->pan
					       : echo == 1 ? PAN_RIGHT
							   : PAN_LEFT;
				struct synth_voice *voice = &voices[used++];
				start_voice(voice, part, pan != PAN_CENTRE ? pan : own);
				voice->next = part->notes;
				voice->echo = (uint8_t)echo;
				voice->left = echo * part->echo * step_ms * PERCENT;
			}
		}
	}
	while (used < room) {
		start_voice(&voices[used++], NULL, PAN_CENTRE);
	}
}

/* A note whose pitch, if it has one, has been settled. */
static void begin_note(struct synth_voice *voice, struct note note, int step_ms) {
	/* Adding to what the last note overran keeps the voices together at any tempo. */
	voice->left += note.steps * step_ms * PERCENT;
	voice->age_ms = 0;
	voice->instrument = note.kind == NOTE_TONE ? voice->part : NULL;
	if (note.kind == NOTE_DRUM) {
		voice->instrument = &drums[note.value];
		notes_read(&(const char *){voice->instrument->notes}, &note);
	}
	if (voice->instrument != NULL) {
		voice->pitch = note.value * PITCH_PER_SEMITONE;
		voice->decay_rate = UINT32_MAX / MAX(voice->instrument->decay_ms, 1U);
		voice->oscillator.wave = voice->instrument->wave;
		voice->oscillator.pan = voice->pan;
		voice->oscillator.phase =
			voice->oscillator.level == 0 ? 0 : voice->oscillator.phase;
	}
}

/* From 0 to GAIN_ONE. The decay is a parabola, which the ear takes for a struck note's. */
static int32_t envelope(const struct synth_voice *voice) {
	const struct sound_voice *instrument = voice->instrument;
	int32_t age_ms = voice->age_ms;
	if (age_ms < instrument->attack_ms) {
		return GAIN_ONE * age_ms / instrument->attack_ms;
	}
	if (instrument->decay_ms == 0) {
		return GAIN_ONE;
	}
	int32_t sustain = GAIN_ONE * instrument->sustain / PERCENT;
	int32_t to_go_ms = instrument->attack_ms + instrument->decay_ms - age_ms;
	int32_t to_go = (int32_t)((uint32_t)MAX(to_go_ms, 0) * voice->decay_rate /
				  (UINT32_MAX / GAIN_ONE + 1));
	return sustain + (to_go * to_go / GAIN_ONE) * (GAIN_ONE - sustain) / GAIN_ONE;
}

static int32_t level_of(const struct synth_voice *voice, int32_t gain) {
	static const uint8_t echo_volumes[SYNTH_ECHOES + 1] = {PERCENT, 30, 14};
	uint32_t level = LEVEL_MAX / PERCENT * MIN(voice->part->volume, PERCENT);
	if (voice->instrument != voice->part) {
		level = level * voice->instrument->volume / PERCENT;
	}
	level = level * echo_volumes[voice->echo] / PERCENT;
	level = level * (uint32_t)envelope(voice) / GAIN_ONE;
	if (voice->left < RELEASE) {
		level = level * (uint32_t)MAX(voice->left, 0) / RELEASE;
	}
	return (int32_t)(level * (uint32_t)gain / GAIN_ONE);
}

/* The first semitone from `lowest` up that has the same name as `semitone`. */
static int fold(int semitone, int lowest) {
	return lowest + (semitone + NOTE_OCTAVES * SEMITONES - lowest) % SEMITONES;
}

static int32_t pitch_of(const struct synth_voice *voice) {
	const struct tune_chord *chord = voice->arpeggio;
	if (chord != NULL) {
		int tones = chord->tones[3] == SEMITONES ? 3 : 4;
		int tone = chord->root + chord->tones[voice->age_ms / ARPEGGIO_MS % tones];
		return fold(tone, voice->part->lowest) * PITCH_PER_SEMITONE;
	}
	int32_t pitch = voice->pitch + voice->instrument->slide * voice->age_ms;
	int32_t held_ms = voice->age_ms - VIBRATO_DELAY_MS;
	if (voice->instrument->vibrato > 0 && held_ms > 0) {
		int32_t depth = voice->instrument->vibrato * PITCH_PER_CENT *
				MIN(held_ms, VIBRATO_GROWTH_MS) / VIBRATO_GROWTH_MS;
		pitch += depth *
			 wave_triangle((uint32_t)held_ms * (UINT32_MAX / VIBRATO_CYCLE_MS)) /
			 WAVE_ONE;
	}
	return pitch;
}

static void add_voice(struct synth_voice *voice, int32_t tempo, int32_t gain, struct mix *mix) {
	int32_t level = 0;
	if (voice->part != NULL && tempo > 0) {
		voice->left -= tempo;
		if (voice->instrument != NULL) {
			voice->age_ms++;
			level = level_of(voice, gain);
		}
	}
	if (level != 0) {
		voice->oscillator.pitch = pitch_of(voice);
	}
	if (level != 0 || voice->oscillator.level != 0) {
		oscillator_add(&voice->oscillator, level, mix);
	}
}

/* Effects */

/* Moves a note from D, major or minor, to the same degree of the nearest octave of a key. */
static int transpose(int semitone, const struct tune_key *key) {
	static const uint8_t degrees[SEMITONES] = {0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
	int interval = (semitone + SEMITONES - EFFECTS_TONIC) % SEMITONES;
	int tonic = fold(key->tonic, MAX(semitone - interval - SEMITONES / 2, 0));
	return tonic + key->scale[degrees[interval]];
}

void effect_start(struct synth_effect *effect, const struct sound *sound, enum pan pan,
		  const struct tune_key *key) {
	effect->sound = sound;
	effect->key = key;
	effect->pan = pan;
	effect->age_ms = 0;
	start_voices(effect->voices, SOUND_VOICES_MAX, sound->voices, SOUND_VOICES_MAX,
		     sound->step_ms, pan);
}

static void next_in_effect(struct synth_voice *voice, const struct synth_effect *effect) {
	struct note note;
	if (!notes_read(&voice->next, &note)) {
		voice->part = NULL;
		return;
	}
	if (note.kind == NOTE_TONE && effect->key != NULL && voice->part->wave != WAVE_NOISE) {
		note.value = transpose(note.value, effect->key);
	}
	begin_note(voice, note, effect->sound->step_ms);
}

void effect_add(struct synth_effect *effect, int32_t gain, struct mix *mix) {
	bool over = true;
	for (int i = 0; i < SOUND_VOICES_MAX; i++) {
		struct synth_voice *voice = &effect->voices[i];
		if (voice->part != NULL && voice->left <= 0) {
			next_in_effect(voice, effect);
		}
		add_voice(voice, PERCENT, gain, mix);
		over &= voice->part == NULL;
	}
	effect->age_ms++;
	if (over) {
		effect->sound = NULL;
	}
}

/* Music */

void music_start(struct synth_music *music, const struct tune *tune) {
	static const struct tune silence;
	const struct tune *played = tune != NULL ? tune : &silence;
	music->tune = tune;
	start_voices(music->voices, SYNTH_TUNE_VOICES, played->voices, TUNE_VOICES_MAX,
		     played->step_ms, PAN_CENTRE);
}

/* Moves on to the next section if this one is over, and repeats notes that run out before that. */
static struct note read_in_tune(struct synth_voice *voice, const struct tune *tune) {
	if (voice->step == tune->order[voice->section]->bars * tune->bar_steps) {
		voice->section = tune->order[voice->section + 1] != NULL ? voice->section + 1 : 0;
		voice->step = 0;
		voice->bar = -1;
	}
	const struct tune_section *section = tune->order[voice->section];
	int steps_left = section->bars * tune->bar_steps - voice->step;
	const char *notes = section->notes[voice->part - tune->voices];
	struct note note = {NOTE_REST, .steps = steps_left};
	if (notes != NULL && (voice->step == 0 || !notes_read(&voice->next, &note))) {
		voice->next = notes;
		notes_read(&voice->next, &note);
	}
	note.steps = MIN(note.steps, steps_left);
	return note;
}

static int chord_tone(const struct tune_chord *chord, struct note note,
		      const struct sound_voice *part) {
	int semitone = fold(chord->root, part->lowest) + chord->tones[note.value];
	return (part->close ? fold(semitone, part->lowest) : semitone) + note.octaves * SEMITONES;
}

static void next_in_tune(struct synth_voice *voice, const struct synth_music *music) {
	const struct tune *tune = music->tune;
	struct note note = read_in_tune(voice, tune);
	const struct tune_chord *chord =
		&tune->order[voice->section]->chords[2 * voice->step / tune->bar_steps];
	if (voice->bar != voice->step / tune->bar_steps) {
		voice->bar = (int16_t)(voice->step / tune->bar_steps);
		voice->entered = music->intensity >= voice->part->enters;
	}
	voice->step = (int16_t)(voice->step + note.steps);
	voice->arpeggio = note.kind == NOTE_ARPEGGIO ? chord : NULL;
	if (!voice->entered) {
		note.kind = NOTE_REST;
	} else if (note.kind == NOTE_CHORD_TONE || note.kind == NOTE_ARPEGGIO) {
		note = (struct note){NOTE_TONE, chord_tone(chord, note, voice->part), note.steps};
	}
	begin_note(voice, note, tune->step_ms);
}

void music_add(struct synth_music *music, int32_t tempo, int32_t gain, struct mix *mix) {
	for (int i = 0; i < SYNTH_TUNE_VOICES; i++) {
		struct synth_voice *voice = &music->voices[i];
		if (voice->left <= 0 && voice->part != NULL && tempo > 0) {
			next_in_tune(voice, music);
		}
		add_voice(voice, tempo, gain, mix);
	}
}

const struct tune_key *music_key(const struct synth_music *music) {
	return music->tune != NULL ? &music->tune->order[music->voices[0].section]->key : NULL;
}

bool music_ringing(const struct synth_music *music) {
	for (int i = 0; i < SYNTH_TUNE_VOICES; i++) {
		if (music->voices[i].oscillator.level != 0) {
			return true;
		}
	}
	return false;
}
