/*
 * The thread that plays cues on the card. It starts with the first sound, holds the card only
 * while there is something to hear, and otherwise sleeps.
 */
#ifndef PLATFORM_AUDIO_SPEAKER_H
#define PLATFORM_AUDIO_SPEAKER_H

#include "baudcade/synth/sound.h"

struct speaker;

/* Returns NULL, with errno set. */
struct speaker *speaker_create(void);

/* Waits only a moment for a thread that a device holds up, which then tidies up by itself. */
void speaker_destroy(struct speaker *speaker);

/* As audio_use() and audio_cue(). */
void speaker_use(struct speaker *speaker, const char *device);
void speaker_cue(struct speaker *speaker, const struct cue *cue);

#endif
