/*
 * Our own work from a key to pixels written, in every game and the menus: catching the game and its
 * bots up, taking the key, listing the screen, painting the changed tiles and converting them.
 */
#include <stdlib.h>

#include "baudcade/base/rng.h"
#include "baudcade/games/list.h"
#include "baudcade/gfx/blit.h"
#include "support/bench.h"
#include "support/console_fixture.h"

#define SAMPLES 5000
#define FRAME_MS 17
#define FRAMES_PER_KEY 6
#define PIXEL_BYTES 4

static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_SPACE};

static struct canvas canvas;
static struct blitter blitter;
static uint8_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH * PIXEL_BYTES];

static void show_frame(struct console_fixture *fixture) {
	blit_damage(&blitter, &canvas, canvas_paint(&canvas, console_fixture_draw(fixture)),
		    pixels);
}

/* The key comes a whole frame after the last wake-up, which leaves the most to catch up on. */
static int64_t time_key(struct console_fixture *fixture, int key) {
	int64_t start = bench_cpu_ns();
	console_fixture_wait(fixture, FRAME_MS);
	console_fixture_key(fixture, key, true);
	show_frame(fixture);
	int64_t taken = bench_cpu_ns() - start;
	for (int frame = 1; frame < FRAMES_PER_KEY; frame++) {
		console_fixture_wait(fixture, FRAME_MS);
		show_frame(fixture);
	}
	console_fixture_key(fixture, key, false);
	return taken;
}

static void start_game(struct console_fixture *fixture) {
	fixture->options.seed++;
	files_finish(&fixture->files);
	fixture->files = (struct files){0};
	console_fixture_start(fixture);
	while (console_fixture_number(fixture, "ms") == 0) {
		console_fixture_wait(fixture, FRAME_MS);
	}
	show_frame(fixture);
}

static void report(const char *what, int64_t *times, size_t count) {
	char figure[80];
	TEXT_SET(figure, "Key to pixels, %s, median and 99th", what);
	bench_row(figure, "99th under 1 ms", "%.3f, %.3f ms",
		  (double)bench_percentile(times, count, 50) / 1e6,
		  (double)bench_percentile(times, count, 99) / 1e6);
}

static void measure(const struct game *game) {
	static int64_t times[SAMPLES];
	int against = game_mode_against(game, OPPONENT_CPU);
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.game = game;
	fixture->options.mode = MAX(against, 0);
	console_fixture_set(fixture, "match.cpu_level", "5");
	start_game(fixture);
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; i < SAMPLES; i++) {
		if (text_equal(console_fixture_value(fixture, "over"), "true")) {
			start_game(fixture);
		}
		times[i] = time_key(fixture, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
	}
	console_fixture_destroy(fixture);

	char what[48];
	TEXT_SET(what, "%s%s", game->title, against >= 0 ? " against level 5" : "");
	report(what, times, SAMPLES);
}

/* Presses two keys in turn, on the title or on the screen that an item of it leads to. */
static void measure_menu(const char *what, const char *item, int first_key, int second_key) {
	static int64_t times[SAMPLES / 5];
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	if (item != NULL) {
		console_fixture_choose(fixture, item);
	}
	show_frame(fixture);
	for (size_t i = 0; i < ARRAY_LENGTH(times); i++) {
		times[i] = time_key(fixture, i % 2 == 0 ? first_key : second_key);
	}
	console_fixture_destroy(fixture);
	report(what, times, ARRAY_LENGTH(times));
}

int main(void) {
	struct pixel_format format = {PIXEL_BYTES, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}};
	blit_init(&blitter, &(struct surface){SCREEN_WIDTH, SCREEN_HEIGHT,
					      SCREEN_WIDTH * PIXEL_BYTES, format});
	for (const struct game *const *game = games; *game != NULL; game++) {
		measure(*game);
	}
	measure_menu("along the title", NULL, KEY_RIGHT, KEY_RIGHT);
	measure_menu("down the modes", games[0]->title, KEY_DOWN, KEY_DOWN);
	measure_menu("to a whole new screen", NULL, KEY_ENTER, KEY_ESC);
	return EXIT_SUCCESS;
}
