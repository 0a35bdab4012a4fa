/* Replays at their usual size and at ten times that, through the real program. */
#include <stdlib.h>

#include "../../src/console/state.h"
#include "support/bench.h"
#include "support/process.h"
#include "support/rig.h"

#define RUNS 9
#define USUAL_MINUTES 3

static struct process process;

static double time_run(const char *arguments) {
	int64_t samples[RUNS];
	for (int i = 0; i < RUNS; i++) {
		int64_t before = bench_children_cpu_ns();
		if (process_run(&process, "%s", arguments) != 0) {
			exit(EXIT_FAILURE);
		}
		samples[i] = bench_children_cpu_ns() - before;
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

int main(void) {
	process_init(&process);
	time_replay(USUAL_MINUTES);
	time_replay(10 * USUAL_MINUTES);
	process_finish(&process);
	return EXIT_SUCCESS;
}
