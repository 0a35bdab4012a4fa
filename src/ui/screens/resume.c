/*
 * Taking up a game that was suspended, or cut off with the power. Its recording is played again at
 * once, and the pause menu is the offer to go on.
 */
#include <inttypes.h>

#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

/* Each power cut leaves one recording, so this many is more than real use gives. */
#define FILED_AT_START_MAX 8

static bool open_recording(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct replay_reader *reader = &ui->console->memory.watch.reader;
	if (storage->open(storage->context, STORAGE_UNFINISHED) != STORAGE_OPEN) {
		return false;
	}
	replay_open(reader, storage->read, storage->context);
	return true;
}

static void discard_recording(const struct storage *storage) {
	storage->change(storage->context, STORAGE_REMOVE, STORAGE_UNFINISHED, NULL, 0);
	storage->load(storage->context, "");
}

/* The power went before its first event, or after its last line and its entry in the history. */
static bool has_nothing_to_keep(struct replay_reader *reader) {
	if (reader->step == REPLAY_FAILED) {
		return true;
	}
	while (reader->step == REPLAY_EVENT) {
		replay_next(reader);
	}
	return reader->step == REPLAY_END;
}

static void restore(struct ui *ui) {
	struct replay_reader *reader = &ui->console->memory.watch.reader;
	play_restore(ui->console, &(struct play_request){&reader->plan, &local_driver}, reader);
	discard_recording(ui->storage);
}

static void offer(struct ui *ui) {
	const struct match_plan *plan = &ui->console->memory.watch.reader.plan;
	ui->selection = (struct selection){
		plan->game,
		game_find_mode(
			plan->game,
			game_mode_of(plan->game, plan->setup.goal, plan->setup.opponent).name),
		plan->practice};
	screen_close_above(ui, &title_screen);
	screen_open(ui, &modes_screen);
	restore(ui);

	const struct match *match = &ui->play->match;
	char what[sizeof(ui->play->remedy)];
	struct text text = TEXT_IN(what);
	text_add(&text, "%s, %s: %" PRIu32 " points after ", plan->game->title,
		 game_mode_of(plan->game, plan->setup.goal, plan->setup.opponent).title,
		 match_status(match, 0).score);
	text_add_time(&text, match_duration(match, 0), 0);
	play_set_notice(ui->console, "You did not finish this game", what);
}

/* Nobody can go on with it, so it counts as a game that was left. It is none of this run's. */
static void file_away(struct ui *ui) {
	restore(ui);
	play_stop(ui->console);
	ui->play->match.plan.game = NULL;
}

bool resume_latest(struct ui *ui, bool may_offer) {
	const struct storage *storage = ui->storage;
	struct replay_reader *reader = &ui->console->memory.watch.reader;
	bool offered = false;
	for (int i = 0; i < FILED_AT_START_MAX && open_recording(ui); i++) {
		if (has_nothing_to_keep(reader)) {
			discard_recording(storage);
		} else if (!play_can_suspend(&reader->plan) && open_recording(ui)) {
			file_away(ui);
		} else {
			offered = may_offer && open_recording(ui);
			break;
		}
	}
	if (offered) {
		offer(ui);
	}
	storage->load(storage->context, "");
	return offered;
}

static int64_t tick_loading(struct ui *ui) {
	const struct storage *storage = ui->storage;
	if (storage->is_loading(storage->context)) {
		return TIME_NEVER;
	}
	screen_close(ui, screen_top(ui));
	ui->console->memory.suspended--;
	if (!resume_latest(ui, true)) {
		ui_notify(ui, "Another console has taken up that game.");
	}
	return TIME_NEVER;
}

static void draw_loading(const struct ui *ui, struct draw_list *list) {
	ui_page(list, ui->selection.game->hue, "Resume");
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static void load(struct ui *ui, int unused) {
	static const struct screen loading_screen = {.tick = tick_loading, .draw = draw_loading};
	(void)unused;
	ui->storage->load(ui->storage->context, STORAGE_UNFINISHED);
	screen_open(ui, &loading_screen);
}

void resume_list(const struct ui *ui, struct menu *menu) {
	if (ui->console->memory.suspended > 0) {
		menu_add(menu, "Resume a suspended game",
			 "Go on with the one that was suspended last.", load, 0);
	}
}

void resume_suspend(struct ui *ui, int unused) {
	(void)unused;
	ui->console->memory.suspended++;
	play_suspend(ui->console);
	screen_close_above(ui, &modes_screen);
	screen_set_cursor(ui, 0);
}
