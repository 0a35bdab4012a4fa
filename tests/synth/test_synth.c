#include <stdlib.h>

#include "../../src/synth/notes.h"
#include "baudcade/base/util.h"
#include "support/samples.h"
#include "support/test.h"

static const struct sound tone = {1000, {{"A4", WAVE_SQUARE, 50, 0, 0}}};
static const struct sound two_notes = {100, {{"A4 A5", WAVE_TRIANGLE, 100, 0, 0}}};
static const struct tune two_note_tune = ONE_BAR_TUNE(100, 2, "A4 A5", WAVE_TRIANGLE, 100);

static struct synth synth;
static struct samples heard;

static void play(const struct sound *effect) {
	synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = effect});
}

static void play_tune(const struct tune *tune) {
	synth_cue(&synth, &(struct cue){.kind = CUE_TUNE, .tune = tune});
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
	play(effect);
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
	const char *words[] = {"H4",  "A",   "A#", "A0", "A9", "a4",  "A44",
			       "Cb1", "B#8", "..", "-",  "2",  "1''", "kk"};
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
	play(&two_notes);
	assert_true(synth_sounding(&synth));
	listen_for(300);
	assert_int_equal(samples_onset(&heard), 0);
	assert_int_equal(samples_end(&heard), 200);
	assert_false(synth_sounding(&synth));
}

TEST(notes_decay_and_slide) {
	hear_alone(&(struct sound){500, {{"A4", WAVE_SQUARE, 100, 200, 0}}}, 500);
	assert_in_range(samples_end(&heard), 190, 200);
	assert_in_range(samples_peak(&heard, 100, 105) * 100 / samples_peak(&heard, 0, 5), 23, 27);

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
	play_tune(&two_note_tune);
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
	struct tune round = ONE_BAR_TUNE(10, 8, "A4 - - - - - - .", WAVE_SAW, 50);
	struct tune_section section = *round.order[0];
	section.notes[1] = "E5 .";
	round.order = (const struct tune_section *const[]){&section, NULL};
	round.voices[1] = round.voices[0];
	play_tune(&round);
	set(CUE_TEMPO, 137);
	/* Both rest for the last 7 ms of each pass, and 68 passes take 3,971 ms. */
	listen_for(3971);
	assert_in_range(samples_end(&heard), 3963, 3965);
}

TEST(a_held_tune_is_silent_and_keeps_its_place) {
	play_tune(&two_note_tune);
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
	const struct cue sounds[] = {{.kind = CUE_TUNE, .tune = &two_note_tune},
				     {.kind = CUE_EFFECT, .sound = &tone}};
	const enum cue_kind volumes[] = {CUE_MUSIC_VOLUME, CUE_EFFECTS_VOLUME};
	for (int i = 0; i < 2; i++) {
		synth_init(&synth);
		set(volumes[1 - i], 0);
		synth_cue(&synth, &sounds[1 - i]);
		assert_false(synth_sounding(&synth));

		synth_cue(&synth, &sounds[i]);
		int louder = SYNTH_PEAK;
		for (int volume = 100; volume >= 0; volume -= 10) {
			set(volumes[i], volume);
			listen_for(1);
			int peak = peak_of_next(7);
			assert_true(peak < louder && (peak > 0) == (volume > 0));
			louder = peak;
		}
	}
}

TEST(a_repeated_effect_starts_again_and_is_no_louder) {
	hear_alone(&tone, 100);
	int once = samples_peak(&heard, 0, 100);
	play(&tone);
	play(&tone);
	assert_in_range(peak_of_next(1100), once - 50, once + 50);
	assert_in_range(samples_end(&heard), 999, 1000);
}

TEST(one_effect_too_many_replaces_the_oldest) {
	struct sound rests[SYNTH_EFFECTS_MAX];
	hear_alone(&tone, 10);
	for (int i = 0; i < SYNTH_EFFECTS_MAX; i++) {
		assert_int_not_equal(peak_of_next(2), 0);
		rests[i] = (struct sound){1000, {{".", WAVE_SAW, 100, 0, 0}}};
		play(&rests[i]);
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
	play_tune(&two_note_tune);
	listen_for(232);
	assert_in_range(abs(heard.values[0]), 0, 300);
	assert_in_range(largest_jump(), 1, 1200);

	int last = heard.values[232 * SYNTH_SAMPLES_PER_MS - 1];
	play_tune(NULL);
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
		play(&effects[i]);
	}
	assert_in_range(peak_of_next(301), SYNTH_PEAK * 9 / 10, SYNTH_PEAK);
	assert_pitch(0, 300, 220);
	int at_the_top = 0;
	for (int i = 0; i < heard.ms * SYNTH_SAMPLES_PER_MS; i++) {
		at_the_top += abs(heard.values[i]) > SYNTH_PEAK * 9 / 10;
	}
	assert_in_range(at_the_top, 1, heard.ms * SYNTH_SAMPLES_PER_MS / 8);

	play(&tone);
	listen_for(400);
	int afterwards = peak_of_next(100);
	hear_alone(&tone, 100);
	assert_int_equal(afterwards, samples_peak(&heard, 0, 100));
}

TEST(hushing_drops_effects_and_keeps_the_tune) {
	play(&tone);
	play_tune(&two_note_tune);
	listen_for(110);
	synth_hush(&synth, 0);
	listen_for(80);
	assert_pitch(0, 80, 880);

	play_tune(NULL);
	synth_hush(&synth, 0);
	assert_false(synth_sounding(&synth));
}

TEST(a_note_swells_falls_and_is_sustained) {
	hear_alone(&(struct sound){900,
				   {{"A5", WAVE_SINE, 100, 200, .attack_ms = 100, .sustain = 40}}},
		   900);
	int top = samples_peak(&heard, 0, 900);
	assert_int_equal(samples_peak(&heard, 97, 103), top);
	assert_in_range(samples_peak(&heard, 48, 50) * 100 / top, 47, 53);
	assert_in_range(samples_peak(&heard, 300, 900) * 100 / top, 39, 41);
}

TEST(vibrato_comes_late_and_swings_both_ways) {
	hear_alone(&(struct sound){1000, {{"A7", WAVE_SINE, 100, .vibrato = 100}}}, 1000);
	assert_pitch(0, 100, 3520);
	int lowest = INT32_MAX, highest = 0;
	for (int ms = 500; ms < 900; ms += 10) {
		lowest = MIN(lowest, samples_hertz(&heard, ms, ms + 40));
		highest = MAX(highest, samples_hertz(&heard, ms, ms + 40));
	}
	assert_in_range(lowest, 3322, 3420);
	assert_in_range(highest, 3620, 3729);
}

TEST(an_echo_goes_right_and_then_left_and_dies_away) {
	play(&(struct sound){100, {{"A4", WAVE_SINE, 100, .echo = 2}}});
	int64_t before = INT64_MAX;
	for (int repeat = 0; repeat <= SYNTH_ECHOES; repeat++) {
		listen_for(200);
		assert_int_equal(samples_end(&heard), 100);
		int64_t left = samples_energy(&heard, heard.values);
		int64_t right = samples_energy(&heard, heard.right);
		assert_true(repeat == 0   ? left == right
			    : repeat == 1 ? right > left
					  : left > right);
		assert_true(left + right < before / 2);
		before = left + right;
	}
	assert_false(synth_sounding(&synth));
}

TEST(two_players_may_make_the_same_sound_each_on_their_own_side) {
	synth_cue(&synth, &(struct cue){0, CUE_EFFECT, PAN_LEFT, &tone});
	listen_for(500);
	assert_true(samples_energy(&heard, heard.values) > 8 * samples_energy(&heard, heard.right));
	synth_cue(&synth, &(struct cue){0, CUE_EFFECT, PAN_RIGHT, &tone});
	listen_for(500);
	assert_true(samples_energy(&heard, heard.values) > samples_energy(&heard, heard.right) / 2);
	listen_for(500);
	assert_true(samples_energy(&heard, heard.right) > 8 * samples_energy(&heard, heard.values));
}

TEST(an_effect_takes_the_key_and_the_mode_of_the_tune) {
	const struct tune c_major = ONE_BAR_TUNE(100, 1, ".", WAVE_SINE, 100);
	play_tune(&c_major);
	play(&(struct sound){500, {{"D5 F5 F#5 C6", WAVE_SINE, 100}}});
	listen_for(2000);
	const int hertz[] = {523, 659, 659, 988}; /* C5 E5 E5 B5 */
	for (int i = 0; i < 4; i++) {
		assert_pitch(500 * i, 500 * (i + 1), hertz[i]);
	}
}

TEST(a_tune_plays_the_tones_of_its_chords) {
	const struct tune tune = ONE_BAR_TUNE(500, 4, "1 3 5, 1'", WAVE_SINE, 100, .lowest = 45);
	play_tune(&tune);
	listen_for(2000);
	const int hertz[] = {523, 659, 392, 1047}; /* C5 E5 G4 C6 */
	for (int i = 0; i < 4; i++) {
		assert_pitch(500 * i, 500 * (i + 1), hertz[i]);
	}
}

TEST(a_voice_enters_and_leaves_at_a_bar_line) {
	const struct tune tune = ONE_BAR_TUNE(100, 4, "A4", WAVE_SINE, 100, .enters = 1);
	play_tune(&tune);
	assert_int_equal(peak_of_next(150), 0);
	set(CUE_INTENSITY, 1);
	listen_for(400);
	assert_int_equal(samples_onset(&heard), 250);
	set(CUE_INTENSITY, 0);
	listen_for(1000);
	assert_int_equal(samples_end(&heard), 250);
}

TEST(a_tune_fades_at_its_timeout_heard_or_not_and_can_be_woken) {
	play_tune(&two_note_tune);
	set(CUE_TIMEOUT, 3000);
	listen_for(3100);
	assert_true(samples_peak(&heard, 2500, 2600) < samples_peak(&heard, 0, 100) / 3);
	assert_in_range(samples_end(&heard), 2990, 3000);
	assert_false(synth_sounding(&synth));

	set(CUE_TIMEOUT, 3000);
	assert_true(peak_of_next(10) > 5000);
	synth_hush(&synth, 2990);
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
		SYNTH_TEST(a_note_swells_falls_and_is_sustained),
		SYNTH_TEST(vibrato_comes_late_and_swings_both_ways),
		SYNTH_TEST(an_echo_goes_right_and_then_left_and_dies_away),
		SYNTH_TEST(two_players_may_make_the_same_sound_each_on_their_own_side),
		SYNTH_TEST(an_effect_takes_the_key_and_the_mode_of_the_tune),
		SYNTH_TEST(a_tune_plays_the_tones_of_its_chords),
		SYNTH_TEST(a_voice_enters_and_leaves_at_a_bar_line),
		SYNTH_TEST(a_tune_fades_at_its_timeout_heard_or_not_and_can_be_woken),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
