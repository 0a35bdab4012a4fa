#include "notes.h"

#include <string.h>

#define SEPARATORS " |"

/* Each letter stands at its semitone. */
static const char scale[SEMITONES + 1] = "C D EF G A B";
static const char drums[] = NOTE_DRUMS;
static const char chord_tones[] = "1357";
static const struct note misspelt = {.kind = NOTE_MISSPELT};

static struct note read_tone(const char *word, size_t length) {
	const char *letter = strchr(scale, word[0]);
	int accidental = (word[1] == '#') - (word[1] == 'b');
	if (letter == NULL || length != (accidental == 0 ? 2 : 3)) {
		return misspelt;
	}
	int semitone = (word[length - 1] - '1') * SEMITONES + (int)(letter - scale) + accidental;
	bool in_range = semitone >= 0 && semitone < NOTE_OCTAVES * SEMITONES;
	return in_range ? (struct note){NOTE_TONE, semitone} : misspelt;
}

static struct note read_word(const char *word, size_t length) {
	const char *tone = strchr(chord_tones, word[0]);
	if (tone != NULL) {
		int octaves = (word[1] == '\'') - (word[1] == ',');
		struct note note = {NOTE_CHORD_TONE, (int)(tone - chord_tones), .octaves = octaves};
		return length == (octaves == 0 ? 1 : 2) ? note : misspelt;
	}
	if (length > 1) {
		return read_tone(word, length);
	}
	if (word[0] == '.' || word[0] == 'x') {
		return (struct note){.kind = word[0] == '.' ? NOTE_REST : NOTE_ARPEGGIO};
	}
	const char *drum = strchr(drums, word[0]);
	return drum != NULL ? (struct note){NOTE_DRUM, (int)(drum - drums)} : misspelt;
}

static const char *skip_separators(const char *notes) {
	return notes + strspn(notes, SEPARATORS);
}

bool notes_read(const char **notes, struct note *note) {
	const char *word = skip_separators(*notes);
	if (word[0] == '\0') {
		return false;
	}
	size_t length = 1 + strcspn(word + 1, SEPARATORS "-");
	*note = read_word(word, length);
	note->steps = 1;
	*notes = skip_separators(word + length);
	while (**notes == '-') {
		note->steps++;
		*notes = skip_separators(*notes + 1);
	}
	return true;
}
