/*
 * Writes cues to a WAV file, each at its own time, however fast or late they come. A thread does
 * the work, so a slow disk holds the caller up only once it is some thousands of cues behind.
 */
#ifndef PLATFORM_AUDIO_WAV_H
#define PLATFORM_AUDIO_WAV_H

#include <stdbool.h>

#include "baudcade/platform/output.h"
#include "baudcade/synth/sound.h"

struct wav;

/* As audio_create(), audio_destroy() and audio_cue(), but nothing may be NULL. */
struct wav *wav_create(struct output *output, int64_t now);
bool wav_destroy(struct wav *wav, int64_t now);
void wav_cue(struct wav *wav, const struct cue *cue);

#endif
