#include "baudcade/platform/worker.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"

static void push(struct worker_queue *queue, struct worker_job *job) {
	job->next = NULL;
	*(queue->first == NULL ? &queue->first : &queue->last->next) = job;
	queue->last = job;
}

static struct worker_job *pop(struct worker_queue *queue) {
	struct worker_job *job = queue->first;
	if (job != NULL) {
		queue->first = job->next;
	}
	return job;
}

static void *run_jobs(void *context) {
	struct worker *worker = context;
	pthread_mutex_lock(&worker->mutex);
	while (worker->waiting.first != NULL || !worker->closing) {
		struct worker_job *job = pop(&worker->waiting);
		if (job == NULL) {
			pthread_cond_wait(&worker->wanted, &worker->mutex);
			continue;
		}
		pthread_mutex_unlock(&worker->mutex);
		job->run(job->context);
		pthread_mutex_lock(&worker->mutex);
		push(&worker->finished, job);
		eventfd_write(worker->finished_event.fd, 1);
	}
	pthread_mutex_unlock(&worker->mutex);
	return NULL;
}

static void hand_back(void *context, uint32_t events) {
	(void)events;
	struct worker *worker = context;
	eventfd_t unused;
	pthread_mutex_lock(&worker->mutex);
	eventfd_read(worker->finished_event.fd, &unused);
	struct worker_queue finished = worker->finished;
	worker->finished.first = NULL;
	pthread_mutex_unlock(&worker->mutex);

	for (struct worker_job *job = pop(&finished); job != NULL; job = pop(&finished)) {
		job->done(job->context);
	}
}

void worker_init(struct worker *worker, struct loop *loop, const char *name) {
	*worker = (struct worker){
		.loop = loop,
		.name = name,
		.finished_event = {-1, hand_back, worker},
		.mutex = PTHREAD_MUTEX_INITIALIZER,
		.wanted = PTHREAD_COND_INITIALIZER,
	};
}

static void close_event(struct worker *worker) {
	loop_unwatch(worker->loop, &worker->finished_event);
	close(worker->finished_event.fd);
	worker->finished_event.fd = -1;
}

static bool start(struct worker *worker) {
	worker->finished_event.fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (worker->finished_event.fd < 0 ||
	    !loop_watch(worker->loop, &worker->finished_event, EPOLLIN)) {
		log_error("cannot start the %s thread: %s", worker->name, strerror(errno));
	} else if (thread_start(&worker->thread, worker->name, run_jobs, worker)) {
		return true;
	}
	close_event(worker);
	return false;
}

bool worker_submit(struct worker *worker, struct worker_job *job) {
	if (worker->finished_event.fd < 0 && !start(worker)) {
		return false;
	}
	pthread_mutex_lock(&worker->mutex);
	push(&worker->waiting, job);
	pthread_cond_signal(&worker->wanted);
	pthread_mutex_unlock(&worker->mutex);
	return true;
}

static void ask_to_end(struct worker *worker) {
	pthread_mutex_lock(&worker->mutex);
	worker->closing = true;
	pthread_cond_signal(&worker->wanted);
	pthread_mutex_unlock(&worker->mutex);
}

/* A job that done() submits here starts the thread afresh. */
static void tidy_after_thread(struct worker *worker) {
	worker->closing = false;
	close_event(worker);
	hand_back(worker, 0);
}

void worker_finish(struct worker *worker) {
	while (worker->finished_event.fd >= 0) {
		ask_to_end(worker);
		pthread_join(worker->thread, NULL);
		tidy_after_thread(worker);
	}
}

bool worker_finish_within(struct worker *worker, int timeout_ms) {
	while (worker->finished_event.fd >= 0) {
		ask_to_end(worker);
		if (!thread_join_within(worker->thread, timeout_ms)) {
			/* The descriptor stays open, since the thread may yet write to it. */
			loop_unwatch(worker->loop, &worker->finished_event);
			return false;
		}
		tidy_after_thread(worker);
	}
	return true;
}
