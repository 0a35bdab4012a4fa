/*
 * The console's own small files, such as the choices. Each is text: a line "baudcade-NAME VERSION",
 * its content, and a last line with a checksum, which shows that the file is whole.
 */
#ifndef BAUDCADE_SAVES_SAVED_H
#define BAUDCADE_SAVES_SAVED_H

#include "baudcade/base/text.h"
#include "baudcade/saves/storage.h"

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

/*
 * For a file whose lines each stand alone, and are checked as they are read. Of one that is
 * damaged, this keeps the lines, and sets the original aside.
 */
char *saved_load_lines(const struct storage *storage, const struct saved_file *file, char *buffer,
		       size_t size);

/*
 * Replaces the lines that start with `key` by one line, or by none if that is "". Lines that
 * another console or another release has put there stay.
 */
void saved_put_line(const struct storage *storage, const struct saved_file *file, const char *key,
		    const char *line);

/* Likewise, makes the lines that start with `key` start with `new_key`. */
void saved_rekey_lines(const struct storage *storage, const struct saved_file *file,
		       const char *key, const char *new_key);

/* Cuts the first and last lines off a file's text. Returns what is wrong with it, or NULL. */
const char *saved_check(const struct saved_file *file, char **content);

/* Starts the file in a buffer with room for it all. Add whole lines, none blank, and store it. */
struct text saved_begin(const struct saved_file *file, char *buffer, size_t size);
void saved_store(const struct storage *storage, const struct saved_file *file, struct text *text);

#endif
