/* CMocka, with the headers that it needs before it. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Declares a test that needs no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

#define assert_contains(string, part)                                      \
	do {                                                               \
		const char *whole_ = (string);                             \
		if (strstr(whole_, part) == NULL) {                        \
			fail_msg("\"%s\" is not in \"%s\"", part, whole_); \
		}                                                          \
	} while (0)

#endif
