/* The console owns its parts, keeps their clock, and passes events between them. */
#include "baudcade/console/console.h"

#include <stdalign.h>
#include <string.h>

#include "baudcade/match/timeline.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/display_screen.h"
#include "baudcade/ui/doctor_screen.h"
#include "baudcade/ui/frontend.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/play_screen.h"
#include "summary.h"

/* After the last match, the longest wait for a peer to have all that it needs. */
#define CLOSING_MS 3000

/* What is always in use comes first and together, so that it shares its pages. */
struct console {
	struct console_host host;
	uint32_t settings_heard; /* the revision whose volumes were last cued */
	int64_t screen_due;
	int64_t closing_due;
	const struct game *game_in_use; /* as the controls were last told */
	int players_in_use;
	struct netplay netplay;
	struct runner runner;
	struct scores scores;
	struct profiles profiles;
	struct cable cable;
	struct lan lan;
	struct ui ui;
	/* The latest game's part of the summary, kept while a casual one has its place. */
	char summary[CONSOLE_SUMMARY_SIZE];
};

static void cue(void *context, const struct cue *cue) {
	const struct console *console = context;
	console->host.cue(console->host.context, cue);
}

/* What the runner needs of the other parts. */

static uint32_t on_held(void *context, int player) {
	const struct console *console = context;
	return controls_held(console->ui.controls, player);
}

static struct game_face on_face(void *context, const char *name) {
	const struct console *console = context;
	return picker_face(profiles_look(&console->profiles, name));
}

static int on_tune(void *context, const struct game *game) {
	const struct console *console = context;
	return settings_number(console->ui.settings, settings_tune(console->ui.settings, game));
}

static void on_starting(void *context, enum runner_purpose purpose) {
	struct console *console = context;
	if (purpose != RUNNER_CASUAL) {
		jukebox_stop(&console->ui);
	}
	if (purpose == RUNNER_CASUAL && console->runner.purpose != RUNNER_CASUAL) {
		struct text json = TEXT_IN(console->summary);
		summary_add_match(&console->runner, &json);
	} else if (purpose == RUNNER_FOR_REAL) {
		console->scores.latest = false;
		console->netplay.traffic = (struct netplay_traffic){0};
		play_screen_show(&console->ui);
	}
}

static void on_stopped(void *context) {
	struct console *console = context;
	screen_close(&console->ui, &play_screen);
}

static void on_record(void *context, enum recording_step step, const char *name, const void *bytes,
		      size_t size) {
	static const enum storage_change changes[] = {
		[RECORDING_BEGIN] = STORAGE_RECORD_BEGIN,     [RECORDING_ADD] = STORAGE_RECORD_ADD,
		[RECORDING_FLUSH] = STORAGE_RECORD_FLUSH,     [RECORDING_END] = STORAGE_RECORD_END,
		[RECORDING_SUSPEND] = STORAGE_RECORD_SUSPEND,
	};
	const struct console *console = context;
	console->host.storage.change(console->host.storage.context, changes[step], name, bytes,
				     size);
}

static const char *on_keep(void *context, const struct match *match) {
	struct console *console = context;
	return scores_add(&console->scores, match)->replay;
}

static void on_warn(void *context, const char *line) {
	struct console *console = context;
	console->host.log(console->host.context, line);
	ui_notify(&console->ui, "%s", line);
}

/* What netplay needs of them. */

static uint32_t on_next_seed(void *ui) {
	return ui_next_seed(ui);
}

static void on_handling(void *context, const struct game *game, int32_t *parameters) {
	const struct ui *ui = context;
	struct game_setup setup;
	settings_make_setup(ui->settings, game, 0, &setup);
	memcpy(parameters, setup.parameters, sizeof(setup.parameters));
}

static void on_netplay(void *ui, enum netplay_event event, const char *line) {
	lobby_screen_follow(ui, event, line);
}

/* Keeping the parts in step. */

static void follow_settings(struct console *console) {
	struct ui *ui = &console->ui;
	const struct settings *settings = ui->settings;
	bindings_follow(ui->controls, settings);
	console->netplay.settings = (struct netplay_settings){
		.name = settings_text(settings, SETTING_NAME),
		.look = profile_pack(profiles_look(ui->profiles, ui->profiles->current)),
		.baud = settings_baud(settings),
		.classic_only = settings_number(settings, SETTING_LINK_PROTOCOL) != 0,
		.lan_port = (uint16_t)settings_number(settings, SETTING_LAN_PORT),
		.any_subnet = settings_number(settings, SETTING_LAN_PEERS) != 0,
	};
	if (console->settings_heard != settings->revision) {
		console->settings_heard = settings->revision;
		cue(console, &(struct cue){ui->now, CUE_MUSIC_VOLUME,
					   .value = settings_number(settings, SETTING_MUSIC)});
		cue(console, &(struct cue){ui->now, CUE_EFFECTS_VOLUME,
					   .value = settings_number(settings, SETTING_EFFECTS)});
	}
}

static void follow_screens(struct console *console) {
	struct ui *ui = &console->ui;
	console->screen_due = frontend_tick(ui);
	const struct screen *top = screen_top(ui);
	int players = top->players != NULL ? top->players(ui) : 0;
	const struct game *game = players > 0 ? console->runner.match.config.game : NULL;
	if (game != console->game_in_use || players != console->players_in_use) {
		console->game_in_use = game;
		console->players_in_use = players;
		controls_use(ui->controls, game, MAX(players, 1));
	}
}

static void follow_closing(struct console *console) {
	struct ui *ui = &console->ui;
	if (!autopilot_is_done(&console->runner.autopilot) || ui->exit != UI_RUNNING) {
		return;
	}
	console->closing_due = lan_awaits_return(&console->lan)
				       ? ui->now + CLOSING_MS
				       : MIN(console->closing_due, ui->now + CLOSING_MS);
	if ((cable_is_settled(&console->cable) && lan_is_settled(&console->lan)) ||
	    ui->now >= console->closing_due) {
		ui->exit = UI_DONE;
	}
}

/* Does all that is due now, or that follows from what has just happened. */
static void catch_up(struct console *console) {
	struct runner *runner = &console->runner;
	follow_settings(console);
	runner_advance(runner, console->ui.now);
	cable_tick(&console->cable);
	lan_tick(&console->lan);
	follow_screens(console);
	/* A screen may have started a game, and one with no countdown is running at once. */
	if (runner->phase == RUNNER_COUNTDOWN) {
		runner_advance(runner, console->ui.now);
	}
	follow_closing(console);
}

static void on_control(void *context, const struct control *control) {
	struct console *console = context;
	frontend_control(&console->ui, control);
	catch_up(console);
}

/* Putting the parts together. */

static size_t aligned(size_t size) {
	return ROUND_UP(size, alignof(max_align_t));
}

size_t console_size(void) {
	return aligned(sizeof(struct timeline)) + aligned(sizeof(struct console)) +
	       aligned(controls_size()) + aligned(coach_memory_size()) +
	       2 * aligned(match_memory_size());
}

static void *carve(unsigned char **memory, size_t size) {
	void *part = *memory;
	*memory += aligned(size);
	return part;
}

static void init_runner(struct console *console, const struct console_options *options,
			void *memory) {
	const struct runner_host host = {
		.context = console,
		.sounds =
			{
				[RUNNER_SOUND_COUNT_DOWN] = &ui_sounds[SOUND_COUNT_DOWN],
				[RUNNER_SOUND_GO] = &ui_sounds[SOUND_GO],
				[RUNNER_SOUND_PAUSE] = &ui_sounds[SOUND_PAUSE],
				[RUNNER_SOUND_UNDO] = &ui_sounds[SOUND_BACK],
				[RUNNER_SOUND_TARGETING] = &ui_sounds[SOUND_MOVE],
				[RUNNER_SOUND_WIN] = &ui_sounds[SOUND_WIN],
				[RUNNER_SOUND_WIN_SERIES] = &ui_sounds[SOUND_WIN_SERIES],
				[RUNNER_SOUND_LOSE] = &ui_sounds[SOUND_LOSE],
			},
		.cue = cue,
		.tune = on_tune,
		.held = on_held,
		.face = on_face,
		.starting = on_starting,
		.stopped = on_stopped,
		.record = on_record,
		.keep = on_keep,
		.warn = on_warn,
	};
	runner_init(&console->runner, memory, &host,
		    (struct autopilot){options->bot_rung, options->matches}, console->ui.now);
}

/* Member by member, so that the pages of the screens' states stay untouched. */
static void init_ui(struct console *console, struct settings *settings,
		    const struct console_options *options) {
	struct ui *ui = &console->ui;
	ui->options = (struct ui_options){
		.game = options->game,
		.mode = options->mode,
		.position = options->position,
		.file = options->file,
		.replay = options->replay,
		.replay_title = options->replay_title,
		.fast_forward = options->fast_forward,
		.seed = options->seed,
		.seats = options->seats,
		.host = options->host,
		.join = options->join,
		.outside_rival = options->outside_rival,
		.appliance = options->appliance,
		.has_network = console->host.network != NULL,
	};
	ui->host = (struct ui_host){console->host.context, console->host.cue, console->host.log};
	ui->settings = settings;
	ui->storage = &console->host.storage;
	ui->scores = &console->scores;
	ui->profiles = &console->profiles;
	ui->runner = &console->runner;
	ui->cable = &console->cable;
	ui->lan = &console->lan;
}

static void init_profiles(struct console *console, const struct console_options *options) {
	struct ui *ui = &console->ui;
	profiles_init(ui->profiles, ui->settings, ui->scores);
	for (int seat = 0; seat < options->player_count; seat++) {
		if (!profiles_seat(ui->profiles, seat, options->players[seat])) {
			on_warn(console, "The board has no room for another player, so that one "
					 "plays as a guest.");
		}
	}
}

struct console *console_init(void *memory, struct settings *settings,
			     const struct console_options *options, const struct console_host *host,
			     int64_t now) {
	unsigned char *next = memory;
	struct console *console = carve(&next, sizeof(*console));
	struct ui *ui = &console->ui;
	console->host = *host;
	console->closing_due = TIME_NEVER;
	ui->now = now;
	ui->controls = carve(&next, controls_size());
	init_ui(console, settings, options);
	init_runner(console, options, carve(&next, match_memory_size()));
	preview_init(&ui->preview, carve(&next, match_memory_size()));
	ui->coach.memory = carve(&next, coach_memory_size());
	ui->timeline = carve(&next, sizeof(*ui->timeline));

	scores_init(&console->scores, ui->storage, options->session);
	init_profiles(console, options);
	struct saved_mappings mappings;
	bindings_load_mappings(&mappings, ui->storage);
	controls_init(ui->controls, &mappings, on_control, console);
	console->netplay = (struct netplay){&console->runner, options->session,   ui, on_next_seed,
					    on_handling,      .event = on_netplay};
	follow_settings(console);
	cable_init(&console->cable, &console->netplay);
	lan_init(&console->lan, &console->netplay, console->host.network);
	frontend_start(ui);
	catch_up(console);
	return console;
}

void console_say_goodbye(struct console *console, bool forfeit) {
	if (forfeit) {
		lobby_concede(&console->cable.lobby);
		lobby_concede(&console->lan.lobby);
	}
	lobby_say_goodbye(&console->cable.lobby);
	lan_flush(&console->lan);
}

void console_finish(struct console *console) {
	runner_finish(&console->runner);
}

/* What the platform asks of it. */

struct console_deadlines console_deadlines(const struct console *console) {
	const struct runner *runner = &console->runner;
	int64_t match = runner_deadline(runner);
	int64_t wire = time_sooner(cable_deadline(&console->cable), lan_deadline(&console->lan));
	wire = time_sooner(wire, console->closing_due);
	int64_t picture = time_sooner(time_sooner(wire, match), console->screen_due);
	picture = time_sooner(picture, controls_deadline(console->ui.controls));
	picture = time_sooner(picture, ui_notices_deadline(&console->ui));
	picture = time_sooner(picture, recorder_deadline(&runner->recorder));
	return (struct console_deadlines){picture, wire};
}

void console_advance(struct console *console, int64_t now) {
	struct ui *ui = &console->ui;
	/* Stopping at every deadline on the way makes the outcome the same at any frame rate. */
	while (ui->exit == UI_RUNNING) {
		if (ui->now < now) {
			int64_t due = console_deadlines(console).picture;
			ui->now = CLAMP(due, ui->now + 1, now);
		}
		catch_up(console);
		if (controls_deadline(ui->controls) <= ui->now) {
			controls_tick(ui->controls, ui->now);
		}
		if (ui->now >= now) {
			return;
		}
	}
}

void console_input(struct console *console, const struct input_report *report) {
	struct ui *ui = &console->ui;
	if (report->time > ui->now) {
		console_advance(console, report->time);
	}
	if (ui->exit == UI_RUNNING) {
		bindings_follow(ui->controls, ui->settings);
		controls_report(ui->controls, report);
	}
}

void console_plug(struct console *console, int device, const struct input_device *description) {
	controls_plug(console->ui.controls, console->ui.now, device, description);
}

enum key_role console_key_role(const struct console *console, uint16_t code) {
	return controls_key_role(console->ui.controls, code);
}

bool console_expects_text(const struct console *console) {
	return screen_top(&console->ui)->expects_text;
}

bool console_can_pause(const struct console *console) {
	return frontend_can_pause(&console->ui);
}

void console_look_away(struct console *console) {
	if (console_can_pause(console)) {
		console->runner.driver->pause(console->runner.context, true);
		catch_up(console);
	}
}

void console_notify(struct console *console, const char *format, ...) {
	char message[NOTICE_SIZE];
	struct text text = TEXT_IN(message);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	ui_notify(&console->ui, "%s", message);
}

bool console_wants_report(const struct console *console) {
	return doctor_screen_is_waiting(&console->ui);
}

void console_set_report(struct console *console, const struct report *report) {
	doctor_screen_show(&console->ui, report);
}

struct display_placement console_display_placement(const struct console *console) {
	return display_screen_placement(&console->ui);
}

bool console_is_blank(const struct console *console) {
	return ui_is_blank(&console->ui);
}

void console_draw(const struct console *console, struct draw_list *list) {
	frontend_draw(&console->ui, list);
}

enum console_exit console_exit(const struct console *console) {
	static const enum console_exit exits[] = {
		[UI_RUNNING] = CONSOLE_RUNNING,
		[UI_DONE] = CONSOLE_DONE,
		[UI_FAILED] = CONSOLE_FAILED,
		[UI_POWER_OFF] = CONSOLE_POWER_OFF,
	};
	return exits[console->ui.exit];
}

void console_summarise(const struct console *console, struct text *json) {
	text_add(json, "{");
	if (console->runner.purpose == RUNNER_CASUAL) {
		text_add(json, "%s", console->summary);
	} else {
		summary_add_match(&console->runner, json);
	}
	cable_summarise(&console->cable, json);
	text_add(json, "}\n");
}

struct cable *console_cable(struct console *console) {
	return &console->cable;
}

struct lan *console_lan(struct console *console) {
	return &console->lan;
}

struct ui *console_ui(struct console *console) {
	return &console->ui;
}
