/* Every effect and tune of the console and of every game. */
#include <stdlib.h>

#include "../../src/games/stack/sounds.h"
#include "../../src/synth/notes.h"
#include "baudcade/base/rng.h"
#include "baudcade/games/list.h"
#include "baudcade/ui/sounds.h"
#include "support/samples.h"
#include "support/test.h"

#define EFFECT_MS_MAX 3500
#define AUDIBLE 1500

static struct synth synth;
static struct samples heard;

static void check_spelling(const char *notes, bool has_chords) {
	struct note note;
	for (const char *rest = notes, *word = rest; rest != NULL && notes_read(&rest, &note);
	     word = rest) {
		bool needs_chord = note.kind == NOTE_CHORD_TONE || note.kind == NOTE_ARPEGGIO;
		if (note.kind == NOTE_MISSPELT || (needs_chord && !has_chords)) {
			fail_msg("a misspelt note begins \"%.40s\"", word);
		}
	}
}

static void hear(const struct sound *effect) {
	synth_init(&synth);
	synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = effect});
	samples_render(&heard, &synth, EFFECT_MS_MAX);
}

static void check_effects(const char *owner, const struct sound *effects, int count) {
	for (int i = 0; i < count; i++) {
		for (int v = 0; v < SOUND_VOICES_MAX; v++) {
			check_spelling(effects[i].voices[v].notes, false);
		}
		hear(&effects[i]);
		int peak = samples_peak(&heard, 0, EFFECT_MS_MAX);
		if (peak < AUDIBLE || synth_sounding(&synth)) {
			fail_msg("effect %d of %s is too quiet (%d) or too long", i, owner, peak);
		}
	}
}

TEST(every_effect_is_well_spelt_audible_and_short) {
	check_effects("the console", ui_sounds, UI_SOUNDS);
	for (const struct game *const *game = games; *game != NULL; game++) {
		assert_in_range((*game)->sound_count, 0, 32);
		check_effects((*game)->name, (*game)->sounds, (*game)->sound_count);
	}
}

static void check_each_tune(void (*check)(const struct tune *tune)) {
	check(&ui_tunes.tunes[0]);
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int i = 0; (*game)->tunes != NULL && i < (*game)->tunes->count; i++) {
			check(&(*game)->tunes->tunes[i]);
		}
	}
}

static int length_ms(const struct tune *tune) {
	int bars = 0;
	for (int i = 0; tune->order[i] != NULL; i++) {
		bars += tune->order[i]->bars;
	}
	return bars * tune->bar_steps * tune->step_ms;
}

static bool differ(const struct tune_section *a, const struct tune_section *b) {
	size_t chords = 2 * sizeof(*a->chords) * MIN(a->bars, b->bars);
	return strcmp(a->notes[0], b->notes[0]) != 0 && memcmp(a->chords, b->chords, chords) != 0;
}

/* A section is new if both its melody and its harmony differ from those of all before it. */
static void check_writing(const struct tune *tune) {
	int new_sections = 0;
	for (int i = 0; tune->order[i] != NULL; i++) {
		for (int v = 0; v < TUNE_VOICES_MAX; v++) {
			check_spelling(tune->order[i]->notes[v], true);
		}
		bool is_new = true;
		for (int earlier = 0; earlier < i; earlier++) {
			is_new &= differ(tune->order[i], tune->order[earlier]);
		}
		new_sections += is_new;
	}
	if (length_ms(tune) < 60000 || new_sections < 2 + (tune->order[4] != NULL)) {
		fail_msg("%s lasts %d ms, with %d sections that differ", tune->name,
			 length_ms(tune), new_sections);
	}
}

TEST(every_tune_is_well_spelt_and_lasts_a_minute_with_sections_that_differ) {
	check_each_tune(check_writing);
}

/* The mean square of the first seconds, in thousandths of that of a full-scale square wave. */
static int64_t power_at(const struct tune *tune, int intensity) {
	const int seconds = 12;
	synth_init(&synth);
	synth_cue(&synth, &(struct cue){.kind = CUE_INTENSITY, .value = intensity});
	synth_cue(&synth, &(struct cue){.kind = CUE_TUNE, .tune = tune});
	int64_t energy = 0;
	for (int i = 0; i < seconds; i++) {
		samples_render(&heard, &synth, 1000);
		energy +=
			samples_energy(&heard, heard.values) + samples_energy(&heard, heard.right);
	}
	return energy / (seconds * SYNTH_RATE * SYNTH_CHANNELS) * 1000 / (32768 * 32768);
}

static void check_loudness(const struct tune *tune) {
	int power = (int)power_at(tune, 1);
	if (power < 10 || power > 28) {
		fail_msg("%s has a power of %d, which is outside -20 to -15.5 dB", tune->name,
			 power);
	}
}

TEST(the_tunes_are_about_as_loud_as_each_other) {
	check_each_tune(check_loudness);
}

static void check_layers(const struct tune *tune) {
	uint32_t entries = 0;
	for (int v = 0; v < TUNE_VOICES_MAX; v++) {
		entries |= BIT(tune->voices[v].enters);
	}
	assert_int_equal(entries, tune == ui_tunes.tunes ? 1 : BIT(TUNE_INTENSITY_MAX + 1) - 1);
}

TEST(every_tune_of_a_game_has_a_voice_for_each_intensity) {
	check_each_tune(check_layers);
}

TEST(the_reward_grows_with_the_feat) {
	const enum stack_sound feats[] = {STACK_SOUND_SINGLE,       STACK_SOUND_DOUBLE,
					  STACK_SOUND_TRIPLE,       STACK_SOUND_QUAD,
					  STACK_SOUND_SPIN,         STACK_SOUND_COMBO_LAST,
					  STACK_SOUND_PERFECT_CLEAR};
	int64_t energy = 0;
	int ms = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(feats); i++) {
		hear(&stack_sounds[feats[i]]);
		assert_in_range(samples_energy(&heard, heard.values), energy * 6 / 5, INT64_MAX);
		assert_in_range(samples_end(&heard), ms + 1, EFFECT_MS_MAX);
		energy = samples_energy(&heard, heard.values);
		ms = samples_end(&heard);
	}
}

TEST(the_sounds_of_keys_start_in_their_first_millisecond) {
	const struct sound *effects[] = {&ui_sounds[SOUND_MOVE],
					 &ui_sounds[SOUND_CONFIRM],
					 &stack_sounds[STACK_SOUND_MOVE],
					 &stack_sounds[STACK_SOUND_ROTATE],
					 &stack_sounds[STACK_SOUND_HARD_DROP],
					 &stack_sounds[STACK_SOUND_HOLD]};
	for (size_t i = 0; i < ARRAY_LENGTH(effects); i++) {
		synth_init(&synth);
		synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = effects[i]});
		samples_render(&heard, &synth, 1);
		assert_true(samples_peak(&heard, 0, 1) > AUDIBLE / 2);
	}
}

static const struct sound *any_effect(struct rng *rng) {
	uint32_t count = 0;
	while (games[count] != NULL) {
		count++;
	}
	const struct game *game = games[rng_below(rng, count)];
	return rng_below(rng, 8) == 0 || game->sound_count == 0
		       ? &ui_sounds[rng_below(rng, UI_SOUNDS)]
		       : &game->sounds[rng_below(rng, game->sound_count)];
}

static void check_headroom(const struct tune *tune) {
	synth_init(&synth);
	synth_cue(&synth, &(struct cue){.kind = CUE_INTENSITY, .value = TUNE_INTENSITY_MAX});
	synth_cue(&synth, &(struct cue){.kind = CUE_TUNE, .tune = tune});
	struct rng rng;
	rng_init(&rng, 1, 0);
	int peak = 0, at_the_top = 0;
	for (int i = 0; i < 400; i++) {
		synth_cue(&synth, &(struct cue){0, CUE_EFFECT, (int32_t)rng_below(&rng, PANS),
						any_effect(&rng)});
		int16_t stereo[5 * SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
		synth_render(&synth, stereo, 5);
		for (size_t j = 0; j < ARRAY_LENGTH(stereo); j++) {
			peak = MAX(peak, abs(stereo[j]));
			at_the_top += abs(stereo[j]) > SYNTH_PEAK - 30;
		}
	}
	assert_in_range(peak, SYNTH_PEAK * 9 / 10, SYNTH_PEAK);
	assert_in_range(at_the_top, 1, 400); /* of 192,000: no flat tops */
}

TEST(nothing_clips_with_everything_at_once) {
	check_each_tune(check_headroom);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_effect_is_well_spelt_audible_and_short),
		cmocka_unit_test(
			every_tune_is_well_spelt_and_lasts_a_minute_with_sections_that_differ),
		cmocka_unit_test(the_tunes_are_about_as_loud_as_each_other),
		cmocka_unit_test(every_tune_of_a_game_has_a_voice_for_each_intensity),
		cmocka_unit_test(the_reward_grows_with_the_feat),
		cmocka_unit_test(the_sounds_of_keys_start_in_their_first_millisecond),
		cmocka_unit_test(nothing_clips_with_everything_at_once),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
