/* The list from which the player picks the cable's port. */
#include "baudcade/netplay/cable_parts.h"
#include "baudcade/ui/widgets.h"

enum {
	PICK_AUTO = -1,
	PICK_OFF = -2
};

static void pick(struct ui *ui, int index) {
	const char *value = index == PICK_AUTO  ? "auto"
			    : index == PICK_OFF ? "off"
						: ui->cable->choices[index].path;
	ui_choose(ui, SETTING_LINK_PORT, value);
	screen_close(ui, &ports_screen);
}

static void list_ports(const struct ui *ui, struct menu *menu) {
	const struct cable *cable = ui->cable;
	menu_add(menu, "Automatic", "A Pi's pin header. On a MiSTer, pick a USB adapter.", pick,
		 PICK_AUTO);
	for (int i = 0; i < cable->choice_count; i++) {
		struct menu_item *item = menu_add(
			menu, cable->choices[i].name,
			"Pick only the cable's: opening a port can reset a device.", pick, i);
		TEXT_SET(item->value, "%s", cable->choices[i].kind);
	}
	menu_add(menu, "Off", "Open no port. An adapter that you plug in is listed here.", pick,
		 PICK_OFF);
}

static void draw_ports(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, HUE_CYAN, "Port");
}

const struct screen ports_screen = {.list = list_ports, .draw = draw_ports};
