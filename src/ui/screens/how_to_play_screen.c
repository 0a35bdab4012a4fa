#include "baudcade/ui/how_to_play_screen.h"

#include "baudcade/ui/widgets.h"

/* Slow enough to follow. */
#define DEMONSTRATOR_RUNG GAME_RUNG(3)
#define WATCHED_MS 45000
#define LESSON_ROW 18
#define LESSON_ROWS 4
#define KEYS_COLUMN 37
#define LABEL_COLUMNS 13

static const struct area window = {22, 88, 342, 328};

/* A lesson is a paragraph of the game's instructions. Returns the line after this one. */
static const char *const *after_lesson(const char *const *line) {
	while (*line != NULL && (*line++)[0] != '\0') {
	}
	return line;
}

static int count_lessons(const struct game *game) {
	int count = 0;
	for (const char *const *line = game->instructions; *line != NULL;
	     line = after_lesson(line)) {
		count++;
	}
	return MAX(count, 1);
}

static bool is_watched(const struct ui *ui) {
	return ui->now < ui->screens.touched + WATCHED_MS;
}

static bool control_lessons(struct ui *ui, const struct control *control) {
	int count = count_lessons(ui->selection.game);
	if (control->key == MENU_CONFIRM) {
		ui_sound(ui, SOUND_BACK);
		screen_close(ui, &how_to_play_screen);
	} else if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		ui_sound(ui, SOUND_MOVE);
		screen_set_cursor(
			ui,
			(screen_cursor(ui) + (control->key == MENU_LEFT ? count - 1 : 1)) % count);
	} else {
		return false;
	}
	return true;
}

static int64_t tick_lessons(struct ui *ui) {
	if (is_watched(ui)) {
		preview_follow(&ui->preview, ui->selection.game, DEMONSTRATOR_RUNG, ui->now);
	}
	return TIME_NEVER;
}

static void draw_keys(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct ui_box box = {KEYS_COLUMN, UI_FIRST_ROW, SCREEN_COLUMNS - 3 - KEYS_COLUMN, 11};
	bool playing = is_watched(ui) && preview_is_ready(&ui->preview, game);
	int pitch = 2 * game->button_count - 1 <= box.rows ? 2 : 1;
	ui_panel(list, box, COLOUR_EDGE);
	box.row += (box.rows - (game->button_count - 1) * pitch - 1) / 2;
	for (int i = 0; i < game->button_count; i++, box.row += pitch) {
		char keys[SCREEN_COLUMNS];
		struct text text = TEXT_IN(keys);
		if (game_uses_button(game, ui_selected_rules(ui), i)) {
			controls_button_name(ui->controls, game, CONTROLS_ALONE, i, &text);
		}
		bool pressed = playing && preview_presses(&ui->preview, i);
		keys[text_fit(keys, box.columns - LABEL_COLUMNS)] = '\0';
		draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_DIM, "%s",
			  game->buttons[i].label);
		ui_keys(list, box.column + LABEL_COLUMNS, box.row, keys, pressed);
	}
}

static void draw_lesson(struct draw_list *list, const struct game *game, int lesson) {
	const char *const *line = game->instructions;
	for (int i = 0; i < lesson; i++) {
		line = after_lesson(line);
	}
	ui_panel(list, (struct ui_box){3, LESSON_ROW, SCREEN_COLUMNS - 6, LESSON_ROWS},
		 COLOUR_EDGE);
	for (int row = 0; row < LESSON_ROWS - 1 && line[row] != NULL && line[row][0] != '\0';
	     row++) {
		draw_text(list, 4, LESSON_ROW + row, ALIGN_LEFT, COLOUR_TEXT, "%s", line[row]);
	}
	draw_text(list, SCREEN_COLUMNS - 4, LESSON_ROW + LESSON_ROWS - 1, ALIGN_RIGHT,
		  COLOUR_ACCENT, GLYPH_LEFT " %d of %d " GLYPH_RIGHT, lesson + 1,
		  count_lessons(game));
}

static void draw_lessons(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	char title[SCREEN_COLUMNS];
	TEXT_SET(title, "How to play %s", game->title);
	ui_page(list, game->hue, title);
	ui_card(list,
		(struct area){window.left - 2, window.top - 2, window.right + 2, window.bottom + 2},
		HUE_NIGHT, COLOUR(game->hue, 4));
	if (ui->preview.game == game) {
		preview_draw(&ui->preview, list, window, 2);
	}
	if (is_watched(ui)) {
		draw_again_in(list, PREVIEW_FRAME_MS);
	}
	draw_keys(ui, list);
	draw_lesson(list, game, screen_cursor(ui));
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Page"}, {MENU_BACK, "Back"});
}

const struct screen how_to_play_screen = {
	.control = control_lessons, .tick = tick_lessons, .draw = draw_lessons};
