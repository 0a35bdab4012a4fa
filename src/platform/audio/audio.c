#include "baudcade/platform/audio.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "card.h"
#include "speaker.h"
#include "wav.h"

/* Each has a synthesiser of its own, because the card's clock is not the cues' clock. */
struct audio {
	struct speaker *speaker;
	struct wav *wav; /* or NULL */
};

struct audio *audio_create(struct output *wav_output, int64_t now) {
	struct audio *audio = calloc(1, sizeof(*audio));
	struct speaker *speaker = audio != NULL ? speaker_create() : NULL;
	if (speaker == NULL) {
		log_error("cannot set up the sound: %s", strerror(errno));
		free(audio);
		return NULL;
	}
	audio->speaker = speaker;
	if (wav_output != NULL) {
		audio->wav = wav_create(wav_output, now);
		if (audio->wav == NULL) {
			audio_destroy(audio, now);
			return NULL;
		}
	}
	return audio;
}

bool audio_destroy(struct audio *audio, int64_t now) {
	if (audio == NULL) {
		return true;
	}
	speaker_destroy(audio->speaker);
	bool written = audio->wav == NULL || wav_destroy(audio->wav, now);
	free(audio);
	return written;
}

void audio_use(struct audio *audio, const char *device) {
	speaker_use(audio->speaker, device);
}

void audio_keep_awake(struct audio *audio, bool wanted) {
	speaker_keep_awake(audio->speaker, wanted);
}

struct audio_stats audio_stats(const struct audio *audio) {
	return speaker_stats(audio->speaker);
}

void audio_cue(struct audio *audio, const struct cue *cue) {
	speaker_cue(audio->speaker, cue);
	if (audio->wav != NULL) {
		wav_cue(audio->wav, cue);
	}
}

void audio_probe(const char *device, struct audio_probe *probe) {
	struct card card = {0};
	int error = card_open(&card, device);
	card_close(&card);
	*probe = (struct audio_probe){.error = -error, .delay_ms = card.buffer_ms};
	TEXT_SET(probe->device, "%s", error == 0 ? card.name : device);
	if (error < 0) {
		probe->cause = card_cause(error);
		probe->remedy = card_remedy(error);
	}
}
