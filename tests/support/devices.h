/* Input devices as their drivers describe them. */
#ifndef TESTS_SUPPORT_DEVICES_H
#define TESTS_SUPPORT_DEVICES_H

#include "baudcade/input/input.h"

/* The buttons of an SNES-style pad. */
enum {
	SNES_X = 0x120,
	SNES_A,
	SNES_B,
	SNES_Y,
	SNES_L,
	SNES_R,
	SNES_SELECT = 0x128,
	SNES_START,
};

#define SNES_REST 127

struct input_device devices_keyboard(void);

/* Its d-pad is a hat and both kinds of button. */
struct input_device devices_xbox_pad(void);
struct input_device devices_playstation_pad(void);
struct input_device devices_snes_pad(uint32_t port);

/* An arcade encoder: twelve buttons from BTN_JOYSTICK, a hat, and a trigger on ABS_Z. */
struct input_device devices_unknown_pad(void);

/* One key, as the gpio-key overlay makes it. */
struct input_device devices_push_button(uint16_t code);

#endif
