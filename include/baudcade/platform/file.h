/* Reading files, in the form that the pure core asks for. */
#ifndef BAUDCADE_PLATFORM_FILE_H
#define BAUDCADE_PLATFORM_FILE_H

#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/base/util.h"

#define FILE_VALUE_SIZE 256

/* A lines_source, whose context points to a descriptor. Fills the buffer unless the file ends. */
int32_t file_read(void *fd, void *bytes, size_t size);

/* Opens a file of at most so many bytes to read. Returns -1 with errno set. */
int file_open(const char *path, int64_t size_max);

/* Reads the first line of a file, as in /sys, without its end. One that cannot be read is "". */
char *file_value(char value[FILE_VALUE_SIZE], const char *path_format, ...) PRINTF_LIKE(2);

/* What follows the last slash. POSIX's basename(), musl's only one, may change its argument. */
const char *file_name(const char *path);

/* The N of a name that is the prefix and then N, such as "event3"; or -1. */
int file_number(const char *name, const char *prefix);

/* A path to the folder that holds the file. Returns `folder`. */
char *file_folder(const char *path, char folder[PATH_MAX]);

/* Both exist, and are one file or folder, by whatever links. */
bool file_is_same(const char *a, const char *b);

bool file_exists(const char *folder, const char *entry);

/* What matches a pattern under a folder, for globfree(). With no match, the list is empty. */
glob_t file_find(const char *folder, const char *pattern);

#endif
