/*
 * Effects and tunes as constant data, so that each game keeps its own beside its rules. Effects are
 * written in C. Tunes are written in .tune files, which tools/tune.awk turns into these structs.
 */
#ifndef BAUDCADE_SYNTH_SOUND_H
#define BAUDCADE_SYNTH_SOUND_H

#include <stdbool.h>
#include <stdint.h>

#define SOUND_VOICES_MAX 4 /* echoes take up those that are left over */
#define TUNE_VOICES_MAX 6
#define TUNE_INTENSITY_MAX 2
#define SCALE_DEGREES 7

enum wave {
	WAVE_SQUARE,
	WAVE_PULSE, /* a thinner square */
	WAVE_THIN,  /* thinner still */
	WAVE_PWM,   /* a pulse whose width sweeps, like two instruments in unison */
	WAVE_TRIANGLE,
	WAVE_SINE,
	WAVE_SAW,
	WAVE_NOISE, /* the note sets how bright it is */
};

enum pan {
	PAN_CENTRE,
	PAN_LEFT,
	PAN_RIGHT,
	PANS,
};

struct sound_voice {
	/*
	 * One word a step, with spaces between: a note from C1 to B8 such as "A4", "F#5" or "Bb2",
	 * a drum (docs/tunes.md), "-" to hold the last note or "." to rest. "|" takes no time and
	 * marks bars for the reader. NULL for an unused voice, and in a tune.
	 */
	const char *notes;
	enum wave wave;
	uint8_t volume;    /* 0 to 100 */
	uint16_t decay_ms; /* each note falls to `sustain` over this long; 0 keeps it level */
	int16_t slide;     /* each note glides by so many semitones a second */
	uint8_t attack_ms; /* before the decay, each note swells for this long */
	uint8_t sustain;   /* in percent of the volume */
	uint8_t vibrato;   /* in cents either way, on long notes */
	uint8_t echo;      /* repeats the voice this many steps later, to one side and the other */
	enum pan pan;

	/* Only in a tune. */
	uint8_t enters; /* the intensity from which it plays */
	uint8_t lowest; /* chords have their roots in the octave from this semitone above C1 */
	bool close;     /* their other tones are in that octave too, as inversions */
};

/* An effect plays once. It is written in D, and takes the key of any tune that is playing. */
struct sound {
	uint16_t step_ms;
	struct sound_voice voices[SOUND_VOICES_MAX];
};

struct tune_key {
	uint8_t tonic;                /* in semitones above C */
	uint8_t scale[SCALE_DEGREES]; /* in semitones above the tonic */
};

struct tune_chord {
	uint8_t root;     /* in semitones above C */
	uint8_t tones[4]; /* root, third, fifth and seventh (or octave), above the root */
};

struct tune_section {
	uint8_t bars;
	struct tune_key key;
	const struct tune_chord *chords; /* one for each half of a bar */
	/* Each voice's notes repeat to fill the section. They may also be tones of the chord. */
	const char *notes[TUNE_VOICES_MAX];
};

/* A tune repeats. */
struct tune {
	const char *name; /* in settings and replays */
	uint16_t step_ms;
	uint8_t bar_steps;
	const struct tune_section *const *order; /* ends with NULL */
	struct sound_voice voices[TUNE_VOICES_MAX];
};

struct tune_list {
	const struct tune *tunes;
	uint8_t count;
	const char *const *choices; /* for a setting: "rotate", each tune's name, and NULL */
};

/* What the console tells the synthesiser. Sounds and tunes are constant and outlive every cue. */
enum cue_kind {
	CUE_EFFECT,         /* play `sound` once; `value` is an enum pan */
	CUE_TUNE,           /* repeat `tune` from its start; NULL stops the music */
	CUE_TEMPO,          /* `value` percent of the tune's own pace; 0 holds it, silent */
	CUE_INTENSITY,      /* from the next bar, the voices that enter by `value` play */
	CUE_TIMEOUT,        /* fade out and hold the tune `value` ms from now; 0 for never */
	CUE_MUSIC_VOLUME,   /* `value` from 0 to 100 */
	CUE_EFFECTS_VOLUME, /* likewise */
	CUE_KINDS,
};

struct cue {
	int64_t time; /* on the console's clock */
	enum cue_kind kind;
	int32_t value;
	const struct sound *sound;
	const struct tune *tune;
};

#endif
