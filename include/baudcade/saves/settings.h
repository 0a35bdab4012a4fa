/*
 * The table of settings: the console's own, then each game's rules, options and keys. Values come
 * from four layers, weakest first: the defaults, the settings file, the menus and the command line.
 */
#ifndef BAUDCADE_SAVES_SETTINGS_H
#define BAUDCADE_SAVES_SETTINGS_H

#include "baudcade/games/list.h"
#include "baudcade/saves/storage.h"

#define SETTINGS_MAX 192
#define SETTING_NAME_SIZE 32
#define SETTING_VALUE_SIZE 256
#define SETTING_PROBLEM_SIZE 512

/* A setting's id is its place in the table. Those of the games follow these. */
enum setting_id {
	SETTING_START,
	SETTING_NAME,
	SETTING_PALETTE,
	SETTING_CALM,
	SETTING_DEMO_AFTER,
	SETTING_BLANK_AFTER,
	SETTING_FIRST_TO,
	SETTING_AUTO_HANDICAP,
	SETTING_CPU_LEVEL,
	SETTING_LINK_PORT,
	SETTING_LINK_BAUD,
	SETTING_LINK_PROTOCOL, /* 1 is classic */
	SETTING_DISPLAY_DEVICE,
	SETTING_DISPLAY_MODE,
	SETTING_DISPLAY_MARGIN,
	SETTING_DISPLAY_ROTATE, /* in quarter turns */
	SETTING_SOUND_DEVICE,
	SETTING_MUSIC,
	SETTING_EFFECTS,
	SETTING_LAN_PORT,
	SETTING_LAN_PEERS, /* 1 is any address; 0 only the board's own subnets */
	SETTING_RETRY_KEYS,
	SETTING_UNDO_KEYS,
	SETTING_RETRY_PAD, /* 0 is none, 1 is PAD_SOUTH, and so on */
	SETTING_UNDO_PAD,
	SETTINGS_FIXED,
};

enum settings_layer {
	LAYER_DEFAULT,
	LAYER_FILE,
	LAYER_MENU,
	LAYER_COMMAND_LINE,
};

/* Whose a setting is. See profiles.h. */
enum setting_owner {
	OWNER_BOARD,
	OWNER_PLAYER,
	OWNER_PLAYER_OR_BOARD, /* a player's, but the settings file speaks for all of them */
};

/* For a setting that is text rather than a number or a choice. */
struct setting_text {
	const char *allowed; /* in words, for messages */
	/* Checks a value, and may tidy it in place. */
	bool (*accept)(char *value);
};

struct settings_entry {
	char name[SETTING_NAME_SIZE];
	struct setting setting;
	const struct setting_text *text; /* or NULL */
	const char *initial_text;
	enum setting_owner owner;

	enum settings_layer layer; /* where the value in force came from */
	int32_t number;
	char value[SETTING_VALUE_SIZE];

	/* Sums up what the file says. The menus' choice holds only while this stays the same. */
	uint32_t file_mark;
	bool chosen;
	char choice[SETTING_VALUE_SIZE];
};

struct settings {
	int count;
	int first_of_game[GAMES_MAX];
	/* Goes up with every change, so that a user of the table can tell when to look again. */
	uint32_t revision;
	struct settings_entry entries[SETTINGS_MAX];
};

/* Takes zeroed memory, and touches only the entries in use. */
void settings_init(struct settings *settings);

/* Returns the id, or -1. Letter case does not matter. */
int settings_find(const struct settings *settings, const char *name);

/* The ids of a game's settings. A game without rule sets has -1 for them. */
int settings_rules(const struct settings *settings, const struct game *game);
int settings_option(const struct settings *settings, const struct game *game, int option);
int settings_keys(const struct settings *settings, const struct game *game, int set, int button);
int settings_tune(const struct settings *settings, const struct game *game); /* if it has tunes */

/* A number, or the index of a choice. */
int32_t settings_number(const struct settings *settings, int id);
/* The same, brought within what the rules in force allow, which *range is set to. */
int32_t settings_fitted(const struct settings *settings, int id, struct setting *range);
/* Any setting, as it would be written in the file. */
const char *settings_text(const struct settings *settings, int id);
uint32_t settings_baud(const struct settings *settings);

/*
 * Sets a value by name. If either is wrong it adds the cause and what is allowed to `problem`, and
 * returns false; a wrong value in the file leaves the setting at its default.
 */
bool settings_apply(struct settings *settings, enum settings_layer layer, const char *name,
		    const char *value, struct text *problem);

/*
 * Returns the id of a setting from this layer that the rules do not allow, and adds why to
 * `problem`; or -1. Rules from a stronger layer blame nothing: the value is just brought in range.
 */
int settings_find_misfit(const struct settings *settings, enum settings_layer layer,
			 struct text *problem);

/* Fills in a setup from the settings in force. */
void settings_make_setup(const struct settings *settings, const struct game *game, int mode,
			 struct game_setup *setup);

/* Reads "GAME" or "GAME:MODE". On failure it adds what is allowed to `problem`. */
bool settings_parse_play(const char *value, const struct game **game, int *mode,
			 struct text *problem);

/* Adds the whole table as a settings file, with each setting's help in comments. */
void settings_format(const struct settings *settings, struct text *text);

/* Brings in the menus' choices, after the file and the command line have had their say. */
void settings_load_choices(struct settings *settings, const struct storage *storage);

void settings_add_default(const struct settings *settings, int id, struct text *text);

/* Checks a value, and writes it as it would be printed. */
bool settings_tidy(const struct settings *settings, int id, const char *value,
		   char tidy[SETTING_VALUE_SIZE]);

/* Puts a tidy value in force whatever was before, or with NULL the default. It saves nothing. */
void settings_put(struct settings *settings, int id, enum settings_layer layer, const char *tidy);

/* Puts a choice from the menus in force, and saves it. Returns false if the value is wrong. */
bool settings_choose(struct settings *settings, const struct storage *storage, int id,
		     const char *value);

#endif
