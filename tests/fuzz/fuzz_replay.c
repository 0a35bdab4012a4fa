/* Any bytes as a replay: read, and played for a little while. */
#include <stdlib.h>
#include <string.h>

#include "baudcade/match/replay.h"

#define PLAYED_MS 20000

struct input {
	const uint8_t *bytes;
	size_t size;
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static int32_t read_input(void *context, void *bytes, size_t size) {
	struct input *input = context;
	size = MIN(size, input->size);
	memcpy(bytes, input->bytes, size);
	input->bytes += size;
	input->size -= size;
	return (int32_t)size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static void *memory;
	static struct replay_reader reader;
	static struct match match;
	static struct draw_list list;
	memory = memory != NULL ? memory : calloc(1, match_memory_size());
	struct input input = {bytes, size};
	if (!replay_open(&reader, read_input, &input)) {
		return 0;
	}
	match_init(&match, memory, (struct match_observer){0});
	match_start(&match, &reader.config);
	for (; reader.step == REPLAY_EVENT; replay_next(&reader)) {
		match_advance(&match, MIN(reader.time, PLAYED_MS));
		match_apply(&match, &reader.event);
	}
	struct game_scene scene;
	match_scene(&match, match.config.viewer, &scene);
	draw_begin(&list, PALETTE_STANDARD);
	match.config.game->draw(&list, &scene);
	return 0;
}
