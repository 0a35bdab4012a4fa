/* Any bytes as a fumen: what is accepted is a good position, and comes back from being written. */
#include <stdlib.h>
#include <string.h>

#include "baudcade/games/list.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *rows_of(const char *position) {
	const char *rows = strstr(position, "row");
	return rows != NULL ? rows : "";
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static char string[16384];
	static char again[GAME_POSITION_SIZE];
	const struct game *game = game_find("stack");
	struct game_setup setup;
	struct game_problem problem;
	game_setup_init(&setup, game, 0);
	TEXT_SET(string, "%.*s", (int)size, size > 0 ? (const char *)bytes : "");
	struct text text = TEXT_IN(setup.position);
	if (!game->notation->read(string, &text, &problem)) {
		return 0;
	}
	if (text.cut || !game_check_position(game, setup.position, &problem)) {
		abort();
	}
	void *state = calloc(1, game->state_size);
	void *writer = calloc(1, game->notation->writer_size);
	game->start(state, &setup, false);
	text = TEXT_IN(string);
	game->notation->write(writer, state, true, &text);
	text = TEXT_IN(again);
	if (!game->notation->read(string, &text, &problem) ||
	    strcmp(rows_of(again), rows_of(setup.position)) != 0) {
		abort();
	}
	free(writer);
	free(state);
	return 0;
}
