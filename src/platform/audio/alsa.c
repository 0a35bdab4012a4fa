#include "alsa.h"

#include <errno.h>

#ifdef HAVE_ALSA

#include <alsa/asoundlib.h>
#include <unistd.h>

#include "baudcade/base/text.h"

#define CARDS_MAX 8
/* No hardware that we know needs longer periods. ALSA's software mixer has 21 ms. */
#define QUICK_PERIOD_MS 12

/* HDMI's sound comes in blocks (IEC 60958), which alsa-lib marks out in a Raspberry Pi's buffer. */
#define BLOCK_FRAMES 192
/* The least that is both whole blocks and whole periods. */
#define LOOP_FRAMES (2 * CARD_PERIOD_FRAMES)
_Static_assert(LOOP_FRAMES % BLOCK_FRAMES == 0, "a buffer that loops keeps its blocks whole");

/* A Raspberry Pi's socket for headphones opens whether or not anything is plugged into it. */
#define HEADPHONES "bcm2835 Headphones"

/* The ELD is the kernel's digest of a monitor's EDID: see its drm_eld.h. */
#define ELD_SAD_COUNT 5 /* in the high four bits: how many sound formats the monitor takes */
#define ELD_SPEAKERS 7

/* Where a device's sound comes out, from the least likely to be heard. */
enum outlet {
	OUTLET_MUTE_MONITOR,
	OUTLET_HEADPHONES,
	OUTLET_OTHER,
	OUTLET_TELEVISION,
};

struct hardware {
	int number; /* of the card; negative for a sound server */
	unsigned device;
	enum outlet outlet;
};

/* alsa-lib would print several lines for each device that is not there. */
static void ignore_message(const char *file, int line, const char *function, int error,
			   const char *format, ...) {
	(void)file, (void)line, (void)function, (void)error, (void)format;
}

/* The stream */

static int set_format(snd_pcm_t *pcm, snd_pcm_hw_params_t *params) {
	int error = snd_pcm_hw_params_any(pcm, params);
	if (error >= 0) {
		error = snd_pcm_hw_params_set_access(pcm, params, SND_PCM_ACCESS_RW_INTERLEAVED);
	}
	error = error < 0 ? error : snd_pcm_hw_params_set_format(pcm, params, SND_PCM_FORMAT_S16);
	error = error < 0 ? error : snd_pcm_hw_params_set_channels(pcm, params, SYNTH_CHANNELS);
	return error < 0 ? error : snd_pcm_hw_params_set_rate(pcm, params, SYNTH_RATE, 0);
}

/*
 * By default a stream starts with its first sample, and so with a buffer that is nearly empty. It
 * stops when the buffer is empty, unless the threshold is the "boundary", which it never reaches.
 */
static int set_thresholds(struct card *card, bool coasting) {
	snd_pcm_t *pcm = card->alsa.pcm;
	snd_pcm_sw_params_t *params = NULL;
	snd_pcm_sw_params_alloca(&params);
	snd_pcm_uframes_t start = card->alsa.buffer_frames, stop = start;
	int error = snd_pcm_sw_params_current(pcm, params);
	error = error < 0 || !coasting ? error : snd_pcm_sw_params_get_boundary(params, &stop);
	error = error < 0 ? error : snd_pcm_sw_params_set_start_threshold(pcm, params, start);
	error = error < 0 ? error : snd_pcm_sw_params_set_stop_threshold(pcm, params, stop);
	error = error < 0 ? error : snd_pcm_sw_params(pcm, params);
	card->alsa.coasting = coasting && error >= 0;
	return error;
}

/*
 * A device wakes us only when it has played one of its own periods, which may be longer than we
 * ask. So that comes first, and the buffer is one such period and enough more to cover the slack.
 */
static int configure(struct card *card) {
	snd_pcm_t *pcm = card->alsa.pcm;
	snd_pcm_hw_params_t *params = NULL;
	snd_pcm_hw_params_alloca(&params);
	snd_pcm_uframes_t period = (snd_pcm_uframes_t)CARD_PERIOD_FRAMES;
	int error = set_format(pcm, params);
	error = error < 0 ? error
			  : snd_pcm_hw_params_set_period_size_near(pcm, params, &period, NULL);
	if (error < 0) {
		return error;
	}
	snd_pcm_uframes_t slack = (snd_pcm_uframes_t)card_slack_ms(card) * SYNTH_SAMPLES_PER_MS;
	snd_pcm_uframes_t buffer = period + (slack + period - 1) / period * period;
	buffer += card->alsa.coarse ? period : 0;
	if (card->is_television && period == (snd_pcm_uframes_t)CARD_PERIOD_FRAMES) {
		buffer =
			ROUND_UP(buffer, (snd_pcm_uframes_t)LOOP_FRAMES); /* so that it can coast */
	}
	error = snd_pcm_hw_params_set_buffer_size_near(pcm, params, &buffer);
	error = error < 0 ? error : snd_pcm_hw_params(pcm, params);
	card->alsa.period_ms = (int)(period / SYNTH_SAMPLES_PER_MS);
	card->buffer_ms = (int)(buffer / SYNTH_SAMPLES_PER_MS);
	card->alsa.buffer_frames = buffer;
	return error < 0 ? error : set_thresholds(card, false);
}

static int restart(struct card *card) {
	snd_pcm_drop(card->alsa.pcm);
	return configure(card);
}

/* An underrun is for the caller to count. A suspension is no fault of the buffer's. */
static int resume(struct card *card, int error) {
	return error == -EPIPE ? error : snd_pcm_recover(card->alsa.pcm, error, true);
}

static bool coast(struct card *card) {
	return card->alsa.coasting ||
	       (card->alsa.buffer_frames % (snd_pcm_uframes_t)LOOP_FRAMES == 0 &&
		snd_pcm_state(card->alsa.pcm) == SND_PCM_STATE_RUNNING &&
		set_thresholds(card, true) >= 0);
}

/* Skips the laps that the device has made alone. Whole ones keep periods and blocks in step. */
static void catch_up(struct card *card) {
	snd_pcm_sframes_t behind = snd_pcm_avail(card->alsa.pcm);
	snd_pcm_uframes_t lap = card->alsa.buffer_frames;
	if (behind > 0) {
		snd_pcm_forward(card->alsa.pcm, (snd_pcm_uframes_t)behind / lap * lap);
	}
}

static int wait_for_room(struct card *card) {
	snd_pcm_t *pcm = card->alsa.pcm;
	if (card->alsa.coasting) {
		catch_up(card);
	}
	if (snd_pcm_avail_update(pcm) >= (long)CARD_PERIOD_FRAMES) {
		return 0;
	}
	/* ALSA starts by itself only once the buffer is full, and our periods may not fill it. */
	if (snd_pcm_state(pcm) == SND_PCM_STATE_PREPARED) {
		snd_pcm_start(pcm);
	}
	int ready = snd_pcm_wait(pcm, CARD_STALL_MS);
	return ready < 0 ? resume(card, ready) : ready > 0 ? 0 : -ETIMEDOUT;
}

/* A device with no clock, such as "null", is empty again at once, and would take a whole core. */
static void pace(struct card *card) {
	if (snd_pcm_avail_update(card->alsa.pcm) >= (long)card->buffer_ms * SYNTH_SAMPLES_PER_MS) {
		poll(NULL, 0, CARD_PERIOD_MS);
	}
}

static int write_period(struct card *card, const int16_t *frames) {
	int error = 0;
	for (long left = (long)CARD_PERIOD_FRAMES; left > 0 && error == 0;) {
		long count = snd_pcm_writei(card->alsa.pcm, frames, (snd_pcm_uframes_t)left);
		if (count > 0) {
			left -= count;
			frames += count * SYNTH_CHANNELS;
		} else if (count == 0 || count == -EAGAIN) {
			error = wait_for_room(card);
		} else {
			error = resume(card, (int)count);
		}
	}
	/* Only now, as the device may have been a moment from the end of a lap. */
	if (card->alsa.coasting && error == 0) {
		error = set_thresholds(card, false);
	}
	pace(card);
	return error;
}

static void close_pcm(struct card *card) {
	snd_pcm_close(card->alsa.pcm);
}

/* What is behind a device */

/*
 * Only HDMI and DisplayPort have an ELD. A Raspberry Pi's driver brings it up to date when the
 * stream is opened, and at no other time.
 */
static enum outlet outlet_by_eld(int number, unsigned device) {
	char name[AUDIO_NAME_SIZE];
	TEXT_SET(name, "hw:%d", number);
	snd_ctl_t *control = NULL;
	if (snd_ctl_open(&control, name, SND_CTL_NONBLOCK) < 0) {
		return OUTLET_OTHER;
	}
	snd_ctl_elem_value_t *eld = NULL;
	snd_ctl_elem_value_alloca(&eld);
	snd_ctl_elem_value_set_interface(eld, SND_CTL_ELEM_IFACE_PCM);
	snd_ctl_elem_value_set_name(eld, "ELD");
	snd_ctl_elem_value_set_device(eld, device);
	int error = snd_ctl_elem_read(control, eld);
	snd_ctl_close(control);
	if (error < 0) {
		return OUTLET_OTHER;
	}
	const uint8_t *bytes = snd_ctl_elem_value_get_bytes(eld);
	return bytes[ELD_SAD_COUNT] >> 4 != 0 || bytes[ELD_SPEAKERS] != 0 ? OUTLET_TELEVISION
									  : OUTLET_MUTE_MONITOR;
}

static struct hardware hardware_behind(snd_pcm_t *pcm) {
	snd_pcm_info_t *info = NULL;
	snd_pcm_info_alloca(&info);
	if (snd_pcm_info(pcm, info) < 0 || snd_pcm_info_get_card(info) < 0) {
		return (struct hardware){.number = -1, .outlet = OUTLET_OTHER};
	}
	struct hardware hardware = {snd_pcm_info_get_card(info), snd_pcm_info_get_device(info)};
	hardware.outlet = strcmp(snd_pcm_info_get_name(info), HEADPHONES) == 0
				  ? OUTLET_HEADPHONES
				  : outlet_by_eld(hardware.number, hardware.device);
	return hardware;
}

/* Choosing */

static int open_named(struct card *card, const char *name, struct hardware *hardware) {
	static const struct card_driver driver = {wait_for_room, write_period, restart, close_pcm,
						  coast};
	/* Without the flag, opening a device that is in use waits until it is free. */
	int error = snd_pcm_open(&card->alsa.pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	if (error < 0) {
		return error;
	}
	card->driver = &driver;
	*hardware = hardware_behind(card->alsa.pcm);
	card->is_television = hardware->outlet == OUTLET_TELEVISION;
	/* Its driver learns of progress only from the firmware, a period at a time. */
	card->alsa.coarse = hardware->outlet == OUTLET_HEADPHONES;
	error = configure(card);
	if (error < 0) {
		card_close(card);
		return error;
	}
	TEXT_SET(card->name, "%s", name);
	return 0;
}

/*
 * Most cards' default device is ALSA's software mixer, which buffers 42 ms at the least. Go round
 * it, unless another program is playing through it.
 */
static int open_quickest(struct card *card, const char *name, struct hardware *hardware) {
	int error = open_named(card, name, hardware);
	if (error < 0 || card->alsa.period_ms <= QUICK_PERIOD_MS || hardware->number < 0) {
		return error;
	}
	char direct[AUDIO_NAME_SIZE];
	TEXT_SET(direct, "plughw:%d,%u", hardware->number, hardware->device);
	card_close(card);
	return open_named(card, direct, hardware) == 0 ? 0 : open_named(card, name, hardware);
}

/* Tries the system's default and then each card, and takes the first that is sure to be heard. */
static int open_best(struct card *card) {
	struct hardware hardware;
	char fallback[AUDIO_NAME_SIZE] = "";
	enum outlet fallback_outlet = OUTLET_MUTE_MONITOR;
	int default_error = 0;
	for (int number = -1; number < CARDS_MAX; number++) {
		if (number >= 0 && (card->alsa.present & BIT(number)) == 0) {
			continue;
		}
		char name[AUDIO_NAME_SIZE];
		TEXT_SET(name, number < 0 ? "default" : "sysdefault:%d", number);
		int error = open_quickest(card, name, &hardware);
		if (error < 0) {
			default_error = number < 0 ? error : default_error;
			continue;
		}
		if (hardware.outlet >= OUTLET_OTHER) {
			card->alsa.proven = card->alsa.period_ms <= QUICK_PERIOD_MS;
			return 0;
		}
		if (fallback[0] == '\0' || hardware.outlet > fallback_outlet) {
			TEXT_SET(fallback, "%s", card->name);
			fallback_outlet = hardware.outlet;
		}
		card_close(card);
	}
	return fallback[0] != '\0' ? open_named(card, fallback, &hardware) : default_error;
}

/*
 * alsa-lib loads the definitions of the cards' own devices once, for the cards that it can open at
 * that moment. A Raspberry Pi's HDMI, whose driver may come later, is mute without its definition.
 */
static void follow_cards(struct card *card) {
	snd_lib_error_set_handler(ignore_message);
	uint32_t present = 0;
	for (int number = 0; number < CARDS_MAX; number++) {
		char control[AUDIO_NAME_SIZE];
		TEXT_SET(control, "/dev/snd/controlC%d", number);
		present |= access(control, R_OK) == 0 ? BIT(number) : 0;
	}
	if (present != card->alsa.present) {
		snd_config_update_free_global();
		card->alsa.present = present;
		card->alsa.proven = false;
	}
}

int alsa_open(struct card *card, const char *device) {
	follow_cards(card);
	struct hardware hardware;
	bool is_auto = text_equal(device, "auto");
	if (is_auto && card->alsa.proven) {
		char last[AUDIO_NAME_SIZE];
		TEXT_SET(last, "%s", card->name);
		if (open_named(card, last, &hardware) == 0 && hardware.outlet >= OUTLET_OTHER) {
			return 0;
		}
		card_close(card);
	}
	card->alsa.proven = false;
	return is_auto ? open_best(card) : open_named(card, device, &hardware);
}

bool alsa_has_display_output(struct card *card) {
	follow_cards(card);
	for (int number = 0; number < CARDS_MAX; number++) {
		if ((card->alsa.present & BIT(number)) != 0 &&
		    outlet_by_eld(number, 0) != OUTLET_OTHER) {
			return true;
		}
	}
	return false;
}

#else

int alsa_open(struct card *card, const char *device) {
	(void)card, (void)device;
	return -ENOSYS;
}

bool alsa_has_display_output(struct card *card) {
	(void)card;
	return false;
}

#endif
