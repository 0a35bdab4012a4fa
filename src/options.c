#include "options.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/games/rivals.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/outside_bot.h"

#define HELP_COLUMN 30
#define THINK_MS_MAX 2000
#define SECONDS_MAX 1e9
#define SERVICE_STATE_DIR "/var/lib/baudcade"

struct parse {
	struct options *options;
	struct settings *settings;
	char *value;
	struct text problem;
};

static bool take_number(struct parse *parse, int64_t min, int64_t max, int64_t *number) {
	text_add(&parse->problem, "\"%.40s\" is not a number from %" PRId64 " to %" PRId64,
		 parse->value, min, max);
	return text_to_number(parse->value, min, max, number);
}

static bool take_int(struct parse *parse, int min, int max, int *result) {
	int64_t number = 0;
	bool good = take_number(parse, min, max, &number);
	*result = (int)number;
	return good;
}

static bool take_setting(struct parse *parse, int id, const char *value) {
	return settings_apply(parse->settings, LAYER_COMMAND_LINE,
			      parse->settings->entries[id].name, value, &parse->problem);
}

static bool take_path(struct parse *parse, const char **path) {
	*path = parse->value;
	text_add(&parse->problem, "the name is empty");
	return parse->value[0] != '\0';
}

static bool take_display(struct parse *parse) {
	parse->options->display = parse->value;
	return take_setting(parse, SETTING_DISPLAY_DEVICE, parse->value);
}

/* The settings file insists on a slash, to catch a mistyped word. Here any name is a path. */
static bool take_link(struct parse *parse) {
	const char *value = parse->value;
	bool bare = value[0] != '\0' && strchr(value, '/') == NULL && !text_equal(value, "auto") &&
		    !text_equal(value, "off");
	char path[PATH_MAX];
	TEXT_SET(path, "%s%s", bare ? "./" : "", value);
	return take_setting(parse, SETTING_LINK_PORT, path);
}

static bool take_baud(struct parse *parse) {
	return take_setting(parse, SETTING_LINK_BAUD, parse->value);
}

static bool take_play(struct parse *parse) {
	struct console_options *console = &parse->options->console;
	parse->options->mode_named = strchr(parse->value, ':') != NULL;
	return settings_parse_play(parse->value, &console->game, &console->mode, &parse->problem);
}

/* It is for each game that has a rule set of that name. If none has, the first says what it has. */
static bool take_rules(struct parse *parse) {
	bool taken = false;
	parse->options->rules = parse->value;
	for (int i = 0; games[i] != NULL; i++) {
		int32_t rules;
		if (games[i]->rules != NULL &&
		    setting_parse(games[i]->rules, parse->value, &rules)) {
			taken = take_setting(parse, settings_rules(parse->settings, games[i]),
					     parse->value);
		}
	}
	return taken ||
	       take_setting(parse, settings_rules(parse->settings, games[0]), parse->value);
}

static bool take_seed(struct parse *parse) {
	int64_t seed = 0;
	parse->options->seeded = take_number(parse, 0, UINT32_MAX, &seed);
	parse->options->console.seed = (uint32_t)seed;
	return parse->options->seeded;
}

static bool read_level(const char *value, int *rung, struct text *problem) {
	int32_t number = 0;
	bool good = setting_parse(&rival_levels, value, &number);
	*rung = number;
	text_add(problem, "\"%.40s\" is not a level; use ", value);
	setting_format_allowed(&rival_levels, problem);
	return good;
}

static bool read_duellist(const char *value, struct duellist *duellist, struct text *problem) {
	size_t prefix = strlen(OUTSIDE_BOT_PREFIX);
	if (strncmp(value, OUTSIDE_BOT_PREFIX, prefix) == 0) {
		*duellist = (struct duellist){.command = value + prefix};
		text_add(problem, "write the bot's command after " OUTSIDE_BOT_PREFIX);
		return value[prefix] != '\0';
	}
	*duellist = (struct duellist){0};
	bool good = read_level(value, &duellist->rung, problem);
	text_add(problem, ", or " OUTSIDE_BOT_PREFIX "COMMAND");
	return good;
}

static bool take_bot(struct parse *parse) {
	return read_level(parse->value, &parse->options->console.bot_rung, &parse->problem);
}

static bool take_cpu(struct parse *parse) {
	struct duellist cpu;
	bool good = read_duellist(parse->value, &cpu, &parse->problem);
	parse->options->cpu_command = cpu.command;
	return good &&
	       (cpu.command != NULL || take_setting(parse, SETTING_CPU_LEVEL, parse->value));
}

static bool take_think(struct parse *parse) {
	return take_int(parse, 0, THINK_MS_MAX, &parse->options->think_ms);
}

static bool take_seats(struct parse *parse) {
	return take_int(parse, 2, GAME_SEATS_HERE_MAX, &parse->options->console.seats);
}

static bool take_host(struct parse *parse) {
	return take_int(parse, 2, GAME_PLAYERS_MAX, &parse->options->console.host);
}

static bool take_join(struct parse *parse) {
	parse->options->console.join = parse->value;
	struct lan_address address;
	char name[LAN_NAME_SIZE];
	if (!lan_parse_address(parse->value, &address) &&
	    !lan_parse_name(parse->value, name, &address.port)) {
		text_add(&parse->problem, "use an IPv4 address such as 192.168.1.20 or a name such "
					  "as pi.local, with or without :PORT");
		return false;
	}
	return true;
}

static bool take_matches(struct parse *parse) {
	return take_int(parse, 1, INT32_MAX, &parse->options->console.matches);
}

static bool take_exit_after(struct parse *parse) {
	char *end = NULL;
	double seconds = strtod(parse->value, &end);
	if (end == parse->value || *end != '\0' || !(seconds >= 0 && seconds <= SECONDS_MAX)) {
		text_add(&parse->problem, "\"%.40s\" is not a number of seconds, such as 20 or 0.5",
			 parse->value);
		return false;
	}
	parse->options->exit_after_ms = (int64_t)(seconds * 1000 + 0.5);
	return true;
}

static bool take_summary(struct parse *parse) {
	parse->options->summary = true;
	return true;
}

static bool take_screenshot(struct parse *parse) {
	return take_path(parse, &parse->options->screenshot);
}

static bool take_record(struct parse *parse) {
	return take_path(parse, &parse->options->record);
}

static bool take_wav(struct parse *parse) {
	return take_path(parse, &parse->options->wav);
}

static bool take_position(struct parse *parse) {
	return take_path(parse, &parse->options->position);
}

static bool take_fumen(struct parse *parse) {
	parse->options->notation = "fumen";
	return true;
}

static bool take_player(struct parse *parse) {
	struct console_options *console = &parse->options->console;
	if (console->player_count == PROFILE_SEATS) {
		text_add(&parse->problem, "a board has %d seats", PROFILE_SEATS);
		return false;
	}
	if (!name_set(console->players[console->player_count++], parse->value)) {
		text_add(&parse->problem, "a name has " NAME_ALLOWED);
		return false;
	}
	return true;
}

static bool take_config(struct parse *parse) {
	return take_path(parse, &parse->options->config);
}

static bool take_set(struct parse *parse) {
	char copy[2 * SETTING_VALUE_SIZE];
	TEXT_SET(copy, "%s", parse->value);
	char *equals = strchr(copy, '=');
	if (equals == NULL) {
		text_add(&parse->problem, "write SECTION.KEY=VALUE, such as handling.das_ms=120");
		return false;
	}
	*equals = '\0';
	return settings_apply(parse->settings, LAYER_COMMAND_LINE, text_trim(copy),
			      text_trim(equals + 1), &parse->problem);
}

static bool take_state_dir(struct parse *parse) {
	const char *path = NULL;
	TEXT_SET(parse->options->state_dir, "%s", parse->value);
	return take_path(parse, &path);
}

static bool take_help(struct parse *parse) {
	parse->options->command = COMMAND_HELP;
	return true;
}

static bool take_version(struct parse *parse) {
	parse->options->command = COMMAND_VERSION;
	return true;
}

static const struct known_option {
	const char *name;
	const char *value; /* NULL if it takes none */
	bool (*take)(struct parse *parse);
	const char *help;
} known_options[] = {
	{"display", "KIND", take_display,
	 "auto, drm[:NODE], fbdev[:NODE], window, terminal or none"},
	{"link", "auto|off|PATH", take_link, "the serial port of the cable"},
	{"baud", "N", take_baud, "its speed; 115200 by default"},
	{"play", "GAME[:MODE]", take_play, "skip the menus; the games are listed below"},
	{"rules", "NAME", take_rules, "the rule set; each game's are listed below"},
	{"position", "FILE|FUMEN", take_position,
	 "play a mode file, a fumen or a replay's position"},
	{"seed", "N", take_seed, "the seed of the first game; each later one takes the next"},
	{"bot", "LEVEL", take_bot, "let the computer (1, 1.5 ... 6) play this console's seats"},
	{"cpu", "LEVEL|tbp:COMMAND", take_cpu, "the opponent in the cpu modes, or an outside bot"},
	{"think", "MS", take_think, "duel: the time that an outside bot gets for each piece"},
	{"seats", "N", take_seats, "the players at this board, 2 to 4"},
	{"host", "PLAYERS", take_host, "open a LAN room that starts when that many are in"},
	{"join", "HOST[:PORT]", take_join, "join a LAN room"},
	{"matches", "N", take_matches, "exit after that many games"},
	{"exit-after", "SECONDS", take_exit_after, "exit after that long"},
	{"summary", NULL, take_summary, "at exit, print the latest game as one line of JSON"},
	{"screenshot", "PNG", take_screenshot, "at exit, save the picture"},
	{"record", "FILE", take_record, "at exit, save the latest game's replay"},
	{"wav", "FILE", take_wav, "write the sound to a WAV file"},
	{"fumen", NULL, take_fumen, "replay: print the game as a fumen string"},
	{"player", "NAME", take_player, "who takes the next seat; history: whose games to print"},
	{"config", "FILE", take_config, "the settings file; /etc/baudcade.conf by default"},
	{"set", "SECTION.KEY=VALUE", take_set, "change a setting for this run"},
	{"state-dir", "DIR", take_state_dir, "where scores, replays and menu choices are kept"},
	{"help", NULL, take_help, "show this help"},
	{"version", NULL, take_version, "show the version"},
};

static const struct known_command {
	const char *name;
	const char *file; /* NULL if it takes none; "A B" are two words */
	const char *help;
} known_commands[] = {
	[COMMAND_RUN] = {"", NULL, "run the console"},
	[COMMAND_REPLAY] = {"replay", "FILE", "play a replay"},
	[COMMAND_HISTORY] = {"history", NULL, "print every stored game as CSV"},
	[COMMAND_SETTINGS] = {"settings", NULL, "print the settings in force"},
	[COMMAND_DOCTOR] = {"doctor", NULL, "check screen, input, cable and sound"},
	[COMMAND_SNIFF] = {"sniff", "PORT|FILE", "print what a cable carries"},
	[COMMAND_DUEL] = {"duel", "A B", "play Stack between levels or tbp:COMMANDs"},
	[COMMAND_TBP] = {"tbp", NULL, "be a Tetris Bot Protocol bot, at level --bot"},
};

static void print_row(const char *prefix, const char *name, const char *value, const char *help) {
	char left[64];
	TEXT_SET(left, "%s%s %s", prefix, name, value != NULL ? value : "");
	printf("  %-*s%s\n", HELP_COLUMN - 2, left, help);
}

static void print_rule_sets(const struct game *game) {
	if (game->rules == NULL) {
		return;
	}
	printf("  %-8s", game->name);
	for (const char *const *name = game->rules->choices; *name != NULL; name++) {
		printf(" %s", *name);
	}
	printf("\n");
}

void options_print_help(void) {
	printf("Usage: baudcade [COMMAND] [OPTION]...\nA games console for small Linux "
	       "boards.\n\n");
	for (size_t i = 0; i < ARRAY_LENGTH(known_commands); i++) {
		const struct known_command *command = &known_commands[i];
		print_row("baudcade ", command->name, command->file, command->help);
	}
	printf("\nOptions:\n");
	for (size_t i = 0; i < ARRAY_LENGTH(known_options); i++) {
		const struct known_option *option = &known_options[i];
		print_row("--", option->name, option->value, option->help);
	}
	printf("\nGames and their modes:\n");
	for (int i = 0; games[i] != NULL; i++) {
		printf("  %-8s", games[i]->name);
		for (int mode = 0; mode < game_mode_count(games[i]); mode++) {
			printf(" %s", game_mode(games[i], mode).name);
		}
		printf("\n");
	}
	printf("\nRule sets:\n");
	for (int i = 0; games[i] != NULL; i++) {
		print_rule_sets(games[i]);
	}
}

static bool take_duellists(struct options *options, char **words) {
	for (size_t i = 0; i < ARRAY_LENGTH(options->duellists); i++) {
		char problem[SETTING_PROBLEM_SIZE];
		struct text text = TEXT_IN(problem);
		if (!read_duellist(words[i], &options->duellists[i], &text)) {
			log_error("duel: %s", problem);
			return false;
		}
	}
	return true;
}

static bool take_command(struct options *options, int count, char **words) {
	if (count == 0) {
		return true;
	}
	size_t command = COMMAND_REPLAY;
	while (command < ARRAY_LENGTH(known_commands) &&
	       strcmp(words[0], known_commands[command].name) != 0) {
		command++;
	}
	if (command == ARRAY_LENGTH(known_commands)) {
		log_error("there is no command \"%s\"; use replay, history, settings, doctor, "
			  "sniff, duel or tbp",
			  words[0]);
		return false;
	}
	const char *file = known_commands[command].file;
	if (count != (file == NULL ? 1 : strchr(file, ' ') == NULL ? 2 : 3)) {
		log_error("write: baudcade %s%s%s [OPTION]...", words[0], file != NULL ? " " : "",
			  file != NULL ? file : "");
		return false;
	}
	options->command = (enum command)command;
	options->file = words[1];
	return command != COMMAND_DUEL || take_duellists(options, words + 1);
}

/* --host and --join ask for the LAN mode, or for a race if --play names a mode for one player. */
static bool settle_lan(struct console_options *console, bool mode_named) {
	if (console->host == 0 && console->join == NULL) {
		return true;
	}
	if (console->host > 0 && console->join != NULL) {
		log_error("a console either opens a room or joins one; drop --host or --join");
		return false;
	}
	console->game = console->game != NULL ? console->game : games[0];
	int mode = game_mode_against(console->game, OPPONENT_LAN);
	bool race = mode_named && game_mode(console->game, console->mode).opponent == OPPONENT_NONE;
	if (mode < 0 || (mode_named && !race && console->mode != mode)) {
		log_error("--host and --join are for the LAN; use --play %s:lan",
			  console->game->name);
		return false;
	}
	console->mode = race ? console->mode : mode;
	return true;
}

/* --seats asks for the local mode, unless --play names one that can be played at this board. */
static bool settle_seats(struct console_options *console, bool mode_named) {
	if (console->seats == 0) {
		return true;
	}
	console->game = console->game != NULL ? console->game : games[0];
	console->mode =
		mode_named ? console->mode : game_mode_against(console->game, OPPONENT_LOCAL);
	if (console->host > 0 || console->join != NULL ||
	    game_mode(console->game, console->mode).opponent > OPPONENT_LOCAL) {
		log_error("--seats is for players at this board; a LAN room takes --host PLAYERS");
		return false;
	}
	return true;
}

static void find_state_dir(struct options *options) {
	static const char *const places[][2] = {
		{"STATE_DIRECTORY", ""},
		{"XDG_STATE_HOME", "/baudcade"},
		{"HOME", "/.local/state/baudcade"},
	};
	TEXT_SET(options->state_dir, SERVICE_STATE_DIR);
	/* For root the doctor examines the service, with the port that was picked in its menus. */
	if (options->command == COMMAND_DOCTOR && getuid() == 0 &&
	    access(SERVICE_STATE_DIR, F_OK) == 0) {
		return;
	}
	for (size_t i = 0; i < ARRAY_LENGTH(places); i++) {
		const char *base = getenv(places[i][0]);
		if (base != NULL && base[0] == '/') {
			TEXT_SET(options->state_dir, "%s%s", base, places[i][1]);
			return;
		}
	}
}

static bool take_options(struct options *options, struct settings *settings, int count,
			 char **words) {
	struct option table[ARRAY_LENGTH(known_options) + 1] = {0};
	for (int i = 0; i < (int)ARRAY_LENGTH(known_options); i++) {
		int argument = known_options[i].value != NULL ? required_argument : no_argument;
		table[i] = (struct option){known_options[i].name, argument, NULL, i};
	}
	int found = 0;
	while ((found = getopt_long(count, words, ":", table, NULL)) >= 0) {
		if (found == ':' || found == '?') {
			log_error("\"%s\" %s; see baudcade --help", words[optind - 1],
				  found == ':' ? "needs a value" : "is not an option");
			return false;
		}
		char problem[SETTING_PROBLEM_SIZE];
		struct parse parse = {options, settings, optarg, TEXT_IN(problem)};
		if (!known_options[found].take(&parse)) {
			log_error("--%s: %s", known_options[found].name, problem);
			return false;
		}
	}
	char unused[1];
	struct parse again = {options, settings, options->display, TEXT_IN(unused)};
	return options->display == NULL || take_display(&again);
}

static bool suits_command(const struct options *options) {
	if (options->notation != NULL && options->command != COMMAND_REPLAY) {
		log_error("write: baudcade replay FILE --%s", options->notation);
		return false;
	}
	if (options->think_ms > 0 && options->command != COMMAND_DUEL) {
		log_error("write: baudcade duel A B --think MS");
		return false;
	}
	if (options->position != NULL && options->command != COMMAND_RUN) {
		log_error("--position starts a game, so it goes with no command");
		return false;
	}
	return true;
}

/* It is no error, since the menus lead on to the games that have those rules. */
static void note_unused_rules(const struct options *options) {
	const struct game *game = options->console.game;
	int32_t rules;
	if (game != NULL && options->rules != NULL &&
	    (game->rules == NULL || !setting_parse(game->rules, options->rules, &rules))) {
		log_info("%s has no rule set \"%s\", so --rules applies only to other games",
			 game->title, options->rules);
	}
}

bool options_parse(struct options *options, struct settings *settings, int count, char **words) {
	*options = (struct options){.exit_after_ms = TIME_NEVER};
	if (!take_options(options, settings, count, words)) {
		return false;
	}
	bool good =
		options->command != COMMAND_RUN ||
		(take_command(options, count - optind, words + optind) && suits_command(options) &&
		 settle_seats(&options->console, options->mode_named) &&
		 settle_lan(&options->console, options->mode_named));
	if (good) {
		note_unused_rules(options);
	}
	if (options->state_dir[0] == '\0') {
		find_state_dir(options);
	}
	return good;
}
