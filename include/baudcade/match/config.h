/*
 * What is played, as one value with one text form. The text is a replay's header, a lobby's
 * proposal and a stage file, and its first lines are the key of a score table. docs/replays.md
 * specifies it.
 */
#ifndef BAUDCADE_MATCH_CONFIG_H
#define BAUDCADE_MATCH_CONFIG_H

#include "baudcade/base/lines.h"
#include "baudcade/base/name.h"
#include "baudcade/games/game.h"

#define MATCH_SEATS_MAX GAME_PLAYERS_MAX
#define MATCH_TEAMS_MAX 4
#define MATCH_FIRST_TO_MAX 99
#define MATCH_TITLE_LENGTH 28

/* Holds the text of any config. */
#define MATCH_CONFIG_TEXT_SIZE      \
	(GAME_POSITION_SIZE + 512 + \
	 (1 + MATCH_SEATS_MAX) * (GAME_PARAMETERS_MAX + GAME_HANDICAPS_MAX) * 48)

enum seat_kind {
	SEAT_PERSON, /* played here, by events */
	SEAT_BOT,    /* played here, by the game's computer player */
	SEAT_REMOTE, /* played on another console */
};

/* Indexed by seat_kind, then NULL. */
extern const char *const seat_kind_words[];

struct seat_config {
	enum seat_kind kind;
	uint8_t rung; /* of a bot; 0 in a replay, where its presses are events */
	char name[NAME_SIZE];
	/* BIT() of each parameter that this seat has its own value of: its handling. */
	uint32_t own;
	int32_t parameters[GAME_PARAMETERS_MAX];
};

struct match_config {
	const struct game *game;
	/* Its parameters hold for each seat that has none of its own. Teams and handicaps are in
	 * it. */
	struct game_setup setup;
	char title[2 * MATCH_TITLE_LENGTH + 1]; /* of the mode file that it came from, or empty */
	bool practice;                          /* undo is allowed */
	/* Undo goes back to checkpoints this far apart, or with 0 by whole moves. */
	uint16_t checkpoint_ms;
	uint8_t first_to; /* wins that take the series; 0 counts as 1 */
	uint8_t seat_count;
	struct seat_config seats[MATCH_SEATS_MAX];
	/* The seat shown as this console's own. Each console sets this, and which are remote. */
	uint8_t viewer;
	/* The runner sets these two, so that a replay sounds as its game did. */
	uint8_t tune;
	uint32_t match_point; /* BIT() of each seat that would take a series of rounds by winning */
};

struct config_problem {
	int line; /* from 1 */
	char cause[192];
};

/* The default rules, parameters and stage, and no seats yet. */
void match_config_init(struct match_config *config, const struct game *game, int mode);

/* Adds a seat whose handling is the personal ones of `parameters`, or with NULL the default. */
void match_config_add_seat(struct match_config *config, enum seat_kind kind, int rung,
			   const char *name, const int32_t *parameters);

/* What the state of one seat starts from. */
void match_config_setup(const struct match_config *config, int seat, struct game_setup *setup);

/* The name of its mode, as in --play, replays and the history. */
const char *match_config_mode(const struct match_config *config);

/* 1 if it has no opponent, or else 2. */
int match_config_least_seats(const struct match_config *config);

/* How many seats its game has under its rules, against its opponent. */
int match_config_most_seats(const struct match_config *config);

/* All seats play in one state. */
bool match_config_is_shared(const struct match_config *config);

/* All seats win or lose together. */
bool match_config_is_coop(const struct match_config *config);

/* A seat's team as the game sees it, and its side: the first seat that wins or loses with it. */
int match_config_team(const struct match_config *config, int seat);
int match_config_side(const struct match_config *config, int seat);
int match_config_sides(const struct match_config *config);

bool match_config_has_handicap(const struct match_config *config, int seat);

/* Its position is a mode file's or a player's own, and not one of the game's stages. */
bool match_config_has_own_position(const struct match_config *config);

/* Adds the key of its score table, such as "stack-sprint-modern". */
void match_config_key(const struct match_config *config, struct text *key);

/* Adds the end of that key: "-20" for a choice, a digest for a position, and usually nothing. */
void match_config_variant(const struct match_config *config, struct text *key);
bool match_config_is_variant(const struct match_config *config);

/* Equal configs give equal text, which parses to a config that plays the same. */
void match_config_write(const struct match_config *config, struct text *text);

/*
 * Takes any text, and checks all of it: what it accepts is safe to play, given seats. It may name
 * none, as a lobby's proposal does. A game that is missing here, or newer than ours, is a problem.
 */
bool match_config_parse(struct match_config *config, const char *text,
			struct config_problem *problem);

/* As match_config_parse(), from the parser's next line up to a replay's first event, or the end. */
struct parser;
bool match_config_read(struct match_config *config, struct parser *parser);

/* How a kind of file that holds a config differs from a replay's header. */
struct config_dialect {
	bool (*next_line)(struct parser *parser);
	/* Is offered each line, after its first word. Returns whether it took it. May be NULL. */
	bool (*take_line)(void *context, struct parser *parser, const char *word);
	void *context;
	bool is_new; /* a parameter that it leaves out has today's default, not its `absent` value
		      */
};

/* As match_config_read(), from the line that the parser is on, if it has one. */
bool match_config_read_as(struct match_config *config, struct parser *parser, bool has_line,
			  const struct config_dialect *dialect);

/* Reads a stage file, which is a position's rows without the keyword, and leaves `position`
 * checked. */
bool match_config_read_stage(const struct game *game, lines_source *source, void *context,
			     char position[GAME_POSITION_SIZE], struct config_problem *problem);

#endif
