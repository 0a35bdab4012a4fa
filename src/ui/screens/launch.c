#include "baudcade/ui/launch.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/games/rivals.h"
#include "baudcade/ui/course_screen.h"
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/modes_screen.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/queue_screen.h"
#include "baudcade/ui/splits.h"
#include "baudcade/ui/stages_screen.h"
#include "baudcade/ui/widgets.h"

/* Each power cut leaves one recording, so this many is more than real use gives. */
#define FILED_AT_START_MAX 8

static const struct runner_driver local_driver;

static enum game_opponent selected_opponent(const struct ui *ui) {
	const struct selection *selection = &ui->selection;
	return selection->rival != OPPONENT_NONE
		       ? selection->rival
		       : game_mode(selection->game, selection->mode).opponent;
}

static enum game_goal_kind kind_of(const struct game *game, int goal) {
	return game->goals[goal].kind;
}

static enum game_goal_kind selected_kind(const struct ui *ui) {
	return kind_of(ui->selection.game, game_mode(ui->selection.game, ui->selection.mode).goal);
}

static void add_seats(const struct ui *ui, struct match_config *config) {
	enum game_opponent opponent = selected_opponent(ui);
	const int32_t *handling = config->setup.parameters;
	char name[NAME_SIZE];
	if (opponent == OPPONENT_LOCAL) {
		match_config_add_seat(config, SEAT_PERSON, 0, "PLAYER 1", handling);
		match_config_add_seat(config, SEAT_PERSON, 0, "PLAYER 2", handling);
		return;
	}
	autopilot_name(&ui->runner->autopilot, settings_text(ui->settings, SETTING_NAME), name);
	match_config_add_seat(config, SEAT_PERSON, 0, name, handling);
	const struct outside_rival *outside = ui->options.outside_rival;
	if (opponent == OPPONENT_CPU && outside != NULL &&
	    outside->plays(config->game, config->setup.rules)) {
		match_config_add_seat(config, SEAT_BOT, 0, outside->name, NULL);
	} else if (opponent == OPPONENT_CPU) {
		int rung = settings_number(ui->settings, SETTING_CPU_LEVEL);
		match_config_add_seat(config, SEAT_BOT, rung, rival_at(rung)->name, NULL);
	}
}

static void start(struct ui *ui, bool next_round) {
	struct match_config config;
	ui_selected_config(ui, &config);
	const struct selection *selection = &ui->selection;
	if (!selection->from_file || !selection->file.has_seed) {
		config.setup.seed = ui_next_seed(ui);
	}
	add_seats(ui, &config);
	enum game_goal_kind kind = kind_of(config.game, config.setup.goal);
	bool alone = config.seat_count == 1;
	config.practice =
		alone && (config.practice || selection->practice || kind == GOAL_TRAINING);
	bool waits = alone && kind != GOAL_PLAIN && !config.game->course->real_time;
	int countdown_ms = waits ? 0 : RUNNER_COUNTDOWN_MS;
	runner_start(ui->runner, &(struct runner_request){&config, &local_driver, ui,
							  .countdown_ms = countdown_ms,
							  .next_round = next_round});
	splits_remember_best(ui);
}

static void start_series(struct ui *ui) {
	start(ui, false);
}

static void pick_stage(struct ui *ui) {
	stages_open(ui, start_series);
}

static void pause(void *context, bool paused) {
	struct ui *ui = context;
	if (paused) {
		const struct selection *selection = &ui->selection;
		runner_pause(ui->runner);
		if (selection->from_file && selection->file.about[0] != '\0') {
			runner_set_notice(ui->runner, selection->file.config.title,
					  selection->file.about);
		}
	} else {
		runner_set_notice(ui->runner, NULL, NULL);
		runner_resume(ui->runner, RUNNER_COUNTDOWN_MS);
	}
}

static void again(void *context) {
	struct ui *ui = context;
	if (ui->runner->match.config.seat_count == 1 && ui->selection.game->course != NULL &&
	    ui->selection.from_file) {
		start_series(ui);
	} else if (series_is_over(&ui->runner->series, &ui->runner->match)) {
		runner_stop(ui->runner);
		pick_stage(ui);
	} else {
		start(ui, true);
	}
}

/* Practice starts the very same game again, without a countdown. */
static void retry(void *context) {
	struct ui *ui = context;
	struct match_config config = ui->runner->match.config;
	if (config.practice && !ui->selection.new_seed) {
		/* Its handling may have been changed from the pause menu. */
		memcpy(config.seats[0].parameters, ui->runner->match.seats[0].parameters,
		       sizeof(config.seats[0].parameters));
		runner_start(ui->runner, &(struct runner_request){&config, &local_driver, ui});
	} else {
		start_series(ui);
	}
}

static const struct runner_driver local_driver = {.pause = pause, .again = again, .retry = retry};

bool launch_is_possible(const struct ui *ui, struct game_mode mode) {
	return mode.opponent != OPPONENT_LAN || ui->options.has_network;
}

bool launch_select(struct ui *ui, int mode) {
	struct selection *selection = &ui->selection;
	selection->mode = mode;
	/* Left on from another mode, practice would swallow a high score. */
	selection->practice = selection->new_seed = selection->from_file = false;
	selection->rival = OPPONENT_NONE;
	selection->queue[0] = selection->position[0] = '\0';
	enum game_opponent opponent = selected_opponent(ui);
	if (opponent == OPPONENT_CABLE || opponent == OPPONENT_LAN) {
		launch_selection(ui);
	} else if (selected_kind(ui) == GOAL_PUZZLE) {
		course_open(ui);
	} else {
		return true;
	}
	return false;
}

static void change_rival(struct ui *ui, int unused, int direction) {
	(void)unused;
	const struct game *game = ui->selection.game;
	enum game_opponent *rival = &ui->selection.rival;
	int mode = 0;
	do {
		*rival = ((int)*rival + OPPONENT_LAN + 1 + direction) % (OPPONENT_LAN + 1);
		mode = game_mode_against(game, *rival);
	} while (mode < 0 || !launch_is_possible(ui, game_mode(game, mode)));
}

void launch_add_race(const struct ui *ui, struct menu *menu) {
	static const char *const rivals[] = {"nobody", "the computer", "a friend here", "the cable",
					     "the network"};
	struct menu_item *item =
		menu_add(menu, "Race", "The same pieces for all, and no attacks.", NULL, 0);
	item->adjust = change_rival;
	TEXT_SET(item->value, "%s", rivals[ui->selection.rival]);
}

static void toggle_practice(struct ui *ui, int unused, int direction) {
	(void)unused;
	(void)direction;
	ui->selection.practice = !ui->selection.practice;
}

static void toggle_new_seed(struct ui *ui, int unused, int direction) {
	(void)unused;
	(void)direction;
	ui->selection.new_seed = !ui->selection.new_seed;
}

static void open_queue(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &queue_screen);
}

void launch_add_options(const struct ui *ui, struct menu *menu) {
	const struct selection *selection = &ui->selection;
	const struct game *game = selection->game;
	struct menu_item *item;
	/* Where a game has one goal, its race is the match that the other modes offer. */
	if (game_mode(game, selection->mode).goal != game->versus_goal && game->players_max > 1 &&
	    !game->shared_world) {
		launch_add_race(ui, menu);
	}
	if (selected_kind(ui) == GOAL_TRAINING) {
		item = menu_add(menu, "Queue", "Choose the first pieces.", open_queue, 0);
		TEXT_SET(item->value, "%.14s",
			 selection->queue[0] != '\0' ? selection->queue : "random");
		item = menu_add(menu, "Retry with", "The pieces when you start again.", NULL, 0);
		item->adjust = toggle_new_seed;
		TEXT_SET(item->value, selection->new_seed ? "a new bag" : "the same bag");
	} else if (selection->rival == OPPONENT_NONE) {
		item = menu_add(menu, "Practice", "Undo moves and retry at once. Sets no record.",
				NULL, 0);
		item->adjust = toggle_practice;
		TEXT_SET(item->value, selection->practice ? "on" : "off");
	}
	if (selection->rival == OPPONENT_CPU) {
		menu_add_setting(menu, ui, SETTING_CPU_LEVEL);
	}
}

void launch_at_once(struct ui *ui) {
	ui->starting = true;
	if (ui->options.file != NULL) {
		course_select_file(ui, ui->options.file);
	} else if (selected_kind(ui) == GOAL_PUZZLE && ui->options.position == NULL) {
		course_select_next(ui);
	}
	launch_selection(ui);
	ui->starting = false;
}

void launch_selection(struct ui *ui) {
	enum game_opponent opponent = selected_opponent(ui);
	/* With these options, a mode for one player is raced on the LAN. */
	bool in_room = ui->starting && (ui->options.host > 0 || ui->options.join != NULL);
	if (opponent == OPPONENT_CABLE) {
		screen_open(ui, &cable_screen);
	} else if (opponent == OPPONENT_LAN || in_room) {
		rooms_open(ui);
	} else if (opponent == OPPONENT_LOCAL && !ui_is_unattended(ui)) {
		seats_open(ui, pick_stage);
	} else {
		pick_stage(ui);
	}
}

/*
 * Taking up a game that was suspended, or cut off with the power. Its recording is played again at
 * once, and the pause menu is the offer to go on.
 */

static bool open_recording(const struct storage *storage, const char *name,
			   struct replay_reader *reader) {
	if (storage->open(storage->context, name) != STORAGE_OPEN) {
		return false;
	}
	replay_open(reader, storage->read, storage->context);
	return true;
}

static void discard_recording(struct ui *ui) {
	const struct storage *storage = ui->storage;
	ui->suspended = MAX(ui->suspended - 1, 0);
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

static void restore(struct ui *ui, struct replay_reader *reader) {
	runner_restore(ui->runner, &(struct runner_request){&reader->config, &local_driver, ui},
		       reader);
	discard_recording(ui);
}

static void offer(struct ui *ui, struct replay_reader *reader) {
	const struct match_config *config = &reader->config;
	int mode = game_find_mode(config->game, match_config_mode(config));
	ui->selection = (struct selection){config->game, mode, config->practice};
	/* Starting it again must give the same position, whatever has become of its file. */
	if (match_config_has_own_position(config)) {
		ui->selection.from_file = true;
		ui->selection.file = (struct mode_file){*config, .has_rules = true};
		ui->selection.file.config.seat_count = 0;
	}
	modes_open(ui);
	restore(ui, reader);

	const struct match *match = &ui->runner->match;
	char what[sizeof(ui->runner->remedy)];
	struct text text = TEXT_IN(what);
	text_add(&text, "%s, %s: %" PRIu32 " points after ", config->game->title,
		 game_mode_of(config->game, config->setup.goal, config->setup.opponent).title,
		 match_status(match, 0).score);
	text_add_time(&text, match_duration(match, 0), 0);
	runner_set_notice(ui->runner, "You did not finish this game", what);
}

/* Nobody can go on with it, so it counts as a game that was left. It is none of this run's. */
static void file_away(struct ui *ui, struct replay_reader *reader) {
	restore(ui, reader);
	runner_stop(ui->runner);
	ui->runner->match.config.game = NULL;
}

/* Discards a recording, or files it away. With `spare`, one that can be played on is left. */
static bool dispose(struct ui *ui, const char *name, bool spare) {
	struct replay_reader reader;
	if (!open_recording(ui->storage, name, &reader)) {
		return false;
	}
	if (has_nothing_to_keep(&reader)) {
		discard_recording(ui);
		return true;
	}
	if ((spare && runner_can_suspend(&reader.config)) ||
	    !open_recording(ui->storage, name, &reader)) {
		return false;
	}
	file_away(ui, &reader);
	return true;
}

static bool offer_recording(struct ui *ui, const char *name, bool may_offer) {
	struct replay_reader reader;
	for (int i = 0; i < FILED_AT_START_MAX && dispose(ui, name, true); i++) {
	}
	bool offered = may_offer && open_recording(ui->storage, name, &reader) &&
		       reader.step == REPLAY_EVENT && runner_can_suspend(&reader.config);
	if (offered) {
		offer(ui, &reader);
	}
	ui->storage->load(ui->storage->context, "");
	return offered;
}

static bool file_oldest(struct ui *ui) {
	bool filed = dispose(ui, STORAGE_OLDEST_UNFINISHED, false);
	if (filed) {
		ui_notify(ui, "%d games can be suspended, so the oldest counts as left.",
			  LAUNCH_SUSPENDED_MAX);
	}
	return filed;
}

bool launch_unfinished(struct ui *ui, bool may_offer) {
	ui->suspended = ui->storage->count_unfinished(ui->storage->context);
	/* What a power cut has left makes way before any game that was put by. */
	offer_recording(ui, STORAGE_UNFINISHED, false);
	while (ui->suspended > LAUNCH_SUSPENDED_MAX && file_oldest(ui)) {
	}
	return may_offer && ui->suspended > 0 && offer_recording(ui, STORAGE_UNFINISHED, true);
}

/* The disk is read off the loop, behind this screen. */

static const struct screen loading_screen;

struct loading_state {
	const char *name;
	bool to_file;
};

static int64_t tick_loading(struct ui *ui) {
	const struct storage *storage = ui->storage;
	if (storage->is_loading(storage->context)) {
		return TIME_NEVER;
	}
	struct loading_state loading = *(struct loading_state *)screen_state(ui, &loading_screen);
	screen_close(ui, &loading_screen);
	if (loading.to_file) {
		file_oldest(ui);
	} else if (!offer_recording(ui, loading.name, true)) {
		ui->suspended = 0;
		ui_notify(ui, "Another console has taken up that game.");
	}
	return TIME_NEVER;
}

static void draw_loading(const struct ui *ui, struct draw_list *list) {
	ui_page(list, ui->selection.game->hue, "Suspended games");
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static const struct screen loading_screen = {
	.state_size = sizeof(struct loading_state),
	.tick = tick_loading,
	.draw = draw_loading,
};

static void load_recording(struct ui *ui, struct loading_state loading) {
	ui->storage->load(ui->storage->context, loading.name);
	*(struct loading_state *)screen_open(ui, &loading_screen) = loading;
}

void launch_suspended(struct ui *ui) {
	load_recording(ui, (struct loading_state){STORAGE_UNFINISHED});
}

static void put_by(struct ui *ui) {
	ui->suspended++;
	runner_suspend(ui->runner);
	modes_open(ui);
	screen_set_cursor(ui, 0);
}

void launch_suspend(struct ui *ui) {
	put_by(ui);
	if (ui->suspended > LAUNCH_SUSPENDED_MAX) {
		load_recording(ui, (struct loading_state){STORAGE_OLDEST_UNFINISHED, true});
	}
}

void launch_next_suspended(struct ui *ui) {
	put_by(ui);
	load_recording(ui, (struct loading_state){STORAGE_OLDEST_UNFINISHED});
}
