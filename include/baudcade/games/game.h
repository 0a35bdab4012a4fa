/*
 * What a game is: one constant struct game. The console gives it menus, seats, pause, scores,
 * replays, the cable and the LAN, and knows no game by name.
 *
 * A game's state is a flat struct with no pointers, which the console owns and may copy. It changes
 * only in start, input, charge, step, attack and receive. `now` is game time: milliseconds since
 * play began, never going back.
 */
#ifndef BAUDCADE_GAMES_GAME_H
#define BAUDCADE_GAMES_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "baudcade/base/record.h"
#include "baudcade/base/setting.h"
#include "baudcade/base/text.h"
#include "baudcade/gfx/draw.h"
#include "baudcade/synth/sound.h"

#define GAME_PLAYERS_MAX 8
#define GAME_SEATS_HERE_MAX 4 /* at one board, and in one shared world */
#define GAME_HANDICAPS_MAX 4
#define GAME_BUTTONS_MAX 8
#define GAME_PARAMETERS_MAX 16
#define GAME_PACKS_MAX 16
#define GAME_PACK_LESSONS_MAX 20
#define GAME_SPLITS 4
#define GAME_STATS_MAX 10
#define GAME_MEDALS 3
#define GAME_MARKS_MAX 5
#define GAME_ADVICE_CELLS 4
#define GAME_STARS 3
#define GAME_BOT_LEVELS 5
#define GAME_RUNGS 11
#define GAME_STATE_SIZE_MAX 4096
#define GAME_POSITION_SIZE 2048
#define GAME_COVER_SIZE 120
#define GAME_NOBODY UINT8_MAX

/* The computer's levels go up in halves, and its rungs in ones. 0 is no computer in both. */
#define GAME_RUNG(whole_level) ((whole_level) > 0 ? 2 * (whole_level)-1 : 0)

/* The buttons of a pad, by place. Five push buttons are the directions and PAD_SOUTH. */
enum pad_button {
	PAD_LEFT,
	PAD_RIGHT,
	PAD_UP,
	PAD_DOWN,
	PAD_SOUTH,
	PAD_EAST,
	PAD_WEST,
	PAD_NORTH,
	PAD_L,
	PAD_R,
	PAD_SELECT,
	PAD_START,
	PAD_BUTTONS,
};

/* One player has the whole keyboard. Two who share it have its left and its right half. */
enum game_key_set {
	KEYS_SOLO,
	KEYS_PLAYER_1,
	KEYS_PLAYER_2,
	GAME_KEY_SETS,
};

struct game_button {
	const char *name;                /* in replays and settings: "cw" */
	const char *label;               /* on the screen, at most 12 characters: "Turn right" */
	const char *keys[GAME_KEY_SETS]; /* by default: "Up X" */
	uint16_t pad;                    /* BIT() of each pad_button that presses it */
	uint16_t five;                   /* likewise, where there are only five push buttons */
	/* It cannot be taken back, so a thumb that rolls over it on a d-pad must not press it. */
	bool deliberate;
	/* If not 0, being held through the countdown presses it at time 0: all 1s, then all 2s. */
	uint8_t early;
	/* Held through any countdown, after a pause too, it is pressed after those and charged. */
	bool direction;
	/* BIT() of each rule set under which it does nothing, and gets no hint. */
	uint8_t idle_rules;
};

/* Whom a goal is played against. It has no bearing on the rules. */
enum game_opponent {
	OPPONENT_NONE,
	OPPONENT_CPU,
	OPPONENT_LOCAL,
	OPPONENT_CABLE,
	OPPONENT_LAN,
};

/* What a goal's high scores count, when it is played alone. */
enum game_best {
	BEST_NONE, /* it has no table, and the menus offer it only against an opponent */
	BEST_SCORE,
	BEST_TIME,      /* the shortest, among games that reached their goal */
	BEST_ENDURANCE, /* the longest time */
};

enum game_goal_kind {
	GOAL_PLAIN,
	GOAL_PUZZLE,   /* it is played from a lesson or a mode file, and each has its own table */
	GOAL_TRAINING, /* alone it is always practice, and undo goes back any distance */
};

/* How a match between players is won. A team adds up its scores, and else counts its best. */
enum game_ranking {
	RANK_BY_SURVIVAL, /* the last one left */
	RANK_BY_SCORE,    /* the highest score, which never falls, once nobody can pass it */
	RANK_BY_TIME,     /* the first to reach the goal; those who fail rank by survival, below */
	RANK_TOGETHER,    /* co-op: all win if anyone has reached the goal when all are over */
};

/* What the players are trying to do, alone or against any opponent. */
struct game_goal {
	const char *name;  /* in --play and replays; not the name of an opponent */
	const char *title; /* at most 20 characters */
	const char *help;  /* at most 60 */
	enum game_best best;
	enum game_ranking ranking;
	/* BIT() of each parameter to offer before it starts. */
	uint16_t parameters;
	enum game_goal_kind kind;
	/* The points or milliseconds that earn bronze, silver and gold. Zeros give none. */
	uint32_t medals[GAME_MEDALS];
	/* A row for each rule set, to stand in for those; or NULL. See game_medals(). */
	const uint32_t (*medals_by_rules)[GAME_MEDALS];
	bool ghost; /* alone, its scene has the player's best run from the same start */
};

/* A number that a game starts from. Every config that is written holds all of a game's. */
struct game_parameter {
	struct setting setting; /* its `initial` is the value in a new game */
	/* Its value in a config that leaves it out: how the game played before it existed. */
	int32_t absent;
	/* Each player has their own, as with handling. Otherwise it is the same for all. */
	bool personal;
	/* It is not a setting, so only a config can change it. These come last in the list. */
	bool hidden;
	/* If its range follows the rules: narrows a copy of the setting, and sets its `initial`. */
	void (*narrow)(int rules, struct setting *setting);
	/* Only goals that offer it heed it. At its `absent` value it is left out of the text. */
	bool of_goal;
	/* Each of its values but that one has high scores of its own. */
	bool own_records;
};

/* Values for all of a game's personal parameters at once. */
struct game_preset {
	const char *name; /* at most 12 characters */
	int32_t parameters[GAME_PARAMETERS_MAX];
};

/* A way to make a match harder or easier for one seat. It is even at its `initial` value. */
struct game_handicap {
	struct setting setting; /* its name is one word */
	/* The automatic handicap adds one of these 1, 3, 6 or 10 times, for a gap of 1 to 4 rounds.
	 */
	int16_t ahead, behind;
	bool versus_only; /* it means nothing in a race */
};

/* Who can play under one rule set. */
struct game_seating {
	uint8_t players_max;
	uint8_t here_max; /* at one board, where the screen must show them all */
	bool shared_world;
};

struct game_seat {
	uint8_t team; /* from 1; 0 is on its own. In co-op all are of team 1 */
	int32_t handicaps[GAME_HANDICAPS_MAX];
};

/* Whether two seats of these teams are on one side. */
static inline bool game_are_allies(int team, int other) {
	return team != 0 && team == other;
}

/* What one state starts from. The console has checked every field. */
struct game_setup {
	uint32_t seed;
	uint8_t goal;     /* index into the game's goals */
	uint8_t opponent; /* enum game_opponent */
	uint8_t rules;    /* index into its rules */
	/* The personal ones are those of the player whose state this is. */
	int32_t parameters[GAME_PARAMETERS_MAX];
	/* A starting position or a stage: lines of "keyword value\n", the keyword in lower case. */
	char position[GAME_POSITION_SIZE];
	uint8_t seat_count;
	uint8_t seat; /* whose state this is; 0 in a shared world */
	struct game_seat seats[GAME_PLAYERS_MAX];
};

struct game_problem {
	int line; /* of the position, from 1; 0 if no one line is to blame */
	char cause[96];
};

/* What came of one call. The console clears it beforehand. */
struct game_effects {
	uint32_t sounds;                         /* BIT() of each of the game's sounds to play */
	uint32_t sounds_by[GAME_SEATS_HERE_MAX]; /* in a shared world, those of them that are one
						    player's */
	uint32_t attack;                         /* rows for an opponent, after cancelling */
	bool settled; /* a move is complete: send its records, and mark it for undo */
};

struct game_status {
	bool over;
	bool reached_goal; /* over because the goal was completed, not lost */
	uint32_t score;
	uint8_t tension; /* 0 to 100; the music quickens with it */
	/* Likewise, through the levels. Voices enter with the greater of the two. */
	uint8_t progress;
	uint8_t stars; /* 1 to GAME_STARS once a puzzle is solved, if its course gives stars */
	uint32_t splits[GAME_SPLITS]; /* when each equal part of the goal was done; 0 until then */
};

/* One line of the results screen. */
struct game_stat {
	const char *label; /* at most 16 characters */
	char value[12];
};

/* The face that a person has chosen, 16 dots square. */
struct game_face {
	const struct sprite *sprite; /* NULL if they have none */
	enum hue hue;
};

struct game_player {
	const void *state;
	const char *name;
	struct game_face face; /* only of people at this board */
	int64_t ms;     /* played so far. Unlike the scene's clock, it stops at this player's end */
	bool remote;    /* the state is a replica, known only from records */
	bool out;       /* knocked out or finished */
	uint8_t place;  /* from 1; 0 while undecided */
	uint8_t wins;   /* in this series */
	uint8_t target; /* the player whom this one attacks, or GAME_NOBODY */
	uint8_t team;   /* as in game_seat */
	uint8_t attacked; /* whom this one's latest attack went to, or GAME_NOBODY */
};

/* A move that a coach points out, in the cells and colours of the game's own grid. */
struct game_advice {
	struct point better[GAME_ADVICE_CELLS];
	uint8_t colour;
	bool has_played;
	struct point played[GAME_ADVICE_CELLS];
};

/* All that there is to see. The bottom row of text belongs to the console's hints. */
struct game_scene {
	int64_t now;
	bool running;   /* game time is passing, so animations should ask for frames */
	bool hidden;    /* paused: show nothing that a player could study */
	bool practice;  /* moves can be undone, and it sets no record */
	bool compact;   /* a menu covers all from x = 280 on: draw the viewer's field alone */
	bool one_board; /* all seats play at this screen, so none may be drawn too small to play */
	uint8_t first_to; /* wins that take the series */
	uint8_t viewer;   /* the player whose screen this is */
	uint8_t count;
	struct game_player players[GAME_PLAYERS_MAX];
	const struct game_advice *advice; /* for the viewer, or NULL */
	const void *ghost; /* the state that the best run was in at this time, or NULL */
};

struct game_stage {
	const char *name;
	const char *position;
};

/* Positions to choose from before play. A text file in the folder adds one, a "row" to each line.
 */
struct game_stages {
	const char *noun;   /* "maze" */
	const char *folder; /* "mazes" */
	const struct game_stage *built_in;
	uint8_t count;
	/* Previews a checked position between y = 100 and 400. `now` is any running clock. */
	void (*draw)(struct draw_list *list, const char *position, int rules, int64_t now);
};

struct game_pack {
	const char *title;
	const char *help;
	const char *const *lessons; /* the text of each one's mode file */
	uint8_t count;              /* up to GAME_PACK_LESSONS_MAX */
};

/*
 * The lessons, puzzles or stages of a game's GOAL_PUZZLE. Each is a mode file, and is solved when a
 * game of it has `reached_goal`. docs/course.md says how to write them.
 */
struct game_course {
	const char *folder; /* of its players' own mode files */
	const struct game_pack *packs;
	uint8_t pack_count;
	const char *noun; /* "lesson" */
	bool in_order;    /* each opens when the one before is solved */
	bool stars;       /* its status has them */
	bool real_time;   /* play starts with a countdown */
	bool compact;     /* draw() heeds that of the scene. Otherwise the preview is a miniature */
	/* That a position's "queue" line takes, for a GOAL_TRAINING; or NULL. */
	const char *queue_letters;
	/* Adds what a state has to do, in at most 60 characters. May be NULL. */
	void (*describe_goal)(const void *state, struct text *text);
};

/* What the ladder's menu says of one rung in one game. */
struct game_manner {
	const char *style; /* at most 28 characters: "Digs, and counts on combos" */
	char pace[24];     /* "1.5 pieces a second" */
};

/* A computer player. It presses buttons, and reads only what the screen would show. */
struct game_bot {
	size_t size; /* of its memory, which start() may leave mostly untouched */
	void (*start)(void *bot, int rung, uint32_t seed); /* from 1 to GAME_RUNGS */
	/*
	 * Thinks for a bounded while, and changes *held, the BIT()s of the buttons that it holds.
	 * Returns the game time at which to call again: later than scene->now, or the same to
	 * release what it has just pressed. It plays the viewer.
	 */
	int64_t (*act)(void *bot, const struct game_scene *scene, uint32_t *held);
	struct game_manner (*manner)(int rung); /* may be NULL */
};

/* The worst moves of a game, in the order that they were made. */
struct game_review {
	uint8_t percent; /* of the game that has been looked at */
	uint8_t count;
	struct game_mark {
		int64_t ms; /* when the move began */
		struct game_advice advice;
		char words[24];
	} marks[GAME_MARKS_MAX];
};

enum game_hint {
	HINT_NONE,
	HINT_THINKING,
	HINT_READY,
};

/* Reviews one player's game, and gives hints. It never sees a replica. */
struct game_coach {
	size_t size; /* of its memory, which needs no initial value */
	void (*begin)(void *coach);
	/* Sees the viewer's game at its start and after each change. An undo leaves `ms` alone. */
	void (*watch)(void *coach, const struct game_scene *scene, int64_t ms);
	/* Then thinks for a bounded while, adding to a review that began zeroed. True when done. */
	bool (*review)(void *coach, struct game_review *review);

	bool (*gives_hints)(const void *state);
	void (*ask)(void *coach);
	/* Thinks for a bounded while. A hint stays ready, at little cost, until its move is over.
	 */
	enum game_hint (*hint)(void *coach, const void *state, int64_t now,
			       struct game_advice *advice);
};

/* A way in which players share positions and games outside baudcade, each as one string. */
struct game_notation {
	const char *name; /* the keyword of a position's line that holds such a string */
	/* Whether a string is meant as one, right or wrong. */
	bool (*recognise)(const char *string);
	/* Adds the lines of the position that it starts from. The string may be anything. */
	bool (*read)(const char *string, struct text *position, struct game_problem *problem);
	/* Adds the lines of the position that a state has reached. It is no replica. */
	void (*add_position)(const void *state, struct text *position);
	size_t writer_size; /* of the memory for write(), which arrives zeroed */
	/* Sees a state at its start and after each change, and adds up to 1 KiB of the string. */
	void (*write)(void *writer, const void *state, bool last, struct text *out);
};

/*
 * What a game needs to play the original FPGA console over the cable. With it, emit() and receive()
 * also take RECORD_CLASSIC, whose bytes are the well of the cable's classic frame (link/wire.h).
 */
struct game_classic {
	uint8_t rules; /* the rule set that the original plays, towards the versus goal */
};

struct game {
	const char *name;  /* in --play, settings, replays and on the wire: at most 8 characters */
	const char *title; /* at most 8 characters */
	const char *blurb; /* at most 60 */
	enum hue hue;
	const char *const *instructions; /* at most 9 lines of 56 characters, then NULL */
	/*
	 * Raised only when a config that is written now would play differently on the build before.
	 * Each such change adds a parameter whose `absent` value is the old behavior, so replays of
	 * every earlier version still play, and the game itself never sees a version.
	 */
	uint8_t version;

	const struct game_button *buttons;
	uint8_t button_count;
	const struct game_goal *goals;
	uint8_t goal_count;
	uint8_t versus_goal; /* the one that the modes cpu, local, cable and lan mean */
	uint8_t players_max; /* up to GAME_PLAYERS_MAX; the rest of a room watch */
	/* One for each rule set, to stand in for `players_max` and `shared_world`; or NULL. */
	const struct game_seating *seating;
	const struct game_handicap *handicaps;
	uint8_t handicap_count;
	const struct game_parameter *parameters;
	uint8_t parameter_count;
	const struct game_preset *presets; /* slowest first */
	uint8_t preset_count;
	/* BIT() of each rule set that has a handling of its own, and ignores the player's. */
	uint8_t fixed_handling_rules;
	/* The rule set of a config or a stored score that names none. */
	uint8_t absent_rules;
	/* The choice of rule sets, or NULL. */
	const struct setting *rules;
	const struct game_classic *classic; /* or NULL */
	const struct game_stages *stages;   /* or NULL */
	const struct game_course *course;   /* or NULL */
	const struct sound *sounds;
	uint8_t sound_count;
	const struct tune_list *tunes;        /* or NULL */
	const struct game_notation *notation; /* or NULL */

	/* Up to four players live in one state. Otherwise each has one, and `player` is always 0.
	 */
	bool shared_world;
	/* It says itself how it ended, and the console lays no verdict over its last position. */
	bool own_ending;
	/* While others play, one who is out still gets input and steps, and may attack. Its status
	 * must stay as it ended. */
	bool plays_on;
	/* Attacks that pass each other on the wire cancel under these rule sets, as BIT()s. */
	uint8_t cancelling_rules;
	/* Under these, the versus goal is a race towards the first goal, with no attacks. */
	uint8_t racing_rules;
	/* In a game without moves, undo goes back to checkpoints this far apart. */
	uint16_t checkpoint_ms;
	size_t state_size;

	/* Says whether start() can take this position. NULL if only the empty one will do. */
	bool (*check_position)(const char *position, struct game_problem *problem);
	/* Why a checked position does not suit the goal of a setup, or NULL if it does. May be
	 * NULL. */
	const char *(*misfit)(const struct game_setup *setup);
	/* The state arrives zeroed. A replica is then only ever given records, and drawn. */
	void (*start)(void *state, const struct game_setup *setup, bool replica);
	/* Presses and releases alternate for each button. None comes once it is over, but see
	 * `plays_on`. */
	void (*input)(void *state, int64_t now, int player, int button, bool pressed,
		      struct game_effects *effects);
	/*
	 * A direction that is down had been held for `ms` when the clock started, which counts
	 * towards its auto-repeat delay. NULL in a game without auto-repeat, and in a shared world.
	 */
	void (*charge)(void *state, int64_t now, int button, int ms);
	/* Changes a personal parameter during play. NULL in a game that has none. */
	void (*adjust)(void *state, int parameter, int32_t value);
	/* When step() is next due, or TIME_NEVER. Not before the latest call's `now`. */
	int64_t (*deadline)(const void *state);
	/* Called exactly at the deadline, and again if it stays there. Settles at most once. */
	void (*step)(void *state, int64_t now, struct game_effects *effects);
	/* Takes 1 to 255 rows from an opponent. NULL in a game without attacks. */
	void (*attack)(void *state, int64_t now, uint32_t rows, struct game_effects *effects);
	/* A player has left a shared world, which may go on without them. May be NULL. */
	void (*leave)(void *state, int64_t now, int player);

	/* Fills in the record of record->kind, or returns false. NULL in a shared world. */
	bool (*emit)(const void *state, struct record *record);
	/* Updates a replica. The bytes come from outside and may be anything. */
	void (*receive)(void *state, int64_t now, const struct record *record);

	struct game_status (*status)(const void *state, int player);
	uint32_t (*checksum)(const void *state);
	/* Fills in up to GAME_STATS_MAX stats about a game that lasted `ms`. Returns how many. */
	int (*stats)(const void *state, int player, int64_t ms, struct game_stat *stats);
	/* Adds the viewer's own keys to the JSON summary, each after a comma. May be NULL. */
	void (*summarise)(const struct game_scene *scene, struct text *json);

	void (*draw)(struct draw_list *list, const struct game_scene *scene);
	/* A still picture for the title screen, GAME_COVER_SIZE pixels square. */
	void (*draw_cover)(struct draw_list *list, int x, int y);

	struct game_bot bot;
	const struct game_coach *coach; /* or NULL */
};

#endif
