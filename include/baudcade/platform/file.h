/* Reading files, in the form that the pure core asks for. */
#ifndef BAUDCADE_PLATFORM_FILE_H
#define BAUDCADE_PLATFORM_FILE_H

#include <stddef.h>
#include <stdint.h>

/* A lines_source, whose context points to a descriptor. Fills the buffer unless the file ends. */
int32_t file_read(void *fd, void *bytes, size_t size);

/* Opens a file of at most so many bytes to read. Returns -1 with errno set. */
int file_open(const char *path, int64_t size_max);

#endif
