/* What a long history costs the real program, and what a slow disk costs the frames. */
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

#include "baudcade/base/rng.h"
#include "baudcade/platform/file.h"
#include "support/bench.h"
#include "support/disk_console.h"
#include "support/disk_faults.h"
#include "support/store_fixture.h"
#include "support/test.h"

#define RUNS 15
/* Full tables, and the stack's random alignment. */
#define SAME_MEMORY_KB 64
#define FEW_GAMES 10
#define MANY_GAMES 100000
#define TABLES 10
#define PLAYERS 4
#define SLOW_FLUSH_MS 5000

static struct process process;

static void write_history(int count) {
	char path[PATH_MAX];
	TEXT_SET(path, "%s/" HISTORY_FILE, process.folder);
	FILE *file = fopen(path, "we");
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < count; i++) {
		char entry[HISTORY_ENTRY_SIZE];
		struct text text = TEXT_IN(entry);
		history_begin(&text, "game");
		text_add(&text,
			 " id=%016x date=2030-01-02T03:04:05Z game=stack mode=marathon%d "
			 "rules=modern"
			 " rank=score ms=123456 player=P%d seat=person result=none score=%u"
			 " replay=replays/stack-marathon-modern-%08x.replay",
			 i, i % TABLES, i / TABLES % PLAYERS, rng_below(&rng, 100000), i);
		history_end(&text);
		fputs(entry, file);
	}
	fclose(file);
}

static double time_run(const char *arguments, int runs) {
	int64_t samples[RUNS];
	for (int i = 0; i < runs; i++) {
		int64_t before = bench_children_cpu_ns();
		process_start(&process, "%s --state-dir @", arguments);
		/* Its output may be more than process_wait() takes. */
		int status = -1;
		waitpid(process.pid, &status, 0);
		assert_int_equal(status, 0);
		process.pid = 0;
		samples[i] = bench_children_cpu_ns() - before;
	}
	return (double)bench_percentile(samples, (size_t)runs, 50) / 1e6;
}

static long measure_memory(void) {
	process_start(&process, "--state-dir @");
	sleep(1);
	long kb = process_status(&process, "RssAnon:");
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	return kb;
}

/* On the worker, while the screen says that it is reading. */
static double time_progress(void) {
	static struct store_fixture console;
	store_fixture_init(&console, process.folder);
	clock_t before = clock();
	console.storage.load(console.storage.context, STORAGE_PROGRESS "P0");
	store_fixture_settle(&console);
	double ms = (double)(clock() - before) * 1000 / CLOCKS_PER_SEC;
	store_fixture_finish(&console);
	return ms;
}

/* Returns the private memory in kB. */
static long measure_history(int count) {
	char figure[96];
	write_history(count);
	TEXT_SET(figure, "History of %d games: making its index again, CPU", count);
	bench_row(figure, "", "%.1f ms", time_run("--exit-after 0", 1));
	TEXT_SET(figure, "History of %d games: start and exit, CPU", count);
	bench_row(figure, "the same for any history", "%.1f ms", time_run("--exit-after 0", RUNS));
	TEXT_SET(figure, "History of %d games: private memory, title screen", count);
	long memory_kb = measure_memory();
	bench_row(figure, "the same for any history", "%ld kB", memory_kb);
	TEXT_SET(figure, "History of %d games: one player's progress, CPU", count);
	bench_row(figure, "", "%.1f ms", time_progress());
	TEXT_SET(figure, "History of %d games: printing it, CPU", count);
	bench_row(figure, "", "%.1f ms", time_run("history", 3));
	return memory_kb;
}

/* From a game through its save to its replay, for the length of one flush. */
static void measure_slow_disk(void) {
	static struct disk_console console;
	disk_faults_reset();
	disk_faults.flush_ms = SLOW_FLUSH_MS;
	disk_console_init(&console);
	disk_console_lose_and_watch(&console);
	while (!disk_console_is_watching(&console)) {
		disk_console_frame(&console, 0);
		if (disk_faults.flushes > 1) {
			disk_faults.flush_ms = 0;
		}
	}
	bench_row("Latest frame, saving and then watching a game with 5 s flushes", "at most 20 ms",
		  "%.1f ms late", (double)console.latest_us / 1000);
	disk_console_finish(&console);
}

int main(void) {
	process_init(&process);
	long few_kb = measure_history(FEW_GAMES);
	bench_require(measure_history(MANY_GAMES) <= few_kb + SAME_MEMORY_KB);
	process_finish(&process);
	measure_slow_disk();
	return EXIT_SUCCESS;
}
