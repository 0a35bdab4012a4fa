#include "baudcade/base/rng.h"
#include "baudcade/base/util.h"
#include "baudcade/gfx/pacer.h"
#include "support/test.h"

#define START_US 5000000
#define PERIOD_US 16683

static const struct vblank none;

struct run {
	int late;
	int64_t mean_margin_us;
};

/*
 * Draws every frame on a made-up display, which latches `lead_us` before the time that it reports.
 * Each takes `cost_us`, and up to `jitter_us` more.
 */
static struct run animate_with_lead(struct pacer *pacer, int frames, int64_t cost_us,
				    uint32_t jitter_us, int64_t lead_us) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	struct vblank vblank = {.period_us = PERIOD_US};
	struct run run = {0};
	for (int frame = 0; frame < frames; frame++) {
		vblank.latest_us = MAX(pacer->last.show_us, vblank.shown_us);
		struct pacer_slot slot = pacer_plan(pacer, &vblank, vblank.latest_us, false);
		int64_t flipped_us = slot.draw_us + cost_us + rng_below(&rng, jitter_us);
		pacer_drawn(pacer, slot, flipped_us, true);
		vblank.shown_us = ROUND_UP(flipped_us + lead_us, PERIOD_US);
		pacer_observe(pacer, &vblank);
		run.late += vblank.shown_us > slot.show_us;
		run.mean_margin_us += slot.show_us - slot.draw_us;
	}
	run.mean_margin_us /= frames;
	return run;
}

static struct run animate(struct pacer *pacer, int frames, int64_t cost_us, uint32_t jitter_us) {
	return animate_with_lead(pacer, frames, cost_us, jitter_us, 0);
}

TEST(without_a_vertical_blank_input_is_drawn_at_once) {
	struct pacer pacer = {0};
	pacer_drawn(&pacer, (struct pacer_slot){START_US, START_US}, START_US, false);
	assert_int_equal(pacer_plan(&pacer, &none, START_US + 5, true).draw_us, START_US + 5);
}

TEST(without_a_vertical_blank_all_else_waits_its_turn) {
	struct pacer pacer = {0};
	pacer_drawn(&pacer, (struct pacer_slot){START_US, START_US}, START_US + 900, false);
	assert_int_equal(pacer_plan(&pacer, &none, START_US + 1000, false).draw_us,
			 START_US + PACER_FRAME_US);
	assert_int_equal(pacer_plan(&pacer, &none, START_US + 50000, false).draw_us,
			 START_US + 50000);
}

TEST(a_frame_is_drawn_just_before_the_first_blank_that_it_can_reach) {
	struct pacer pacer = {0};
	struct vblank vblank = {.period_us = PERIOD_US, .latest_us = START_US};
	struct pacer_slot slot = pacer_plan(&pacer, &vblank, START_US + 100, true);
	assert_int_equal(slot.show_us, START_US + PERIOD_US);
	assert_in_range(slot.show_us - slot.draw_us, 200, 600);
	assert_int_equal(pacer_plan(&pacer, &vblank, slot.draw_us + 1, true).show_us,
			 START_US + 2 * PERIOD_US);
}

TEST(no_blank_gets_two_frames) {
	struct pacer pacer = {.last = {START_US + PERIOD_US - 9000, START_US + PERIOD_US}};
	struct vblank vblank = {.period_us = PERIOD_US, .latest_us = START_US + 30};
	assert_int_equal(pacer_plan(&pacer, &vblank, pacer.last.draw_us + 100, true).show_us,
			 vblank.latest_us + 2 * PERIOD_US);
}

TEST(a_fast_screen_shows_input_sooner_but_animates_no_more_often) {
	struct pacer pacer = {.last = {START_US - 1500, START_US}};
	struct vblank vblank = {.period_us = 8333, .latest_us = START_US};
	assert_int_equal(pacer_plan(&pacer, &vblank, START_US, true).show_us, START_US + 8333);
	assert_int_equal(pacer_plan(&pacer, &vblank, START_US, false).show_us, START_US + 2 * 8333);
}

TEST(a_quick_board_keeps_a_small_margin_and_is_never_late) {
	struct pacer pacer = {0};
	assert_in_range(animate(&pacer, 100, 100, 300).late, 0, 1);
	struct run run = animate(&pacer, 10000, 100, 300);
	assert_int_equal(run.late, 0);
	assert_true(run.mean_margin_us < 1000);
}

TEST(a_display_that_latches_early_is_soon_learnt_and_then_seldom_missed) {
	struct pacer pacer = {0};
	assert_in_range(animate_with_lead(&pacer, 60, 100, 300, 1430).late, 1, 6);
	assert_in_range(animate_with_lead(&pacer, 100000, 100, 300, 1430).late, 0, 99);
}

TEST(a_slow_board_learns_to_start_sooner) {
	struct pacer pacer = {0};
	assert_in_range(animate(&pacer, 100, 4000, 3000).late, 1, 10);
	assert_int_equal(animate(&pacer, 10000, 4000, 3000).late, 0);
}

TEST(the_margin_shrinks_again_after_a_busy_spell) {
	struct pacer pacer = {0};
	assert_true(animate(&pacer, 300, 100, 9000).mean_margin_us > 6000);
	animate(&pacer, 7200, 100, 300);
	assert_true(animate(&pacer, 100, 100, 300).mean_margin_us < 2100);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(without_a_vertical_blank_input_is_drawn_at_once),
		cmocka_unit_test(without_a_vertical_blank_all_else_waits_its_turn),
		cmocka_unit_test(a_frame_is_drawn_just_before_the_first_blank_that_it_can_reach),
		cmocka_unit_test(no_blank_gets_two_frames),
		cmocka_unit_test(a_fast_screen_shows_input_sooner_but_animates_no_more_often),
		cmocka_unit_test(a_quick_board_keeps_a_small_margin_and_is_never_late),
		cmocka_unit_test(
			a_display_that_latches_early_is_soon_learnt_and_then_seldom_missed),
		cmocka_unit_test(a_slow_board_learns_to_start_sooner),
		cmocka_unit_test(the_margin_shrinks_again_after_a_busy_spell),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
