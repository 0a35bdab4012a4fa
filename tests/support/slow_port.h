/*
 * A console that plays Stack on the event loop, with a port whose open() and close() can be held.
 * It replaces those two functions, so include it in one file of a program.
 */
#ifndef TESTS_SUPPORT_SLOW_PORT_H
#define TESTS_SUPPORT_SLOW_PORT_H

#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "baudcade/netplay/cable.h"
#include "baudcade/platform/serial.h"
#include "support/console_fixture.h"
#include "support/process.h"
#include "support/test.h"

#define FRAME_US 16667

static struct {
	struct pty pty;
	struct console_fixture *fixture;
	struct loop loop;
	struct serial *serial;
	int64_t frame_due_us;
	int64_t latest_us; /* the most by which a frame has been late */

	atomic_int fd; /* of the port while it is open, or else -1 */
	atomic_int opens;
	atomic_bool holding;
	atomic_bool held; /* a call is waiting for `holding` to end */
} slow = {.fd = -1};

static void hold(void) {
	while (slow.holding) {
		slow.held = true;
		poll(NULL, 0, 5);
	}
	slow.held = false;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...) {
	if (slow.serial == NULL || strcmp(path, slow.pty.path) != 0) {
		return openat(AT_FDCWD, path, flags, 0600);
	}
	hold();
	slow.fd = openat(AT_FDCWD, path, flags);
	slow.opens++;
	return slow.fd;
}

int close(int fd) {
	if (fd >= 0 && fd == slow.fd) {
		hold();
		slow.fd = -1;
	}
	return (int)syscall(SYS_close, fd);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The port is off at first. */
static inline void slow_port_init(void) {
	pty_init(&slow.pty);
	slow.fixture = console_fixture_create();
	slow.fixture->options.bot_rung = GAME_RUNG(3);
	console_fixture_play(slow.fixture, "stack:marathon");
	console_fixture_set(slow.fixture, "link.port", "off");
	console_fixture_start(slow.fixture);
	assert_true(loop_init(&slow.loop));
	slow.serial = serial_create(&slow.loop, console_cable(slow.fixture->console),
				    &slow.fixture->settings);
	slow.frame_due_us = loop_now_us();
	slow.opens = 0;
}

static inline void slow_port_finish(void) {
	slow.holding = false;
	serial_destroy(slow.serial);
	slow.serial = NULL;
	loop_finish(&slow.loop);
	console_fixture_destroy(slow.fixture);
	pty_finish(&slow.pty);
}

/* Turns the loop as the daemon does, until the next frame has been drawn. */
static inline void slow_port_frame(void) {
	struct loop_timer timer = {0};
	slow.frame_due_us += FRAME_US;
	do {
		serial_exchange(slow.serial);
		loop_set_timer(&slow.loop, &timer, slow.frame_due_us);
		loop_dispatch(&slow.loop);
	} while (loop_now_us() < slow.frame_due_us);
	loop_set_timer(&slow.loop, &timer, TIME_NEVER);
	console_fixture_wait(slow.fixture, FRAME_US / 1000);
	console_fixture_draw(slow.fixture);
	int64_t late_us = loop_now_us() - slow.frame_due_us;
	slow.latest_us = MAX(slow.latest_us, late_us);
}

#define SLOW_PORT_AWAIT(condition)                                                                 \
	for (int64_t end = loop_now_ms() + PROCESS_PATIENCE_MS; !(condition); slow_port_frame()) { \
		assert_true(loop_now_ms() < end);                                                  \
	}

static inline bool slow_port_is(enum cable_port_state state) {
	return console_cable(slow.fixture->console)->port.state == state;
}

/* Sets link.port, and plays so many frames while the call that this leads to is held. */
static inline void slow_port_hold(const char *port, int frames) {
	slow.holding = true;
	console_fixture_set(slow.fixture, "link.port", port);
	SLOW_PORT_AWAIT(slow.held);
	for (int i = 0; i < frames; i++) {
		slow_port_frame();
	}
	assert_true(slow.held);
}

#endif
