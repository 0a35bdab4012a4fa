#include "capture.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/log.h"

static void drop(struct capture *capture) {
	if (capture->stream != NULL) {
		fclose(capture->stream);
	}
	free(capture->bytes);
	*capture = (struct capture){.storage = capture->storage};
}

static void change_file(void *context, enum storage_change change, const char *name,
			const void *bytes, size_t size) {
	struct capture *capture = context;
	if (change == STORAGE_RECORD_BEGIN) {
		drop(capture);
		capture->stream = open_memstream(&capture->bytes, &capture->size);
	} else if (change == STORAGE_RECORD_ADD && capture->stream != NULL) {
		fwrite(bytes, 1, size, capture->stream);
	}
	capture->storage.change(capture->storage.context, change, name, bytes, size);
}

static enum storage_opened open_file(void *context, const char *name) {
	const struct storage *storage = &((struct capture *)context)->storage;
	return storage->open(storage->context, name);
}

static int32_t read_file(void *context, void *bytes, size_t size) {
	const struct storage *storage = &((struct capture *)context)->storage;
	return storage->read(storage->context, bytes, size);
}

static int list_folder(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE],
		       int most) {
	const struct storage *storage = &((struct capture *)context)->storage;
	return storage->list(storage->context, folder, names, most);
}

struct storage capture_storage(struct capture *capture, struct storage storage) {
	capture->storage = storage;
	return (struct storage){capture, change_file, open_file, read_file, list_folder};
}

bool capture_finish(struct capture *capture, const char *path) {
	if (capture->stream == NULL) {
		log_info("no game was played, so %s was not written", path);
		return true;
	}
	bool whole = fflush(capture->stream) == 0 && !ferror(capture->stream);
	FILE *file = whole ? fopen(path, "we") : NULL;
	bool written =
		file != NULL && fwrite(capture->bytes, 1, capture->size, file) == capture->size;
	written &= file != NULL && fclose(file) == 0;
	if (!written) {
		log_error("cannot write the replay %s: %s; give --record another file", path,
			  strerror(errno));
	}
	drop(capture);
	return written;
}
