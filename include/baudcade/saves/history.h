/*
 * The history's format, which docs/history.md specifies. An entry is one line, such as
 *
 *     @game id=5f0c19a2be4410d7 game=stack player=ANN%20B score=1410 crc=3e1b07c4
 *
 * It has a kind, named fields and its own checksum. Nothing but an entry's start is '@', so a
 * reader finds the next entry whatever damage came before, even to a line's end. Readers pass over
 * kinds and fields that they do not know, and nothing that rewrites the file drops them.
 */
#ifndef BAUDCADE_SAVES_HISTORY_H
#define BAUDCADE_SAVES_HISTORY_H

#include "baudcade/base/lines.h"
#include "baudcade/base/text.h"

#define HISTORY_FILE "history"
#define HISTORY_ENTRY_SIZE 4096
#define HISTORY_VALUE_SIZE 128

/* The first release kept only its best and latest games, in a file of at most this size. */
#define HISTORY_OLD_FILE "scores"
#define HISTORY_OLD_SIZE_MAX ((int64_t)64 * 1024)

/* Each entry is a begin, its fields and an end. A field whose value is empty is left out. */
void history_begin(struct text *text, const char *kind);
void history_add(struct text *text, const char *name, const char *format, ...) PRINTF_LIKE(3);
void history_end(struct text *text);

/* Copies a whole entry, giving one field a new value. */
void history_amend(struct text *text, const char *entry, const char *name, const char *value);

/* The name of a field of a game's first seat, such as "score", or of a later one: "score.2". */
const char *history_seat_field(char field[HISTORY_VALUE_SIZE], const char *name, int seat);

bool history_is(const char *entry, const char *kind);

/* A field that is absent is "", and its number 0. */
char *history_field(const char *entry, const char *name, char *value, size_t size);
#define HISTORY_FIELD(entry, name, array) history_field(entry, name, array, sizeof(array))
int64_t history_number(const char *entry, const char *name);

/* A word's index in a list that ends in NULL. One from a later release reads as the first. */
int history_word(const char *entry, const char *name, const char *const *words);

/* Whether a game's seat was played by a person at this board. */
bool history_is_person(const char *entry, int seat);

/* Stands for the entry's `id`. Of entries that share one, the last is the truth. */
uint64_t history_id(const char *entry);

struct history_reader {
	int damaged;    /* places so far where something other than an entry stood */
	bool failed;    /* the source could not be read */
	int64_t offset; /* of the latest entry, from where reading began */

	lines_source *source;
	void *context;
	int64_t chunk_offset;
	int32_t next, end;
	char chunk[HISTORY_ENTRY_SIZE];
	char entry[HISTORY_ENTRY_SIZE];
};

void history_open(struct history_reader *reader, lines_source *source, void *context);

/* Returns the next sound entry, without its line end, or NULL when there are no more. */
const char *history_next(struct history_reader *reader);

/*
 * Turns the first release's file, which is cut up, into entries, oldest first. The same game always
 * gets the same id. Returns false if the file is damaged; the lines that make sense are still
 * taken.
 */
bool history_import(char *old, size_t size, void (*take)(void *context, const char *entry),
		    void *context);

#endif
