#include "support/long_replay.h"

#include <stdlib.h>

#define STEP_MS 500
#define STEPS_TO_AN_UNDO 20
#define UNDOS_MAX 8

static void add(struct long_replay *replay, const struct text *text) {
	files_storage(&replay->files)
		.change(&replay->files, STORAGE_RECORD_ADD, "", text->chars, text->length);
}

static void record(void *context, const struct match_event *event) {
	struct long_replay *replay = context;
	char line[REPLAY_LINE_SIZE];
	struct text text = TEXT_IN(line);
	replay_write_event(&text, &replay->match, event);
	add(replay, &text);
}

static void play(struct match *match, int64_t ms) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int64_t time = STEP_MS; time <= ms && !match->over; time += STEP_MS) {
		match_advance(match, match->now + STEP_MS);
		if (match->config.practice &&
		    (match->over || rng_below(&rng, STEPS_TO_AN_UNDO) == 0)) {
			for (uint32_t i = rng_below(&rng, UNDOS_MAX) + 1; i > 0; i--) {
				match_apply(match, &(struct match_event){.kind = MATCH_UNDO});
			}
			/* It had plans for a game that is no more. */
			match->config.game->bot.start(match->players[0].bot,
						      match->config.seats[0].rung, 1);
			match->players[0].bot_due = match->now + 1;
		}
	}
}

struct long_replay *long_replay_create(const struct match_config *config, int64_t ms) {
	struct long_replay *replay = calloc(1, sizeof(*replay));
	void *memory = calloc(1, match_memory_size());
	char buffer[REPLAY_HEADER_SIZE];
	struct text text = TEXT_IN(buffer);
	replay_write_header(&text, config);
	add(replay, &text);
	match_init(&replay->match, memory, (struct match_observer){replay, record});
	match_start(&replay->match, config);
	play(&replay->match, ms);
	text = TEXT_IN(buffer);
	replay_write_end(&text, &replay->match);
	add(replay, &text);

	struct storage storage = files_storage(&replay->files);
	storage.change(storage.context, STORAGE_RECORD_END, "replay", NULL, 0);
	storage.open(storage.context, "replay");
	replay_open(&replay->reader, storage.read, storage.context);
	replay->match.observer = (struct match_observer){0};
	timeline_start(&replay->timeline, &replay->reader, storage.seek, &replay->match);
	return replay;
}

void long_replay_destroy(struct long_replay *replay) {
	files_finish(&replay->files);
	free(replay->match.memory);
	free(replay);
}
