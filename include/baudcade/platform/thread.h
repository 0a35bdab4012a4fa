/* Threads for the work that may block, so that the event loop never does. */
#ifndef BAUDCADE_PLATFORM_THREAD_H
#define BAUDCADE_PLATFORM_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/*
 * Starts a joinable thread that takes no signal, as those are the loop's. The name, of at most 15
 * characters, is what `top -H` shows. Returns false, having logged why.
 */
bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *context), void *context);

/* Joins a thread, or returns false and leaves it to itself if it takes longer than this to end. */
bool thread_join_within(pthread_t thread, int timeout_ms);

#endif
