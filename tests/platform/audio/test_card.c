/* Choosing and driving a card, against made-up ones: the functions here replace alsa-lib's own. */
#include <alsa/asoundlib.h>
#include <unistd.h>

#include "../../../src/platform/audio/card.h"
#include "baudcade/base/util.h"
#include "baudcade/synth/synth.h"
#include "support/test.h"

#define PERIOD ((long)CARD_PERIOD_MS * SYNTH_SAMPLES_PER_MS)
#define SERVER (-1)
#define MIXER_PERIOD 1024

/* How an ELD begins: its version and length, a name of 4 letters, and then formats and speakers. */
static const uint8_t television[8] = {0x10, 0, 6, 0, 0x64, 0x10, 0, 0x01};
static const uint8_t mute_monitor[8] = {0x10, 0, 5, 0, 0x64, 0x00, 0, 0x00};

struct _snd_pcm {
	const char *name;
	int card;
	const char *title;
	long period;            /* the shortest, in frames */
	const uint8_t *monitor; /* its ELD; NULL if this is not HDMI */
	int open_error;

	bool open, running, stalled;
	int error; /* of every call, until it is recovered from */
	long buffer, queued, written, stop_threshold;
	const uint8_t *eld;
};

static snd_pcm_t *devices;
static size_t device_count;
static const snd_pcm_t *described;
static int opens, reloads;
static struct card card;

/* A card's control device is there if any device is on that card. */
int access(const char *name, int type) {
	(void)type;
	for (size_t i = 0; i < device_count; i++) {
		if (name[strlen(name) - 1] == '0' + devices[i].card) {
			return 0;
		}
	}
	return -1;
}

int snd_config_update_free_global(void) {
	reloads++;
	return 0;
}

int snd_pcm_open(snd_pcm_t **pcm, const char *name, snd_pcm_stream_t stream, int mode) {
	assert_true(stream == SND_PCM_STREAM_PLAYBACK && mode == SND_PCM_NONBLOCK);
	opens++;
	snd_pcm_t *found = NULL;
	for (size_t i = 0; i < device_count; i++) {
		assert_false(devices[i].open);
		found = strcmp(devices[i].name, name) == 0 ? &devices[i] : found;
	}
	if (found == NULL || found->open_error != 0) {
		return found == NULL ? -ENOENT : found->open_error;
	}
	found->open = true;
	found->eld = found->monitor;
	*pcm = found;
	return 0;
}

int snd_pcm_close(snd_pcm_t *pcm) {
	pcm->open = false;
	return 0;
}

/* Any format will do. */
#define ACCEPT(name, ...)                       \
	int name(snd_pcm_t *pcm, __VA_ARGS__) { \
		return pcm->open ? 0 : -EBADF;  \
	}
#define UNUSED __attribute__((unused))
ACCEPT(snd_pcm_hw_params_any, snd_pcm_hw_params_t *params UNUSED)
ACCEPT(snd_pcm_hw_params_set_access, snd_pcm_hw_params_t *params UNUSED,
       snd_pcm_access_t access UNUSED)
ACCEPT(snd_pcm_hw_params_set_format, snd_pcm_hw_params_t *params UNUSED,
       snd_pcm_format_t val UNUSED)
ACCEPT(snd_pcm_hw_params_set_channels, snd_pcm_hw_params_t *params UNUSED, unsigned val UNUSED)
ACCEPT(snd_pcm_hw_params_set_rate, snd_pcm_hw_params_t *params UNUSED, unsigned val UNUSED,
       int dir UNUSED)
ACCEPT(snd_pcm_hw_params, snd_pcm_hw_params_t *params UNUSED)
ACCEPT(snd_pcm_sw_params_current, snd_pcm_sw_params_t *params UNUSED)
ACCEPT(snd_pcm_sw_params_set_start_threshold, snd_pcm_sw_params_t *params UNUSED,
       snd_pcm_uframes_t val UNUSED)
ACCEPT(snd_pcm_sw_params, snd_pcm_sw_params_t *params UNUSED)

int snd_pcm_sw_params_get_boundary(const snd_pcm_sw_params_t *params UNUSED,
				   snd_pcm_uframes_t *val) {
	*val = INT32_MAX;
	return 0;
}

int snd_pcm_sw_params_set_stop_threshold(snd_pcm_t *pcm, snd_pcm_sw_params_t *params UNUSED,
					 snd_pcm_uframes_t val) {
	pcm->stop_threshold = (long)val;
	return 0;
}

int snd_pcm_hw_params_set_period_size_near(snd_pcm_t *pcm, snd_pcm_hw_params_t *params UNUSED,
					   snd_pcm_uframes_t *val, int *dir UNUSED) {
	*val = MAX(*val, (snd_pcm_uframes_t)pcm->period);
	return 0;
}

int snd_pcm_hw_params_set_buffer_size_near(snd_pcm_t *pcm, snd_pcm_hw_params_t *params UNUSED,
					   snd_pcm_uframes_t *val) {
	pcm->buffer = (long)*val;
	return 0;
}

/* As on a Raspberry Pi, the ELD is that of the monitor at the latest opening. */
int snd_ctl_open(snd_ctl_t **ctl, const char *name, int mode UNUSED) {
	for (size_t i = 0; i < device_count; i++) {
		if (name[strlen("hw:")] == '0' + devices[i].card) {
			*ctl = (snd_ctl_t *)&devices[i];
		}
	}
	return *ctl != NULL ? 0 : -ENOENT;
}

int snd_ctl_close(snd_ctl_t *ctl UNUSED) {
	return 0;
}

int snd_ctl_elem_read(snd_ctl_t *ctl, snd_ctl_elem_value_t *data) {
	const snd_pcm_t *pcm = (const snd_pcm_t *)ctl;
	if (pcm->monitor == NULL || strcmp(snd_ctl_elem_value_get_name(data), "ELD") != 0 ||
	    snd_ctl_elem_value_get_interface(data) != SND_CTL_ELEM_IFACE_PCM) {
		return -ENOENT;
	}
	for (unsigned i = 0; pcm->eld != NULL && i < sizeof(television); i++) {
		snd_ctl_elem_value_set_byte(data, i, pcm->eld[i]);
	}
	return 0;
}

int snd_pcm_info(snd_pcm_t *pcm, snd_pcm_info_t *info) {
	(void)info;
	described = pcm;
	return 0;
}

int snd_pcm_info_get_card(const snd_pcm_info_t *obj) {
	(void)obj;
	return described->card;
}

const char *snd_pcm_info_get_name(const snd_pcm_info_t *obj) {
	(void)obj;
	return described->title;
}

snd_pcm_sframes_t snd_pcm_avail_update(snd_pcm_t *pcm) {
	return pcm->error != 0 ? pcm->error : pcm->buffer - pcm->queued;
}

snd_pcm_sframes_t snd_pcm_avail(snd_pcm_t *pcm) {
	return snd_pcm_avail_update(pcm);
}

snd_pcm_sframes_t snd_pcm_forward(snd_pcm_t *pcm, snd_pcm_uframes_t frames) {
	pcm->queued += (long)frames;
	return (snd_pcm_sframes_t)frames;
}

snd_pcm_state_t snd_pcm_state(snd_pcm_t *pcm) {
	return pcm->running ? SND_PCM_STATE_RUNNING : SND_PCM_STATE_PREPARED;
}

int snd_pcm_start(snd_pcm_t *pcm) {
	pcm->running = true;
	return 0;
}

/* Plays half of the buffer. */
int snd_pcm_wait(snd_pcm_t *pcm, int timeout) {
	assert_true(timeout > 0);
	if (pcm->error != 0 || pcm->stalled || !pcm->running) {
		return pcm->error;
	}
	pcm->queued = MAX(pcm->queued - pcm->buffer / 2, 0);
	return 1;
}

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t *pcm, const void *buffer, snd_pcm_uframes_t size) {
	(void)buffer;
	long count = MIN((long)size, snd_pcm_avail_update(pcm));
	if (count <= 0) {
		return count == 0 ? -EAGAIN : count;
	}
	pcm->queued += count;
	pcm->written += count;
	pcm->running |= pcm->queued == pcm->buffer;
	return count;
}

int snd_pcm_recover(snd_pcm_t *pcm, int err, int silent) {
	(void)silent;
	return err == -ESTRPIPE ? snd_pcm_drop(pcm) : err;
}

int snd_pcm_drop(snd_pcm_t *pcm) {
	pcm->error = 0;
	pcm->queued = 0;
	pcm->running = false;
	return 0;
}

#define DEVICE(name_, card_, title_, ...) \
	{ .name = name_, .card = card_, .title = title_, __VA_ARGS__ }
#define INSTALL(array) \
	(devices = (array), device_count = ARRAY_LENGTH(array), card = (struct card){0})

static void assert_auto_opens(const char *name) {
	card_close(&card);
	assert_int_equal(card_open(&card, "auto"), 0);
	assert_string_equal(card.alsa.pcm->name, name);
	assert_string_equal(card.name, name);
}

static int play(int periods) {
	static const int16_t samples[CARD_PERIOD_SAMPLES];
	int error = 0;
	for (int i = 0; i < periods && error == 0; i++) {
		error = card_wait(&card);
		error = error != 0 ? error : card_write(&card, samples);
	}
	return error;
}

TEST(auto_goes_round_the_slow_mixer_unless_it_is_in_use) {
	snd_pcm_t pc[] = {DEVICE("default", 1, "Analog", .period = MIXER_PERIOD),
			  DEVICE("plughw:1,0", 1, "Analog", .open_error = -EBUSY)};
	INSTALL(pc);
	assert_auto_opens("default");

	pc[1].open_error = 0;
	assert_auto_opens("plughw:1,0");
	assert_in_range(card.buffer_ms, 1, 20);

	opens = 0;
	assert_auto_opens("plughw:1,0");
	assert_int_equal(opens, 1);

	card_close(&card);
	assert_int_equal(card_open(&card, "default"), 0);
	assert_ptr_equal(card.alsa.pcm, &pc[0]);
}

TEST(auto_keeps_to_a_desktops_sound_server) {
	snd_pcm_t desktop[] = {DEVICE("default", SERVER, "PipeWire", .period = MIXER_PERIOD),
			       DEVICE("sysdefault:0", 0, "Analog", .period = 0)};
	INSTALL(desktop);
	assert_auto_opens("default");
}

TEST(auto_prefers_a_television_to_headphones_that_may_not_be_there) {
	snd_pcm_t pi[] = {DEVICE("default", 0, "bcm2835 Headphones", .period = 0),
			  DEVICE("sysdefault:1", 1, "MAI PCM", .open_error = -ENODEV),
			  DEVICE("sysdefault:2", 2, "MAI PCM", .open_error = -ENODEV)};
	INSTALL(pi);
	assert_auto_opens("default");
	pi[2].open_error = 0;
	assert_auto_opens("sysdefault:2");

	pi[2].open_error = -ENODEV;
	pi[1].open_error = 0;
	assert_auto_opens("sysdefault:1");
}

TEST(auto_goes_where_there_are_speakers_and_follows_the_monitor) {
	snd_pcm_t pi[] = {DEVICE("default", 0, "MAI PCM", .monitor = mute_monitor),
			  DEVICE("sysdefault:1", 1, "bcm2835 Headphones", .period = 0),
			  DEVICE("sysdefault:2", 2, "USB Audio", .period = 0)};
	INSTALL(pi);
	assert_auto_opens("sysdefault:2");
	assert_false(card.is_television);

	pi[0].monitor = television;
	card_forget_choice(&card);
	assert_auto_opens("default");
	assert_true(card.is_television);

	pi[0].monitor = mute_monitor;
	assert_auto_opens("sysdefault:2");
	device_count = 2;
	assert_auto_opens("sysdefault:1");
	/* Its EDID may be wrong, and there is nothing to lose. */
	device_count = 1;
	assert_auto_opens("default");
	assert_false(card.is_television);
}

TEST(no_stream_is_opened_to_learn_whether_there_may_be_a_television) {
	snd_pcm_t pi[] = {DEVICE("default", 0, "USB Audio", .period = 0),
			  DEVICE("sysdefault:1", 1, "MAI PCM", .monitor = television)};
	INSTALL(pi);
	opens = 0;
	assert_true(card_may_be_television(&card, "auto"));
	assert_false(card_may_be_television(&card, "/dev/MrAudio"));
	device_count = 1;
	assert_false(card_may_be_television(&card, "auto"));
	assert_int_equal(opens, 0);
}

TEST(the_buffer_is_whole_periods_of_the_device) {
	static const int cases[][2] = {{1, 20}, {10, 20}, {12, 24}, {21, 42}};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		snd_pcm_t one[] = {DEVICE("default", SERVER, "",
					  .period = (long)cases[i][0] * SYNTH_SAMPLES_PER_MS)};
		INSTALL(one);
		assert_auto_opens("default");
		assert_int_equal(card.buffer_ms, cases[i][1]);
	}
}

TEST(the_buffer_grows_with_each_underrun_up_to_a_limit_and_later_shrinks) {
	snd_pcm_t usb[] = {DEVICE("default", 0, "USB Audio", .period = 0)};
	INSTALL(usb);
	assert_auto_opens("default");
	usb[0].error = -ESTRPIPE;
	assert_int_equal(play(10), 0);
	for (int i = 0; i < 20; i++) {
		assert_int_equal(card.underruns, i);
		assert_int_equal(card.buffer_ms, MIN(20 + 10 * i, 80));
		usb[0].error = -EPIPE;
		assert_int_equal(play(30), 0);
	}
	assert_auto_opens("default");
	assert_int_equal(card.buffer_ms, 80);
	card.steady_at = 0;
	assert_auto_opens("default");
	assert_auto_opens("default");
	assert_int_equal(card.buffer_ms, 70);
}

TEST(the_definitions_of_cards_are_read_again_only_when_one_comes_or_goes) {
	snd_pcm_t late[] = {DEVICE("sysdefault:1", 1, "MAI PCM", .period = 0)};
	INSTALL(late);
	device_count = 0;
	opens = reloads = 0;
	assert_int_equal(card_open(&card, "auto"), -ENOENT);
	assert_in_range(opens, 1, 2);

	device_count = 1;
	assert_auto_opens("sysdefault:1");
	assert_auto_opens("sysdefault:1");
	assert_int_equal(reloads, 1);
}

TEST(with_no_card_the_remedy_fits_the_cause) {
	snd_pcm_t locked[] = {DEVICE("default", 0, "Analog", .open_error = -EBUSY)};
	INSTALL(locked);
	assert_contains(card_remedy(card_open(&card, "auto")), "stop the program");
	locked[0].open_error = -EACCES;
	assert_contains(card_remedy(card_open(&card, "auto")), "group audio");
	assert_null(card.driver);
}

TEST(a_buffer_that_our_periods_do_not_fill_still_starts) {
	snd_pcm_t odd[] = {DEVICE("default", 0, "USB Audio", .period = PERIOD + 10)};
	INSTALL(odd);
	assert_auto_opens("default");
	assert_int_equal(play(20), 0);
	assert_int_equal(odd[0].written, 20 * PERIOD);
}

TEST(an_underrun_is_recovered_from_but_a_stall_or_removal_is_reported) {
	snd_pcm_t usb[] = {DEVICE("default", 0, "USB Audio", .period = 0)};
	INSTALL(usb);
	assert_auto_opens("default");
	assert_int_equal(play(10), 0);
	usb[0].error = -EPIPE;
	assert_int_equal(play(10), 0);
	usb[0].error = -EPIPE;
	assert_int_equal(card_write(&card, (int16_t[CARD_PERIOD_SAMPLES]){0}), 0);
	assert_int_equal(usb[0].written, 21 * PERIOD);

	usb[0].stalled = true;
	assert_string_equal(card_cause(play(10)), "it has stopped taking samples");
	usb[0].error = -ENODEV;
	assert_string_equal(card_cause(play(1)), "no such sound device");
}

TEST(the_headphone_socket_has_a_period_to_spare) {
	snd_pcm_t pi[] = {DEVICE("default", 0, "bcm2835 Headphones", .period = PERIOD)};
	INSTALL(pi);
	assert_auto_opens("default");
	assert_int_equal(card.buffer_ms, 30);
}

TEST(a_television_coasts_on_whole_blocks_and_is_caught_up_with_by_whole_laps) {
	snd_pcm_t pi[] = {DEVICE("default", 0, "MAI PCM", .monitor = television)};
	INSTALL(pi);
	assert_auto_opens("default");
	for (int underruns = 0; underruns < 2; underruns++) {
		assert_int_equal(play(10), 0);
		assert_true(card_coast(&card));
		assert_int_equal(pi[0].buffer % 192, 0);
		assert_int_equal(pi[0].stop_threshold, INT32_MAX);
		pi[0].queued = 100 - 1000 * pi[0].buffer;
		assert_int_equal(play(1), 0);
		assert_int_equal(pi[0].queued, 100 + PERIOD);
		assert_int_equal(pi[0].stop_threshold, pi[0].buffer);
		assert_int_equal(card.underruns, underruns);
		pi[0].error = -EPIPE;
	}
}

int main(void) {
#ifndef HAVE_ALSA
	return 77; /* skipped */
#endif
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(auto_goes_round_the_slow_mixer_unless_it_is_in_use),
		cmocka_unit_test(auto_keeps_to_a_desktops_sound_server),
		cmocka_unit_test(auto_prefers_a_television_to_headphones_that_may_not_be_there),
		cmocka_unit_test(
			the_definitions_of_cards_are_read_again_only_when_one_comes_or_goes),
		cmocka_unit_test(auto_goes_where_there_are_speakers_and_follows_the_monitor),
		cmocka_unit_test(no_stream_is_opened_to_learn_whether_there_may_be_a_television),
		cmocka_unit_test(the_buffer_is_whole_periods_of_the_device),
		cmocka_unit_test(
			the_buffer_grows_with_each_underrun_up_to_a_limit_and_later_shrinks),
		cmocka_unit_test(with_no_card_the_remedy_fits_the_cause),
		cmocka_unit_test(a_buffer_that_our_periods_do_not_fill_still_starts),
		cmocka_unit_test(an_underrun_is_recovered_from_but_a_stall_or_removal_is_reported),
		cmocka_unit_test(the_headphone_socket_has_a_period_to_spare),
		cmocka_unit_test(
			a_television_coasts_on_whole_blocks_and_is_caught_up_with_by_whole_laps),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
