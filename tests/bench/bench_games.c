/* What a frame of each game costs: the rules, four bots at the top level, the display list and
 * painting. */
#include "baudcade/games/list.h"
#include "baudcade/gfx/canvas.h"
#include "support/bench.h"
#include "support/match_fixture.h"

#define FRAMES 10000
#define FRAME_MS 17

static void measure(const struct match_fixture_table *table) {
	static struct canvas canvas;
	static int64_t costs[FRAMES];
	struct match_fixture *fixture = NULL;
	for (uint32_t frame = 0; frame < FRAMES; frame++) {
		if (fixture == NULL || fixture->match.over) {
			struct match_config config =
				match_fixture_table_config(table, frame, GAME_RUNGS);
			fixture = match_fixture_begin(&config);
		}
		int64_t start = bench_cpu_ns();
		match_fixture_wait(fixture, FRAME_MS);
		canvas_paint(&canvas, match_fixture_draw(fixture));
		costs[frame] = bench_cpu_ns() - start;
	}
	char figure[64];
	TEXT_SET(figure, "%s: a frame of %d bots, 99th percentile", table->game->title,
		 table->seats);
	bench_row(figure, "< 1 ms", "%.3f ms", (double)bench_percentile(costs, FRAMES, 99) / 1e6);
}

int main(void) {
	for (struct match_fixture_table table = {0}; match_fixture_next_table(&table);) {
		const struct game *game = table.game;
		if (table.rules == (game->rules != NULL ? game->rules->initial : 0) &&
		    table.seats == game_seating(game, table.rules).here_max) {
			measure(&table);
		}
	}
	return 0;
}
