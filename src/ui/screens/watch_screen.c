#include "baudcade/ui/watch_screen.h"

#include <string.h>

#include "baudcade/match/timeline.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/presses.h"
#include "baudcade/ui/results_screen.h"
#include "baudcade/ui/widgets.h"

#define NORMAL_SPEED 2
#define QUARTERS 4
#define FRAME_MS 17

/* How long the last picture of `baudcade replay` at its own pace stays up. */
#define LINGER_MS 2500

/* A quick disk is done before this would be read. */
#define LOADING_QUIET_MS 200

/* Of the first play through, this much is done in a millisecond of the console's clock. */
#define SCAN_STEPS 2000

/* Seeks in quick succession, as from a held key, go further each time: up to 1/50 of the whole. */
#define SEEK_MS 2000
#define SEEK_RUN_MS 200
#define SEEK_PARTS 50

#define TIMELINE_HEIGHT 4
#define MARK_WIDTH 6
#define MARK_HEIGHT 8

static const char *const speed_names[] = {"1/4", "1/2", "1", "2", "4", "8"};

static const struct screen watch_screen;
static const struct runner_driver watch_driver;
static const struct runner_driver play_on_driver;

enum stage {
	STAGE_LOADING,
	STAGE_SCANNING,
	STAGE_WATCHING,
	STAGE_PLAYING_ON, /* the play screen is above this one */
};

/* Up and Down go through these, so that five buttons reach them all. */
enum tool {
	TOOL_SPEED,
	TOOL_SEEK,
	TOOL_STEP,
	TOOL_PLAY_ON,
	TOOL_FAVOURITE,
	TOOL_COACH,
	TOOLS,
};

struct watch_state {
	char name[STORAGE_NAME_SIZE];
	enum stage stage;
	enum tool tool;
	bool studied; /* the viewer has gone to and fro, and may want to again after the end */
	bool awaits_review;
	int speed;
	int64_t carry; /* game time owed, in quarters of a millisecond */
	int64_t seek_ms, sought_at;
	int64_t branch; /* the time that is played on from */
	struct replay_reader reader;
};

static struct watch_state *state_of(const struct ui *ui) {
	return screen_state(ui, &watch_screen);
}

static bool is_the_whole_run(const struct ui *ui) {
	return ui->options.replay != NULL;
}

static void report(struct ui *ui, const char *line) {
	ui->host.log(ui->host.context, line);
	if (is_the_whole_run(ui)) {
		ui->exit = UI_FAILED;
	} else {
		ui_notify(ui, "%s", line);
	}
}

static const char *title(const struct ui *ui) {
	return is_the_whole_run(ui) ? ui->options.replay_title : state_of(ui)->name;
}

static void report_reader(struct ui *ui) {
	const struct replay_reader *reader = &state_of(ui)->reader;
	char line[1024];
	TEXT_SET(line, "%s:%d: %s", title(ui), reader->parser.problem.line,
		 reader->parser.problem.cause);
	report(ui, line);
}

/* Playing it. */

static void advance(void *context, int64_t time) {
	struct ui *ui = context;
	struct watch_state *watch = state_of(ui);
	struct replay_reader *reader = &watch->reader;
	struct match *match = &ui->runner->match;
	watch->carry += (time - match->now) << watch->speed;
	int64_t target = match->now + watch->carry / QUARTERS;
	watch->carry %= QUARTERS;
	while (replay_play_step(reader, match, target)) {
	}
	if (reader->step == REPLAY_FAILED || reader->time <= target || match->over) {
		replay_finish(reader, match);
		if (reader->step == REPLAY_FAILED) {
			report_reader(ui);
		}
		ui->runner->cut_short = !match->over;
	}
}

static void leave_watch(struct ui *ui) {
	ui_stop_match(ui);
	ui->storage->load(ui->storage->context, "");
	if (is_the_whole_run(ui) && ui->exit == UI_RUNNING) {
		ui->exit = UI_DONE;
	}
}

static void close_watch(void *context) {
	struct ui *ui = context;
	if (state_of(ui)->stage == STAGE_WATCHING) {
		screen_close(ui, &watch_screen);
	}
}

static bool open_file(struct ui *ui) {
	if (ui->storage->open(ui->storage->context, state_of(ui)->name) == STORAGE_OPEN) {
		return true;
	}
	char line[NOTICE_SIZE];
	TEXT_SET(line, "%s: the replay is missing or cannot be read", title(ui));
	report(ui, line);
	return false;
}

static void start(void *context) {
	struct ui *ui = context;
	struct watch_state *watch = state_of(ui);
	bool copied = is_the_whole_run(ui) && !watch->studied;
	runner_start(ui->runner, &(struct runner_request){&watch->reader.config, &watch_driver, ui,
							  RUNNER_REPLAY, .record_copy = copied});
	if (!ui->options.fast_forward) {
		timeline_rewind(ui->timeline);
	}
	watch->stage = STAGE_WATCHING;
	watch->speed = NORMAL_SPEED;
	watch->carry = 0;
	screen_close_above(ui, &watch_screen);
}

static const struct runner_driver watch_driver = {
	.advance = advance,
	.again = start,
	.leave = close_watch,
};

/* Going to and fro. */

static void hold(struct ui *ui) {
	state_of(ui)->studied = true;
	runner_hold(ui->runner);
}

static void seek(struct ui *ui, int64_t time) {
	bool playing = ui->runner->phase != RUNNER_PAUSED;
	hold(ui);
	timeline_seek(ui->timeline, time);
	if (playing) {
		runner_resume(ui->runner, 0);
	}
}

static void seek_by(struct ui *ui, int direction) {
	struct watch_state *watch = state_of(ui);
	int64_t further =
		MIN(watch->seek_ms + watch->seek_ms / 4, ui->timeline->length / SEEK_PARTS);
	watch->seek_ms =
		ui->now - watch->sought_at <= SEEK_RUN_MS ? MAX(further, SEEK_MS) : SEEK_MS;
	watch->sought_at = ui->now;
	seek(ui, ui->runner->match.now + direction * watch->seek_ms);
}

static void toggle_pause(struct ui *ui) {
	if (ui->runner->phase == RUNNER_PAUSED) {
		runner_resume(ui->runner, 0);
	} else if (ui->runner->phase == RUNNER_OVER && state_of(ui)->studied) {
		seek(ui, 0);
	} else {
		runner_pause(ui->runner);
	}
}

/* Playing on. A solo game goes on as it was. Of a match, one player's position is played alone. */

static bool can_play_on(const struct match_config *config) {
	return config->seats[config->viewer].kind != SEAT_REMOTE &&
	       (config->seat_count == 1 || config->game->notation != NULL);
}

static void take_position(const struct match *match, struct match_config *config) {
	const struct game *game = match->config.game;
	match_config_init(config, game, 0);
	config->setup.rules = match->config.setup.rules;
	config->setup.seed = match->config.setup.seed;
	for (int i = 0; i < game->parameter_count; i++) {
		config->setup.parameters[i] = game_fit_parameter(game, config->setup.rules, i,
								 config->setup.parameters[i]);
	}
	struct text position = TEXT_IN(config->setup.position);
	game->notation->add_position(match->seats[match->config.viewer].state, &position);
	match_config_add_seat(config, SEAT_PERSON, 0, "", NULL);
}

static void use_own_handling(struct ui *ui) {
	const struct game *game = ui->runner->match.config.game;
	struct game_setup own;
	settings_make_setup(ui->settings, game, 0, &own);
	for (uint8_t i = 0; i < game->parameter_count; i++) {
		runner_apply(ui->runner,
			     &(struct match_event){MATCH_ADJUST, .parameter = i,
						   .value = (uint32_t)own.parameters[i]});
	}
}

/* Also each time that the player starts again. */
static void play_on(void *context) {
	struct ui *ui = context;
	struct watch_state *watch = state_of(ui);
	struct match_config config = watch->reader.config;
	watch->stage = STAGE_PLAYING_ON;
	runner_stop(ui->runner);
	if (!open_file(ui)) {
		screen_close(ui, &watch_screen);
		return;
	}
	timeline_rewind(ui->timeline);
	bool alone = config.seat_count == 1;
	if (!alone) {
		timeline_seek(ui->timeline, watch->branch);
		take_position(&ui->runner->match, &config);
	} else if (!config.practice) {
		config.checkpoint_ms = config.game->checkpoint_ms;
	}
	config.practice = true;
	config.seats[0].kind = SEAT_PERSON;
	TEXT_SET(config.seats[0].name, "%s", settings_text(ui->settings, SETTING_NAME));
	ui->selection = (struct selection){config.game,
					   game_find_mode(config.game, match_config_mode(&config)),
					   .practice = true};
	replay_cut(&watch->reader, alone ? watch->branch : 0);
	runner_restore(ui->runner, &(struct runner_request){&config, &play_on_driver, ui},
		       &watch->reader);
	use_own_handling(ui);
	runner_resume(ui->runner, RUNNER_COUNTDOWN_MS);
}

static void pause_play(void *context, bool paused) {
	struct ui *ui = context;
	if (paused) {
		runner_pause(ui->runner);
	} else {
		runner_resume(ui->runner, RUNNER_COUNTDOWN_MS);
	}
}

static const struct runner_driver play_on_driver = {
	.pause = pause_play,
	.again = play_on,
	.retry = play_on,
};

static void choose_play_on(struct ui *ui) {
	const struct match *match = &ui->runner->match;
	if (match->over || match->seats[match->config.viewer].fate != FATE_PLAYING) {
		ui_notify(ui, "The game is over here. Go back a little first.");
		return;
	}
	hold(ui);
	state_of(ui)->branch = match->now;
	play_on(ui);
}

/* The player has left the practice game, and is back where it began. */
static void watch_again(struct ui *ui) {
	if (!open_file(ui)) {
		screen_close(ui, &watch_screen);
		return;
	}
	start(ui);
	hold(ui);
	timeline_seek(ui->timeline, state_of(ui)->branch);
}

/* The tools. */

static const struct score *find_score(const struct ui *ui) {
	const struct leaderboard *board = &ui->scores->board;
	for (int i = 0; i < board->count; i++) {
		if (strcmp(board->entries[i].replay, state_of(ui)->name) == 0) {
			return &board->entries[i];
		}
	}
	return NULL;
}

void watch_toggle_favourite(struct ui *ui, const struct score *score) {
	if (!scores_set_favourite(ui->scores, score, score->favourite != FAVOURITE_YES)) {
		ui_notify(ui, "There is room for %d favourites. Let one go first.",
			  SCORES_FAVOURITES_MAX);
	}
	ui_sound(ui, SOUND_CONFIRM);
}

static bool has_tool(const struct ui *ui, enum tool tool) {
	if (tool == TOOL_COACH) {
		return ui->coach.reviewer != NULL;
	}
	return tool == TOOL_PLAY_ON ? can_play_on(&state_of(ui)->reader.config)
				    : tool != TOOL_FAVOURITE || find_score(ui) != NULL;
}

static void change_tool(struct ui *ui, int direction) {
	struct watch_state *watch = state_of(ui);
	watch->studied = true;
	do {
		watch->tool = (enum tool)(((int)watch->tool + TOOLS + direction) % TOOLS);
	} while (!has_tool(ui, watch->tool));
	ui_sound(ui, SOUND_MOVE);
}

static void go_to_mark(struct ui *ui, int64_t from, int direction) {
	const struct game_mark *mark = coach_next_mark(&ui->coach, from, direction);
	if (mark != NULL) {
		hold(ui);
		timeline_seek(ui->timeline, mark->ms);
	}
}

/* The one that the replay stands still at, or -1. */
static int mark_shown(const struct ui *ui) {
	return ui->runner->phase == RUNNER_PAUSED ? coach_mark_at(&ui->coach, ui->runner->match.now)
						  : -1;
}

static bool plays_on(const struct ui *ui) {
	enum tool tool = state_of(ui)->tool;
	return tool == TOOL_PLAY_ON ||
	       (tool == TOOL_COACH && mark_shown(ui) >= 0 && has_tool(ui, TOOL_PLAY_ON));
}

/* With the tools that Confirm works, Left and Right still step, to find the moment. */
static void work_tool(struct ui *ui, int direction) {
	struct watch_state *watch = state_of(ui);
	if (watch->tool == TOOL_SPEED) {
		watch->speed =
			CLAMP(watch->speed + direction, 0, (int)ARRAY_LENGTH(speed_names) - 1);
	} else if (watch->tool == TOOL_SEEK) {
		seek_by(ui, direction);
	} else if (watch->tool == TOOL_COACH) {
		go_to_mark(ui, ui->runner->match.now, direction);
	} else {
		hold(ui);
		timeline_step(ui->timeline, direction);
	}
}

static void confirm(struct ui *ui) {
	enum tool tool = state_of(ui)->tool;
	if (plays_on(ui)) {
		choose_play_on(ui);
	} else if (tool == TOOL_FAVOURITE && has_tool(ui, tool)) {
		watch_toggle_favourite(ui, find_score(ui));
	} else {
		toggle_pause(ui);
	}
}

static bool control_watch(struct ui *ui, const struct control *control) {
	if (state_of(ui)->stage != STAGE_WATCHING || ui->options.fast_forward) {
		return false;
	}
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		work_tool(ui, control->key == MENU_LEFT ? -1 : 1);
	} else if (control->key == MENU_UP || control->key == MENU_DOWN) {
		change_tool(ui, control->key == MENU_UP ? -1 : 1);
	} else if (control->key == MENU_CONFIRM) {
		confirm(ui);
	} else if (control->typed >= '0' && control->typed <= '9') {
		seek(ui, ui->timeline->length * (control->typed - '0') / 10);
	} else {
		return false;
	}
	state_of(ui)->awaits_review = false;
	return true;
}

/* The clock. */

static bool begin_reading(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct watch_state *watch = state_of(ui);
	if (!open_file(ui)) {
		return false;
	}
	if (!replay_open(&watch->reader, storage->read, storage->context)) {
		report_reader(ui);
		return false;
	}
	if (!ui->options.fast_forward) {
		timeline_start(ui->timeline, &watch->reader, storage->seek, &ui->runner->match);
		coach_begin_review(&ui->coach, &ui->runner->match);
	}
	watch->stage = STAGE_SCANNING;
	return true;
}

static bool scan(struct ui *ui) {
	for (int i = 0; i < SCAN_STEPS; i++) {
		if (timeline_scan(ui->timeline, 1)) {
			return true;
		}
		coach_watch(&ui->coach, &ui->runner->match);
	}
	return false;
}

static int64_t tick_loading(struct ui *ui) {
	if (ui->storage->is_loading(ui->storage->context)) {
		int64_t due = ui->last_activity + LOADING_QUIET_MS;
		return ui->now < due ? due : TIME_NEVER;
	}
	if (state_of(ui)->stage == STAGE_LOADING && !begin_reading(ui)) {
		screen_close(ui, &watch_screen);
	} else if (ui->options.fast_forward || scan(ui)) {
		start(ui);
	}
	return ui->now;
}

static int64_t tick_replay(struct ui *ui) {
	const struct runner *runner = ui->runner;
	const struct watch_state *watch = state_of(ui);
	if (watch->stage == STAGE_PLAYING_ON) {
		watch_again(ui);
		return ui->now;
	}
	if (watch->stage != STAGE_WATCHING) {
		return tick_loading(ui);
	}
	if (runner->phase == RUNNER_RUNNING) {
		/* As live, the clock stops at each event, so the music follows it at once. */
		int64_t event = runner->origin + watch->reader.time;
		return ui->options.fast_forward ? event : MIN(event, ui->now + FRAME_MS);
	}
	if (runner->phase != RUNNER_OVER || watch->studied) {
		return TIME_NEVER;
	}
	if (!is_the_whole_run(ui)) {
		if (ui->now >= runner->phase_time + RUNNER_ENDING_MS) {
			screen_open(ui, &results_screen);
		}
		return runner->phase_time + RUNNER_ENDING_MS;
	}
	int64_t due = runner->phase_time + (ui->options.fast_forward ? 0 : LINGER_MS);
	if (ui->now >= due && ui->exit == UI_RUNNING) {
		ui->exit = UI_DONE;
	}
	return due;
}

static int64_t tick_coach(struct ui *ui) {
	struct watch_state *watch = state_of(ui);
	int64_t due = coach_tick_review(&ui->coach, ui->now);
	if (watch->awaits_review) {
		hold(ui);
		watch->awaits_review = ui->coach.reviewing;
		if (!ui->coach.reviewing) {
			go_to_mark(ui, -1, 1);
		}
	}
	int mark = mark_shown(ui);
	ui->runner->advice = mark >= 0 ? &ui->coach.review.marks[mark].advice : NULL;
	return due;
}

static int64_t tick_watch(struct ui *ui) {
	int64_t due = tick_replay(ui);
	bool watching = screen_top(ui) == &watch_screen && state_of(ui)->stage == STAGE_WATCHING;
	return watching ? time_sooner(due, tick_coach(ui)) : due;
}

/* The picture. It keeps to the top edge and the hints' row, so that it hides nothing of the game.
 */

static void draw_loading(const struct ui *ui, struct draw_list *list) {
	ui_page(list, HUE_PURPLE, "Replay");
	if (ui->now >= ui->last_activity + LOADING_QUIET_MS) {
		draw_text(list, SCREEN_COLUMNS / 2, (UI_FIRST_ROW + UI_LAST_ROW) / 2, ALIGN_CENTRE,
			  COLOUR_DIM,
			  state_of(ui)->stage == STAGE_LOADING ? "Waiting for the disk..."
							       : "Reading the replay...");
	}
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static void draw_timeline(const struct ui *ui, struct draw_list *list) {
	int64_t length = MAX(ui->timeline->length, 1);
	int x = (int)(MIN(ui->runner->match.now, length) * (SCREEN_WIDTH - FONT_WIDTH) / length);
	draw_rect(list, 0, 0, SCREEN_WIDTH, TIMELINE_HEIGHT, COLOUR(HUE_GREY, 2));
	draw_rect(list, 0, 0, x, TIMELINE_HEIGHT, COLOUR_ACCENT);
	for (int i = 0; i < ui->coach.review.count; i++) {
		int at = (int)(ui->coach.review.marks[i].ms * (SCREEN_WIDTH - FONT_WIDTH) / length);
		draw_rect(list, at, 0, FONT_WIDTH, MARK_HEIGHT, COLOUR_BLACK);
		draw_rect(list, at + (FONT_WIDTH - MARK_WIDTH) / 2, 0, MARK_WIDTH, MARK_HEIGHT,
			  COLOUR_BAD);
	}
	draw_rect(list, x, 0, FONT_WIDTH, TIMELINE_HEIGHT, COLOUR_TEXT);
}

static void name_coach(const struct ui *ui, struct text *text) {
	const struct game_review *review = &ui->coach.review;
	if (mark_shown(ui) >= 0) {
		text_add(text, "Coach %d/%d", mark_shown(ui) + 1, review->count);
	} else if (ui->coach.reviewing) {
		text_add(text, "Coach: thinking, %d%%", review->percent);
	} else {
		text_add(text, "Coach: %d mistake%s", review->count, review->count == 1 ? "" : "s");
	}
}

static void name_tool(const struct ui *ui, struct text *text) {
	const struct watch_state *watch = state_of(ui);
	if (watch->tool == TOOL_SPEED) {
		text_add(text, "Speed x%s", speed_names[watch->speed]);
	} else if (watch->tool == TOOL_SEEK) {
		text_add(text, "Seek ");
		text_add_time(text, ui->runner->match.now, 0);
		text_add(text, "/");
		text_add_time(text, ui->timeline->length, 0);
	} else if (watch->tool == TOOL_COACH) {
		name_coach(ui, text);
	} else {
		text_add(text, "Step");
	}
}

static const char *name_confirm(const struct ui *ui) {
	enum tool tool = state_of(ui)->tool;
	if (plays_on(ui)) {
		return tool == TOOL_COACH ? "Retry" : "Play on from here";
	}
	if (tool == TOOL_FAVOURITE && has_tool(ui, tool)) {
		return find_score(ui)->favourite == FAVOURITE_YES ? "Unmark favourite"
								  : "Keep as favourite";
	}
	return ui->runner->phase == RUNNER_RUNNING ? "Pause" : "Play ";
}

static void draw_watch(const struct ui *ui, struct draw_list *list) {
	if (state_of(ui)->stage != STAGE_WATCHING) {
		draw_loading(ui, list);
		return;
	}
	match_view_draw(ui->runner, list);
	char tool[32];
	struct text text = TEXT_IN(tool);
	name_tool(ui, &text);
	int column = UI_HINTS(list, ui->controls, {MENU_UP, "Tool"}, {MENU_LEFT, tool},
			      {MENU_CONFIRM, name_confirm(ui)});
	if (state_of(ui)->tool == TOOL_COACH && mark_shown(ui) >= 0) {
		draw_text(list, SCREEN_COLUMNS - 1, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT, "%s",
			  ui->coach.review.marks[mark_shown(ui)].words);
	} else {
		presses_draw(list, &ui->runner->match, state_of(ui)->reader.presses, column);
	}
	if (!ui->options.fast_forward) {
		draw_timeline(ui, list);
	}
}

static const struct screen watch_screen = {
	.state_size = sizeof(struct watch_state),
	.leave = leave_watch,
	.control = control_watch,
	.tick = tick_watch,
	.draw = draw_watch,
};

void watch_open(struct ui *ui, const char *name) {
	char copy[STORAGE_NAME_SIZE];
	TEXT_SET(copy, "%s", name);
	/* The timeline is made with the runner's own match. */
	runner_stop(ui->runner);
	struct watch_state *watch = screen_open(ui, &watch_screen);
	TEXT_SET(watch->name, "%s", copy);
	/* With no frames to keep, the file is read as it is played, and takes no memory. */
	if (!ui->options.fast_forward) {
		ui->storage->load(ui->storage->context, copy);
	}
}

void watch_open_review(struct ui *ui, const char *name) {
	watch_open(ui, name);
	state_of(ui)->tool = TOOL_COACH;
	state_of(ui)->awaits_review = true;
}
