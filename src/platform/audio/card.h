/* One ALSA playback device. Any call here may block, so the event loop makes none. */
#ifndef PLATFORM_AUDIO_CARD_H
#define PLATFORM_AUDIO_CARD_H

#include "baudcade/platform/audio.h"

/* Samples are written this much at a time. */
#define CARD_PERIOD_MS 4

/* Starts zeroed. Functions that return an int return 0 or a negative error code. */
struct card {
	struct _snd_pcm *pcm; /* NULL while closed */
	char name[AUDIO_NAME_SIZE];
	int buffer_ms;
	bool proven; /* "auto" found nothing wrong with `name`, and will try it first next time */
	uint32_t present; /* BIT() of each card's number that was there at the latest opening */
};

/* `device` is as for audio_use(). */
int card_open(struct card *card, const char *device);

/* Drops what has not been played. The card may be closed already. */
void card_close(struct card *card);

/* Sleeps until there is room for a period. Fails if the device has gone or stalled. */
int card_wait(struct card *card);

/* Writes one period of mono samples. Both this and card_wait() recover from an underrun. */
int card_write(struct card *card, const int16_t *samples);

/* Words for an error code. */
const char *card_cause(int error);
const char *card_remedy(int error);

#endif
