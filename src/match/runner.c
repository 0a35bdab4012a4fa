#include "baudcade/match/runner.h"

#include "baudcade/match/ghost.h"

/* A game that is left sooner than this is not worth a place among the recent ones. */
#define WORTH_KEEPING_MS 10000

#define NO_BEAT_YET INT32_MAX

#define TEMPO_CALM 100
#define TEMPO_STEP 5
#define TENSION_PER_STEP 12
#define TENSION_PER_VOICE (100 / (TUNE_INTENSITY_MAX + 1) + 1)

/* The game time that the player sees. */
static int64_t shown_time(const struct runner *runner) {
	return runner->prediction.match != NULL ? runner->prediction.now : runner->match.now;
}

/*
 * A running match may be behind the console's clock, and its sounds belong where it has got to.
 * Behind a prediction, they belong to the moment at which they are confirmed.
 */
static void cue(struct runner *runner, struct cue cue) {
	bool catching_up = runner->phase == RUNNER_RUNNING && runner->prediction.match == NULL;
	int64_t time = catching_up ? runner->origin + runner->match.now : runner->now;
	if (runner->purpose != RUNNER_CASUAL && !runner->restoring && runner->host.cue != NULL) {
		cue.time = MIN(time, runner->now);
		runner->host.cue(runner->host.context, &cue);
	}
}

static uint32_t held_by(const struct runner *runner, int player) {
	return runner->host.held != NULL ? runner->host.held(runner->host.context, player) : 0;
}

static void play_sound(struct runner *runner, enum runner_sound which) {
	cue(runner, (struct cue){.kind = CUE_EFFECT, .sound = runner->host.sounds[which]});
}

static void set_tempo(struct runner *runner, int tempo) {
	if (tempo != runner->tempo) {
		runner->tempo = tempo;
		cue(runner, (struct cue){.kind = CUE_TEMPO, .value = tempo});
	}
}

static void follow_with_music(struct runner *runner) {
	struct game_status status = match_status(&runner->match, runner->match.config.viewer);
	set_tempo(runner, TEMPO_CALM + status.tension / TENSION_PER_STEP * TEMPO_STEP);
	int intensity = MAX(status.tension, status.progress) / TENSION_PER_VOICE;
	if (intensity != runner->intensity) {
		runner->intensity = intensity;
		cue(runner, (struct cue){.kind = CUE_INTENSITY, .value = intensity});
	}
}

/* It is held until the match runs, and follow_with_music() gives it a tempo. */
static void start_tune(struct runner *runner) {
	const struct match_config *config = &runner->match.config;
	if (config->game->tunes != NULL) {
		cue(runner, (struct cue){.kind = CUE_TEMPO});
		cue(runner, (struct cue){.kind = CUE_TUNE,
					 .tune = &config->game->tunes->tunes[config->tune]});
	}
	runner->tempo = 0;
	runner->intensity = -1;
}

/* The seed picks where the rotation starts, so that not every evening opens with the same tune. */
static void choose_sounds(struct runner *runner, struct match_config *config) {
	const struct runner_host *host = &runner->host;
	const struct tune_list *tunes = config->game->tunes;
	if (tunes != NULL && host->tune != NULL) {
		uint8_t *latest = &runner->latest_tunes[game_index(config->game)];
		int choice = host->tune(host->context, config->game);
		uint32_t next = *latest > 0 ? *latest : config->setup.seed;
		config->tune = (uint8_t)(choice > 0 ? (uint32_t)choice - 1 : next % tunes->count);
		*latest = config->tune + 1;
	}
	config->match_point = 0;
	for (int i = 0; i < config->seat_count && config->first_to > 1; i++) {
		config->match_point |= runner->series.wins[i] + 1 == config->first_to ? BIT(i) : 0;
	}
}

static void on_applied(void *context, const struct match_event *event) {
	struct runner *runner = context;
	const struct match *match = &runner->match;
	recorder_add(&runner->recorder, match, event);
	if (event->kind == MATCH_UNDO || event->kind == MATCH_REDO) {
		play_sound(runner, RUNNER_SOUND_UNDO);
	} else if (event->kind == MATCH_TARGETING && event->seat == match->config.viewer) {
		play_sound(runner, RUNNER_SOUND_TARGETING);
	}
}

static void on_announce(void *context, const struct match_event *event) {
	struct runner *runner = context;
	if (runner->driver->announce != NULL) {
		runner->driver->announce(runner->context, event);
	}
}

static void on_sound(void *context, const struct sound *sound, enum pan pan) {
	cue(context, (struct cue){.kind = CUE_EFFECT, .value = pan, .sound = sound});
}

void runner_init(struct runner *runner, void *memory, const struct runner_host *host,
		 struct autopilot autopilot, int64_t now) {
	runner->host = *host;
	runner->autopilot = autopilot;
	runner->now = now;
	match_init(&runner->match, memory,
		   (struct match_observer){runner, on_applied, on_announce, on_sound});
}

/* Ends the recording, if there is one, and files the game among the scores as it stands. */
static void keep(struct runner *runner) {
	const struct runner_host *host = &runner->host;
	const struct match *match = &runner->match;
	if (!runner->recorder.active) {
		return;
	}
	recorder_seal(&runner->recorder, match);
	if (runner->recorder.full && host->warn != NULL) {
		host->warn(host->context,
			   "The replay stops short: one holds at most 24 hours and 64 MiB.");
	}
	bool worthy = (match->over && !match->abandoned) || match->now >= WORTH_KEEPING_MS;
	bool kept = worthy && runner->purpose == RUNNER_FOR_REAL && host->keep != NULL;
	recorder_end(&runner->recorder, kept ? host->keep(host->context, match) : "");
}

bool runner_can_undo(const struct runner *runner) {
	return runner->match.config.practice && !runner->match.abandoned &&
	       runner->purpose == RUNNER_FOR_REAL && runner->phase != RUNNER_IDLE;
}

static void conclude(struct runner *runner) {
	cue(runner, (struct cue){.kind = CUE_TUNE});
	runner->phase = RUNNER_OVER;
	runner->phase_time = runner->now;
	/* Undo may yet bring the game back, so it is kept only when it is left. */
	if (!runner_can_undo(runner)) {
		keep(runner);
	}
}

/* Unlike runner_people(), this is the same for a game and for its replay. */
static bool pleases_someone(const struct match *match) {
	int people = 0;
	bool person_won = false;
	for (int i = 0; i < match->config.seat_count; i++) {
		bool person = match->config.seats[i].kind == SEAT_PERSON;
		people += person;
		person_won |= person && match_result(match, i) != RESULT_LOSS;
	}
	return people > 1 && person_won;
}

static bool wins_series(const struct match *match) {
	bool wins = false;
	for (int i = 0; i < match->config.seat_count; i++) {
		wins |= (match->config.match_point & BIT(i)) != 0 &&
			match_result(match, i) == RESULT_WIN;
	}
	return wins;
}

static void celebrate(struct runner *runner) {
	const struct match *match = &runner->match;
	series_add(&runner->series, match);
	runner->autopilot.finished += runner->purpose == RUNNER_FOR_REAL;
	if (match->over && !match->abandoned) {
		bool won = match_result(match, match->config.viewer) == RESULT_WIN ||
			   match_status(match, match->config.viewer).reached_goal ||
			   pleases_someone(match);
		enum runner_sound win =
			wins_series(match) ? RUNNER_SOUND_WIN_SERIES : RUNNER_SOUND_WIN;
		play_sound(runner, won ? win : RUNNER_SOUND_LOSE);
	}
}

void runner_follow(struct runner *runner) {
	if (runner->phase == RUNNER_IDLE || runner->phase == RUNNER_OVER) {
		return;
	}
	if (runner->match.over || runner->cut_short) {
		celebrate(runner);
		conclude(runner);
		if (runner->driver->counted != NULL) {
			runner->driver->counted(runner->context);
		}
	} else if (runner->phase == RUNNER_RUNNING) {
		follow_with_music(runner);
	}
}

static void abandon(struct runner *runner) {
	if (runner->phase != RUNNER_IDLE && runner->phase != RUNNER_OVER) {
		match_settle(&runner->match);
		match_apply(&runner->match, &(struct match_event){.kind = MATCH_ABANDON});
		conclude(runner);
	}
	keep(runner);
}

static void count_down(struct runner *runner, int ms) {
	runner->phase = RUNNER_COUNTDOWN;
	runner->phase_time = runner->now + ms;
	runner->beats_left = NO_BEAT_YET;
	runner->origin = runner->phase_time - shown_time(runner);
}

void runner_start(struct runner *runner, const struct runner_request *request) {
	const struct runner_host *host = &runner->host;
	struct match_config config = *request->config;
	if (runner->driver != request->driver || runner->context != request->context) {
		runner_stop(runner);
	}
	abandon(runner);
	if (host->starting != NULL) {
		host->starting(host->context, request->purpose);
	}
	runner->driver = request->driver;
	runner->context = request->context;
	runner->purpose = request->purpose;
	runner->begun = false;
	runner->prediction = (struct prediction){0};
	runner->advice = NULL;
	runner->ghost = NULL;
	runner->cut_short = false;
	runner->deserted = false;
	runner->tempo = 0;
	runner_set_notice(runner, NULL, NULL);
	if (!request->next_round) {
		runner->series = request->series != NULL ? *request->series : (struct series){0};
	}
	config.first_to = match_config_is_coop(&config) ? 0 : config.first_to;
	runner->series.first_to = MAX(config.first_to, 1);
	if (runner->purpose == RUNNER_FOR_REAL && !runner->restoring) {
		autopilot_take_seats(&runner->autopilot, &config);
		choose_sounds(runner, &config);
	}
	if ((runner->purpose == RUNNER_FOR_REAL || request->record_copy) && host->record != NULL) {
		recorder_begin(&runner->recorder, host->record, host->context, &config);
	}
	match_start(&runner->match, &config);
	count_down(runner, request->countdown_ms);
}

void runner_stop(struct runner *runner) {
	if (runner->phase == RUNNER_IDLE) {
		return;
	}
	if (runner->phase != RUNNER_OVER && runner->driver->concede != NULL) {
		runner->driver->concede(runner->context);
	}
	abandon(runner);
	runner->phase = RUNNER_IDLE;
	/* The host may start another match. */
	void (*leave)(void *context) = runner->driver->leave;
	void *context = runner->context;
	if (runner->host.stopped != NULL) {
		runner->host.stopped(runner->host.context);
	}
	if (leave != NULL) {
		leave(context);
	}
}

void runner_finish(struct runner *runner) {
	/* A restored game that was only offered has not been left. */
	if (runner->phase == RUNNER_PAUSED && !runner->begun && runner->match.now > 0) {
		recorder_suspend(&runner->recorder);
	} else if (runner->phase != RUNNER_IDLE) {
		match_settle(&runner->match);
		keep(runner);
	}
}

bool runner_can_suspend(const struct match_config *config) {
	return config->seat_count == 1 && config->seats[0].kind == SEAT_PERSON;
}

void runner_suspend(struct runner *runner) {
	runner_apply(runner, &(struct match_event){.kind = MATCH_SUSPEND});
	recorder_suspend(&runner->recorder);
	runner_stop(runner);
}

void runner_restore(struct runner *runner, const struct runner_request *request,
		    struct replay_reader *reader) {
	struct match *match = &runner->match;
	runner->restoring = true;
	runner_start(runner, request);
	for (; reader->step == REPLAY_EVENT; replay_next(reader)) {
		match_advance(match, reader->time);
		match_apply(match, &reader->event);
	}
	/* What was held then is let go when play starts again. */
	match->players[0].wanted = match->seats[0].held;
	runner_pause(runner);
	runner->restoring = false;
	recorder_flush(&runner->recorder);
}

void runner_pause(struct runner *runner) {
	if (runner->phase == RUNNER_RUNNING || runner->phase == RUNNER_COUNTDOWN) {
		runner->phase = RUNNER_PAUSED;
		set_tempo(runner, 0);
		play_sound(runner, RUNNER_SOUND_PAUSE);
	}
}

void runner_hold(struct runner *runner) {
	keep(runner);
	runner->begun &= runner->phase != RUNNER_OVER;
	runner->phase = RUNNER_PAUSED;
	runner->cut_short = false;
	runner->series = (struct series){.first_to = 1};
	set_tempo(runner, 0);
}

void runner_resume(struct runner *runner, int countdown_ms) {
	if (runner->phase == RUNNER_PAUSED) {
		count_down(runner, countdown_ms);
	}
}

void runner_apply(struct runner *runner, const struct match_event *event) {
	if (runner->phase != RUNNER_IDLE) {
		match_apply(&runner->match, event);
		/* While the clock stands, no next millisecond comes to decide the match. */
		if (runner->phase != RUNNER_RUNNING) {
			match_settle(&runner->match);
		}
		runner_follow(runner);
	}
}

void runner_undo(struct runner *runner) {
	if (!runner_can_undo(runner)) {
		return;
	}
	if (runner->phase == RUNNER_OVER) {
		runner->autopilot.finished--;
		count_down(runner, RUNNER_COUNTDOWN_MS);
		start_tune(runner);
	}
	runner_apply(runner, &(struct match_event){.kind = MATCH_UNDO});
}

void runner_set_notice(struct runner *runner, const char *notice, const char *remedy) {
	TEXT_SET(runner->notice, "%s", notice != NULL ? notice : "");
	TEXT_SET(runner->remedy, "%s", remedy != NULL ? remedy : "");
}

int runner_seat_of(const struct runner *runner, int player) {
	for (int i = 0; i < runner->match.config.seat_count && runner->purpose != RUNNER_REPLAY;
	     i++) {
		if (runner->match.config.seats[i].kind == SEAT_PERSON && player-- == 0) {
			return i;
		}
	}
	return -1;
}

int runner_people(const struct runner *runner) {
	int count = 0;
	while (count < RUNNER_PEOPLE_MAX && runner_seat_of(runner, count) >= 0) {
		count++;
	}
	return count;
}

void runner_press(struct runner *runner, int player, int button, bool pressed) {
	if (pressed) {
		runner->pressed_at[player][button] = runner->now;
	}
	if (runner->phase == RUNNER_RUNNING && runner_seat_of(runner, player) >= 0) {
		match_press(&runner->match, runner_seat_of(runner, player), button, pressed);
		runner_follow(runner);
	}
}

void runner_release(struct runner *runner, bool all) {
	for (int player = 0; player < runner_people(runner); player++) {
		uint32_t held = all ? 0 : held_by(runner, player);
		for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
			if ((held & BIT(button)) == 0) {
				runner_press(runner, player, button, false);
			}
		}
	}
}

static void press_early_buttons(struct runner *runner, int player) {
	const struct game *game = runner->match.config.game;
	uint32_t held = held_by(runner, player);
	for (int turn = 1; turn <= GAME_BUTTONS_MAX; turn++) {
		for (int button = 0; button < game->button_count; button++) {
			if (game->buttons[button].early == turn && (held & BIT(button)) != 0) {
				runner_press(runner, player, button, true);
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
static void charge_directions(struct runner *runner, int player) {
	for (uint32_t held = held_by(runner, player); held != 0;) {
		int button = pressed_first(runner->pressed_at[player], held);
		int64_t ms =
			MIN(runner->now - runner->pressed_at[player][button], MATCH_CHARGE_MS_MAX);
		held &= ~BIT(button);
		if (runner->match.config.game->buttons[button].direction) {
			uint8_t seat = (uint8_t)runner_seat_of(runner, player);
			match_press(&runner->match, seat, button, true);
			runner_apply(runner, &(struct match_event){MATCH_CHARGE, seat,
								   .value = (uint32_t)button,
								   .held_ms = (uint16_t)ms});
		}
	}
}

static void run(struct runner *runner) {
	runner->phase = RUNNER_RUNNING;
	bool first = !runner->begun;
	runner->begun = true;
	if (first) {
		start_tune(runner);
	}
	if (first || runner->beats_left != NO_BEAT_YET) {
		play_sound(runner, RUNNER_SOUND_GO);
	}
	runner_release(runner, false);
	for (int player = 0; player < runner_people(runner); player++) {
		if (first) {
			press_early_buttons(runner, player);
		}
		charge_directions(runner, player);
	}
}

int runner_beats(const struct runner *runner) {
	return (int)((runner->phase_time - runner->now + RUNNER_BEAT_MS - 1) / RUNNER_BEAT_MS);
}

static void advance_countdown(struct runner *runner) {
	if (runner->now >= runner->phase_time) {
		run(runner);
		return;
	}
	int beats = runner_beats(runner);
	if (beats < runner->beats_left) {
		runner->beats_left = beats;
		play_sound(runner, RUNNER_SOUND_COUNT_DOWN);
	}
}

static void advance_match(struct runner *runner) {
	if (runner->driver->advance != NULL) {
		runner->driver->advance(runner->context, runner->now - runner->origin);
	} else {
		match_advance(&runner->match, runner->now - runner->origin);
	}
	ghost_advance(runner->ghost, runner->match.now);
	/* A driver may have kept the match waiting. */
	if (runner->phase == RUNNER_RUNNING && !runner->match.over) {
		runner->origin = runner->now - shown_time(runner);
	}
	runner_follow(runner);
}

void runner_advance(struct runner *runner, int64_t now) {
	runner->now = now;
	if (runner->phase == RUNNER_COUNTDOWN) {
		advance_countdown(runner);
	}
	if (runner->phase == RUNNER_RUNNING) {
		advance_match(runner);
	}
	recorder_tick(&runner->recorder, now);
}

int64_t runner_deadline(const struct runner *runner) {
	if (runner->phase == RUNNER_COUNTDOWN) {
		bool sounded = runner->beats_left != NO_BEAT_YET;
		return sounded ? runner->phase_time -
					 (int64_t)(runner->beats_left - 1) * RUNNER_BEAT_MS
			       : 0;
	}
	/* A match that is behind a prediction moves when its driver says, and not by the clock. */
	bool timed = runner->phase == RUNNER_RUNNING && runner->prediction.match == NULL;
	int64_t due = timed ? match_deadline(&runner->match) : TIME_NEVER;
	return due == TIME_NEVER ? TIME_NEVER : runner->origin + due;
}

/*
 * Who is out and who has won are left as confirmed. The picture stands still at a predicted end, so
 * that no ending plays out before it is certain.
 */
static void show_prediction(const struct match *predicted, struct game_scene *scene) {
	scene->now = predicted->now;
	for (int i = 0; i < scene->count; i++) {
		scene->players[i].state = predicted->seats[i].state;
		scene->players[i].ms = match_duration(predicted, i);
	}
}

void runner_scene(const struct runner *runner, struct game_scene *scene) {
	match_scene(&runner->match, runner->match.config.viewer, scene);
	if (runner->prediction.match != NULL && !runner->match.over) {
		show_prediction(runner->prediction.match, scene);
	}
	scene->running = runner->phase == RUNNER_RUNNING;
	if (runner->phase == RUNNER_OVER && runner->match.over && !runner->match.abandoned) {
		int64_t ending = MIN(runner->now - runner->phase_time, RUNNER_ENDING_MS);
		scene->now += ending;
		scene->running = ending < RUNNER_ENDING_MS;
	}
	scene->hidden = runner->phase == RUNNER_PAUSED && runner->purpose == RUNNER_FOR_REAL;
	scene->ghost = ghost_state(runner->ghost);
	scene->first_to = runner->series.first_to;
	const struct runner_host *host = &runner->host;
	scene->advice = runner->advice;
	for (int i = 0; i < scene->count; i++) {
		scene->players[i].wins = runner->series.wins[i];
		if (host->face != NULL && runner->match.config.seats[i].kind == SEAT_PERSON) {
			scene->players[i].face = host->face(host->context, scene->players[i].name);
		}
	}
}
