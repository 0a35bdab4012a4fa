/* What a frame of each game costs: the rules, two level 5 bots, the display list and painting. */
#include "baudcade/games/list.h"
#include "baudcade/gfx/canvas.h"
#include "support/bench.h"
#include "support/match_fixture.h"

#define FRAMES 10000
#define FRAME_MS 17

static void measure(const struct game *game) {
	static struct canvas canvas;
	static int64_t costs[FRAMES];
	struct match_fixture *fixture = NULL;
	for (uint32_t frame = 0; frame < FRAMES; frame++) {
		if (fixture == NULL || fixture->match.over) {
			fixture = match_fixture_start(game, frame, GAME_RUNGS, GAME_RUNGS);
		}
		int64_t start = bench_cpu_ns();
		match_fixture_wait(fixture, FRAME_MS);
		canvas_paint(&canvas, match_fixture_draw(fixture));
		costs[frame] = bench_cpu_ns() - start;
	}
	char figure[64];
	TEXT_SET(figure, "%s: a frame of two bots, 99th percentile", game->title);
	bench_row(figure, "< 1 ms", "%.3f ms", (double)bench_percentile(costs, FRAMES, 99) / 1e6);
}

int main(void) {
	for (int i = 0; games[i] != NULL; i++) {
		measure(games[i]);
	}
	return 0;
}
