#include "baudcade/ui/launch.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/ui/best_run.h"
#include "baudcade/ui/course_screen.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/modes_screen.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/queue_screen.h"
#include "baudcade/ui/seats_screen.h"
#include "baudcade/ui/splits.h"
#include "baudcade/ui/stages_screen.h"
#include "baudcade/ui/widgets.h"

/* Each power cut leaves one recording, so this many is more than real use gives. */
#define FILED_AT_START_MAX 8

static const struct runner_driver local_driver;
static const struct course_launcher launcher = {launch_selection, launch_add_race};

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

static void start(struct ui *ui, bool next_round) {
	struct match_config config;
	ui_selected_config(ui, &config);
	const struct selection *selection = &ui->selection;
	if (!selection->from_file || !selection->file.has_seed) {
		config.setup.seed = ui_next_seed(ui);
	}
	local_seats_fill(ui, &config);
	const struct series *given = selection->on_round != NULL ? &selection->series : NULL;
	config.first_to = given != NULL ? given->first_to : config.first_to;
	enum game_goal_kind kind = kind_of(config.game, config.setup.goal);
	bool alone = config.seat_count == 1;
	config.practice =
		alone && (config.practice || selection->practice || kind == GOAL_TRAINING);
	bool waits = alone && kind != GOAL_PLAIN && !config.game->course->real_time;
	int countdown_ms = waits ? 0 : RUNNER_COUNTDOWN_MS;
	runner_start(ui->runner, &(struct runner_request){
					 &config, &local_driver, ui, .countdown_ms = countdown_ms,
					 .next_round = next_round, .series = given});
	local_seats_bind(ui, config.setup.opponent == OPPONENT_LOCAL ? &selection->lineup : NULL);
	splits_remember_best(ui);
	best_run_request(ui);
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
	if (match_config_sides(&ui->runner->match.config) == 1 &&
	    ui->selection.game->course != NULL && ui->selection.from_file) {
		start_series(ui);
	} else if (series_is_over(&ui->runner->series, &ui->runner->match)) {
		runner_stop(ui->runner);
		pick_stage(ui);
	} else {
		start(ui, true);
	}
}

/* Practice starts the very same game again, without a countdown. A series keeps its score. */
static void retry(void *context) {
	struct ui *ui = context;
	struct match_config config = ui->runner->match.config;
	if (config.practice && !ui->selection.new_seed) {
		/* Its handling may have been changed from the pause menu. */
		memcpy(config.seats[0].parameters, ui->runner->match.seats[0].parameters,
		       sizeof(config.seats[0].parameters));
		runner_start(ui->runner, &(struct runner_request){&config, &local_driver, ui});
	} else {
		start(ui, ui->runner->phase != RUNNER_OVER ||
				  !series_is_over(&ui->runner->series, &ui->runner->match));
	}
}

static void counted(void *context) {
	struct ui *ui = context;
	struct runner *runner = ui->runner;
	if (runner->match.config.seat_count != ui->selection.lineup.count) {
		return;
	}
	lineup_count_round(&ui->selection.lineup, &runner->match);
	if (ui->selection.on_round != NULL) {
		runner->deserted = series_is_over(&runner->series, &runner->match);
		ui->selection.on_round(ui);
	}
}

static void leave(void *ui) {
	local_seats_bind(ui, NULL);
}

static const struct runner_driver local_driver = {
	.pause = pause, .again = again, .retry = retry, .leave = leave, .counted = counted};

bool launch_is_possible(const struct ui *ui, struct game_mode mode) {
	return mode.opponent != OPPONENT_LAN || ui->options.has_network;
}

bool launch_select(struct ui *ui, int mode) {
	struct selection *selection = &ui->selection;
	selection->mode = mode;
	/* Left on from another mode, practice would swallow a high score. */
	selection->practice = selection->new_seed = selection->from_file = false;
	selection->rival = OPPONENT_NONE;
	selection->seats = 0;
	selection->queue[0] = selection->position[0] = '\0';
	enum game_opponent opponent = selected_opponent(ui);
	if (opponent == OPPONENT_CABLE || opponent == OPPONENT_LAN) {
		launch_selection(ui);
	} else if (selected_kind(ui) == GOAL_PUZZLE) {
		course_open(ui, &launcher);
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
	static const char *const rivals[] = {"nobody", "the computer", "friends here", "the cable",
					     "the network"};
	struct menu_item *item =
		local_seats_are_coop(ui)
			? menu_add(menu, "Play with", "All win or lose together.", NULL, 0)
			: menu_add(menu, "Race", "Others play the same game, at the same time.",
				   NULL, 0);
	item->adjust = change_rival;
	TEXT_SET(item->value, "%s", rivals[ui->selection.rival]);
	if (ui->selection.rival == OPPONENT_CPU) {
		menu_add_setting(menu, ui, SETTING_CPU_LEVEL);
		launch_add_match_options(ui, menu);
	}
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

static void change_computers(struct ui *ui, int unused, int direction) {
	(void)unused;
	ui->selection.seats = CLAMP(local_seats_count(ui) + direction, 2, local_seats_most(ui));
}

void launch_add_match_options(const struct ui *ui, struct menu *menu) {
	if (selected_opponent(ui) != OPPONENT_CPU) {
		return;
	}
	if (local_seats_most(ui) > 2) {
		struct menu_item *item =
			menu_add(menu, "Computers", "How many of them play.", NULL, 0);
		item->adjust = change_computers;
		TEXT_SET(item->value, "%d", local_seats_count(ui) - 1);
	}
	seats_add_auto_handicap(menu, ui);
}

void launch_add_options(const struct ui *ui, struct menu *menu) {
	const struct selection *selection = &ui->selection;
	const struct game *game = selection->game;
	struct menu_item *item;
	/* Where a game has one goal, its race is the match that the other modes offer. */
	if (game_mode(game, selection->mode).goal != game->versus_goal && game->players_max > 1 &&
	    (!game_seating(game, ui_selected_rules(ui)).shared_world || local_seats_are_coop(ui))) {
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
}

/* Without --seats, each --player has one. Returns false if the game has too few. */
static bool select_seats(struct ui *ui) {
	struct selection *selection = &ui->selection;
	bool shares = selected_opponent(ui) == OPPONENT_LOCAL || local_seats_are_coop(ui);
	selection->seats = ui->options.seats;
	for (int i = 1; i < PROFILE_SEATS && shares && ui->options.seats == 0; i++) {
		selection->seats = ui->profiles->seats[i][0] != '\0' ? i + 1 : selection->seats;
	}
	if (selection->seats > local_seats_most(ui)) {
		char problem[NOTICE_SIZE];
		TEXT_SET(problem,
			 "under these rules %s has %d seats at one board, not %d; see --rules",
			 selection->game->title, local_seats_most(ui), selection->seats);
		ui->host.log(ui->host.context, problem);
		return false;
	}
	if (selection->seats > 0 && selected_opponent(ui) == OPPONENT_NONE) {
		selection->rival = OPPONENT_LOCAL;
	}
	return true;
}

void launch_at_once(struct ui *ui) {
	ui->starting = true;
	if (ui->options.file != NULL) {
		course_select_file(ui, &launcher, ui->options.file);
	} else if (selected_kind(ui) == GOAL_PUZZLE && ui->options.position == NULL) {
		course_select_next(ui, &launcher);
	}
	if (select_seats(ui)) {
		launch_selection(ui);
	} else {
		ui->exit = UI_FAILED;
	}
	ui->starting = false;
}

void launch_series(struct ui *ui, const struct lineup *lineup, struct series series,
		   void (*on_round)(struct ui *ui)) {
	struct selection *selection = &ui->selection;
	selection->rival = OPPONENT_LOCAL;
	selection->lineup = *lineup;
	selection->series = series;
	selection->on_round = on_round;
	lineup_set_game(&selection->lineup, selection->game);
	if (lineup_people(lineup) > 1 && !ui_is_unattended(ui)) {
		seats_open_fixed(ui, start_series);
	} else {
		start_series(ui);
	}
}

void launch_selection(struct ui *ui) {
	enum game_opponent opponent = selected_opponent(ui);
	ui->selection.lineup.count = 0;
	ui->selection.on_round = NULL;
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
