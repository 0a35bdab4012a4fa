/* Reads the notation that sound.h describes. */
#ifndef SYNTH_NOTES_H
#define SYNTH_NOTES_H

#include <stdbool.h>

#define SEMITONES 12 /* in an octave */
#define NOTE_OCTAVES 8

enum note_kind {
	NOTE_TONE,
	NOTE_REST,
	NOTE_MISSPELT, /* played as a rest; the tests see to it that no sound has one */
};

struct note {
	enum note_kind kind;
	int semitone; /* of a tone, above C1 */
	int steps;    /* 1, and 1 more for each "-" after it */
};

/* Reads the next note and moves *notes past it. Returns false at their end. */
bool notes_read(const char **notes, struct note *note);

#endif
