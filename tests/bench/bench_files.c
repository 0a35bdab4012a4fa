/* Replays at their usual size and at ten times that, through the real program. */
#include <stdlib.h>

#include "baudcade/ui/ui.h"
#include "support/bench.h"
#include "support/console_fixture.h"
#include "support/process.h"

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
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.bot_rung = GAME_RUNG(3);
	fixture->options.matches = 1;
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, (int64_t)minutes * 60000);
	console_finish(fixture->console);
	process_write(&process, "replay", fixture->files.recording.bytes);
	char figure[96];
	TEXT_SET(figure, "Replay of %d s and %zu kB, CPU to play it",
		 (int)(console_fixture_number(fixture, "ms") / 1000),
		 fixture->files.recording.size / 1000);
	bench_row(figure, "", "%.1f ms", time_run("replay @/replay"));
	console_fixture_destroy(fixture);
}

int main(void) {
	process_init(&process);
	time_replay(USUAL_MINUTES);
	time_replay(10 * USUAL_MINUTES);
	process_finish(&process);
	return EXIT_SUCCESS;
}
