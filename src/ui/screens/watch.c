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

static bool is_the_whole_run(const struct console *console) {
	return console->options.replay != NULL;
}

static void complain(struct console *console, const char *line) {
	console->host.complain(console->host.context, line);
	if (is_the_whole_run(console)) {
		console->exit = CONSOLE_FAILED;
	} else {
		console_notify(console, "%s", line);
	}
}

static const char *title(const struct console *console) {
	return is_the_whole_run(console) ? console->options.replay_title
					 : console->memory.watch.name;
}

static void complain_of_reader(struct console *console) {
	const struct replay_reader *reader = &console->memory.watch.reader;
	char line[1024];
	TEXT_SET(line, "%s:%d: %s", title(console), reader->problem_line, reader->problem);
	complain(console, line);
}

static void reach_end(struct console *console) {
	struct replay_reader *reader = &console->memory.watch.reader;
	struct match *match = &console->play.match;
	if (reader->step == REPLAY_END) {
		match_settle(match);
		replay_verify(reader, match);
	}
	if (reader->step == REPLAY_FAILED) {
		complain_of_reader(console);
	}
	console->play.cut_short = !match->over;
}

static void advance(struct console *console, int64_t time) {
	struct watch_memory *watch = &console->memory.watch;
	struct replay_reader *reader = &watch->reader;
	struct match *match = &console->play.match;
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
		reach_end(console);
	}
}

static void close_watch(struct console *console) {
	console->host.storage.load(console->host.storage.context, "");
	screen_close(console, &watch_screen);
	if (is_the_whole_run(console) && console->exit == CONSOLE_RUNNING) {
		console->exit = CONSOLE_DONE;
	}
}

static void start(struct console *console) {
	const struct storage *storage = &console->host.storage;
	struct watch_memory *watch = &console->memory.watch;
	if (storage->open(storage->context, watch->name) != STORAGE_OPEN) {
		char line[NOTICE_SIZE];
		TEXT_SET(line, "%s: the replay is missing or cannot be read", title(console));
		complain(console, line);
		return;
	}
	if (!replay_open(&watch->reader, storage->read, storage->context)) {
		complain_of_reader(console);
		return;
	}
	watch->speed = NORMAL_SPEED;
	watch->carry = 0;
	play_start(console, &(struct play_request){&watch->reader.plan, &watch_driver,
						   .purpose = PLAY_REPLAY});
	screen_close_above(console, &watch_screen);
	if (!screen_is_open(console, &watch_screen)) {
		screen_open(console, &watch_screen);
	}
}

static const struct play_driver watch_driver = {
	.advance = advance,
	.again = start,
	.leave = close_watch,
};

static bool control_watch(struct console *console, const struct control *control) {
	int *speed = &console->memory.watch.speed;
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		*speed += control->key == MENU_LEFT ? -1 : 1;
		*speed = CLAMP(*speed, 0, (int)ARRAY_LENGTH(speed_names) - 1);
	} else if (control->key == MENU_CONFIRM && console->play.phase == PLAY_PAUSED) {
		play_resume(console, 0);
	} else if (control->key == MENU_CONFIRM) {
		play_pause(console);
	} else {
		return false;
	}
	return true;
}

static int64_t tick_watch(struct console *console) {
	const struct play *play = &console->play;
	if (play->phase == PLAY_RUNNING) {
		/* As live, the clock stops at each event, so the music follows it at once. */
		int64_t event = play->origin + console->memory.watch.reader.time;
		return console->options.hurry ? event : MIN(event, console->now + FRAME_MS);
	}
	if (play->phase != PLAY_OVER) {
		return TIME_NEVER;
	}
	if (!is_the_whole_run(console)) {
		if (console->now >= play->phase_time + PLAY_ENDING_MS) {
			screen_open(console, &results_screen);
		}
		return play->phase_time + PLAY_ENDING_MS;
	}
	int64_t due = play->phase_time + (console->options.hurry ? 0 : LINGER_MS);
	if (console->now >= due && console->exit == CONSOLE_RUNNING) {
		console->exit = CONSOLE_DONE;
	}
	return due;
}

static void draw_watch(const struct console *console, struct draw_list *list) {
	play_draw(console, list);
	char speed[16];
	TEXT_SET(speed, "Speed x%s", speed_names[console->memory.watch.speed]);
	UI_HINTS(list, console,
		 {MENU_CONFIRM, console->play.phase == PLAY_PAUSED ? "Play " : "Pause"},
		 {MENU_BACK, "Leave"}, {MENU_LEFT, speed});
	draw_text(list, UI_HINT_COLUMNS - 1, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT, "Replay");
}

static const struct screen watch_screen = {
	.leave = play_stop,
	.control = control_watch,
	.tick = tick_watch,
	.draw = draw_watch,
};

/* A quick disk is done before this would be read. */
#define LOADING_QUIET_MS 200

static const struct screen loading_screen;

static int64_t tick_loading(struct console *console) {
	const struct storage *storage = &console->host.storage;
	if (storage->is_loading(storage->context)) {
		int64_t due = console->last_activity + LOADING_QUIET_MS;
		return console->now < due ? due : TIME_NEVER;
	}
	screen_close(console, &loading_screen);
	start(console);
	return TIME_NEVER;
}

static void draw_loading(const struct console *console, struct draw_list *list) {
	ui_page(list, HUE_PURPLE, "Replay");
	if (console->now >= console->last_activity + LOADING_QUIET_MS) {
		draw_text(list, SCREEN_COLUMNS / 2, (UI_FIRST_ROW + UI_LAST_ROW) / 2, ALIGN_CENTRE,
			  COLOUR_DIM, "Waiting for the disk...");
	}
	UI_HINTS(list, console, {MENU_BACK, "Back"});
}

static const struct screen loading_screen = {.tick = tick_loading, .draw = draw_loading};

void watch_open(struct console *console, const char *name) {
	const struct storage *storage = &console->host.storage;
	TEXT_SET(console->memory.watch.name, "%s", name);
	/* With no frames to keep, the file is read as it is played, and takes no memory. */
	if (!console->options.hurry) {
		storage->load(storage->context, name);
	}
	if (storage->is_loading(storage->context)) {
		screen_open(console, &loading_screen);
	} else {
		start(console);
	}
}

void watch_score(struct console *console, const struct score *score) {
	if (score->replay[0] == '\0') {
		console_notify(console, "No replay of that game was kept.");
	} else {
		watch_open(console, score->replay);
	}
}
