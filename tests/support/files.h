/* A storage in memory. Zeroed, it is empty. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "baudcade/console/storage.h"

#define FILES_MAX 160

struct files_entry {
	char name[STORAGE_NAME_SIZE];
	char *bytes; /* with a terminator after them */
	size_t size;
};

struct files {
	int count;
	struct files_entry entries[FILES_MAX];
	struct files_entry recording; /* the latest, whether it was kept or not */
	char open[STORAGE_NAME_SIZE];
	size_t position;
};

struct storage files_storage(struct files *files);
void files_finish(struct files *files);

void files_write(struct files *files, const char *name, const void *bytes, size_t size);

/* NULL if there is no such file. One that was set aside is NAME.aside. */
struct files_entry *files_find(struct files *files, const char *name);

#endif
