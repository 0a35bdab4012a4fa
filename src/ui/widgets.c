#include "baudcade/ui/widgets.h"

#include <inttypes.h>

#include "art/menus.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/gfx/icons.h"
#include "baudcade/ui/pictures.h"

#define HEADER_HEIGHT 68
#define TITLE_SCALE 5
#define TITLE_MARGIN 24
#define ENTRANCE_MS 200
#define SHADOW 6
#define GROUP_COLUMNS 7
#define MESSAGE_COLUMNS 60
#define HINT_GAP 2
#define BUTTON_LABEL_COLUMNS 13

int ui_entrance(struct draw_list *list, int length) {
	if (list->calm || list->screen_age >= length) {
		return length;
	}
	draw_again_in(list, 0);
	return list->screen_age;
}

int64_t ui_motion(struct draw_list *list) {
	if (list->awake && !list->calm) {
		draw_again_in(list, PREVIEW_FRAME_MS);
	}
	return list->calm ? 0 : list->awake_ms;
}

static void draw_capitals(struct draw_list *list, struct point at, enum align align, int scale,
			  enum hue hue, const char *words) {
	char capitals[SCREEN_COLUMNS];
	TEXT_SET(capitals, "%s", words);
	text_make_upper(capitals);
	draw_banner(list, at.x, at.y - scale * BANNER_DOTS_HIGH / 2, align, scale, hue, "%s",
		    capitals);
}

void ui_heading(struct draw_list *list, struct point centre, int width, int most, enum hue hue,
		const char *words) {
	draw_capitals(list, centre, ALIGN_CENTRE, draw_banner_fit(words, width, most), hue, words);
}

/* The title is sent down a wire to the edge of the screen, as the bytes that spell it. */
void ui_header(struct draw_list *list, enum hue hue, const char *title) {
	int scale = draw_banner_fit(title, SCREEN_WIDTH - 2 * TITLE_MARGIN, TITLE_SCALE);
	int left = 2 * TITLE_MARGIN + text_width(title) * BANNER_DOTS_WIDE * scale;
	int right = effect_ease(EASE_OUT, left, SCREEN_WIDTH, ui_entrance(list, ENTRANCE_MS),
				ENTRANCE_MS);
	draw_gradient(list, area_at(0, 0, SCREEN_WIDTH, HEADER_HEIGHT), COLOUR(hue, 1),
		      COLOUR(hue, 0));
	draw_rect(list, 0, HEADER_HEIGHT, SCREEN_WIDTH, 2, COLOUR(hue, 4));
	draw_capitals(list, (struct point){TITLE_MARGIN, HEADER_HEIGHT / 2}, ALIGN_LEFT, scale, hue,
		      title);
	bool was = draw_decorate(list, true);
	draw_rect(list, 0, HEADER_HEIGHT + 2, SCREEN_WIDTH, 4, COLOUR_BLACK);
	effect_waveform(list,
			&(struct waveform){{left, 24, right, 44},
					   (const uint8_t *)title,
					   text_width(title),
					   10,
					   COLOUR(hue, 3)},
			0);
	if (right < SCREEN_WIDTH) {
		effect_particle(list, (struct point){right, 34}, 8, COLOUR(hue, 7));
	}
	draw_decorate(list, was);
}

void ui_page(struct draw_list *list, enum hue hue, const char *title) {
	draw_scenery(list, (struct area){0, HEADER_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT},
		     &page_backdrop);
	ui_header(list, hue, title);
}

static void draw_raised(struct draw_list *list, struct area area, uint8_t edge) {
	int width = area.right - area.left;
	int height = area.bottom - area.top;
	bool was = draw_decorate(list, true);
	draw_rect(list, area.left + SHADOW, area.bottom - 2, width - SHADOW, SHADOW, COLOUR_BLACK);
	draw_rect(list, area.right - 2, area.top + SHADOW, SHADOW, height - SHADOW + 2,
		  COLOUR_BLACK);
	draw_decorate(list, was);
	draw_panel(list, area.left, area.top, width, height, edge);
}

void ui_card(struct draw_list *list, struct area area, enum hue hue, uint8_t edge) {
	draw_raised(list, area, edge);
	bool was = draw_decorate(list, true);
	draw_gradient(list,
		      (struct area){area.left + 2, area.top + 2, area.right - 2, area.bottom - 2},
		      COLOUR(hue, 2), COLOUR(hue, 0));
	draw_decorate(list, was);
}

void ui_disc(struct draw_list *list, struct point centre, int radius, enum hue hue) {
	bool was = draw_decorate(list, true);
	draw_ring(list, centre, radius, radius, COLOUR(hue, 2));
	draw_ring(list, centre, radius, 2, COLOUR(hue, 3));
	draw_decorate(list, was);
}

void ui_cover(struct draw_list *list, struct point centre, const struct game *game) {
	const int reach = GAME_COVER_SIZE / 2 + 4;
	ui_card(list, area_at(centre.x - reach, centre.y - reach, 2 * reach, 2 * reach), game->hue,
		COLOUR(game->hue, 4));
	game->draw_cover(list, centre.x - GAME_COVER_SIZE / 2, centre.y - GAME_COVER_SIZE / 2);
}

/* Its corners are picked out, like the pads of a chip. */
void ui_panel(struct draw_list *list, struct ui_box box, uint8_t edge) {
	const int arm = 12;
	struct area area =
		area_at((box.column - 1) * FONT_WIDTH, box.row * FONT_HEIGHT - FONT_HEIGHT / 2,
			(box.columns + 2) * FONT_WIDTH, (box.rows + 1) * FONT_HEIGHT);
	draw_raised(list, area, edge);
	uint8_t light = COLOUR(edge / PALETTE_SHADES, PALETTE_SHADES - 1);
	bool was = draw_decorate(list, true);
	for (int far = 0; far <= 1; far++) {
		draw_rect(list, far ? area.right - 2 - arm : area.left + 2,
			  far ? area.bottom - 2 : area.top, arm, 2, light);
		draw_rect(list, far ? area.right - 2 : area.left,
			  far ? area.bottom - 2 - arm : area.top + 2, 2, arm, light);
	}
	draw_decorate(list, was);
}

int ui_key(struct draw_list *list, int column, int row, const char *name, bool pressed) {
	return icon_key(list, column, row, list->pad_in_use ? ICON_BUTTON : ICON_KEY, name,
			pressed);
}

struct ui_box ui_dialogue(struct draw_list *list, int columns, int rows, enum hue hue,
			  const char *heading) {
	struct ui_box box = {(SCREEN_COLUMNS - columns) / 2, (UI_HINT_ROW - rows) / 2, columns,
			     rows};
	draw_shade(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
	ui_panel(list, box, COLOUR(hue, 4));
	draw_gradient(list,
		      area_at((box.column - 1) * FONT_WIDTH + 2, box.row * FONT_HEIGHT - 8,
			      (columns + 2) * FONT_WIDTH - 4, 3 * FONT_HEIGHT),
		      COLOUR(hue, 1), COLOUR_PANEL);
	ui_heading(list, (struct point){SCREEN_WIDTH / 2, (box.row + 1) * FONT_HEIGHT + 4},
		   columns * FONT_WIDTH, TITLE_SCALE, hue, heading);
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
	bool was = draw_decorate(list, true);
	draw_rect(list, x + 3, y, columns * FONT_WIDTH - 3, 1, COLOUR(HUE_BLUE, 4));
	draw_rect(list, x + 3, y + FONT_HEIGHT - 1, columns * FONT_WIDTH - 3, 1,
		  COLOUR(HUE_BLUE, 1));
	draw_rect(list, x + 3, y + 6, 2, 8, COLOUR_ACCENT);
	draw_rect(list, x + 5, y + 8, 2, 4, COLOUR_ACCENT);
	draw_decorate(list, was);
}

static void draw_item(struct draw_list *list, const struct menu_item *item, struct ui_box box,
		      bool selected, int indent) {
	if (selected) {
		ui_highlight(list, box.column, box.row, box.columns);
	}
	draw_text(list, box.column + 1, box.row, ALIGN_LEFT, selected ? COLOUR_ACCENT : COLOUR_TEXT,
		  "%s", item->label);
	int end = box.column + box.columns - 1;
	pictures_draw_pip(list, end - indent - text_width(item->value) - 1, box.row, item->medal);
	if (item->keys) {
		ui_keys(list, end - indent - MAX(text_width(item->value), 1), box.row, item->value,
			false);
	} else if (selected && item->adjust != NULL) {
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

/* A group's name stands in the margin beside its first item, or the first that is in view. */
static void draw_group(struct draw_list *list, const struct menu *menu, int index,
		       struct ui_box line, bool top) {
	while (top && index > 0 && menu->items[index].group == NULL) {
		index--;
	}
	if (menu->items[index].group != NULL) {
		draw_small(list, line.column * FONT_WIDTH + 2, line.row * FONT_HEIGHT + 5,
			   ALIGN_LEFT, COLOUR(HUE_CYAN, 5), "%s", menu->items[index].group);
	}
}

const char *ui_menu(struct draw_list *list, const struct ui *ui, struct ui_box box) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	int first = ui_scroll(list, box, menu.count, cursor);
	/* Values stand in one column, which leaves room for an arrow if any can have one. */
	int indent = 0;
	int groups = 0;
	int margin = 0;
	for (int i = 0; i < menu.count; i++) {
		const char *group = menu.items[i].group;
		indent = menu.items[i].adjust != NULL ? 2 : indent;
		groups += group != NULL && i > 0;
		margin = group != NULL && group[0] != '\0' ? GROUP_COLUMNS : margin;
	}
	bool roomy = menu.count + groups <= box.rows;
	for (int i = 0, row = box.row; i < MIN(menu.count, box.rows); i++, row++) {
		bool parted = i > 0 && menu.items[first + i].group != NULL;
		row += parted && roomy;
		if (parted) {
			draw_rect(list, box.column * FONT_WIDTH,
				  row * FONT_HEIGHT - (roomy ? FONT_HEIGHT / 2 : 1),
				  box.columns * FONT_WIDTH, 1, COLOUR_EDGE);
		}
		struct ui_box line = {box.column, row, box.columns, 1};
		draw_group(list, &menu, first + i, line, i == 0);
		line.column += margin;
		line.columns -= margin;
		draw_item(list, &menu.items[first + i], line, first + i == cursor, indent);
	}
	return menu.count > 0 ? menu.items[cursor].help : NULL;
}

void ui_menu_page(struct draw_list *list, const struct ui *ui, enum hue hue, const char *title) {
	struct menu menu;
	screen_menu(ui, &menu);
	int room = UI_LAST_ROW - UI_FIRST_ROW + 1;
	int rows = CLAMP(menu.count, 1, room);
	struct ui_box box = {7, UI_FIRST_ROW + (room - rows) / 2, SCREEN_COLUMNS - 14, rows};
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
	if (score_is_a_time(score)) {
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
	ui_key(list, column, UI_HINT_ROW, key, false);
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

void ui_keys(struct draw_list *list, int column, int row, const char *keys, bool pressed) {
	if (keys[0] == '\0') {
		draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "-");
	} else {
		icon_keys(list, column, row, list->pad_in_use ? ICON_BUTTON : ICON_KEY, keys,
			  pressed);
	}
}

void ui_button_keys(struct draw_list *list, const struct controls *controls, struct ui_box line,
		    const struct game *game, int rules, int player, int button) {
	char keys[SCREEN_COLUMNS];
	struct text text = TEXT_IN(keys);
	if (game_uses_button(game, rules, button)) {
		controls_button_name(controls, game, player, button, &text);
	}
	keys[text_fit(keys, line.columns - 1)] = '\0';
	ui_keys(list, line.column, line.row, keys, false);
}

void ui_seat_buttons(struct draw_list *list, const struct controls *controls, struct ui_box box,
		     const struct game *game, int rules, int player) {
	int width = box.columns / (box.rows < game->button_count ? 2 : 1);
	for (int i = 0; i < game->button_count; i++) {
		struct ui_box line = {box.column + i / box.rows * width, box.row + i % box.rows,
				      width - BUTTON_LABEL_COLUMNS, 1};
		draw_text(list, line.column, line.row, ALIGN_LEFT, COLOUR_DIM, "%s",
			  game->buttons[i].label);
		line.column += BUTTON_LABEL_COLUMNS;
		ui_button_keys(list, controls, line, game, rules, player, i);
	}
}

void ui_buttons(struct draw_list *list, const struct controls *controls, struct ui_box box,
		const struct runner *runner) {
	const struct match_config *config = &runner->match.config;
	const struct game *game = config->game;
	int players = runner_people(runner);
	if (players == 1) {
		ui_seat_buttons(list, controls, box, game, config->setup.rules, CONTROLS_ALONE);
		return;
	}
	struct ui_box line = {box.column + BUTTON_LABEL_COLUMNS, box.row,
			      (box.columns - BUTTON_LABEL_COLUMNS) / players, 1};
	for (int i = 0; i < game->button_count; i++) {
		draw_text(list, box.column, box.row + 1 + i, ALIGN_LEFT, COLOUR_DIM, "%s",
			  game->buttons[i].label);
	}
	for (int player = 0; player < players; player++, line.column += line.columns) {
		const char *name = config->seats[runner_seat_of(runner, player)].name;
		draw_text(list, line.column, box.row, ALIGN_LEFT, COLOUR_TEXT, "%.*s",
			  text_prefix(name, line.columns - 1), name);
		for (int i = 0; i < game->button_count; i++) {
			line.row = box.row + 1 + i;
			ui_button_keys(list, controls, line, game, config->setup.rules, player, i);
		}
	}
}
