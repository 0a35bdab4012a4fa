#include "tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

#include "baudcade/platform/loop.h"
#include "key_parser.h"

#define OUTPUT_PATIENCE_MS 1000
#define ANSWER_PATIENCE_MS 1500

/* For a terminal that has answered nothing: it may only be that the game was very short. */
#define SILENCE_PATIENCE_MS 200

/* Those that end the program, and that the loop does not take as events. */
static const int fatal_signals[] = {SIGABRT, SIGALRM, SIGBUS,  SIGFPE,  SIGILL, SIGSEGV,
				    SIGSYS,  SIGTRAP, SIGUSR1, SIGUSR2, SIGXCPU};

/* All that a signal handler needs is ready beforehand. */
static struct {
	volatile sig_atomic_t entered;
	bool answers;
	struct termios shell_modes;
	char farewell_chars[256];
	struct text farewell;
	size_t question_length; /* at the end of the farewell */
	struct sigaction actions_before[ARRAY_LENGTH(fatal_signals)];
} tty;

bool tty_is_ours(void) {
	pid_t foreground = tcgetpgrp(STDIN_FILENO);
	return foreground <= 0 || foreground == getpgrp();
}

/* The shell shares these flags, and would be left with O_NONBLOCK by SIGSTOP or SIGKILL. */
static int stop_blocking(int fd) {
	int flags = fcntl(fd, F_GETFL);
	fcntl(fd, F_SETFL, flags | O_NONBLOCK);
	return flags;
}

static ssize_t restore_flags(int fd, int flags, ssize_t result) {
	int error = errno;
	fcntl(fd, F_SETFL, flags);
	errno = error;
	return result;
}

ssize_t tty_read(void *bytes, size_t size) {
	int flags = stop_blocking(STDIN_FILENO);
	return restore_flags(STDIN_FILENO, flags, read(STDIN_FILENO, bytes, size));
}

ssize_t tty_write(const void *bytes, size_t size) {
	int flags = stop_blocking(STDOUT_FILENO);
	return restore_flags(STDOUT_FILENO, flags, write(STDOUT_FILENO, bytes, size));
}

static bool is_ready(int fd, short events, int64_t deadline) {
	int64_t left = deadline - loop_now_ms();
	return left > 0 && poll(&(struct pollfd){.fd = fd, .events = events}, 1, (int)left) > 0;
}

static bool send_within_limit(const char *bytes, size_t size) {
	int64_t deadline = loop_now_ms() + OUTPUT_PATIENCE_MS;
	while (size > 0) {
		ssize_t written = tty_write(bytes, size);
		if (written > 0) {
			bytes += written;
			size -= (size_t)written;
		} else if (errno != EAGAIN || !is_ready(STDOUT_FILENO, POLLOUT, deadline)) {
			return false;
		}
	}
	return true;
}

/*
 * Key releases and reports that the terminal sent before it got the farewell would be typed at the
 * shell. The farewell ends with a question, whose answer, such as ESC [ ? 6 c, comes after them
 * all.
 */
static void discard_input(void) {
	int64_t deadline = loop_now_ms() + (tty.answers ? ANSWER_PATIENCE_MS : SILENCE_PATIENCE_MS);
	bool in_answer = false;
	char byte;
	while (is_ready(STDIN_FILENO, POLLIN, deadline) && tty_read(&byte, 1) == 1) {
		if (in_answer && byte == 'c') {
			return;
		}
		in_answer = byte == '?' || (in_answer && byte >= '0' && byte <= ';');
	}
	tcflush(STDIN_FILENO, TCIFLUSH);
}

/* This runs in a signal handler too, so it makes only system calls. */
void tty_leave(const char *bytes, size_t size) {
	if (!tty.entered) {
		return;
	}
	tty.entered = false;
	for (size_t i = 0; i < ARRAY_LENGTH(fatal_signals); i++) {
		sigaction(fatal_signals[i], &tty.actions_before[i], NULL);
	}
	if (!tty_is_ours()) {
		return;
	}
	bool sent = send_within_limit(bytes, size) &&
		    send_within_limit(tty.farewell.chars, tty.farewell.length);
	if (!sent) {
		/* A terminal that has stopped reading gets the farewell in place of old pictures.
		 */
		tcflush(STDOUT_FILENO, TCOFLUSH);
		tty_write(tty.farewell.chars, tty.farewell.length - tty.question_length);
	}
	discard_input();
	tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_modes);
}

static void on_fatal_signal(int number) {
	tty_leave(NULL, 0);
	raise(number);
}

static void add_all(const struct terminfo *terminfo, const enum capability *capabilities,
		    struct text *out) {
	for (; *capabilities != CAPABILITIES; capabilities++) {
		terminfo_add(terminfo, *capabilities, out);
	}
}

static void prepare_to_leave(const struct terminfo *terminfo) {
	tcgetattr(STDIN_FILENO, &tty.shell_modes);
	tty.farewell = TEXT_IN(tty.farewell_chars);
	text_add(&tty.farewell, "%s", terminfo->is_ansi ? KEY_PARSER_REPORTS_OFF : "");
	add_all(terminfo,
		(const enum capability[]){CAP_KEYPAD_OFF, CAP_WRAP_ON, CAP_PLAIN, CAP_CLEAR,
					  CAP_CURSOR_SHOW, CAP_SCREEN_LEAVE, CAPABILITIES},
		&tty.farewell);
	size_t length = tty.farewell.length;
	terminfo_add(terminfo, CAP_ASK_IDENTITY, &tty.farewell);
	tty.question_length = tty.farewell.length - length;

	for (size_t i = 0; i < ARRAY_LENGTH(fatal_signals); i++) {
		sigaction(fatal_signals[i], NULL, &tty.actions_before[i]);
		if (tty.actions_before[i].sa_handler != SIG_IGN) {
			sigaction(fatal_signals[i],
				  &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
		}
	}
	tty.entered = true;
}

void tty_enter(const struct terminfo *terminfo, struct text *out) {
	if (!tty.entered) {
		prepare_to_leave(terminfo);
	} else if (terminfo->is_ansi) {
		/* The kitty protocol's flags are a stack, and the farewell pops it only once. */
		text_add(out, KEY_PARSER_REPORTS_OFF);
	}
	struct termios raw = tty.shell_modes;
	cfmakeraw(&raw);
	raw.c_cflag = tty.shell_modes.c_cflag; /* a serial line keeps its parity */
	tcsetattr(STDIN_FILENO, TCSANOW, &raw);
	add_all(terminfo,
		(const enum capability[]){CAP_SCREEN_ENTER, CAP_CURSOR_HIDE, CAP_WRAP_OFF,
					  CAP_KEYPAD_ON, CAP_PLAIN, CAPABILITIES},
		out);
	text_add(out, "%s", terminfo->is_ansi ? KEY_PARSER_REPORTS_ON : "");
}

void tty_note_answer(void) {
	tty.answers = true;
}

/* Where no shell could continue it, the kernel discards the signal, and the game goes on. */
void tty_stop(bool whole_job) {
	sigset_t stop;
	sigemptyset(&stop);
	sigaddset(&stop, SIGTSTP);
	kill(whole_job && tcgetpgrp(STDIN_FILENO) == getpgrp() ? 0 : getpid(), SIGTSTP);
	pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
	pthread_sigmask(SIG_BLOCK, &stop, NULL);
}
