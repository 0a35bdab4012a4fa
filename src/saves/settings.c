#include "baudcade/saves/settings.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "baudcade/base/crc.h"
#include "baudcade/base/keys.h"
#include "baudcade/match/match.h"
#include "baudcade/saves/display_settings.h"
#include "baudcade/saves/saved.h"

#define CHOICE_SIZE (SETTING_NAME_SIZE + 12 + SETTING_VALUE_SIZE)

/* Choices made in the menus. Each line is "NAME FILE-MARK VALUE". */
static const struct saved_file choices_file = {"choices", 1};

static bool accept_start(char *value) {
	text_make_lower(value);
	if (value[0] == '\0' || strcmp(value, "title") == 0) {
		text_set(value, SETTING_VALUE_SIZE, "title");
		return true;
	}
	const struct game *game = NULL;
	int mode = 0;
	char unused[1];
	struct text problem = TEXT_IN(unused);
	return settings_parse_play(value, &game, &mode, &problem);
}

static bool accept_name(char *value) {
	return name_set(value, value);
}

static bool accept_word(char *value) {
	if (text_equal(value, "auto") || text_equal(value, "off")) {
		text_make_lower(value);
		return true;
	}
	return false;
}

/* A quote at the start is one that was never closed. */
static bool accept_device(char *value) {
	return accept_word(value) || (value[0] != '\0' && value[0] != '"' && value[0] != '\'');
}

static bool accept_port(char *value) {
	return accept_word(value) || (accept_device(value) && strchr(value, '/') != NULL);
}

static const struct setting_text start_text = {"title, or a GAME or GAME:MODE such as stack:sprint",
					       accept_start};
static const struct setting_text name_text = {NAME_ALLOWED, accept_name};
static const struct setting_text port_text = {"auto, off or a path such as /dev/ttyUSB0",
					      accept_port};
static const struct setting_text device_text = {"auto, off or an ALSA name such as hdmi:CARD=0",
						accept_device};
static const struct setting_text keys_text = {KEYS_ALLOWED, keys_accept};

struct row {
	struct setting setting;
	const struct setting_text *text;
	const char *initial_text;
	enum setting_owner owner;
};

static const char *const motions[] = {"full", "calm", NULL};
static const char *const palettes[] = {"standard", "colour-blind", NULL};
static const char *const protocols[] = {"auto", "classic", NULL};
static const char *const rotations[] = {"0", "90", "180", "270", NULL};
static const char *const pad_buttons[] = {"none", "south", "east",   "west", "north",
					  "l",    "r",     "select", NULL};
static const char *const peers[] = {"local", "any", NULL};
static const char *const baud_rates[] = {"2400",   "4800",    "9600",   "19200",  "38400",
					 "57600",  "115200",  "230400", "460800", "500000",
					 "921600", "1000000", NULL};

/* clang-format off */
static const struct row fixed[SETTINGS_FIXED] = {
	[SETTING_START] = {
		.setting = {"console.start", "Start in",
			    .help = "What the console shows when it starts."},
		.text = &start_text, .initial_text = "title",
	},
	[SETTING_NAME] = {
		.setting = {"console.name", "Name",
			    .help = "The first player's name, in lobbies and high scores."},
		.text = &name_text, .initial_text = "PLAYER",
	},
	[SETTING_PALETTE] = {
		.setting = {"console.palette", "Colours",
			    .help = "The colour-blind palette gives each piece a pattern.",
			    .choices = palettes},
	},
	[SETTING_CALM] = {
		.setting = {"console.effects", "Motion",
			    .help = "Calm has no shake, flash or moving backdrop.",
			    .choices = motions},
	},
	[SETTING_DEMO_AFTER] = {
		.setting = {"console.demo_after_s", "Demo after",
			    .help = "Idle time before the title screen plays by itself. 0: never.",
			    .max = 3600, .step = 30, .unit = "s", .initial = 60},
	},
	[SETTING_BLANK_AFTER] = {
		.setting = {"console.blank_after_s", "Blank screen after",
			    .help = "Idle time before the screen goes dark. 0: never.",
			    .max = 86400, .step = 60, .unit = "s", .initial = 600},
	},
	[SETTING_FIRST_TO] = {
		.setting = {"match.first_to", "First to",
			    .help = "The wins that it takes to win a match.",
			    .min = 1, .max = 7, .initial = 1},
	},
	[SETTING_AUTO_HANDICAP] = {
		.setting = {"match.auto_handicap", "Automatic handicap",
			    .help = "Each round helps whoever is behind, at this board.",
			    .choices = (const char *const[]){"off", "on", NULL}},
	},
	[SETTING_CPU_LEVEL] = {
		.setting = {"match.cpu_level", "Computer's level",
			    .help = "Level 1 suits a beginner. Level 6 outplays experts.",
			    .min = 1, .max = GAME_RUNGS, .in_halves = true, .initial = GAME_RUNG(2)},
	},
	[SETTING_LINK_PORT] = {
		.setting = {"link.port", "Port",
			    .help = "The serial port that the cable is on."},
		.text = &port_text, .initial_text = "auto",
	},
	[SETTING_LINK_BAUD] = {
		.setting = {"link.baud", "Baud rate",
			    .help = "Both ends of the cable must agree on it.",
			    .choices = baud_rates, .unit = "baud"},
		.initial_text = "115200",
	},
	[SETTING_LINK_PROTOCOL] = {
		.setting = {"link.protocol", "Protocol",
			    .help = "With classic, nothing but classic frames is sent.",
			    .choices = protocols},
	},
	[SETTING_DISPLAY_DEVICE] = {
		.setting = {"display.device", "Display",
			    .help = "Where the picture goes."},
		.text = &display_device_text, .initial_text = "auto",
	},
	[SETTING_DISPLAY_MODE] = {
		.setting = {"display.mode", "Mode",
			    .help = "The screen's resolution and refresh rate."},
		.text = &display_mode_text, .initial_text = "auto",
	},
	[SETTING_DISPLAY_MARGIN] = {
		.setting = {"display.margin", "Margin",
			    .help = "The percentage kept clear at each edge, for overscan."},
		.text = &display_margin_text, .initial_text = "auto",
	},
	[SETTING_DISPLAY_ROTATE] = {
		.setting = {"display.rotate", "Rotation",
			    .help = "The degrees by which the picture is rotated clockwise.",
			    .unit = "°", .choices = rotations},
	},
	[SETTING_SOUND_DEVICE] = {
		.setting = {"sound.device", "Sound device",
			    .help = "Where the sound goes."},
		.text = &device_text, .initial_text = "auto",
	},
	[SETTING_MUSIC] = {
		.setting = {"sound.music", "Music",
			    .help = "The volume of the music.",
			    .max = 100, .step = 10, .unit = "%", .initial = 60},
	},
	[SETTING_EFFECTS] = {
		.setting = {"sound.effects", "Effects",
			    .help = "The volume of the effects.",
			    .max = 100, .step = 10, .unit = "%", .initial = 80},
	},
	[SETTING_LAN_PORT] = {
		.setting = {"lan.port", "Port",
			    .help = "The UDP port on which rooms are found.",
			    .min = 1024, .max = 65000, .initial = 47115},
	},
	[SETTING_LAN_PEERS] = {
		.setting = {"lan.peers", "Answer",
			    .help = "With local, only this board's subnets are answered.",
			    .choices = peers},
	},
	[SETTING_RETRY_KEYS] = {
		.setting = {"keys.retry", "Retry",
			    .help = "Starts any solo game again, at any moment."},
		.text = &keys_text, .initial_text = "R", .owner = OWNER_PLAYER_OR_BOARD,
	},
	[SETTING_UNDO_KEYS] = {
		.setting = {"keys.undo", "Undo",
			    .help = "Takes back a move in practice."},
		.text = &keys_text, .initial_text = "Backspace", .owner = OWNER_PLAYER_OR_BOARD,
	},
	[SETTING_RETRY_PAD] = {
		.setting = {"pad.retry", "Retry on a pad",
			    .help = "If Undo has the same button, hold it to retry.",
			    .choices = pad_buttons},
		.initial_text = "select", .owner = OWNER_PLAYER_OR_BOARD,
	},
	[SETTING_UNDO_PAD] = {
		.setting = {"pad.undo", "Undo on a pad",
			    .help = "South, east, west and north are the four face buttons.",
			    .choices = pad_buttons},
		.initial_text = "select", .owner = OWNER_PLAYER_OR_BOARD,
	},
};
/* clang-format on */

/* Checks a value, and writes it as it would be printed into SETTING_VALUE_SIZE bytes. */
static bool tidy_value(const struct settings_entry *entry, const char *value, char *tidy) {
	struct text text = text_in(tidy, SETTING_VALUE_SIZE);
	if (entry->text == NULL) {
		int32_t number = 0;
		bool good = setting_parse(&entry->setting, value, &number);
		if (good) {
			setting_format(&entry->setting, number, &text);
		}
		return good;
	}
	for (const char *next = value; *next != '\0'; next++) {
		if (((unsigned char)*next < ' ' && *next != '\t') || *next == '\x7f') {
			return false;
		}
	}
	text_add(&text, "%s", value);
	return !text.cut && entry->text->accept(tidy);
}

/* Puts a tidy value in force. */
static void put_value(struct settings *settings, int id, enum settings_layer layer,
		      const char *tidy) {
	struct settings_entry *entry = &settings->entries[id];
	entry->layer = layer;
	TEXT_SET(entry->value, "%s", tidy);
	if (entry->text == NULL) {
		setting_parse(&entry->setting, tidy, &entry->number);
	}
	settings->revision++;
}

static void add_default(const struct settings_entry *entry, struct text *text) {
	if (entry->initial_text != NULL) {
		text_add(text, "%s", entry->initial_text);
	} else {
		setting_format(&entry->setting, entry->setting.initial, text);
	}
}

void settings_add_default(const struct settings *settings, int id, struct text *text) {
	add_default(&settings->entries[id], text);
}

static void reset_value(struct settings *settings, int id) {
	char value[SETTING_VALUE_SIZE];
	struct text text = TEXT_IN(value);
	add_default(&settings->entries[id], &text);
	put_value(settings, id, LAYER_DEFAULT, value);
}

bool settings_tidy(const struct settings *settings, int id, const char *value,
		   char tidy[SETTING_VALUE_SIZE]) {
	return tidy_value(&settings->entries[id], value, tidy);
}

void settings_put(struct settings *settings, int id, enum settings_layer layer, const char *tidy) {
	if (tidy != NULL) {
		put_value(settings, id, layer, tidy);
	} else {
		reset_value(settings, id);
	}
}

static void add(struct settings *settings, const struct row *row) {
	assert(settings->count < SETTINGS_MAX);
	struct settings_entry *entry = &settings->entries[settings->count];
	TEXT_SET(entry->name, "%s", row->setting.name);
	entry->setting = row->setting;
	entry->setting.name = entry->name;
	entry->text = row->text;
	entry->initial_text = row->initial_text;
	entry->owner = row->owner;
	reset_value(settings, settings->count++);
}

static void add_keys(struct settings *settings, const struct game *game, int set) {
	static const char *const sections[GAME_KEY_SETS] = {"keys", "keys1", "keys2"};
	for (int i = 0; i < game->button_count; i++) {
		const struct game_button *button = &game->buttons[i];
		char name[SETTING_NAME_SIZE];
		TEXT_SET(name, "%s.%s.%s", game->name, sections[set], button->name);
		const char *keys = button->keys[set] != NULL ? button->keys[set] : "";
		add(settings,
		    &(struct row){{name, .label = button->label},
				  &keys_text,
				  keys,
				  set == KEYS_SOLO ? OWNER_PLAYER_OR_BOARD : OWNER_BOARD});
	}
}

static void add_tune(struct settings *settings, const struct game *game) {
	char name[SETTING_NAME_SIZE];
	TEXT_SET(name, "%s.tune", game->name);
	add(settings,
	    &(struct row){{name, "Tune", "The music. With rotate, each game gets the next tune.",
			   .choices = game->tunes->choices}});
}

void settings_init(struct settings *settings) {
	for (int id = 0; id < SETTINGS_FIXED; id++) {
		add(settings, &fixed[id]);
	}
	for (int i = 0; games[i] != NULL; i++) {
		const struct game *game = games[i];
		if (game->rules != NULL) {
			add(settings, &(struct row){.setting = *game->rules});
		}
		settings->first_of_game[i] = settings->count;
		for (int option = 0; option < game_setting_count(game); option++) {
			const struct game_parameter *parameter = &game->parameters[option];
			add(settings, &(struct row){parameter->setting,
						    .owner = parameter->personal ? OWNER_PLAYER
										 : OWNER_BOARD});
		}
		for (int set = 0; set < GAME_KEY_SETS; set++) {
			add_keys(settings, game, set);
		}
		if (game->tunes != NULL) {
			add_tune(settings, game);
		}
	}
}

int settings_find(const struct settings *settings, const char *name) {
	for (int id = 0; id < settings->count; id++) {
		if (text_equal(settings->entries[id].name, name)) {
			return id;
		}
	}
	return -1;
}

int settings_option(const struct settings *settings, const struct game *game, int option) {
	return settings->first_of_game[game_index(game)] + option;
}

int settings_rules(const struct settings *settings, const struct game *game) {
	return game->rules != NULL ? settings_option(settings, game, 0) - 1 : -1;
}

int settings_keys(const struct settings *settings, const struct game *game, int set, int button) {
	return settings_option(settings, game, game_setting_count(game)) +
	       set * game->button_count + button;
}

int settings_tune(const struct settings *settings, const struct game *game) {
	return settings_keys(settings, game, GAME_KEY_SETS, 0);
}

int32_t settings_fitted(const struct settings *settings, int id, struct setting *range) {
	const struct settings_entry *entry = &settings->entries[id];
	*range = entry->setting;
	for (const struct game *const *game = games; *game != NULL; game++) {
		int i = id - settings_option(settings, *game, 0);
		if (i >= 0 && i < game_setting_count(*game) &&
		    (*game)->parameters[i].narrow != NULL) {
			int rules = settings_number(settings, settings_rules(settings, *game));
			*range = game_parameter_under(*game, rules, i);
			return entry->layer == LAYER_DEFAULT
				       ? range->initial
				       : game_fit_parameter(*game, rules, i, entry->number);
		}
	}
	return entry->number;
}

int settings_find_misfit(const struct settings *settings, enum settings_layer layer,
			 struct text *problem) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int i = 0; i < game_setting_count(*game); i++) {
			int id = settings_option(settings, *game, i);
			int32_t value = settings_number(settings, id);
			struct setting range = {0};
			if (settings->entries[id].layer != layer ||
			    settings_fitted(settings, id, &range) == value) {
				continue;
			}
			/* A file may hold what only another rule set uses. */
			if (layer == LAYER_FILE && range.min == range.max) {
				continue;
			}
			const struct settings_entry *rules =
				&settings->entries[settings_rules(settings, *game)];
			if (rules->layer <= layer) {
				game_explain_range(*game, rules->number, i, value, problem);
				return id;
			}
		}
	}
	return -1;
}

void settings_make_setup(const struct settings *settings, const struct game *game, int mode,
			 struct game_setup *setup) {
	game_setup_init(setup, game, mode);
	if (game->rules != NULL) {
		setup->rules = (uint8_t)settings_number(settings, settings_rules(settings, game));
	}
	int goal = game_goal_under(game, setup->rules, setup->goal);
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal || (game->goals[goal].parameters & BIT(i)) != 0) {
			setup->parameters[i] = settings_fitted(
				settings, settings_option(settings, game, i), &(struct setting){0});
		}
	}
}

bool settings_parse_play(const char *value, const struct game **game, int *mode,
			 struct text *problem) {
	char name[SETTING_NAME_SIZE];
	int length = (int)strcspn(value, ":");
	TEXT_SET(name, "%.*s", length, value);
	*game = game_named(name, problem);
	if (*game == NULL) {
		return false;
	}
	*mode = value[length] == '\0' ? game_default_mode(*game)
				      : game_mode_named(*game, value + length + 1, problem);
	return *mode >= 0;
}

int32_t settings_number(const struct settings *settings, int id) {
	return settings->entries[id].number;
}

const char *settings_text(const struct settings *settings, int id) {
	return settings->entries[id].value;
}

uint32_t settings_baud(const struct settings *settings) {
	int64_t baud = 0;
	text_to_number(settings_text(settings, SETTING_LINK_BAUD), 0, UINT32_MAX, &baud);
	return (uint32_t)baud;
}

static void add_allowed(const struct settings_entry *entry, struct text *text) {
	if (entry->text != NULL) {
		text_add(text, "%s", entry->text->allowed);
	} else {
		setting_format_allowed(&entry->setting, text);
	}
}

/* A name's section is all before its last dot. */
static int section_length(const char *name) {
	const char *dot = strrchr(name, '.');
	return dot != NULL ? (int)(dot - name) : 0;
}

static bool same_section(const char *a, const char *b) {
	int length = section_length(a);
	return length == section_length(b) && strncasecmp(a, b, (size_t)length) == 0;
}

/* The first setting from `id` on in the same section as `name`, or settings->count. */
static int next_in_section(const struct settings *settings, int id, const char *name) {
	while (id < settings->count && !same_section(settings->entries[id].name, name)) {
		id++;
	}
	return id;
}

static bool opens_section(const struct settings *settings, int id) {
	return next_in_section(settings, 0, settings->entries[id].name) == id;
}

static void explain_unknown(const struct settings *settings, const char *name,
			    struct text *problem) {
	bool known_section = next_in_section(settings, 0, name) < settings->count;
	text_add(problem, "there is no setting \"%.40s\"; %s", name,
		 known_section ? "that section has" : "the sections are");
	const char *separator = " ";
	for (int id = 0; id < settings->count; id++) {
		const char *other = settings->entries[id].name;
		if (known_section && same_section(other, name)) {
			text_add(problem, "%s%s", separator, other + section_length(other) + 1);
			separator = ", ";
		} else if (!known_section && opens_section(settings, id)) {
			text_add(problem, "%s[%.*s]", separator, section_length(other), other);
		}
	}
}

bool settings_apply(struct settings *settings, enum settings_layer layer, const char *name,
		    const char *value, struct text *problem) {
	int id = settings_find(settings, name);
	if (id < 0) {
		explain_unknown(settings, name, problem);
		return false;
	}
	struct settings_entry *entry = &settings->entries[id];
	char tidy[SETTING_VALUE_SIZE];
	bool good = tidy_value(entry, value, tidy);
	if (layer == LAYER_FILE) {
		const char *said = good ? tidy : value;
		entry->file_mark = crc_bytes(0, said, strlen(said) + 1);
	}
	if (!good) {
		text_add(problem, "%s cannot be \"%.40s\"; use ", entry->name, value);
		add_allowed(entry, problem);
	}
	if (layer >= entry->layer && good) {
		put_value(settings, id, layer, tidy);
	} else if (layer >= entry->layer) {
		reset_value(settings, id);
	}
	return good;
}

static void format_entry(const struct settings_entry *entry, struct text *text) {
	if (entry->setting.help != NULL) {
		text_add(text, "# %s\n# Allowed: ", entry->setting.help);
		add_allowed(entry, text);
		text_add(text, ". Default: ");
		add_default(entry, text);
		text_add(text, ".\n");
	}
	text_add(text, "%s = %s\n", entry->name + section_length(entry->name) + 1, entry->value);
}

void settings_format(const struct settings *settings, struct text *text) {
	for (int first = 0; first < settings->count; first++) {
		const char *name = settings->entries[first].name;
		if (!opens_section(settings, first)) {
			continue;
		}
		text_add(text, "%s[%.*s]\n", first > 0 ? "\n" : "", section_length(name), name);
		for (int id = first; id < settings->count;
		     id = next_in_section(settings, id + 1, name)) {
			struct settings_entry entry = settings->entries[id];
			int32_t fitted = settings_fitted(settings, id, &entry.setting);
			if (fitted != entry.number) {
				TEXT_SET(entry.value, "%d", (int)fitted);
			}
			format_entry(&entry, text);
		}
	}
}

static void store_choice(const struct settings_entry *entry, const struct storage *storage) {
	char key[SETTING_NAME_SIZE + 1];
	char line[CHOICE_SIZE] = "";
	TEXT_SET(key, "%s ", entry->name);
	if (entry->chosen) {
		TEXT_SET(line, "%s%" PRIu32 " %s", key, entry->file_mark, entry->choice);
	}
	saved_put_line(storage, &choices_file, key, line);
}

static void load_choice(struct settings *settings, const struct storage *storage, char *line) {
	int id = settings_find(settings, text_next_word(&line));
	int64_t mark = 0;
	if (id < 0 || !text_to_number(text_next_word(&line), 0, UINT32_MAX, &mark)) {
		return;
	}
	struct settings_entry *entry = &settings->entries[id];
	if (mark != entry->file_mark) {
		/* An edit of the settings file has replaced it. Undoing that must not bring it
		 * back. */
		store_choice(entry, storage);
		return;
	}
	entry->chosen = tidy_value(entry, line, entry->choice);
	if (entry->chosen && entry->layer <= LAYER_MENU) {
		put_value(settings, id, LAYER_MENU, entry->choice);
	}
}

void settings_load_choices(struct settings *settings, const struct storage *storage) {
	char buffer[SETTINGS_MAX * CHOICE_SIZE + SAVED_OVERHEAD];
	char *rest = saved_load_lines(storage, &choices_file, buffer, sizeof(buffer));
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		load_choice(settings, storage, line);
	}
}

bool settings_choose(struct settings *settings, const struct storage *storage, int id,
		     const char *value) {
	struct settings_entry *entry = &settings->entries[id];
	char tidy[SETTING_VALUE_SIZE];
	if (!tidy_value(entry, value, tidy)) {
		return false;
	}
	entry->chosen = true;
	TEXT_SET(entry->choice, "%s", tidy);
	put_value(settings, id, LAYER_MENU, tidy);
	store_choice(entry, storage);
	return true;
}
