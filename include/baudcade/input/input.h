/*
 * Input as the shell reports it. Types and codes are evdev's, whatever the source: a terminal or a
 * window translates its keys to them.
 */
#ifndef BAUDCADE_INPUT_INPUT_H
#define BAUDCADE_INPUT_INPUT_H

#include <linux/input-event-codes.h>
#include <stdbool.h>
#include <stdint.h>

#include "baudcade/input/pads.h"

#define INPUT_DEVICES_MAX 16

/*
 * The keyboard of the terminal or window that shows the game. It needs no announcing; a shell that
 * has no such keyboard says that it has gone.
 */
#define INPUT_DEVICE_HOST 0

#define INPUT_NAME_SIZE 64

/* Sticks, triggers and hats. The axes beyond them belong to tablets and touch screens. */
#define INPUT_AXES (ABS_HAT3Y + 1)

enum input_kind {
	INPUT_OTHER, /* a mouse, a power button, an HDMI port: none of our business */
	INPUT_KEYBOARD,
	INPUT_PUSH_BUTTONS, /* some or all of the four arrows and Enter, and little else */
	INPUT_PAD,
};

/* An axis that the device lacks has min equal to max. */
struct input_axis {
	int32_t min, max;
	/* These only decide how SDL's mappings number the axes. */
	bool declared; /* though it may have no range */
	bool analogue; /* it has fuzz, a flat zone or a resolution */
};

/* -1 or 1 if the axis is pushed to that end, else 0. `before` is the last answer for it. */
int input_axis_side(const struct input_axis *axis, int before, int32_t value);

struct input_device {
	char name[INPUT_NAME_SIZE]; /* printable ASCII */
	uint16_t vendor, product, version, bus;
	/* A checksum of its serial number or its socket, which tells identical pads apart. */
	uint32_t port;
	bool keys[KEY_CNT];
	struct input_axis axes[INPUT_AXES];
	bool scan_codes; /* it reports MSC_SCAN, as all do whose keys hid-input.c has mapped */
	struct pad_mapping mapping; /* from the shell's mapping files; empty if they have none */
};

/* Judges by what the device can report, never by its name. */
enum input_kind input_device_kind(const struct input_device *device);

/*
 * A type of report that is not evdev's: on every keyboard, the key `code` at the level `value`
 * types `character`. A dead key's character is its combining accent, such as U+0301.
 */
#define INPUT_LAYOUT EV_CNT

enum input_level {
	INPUT_PLAIN,
	INPUT_SHIFT,
	INPUT_ALTGR,
	INPUT_LEVELS
};

/* The `character` of a press that is known to type nothing, or not yet: a control character. */
#define INPUT_TYPES_NOTHING 0x18

/* A pad's reports take effect together, at the EV_SYN that ends them. Keys need none. */
struct input_report {
	int64_t time; /* on the console's clock */
	uint8_t device;
	uint16_t type; /* EV_KEY, EV_ABS, EV_SYN or INPUT_LAYOUT */
	uint16_t code;
	int32_t value; /* for a key, 1 is down and 0 is up; repeats are never reported */
	/*
	 * What a key's press types under the keyboard's layout, in Unicode; 0 if that is
	 * unknown. A character from a key that has no code comes with KEY_RESERVED.
	 */
	uint32_t character;
};

/* What a key means at this moment. A terminal, which tells less than a keyboard, guesses by it. */
enum key_role {
	KEY_ROLE_NONE,
	KEY_ROLE_REPEATING, /* it moves or erases, and goes on while it is held */
	KEY_ROLE_SINGLE,    /* it acts once for each press */
};

#endif
