/* The doctor and a made-up board: a folder with its /dev, /sys, /proc and /etc. */
#ifndef TESTS_SUPPORT_CLINIC_H
#define TESTS_SUPPORT_CLINIC_H

#include <limits.h>

#include "baudcade/platform/doctor.h"
#include "support/process.h"

#define CLINIC_USER 1000

struct clinic {
	struct process process; /* its folder is the board's root */
	struct config_problems problems;
	/* At first it uses no device, and hardly listens. It never leads to a real one. */
	struct patient patient;
	struct report report;
	char printed[8192];
	char path[PATH_MAX];
};

/* A CMocka fixture. CLINIC_TEST(name) declares a test that has `clinic`. */
int clinic_open(void **fixture);
int clinic_close(void **fixture);
#define CLINIC_TEST(name)                             \
	static void name##_in(struct clinic *clinic); \
	static void name(void **fixture) {            \
		name##_in(*fixture);                  \
	}                                             \
	static void name##_in(struct clinic *clinic)
#define clinic_test(name) cmocka_unit_test_setup_teardown(name, clinic_open, clinic_close)

/* The real path of one of the board's, whose folders it makes. It lasts until the next call. */
const char *clinic_path(struct clinic *clinic, const char *format, ...) PRINTF_LIKE(2);

void clinic_write(struct clinic *clinic, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* `terminal` is the number of its controlling terminal, or 0. */
void clinic_add_process(struct clinic *clinic, int pid, const char *name, dev_t terminal);

/*
 * Examines the board afresh. Fails the test unless the report has so many faults, all findings fit
 * the screen, and one of them begins as "FAULT Port: ttyS0 is" does. Returns that one's remedy.
 */
const char *clinic_expect(struct clinic *clinic, int faults, const char *finding);

#endif
