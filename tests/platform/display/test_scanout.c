/* The whole way from list to monitor, on a made-up device that is often busy. */
#include <stdlib.h>

#include "../../../src/platform/display/board/scanout.h"
#include "support/picture.h"
#include "support/scribble.h"
#include "support/surfaces.h"
#include "support/test.h"

#define FRAMES 24

static struct draw_list list;
static struct canvas canvas;
static struct scanout scanout;
static struct rng rng;

/* With one buffer, what the monitor shows: only that which was flushed. */
static uint8_t *flushed;

static bool start(struct scanout *self, struct text *problem) {
	(void)problem;
	scanout_init_blitter(self);
	for (int i = 0; i < self->buffer_count; i++) {
		self->buffers[i].pixels = surface_allocate(&self->surface);
	}
	return true;
}

static enum scanout_readiness readiness(struct scanout *self) {
	(void)self;
	return rng_below(&rng, 4) == 0 ? SCANOUT_FLIPPING : SCANOUT_READY;
}

static bool flip(struct scanout *self, int buffer) {
	assert_int_not_equal(buffer, self->front);
	return true;
}

static bool flush(const struct scanout *self, struct damage damage) {
	size_t bytes = self->surface.format.bytes;
	for (struct area tiles; damage_take_area(&damage, &tiles);) {
		struct area area = blit_place(&self->blitter, tiles);
		for (int y = area.top; y < area.bottom; y++) {
			size_t at = (size_t)y * self->surface.stride + (size_t)area.left * bytes;
			memcpy(flushed + at, self->buffers[0].pixels + at,
			       (size_t)(area.right - area.left) * bytes);
		}
	}
	return true;
}

static const struct scanout_driver driver = {
	.start = start, .flush = flush, .readiness = readiness, .flip = flip};

static void assert_shows_a_full_repaint(void) {
	static struct blitter blitter;
	struct damage everything;
	damage_fill(&everything);
	uint8_t *expected = surface_allocate(&scanout.surface);
	blitter = scanout.blitter;
	blit_damage(&blitter, picture_paint(&list), everything, expected);

	const uint8_t *shown =
		scanout.buffer_count == 1 ? flushed : scanout.buffers[scanout.front].pixels;
	assert_int_equal(memcmp(shown, expected, surface_size(&scanout.surface)), 0);
	free(expected);
}

static void play(struct surface surface, int buffer_count, uint32_t seed) {
	char chars[DISPLAY_REPORT_SIZE];
	struct text problem = TEXT_IN(chars);
	scanout =
		(struct scanout){.driver = &driver,
				 .surface = surface,
				 .buffer_count = buffer_count,
				 .placement = {seed & 2, (int)(seed / 16 % 8), (int)(seed / 4 % 4)},
				 .flush_is_slow = seed % 2};
	assert_true(scanout_start(&scanout, &problem));
	flushed = surface_allocate(&surface);

	struct scribble scribble;
	scribble_init(&scribble, seed);
	for (int frame = 0; frame < FRAMES; frame++) {
		scribble_next(&scribble, &list);
		struct damage damage = canvas_paint(&canvas, &list);
		struct scanout_outcome outcome = scanout_show(&scanout, &canvas, &damage);
		flush(&scanout, outcome.unflushed);
		if (outcome.fate != FRAME_PUT_OFF) {
			assert_shows_a_full_repaint();
		}
	}
	free(flushed);
	free(scanout.buffers[0].pixels);
	free(scanout.buffers[1].pixels);
}

static void play_every_format(int buffer_count) {
	static const int sizes[][2] = {{640, 480}, {320, 240}, {801, 601}, {480, 320}, {1280, 960}};
	rng_init(&rng, (uint32_t)buffer_count, 0);
	for (enum surface_format format = 0; format < FORMAT_COUNT; format++) {
		const int *size = sizes[(format + (size_t)buffer_count) % ARRAY_LENGTH(sizes)];
		struct surface surface = surface_of(format, size[0], size[1], rng_below(&rng, 64));
		play(surface, buffer_count, rng_next(&rng));
	}
}

TEST(with_one_buffer_the_screen_always_equals_a_full_repaint) {
	play_every_format(1);
}

TEST(with_two_buffers_the_screen_always_equals_a_full_repaint) {
	play_every_format(2);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_one_buffer_the_screen_always_equals_a_full_repaint),
		cmocka_unit_test(with_two_buffers_the_screen_always_equals_a_full_repaint),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
