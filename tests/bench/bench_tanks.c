/* A frame of Tanks where it is busiest, with four bots at the top level, from rules to pixels. */
#include "baudcade/gfx/canvas.h"
#include "games/tanks/arena.h"
#include "support/bench.h"

#define FRAMES 1200 /* of each maze and stage */
#define FRAME_MS 17

static struct match_fixture *begin_maze(int maze, uint32_t seed) {
	struct match_config config = arena_config(TANKS_ARCADE, maze, seed);
	arena_add_seats(&config, TANKS_PLAYERS_MAX, GAME_RUNGS);
	return match_fixture_begin(&config);
}

static struct match_fixture *begin_stage(int stage, uint32_t seed) {
	return arena_stage(stage, seed, TANKS_PLAYERS_MAX, GAME_RUNGS);
}

static void measure(const char *figure, struct match_fixture *(*begin)(int, uint32_t), int count) {
	static struct canvas canvas;
	static int64_t costs[FRAMES];
	int64_t worst = 0;
	for (int i = 0; i < count; i++) {
		struct match_fixture *fixture = begin(i, 0);
		for (uint32_t frame = 0; frame < FRAMES; frame++) {
			fixture = fixture->match.over ? begin(i, frame) : fixture;
			int64_t start = bench_cpu_ns();
			match_fixture_wait(fixture, FRAME_MS);
			canvas_paint(&canvas, match_fixture_draw(fixture));
			costs[frame] = bench_cpu_ns() - start;
		}
		int64_t cost = bench_percentile(costs, FRAMES, 99);
		worst = MAX(worst, cost);
	}
	bench_row(figure, "< 1 ms", "%.3f ms", (double)worst / 1e6);
}

int main(void) {
	measure("Tanks: a frame of 4 bots in the worst maze, 99th percentile", begin_maze,
		TANKS_MAZES);
	measure("Tanks: the same in the campaign's worst stage", begin_stage,
		game_find("tanks")->course->packs[0].count);
	return 0;
}
