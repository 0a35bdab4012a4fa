/* Replays and score files at their usual size and at ten times that, through the real program. */
#include <stdlib.h>
#include <sys/resource.h>

#include "../../src/console/saved.h"
#include "../../src/console/state.h"
#include "support/bench.h"
#include "support/process.h"
#include "support/rig.h"

#define RUNS 9
#define USUAL_MINUTES 3
#define USUAL_SCORES 40

static struct process process;

static int64_t children_cpu_ns(void) {
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	int64_t seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
	return (seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

static double time_run(const char *arguments) {
	int64_t samples[RUNS];
	for (int i = 0; i < RUNS; i++) {
		int64_t before = children_cpu_ns();
		if (process_run(&process, "%s", arguments) != 0) {
			exit(EXIT_FAILURE);
		}
		samples[i] = children_cpu_ns() - before;
	}
	return (double)bench_percentile(samples, RUNS, 50) / 1e6;
}

static void time_replay(int minutes) {
	struct rig *rig = rig_create();
	rig->options.bot = 3;
	rig->options.matches = 1;
	rig_play(rig, "stack:marathon");
	rig_start(rig);
	rig_wait(rig, (int64_t)minutes * 60000);
	console_finish(rig->console);
	process_write(&process, "replay", rig->files.recording.bytes);
	char figure[96];
	TEXT_SET(figure, "Replay of %d s and %zu kB, CPU to play it",
		 (int)(rig_number(rig, "ms") / 1000), rig->files.recording.size / 1000);
	bench_row(figure, "", "%.1f ms", time_run("replay @/replay"));
	rig_destroy(rig);
}

static void time_scores(int count) {
	static char buffer[SCORES_MAX * 128];
	static const struct saved_file file = {"scores", 1};
	struct files files = {0};
	struct storage storage = files_storage(&files);
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	for (int i = 0; i < count; i++) {
		text_add(&text, "stack-mode%d %d score none %d 60000 0 PLAYER\n", i / 10, i + 1,
			 i * 7);
	}
	saved_store(&storage, &file, &text);
	process_write(&process, "scores", buffer);
	char figure[96];
	TEXT_SET(figure, "Start and exit with %d scores, CPU", count);
	bench_row(figure, "", "%.1f ms", time_run("--state-dir @ --exit-after 0"));
	files_finish(&files);
}

int main(void) {
	process_init(&process);
	time_replay(USUAL_MINUTES);
	time_replay(10 * USUAL_MINUTES);
	time_scores(USUAL_SCORES);
	time_scores(10 * USUAL_SCORES);
	process_finish(&process);
	return EXIT_SUCCESS;
}
