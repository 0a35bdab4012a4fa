/* A storage in memory. Zeroed, it is empty. Unlike the store, it deletes no old replay. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "baudcade/saves/storage.h"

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
	size_t flushed;               /* how much of it would outlast a power cut */
	bool slow;                    /* a load does not finish until this is cleared */
	bool loading;
	char date[STORAGE_DATE_SIZE];
	char open[STORAGE_NAME_SIZE];
	size_t position;
};

struct storage files_storage(struct files *files);
void files_finish(struct files *files);

void files_write(struct files *files, const char *name, const void *bytes, size_t size);

/* Leaves what was flushed of the recording as STORAGE_UNFINISHED, replacing any such file. */
void files_cut_power(struct files *files);

/* NULL if there is no such file. One that was set aside is NAME.aside. */
struct files_entry *files_find(struct files *files, const char *name);

#endif
