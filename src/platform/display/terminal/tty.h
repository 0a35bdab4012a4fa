/*
 * The terminal on standard input and output, as a device: its modes, reads and writes that never
 * wait, and leaving it as the shell had it, on a crash too. There is one, so its state is static.
 */
#ifndef PLATFORM_DISPLAY_TTY_H
#define PLATFORM_DISPLAY_TTY_H

#include <sys/types.h>

#include "terminfo.h"

/* False while a shell has put the program in the background, where it must leave the modes alone.
 */
bool tty_is_ours(void);

/*
 * Makes the terminal raw, and adds the sequences that set it up, for the caller to send. Call it
 * again after SIGCONT, since a shell may have changed the modes meanwhile.
 */
void tty_enter(const struct terminfo *terminfo, struct text *out);

/* The terminal has answered a question, so tty_leave() may wait for it longer. */
void tty_note_answer(void);

/*
 * Sends these last bytes, undoes tty_enter(), and discards the input that was still on its way. It
 * waits for the terminal, for a few seconds at most.
 */
void tty_leave(const char *bytes, size_t size);

/* Stops the program as SIGTSTP does, alone or with the rest of its job, until it is continued. */
void tty_stop(bool whole_job);

/* As read(2) and write(2) with O_NONBLOCK. */
ssize_t tty_read(void *bytes, size_t size);
ssize_t tty_write(const void *bytes, size_t size);

#endif
