#include <stdlib.h>

#include "support/picture.h"
#include "support/scribble.h"
#include "support/surfaces.h"
#include "support/test.h"

static struct draw_list list;
static struct blitter blitter;
static struct blit_placement placement;

static uint8_t *blit_whole(const struct surface *surface, const struct canvas *canvas) {
	uint8_t *pixels = surface_allocate(surface);
	struct damage everything;
	damage_fill(&everything);
	blit_init(&blitter, surface);
	blit_set_placement(&blitter, placement);
	blit_clear(&blitter, pixels);
	blit_damage(&blitter, canvas, everything, pixels);
	return pixels;
}

static void assert_padding_untouched(const struct surface *surface, const uint8_t *pixels) {
	for (size_t y = 0; y + 1 < (size_t)surface->height; y++) {
		for (size_t at = (size_t)surface->width * surface->format.bytes;
		     at < surface->stride; at++) {
			assert_int_equal(pixels[y * surface->stride + at], SURFACE_UNWRITTEN);
		}
	}
}

/* A pixel of the surface that lies wholly within one of the canvas, or -1 if none does. */
static int inner_pixel(int at, int canvas_extent, int extent) {
	int first = ROUND_UP(at * extent, canvas_extent) / canvas_extent;
	return (first + 1) * canvas_extent <= (at + 1) * extent ? first : -1;
}

/* Such pixels have the canvas's very colour, at any scale from 1 up. */
static void check_enlarged(enum surface_format format, int width, int height, struct area place) {
	struct scribble scribble;
	scribble_init(&scribble, format + (uint32_t)width);
	scribble.palette = (enum palette)(format % 2);
	scribble_next(&scribble, &list);
	const struct canvas *canvas = picture_paint(&list);
	struct surface surface = surface_of(format, width, height, 13);
	uint8_t *pixels = blit_whole(&surface, canvas);

	int checked = 0;
	for (int sample = 0; sample < 8000; sample++) {
		int x = (int)rng_below(&scribble.rng, SCREEN_WIDTH);
		int y = (int)rng_below(&scribble.rng, SCREEN_HEIGHT);
		uint32_t rgb = palette_rgb(canvas->palette, canvas->pixels[y][x]);
		struct area spot = {x, y, SCREEN_WIDTH, SCREEN_HEIGHT};
		for (int turn = 0; turn < placement.quarter_turns; turn++) {
			spot = (struct area){spot.bottom - 1 - spot.top, spot.left, spot.bottom,
					     spot.right};
		}
		x = inner_pixel(spot.left, spot.right, place.right - place.left);
		y = inner_pixel(spot.top, spot.bottom, place.bottom - place.top);
		if (x >= 0 && y >= 0) {
			surface_assert_pixel(&surface, pixels, place.left + x, place.top + y, rgb);
			checked++;
		}
	}
	assert_true(checked > 500);
	if (place.left > 0) {
		surface_assert_pixel(&surface, pixels, place.left - 1, place.top, 0);
		surface_assert_pixel(&surface, pixels, place.right, place.bottom - 1, 0);
		surface_assert_pixel(&surface, pixels, width - 1, height - 1, 0);
	}
	assert_padding_untouched(&surface, pixels);
	free(pixels);
}

TEST(every_format_shows_the_same_picture) {
	for (enum surface_format format = 0; format < FORMAT_COUNT; format++) {
		check_enlarged(format, 640, 480, AREA_SCREEN);
		check_enlarged(format, 1024, 768, area_at(0, 0, 1024, 768));
		check_enlarged(format, 1920, 1080, area_at(320, 60, 1280, 960));
	}
}

TEST(the_picture_is_as_large_as_looks_well_and_centred) {
	check_enlarged(FORMAT_RGB565, 800, 480, area_at(80, 0, 640, 480));
	check_enlarged(FORMAT_RGB565, 720, 576, area_at(40, 48, 640, 480));
	check_enlarged(FORMAT_RGB888, 1280, 720, area_at(160, 0, 960, 720));
	check_enlarged(FORMAT_XRGB8888, 1366, 768, area_at(171, 0, 1024, 768));
	check_enlarged(FORMAT_XRGB8888, 2560, 1440, area_at(320, 0, 1920, 1440));
	check_enlarged(FORMAT_XRGB8888, 3840, 2160, area_at(640, 120, 2560, 1920));
	check_enlarged(FORMAT_INDEXED, 5120, 2880, area_at(1280, 480, 2560, 1920));
}

TEST(a_margin_is_kept_clear_and_may_be_filled_up_to) {
	placement = (struct blit_placement){.margin = 5};
	check_enlarged(FORMAT_XRGB8888, 1280, 720, area_at(208, 36, 864, 648));
	check_enlarged(FORMAT_XRGB8888, 1920, 1080, area_at(320, 60, 1280, 960));
	placement = (struct blit_placement){.fill = true};
	check_enlarged(FORMAT_RGB565, 1920, 1080, area_at(240, 0, 1440, 1080));
	placement = (struct blit_placement){0};
}

TEST(the_picture_is_rotated_clockwise_in_every_format) {
	for (enum surface_format format = 0; format < FORMAT_COUNT; format++) {
		placement.quarter_turns = format % 2 == 0 ? 1 : 3;
		check_enlarged(format, 480, 800, area_at(0, 80, 480, 640));
		check_enlarged(format, 720, 1280, area_at(0, 160, 720, 960));
		placement.quarter_turns = 2;
		check_enlarged(format, 800, 480, area_at(80, 0, 640, 480));
	}
	placement = (struct blit_placement){0};
}

TEST(any_placement_stays_within_any_surface_and_its_margin) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	draw_begin(&list, PALETTE_STANDARD);
	draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR_TEXT, "In a corner");
	for (int i = 0; i < 40; i++) {
		int most = i % 2 == 0 ? 100 : 1000;
		struct surface surface =
			surface_of(rng_below(&rng, FORMAT_COUNT),
				   BLIT_SIDE_MIN + (int)rng_below(&rng, (uint32_t)most),
				   BLIT_SIDE_MIN + (int)rng_below(&rng, (uint32_t)most), 3);
		surface.anamorphic = i % 3 == 0;
		placement = (struct blit_placement){(int)rng_below(&rng, 21), i % 5 == 0,
						    (int)rng_below(&rng, 4)};
		uint8_t *pixels = blit_whole(&surface, picture_paint(&list));
		assert_padding_untouched(&surface, pixels);
		free(pixels);
		struct area place = blit_place(&blitter, AREA_SCREEN);
		assert_true(place.left >= 0 && place.top >= 0);
		assert_true(blitter.x.tile_size == 1 ||
			    place.left >= surface.width * placement.margin / 100);
		assert_true(blitter.y.tile_size == 1 ||
			    place.top >= surface.height * placement.margin / 100);
	}
	placement = (struct blit_placement){0};
}

/* Repeating some pixels and not others would make this stroke 1 wide here and 2 wide there. */
TEST(at_an_uneven_scale_a_stroke_has_the_same_weight_wherever_it_is) {
	struct surface surface = surface_of(FORMAT_XRGB8888, 864, 648, 0);
	for (int at = 0; at < TILE_SIZE; at++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_rect(&list, 0, 0, 640, 480, COLOUR_BLACK);
		draw_rect(&list, at, 100, 1, 100, COLOUR_TEXT);
		draw_rect(&list, 100, at, 100, 1, COLOUR_TEXT);
		uint8_t *pixels = blit_whole(&surface, picture_paint(&list));
		int across = 0, down = 0;
		for (size_t i = 0; i < 27; i++) {
			across += pixels[200 * surface.stride + i * 4];
			down += pixels[i * surface.stride + (size_t)200 * 4];
		}
		assert_in_range(across, 255 * 120 / 100, 255 * 150 / 100);
		assert_int_equal(down, across);
		free(pixels);
	}
}

TEST(a_small_screen_keeps_flat_colours) {
	draw_begin(&list, PALETTE_STANDARD);
	draw_rect(&list, 320, 240, 320, 240, COLOUR_ACCENT);
	for (enum surface_format format = 0; format < FORMAT_COUNT; format++) {
		struct surface surface = surface_of(format, 480, 320, 1);
		uint8_t *pixels = blit_whole(&surface, picture_paint(&list));
		surface_assert_pixel(&surface, pixels, 239, 160,
				     palette_rgb(PALETTE_STANDARD, COLOUR_BACKGROUND));
		surface_assert_pixel(&surface, pixels, 240, 160,
				     palette_rgb(PALETTE_STANDARD, COLOUR_ACCENT));
		assert_padding_untouched(&surface, pixels);
		free(pixels);
	}
}

TEST(a_small_screen_blends_thin_strokes_rather_than_losing_them) {
	draw_begin(&list, PALETTE_STANDARD);
	draw_rect(&list, 0, 0, 640, 480, COLOUR_BLACK);
	draw_rect(&list, 0, 0, 20, 1, COLOUR_TEXT);
	draw_rect(&list, 0, 3, 20, 1, COLOUR_TEXT);
	draw_rect(&list, 41, 0, 1, 20, COLOUR_TEXT);
	for (enum surface_format format = 0; format < FORMAT_INDEXED; format++) {
		struct surface surface = surface_of(format, 320, 240, 0);
		uint8_t *pixels = blit_whole(&surface, picture_paint(&list));
		surface_assert_pixel(&surface, pixels, 5, 0, 0x7f7f7f);
		surface_assert_pixel(&surface, pixels, 5, 1, 0x7f7f7f);
		surface_assert_pixel(&surface, pixels, 20, 5, 0x7f7f7f);
		free(pixels);
	}
}

TEST(only_damaged_tiles_are_written) {
	struct surface surface = surface_of(FORMAT_RGB888, 1024, 768, 0);
	uint8_t *pixels = surface_allocate(&surface);
	draw_begin(&list, PALETTE_STANDARD);
	blit_init(&blitter, &surface);
	blit_damage(&blitter, picture_paint(&list), (struct damage){.rows[3] = BIT(5)}, pixels);
	size_t written = 0;
	for (size_t at = surface_size(&surface); at-- > 0;) {
		written += pixels[at] != SURFACE_UNWRITTEN;
	}
	assert_int_equal(written, 32 * 32 * 3);
	free(pixels);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_format_shows_the_same_picture),
		cmocka_unit_test(the_picture_is_as_large_as_looks_well_and_centred),
		cmocka_unit_test(a_margin_is_kept_clear_and_may_be_filled_up_to),
		cmocka_unit_test(the_picture_is_rotated_clockwise_in_every_format),
		cmocka_unit_test(any_placement_stays_within_any_surface_and_its_margin),
		cmocka_unit_test(at_an_uneven_scale_a_stroke_has_the_same_weight_wherever_it_is),
		cmocka_unit_test(a_small_screen_keeps_flat_colours),
		cmocka_unit_test(a_small_screen_blends_thin_strokes_rather_than_losing_them),
		cmocka_unit_test(only_damaged_tiles_are_written),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
