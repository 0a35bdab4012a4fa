/* --record: stands in front of a storage, and keeps a copy of the latest recording. */
#ifndef CAPTURE_H
#define CAPTURE_H

#include <stdio.h>

#include "baudcade/console/storage.h"

/* Zeroed, it is ready for use. */
struct capture {
	struct storage storage;
	FILE *stream;
	char *bytes;
	size_t size;
};

struct storage capture_storage(struct capture *capture, struct storage storage);

/* Writes the copy out, if there is one, and frees it. Returns false, having logged why. */
bool capture_finish(struct capture *capture, const char *path);

#endif
