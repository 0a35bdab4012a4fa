#include "baudcade/match/play.h"

#include <string.h>

#include "baudcade/console/state.h"

/* A game that is left sooner than this is not worth a place among the recent ones. */
#define WORTH_KEEPING_MS 10000

#define NO_BEAT_YET INT32_MAX

#define TEMPO_CALM 100
#define TEMPO_STEP 5
#define TENSION_PER_STEP 12

/* A running match may be behind the console's clock, and its sounds belong where it has got to. */
static void cue(struct console *console, enum cue_kind kind, const struct sound *sound, int value) {
	const struct play *play = &console->play;
	int64_t time = play->phase == PLAY_RUNNING ? play->origin + play->match.now : console->now;
	if (play->purpose != PLAY_CASUAL && !play->restoring) {
		console_cue(console, (struct cue){MIN(time, console->now), kind, value, sound});
	}
}

static void play_sound(struct console *console, enum console_sound sound) {
	cue(console, CUE_EFFECT, &console_sounds[sound], 0);
}

static void set_tempo(struct console *console, int tempo) {
	if (tempo != console->play.tempo) {
		console->play.tempo = tempo;
		cue(console, CUE_TEMPO, NULL, tempo);
	}
}

static void on_applied(void *context, const struct match_event *event) {
	struct console *console = context;
	const struct match *match = &console->play.match;
	recorder_add(&console->recorder, match, event);
	if (event->kind == MATCH_UNDO) {
		play_sound(console, SOUND_BACK);
	} else if (event->kind == MATCH_AIM && event->seat == match->plan.viewer) {
		play_sound(console, SOUND_MOVE);
	}
}

static void on_announce(void *context, const struct match_event *event) {
	struct console *console = context;
	if (console->play.driver->announce != NULL) {
		console->play.driver->announce(console, event);
	}
}

static void on_sound(void *context, const struct sound *sound) {
	cue(context, CUE_EFFECT, sound, 0);
}

void play_init(struct console *console, void *memory) {
	match_init(&console->play.match, memory,
		   (struct match_observer){console, on_applied, on_announce, on_sound});
}

void play_keep(struct console *console) {
	struct recorder *recorder = &console->recorder;
	const struct match *match = &console->play.match;
	if (!recorder->active) {
		return;
	}
	recorder_seal(recorder, match);
	if (recorder->full) {
		const char *line = "The replay stops short: one holds at most 24 hours and 64 MiB.";
		console->host.complain(console->host.context, line);
		console_notify(console, "%s", line);
	}
	bool finished = match->over && !match->abandoned;
	if (console->play.purpose != PLAY_FOR_REAL ||
	    (!finished && match->now < WORTH_KEEPING_MS)) {
		recorder_end(recorder, "");
		return;
	}
	recorder_end(recorder, scores_add(&console->scores, match)->replay);
}

static void conclude(struct console *console) {
	struct play *play = &console->play;
	cue(console, CUE_TUNE, NULL, 0);
	play->phase = PLAY_OVER;
	play->phase_time = console->now;
	play->ending = 0;
	play->menu_open = false;
	play_keep(console);
}

/* Unlike play_people(), this is the same for a game and for its replay. */
static bool is_between_people(const struct match_plan *plan) {
	return plan->seat_count > 1 && plan->seats[0].kind == SEAT_PERSON &&
	       plan->seats[1].kind == SEAT_PERSON;
}

static void celebrate(struct console *console) {
	struct play *play = &console->play;
	const struct match *match = &play->match;
	for (int i = 0; i < match->plan.seat_count; i++) {
		play->wins[i] += match_result(match, i) == RESULT_WIN;
	}
	play->finished += play->purpose == PLAY_FOR_REAL;
	if (match->over && !match->abandoned) {
		bool won = match_result(match, match->plan.viewer) == RESULT_WIN ||
			   match_status(match, match->plan.viewer).reached_goal ||
			   is_between_people(&match->plan);
		play_sound(console, won ? SOUND_WIN : SOUND_LOSE);
	}
}

/* Follows whatever has just happened in the match. */
static void follow_match(struct console *console) {
	struct play *play = &console->play;
	if (play->phase == PLAY_IDLE || play->phase == PLAY_OVER) {
		return;
	}
	if (play->match.over || play->cut_short) {
		celebrate(console);
		conclude(console);
	} else if (play->phase == PLAY_RUNNING) {
		int tension = match_status(&play->match, play->match.plan.viewer).tension;
		set_tempo(console, TEMPO_CALM + tension / TENSION_PER_STEP * TEMPO_STEP);
	}
}

static void abandon(struct console *console) {
	struct play *play = &console->play;
	if (play->phase == PLAY_IDLE || play->phase == PLAY_OVER) {
		return;
	}
	match_settle(&play->match);
	match_apply(&play->match, &(struct match_event){.kind = MATCH_ABANDON});
	conclude(console);
}

static void count_down(struct console *console, int ms) {
	struct play *play = &console->play;
	play->phase = PLAY_COUNTDOWN;
	play->phase_time = console->now + ms;
	play->beats_left = NO_BEAT_YET;
	play->origin = play->phase_time - play->match.now;
}

static void seat_bots(const struct console *console, struct match_plan *plan) {
	for (int i = 0; i < plan->seat_count && console->options.bot > 0; i++) {
		if (plan->seats[i].kind == SEAT_PERSON) {
			plan->seats[i].kind = SEAT_BOT;
			plan->seats[i].level = (uint8_t)console->options.bot;
		}
	}
}

static void store_recording(void *context, enum recording_step step, const char *name,
			    const void *bytes, size_t size) {
	const struct storage *storage = context;
	storage->change(storage->context, STORAGE_RECORD_BEGIN + step, name, bytes, size);
}

void play_start(struct console *console, const struct play_request *request) {
	struct play *play = &console->play;
	struct match_plan plan = *request->plan;
	if (play->driver != request->driver) {
		play_stop(console);
	}
	abandon(console);
	if (request->purpose == PLAY_CASUAL) {
		console_keep_summary(console);
	}
	play->driver = request->driver;
	play->purpose = request->purpose;
	play->begun = false;
	play->cut_short = false;
	play->deserted = false;
	play->tempo = 0;
	play->first_to = (uint8_t)MAX(request->first_to, 1);
	if (!request->next_round) {
		memset(play->wins, 0, sizeof(play->wins));
	}
	play_set_notice(console, NULL, NULL);
	if (play->purpose == PLAY_FOR_REAL && !play->restoring) {
		seat_bots(console, &plan);
	}
	if (play->purpose == PLAY_FOR_REAL) {
		console->scores.latest = false;
		console->traffic = (struct traffic){0};
		screen_close_above(&console->ui, &play_screen);
		if (!screen_is_open(&console->ui, &play_screen)) {
			screen_open(&console->ui, &play_screen);
		}
	}
	if (play->purpose == PLAY_FOR_REAL ||
	    (play->purpose == PLAY_REPLAY && console->options.replay != NULL)) {
		recorder_begin(&console->recorder, store_recording, &console->host.storage, &plan);
	}
	match_start(&play->match, &plan);
	count_down(console, request->countdown_ms);
}

void play_stop(struct console *console) {
	struct play *play = &console->play;
	if (play->phase == PLAY_IDLE) {
		return;
	}
	abandon(console);
	play->phase = PLAY_IDLE;
	screen_close(&console->ui, &play_screen);
	play->driver->leave(console);
}

bool play_can_suspend(const struct match_plan *plan) {
	return plan->seat_count == 1 && plan->seats[0].kind == SEAT_PERSON;
}

void play_suspend(struct console *console) {
	play_apply(console, &(struct match_event){.kind = MATCH_SUSPEND});
	recorder_suspend(&console->recorder);
	play_stop(console);
}

void play_restore(struct console *console, const struct play_request *request,
		  struct replay_reader *reader) {
	struct play *play = &console->play;
	struct match *match = &play->match;
	play->restoring = true;
	play_start(console, request);
	for (; reader->step == REPLAY_EVENT; replay_next(reader)) {
		match_advance(match, reader->time);
		match_apply(match, &reader->event);
	}
	/* What was held then is let go when play starts again. */
	match->players[0].wanted = match->seats[0].held;
	play_pause(console);
	play->restoring = false;
	recorder_flush(&console->recorder);
}

void play_pause(struct console *console) {
	struct play *play = &console->play;
	if (play->phase == PLAY_RUNNING || play->phase == PLAY_COUNTDOWN) {
		play->phase = PLAY_PAUSED;
		set_tempo(console, 0);
		play_sound(console, SOUND_PAUSE);
	}
}

void play_resume(struct console *console, int countdown_ms) {
	if (console->play.phase == PLAY_PAUSED) {
		count_down(console, countdown_ms);
	}
}

void play_apply(struct console *console, const struct match_event *event) {
	if (console->play.phase != PLAY_IDLE) {
		match_apply(&console->play.match, event);
		/* While the clock stands, no next millisecond comes to decide the match. */
		if (console->play.phase != PLAY_RUNNING) {
			match_settle(&console->play.match);
		}
		follow_match(console);
	}
}

void play_set_notice(struct console *console, const char *notice, const char *remedy) {
	TEXT_SET(console->play.notice, "%s", notice != NULL ? notice : "");
	TEXT_SET(console->play.remedy, "%s", remedy != NULL ? remedy : "");
}

bool play_series_over(const struct play *play) {
	bool over = play->match.plan.seat_count == 1 || play->match.abandoned;
	for (int i = 0; i < play->match.plan.seat_count; i++) {
		over |= play->wins[i] >= play->first_to;
	}
	return over;
}

/* The seat of the first or second person here, or -1. */
static int seat_of(const struct play *play, int player) {
	for (int i = 0; i < play->match.plan.seat_count && play->purpose != PLAY_REPLAY; i++) {
		if (play->match.plan.seats[i].kind == SEAT_PERSON && player-- == 0) {
			return i;
		}
	}
	return -1;
}

int play_people(const struct play *play) {
	return (seat_of(play, 0) >= 0) + (seat_of(play, 1) >= 0);
}

void play_press(struct console *console, int player, int button, bool pressed) {
	struct play *play = &console->play;
	if (pressed) {
		play->pressed_at[player][button] = console->now;
	}
	if (play->phase == PLAY_RUNNING && seat_of(play, player) >= 0) {
		match_press(&play->match, seat_of(play, player), button, pressed);
		follow_match(console);
	}
}

void play_release(struct console *console, bool all) {
	for (int player = 0; player < play_people(&console->play); player++) {
		uint32_t held = all ? 0 : controls_held(console->controls, player);
		for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
			if ((held & BIT(button)) == 0) {
				play_press(console, player, button, false);
			}
		}
	}
}

static void press_early_buttons(struct console *console, int player) {
	const struct game *game = console->play.match.plan.game;
	uint32_t held = controls_held(console->controls, player);
	for (int turn = 1; turn <= GAME_BUTTONS_MAX; turn++) {
		for (int button = 0; button < game->button_count; button++) {
			if (game->buttons[button].early == turn && (held & BIT(button)) != 0) {
				play_press(console, player, button, true);
			}
		}
	}
}

/* Of some BIT()s of buttons, the one that has been down the longest. */
static int pressed_first(const int64_t *pressed_at, uint32_t buttons) {
	int first = __builtin_ctz(buttons);
	for (int button = first + 1; button < GAME_BUTTONS_MAX; button++) {
		if ((buttons & BIT(button)) != 0 && pressed_at[button] < pressed_at[first]) {
			first = button;
		}
	}
	return first;
}

/* They go in the order that they were pressed in, since the later of two directions wins. */
static void charge_directions(struct console *console, int player) {
	struct play *play = &console->play;
	for (uint32_t held = controls_held(console->controls, player); held != 0;) {
		int button = pressed_first(play->pressed_at[player], held);
		int64_t ms =
			MIN(console->now - play->pressed_at[player][button], MATCH_CHARGE_MS_MAX);
		held &= ~BIT(button);
		if (play->match.plan.game->buttons[button].direction) {
			uint8_t seat = (uint8_t)seat_of(play, player);
			match_press(&play->match, seat, button, true);
			play_apply(console, &(struct match_event){MATCH_CHARGE, seat,
								  .value = (uint32_t)button,
								  .held_ms = (uint16_t)ms});
		}
	}
}

static void run(struct console *console) {
	struct play *play = &console->play;
	play->phase = PLAY_RUNNING;
	bool first = !play->begun;
	play->begun = true;
	if (first) {
		cue(console, CUE_TUNE, play->match.plan.game->tune, 0);
	}
	if (first || play->beats_left != NO_BEAT_YET) {
		play_sound(console, SOUND_GO);
	}
	play_release(console, false);
	for (int player = 0; player < play_people(play); player++) {
		if (first) {
			press_early_buttons(console, player);
		}
		charge_directions(console, player);
	}
}

int play_beats(const struct play *play, int64_t now) {
	return (int)((play->phase_time - now + PLAY_BEAT_MS - 1) / PLAY_BEAT_MS);
}

static void advance_countdown(struct console *console) {
	struct play *play = &console->play;
	if (console->now >= play->phase_time) {
		run(console);
		return;
	}
	int beats = play_beats(play, console->now);
	if (beats < play->beats_left) {
		play->beats_left = beats;
		play_sound(console, SOUND_COUNT_DOWN);
	}
}

void play_advance(struct console *console) {
	struct play *play = &console->play;
	if (play->phase == PLAY_COUNTDOWN) {
		advance_countdown(console);
	}
	if (play->phase == PLAY_OVER) {
		play->ending = (int)MIN(console->now - play->phase_time, PLAY_ENDING_MS);
	}
	if (play->phase != PLAY_RUNNING) {
		return;
	}
	if (play->driver->advance != NULL) {
		play->driver->advance(console, console->now - play->origin);
	} else {
		match_advance(&play->match, console->now - play->origin);
	}
	/* A driver may have kept the match waiting. */
	if (play->phase == PLAY_RUNNING && !play->match.over) {
		play->origin = console->now - play->match.now;
	}
	follow_match(console);
}

int64_t play_deadline(const struct play *play) {
	if (play->phase == PLAY_COUNTDOWN) {
		bool sounded = play->beats_left != NO_BEAT_YET;
		return sounded ? play->phase_time - (int64_t)(play->beats_left - 1) * PLAY_BEAT_MS
			       : 0;
	}
	int64_t due = play->phase == PLAY_RUNNING ? match_deadline(&play->match) : TIME_NEVER;
	return due == TIME_NEVER ? TIME_NEVER : play->origin + due;
}

void play_scene(const struct play *play, struct game_scene *scene) {
	match_scene(&play->match, play->match.plan.viewer, scene);
	scene->running = play->phase == PLAY_RUNNING;
	if (play->phase == PLAY_OVER && play->match.over && !play->match.abandoned) {
		scene->now += play->ending;
		scene->running = play->ending < PLAY_ENDING_MS;
	}
	scene->hidden = play->phase == PLAY_PAUSED && play->purpose == PLAY_FOR_REAL;
	scene->first_to = play->first_to;
	for (int i = 0; i < scene->count; i++) {
		scene->players[i].wins = play->wins[i];
	}
}
