/* What the painter sends to terminals with little colour or no UTF-8. */
#include <stdlib.h>

#include "../../../src/platform/display/terminal/painter.h"
#include "support/test.h"

static struct draw_list list;
static struct text_grid grid;
static struct terminfo terminfo;
static struct painter painter;
static char chars[65536];

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	draw_begin(&list, PALETTE_STANDARD);
	unsetenv("COLORTERM");
	return 0;
}

static const char *paint(const char *name, enum charset charset) {
	struct text out = TEXT_IN(chars);
	assert_true(terminfo_load(&out));
	setenv("TERM", name, true);
	terminfo_init(&terminfo);
	text_rasterize(&grid, &list);
	painter_begin(&painter, &terminfo, charset, SCREEN_COLUMNS, SCREEN_ROWS, &out);
	assert_true(painter_update(&painter, &grid, sizeof(chars), &out));
	return chars;
}

TEST(accents_show_where_the_locale_has_them_and_are_dropped_elsewhere) {
	draw_text(&list, 0, 0, ALIGN_LEFT, COLOUR_TEXT, "Zoë Ñu");
	assert_contains(paint("xterm", CHARSET_UTF_8), "Zoë Ñu");
	assert_contains(paint("xterm", CHARSET_LATIN_1), "Zo\xeb \xd1u");
	assert_contains(paint("xterm", CHARSET_ASCII), "Zoe Nu");
}

TEST(no_text_vanishes_among_eight_colours) {
	for (int paper = 0; paper < PALETTE_SIZE; paper++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_rect(&list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, (uint8_t)paper);
		for (int ink = 0; ink < PALETTE_SIZE; ink++) {
			draw_text(&list, ink % SCREEN_COLUMNS, ink / SCREEN_COLUMNS, ALIGN_LEFT,
				  (uint8_t)ink, "a");
		}
		paint("screen", CHARSET_UTF_8);
		for (int ink = 0; ink < PALETTE_SIZE; ink++) {
			assert_int_equal(painter.shown[ink].glyph, ink == paper ? ' ' : 'a');
			assert_int_not_equal(painter.shown[ink].ink, painter.shown[ink].paper);
		}
	}
}

TEST(the_seven_pieces_stay_apart_in_eight_colours) {
	for (int hue = HUE_RED; hue <= HUE_PURPLE; hue++) {
		draw_cell(&list, hue * 20, 0, 20, (enum hue)hue, CELL_SOLID);
	}
	paint("linux", CHARSET_ASCII);
	uint32_t seen = 0;
	for (size_t hue = HUE_RED; hue <= HUE_PURPLE; hue++) {
		seen |= BIT(painter.shown[hue * 2].paper);
	}
	assert_int_equal(seen, 0xfe);
}

TEST(an_update_keeps_to_its_room_and_the_rest_follows) {
	draw_banner(&list, 0, 0, ALIGN_LEFT, 10, HUE_RED, "BAUDCADE");
	paint("xterm", CHARSET_UTF_8);
	struct painter whole = painter;
	struct text out = TEXT_IN(chars);
	painter_begin(&painter, &terminfo, CHARSET_UTF_8, SCREEN_COLUMNS, SCREEN_ROWS, &out);
	for (bool done = false; !done;) {
		out = TEXT_IN(chars);
		done = painter_update(&painter, &grid, 100, &out);
		assert_in_range(out.length, 1, 100);
	}
	assert_memory_equal(painter.shown, whole.shown, sizeof(whole.shown));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(
			accents_show_where_the_locale_has_them_and_are_dropped_elsewhere, set_up),
		cmocka_unit_test_setup(no_text_vanishes_among_eight_colours, set_up),
		cmocka_unit_test_setup(the_seven_pieces_stay_apart_in_eight_colours, set_up),
		cmocka_unit_test_setup(an_update_keeps_to_its_room_and_the_rest_follows, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
