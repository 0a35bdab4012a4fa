#include "card.h"

#include <errno.h>

#ifdef HAVE_ALSA

#include <alsa/asoundlib.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/synth/synth.h"

#define CHANNELS 2 /* HDMI takes no fewer */
#define PERIOD_FRAMES (CARD_PERIOD_MS * SYNTH_SAMPLES_PER_MS)
/* A cue waits for the next period, which waits behind the others: one buffer in all. */
#define BUFFER_MS (4 * CARD_PERIOD_MS)
#define DELAY_LIMIT_MS 20
#define STALL_MS 1000
#define CARDS_MAX 8

/* A Raspberry Pi's socket for headphones opens whether or not anything is plugged into it. */
#define HEADPHONES "bcm2835 Headphones"

/* alsa-lib would print several lines for each device that is not there. */
static void ignore_message(const char *file, int line, const char *function, int error,
			   const char *format, ...) {
	(void)file, (void)line, (void)function, (void)error, (void)format;
}

void card_close(struct card *card) {
	if (card->pcm != NULL) {
		snd_pcm_close(card->pcm);
		card->pcm = NULL;
	}
}

static int configure(struct card *card) {
	int error = snd_pcm_set_params(card->pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED,
				       CHANNELS, SYNTH_RATE, true, BUFFER_MS * 1000);
	if (error < 0) {
		return error;
	}
	snd_pcm_uframes_t buffer = 0, period = 0;
	error = snd_pcm_get_params(card->pcm, &buffer, &period);
	card->buffer_ms = (int)(buffer / SYNTH_SAMPLES_PER_MS);
	return error;
}

static int open_named(struct card *card, const char *name) {
	*card = (struct card){.present = card->present};
	TEXT_SET(card->name, "%s", name);
	snd_pcm_t *pcm = NULL;
	/* Without the flag, opening a device that is in use waits until it is free. */
	int error = snd_pcm_open(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	if (error < 0) {
		return error;
	}
	card->pcm = pcm;
	error = configure(card);
	if (error < 0) {
		card_close(card);
	}
	return error;
}

struct hardware {
	int number; /* of the card; negative for a sound server */
	unsigned device;
	bool headphones;
};

static struct hardware hardware_behind(const struct card *card) {
	snd_pcm_info_t *info = NULL;
	snd_pcm_info_alloca(&info);
	if (snd_pcm_info(card->pcm, info) < 0) {
		return (struct hardware){.number = -1};
	}
	return (struct hardware){snd_pcm_info_get_card(info), snd_pcm_info_get_device(info),
				 strcmp(snd_pcm_info_get_name(info), HEADPHONES) == 0};
}

/*
 * Most cards' default device is ALSA's software mixer, which buffers 42 ms at the least. Go round
 * it, unless another program is playing through it.
 */
static int open_quickest(struct card *card, const char *name) {
	int error = open_named(card, name);
	if (error < 0 || card->buffer_ms <= DELAY_LIMIT_MS) {
		return error;
	}
	struct hardware hardware = hardware_behind(card);
	if (hardware.number < 0) {
		return 0;
	}
	char direct[AUDIO_NAME_SIZE];
	TEXT_SET(direct, "plughw:%d,%u", hardware.number, hardware.device);
	card_close(card);
	return open_named(card, direct) == 0 ? 0 : open_named(card, name);
}

/* Tries the system's default and then each card. Headphones come last, after a television. */
static int open_best(struct card *card) {
	char last_resort[AUDIO_NAME_SIZE] = "";
	int default_error = 0;
	for (int number = -1; number < CARDS_MAX; number++) {
		if (number >= 0 && (card->present & BIT(number)) == 0) {
			continue;
		}
		char name[AUDIO_NAME_SIZE];
		TEXT_SET(name, number < 0 ? "default" : "sysdefault:%d", number);
		int error = open_quickest(card, name);
		if (error < 0) {
			default_error = number < 0 ? error : default_error;
			continue;
		}
		if (!hardware_behind(card).headphones) {
			card->proven = card->buffer_ms <= DELAY_LIMIT_MS;
			return 0;
		}
		TEXT_SET(last_resort, "%s", card->name);
		card_close(card);
	}
	return last_resort[0] != '\0' ? open_named(card, last_resort) : default_error;
}

/*
 * alsa-lib loads the definitions of the cards' own devices once, for the cards that it can open at
 * that moment. A Raspberry Pi's HDMI, whose driver may come later, is mute without its definition.
 */
static void follow_cards(struct card *card) {
	uint32_t present = 0;
	for (int number = 0; number < CARDS_MAX; number++) {
		char control[AUDIO_NAME_SIZE];
		TEXT_SET(control, "/dev/snd/controlC%d", number);
		present |= access(control, R_OK) == 0 ? BIT(number) : 0;
	}
	if (present != card->present) {
		snd_config_update_free_global();
		card->present = present;
		card->proven = false;
	}
}

int card_open(struct card *card, const char *device) {
	snd_lib_error_set_handler(ignore_message);
	follow_cards(card);
	if (!text_equal(device, "auto")) {
		return open_named(card, device);
	}
	struct card last = *card;
	if (last.proven && open_named(card, last.name) == 0) {
		card->proven = true;
		return 0;
	}
	return open_best(card);
}

int card_wait(struct card *card) {
	if (snd_pcm_avail_update(card->pcm) >= PERIOD_FRAMES) {
		return 0;
	}
	/* ALSA starts by itself only once the buffer is full, and our periods may not fill it. */
	if (snd_pcm_state(card->pcm) == SND_PCM_STATE_PREPARED) {
		snd_pcm_start(card->pcm);
	}
	int ready = snd_pcm_wait(card->pcm, STALL_MS);
	if (ready < 0) {
		return snd_pcm_recover(card->pcm, ready, true);
	}
	return ready > 0 ? 0 : -ETIMEDOUT;
}

/* A device with no clock, such as "null", is empty again at once, and would take a whole core. */
static void pace(struct card *card) {
	if (snd_pcm_avail_update(card->pcm) >= (long)card->buffer_ms * SYNTH_SAMPLES_PER_MS) {
		poll(NULL, 0, CARD_PERIOD_MS);
	}
}

int card_write(struct card *card, const int16_t *samples) {
	int16_t frames[PERIOD_FRAMES][CHANNELS];
	for (int i = 0; i < PERIOD_FRAMES; i++) {
		frames[i][0] = frames[i][1] = samples[i];
	}
	int error = 0;
	for (int done = 0; done < PERIOD_FRAMES && error == 0;) {
		int count = (int)snd_pcm_writei(card->pcm, frames[done], PERIOD_FRAMES - done);
		if (count > 0) {
			done += count;
		} else if (count == 0 || count == -EAGAIN) {
			error = card_wait(card);
		} else {
			error = snd_pcm_recover(card->pcm, count, true);
		}
	}
	pace(card);
	return error;
}

const char *card_cause(int error) {
	switch (error) {
	case -ENOENT:
	case -ENODEV:
		return "no such sound device";
	case -ETIMEDOUT:
		return "it has stopped taking samples";
	default:
		return snd_strerror(error);
	}
}

const char *card_remedy(int error) {
	switch (error) {
	case -EBUSY:
		return "stop the program that is using it";
	case -EACCES:
	case -EPERM:
		return "add this user to the group audio";
	default:
		return "plug in a sound card or a television, check that this user is in the group "
		       "audio, or set sound.device to a name from aplay -L";
	}
}

#else

int card_open(struct card *card, const char *device) {
	(void)card, (void)device;
	return -ENOSYS;
}

void card_close(struct card *card) {
	(void)card;
}

int card_wait(struct card *card) {
	(void)card;
	return -ENOSYS;
}

int card_write(struct card *card, const int16_t *samples) {
	(void)card, (void)samples;
	return -ENOSYS;
}

const char *card_cause(int error) {
	(void)error;
	return "this build has no sound output";
}

const char *card_remedy(int error) {
	(void)error;
	return "build with alsa-lib, or install the Debian package";
}

#endif
