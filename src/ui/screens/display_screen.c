/*
 * Margin and rotation, tried out on the screen itself. A wrong one can hide the menu, so nothing is
 * saved until the player confirms it, and it reverts if they do not.
 */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define TRIAL_MS 15000
#define QUARTER_TURNS 4
#define FRAME_THICKNESS 2

static bool is_on_trial(const struct console *console) {
	return screen_top(console) == &display_screen &&
	       console->now < console->memory.display.revert_due;
}

struct display_layout console_display_layout(const struct console *console) {
	return is_on_trial(console) ? console->memory.display.trial
				    : settings_display_layout(console->settings);
}

static void end_trial(struct console *console) {
	console->memory.display.revert_due = console->now;
}

static void start_trial(struct console *console, struct display_layout layout) {
	console->memory.display = (struct display_memory){layout, console->now + TRIAL_MS};
	if (display_layout_equal(layout, settings_display_layout(console->settings))) {
		end_trial(console);
	}
}

/* `auto` comes before 0. */
static void adjust_margin(struct console *console, int unused, int direction) {
	(void)unused;
	struct display_layout layout = console_display_layout(console);
	int margin = (layout.has_margin ? layout.margin : -1) + direction;
	layout.has_margin = margin >= 0;
	layout.margin = CLAMP(margin, 0, DISPLAY_MARGIN_MAX);
	start_trial(console, layout);
}

static void adjust_rotation(struct console *console, int unused, int direction) {
	(void)unused;
	struct display_layout layout = console_display_layout(console);
	layout.quarter_turns = (layout.quarter_turns + QUARTER_TURNS + direction) % QUARTER_TURNS;
	start_trial(console, layout);
}

/* As the settings file has it. */
static void format_value(struct display_layout layout, int id, struct text *text) {
	if (id == SETTING_DISPLAY_ROTATE) {
		text_add(text, "%d", layout.quarter_turns * 360 / QUARTER_TURNS);
	} else if (layout.has_margin) {
		text_add(text, "%d", layout.margin);
	} else {
		text_add(text, "auto");
	}
}

static void save_if_changed(struct console *console, struct display_layout layout, int id) {
	char value[SETTING_VALUE_SIZE];
	struct text text = TEXT_IN(value);
	format_value(layout, id, &text);
	if (!text_equal(value, settings_text(console->settings, id))) {
		console_choose(console, id, value);
	}
}

static void keep(struct console *console, int unused) {
	(void)unused;
	struct display_layout layout = console_display_layout(console);
	save_if_changed(console, layout, SETTING_DISPLAY_MARGIN);
	save_if_changed(console, layout, SETTING_DISPLAY_ROTATE);
	screen_close(console, &display_screen);
}

static struct menu_item *add_item(struct menu *menu, const struct console *console, int id,
				  const char *unit) {
	const struct setting *setting = &console->settings->entries[id].setting;
	struct menu_item *item = menu_add(menu, setting->label, setting->help, keep, id);
	struct text value = TEXT_IN(item->value);
	format_value(console_display_layout(console), id, &value);
	text_add(&value, "%s", unit);
	return item;
}

static void list_display(const struct console *console, struct menu *menu) {
	const char *percent = console_display_layout(console).has_margin ? " %" : "";
	add_item(menu, console, SETTING_DISPLAY_MARGIN, percent)->adjust = adjust_margin;
	add_item(menu, console, SETTING_DISPLAY_ROTATE, " degrees")->adjust = adjust_rotation;
}

static int seconds_left(const struct console *console) {
	return (int)(ROUND_UP(console->memory.display.revert_due - console->now, 1000) / 1000);
}

/* The countdown's next second. */
static int64_t tick_display(struct console *console) {
	return is_on_trial(console)
		       ? console->memory.display.revert_due - (seconds_left(console) - 1) * 1000LL
		       : TIME_NEVER;
}

/* The picture's very edge, to show what a television crops. */
static void draw_edge(struct draw_list *list) {
	draw_frame(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, FRAME_THICKNESS, COLOUR_ACCENT);
}

static void draw_display(const struct console *console, struct draw_list *list) {
	struct ui_box box = {16, 10, SCREEN_COLUMNS - 32, 2};
	ui_page(list, HUE_TEAL, "Screen");
	ui_paragraph(list, (struct ui_box){8, 6, SCREEN_COLUMNS - 16, 2}, ALIGN_CENTRE, COLOUR_TEXT,
		     "Set the margin so that you can see all four sides of the yellow frame.");
	ui_panel(list, box, COLOUR_EDGE);
	const char *help = ui_menu(list, console, box);
	draw_text(list, SCREEN_COLUMNS / 2, 13, ALIGN_CENTRE, COLOUR_DIM, "%s", help);
	bool trying = is_on_trial(console);
	if (trying) {
		const char *confirm = controls_menu_name(console->controls, MENU_CONFIRM);
		draw_text(list, SCREEN_COLUMNS / 2, 16, ALIGN_CENTRE, COLOUR_ACCENT,
			  "Press %s to keep this.", confirm != NULL ? confirm : "Confirm");
		draw_text(list, SCREEN_COLUMNS / 2, 17, ALIGN_CENTRE, COLOUR_TEXT,
			  "It reverts in %d s.", seconds_left(console));
	}
	ui_help(list, "These do not apply in a window or a terminal.");
	UI_HINTS(list, console, {MENU_UP, "Move"}, {MENU_LEFT, "Change"}, {MENU_CONFIRM, "Keep"},
		 {MENU_BACK, trying ? "Revert" : "Back"});
	draw_edge(list);
}

const struct screen display_screen = {
	.enter = end_trial,
	.list = list_display,
	.tick = tick_display,
	.draw = draw_display,
};
