/* Effects and tunes as constant data, so that each game keeps its own beside its rules. */
#ifndef BAUDCADE_SYNTH_SOUND_H
#define BAUDCADE_SYNTH_SOUND_H

#include <stdint.h>

#define SOUND_VOICES_MAX 4

enum wave {
	WAVE_SQUARE,
	WAVE_PULSE, /* a thinner square */
	WAVE_TRIANGLE,
	WAVE_SAW,
	WAVE_NOISE, /* the note sets how bright it is */
};

struct sound_voice {
	/*
	 * One word a step, with spaces between: a note from C1 to B8 such as "A4", "F#5" or "Bb2",
	 * "-" to hold the last note or "." to rest. "|" takes no time and marks bars for the
	 * reader. NULL for an unused voice.
	 */
	const char *notes;
	enum wave wave;
	uint8_t volume;    /* 0 to 100 */
	uint16_t decay_ms; /* each note fades out over this long; 0 keeps it level */
	int16_t slide;     /* each note glides by so many semitones a second */
};

/* An effect plays once. A tune repeats, each voice by itself, so a drum bar may be short. */
struct sound {
	uint16_t step_ms;
	struct sound_voice voices[SOUND_VOICES_MAX];
};

/* What the console tells the synthesiser. Sounds are constant and outlive every cue. */
enum cue_kind {
	CUE_EFFECT,         /* play `sound` once */
	CUE_TUNE,           /* repeat `sound` from its start; NULL stops the music */
	CUE_TEMPO,          /* `value` percent of the tune's own pace; 0 holds it, silent */
	CUE_MUSIC_VOLUME,   /* `value` from 0 to 100 */
	CUE_EFFECTS_VOLUME, /* likewise */
};

struct cue {
	int64_t time; /* on the console's clock */
	enum cue_kind kind;
	int32_t value;
	const struct sound *sound;
};

#endif
