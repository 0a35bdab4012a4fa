#include "baudcade/ui/scores_screen.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/ui/pictures.h"
#include "baudcade/ui/watch_screen.h"
#include "baudcade/ui/widgets.h"

#define TABLES_MAX 128

struct table {
	const struct game *game;
	int mode;
	int rules;
};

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

/* Each game's default rules come first. With `all`, modes that keep no scores are listed too. */
static int list_tables(struct table tables[TABLES_MAX], bool all) {
	int count = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		int first = (*game)->rules != NULL ? (*game)->rules->initial : 0;
		for (int i = 0; i < count_rules(*game) * game_mode_count(*game); i++) {
			int mode = i % game_mode_count(*game);
			int rules = (first + i / game_mode_count(*game)) % count_rules(*game);
			if ((all || game_mode(*game, mode).best != BEST_NONE) &&
			    count < TABLES_MAX) {
				tables[count++] = (struct table){*game, mode, rules};
			}
		}
	}
	return count;
}

static void describe(struct table table, struct text *text) {
	const struct game *game = table.game;
	text_add(text, "%s " GLYPH_DOT " %s", game->title, game_mode(game, table.mode).title);
	if (game->rules != NULL && table.rules != game->rules->initial) {
		text_add(text, " (%s)", game->rules->choices[table.rules]);
	}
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
	list_tables(tables, false);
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
				      ? medal_of_score(table.game, table.mode, best[i])
				      : MEDAL_NONE;
	}
}

static bool control_best(struct ui *ui, const struct control *control) {
	if (control->key != MENU_LEFT && control->key != MENU_RIGHT) {
		return false;
	}
	struct table tables[TABLES_MAX];
	int count = list_tables(tables, false);
	int *table = &state_of(ui)->table;
	*table = (*table + count + (control->key == MENU_LEFT ? -1 : 1)) % MAX(count, 1);
	screen_set_cursor(ui, 0);
	ui_sound(ui, SOUND_MOVE);
	return true;
}

static void draw_best(const struct ui *ui, struct draw_list *list) {
	struct table table = shown_table(ui);
	char title[SCREEN_COLUMNS];
	struct text text = TEXT_IN(title);
	describe(table, &text);
	struct match_config config = {table.game};
	settings_make_setup(ui->settings, table.game, table.mode, &config.setup);
	match_config_variant(&config, &text);
	struct menu menu;
	screen_menu(ui, &menu);
	struct ui_box box = {14, 9, 36, SCORES_BEST};
	ui_page(list, table.game->hue, "High scores");
	draw_text(list, SCREEN_COLUMNS / 2, 6, ALIGN_CENTRE, COLOUR_ACCENT,
		  GLYPH_LEFT "  %s  " GLYPH_RIGHT, title);
	ui_panel(list, box, COLOUR_EDGE);
	ui_menu(list, ui, box);
	for (int i = menu.count; i < SCORES_BEST; i++) {
		draw_text(list, box.column + 1, box.row + i, ALIGN_LEFT, COLOUR_EDGE, "%2d  -",
			  i + 1);
	}
	if (menu.count > 0) {
		UI_HINTS(list, ui->controls, {MENU_LEFT, "Table"}, {MENU_UP, "Move"},
			 {MENU_CONFIRM, "Watch"}, {MENU_BACK, "Back"});
	} else {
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
	for (int i = list_tables(tables, false) - 1; i >= 0; i--) {
		if (tables[i].game == game) {
			best->table = i;
		}
	}
}

static void label_recent(const struct score *score, struct menu_item *item) {
	struct table tables[TABLES_MAX];
	int count = list_tables(tables, true);
	TEXT_SET(item->label, "%s", score->table);
	for (int i = 0; i < count; i++) {
		char name[SCORES_TABLE_SIZE];
		scores_table_name(tables[i].game, tables[i].mode, tables[i].rules, name);
		if (strcmp(name, score->table) == 0) {
			struct text label = TEXT_IN(item->label);
			describe(tables[i], &label);
		}
	}
}

static void list_recent(const struct ui *ui, struct menu *menu) {
	const struct score *recent[SCORES_RECENT];
	int count = leaderboard_recent(&ui->scores->board, recent);
	for (int i = 0; i < count; i++) {
		struct menu_item *item = add_score(ui, menu, recent[i]);
		label_recent(recent[i], item);
		struct text value = TEXT_IN(item->value);
		if (recent[i]->result != RESULT_NONE) {
			text_add(&value, "%s", scores_result_words[recent[i]->result]);
		} else {
			text_add(&value, "%" PRIu32, recent[i]->points);
		}
		text_add(&value, recent[i]->ms < 600000 ? "   " : "  ");
		text_add_time(&value, recent[i]->ms, 0);
	}
}

static void draw_recent(const struct ui *ui, struct draw_list *list) {
	struct ui_box box = {4, UI_FIRST_ROW + 1, 56, UI_LAST_ROW - UI_FIRST_ROW};
	ui_page(list, HUE_PURPLE, "Replays");
	ui_panel(list, box, COLOUR_EDGE);
	if (ui->scores->board.count == 0) {
		draw_text(list, SCREEN_COLUMNS / 2, box.row + box.rows / 2, ALIGN_CENTRE,
			  COLOUR_DIM, "Play a game, and it will be here.");
		UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
		return;
	}
	ui_menu(list, ui, box);
	ui_help(list, "The latest games. The best ones are under Scores.");
	UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Watch"},
		 {MENU_BACK, "Back"});
}

const struct screen replays_screen = {.list = list_recent, .draw = draw_recent};
