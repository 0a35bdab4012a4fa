#include "baudcade/ui/display_screen.h"

#include "baudcade/ui/widgets.h"

#define TRIAL_MS 15000
#define QUARTER_TURNS 4
#define FRAME_THICKNESS 2

struct display_state {
	struct display_placement trial;
	int64_t revert_due; /* the trial is on until then */
};

static struct display_state *state_of(const struct ui *ui) {
	return screen_state(ui, &display_screen);
}

static bool is_on_trial(const struct ui *ui) {
	return screen_top(ui) == &display_screen && ui->now < state_of(ui)->revert_due;
}

struct display_placement display_screen_placement(const struct ui *ui) {
	return is_on_trial(ui) ? state_of(ui)->trial : settings_display_placement(ui->settings);
}

static void start_trial(struct ui *ui, struct display_placement placement) {
	bool changed =
		!display_placement_equal(placement, settings_display_placement(ui->settings));
	*state_of(ui) = (struct display_state){placement, ui->now + (changed ? TRIAL_MS : 0)};
}

static void enter_display(struct ui *ui) {
	state_of(ui)->revert_due = ui->now;
}

/* `auto` comes before 0. */
static void adjust_margin(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct display_placement placement = display_screen_placement(ui);
	int margin = (placement.has_margin ? placement.margin : -1) + direction;
	placement.has_margin = margin >= 0;
	placement.margin = CLAMP(margin, 0, DISPLAY_MARGIN_MAX);
	start_trial(ui, placement);
}

static void adjust_rotation(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct display_placement placement = display_screen_placement(ui);
	placement.quarter_turns =
		(placement.quarter_turns + QUARTER_TURNS + direction) % QUARTER_TURNS;
	start_trial(ui, placement);
}

/* As the settings file has it. */
static void format_value(struct display_placement placement, int id, struct text *text) {
	if (id == SETTING_DISPLAY_ROTATE) {
		text_add(text, "%d", placement.quarter_turns * 360 / QUARTER_TURNS);
	} else if (placement.has_margin) {
		text_add(text, "%d", placement.margin);
	} else {
		text_add(text, "auto");
	}
}

static void save_if_changed(struct ui *ui, struct display_placement placement, int id) {
	char value[SETTING_VALUE_SIZE];
	struct text text = TEXT_IN(value);
	format_value(placement, id, &text);
	if (!text_equal(value, settings_text(ui->settings, id))) {
		ui_choose(ui, id, value);
	}
}

static void keep(struct ui *ui, int unused) {
	(void)unused;
	struct display_placement placement = display_screen_placement(ui);
	save_if_changed(ui, placement, SETTING_DISPLAY_MARGIN);
	save_if_changed(ui, placement, SETTING_DISPLAY_ROTATE);
	screen_close(ui, &display_screen);
}

static struct menu_item *add_item(struct menu *menu, const struct ui *ui, int id,
				  const char *unit) {
	const struct setting *setting = &ui->settings->entries[id].setting;
	struct menu_item *item = menu_add(menu, setting->label, setting->help, keep, id);
	struct text value = TEXT_IN(item->value);
	format_value(display_screen_placement(ui), id, &value);
	text_add(&value, "%s", unit);
	return item;
}

static void list_display(const struct ui *ui, struct menu *menu) {
	const char *percent = display_screen_placement(ui).has_margin ? " %" : "";
	add_item(menu, ui, SETTING_DISPLAY_MARGIN, percent)->adjust = adjust_margin;
	add_item(menu, ui, SETTING_DISPLAY_ROTATE, " degrees")->adjust = adjust_rotation;
}

static int seconds_left(const struct ui *ui) {
	return (int)(ROUND_UP(state_of(ui)->revert_due - ui->now, 1000) / 1000);
}

/* The countdown's next second. */
static int64_t tick_display(struct ui *ui) {
	return is_on_trial(ui) ? state_of(ui)->revert_due - (seconds_left(ui) - 1) * 1000LL
			       : TIME_NEVER;
}

/* The picture's very edge, to show what a television crops. */
static void draw_edge(struct draw_list *list) {
	draw_frame(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, FRAME_THICKNESS, COLOUR_ACCENT);
}

static void draw_display(const struct ui *ui, struct draw_list *list) {
	struct ui_box box = {16, 10, SCREEN_COLUMNS - 32, 2};
	ui_page(list, HUE_TEAL, "Screen");
	ui_paragraph(list, (struct ui_box){8, 6, SCREEN_COLUMNS - 16, 2}, ALIGN_CENTRE, COLOUR_TEXT,
		     "Set the margin so that you can see all four sides of the yellow frame.");
	ui_panel(list, box, COLOUR_EDGE);
	const char *help = ui_menu(list, ui, box);
	draw_text(list, SCREEN_COLUMNS / 2, 13, ALIGN_CENTRE, COLOUR_DIM, "%s", help);
	bool trying = is_on_trial(ui);
	if (trying) {
		const char *confirm = controls_menu_name(ui->controls, MENU_CONFIRM);
		draw_text(list, SCREEN_COLUMNS / 2, 16, ALIGN_CENTRE, COLOUR_ACCENT,
			  "Press %s to keep this.", confirm != NULL ? confirm : "Confirm");
		draw_text(list, SCREEN_COLUMNS / 2, 17, ALIGN_CENTRE, COLOUR_TEXT,
			  "It reverts in %d s.", seconds_left(ui));
	}
	ui_help(list, "These do not apply in a window or a terminal.");
	UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_LEFT, "Change"},
		 {MENU_CONFIRM, "Keep"}, {MENU_BACK, trying ? "Revert" : "Back"});
	draw_edge(list);
}

const struct screen display_screen = {
	.state_size = sizeof(struct display_state),
	.enter = enter_display,
	.list = list_display,
	.tick = tick_display,
	.draw = draw_display,
};
