/* The whole program as a process: how soon it starts, how often it wakes, what memory it holds. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/games/list.h"
#include "baudcade/ui/ui.h"
#include "support/bench.h"
#include "support/emulator.h"
#include "support/test.h"

#define STARTS 21
#define COUNTDOWN_SECONDS 4
/* The title has gone still by then. */
#define SETTLE_SECONDS (UI_AWAKE_MS / 1000 + 1)
#define WATCH_SECONDS 4
/* On the title screen's last row. */
#define LAST_WORD "Choose"

static struct process child;

static int64_t time_first_frame(void) {
	static struct emulator terminal;
	emulator_init(&terminal, 80, 30);
	child.terminal = &terminal.pty;
	int64_t start = bench_now_ns();
	process_start(&child, "--display terminal --set sound.device=off");
	emulator_await(&terminal, LAST_WORD);
	int64_t taken = bench_now_ns() - start;
	process_stop(&child, SIGKILL);
	child.terminal = NULL;
	emulator_finish(&terminal);
	return taken;
}

static void measure_start(void) {
	int64_t times[STARTS];
	for (int i = 0; i < STARTS; i++) {
		times[i] = time_first_frame();
	}
	bench_row("Start to first frame, in a terminal, median", "under 50 ms", "%.1f ms",
		  (double)bench_percentile(times, STARTS, 50) / 1e6);
}

static void watch(const char *what, const char *options, int wakes_max) {
	process_start(&child, "--seed 1 %s", options);
	sleep(options[0] == '\0' ? SETTLE_SECONDS : COUNTDOWN_SECONDS);
	long before = process_sleeps(&child);
	sleep(WATCH_SECONDS);
	double wakes = (double)(process_sleeps(&child) - before) / WATCH_SECONDS;
	long private_kb = process_status(&child, "RssAnon:");
	assert_int_equal(process_stop(&child, SIGTERM), 0);

	char figure[80];
	TEXT_SET(figure, "Wake-ups, %s", what);
	char goal[32];
	TEXT_SET(goal, "at most %d", wakes_max);
	bench_row(figure, goal, "%.1f a second", wakes);
	bench_require(wakes <= wakes_max);
	TEXT_SET(figure, "Private memory, %s", what);
	bench_row(figure, "at most 2048 kB", "%ld kB", private_kb);
	bench_require(private_kb <= 2048);
}

int main(void) {
	process_init(&child);
	measure_start();
	watch("title screen", "", 1);
	watch("Stack, no key pressed", "--play stack:marathon", 65);
	for (const struct game *const *game = games; *game != NULL; game++) {
		int against = game_mode_against(*game, OPPONENT_CPU);
		char what[64];
		char options[64];
		TEXT_SET(what, "%s, level 5 bots playing", (*game)->title);
		TEXT_SET(options, "--bot 5 --cpu 5 --play %s:%s", (*game)->name,
			 game_mode((*game), MAX(against, 0)).name);
		watch(what, options, 65);
	}
	process_finish(&child);
	return EXIT_SUCCESS;
}
