/* One device as the console knows it: which switches are on and, for a pad, which buttons. */
#ifndef INPUT_DEVICE_H
#define INPUT_DEVICE_H

#include "pad_mapping.h"

/* What is known of a pad when it is not there. */
struct identity {
	uint32_t model; /* the same for identical pads */
	uint32_t port;
};

struct device {
	enum input_kind kind; /* INPUT_OTHER while the place is empty */
	struct input_device description;
	struct identity identity;
	uint8_t switches[(SWITCHES + 7) / 8];
	bool used; /* since the menus or the game last took over */

	struct pad_mapping mapping; /* the description's, or one from the teaching screen */
	uint16_t fresh;             /* a switch that came on in the report under way */
	uint32_t held;              /* BIT() of each pad_button */
	uint32_t rolled; /* those of them that the thumb reached from another direction */
	/* Until these times, across and then up and down, a thumb is still on its way off. */
	int64_t leaving[2];
};

void device_init(struct device *device, const struct input_device *description);

/* It is a pad with no mapping. */
bool device_is_unknown(const struct device *device);

bool device_is_on(const struct device *device, uint16_t code);

/* Returns whether that changed it. */
bool device_set(struct device *device, uint16_t code, bool on);

/* Which end of an axis is on once it has this value, as input_axis_side(). */
int device_axis_side(const struct device *device, int axis, int32_t value);

/* BIT() of each pad_button that the switches now hold. */
uint32_t device_read_buttons(const struct device *device);

/* Moves one button of `held`. `along` is all that is held by the end of the same report. */
void device_press(struct device *device, int64_t now, enum pad_button button, uint32_t along);
void device_release(struct device *device, int64_t now, enum pad_button button);

/* BIT() of each of the game's buttons that these held buttons of the pad press. */
uint32_t device_game_buttons(const struct device *device, const struct game *game, uint32_t held);

#endif
