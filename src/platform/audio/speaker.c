#include "speaker.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/thread.h"
#include "card.h"
#include "ring.h"

/* A television is deaf for a moment after a stream starts, so short silences do not end one. */
#define LINGER_MS 1500
/* A card counts as working once it has taken this much, which is more than a buffer. */
#define PROOF_MS (25 * CARD_PERIOD_MS)
#define RETRY_MS 1000
#define JOIN_SECONDS 1
#define FOR_EVER (-1)

/* What only the thread touches. */
struct playback {
	struct synth synth;
	struct card card;
	char device[AUDIO_NAME_SIZE]; /* empty while no card may be used */
	int64_t played_ms;            /* since the card was opened */
	int silent_ms;
	int64_t retry_at;
	char news[2 * AUDIO_NAME_SIZE]; /* the card's state as last logged */
};

struct speaker {
	/* Shared. */
	struct ring ring;
	_Atomic(char *) new_device; /* on the heap, and owned by whoever takes it out */
	int wake_fd;
	atomic_bool awaiting_card; /* it will wake for its next try, and can play nothing sooner */
	atomic_bool stopping;
	atomic_bool half_released;

	/* The caller's own. */
	char device[AUDIO_NAME_SIZE];
	bool needed; /* a sound has been cued */
	enum {
		THREAD_NOT_YET,
		THREAD_RUNNING,
		THREAD_FAILED
	} state;
	pthread_t thread;
};

/* The card opens and closes all the time, so only a change is worth a line. */
static void report(struct playback *playback, int error) {
	char news[sizeof(playback->news)];
	if (error == 0) {
		TEXT_SET(news, "sound on %s, with a buffer of %d ms", playback->card.name,
			 playback->card.buffer_ms);
	} else {
		TEXT_SET(news, "no sound on %s: %s; %s", playback->device, card_cause(error),
			 card_remedy(error));
	}
	if (strcmp(news, playback->news) != 0) {
		TEXT_SET(playback->news, "%s", news);
		log_info("%s", news);
	}
}

static void lose_card(struct playback *playback, int error) {
	report(playback, error);
	card_close(&playback->card);
	playback->retry_at = loop_now_ms() + RETRY_MS;
}

static void take_device(struct speaker *speaker, struct playback *playback) {
	char *device = atomic_exchange(&speaker->new_device, NULL);
	if (device != NULL) {
		card_close(&playback->card);
		TEXT_SET(playback->device, "%s", device);
		playback->retry_at = 0;
		free(device);
	}
}

static void play_period(struct speaker *speaker, struct playback *playback) {
	int error = card_wait(&playback->card);
	if (error == 0) {
		/* Cues are taken after the wait, as late as they can be. */
		ring_drain(&speaker->ring, &playback->synth, loop_now_ms());
		bool sounding = synth_sounding(&playback->synth);
		playback->silent_ms = sounding ? 0 : playback->silent_ms + CARD_PERIOD_MS;
		int16_t samples[CARD_PERIOD_MS * SYNTH_SAMPLES_PER_MS];
		synth_render(&playback->synth, samples, CARD_PERIOD_MS);
		error = card_write(&playback->card, samples);
	}
	if (error < 0) {
		lose_card(playback, error);
		return;
	}
	playback->played_ms += CARD_PERIOD_MS;
	if (playback->played_ms == PROOF_MS) {
		report(playback, 0);
	}
	if (playback->silent_ms >= LINGER_MS) {
		card_close(&playback->card);
	}
}

/* Looking again whenever there is something to play is all that hot-plug needs. */
static bool find_card(struct playback *playback) {
	if (playback->device[0] == '\0' || !synth_sounding(&playback->synth) ||
	    loop_now_ms() < playback->retry_at) {
		return false;
	}
	int error = card_open(&playback->card, playback->device);
	if (error < 0) {
		lose_card(playback, error);
		return false;
	}
	playback->played_ms = 0;
	return true;
}

/* Sleeps until the caller has news or, if a tune is going unheard, until the next try. */
static void rest(struct speaker *speaker, struct playback *playback) {
	synth_hush(&playback->synth);
	int timeout_ms = FOR_EVER;
	if (playback->device[0] != '\0' && synth_sounding(&playback->synth)) {
		int64_t left = playback->retry_at - loop_now_ms();
		timeout_ms = (int)MAX(left, 0);
	}
	eventfd_t count = 0;
	speaker->awaiting_card = timeout_ms != FOR_EVER;
	poll(&(struct pollfd){.fd = speaker->wake_fd, .events = POLLIN}, 1, timeout_ms);
	speaker->awaiting_card = false;
	eventfd_read(speaker->wake_fd, &count);
}

static void discard(struct speaker *speaker) {
	close(speaker->wake_fd);
	free(speaker->new_device);
	free(speaker);
}

/* The thread and the caller each call this once, and the later of them frees. */
static void release(struct speaker *speaker) {
	if (atomic_exchange(&speaker->half_released, true)) {
		discard(speaker);
	}
}

static void *run(void *context) {
	struct speaker *speaker = context;
	struct playback playback = {0};
	synth_init(&playback.synth);
	while (!speaker->stopping) {
		if (playback.card.driver != NULL) {
			play_period(speaker, &playback);
			take_device(speaker, &playback);
			continue;
		}
		/* In this order, no cue overtakes the choice of device that came before it. */
		ring_drain(&speaker->ring, &playback.synth, loop_now_ms());
		take_device(speaker, &playback);
		if (!find_card(&playback)) {
			rest(speaker, &playback);
		}
	}
	card_close(&playback.card);
	release(speaker);
	return NULL;
}

static void wake(struct speaker *speaker) {
	if (speaker->state == THREAD_RUNNING) {
		eventfd_write(speaker->wake_fd, 1);
	} else if (speaker->state == THREAD_NOT_YET && speaker->needed &&
		   speaker->device[0] != '\0') {
		bool started = thread_start(&speaker->thread, "sound", run, speaker);
		speaker->state = started ? THREAD_RUNNING : THREAD_FAILED;
	}
}

struct speaker *speaker_create(void) {
	struct speaker *speaker = calloc(1, sizeof(*speaker));
	if (speaker == NULL) {
		return NULL;
	}
	speaker->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (speaker->wake_fd < 0) {
		free(speaker);
		return NULL;
	}
	return speaker;
}

void speaker_destroy(struct speaker *speaker) {
	if (speaker->state != THREAD_RUNNING) {
		discard(speaker);
		return;
	}
	speaker->stopping = true;
	wake(speaker);
	struct timespec deadline;
	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec += JOIN_SECONDS;
	if (pthread_timedjoin_np(speaker->thread, NULL, &deadline) != 0) {
		pthread_detach(speaker->thread);
	}
	release(speaker);
}

void speaker_use(struct speaker *speaker, const char *device) {
	char name[AUDIO_NAME_SIZE];
	TEXT_SET(name, "%s", device != NULL ? device : "");
	if (strcmp(name, speaker->device) != 0) {
		TEXT_SET(speaker->device, "%s", name);
		free(atomic_exchange(&speaker->new_device, strdup(name)));
		wake(speaker);
	}
}

void speaker_cue(struct speaker *speaker, const struct cue *cue) {
	if (cue->kind == CUE_EFFECT && speaker->device[0] == '\0') {
		return;
	}
	ring_put(&speaker->ring, cue, loop_now_ms());
	speaker->needed |= cue->sound != NULL;
	if (cue->kind != CUE_EFFECT || !speaker->awaiting_card) {
		wake(speaker);
	}
}
