#include "speaker.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/thread.h"
#include "baudcade/platform/uevent.h"
#include "card.h"
#include "ring.h"

/* Opening a card takes a moment, and some click, so short silences do not end a stream. */
#define LINGER_MS 1500
/* A television's ends when the screen goes dark or, if that is set never to, after this. */
#define AWAKE_MS (15 * 60 * 1000)
/* By then the largest buffer holds nothing but silence. */
#define COAST_MS 200
/* HDMI takes no sound until it has a picture, which may come a little after we ask. */
#define WAKE_TRIES 4
/* After a plug: udev has to set permissions, and the display to read the EDID and set a mode. */
#define SETTLE_MS 1000
#define LISTEN_EVERY_MS (25 * CARD_PERIOD_MS)
/* A card counts as working once it has taken this much, which is more than a buffer. */
#define PROOF_MS (10 * CARD_PERIOD_MS)
#define RETRY_MS 1000
#define JOIN_MS 1000

/* What only the thread touches. */
struct playback {
	struct synth synth;
	struct card card;
	char device[AUDIO_NAME_SIZE]; /* empty while no card may be used */
	int64_t played_ms;            /* since the card was opened */
	int silent_ms;
	int64_t retry_at;
	char news[2 * AUDIO_NAME_SIZE]; /* the card's state as last logged */

	bool keeping_awake;
	int wake_tries; /* that are left, to find a television */
	int64_t wake_at;
	int uevent_fd;
	int64_t choose_at; /* when to choose the card afresh after a plug, or TIME_NEVER */
};

struct speaker {
	/* Shared. */
	struct ring ring;
	_Atomic(char *) new_device; /* on the heap, and owned by whoever takes it out */
	int wake_fd;
	atomic_bool awaiting_card; /* it will wake for its next try, and can play nothing sooner */
	atomic_bool keep_awake;
	atomic_int underruns, buffer_ms;
	atomic_bool stopping;
	atomic_bool half_released;

	/* The caller's own. */
	char device[AUDIO_NAME_SIZE];
	bool needed; /* a sound has been cued, or a television may have to be woken */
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
		if (error == 0 && playback->card.underruns > 0) {
			log_info("%s; underruns so far: %d", news, playback->card.underruns);
		} else {
			log_info("%s", news);
		}
	}
}

static void look_for_television(struct playback *playback, int64_t when) {
	playback->wake_tries = WAKE_TRIES;
	playback->wake_at = when;
}

static void lose_card(struct playback *playback, int error) {
	report(playback, error);
	card_close(&playback->card);
	playback->retry_at = loop_now_ms() + RETRY_MS;
}

static void take_orders(struct speaker *speaker, struct playback *playback) {
	char *device = atomic_exchange(&speaker->new_device, NULL);
	if (device != NULL) {
		card_close(&playback->card);
		TEXT_SET(playback->device, "%s", device);
		playback->retry_at = 0;
		playback->keeping_awake = false;
		free(device);
	}
	const struct synth *synth = &playback->synth;
	bool wanted = speaker->keep_awake && playback->device[0] != '\0' &&
		      (synth->effects_volume > 0 || synth->music_volume > 0);
	if (wanted && !playback->keeping_awake) {
		look_for_television(playback, 0);
	}
	playback->keeping_awake = wanted;
}

/* A stream to a monitor that has been swapped, or to the wrong card, runs on without an error. */
static void follow_plugs(struct playback *playback) {
	static const char *const subsystems[] = {"sound", "drm", NULL};
	if (uevent_heard(playback->uevent_fd, subsystems)) {
		playback->choose_at = loop_now_ms() + SETTLE_MS;
	} else if (loop_now_ms() >= playback->choose_at) {
		playback->choose_at = TIME_NEVER;
		card_close(&playback->card);
		card_forget_choice(&playback->card);
		look_for_television(playback, 0);
	}
}

/* Sleeps until the caller or the kernel has news, or until `due`. Returns for how long. */
static int64_t await_news(struct speaker *speaker, struct playback *playback, int64_t due) {
	int64_t start = loop_now_ms();
	due = time_sooner(due, playback->choose_at);
	struct pollfd news[] = {{speaker->wake_fd, .events = POLLIN},
				{playback->uevent_fd, .events = POLLIN}};
	poll(news, ARRAY_LENGTH(news), due == TIME_NEVER ? -1 : (int)MAX(due - start, 0));
	eventfd_t count = 0;
	eventfd_read(speaker->wake_fd, &count);
	int64_t slept_ms = loop_now_ms() - start;
	synth_hush(&playback->synth, slept_ms);
	follow_plugs(playback);
	return slept_ms;
}

static void play_period(struct speaker *speaker, struct playback *playback) {
	struct card *card = &playback->card;
	int error = card_wait(card);
	if (error == 0) {
		/* Cues are taken after the wait, as late as they can be. */
		ring_drain(&speaker->ring, &playback->synth, loop_now_ms());
		bool sounding = synth_sounding(&playback->synth);
		playback->silent_ms = sounding ? 0 : playback->silent_ms + CARD_PERIOD_MS;
		int16_t samples[CARD_PERIOD_SAMPLES];
		synth_render(&playback->synth, samples, CARD_PERIOD_MS);
		error = card_write(card, samples);
	}
	if (error < 0) {
		if (playback->played_ms >= PROOF_MS) {
			look_for_television(playback, loop_now_ms() + RETRY_MS);
		}
		lose_card(playback, error);
		return;
	}
	playback->played_ms += CARD_PERIOD_MS;
	if (playback->played_ms == PROOF_MS ||
	    (playback->played_ms > PROOF_MS && card->buffer_ms != speaker->buffer_ms)) {
		report(playback, 0);
	}
	speaker->underruns = card->underruns;
	speaker->buffer_ms = card->buffer_ms;

	bool stays_awake = card->is_television && playback->keeping_awake;
	if (playback->silent_ms >= (stays_awake ? AWAKE_MS : LINGER_MS)) {
		card_close(card);
		playback->wake_tries = stays_awake ? 0 : playback->wake_tries;
	} else if (stays_awake && playback->silent_ms >= COAST_MS && card_coast(card)) {
		int64_t due = loop_now_ms() + AWAKE_MS - playback->silent_ms;
		playback->silent_ms += (int)await_news(speaker, playback, due);
	} else if (playback->played_ms % LISTEN_EVERY_MS == 0) {
		follow_plugs(playback);
	}
}

static bool has_sound_to_play(const struct playback *playback) {
	return playback->device[0] != '\0' && synth_sounding(&playback->synth);
}

static bool has_television_to_wake(const struct playback *playback) {
	return playback->keeping_awake && playback->wake_tries > 0;
}

/* Nobody has missed a sound yet, so a failure is not worth a line. */
static void wake_television(struct playback *playback) {
	struct card *card = &playback->card;
	if (!card_may_be_television(card, playback->device)) {
		playback->wake_tries = 0;
		return;
	}
	playback->wake_tries--;
	playback->wake_at = loop_now_ms() + RETRY_MS;
	card_forget_choice(card);
	if (card_open(card, playback->device) == 0 && !card->is_television) {
		card_close(card);
	}
}

static bool find_card(struct playback *playback) {
	playback->played_ms = 0;
	playback->silent_ms = 0;
	if (has_sound_to_play(playback) && loop_now_ms() >= playback->retry_at) {
		int error = card_open(&playback->card, playback->device);
		if (error < 0) {
			lose_card(playback, error);
		}
	} else if (has_television_to_wake(playback) && loop_now_ms() >= playback->wake_at) {
		wake_television(playback);
	}
	return playback->card.driver != NULL;
}

/* Without a card, sleeps until there is news or it is time for the next try. */
static void rest(struct speaker *speaker, struct playback *playback) {
	synth_hush(&playback->synth, 0);
	/* For the menus' theme, a key or a plug is soon enough, and an idle console may sleep. */
	bool unheard = has_sound_to_play(playback) && playback->synth.music_left_ms < 0;
	int64_t wake_at = has_television_to_wake(playback) ? playback->wake_at : TIME_NEVER;
	speaker->awaiting_card = unheard;
	await_news(speaker, playback,
		   time_sooner(wake_at, unheard ? playback->retry_at : TIME_NEVER));
	speaker->awaiting_card = false;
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
	/* Without uevents, a change is still noticed when the card is next opened. */
	struct playback playback = {.uevent_fd = uevent_open(), .choose_at = TIME_NEVER};
	synth_init(&playback.synth);
	while (!speaker->stopping) {
		if (playback.card.driver != NULL) {
			play_period(speaker, &playback);
			take_orders(speaker, &playback);
			continue;
		}
		/* In this order, no cue overtakes the choice of device that came before it. */
		ring_drain(&speaker->ring, &playback.synth, loop_now_ms());
		take_orders(speaker, &playback);
		if (!find_card(&playback)) {
			rest(speaker, &playback);
		}
	}
	card_close(&playback.card);
	close(playback.uevent_fd);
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
	thread_join_within(speaker->thread, JOIN_MS);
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
	speaker->needed |= cue->sound != NULL || cue->tune != NULL;
	if (cue->kind != CUE_EFFECT || !speaker->awaiting_card) {
		wake(speaker);
	}
}

void speaker_keep_awake(struct speaker *speaker, bool wanted) {
	if (wanted != speaker->keep_awake) {
		speaker->keep_awake = wanted;
		speaker->needed |= wanted;
		wake(speaker);
	}
}

struct audio_stats speaker_stats(const struct speaker *speaker) {
	return (struct audio_stats){speaker->underruns, speaker->buffer_ms};
}
