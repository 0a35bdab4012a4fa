#include "baudcade/ui/results_screen.h"

#include "baudcade/ui/match_view.h"
#include "baudcade/ui/name_screen.h"
#include "baudcade/ui/widgets.h"

#define PANEL_COLUMNS 50
#define HEADING_ROWS 3

struct results_state {
	bool answered; /* the player has asked for another game */
};

static struct results_state *state_of(const struct ui *ui) {
	return screen_state(ui, &results_screen);
}

static void again(struct ui *ui, int unused) {
	(void)unused;
	state_of(ui)->answered = true;
	ui->runner->driver->again(ui->runner->context);
}

static void undo(struct ui *ui, int unused) {
	(void)unused;
	runner_undo(ui->runner);
}

static void leave(struct ui *ui, int unused) {
	(void)unused;
	runner_stop(ui->runner);
}

static bool offers_again(const struct ui *ui) {
	return ui->runner->driver->again != NULL && !autopilot_is_done(&ui->runner->autopilot);
}

static void list_results(const struct ui *ui, struct menu *menu) {
	const struct runner *runner = ui->runner;
	if (offers_again(ui) && !runner->deserted) {
		const char *label = runner->purpose == RUNNER_REPLAY       ? "Watch again"
				    : runner->match.config.seat_count == 1 ? "Play again"
				    : series_is_over(&runner->series, &runner->match)
					    ? "Rematch"
					    : "Next round";
		menu_add(menu, label, NULL, again, 0);
	}
	if (runner_can_undo(runner)) {
		menu_add(menu, "Undo", NULL, undo, 0);
	}
	menu_add(menu, "Leave", NULL, leave, 0);
}

/* The place in the high scores that this game has taken, or 0. */
static int high_score_place(const struct ui *ui) {
	const struct score *score = scores_latest(ui->scores);
	bool ours = score != NULL && ui->runner->purpose == RUNNER_FOR_REAL;
	return ours ? scores_place(ui->scores, score) : 0;
}

static void name_high_score(struct ui *ui, const char *name) {
	scores_name_latest(ui->scores, name);
}

static void enter_results(struct ui *ui) {
	if (high_score_place(ui) > 0 && runner_people(ui->runner) == 1) {
		ui_sound(ui, SOUND_HIGH_SCORE);
		name_open(ui, true, name_high_score);
	}
}

static bool control_results(struct ui *ui, const struct control *control) {
	if (control->key != MENU_BACK) {
		return match_view_shortcut(ui, control);
	}
	ui_sound(ui, SOUND_BACK);
	runner_stop(ui->runner);
	return true;
}

static int64_t tick_results(struct ui *ui) {
	/* Undo has brought the game back. */
	if (ui->runner->phase != RUNNER_OVER) {
		screen_close(ui, &results_screen);
		return TIME_NEVER;
	}
	if (ui->runner->purpose != RUNNER_FOR_REAL || state_of(ui)->answered || !offers_again(ui)) {
		return TIME_NEVER;
	}
	int64_t due = autopilot_answer_due(&ui->runner->autopilot, ui->runner->phase_time);
	if (ui->now >= due) {
		(ui->runner->deserted ? leave : again)(ui, 0);
	}
	return due;
}

/* Each of these returns the rows that its part takes and, given a list, draws it from box.row. */

static int draw_places(const struct runner *runner, struct draw_list *list, struct ui_box box) {
	const struct match *match = &runner->match;
	int row = box.row;
	for (int place = 1; place <= MATCH_SEATS_MAX + 1 && list != NULL; place++) {
		for (int i = 0; i < match->config.seat_count; i++) {
			if (match_place(match, i) != place % (MATCH_SEATS_MAX + 1)) {
				continue;
			}
			char lasted[16];
			struct text text = TEXT_IN(lasted);
			text_add_time(&text, match_duration(match, i), 1);
			uint8_t colour = i == match->config.viewer ? COLOUR_ACCENT : COLOUR_TEXT;
			draw_text(list, SCREEN_COLUMNS / 2, row++, ALIGN_CENTRE, colour,
				  "%c  %-*s  %8s  %d %-4s",
				  place <= MATCH_SEATS_MAX ? '0' + place : '-',
				  text_padding(match->config.seats[i].name, NAME_LENGTH),
				  match->config.seats[i].name, lasted, runner->series.wins[i],
				  runner->series.wins[i] == 1 ? "win" : "wins");
		}
	}
	return match->config.seat_count;
}

static int find_stats(const struct match *match, int seat, struct game_stat *stats) {
	const struct game *game = match->config.game;
	if (match->config.seats[seat].kind == SEAT_REMOTE && !game->shared_world) {
		return 0;
	}
	return game->stats(match->seats[seat].state, game->shared_world ? seat : 0,
			   match_duration(match, seat), stats);
}

static int draw_stats(const struct runner *runner, struct draw_list *list, struct ui_box box) {
	const struct match *match = &runner->match;
	struct game_stat own[GAME_STATS_MAX];
	struct game_stat other[GAME_STATS_MAX];
	int viewer = match->config.viewer;
	int count = find_stats(match, viewer, own);
	bool two = match->config.seat_count == 2;
	bool compared = two && find_stats(match, 1 - viewer, other) == count;
	if (list != NULL && two) {
		draw_text(list, SCREEN_COLUMNS / 2 + 2, box.row, ALIGN_RIGHT, COLOUR_ACCENT,
			  "%s  %d : ", match->config.seats[viewer].name,
			  runner->series.wins[viewer]);
		draw_text(list, SCREEN_COLUMNS / 2 + 2, box.row, ALIGN_LEFT, COLOUR_ACCENT,
			  "%-2d %s", runner->series.wins[1 - viewer],
			  match->config.seats[1 - viewer].name);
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
	const struct runner *runner = ui->runner;
	int place = high_score_place(ui);
	if (runner->notice[0] != '\0') {
		box.rows = 1 + ui_paragraph_rows(runner->remedy, box.columns);
		if (list != NULL) {
			ui_notice(list, box, runner->notice, runner->remedy);
		}
		return box.rows;
	}
	bool practice = runner->match.config.practice;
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
	const struct runner *runner = ui->runner;
	int top = box.row;
	box.row += HEADING_ROWS;
	box.row += 1 + (runner->match.config.seat_count > 2 ? draw_places : draw_stats)(runner,
											list, box);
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
	enum hue hue = match_view_verdict(ui->runner, &text);
	int rows = draw_body(ui, NULL, (struct ui_box){.columns = PANEL_COLUMNS});
	match_view_draw_game(ui->runner, list);
	draw_body(ui, list, ui_dialogue(list, PANEL_COLUMNS, rows, hue, verdict));
	int column = UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Choose"},
			      {MENU_BACK, "Leave"});
	match_view_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
}

const struct screen results_screen = {
	.state_size = sizeof(struct results_state),
	.enter = enter_results,
	.list = list_results,
	.control = control_results,
	.tick = tick_results,
	.draw = draw_results,
};
