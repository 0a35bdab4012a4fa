/* Every effect and tune of the console and of every game. */
#include "../../src/games/stack/sounds.h"
#include "../../src/synth/notes.h"
#include "baudcade/games/list.h"
#include "baudcade/ui/sounds.h"
#include "support/samples.h"
#include "support/test.h"

#define EFFECT_MS_MAX 3000
#define AUDIBLE 1500

static struct synth synth;
static struct samples heard;

/* Returns the number of steps. */
static int check_spelling(const struct sound_voice *voice) {
	assert_in_range(voice->volume, 1, 100);
	int steps = 0;
	struct note note;
	for (const char *rest = voice->notes, *word = rest; notes_read(&rest, &note); word = rest) {
		if (note.kind == NOTE_MISSPELT) {
			fail_msg("a misspelt note begins \"%.40s\"", word);
		}
		steps += note.steps;
	}
	assert_int_not_equal(steps, 0);
	return steps;
}

static void check_effects(const char *owner, const struct sound *effects, int count) {
	for (int i = 0; i < count; i++) {
		for (int v = 0; v < SOUND_VOICES_MAX; v++) {
			if (effects[i].voices[v].notes != NULL) {
				check_spelling(&effects[i].voices[v]);
			}
		}
		synth_init(&synth);
		synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = &effects[i]});
		samples_render(&heard, &synth, EFFECT_MS_MAX);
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

/* Returns the length of the longest voice. A step too many would put another out on each pass. */
static int check_tune(const char *owner, const struct sound *tune) {
	int steps[SOUND_VOICES_MAX] = {0};
	int longest = 0;
	for (int v = 0; v < SOUND_VOICES_MAX; v++) {
		steps[v] = tune->voices[v].notes != NULL ? check_spelling(&tune->voices[v]) : 1;
		longest = MAX(longest, steps[v]);
	}
	for (int v = 0; v < SOUND_VOICES_MAX; v++) {
		if (longest % steps[v] != 0) {
			fail_msg("voice %d of %s has %d steps, which do not go into %d", v, owner,
				 steps[v], longest);
		}
	}
	return longest * tune->step_ms;
}

TEST(the_voices_of_every_tune_come_round_together) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		if ((*game)->tune != NULL) {
			check_tune((*game)->name, (*game)->tune);
		}
	}
	assert_true(check_tune("stack", &stack_tune) > 90000);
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

TEST(nothing_clips_with_everything_at_once) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		synth_init(&synth);
		synth_cue(&synth, &(struct cue){.kind = CUE_TUNE, .sound = (*game)->tune});
		struct rng rng;
		rng_init(&rng, 1, 0);
		int peak = 0;
		for (int i = 0; i < 400; i++) {
			const struct sound *effect =
				i % 8 == 0 || (*game)->sound_count == 0
					? &ui_sounds[rng_below(&rng, UI_SOUNDS)]
					: &(*game)->sounds[rng_below(&rng, (*game)->sound_count)];
			synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = effect});
			samples_render(&heard, &synth, 5);
			peak = MAX(peak, samples_peak(&heard, 0, 5));
		}
		assert_in_range(peak, SYNTH_PEAK / 2, SYNTH_PEAK);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_effect_is_well_spelt_audible_and_short),
		cmocka_unit_test(the_voices_of_every_tune_come_round_together),
		cmocka_unit_test(the_sounds_of_keys_start_in_their_first_millisecond),
		cmocka_unit_test(nothing_clips_with_everything_at_once),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
