#include "baudcade/ui/widgets.h"

#include <inttypes.h>

#define HEADER_HEIGHT 72
#define TITLE_SCALE 5
#define TRIM_CELL 8
#define MESSAGE_COLUMNS 60
#define HINT_GAP 2
#define BUTTON_LABEL_COLUMNS 13

/* In capitals, as large as fits. */
static void draw_heading(struct draw_list *list, int centre_y, int columns, enum hue hue,
			 const char *heading) {
	char capitals[SCREEN_COLUMNS];
	TEXT_SET(capitals, "%s", heading);
	text_make_upper(capitals);
	int dots = BANNER_DOTS_WIDE * MAX(text_width(capitals), 1);
	int scale = MIN(TITLE_SCALE, columns * FONT_WIDTH / dots);
	draw_banner(list, SCREEN_WIDTH / 2, centre_y - scale * BANNER_DOTS_HIGH / 2, ALIGN_CENTRE,
		    scale, hue, "%s", capitals);
}

void ui_page(struct draw_list *list, enum hue hue, const char *title) {
	draw_rect(list, 0, 0, SCREEN_WIDTH, HEADER_HEIGHT, COLOUR_FIELD);
	for (int x = 0; x < SCREEN_WIDTH; x += TRIM_CELL) {
		bool middle = x >= SCREEN_WIDTH / 4 && x < SCREEN_WIDTH * 3 / 4;
		draw_cell(list, x, HEADER_HEIGHT, TRIM_CELL, hue, middle ? CELL_SOLID : CELL_DARK);
	}
	draw_heading(list, HEADER_HEIGHT / 2 + 1, SCREEN_COLUMNS - 2, hue, title);
}

void ui_panel(struct draw_list *list, struct ui_box box, uint8_t edge) {
	draw_panel(list, (box.column - 1) * FONT_WIDTH, box.row * FONT_HEIGHT - FONT_HEIGHT / 2,
		   (box.columns + 2) * FONT_WIDTH, (box.rows + 1) * FONT_HEIGHT, edge);
}

struct ui_box ui_dialogue(struct draw_list *list, int columns, int rows, enum hue hue,
			  const char *heading) {
	struct ui_box box = {(SCREEN_COLUMNS - columns) / 2, (UI_HINT_ROW - rows) / 2, columns,
			     rows};
	draw_shade(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
	ui_panel(list, box, COLOUR(hue, 4));
	draw_heading(list, (box.row + 1) * FONT_HEIGHT + 4, columns, hue, heading);
	return box;
}

void ui_notice(struct draw_list *list, struct ui_box box, const char *notice, const char *remedy) {
	draw_text(list, box.column + box.columns / 2, box.row, ALIGN_CENTRE, COLOUR_ACCENT, "%s",
		  notice);
	box.row++;
	box.rows--;
	ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_DIM, remedy);
}

void ui_highlight(struct draw_list *list, int column, int row, int columns) {
	int x = column * FONT_WIDTH;
	int y = row * FONT_HEIGHT;
	draw_rect(list, x, y, columns * FONT_WIDTH, FONT_HEIGHT, COLOUR(HUE_BLUE, 2));
	draw_rect(list, x, y, 3, FONT_HEIGHT, COLOUR_ACCENT);
}

static void draw_item(struct draw_list *list, const struct menu_item *item, struct ui_box box,
		      bool selected, int indent) {
	if (selected) {
		ui_highlight(list, box.column, box.row, box.columns);
	}
	draw_text(list, box.column + 1, box.row, ALIGN_LEFT, selected ? COLOUR_ACCENT : COLOUR_TEXT,
		  "%s", item->label);
	int end = box.column + box.columns - 1;
	if (selected && item->adjust != NULL) {
		draw_text(list, end, box.row, ALIGN_RIGHT, COLOUR_ACCENT,
			  GLYPH_LEFT " %s " GLYPH_RIGHT, item->value);
	} else {
		draw_text(list, end - indent, box.row, ALIGN_RIGHT,
			  selected ? COLOUR_TEXT : COLOUR_DIM, "%s", item->value);
	}
}

int ui_scroll(struct draw_list *list, struct ui_box box, int count, int cursor) {
	int shown = MIN(count, box.rows);
	int first = CLAMP(cursor - shown / 2, 0, count - shown);
	if (shown < count) {
		int height = shown * FONT_HEIGHT;
		draw_rect(list, (box.column + box.columns) * FONT_WIDTH + 2,
			  box.row * FONT_HEIGHT + height * first / count, 3, height * shown / count,
			  COLOUR_DIM);
	}
	return first;
}

const char *ui_menu(struct draw_list *list, const struct ui *ui, struct ui_box box) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	int first = ui_scroll(list, box, menu.count, cursor);
	/* Values stand in one column, which leaves room for an arrow if any can have one. */
	int indent = 0;
	for (int i = 0; i < menu.count; i++) {
		indent = menu.items[i].adjust != NULL ? 2 : indent;
	}
	for (int i = 0; i < MIN(menu.count, box.rows); i++) {
		struct ui_box line = {box.column, box.row + i, box.columns, 1};
		draw_item(list, &menu.items[first + i], line, first + i == cursor, indent);
	}
	return menu.count > 0 ? menu.items[cursor].help : NULL;
}

void ui_menu_page(struct draw_list *list, const struct ui *ui, enum hue hue, const char *title) {
	struct menu menu;
	screen_menu(ui, &menu);
	int room = UI_LAST_ROW - UI_FIRST_ROW + 1;
	int rows = CLAMP(menu.count, 1, room);
	struct ui_box box = {10, UI_FIRST_ROW + (room - rows) / 2, SCREEN_COLUMNS - 20, rows};
	ui_page(list, hue, title);
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

int ui_paragraph_rows(const char *text, int columns) {
	int rows = 0;
	for (; *text != '\0'; rows++) {
		text = text_after_fit(text, text_fit(text, columns));
	}
	return rows;
}

int ui_paragraph(struct draw_list *list, struct ui_box box, enum align align, uint8_t colour,
		 const char *text) {
	int column = box.column + (int)align * box.columns / 2;
	int rows = 0;
	for (; *text != '\0' && rows < box.rows; rows++) {
		int length = text_fit(text, box.columns);
		draw_text(list, column, box.row + rows, align, colour, "%.*s", length, text);
		text = text_after_fit(text, length);
	}
	return rows;
}

void ui_message_bar(struct draw_list *list, const char *message) {
	int rows = ui_paragraph_rows(message, MESSAGE_COLUMNS);
	struct ui_box box = {(SCREEN_COLUMNS - MESSAGE_COLUMNS) / 2, SCREEN_ROWS - rows,
			     MESSAGE_COLUMNS, rows};
	int top = box.row * FONT_HEIGHT;
	draw_rect(list, 0, top, SCREEN_WIDTH, rows * FONT_HEIGHT, COLOUR(HUE_ORANGE, 1));
	draw_rect(list, 0, top - 2, SCREEN_WIDTH, 2, COLOUR(HUE_ORANGE, 4));
	ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, message);
}

void ui_add_score(struct text *text, const struct score *score) {
	if (score->best == BEST_TIME) {
		text_add_time(text, score->ms, 3);
	} else {
		text_add(text, "%" PRIu32, score->points);
	}
}

void ui_help(struct draw_list *list, const char *help) {
	if (help != NULL) {
		draw_text(list, SCREEN_COLUMNS / 2, UI_HELP_ROW, ALIGN_CENTRE, COLOUR_DIM, "%s",
			  help);
	}
}

void ui_hint_bar(struct draw_list *list) {
	draw_rect(list, 0, UI_HINT_ROW * FONT_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT, COLOUR_BLACK);
}

int ui_hint(struct draw_list *list, int column, const char *key, const char *action) {
	int next = column + text_width(key) + 1 + text_width(action) + HINT_GAP;
	if (next - HINT_GAP > UI_HINT_COLUMNS) {
		return column;
	}
	draw_text(list, column, UI_HINT_ROW, ALIGN_LEFT, COLOUR_TEXT, "%s", key);
	draw_text(list, column + text_width(key) + 1, UI_HINT_ROW, ALIGN_LEFT, COLOUR_DIM, "%s",
		  action);
	return next;
}

int ui_hints(struct draw_list *list, const struct controls *controls, const struct ui_hint *hints) {
	ui_hint_bar(list);
	int column = 1;
	for (; hints->action != NULL; hints++) {
		const char *key = hints->key == MENU_UP ? GLYPH_UP GLYPH_DOWN
				  : hints->key == MENU_LEFT
					  ? GLYPH_LEFT GLYPH_RIGHT
					  : controls_menu_name(controls, hints->key);
		if (key != NULL) {
			column = ui_hint(list, column, key, hints->action);
		}
	}
	return column;
}

void ui_menu_hints(struct draw_list *list, const struct ui *ui) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	struct ui_hint hints[5] = {0};
	struct ui_hint *next = hints;
	if (menu.count > 1) {
		*next++ = (struct ui_hint){MENU_UP, "Move"};
	}
	if (menu.count > 0 && menu.items[cursor].adjust != NULL) {
		*next++ = (struct ui_hint){MENU_LEFT, "Change"};
	}
	if (menu.count > 0 && menu.items[cursor].choose != NULL) {
		*next++ = (struct ui_hint){MENU_CONFIRM, "Choose"};
	}
	*next = (struct ui_hint){MENU_BACK, "Back"};
	ui_hints(list, ui->controls, hints);
}

void ui_buttons(struct draw_list *list, const struct controls *controls, struct ui_box box,
		const struct game *game, int rules, int players) {
	int width = box.columns / (box.rows < game->button_count ? 2 : 1);
	int key_width = (width - BUTTON_LABEL_COLUMNS) / players;
	for (int player = 0; players > 1 && player < players; player++) {
		draw_text(list, box.column + BUTTON_LABEL_COLUMNS + player * key_width, box.row,
			  ALIGN_LEFT, COLOUR_DIM, "Player %d", player + 1);
	}
	box.row += players > 1;
	for (int i = 0; i < game->button_count; i++) {
		int column = box.column + i / box.rows * width;
		int row = box.row + i % box.rows;
		draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", game->buttons[i].label);
		for (int player = 0; player < players; player++) {
			char keys[SCREEN_COLUMNS];
			struct text text = TEXT_IN(keys);
			if (game_uses_button(game, rules, i)) {
				controls_button_name(controls, game,
						     players == 1 ? CONTROLS_ALONE : player, i,
						     &text);
			}
			draw_text(list, column + BUTTON_LABEL_COLUMNS + player * key_width, row,
				  ALIGN_LEFT, COLOUR_TEXT, "%.*s",
				  text.length > 0 ? text_fit(keys, key_width - 1) : 1,
				  text.length > 0 ? keys : "-");
		}
	}
}
