#include "baudcade/ui/settings_screen.h"

#include <string.h>

#include "baudcade/ui/display_screen.h"
#include "baudcade/ui/doctor_screen.h"
#include "baudcade/ui/handling_screen.h"
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/launch.h"
#include "baudcade/ui/players_screen.h"
#include "baudcade/ui/widgets.h"

#define STARTS_MAX 64

static void open_name(struct ui *ui, int unused) {
	(void)unused;
	players_rename(ui, ui->profiles->current);
}

static void open_controls(struct ui *ui, int unused) {
	(void)unused;
	controls_menu_open(ui);
}

static void open_display(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &display_screen);
}

static void open_doctor(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &doctor_screen);
}

static void adjust_start(struct ui *ui, int id, int direction) {
	char starts[STARTS_MAX][SETTING_NAME_SIZE] = {"title"};
	int count = 1;
	int current = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int i = 0; i < game_mode_count(*game) && count < STARTS_MAX; i++) {
			TEXT_SET(starts[count], "%s:%s", (*game)->name, game_mode(*game, i).name);
			if (strcmp(starts[count], settings_text(ui->settings, id)) == 0) {
				current = count;
			}
			count += launch_is_possible(ui, game_mode(*game, i));
		}
	}
	ui_choose(ui, id, starts[(current + count + direction) % count]);
}

static void list_settings(const struct ui *ui, struct menu *menu) {
	handling_add_items(menu, handling_open);
	menu_add(menu, "Keys and pads", "Change any key, or teach a pad.", open_controls, 0);
	struct menu_item *name = menu_add_setting(menu, ui, SETTING_NAME);
	name->adjust = NULL;
	name->choose = open_name;
	name->help = "Renames the player whose handling and keys these are.";
	menu->items[0].group = "Player";
	menu_add_setting(menu, ui, SETTING_MUSIC)->group = "Sound";
	menu_add_setting(menu, ui, SETTING_EFFECTS);
	menu_add(menu, "Screen", "Margin and rotation, for a television or a panel.", open_display,
		 0)
		->group = "Picture";
	menu_add_setting(menu, ui, SETTING_PALETTE);
	menu_add_setting(menu, ui, SETTING_CALM);
	struct menu_item *start = menu_add_setting(menu, ui, SETTING_START);
	start->adjust = adjust_start;
	start->group = "Console";
	menu_add_setting(menu, ui, SETTING_DEMO_AFTER);
	menu_add_setting(menu, ui, SETTING_BLANK_AFTER);
	menu_add(menu, "Check this board", "Screen, input, sound and cable, and how to mend each.",
		 open_doctor, 0);
}

static void draw_settings(const struct ui *ui, struct draw_list *list) {
	static const enum hue samples[] = {HUE_RED,  HUE_ORANGE, HUE_YELLOW, HUE_GREEN,
					   HUE_CYAN, HUE_BLUE,   HUE_PURPLE};
	ui_menu_page(list, ui, HUE_TEAL, "Settings");
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	if (menu.items[cursor].adjust == NULL || menu.items[cursor].argument != SETTING_PALETTE) {
		return;
	}
	int count = (int)ARRAY_LENGTH(samples);
	for (int i = 0; i < count; i++) {
		draw_cell(list, SCREEN_WIDTH / 2 + (2 * i - count) * FONT_HEIGHT / 2,
			  (UI_HELP_ROW - 2) * FONT_HEIGHT + 10, FONT_HEIGHT, samples[i],
			  CELL_SOLID);
	}
}

const struct screen settings_screen = {.list = list_settings, .draw = draw_settings};
