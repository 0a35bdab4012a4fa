/*
 * The sound thread on the real alsa-lib. Its configuration here knows no hardware, only a device
 * that writes into a FIFO. Closing the FIFO removes that device.
 */
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/audio.h"
#include "baudcade/platform/loop.h"
#include "support/process.h"
#include "support/samples.h"
#include "support/test.h"

#define FIFO_SIZE 4096

static const struct sound beep = {200, {{"A5", WAVE_SQUARE, 50, 0, 0}}};
static const struct tune drone = ONE_BAR_TUNE(1000, 1, "A4", WAVE_TRIANGLE, 50);

static struct process place; /* only for its folder */
static char fifo_path[PROCESS_PATH_SIZE];
static int fifo = -1;
static struct audio *audio;
static struct samples heard, expected;
static atomic_bool stalling, stalled;

/* Stands in for the library's, to hold the sound thread inside alsa-lib. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int fd, const void *bytes, size_t size) {
	while (stalling && fd != STDERR_FILENO && gettid() != getpid()) {
		stalled = true;
		poll(NULL, 0, 5);
	}
	return syscall(SYS_write, fd, bytes, size);
}

/* Waits for something that the thread will do. */
#define AWAIT(condition)                                                                          \
	for (int64_t end = loop_now_ms() + PROCESS_PATIENCE_MS; !(condition); poll(NULL, 0, 5)) { \
		assert_true(loop_now_ms() < end);                                                 \
	}

static int configure_alsa(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&place);
	TEXT_SET(fifo_path, "%s/card/fifo", place.folder);
	char text[2 * PROCESS_PATH_SIZE];
	TEXT_SET(text,
		 "pcm.null { type null }\n"
		 "pcm.default { type file slave.pcm null format raw file \"%s\" }\n",
		 fifo_path);
	process_write(&place, "alsa.conf", text);
	TEXT_SET(text, "%s/alsa.conf", place.folder);
	setenv("ALSA_CONFIG_PATH", text, true);
	return chdir(place.folder);
}

static int remove_folder(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&place);
	return 0;
}

/* The FIFO comes and goes with its folder, so that ALSA can never make a file in its place. */
static void plug_in(void) {
	assert_int_equal(mkdir("spare", 0700), 0);
	assert_int_equal(mkfifo("spare/fifo", 0600), 0);
	fifo = open("spare/fifo", O_RDONLY | O_NONBLOCK);
	assert_true(fcntl(fifo, F_SETPIPE_SZ, FIFO_SIZE) >= FIFO_SIZE);
	assert_int_equal(rename("spare", "card"), 0);
}

static void unplug(void) {
	assert_int_equal(rename("card", "spare"), 0);
	unlink("spare/fifo");
	rmdir("spare");
	close(fifo);
	stalling = false;
}

struct thread_status {
	bool exists;
	char state;
	long sleeps; /* how often it has gone to sleep */
};

static struct thread_status read_status(const char *path) {
	struct thread_status status = {0};
	FILE *file = fopen(path, "r");
	if (file == NULL) {
		return status;
	}
	for (char line[128]; fgets(line, sizeof(line), file) != NULL;) {
		status.exists |= strcmp(line, "Name:\tsound\n") == 0;
		(void)sscanf(line, "State: %c", &status.state);
		(void)sscanf(line, "voluntary_ctxt_switches: %ld", &status.sleeps);
	}
	fclose(file);
	return status;
}

static struct thread_status sound_thread(void) {
	glob_t found;
	assert_int_equal(glob("/proc/self/task/*/status", 0, NULL, &found), 0);
	struct thread_status status = {0};
	for (size_t i = 0; i < found.gl_pathc && !status.exists; i++) {
		status = read_status(found.gl_pathv[i]);
	}
	globfree(&found);
	return status;
}

static bool stays_asleep(int ms) {
	struct thread_status before = sound_thread();
	poll(NULL, 0, ms);
	struct thread_status after = sound_thread();
	return after.exists && after.state == 'S' && after.sleeps == before.sleeps;
}

static int start(void **cmocka_state) {
	(void)cmocka_state;
	plug_in();
	audio = audio_create(NULL, 0);
	audio_use(audio, "auto");
	return 0;
}

static int stop(void **cmocka_state) {
	(void)cmocka_state;
	unplug();
	audio_destroy(audio, 0);
	AWAIT(!sound_thread().exists);
	return 0;
}

static void play(const struct sound *effect) {
	audio_cue(audio, &(struct cue){0, CUE_EFFECT, PAN_LEFT, effect});
}

static void play_tune(const struct tune *tune) {
	audio_cue(audio, &(struct cue){.kind = CUE_TUNE, .tune = tune});
}

static int bytes_waiting(void) {
	int count = 0;
	ioctl(fifo, FIONREAD, &count);
	return count;
}

static void listen_for(int ms) {
	for (heard.ms = 0; heard.ms < ms;) {
		int16_t frames[SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
		AWAIT(bytes_waiting() >= (int)sizeof(frames));
		assert_int_equal(read(fifo, frames, sizeof(frames)), sizeof(frames));
		samples_add(&heard, frames);
	}
}

static void assert_drone_is_heard(void) {
	listen_for(200);
	assert_in_range(samples_hertz(&heard, 0, 200), 430, 450);
}

/* Reads and drops what has come. A FIFO is at its end once no writer has it open. */
static bool released(void) {
	char bytes[FIFO_SIZE];
	return read(fifo, bytes, sizeof(bytes)) == 0;
}

static void stall(void) {
	stalled = false;
	stalling = true;
	play_tune(&drone);
	AWAIT(stalled);
}

TEST(there_is_no_thread_until_there_is_a_sound_and_a_card) {
	audio_cue(audio, &(struct cue){.kind = CUE_MUSIC_VOLUME, .value = 50});
	play_tune(NULL);
	audio_use(audio, NULL);
	play(&beep);
	play_tune(&drone);
	assert_false(sound_thread().exists);

	audio_use(audio, "AUTO");
	assert_drone_is_heard();
}

TEST(an_effect_is_played_and_then_the_card_is_released_and_the_thread_sleeps) {
	/* If the thread comes so late that the effect is stale, it rests, and gets another. */
	for (int tries = 0; tries < 10 && bytes_waiting() == 0; tries++) {
		play(&beep);
		int64_t stale = loop_now_ms() + 1000;
		AWAIT(bytes_waiting() > 0 || (loop_now_ms() > stale && stays_asleep(1000)));
	}
	listen_for(12);
	struct synth synth;
	synth_init(&synth);
	synth_cue(&synth, &(struct cue){0, CUE_EFFECT, PAN_LEFT, &beep});
	samples_render(&expected, &synth, 12);
	assert_memory_equal(heard.values, expected.values,
			    12 * SYNTH_SAMPLES_PER_MS * sizeof(int16_t));
	assert_memory_equal(heard.right, expected.right,
			    12 * SYNTH_SAMPLES_PER_MS * sizeof(int16_t));

	AWAIT(released());
	AWAIT(stays_asleep(1200));
}

TEST(the_card_is_released_while_switched_away) {
	play_tune(&drone);
	assert_drone_is_heard();
	audio_use(audio, NULL);
	AWAIT(released());
	audio_use(audio, "default");
	assert_drone_is_heard();
}

TEST(a_stalled_card_holds_up_no_cue_and_no_exit) {
	stall();
	/* The thread is stuck until this test is over, so a call that waited for it would hang. */
	for (int i = 0; i < 10000; i++) {
		play(&beep);
		audio_use(audio, i % 2 == 0 ? NULL : "auto");
	}
	assert_true(audio_destroy(audio, 0));
	audio = NULL;
	assert_true(sound_thread().exists);
}

TEST(the_tune_comes_back_with_a_card_that_was_removed) {
	stall();
	unplug();
	plug_in();
	assert_drone_is_heard();
}

TEST(a_card_that_comes_late_is_found) {
	unplug();
	play_tune(&drone);
	AWAIT(stays_asleep(50));
	plug_in();
	assert_drone_is_heard();
}

TEST(a_device_with_no_clock_does_not_make_the_thread_spin) {
	audio_use(audio, "null");
	play_tune(&drone);
	AWAIT(sound_thread().sleeps >= 50);
}

TEST(the_probe_names_the_device_or_the_remedy) {
	struct audio_probe probe;
	audio_probe("auto", &probe);
	assert_null(probe.cause);
	assert_string_equal(probe.device, "default");
	assert_in_range(probe.delay_ms, 1, 20);

	audio_probe("gramophone", &probe);
	assert_string_equal(probe.device, "gramophone");
	assert_string_equal(probe.cause, "no such sound device");
	assert_contains(probe.remedy, "sound.device");
}

#define SPEAKER_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

TEST(a_device_that_is_no_television_is_not_kept_awake) {
	audio_keep_awake(audio, true);
	AWAIT(stays_asleep(300));
	assert_int_equal(bytes_waiting(), 0);

	play_tune(&drone);
	assert_drone_is_heard();
	assert_int_equal(audio_stats(audio).buffer_ms, 20);
	play_tune(NULL);
	AWAIT(released());
	AWAIT(stays_asleep(1200));
}

TEST(a_tune_with_a_timeout_does_not_keep_looking_for_a_card) {
	unplug();
	audio_cue(audio, &(struct cue){.kind = CUE_TIMEOUT, .value = 600000});
	play_tune(&drone);
	AWAIT(stays_asleep(1200));
	plug_in();
	audio_cue(audio, &(struct cue){.kind = CUE_TIMEOUT, .value = 600000});
	assert_drone_is_heard();
}

int main(void) {
#ifndef HAVE_ALSA
	return 77; /* skipped */
#endif
	const struct CMUnitTest tests[] = {
		SPEAKER_TEST(there_is_no_thread_until_there_is_a_sound_and_a_card),
		SPEAKER_TEST(
			an_effect_is_played_and_then_the_card_is_released_and_the_thread_sleeps),
		SPEAKER_TEST(the_card_is_released_while_switched_away),
		SPEAKER_TEST(a_stalled_card_holds_up_no_cue_and_no_exit),
		SPEAKER_TEST(the_tune_comes_back_with_a_card_that_was_removed),
		SPEAKER_TEST(a_card_that_comes_late_is_found),
		SPEAKER_TEST(a_device_with_no_clock_does_not_make_the_thread_spin),
		SPEAKER_TEST(the_probe_names_the_device_or_the_remedy),
		SPEAKER_TEST(a_device_that_is_no_television_is_not_kept_awake),
		SPEAKER_TEST(a_tune_with_a_timeout_does_not_keep_looking_for_a_card),
	};
	return cmocka_run_group_tests(tests, configure_alsa, remove_folder);
}
