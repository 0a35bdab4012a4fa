/* The menu over a paused game. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"
#include "play_screen.h"

#define PANEL_COLUMNS 54
#define HEADING_ROWS 3

void pause_toggle(struct ui *ui) {
	struct play *play = ui->play;
	if (play->phase == PLAY_PAUSED && play->driver->pause == NULL) {
		return;
	}
	if (play->driver->pause != NULL) {
		play->driver->pause(ui->console, play->phase != PLAY_PAUSED);
		return;
	}
	play->menu_open = !play->menu_open;
	play_release(ui->console, true);
}

static void resume(struct ui *ui, int unused) {
	(void)unused;
	pause_toggle(ui);
}

static void undo(struct ui *ui, int unused) {
	play_apply(ui->console, &(struct match_event){.kind = MATCH_UNDO});
	resume(ui, unused);
}

static void retry(struct ui *ui, int unused) {
	(void)unused;
	ui->play->driver->retry(ui->console);
}

static void leave(struct ui *ui, int unused) {
	(void)unused;
	play_stop(ui->console);
}

void pause_list(const struct ui *ui, struct menu *menu) {
	const struct play *play = ui->play;
	menu_add(menu, "Resume", NULL, resume, 0);
	if (play->match.plan.practice) {
		menu_add(menu, "Undo the last move", NULL, undo, 0);
	}
	if (play->driver->retry != NULL) {
		menu_add(menu, "Start again", NULL, retry, 0);
	}
	if (play_can_suspend(&play->match.plan) && !ui->console->recorder.full) {
		menu_add(menu, "Suspend until later", NULL, resume_suspend, 0);
	}
	menu_add(menu, "Leave the game", NULL, leave, 0);
}

/* Below the menu: why the game has stopped, if the driver has said, or else the keys. */
static int count_detail_rows(const struct play *play) {
	int buttons = play->match.plan.game->button_count;
	if (play->notice[0] != '\0') {
		return 1 + ui_paragraph_rows(play->remedy, PANEL_COLUMNS);
	}
	int people = play_people(play);
	return people == 1 ? (buttons + 1) / 2 : people == 2 ? 1 + buttons : 0;
}

static void draw_details(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct play *play = ui->play;
	if (play->notice[0] != '\0') {
		ui_notice(list, box, play->notice, play->remedy);
	} else if (play_people(play) > 0) {
		ui_buttons(list, ui->controls,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   play->match.plan.game, play->match.plan.setup.rules, play_people(play));
	}
}

void pause_draw(const struct ui *ui, struct draw_list *list) {
	const struct play *play = ui->play;
	struct menu menu;
	screen_menu(ui, &menu);
	int details = count_detail_rows(play);
	int rows = HEADING_ROWS + menu.count + (details > 0 ? 1 + details : 0);
	const char *heading = play->phase == PLAY_PAUSED ? "Paused" : "Play goes on";
	struct ui_box box = ui_dialogue(list, PANEL_COLUMNS, rows, HUE_CYAN, heading);
	box.row += HEADING_ROWS;
	ui_menu(list, ui, (struct ui_box){SCREEN_COLUMNS / 2 - 12, box.row, 24, menu.count});
	draw_details(ui, list,
		     (struct ui_box){box.column, box.row + menu.count + 1, box.columns, details});
	int column = UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Choose"},
			      {MENU_BACK, "Resume"});
	play_screen_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
}
