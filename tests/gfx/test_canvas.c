#include "support/picture.h"
#include "support/scribble.h"
#include "support/test.h"

static struct draw_list list;
static struct canvas canvas;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	memset(&canvas, 0, sizeof(canvas));
	draw_begin(&list, PALETTE_STANDARD);
	return 0;
}

static int tiles_painted(void) {
	struct damage damage = canvas_paint(&canvas, &list);
	int count = 0;
	for (int row = 0; row < TILE_ROWS; row++) {
		count += __builtin_popcount(damage.rows[row]);
	}
	return count;
}

/* Checks the smallest area that holds all but the background. */
static void assert_inked(struct area expected) {
	const struct canvas *picture = picture_paint(&list);
	struct area bounds = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		for (int x = 0; x < SCREEN_WIDTH; x++) {
			if (picture->pixels[y][x] != COLOUR_BACKGROUND) {
				bounds = area_around(bounds, area_at(x, y, 1, 1));
			}
		}
	}
	assert_memory_equal(&bounds, &expected, sizeof(bounds));
}

TEST(any_sequence_of_frames_equals_a_full_repaint) {
	for (uint32_t seed = 1; seed <= 20; seed++) {
		struct scribble scribble;
		scribble_init(&scribble, seed);
		for (int frame = 0; frame < 100; frame++) {
			scribble_next(&scribble, &list);
			picture_check_frame(&canvas, &list);
		}
	}
}

TEST(only_tiles_that_changed_are_painted) {
	draw_cell(&list, 60, 40, 20, HUE_RED, CELL_SOLID);
	assert_int_equal(tiles_painted(), TILE_ROWS * TILE_COLUMNS);
	assert_int_equal(tiles_painted(), 0);

	draw_begin(&list, PALETTE_STANDARD);
	draw_cell(&list, 80, 40, 20, HUE_RED, CELL_SOLID);
	assert_int_equal(tiles_painted(), 2);
}

TEST(a_new_palette_changes_every_tile) {
	tiles_painted();
	draw_begin(&list, PALETTE_COLOUR_BLIND);
	assert_int_equal(tiles_painted(), TILE_ROWS * TILE_COLUMNS);
}

TEST(changing_the_order_changes_the_picture) {
	draw_rect(&list, 0, 0, 5, 5, COLOUR_GOOD);
	draw_rect(&list, 0, 0, 5, 5, COLOUR_BAD);
	tiles_painted();
	draw_begin(&list, PALETTE_STANDARD);
	draw_rect(&list, 0, 0, 5, 5, COLOUR_BAD);
	draw_rect(&list, 0, 0, 5, 5, COLOUR_GOOD);
	assert_int_equal(tiles_painted(), 1);
	assert_int_equal(canvas.pixels[0][0], COLOUR_GOOD);
}

TEST(what_lies_far_off_the_screen_does_not_wrap_onto_it) {
	draw_cell(&list, 65536 + 100, 100, 20, HUE_RED, CELL_SOLID);
	draw_text(&list, -70000, 3, ALIGN_LEFT, COLOUR_TEXT, "gone");
	draw_rect(&list, 10, 10, -5, 20, COLOUR_TEXT);
	assert_int_equal(list.count, 0);

	draw_rect(&list, -100000, 470, 200000, 100000, COLOUR_TEXT);
	assert_inked((struct area){0, 470, 640, 480});
}

TEST(text_is_aligned_on_the_grid) {
	draw_text(&list, 10, 2, ALIGN_LEFT, COLOUR_TEXT, "four");
	draw_text(&list, 10, 2, ALIGN_CENTRE, COLOUR_TEXT, "four");
	draw_text(&list, 10, 2, ALIGN_RIGHT, COLOUR_TEXT, "four");
	assert_int_equal(list.commands[0].x, 100);
	assert_int_equal(list.commands[1].x, 80);
	assert_int_equal(list.commands[2].x, 60);
}

TEST(every_character_of_the_font_has_a_shape) {
	static const char extras[] = GLYPH_LEFT GLYPH_RIGHT GLYPH_UP GLYPH_DOWN GLYPH_DOT;
	for (int character = '!'; character <= '~' + (int)strlen(extras); character++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR_TEXT, "%c",
			  character <= '~' ? character : extras[character - '~' - 1]);
		canvas_paint(&canvas, &list);
		assert_non_null(
			memchr(canvas.pixels, COLOUR_TEXT, sizeof(canvas.pixels[0]) * FONT_HEIGHT));
	}
}

TEST(a_centred_banner_is_centred) {
	draw_banner(&list, 320, 100, ALIGN_CENTRE, 1, HUE_RED, "HH");
	assert_inked((struct area){315, 100, 326, 107});
}

TEST(a_sprite_turns_clockwise) {
	static const struct sprite flag = {3, 2, "4....."};
	static const int corners[][2] = {{0, 0}, {1, 0}, {2, 1}, {0, 2}};
	for (int turns = 0; turns < 4; turns++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_sprite(&list, 0, 0, 1, &flag, HUE_RED, turns);
		canvas_paint(&canvas, &list);
		assert_int_equal(canvas.pixels[corners[turns][1]][corners[turns][0]],
				 COLOUR(HUE_RED, 4));
	}
}

TEST(shading_keeps_the_hue_and_stops_at_its_darkest) {
	draw_rect(&list, 0, 0, 2, 1, COLOUR(HUE_GREEN, 3));
	draw_shade(&list, 0, 0, 1, 1, 1);
	draw_shade(&list, 1, 0, 1, 1, 7);
	canvas_paint(&canvas, &list);
	assert_int_equal(canvas.pixels[0][0], COLOUR(HUE_GREEN, 2));
	assert_int_equal(canvas.pixels[0][1], COLOUR(HUE_GREEN, 0));
}

static bool same_shades(enum hue a, enum hue b) {
	for (int y = 0; y < TILE_SIZE; y++) {
		for (int x = 0; x < TILE_SIZE; x++) {
			const uint8_t *row = canvas.pixels[y] + x;
			if (row[(size_t)a * TILE_SIZE] % PALETTE_SHADES !=
			    row[(size_t)b * TILE_SIZE] % PALETTE_SHADES) {
				return false;
			}
		}
	}
	return true;
}

TEST(colour_blind_cells_differ_by_pattern_alone) {
	draw_begin(&list, PALETTE_COLOUR_BLIND);
	for (enum hue hue = 0; hue < HUE_COUNT; hue++) {
		draw_cell(&list, (int)hue * TILE_SIZE, 0, TILE_SIZE, hue, CELL_SOLID);
	}
	canvas_paint(&canvas, &list);
	for (enum hue a = HUE_GREY; a < HUE_COUNT; a++) {
		for (enum hue b = a + 1; b < HUE_COUNT; b++) {
			assert_false(same_shades(a, b));
		}
	}
}

TEST(each_shade_is_lighter_than_the_last) {
	for (enum palette palette = PALETTE_STANDARD; palette <= PALETTE_COLOUR_BLIND; palette++) {
		int last = 0;
		for (int colour = 0; colour < PALETTE_SIZE; colour++) {
			uint32_t rgb = palette_rgb(palette, colour);
			int light = (uint8_t)(rgb >> 16) + 2 * (uint8_t)(rgb >> 8) + (uint8_t)rgb;
			assert_true(colour % PALETTE_SHADES == 0 || light > last);
			last = light;
		}
	}
}

TEST(a_full_list_says_so_and_keeps_what_it_has) {
	for (int i = 0; i <= DRAW_COMMANDS_MAX; i++) {
		assert_false(list.overflowed);
		draw_rect(&list, 0, 0, 1, 1, COLOUR_TEXT);
	}
	assert_true(list.overflowed);
	assert_int_equal(list.count, DRAW_COMMANDS_MAX);

	draw_begin(&list, PALETTE_STANDARD);
	while (!list.overflowed) {
		draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR_TEXT, "%300s", "long");
	}
	assert_in_range(list.chars_used, DRAW_CHARS_MAX - 300, DRAW_CHARS_MAX);
}

TEST(damage_comes_apart_into_areas_that_cover_it_once) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	struct damage damage = {{UINT32_MAX, UINT32_MAX}};
	for (int row = 2; row < TILE_ROWS; row++) {
		damage.rows[row] = rng_next(&rng) | damage.rows[row - 1] >> 8 << 12;
	}
	struct damage left = damage;
	for (struct area area; damage_take_area(&damage, &area);) {
		for (int y = area.top; y < area.bottom; y += TILE_SIZE) {
			for (int x = area.left; x < area.right; x += TILE_SIZE) {
				assert_true(left.rows[y / TILE_SIZE] & BIT(x / TILE_SIZE));
				left.rows[y / TILE_SIZE] ^= BIT(x / TILE_SIZE);
			}
		}
	}
	assert_true(damage_is_empty(&left));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(any_sequence_of_frames_equals_a_full_repaint, set_up),
		cmocka_unit_test_setup(only_tiles_that_changed_are_painted, set_up),
		cmocka_unit_test_setup(a_new_palette_changes_every_tile, set_up),
		cmocka_unit_test_setup(changing_the_order_changes_the_picture, set_up),
		cmocka_unit_test_setup(what_lies_far_off_the_screen_does_not_wrap_onto_it, set_up),
		cmocka_unit_test_setup(text_is_aligned_on_the_grid, set_up),
		cmocka_unit_test_setup(every_character_of_the_font_has_a_shape, set_up),
		cmocka_unit_test_setup(a_centred_banner_is_centred, set_up),
		cmocka_unit_test_setup(a_sprite_turns_clockwise, set_up),
		cmocka_unit_test_setup(shading_keeps_the_hue_and_stops_at_its_darkest, set_up),
		cmocka_unit_test_setup(colour_blind_cells_differ_by_pattern_alone, set_up),
		cmocka_unit_test_setup(each_shade_is_lighter_than_the_last, set_up),
		cmocka_unit_test_setup(a_full_list_says_so_and_keeps_what_it_has, set_up),
		cmocka_unit_test_setup(damage_comes_apart_into_areas_that_cover_it_once, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
