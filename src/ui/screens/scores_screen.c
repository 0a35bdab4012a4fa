#include "baudcade/ui/scores_screen.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/table.h"
#include "baudcade/ui/watch_screen.h"
#include "baudcade/ui/widgets.h"

#define TABLES_MAX 128

static const struct screen best_screen;

struct best_state {
	int table; /* counts through all games' tables */
};

static struct best_state *state_of(const struct ui *ui) {
	return screen_state(ui, &best_screen);
}

static int count_rules(const struct game *game) {
	return game->rules != NULL ? (int)setting_count_choices(game->rules) : 1;
}

/* Each game's default rules come first. */
static int list_tables(struct table tables[TABLES_MAX]) {
	int count = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		int first = (*game)->rules != NULL ? (*game)->rules->initial : 0;
		for (int i = 0; i < count_rules(*game) * game_mode_count(*game); i++) {
			int mode = i % game_mode_count(*game);
			int rules = (first + i / game_mode_count(*game)) % count_rules(*game);
			struct game_mode shown = game_mode(*game, mode);
			/* Each puzzle has a table of its own, which its card shows. */
			if (shown.best != BEST_NONE &&
			    (*game)->goals[shown.goal].kind != GOAL_PUZZLE && count < TABLES_MAX) {
				tables[count++] = (struct table){*game, mode, rules};
			}
		}
	}
	return count;
}

static void watch(struct ui *ui, int index) {
	const char *replay = ui->scores->board.entries[index].replay;
	if (replay[0] == '\0') {
		ui_notify(ui, "No replay of that game was kept.");
	} else {
		watch_open(ui, replay);
	}
}

static struct menu_item *add_score(const struct ui *ui, struct menu *menu,
				   const struct score *score) {
	return menu_add(menu, "", NULL, watch, (int)(score - ui->scores->board.entries));
}

static struct table shown_table(const struct ui *ui) {
	struct table tables[TABLES_MAX] = {0};
	list_tables(tables);
	return tables[state_of(ui)->table];
}

static void list_best(const struct ui *ui, struct menu *menu) {
	struct table table = shown_table(ui);
	char name[SCORES_TABLE_SIZE];
	char usual[SCORES_TABLE_SIZE];
	scores_table_name(table.game, table.mode, table.rules, usual);
	ui_table_name(ui, table.game, table.mode, table.rules, name);
	const struct score *best[SCORES_BEST];
	int count = scores_best(ui->scores, name, best);
	for (int i = 0; i < count; i++) {
		struct menu_item *item = add_score(ui, menu, best[i]);
		TEXT_SET(item->label, "%2d  %s", i + 1, best[i]->name);
		struct text value = TEXT_IN(item->value);
		ui_add_score(&value, best[i]);
		item->medal = strcmp(name, usual) == 0
				      ? medal_of_score(table.game, table.mode, table.rules, best[i])
				      : MEDAL_NONE;
	}
}

static bool control_best(struct ui *ui, const struct control *control) {
	if (control->key != MENU_LEFT && control->key != MENU_RIGHT) {
		return false;
	}
	struct table tables[TABLES_MAX];
	int count = list_tables(tables);
	int *table = &state_of(ui)->table;
	*table = (*table + count + (control->key == MENU_LEFT ? -1 : 1)) % MAX(count, 1);
	screen_set_cursor(ui, 0);
	ui_sound(ui, SOUND_MOVE);
	return true;
}

/* The game under the cursor, and who played it. */
static void draw_holder(const struct ui *ui, struct draw_list *list, const struct menu_item *item,
			enum hue hue) {
	const struct score *score = &ui->scores->board.entries[item->argument];
	const struct area card = UI_SIDE_CARD;
	int x = (card.left + card.right) / 2;
	int width = card.right - card.left - 12;
	ui_disc(list, (struct point){x, card.top + 84}, 76, hue);
	local_seats_draw_face(ui, list, (struct point){x, card.top + 84}, 6, score->name);
	ui_heading(list, (struct point){x, card.top + 180}, width, 3, HUE_GREY, score->name);
	ui_heading(list, (struct point){x, card.top + 216}, width, 4, HUE_YELLOW, item->value);
	if (item->medal != MEDAL_NONE) {
		pictures_draw_medal(list, (struct point){x, card.top + 264}, 3, item->medal);
	}
	draw_small(list, x, card.bottom - 22, ALIGN_CENTRE, COLOUR_DIM, "%s", score->day);
}

static void draw_best(const struct ui *ui, struct draw_list *list) {
	struct table table = shown_table(ui);
	char title[SCREEN_COLUMNS];
	struct text text = TEXT_IN(title);
	char name[SCORES_TABLE_SIZE];
	ui_table_name(ui, table.game, table.mode, table.rules, name);
	table_describe_results(name, game_mode(table.game, table.mode).best, &text);
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	struct ui_box box = UI_SIDE_MENU;
	int middle = box.column + box.columns / 2;
	struct table tables[TABLES_MAX];
	ui_page(list, table.game->hue, "High scores");
	ui_panel(list, box, COLOUR_EDGE);
	draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_ACCENT, GLYPH_LEFT);
	draw_text(list, middle, box.row, ALIGN_CENTRE, COLOUR_ACCENT, "%.*s",
		  text_prefix(title, box.columns - 2), title);
	draw_text(list, box.column + box.columns, box.row, ALIGN_RIGHT, COLOUR_ACCENT, GLYPH_RIGHT);
	draw_small(list, middle * FONT_WIDTH, (box.row + 1) * FONT_HEIGHT + 6, ALIGN_CENTRE,
		   COLOUR_DIM, "Table %d of %d", state_of(ui)->table + 1, list_tables(tables));
	box.row += 3;
	box.rows = SCORES_BEST;
	ui_menu(list, ui, box);
	for (int i = menu.count; i < SCORES_BEST; i++) {
		draw_text(list, box.column + 1, box.row + i, ALIGN_LEFT, COLOUR_EDGE, "%2d  -",
			  i + 1);
	}
	ui_card(list, UI_SIDE_CARD, table.game->hue, COLOUR(table.game->hue, 3));
	if (menu.count > 0) {
		draw_holder(ui, list, &menu.items[cursor], table.game->hue);
		UI_HINTS(list, ui->controls, {MENU_LEFT, "Table"}, {MENU_UP, "Move"},
			 {MENU_CONFIRM, "Watch"}, {MENU_BACK, "Back"});
	} else {
		ui_cover(list,
			 (struct point){(UI_SIDE_CARD.left + UI_SIDE_CARD.right) / 2,
					(UI_SIDE_CARD.top + UI_SIDE_CARD.bottom) / 2},
			 table.game);
		ui_help(list, "Nobody has set a record here yet.");
		UI_HINTS(list, ui->controls, {MENU_LEFT, "Table"}, {MENU_BACK, "Back"});
	}
}

static const struct screen best_screen = {
	.state_size = sizeof(struct best_state),
	.list = list_best,
	.control = control_best,
	.draw = draw_best,
};

void scores_screen_open(struct ui *ui, const struct game *game) {
	struct best_state *best = screen_open(ui, &best_screen);
	struct table tables[TABLES_MAX];
	struct game_setup chosen;
	settings_make_setup(ui->settings, game, 0, &chosen);
	for (int i = list_tables(tables) - 1; i >= 0; i--) {
		if (tables[i].game == game && tables[i].rules == chosen.rules) {
			best->table = i;
		}
	}
}

/* The replays. There can be more favourites than a menu holds, so this list works itself. */

struct replays_state {
	bool favourites; /* rather than the latest */
};

_Static_assert(SCORES_RECENT <= SCORES_FAVOURITES_MAX, "both lists fit the same array");

struct replays {
	int count, cursor;
	const struct score *scores[SCORES_FAVOURITES_MAX];
};

static bool *shows_favourites(const struct ui *ui) {
	return &((struct replays_state *)screen_state(ui, &replays_screen))->favourites;
}

static void list_replays(const struct ui *ui, struct replays *replays) {
	replays->count = *shows_favourites(ui)
				 ? leaderboard_favourites(&ui->scores->board, replays->scores)
				 : leaderboard_recent(&ui->scores->board, replays->scores);
	replays->cursor = MAX(MIN(screen_cursor(ui), replays->count - 1), 0);
}

static bool control_replays(struct ui *ui, const struct control *control) {
	struct replays replays;
	list_replays(ui, &replays);
	const struct score *score = replays.count > 0 ? replays.scores[replays.cursor] : NULL;
	if (control->key == MENU_LEFT) {
		*shows_favourites(ui) = !*shows_favourites(ui);
		screen_set_cursor(ui, 0);
		ui_sound(ui, SOUND_MOVE);
	} else if (score != NULL && (control->key == MENU_UP || control->key == MENU_DOWN)) {
		int step = control->key == MENU_UP ? replays.count - 1 : 1;
		screen_set_cursor(ui, (replays.cursor + step) % replays.count);
		ui_sound(ui, SOUND_MOVE);
	} else if (score != NULL && control->key == MENU_RIGHT) {
		watch_toggle_favourite(ui, score);
	} else if (score != NULL && control->key == MENU_CONFIRM) {
		ui_sound(ui, SOUND_CONFIRM);
		watch(ui, (int)(score - ui->scores->board.entries));
	} else {
		return false;
	}
	/* Held down, a toggle would flicker. */
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		controls_end_holds(ui->controls);
	}
	return true;
}

/* What the mode is played for: a result, a time or a score. A time that set no record is rough. */
static void add_figure(struct text *text, const struct score *score, struct table table) {
	if (score->result != RESULT_NONE) {
		text_add(text, "%s", scores_result_words[score->result]);
	} else if (score->best == BEST_NONE && table.game != NULL &&
		   game_mode(table.game, table.mode).best == BEST_TIME) {
		text_add(text, "(");
		text_add_time(text, score->ms, 0);
		text_add(text, ")");
	} else {
		ui_add_score(text, score);
	}
}

static const struct replay_column {
	const char *title;
	int column, width;
} replay_columns[] = {
	{"DATE", 5, 5},       {"GAME", 11, 17},  {"PLAYER", 29, 10},
	{"OPPONENT", 40, 10}, {"RESULT", 52, 9},
};

static void draw_replay(struct draw_list *list, const struct score *score, int row, bool chosen) {
	struct table table = table_named(score->table);
	char game[SCORES_TABLE_SIZE];
	char figure[16];
	TEXT_SET(game, "%s", score->table);
	if (table.game != NULL) {
		struct game_mode mode = game_mode(table.game, table.mode);
		TEXT_SET(game, "%s %s", table.game->title,
			 mode.opponent == OPPONENT_NONE ? mode.title : "match");
	}
	struct text text = TEXT_IN(figure);
	add_figure(&text, score, table);
	const char *month = strchr(score->day, '-');
	const char *cells[] = {month != NULL ? month + 1 : "-", game, score->name, score->opponent,
			       figure};
	for (size_t i = 0; i < ARRAY_LENGTH(cells); i++) {
		const struct replay_column *column = &replay_columns[i];
		uint8_t colour = chosen ? COLOUR_ACCENT : i == 0 ? COLOUR_DIM : COLOUR_TEXT;
		draw_text(list, column->column, row, ALIGN_LEFT, colour, "%.*s",
			  text_prefix(cells[i], column->width), cells[i]);
	}
	if (score->favourite == FAVOURITE_YES) {
		draw_text(list, 3, row, ALIGN_LEFT, COLOUR_ACCENT, "*");
	}
}

static void draw_details(struct draw_list *list, const struct score *score) {
	char details[SCREEN_COLUMNS];
	struct text text = TEXT_IN(details);
	struct table table = table_named(score->table);
	if (table.game != NULL) {
		table_describe(table, &text);
		text_add(&text, " " GLYPH_DOT " ");
	}
	text_add_time(&text, score->ms, 0);
	if (score->day[0] != '\0') {
		text_add(&text, " " GLYPH_DOT " %s", score->day);
	}
	ui_help(list, details);
}

static void draw_replays(const struct ui *ui, struct draw_list *list) {
	struct ui_box box = {2, UI_FIRST_ROW + 1, 60, UI_LAST_ROW - UI_FIRST_ROW};
	bool favourites = *shows_favourites(ui);
	struct replays replays;
	list_replays(ui, &replays);
	ui_page(list, HUE_PURPLE, favourites ? "Favourites" : "Replays");
	ui_panel(list, (struct ui_box){box.column, box.row - 1, box.columns, box.rows + 1},
		 COLOUR_EDGE);
	ui_hint_bar(list);
	int column = 1;
	if (replays.count == 0) {
		draw_text(list, SCREEN_COLUMNS / 2, box.row + box.rows / 2 - 1, ALIGN_CENTRE,
			  COLOUR_DIM,
			  favourites ? "Keep a replay, and it is never deleted."
				     : "Play a game, and it will be here.");
	} else {
		for (size_t i = 0; i < ARRAY_LENGTH(replay_columns); i++) {
			draw_small(list, replay_columns[i].column * FONT_WIDTH,
				   (box.row - 1) * FONT_HEIGHT + 5, ALIGN_LEFT, COLOUR(HUE_CYAN, 5),
				   "%s", replay_columns[i].title);
		}
		int first = ui_scroll(list, box, replays.count, replays.cursor);
		ui_highlight(list, box.column, box.row + replays.cursor - first, box.columns);
		for (int i = first; i < MIN(replays.count, first + box.rows); i++) {
			draw_replay(list, replays.scores[i], box.row + i - first,
				    i == replays.cursor);
		}
		const struct score *score = replays.scores[replays.cursor];
		draw_details(list, score);
		column = UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Watch"});
		column = ui_hint(list, column, GLYPH_RIGHT,
				 score->favourite == FAVOURITE_YES ? "Unmark" : "Keep  ");
	}
	column = ui_hint(list, column, GLYPH_LEFT, favourites ? "Latest" : "Favourites");
	const char *back = controls_menu_name(ui->controls, MENU_BACK);
	if (back != NULL) {
		ui_hint(list, column, back, "Back");
	}
}

const struct screen replays_screen = {
	.state_size = sizeof(struct replays_state),
	.control = control_replays,
	.draw = draw_replays,
};
