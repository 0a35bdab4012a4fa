/* What it costs to put a picture on a screen of any size and depth, or on a terminal. */
#include <stdlib.h>
#include <string.h>

#include "../../src/platform/display/terminal/painter.h"
#include "baudcade/games/list.h"
#include "support/bench.h"
#include "support/match_fixture.h"
#include "support/surfaces.h"

#define REPAINTS 200
#define PAGE_SIZE 4096
#define FRAMES 1000
#define FRAME_MS 17
#define MID_MATCH_MS 20000

static const int sizes[][2] = {{320, 240},  {480, 320},   {640, 480},   {1024, 768},
			       {1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}};
static const enum surface_format formats[] = {FORMAT_INDEXED, FORMAT_RGB565, FORMAT_RGB888,
					      FORMAT_XRGB8888};

static struct canvas canvas;
static struct blitter blitter;
static int64_t costs[FRAMES];

struct worst {
	int64_t cost_ns;
	char name[32];
};

static void note(struct worst *worst, int64_t cost_ns, const char *name) {
	if (cost_ns > worst->cost_ns) {
		worst->cost_ns = cost_ns;
		TEXT_SET(worst->name, "%s", name);
	}
}

static void report(const char *figure, const char *goal, const struct worst *worst) {
	char chars[96];
	TEXT_SET(chars, "%s: %s", figure, worst->name);
	bench_row(chars, goal, "%.3f ms", (double)worst->cost_ns / 1e6);
}

/* Like a screen's memory, it begins on a page. */
static uint8_t *allocate(const struct surface *surface) {
	size_t size = ROUND_UP(surface_size(surface), PAGE_SIZE);
	uint8_t *pixels = aligned_alloc(PAGE_SIZE, size);
	if (pixels == NULL) {
		abort();
	}
	return memset(pixels, 1, size);
}

static int64_t time_repaint(uint8_t *pixels) {
	struct damage everything;
	damage_fill(&everything);
	int64_t start = bench_cpu_ns();
	blit_damage(&blitter, &canvas, everything, pixels);
	return bench_cpu_ns() - start;
}

static int64_t time_copy(uint8_t *to, const uint8_t *from, size_t size) {
	void *(*volatile copy)(void *, const void *, size_t) = memcpy;
	int64_t start = bench_cpu_ns();
	copy(to, from, size);
	return bench_cpu_ns() - start;
}

static int64_t repaint_ns(uint8_t *pixels) {
	for (int i = 0; i < REPAINTS; i++) {
		costs[i] = time_repaint(pixels);
	}
	return bench_percentile(costs, REPAINTS, 50);
}

/*
 * On the picture of a match. The copy is of as many bytes as the repaint writes, which leaves out
 * the black border. They take turns, so that a busy spell slows both.
 */
static void compare_with_memcpy(enum surface_format format) {
	struct surface surface = surface_of(format, 1920, 1080, 0);
	uint8_t *pixels = allocate(&surface);
	uint8_t *source = allocate(&surface);
	blit_init(&blitter, &surface);
	struct match_fixture *fixture =
		match_fixture_start(games[0], 1, GAME_RUNG(3), GAME_RUNG(3));
	match_fixture_wait(fixture, MID_MATCH_MS);
	canvas_paint(&canvas, match_fixture_draw(fixture));

	struct area place = blit_place(&blitter, AREA_SCREEN);
	size_t size = (size_t)(place.right - place.left) * (size_t)(place.bottom - place.top) *
		      surface.format.bytes;
	int64_t copies[REPAINTS];
	for (int i = 0; i < REPAINTS; i++) {
		costs[i] = time_repaint(pixels);
		copies[i] = time_copy(pixels, source, size);
	}
	int64_t repaint = bench_percentile(costs, REPAINTS, 50);
	char figure[64];
	TEXT_SET(figure, "Full repaint at 1920x1080, %d bpp", surface.format.bytes * 8);
	bench_row(figure, "<= 1.5 x memcpy", "%.2f x (%.3f ms)",
		  (double)repaint / (double)bench_percentile(copies, REPAINTS, 50),
		  (double)repaint / 1e6);
	free(pixels);
	free(source);
}

static void show_on_screen(const struct draw_list *list, void *pixels) {
	blit_damage(&blitter, &canvas, canvas_paint(&canvas, list), pixels);
}

static void show_on_terminal(const struct draw_list *list, void *painter) {
	static struct text_grid grid;
	static char chars[128 * 1024];
	struct text out = TEXT_IN(chars);
	text_rasterize(&grid, list);
	painter_update(painter, &grid, sizeof(chars), &out);
}

/* From the list to the pixels or bytes, at the 99th percentile of a match of two bots. */
static int64_t frame_ns(const struct game *game,
			void (*show)(const struct draw_list *list, void *target), void *target) {
	struct match_fixture *fixture = NULL;
	for (uint32_t frame = 0; frame < FRAMES; frame++) {
		if (fixture == NULL || fixture->match.over) {
			fixture = match_fixture_start(game, frame, GAME_RUNG(3), GAME_RUNG(3));
		}
		match_fixture_wait(fixture, FRAME_MS);
		const struct draw_list *list = match_fixture_draw(fixture);
		int64_t start = bench_cpu_ns();
		show(list, target);
		costs[frame] = bench_cpu_ns() - start;
	}
	return bench_percentile(costs, FRAMES, 99);
}

static void measure_screen(struct surface surface, struct blit_placement placement,
			   struct worst *frame, struct worst *repaint) {
	uint8_t *pixels = allocate(&surface);
	blit_init(&blitter, &surface);
	blit_set_placement(&blitter, placement);
	char screen[24], name[32];
	TEXT_SET(screen, "%dx%dx%d", surface.width, surface.height, surface.format.bytes * 8);
	for (int i = 0; games[i] != NULL; i++) {
		TEXT_SET(name, "%s, %s", games[i]->title, screen);
		note(frame, frame_ns(games[i], show_on_screen, pixels), name);
	}
	note(repaint, repaint_ns(pixels), screen);
	free(pixels);
}

static void measure_screens(const char *figure, int least_width, int most_width) {
	struct worst frame = {0}, repaint = {0};
	for (size_t i = 0; i < ARRAY_LENGTH(sizes) * ARRAY_LENGTH(formats); i++) {
		const int *size = sizes[i / ARRAY_LENGTH(formats)];
		if (size[0] >= least_width && size[0] <= most_width) {
			enum surface_format format = formats[i % ARRAY_LENGTH(formats)];
			measure_screen(surface_of(format, size[0], size[1], 0),
				       (struct blit_placement){0}, &frame, &repaint);
		}
	}
	char chars[64];
	TEXT_SET(chars, "Worst frame (99%%) %s", figure);
	report(chars, "< 1 ms", &frame);
	TEXT_SET(chars, "Worst full repaint %s", figure);
	report(chars, "", &repaint);
}

static void measure_placement(const char *figure, int width, int height,
			      struct blit_placement placement) {
	struct worst frame = {0}, repaint = {0};
	for (size_t i = 0; i < 2; i++) {
		struct surface surface =
			surface_of(i == 0 ? FORMAT_XRGB8888 : FORMAT_RGB565, width, height, 0);
		surface.anamorphic = width == 720 && height == 576;
		measure_screen(surface, placement, &frame, &repaint);
	}
	char chars[64];
	TEXT_SET(chars, "Worst frame (99%%), %s", figure);
	report(chars, "< 1 ms", &frame);
	TEXT_SET(chars, "Full repaint, %s", figure);
	report(chars, "", &repaint);
}

static void measure_terminal(void) {
	static struct terminfo terminfo;
	static struct painter painter;
	char problem_chars[256];
	struct text problem = TEXT_IN(problem_chars);
	if (!terminfo_load(&problem)) {
		abort();
	}
	setenv("TERM", "xterm-256color", true);
	setenv("COLORTERM", "truecolor", true);
	terminfo_init(&terminfo);
	struct worst frame = {0};
	for (int i = 0; games[i] != NULL; i++) {
		char chars[64];
		struct text clearing = TEXT_IN(chars);
		painter_begin(&painter, &terminfo, CHARSET_UTF_8, SCREEN_COLUMNS, SCREEN_ROWS,
			      &clearing);
		note(&frame, frame_ns(games[i], show_on_terminal, &painter), games[i]->title);
	}
	report("Worst frame (99%) in a terminal", "< 1 ms", &frame);
}

int main(void) {
	compare_with_memcpy(FORMAT_XRGB8888);
	compare_with_memcpy(FORMAT_RGB565);
	measure_screens("under 640x480", 0, 639);
	measure_screens("up to 1920x1080", 640, 1920);
	measure_screens("up to 3840x2160", 1921, 3840);
	measure_placement("margin 5", 1280, 720, (struct blit_placement){.margin = 5});
	measure_placement("margin 0", 1920, 1080, (struct blit_placement){.fill = true});
	measure_placement("PAL", 720, 576, (struct blit_placement){.margin = 5});
	measure_placement("rotated 90", 720, 1280, (struct blit_placement){.quarter_turns = 1});
	measure_placement("rotated 180", 1920, 1080, (struct blit_placement){.quarter_turns = 2});
	measure_terminal();
	return 0;
}
