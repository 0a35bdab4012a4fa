#include "taught.h"

#include <inttypes.h>
#include <string.h>

#include "../saved.h"

/* A line is a model, then the switch of each pad_button. */
#define LINE_SIZE (sizeof("4294967295") + PAD_BUTTONS * sizeof("999"))
#define FILE_SIZE (TAUGHT_MAX * LINE_SIZE + SAVED_OVERHEAD)

static const struct saved_file file = {"pads", 1};

static bool parse_lesson(struct lesson *lesson, char *line) {
	int64_t number = 0;
	if (!text_to_number(text_next_word(&line), 0, UINT32_MAX, &number)) {
		return false;
	}
	lesson->model = (uint32_t)number;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		int least = (PAD_ESSENTIALS & BIT(button)) != 0 ? SWITCH_NONE + 1 : SWITCH_NONE;
		if (!text_to_number(text_next_word(&line), least, SWITCHES - 1, &number)) {
			return false;
		}
		lesson->switches[button] = (uint16_t)number;
	}
	return true;
}

void taught_load(struct taught *taught, const struct storage *storage) {
	char buffer[FILE_SIZE];
	char *rest = saved_load(storage, &file, buffer, sizeof(buffer));
	taught->count = 0;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		struct lesson lesson;
		if (parse_lesson(&lesson, line)) {
			taught_add(taught, &lesson);
		}
	}
}

void taught_store(const struct taught *taught, const struct storage *storage) {
	char buffer[FILE_SIZE];
	struct text text = saved_begin(&file, buffer, sizeof(buffer));
	for (int i = 0; i < taught->count; i++) {
		text_add(&text, "%" PRIu32, taught->lessons[i].model);
		for (int button = 0; button < PAD_BUTTONS; button++) {
			text_add(&text, " %d", taught->lessons[i].switches[button]);
		}
		text_add(&text, "\n");
	}
	saved_store(storage, &file, &text);
}

static int find_lesson(const struct taught *taught, uint32_t model) {
	for (int i = 0; i < taught->count; i++) {
		if (taught->lessons[i].model == model) {
			return i;
		}
	}
	return -1;
}

static void forget(struct taught *taught, int index) {
	taught->count--;
	memmove(&taught->lessons[index], &taught->lessons[index + 1],
		(size_t)(taught->count - index) * sizeof(struct lesson));
}

void taught_add(struct taught *taught, const struct lesson *lesson) {
	int earlier = find_lesson(taught, lesson->model);
	if (earlier >= 0 || taught->count == TAUGHT_MAX) {
		forget(taught, MAX(earlier, 0));
	}
	taught->lessons[taught->count++] = *lesson;
}

void taught_apply(const struct taught *taught, uint32_t model, struct layout *layout) {
	int index = find_lesson(taught, model);
	if (index < 0) {
		return;
	}
	memset(layout->switches, 0, sizeof(layout->switches));
	for (int button = 0; button < PAD_BUTTONS; button++) {
		layout->switches[button][0] = taught->lessons[index].switches[button];
	}
}
