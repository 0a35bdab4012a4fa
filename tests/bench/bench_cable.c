/* Two whole consoles on a simulated cable that is paced by its baud rate. All times are simulated.
 */
#include "baudcade/netplay/cable.h"
#include "support/bench.h"
#include "support/cable_pair.h"

#define LOCKS 3000
#define RUNNER_MS 120000

struct watch {
	struct cable_pair *pair;
	uint8_t locked, verified; /* the numbers of the latest well at each end */
	int64_t lock_time;
	size_t count;
	int64_t delays[LOCKS];
};

/* The receiver shows the number of a well once its check has come, or that of the view after it. */
static void follow_locks(struct watch *watch) {
	const struct cable_pair *pair = watch->pair;
	const struct pictures *sender = &console_cable(pair->fixtures[0]->console)->link.pictures;
	const struct pictures *receiver = &console_cable(pair->fixtures[1]->console)->link.pictures;
	if (watch->verified != watch->locked && (uint8_t)(receiver->shown - watch->locked) <=
							(uint8_t)(sender->number - watch->locked)) {
		watch->verified = watch->locked;
		watch->delays[watch->count++] = pair->now - watch->lock_time;
	}
	if (sender->newest[RECORD_CLASSIC].number != watch->locked) {
		watch->lock_time = watch->verified == watch->locked ? pair->now : watch->lock_time;
		watch->locked = sender->newest[RECORD_CLASSIC].number;
	}
}

static void measure_stack(uint32_t baud, const char *delay_goal, int share_max) {
	static struct watch watch;
	watch = (struct watch){.pair = cable_pair_create(1)};
	struct cable_pair *pair = watch.pair;
	cable_pair_set_baud(pair, baud);
	cable_pair_play(pair, "stack:cable", 5, 5);
	uint64_t busiest = 0;
	for (uint64_t before = 0; watch.count < LOCKS; before = pair->wires[0].bytes_sent) {
		for (int64_t limit = pair->now + 10000; pair->now < limit && watch.count < LOCKS;) {
			cable_pair_step(pair, limit);
			follow_locks(&watch);
		}
		busiest = MAX(busiest, pair->wires[0].bytes_sent - before);
	}
	char figure[80];
	TEXT_SET(figure, "Simulated cable, %u baud: lock to verified well, worst", (unsigned)baud);
	bench_row(figure, delay_goal, "%d ms", (int)bench_percentile(watch.delays, LOCKS, 100));
	TEXT_SET(figure, "Simulated cable, %u baud: busiest 10 s of a level 5 match",
		 (unsigned)baud);
	char goal[32];
	TEXT_SET(goal, "at most %d %%", share_max);
	bench_row(figure, goal, "%.1f %% of the line", 100.0 * (double)busiest / baud);
	bench_require(100 * busiest <= (uint64_t)share_max * baud);
	cable_pair_destroy(pair);
}

/* A shared world waits for inputs that are later than its window, and then its clock falls behind.
 */
static void measure_tanks(uint32_t baud) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_set_baud(pair, baud);
	cable_pair_play(pair, "tanks:cable", 3, 3);
	const struct runner *play = console_ui(pair->fixtures[0]->console)->runner;
	int64_t running = 0;
	int64_t played = 0;
	while (running < RUNNER_MS) {
		int64_t before = play->phase == RUNNER_RUNNING ? play->prediction.now : TIME_NEVER;
		cable_pair_wait(pair, 100);
		if (before != TIME_NEVER && play->phase == RUNNER_RUNNING) {
			running += 100;
			played += play->prediction.now - before;
		}
	}
	char figure[80];
	TEXT_SET(figure, "Simulated cable, %u baud: speed of Tanks", (unsigned)baud);
	bench_row(figure, "at least 98 %", "%.0f %%", 100.0 * (double)played / (double)running);
	bench_require(100 * played >= 98 * running);
	cable_pair_destroy(pair);
}

int main(void) {
	measure_stack(115200, "6 ms", 25);
	measure_stack(9600, "playable", 100);
	measure_tanks(38400);
	measure_tanks(9600);
	return 0;
}
