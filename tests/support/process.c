#include "support/process.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/json.h"
#include "support/test.h"

#define MAX_ARGUMENTS 64
#define COMMAND_SIZE 4096
#define POLL_MS 5

static const char *const defaults[][2] = {
	{"--display", "none"},
	{"--link", "off"},
	{"--config", "@/baudcade.conf"},
	{"--state-dir", "@/state"},
};

static int open_in_folder(const struct process *process, const char *name, int flags) {
	char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/%s", process->folder, name);
	int fd = open(path, flags | O_CLOEXEC, 0644);
	if (fd < 0) {
		fail_msg("cannot open %s", path);
	}
	return fd;
}

static int create_in_folder(const struct process *process, const char *name) {
	return open_in_folder(process, name, O_WRONLY | O_CREAT | O_TRUNC);
}

static void read_from_folder(const struct process *process, const char *name, char *contents) {
	int fd = open_in_folder(process, name, O_RDONLY);
	ssize_t length = read(fd, contents, PROCESS_OUTPUT_SIZE - 1);
	close(fd);
	assert_true(length >= 0);
	contents[length] = '\0';
}

void process_write(const struct process *process, const char *name, const char *contents) {
	int fd = create_in_folder(process, name);
	assert_int_equal(write(fd, contents, strlen(contents)), strlen(contents));
	close(fd);
}

const char *process_read(struct process *process, const char *name) {
	read_from_folder(process, name, process->result);
	return process->result;
}

void process_init(struct process *process) {
	*process = (struct process){.folder = "/tmp/baudcade-test-XXXXXX"};
	assert_non_null(mkdtemp(process->folder));
	process_write(process, "baudcade.conf", "");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

void process_finish(struct process *process) {
	if (process->pid != 0) {
		process_stop(process, SIGKILL);
	}
	nftw(process->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* The defaults go before the first option, so that an option that lacks its value still does. */
static void add_defaults(struct text *line, const char *arguments) {
	const char *options = arguments[0] == '-' ? arguments : strstr(arguments, " -");
	int before = (int)(options != NULL ? (size_t)(options - arguments) : strlen(arguments));
	text_add(line, "%.*s", before, arguments);
	for (size_t i = 0; i < ARRAY_LENGTH(defaults); i++) {
		if (strstr(arguments, defaults[i][0]) == NULL) {
			text_add(line, " %s %s", defaults[i][0], defaults[i][1]);
		}
	}
	text_add(line, " %s", arguments + before);
}

static void write_command(const struct process *process, struct text *command, const char *given) {
	const char *program = getenv("BAUDCADE");
	text_add(command, "%s ", program != NULL ? program : "build/san/baudcade");
	char buffer[COMMAND_SIZE];
	struct text line = TEXT_IN(buffer);
	add_defaults(&line, given);
	for (const char *c = line.chars; *c != '\0'; c++) {
		if (*c == '@') {
			text_add(command, "%s", process->folder);
		} else {
			text_add(command, "%c", *c);
		}
	}
	assert_false(line.cut || command->cut);
}

static void become_program(const struct process *process, char *command, int out, int err) {
	char *words[MAX_ARGUMENTS + 1] = {0};
	for (int i = 0; i < MAX_ARGUMENTS; i++) {
		char *word = text_next_word(&command);
		words[i] = word[0] != '\0' ? word : NULL;
	}
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setsid();
	/* A session leader's first terminal becomes its controlling one. */
	const char *input = process->terminal != NULL ? process->terminal->path : "/dev/null";
	dup2(open(input, O_RDWR | O_CLOEXEC), STDIN_FILENO);
	dup2(process->terminal != NULL ? STDIN_FILENO : out, STDOUT_FILENO);
	dup2(err, STDERR_FILENO);
	execv(words[0], words);
	perror(words[0]);
	_exit(127);
}

void process_start(struct process *process, const char *format, ...) {
	assert_int_equal(process->pid, 0);
	char buffers[2][COMMAND_SIZE];
	struct text given = TEXT_IN(buffers[0]);
	struct text command = TEXT_IN(buffers[1]);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&given, format, arguments);
	va_end(arguments);
	write_command(process, &command, given.chars);

	int out = create_in_folder(process, "stdout");
	int err = create_in_folder(process, "stderr");
	process->pid = fork();
	assert_true(process->pid >= 0);
	if (process->pid == 0) {
		become_program(process, command.chars, out, err);
	}
	close(out);
	close(err);
}

bool process_running(const struct process *process) {
	siginfo_t child = {0};
	return process->pid != 0 &&
	       waitid(P_PID, (id_t)process->pid, &child, WEXITED | WNOHANG | WNOWAIT) == 0 &&
	       child.si_pid == 0;
}

static void read_output(struct process *process) {
	read_from_folder(process, "stdout", process->out);
	read_from_folder(process, "stderr", process->err);
}

int process_wait(struct process *process) {
	assert_int_not_equal(process->pid, 0);
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (process_running(process) && loop_now_ms() < deadline) {
		poll(NULL, 0, POLL_MS);
	}
	bool hung = process_running(process);
	int status;
	kill(process->pid, SIGKILL);
	waitpid(process->pid, &status, 0);
	process->pid = 0;
	read_output(process);
	if (hung || strstr(process->err, "Sanitizer") || strstr(process->err, "runtime error:")) {
		fprintf(stderr, "%s", process->err);
		fail_msg("the program %s", hung ? "did not exit" : "met a sanitizer");
	}
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_stop(struct process *process, int signal_number) {
	assert_int_not_equal(process->pid, 0);
	kill(process->pid, signal_number);
	return process_wait(process);
}

void process_await_log(struct process *process, const char *part) {
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	bool more_may_come;
	do {
		poll(NULL, 0, POLL_MS);
		more_may_come = process_running(process) && loop_now_ms() < deadline;
		read_output(process);
	} while (more_may_come && strstr(process->err, part) == NULL);
	assert_contains(process->err, part);
}

const char *process_value(struct process *process, const char *key) {
	return json_value(process->out, key, process->result, sizeof(process->result));
}

int64_t process_number(struct process *process, const char *key) {
	int64_t number = 0;
	if (!text_to_number(process_value(process, key), 0, INT64_MAX, &number)) {
		fail_msg("%s is %s, not a number", key, process->result);
	}
	return number;
}

/* The sum of a field over the status files that match, in which %d is the child's pid. */
static long read_status(const struct process *process, const char *pattern, const char *field) {
	char path[64];
	TEXT_SET(path, pattern, process->pid);
	glob_t found;
	assert_int_equal(glob(path, 0, NULL, &found), 0);
	long sum = 0;
	for (size_t i = 0; i < found.gl_pathc; i++) {
		FILE *file = fopen(found.gl_pathv[i], "r");
		assert_non_null(file);
		char line[256];
		while (fgets(line, sizeof(line), file) != NULL) {
			if (strncmp(line, field, strlen(field)) == 0) {
				sum += strtol(line + strlen(field), NULL, 10);
			}
		}
		fclose(file);
	}
	globfree(&found);
	return sum;
}

long process_status(const struct process *process, const char *field) {
	return read_status(process, "/proc/%d/status", field);
}

long process_sleeps(const struct process *process) {
	return read_status(process, "/proc/%d/task/*/status", "voluntary_ctxt_switches:");
}

void pty_init(struct pty *pty) {
	struct termios mode = {.c_cflag = CREAD | B115200};
	cfmakeraw(&mode);
	struct winsize size = {.ws_col = 80, .ws_row = 30};
	assert_int_equal(openpty(&pty->fd, &pty->held_fd, pty->path, &mode, &size), 0);
	fcntl(pty->fd, F_SETFL, O_NONBLOCK);
	fcntl(pty->fd, F_SETFD, FD_CLOEXEC);
	fcntl(pty->held_fd, F_SETFD, FD_CLOEXEC);
}

void pty_finish(struct pty *pty) {
	close(pty->held_fd);
	close(pty->fd);
}

size_t pty_read(const struct pty *pty, void *bytes, size_t size, int wait_ms) {
	poll(&(struct pollfd){.fd = pty->fd, .events = POLLIN}, 1, wait_ms);
	ssize_t length = read(pty->fd, bytes, size);
	return length > 0 ? (size_t)length : 0;
}

void pty_write(const struct pty *pty, const void *bytes, size_t size) {
	for (size_t done = 0; done < size;) {
		poll(&(struct pollfd){.fd = pty->fd, .events = POLLOUT}, 1, PROCESS_PATIENCE_MS);
		ssize_t length = write(pty->fd, (const char *)bytes + done, size - done);
		assert_true(length > 0);
		done += (size_t)length;
	}
}
