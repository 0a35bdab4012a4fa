/*
 * The sound thread with a made-up HDMI card, whose functions here replace those of alsa.c, and a
 * socket in place of the kernel's uevents. The card has no clock, so minutes of silence pass
 * quickly.
 */
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../../../src/platform/audio/alsa.h"
#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/uevent.h"
#include "support/process.h"
#include "support/test.h"

#define AWAIT(condition)                                                                          \
	for (int64_t end = loop_now_ms() + PROCESS_PATIENCE_MS; !(condition); poll(NULL, 0, 2)) { \
		assert_true(loop_now_ms() < end);                                                 \
	}

static const struct sound beep = {200, {{"A5", WAVE_SQUARE, 50, 0, 0}}};

static struct audio *audio;
static int kernel; /* the other end of the thread's uevent socket */
static atomic_bool has_speakers, is_open, unpaced, underrun, can_coast, coasting;
static atomic_int refusals, opens, played_ms, first_sound_ms;

static int wait_for_room(struct card *card) {
	(void)card;
	poll(NULL, 0, unpaced ? 0 : 1);
	return atomic_exchange(&underrun, false) ? -EPIPE : 0;
}

static int take_period(struct card *card, const int16_t *frames) {
	(void)card;
	if (frames[CARD_PERIOD_FRAMES] != 0 && first_sound_ms < 0) {
		first_sound_ms = played_ms;
	}
	coasting = false;
	played_ms += CARD_PERIOD_MS;
	return 0;
}

static int restart(struct card *card) {
	card->buffer_ms = CARD_PERIOD_MS + card_slack_ms(card);
	return 0;
}

static void end_stream(struct card *card) {
	(void)card;
	is_open = false;
}

static bool coast(struct card *card) {
	(void)card;
	coasting = can_coast;
	return can_coast;
}

int alsa_open(struct card *card, const char *device) {
	static const struct card_driver driver = {wait_for_room, take_period, restart, end_stream,
						  coast};
	if (refusals > 0) {
		refusals--;
		return -ENODEV;
	}
	card->driver = &driver;
	card->is_television = has_speakers;
	TEXT_SET(card->name, "%s", device);
	played_ms = 0;
	is_open = true;
	opens++;
	return restart(card);
}

bool alsa_has_display_output(struct card *card) {
	(void)card;
	return true;
}

static int uevent_fd;

int uevent_open(void) {
	return uevent_fd;
}

bool uevent_heard(int fd, const char *const *subsystems) {
	char subsystem[16] = "";
	bool heard = false;
	for (recv(fd, subsystem, sizeof(subsystem) - 1, 0); *subsystems != NULL; subsystems++) {
		heard |= strcmp(subsystem, *subsystems) == 0;
	}
	return heard;
}

static int start(void **unused) {
	(void)unused;
	int ends[2];
	assert_int_equal(socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, ends), 0);
	kernel = ends[0];
	uevent_fd = ends[1];
	has_speakers = true;
	unpaced = false;
	can_coast = coasting = false;
	opens = played_ms = 0;
	first_sound_ms = -1;
	audio = audio_create(NULL, 0);
	audio_use(audio, "hdmi");
	return 0;
}

static int stop(void **unused) {
	(void)unused;
	audio_destroy(audio, 0);
	AWAIT(!is_open);
	return close(kernel);
}

/* A thread that is very late drops an effect, so this cues it until it is heard. */
static bool beep_is_heard(void) {
	audio_cue(audio, &(struct cue){.kind = CUE_EFFECT, .sound = &beep});
	poll(NULL, 0, 10);
	return first_sound_ms >= 0;
}

TEST(the_first_sound_finds_it_listening_and_a_dark_screen_lets_it_sleep) {
	audio_keep_awake(audio, true);
	AWAIT(played_ms > 2000);
	AWAIT(beep_is_heard());
	assert_true(first_sound_ms > 2000);
	assert_int_equal(opens, 1);

	audio_keep_awake(audio, false);
	AWAIT(!is_open);
	/* HDMI is not ready until the picture is back. */
	refusals = 1;
	audio_keep_awake(audio, true);
	AWAIT(opens == 2);
}

TEST(it_sleeps_in_the_end_even_if_the_screen_never_goes_dark) {
	unpaced = true;
	audio_keep_awake(audio, true);
	AWAIT(opens == 1 && !is_open);
	assert_int_equal(played_ms, 15 * 60 * 1000);
	poll(NULL, 0, 1200);
	assert_int_equal(opens, 1);
}

TEST(with_both_volumes_at_0_it_is_left_alone) {
	audio_keep_awake(audio, true);
	AWAIT(is_open);
	audio_cue(audio, &(struct cue){.kind = CUE_MUSIC_VOLUME});
	audio_cue(audio, &(struct cue){.kind = CUE_EFFECTS_VOLUME});
	AWAIT(!is_open);
	assert_true(played_ms < 15 * 60 * 1000);
}

TEST(a_change_of_monitor_is_followed_both_ways) {
	audio_keep_awake(audio, true);
	AWAIT(is_open);
	has_speakers = false;
	assert_int_equal(write(kernel, "drm", 3), 3);
	/* The first opening, and then every try for a television. */
	AWAIT(opens == 5 && !is_open);
	assert_int_equal(played_ms, 0);

	has_speakers = true;
	assert_int_equal(write(kernel, "drm", 3), 3);
	AWAIT(played_ms > 0);
}

TEST(underruns_are_counted_for_the_doctor) {
	audio_keep_awake(audio, true);
	underrun = true;
	AWAIT(audio_stats(audio).buffer_ms == 30);
	assert_int_equal(audio_stats(audio).underruns, 1);
}

TEST(a_card_that_can_coast_is_not_fed_until_there_is_a_sound) {
	can_coast = true;
	audio_keep_awake(audio, true);
	AWAIT(coasting);
	poll(NULL, 0, 300);
	assert_in_range(played_ms, 200, 300);
	AWAIT(beep_is_heard());
	AWAIT(coasting);
	assert_int_equal(opens, 1);
	audio_keep_awake(audio, false);
	AWAIT(!is_open);
}

#define TELEVISION_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
	const struct CMUnitTest tests[] = {
		TELEVISION_TEST(the_first_sound_finds_it_listening_and_a_dark_screen_lets_it_sleep),
		TELEVISION_TEST(it_sleeps_in_the_end_even_if_the_screen_never_goes_dark),
		TELEVISION_TEST(with_both_volumes_at_0_it_is_left_alone),
		TELEVISION_TEST(a_change_of_monitor_is_followed_both_ways),
		TELEVISION_TEST(underruns_are_counted_for_the_doctor),
		TELEVISION_TEST(a_card_that_can_coast_is_not_fed_until_there_is_a_sound),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
