/* Seeking in an hour's replay of each game. Practice lasts that long, and has the most to keep. */
#include "baudcade/games/list.h"
#include "support/bench.h"
#include "support/long_replay.h"
#include "support/match_fixture.h"

#define HOUR_MS 3600000
#define SEEKS 500

static void time_seeks(const struct match_config *config) {
	struct long_replay *replay = long_replay_create(config, HOUR_MS);
	struct timeline *timeline = &replay->timeline;
	int64_t start = bench_cpu_ns();
	timeline_scan(timeline, INT32_MAX);
	int64_t scan = bench_cpu_ns() - start;
	int64_t worst = 0;
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < SEEKS; i++) {
		start = bench_cpu_ns();
		timeline_seek(timeline, rng_below(&rng, (uint32_t)timeline->length));
		int64_t taken = bench_cpu_ns() - start;
		worst = MAX(worst, taken);
	}
	const struct keyframe *last = &timeline->keyframes[timeline->count - 1];
	char figure[96];
	TEXT_SET(figure, "%s: slowest seek in a replay of %d min", config->game->title,
		 (int)((timeline->length + 30000) / 60000));
	bench_row(figure, "< 100 ms", "%.1f ms; %.0f ms to open, %zu kB", (double)worst / 1e6,
		  (double)scan / 1e6, (last->start + last->size) / 1000);
	long_replay_destroy(replay);
}

int main(void) {
	for (int i = 0; games[i] != NULL; i++) {
		/* Where there is no solo game, people who never fire keep a match going. */
		bool solo = games[i]->goals[0].best != BEST_NONE;
		struct match_config config =
			solo ? match_fixture_config(games[i], 1, 3, MATCH_FIXTURE_NOBODY)
			     : match_fixture_config(games[i], 1, MATCH_FIXTURE_PERSON,
						    MATCH_FIXTURE_PERSON);
		config.practice = solo;
		time_seeks(&config);
	}
	return 0;
}
