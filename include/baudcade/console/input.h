/*
 * Input as the shell reports it. Types and codes are evdev's, whatever the source: a terminal or a
 * window translates its keys to them.
 */
#ifndef BAUDCADE_CONSOLE_INPUT_H
#define BAUDCADE_CONSOLE_INPUT_H

#include <linux/input-event-codes.h>
#include <stdint.h>

#define INPUT_DEVICES_MAX 16

/* The keyboard of the terminal or window that shows the game. It needs no announcing. */
#define INPUT_DEVICE_HOST 0

struct input_report {
	int64_t time; /* on the console's clock */
	uint8_t device;
	uint16_t type; /* EV_KEY, EV_ABS or EV_SYN */
	uint16_t code;
	int32_t value; /* for a key, 1 is down and 0 is up; repeats are never reported */
};

#endif
