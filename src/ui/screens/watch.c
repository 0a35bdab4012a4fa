/* Watching a replay, with pause and speed. The file is loaded first, off the loop. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define NORMAL_SPEED 2
#define QUARTERS 4
#define FRAME_MS 17

/* How long the last picture of an unhurried `baudcade replay` stays up. */
#define LINGER_MS 2500

static const char *const speed_names[] = {"1/4", "1/2", "1", "2", "4", "8"};

static const struct screen watch_screen;
static const struct play_driver watch_driver;

static bool is_the_whole_run(const struct ui *ui) {
	return ui->console->options.replay != NULL;
}

static void complain(struct ui *ui, const char *line) {
	ui->console->host.complain(ui->console->host.context, line);
	if (is_the_whole_run(ui)) {
		ui->console->exit = CONSOLE_FAILED;
	} else {
		ui_notify(ui, "%s", line);
	}
}

static const char *title(const struct ui *ui) {
	return is_the_whole_run(ui) ? ui->console->options.replay_title
				    : ui->console->memory.watch.name;
}

static void complain_of_reader(struct ui *ui) {
	const struct replay_reader *reader = &ui->console->memory.watch.reader;
	char line[1024];
	TEXT_SET(line, "%s:%d: %s", title(ui), reader->parser.problem.line,
		 reader->parser.problem.cause);
	complain(ui, line);
}

static void reach_end(struct ui *ui) {
	struct replay_reader *reader = &ui->console->memory.watch.reader;
	struct match *match = &ui->play->match;
	if (reader->step == REPLAY_END) {
		match_settle(match);
		replay_verify(reader, match);
	}
	if (reader->step == REPLAY_FAILED) {
		complain_of_reader(ui);
	}
	ui->play->cut_short = !match->over;
}

static void advance(struct console *console, int64_t time) {
	struct ui *ui = &console->ui;
	struct watch_memory *watch = &ui->console->memory.watch;
	struct replay_reader *reader = &watch->reader;
	struct match *match = &ui->play->match;
	watch->carry += (time - match->now) << watch->speed;
	int64_t target = match->now + watch->carry / QUARTERS;
	watch->carry %= QUARTERS;

	match_advance(match, MIN(reader->time, target));
	while (reader->step == REPLAY_EVENT && (reader->time <= target || match->over)) {
		match_apply(match, &reader->event);
		replay_next(reader);
		match_advance(match, MIN(reader->time, target));
	}
	if (reader->step == REPLAY_FAILED || reader->time <= target || match->over) {
		reach_end(ui);
	}
}

static void close_watch(struct console *console) {
	struct ui *ui = &console->ui;
	ui->storage->load(ui->storage->context, "");
	screen_close(ui, &watch_screen);
	if (is_the_whole_run(ui) && ui->console->exit == CONSOLE_RUNNING) {
		ui->console->exit = CONSOLE_DONE;
	}
}

static void start(struct console *console) {
	struct ui *ui = &console->ui;
	const struct storage *storage = ui->storage;
	struct watch_memory *watch = &ui->console->memory.watch;
	if (storage->open(storage->context, watch->name) != STORAGE_OPEN) {
		char line[NOTICE_SIZE];
		TEXT_SET(line, "%s: the replay is missing or cannot be read", title(ui));
		complain(ui, line);
		return;
	}
	if (!replay_open(&watch->reader, storage->read, storage->context)) {
		complain_of_reader(ui);
		return;
	}
	watch->speed = NORMAL_SPEED;
	watch->carry = 0;
	play_start(ui->console, &(struct play_request){&watch->reader.plan, &watch_driver,
						       .purpose = PLAY_REPLAY});
	screen_close_above(ui, &watch_screen);
	if (!screen_is_open(ui, &watch_screen)) {
		screen_open(ui, &watch_screen);
	}
}

static const struct play_driver watch_driver = {
	.advance = advance,
	.again = start,
	.leave = close_watch,
};

static bool control_watch(struct ui *ui, const struct control *control) {
	int *speed = &ui->console->memory.watch.speed;
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		*speed += control->key == MENU_LEFT ? -1 : 1;
		*speed = CLAMP(*speed, 0, (int)ARRAY_LENGTH(speed_names) - 1);
	} else if (control->key == MENU_CONFIRM && ui->play->phase == PLAY_PAUSED) {
		play_resume(ui->console, 0);
	} else if (control->key == MENU_CONFIRM) {
		play_pause(ui->console);
	} else {
		return false;
	}
	return true;
}

static int64_t tick_watch(struct ui *ui) {
	const struct play *play = ui->play;
	if (play->phase == PLAY_RUNNING) {
		/* As live, the clock stops at each event, so the music follows it at once. */
		int64_t event = play->origin + ui->console->memory.watch.reader.time;
		return ui->console->options.hurry ? event : MIN(event, ui->now + FRAME_MS);
	}
	if (play->phase != PLAY_OVER) {
		return TIME_NEVER;
	}
	if (!is_the_whole_run(ui)) {
		if (ui->now >= play->phase_time + PLAY_ENDING_MS) {
			screen_open(ui, &results_screen);
		}
		return play->phase_time + PLAY_ENDING_MS;
	}
	int64_t due = play->phase_time + (ui->console->options.hurry ? 0 : LINGER_MS);
	if (ui->now >= due && ui->console->exit == CONSOLE_RUNNING) {
		ui->console->exit = CONSOLE_DONE;
	}
	return due;
}

static void draw_watch(const struct ui *ui, struct draw_list *list) {
	play_draw(ui, list);
	char speed[16];
	TEXT_SET(speed, "Speed x%s", speed_names[ui->console->memory.watch.speed]);
	UI_HINTS(list, ui->controls,
		 {MENU_CONFIRM, ui->play->phase == PLAY_PAUSED ? "Play " : "Pause"},
		 {MENU_BACK, "Leave"}, {MENU_LEFT, speed});
	draw_text(list, UI_HINT_COLUMNS - 1, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT, "Replay");
}

static void leave_play_stop(struct ui *ui) {
	play_stop(ui->console);
}

static const struct screen watch_screen = {
	.leave = leave_play_stop,
	.control = control_watch,
	.tick = tick_watch,
	.draw = draw_watch,
};

/* A quick disk is done before this would be read. */
#define LOADING_QUIET_MS 200

static const struct screen loading_screen;

static int64_t tick_loading(struct ui *ui) {
	const struct storage *storage = ui->storage;
	if (storage->is_loading(storage->context)) {
		int64_t due = ui->console->last_activity + LOADING_QUIET_MS;
		return ui->now < due ? due : TIME_NEVER;
	}
	screen_close(ui, &loading_screen);
	start(ui->console);
	return TIME_NEVER;
}

static void draw_loading(const struct ui *ui, struct draw_list *list) {
	ui_page(list, HUE_PURPLE, "Replay");
	if (ui->now >= ui->console->last_activity + LOADING_QUIET_MS) {
		draw_text(list, SCREEN_COLUMNS / 2, (UI_FIRST_ROW + UI_LAST_ROW) / 2, ALIGN_CENTRE,
			  COLOUR_DIM, "Waiting for the disk...");
	}
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static const struct screen loading_screen = {.tick = tick_loading, .draw = draw_loading};

void watch_open(struct ui *ui, const char *name) {
	const struct storage *storage = ui->storage;
	TEXT_SET(ui->console->memory.watch.name, "%s", name);
	/* With no frames to keep, the file is read as it is played, and takes no memory. */
	if (!ui->console->options.hurry) {
		storage->load(storage->context, name);
	}
	if (storage->is_loading(storage->context)) {
		screen_open(ui, &loading_screen);
	} else {
		start(ui->console);
	}
}

void watch_score(struct ui *ui, const struct score *score) {
	if (score->replay[0] == '\0') {
		ui_notify(ui, "No replay of that game was kept.");
	} else {
		watch_open(ui, score->replay);
	}
}
