#include "baudcade/ui/watch_screen.h"

#include "baudcade/ui/match_view.h"
#include "baudcade/ui/results_screen.h"
#include "baudcade/ui/widgets.h"

#define NORMAL_SPEED 2
#define QUARTERS 4
#define FRAME_MS 17

/* How long the last picture of `baudcade replay` at its own pace stays up. */
#define LINGER_MS 2500

/* A quick disk is done before this would be read. */
#define LOADING_QUIET_MS 200

static const char *const speed_names[] = {"1/4", "1/2", "1", "2", "4", "8"};

static const struct screen watch_screen;
static const struct runner_driver watch_driver;

struct watch_state {
	char name[STORAGE_NAME_SIZE];
	bool loading;
	int speed;
	int64_t carry; /* game time owed, in quarters of a millisecond */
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

static void reach_end(struct ui *ui) {
	struct replay_reader *reader = &state_of(ui)->reader;
	struct match *match = &ui->runner->match;
	if (reader->step == REPLAY_END) {
		match_settle(match);
		replay_verify(reader, match);
	}
	if (reader->step == REPLAY_FAILED) {
		report_reader(ui);
	}
	ui->runner->cut_short = !match->over;
}

static void advance(void *context, int64_t time) {
	struct ui *ui = context;
	struct watch_state *watch = state_of(ui);
	struct replay_reader *reader = &watch->reader;
	struct match *match = &ui->runner->match;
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

static void close_watch(void *context) {
	struct ui *ui = context;
	ui->storage->load(ui->storage->context, "");
	screen_close(ui, &watch_screen);
	if (is_the_whole_run(ui) && ui->exit == UI_RUNNING) {
		ui->exit = UI_DONE;
	}
}

static void start(void *context) {
	struct ui *ui = context;
	const struct storage *storage = ui->storage;
	struct watch_state *watch = state_of(ui);
	if (storage->open(storage->context, watch->name) != STORAGE_OPEN) {
		char line[NOTICE_SIZE];
		TEXT_SET(line, "%s: the replay is missing or cannot be read", title(ui));
		report(ui, line);
		return;
	}
	if (!replay_open(&watch->reader, storage->read, storage->context)) {
		report_reader(ui);
		return;
	}
	watch->speed = NORMAL_SPEED;
	watch->carry = 0;
	runner_start(ui->runner,
		     &(struct runner_request){&watch->reader.config, &watch_driver, ui,
					      RUNNER_REPLAY, .record_copy = is_the_whole_run(ui)});
	screen_close_above(ui, &watch_screen);
}

static const struct runner_driver watch_driver = {
	.advance = advance,
	.again = start,
	.leave = close_watch,
};

static bool control_watch(struct ui *ui, const struct control *control) {
	int *speed = &state_of(ui)->speed;
	if (state_of(ui)->loading) {
		return false;
	}
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		*speed += control->key == MENU_LEFT ? -1 : 1;
		*speed = CLAMP(*speed, 0, (int)ARRAY_LENGTH(speed_names) - 1);
	} else if (control->key == MENU_CONFIRM && ui->runner->phase == RUNNER_PAUSED) {
		runner_resume(ui->runner, 0);
	} else if (control->key == MENU_CONFIRM) {
		runner_pause(ui->runner);
	} else {
		return false;
	}
	return true;
}

static int64_t tick_loading(struct ui *ui) {
	if (ui->storage->is_loading(ui->storage->context)) {
		int64_t due = ui->last_activity + LOADING_QUIET_MS;
		return ui->now < due ? due : TIME_NEVER;
	}
	state_of(ui)->loading = false;
	start(ui);
	if (ui->runner->phase == RUNNER_IDLE) {
		screen_close(ui, &watch_screen);
	}
	return ui->now;
}

static int64_t tick_watch(struct ui *ui) {
	const struct runner *runner = ui->runner;
	if (state_of(ui)->loading) {
		return tick_loading(ui);
	}
	if (runner->phase == RUNNER_RUNNING) {
		/* As live, the clock stops at each event, so the music follows it at once. */
		int64_t event = runner->origin + state_of(ui)->reader.time;
		return ui->options.fast_forward ? event : MIN(event, ui->now + FRAME_MS);
	}
	if (runner->phase != RUNNER_OVER) {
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

static void draw_loading(const struct ui *ui, struct draw_list *list) {
	ui_page(list, HUE_PURPLE, "Replay");
	if (ui->now >= ui->last_activity + LOADING_QUIET_MS) {
		draw_text(list, SCREEN_COLUMNS / 2, (UI_FIRST_ROW + UI_LAST_ROW) / 2, ALIGN_CENTRE,
			  COLOUR_DIM, "Waiting for the disk...");
	}
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static void draw_watch(const struct ui *ui, struct draw_list *list) {
	if (state_of(ui)->loading) {
		draw_loading(ui, list);
		return;
	}
	match_view_draw(ui->runner, list);
	char speed[16];
	TEXT_SET(speed, "Speed x%s", speed_names[state_of(ui)->speed]);
	UI_HINTS(list, ui->controls,
		 {MENU_CONFIRM, ui->runner->phase == RUNNER_PAUSED ? "Play " : "Pause"},
		 {MENU_BACK, "Leave"}, {MENU_LEFT, speed});
	draw_text(list, UI_HINT_COLUMNS - 1, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT, "Replay");
}

static const struct screen watch_screen = {
	.state_size = sizeof(struct watch_state),
	.leave = ui_stop_match,
	.control = control_watch,
	.tick = tick_watch,
	.draw = draw_watch,
};

void watch_open(struct ui *ui, const char *name) {
	struct watch_state *watch = screen_open(ui, &watch_screen);
	TEXT_SET(watch->name, "%s", name);
	watch->loading = true;
	/* With no frames to keep, the file is read as it is played, and takes no memory. */
	if (!ui->options.fast_forward) {
		ui->storage->load(ui->storage->context, name);
	}
}
