/*
 * The console's own small files, such as the scores. Each is text: a line "baudcade-NAME VERSION",
 * its content, and a last line with a checksum, which shows that the file is whole.
 */
#ifndef CONSOLE_SAVED_H
#define CONSOLE_SAVED_H

#include "baudcade/base/text.h"
#include "baudcade/console/storage.h"

/* What the first and last lines add to the size of the content. */
#define SAVED_OVERHEAD 64

struct saved_file {
	const char *name; /* in the state directory */
	int version;
};

/*
 * Reads the file into the buffer and returns its content, for text_next_line(). That is empty if
 * there is no file. One that is damaged, too large or newer is set aside, and reads as empty too.
 */
char *saved_load(const struct storage *storage, const struct saved_file *file, char *buffer,
		 size_t size);

/* Starts the file in a buffer with room for it all. Add whole lines, none blank, and store it. */
struct text saved_begin(const struct saved_file *file, char *buffer, size_t size);
void saved_store(const struct storage *storage, const struct saved_file *file, struct text *text);

#endif
