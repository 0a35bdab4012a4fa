#include "baudcade/ui/frontend.h"
#include "baudcade/ui/best_run.h"

#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/launch.h"
#include "baudcade/ui/modes_screen.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/play_screen.h"
#include "baudcade/ui/title_screen.h"
#include "baudcade/ui/watch_screen.h"
#include "baudcade/ui/widgets.h"

void frontend_start(struct ui *ui) {
	const struct ui_options *options = &ui->options;
	ui->last_activity = ui->now;
	screen_open(ui, &title_screen);
	if (options->replay != NULL) {
		watch_open(ui, options->replay);
		return;
	}
	if (launch_unfinished(ui, options->game == NULL && !ui_is_unattended(ui))) {
		return;
	}
	struct selection *selection = &ui->selection;
	*selection = (struct selection){options->game, .mode = options->mode};
	if (options->position != NULL) {
		TEXT_SET(selection->position, "%s", options->position);
		selection->practice = true;
	}
	char unused[1];
	struct text problem = TEXT_IN(unused);
	if (options->game != NULL ||
	    settings_parse_play(settings_text(ui->settings, SETTING_START), &selection->game,
				&selection->mode, &problem)) {
		modes_open(ui);
		launch_at_once(ui);
	}
}

void frontend_control(struct ui *ui, const struct control *control) {
	bool was_blank = ui_is_blank(ui);
	ui->last_activity = ui->now;
	jukebox_wake(ui);
	if (was_blank) {
		return;
	}
	if (control->key == MENU_TEACH) {
		title_end_demo(ui);
		teach_open(ui);
	} else {
		screen_control(ui, control);
	}
}

static bool is_under_way(const struct runner *runner) {
	return runner->phase == RUNNER_RUNNING || runner->phase == RUNNER_COUNTDOWN;
}

int64_t frontend_tick(struct ui *ui) {
	if ((ui->runner->purpose != RUNNER_CASUAL && is_under_way(ui->runner)) ||
	    ui_invitation(ui) != NULL) {
		ui->last_activity = ui->now;
	}
	if (ui->runner->phase != RUNNER_IDLE) {
		pace_follow(&ui->pace, &ui->runner->match);
	}
	best_run_follow(ui);
	int64_t due;
	const struct screen *top;
	do {
		top = screen_top(ui);
		due = top->tick != NULL ? top->tick(ui) : TIME_NEVER;
	} while (top != screen_top(ui));
	jukebox_follow(ui);
	ui_tick_notices(ui);
	return ui_is_blank(ui) ? due : time_sooner(due, ui_idle_deadline(ui, SETTING_BLANK_AFTER));
}

static bool is_pad_in_use(const struct controls *controls) {
	struct press press = controls_latest(controls);
	return press.device != NO_DEVICE ? press.kind != INPUT_KEYBOARD
					 : controls_count(controls, INPUT_PAD) > 0;
}

void frontend_draw(const struct ui *ui, struct draw_list *list) {
	draw_begin(list, (enum palette)settings_number(ui->settings, SETTING_PALETTE));
	list->calm = settings_number(ui->settings, SETTING_CALM) != 0;
	list->pad_in_use = is_pad_in_use(ui->controls);
	list->screen_age = (int)MIN(ui->now - ui->screens.shown, INT32_MAX);
	list->awake_ms = MIN(ui->now, ui->screens.touched + UI_AWAKE_MS);
	list->awake = ui->now < ui->screens.touched + UI_AWAKE_MS;
	if (ui_is_blank(ui)) {
		draw_rect(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, COLOUR_BLACK);
		return;
	}
	screen_top(ui)->draw(ui, list);
	cable_draw_indicator(ui, list);
	if (ui->notices.count > 0) {
		ui_message_bar(list, ui->notices.texts[0]);
	}
}

bool frontend_can_pause(const struct ui *ui) {
	const struct runner *runner = ui->runner;
	return screen_top(ui) == &play_screen && runner->driver->pause != NULL &&
	       runner_people(runner) > 0 && is_under_way(runner);
}
