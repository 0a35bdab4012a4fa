/*
 * One playback device, of ALSA or MiSTer, with a buffer that grows after underruns. Any call here
 * may block, so the event loop makes none.
 */
#ifndef PLATFORM_AUDIO_CARD_H
#define PLATFORM_AUDIO_CARD_H

#include "baudcade/platform/audio.h"
#include "baudcade/synth/synth.h"

/* Samples are written this much at a time. Two periods are the longest that a key should wait. */
#define CARD_PERIOD_MS 10
#define CARD_PERIOD_FRAMES (CARD_PERIOD_MS * SYNTH_SAMPLES_PER_MS)
#define CARD_PERIOD_SAMPLES (CARD_PERIOD_FRAMES * SYNTH_CHANNELS)

/* A device that takes nothing for this long has stalled. */
#define CARD_STALL_MS 1000

struct card;

/* What differs between kinds of device. An underrun is -EPIPE, and restart() follows it. */
struct card_driver {
	int (*wait)(struct card *card);
	int (*write)(struct card *card, const int16_t frames[CARD_PERIOD_SAMPLES]);
	int (*restart)(struct card *card); /* empty, and with a buffer for card_slack_ms() */
	void (*close)(struct card *card);
	bool (*coast)(struct card *card); /* may be NULL */
};

/* Starts zeroed. Functions that return an int return 0 or a negative error code. */
struct card {
	const struct card_driver *driver; /* NULL while closed */
	char name[AUDIO_NAME_SIZE];
	int buffer_ms;
	bool is_television; /* HDMI or DisplayPort, to something with speakers */

	/* These outlast a closing. */
	int underruns;
	int growth;        /* in steps, since the buffer was at its smallest */
	int64_t steady_at; /* when, with no further underrun, a step may be taken back */

	struct {
		struct _snd_pcm *pcm;
		int period_ms; /* the device's own */
		bool coarse;   /* it needs a period more in its buffer */
		bool coasting;
		unsigned long buffer_frames;
		bool proven; /* "auto" found nothing wrong with `name`, and will try it first */
		uint32_t present; /* BIT() of each card's number, as of the latest opening */
	} alsa;
	struct {
		int fd;
		int64_t empty_at_us; /* when all that was written will have been played, or 0 */
	} mister;
};

/* `device` is as for audio_use(). */
int card_open(struct card *card, const char *device);

/* Drops what has not been played. The card may be closed already. */
void card_close(struct card *card);

/* Whether card_open() could lead to a television. Opens no stream. */
bool card_may_be_television(struct card *card, const char *device);

/* Something was plugged in or out, so "auto" chooses afresh. */
void card_forget_choice(struct card *card);

/* Sleeps until there is room for a period. Fails if the device has gone or stalled. */
int card_wait(struct card *card);

/* Writes one period. Both this and card_wait() recover from an underrun. */
int card_write(struct card *card, const int16_t frames[CARD_PERIOD_SAMPLES]);

/*
 * Leaves the device to play its buffer, which must be silent, over and over until the next
 * card_wait(). Returns false if it cannot, and so has to be fed.
 */
bool card_coast(struct card *card);

/* For drivers: how late the thread may wake without an underrun. */
int card_slack_ms(const struct card *card);

/* Words for an error code. */
const char *card_cause(int error);
const char *card_remedy(int error);

#endif
