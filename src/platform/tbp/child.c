#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "baudcade/platform/loop.h"

#define COMMAND_SIZE 4096
#define WORDS_MAX 64
#define GRACE_MS 200

/* In place. Returns what is wrong, or NULL. */
static const char *split(char *command, char *words[WORDS_MAX + 1]) {
	int count = 0;
	char *out = command;
	for (const char *in = command + strspn(command, " \t"); *in != '\0';) {
		if (count == WORDS_MAX) {
			return "it has more than 64 words";
		}
		words[count++] = out;
		char quote = 0;
		for (; *in != '\0' && (quote != 0 || (*in != ' ' && *in != '\t')); in++) {
			if (quote != 0 ? *in == quote : *in == '"' || *in == '\'') {
				quote = (char)(quote ^ *in);
			} else {
				*out++ = *in;
			}
		}
		if (quote != 0) {
			return "a quote is not closed";
		}
		in += strspn(in, " \t");
		*out++ = '\0';
	}
	words[count] = NULL;
	return count > 0 ? NULL : "it is empty";
}

/* It must not inherit the signals that this program blocks and ignores. Returns an errno. */
static int spawn(struct child *child, char *const *words, int input, int output) {
	sigset_t none;
	sigset_t all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_t attributes;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
						      POSIX_SPAWN_SETPGROUP);
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	if (child->quiet) {
		posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	}
	int error = posix_spawnp(&child->pid, words[0], &actions, &attributes, words, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return error;
}

static int spawn_on_pipes(struct child *child, char *const *words) {
	int input[2];
	int output[2];
	if (pipe2(input, O_CLOEXEC) != 0) {
		return errno;
	}
	int error = pipe2(output, O_CLOEXEC) != 0 ? errno : 0;
	if (error == 0) {
		error = spawn(child, words, input[0], output[1]);
		close(output[1]);
		child->from = output[0];
		if (error != 0) {
			close(output[0]);
		}
	}
	close(input[0]);
	child->to = input[1];
	if (error != 0) {
		close(input[1]);
	}
	return error;
}

bool child_start(struct child *child, const char *command, struct text *problem) {
	char copy[COMMAND_SIZE];
	char *words[WORDS_MAX + 1];
	TEXT_SET(copy, "%s", command);
	const char *fault = strlen(command) < sizeof(copy) ? split(copy, words) : "it is too long";
	int error = fault == NULL ? spawn_on_pipes(child, words) : 0;
	if (fault != NULL || error != 0) {
		child->pid = 0;
		text_add(problem, "cannot be run: %s", fault != NULL ? fault : strerror(error));
		return false;
	}
	fcntl(child->to, F_SETFL, O_NONBLOCK);
	fcntl(child->from, F_SETFL, O_NONBLOCK);
	child->length = child->taken = 0;
	return true;
}

static enum child_status await(const struct child *child, int fd, short events, int64_t deadline) {
	struct pollfd fds[] = {{child->cancel_fd, POLLIN}, {fd, events}};
	int ready = 0;
	do {
		ready = poll(fds, ARRAY_LENGTH(fds), (int)MAX(deadline - loop_now_ms(), 0));
	} while (ready < 0 && errno == EINTR);
	return fds[0].revents != 0 ? CHILD_CANCELLED : ready > 0 ? CHILD_OK : CHILD_LATE;
}

bool child_wait(const struct child *child, int ms) {
	return await(child, -1, 0, loop_now_ms() + ms) != CHILD_CANCELLED;
}

enum child_status child_write(struct child *child, const struct text *text, int64_t deadline) {
	for (size_t done = 0; done < text->length;) {
		enum child_status status = await(child, child->to, POLLOUT, deadline);
		if (status != CHILD_OK) {
			return status;
		}
		ssize_t wrote = write(child->to, text->chars + done, text->length - done);
		if (wrote < 0 && errno != EAGAIN) {
			return CHILD_GONE;
		}
		done += (size_t)MAX(wrote, 0);
	}
	return CHILD_OK;
}

enum child_status child_read_line(struct child *child, int64_t deadline, const char **line,
				  size_t *length) {
	child->length -= child->taken;
	memmove(child->buffer, child->buffer + child->taken, child->length);
	child->taken = 0;
	const char *end = NULL;
	while ((end = memchr(child->buffer, '\n', child->length)) == NULL) {
		size_t room = sizeof(child->buffer) - child->length;
		enum child_status status =
			room > 0 ? await(child, child->from, POLLIN, deadline) : CHILD_TOO_LONG;
		if (status != CHILD_OK) {
			return status;
		}
		ssize_t got = read(child->from, child->buffer + child->length, room);
		if (got == 0 || (got < 0 && errno != EAGAIN)) {
			return CHILD_GONE;
		}
		child->length += (size_t)MAX(got, 0);
	}
	*line = child->buffer;
	*length = (size_t)(end - child->buffer);
	child->taken = *length + 1;
	return CHILD_OK;
}

static int64_t microseconds(struct timeval time) {
	return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

void child_stop(struct child *child, struct text *ending) {
	if (child->pid == 0) {
		return;
	}
	close(child->to);
	/* It is not reaped yet, so that its number cannot have gone to another when it is killed.
	 */
	siginfo_t info = {0};
	for (int ms = 0; ms < GRACE_MS && info.si_pid == 0; ms++) {
		usleep(1000);
		waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT);
	}
	if (info.si_pid != 0) {
		text_add(ending,
			 info.si_code == CLD_EXITED ? "exited with status %d" : "died of signal %d",
			 info.si_status);
	}
	kill(-child->pid, SIGKILL);
	kill(child->pid, SIGKILL);
	struct rusage usage = {0};
	wait4(child->pid, NULL, 0, &usage);
	child->cpu_us += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
	close(child->from);
	child->pid = 0;
}
