/* The thread that makes the store's changes, in order, and the bounded queue in front of it. */
#ifndef PLATFORM_STORE_WRITER_H
#define PLATFORM_STORE_WRITER_H

#include <pthread.h>

#include "baudcade/platform/store.h"
#include "disk.h"

struct writer_job;

struct writer {
	struct store_options options;
	struct loop_watch messages; /* a pipe from the thread */
	int message_fd;
	pthread_t thread;
	bool started;
	bool recording_has_gap;

	pthread_mutex_t mutex; /* guards the four below */
	pthread_cond_t changed;
	struct writer_job *jobs; /* the first is the one being done */
	size_t queued_size;
	bool closing;

	struct disk disk; /* the thread's own */
};

/* Returns false with errno set. The thread starts with the first change. */
bool writer_init(struct writer *writer, const struct store_options *options);
void writer_finish(struct writer *writer);

void writer_queue(struct writer *writer, enum storage_change change, const char *name,
		  const void *bytes, size_t size);

/*
 * If this file is yet to be written, returns a descriptor to a copy of what it will hold. Otherwise
 * waits until no change to it is left to make, and returns -1.
 */
int writer_open_pending(struct writer *writer, const char *name);

#endif
