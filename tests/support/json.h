/* Reading the summary. */
#ifndef TESTS_SUPPORT_JSON_H
#define TESTS_SUPPORT_JSON_H

#include <stddef.h>

/*
 * Copies the value of a key, at any depth, to the buffer: a string without its quotes, anything
 * else as it was written. Fails the test if there is no such key.
 */
const char *json_value(const char *json, const char *key, char *buffer, size_t size);

#endif
