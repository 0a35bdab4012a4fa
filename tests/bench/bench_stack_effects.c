/* From a key to pixels written during Stack's largest effect: a perfect clear by a quad. */
#include <stdlib.h>

#include "baudcade/gfx/blit.h"
#include "support/bench.h"
#include "support/stack_table.h"

#define ROUNDS 20
#define FRAME_MS 17
#define FRAMES 120
#define PIXEL_BYTES 4

static struct canvas canvas;
static struct blitter blitter;
static uint8_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH * PIXEL_BYTES];

static int64_t time_key(const char *key) {
	static struct draw_list list;
	int64_t start = bench_cpu_ns();
	match_advance(&table, table.now + FRAME_MS);
	table_play(key);
	struct game_scene scene;
	match_scene(&table, 0, &scene);
	draw_begin(&list, PALETTE_STANDARD);
	stack_game.draw(&list, &scene);
	blit_damage(&blitter, &canvas, canvas_paint(&canvas, &list), pixels);
	return bench_cpu_ns() - start;
}

int main(void) {
	static int64_t times[ROUNDS * FRAMES];
	struct pixel_format format = {PIXEL_BYTES, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}};
	blit_init(&blitter, &(struct surface){SCREEN_WIDTH, SCREEN_HEIGHT,
					      SCREEN_WIDTH * PIXEL_BYTES, format});
	for (int round = 0; round < ROUNDS; round++) {
		table_open("queue I\nrow JJJLLOOZZ.\nrow TTTSLOOSS.\nrow IIIIZZTLL.\nrow "
			   "JSSOOZZTL.\n");
		time_key("cw right right right right");
		for (int frame = 0; frame < FRAMES; frame++) {
			times[round * FRAMES + frame] = time_key(frame == 0       ? "drop"
								 : frame % 2 != 0 ? "left"
										  : "right");
		}
	}
	bench_row("Key to pixels, Stack during a perfect clear, median and 99th", "99th under 1 ms",
		  "%.3f, %.3f ms", (double)bench_percentile(times, ARRAY_LENGTH(times), 50) / 1e6,
		  (double)bench_percentile(times, ARRAY_LENGTH(times), 99) / 1e6);
	return EXIT_SUCCESS;
}
