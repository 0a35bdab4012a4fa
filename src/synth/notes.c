#include "notes.h"

#include <string.h>

#define SEPARATORS " |"

/* Each letter stands at its semitone. */
static const char scale[SEMITONES + 1] = "C D EF G A B";

static struct note note_of_word(const char *word, size_t length) {
	if (length == 1 && word[0] == '.') {
		return (struct note){.kind = NOTE_REST};
	}
	const char *letter = strchr(scale, word[0]);
	int accidental = (word[1] == '#') - (word[1] == 'b');
	if (letter == NULL || length != (accidental == 0 ? 2 : 3)) {
		return (struct note){.kind = NOTE_MISSPELT};
	}
	int semitone = (word[length - 1] - '1') * SEMITONES + (int)(letter - scale) + accidental;
	bool in_range = semitone >= 0 && semitone < NOTE_OCTAVES * SEMITONES;
	return (struct note){.kind = in_range ? NOTE_TONE : NOTE_MISSPELT, .semitone = semitone};
}

static const char *skip_separators(const char *notes) {
	return notes + strspn(notes, SEPARATORS);
}

bool notes_read(const char **notes, struct note *note) {
	const char *word = skip_separators(*notes);
	size_t length = strcspn(word, SEPARATORS);
	if (length == 0) {
		return false;
	}
	*note = note_of_word(word, length);
	note->steps = 1;
	*notes = skip_separators(word + length);
	while (**notes == '-') {
		note->steps++;
		*notes = skip_separators(*notes + 1);
	}
	return true;
}
