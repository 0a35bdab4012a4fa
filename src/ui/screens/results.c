/* After a game: who won, how it went, and what next. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"
#include "play_screen.h"

#define PANEL_COLUMNS 50
#define HEADING_ROWS 3
#define BOT_ANSWERS_MS 2000

static void again(struct ui *ui, int unused) {
	(void)unused;
	ui->console->memory.results.answered = true;
	ui->play->driver->again(ui->console);
}

static void leave(struct ui *ui, int unused) {
	(void)unused;
	play_stop(ui->console);
}

static bool offers_again(const struct ui *ui) {
	return ui->play->driver->again != NULL && !console_is_closing(ui->console);
}

static void list_results(const struct ui *ui, struct menu *menu) {
	const struct play *play = ui->play;
	if (offers_again(ui) && !play->deserted) {
		const char *label = play->purpose == PLAY_REPLAY       ? "Watch again"
				    : play->match.plan.seat_count == 1 ? "Play again"
				    : play_series_over(play)           ? "Rematch"
								       : "Next round";
		menu_add(menu, label, NULL, again, 0);
	}
	menu_add(menu, "Leave", NULL, leave, 0);
}

/* The place in the high scores that this game has taken, or 0. */
static int record_place(const struct ui *ui) {
	const struct score *score = scores_latest(ui->scores);
	bool ours = score != NULL && ui->play->purpose == PLAY_FOR_REAL;
	return ours ? scores_place(ui->scores, score) : 0;
}

static void name_record(struct ui *ui, const char *name) {
	scores_name_latest(ui->scores, name);
}

static void enter_results(struct ui *ui) {
	ui->console->memory.results.answered = false;
	if (record_place(ui) > 0 && play_people(ui->play) == 1) {
		ui_sound(ui, SOUND_RECORD);
		name_open(ui, true, name_record);
	}
}

static bool control_results(struct ui *ui, const struct control *control) {
	if (control->key != MENU_BACK) {
		return play_screen_retry(ui, control);
	}
	ui_sound(ui, SOUND_BACK);
	play_stop(ui->console);
	return true;
}

static int64_t tick_results(struct ui *ui) {
	if (ui->console->options.bot == 0 || ui->play->purpose != PLAY_FOR_REAL ||
	    ui->console->memory.results.answered || !offers_again(ui)) {
		return TIME_NEVER;
	}
	int64_t due = ui->play->phase_time + BOT_ANSWERS_MS;
	if (ui->now >= due) {
		(ui->play->deserted ? leave : again)(ui, 0);
	}
	return due;
}

/* Each of these returns the rows that its part takes and, given a list, draws it from box.row. */

static int draw_places(const struct play *play, struct draw_list *list, struct ui_box box) {
	const struct match *match = &play->match;
	int row = box.row;
	for (int place = 1; place <= MATCH_SEATS_MAX + 1 && list != NULL; place++) {
		for (int i = 0; i < match->plan.seat_count; i++) {
			if (match_place(match, i) != place % (MATCH_SEATS_MAX + 1)) {
				continue;
			}
			char lasted[16];
			struct text text = TEXT_IN(lasted);
			text_add_time(&text, match_duration(match, i), 1);
			uint8_t colour = i == match->plan.viewer ? COLOUR_ACCENT : COLOUR_TEXT;
			draw_text(list, SCREEN_COLUMNS / 2, row++, ALIGN_CENTRE, colour,
				  "%c  %-*s  %8s  %d %-4s",
				  place <= MATCH_SEATS_MAX ? '0' + place : '-',
				  text_padding(match->plan.seats[i].name, NAME_LENGTH),
				  match->plan.seats[i].name, lasted, play->wins[i],
				  play->wins[i] == 1 ? "win" : "wins");
		}
	}
	return match->plan.seat_count;
}

static int find_facts(const struct match *match, int seat, struct game_stat *facts) {
	const struct game *game = match->plan.game;
	if (match->plan.seats[seat].kind == SEAT_REMOTE && !game->shared_world) {
		return 0;
	}
	return game->stats(match->seats[seat].state, game->shared_world ? seat : 0,
			   match_duration(match, seat), facts);
}

static int draw_facts(const struct play *play, struct draw_list *list, struct ui_box box) {
	const struct match *match = &play->match;
	struct game_stat own[GAME_STATS_MAX];
	struct game_stat other[GAME_STATS_MAX];
	int viewer = match->plan.viewer;
	int count = find_facts(match, viewer, own);
	bool two = match->plan.seat_count == 2;
	bool compared = two && find_facts(match, 1 - viewer, other) == count;
	if (list != NULL && two) {
		draw_text(list, SCREEN_COLUMNS / 2 + 2, box.row, ALIGN_RIGHT, COLOUR_ACCENT,
			  "%s  %d : ", match->plan.seats[viewer].name, play->wins[viewer]);
		draw_text(list, SCREEN_COLUMNS / 2 + 2, box.row, ALIGN_LEFT, COLOUR_ACCENT,
			  "%-2d %s", play->wins[1 - viewer], match->plan.seats[1 - viewer].name);
	}
	for (int i = 0; i < count && list != NULL; i++) {
		int row = box.row + two + i;
		int left = SCREEN_COLUMNS / 2 - 14;
		int right = SCREEN_COLUMNS / 2 + 14;
		if (compared) {
			draw_text(list, left + 3, row, ALIGN_RIGHT, COLOUR_TEXT, "%s",
				  own[i].value);
			draw_text(list, SCREEN_COLUMNS / 2, row, ALIGN_CENTRE, COLOUR_DIM, "%s",
				  own[i].label);
			draw_text(list, right - 3, row, ALIGN_LEFT, COLOUR_TEXT, "%s",
				  other[i].value);
		} else {
			draw_text(list, left, row, ALIGN_LEFT, COLOUR_DIM, "%s", own[i].label);
			draw_text(list, right, row, ALIGN_RIGHT, COLOUR_TEXT, "%s", own[i].value);
		}
	}
	return two + count;
}

static int draw_remark(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct play *play = ui->play;
	int place = record_place(ui);
	if (play->notice[0] != '\0') {
		box.rows = 1 + ui_paragraph_rows(play->remedy, box.columns);
		if (list != NULL) {
			ui_notice(list, box, play->notice, play->remedy);
		}
		return box.rows;
	}
	bool practice = play->match.plan.practice;
	if (practice && list != NULL) {
		draw_text(list, SCREEN_COLUMNS / 2, box.row, ALIGN_CENTRE, COLOUR_ACCENT,
			  "Practice: this game sets no record");
	} else if (place > 0 && list != NULL) {
		draw_text(list, SCREEN_COLUMNS / 2, box.row, ALIGN_CENTRE, COLOUR_GOOD,
			  place == 1 ? "A new record!" : "Number %d in the high scores", place);
	}
	return practice || place > 0;
}

static int draw_body(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct play *play = ui->play;
	int top = box.row;
	box.row += HEADING_ROWS;
	box.row +=
		1 + (play->match.plan.seat_count > 2 ? draw_places : draw_facts)(play, list, box);
	int remark = draw_remark(ui, list, box);
	box.row += remark + (remark > 0);
	struct menu menu;
	screen_menu(ui, &menu);
	if (list != NULL) {
		ui_menu(list, ui, (struct ui_box){SCREEN_COLUMNS / 2 - 9, box.row, 18, menu.count});
	}
	return box.row + menu.count - top;
}

static void draw_results(const struct ui *ui, struct draw_list *list) {
	char verdict[SCREEN_COLUMNS];
	struct text text = TEXT_IN(verdict);
	enum hue hue = play_verdict(ui->play, &text);
	int rows = draw_body(ui, NULL, (struct ui_box){.columns = PANEL_COLUMNS});
	play_draw_game(ui->play, list);
	draw_body(ui, list, ui_dialogue(list, PANEL_COLUMNS, rows, hue, verdict));
	int column = UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Choose"},
			      {MENU_BACK, "Leave"});
	play_screen_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
}

const struct screen results_screen = {
	.enter = enter_results,
	.list = list_results,
	.control = control_results,
	.tick = tick_results,
	.draw = draw_results,
};
