/* Before two people share one board: each presses a button to take a seat. */
#include <string.h>

#include "baudcade/console/state.h"
#include "baudcade/input/input_parts.h"
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/widgets.h"

#define CARD_COLUMNS 28
#define CARD_ROWS (UI_LAST_ROW - UI_FIRST_ROW + 1)
#define CARD_MARGIN 2
#define ICON_SCALE 7

static const struct sprite pad_icon = {
	21,
	10,
	"..........6.........."
	"..66666666666666666.."
	".6555555555555555556."
	"655522555555555775556"
	"655522555555555775556"
	"652222225555577557756"
	"652222225252577557756"
	"655522555555555775556"
	".6552255555555577556."
	"..66666666666666666..",
};

static const struct screen seats_screen;

static bool all_seated(const struct controls *controls) {
	return seating_find(&controls->seating, SOURCE_NONE) < 0;
}

/* A key belongs to the set that has it. Enter stands for whichever set is free. */
static int source_of_key(const struct ui *ui, const struct control *control) {
	const struct controls *controls = ui->controls;
	struct keymap keymap;
	keymap_load(&keymap, ui->settings, ui->selection.game);
	if (control->key == MENU_CONFIRM) {
		bool taken = seating_find(&controls->seating, SOURCE_KEYS) >= 0;
		return taken ? SOURCE_SECOND_KEYS : SOURCE_KEYS;
	}
	for (int source = SOURCE_KEYS; source <= SOURCE_SECOND_KEYS; source++) {
		if (keyboard_buttons(&keymap, &controls->seating, SEATS, source,
				     controls->latest_switch) != 0) {
			return source;
		}
	}
	return SOURCE_NONE;
}

/* The source of this press, if it has no seat yet. */
static int newcomer(const struct ui *ui, const struct control *control) {
	const struct controls *controls = ui->controls;
	int source = controls->latest_device;
	if (source == NO_DEVICE || control->key == MENU_UNPLUGGED ||
	    device_is_unknown(&controls->devices[source])) {
		return SOURCE_NONE;
	}
	if (keyboard_is_latest(controls)) {
		source = source_of_key(ui, control);
	}
	return seating_find(&controls->seating, source) < 0 ? source : SOURCE_NONE;
}

static bool take_control(struct ui *ui, const struct control *control) {
	struct controls *controls = ui->controls;
	int source = newcomer(ui, control);
	if (source != SOURCE_NONE && !all_seated(controls)) {
		seating_take(&controls->seating, source, source == SOURCE_SECOND_KEYS);
		ui_sound(ui, SOUND_JOIN);
		return true;
	}
	if (control->key == MENU_CONFIRM && all_seated(controls)) {
		screen_close(ui, &seats_screen);
		controls->pages.seated(ui);
		return true;
	}
	return false;
}

static const char *source_name(const struct controls *controls, int source) {
	if (source >= SOURCE_KEYS) {
		return "Keyboard";
	}
	return source == SOURCE_PUSH_BUTTONS ? "Push buttons"
					     : controls->devices[source].description.name;
}

static void draw_button(struct draw_list *list, const struct ui *ui, struct ui_box line, int source,
			int button) {
	const struct game *game = ui->selection.game;
	const char *label = game->buttons[button].label;
	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	if (game_uses_button(game, ui_selected_rules(ui), button)) {
		hints_name_button(ui->controls, game, SEATS, source, button, &text);
	}
	/* Names that do not fit are left out whole. */
	while (text_width(label) + text_width(keys) >= line.columns && strchr(keys, ' ') != NULL) {
		*strrchr(keys, ' ') = '\0';
	}
	draw_text(list, line.column, line.row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_text(list, line.column + line.columns, line.row, ALIGN_RIGHT, COLOUR_TEXT, "%s",
		  keys[0] != '\0' ? keys : "-");
}

static void draw_taken(struct draw_list *list, const struct ui *ui, struct ui_box card,
		       int source) {
	draw_text(list, card.column + card.columns / 2, card.row + 3, ALIGN_CENTRE, COLOUR_GOOD,
		  "%.*s", card.columns - 2, source_name(ui->controls, source));
	for (int button = 0; button < ui->selection.game->button_count; button++) {
		struct ui_box line = {card.column + 2, card.row + 5 + button, card.columns - 4, 1};
		draw_button(list, ui, line, source, button);
	}
}

/* The first set of keys is offered for the first seat that is free. */
static int keys_on_offer(const struct seating *seating, int seat) {
	bool second = seating_find(seating, SOURCE_KEYS) >= 0 ||
		      seating_find(seating, SOURCE_NONE) != seat;
	return second ? SOURCE_SECOND_KEYS : SOURCE_KEYS;
}

static void draw_free(struct draw_list *list, const struct ui *ui, struct ui_box card, int seat) {
	const struct controls *controls = ui->controls;
	int middle = card.column + card.columns / 2;
	draw_sprite(list, middle * FONT_WIDTH - pad_icon.width * ICON_SCALE / 2,
		    (card.row + 5) * FONT_HEIGHT, ICON_SCALE, &pad_icon, HUE_NIGHT, 0);
	draw_text(list, middle, card.row + 10, ALIGN_CENTRE, COLOUR_ACCENT, "Press any button");

	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	hints_name_button(controls, ui->selection.game, SEATS,
			  keys_on_offer(&controls->seating, seat), 0, &text);
	if (controls_count(controls, INPUT_KEYBOARD) > 0 && text.length > 0) {
		draw_text(list, middle, card.row + 11, ALIGN_CENTRE, COLOUR_DIM, "or the %.*s key",
			  (int)strcspn(keys, " "), keys);
	}
}

static void draw_seat(struct draw_list *list, const struct ui *ui, int seat) {
	static const enum hue hues[SEATS] = {HUE_CYAN, HUE_PINK};
	int source = ui->controls->seating.seats[seat].source;
	bool taken = source != SOURCE_NONE;
	int column = seat == 0 ? CARD_MARGIN : SCREEN_COLUMNS - CARD_MARGIN - CARD_COLUMNS;
	struct ui_box card = {column, UI_FIRST_ROW, CARD_COLUMNS, CARD_ROWS};
	ui_panel(list, card, taken ? COLOUR(hues[seat], 4) : COLOUR_EDGE);
	draw_banner(list, (column + CARD_COLUMNS / 2) * FONT_WIDTH, card.row * FONT_HEIGHT + 12,
		    ALIGN_CENTRE, 4, taken ? hues[seat] : HUE_GREY, "PLAYER %d", seat + 1);
	if (taken) {
		draw_taken(list, ui, card, source);
	} else {
		draw_free(list, ui, card, seat);
	}
}

static void draw(const struct ui *ui, struct draw_list *list) {
	ui_page(list, ui->selection.game->hue, "TAKE A SEAT");
	for (int seat = 0; seat < SEATS; seat++) {
		draw_seat(list, ui, seat);
	}
	if (all_seated(ui->controls)) {
		ui_help(list, "Both seats are taken.");
		UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Start"}, {MENU_BACK, "Back"});
	} else {
		ui_help(list, "Take a pad each, or share the keyboard.");
		UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Sit down"}, {MENU_BACK, "Back"});
	}
}

static const struct screen seats_screen = {.control = take_control, .draw = draw};

void seats_open(struct ui *ui, void (*then)(struct ui *ui)) {
	ui->controls->pages.seated = then;
	seating_clear(&ui->controls->seating);
	screen_open(ui, &seats_screen);
	struct keymap keymap;
	keymap_load(&keymap, ui->settings, ui->selection.game);
	for (int seat = 0; seat < SEATS; seat++) {
		if ((keymap.yielded & BIT(KEYS_PLAYER_1 + seat)) != 0) {
			ui_notify(ui, "Settings give player %d a key of player %d's: check yours",
				  SEATS - seat, seat + 1);
		}
	}
}
