#include "baudcade/ui/screen.h"

#include <assert.h>
#include <string.h>

#include "baudcade/ui/ui.h"

static int find_level(const struct ui *ui, const struct screen *screen) {
	int level = ui->screens.depth - 1;
	while (level >= 0 && ui->screens.levels[level].screen != screen) {
		level--;
	}
	return level;
}

static void close_down_to(struct ui *ui, int depth) {
	while (ui->screens.depth > depth) {
		const struct screen *screen = ui->screens.levels[--ui->screens.depth].screen;
		ui->screens.shown = ui->screens.touched = ui->now;
		if (screen->leave != NULL) {
			screen->leave(ui);
		}
	}
}

void *screen_open(struct ui *ui, const struct screen *screen) {
	struct screen_stack *stack = &ui->screens;
	int level = stack->depth++;
	size_t start = stack->levels[level].state;
	size_t end = start + ROUND_UP(screen->state_size, _Alignof(max_align_t));
	assert(level < SCREEN_DEPTH_MAX && end <= SCREEN_STATES_SIZE);
	stack->shown = stack->touched = ui->now;
	stack->levels[level].screen = screen;
	stack->levels[level].cursor = 0;
	stack->levels[level + 1].state = end;
	void *state = memset(stack->states + start, 0, screen->state_size);
	if (screen->enter != NULL) {
		screen->enter(ui);
	}
	return state;
}

void *screen_state(const struct ui *ui, const struct screen *screen) {
	int level = find_level(ui, screen);
	/* One that is leaving is just above the top. */
	level = level >= 0 ? level : ui->screens.depth;
	assert(ui->screens.levels[level].screen == screen);
	return (void *)(uintptr_t)(ui->screens.states + ui->screens.levels[level].state);
}

void screen_close(struct ui *ui, const struct screen *screen) {
	if (screen_is_open(ui, screen)) {
		close_down_to(ui, find_level(ui, screen));
	}
}

void screen_close_above(struct ui *ui, const struct screen *screen) {
	if (screen_is_open(ui, screen)) {
		close_down_to(ui, find_level(ui, screen) + 1);
	}
}

const struct screen *screen_top(const struct ui *ui) {
	return ui->screens.levels[ui->screens.depth - 1].screen;
}

bool screen_is_open(const struct ui *ui, const struct screen *screen) {
	return find_level(ui, screen) >= 0;
}

int screen_cursor(const struct ui *ui) {
	return ui->screens.levels[ui->screens.depth - 1].cursor;
}

void screen_set_cursor(struct ui *ui, int cursor) {
	ui->screens.levels[ui->screens.depth - 1].cursor = cursor;
}

int screen_menu(const struct ui *ui, struct menu *menu) {
	menu->count = 0;
	if (screen_top(ui)->list != NULL) {
		screen_top(ui)->list(ui, menu);
	}
	return MAX(MIN(screen_cursor(ui), menu->count - 1), 0);
}

static void work_menu(struct ui *ui, enum menu_key key) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	if (menu.count == 0) {
		return;
	}
	const struct menu_item *item = &menu.items[cursor];
	if (key == MENU_UP || key == MENU_DOWN) {
		ui_sound(ui, SOUND_MOVE);
		screen_set_cursor(ui,
				  (cursor + menu.count + (key == MENU_UP ? -1 : 1)) % menu.count);
	} else if (key == MENU_CONFIRM && item->choose != NULL) {
		ui_sound(ui, SOUND_CONFIRM);
		item->choose(ui, item->argument);
	} else if ((key == MENU_LEFT || key == MENU_RIGHT || key == MENU_CONFIRM) &&
		   item->adjust != NULL) {
		item->adjust(ui, item->argument, key == MENU_LEFT ? -1 : 1);
		ui_sound(ui, SOUND_MOVE);
	}
}

void screen_control(struct ui *ui, const struct control *control) {
	const struct screen *screen = screen_top(ui);
	ui->screens.touched = ui->now;
	if (screen->control != NULL && screen->control(ui, control)) {
		return;
	}
	if (control->key == MENU_BACK && ui->screens.depth > 1) {
		ui_sound(ui, SOUND_BACK);
		screen_close(ui, screen);
	} else {
		work_menu(ui, control->key);
	}
}

struct menu_item *menu_add(struct menu *menu, const char *label, const char *help,
			   void (*choose)(struct ui *ui, int argument), int argument) {
	menu->count = MIN(menu->count + 1, MENU_ITEMS_MAX);
	struct menu_item *item = &menu->items[menu->count - 1];
	*item = (struct menu_item){.help = help, .argument = argument, .choose = choose};
	TEXT_SET(item->label, "%s", label);
	return item;
}

static void adjust_setting(struct ui *ui, int id, int direction) {
	struct setting range;
	int32_t before = settings_fitted(ui->settings, id, &range);
	int32_t number = setting_step(&range, before, direction);
	if (number != before) {
		char value[SETTING_VALUE_SIZE];
		struct text text = TEXT_IN(value);
		setting_format(&range, number, &text);
		ui_choose(ui, id, value);
	}
}

struct menu_item *menu_add_setting(struct menu *menu, const struct ui *ui, int id) {
	const struct setting *setting = &ui->settings->entries[id].setting;
	struct menu_item *item = menu_add(menu, setting->label, setting->help, NULL, id);
	item->adjust = adjust_setting;
	struct text value = TEXT_IN(item->value);
	if (ui->settings->entries[id].text != NULL) {
		text_add(&value, "%s", settings_text(ui->settings, id));
	} else {
		setting_format(setting, settings_fitted(ui->settings, id, &(struct setting){0}),
			       &value);
	}
	if (setting->unit != NULL && setting->choices == NULL) {
		text_add(&value, text_equal(setting->unit, "%") ? "%s" : " %s", setting->unit);
	}
	return item;
}
