/* Reads the notation that sound.h and docs/tunes.md describe. */
#ifndef SYNTH_NOTES_H
#define SYNTH_NOTES_H

#include <stdbool.h>

#define SEMITONES 12 /* in an octave */
#define NOTE_OCTAVES 8
#define NOTE_DRUMS "kstuhoc" /* kick, snare, low and high tom, closed and open hi-hat, crash */

enum note_kind {
	NOTE_TONE,       /* `value` semitones above C1 */
	NOTE_CHORD_TONE, /* the chord's tones[value], moved by `octaves` */
	NOTE_ARPEGGIO,   /* all of the chord's tones, in quick rotation */
	NOTE_DRUM,       /* NOTE_DRUMS[value] */
	NOTE_REST,
	NOTE_MISSPELT, /* played as a rest; the tests see to it that no sound has one */
};

struct note {
	enum note_kind kind;
	int value;
	int steps; /* 1, and 1 more for each "-" after it */
	int octaves;
};

/* Reads the next note and moves *notes past it. Returns false at their end. */
bool notes_read(const char **notes, struct note *note);

#endif
