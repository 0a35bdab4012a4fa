#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/audio.h"
#include "support/process.h"
#include "support/samples.h"
#include "support/test.h"

#define START 70000
#define HEADER_SIZE 44

static const struct sound beep = {100, {{"A4", WAVE_SQUARE, 50, 0, 0}}};
static const struct tune tune = ONE_BAR_TUNE(70, 4, "C4 E4 G4 s", WAVE_SAW, 50, .echo = 1);

static struct process place; /* only for its folder */
static char path[PROCESS_PATH_SIZE];
static uint8_t header[HEADER_SIZE];
static struct samples heard, expected;

static int make_folder(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&place);
	TEXT_SET(path, "%s/out.wav", place.folder);
	return 0;
}

static int remove_folder(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&place);
	return 0;
}

static void read_back(void) {
	FILE *file = fopen(path, "rb");
	assert_non_null(file);
	assert_int_equal(fread(header, sizeof(header), 1, file), 1);
	int16_t stereo[SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
	for (heard.ms = 0;
	     heard.ms < SAMPLES_MS_MAX && fread(stereo, sizeof(stereo), 1, file) == 1;) {
		samples_add(&heard, stereo);
	}
	fclose(file);
}

static bool record(const char *where, const struct cue *cues, size_t count, int64_t end) {
	struct output output;
	assert_int_equal(output_init(&output, where), 0);
	struct audio *audio = audio_create(&output, START);
	assert_non_null(audio);
	for (size_t i = 0; i < count; i++) {
		audio_cue(audio, &cues[i]);
	}
	bool written = audio_destroy(audio, end);
	return output_commit(&output) == 0 && written;
}

TEST(a_silent_second_has_the_standard_header) {
	assert_true(record(path, NULL, 0, START + 1000));
	read_back();
	assert_memory_equal(header,
			    "RIFF\x24\xee\x02\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0"
			    "\0\xee\x02\0\x04\0\x10\0data\0\xee\x02\0",
			    HEADER_SIZE);
	assert_int_equal(heard.ms, 1000);
	assert_int_equal(samples_peak(&heard, 0, 1000), 0);
}

TEST(an_effect_is_at_its_own_time_and_rings_out_past_the_end) {
	assert_true(
		record(path, &(struct cue){START + 1234, CUE_EFFECT, 0, &beep}, 1, START + 1250));
	read_back();
	assert_int_equal(samples_onset(&heard), 1234);
	assert_in_range(samples_end(&heard), 1333, 1334);
	assert_in_range(heard.ms, 1334, 1335);
}

TEST(the_file_holds_the_samples_of_the_synthesiser) {
	const struct cue cues[] = {{START, CUE_MUSIC_VOLUME, 70, NULL},
				   {START + 11, CUE_TUNE, .tune = &tune},
				   {START + 303, CUE_EFFECT, 0, &beep},
				   {START + 555, CUE_TEMPO, 150, NULL},
				   {START + 900, CUE_TUNE, 0, NULL}};
	assert_true(record(path, cues, ARRAY_LENGTH(cues), START + 900));
	read_back();

	struct synth synth;
	synth_init(&synth);
	expected.ms = 0;
	for (size_t i = 0; i + 1 < ARRAY_LENGTH(cues); i++) {
		synth_cue(&synth, &cues[i]);
		while (START + expected.ms < cues[i + 1].time) {
			int16_t stereo[SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
			synth_render(&synth, stereo, 1);
			samples_add(&expected, stereo);
		}
	}
	assert_int_equal(samples_onset(&heard), 11);
	assert_memory_equal(heard.values, expected.values,
			    900 * SYNTH_SAMPLES_PER_MS * sizeof(int16_t));
	assert_memory_equal(heard.right, expected.right,
			    900 * SYNTH_SAMPLES_PER_MS * sizeof(int16_t));
}

TEST(a_cue_from_the_past_plays_as_soon_as_it_can) {
	const struct cue cues[] = {{START + 50, CUE_TEMPO, 100, NULL}, {0, CUE_EFFECT, 0, &beep}};
	assert_true(record(path, cues, ARRAY_LENGTH(cues), START + 500));
	read_back();
	assert_int_equal(samples_onset(&heard), 50);
}

TEST(no_cue_of_a_fast_replay_is_lost) {
	static struct cue cues[20000];
	for (size_t i = 0; i < ARRAY_LENGTH(cues); i++) {
		cues[i] = (struct cue){START + (int64_t)i / 10, CUE_TEMPO, 100, NULL};
	}
	cues[19990] = (struct cue){START + 1999, CUE_EFFECT, 0, &beep};
	assert_true(record(path, cues, ARRAY_LENGTH(cues), START + 2000));
	read_back();
	assert_int_equal(samples_onset(&heard), 1999);
}

TEST(a_pipe_takes_the_sound_too) {
	int ends[2];
	assert_int_equal(pipe(ends), 0);
	char name[32];
	TEXT_SET(name, "/proc/self/fd/%d", ends[1]);
	assert_true(record(name, NULL, 0, START + 10));
	assert_int_equal(read(ends[0], heard.values, sizeof(heard.values)),
			 HEADER_SIZE +
				 10 * SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS * sizeof(int16_t));
	close(ends[0]);
	close(ends[1]);
}

TEST(a_file_that_cannot_be_made_is_refused_at_the_start) {
	assert_int_equal(process_run(&place, "--wav @"), 1);
}

TEST(running_out_of_space_is_reported) {
	struct rlimit before;
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, before.rlim_max});
	bool written = record(path, NULL, 0, START + 60000);
	setrlimit(RLIMIT_FSIZE, &before);
	assert_false(written);
}

TEST(a_replay_has_the_very_samples_of_the_game_that_was_played) {
	const size_t countdown_ms = 1500;
	const int play_ms = 2400;
	assert_int_equal(process_run(&place, "--play fit --bot 5 --seed 2 --exit-after 3.9"
					     " --record @/replay --wav @/out.wav"),
			 0);
	read_back();
	expected = heard;
	assert_int_equal(process_run(&place, "replay @/replay --wav @/out.wav"), 0);
	read_back();
	assert_true(samples_peak(&heard, 1000, play_ms) > 5000);
	assert_memory_equal(heard.values, &expected.values[countdown_ms * SYNTH_SAMPLES_PER_MS],
			    (size_t)play_ms * SYNTH_SAMPLES_PER_MS * sizeof(int16_t));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_silent_second_has_the_standard_header),
		cmocka_unit_test(an_effect_is_at_its_own_time_and_rings_out_past_the_end),
		cmocka_unit_test(the_file_holds_the_samples_of_the_synthesiser),
		cmocka_unit_test(a_cue_from_the_past_plays_as_soon_as_it_can),
		cmocka_unit_test(no_cue_of_a_fast_replay_is_lost),
		cmocka_unit_test(a_pipe_takes_the_sound_too),
		cmocka_unit_test(a_file_that_cannot_be_made_is_refused_at_the_start),
		cmocka_unit_test(running_out_of_space_is_reported),
		cmocka_unit_test(a_replay_has_the_very_samples_of_the_game_that_was_played),
	};
	return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
