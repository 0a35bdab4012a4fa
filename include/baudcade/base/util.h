/* Small arithmetic and the units that every module shares. */
#ifndef BAUDCADE_BASE_UTIL_H
#define BAUDCADE_BASE_UTIL_H

#include <stdint.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(number) (UINT32_C(1) << (number))

/* These evaluate their arguments twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ROUND_UP(value, unit) (((value) + (unit)-1) / (unit) * (unit))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Times are int64_t, in milliseconds unless the name says otherwise. This deadline never comes. */
#define TIME_NEVER INT64_MAX

/* MIN() for deadlines, which are often the results of calls. */
static inline int64_t time_sooner(int64_t a, int64_t b) {
	return MIN(a, b);
}

#endif
