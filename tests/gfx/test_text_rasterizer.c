#include "baudcade/gfx/text_rasterizer.h"
#include "support/test.h"

static struct draw_list list;
static struct text_grid grid;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	draw_begin(&list, PALETTE_STANDARD);
	grid.plain_banners = false;
	return 0;
}

static struct text_cell at(int column, int row) {
	text_rasterize(&grid, &list);
	return grid.cells[row][column];
}

static int dots_in(uint8_t colour) {
	text_rasterize(&grid, &list);
	int count = 0;
	for (int row = 0; row < SCREEN_ROWS; row++) {
		for (int column = 0; column < SCREEN_COLUMNS; column++) {
			const uint8_t *dots = grid.cells[row][column].dots;
			count += (dots[0] == colour) + (dots[1] == colour);
		}
	}
	return count;
}

TEST(text_stays_text_until_it_is_covered) {
	draw_rect(&list, 0, 0, 100, 40, COLOUR_PANEL);
	draw_text(&list, 2, 1, ALIGN_LEFT, COLOUR_ACCENT, "Hi");
	draw_rect(&list, 30, 20, 10, 20, COLOUR_FIELD);
	assert_int_equal(at(2, 1).glyph, 'H');
	assert_int_equal(at(2, 1).ink, COLOUR_ACCENT);
	assert_int_equal(at(2, 1).dots[1], COLOUR_PANEL);
	assert_int_equal(at(3, 1).glyph, GRID_DOTS);
}

TEST(control_characters_never_reach_the_terminal) {
	draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR_TEXT, "\033\x9b\x01");
	for (int column = 0; column < 3; column++) {
		assert_int_equal(at(column, 0).glyph, '?');
	}
}

TEST(a_cell_is_two_characters_wide) {
	draw_cell(&list, 60, 40, 20, HUE_RED, CELL_SOLID);
	assert_int_equal(dots_in(COLOUR(HUE_RED, 4)), 4);
	assert_int_equal(at(7, 2).dots[0], COLOUR(HUE_RED, 4));
}

TEST(a_previewed_piece_keeps_its_shape_at_any_size_and_place) {
	static const int tee[][2] = {{1, 0}, {0, 1}, {1, 1}, {2, 1}};
	for (int size = 10; size <= 20; size++) {
		for (int place = 100; place < 110; place++) {
			draw_begin(&list, PALETTE_STANDARD);
			for (size_t i = 0; i < ARRAY_LENGTH(tee); i++) {
				draw_cell(&list, place + tee[i][0] * size, place + tee[i][1] * size,
					  size, HUE_RED, CELL_SOLID);
			}
			assert_int_equal(dots_in(COLOUR(HUE_RED, 4)), size < 15 ? 4 : 16);
		}
	}
}

TEST(a_few_cells_on_a_board_keep_their_places) {
	draw_cell(&list, 20, 20, 36, HUE_RED, CELL_SOLID);
	draw_cell(&list, 20 + 7 * 36, 20, 36, HUE_RED, CELL_SOLID);
	assert_int_equal(at(2, 1).dots[0], COLOUR(HUE_RED, 4));
	assert_int_not_equal(at(1, 1).dots[0], COLOUR(HUE_RED, 4));
	assert_int_not_equal(at(31, 1).dots[0], COLOUR(HUE_RED, 4));
}

TEST(a_caption_hides_the_line_between_its_words) {
	draw_rect(&list, 0, 8, 100, 2, COLOUR_EDGE);
	draw_text(&list, 2, 0, ALIGN_LEFT, COLOUR_TEXT, "a b");
	assert_int_equal(at(3, 0).glyph, ' ');
}

TEST(a_ghost_can_be_told_from_a_block) {
	draw_cell(&list, 60, 40, 20, HUE_RED, CELL_GHOST);
	assert_int_equal(at(6, 2).glyph, GRID_STIPPLE);
}

TEST(a_bullet_is_one_dot_wherever_it_flies) {
	for (int place = 100; place < 120; place++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_rect(&list, place, place, 4, 4, COLOUR_TEXT);
		assert_int_equal(dots_in(COLOUR_TEXT), 1);
	}
}

TEST(a_panel_has_ruled_edges_that_meet) {
	draw_panel(&list, 20, 20, 100, 60, COLOUR_EDGE);
	assert_int_equal(at(2, 1).glyph, GRID_LINE | GRID_RIGHT | GRID_DOWN);
	assert_int_equal(at(5, 1).glyph, GRID_LINE | GRID_LEFT | GRID_RIGHT);
	assert_int_equal(at(11, 3).glyph, GRID_LINE | GRID_LEFT | GRID_UP);
	assert_int_equal(at(5, 2).glyph, GRID_DOTS);
}

TEST(large_block_letters_are_dots_and_small_ones_are_text) {
	draw_banner(&list, 0, 0, ALIGN_LEFT, 10, HUE_RED, "L");
	draw_banner(&list, 320, 200, ALIGN_CENTRE, 3, HUE_GREEN, "42");
	assert_int_equal(dots_in(COLOUR(HUE_RED, 4)), 11);
	assert_int_equal(at(31, 10).glyph, '4');
	assert_int_equal(at(32, 10).glyph, '2');
	grid.plain_banners = true;
	assert_int_equal(dots_in(COLOUR(HUE_RED, 4)), 0);
	assert_int_equal(at(2, 1).glyph, 'L');
}

TEST(shade_dims_text_too) {
	draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR(HUE_GREY, 7), "a");
	draw_shade(&list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
	assert_int_equal(at(0, 0).ink, COLOUR(HUE_GREY, 5));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(text_stays_text_until_it_is_covered, set_up),
		cmocka_unit_test_setup(control_characters_never_reach_the_terminal, set_up),
		cmocka_unit_test_setup(a_cell_is_two_characters_wide, set_up),
		cmocka_unit_test(a_previewed_piece_keeps_its_shape_at_any_size_and_place),
		cmocka_unit_test_setup(a_few_cells_on_a_board_keep_their_places, set_up),
		cmocka_unit_test_setup(a_caption_hides_the_line_between_its_words, set_up),
		cmocka_unit_test_setup(a_ghost_can_be_told_from_a_block, set_up),
		cmocka_unit_test_setup(a_bullet_is_one_dot_wherever_it_flies, set_up),
		cmocka_unit_test_setup(a_panel_has_ruled_edges_that_meet, set_up),
		cmocka_unit_test_setup(large_block_letters_are_dots_and_small_ones_are_text,
				       set_up),
		cmocka_unit_test_setup(shade_dims_text_too, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
