#include "baudcade/ui/picker_screen.h"

#include "art/players.h"
#include "baudcade/base/unicode.h"
#include "baudcade/ui/name_screen.h"
#include "baudcade/ui/widgets.h"

#define ACROSS 4
#define DOWN 2
#define CARD_COLUMNS 14
#define CARD_ROWS 8
#define FIRST_COLUMN ((SCREEN_COLUMNS - ACROSS * CARD_COLUMNS) / 2)
#define FIRST_ROW 4
#define FACE_SCALE 6

/* The cards are the players, then a guest, and last a new player. */

static const struct picker *picker_of(const struct ui *ui) {
	return screen_state(ui, &picker_screen);
}

static int count_cards(const struct ui *ui) {
	return ui->profiles->count + 2;
}

/* A screen above this one may have removed a player. */
static int cursor_of(const struct ui *ui) {
	return MIN(screen_cursor(ui), count_cards(ui) - 1);
}

static bool is_taken(const struct ui *ui, const char *name) {
	return name != NULL && picker_of(ui)->is_taken != NULL && picker_of(ui)->is_taken(ui, name);
}

static void point_at(struct ui *ui, const char *name) {
	const struct profile *profile = profiles_find(ui->profiles, name);
	screen_set_cursor(ui, profile != NULL ? (int)(profile - ui->profiles->list)
					      : ui->profiles->count);
}

static void pick(struct ui *ui, const char *name) {
	const struct picker picker = *picker_of(ui);
	if (is_taken(ui, name) && !picker.toggles) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	const struct profile copy = profiles_look(ui->profiles, name != NULL ? name : "");
	ui_sound(ui, SOUND_JOIN);
	if (!picker.stays_open && !picker.toggles) {
		screen_close(ui, &picker_screen);
	}
	picker.then(ui, name != NULL ? copy.name : NULL);
}

static void add_player(struct ui *ui, const char *name) {
	if (profiles_add(ui->profiles, name)) {
		point_at(ui, name);
		if (!is_taken(ui, name)) {
			pick(ui, name);
		}
	} else if (text_equal(name, PROFILE_GUEST)) {
		ui_notify(ui, PICKER_GUESTS_NAME);
	} else {
		ui_notify(ui, "A board holds %d players. Remove one first.", PROFILES_MAX);
	}
}

static int moved_cursor(int cursor, int count, enum menu_key key) {
	int rows = (count + ACROSS - 1) / ACROSS;
	if (key == MENU_LEFT || key == MENU_RIGHT) {
		return (cursor + count + (key == MENU_LEFT ? -1 : 1)) % count;
	}
	int row = (cursor / ACROSS + rows + (key == MENU_UP ? -1 : 1)) % rows;
	return MIN(row * ACROSS + cursor % ACROSS, count - 1);
}

static bool control_picker(struct ui *ui, const struct control *control) {
	enum menu_key key = control->key;
	int cursor = cursor_of(ui);
	if (key == MENU_LEFT || key == MENU_RIGHT || key == MENU_UP || key == MENU_DOWN) {
		ui_sound(ui, SOUND_MOVE);
		screen_set_cursor(ui, moved_cursor(cursor, count_cards(ui), key));
	} else if (key != MENU_CONFIRM) {
		return false;
	} else if (cursor == count_cards(ui) - 1) {
		ui_sound(ui, SOUND_CONFIRM);
		name_ask(ui, "New player", "", add_player);
	} else {
		pick(ui, cursor < ui->profiles->count ? ui->profiles->list[cursor].name : NULL);
	}
	return true;
}

void picker_draw_face(struct draw_list *list, struct point centre, int scale, struct profile look) {
	int half = PLAYER_FACE_DOTS * scale / 2;
	/* A terminal's dots are too coarse for a smaller one. */
	bool was = draw_decorate(list, scale < FACE_SCALE);
	draw_sprite(list, centre.x - half, centre.y - half, scale,
		    &player_faces[MIN(look.face, PROFILE_NO_FACE)], look.hue, 0);
	draw_decorate(list, was);
}

struct game_face picker_face(struct profile look) {
	return (struct game_face){look.face < PROFILE_NO_FACE ? &player_faces[look.face] : NULL,
				  look.hue};
}

static void draw_card(const struct ui *ui, struct draw_list *list, int card, int column, int row) {
	const struct profiles *profiles = ui->profiles;
	bool selected = card == cursor_of(ui);
	bool is_player = card < profiles->count;
	bool is_new = card == count_cards(ui) - 1;
	struct profile look =
		is_player ? profiles->list[card] : profiles_look(profiles, PROFILE_GUEST);
	bool taken = is_player && is_taken(ui, look.name);
	bool ticked = taken && picker_of(ui)->toggles;
	struct area area = area_at(column * FONT_WIDTH + 6, row * FONT_HEIGHT + 8,
				   CARD_COLUMNS * FONT_WIDTH - 12, CARD_ROWS * FONT_HEIGHT - 10);
	struct point centre = {(area.left + area.right) / 2, area.top + 70};
	ui_card(list, area,
		selected && is_player ? look.hue
		: selected            ? HUE_BLUE
		: ticked              ? HUE_GREEN
				      : HUE_NIGHT,
		selected ? COLOUR_ACCENT
		: ticked ? COLOUR_GOOD
			 : COLOUR_EDGE);
	if (selected) {
		draw_frame(list, area.left - 2, area.top - 2, area.right - area.left + 4,
			   area.bottom - area.top + 4, 2, COLOUR(HUE_YELLOW, 6));
	}
	if (is_new) {
		draw_rect(list, centre.x - 30, centre.y - 6, 60, 12, COLOUR(HUE_GREEN, 5));
		draw_rect(list, centre.x - 6, centre.y - 30, 12, 60, COLOUR(HUE_GREEN, 5));
	} else {
		picker_draw_face(list, centre, FACE_SCALE, look);
	}
	if (taken && !ticked) {
		draw_shade(list, area.left + 2, area.top + 2, area.right - area.left - 4, 116, 2);
	}
	if (taken ||
	    (picker_of(ui)->stays_open && !is_new && text_equal(look.name, profiles->current))) {
		draw_small(list, centre.x, area.top + 6, ALIGN_CENTRE, COLOUR_GOOD,
			   taken ? "In" : "Playing");
	}
	draw_text_at(list, centre.x, (row + CARD_ROWS - 1) * FONT_HEIGHT - 8, ALIGN_CENTRE,
		     selected ? COLOUR_ACCENT : COLOUR_TEXT, "%s",
		     is_player ? look.name
		     : is_new  ? "New player"
			       : "Guest");
}

static void draw_picker(const struct ui *ui, struct draw_list *list) {
	int count = count_cards(ui);
	int cursor = cursor_of(ui);
	int first = cursor / (ACROSS * DOWN) * ACROSS * DOWN;
	int across = MIN(count, ACROSS);
	ui_page(list, HUE_CYAN, picker_of(ui)->title);
	for (int i = first; i < MIN(count, first + ACROSS * DOWN); i++) {
		draw_card(ui, list, i,
			  FIRST_COLUMN + (2 * (i % ACROSS) + ACROSS - across) * CARD_COLUMNS / 2,
			  FIRST_ROW + (i - first) / ACROSS * CARD_ROWS +
				  (count <= ACROSS ? CARD_ROWS / 2 : 0));
	}
	if (first > 0) {
		draw_text(list, SCREEN_COLUMNS - 2, FIRST_ROW + 1, ALIGN_RIGHT, COLOUR_ACCENT,
			  GLYPH_UP);
	}
	if (first + ACROSS * DOWN < count) {
		draw_text(list, SCREEN_COLUMNS - 2, FIRST_ROW + DOWN * CARD_ROWS - 2, ALIGN_RIGHT,
			  COLOUR_ACCENT, GLYPH_DOWN);
	}
	if (picker_of(ui)->describe != NULL) {
		char line[SCREEN_COLUMNS * UTF8_SIZE_MAX];
		struct text text = TEXT_IN(line);
		picker_of(ui)->describe(ui, &text);
		draw_text(list, SCREEN_COLUMNS / 2, UI_HELP_ROW - 1, ALIGN_CENTRE, COLOUR_GOOD,
			  "%s", line);
	}
	bool toggles = picker_of(ui)->toggles;
	ui_help(list, cursor == count - 1             ? "All that it takes is a name."
		      : cursor >= ui->profiles->count ? "A guest has the usual handling and keys."
		      : toggles ? "Choose a player to put them in, or to take them out."
				: "Each player has their own handling, keys "
				  "and records.");
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Move"}, {MENU_CONFIRM, "Choose"},
		 {MENU_BACK, toggles ? "Done" : "Back"});
}

const struct screen picker_screen = {
	.state_size = sizeof(struct picker), .control = control_picker, .draw = draw_picker};

void picker_open(struct ui *ui, const struct picker *picker) {
	const struct profile start =
		profiles_look(ui->profiles, picker->start != NULL ? picker->start : "");
	profiles_refresh(ui->profiles);
	struct picker *state = screen_open(ui, &picker_screen);
	*state = *picker;
	state->start = NULL;
	if (picker->start != NULL) {
		point_at(ui, start.name);
	}
}
