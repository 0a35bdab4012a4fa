/* The pad mappings that were made on the teaching screen, as lines of the file `pads`. */
#ifndef BAUDCADE_INPUT_SAVED_MAPPINGS_H
#define BAUDCADE_INPUT_SAVED_MAPPINGS_H

#include "baudcade/input/sdl_mapping.h"

/* Beyond this, the model that was mapped longest ago is forgotten. */
#define SAVED_MAPPINGS_MAX 16

/* The most that their lines come to. One of version 1 is a model, then each button's switch. */
#define SAVED_MAPPINGS_V1_SIZE (sizeof("4294967295") + PAD_BUTTONS * sizeof("999"))
#define SAVED_MAPPINGS_SIZE (SAVED_MAPPINGS_MAX * (SDL_MAPPING_LINE_SIZE + SAVED_MAPPINGS_V1_SIZE))

/*
 * A line of the file's version 1. It has only a checksum of the pad's name and ids, so it can be
 * put into SDL's format only when such a pad is plugged in. It is kept even then, because it also
 * covers that pad's other versions.
 */
struct mapping_v1 {
	uint32_t model;
	uint16_t switches[PAD_BUTTONS];
};

struct saved_mappings {
	/* Told of each change: the lines that start with `key` give way to `line`, which may be "".
	 */
	void (*put_line)(const void *context, const char *key, const char *line);
	const void *context;
	int count, v1_count;
	struct sdl_mapping lines[SAVED_MAPPINGS_MAX]; /* oldest first */
	struct mapping_v1 v1[SAVED_MAPPINGS_MAX];
};

void saved_mappings_parse(struct saved_mappings *saved, char *rest);
bool saved_mappings_any(const struct saved_mappings *saved);

/* Adding replaces any earlier mapping for the same model. */
void saved_mappings_add(struct saved_mappings *saved, const struct input_device *device,
			const struct pad_mapping *mapping);
void saved_mappings_clear(struct saved_mappings *saved);

/* Gives a pad that has only a line of version 1 its line in SDL's format. */
void saved_mappings_migrate(struct saved_mappings *saved, const struct input_device *device);

/* Gives the mapping the switches that were saved for this model, if any were. */
void saved_mappings_apply(const struct saved_mappings *saved, const struct input_device *device,
			  struct pad_mapping *mapping);

#endif
