/* A week of random play and menus on a made-up clock, with real files: does anything grow? */
#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "baudcade/platform/store.h"
#include "support/bench.h"
#include "support/monkey.h"
#include "support/process.h"

#define DAY_MS ((int64_t)24 * 60 * 60 * 1000)

/* Half a week before the millisecond count passes 2^32, at 49.7 days. */
#define PERIODS_A_DAY 144
#define START (((int64_t)1 << 32) - 7 * DAY_MS / 2)

struct usage {
	long memory_kb;
	int descriptors;
	int files;
	long disk_kb;
};

static struct usage usage;

static int count_file(const char *path, const struct stat *status, int type) {
	(void)path;
	usage.files += type == FTW_F;
	usage.disk_kb += type == FTW_F ? (long)(status->st_size + 1023) / 1024 : 0;
	return 0;
}

static struct usage measure(const char *folder) {
	usage = (struct usage){0};
	char line[128];
	FILE *status = fopen("/proc/self/status", "r");
	while (fgets(line, sizeof(line), status) != NULL) {
		sscanf(line, "RssAnon: %ld", &usage.memory_kb);
	}
	fclose(status);
	DIR *descriptors = opendir("/proc/self/fd");
	while (readdir(descriptors) != NULL) {
		usage.descriptors++;
	}
	closedir(descriptors);
	ftw(folder, count_file, 4);
	return usage;
}

static void ignore_cue(void *context, const struct cue *cue) {
	(void)context;
	(void)cue;
}

static void fail(void *context, const char *line) {
	(void)context;
	fprintf(stderr, "%s\n", line);
	exit(EXIT_FAILURE);
}

static void on_store_message(void *context, const char *message) {
	if (message != NULL) {
		fail(context, message);
	}
}

int main(void) {
	static struct settings settings;
	static struct process place;
	struct loop loop;
	process_init(&place);
	settings_init(&settings);
	loop_init(&loop);
	struct store *store = store_create(
		&(struct store_options){place.folder, -1, &loop, .notify = on_store_message});
	struct console_host host = {store_storage(store), NULL, ignore_cue, fail};
	void *memory = calloc(1, console_size());
	struct console *console =
		console_init(memory, &settings, &(struct console_options){.seed = 1}, &host, START);

	struct rng rng;
	rng_init(&rng, 1, 0);
	struct usage days[7];
	int64_t now = START;
	for (int day = 0; day < 7; day++) {
		for (int period = 1; period <= PERIODS_A_DAY; period++) {
			while (now < START + day * DAY_MS + period * (DAY_MS / PERIODS_A_DAY)) {
				now = monkey_act(console, &rng, now);
			}
			/* Time has passed much faster than the disk could follow. */
			while (store_is_busy(store)) {
				loop_dispatch(&loop);
			}
		}
		days[day] = measure(place.folder);
	}
	bench_row("Week of random keys: private memory, day 1 and 7", "at most 2048 kB",
		  "%ld, %ld kB", days[0].memory_kb, days[6].memory_kb);
	bench_require(days[6].memory_kb <= 2048);
	bench_row("Week of random keys: descriptors, day 1 and 7", "1 more during a game", "%d, %d",
		  days[0].descriptors, days[6].descriptors);
	bench_require(days[6].descriptors <= days[0].descriptors + 1);
	bench_row("Week of random keys: state directory, day 7", "bounded", "%d files, %ld kB",
		  days[6].files, days[6].disk_kb);

	store_destroy(store);
	process_finish(&place);
	bool running = console_exit(console) == CONSOLE_RUNNING;
	free(memory);
	return running ? EXIT_SUCCESS : EXIT_FAILURE;
}
