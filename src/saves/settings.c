/* What settings there are. */
#include <assert.h>
#include <string.h>

#include "baudcade/base/keys.h"
#include "baudcade/match/match.h"
#include "baudcade/saves/display_settings.h"
#include "values.h"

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
};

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
			    .help = "Your name in lobbies and high scores."},
		.text = &name_text, .initial_text = "PLAYER",
	},
	[SETTING_PALETTE] = {
		.setting = {"console.palette", "Colours",
			    .help = "The colour-blind palette gives each piece a pattern.",
			    .choices = palettes},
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
			    .min = 1, .max = 3, .initial = 1},
	},
	[SETTING_CPU_LEVEL] = {
		.setting = {"match.cpu_level", "Computer's level",
			    .help = "Level 1 suits a beginner. Level 5 is an expert.",
			    .min = 1, .max = GAME_BOT_LEVELS, .initial = 2},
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
		.text = &keys_text, .initial_text = "R",
	},
	[SETTING_UNDO_KEYS] = {
		.setting = {"keys.undo", "Undo",
			    .help = "Takes back a move in practice."},
		.text = &keys_text, .initial_text = "Backspace",
	},
	[SETTING_RETRY_PAD] = {
		.setting = {"pad.retry", "Retry on a pad",
			    .help = "If Undo has the same button, hold it to retry.",
			    .choices = pad_buttons},
		.initial_text = "select",
	},
	[SETTING_UNDO_PAD] = {
		.setting = {"pad.undo", "Undo on a pad",
			    .help = "South, east, west and north are the four face buttons.",
			    .choices = pad_buttons},
		.initial_text = "select",
	},
};
/* clang-format on */

static void add(struct settings *settings, const struct row *row) {
	assert(settings->count < SETTINGS_MAX);
	struct settings_entry *entry = &settings->entries[settings->count];
	TEXT_SET(entry->name, "%s", row->setting.name);
	entry->setting = row->setting;
	entry->setting.name = entry->name;
	entry->text = row->text;
	entry->initial_text = row->initial_text;
	values_reset(settings, settings->count++);
}

static void add_keys(struct settings *settings, const struct game *game, int set) {
	static const char *const sections[GAME_KEY_SETS] = {"keys", "keys1", "keys2"};
	for (int i = 0; i < game->button_count; i++) {
		const struct game_button *button = &game->buttons[i];
		char name[SETTING_NAME_SIZE];
		TEXT_SET(name, "%s.%s.%s", game->name, sections[set], button->name);
		const char *keys = button->keys[set] != NULL ? button->keys[set] : "";
		add(settings, &(struct row){{name, .label = button->label}, &keys_text, keys});
	}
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
			add(settings, &(struct row){.setting = game->parameters[option].setting});
		}
		for (int set = 0; set < GAME_KEY_SETS; set++) {
			add_keys(settings, game, set);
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

void settings_make_setup(const struct settings *settings, const struct game *game, int mode,
			 struct game_setup *setup) {
	game_setup_init(setup, game, mode);
	if (game->rules != NULL) {
		setup->rules = (uint8_t)settings_number(settings, settings_rules(settings, game));
	}
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal ||
		    (game->goals[setup->goal].parameters & BIT(i)) != 0) {
			setup->parameters[i] =
				settings_number(settings, settings_option(settings, game, i));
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
	*mode = value[length] == '\0' ? 0 : game_mode_named(*game, value + length + 1, problem);
	return *mode >= 0;
}
