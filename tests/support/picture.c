#include "support/picture.h"

#include <limits.h>
#include <stdlib.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/screenshot.h"
#include "support/test.h"

const struct canvas *picture_paint(const struct draw_list *list) {
	static struct canvas canvas;
	memset(&canvas, 0, sizeof(canvas));
	canvas_paint(&canvas, list);
	return &canvas;
}

void picture_save(const struct draw_list *list, const char *name) {
	const char *folder = getenv("BAUDCADE_PICTURES");
	if (folder != NULL) {
		char path[PATH_MAX];
		TEXT_SET(path, "%s/%s.png", folder, name);
		struct output output;
		output_init(&output, path);
		output.disposable = true;
		screenshot_write(picture_paint(list), &output);
		assert_int_equal(output_commit(&output), 0);
	}
}

void picture_check_frame(struct canvas *canvas, const struct draw_list *list) {
	assert_false(list->overflowed);
	canvas_paint(canvas, list);
	const struct canvas *whole = picture_paint(list);
	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		if (memcmp(canvas->pixels[y], whole->pixels[y], SCREEN_WIDTH) != 0) {
			fail_msg("row %d differs from a full repaint", y);
		}
	}
}

bool picture_shows(const struct draw_list *list, const char *words) {
	for (int i = 0; i < list->count; i++) {
		const struct draw_command *command = &list->commands[i];
		bool has_words = command->kind == DRAW_TEXT || command->kind == DRAW_BANNER;
		if (has_words && strstr(command->string, words) != NULL) {
			return true;
		}
	}
	return false;
}
