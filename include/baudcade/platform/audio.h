/*
 * Sound output: cues go in, and a sound card, a WAV file or both get the samples. The card has a
 * thread of its own, so no call here ever waits for it. No card means silence, not failure.
 */
#ifndef BAUDCADE_PLATFORM_AUDIO_H
#define BAUDCADE_PLATFORM_AUDIO_H

#include <stdbool.h>
#include <stdint.h>

#include "baudcade/platform/output.h"
#include "baudcade/synth/sound.h"

#define AUDIO_NAME_SIZE 128

struct audio;

/*
 * Opens no card and starts no thread. `wav_output` may be NULL, and is borrowed until
 * audio_destroy(); the file begins at `now` on the cues' clock. Returns NULL, having logged why.
 */
struct audio *audio_create(struct output *wav_output, int64_t now);

/*
 * Ends the WAV file at `now`, or once the last effect has died away. Returns false if the file
 * could not be written, having logged why. NULL is allowed.
 */
bool audio_destroy(struct audio *audio, int64_t now);

/*
 * Chooses the card: "auto", an ALSA name such as "hdmi:0", or "/dev/MrAudio". NULL, as at first,
 * lets go of the card and opens none. Repeating the same choice costs nothing.
 */
void audio_use(struct audio *audio, const char *device);

/*
 * Says whether someone may press a key at any moment. A television is deaf for the first second or
 * so of a stream, so meanwhile it is sent silence. No other device is. Repeating it costs nothing.
 */
void audio_keep_awake(struct audio *audio, bool wanted);

/* The card plays a cue at once, and the file at the cue's time. A fast replay may wait for that. */
void audio_cue(struct audio *audio, const struct cue *cue);

struct audio_stats {
	int underruns; /* since the start of the program */
	int buffer_ms; /* as the card last had it, or 0 if none has played */
};

struct audio_stats audio_stats(const struct audio *audio);

struct audio_probe {
	char device[AUDIO_NAME_SIZE]; /* the one that opened, or else the one asked for */
	int error;                    /* an errno value, or 0 */
	const char *cause;            /* why none did; NULL if one opened */
	const char *remedy;
	int delay_ms; /* the most that a sound waits in the buffer */
};

/* Opens the device as the game would, and closes it again, for `doctor`. May block. */
void audio_probe(const char *device, struct audio_probe *probe);

#endif
