/*
 * The furniture that all screens share. A page has its title in rows 0 to 3, its content in rows 5
 * to 19, a line of help in row 21 and the hints in row 23.
 */
#ifndef BAUDCADE_UI_WIDGETS_H
#define BAUDCADE_UI_WIDGETS_H

#include "baudcade/ui/ui.h"

#define UI_FIRST_ROW 5
#define UI_LAST_ROW 19
#define UI_HELP_ROW 21
#define UI_HINT_ROW 23
#define UI_HINT_COLUMNS 56

/* A rectangle of the character grid. */
struct ui_box {
	int column, row, columns, rows;
};

/* A page with a menu on the left, and on the right a card about the item under the cursor. */
#define UI_SIDE_MENU ((struct ui_box){3, UI_FIRST_ROW, 38, UI_LAST_ROW + 1 - UI_FIRST_ROW})
#define UI_SIDE_CARD ((struct area){436, 90, 620, 410})

struct ui_hint {
	enum menu_key key; /* MENU_UP stands for up and down, and MENU_LEFT for left and right */
	const char *action;
};

/*
 * Milliseconds into an entrance of this length, which begins when the screen comes up. It asks for
 * frames until that is over, which in calm it always is.
 */
int ui_entrance(struct draw_list *list, int length);

/* The clock of a motion that has no end. It asks for frames, and stops when nobody is there. */
int64_t ui_motion(struct draw_list *list);

/* The backdrop and the title; and the title alone. */
void ui_page(struct draw_list *list, enum hue hue, const char *title);
void ui_header(struct draw_list *list, enum hue hue, const char *title);

/* A banner in capitals, as large as fits the width up to scale `most`, centred on a pixel. */
void ui_heading(struct draw_list *list, struct point centre, int width, int most, enum hue hue,
		const char *words);

/* A panel that glows in a hue: one of several to choose from, or a picture's frame. */
void ui_card(struct draw_list *list, struct area area, enum hue hue, uint8_t edge);

/* The circle behind a card's picture. */
void ui_disc(struct draw_list *list, struct point centre, int radius, enum hue hue);

/* A game's cover, in a frame. */
void ui_cover(struct draw_list *list, struct point centre, const struct game *game);

/* A key cap or a pad's button, whichever is in use. Returns the columns of its name. */
int ui_key(struct draw_list *list, int column, int row, const char *name, bool pressed);

/* Likewise for names with spaces between them. None shows as a dash. */
void ui_keys(struct draw_list *list, int column, int row, const char *keys, bool pressed);

/* A panel round the box, half a character larger on every side. */
void ui_panel(struct draw_list *list, struct ui_box box, uint8_t edge);

/* A panel in the middle of a darkened screen, its heading in the first three rows of the box. */
struct ui_box ui_dialogue(struct draw_list *list, int columns, int rows, enum hue hue,
			  const char *heading);

/* What is the matter, on the first row, and what to do about it below. */
void ui_notice(struct draw_list *list, struct ui_box box, const char *notice, const char *remedy);

/* The bar that marks the chosen row, to draw its text on. */
void ui_highlight(struct draw_list *list, int column, int row, int columns);

/* Which of `count` rows comes first in the box. Draws a scroll bar if they do not all fit. */
int ui_scroll(struct draw_list *list, struct ui_box box, int count, int cursor);

/* The top screen's menu, an item to a row, scrolling if it must. Returns the cursor's help. */
const char *ui_menu(struct draw_list *list, const struct ui *ui, struct ui_box box);

/* A whole page that is only the top screen's menu, with its help and the usual hints. */
void ui_menu_page(struct draw_list *list, const struct ui *ui, enum hue hue, const char *title);

/* Text broken at spaces to fit the box. Returns the rows used. */
int ui_paragraph(struct draw_list *list, struct ui_box box, enum align align, uint8_t colour,
		 const char *text);
int ui_paragraph_rows(const char *text, int columns);

/* A message across the bottom of the picture, over whatever is there. */
void ui_message_bar(struct draw_list *list, const char *message);

/* Adds a score's points or time, whichever its table counts. */
void ui_add_score(struct text *text, const struct score *score);

/* The line of help, which may be NULL. */
void ui_help(struct draw_list *list, const char *help);

/* The bottom row, up to a hint with no action. Its last 8 columns are for the link indicator. */
int ui_hints(struct draw_list *list, const struct controls *controls, const struct ui_hint *hints);
#define UI_HINTS(list, controls, ...) \
	ui_hints(list, controls, (const struct ui_hint[]){__VA_ARGS__, {MENU_NONE, NULL}})

/* The usual ones for the top screen's menu: move, choose or change, and back. */
void ui_menu_hints(struct draw_list *list, const struct ui *ui);

/* The parts of that row. A hint that fits is drawn, and gives the column for the next. */
int ui_hint(struct draw_list *list, int column, const char *key, const char *action);
void ui_hint_bar(struct draw_list *list);

/*
 * The buttons of the game in play, which has people in it, with their keys. For one, too few rows
 * make two columns. More need a row more than there are buttons.
 */
void ui_buttons(struct draw_list *list, const struct controls *controls, struct ui_box box,
		const struct runner *runner);

/* The same for one of those who share the board, or for CONTROLS_ALONE. */
void ui_seat_buttons(struct draw_list *list, const struct controls *controls, struct ui_box box,
		     const struct game *game, int rules, int player);

/* The keys of one button, as many as fit the line. */
void ui_button_keys(struct draw_list *list, const struct controls *controls, struct ui_box line,
		    const struct game *game, int rules, int player, int button);

#endif
