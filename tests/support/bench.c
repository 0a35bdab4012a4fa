#include "support/bench.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "baudcade/base/text.h"

static int64_t read_clock(clockid_t clock) {
	struct timespec now;
	clock_gettime(clock, &now);
	return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t bench_now_ns(void) {
	return read_clock(CLOCK_MONOTONIC);
}

int64_t bench_cpu_ns(void) {
	return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

static int compare_samples(const void *first, const void *second) {
	int64_t a = *(const int64_t *)first;
	int64_t b = *(const int64_t *)second;
	return (a > b) - (a < b);
}

int64_t bench_percentile(int64_t *samples, size_t count, int percent) {
	assert(count > 0 && percent > 0 && percent <= 100);
	qsort(samples, count, sizeof(samples[0]), compare_samples);
	return samples[(count * (size_t)percent + 99) / 100 - 1];
}

void bench_row(const char *figure, const char *goal, const char *value_format, ...) {
	char buffer[128];
	struct text value = TEXT_IN(buffer);
	va_list arguments;
	va_start(arguments, value_format);
	text_add_list(&value, value_format, arguments);
	va_end(arguments);
	printf("| %-64s | %-24s | %-24s |\n", figure, value.chars, goal);
	fflush(stdout);
}

static void exit_as_failed(void) {
	_Exit(EXIT_FAILURE);
}

void bench_require(bool within_bound) {
	if (!within_bound) {
		bench_row("The count above misses its bound", "", "MISSED");
		atexit(exit_as_failed);
	}
}

int64_t bench_children_cpu_ns(void) {
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	int64_t seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
	return (seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}
