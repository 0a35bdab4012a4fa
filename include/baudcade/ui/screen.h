/*
 * Screens, the stack that they stand on, and their menus. A screen is a constant; what it has to
 * remember is its state, which lives on the stack for as long as it does. A menu is listed afresh
 * for each use.
 */
#ifndef BAUDCADE_UI_SCREEN_H
#define BAUDCADE_UI_SCREEN_H

#include "baudcade/input/controls.h"

#define SCREEN_DEPTH_MAX 12
#define SCREEN_STATES_SIZE 65536 /* of all that are open at once */
#define MENU_ITEMS_MAX 32

struct ui;

struct menu_item {
	char label[48];
	char value[32];    /* shown at the right; may be empty */
	const char *help;  /* shown for the item under the cursor; may be NULL */
	const char *group; /* on the first item of each group, if any; "" draws only the line */
	uint8_t medal;     /* enum medal, shown beside the value */
	bool keys;         /* the value is the names of keys */
	int argument;
	/* On Confirm. */
	void (*choose)(struct ui *ui, int argument);
	/* On Left (-1) and Right (+1), and on Confirm if there is no `choose`. */
	void (*adjust)(struct ui *ui, int argument, int direction);
};

struct menu {
	int count;
	struct menu_item items[MENU_ITEMS_MAX];
};

/* Only `draw` is required. */
struct screen {
	size_t state_size; /* see screen_state() */
	/* When it joins the stack and when it leaves it, not when another covers it. */
	void (*enter)(struct ui *ui);
	void (*leave)(struct ui *ui);
	/* Lists the menu, which the arrows and Confirm then work by themselves. */
	void (*list)(const struct ui *ui, struct menu *menu);
	/* Sees each control first. False passes it to the menu, where Back closes the screen. */
	bool (*control)(struct ui *ui, const struct control *control);
	/* Called on the top screen after each control or move of the clock. Returns a deadline. */
	int64_t (*tick)(struct ui *ui);
	void (*draw)(const struct ui *ui, struct draw_list *list);
	/* How many people's keys are the game's buttons, rather than menu keys. */
	int (*players)(const struct ui *ui);
	/* It takes `typed` characters, so accents and input methods should work. */
	bool expects_text;
};

struct screen_stack {
	int depth;
	int64_t shown;   /* when the top one came up */
	int64_t touched; /* the same, or its latest control */
	struct {
		const struct screen *screen;
		int cursor;
		size_t state; /* its offset */
	} levels[SCREEN_DEPTH_MAX + 1];
	_Alignas(max_align_t) unsigned char states[SCREEN_STATES_SIZE];
};

/* Returns its state, for the opener to fill in further. */
void *screen_open(struct ui *ui, const struct screen *screen);
/* Of a screen that is open. It is zeroed before `enter`, and lasts until `leave` returns. */
void *screen_state(const struct ui *ui, const struct screen *screen);
/* Closes this screen and all that cover it, if it is on the stack. */
void screen_close(struct ui *ui, const struct screen *screen);
void screen_close_above(struct ui *ui, const struct screen *screen);
const struct screen *screen_top(const struct ui *ui);
bool screen_is_open(const struct ui *ui, const struct screen *screen);

/* Lists the top screen's menu, and returns the index of the item under the cursor. */
int screen_menu(const struct ui *ui, struct menu *menu);
int screen_cursor(const struct ui *ui);
void screen_set_cursor(struct ui *ui, int cursor);

/* Hands a control to the top screen. */
void screen_control(struct ui *ui, const struct control *control);

/* Each returns the item, for the caller to fill in further. A full menu reuses its last item. */
struct menu_item *menu_add(struct menu *menu, const char *label, const char *help,
			   void (*choose)(struct ui *ui, int argument), int argument);
/* A number or a choice from the settings table, saved whenever it is changed. */
struct menu_item *menu_add_setting(struct menu *menu, const struct ui *ui, int id);

#endif
