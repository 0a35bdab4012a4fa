/* Four wells of Stack on one screen, and how well the automatic handicap evens a series out. */
#include <stdlib.h>

#include "baudcade/games/rivals.h"
#include "baudcade/gfx/blit.h"
#include "support/bench.h"
#include "support/long_run.h"
#include "support/stack_table.h"
#include "support/uneven_series.h"

#define FRAME_MS 17
#define FRAMES 12000
#define PIXEL_BYTES 4

static struct canvas canvas;
static struct blitter blitter;
static uint8_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH * PIXEL_BYTES];

static void paint(void) {
	static struct draw_list list;
	struct game_scene scene;
	match_scene(&table, 0, &scene);
	scene.first_to = 7;
	draw_begin(&list, PALETTE_STANDARD);
	stack_game.draw(&list, &scene);
	blit_damage(&blitter, &canvas, canvas_paint(&canvas, &list), pixels);
}

static void report(const char *figure, int64_t *times) {
	bench_row(figure, "99th under 1 ms", "%.3f, %.3f ms",
		  (double)bench_percentile(times, FRAMES, 50) / 1e6,
		  (double)bench_percentile(times, FRAMES, 99) / 1e6);
}

/* Four fast bots stand in for four fast people. A round starts again at its first knock-out. */
static void time_four_wells(void) {
	static int64_t drawn[FRAMES], whole[FRAMES];
	struct pixel_format format = {PIXEL_BYTES, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}};
	blit_init(&blitter, &(struct surface){SCREEN_WIDTH, SCREEN_HEIGHT,
					      SCREEN_WIDTH * PIXEL_BYTES, format});
	for (uint32_t frame = 0, seed = 0; frame < FRAMES; frame++) {
		if (frame == 0 || match_place(&table, 0) + match_place(&table, 1) +
						  match_place(&table, 2) + match_place(&table, 3) >
					  0) {
			struct match_config config = table_config_bots(STACK_LOCAL, "5555", ++seed);
			table_start(&config);
			paint();
		}
		int64_t start = bench_cpu_ns();
		match_advance(&table, table.now + FRAME_MS);
		int64_t played = bench_cpu_ns();
		paint();
		drawn[frame] = bench_cpu_ns() - played;
		whole[frame] = drawn[frame] + played - start;
	}
	report("A frame of four wells of Stack, median and 99th", drawn);
	report("The same with four level 5 bots' thinking", whole);
}

static void count_wins(const struct game *game, int rung, int rounds) {
	char figure[96];
	int fresh = uneven_series_play((struct uneven_series){game, rung, 7, true, false, rounds});
	int rematches =
		uneven_series_play((struct uneven_series){game, rung, 1, true, true, rounds});
	TEXT_SET(figure, "Automatic handicap in %s, level %s against %s: first to 7, and rematches",
		 game->title, rival_at(rung)->level, rival_at(rung + 2)->level);
	bench_row(figure, "35% to 65% of rounds", "%d%%, %d%%", fresh, rematches);
	bench_require(MIN(fresh, rematches) >= 35 && MAX(fresh, rematches) <= 65);
}

/*
 * The top two levels take minutes, so they play only if HANDICAP_ROUNDS is set. 0 plays none.
 * HANDICAP_GAME picks one game.
 */
int main(void) {
	const char *only = getenv("HANDICAP_GAME");
	int rounds = long_run_count("HANDICAP_ROUNDS", 40);
	int top = getenv("HANDICAP_ROUNDS") != NULL ? GAME_RUNGS : GAME_RUNG(4);
	time_four_wells();
	for (const struct game *const *game = games; *game != NULL; game++) {
		bool plays = rounds > 0 && (*game)->handicap_count > 0 &&
			     (only == NULL || text_equal(only, (*game)->name));
		for (int rung = 1; rung + 2 <= top && plays; rung += 2) {
			count_wins(*game, rung, rounds);
		}
	}
	return EXIT_SUCCESS;
}
