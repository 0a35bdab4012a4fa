#include "baudcade/ui/modes_screen.h"

#include "baudcade/ui/launch.h"
#include "baudcade/ui/scores_screen.h"
#include "baudcade/ui/widgets.h"

static const struct screen instructions_screen;

static struct game_mode selected_mode(const struct ui *ui) {
	return game_mode(ui->selection.game, ui->selection.mode);
}

static void start(struct ui *ui, int unused) {
	(void)unused;
	launch_selection(ui);
}

static void toggle_practice(struct ui *ui, int unused, int direction) {
	(void)unused;
	(void)direction;
	ui->selection.practice = !ui->selection.practice;
}

static void list_options(const struct ui *ui, struct menu *menu) {
	const struct game *game = ui->selection.game;
	struct game_mode mode = selected_mode(ui);
	menu_add(menu, "Start", mode.help, start, 0);
	if (mode.opponent == OPPONENT_CPU) {
		menu_add_setting(menu, ui, SETTING_CPU_LEVEL);
	}
	if (game->rules != NULL) {
		menu_add_setting(menu, ui, settings_rules(ui->settings, game));
	}
	int goal = game_goal_under(game, ui_selected_rules(ui), mode.goal);
	for (int i = 0; i < game->parameter_count; i++) {
		if ((game->goals[goal].parameters & BIT(i)) != 0) {
			menu_add_setting(menu, ui, settings_option(ui->settings, game, i));
		}
	}
	if (mode.opponent != OPPONENT_NONE) {
		menu_add_setting(menu, ui, SETTING_FIRST_TO);
		return;
	}
	struct menu_item *item = menu_add(menu, "Practice",
					  "Undo moves and retry at once. Sets no record.", NULL, 0);
	item->adjust = toggle_practice;
	TEXT_SET(item->value, "%s", ui->selection.practice ? "on" : "off");
}

/* The high scores of a mode, under the rules in force. */
static int find_best(const struct ui *ui, int mode, const struct score *best[SCORES_BEST]) {
	char table[SCORES_TABLE_SIZE];
	scores_table_name(ui->selection.game, mode, ui_selected_rules(ui), table);
	return scores_best(ui->scores, table, best);
}

static void draw_best(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct score *best[SCORES_BEST];
	int count = find_best(ui, ui->selection.mode, best);
	ui_panel(list, box, COLOUR_EDGE);
	draw_text(list, SCREEN_COLUMNS / 2, box.row, ALIGN_CENTRE, COLOUR_DIM, "To beat");
	for (int place = 1; place < box.rows; place++) {
		bool taken = place <= count;
		draw_text(list, box.column + 1, box.row + place, ALIGN_LEFT,
			  taken ? COLOUR_TEXT : COLOUR_EDGE, "%d  %s", place,
			  taken ? best[place - 1]->name : "-");
		if (taken) {
			char result[SCREEN_COLUMNS];
			struct text text = TEXT_IN(result);
			ui_add_score(&text, best[place - 1]);
			draw_text(list, box.column + box.columns - 3, box.row + place, ALIGN_RIGHT,
				  COLOUR_ACCENT, "%s", result);
		}
	}
}

static void draw_options(const struct ui *ui, struct draw_list *list) {
	struct game_mode mode = selected_mode(ui);
	if (mode.best == BEST_NONE) {
		ui_menu_page(list, ui, ui->selection.game->hue, mode.title);
		return;
	}
	struct menu menu;
	screen_menu(ui, &menu);
	struct ui_box box = {10, UI_FIRST_ROW + 3 - menu.count / 3, SCREEN_COLUMNS - 20,
			     menu.count};
	ui_page(list, ui->selection.game->hue, mode.title);
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	draw_best(ui, list, (struct ui_box){box.column, box.row + box.rows + 2, box.columns, 6});
	ui_menu_hints(list, ui);
}

static void choose_mode(struct ui *ui, int mode) {
	static const struct screen options_screen = {.list = list_options, .draw = draw_options};
	ui->selection.mode = mode;
	/* Left on from another mode, it would swallow a high score. */
	ui->selection.practice = false;
	enum game_opponent opponent = selected_mode(ui).opponent;
	if (opponent == OPPONENT_CABLE || opponent == OPPONENT_LAN) {
		launch_selection(ui);
	} else {
		screen_open(ui, &options_screen);
	}
}

static void open_instructions(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &instructions_screen);
}

static void open_scores(struct ui *ui, int unused) {
	(void)unused;
	scores_screen_open(ui, ui->selection.game);
}

/* Shows the mode's best beside it. */
static void add_best(const struct ui *ui, int mode, struct menu_item *item) {
	const struct score *best[SCORES_BEST];
	if (find_best(ui, mode, best) > 0) {
		struct text value = TEXT_IN(item->value);
		ui_add_score(&value, best[0]);
	}
}

static void resume(struct ui *ui, int unused) {
	(void)unused;
	launch_suspended(ui);
}

static void list_modes(const struct ui *ui, struct menu *menu) {
	const struct game *game = ui->selection.game;
	bool has_scores = false;
	if (ui->suspended > 0) {
		menu_add(menu, "Resume a suspended game",
			 "Go on with the one that was suspended last.", resume, 0);
	}
	for (int i = 0; i < game_mode_count(game); i++) {
		struct game_mode mode = game_mode(game, i);
		has_scores |= mode.best != BEST_NONE;
		if (launch_is_possible(ui, mode)) {
			add_best(ui, i, menu_add(menu, mode.title, mode.help, choose_mode, i));
		}
	}
	jukebox_add_picker(menu, ui);
	menu_add(menu, "How to play", "The rules and the keys.", open_instructions, 0);
	if (has_scores) {
		menu_add(menu, "High scores", "The best ten, with their replays.", open_scores, 0);
	}
}

static void draw_modes(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct menu menu;
	screen_menu(ui, &menu);
	int rows = MAX(menu.count, GAME_COVER_SIZE / FONT_HEIGHT);
	int top = (UI_FIRST_ROW + UI_LAST_ROW + 1 - rows) / 2;
	ui_page(list, game->hue, game->title);
	ui_panel(list, (struct ui_box){7, top, 50, rows}, COLOUR_EDGE);
	game->draw_cover(list, 8 * FONT_WIDTH,
			 top * FONT_HEIGHT + (rows * FONT_HEIGHT - GAME_COVER_SIZE) / 2);
	struct ui_box box = {22, top + (rows - menu.count) / 2, 35, menu.count};
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

static const struct screen modes_screen = {.list = list_modes, .draw = draw_modes};

void modes_open(struct ui *ui) {
	const struct game *game = ui->selection.game;
	screen_close_above(ui, ui->screens.levels[0].screen);
	screen_open(ui, &modes_screen);
	if (ui_invitation(ui) == game) {
		screen_set_cursor(ui,
				  (ui->suspended > 0) + game_mode_against(game, OPPONENT_CABLE));
	}
}

static bool control_instructions(struct ui *ui, const struct control *control) {
	if (control->key != MENU_CONFIRM) {
		return false;
	}
	ui_sound(ui, SOUND_BACK);
	screen_close(ui, &instructions_screen);
	return true;
}

static void draw_instructions(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	int lines = 0;
	while (game->instructions[lines] != NULL) {
		lines++;
	}
	int rows = lines + 1 + (game->button_count + 1) / 2;
	struct ui_box box = {4, (UI_FIRST_ROW + UI_HELP_ROW + 1 - rows) / 2, 56, rows};
	char title[SCREEN_COLUMNS];
	TEXT_SET(title, "How to play %s", game->title);
	ui_page(list, game->hue, title);
	ui_panel(list, (struct ui_box){box.column - 1, box.row, box.columns + 2, rows},
		 COLOUR_EDGE);
	for (int i = 0; i < lines; i++) {
		draw_text(list, box.column, box.row + i, ALIGN_LEFT, COLOUR_TEXT, "%s",
			  game->instructions[i]);
	}
	box.row += lines + 1;
	box.rows -= lines + 1;
	ui_buttons(list, ui->controls, box, game, ui_selected_rules(ui), 1);
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static const struct screen instructions_screen = {.control = control_instructions,
						  .draw = draw_instructions};
