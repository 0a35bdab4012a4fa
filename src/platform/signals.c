#include "baudcade/platform/signals.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

int signals_open(const int *numbers) {
	sigset_t set;
	sigemptyset(&set);
	for (; *numbers != 0; numbers++) {
		sigaddset(&set, *numbers);
	}
	int fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
	if (fd >= 0) {
		pthread_sigmask(SIG_BLOCK, &set, NULL);
	}
	return fd;
}

bool signals_watch(struct loop *loop, struct loop_watch *watch, const int *numbers) {
	watch->fd = signals_open(numbers);
	return watch->fd >= 0 && loop_watch(loop, watch, EPOLLIN);
}

void signals_unwatch(struct loop *loop, struct loop_watch *watch) {
	loop_unwatch(loop, watch);
	close(watch->fd);
}

int signals_next(const struct loop_watch *watch) {
	struct signalfd_siginfo info;
	return read(watch->fd, &info, sizeof(info)) == sizeof(info) ? (int)info.ssi_signo : 0;
}
