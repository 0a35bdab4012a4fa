#include <stdlib.h>

#include "../../src/synth/notes.h"
#include "baudcade/base/util.h"
#include "support/samples.h"
#include "support/test.h"

static const struct sound tone = {1000, {{"A4", WAVE_SQUARE, 50, 0, 0}}};
static const struct sound two_notes = {100, {{"A4 A5", WAVE_TRIANGLE, 100, 0, 0}}};

static struct synth synth;
static struct samples heard;

static void play(enum cue_kind kind, const struct sound *sound) {
	synth_cue(&synth, &(struct cue){.kind = kind, .sound = sound});
}

static void set(enum cue_kind kind, int32_t value) {
	synth_cue(&synth, &(struct cue){.kind = kind, .value = value});
}

static void listen_for(int ms) {
	samples_render(&heard, &synth, ms);
}

static int peak_of_next(int ms) {
	listen_for(ms);
	return samples_peak(&heard, 0, ms);
}

static void hear_alone(const struct sound *effect, int ms) {
	synth_init(&synth);
	play(CUE_EFFECT, effect);
	listen_for(ms);
}

static void assert_pitch(int from, int to, int hertz) {
	int one_cycle = 1000 / (to - from) + 1;
	assert_in_range(samples_hertz(&heard, from, to), hertz - one_cycle, hertz + one_cycle);
}

static int start_silent(void **cmocka_state) {
	(void)cmocka_state;
	synth_init(&synth);
	return 0;
}

TEST(notes_are_read_with_their_holds_across_bar_lines) {
	const char *notes = " C1 - | - F#5 . - Gb5 B8 | ";
	const struct note expected[] = {{NOTE_TONE, 0, 3},
					{NOTE_TONE, 54, 1},
					{NOTE_REST, 0, 2},
					{NOTE_TONE, 54, 1},
					{NOTE_TONE, 95, 1}};
	struct note note;
	for (size_t i = 0; i < ARRAY_LENGTH(expected); i++) {
		assert_true(notes_read(&notes, &note));
		assert_memory_equal(&note, &expected[i], sizeof(note));
	}
	assert_false(notes_read(&notes, &note));
}

TEST(misspelt_notes_are_known) {
	const char *words[] = {"H4", "A", "A#", "A0", "A9", "a4", "A44", "Cb1", "B#8", "..", "-"};
	for (size_t i = 0; i < ARRAY_LENGTH(words); i++) {
		struct note note;
		assert_true(notes_read(&words[i], &note));
		assert_int_equal(note.kind, NOTE_MISSPELT);
	}
}

TEST(every_wave_is_in_tune) {
	const struct {
		const char *note;
		int hertz;
	} notes[] = {{"C1", 33}, {"Bb2", 117}, {"A4", 440}, {"F#6", 1480}, {"B8", 7902}};
	for (enum wave wave = WAVE_SQUARE; wave < WAVE_NOISE; wave++) {
		for (size_t i = 0; i < ARRAY_LENGTH(notes); i++) {
			hear_alone(&(struct sound){1100, {{notes[i].note, wave, 100, 0, 0}}}, 1010);
			assert_pitch(10, 1010, notes[i].hertz);
		}
	}
}

TEST(higher_noise_is_brighter) {
	hear_alone(&(struct sound){500, {{"C3", WAVE_NOISE, 100, 0, 0}}}, 500);
	int dull = samples_hertz(&heard, 0, 500);
	hear_alone(&(struct sound){500, {{"C7", WAVE_NOISE, 100, 0, 0}}}, 500);
	assert_true(dull > 0 && samples_hertz(&heard, 0, 500) > 8 * dull);
}

TEST(an_effect_starts_at_once_and_ends_on_time) {
	assert_false(synth_sounding(&synth));
	play(CUE_EFFECT, &two_notes);
	assert_true(synth_sounding(&synth));
	listen_for(300);
	assert_int_equal(samples_onset(&heard), 0);
	assert_int_equal(samples_end(&heard), 200);
	assert_false(synth_sounding(&synth));
}

TEST(notes_decay_and_slide) {
	hear_alone(&(struct sound){500, {{"A4", WAVE_SQUARE, 100, 200, 0}}}, 500);
	assert_int_equal(samples_end(&heard), 200);
	assert_in_range(samples_peak(&heard, 100, 105) * 100 / samples_peak(&heard, 0, 5), 48, 52);

	hear_alone(&(struct sound){1200, {{"A4", WAVE_SQUARE, 100, 0, 12}}}, 1200);
	assert_pitch(900, 1100, 880);
}

TEST(a_slide_stops_at_the_end_of_the_keyboard) {
	hear_alone(&(struct sound){1200, {{"A4", WAVE_SAW, 100, 0, INT16_MIN}}}, 1100);
	assert_pitch(100, 1100, 33);
	hear_alone(&(struct sound){1200, {{"A4", WAVE_SAW, 100, 0, INT16_MAX}}}, 1100);
	assert_pitch(100, 1100, 8372);
}

TEST(a_tune_repeats_at_its_tempo) {
	play(CUE_TUNE, &two_notes);
	listen_for(400);
	assert_pitch(200, 300, 440);
	assert_pitch(300, 400, 880);

	set(CUE_TEMPO, 200);
	listen_for(150);
	assert_pitch(0, 50, 440);
	assert_pitch(50, 100, 880);
	assert_pitch(100, 150, 440);
}

TEST(voices_stay_together_at_an_awkward_tempo) {
	static const struct sound round = {
		10, {{"A4 - - - - - - .", WAVE_SAW, 50, 0, 0}, {"E5 .", WAVE_SAW, 50, 0, 0}}};
	play(CUE_TUNE, &round);
	set(CUE_TEMPO, 137);
	/* Both rest for the last 7 ms of each pass, and 68 passes take 3,971 ms. */
	listen_for(3971);
	assert_in_range(samples_end(&heard), 3963, 3965);
}

TEST(a_held_tune_is_silent_and_keeps_its_place) {
	play(CUE_TUNE, &two_notes);
	listen_for(100);
	set(CUE_TEMPO, 0);
	listen_for(1);
	assert_false(synth_sounding(&synth));
	assert_int_equal(peak_of_next(70), 0);

	set(CUE_TEMPO, 100);
	listen_for(100);
	assert_pitch(0, 100, 880);
}

TEST(music_and_effects_have_their_own_volumes) {
	const enum cue_kind sounds[] = {CUE_TUNE, CUE_EFFECT};
	const enum cue_kind volumes[] = {CUE_MUSIC_VOLUME, CUE_EFFECTS_VOLUME};
	for (int i = 0; i < 2; i++) {
		synth_init(&synth);
		set(volumes[1 - i], 0);
		play(sounds[1 - i], &tone);
		assert_false(synth_sounding(&synth));

		play(sounds[i], &tone);
		int louder = SYNTH_PEAK;
		for (int volume = 100; volume >= 0; volume -= 10) {
			set(volumes[i], volume);
			listen_for(1);
			int peak = peak_of_next(10);
			assert_true(peak < louder && (peak > 0) == (volume > 0));
			louder = peak;
		}
	}
}

TEST(a_repeated_effect_starts_again_and_is_no_louder) {
	hear_alone(&tone, 100);
	int once = samples_peak(&heard, 0, 100);
	play(CUE_EFFECT, &tone);
	play(CUE_EFFECT, &tone);
	assert_int_equal(peak_of_next(1100), once);
	assert_int_equal(samples_end(&heard), 1000);
}

TEST(one_effect_too_many_replaces_the_oldest) {
	struct sound rests[SYNTH_EFFECTS_MAX];
	hear_alone(&tone, 10);
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		assert_int_not_equal(peak_of_next(2), 0);
		rests[i] = (struct sound){1000, {{".", WAVE_SAW, 100, 0, 0}}};
		play(CUE_EFFECT, &rests[i]);
	}
	listen_for(1);
	assert_int_equal(peak_of_next(10), 0);
}

static int largest_jump(void) {
	int jump = 0;
	for (int i = 1; i < heard.ms * SYNTH_SAMPLES_PER_MS; i++) {
		jump = MAX(jump, abs(heard.values[i] - heard.values[i - 1]));
	}
	return jump;
}

TEST(starting_and_stopping_do_not_click) {
	play(CUE_TUNE, &two_notes);
	listen_for(233);
	assert_in_range(abs(heard.values[0]), 0, 300);
	assert_in_range(largest_jump(), 1, 1200);

	int last = heard.values[233 * SYNTH_SAMPLES_PER_MS - 1];
	play(CUE_TUNE, NULL);
	assert_true(synth_sounding(&synth));
	listen_for(5);
	assert_true(abs(last) > 2000 && abs(heard.values[0] - last) < 1200);
	assert_in_range(largest_jump(), 1, 1200);
	assert_false(synth_sounding(&synth));
}

TEST(the_loudest_mix_is_turned_down_and_not_cut_off) {
	const struct sound_voice loud = {"A3", WAVE_TRIANGLE, 100, 0, 0};
	struct sound effects[SYNTH_EFFECTS_MAX];
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		effects[i] = (struct sound){300, {loud, loud, loud, loud}};
		play(CUE_EFFECT, &effects[i]);
	}
	assert_in_range(peak_of_next(301), SYNTH_PEAK * 9 / 10, SYNTH_PEAK);
	assert_pitch(0, 300, 220);
	int at_the_top = 0;
	for (int i = 0; i < heard.ms * SYNTH_SAMPLES_PER_MS; i++) {
		at_the_top += abs(heard.values[i]) > SYNTH_PEAK * 9 / 10;
	}
	assert_in_range(at_the_top, 1, heard.ms * SYNTH_SAMPLES_PER_MS / 8);

	play(CUE_EFFECT, &tone);
	listen_for(400);
	int afterwards = peak_of_next(100);
	hear_alone(&tone, 100);
	assert_int_equal(afterwards, samples_peak(&heard, 0, 100));
}

TEST(hushing_drops_effects_and_keeps_the_tune) {
	play(CUE_EFFECT, &tone);
	play(CUE_TUNE, &two_notes);
	listen_for(110);
	synth_hush(&synth);
	listen_for(80);
	assert_pitch(0, 80, 880);

	play(CUE_TUNE, NULL);
	synth_hush(&synth);
	assert_false(synth_sounding(&synth));
}

#define SYNTH_TEST(name) cmocka_unit_test_setup(name, start_silent)

int main(void) {
	const struct CMUnitTest tests[] = {
		SYNTH_TEST(notes_are_read_with_their_holds_across_bar_lines),
		SYNTH_TEST(misspelt_notes_are_known),
		SYNTH_TEST(every_wave_is_in_tune),
		SYNTH_TEST(higher_noise_is_brighter),
		SYNTH_TEST(an_effect_starts_at_once_and_ends_on_time),
		SYNTH_TEST(notes_decay_and_slide),
		SYNTH_TEST(a_slide_stops_at_the_end_of_the_keyboard),
		SYNTH_TEST(a_tune_repeats_at_its_tempo),
		SYNTH_TEST(voices_stay_together_at_an_awkward_tempo),
		SYNTH_TEST(a_held_tune_is_silent_and_keeps_its_place),
		SYNTH_TEST(music_and_effects_have_their_own_volumes),
		SYNTH_TEST(a_repeated_effect_starts_again_and_is_no_louder),
		SYNTH_TEST(one_effect_too_many_replaces_the_oldest),
		SYNTH_TEST(starting_and_stopping_do_not_click),
		SYNTH_TEST(the_loudest_mix_is_turned_down_and_not_cut_off),
		SYNTH_TEST(hushing_drops_effects_and_keeps_the_tune),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
