#include "support/store_fixture.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void on_message(void *context, const char *message) {
	struct store_fixture *console = context;
	if (message != NULL) {
		TEXT_SET(console->message, "%s", message);
		console->failing |= strstr(message, "Cannot save") != NULL;
		console->failing &= strstr(message, "works again") == NULL;
	}
}

void store_fixture_init(struct store_fixture *console, const char *folder) {
	*console = (struct store_fixture){.board = malloc(sizeof(*console->board))};
	bool ready = loop_init(&console->loop);
	console->store = store_create(
		&(struct store_options){folder, -1, &console->loop, on_message, console});
	assert(ready && console->store != NULL && console->board != NULL);
	console->storage = store_storage(console->store);
	console->storage.follow_history(console->store, console->board);
}

void store_fixture_finish(struct store_fixture *console) {
	store_destroy(console->store);
	loop_finish(&console->loop);
	free(console->board);
}

const char *store_fixture_read(struct store_fixture *console, const char *name) {
	if (console->storage.open(console->store, name) != STORAGE_OPEN) {
		return NULL;
	}
	int32_t size = console->storage.read(console->store, console->contents,
					     sizeof(console->contents) - 1);
	console->contents[MAX(size, 0)] = '\0';
	return console->contents;
}

const char *store_fixture_load(struct store_fixture *console, const char *name) {
	console->storage.load(console->store, name);
	while (console->storage.is_loading(console->store)) {
		loop_dispatch(&console->loop);
	}
	return store_fixture_read(console, name);
}

void store_fixture_settle(struct store_fixture *console) {
	store_fixture_load(console, "nothing");
}

struct score store_fixture_score(uint64_t id, uint32_t points, bool bot) {
	struct score score = {id,
			      "stack-marathon-modern",
			      .best = BEST_SCORE,
			      .points = points,
			      .bot = bot,
			      .name = "ANN"};
	TEXT_SET(score.replay, SCORES_REPLAY_FOLDER "%" PRIu64, id);
	return score;
}

void store_fixture_add(struct store_fixture *console, const struct score *score) {
	char entry[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	score_write(score, &text);
	console->storage.change(console->store, STORAGE_HISTORY_ADD, HISTORY_FILE, entry,
				text.length);
}
