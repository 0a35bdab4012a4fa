#include "baudcade/ui/modes_screen.h"

#include "baudcade/ui/graph.h"
#include "baudcade/ui/how_to_play_screen.h"
#include "baudcade/ui/ladder.h"
#include "baudcade/ui/launch.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/scores_screen.h"
#include "baudcade/ui/widgets.h"

#define CARD_MIDDLE ((UI_SIDE_CARD.left + UI_SIDE_CARD.right) / 2)
#define CARD_INSIDE (UI_SIDE_CARD.right - UI_SIDE_CARD.left - 12)
#define PICTURE_Y (UI_SIDE_CARD.top + 84)
#define BEST_ROW 13
#define TO_BEAT 5

static struct game_mode selected_mode(const struct ui *ui) {
	return game_mode(ui->selection.game, ui->selection.mode);
}

static void start(struct ui *ui, int unused) {
	(void)unused;
	launch_selection(ui);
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
		struct setting range = game_parameter_under(game, ui_selected_rules(ui), i);
		bool has_choice = range.choices != NULL || range.min < range.max;
		if ((game->goals[goal].parameters & BIT(i)) != 0 && has_choice) {
			menu_add_setting(menu, ui, settings_option(ui->settings, game, i));
		}
	}
	if (mode.opponent != OPPONENT_NONE) {
		menu_add_setting(menu, ui, SETTING_FIRST_TO);
		launch_add_match_options(ui, menu);
		return;
	}
	launch_add_options(ui, menu);
}

/* The high scores of a mode, under the rules in force. */
static int find_best(const struct ui *ui, int mode, const struct score *best[SCORES_BEST]) {
	char table[SCORES_TABLE_SIZE];
	ui_table_name(ui, ui->selection.game, mode, ui_selected_rules(ui), table);
	return scores_best(ui->scores, table, best);
}

/* Medals are set for a mode's default choices. */
static struct game_goal goal_of(const struct ui *ui, int mode) {
	const struct game *game = ui->selection.game;
	struct game_goal goal =
		game_medals(game, ui_selected_rules(ui), game_mode(game, mode).goal);
	struct match_config config = {game};
	settings_make_setup(ui->settings, game, mode, &config.setup);
	goal.medals[0] = match_config_is_variant(&config) ? 0 : goal.medals[0];
	return goal;
}

static enum medal medal_of(const struct ui *ui, int mode, const struct score *score) {
	return goal_of(ui, mode).medals[0] != 0
		       ? medal_of_score(ui->selection.game, mode, ui_selected_rules(ui), score)
		       : MEDAL_NONE;
}

/* The current player's. Until someone has said who is playing, anyone's will do. */
static const struct score *find_own_best(const struct ui *ui, int mode) {
	char table[SCORES_TABLE_SIZE];
	const struct score *best[SCORES_BEST];
	ui_table_name(ui, ui->selection.game, mode, ui_selected_rules(ui), table);
	if (ui->profiles->picked) {
		return leaderboard_own_best(&ui->scores->board, table, ui->profiles->current);
	}
	return scores_best(ui->scores, table, best) > 0 && !best[0]->bot ? best[0] : NULL;
}

static void draw_to_beat(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct score *best[SCORES_BEST];
	int count = find_best(ui, ui->selection.mode, best);
	ui_panel(list, box, COLOUR_EDGE);
	draw_text(list, box.column + 1, box.row, ALIGN_LEFT, COLOUR_DIM, "To beat");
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

/* The best so far, the medals that it has won, and what the next one takes. */
static void draw_record(const struct ui *ui, struct draw_list *list, int mode) {
	const struct game_goal goal = goal_of(ui, mode);
	const struct score *best = find_own_best(ui, mode);
	enum medal won = best != NULL ? medal_of(ui, mode, best) : MEDAL_NONE;
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	int y = BEST_ROW * FONT_HEIGHT;
	if (best != NULL) {
		ui_add_score(&text, best);
		draw_small(list, CARD_MIDDLE, y + 4, ALIGN_CENTRE, COLOUR_DIM, "Best: %s",
			   best->name);
		ui_heading(list, (struct point){CARD_MIDDLE, y + 34}, CARD_INSIDE, 4, HUE_YELLOW,
			   words);
	} else {
		draw_text_at(list, CARD_MIDDLE, y + FONT_HEIGHT, ALIGN_CENTRE, COLOUR_DIM,
			     "No record yet");
	}
	for (int i = 0; i < GAME_MEDALS && goal.medals[i] != 0; i++) {
		pictures_draw_medal(list, (struct point){CARD_MIDDLE + (i - 1) * 52, y + 88}, 3,
				    i < (int)won ? (enum medal)(i + 1) : MEDAL_NONE);
	}
	if (won < MEDAL_GOLD && goal.medals[won] != 0) {
		text = text_in(words, sizeof(words));
		graph_add_figure(&text, goal.best, goal.medals[won], 0);
		draw_small(list, CARD_MIDDLE, y + 124, ALIGN_CENTRE, COLOUR_DIM, "%s: %s",
			   medal_name(won + 1), words);
	}
}

/* The named picture, or else the game's cover. With nothing under it, it moves to the middle. */
static void draw_card(struct draw_list *list, const struct game *game, const char *picture,
		      bool alone) {
	struct point centre = {CARD_MIDDLE,
			       alone ? (UI_SIDE_CARD.top + UI_SIDE_CARD.bottom) / 2 : PICTURE_Y};
	ui_card(list, UI_SIDE_CARD, game->hue, COLOUR(game->hue, 3));
	if (pictures_has(picture)) {
		ui_disc(list, centre, 76, game->hue);
		pictures_draw(list, centre, 6, picture,
			      text_equal(picture, "trophy") ? HUE_GOLD : HUE_ORANGE);
	} else {
		ui_cover(list, centre, game);
	}
}

static void draw_mode_card(const struct ui *ui, struct draw_list *list, int index) {
	struct game_mode mode = game_mode(ui->selection.game, index);
	draw_card(list, ui->selection.game, mode.name, mode.best == BEST_NONE);
	if (mode.best != BEST_NONE) {
		draw_record(ui, list, index);
	}
}

static void draw_menu(const struct ui *ui, struct draw_list *list, int rows) {
	struct ui_box box = UI_SIDE_MENU;
	box.rows = rows;
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

static void draw_options(const struct ui *ui, struct draw_list *list) {
	struct game_mode mode = selected_mode(ui);
	int below = ladder_applies(ui) ? LADDER_ROWS : mode.best != BEST_NONE ? TO_BEAT + 1 : 0;
	struct ui_box box = {UI_SIDE_MENU.column, UI_LAST_ROW + 1 - below, UI_SIDE_MENU.columns,
			     below};
	ui_page(list, ui->selection.game->hue, mode.title);
	draw_menu(ui, list, UI_SIDE_MENU.rows - below - (below > 0 ? 2 : 0));
	if (ladder_applies(ui)) {
		ladder_draw(ui, list, box, UI_SIDE_CARD);
		return;
	}
	if (below > 0) {
		draw_to_beat(ui, list, box);
	}
	draw_mode_card(ui, list, ui->selection.mode);
}

static void choose_mode(struct ui *ui, int mode) {
	static const struct screen options_screen = {.list = list_options, .draw = draw_options};
	if (launch_select(ui, mode)) {
		screen_open(ui, &options_screen);
	}
}

static void open_instructions(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &how_to_play_screen);
}

static void open_scores(struct ui *ui, int unused) {
	(void)unused;
	scores_screen_open(ui, ui->selection.game);
}

/* Shows the mode's best beside it. */
static void add_best(const struct ui *ui, int mode, struct menu_item *item) {
	const struct score *best = find_own_best(ui, mode);
	if (best != NULL) {
		struct text value = TEXT_IN(item->value);
		ui_add_score(&value, best);
		item->medal = medal_of(ui, mode, best);
	}
}

static void resume(struct ui *ui, int unused) {
	(void)unused;
	launch_suspended(ui);
}

enum group {
	GROUP_SOLO,
	GROUP_VERSUS,
	GROUP_STAGES,
	GROUP_LEARN,
	GROUPS,
};

static enum group group_of(const struct game *game, struct game_mode mode) {
	if (mode.opponent != OPPONENT_NONE) {
		return GROUP_VERSUS;
	}
	enum game_goal_kind kind = game->goals[mode.goal].kind;
	/* A course that gives stars is played for its own sake. */
	if (kind == GOAL_PUZZLE && game->course->stars) {
		return GROUP_STAGES;
	}
	return kind == GOAL_PLAIN ? GROUP_SOLO : GROUP_LEARN;
}

static void list_modes(const struct ui *ui, struct menu *menu) {
	static const char *const groups[GROUPS] = {"Solo", "Versus", "Stages", "Learn"};
	const struct game *game = ui->selection.game;
	bool has_scores = false;
	if (ui->suspended > 0) {
		menu_add(menu, "Resume a suspended game",
			 "Go on with the one that was suspended last.", resume, 0);
	}
	for (enum group group = 0; group < GROUPS; group++) {
		int first = menu->count;
		for (int i = 0; i < game_mode_count(game); i++) {
			struct game_mode mode = game_mode(game, i);
			has_scores |= mode.best != BEST_NONE;
			if (group_of(game, mode) == group && launch_is_possible(ui, mode)) {
				add_best(ui, i,
					 menu_add(menu, mode.title, mode.help, choose_mode, i));
			}
		}
		if (group == GROUP_LEARN) {
			menu_add(menu, "How to play", "The rules and the keys.", open_instructions,
				 0);
		}
		menu->items[first].group = groups[group];
	}
	int last = menu->count;
	if (has_scores) {
		menu_add(menu, "High scores", "The best ten, with their replays.", open_scores, 0);
	}
	jukebox_add_picker(menu, ui);
	menu->items[last].group = "More";
}

static void draw_modes(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct menu menu;
	const struct menu_item *item = &menu.items[screen_menu(ui, &menu)];
	ui_page(list, game->hue, game->title);
	draw_menu(ui, list, UI_SIDE_MENU.rows);
	if (item->choose == choose_mode) {
		draw_mode_card(ui, list, item->argument);
	} else {
		draw_card(list, game,
			  item->choose == open_scores         ? "trophy"
			  : item->choose == open_instructions ? "learn"
							      : "",
			  true);
	}
}

static const struct screen modes_screen = {.list = list_modes, .draw = draw_modes};

void modes_open(struct ui *ui) {
	const struct game *game = ui->selection.game;
	screen_close_above(ui, ui->screens.levels[0].screen);
	screen_open(ui, &modes_screen);
	struct menu menu;
	screen_menu(ui, &menu);
	for (int i = 0; i < menu.count && ui_invitation(ui) == game; i++) {
		if (menu.items[i].choose == choose_mode &&
		    menu.items[i].argument == game_mode_against(game, OPPONENT_CABLE)) {
			screen_set_cursor(ui, i);
		}
	}
}
