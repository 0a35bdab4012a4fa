#include "baudcade/ui/name_screen.h"

#include <string.h>

#include "baudcade/base/unicode.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/widgets.h"

#define SLOT_COLUMNS 5
#define SLOT_ROW 11

/* What Up and Down go through. */
static const char alphabet[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_'"
			       "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝß";

static const struct screen name_screen;

struct name_state {
	void (*then)(struct ui *ui, const char *name);
	const char *title;
	bool for_high_score;
	bool touched;
	uint32_t letters[NAME_LENGTH]; /* padded with spaces */
};

static struct name_state *state_of(const struct ui *ui) {
	return screen_state(ui, &name_screen);
}

static void set_letters(struct name_state *name, const char *letters) {
	for (int i = 0; i < NAME_LENGTH; i++) {
		name->letters[i] = *letters != '\0' ? utf8_next(&letters) : ' ';
	}
}

static void type(struct ui *ui, uint32_t letter) {
	struct name_state *name = state_of(ui);
	/* Space drops pieces, and may be pressed once too often. */
	if (!name->touched && letter == ' ') {
		return;
	}
	if (!name->touched) {
		set_letters(name, "");
	}
	name->touched = true;
	name->letters[screen_cursor(ui)] = letter;
	screen_set_cursor(ui, MIN(screen_cursor(ui) + 1, NAME_LENGTH - 1));
}

static void erase(struct ui *ui) {
	struct name_state *name = state_of(ui);
	int cursor = screen_cursor(ui);
	if (!name->touched) {
		set_letters(name, "");
	}
	cursor -= cursor > 0 && name->letters[cursor] == ' ';
	memmove(name->letters + cursor, name->letters + cursor + 1,
		(size_t)(NAME_LENGTH - 1 - cursor) * sizeof(name->letters[0]));
	name->letters[NAME_LENGTH - 1] = ' ';
	screen_set_cursor(ui, cursor);
}

static void turn_letter(struct ui *ui, int direction) {
	uint32_t *letter = &state_of(ui)->letters[screen_cursor(ui)];
	int count = text_width(alphabet);
	int place = 0;
	for (const char *next = alphabet; *next != '\0' && utf8_next(&next) != *letter;) {
		place++;
	}
	const char *turned = alphabet + text_prefix(alphabet, (place + count + direction) % count);
	*letter = utf8_next(&turned);
}

static void confirm(struct ui *ui) {
	char letters[NAME_LENGTH * UTF8_SIZE_MAX];
	struct text text = TEXT_IN(letters);
	for (int i = 0; i < NAME_LENGTH; i++) {
		text_add_character(&text, state_of(ui)->letters[i]);
	}
	char name[NAME_SIZE];
	bool good = name_set(name, letters);
	ui_sound(ui, good ? SOUND_CONFIRM : SOUND_REFUSE);
	if (good) {
		void (*then)(struct ui *, const char *) = state_of(ui)->then;
		screen_close(ui, &name_screen);
		then(ui, name);
	}
}

static bool edit(struct ui *ui, enum menu_key key) {
	if (key == MENU_ERASE) {
		erase(ui);
	} else if (key == MENU_UP || key == MENU_DOWN) {
		turn_letter(ui, key == MENU_UP ? 1 : -1);
	} else if (key == MENU_LEFT || key == MENU_RIGHT) {
		int cursor = screen_cursor(ui) + (key == MENU_LEFT ? -1 : 1);
		screen_set_cursor(ui, CLAMP(cursor, 0, NAME_LENGTH - 1));
	} else {
		return false;
	}
	state_of(ui)->touched = true;
	return true;
}

static bool control_name(struct ui *ui, const struct control *control) {
	if (name_character(control->typed) != 0) {
		type(ui, name_character(control->typed));
	} else if (control->key == MENU_CONFIRM) {
		confirm(ui);
		return true;
	} else if (!edit(ui, control->key)) {
		return false;
	}
	ui_sound(ui, SOUND_MOVE);
	return true;
}

static void draw_slot(struct draw_list *list, int index, uint32_t letter, bool selected) {
	char bytes[UTF8_SIZE_MAX + 1] = "";
	utf8_write(letter, bytes);
	int column = (SCREEN_COLUMNS - NAME_LENGTH * SLOT_COLUMNS) / 2 + index * SLOT_COLUMNS;
	int x = column * FONT_WIDTH;
	int y = SLOT_ROW * FONT_HEIGHT;
	ui_card(list, area_at(x + 2, y, SLOT_COLUMNS * FONT_WIDTH - 4, 3 * FONT_HEIGHT),
		selected ? HUE_BLUE : HUE_NIGHT, selected ? COLOUR_ACCENT : COLOUR_EDGE);
	draw_banner(list, x + SLOT_COLUMNS * FONT_WIDTH / 2, y + 12, ALIGN_CENTRE, 5,
		    selected ? HUE_YELLOW : HUE_GREY, "%s", bytes);
	if (selected) {
		draw_text(list, column + SLOT_COLUMNS / 2, SLOT_ROW - 1, ALIGN_LEFT, COLOUR_ACCENT,
			  GLYPH_UP);
		draw_text(list, column + SLOT_COLUMNS / 2, SLOT_ROW + 3, ALIGN_LEFT, COLOUR_ACCENT,
			  GLYPH_DOWN);
	}
}

static void draw_high_score(const struct scores *scores, struct draw_list *list) {
	const struct score *score = scores_latest(scores);
	char result[SCREEN_COLUMNS];
	struct text text = TEXT_IN(result);
	ui_add_score(&text, score);
	draw_banner(list, SCREEN_WIDTH / 2, 110, ALIGN_CENTRE, 6, HUE_GREEN, "%s", result);
	draw_text(list, SCREEN_COLUMNS / 2, 8, ALIGN_CENTRE, COLOUR_TEXT,
		  "Number %d of the best %d", scores_place(scores, score), SCORES_BEST);
}

static void draw_name(const struct ui *ui, struct draw_list *list) {
	const struct name_state *name = state_of(ui);
	ui_page(list, HUE_YELLOW, name->title);
	if (name->for_high_score) {
		draw_high_score(ui->scores, list);
	}
	pictures_draw(list, (struct point){SCREEN_WIDTH / 2, name->for_high_score ? 356 : 140}, 5,
		      name->for_high_score ? "trophy" : "person",
		      name->for_high_score ? HUE_GOLD : HUE_CYAN);
	for (int i = 0; i < NAME_LENGTH; i++) {
		draw_slot(list, i, name->letters[i], i == screen_cursor(ui));
	}
	ui_help(list, "Type your name, or spell it with the arrows.");
	if (name->for_high_score) {
		draw_small(list, SCREEN_WIDTH / 2, (UI_HELP_ROW + 1) * FONT_HEIGHT + 4,
			   ALIGN_CENTRE, COLOUR_DIM,
			   "Pick a player on the title screen to skip this");
	}
	UI_HINTS(list, ui->controls, {MENU_UP, "Letter"}, {MENU_LEFT, "Move"},
		 {MENU_CONFIRM, "Done"}, {MENU_BACK, name->for_high_score ? "Skip" : "Back"},
		 {MENU_ERASE, "Erase"});
}

static const struct screen name_screen = {
	.state_size = sizeof(struct name_state),
	.control = control_name,
	.draw = draw_name,
	.expects_text = true,
};

void name_ask(struct ui *ui, const char *title, const char *start,
	      void (*then)(struct ui *ui, const char *name)) {
	struct name_state *name = screen_open(ui, &name_screen);
	*name = (struct name_state){then, title};
	set_letters(name, start);
}

void name_ask_for_score(struct ui *ui, const char *start,
			void (*then)(struct ui *ui, const char *name)) {
	name_ask(ui, "High score", start, then);
	state_of(ui)->for_high_score = true;
}
