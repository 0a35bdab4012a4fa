/*
 * A match on the console's clock: its countdown, pauses, music and recording. Whoever starts one
 * supplies a driver, which answers the player's requests: there is one for local games, one for
 * replays, and one for each kind of remote peer. Others may read the struct; a driver may also
 * write the fields that are marked as its own.
 */
#ifndef BAUDCADE_MATCH_RUNNER_H
#define BAUDCADE_MATCH_RUNNER_H

#include "baudcade/games/list.h"
#include "baudcade/match/autopilot.h"
#include "baudcade/match/recorder.h"
#include "baudcade/match/series.h"

#define RUNNER_PEOPLE_MAX GAME_SEATS_HERE_MAX
#define RUNNER_BEAT_MS 500
#define RUNNER_COUNTDOWN_MS (3 * RUNNER_BEAT_MS)

/* A game's end stays in view this long: effects play out, and a key still hammered does nothing. */
#define RUNNER_ENDING_MS 1500

/* Each is given the request's context, and may be NULL. */
struct runner_driver {
	/* See match_observer. Like it, this must not call into the match. */
	void (*announce)(void *context, const struct match_event *event);
	/*
	 * Stands in for match_advance(), to apply events on the way. If it stops short of `time`,
	 * the game's clock waits there.
	 */
	void (*advance)(void *context, int64_t time);
	/*
	 * The player asks to pause or to go on; answer with runner_pause() or runner_resume(). If
	 * this is NULL the game cannot be paused.
	 */
	void (*pause)(void *context, bool paused);
	/* The player is ready for the next round or a rematch. Answer with runner_start(). */
	void (*again)(void *context);
	/* The player wants to start this game over. Answer with runner_start(). */
	void (*retry)(void *context);
	/* The runner has stopped, or another driver takes over. */
	void (*leave)(void *context);
	/* The player is about to leave a match that is under way, which this may still decide. */
	void (*concede)(void *context);
	/* A match has ended by itself, and the series has counted it. */
	void (*counted)(void *context);
};

enum runner_purpose {
	RUNNER_FOR_REAL, /* recorded, summarised, and counted by the autopilot */
	RUNNER_REPLAY,   /* summarised, but it sets no record */
	RUNNER_CASUAL,   /* a demonstration or a try-out, which is silent and leaves no trace */
};

struct runner_request {
	const struct match_config *config; /* copied, and may be the runner's own */
	const struct runner_driver *driver;
	void *context;
	enum runner_purpose purpose;
	int countdown_ms;
	bool next_round;             /* of the same series: keep the wins */
	const struct series *series; /* or begin with these wins; may be NULL */
	bool record_copy;            /* record a replay again as it is played, for --record */
};

/* The sounds that are the same in every game. */
enum runner_sound {
	RUNNER_SOUND_COUNT_DOWN,
	RUNNER_SOUND_GO,
	RUNNER_SOUND_PAUSE,
	RUNNER_SOUND_UNDO,
	RUNNER_SOUND_TARGETING,
	RUNNER_SOUND_WIN,
	RUNNER_SOUND_WIN_SERIES,
	RUNNER_SOUND_LOSE,
	RUNNER_SOUNDS,
};

/* What the runner needs of its owner. A callback that is NULL is not made. */
struct runner_host {
	void *context;
	const struct sound *sounds[RUNNER_SOUNDS];
	void (*cue)(void *context, const struct cue *cue);
	/* The player's choice among a game's tunes, from 1, or 0 for each in turn. */
	int (*tune)(void *context, const struct game *game);
	/* BIT() of each of the game's buttons that a person here holds, counting from 0. */
	uint32_t (*held)(void *context, int player);
	struct game_face (*face)(void *context, const char *name);
	/* A match is about to replace the last one, which has ended and can still be read. */
	void (*starting)(void *context, enum runner_purpose purpose);
	/* The runner is idle. Its driver is told next. */
	void (*stopped)(void *context);
	/* Without this nothing is recorded, or kept. */
	recorder_sink *record;
	/* Files a game among the scores, and returns the name for its replay. */
	const char *(*keep)(void *context, const struct match *match);
	/* Tells the player, and the log, that something was lost. */
	void (*warn)(void *context, const char *line);
};

enum runner_phase {
	RUNNER_IDLE,
	RUNNER_COUNTDOWN, /* before the start, or on the way out of a pause */
	RUNNER_RUNNING,
	RUNNER_PAUSED,
	RUNNER_OVER,
};

/* A shared world as it probably is, further on than the match has been confirmed. */
struct prediction {
	const struct match *match; /* NULL if there is none */
	int64_t now;               /* which goes on, even if that match has ended */
};

struct runner {
	struct match match;
	struct series series;
	struct autopilot autopilot;
	struct recorder recorder;
	struct runner_host host;
	const struct runner_driver *driver;
	void *context; /* the driver's */

	enum runner_purpose purpose;
	enum runner_phase phase;
	int64_t now;        /* on the console's clock, as runner_advance() was last told */
	int64_t origin;     /* the console's time at game time 0, while running */
	int64_t phase_time; /* when the countdown ends, or when the match ended */
	int beats_left;     /* of the countdown */
	int tempo, intensity;
	uint8_t latest_tunes[GAMES_MAX]; /* of each game, from 1; 0 before its first */
	bool begun;                      /* the first countdown is behind us */
	bool restoring;                  /* from a recording, in silence */

	/* When each person here last pressed each button, whether or not the game was running. */
	int64_t pressed_at[RUNNER_PEOPLE_MAX][GAME_BUTTONS_MAX];

	/* The driver's own. A start clears them. */
	struct prediction prediction;     /* is drawn, and keeps the game's clock, for the match */
	const struct game_advice *advice; /* a coach's, to show; or NULL */
	struct ghost *ghost;              /* is kept in step with the match, and drawn; or NULL */
	bool cut_short;                   /* it has no more to show of an unfinished match */
	bool deserted;                    /* it has no one left to play again */
	char notice[48];                  /* why nothing is happening, and what to do about it */
	char remedy[128];
};

/* The runner arrives zeroed. The memory is match_memory_size() bytes. */
void runner_init(struct runner *runner, void *memory, const struct runner_host *host,
		 struct autopilot autopilot, int64_t now);

/* Brings the match, and its recording, up to the console's clock. Other calls happen at `now`. */
void runner_advance(struct runner *runner, int64_t now);

/* When the match or its countdown next needs runner_advance(). See also recorder_deadline(). */
int64_t runner_deadline(const struct runner *runner);

/*
 * Starts a match, ending any that is under way. Seats of kind SEAT_PERSON go to the people
 * here, in order, or to the autopilot.
 */
void runner_start(struct runner *runner, const struct runner_request *request);

/* As runner_start(), and then plays all that the reader has at once. The match is left paused. */
void runner_restore(struct runner *runner, const struct runner_request *request,
		    struct replay_reader *reader);

/* An unfinished match has no result, unless its driver concedes it. Does nothing if the runner is
 * idle. */
void runner_stop(struct runner *runner);

/* One person plays it alone. */
bool runner_can_suspend(const struct match_config *config);

/* As runner_stop(), but the game has no result yet: its recording is left to be restored. */
void runner_suspend(struct runner *runner);

/* The program is ending: keeps the game as it stands. */
void runner_finish(struct runner *runner);

/* Both do nothing in a phase where they make no sense. */
void runner_pause(struct runner *runner);
void runner_resume(struct runner *runner, int countdown_ms);

/* Applies an event now, such as a peer's. */
void runner_apply(struct runner *runner, const struct match_event *event);

/* For a driver that has moved the match on by itself, outside its advance(). */
void runner_follow(struct runner *runner);

/*
 * For a replay's driver that is about to put the match at another time: leaves it paused, even if
 * it was over, and ends the copy that was being recorded.
 */
void runner_hold(struct runner *runner);

/* Takes back a move of a practice game. One that was over goes on, after a countdown. */
bool runner_can_undo(const struct runner *runner);
void runner_undo(struct runner *runner);

/* A person at this console presses a button of the game. */
void runner_press(struct runner *runner, int player, int button, bool pressed);

/* Releases the buttons that people here no longer hold, or with `all` every one. */
void runner_release(struct runner *runner, bool all);

/* NULLs clear it. */
void runner_set_notice(struct runner *runner, const char *notice, const char *remedy);

/* The seats played by people here, and the seat of one of them, from 0, or -1. */
int runner_people(const struct runner *runner);
int runner_seat_of(const struct runner *runner, int player);

/* The number that the countdown is at. */
int runner_beats(const struct runner *runner);

void runner_scene(const struct runner *runner, struct game_scene *scene);

#endif
