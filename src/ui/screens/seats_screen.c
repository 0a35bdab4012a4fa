/*
 * A card for each seat, over one menu that all share. A press takes a seat, and then Left and Right
 * pick that seat's player, so that everyone can do so at once. People sit before computers.
 */
#include "baudcade/ui/seats_screen.h"

#include <string.h>

#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/widgets.h"
#include "seat_page.h"

#define CARDS_LEFT 14
#define CARDS_TOP 90
#define CARD_HEIGHT 192
#define CARD_GAP 12
#define MENU_ROW 15
#define MENU_COLUMN 3
#define MENU_COLUMNS 29
#define KEYS_COLUMN 35
#define KEYS_COLUMNS 26
#define KEYS_LABEL_COLUMNS 12
#define PANEL_ROWS 5

struct seats_state {
	void (*then)(struct ui *ui);
	bool fixed;
	int most;
	int latest; /* the seat that was last taken or changed */
};

static const struct screen seats_screen;

static struct seats_state *state_of(const struct ui *ui) {
	return screen_state(ui, &seats_screen);
}

/* Why they cannot start yet, or NULL. */
static const char *obstacle(const struct ui *ui) {
	for (int person = 0; person < lineup_people(&ui->lineup); person++) {
		if (controls_seat_name(ui->controls, person) == NULL) {
			return "Each player presses a button, from left to right.";
		}
	}
	return ui->lineup.count < 2 ? "Take a pad each, share the keyboard, or add a computer."
				    : NULL;
}

/* Joining. */

/* When all seats are taken, a computer gives its own up. */
static bool join(struct ui *ui, bool other_half) {
	struct seats_state *state = state_of(ui);
	struct lineup *lineup = &ui->lineup;
	int people = lineup_people(lineup);
	int seat = controls_take_seat(ui->controls, lineup->game,
				      state->fixed ? people : state->most, other_half);
	if (seat < 0) {
		return false;
	}
	if (controls_seat_count(ui->controls) > people) {
		if (lineup->count == state->most) {
			lineup_remove(lineup, lineup->count - 1);
		}
		state->latest = other_half ? people : seat;
		local_seats_add_person(ui, lineup, state->latest,
				       profiles_for_seat(ui->profiles, people));
	}
	local_seats_bind(ui, lineup);
	ui_sound(ui, SOUND_JOIN);
	return true;
}

/* The keyboard also works the menu for those with pads, so not every key asks for a seat. */
static bool join_by(struct ui *ui, enum menu_key key) {
	if (controls_latest(ui->controls).kind != INPUT_KEYBOARD) {
		return join(ui, false);
	}
	if (key != MENU_CONFIRM) {
		return (key == MENU_NONE || key == MENU_LEFT || key == MENU_RIGHT) &&
		       join(ui, false);
	}
	bool seated = controls_latest_seat(ui->controls, ui->lineup.game) >= 0;
	return screen_cursor(ui) == 0 && (!seated || obstacle(ui) != NULL) && join(ui, true);
}

/* A pad gives up only its own seat while others sit. Returns false to close the screen. */
static bool back_out(struct ui *ui) {
	int seat = controls_latest_seat(ui->controls, ui->lineup.game);
	if (controls_latest(ui->controls).kind != INPUT_PAD || seat < 0 || state_of(ui)->fixed ||
	    lineup_people(&ui->lineup) == 1) {
		ui->lineup.count = 0;
		return false;
	}
	seat_remove(ui, seat);
	ui_sound(ui, SOUND_BACK);
	return true;
}

static bool control_seats(struct ui *ui, const struct control *control) {
	struct seats_state *state = state_of(ui);
	if (control->key == MENU_UNPLUGGED || join_by(ui, control->key)) {
		return true;
	}
	if (control->key == MENU_BACK) {
		return back_out(ui);
	}
	enum menu_key key = control->key != MENU_NONE
				    ? control->key
				    : controls_latest_sideways(ui->controls, ui->lineup.game);
	if (key != MENU_LEFT && key != MENU_RIGHT) {
		return false;
	}
	int seat = controls_latest_seat(ui->controls, ui->lineup.game);
	if (seat >= 0 && !state->fixed) {
		state->latest = seat;
		seat_step_player(ui, seat, key == MENU_LEFT ? -1 : 1);
		ui_sound(ui, SOUND_MOVE);
	}
	return true;
}

/* The menu. */

static void start(struct ui *ui, int unused) {
	(void)unused;
	if (obstacle(ui) != NULL) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	void (*then)(struct ui * ui) = state_of(ui)->then;
	ui->selection.lineup = ui->lineup;
	screen_close(ui, &seats_screen);
	then(ui);
}

static void add_computer(struct ui *ui, int unused) {
	(void)unused;
	if (ui->lineup.count == state_of(ui)->most) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	state_of(ui)->latest = ui->lineup.count;
	lineup_insert(&ui->lineup, ui->lineup.count, "",
		      settings_number(ui->settings, SETTING_CPU_LEVEL));
}

static void free_devices(struct ui *ui, int unused) {
	(void)unused;
	controls_set_seat_count(ui->controls, 0);
	controls_set_seat_count(ui->controls, lineup_people(&ui->lineup));
	screen_set_cursor(ui, 0);
}

static void change_teams(struct ui *ui, int unused) {
	(void)unused;
	lineup_next_teams(&ui->lineup);
}

static void toggle_auto_handicap(struct ui *ui, int unused) {
	(void)unused;
	ui_choose(ui, SETTING_AUTO_HANDICAP,
		  settings_number(ui->settings, SETTING_AUTO_HANDICAP) != 0 ? "off" : "on");
}

static void open_seat(struct ui *ui, int unused) {
	(void)unused;
	if (ui->lineup.count == 0) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	seat_page_open(ui, MIN(state_of(ui)->latest, ui->lineup.count - 1), state_of(ui)->fixed);
}

void seats_add_auto_handicap(struct menu *menu, const struct ui *ui) {
	if (ui->selection.game->handicap_count > 0 && !local_seats_are_coop(ui)) {
		menu_add_setting(menu, ui, SETTING_AUTO_HANDICAP);
	}
}

static void list_seats(const struct ui *ui, struct menu *menu) {
	const struct seats_state *state = state_of(ui);
	const char *help = state->fixed ? "Everyone is ready." : "Left and Right pick your player.";
	menu_add(menu, "Start", obstacle(ui) != NULL ? obstacle(ui) : help, start, 0);
	if (state->fixed) {
		menu_add(menu, "Change pads", "Each player presses a button again.", free_devices,
			 0);
	} else {
		menu_add(menu, "Add a computer", "It gives up its seat to a person.", add_computer,
			 0);
	}
	menu_add(menu, "Change a seat", "Its player or level, its handicaps and its keys.",
		 open_seat, 0);
	if (!state->fixed && state->most > 2 && !local_seats_are_coop(ui)) {
		struct menu_item *item =
			menu_add(menu, "Teams", "With three or four, a team wins or loses as one.",
				 change_teams, 0);
		struct text value = TEXT_IN(item->value);
		lineup_describe_teams(&ui->lineup, &value);
		text_add(&value, value.length == 0 ? "none" : "");
	}
	/* Left and Right belong to the cards. */
	int next = menu->count;
	seats_add_auto_handicap(menu, ui);
	menu->items[next].adjust = NULL;
	menu->items[next].choose = toggle_auto_handicap;
}

/* Drawing. */

static void draw_free(const struct ui *ui, struct draw_list *list, struct area area, bool next) {
	int x = (area.left + area.right) / 2;
	ui_card(list, area, HUE_NIGHT, COLOUR_EDGE);
	pictures_draw(list, (struct point){x, area.top + 62}, 4, "pad", HUE_GREY);
	if (!next) {
		draw_shade(list, area.left + 2, area.top + 2, area.right - area.left - 4,
			   CARD_HEIGHT - 4, 4);
		return;
	}
	draw_text_at(list, x, area.top + 110, ALIGN_CENTRE, COLOUR_ACCENT, "Press any");
	draw_text_at(list, x, area.top + 130, ALIGN_CENTRE, COLOUR_ACCENT, "button");

	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	controls_seat_keys(ui->controls, ui->lineup.game, &text);
	if (controls_count(ui->controls, INPUT_KEYBOARD) > 0 && text.length > 0) {
		draw_text_at(list, x, area.top + 150, ALIGN_CENTRE, COLOUR_DIM, "or key %.*s",
			     MIN((int)strcspn(keys, " "), 6), keys);
	}
}

/* Of whoever pressed last. The directions need no telling. */
static void draw_keys(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->lineup.game;
	int person = controls_latest_seat(ui->controls, game);
	struct ui_box line = {KEYS_COLUMN, MENU_ROW, KEYS_COLUMNS, PANEL_ROWS};
	ui_panel(list, line, person < 0 ? COLOUR_EDGE : COLOUR(seat_hue(&ui->lineup, person), 3));
	if (person < 0) {
		line.row++;
		ui_paragraph(list, line, ALIGN_CENTRE, COLOUR_DIM,
			     "Each seat takes a pad, the push buttons, or half of the keyboard.");
		return;
	}
	line.column += 1 + KEYS_LABEL_COLUMNS;
	line.columns -= 1 + KEYS_LABEL_COLUMNS;
	for (int i = 0; i < game->button_count && line.row < MENU_ROW + PANEL_ROWS; i++) {
		if (!game->buttons[i].direction) {
			draw_text(list, KEYS_COLUMN + 1, line.row, ALIGN_LEFT, COLOUR_DIM, "%s",
				  game->buttons[i].label);
			ui_button_keys(list, ui->controls, line, game, ui_selected_rules(ui),
				       person, i);
			line.row++;
		}
	}
}

static void draw_seats(const struct ui *ui, struct draw_list *list) {
	const struct seats_state *state = state_of(ui);
	int pitch = (SCREEN_WIDTH - 2 * CARDS_LEFT + CARD_GAP) / MAX(state->most, 3);
	int left = (SCREEN_WIDTH + CARD_GAP - state->most * pitch) / 2;
	ui_page(list, ui->selection.game->hue, "Take a seat");
	for (int seat = 0; seat < state->most; seat++) {
		struct area area =
			area_at(left + seat * pitch, CARDS_TOP, pitch - CARD_GAP, CARD_HEIGHT);
		if (seat < ui->lineup.count) {
			seat_draw_card(ui, list, area, seat, !state->fixed);
		} else {
			draw_free(ui, list, area, seat == ui->lineup.count);
		}
	}
	draw_keys(ui, list);
	struct ui_box box = {MENU_COLUMN, MENU_ROW, MENU_COLUMNS, PANEL_ROWS};
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	UI_HINTS(list, ui->controls, {MENU_UP, "Move"},
		 {state->fixed ? MENU_NONE : MENU_LEFT, "Player"}, {MENU_CONFIRM, "Choose"},
		 {MENU_BACK, "Back"});
}

static void leave_seats(struct ui *ui) {
	local_seats_bind(ui, NULL);
	if (state_of(ui)->fixed) {
		ui->lineup.count = 0;
	}
}

static const struct screen seats_screen = {
	.state_size = sizeof(struct seats_state),
	.leave = leave_seats,
	.list = list_seats,
	.control = control_seats,
	.draw = draw_seats,
};

static void open_with(struct ui *ui, struct seats_state state) {
	*(struct seats_state *)screen_open(ui, &seats_screen) = state;
	controls_set_seat_count(ui->controls, lineup_people(&ui->lineup));
	local_seats_bind(ui, &ui->lineup);
}

void seats_open(struct ui *ui, void (*then)(struct ui *ui)) {
	struct lineup *lineup = &ui->lineup;
	int most = local_seats_most(ui);
	lineup_set_game(lineup, ui->selection.game);
	open_with(ui, (struct seats_state){then, .most = most});
	for (int i = lineup->count - 1; i >= 0; i--) {
		bool gone =
			lineup->seats[i].rung == 0 && controls_seat_name(ui->controls, i) == NULL;
		if (gone || i >= most) {
			seat_remove(ui, i);
		}
	}
	for (int i = 0; i < lineup->count && local_seats_are_coop(ui); i++) {
		lineup->seats[i].terms.team = 0;
	}
	uint32_t yielded = controls_bindings(ui->controls)->games[game_index(lineup->game)].yielded;
	for (int half = 0; half < 2; half++) {
		if ((yielded & BIT(KEYS_PLAYER_1 + half)) != 0) {
			ui_notify(ui, "Settings give player %d a key of player %d's: check yours",
				  2 - half, half + 1);
		}
	}
}

void seats_open_fixed(struct ui *ui, void (*then)(struct ui *ui)) {
	ui->lineup = ui->selection.lineup;
	open_with(ui, (struct seats_state){then, true, ui->lineup.count});
}
