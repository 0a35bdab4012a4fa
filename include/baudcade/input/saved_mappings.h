/* The pad mappings that were made on the teaching screen, and the file `pads` that keeps them. */
#ifndef BAUDCADE_INPUT_SAVED_MAPPINGS_H
#define BAUDCADE_INPUT_SAVED_MAPPINGS_H

#include "baudcade/input/pad_mapping.h"
#include "baudcade/input/sdl_mapping.h"

/* Beyond this, the model that was mapped longest ago is forgotten. */
#define SAVED_MAPPINGS_MAX 16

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
	int count, v1_count;
	struct sdl_mapping lines[SAVED_MAPPINGS_MAX]; /* oldest first */
	struct mapping_v1 v1[SAVED_MAPPINGS_MAX];
};

void saved_mappings_load(struct saved_mappings *saved, const struct storage *storage);
bool saved_mappings_any(const struct saved_mappings *saved);

/* These change the file too. Adding replaces any earlier mapping for the same model. */
void saved_mappings_add(struct saved_mappings *saved, const struct storage *storage,
			const struct input_device *device, const struct pad_mapping *mapping);
void saved_mappings_clear(struct saved_mappings *saved, const struct storage *storage);

/* Gives a pad that has only a line of version 1 its line in SDL's format. */
void saved_mappings_migrate(struct saved_mappings *saved, const struct storage *storage,
			    const struct input_device *device);

/* Gives the mapping the switches that were saved for this model, if any were. */
void saved_mappings_apply(const struct saved_mappings *saved, const struct input_device *device,
			  struct pad_mapping *mapping);

#endif
