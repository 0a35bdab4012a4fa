/* The storage's functions. Reading is done here, and changes go to the writer. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "writer.h"

struct store {
	struct store_options options;
	int fd; /* the file that is open, or -1 */
	struct writer writer;
};

struct store *store_create(const struct store_options *options) {
	struct store *store = calloc(1, sizeof(*store));
	if (store == NULL || (options->loop != NULL && !writer_init(&store->writer, options))) {
		log_error("cannot set up saving: %s", strerror(errno));
		free(store);
		return NULL;
	}
	store->options = *options;
	store->fd = -1;
	return store;
}

static void close_file(struct store *store) {
	if (store->fd >= 0 && store->fd != store->options.outside_fd) {
		close(store->fd);
	}
	store->fd = -1;
}

void store_destroy(struct store *store) {
	if (store == NULL) {
		return;
	}
	if (store->options.loop != NULL) {
		writer_finish(&store->writer);
	}
	close_file(store);
	free(store);
}

static void change_file(void *context, enum storage_change change, const char *name,
			const void *bytes, size_t size) {
	struct store *store = context;
	if (store->options.loop != NULL) {
		writer_queue(&store->writer, change, name, bytes, size);
	} else if (change == STORAGE_SET_ASIDE) {
		log_error("%s/%s %s, and is left out", store->options.folder, name,
			  (const char *)bytes);
	}
}

static enum storage_opened open_file(void *context, const char *name) {
	struct store *store = context;
	close_file(store);
	if (strcmp(name, STORE_OUTSIDE_FILE) == 0) {
		store->fd = store->options.outside_fd;
		return STORAGE_OPEN;
	}
	if (store->options.loop != NULL) {
		store->fd = writer_open_pending(&store->writer, name);
	}
	if (store->fd >= 0) {
		return STORAGE_OPEN;
	}
	char path[PATH_MAX];
	TEXT_SET(path, "%s/%s", store->options.folder, name);
	/* A named pipe in the folder must not hang the console. */
	store->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (store->fd >= 0) {
		return STORAGE_OPEN;
	}
	return access(path, F_OK) == 0 ? STORAGE_UNREADABLE : STORAGE_ABSENT;
}

static int32_t read_file(void *context, void *bytes, size_t size) {
	struct store *store = context;
	return file_read(&store->fd, bytes, size);
}

/* Leaves out hidden files, and the copies that editors keep. */
static int is_listed(const struct dirent *entry) {
	const char *name = entry->d_name;
	return entry->d_type != DT_DIR && name[0] != '.' && name[strlen(name) - 1] != '~';
}

static int list_folder(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE],
		       int most) {
	const struct store *store = context;
	char path[PATH_MAX];
	TEXT_SET(path, "%s/%s", store->options.folder, folder);
	struct dirent **entries = NULL;
	int found = scandir(path, &entries, is_listed, alphasort);
	int count = 0;
	for (int i = 0; i < found; i++) {
		const char *name = entries[i]->d_name;
		if (count < most && strlen(folder) + 1 + strlen(name) < STORAGE_NAME_SIZE) {
			TEXT_SET(names[count], "%s/%s", folder, name);
			count++;
		} else if (count < most || i == found - 1) {
			log_error("%s/%s is left out: keep to %d files with short names", path,
				  name, most);
		}
		free(entries[i]);
	}
	free((void *)entries);
	return count;
}

struct storage store_storage(struct store *store) {
	return (struct storage){store, change_file, open_file, read_file, list_folder};
}
