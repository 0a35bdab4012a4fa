/* Clocks, percentiles and the rows of the one table that `make bench` prints. */
#ifndef TESTS_SUPPORT_BENCH_H
#define TESTS_SUPPORT_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/base/util.h"

/* The monotonic clock, and the processor time of the calling thread. */
int64_t bench_now_ns(void);
int64_t bench_cpu_ns(void);

/* The processor time of all child processes that have been waited for. */
int64_t bench_children_cpu_ns(void);

/* The sample that `percent` of them do not exceed: 50 is the median. Sorts the samples in place. */
int64_t bench_percentile(int64_t *samples, size_t count, int percent);

/* Prints a row. `goal` may be "", and the measured value carries its unit: "%.2f ms". */
void bench_row(const char *figure, const char *goal, const char *value_format, ...) PRINTF_LIKE(3);

/* Follows the row of a count, never of a time. After a miss the program goes on, and exits 1. */
void bench_require(bool within_bound);

#endif
