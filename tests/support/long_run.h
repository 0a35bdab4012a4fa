/* A test is short unless a variable asks for more. docs/testing.md lists those variables. */
#ifndef TESTS_SUPPORT_LONG_RUN_H
#define TESTS_SUPPORT_LONG_RUN_H

#include <stdlib.h>

static inline int long_run_count(const char *variable, int usual) {
	const char *value = getenv(variable);
	return value != NULL ? (int)strtol(value, NULL, 10) : usual;
}

#endif
