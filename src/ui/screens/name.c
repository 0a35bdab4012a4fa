/* Entering a name, by typing or a letter at a time with the arrows. */
#include <string.h>

#include "baudcade/base/unicode.h"
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define SLOT_COLUMNS 5
#define SLOT_ROW 11

/* What Up and Down go through. */
static const char alphabet[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_'"
			       "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝß";

static void set_letters(struct name_memory *name, const char *letters) {
	for (int i = 0; i < NAME_LENGTH; i++) {
		name->letters[i] = *letters != '\0' ? utf8_next(&letters) : ' ';
	}
}

static void type(struct console *console, uint32_t letter) {
	struct name_memory *name = &console->memory.name;
	/* Space drops pieces, and may be pressed once too often. */
	if (!name->touched && letter == ' ') {
		return;
	}
	if (!name->touched) {
		set_letters(name, "");
	}
	name->touched = true;
	name->letters[screen_cursor(console)] = letter;
	screen_set_cursor(console, MIN(screen_cursor(console) + 1, NAME_LENGTH - 1));
}

static void erase(struct console *console) {
	struct name_memory *name = &console->memory.name;
	int cursor = screen_cursor(console);
	if (!name->touched) {
		set_letters(name, "");
	}
	cursor -= cursor > 0 && name->letters[cursor] == ' ';
	memmove(name->letters + cursor, name->letters + cursor + 1,
		(size_t)(NAME_LENGTH - 1 - cursor) * sizeof(name->letters[0]));
	name->letters[NAME_LENGTH - 1] = ' ';
	screen_set_cursor(console, cursor);
}

static void turn_letter(struct console *console, int direction) {
	uint32_t *letter = &console->memory.name.letters[screen_cursor(console)];
	int count = text_width(alphabet);
	int place = 0;
	for (const char *next = alphabet; *next != '\0' && utf8_next(&next) != *letter;) {
		place++;
	}
	const char *turned = alphabet + text_prefix(alphabet, (place + count + direction) % count);
	*letter = utf8_next(&turned);
}

static void confirm(struct console *console) {
	char letters[NAME_LENGTH * UTF8_SIZE_MAX];
	struct text text = TEXT_IN(letters);
	for (int i = 0; i < NAME_LENGTH; i++) {
		text_add_character(&text, console->memory.name.letters[i]);
	}
	char name[NAME_SIZE];
	bool good = name_set(name, letters);
	console_sound(console, good ? SOUND_CONFIRM : SOUND_REFUSE);
	if (good) {
		screen_close(console, screen_top(console));
		console->memory.name.then(console, name);
	}
}

static bool edit(struct console *console, enum menu_key key) {
	if (key == MENU_ERASE) {
		erase(console);
	} else if (key == MENU_UP || key == MENU_DOWN) {
		turn_letter(console, key == MENU_UP ? 1 : -1);
	} else if (key == MENU_LEFT || key == MENU_RIGHT) {
		int cursor = screen_cursor(console) + (key == MENU_LEFT ? -1 : 1);
		screen_set_cursor(console, CLAMP(cursor, 0, NAME_LENGTH - 1));
	} else {
		return false;
	}
	console->memory.name.touched = true;
	return true;
}

static bool control_name(struct console *console, const struct control *control) {
	if (name_character(control->typed) != 0) {
		type(console, name_character(control->typed));
	} else if (control->key == MENU_CONFIRM) {
		confirm(console);
		return true;
	} else if (!edit(console, control->key)) {
		return false;
	}
	console_sound(console, SOUND_MOVE);
	return true;
}

static void draw_slot(struct draw_list *list, int index, uint32_t letter, bool selected) {
	char bytes[UTF8_SIZE_MAX + 1] = "";
	utf8_encode(letter, bytes);
	int column = (SCREEN_COLUMNS - NAME_LENGTH * SLOT_COLUMNS) / 2 + index * SLOT_COLUMNS;
	int x = column * FONT_WIDTH;
	int y = SLOT_ROW * FONT_HEIGHT;
	draw_panel(list, x + 2, y, SLOT_COLUMNS * FONT_WIDTH - 4, 3 * FONT_HEIGHT,
		   selected ? COLOUR_ACCENT : COLOUR_EDGE);
	draw_banner(list, x + SLOT_COLUMNS * FONT_WIDTH / 2, y + 12, ALIGN_CENTRE, 5,
		    selected ? HUE_YELLOW : HUE_GREY, "%s", bytes);
	if (selected) {
		draw_text(list, column + SLOT_COLUMNS / 2, SLOT_ROW - 1, ALIGN_LEFT, COLOUR_ACCENT,
			  GLYPH_UP);
		draw_text(list, column + SLOT_COLUMNS / 2, SLOT_ROW + 3, ALIGN_LEFT, COLOUR_ACCENT,
			  GLYPH_DOWN);
	}
}

static void draw_record(const struct scores *scores, struct draw_list *list) {
	const struct score *score = scores_latest(scores);
	char result[SCREEN_COLUMNS];
	struct text text = TEXT_IN(result);
	tables_format(score, &text);
	draw_banner(list, SCREEN_WIDTH / 2, 110, ALIGN_CENTRE, 6, HUE_GREEN, "%s", result);
	draw_text(list, SCREEN_COLUMNS / 2, 8, ALIGN_CENTRE, COLOUR_TEXT,
		  "Number %d of the best %d", scores_place(scores, score), SCORES_BEST);
}

static void draw_name(const struct console *console, struct draw_list *list) {
	const struct name_memory *name = &console->memory.name;
	ui_page(list, HUE_YELLOW, name->for_record ? "High score" : "Your name");
	if (name->for_record) {
		draw_record(&console->scores, list);
	}
	for (int i = 0; i < NAME_LENGTH; i++) {
		draw_slot(list, i, name->letters[i], i == screen_cursor(console));
	}
	ui_help(list, "Type your name, or spell it with the arrows.");
	UI_HINTS(list, console, {MENU_UP, "Letter"}, {MENU_LEFT, "Move"}, {MENU_CONFIRM, "Done"},
		 {MENU_ERASE, "Erase"});
}

void name_open(struct console *console, bool for_record,
	       void (*then)(struct console *console, const char *name)) {
	static const struct screen name_screen = {
		.control = control_name, .draw = draw_name, .expects_text = true};
	console->memory.name = (struct name_memory){then, .for_record = for_record};
	set_letters(&console->memory.name, settings_text(console->settings, SETTING_NAME));
	screen_open(console, &name_screen);
}
