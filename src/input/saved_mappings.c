#include "baudcade/input/saved_mappings.h"

#include <string.h>

#include "pad_mapping.h"

static bool parse_v1(struct mapping_v1 *mapping, char *line) {
	int64_t number = 0;
	if (!text_to_number(text_next_word(&line), 0, UINT32_MAX, &number)) {
		return false;
	}
	mapping->model = (uint32_t)number;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		int least = (PAD_ESSENTIALS & BIT(button)) != 0 ? SWITCH_NONE + 1 : SWITCH_NONE;
		if (!text_to_number(text_next_word(&line), least, SWITCHES - 1, &number)) {
			return false;
		}
		mapping->switches[button] = (uint16_t)number;
	}
	return true;
}

static int find_line(const struct saved_mappings *saved, const struct sdl_mapping *line) {
	for (int i = 0; i < saved->count; i++) {
		if (sdl_mapping_same_pad(&saved->lines[i], line)) {
			return i;
		}
	}
	return -1;
}

static int find_device(const struct saved_mappings *saved, const struct input_device *device) {
	struct sdl_mapping line;
	sdl_mapping_describe(&line, device, &(struct pad_mapping){0});
	return find_line(saved, &line);
}

static void add_line(struct saved_mappings *saved, const struct sdl_mapping *line) {
	int earlier = find_line(saved, line);
	if (earlier >= 0 || saved->count == SAVED_MAPPINGS_MAX) {
		int gone = MAX(earlier, 0);
		saved->count--;
		memmove(&saved->lines[gone], &saved->lines[gone + 1],
			(size_t)(saved->count - gone) * sizeof(*line));
	}
	saved->lines[saved->count++] = *line;
}

void saved_mappings_parse(struct saved_mappings *saved, char *rest) {
	saved->count = saved->v1_count = 0;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		char unused[1];
		struct text problem = TEXT_IN(unused);
		struct sdl_mapping mapping;
		if (strchr(line, ',') == NULL) {
			saved->v1_count += saved->v1_count < SAVED_MAPPINGS_MAX &&
					   parse_v1(&saved->v1[saved->v1_count], line);
		} else if (sdl_mapping_parse(&mapping, line, &problem) == SDL_LINE_MAPPING) {
			add_line(saved, &mapping);
		}
	}
}

/* A line starts with its pad's GUID and name, by which other consoles' lines are left alone. */
static void store(const struct saved_mappings *saved, const struct sdl_mapping *mapping,
		  bool keep) {
	char line[SDL_MAPPING_LINE_SIZE];
	char key[SDL_MAPPING_LINE_SIZE];
	struct text text = TEXT_IN(line);
	sdl_mapping_format(mapping, &text);
	TEXT_SET(key, "%.*s%s,", (int)strcspn(line, ",") + 1, line, mapping->name);
	saved->put_line(saved->context, key, keep ? line : "");
}

bool saved_mappings_any(const struct saved_mappings *saved) {
	return saved->count + saved->v1_count > 0;
}

void saved_mappings_add(struct saved_mappings *saved, const struct input_device *device,
			const struct pad_mapping *mapping) {
	struct sdl_mapping line;
	sdl_mapping_describe(&line, device, mapping);
	if (saved->count == SAVED_MAPPINGS_MAX && find_line(saved, &line) < 0) {
		store(saved, &saved->lines[0], false);
	}
	add_line(saved, &line);
	store(saved, &line, true);
}

void saved_mappings_clear(struct saved_mappings *saved) {
	saved->count = saved->v1_count = 0;
	saved->put_line(saved->context, "", "");
}

void saved_mappings_migrate(struct saved_mappings *saved, const struct input_device *device) {
	for (int i = 0; i < saved->v1_count; i++) {
		if (saved->v1[i].model == pad_model(device) && find_device(saved, device) < 0) {
			struct pad_mapping mapping = {0};
			for (int button = 0; button < PAD_BUTTONS; button++) {
				mapping.switches[button][0] = saved->v1[i].switches[button];
			}
			saved_mappings_add(saved, device, &mapping);
		}
	}
}

void saved_mappings_apply(const struct saved_mappings *saved, const struct input_device *device,
			  struct pad_mapping *mapping) {
	int index = find_device(saved, device);
	struct pad_mapping own;
	if (index >= 0 && sdl_mapping_resolve(&saved->lines[index], device, &own)) {
		memcpy(mapping->switches, own.switches, sizeof(own.switches));
	}
}
