#include "../../../src/platform/audio/ring.h"
#include "support/samples.h"
#include "support/test.h"

static const struct sound beep = {100, {{"A4", WAVE_SQUARE, 50, 0, 0}}};
static const struct sound boop = {100, {{"A3", WAVE_SQUARE, 50, 0, 0}}};
static const struct tune tune = ONE_BAR_TUNE(100, 1, "A3", WAVE_SQUARE, 50);

static struct ring ring;
static struct synth synth;

static int start_empty(void **cmocka_state) {
	(void)cmocka_state;
	memset(&ring, 0, sizeof(ring));
	synth_init(&synth);
	return 0;
}

static void put(enum cue_kind kind, const struct sound *sound, int32_t value, int64_t now) {
	ring_put(&ring, &(struct cue){.kind = kind, .sound = sound, .value = value}, now);
}

TEST(effects_arrive_once_and_in_order_as_the_counts_wrap_round) {
	ring.written = ring.read = UINT32_MAX;
	put(CUE_EFFECT, &beep, 0, 0);
	put(CUE_EFFECT, &boop, PAN_RIGHT, 0);
	ring_drain(&ring, &synth, 0);
	assert_ptr_equal(synth.effects[0].sound, &beep);
	assert_ptr_equal(synth.effects[1].sound, &boop);
	assert_int_equal(synth.effects[1].pan, PAN_RIGHT);

	synth_hush(&synth, 0);
	ring_drain(&ring, &synth, 0);
	assert_false(synth_sounding(&synth));
}

TEST(a_full_ring_loses_effects_but_never_the_tune_or_a_volume) {
	for (int i = 0; i < 10 * RING_EFFECTS; i++) {
		put(CUE_EFFECT, i < RING_EFFECTS ? &beep : &boop, 0, 0);
		put(CUE_TEMPO, NULL, i % 100, 0);
	}
	ring_put(&ring, &(struct cue){.kind = CUE_TUNE, .tune = &tune}, 0);
	put(CUE_TEMPO, NULL, 130, 0);
	put(CUE_MUSIC_VOLUME, NULL, 20, 0);
	put(CUE_EFFECTS_VOLUME, NULL, 30, 0);
	ring_drain(&ring, &synth, 0);
	assert_ptr_equal(synth.effects[0].sound, &beep);
	assert_null(synth.effects[1].sound);
	assert_ptr_equal(synth.music.tune, &tune);
	assert_int_equal(synth.tempo, 130);
	assert_int_equal(synth.music_volume, 20);
	assert_int_equal(synth.effects_volume, 30);
}

TEST(effects_that_waited_out_a_stall_are_not_played) {
	put(CUE_EFFECT, &beep, 0, 0);
	put(CUE_EFFECT, &boop, 0, 1);
	ring_drain(&ring, &synth, RING_STALE_MS + 1);
	assert_ptr_equal(synth.effects[0].sound, &boop);
	assert_null(synth.effects[1].sound);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(effects_arrive_once_and_in_order_as_the_counts_wrap_round,
				       start_empty),
		cmocka_unit_test_setup(a_full_ring_loses_effects_but_never_the_tune_or_a_volume,
				       start_empty),
		cmocka_unit_test_setup(effects_that_waited_out_a_stall_are_not_played, start_empty),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
