#include "support/monkey.h"

#include <string.h>

#include "baudcade/ui/title_screen.h"

static const uint16_t keys[] = {
	KEY_LEFT,  KEY_RIGHT, KEY_UP,    KEY_DOWN,  KEY_LEFT, KEY_RIGHT,     KEY_DOWN, KEY_DOWN,
	KEY_ENTER, KEY_ENTER, KEY_ENTER, KEY_SPACE, KEY_ESC,  KEY_BACKSPACE, KEY_R,    KEY_TAB,
	KEY_Z,     KEY_C,     KEY_A,     KEY_D,     KEY_W,    KEY_SPACE,     KEY_ESC,
};

static bool is_on_quit(struct console *console) {
	struct menu menu;
	int cursor = screen_menu(console_ui(console), &menu);
	return screen_top(console_ui(console)) == &title_screen &&
	       strcmp(menu.items[cursor].label, "Quit") == 0;
}

int64_t monkey_act(struct console *console, struct rng *rng, int64_t now) {
	struct input_report report = {now, INPUT_DEVICE_HOST, EV_KEY, .value = 1};
	report.code = keys[rng_below(rng, ARRAY_LENGTH(keys))];
	if (is_on_quit(console)) {
		report.code = rng_below(rng, 2) == 0 ? KEY_LEFT : KEY_RIGHT;
	}
	console_input(console, &report);
	report.time += 1 + rng_below(rng, rng_below(rng, 20) == 0 ? 900 : 60);
	report.value = 0;
	console_input(console, &report);
	now = report.time + rng_below(rng, rng_below(rng, 40) == 0 ? 9000 : 200);
	console_advance(console, now);
	return now;
}
