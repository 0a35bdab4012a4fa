/* Before two people share one board: each presses a button to take a seat. */
#include <string.h>

#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/ui.h"
#include "baudcade/ui/widgets.h"

#define CARD_COLUMNS 28
#define CARD_ROWS (UI_LAST_ROW - UI_FIRST_ROW + 1)
#define CARD_MARGIN 2

struct seats_page {
	void (*then)(struct ui *ui);
};

static const struct screen seats_screen;

static bool all_seated(const struct controls *controls) {
	return controls_seat_name(controls, 0) != NULL && controls_seat_name(controls, 1) != NULL;
}

static bool take_control(struct ui *ui, const struct control *control) {
	if (control->key != MENU_UNPLUGGED &&
	    controls_take_seat(ui->controls, ui->selection.game)) {
		ui_sound(ui, SOUND_JOIN);
		return true;
	}
	if (control->key == MENU_CONFIRM && all_seated(ui->controls)) {
		struct seats_page page = *(struct seats_page *)screen_state(ui, &seats_screen);
		screen_close(ui, &seats_screen);
		page.then(ui);
		return true;
	}
	return false;
}

static void draw_button(struct draw_list *list, const struct ui *ui, struct ui_box line, int seat,
			int button) {
	const struct game *game = ui->selection.game;
	const char *label = game->buttons[button].label;
	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	if (game_uses_button(game, ui_selected_rules(ui), button)) {
		controls_button_name(ui->controls, game, seat, button, &text);
	}
	/* Names that do not fit are left out whole. */
	while (text_width(label) + text_width(keys) >= line.columns && strchr(keys, ' ') != NULL) {
		*strrchr(keys, ' ') = '\0';
	}
	draw_text(list, line.column, line.row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	ui_keys(list, line.column + line.columns - MAX(text_width(keys), 1), line.row, keys, false);
}

static void draw_taken(struct draw_list *list, const struct ui *ui, struct ui_box card, int seat) {
	draw_text(list, card.column + card.columns / 2, card.row + 3, ALIGN_CENTRE, COLOUR_GOOD,
		  "%.*s", card.columns - 2, controls_seat_name(ui->controls, seat));
	for (int button = 0; button < ui->selection.game->button_count; button++) {
		struct ui_box line = {card.column + 2, card.row + 5 + button, card.columns - 4, 1};
		draw_button(list, ui, line, seat, button);
	}
}

static void draw_free(struct draw_list *list, const struct ui *ui, struct ui_box card, int seat) {
	const struct controls *controls = ui->controls;
	int middle = card.column + card.columns / 2;
	pictures_draw(list, (struct point){middle * FONT_WIDTH, (card.row + 6) * FONT_HEIGHT + 10},
		      6, "pad", HUE_GREY);
	draw_text(list, middle, card.row + 10, ALIGN_CENTRE, COLOUR_ACCENT, "Press any button");

	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	controls_seat_keys(controls, ui->selection.game, seat, &text);
	if (controls_count(controls, INPUT_KEYBOARD) > 0 && text.length > 0) {
		draw_text(list, middle, card.row + 11, ALIGN_CENTRE, COLOUR_DIM, "or the %.*s key",
			  (int)strcspn(keys, " "), keys);
	}
}

static void draw_seat(struct draw_list *list, const struct ui *ui, int seat) {
	static const enum hue hues[SEATS] = {HUE_CYAN, HUE_PINK};
	bool taken = controls_seat_name(ui->controls, seat) != NULL;
	int column = seat == 0 ? CARD_MARGIN : SCREEN_COLUMNS - CARD_MARGIN - CARD_COLUMNS;
	struct ui_box card = {column, UI_FIRST_ROW, CARD_COLUMNS, CARD_ROWS};
	ui_panel(list, card, taken ? COLOUR(hues[seat], 4) : COLOUR_EDGE);
	draw_banner(list, (column + CARD_COLUMNS / 2) * FONT_WIDTH, card.row * FONT_HEIGHT + 12,
		    ALIGN_CENTRE, 4, taken ? hues[seat] : HUE_GREY, "PLAYER %d", seat + 1);
	if (taken) {
		draw_taken(list, ui, card, seat);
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

static const struct screen seats_screen = {
	.state_size = sizeof(struct seats_page), .control = take_control, .draw = draw};

void seats_open(struct ui *ui, void (*then)(struct ui *ui)) {
	controls_clear_seats(ui->controls);
	struct seats_page *page = screen_open(ui, &seats_screen);
	page->then = then;
	uint32_t yielded =
		controls_bindings(ui->controls)->games[game_index(ui->selection.game)].yielded;
	for (int seat = 0; seat < SEATS; seat++) {
		if ((yielded & BIT(KEYS_PLAYER_1 + seat)) != 0) {
			ui_notify(ui, "Settings give player %d a key of player %d's: check yours",
				  SEATS - seat, seat + 1);
		}
	}
}
