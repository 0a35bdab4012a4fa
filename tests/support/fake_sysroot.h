/* The doctor and a made-up board: a folder with its /dev, /sys, /proc and /etc. */
#ifndef TESTS_SUPPORT_FAKE_SYSROOT_H
#define TESTS_SUPPORT_FAKE_SYSROOT_H

#include <limits.h>

#include "baudcade/platform/doctor.h"
#include "support/process.h"

#define FAKE_SYSROOT_USER 1000

struct fake_sysroot {
	struct process process; /* its folder is the board's root */
	struct config_problems problems;
	/* At first it uses no device, and hardly listens. It never leads to a real one. */
	struct check_context check;
	struct report report;
	char printed[8192];
	char path[PATH_MAX];
};

/* A CMocka fixture. CLINIC_TEST(name) declares a test that has `sysroot`. */
int fake_sysroot_open(void **cmocka_state);
int fake_sysroot_close(void **cmocka_state);
#define FAKE_SYSROOT_TEST(name)                              \
	static void name##_in(struct fake_sysroot *sysroot); \
	static void name(void **cmocka_state) {              \
		name##_in(*cmocka_state);                    \
	}                                                    \
	static void name##_in(struct fake_sysroot *sysroot)
#define fake_sysroot_test(name) \
	cmocka_unit_test_setup_teardown(name, fake_sysroot_open, fake_sysroot_close)

/* The real path of one of the board's, whose folders it makes. It lasts until the next call. */
const char *fake_sysroot_path(struct fake_sysroot *sysroot, const char *format, ...) PRINTF_LIKE(2);

void fake_sysroot_write(struct fake_sysroot *sysroot, const char *path, const char *format, ...)
	PRINTF_LIKE(3);

/* `terminal` is the number of its controlling terminal, or 0. */
void fake_sysroot_add_process(struct fake_sysroot *sysroot, int pid, const char *name,
			      dev_t terminal);

/*
 * Examines the board afresh. Fails the test unless the report has so many faults, all findings fit
 * the screen, and one of them begins as "FAULT Port: ttyS0 is" does. Returns that one's remedy.
 */
const char *fake_sysroot_expect(struct fake_sysroot *sysroot, int faults, const char *finding);

#endif
