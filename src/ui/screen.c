#include "baudcade/ui/screen.h"

#include <assert.h>

#include "baudcade/console/state.h"

static int find_level(const struct console *console, const struct screen *screen) {
	int level = console->screens.depth - 1;
	while (level >= 0 && console->screens.levels[level].screen != screen) {
		level--;
	}
	return level;
}

static void close_down_to(struct console *console, int depth) {
	while (console->screens.depth > depth) {
		const struct screen *screen =
			console->screens.levels[--console->screens.depth].screen;
		if (screen->leave != NULL) {
			screen->leave(console);
		}
	}
}

void screen_open(struct console *console, const struct screen *screen) {
	struct screen_stack *stack = &console->screens;
	assert(stack->depth < SCREEN_DEPTH_MAX);
	stack->levels[stack->depth].screen = screen;
	stack->levels[stack->depth++].cursor = 0;
	if (screen->enter != NULL) {
		screen->enter(console);
	}
}

void screen_close(struct console *console, const struct screen *screen) {
	if (screen_is_open(console, screen)) {
		close_down_to(console, find_level(console, screen));
	}
}

void screen_close_above(struct console *console, const struct screen *screen) {
	if (screen_is_open(console, screen)) {
		close_down_to(console, find_level(console, screen) + 1);
	}
}

const struct screen *screen_top(const struct console *console) {
	return console->screens.levels[console->screens.depth - 1].screen;
}

bool screen_is_open(const struct console *console, const struct screen *screen) {
	return find_level(console, screen) >= 0;
}

int screen_cursor(const struct console *console) {
	return console->screens.levels[console->screens.depth - 1].cursor;
}

void screen_set_cursor(struct console *console, int cursor) {
	console->screens.levels[console->screens.depth - 1].cursor = cursor;
}

int screen_menu(const struct console *console, struct menu *menu) {
	menu->count = 0;
	if (screen_top(console)->list != NULL) {
		screen_top(console)->list(console, menu);
	}
	return MAX(MIN(screen_cursor(console), menu->count - 1), 0);
}

static void work_menu(struct console *console, enum menu_key key) {
	struct menu menu;
	int cursor = screen_menu(console, &menu);
	if (menu.count == 0) {
		return;
	}
	const struct menu_item *item = &menu.items[cursor];
	if (key == MENU_UP || key == MENU_DOWN) {
		console_sound(console, SOUND_MOVE);
		screen_set_cursor(console,
				  (cursor + menu.count + (key == MENU_UP ? -1 : 1)) % menu.count);
	} else if (key == MENU_CONFIRM && item->choose != NULL) {
		console_sound(console, SOUND_CONFIRM);
		item->choose(console, item->argument);
	} else if ((key == MENU_LEFT || key == MENU_RIGHT || key == MENU_CONFIRM) &&
		   item->adjust != NULL) {
		item->adjust(console, item->argument, key == MENU_LEFT ? -1 : 1);
		console_sound(console, SOUND_MOVE);
	}
}

void screen_control(struct console *console, const struct control *control) {
	const struct screen *screen = screen_top(console);
	if (screen->control != NULL && screen->control(console, control)) {
		return;
	}
	if (control->key == MENU_BACK && console->screens.depth > 1) {
		console_sound(console, SOUND_BACK);
		screen_close(console, screen);
	} else {
		work_menu(console, control->key);
	}
}

struct menu_item *menu_add(struct menu *menu, const char *label, const char *help,
			   void (*choose)(struct console *console, int argument), int argument) {
	menu->count = MIN(menu->count + 1, MENU_ITEMS_MAX);
	struct menu_item *item = &menu->items[menu->count - 1];
	*item = (struct menu_item){.help = help, .argument = argument, .choose = choose};
	TEXT_SET(item->label, "%s", label);
	return item;
}

static void adjust_setting(struct console *console, int id, int direction) {
	const struct settings_entry *entry = &console->settings->entries[id];
	int32_t number = setting_step(&entry->setting, entry->number, direction);
	if (number != entry->number) {
		char value[SETTING_VALUE_SIZE];
		struct text text = TEXT_IN(value);
		setting_format(&entry->setting, number, &text);
		console_choose(console, id, value);
	}
}

struct menu_item *menu_add_setting(struct menu *menu, const struct console *console, int id) {
	const struct setting *setting = &console->settings->entries[id].setting;
	struct menu_item *item = menu_add(menu, setting->label, setting->help, NULL, id);
	item->adjust = adjust_setting;
	struct text value = TEXT_IN(item->value);
	text_add(&value, "%s", settings_text(console->settings, id));
	if (setting->unit != NULL && setting->choices == NULL) {
		text_add(&value, " %s", setting->unit);
	}
	return item;
}
