/*
 * The real program as a child process, with a folder of its own, and pseudo-terminals to hand it.
 * The program is the one that $BAUDCADE names. Whatever goes wrong here fails the running test.
 */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "baudcade/base/util.h"

#define PROCESS_PATH_SIZE 256
#define PROCESS_OUTPUT_SIZE 32768

/* How long any wait lasts before the test fails. It is long, since the machine may be busy. */
#define PROCESS_PATIENCE_MS 60000

struct pty {
	int fd;      /* Our end. It does not block. */
	int held_fd; /* The far end, held open so that ours sees no hang-up between runs. */
	char path[PROCESS_PATH_SIZE]; /* The far end. */
};

struct process {
	char folder[PROCESS_PATH_SIZE];
	pid_t pid; /* 0 when not running. */
	/* Set before the start to make this its controlling terminal, standard input and output. */
	const struct pty *terminal;
	/* Standard output and error, as of the last wait. */
	char out[PROCESS_OUTPUT_SIZE];
	char err[PROCESS_OUTPUT_SIZE];
	char result[PROCESS_OUTPUT_SIZE]; /* Backs process_value() and process_read(). */
};

/* Makes the folder, with an empty baudcade.conf in it. */
void process_init(struct process *process);

/* Kills the child if it still runs, and removes the folder. */
void process_finish(struct process *process);

/* Writes a file in the folder. */
void process_write(const struct process *process, const char *name, const char *contents);

/* Reads a text file in the folder. The result lasts until the next read or value. */
const char *process_read(struct process *process, const char *name);

/*
 * Starts the program on blank-separated arguments, in which each '@' stands for the folder. So that
 * no test meets a real device, it adds whichever of these the arguments leave out:
 *     --display none --link off --config @/baudcade.conf --state-dir @/state
 * A process may be started again once it has ended. The child never outlives the test program.
 */
void process_start(struct process *process, const char *format, ...) PRINTF_LIKE(2);

/* Whether the child has yet to exit. */
bool process_running(const struct process *process);

/* Waits for the exit. Returns its status, or 128 plus the signal. A sanitizer's report fails. */
int process_wait(struct process *process);

/* Sends the signal, and waits. */
int process_stop(struct process *process, int signal_number);

/* Starts, and waits. */
#define process_run(process, ...) (process_start(process, __VA_ARGS__), process_wait(process))

/* Waits until standard error has this in it. */
void process_await_log(struct process *process, const char *part);

/*
 * The value of a key, at any depth, in the summary on standard output: a string without its quotes,
 * anything else as it was written. The result lasts until the next read or value.
 */
const char *process_value(struct process *process, const char *key);
int64_t process_number(struct process *process, const char *key);

/* A field of the running child's /proc/PID/status, and how often its threads have gone to sleep. */
long process_status(const struct process *process, const char *field);
long process_sleeps(const struct process *process);

/* Opens a raw pseudo-terminal of 80 by 30 characters. */
void pty_init(struct pty *pty);
void pty_finish(struct pty *pty);

/* Waits up to `wait_ms` for bytes, and returns how many came. */
size_t pty_read(const struct pty *pty, void *bytes, size_t size, int wait_ms);
void pty_write(const struct pty *pty, const void *bytes, size_t size);

#endif
