#include "baudcade/platform/thread.h"

#include <signal.h>
#include <string.h>
#include <time.h>

#include "baudcade/platform/log.h"

/* The default is 8 MB with glibc, and 128 kB with musl. */
#define STACK_SIZE ((size_t)512 * 1024)

bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *context), void *context) {
	pthread_attr_t attributes;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);

	/* A thread inherits the mask of the one that starts it. */
	sigset_t all, before;
	sigfillset(&all);
	/* A fault that is blocked kills with no handler run, and the terminal would stay raw. */
	for (const int *fault = (const int[]){SIGBUS, SIGFPE, SIGILL, SIGSEGV, 0}; *fault != 0;
	     fault++) {
		sigdelset(&all, *fault);
	}
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int error = pthread_create(thread, &attributes, run, context);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_attr_destroy(&attributes);

	if (error != 0) {
		log_error("cannot start the %s thread: %s; raise the limit on tasks or memory",
			  name, strerror(error));
		return false;
	}
	pthread_setname_np(*thread, name);
	return true;
}

bool thread_join_within(pthread_t thread, int timeout_ms) {
	struct timespec deadline;
	clock_gettime(CLOCK_REALTIME, &deadline);
	long nanoseconds = deadline.tv_nsec + timeout_ms % 1000 * 1000000L;
	deadline.tv_sec += timeout_ms / 1000 + nanoseconds / 1000000000;
	deadline.tv_nsec = nanoseconds % 1000000000;
	if (pthread_timedjoin_np(thread, NULL, &deadline) == 0) {
		return true;
	}
	pthread_detach(thread);
	return false;
}
