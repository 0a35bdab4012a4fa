/*
 * Calls that may block, made off the event loop. A worker runs its jobs in order on a thread of its
 * own, and hands each back to the loop. Each part has its own worker, so that a slow disk does not
 * hold up a pad. All of these functions are for the loop's thread.
 */
#ifndef BAUDCADE_PLATFORM_WORKER_H
#define BAUDCADE_PLATFORM_WORKER_H

#include <pthread.h>

#include "baudcade/platform/loop.h"

/* The caller owns a job. It leaves the job, and all that run() uses, alone until done() is called.
 */
struct worker_job {
	void (*run)(void *context);  /* on the worker's thread */
	void (*done)(void *context); /* then on the loop. It may free the job, or submit it again */
	void *context;
	struct worker_job *next;
};

struct worker_queue {
	struct worker_job *first;
	struct worker_job *last;
};

struct worker {
	struct loop *loop;
	const char *name;
	struct loop_watch finished_event; /* its descriptor is -1 until the thread has started */
	pthread_t thread;

	pthread_mutex_t mutex; /* guards the rest */
	pthread_cond_t wanted;
	struct worker_queue waiting;
	struct worker_queue finished;
	bool closing;
};

/* Costs nothing: the thread starts with the first job. The name is as for thread_start(). */
void worker_init(struct worker *worker, struct loop *loop, const char *name);

/* Waits for every job, those that done() submits meanwhile too, and calls each one's done(). */
void worker_finish(struct worker *worker);

/*
 * The same, for jobs that are not worth holding up the exit. If one is stuck for this long it
 * returns false, and calls no done() again. The worker and all that its jobs use must then never be
 * freed.
 */
bool worker_finish_within(struct worker *worker, int timeout_ms);

/* Returns false, having logged why, if the thread cannot start. The job is then not taken. */
bool worker_submit(struct worker *worker, struct worker_job *job);

#endif
