#include "seat_page.h"

#include <string.h>

#include "baudcade/games/hud.h"
#include "baudcade/games/rivals.h"
#include "baudcade/gfx/icons.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/widgets.h"

#define MENU_COLUMN 3
#define MENU_COLUMNS 38
#define MENU_ROWS 9
#define KEYS_ROWS 4
#define CARD_LEFT 436
#define CARD_WIDTH 184
#define FACE_SCALE 4
#define FACE_Y 62
#define NAME_Y 100

struct seat_state {
	int seat;
	bool fixed;
};

static const struct screen seat_page;

static struct seat_state *state_of(const struct ui *ui) {
	return screen_state(ui, &seat_page);
}

static struct lineup_seat *shown_seat(struct ui *ui) {
	return &ui->lineup.seats[state_of(ui)->seat];
}

static void set_player(struct ui *ui, int seat, const char *name) {
	local_seats_set_person(ui, &ui->lineup, seat, name);
	local_seats_bind(ui, &ui->lineup);
}

void seat_step_player(struct ui *ui, int seat, int direction) {
	const char *name = ui->lineup.seats[seat].name;
	name = profiles_find(ui->profiles, name) != NULL ? name : NULL;
	do {
		name = profiles_step(ui->profiles, name, direction);
	} while (name != NULL && lineup_find(&ui->lineup, name) >= 0);
	set_player(ui, seat, name);
}

void seat_remove(struct ui *ui, int seat) {
	if (ui->lineup.seats[seat].rung == 0) {
		controls_remove_seat(ui->controls, lineup_person(&ui->lineup, seat));
	}
	lineup_remove(&ui->lineup, seat);
	local_seats_bind(ui, &ui->lineup);
}

/* The card. */

static void add_handicap(struct text *text, const struct setting *setting, int32_t value) {
	setting_format(setting, value, text);
	text_add(text, "%s", setting->unit != NULL && strcmp(setting->unit, "%") == 0 ? "%" : "");
}

/* One is spelt out. More have only their initials. */
static void add_handicaps(struct text *text, const struct game *game,
			  const struct game_seat *terms) {
	int count = 0;
	for (int i = 0; i < game->handicap_count; i++) {
		count += terms->handicaps[i] != game->handicaps[i].setting.initial;
	}
	for (int i = 0; i < game->handicap_count; i++) {
		const struct setting *setting = &game->handicaps[i].setting;
		if (terms->handicaps[i] != setting->initial) {
			text_add(text, count == 1 ? "%s%s " : "%s%.1s", text->length > 0 ? " " : "",
				 setting->name);
			add_handicap(text, setting, terms->handicaps[i]);
		}
	}
}

/* Which half of the keyboard is theirs, by the keys that move. */
static void draw_half(const struct ui *ui, struct draw_list *list, struct point at, int person) {
	char keys[SCREEN_COLUMNS];
	struct text text = TEXT_IN(keys);
	for (int button = 0; button < 2; button++) {
		char names[KEYS_TEXT_SIZE];
		struct text all = TEXT_IN(names);
		controls_button_name(ui->controls, ui->lineup.game, person, button, &all);
		text_add(&text, "%s%.*s", button > 0 ? " " : "", MIN((int)strcspn(names, " "), 6),
			 names);
	}
	icon_keys(list, (at.x + FONT_WIDTH / 2) / FONT_WIDTH - text_width(keys) / 2,
		  (at.y + FONT_HEIGHT / 2) / FONT_HEIGHT, ICON_KEY, keys, false);
}

static void draw_device(const struct ui *ui, struct draw_list *list, struct point at, int seat,
			int columns) {
	int rung = ui->lineup.seats[seat].rung;
	int person = lineup_person(&ui->lineup, seat);
	const char *device = controls_seat_name(ui->controls, person);
	if (rung > 0) {
		draw_text_at(list, at.x, at.y, ALIGN_CENTRE, COLOUR_TEXT, "Level %s",
			     rival_at(rung)->level);
	} else if (device == NULL) {
		draw_text_at(list, at.x, at.y, ALIGN_CENTRE, COLOUR_ACCENT, "Press a");
		draw_text_at(list, at.x, at.y + FONT_HEIGHT, ALIGN_CENTRE, COLOUR_ACCENT, "button");
	} else {
		draw_text_at(list, at.x, at.y, ALIGN_CENTRE, COLOUR_GOOD, "%.*s",
			     text_fit(device, columns), device);
	}
	if (rung == 0 && controls_seat_key_set(ui->controls, person) >= 0) {
		draw_half(ui, list, (struct point){at.x, at.y + FONT_HEIGHT}, person);
	}
}

enum hue seat_hue(const struct lineup *lineup, int seat) {
	int first = 0;
	while (first < seat &&
	       !game_are_allies(lineup->seats[first].terms.team, lineup->seats[seat].terms.team)) {
		first++;
	}
	return hud_seat_hue(first);
}

void seat_draw_card(const struct ui *ui, struct draw_list *list, struct area area, int seat,
		    bool arrows) {
	const struct lineup_seat *own = &ui->lineup.seats[seat];
	enum hue hue = seat_hue(&ui->lineup, seat);
	int x = (area.left + area.right) / 2;
	int width = area.right - area.left;
	char words[SCREEN_COLUMNS];
	ui_card(list, area, hue, COLOUR(hue, 4));
	draw_banner(list, area.left + 8, area.top + 8, ALIGN_LEFT, 2, hue, "%d", seat + 1);
	if (own->terms.team != 0) {
		draw_small(list, area.right - 8, area.top + 10, ALIGN_RIGHT, COLOUR(hue, 7),
			   "Team %c", 'A' + own->terms.team - 1);
	}
	lineup_name(&ui->lineup, seat, words);
	local_seats_draw_face(ui, list, (struct point){x, area.top + FACE_Y}, FACE_SCALE, words);
	for (int side = -1; side <= 1 && arrows && own->rung == 0; side += 2) {
		draw_text_at(list, x + side * 52, area.top + FACE_Y - FONT_HEIGHT / 2, ALIGN_CENTRE,
			     COLOUR(hue, 6), side < 0 ? GLYPH_LEFT : GLYPH_RIGHT);
	}
	ui_heading(list, (struct point){x, area.top + NAME_Y + 14}, width - 10, 3, hue, words);
	draw_device(ui, list, (struct point){x, area.top + NAME_Y + 30}, seat,
		    width / FONT_WIDTH - 1);
	struct text text = TEXT_IN(words);
	add_handicaps(&text, ui->lineup.game, &own->terms);
	draw_small(list, x, area.top + NAME_Y + 75, ALIGN_CENTRE, COLOUR_ACCENT, "%s", words);
}

/* The page. */

static void change_seat(struct ui *ui, int unused, int direction) {
	(void)unused;
	state_of(ui)->seat = (state_of(ui)->seat + ui->lineup.count + direction) % ui->lineup.count;
}

static void change_player(struct ui *ui, int unused, int direction) {
	(void)unused;
	seat_step_player(ui, state_of(ui)->seat, direction);
}

static void take_player(struct ui *ui, const char *name) {
	set_player(ui, state_of(ui)->seat, name);
}

static bool is_taken(const struct ui *ui, const char *name) {
	int seat = lineup_find(&ui->lineup, name);
	return seat >= 0 && seat != state_of(ui)->seat;
}

static void pick_player(struct ui *ui, int unused) {
	(void)unused;
	picker_open(ui, &(struct picker){"Who sits here?", shown_seat(ui)->name, take_player,
					 is_taken});
}

static void change_level(struct ui *ui, int unused, int direction) {
	(void)unused;
	shown_seat(ui)->rung = (uint8_t)CLAMP(shown_seat(ui)->rung + direction, 1, GAME_RUNGS);
}

/* The preset that a player's handling is, or -1. */
static int preset_of(const struct ui *ui, const char *name) {
	const struct game *game = ui->lineup.game;
	int32_t own[GAME_PARAMETERS_MAX];
	profiles_handling(ui->profiles, name, game, own);
	for (int preset = 0; preset < game->preset_count; preset++) {
		bool same = true;
		for (int i = 0; i < game->parameter_count; i++) {
			same &= !game->parameters[i].personal ||
				own[i] == game->presets[preset].parameters[i];
		}
		if (same) {
			return preset;
		}
	}
	return -1;
}

static void change_handling(struct ui *ui, int unused, int direction) {
	(void)unused;
	const struct game *game = ui->lineup.game;
	const char *name = shown_seat(ui)->name;
	int preset = (preset_of(ui, name) + game->preset_count + direction) % game->preset_count;
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			char value[SETTING_VALUE_SIZE];
			struct text text = TEXT_IN(value);
			setting_format(&game->parameters[i].setting,
				       game->presets[preset].parameters[i], &text);
			profiles_choose(ui->profiles, name, settings_option(ui->settings, game, i),
					value);
		}
	}
}

static void change_handicap(struct ui *ui, int handicap, int direction) {
	int32_t *value = &shown_seat(ui)->terms.handicaps[handicap];
	*value = setting_step(&ui->lineup.game->handicaps[handicap].setting, *value, direction);
}

static void leave_seat(struct ui *ui, int seat) {
	screen_close(ui, &seat_page);
	seat_remove(ui, seat);
}

static void list_person(const struct ui *ui, struct menu *menu, const char *name) {
	const struct game *game = ui->lineup.game;
	struct menu_item *item;
	if (!state_of(ui)->fixed) {
		item = menu_add(menu, "Player", "Choose to see them all, or to add one.",
				pick_player, 0);
		item->adjust = change_player;
		TEXT_SET(item->value, "%s", name);
	}
	if (game->preset_count == 0 ||
	    (game->fixed_handling_rules & BIT(ui_selected_rules(ui))) != 0) {
		return;
	}
	/* Values that a player has tuned are not to be lost to a passing thumb. */
	int preset = preset_of(ui, name);
	item = menu_add(menu, "Handling",
			preset >= 0 ? "How fast a held direction moves the piece."
				    : "This player has tuned it, under Settings.",
			NULL, 0);
	item->adjust = preset >= 0 ? change_handling : NULL;
	TEXT_SET(item->value, "%s", preset >= 0 ? game->presets[preset].name : "their own");
}

static void list_handicaps(const struct ui *ui, struct menu *menu, const struct game_seat *terms) {
	const struct game *game = ui->lineup.game;
	int goal = game_goal_under(game, ui_selected_rules(ui),
				   game_mode(game, ui->selection.mode).goal);
	for (int i = 0; i < game->handicap_count; i++) {
		const struct setting *setting = &game->handicaps[i].setting;
		if (goal == game->versus_goal || !game->handicaps[i].versus_only) {
			struct menu_item *item =
				menu_add(menu, setting->label, setting->help, NULL, i);
			struct text value = TEXT_IN(item->value);
			item->adjust = change_handicap;
			add_handicap(&value, setting, terms->handicaps[i]);
		}
	}
}

static void list_seat(const struct ui *ui, struct menu *menu) {
	const struct seat_state *state = state_of(ui);
	const struct lineup_seat *seat = &ui->lineup.seats[state->seat];
	struct menu_item *item =
		menu_add(menu, "Seat", "Left and Right go to the others.", NULL, 0);
	item->adjust = change_seat;
	TEXT_SET(item->value, "%d of %d", state->seat + 1, ui->lineup.count);
	if (seat->rung == 0) {
		list_person(ui, menu, seat->name);
	} else if (!state->fixed) {
		item = menu_add(menu, "Level", "Level 1 suits a beginner.", NULL, 0);
		item->adjust = change_level;
		TEXT_SET(item->value, "%s", rival_at(seat->rung)->level);
	}
	list_handicaps(ui, menu, &seat->terms);
	if (!state->fixed) {
		menu_add(menu, "Free this seat", NULL, leave_seat, state->seat);
	}
}

static void draw_seat(const struct ui *ui, struct draw_list *list) {
	int seat = state_of(ui)->seat;
	bool person = ui->lineup.seats[seat].rung == 0;
	struct ui_box box = {MENU_COLUMN, UI_FIRST_ROW, MENU_COLUMNS, MENU_ROWS};
	ui_page(list, ui->lineup.game->hue, "Change a seat");
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	seat_draw_card(ui, list,
		       area_at(CARD_LEFT, UI_FIRST_ROW * FONT_HEIGHT - FONT_HEIGHT / 2, CARD_WIDTH,
			       (MENU_ROWS + 1) * FONT_HEIGHT),
		       seat, false);
	box = (struct ui_box){MENU_COLUMN, UI_LAST_ROW + 1 - KEYS_ROWS,
			      SCREEN_COLUMNS - 2 * MENU_COLUMN, KEYS_ROWS};
	if (person) {
		ui_panel(list, box, COLOUR_EDGE);
		box.column++;
		ui_seat_buttons(list, ui->controls, box, ui->lineup.game, ui_selected_rules(ui),
				lineup_person(&ui->lineup, seat));
	}
	ui_menu_hints(list, ui);
}

static const struct screen seat_page = {
	.state_size = sizeof(struct seat_state), .list = list_seat, .draw = draw_seat};

void seat_page_open(struct ui *ui, int seat, bool fixed) {
	*(struct seat_state *)screen_open(ui, &seat_page) = (struct seat_state){seat, fixed};
}
