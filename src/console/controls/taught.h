/* The layouts that pads have been taught, by model, and the file that keeps them. */
#ifndef CONSOLE_CONTROLS_TAUGHT_H
#define CONSOLE_CONTROLS_TAUGHT_H

#include "layout.h"

/* Beyond this, the model that was taught longest ago is forgotten. */
#define TAUGHT_MAX 16

struct lesson {
	uint32_t model;
	uint16_t switches[PAD_BUTTONS];
};

struct taught {
	int count;
	struct lesson lessons[TAUGHT_MAX]; /* oldest first */
};

void taught_load(struct taught *taught, const struct storage *storage);
void taught_store(const struct taught *taught, const struct storage *storage);

/* Replaces any earlier lesson for the same model. */
void taught_add(struct taught *taught, const struct lesson *lesson);

/* Gives the layout the switches that this model was taught, if it was. */
void taught_apply(const struct taught *taught, uint32_t model, struct layout *layout);

#endif
