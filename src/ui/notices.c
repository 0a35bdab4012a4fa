#include "baudcade/ui/notices.h"

#include <string.h>

#include "baudcade/ui/widgets.h"

#define NOTICE_MS 8000
#define NOTICE_COLUMNS 60

void notices_add(struct notices *notices, int64_t now, const char *text) {
	for (int i = 0; i < notices->count; i++) {
		if (strcmp(notices->texts[i], text) == 0) {
			return;
		}
	}
	if (notices->count == 0) {
		notices->until = now + NOTICE_MS;
	}
	if (notices->count < NOTICES_MAX) {
		TEXT_SET(notices->texts[notices->count], "%s", text);
		notices->count++;
	}
}

void notices_tick(struct notices *notices, int64_t now) {
	if (now >= notices_deadline(notices)) {
		notices->count--;
		memmove(notices->texts, notices->texts + 1, (size_t)notices->count * NOTICE_SIZE);
		notices->until = now + NOTICE_MS;
	}
}

int64_t notices_deadline(const struct notices *notices) {
	return notices->count > 0 ? notices->until : TIME_NEVER;
}

void notices_draw(const struct notices *notices, struct draw_list *list) {
	if (notices->count == 0) {
		return;
	}
	int rows = ui_paragraph_rows(notices->texts[0], NOTICE_COLUMNS);
	struct ui_box box = {(SCREEN_COLUMNS - NOTICE_COLUMNS) / 2, SCREEN_ROWS - rows,
			     NOTICE_COLUMNS, rows};
	int top = box.row * FONT_HEIGHT;
	draw_rect(list, 0, top, SCREEN_WIDTH, rows * FONT_HEIGHT, COLOUR(HUE_ORANGE, 1));
	draw_rect(list, 0, top - 2, SCREEN_WIDTH, 2, COLOUR(HUE_ORANGE, 4));
	ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, notices->texts[0]);
}
