#include "baudcade/platform/log.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/thread.h"

#define QUEUE_SIZE 16384
/* A reader that takes longer over the last lines has stalled. */
#define FINISH_MS 1000
#define HOLD_MS 15

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards all that follows */
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static char queue[QUEUE_SIZE]; /* lines are only added while the front is being written */
static size_t queued;
static int lost; /* lines that found no room */
static bool held, writing, finishing, has_thread;
static pthread_t thread;

static void enqueue(const char *line) {
	size_t length = strlen(line);
	if (lost > 0 || length + 1 > sizeof(queue) - queued) {
		lost++;
		return;
	}
	memcpy(queue + queued, line, length + 1);
	queue[queued + length] = '\n';
	queued += length + 1;
}

/* Not through stdio, whose lock a stalled thread would hold against exit(). */
static void write_all(const char *bytes, size_t size) {
	while (size > 0) {
		ssize_t taken = write(STDERR_FILENO, bytes, size);
		if (taken > 0) {
			bytes += taken;
			size -= (size_t)taken;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){STDERR_FILENO, .events = POLLOUT}, 1, -1);
		} else if (errno != EINTR) {
			return;
		}
	}
}

/* Lets go of the lock while it writes, so that others can go on logging. */
static void flush(void) {
	while (queued > 0 && !held && !writing) {
		size_t size = queued;
		writing = true;
		pthread_mutex_unlock(&lock);
		write_all(queue, size);
		pthread_mutex_lock(&lock);
		writing = false;
		queued -= size;
		memmove(queue, queue + size, queued);
		if (lost > 0) {
			char line[80];
			TEXT_SET(line, "baudcade: %d lines of this log were lost", lost);
			int count = lost;
			lost = 0;
			enqueue(line);
			lost = lost > 0 ? count : 0;
		}
	}
}

static void pass_on(void) {
	if (has_thread) {
		pthread_cond_signal(&changed);
	} else {
		flush();
	}
}

static void log_line(const char *prefix, const char *format, va_list arguments) {
	char line[1024];
	struct text text = TEXT_IN(line);
	text_add(&text, "baudcade: %s", prefix);
	text_add_list(&text, format, arguments);
	text_make_printable(line);

	pthread_mutex_lock(&lock);
	enqueue(line);
	pass_on();
	pthread_mutex_unlock(&lock);
}

void log_error(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	log_line("error: ", format, arguments);
	va_end(arguments);
}

void log_info(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	log_line("", format, arguments);
	va_end(arguments);
}

/* Gives the thread a moment, so that lines do not land on the wrong one of a terminal's screens. */
static void await_queue(void) {
	for (int ms = 0; ms < HOLD_MS && queued > 0 && !held; ms++) {
		pthread_mutex_unlock(&lock);
		poll(NULL, 0, 1);
		pthread_mutex_lock(&lock);
	}
}

void log_hold(bool hold) {
	pthread_mutex_lock(&lock);
	if (hold != held) {
		held = false;
		pass_on();
		await_queue();
		held = hold;
	}
	pthread_mutex_unlock(&lock);
}

static void *write_lines(void *unused) {
	pthread_mutex_lock(&lock);
	for (flush(); !finishing; flush()) {
		pthread_cond_wait(&changed, &lock);
	}
	has_thread = false;
	pthread_mutex_unlock(&lock);
	return unused;
}

bool log_start_thread(void) {
	if (!thread_start(&thread, "log", write_lines, NULL)) {
		return false;
	}
	pthread_mutex_lock(&lock);
	has_thread = true;
	pthread_mutex_unlock(&lock);
	return true;
}

void log_finish_thread(void) {
	pthread_mutex_lock(&lock);
	finishing = true;
	pthread_cond_signal(&changed);
	pthread_mutex_unlock(&lock);
	thread_join_within(thread, FINISH_MS);
}
