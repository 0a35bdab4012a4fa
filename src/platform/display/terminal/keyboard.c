#include "keyboard.h"

#include "../backend.h"

/* Systems start to repeat a held key after 200 to 1000 ms, and then send 11 to 50 a second. */
#define REPEAT_DELAY_MIN_MS 170
#define REPEAT_DELAY_MAX_MS 1100
#define REPEAT_PERIOD_MAX_MS 100

/*
 * A held key comes once, again after a delay, and then quickly. The first repeat cannot be told
 * from a second tap. Quick taps with no such delay before them are a player's.
 */
static bool is_repeat(struct keyboard *keyboard, uint16_t code, int64_t now) {
	int64_t gap = now - keyboard->tapped_at;
	bool again = code == keyboard->tapped && gap <= REPEAT_DELAY_MAX_MS;
	keyboard->may_repeat = again && (keyboard->may_repeat || gap >= REPEAT_DELAY_MIN_MS);
	keyboard->tapped = code;
	keyboard->tapped_at = now;
	return keyboard->may_repeat && gap < REPEAT_PERIOD_MAX_MS;
}

static bool has_role(const struct keyboard *keyboard, uint16_t code) {
	return code != 0 && display_key_role(keyboard->display, code) != KEY_ROLE_NONE;
}

/* While Ctrl is a button of the game, it and C are two buttons that happen to overlap. */
static enum keyboard_command command_of(const struct keyboard *keyboard,
					const struct terminal_event *key) {
	if (!key->control ||
	    (key->kind == TERMINAL_PRESS && has_role(keyboard, keyboard->control_key))) {
		return KEYBOARD_NONE;
	}
	switch (key->code) {
	case KEY_C:
	case KEY_BACKSLASH:
		return KEYBOARD_QUIT;
	case KEY_Z:
		return KEYBOARD_SUSPEND;
	case KEY_L:
		return KEYBOARD_REPAINT;
	default:
		return KEYBOARD_NONE;
	}
}

enum keyboard_command keyboard_take(struct keyboard *keyboard, const struct terminal_event *key,
				    int64_t now) {
	if (key->kind == TERMINAL_RELEASE) {
		display_key(keyboard->display, now, key->code, false);
		display_key(keyboard->display, now, key->twin, false);
		return KEYBOARD_NONE;
	}
	if (key->code == KEY_LEFTCTRL || key->code == KEY_RIGHTCTRL) {
		keyboard->control_key = key->code;
	}
	enum keyboard_command command = command_of(keyboard, key);
	if (command != KEYBOARD_NONE) {
		return command;
	}
	bool is_twin = !has_role(keyboard, key->code) && has_role(keyboard, key->twin);
	uint16_t code = is_twin ? key->twin : key->code;
	if (key->kind == TERMINAL_PRESS) {
		display_type(keyboard->display, now, code, key->character);
	} else if (!is_repeat(keyboard, code, now) ||
		   display_key_role(keyboard->display, code) != KEY_ROLE_SINGLE) {
		display_type(keyboard->display, now, code, key->character);
		display_key(keyboard->display, now, code, false);
	}
	return KEYBOARD_NONE;
}
