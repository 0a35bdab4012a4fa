/*
 * Screens, the stack that they stand on, and their menus. A screen is a constant; what it has to
 * remember lives in its module's part of the console. A menu is listed afresh for each use.
 */
#ifndef BAUDCADE_UI_SCREEN_H
#define BAUDCADE_UI_SCREEN_H

#include "baudcade/input/controls.h"

#define SCREEN_DEPTH_MAX 12
#define MENU_ITEMS_MAX 32

struct console;

struct menu_item {
	char label[48];
	char value[32];   /* shown at the right; may be empty */
	const char *help; /* shown for the item under the cursor; may be NULL */
	int argument;
	/* On Confirm. */
	void (*choose)(struct console *console, int argument);
	/* On Left (-1) and Right (+1), and on Confirm if there is no `choose`. */
	void (*adjust)(struct console *console, int argument, int direction);
};

struct menu {
	int count;
	struct menu_item items[MENU_ITEMS_MAX];
};

/* Only `draw` is required. */
struct screen {
	/* When it joins the stack and when it leaves it, not when another covers it. */
	void (*enter)(struct console *console);
	void (*leave)(struct console *console);
	/* Lists the menu, which the arrows and Confirm then work by themselves. */
	void (*list)(const struct console *console, struct menu *menu);
	/* Sees each control first. False passes it to the menu, where Back closes the screen. */
	bool (*control)(struct console *console, const struct control *control);
	/* Called on the top screen after each control or move of the clock. Returns a deadline. */
	int64_t (*tick)(struct console *console);
	void (*draw)(const struct console *console, struct draw_list *list);
	/* How many people's keys are the game's buttons, rather than menu keys. */
	int (*players)(const struct console *console);
	/* It takes `typed` characters, so accents and input methods should work. */
	bool expects_text;
};

struct screen_stack {
	int depth;
	struct {
		const struct screen *screen;
		int cursor;
	} levels[SCREEN_DEPTH_MAX];
};

void screen_open(struct console *console, const struct screen *screen);
/* Closes this screen and all that cover it, if it is on the stack. */
void screen_close(struct console *console, const struct screen *screen);
void screen_close_above(struct console *console, const struct screen *screen);
const struct screen *screen_top(const struct console *console);
bool screen_is_open(const struct console *console, const struct screen *screen);

/* Lists the top screen's menu, and returns the index of the item under the cursor. */
int screen_menu(const struct console *console, struct menu *menu);
int screen_cursor(const struct console *console);
void screen_set_cursor(struct console *console, int cursor);

/* Hands a control to the top screen. */
void screen_control(struct console *console, const struct control *control);

/* Each returns the item, for the caller to fill in further. A full menu reuses its last item. */
struct menu_item *menu_add(struct menu *menu, const char *label, const char *help,
			   void (*choose)(struct console *console, int argument), int argument);
/* A number or a choice from the settings table, saved whenever it is changed. */
struct menu_item *menu_add_setting(struct menu *menu, const struct console *console, int id);

#endif
