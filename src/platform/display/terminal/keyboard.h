/*
 * A terminal's keys, on their way to the console. It makes up for what a terminal does not tell:
 * whether a key is repeating, whether it is on the keypad, and whether Ctrl is part of the game.
 */
#ifndef PLATFORM_DISPLAY_KEYBOARD_H
#define PLATFORM_DISPLAY_KEYBOARD_H

#include "baudcade/platform/display.h"
#include "key_parser.h"

/* What the usual Ctrl chords ask for. A raw terminal makes no signals of them. */
enum keyboard_command {
	KEYBOARD_NONE,
	KEYBOARD_QUIT,
	KEYBOARD_SUSPEND,
	KEYBOARD_REPAINT,
};

/* Zero all but the display to start. */
struct keyboard {
	struct display *display;
	uint16_t control_key; /* the Ctrl key that was pressed last, if the terminal tells */

	uint16_t tapped; /* the latest tap */
	int64_t tapped_at;
	bool may_repeat; /* it has come twice, a repeat delay apart */
};

/* Takes a tap, a press or a release. */
enum keyboard_command keyboard_take(struct keyboard *keyboard, const struct terminal_event *key,
				    int64_t now);

#endif
