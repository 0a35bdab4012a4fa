/* The console's clock, and the way from input to the top screen. */
#include <stdalign.h>

#include "baudcade/console/state.h"
#include "baudcade/netplay/cable_console.h"
#include "baudcade/netplay/lan_console.h"
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/input_screens.h"

/* After the last match, the longest wait for a peer to have all that it needs. */
#define CLOSING_MS 3000

static size_t aligned(size_t size) {
	return ROUND_UP(size, alignof(max_align_t));
}

size_t console_size(void) {
	return aligned(sizeof(struct console)) + aligned(controls_size()) + aligned(cable_size()) +
	       aligned(lan_size()) + match_memory_size();
}

static void *carve(unsigned char **memory, size_t size) {
	void *part = *memory;
	*memory += aligned(size);
	return part;
}

int64_t console_idle_deadline(const struct console *console, enum setting_id id) {
	int64_t seconds = settings_number(console->settings, id);
	return seconds > 0 ? console->last_activity + seconds * 1000 : TIME_NEVER;
}

bool console_is_blank(const struct console *console) {
	return console->now >= console_idle_deadline(console, SETTING_BLANK_AFTER);
}

bool console_is_closing(const struct console *console) {
	return console->options.matches > 0 && console->play.finished >= console->options.matches;
}

static void follow_volumes(struct console *console) {
	const struct settings *settings = console->settings;
	if (console->settings_heard != settings->revision) {
		console->settings_heard = settings->revision;
		console_cue(console,
			    (struct cue){console->now, CUE_MUSIC_VOLUME,
					 .value = settings_number(settings, SETTING_MUSIC)});
		console_cue(console,
			    (struct cue){console->now, CUE_EFFECTS_VOLUME,
					 .value = settings_number(settings, SETTING_EFFECTS)});
	}
}

static void follow_activity(struct console *console) {
	const struct play *play = &console->play;
	bool playing = play->purpose != PLAY_CASUAL &&
		       (play->phase == PLAY_RUNNING || play->phase == PLAY_COUNTDOWN);
	if (playing || console_has_invitation(console)) {
		console->last_activity = console->now;
	}
}

static void follow_closing(struct console *console) {
	if (!console_is_closing(console) || console->exit != CONSOLE_RUNNING) {
		return;
	}
	console->closing_due = MIN(console->closing_due, console->now + CLOSING_MS);
	if ((cable_is_settled(console) && lan_is_settled(console)) ||
	    console->now >= console->closing_due) {
		console->exit = CONSOLE_DONE;
	}
}

static void follow_screens(struct console *console) {
	const struct screen *top;
	do {
		top = screen_top(&console->ui);
		console->screen_due = top->tick != NULL ? top->tick(&console->ui) : TIME_NEVER;
	} while (top != screen_top(&console->ui));
	int players = top->players != NULL ? top->players(&console->ui) : 0;
	const struct game *game = players > 0 ? console->play.match.plan.game : NULL;
	if (game != console->game_in_use || players != console->players_in_use) {
		console->game_in_use = game;
		console->players_in_use = players;
		controls_use(console->controls, game, MAX(players, 1));
	}
}

/* Does all that is due now, or that follows from what has just happened. */
static void catch_up(struct console *console) {
	bindings_follow(console->controls, console->settings);
	follow_volumes(console);
	play_advance(console);
	cable_tick(console);
	lan_tick(console);
	follow_activity(console);
	follow_screens(console);
	/* A screen may have started a game, and one with no countdown is running at once. */
	if (console->play.phase == PLAY_COUNTDOWN) {
		play_advance(console);
	}
	notices_tick(&console->ui.notices, console->now);
	recorder_tick(&console->recorder, console->now);
	follow_closing(console);
}

static void deliver(void *context, const struct control *control) {
	struct console *console = context;
	bool was_blank = console_is_blank(console);
	console->last_activity = console->now;
	if (control->key == MENU_TEACH && !was_blank) {
		screen_close(&console->ui, &demo_screen);
		teach_open(&console->ui);
	} else if (!was_blank) {
		screen_control(&console->ui, control);
	}
	catch_up(console);
}

static void open_first_screens(struct console *console) {
	const struct console_options *options = &console->options;
	screen_open(&console->ui, &title_screen);
	if (options->replay != NULL) {
		watch_open(&console->ui, options->replay);
		return;
	}
	if (resume_latest(&console->ui, options->game == NULL && options->bot == 0)) {
		return;
	}
	struct selection *selection = &console->ui.selection;
	*selection = (struct selection){options->game, .mode = options->mode};
	char unused[1];
	struct text problem = TEXT_IN(unused);
	if (options->game != NULL ||
	    settings_parse_play(settings_text(console->settings, SETTING_START), &selection->game,
				&selection->mode, &problem)) {
		screen_open(&console->ui, &modes_screen);
		console->starting = true;
		launch_selection(&console->ui);
		console->starting = false;
	}
}

struct console *console_init(void *memory, struct settings *settings,
			     const struct console_options *options, const struct console_host *host,
			     int64_t now) {
	unsigned char *next = memory;
	struct console *console = carve(&next, sizeof(*console));
	console->now = now;
	console->last_activity = now;
	console->closing_due = TIME_NEVER;
	console->options = *options;
	console->host = *host;
	console->settings = settings;
	console->controls = carve(&next, controls_size());
	console->cable = carve(&next, cable_size());
	console->lan = carve(&next, lan_size());
	play_init(console, next);
	struct ui *ui = &console->ui;
	ui->now = now;
	ui->settings = settings;
	ui->storage = &console->host.storage;
	ui->controls = console->controls;
	ui->scores = &console->scores;
	ui->play = &console->play;
	ui->cable = console->cable;
	ui->lan = console->lan;
	ui->console = console;

	settings_load_choices(settings, &console->host.storage);
	scores_init(&console->scores, &console->host.storage, options->session);
	struct saved_mappings mappings;
	bindings_load_mappings(&mappings, &console->host.storage);
	controls_init(console->controls, &mappings, deliver, console);
	bindings_follow(console->controls, settings);
	cable_init(console);
	follow_volumes(console);
	open_first_screens(console);
	catch_up(console);
	return console;
}

void console_finish(struct console *console) {
	const struct play *play = &console->play;
	/* A game that was only offered has not been left. */
	if (play->phase == PLAY_PAUSED && !play->begun && play->match.now > 0) {
		recorder_suspend(&console->recorder);
	} else if (play->phase != PLAY_IDLE) {
		match_settle(&console->play.match);
		play_keep(console);
	}
}

struct console_deadlines console_deadlines(const struct console *console) {
	const struct play *play = &console->play;
	struct console_deadlines due = {
		.wire = time_sooner(cable_deadline(console), console->closing_due)};
	due.wire = time_sooner(due.wire, lan_deadline(console));
	/* A peer should not hear of a lock a frame late. A shared world keeps its own pace. */
	if (play->phase != PLAY_IDLE && match_has_remote(&play->match) &&
	    !play->match.plan.game->shared_world) {
		due.wire = time_sooner(due.wire, play_deadline(play));
	}
	due.picture = time_sooner(time_sooner(due.wire, play_deadline(play)), console->screen_due);
	due.picture = time_sooner(due.picture, controls_deadline(console->controls));
	due.picture = time_sooner(due.picture, notices_deadline(&console->ui.notices));
	due.picture = time_sooner(due.picture, recorder_deadline(&console->recorder));
	if (!console_is_blank(console)) {
		due.picture = time_sooner(due.picture,
					  console_idle_deadline(console, SETTING_BLANK_AFTER));
	}
	return due;
}

void console_advance(struct console *console, int64_t now) {
	/* Stopping at every deadline on the way makes the outcome the same at any frame rate. */
	while (console->exit == CONSOLE_RUNNING) {
		if (console->now < now) {
			int64_t due = console_deadlines(console).picture;
			console->now = CLAMP(due, console->now + 1, now);
			console->ui.now = console->now;
		}
		catch_up(console);
		if (controls_deadline(console->controls) <= console->now) {
			controls_tick(console->controls, console->now);
		}
		if (console->now >= now) {
			return;
		}
	}
}

void console_input(struct console *console, const struct input_report *report) {
	if (report->time > console->now) {
		console_advance(console, report->time);
	}
	if (console->exit == CONSOLE_RUNNING) {
		bindings_follow(console->controls, console->settings);
		controls_report(console->controls, report);
	}
}

void console_plug(struct console *console, int device, const struct input_device *description) {
	controls_plug(console->controls, console->now, device, description);
}

enum key_role console_key_role(const struct console *console, uint16_t code) {
	return controls_key_role(console->controls, code);
}

bool console_expects_text(const struct console *console) {
	return screen_top(&console->ui)->expects_text;
}

bool console_can_pause(const struct console *console) {
	const struct play *play = &console->play;
	return screen_top(&console->ui) == &play_screen && play->driver->pause != NULL &&
	       play_people(play) > 0 &&
	       (play->phase == PLAY_RUNNING || play->phase == PLAY_COUNTDOWN);
}

void console_look_away(struct console *console) {
	if (console_can_pause(console)) {
		console->play.driver->pause(console, true);
		catch_up(console);
	}
}

void console_draw(const struct console *console, struct draw_list *list) {
	draw_begin(list, (enum palette)settings_number(console->settings, SETTING_PALETTE));
	if (console_is_blank(console)) {
		draw_rect(list, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, COLOUR_BLACK);
		return;
	}
	screen_top(&console->ui)->draw(&console->ui, list);
	cable_draw_indicator(console, list);
	notices_draw(&console->ui.notices, list);
}

enum console_exit console_exit(const struct console *console) {
	return console->exit;
}
