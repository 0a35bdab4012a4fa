#include "wav.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/thread.h"
#include "baudcade/synth/synth.h"

#define SAMPLE_SIZE 2
#define FRAME_SIZE (SYNTH_CHANNELS * SAMPLE_SIZE)
/* Just under 2 GB, beyond which many readers take the format's sizes for negative. */
#define HOURS_MAX 3
#define LENGTH_MAX_MS (HOURS_MAX * INT64_C(3600000))

#define HEADER_SIZE 44
#define FORMAT_CHUNK_SIZE 16
#define FORMAT_PCM 1

struct wav {
	int64_t start;
	int queue[2]; /* a pipe of cues, which are small enough to pass through it whole */
	pthread_t thread;

	/* The thread's own, while it runs. */
	struct output *output;
	struct synth synth;
	int64_t length_ms;
	bool stopped; /* by a failure, or by the format's limit */
};

static void put_number(FILE *file, uint32_t number, size_t size) {
	uint32_t bytes = htole32(number);
	fwrite(&bytes, size, 1, file);
}

static void put_header(FILE *file, int64_t length_ms) {
	uint32_t data_size = (uint32_t)length_ms * SYNTH_SAMPLES_PER_MS * FRAME_SIZE;
	fputs("RIFF", file);
	put_number(file, HEADER_SIZE - 8 + data_size, 4); /* all that follows this field */
	fputs("WAVEfmt ", file);
	put_number(file, FORMAT_CHUNK_SIZE, 4);
	put_number(file, FORMAT_PCM, 2);
	put_number(file, SYNTH_CHANNELS, 2);
	put_number(file, SYNTH_RATE, 4);
	put_number(file, SYNTH_RATE * FRAME_SIZE, 4);
	put_number(file, FRAME_SIZE, 2);
	put_number(file, SAMPLE_SIZE * 8, 2);
	fputs("data", file);
	put_number(file, data_size, 4);
}

static void put_millisecond(struct wav *wav) {
	if (wav->length_ms == LENGTH_MAX_MS) {
		log_error("%s stops short: a WAV file holds at most %d hours", wav->output->name,
			  HOURS_MAX);
		wav->stopped = true;
		return;
	}
	int16_t samples[SYNTH_SAMPLES_PER_MS * SYNTH_CHANNELS];
	synth_render(&wav->synth, samples, 1);
	for (size_t i = 0; i < ARRAY_LENGTH(samples); i++) {
		samples[i] = (int16_t)htole16((uint16_t)samples[i]);
	}
	wav->stopped = output_write(wav->output, samples, sizeof(samples)) != 0;
	wav->length_ms++;
}

static void *run(void *context) {
	struct wav *wav = context;
	/* The longest length stands in for the real one in a pipe. */
	FILE *file = output_stream(wav->output);
	wav->stopped = file == NULL;
	if (file != NULL) {
		put_header(file, LENGTH_MAX_MS);
	}
	struct cue cue;
	while (read(wav->queue[0], &cue, sizeof(cue)) == sizeof(cue)) {
		while (!wav->stopped && wav->length_ms < cue.time - wav->start) {
			put_millisecond(wav);
		}
		synth_cue(&wav->synth, &cue);
	}
	while (!wav->stopped && synth_sounding(&wav->synth)) {
		put_millisecond(wav);
	}
	if (file != NULL && output_check(wav->output, fflush(file) == 0) == 0 &&
	    fseek(file, 0, SEEK_SET) == 0) {
		put_header(file, wav->length_ms);
		fseek(file, 0, SEEK_END);
	}
	output_flush(wav->output);
	return NULL;
}

struct wav *wav_create(struct output *output, int64_t now) {
	struct wav *wav = calloc(1, sizeof(*wav));
	if (wav == NULL || pipe2(wav->queue, O_CLOEXEC) < 0) {
		log_error("cannot set up --wav: %s", strerror(errno));
		free(wav);
		return NULL;
	}
	wav->output = output;
	wav->start = now;
	synth_init(&wav->synth);
	if (!thread_start(&wav->thread, "wav", run, wav)) {
		close(wav->queue[0]);
		close(wav->queue[1]);
		free(wav);
		return NULL;
	}
	return wav;
}

void wav_cue(struct wav *wav, const struct cue *cue) {
	while (write(wav->queue[1], cue, sizeof(*cue)) < 0 && errno == EINTR) {
	}
}

bool wav_destroy(struct wav *wav, int64_t now) {
	/* Stopping the music is the last cue, which carries the file up to this moment. */
	wav_cue(wav, &(struct cue){.time = now, .kind = CUE_TUNE});
	close(wav->queue[1]);
	pthread_join(wav->thread, NULL);
	close(wav->queue[0]);
	bool written = wav->output->error == 0;
	free(wav);
	return written;
}
