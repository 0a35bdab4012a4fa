/*
 * The thread that plays cues on the card. It holds the card only while there is something to hear
 * or a television to keep awake, and otherwise sleeps.
 */
#ifndef PLATFORM_AUDIO_SPEAKER_H
#define PLATFORM_AUDIO_SPEAKER_H

#include "baudcade/platform/audio.h"

struct speaker;

/* Returns NULL, with errno set. */
struct speaker *speaker_create(void);

/* Waits only a moment for a thread that a device holds up, which then tidies up by itself. */
void speaker_destroy(struct speaker *speaker);

/* As the audio_ functions of these names. */
void speaker_use(struct speaker *speaker, const char *device);
void speaker_cue(struct speaker *speaker, const struct cue *cue);
void speaker_keep_awake(struct speaker *speaker, bool wanted);
struct audio_stats speaker_stats(const struct speaker *speaker);

#endif
