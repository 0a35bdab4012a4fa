#include "baudcade/ui/players_screen.h"

#include <string.h>

#include "baudcade/ui/handling_screen.h"
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/name_screen.h"
#include "baudcade/ui/party_rename.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/progress_screen.h"
#include "baudcade/ui/widgets.h"

#define MENU_COLUMN 27
#define MENU_COLUMNS 34
#define QUESTION_COLUMNS 44
#define QUESTION_ROWS 11

/* A question that Confirm alone does not answer with yes. */

struct question {
	const char *heading, *yes, *no;
	char text[160];
	char names[2][NAME_SIZE];
	void (*then)(struct ui *ui, const char *name, const char *other);
};

static const struct screen question_screen;

static void answer(struct ui *ui, int yes) {
	const struct question question = *(struct question *)screen_state(ui, &question_screen);
	screen_close(ui, &question_screen);
	if (yes) {
		question.then(ui, question.names[0], question.names[1]);
	}
}

static void list_answers(const struct ui *ui, struct menu *menu) {
	const struct question *question = screen_state(ui, &question_screen);
	menu_add(menu, question->no, NULL, answer, false);
	menu_add(menu, question->yes, NULL, answer, true);
}

static void draw_question(const struct ui *ui, struct draw_list *list) {
	const struct question *question = screen_state(ui, &question_screen);
	ui_page(list, HUE_CYAN, "Players");
	struct ui_box box =
		ui_dialogue(list, QUESTION_COLUMNS, QUESTION_ROWS, HUE_RED, question->heading);
	picker_draw_face(
		list,
		(struct point){(box.column + 5) * FONT_WIDTH, (box.row + 5) * FONT_HEIGHT + 10}, 5,
		profiles_look(ui->profiles, question->names[0]));
	ui_paragraph(list, (struct ui_box){box.column + 11, box.row + 3, box.columns - 11, 5},
		     ALIGN_LEFT, COLOUR_TEXT, question->text);
	ui_menu(list, ui, (struct ui_box){box.column, box.row + box.rows - 2, box.columns, 2});
	ui_menu_hints(list, ui);
}

static const struct screen question_screen = {
	.state_size = sizeof(struct question), .list = list_answers, .draw = draw_question};

/* One player's page. */

struct player_page {
	char name[NAME_SIZE];
	char playing[NAME_SIZE]; /* while a screen above has borrowed the settings; else empty */
};

static const struct screen page_screen;

static struct player_page *page_of(const struct ui *ui) {
	return screen_state(ui, &page_screen);
}

static void play_as(struct ui *ui, const char *name) {
	profiles_switch(ui->profiles, name != NULL ? name : PROFILE_GUEST);
}

static void play_as_shown(struct ui *ui, int unused) {
	(void)unused;
	play_as(ui, page_of(ui)->name);
	screen_close(ui, &picker_screen);
}

static void open_progress(struct ui *ui, int unused) {
	(void)unused;
	progress_open(ui, page_of(ui)->name);
}

static void change_look(struct ui *ui, int colour, int direction) {
	struct profile look = profiles_look(ui->profiles, page_of(ui)->name);
	if (colour) {
		look.hue = (uint8_t)(HUE_RED + (look.hue - HUE_RED + PROFILE_COLOURS + direction) %
						       PROFILE_COLOURS);
	} else {
		look.face = (uint8_t)((look.face + PROFILE_FACES + direction) % PROFILE_FACES);
	}
	profiles_set_look(ui->profiles, &look);
}

/* The screens of handling and keys work on the settings in force. */
static void borrow_settings(struct ui *ui) {
	TEXT_SET(page_of(ui)->playing, "%s", ui->profiles->current);
	profiles_put_in_force(ui->profiles, page_of(ui)->name);
}

static void return_settings(struct ui *ui) {
	if (page_of(ui)->playing[0] != '\0') {
		profiles_put_in_force(ui->profiles, page_of(ui)->playing);
		page_of(ui)->playing[0] = '\0';
	}
}

static void open_handling(struct ui *ui, int game) {
	borrow_settings(ui);
	handling_open(ui, game);
}

static void open_keys(struct ui *ui, int unused) {
	(void)unused;
	borrow_settings(ui);
	controls_menu_open(ui);
}

static void open_name(struct ui *ui, int unused) {
	(void)unused;
	players_rename(ui, page_of(ui)->name);
}

static void remove_player(struct ui *ui, const char *name, const char *unused) {
	(void)unused;
	screen_close(ui, &page_screen);
	profiles_remove(ui->profiles, name);
	local_seats_replace(ui, name, NULL);
}

static void ask_to_remove(struct ui *ui, int unused) {
	(void)unused;
	const char *name = page_of(ui)->name;
	struct question *question = screen_open(ui, &question_screen);
	*question = (struct question){"Remove?", "Yes, remove", "No, keep", .then = remove_player};
	TEXT_SET(question->names[0], "%s", name);
	TEXT_SET(
		question->text,
		"%s leaves the list, with their handling and keys. Their games stay in the history "
		"and the high scores.",
		name);
}

static void list_page(const struct ui *ui, struct menu *menu) {
	struct profile look = profiles_look(ui->profiles, page_of(ui)->name);
	struct menu_item *item =
		menu_add(menu, "", "Alone, on the cable and on the network.", play_as_shown, 0);
	TEXT_SET(item->label, "Play as %s", look.name);
	item->group = "Play";
	menu_add(menu, "Progress", "Totals, graphs, medals and head-to-head records.",
		 open_progress, 0);
	item = menu_add(menu, "Face", NULL, NULL, false);
	item->adjust = change_look;
	item->group = "Look";
	TEXT_SET(item->value, "%s", profile_faces[MIN(look.face, PROFILE_FACES - 1)]);
	item = menu_add(menu, "Colour", NULL, NULL, true);
	item->adjust = change_look;
	TEXT_SET(item->value, "%s", profile_colours[MAX(look.hue - HUE_RED, 0)]);
	int first = menu->count;
	handling_add_items(menu, open_handling);
	menu_add(menu, "Keys", "For when this player has the keyboard.", open_keys, 0);
	menu->items[first].group = "Feel";
	menu_add(menu, "Rename", "The games so far take the new name.", open_name, 0)->group =
		"Name";
	if (ui->profiles->count > 1) {
		menu_add(menu, "Remove", "Take this player off the board.", ask_to_remove, 0);
	}
}

static int64_t tick_page(struct ui *ui) {
	return_settings(ui);
	return TIME_NEVER;
}

static void draw_portrait(struct draw_list *list, struct profile look, bool playing) {
	struct area card = {20, UI_FIRST_ROW * FONT_HEIGHT - FONT_HEIGHT / 2,
			    (MENU_COLUMN - 3) * FONT_WIDTH,
			    (UI_LAST_ROW + 1) * FONT_HEIGHT + FONT_HEIGHT / 2};
	struct point centre = {(card.left + card.right) / 2, card.top + 124};
	ui_card(list, card, look.hue, COLOUR(look.hue, 3));
	ui_disc(list, centre, 98, look.hue);
	picker_draw_face(list, centre, 8, look);
	ui_heading(list, (struct point){centre.x, card.top + 260}, card.right - card.left - 16, 5,
		   HUE_GREY, look.name);
	if (playing) {
		draw_small(list, centre.x, card.bottom - 26, ALIGN_CENTRE, COLOUR_GOOD, "Playing");
	}
}

static void draw_page(const struct ui *ui, struct draw_list *list) {
	struct profile look = profiles_look(ui->profiles, page_of(ui)->name);
	struct ui_box box = {MENU_COLUMN, UI_FIRST_ROW, MENU_COLUMNS,
			     UI_LAST_ROW + 1 - UI_FIRST_ROW};
	ui_page(list, look.hue, "Player");
	draw_portrait(list, look, strcmp(look.name, ui->profiles->current) == 0);
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

static const struct screen page_screen = {
	.state_size = sizeof(struct player_page),
	.leave = return_settings,
	.list = list_page,
	.tick = tick_page,
	.draw = draw_page,
};

static void open_page(struct ui *ui, const char *name) {
	if (name == NULL) {
		play_as(ui, NULL);
		screen_close(ui, &picker_screen);
		return;
	}
	struct player_page *page = screen_open(ui, &page_screen);
	TEXT_SET(page->name, "%s", name);
}

void players_open(struct ui *ui) {
	picker_open(ui, &(struct picker){"Players", ui->profiles->current, open_page,
					 .stays_open = true});
}

/* Renaming, of the player whose page is open or else of the current one. */

static void rename_player(struct ui *ui, const char *name, const char *new_name) {
	bool is_player = profiles_find(ui->profiles, name) != NULL;
	profiles_rename(ui->profiles, name, new_name);
	if (screen_is_open(ui, &page_screen)) {
		TEXT_SET(page_of(ui)->name, "%s", new_name);
	}
	if (is_player) {
		local_seats_replace(ui, name, new_name);
		party_follow_rename(ui, name, new_name);
	}
}

static void take_new_name(struct ui *ui, const char *new_name) {
	const struct profile old = profiles_look(ui->profiles, screen_is_open(ui, &page_screen)
								       ? page_of(ui)->name
								       : ui->profiles->current);
	if (strcmp(old.name, new_name) == 0) {
		return;
	}
	if (strcmp(new_name, PROFILE_GUEST) == 0) {
		ui_notify(ui, PICKER_GUESTS_NAME);
	} else if (profiles_find(ui->profiles, new_name) == NULL ||
		   profiles_find(ui->profiles, old.name) == NULL) {
		rename_player(ui, old.name, new_name);
	} else {
		struct question *question = screen_open(ui, &question_screen);
		*question = (struct question){"Merge?", "Yes, merge", "No, keep both",
					      .then = rename_player};
		TEXT_SET(question->names[0], "%s", old.name);
		TEXT_SET(question->names[1], "%s", new_name);
		TEXT_SET(question->text,
			 "%s is a player already. All of %s's games would become theirs, and that "
			 "cannot be undone.",
			 new_name, old.name);
	}
}

void players_rename(struct ui *ui, const char *name) {
	const struct profile old = profiles_look(ui->profiles, name);
	profiles_refresh(ui->profiles);
	name_ask(ui, "Your name", old.name, take_new_name);
}

/* Who is playing. */

static bool is_nameless(const struct ui *ui) {
	return ui->profiles->count == 1 && !ui->profiles->picked &&
	       ui->settings->entries[SETTING_NAME].layer == LAYER_DEFAULT;
}

void players_ask(struct ui *ui) {
	profiles_refresh(ui->profiles);
	if (is_nameless(ui)) {
		players_rename(ui, ui->profiles->current);
	} else {
		picker_open(ui,
			    &(struct picker){"Who is playing?", ui->profiles->current, play_as});
	}
}

/* Games from before someone gave their name are under the default, which is no second person. */
static bool is_known(const struct ui *ui) {
	const struct profiles *profiles = ui->profiles;
	const char *nameless = ui->settings->entries[SETTING_NAME].initial_text;
	if (profiles->picked) {
		return profiles_find(profiles, profiles->current) != NULL;
	}
	return strcmp(profiles->current, nameless) != 0 &&
	       profiles->count == 1 + (profiles_find(profiles, nameless) != NULL);
}

static void name_score(struct ui *ui, const char *name) {
	scores_name_latest(ui->scores, name);
}

/* A game that was suspended may be another player's, and knows it. */
static bool is_current_players(const struct ui *ui) {
	const struct score *score = scores_latest(ui->scores);
	return score != NULL && strcmp(score->name, ui->profiles->current) == 0;
}

/* On a board that nobody has named, whoever set the record before is likely to be at it still. */
static const char *likely_name(const struct ui *ui) {
	const struct leaderboard *board = &ui->scores->board;
	bool nameless = ui->settings->entries[SETTING_NAME].layer == LAYER_DEFAULT;
	for (int i = board->count - 1; i >= 0 && nameless; i--) {
		const struct score *score = &board->entries[i];
		if (score->id != scores_latest(ui->scores)->id && !score->bot &&
		    scores_place(ui->scores, score) > 0) {
			return score->name;
		}
	}
	return ui->profiles->current;
}

void players_claim_score(struct ui *ui) {
	profiles_refresh(ui->profiles);
	if (is_current_players(ui) && !is_known(ui)) {
		name_ask_for_score(ui, likely_name(ui), name_score);
	}
}

static void hand_over(struct ui *ui, const char *name) {
	play_as(ui, name);
	scores_name_latest(ui->scores, ui->profiles->current);
}

static void ask_whose(struct ui *ui, int unused) {
	(void)unused;
	picker_open(ui, &(struct picker){"Who played?", ui->profiles->current, hand_over});
}

void players_add_to_results(const struct ui *ui, struct menu *menu) {
	const struct runner *runner = ui->runner;
	if (runner->purpose == RUNNER_FOR_REAL && runner->match.config.seat_count == 1 &&
	    is_current_players(ui) && is_known(ui)) {
		struct menu_item *item = menu_add(menu, "", NULL, ask_whose, 0);
		TEXT_SET(item->label, "Not %s?", ui->profiles->current);
	}
}
