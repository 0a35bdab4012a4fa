#include "writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"

/* Past this a disk that has stalled costs the replay being recorded, rather than memory. */
#define QUEUE_SIZE_MAX ((size_t)8 * 1024 * 1024)

/* Within PIPE_BUF, so that each message crosses the pipe whole. */
#define MESSAGE_SIZE 512

struct writer_job {
	struct writer_job *next;
	enum storage_change change;
	char name[STORAGE_NAME_SIZE];
	size_t size;
	char bytes[];
};

static void tell(struct writer *writer, const char *format, ...) PRINTF_LIKE(2);

static void tell(struct writer *writer, const char *format, ...) {
	char message[MESSAGE_SIZE] = {0};
	struct text text = TEXT_IN(message);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	log_error("%s", message);
	/* If the pipe is full, the screen has more than enough to say already. */
	ssize_t unused = write(writer->message_fd, message, sizeof(message));
	(void)unused;
}

static void hear(void *context, uint32_t events) {
	(void)events;
	struct writer *writer = context;
	char message[MESSAGE_SIZE];
	if (read(writer->messages.fd, message, sizeof(message)) == sizeof(message)) {
		writer->options.notify(writer->options.context, message);
	}
}

static void tell_failure(struct writer *writer, int error) {
	const char *remedy = error == ENOSPC || error == EDQUOT ? "free some space"
			     : error == ENOBUFS || error == EIO
				     ? "check the card"
				     : "make it writable, or use --state-dir";
	tell(writer, "Cannot save in %s: %s; %s.", writer->options.folder, strerror(error), remedy);
}

static int set_aside(struct writer *writer, const struct writer_job *job) {
	char aside[DISK_ASIDE_SIZE];
	int error = disk_set_aside(&writer->disk, job->name, aside);
	if (error == 0) {
		tell(writer, "The file \"%s\" %s. It was set aside as %s/%s.", job->name,
		     job->bytes, writer->options.folder, aside);
	}
	return error == ENOENT ? 0 : error;
}

static int do_job(struct writer *writer, const struct writer_job *job) {
	switch (job->change) {
	case STORAGE_WRITE:
		return disk_write(&writer->disk, job->name, job->bytes, job->size);
	case STORAGE_REMOVE:
		return disk_remove(&writer->disk, job->name);
	case STORAGE_SET_ASIDE:
		return set_aside(writer, job);
	case STORAGE_RECORD_BEGIN:
		disk_record_begin(&writer->disk);
		return 0;
	case STORAGE_RECORD_ADD:
		disk_record_add(&writer->disk, job->bytes, job->size);
		return 0;
	case STORAGE_RECORD_END:
		return disk_record_end(&writer->disk, job->name);
	}
	return 0;
}

/* A held key changes a setting faster than a card can flush, and only the last change matters. */
static bool is_superseded(const struct writer_job *job) {
	return job->change == STORAGE_WRITE && job->next != NULL &&
	       job->next->change == STORAGE_WRITE && strcmp(job->name, job->next->name) == 0;
}

static void *work(void *context) {
	struct writer *writer = context;
	pthread_mutex_lock(&writer->mutex);
	while (writer->jobs != NULL || !writer->closing) {
		struct writer_job *job = writer->jobs;
		if (job == NULL) {
			pthread_cond_wait(&writer->changed, &writer->mutex);
			continue;
		}
		bool needed = !is_superseded(job);
		pthread_mutex_unlock(&writer->mutex);
		int error = needed ? do_job(writer, job) : 0;
		if (error != 0) {
			tell_failure(writer, error);
		}
		pthread_mutex_lock(&writer->mutex);
		writer->jobs = job->next;
		writer->queued_size -= job->size;
		free(job);
		pthread_cond_broadcast(&writer->changed);
	}
	pthread_mutex_unlock(&writer->mutex);
	return NULL;
}

bool writer_init(struct writer *writer, const struct store_options *options) {
	int ends[2];
	if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0) {
		return false;
	}
	*writer = (struct writer){
		.options = *options,
		.messages = {ends[0], hear, writer},
		.message_fd = ends[1],
		.mutex = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER,
	};
	disk_init(&writer->disk, options->folder);
	if (!loop_watch(options->loop, &writer->messages, EPOLLIN)) {
		close(ends[0]);
		close(ends[1]);
		return false;
	}
	return true;
}

void writer_finish(struct writer *writer) {
	if (writer->started) {
		pthread_mutex_lock(&writer->mutex);
		writer->closing = true;
		pthread_cond_broadcast(&writer->changed);
		pthread_mutex_unlock(&writer->mutex);
		pthread_join(writer->thread, NULL);
	}
	disk_finish(&writer->disk);
	loop_unwatch(writer->options.loop, &writer->messages);
	close(writer->messages.fd);
	close(writer->message_fd);
}

static int append(struct writer *writer, enum storage_change change, const char *name,
		  const void *bytes, size_t size) {
	struct writer_job *job = malloc(sizeof(*job) + size);
	if (job == NULL) {
		return ENOMEM;
	}
	*job = (struct writer_job){.change = change, .size = size};
	TEXT_SET(job->name, "%s", name);
	if (size > 0) {
		memcpy(job->bytes, bytes, size);
	}
	pthread_mutex_lock(&writer->mutex);
	bool room = writer->queued_size + size <= QUEUE_SIZE_MAX;
	if (room) {
		struct writer_job **last = &writer->jobs;
		while (*last != NULL) {
			last = &(*last)->next;
		}
		*last = job;
		writer->queued_size += size;
		pthread_cond_broadcast(&writer->changed);
	}
	pthread_mutex_unlock(&writer->mutex);
	if (!room) {
		free(job);
	}
	return room ? 0 : ENOBUFS;
}

void writer_queue(struct writer *writer, enum storage_change change, const char *name,
		  const void *bytes, size_t size) {
	bool of_recording = change == STORAGE_RECORD_ADD || change == STORAGE_RECORD_END;
	if (of_recording && writer->recording_has_gap) {
		return;
	}
	writer->started = writer->started || thread_start(&writer->thread, "saving", work, writer);
	int error = writer->started ? append(writer, change, name, bytes, size) : EAGAIN;
	if (of_recording || change == STORAGE_RECORD_BEGIN) {
		writer->recording_has_gap = error != 0;
	}
	if (error != 0) {
		tell_failure(writer, error);
	}
}

static const struct writer_job *find_last(const struct writer *writer, const char *name) {
	const struct writer_job *last = NULL;
	for (const struct writer_job *job = writer->jobs; job != NULL; job = job->next) {
		last = strcmp(job->name, name) == 0 ? job : last;
	}
	return last;
}

static int open_copy(const struct writer_job *job) {
	int fd = memfd_create(job->name, MFD_CLOEXEC);
	if (fd >= 0 && pwrite(fd, job->bytes, job->size, 0) != (ssize_t)job->size) {
		close(fd);
		return -1;
	}
	return fd;
}

int writer_open_pending(struct writer *writer, const char *name) {
	pthread_mutex_lock(&writer->mutex);
	const struct writer_job *last = find_last(writer, name);
	int fd = last != NULL && last->change == STORAGE_WRITE ? open_copy(last) : -1;
	while (fd < 0 && find_last(writer, name) != NULL) {
		pthread_cond_wait(&writer->changed, &writer->mutex);
	}
	pthread_mutex_unlock(&writer->mutex);
	return fd;
}
