/* Any bytes as the scores, the choices, the players and a maze, with the screens that show them. */
#include <string.h>

#include "baudcade/saves/saved.h"
#include "support/console_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* With a true checksum, which chance would never find. */
static void save(struct console_fixture *fixture, const char *name, const uint8_t *bytes,
		 size_t size) {
	static char buffer[8192];
	struct storage storage = files_storage(&fixture->files);
	struct saved_file file = {name, 1};
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	text_add(&text, "%.*s\n", (int)MIN(size, sizeof(buffer) - SAVED_OVERHEAD), bytes);
	saved_store(&storage, &file, &text);
}

static void tap_and_look(struct console_fixture *fixture, const int *keys) {
	for (; *keys != 0; keys++) {
		console_fixture_tap(fixture, *keys);
		console_fixture_draw(fixture);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.start", "title");
	files_write(&fixture->files, "mazes/fuzz", bytes, size);
	const uint8_t *text = (const uint8_t *)files_find(&fixture->files, "mazes/fuzz")->bytes;
	save(fixture, "choices", text, size);
	save(fixture, "players", text, size);
	if (size % 8 == 0) {
		files_write(&fixture->files, "scores", bytes, size);
	} else {
		save(fixture, "scores", text, size);
	}
	console_fixture_start(fixture);
	static const int scores[] = {KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_ESC, 0};
	static const int replays[] = {KEY_RIGHT, KEY_ENTER, KEY_ENTER, KEY_ESC, 0};
	static const int maze[] = {KEY_ESC,   KEY_UP,   KEY_ENTER, KEY_ENTER,
				   KEY_ENTER, KEY_LEFT, KEY_ENTER, 0};
	static const int player[] = {KEY_UP,    KEY_ENTER, KEY_ENTER, KEY_DOWN,
				     KEY_ENTER, KEY_RIGHT, KEY_RIGHT, KEY_RIGHT,
				     KEY_ESC,   KEY_UP,    KEY_ENTER, 0};
	tap_and_look(fixture, player);
	tap_and_look(fixture, scores);
	tap_and_look(fixture, replays);
	tap_and_look(fixture, maze);
	console_fixture_destroy(fixture);
	return 0;
}
