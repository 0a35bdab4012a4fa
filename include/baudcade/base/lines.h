/* Reads a text file of any size a line at a time, through a buffer of fixed size. */
#ifndef BAUDCADE_BASE_LINES_H
#define BAUDCADE_BASE_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LINE_LENGTH_MAX 4096

/* Returns how many bytes it read, 0 at the end, or -1 on failure. */
typedef int32_t lines_source(void *context, void *bytes, size_t size);

/* A lines_source whose context points to a pointer into a string, which it moves on. */
int32_t lines_string_source(void *context, void *bytes, size_t size);

/* Makes a source go on from so many bytes after its start. */
typedef void lines_seeker(void *context, int64_t offset);

/* Between two lines. */
struct lines_place {
	int64_t offset;
	int number;
	bool after_return;
};

struct lines {
	int number;     /* of the latest line, from 1 */
	char fault[64]; /* why reading stopped early; empty at the end of a good file */

	lines_source *source;
	void *context;
	int64_t size_max;
	int64_t size;
	int32_t next, end;
	bool after_return;
	bool too_long;
	char chunk[LINE_LENGTH_MAX];
	char line[LINE_LENGTH_MAX + 1];
};

/* The size limit is in bytes, a whole number of KiB. */
void lines_init(struct lines *lines, lines_source *source, void *context, int64_t size_max);

/* Returns the next line, trimmed and the caller's to cut up, or NULL at the end or on a fault. */
char *lines_next(struct lines *lines);

/* Where the next line starts; and going back there, which forgets any fault. */
struct lines_place lines_tell(const struct lines *lines);
void lines_seek(struct lines *lines, struct lines_place place, lines_seeker *seek);

/* If the fault is only that a line is too long, moves past it and returns true. */
bool lines_skip_long_line(struct lines *lines);

#endif
