/* The means themselves: the palette, the typefaces, each kind of layer, and the effects. */
#include "art/menus.h"
#include "art/samples.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/gfx/icons.h"
#include "support/gallery.h"
#include "support/test.h"

#define LENGTH 600

static struct draw_list list;

TEST(colours_and_typefaces) {
	draw_begin(&list, PALETTE_STANDARD);
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		draw_rect(&list, colour / PALETTE_SHADES * 20, colour % PALETTE_SHADES * 12, 20, 12,
			  (uint8_t)colour);
	}
	draw_banner(&list, 8, 104, ALIGN_LEFT, 4, HUE_CYAN, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
	draw_banner(&list, 8, 144, ALIGN_LEFT, 8, HUE_YELLOW, "0123456789:.%%");
	draw_banner(&list, 8, 212, ALIGN_LEFT, 3, HUE_GREY, "Zoë wins! (Ñ+Å-Ø/2=?) Back-to-back");
	draw_banner(&list, 8, 242, ALIGN_LEFT, 2, HUE_GREEN,
		    "The quick brown fox jumps over a lazy dog 1234567890");
	draw_small(&list, 8, 266, ALIGN_LEFT, COLOUR_TEXT,
		   "The quick brown fox jumps over a lazy dog 1234567890 +1:23.45 67%% 8/9!");
	draw_text_at(&list, 13, 283, ALIGN_LEFT, COLOUR_DIM,
		     "The quick brown fox jumps over a lazy dog");
	icon_key(&list, 2, 16, ICON_KEY, "Enter", false);
	icon_key(&list, 9, 16, ICON_KEY, "Z", true);
	icon_key(&list, 12, 16, ICON_BUTTON, "A", false);
	icon_key(&list, 15, 16, ICON_BUTTON, "Start", false);
	draw_block_banner(&list, 8, 360, ALIGN_LEFT, 11, HUE_RED, "BAUD");
	draw_gradient(&list, area_at(300, 320, 80, 140), COLOUR(HUE_DUSK, 1), COLOUR(HUE_DUSK, 6));
	draw_ring(&list, (struct point){440, 400}, 40, 4, COLOUR_GOOD);
	draw_segment(&list, (struct point){500, 440}, (struct point){620, 340}, 2, COLOUR_BAD);
	gallery_frame(&list, "means-type");
	gallery_check_text(&list, "means-type");
}

TEST(backdrops) {
	const struct backdrop *all[] = {&title_backdrop, &page_backdrop, &sunset, &valley};
	for (size_t i = 0; i < ARRAY_LENGTH(all); i++) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_scenery(&list, AREA_SCREEN, all[i]);
		gallery_frame(&list, "means-backdrop-%zu", i);
	}
}

static void draw_effects(int age) {
	const struct point centre = {320, 240};
	effect_burst(&list, &(struct burst){centre, 40, 220, 10, HUE_ORANGE, .fall = 60}, age,
		     LENGTH);
	effect_ring(&list, centre, 160, HUE_PURPLE, age, LENGTH);
	effect_comet(&list, &(struct flight){{40, 400}, {600, 300}, 200, 16, HUE_CYAN}, age,
		     LENGTH);
	effect_confetti(&list, AREA_SCREEN, 60, age, LENGTH);
}

TEST(effects_keep_out_of_what_is_protected_and_end) {
	const struct area well = area_at(280, 160, 80, 160);
	for (int age = 0; age <= LENGTH; age += LENGTH / 5) {
		draw_begin(&list, PALETTE_STANDARD);
		draw_protect(&list, well);
		draw_effects(age);
		assert_int_equal(list.count > 0, age < LENGTH);
		for (int i = 0; i < list.count; i++) {
			assert_false(area_touches(area_of(&list.commands[i]), well));
		}
		gallery_frame(&list, "effects-%03d", age);
	}
}

TEST(calm_has_no_shake_or_confetti) {
	for (int calm = 0; calm <= 1; calm++) {
		draw_begin(&list, PALETTE_STANDARD);
		list.calm = calm;
		assert_int_equal(effect_shake(&list, 8, 0, LENGTH).x == 0, calm);
		effect_confetti(&list, AREA_SCREEN, 60, LENGTH / 2, LENGTH);
		assert_int_equal(list.count == 0, calm);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(colours_and_typefaces),
		cmocka_unit_test(backdrops),
		cmocka_unit_test(effects_keep_out_of_what_is_protected_and_end),
		cmocka_unit_test(calm_has_no_shake_or_confetti),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
