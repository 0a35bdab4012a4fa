/* Any bytes as the scores, the menus' choices and a maze, with the screens that show them. */
#include <string.h>

#include "../../src/console/saved.h"
#include "support/rig.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* With a true checksum, which chance would never find. */
static void save(struct rig *rig, const char *name, const uint8_t *bytes, size_t size) {
	static char buffer[8192];
	struct storage storage = files_storage(&rig->files);
	struct saved_file file = {name, 1};
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	text_add(&text, "%.*s\n", (int)MIN(size, sizeof(buffer) - SAVED_OVERHEAD), bytes);
	saved_store(&storage, &file, &text);
}

static void tap_and_look(struct rig *rig, const int *keys) {
	for (; *keys != 0; keys++) {
		rig_tap(rig, *keys);
		rig_draw(rig);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	struct rig *rig = rig_create();
	rig_set(rig, "console.start", "title");
	files_write(&rig->files, "mazes/fuzz", bytes, size);
	const uint8_t *text = (const uint8_t *)files_find(&rig->files, "mazes/fuzz")->bytes;
	save(rig, "choices", text, size);
	if (size % 8 == 0) {
		files_write(&rig->files, "scores", bytes, size);
	} else {
		save(rig, "scores", text, size);
	}
	rig_start(rig);
	static const int scores[] = {KEY_DOWN, KEY_ENTER, KEY_RIGHT, KEY_ESC, 0};
	static const int replays[] = {KEY_RIGHT, KEY_ENTER, KEY_ENTER, KEY_ESC, 0};
	static const int maze[] = {KEY_ESC,   KEY_UP,   KEY_ENTER, KEY_ENTER,
				   KEY_ENTER, KEY_LEFT, KEY_ENTER, 0};
	tap_and_look(rig, scores);
	tap_and_look(rig, replays);
	tap_and_look(rig, maze);
	rig_destroy(rig);
	return 0;
}
