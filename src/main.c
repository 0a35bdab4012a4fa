/* Reads the command line and the settings, and runs the command. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/doctor.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/store.h"
#include "baudcade/tbp/seat.h"
#include "baudcade/ui/bindings.h"
#include "daemon.h"
#include "duel.h"
#include "history_csv.h"
#include "notation.h"
#include "outside_cpu.h"
#include "sniff.h"
#include "tbp_bot.h"

#define SETTINGS_TEXT_SIZE (SETTINGS_MAX * 2 * SETTING_VALUE_SIZE)

/* Unlike getrandom(), this does not wait for entropy early in a boot. */
#define RANDOM_DEVICE "/dev/urandom"

static bool draw_random_numbers(struct options *options) {
	uint32_t numbers[2];
	int fd = file_open(RANDOM_DEVICE, 0);
	if (fd < 0) {
		log_error("cannot open " RANDOM_DEVICE ": %s; is /dev mounted?", strerror(errno));
		return false;
	}
	bool drawn = file_read(&fd, numbers, sizeof(numbers)) == sizeof(numbers);
	close(fd);
	if (!drawn) {
		log_error("cannot read " RANDOM_DEVICE);
		return false;
	}
	options->console.session = numbers[0];
	options->console.seed = options->seeded ? options->console.seed : numbers[1];
	return true;
}

/* A file's position comes with its rules, unless --rules names others. */
static bool use_position(struct options *options, struct settings *settings) {
	static struct mode_file file;
	struct match_config *config = &file.config;
	bool is_mode;
	if (!notation_read_position(options->position, options->console.game, &file, &is_mode)) {
		return false;
	}
	options->console.game = config->game;
	const struct setting *rules = config->game->rules;
	bool rules_named =
		rules != NULL && settings->entries[settings_rules(settings, config->game)].layer ==
					 LAYER_COMMAND_LINE;
	if (is_mode) {
		int mode = options->console.mode;
		if (options->mode_named || mode != game_default_mode(config->game)) {
			mode_file_play_as(&file, game_mode(config->game, mode));
		}
		file.has_rules &= !rules_named;
		options->console.file = &file;
		return true;
	}
	options->console.position = config->setup.position;
	if (rules != NULL && config->seat_count > 0 && !rules_named) {
		char unused[1];
		struct text problem = TEXT_IN(unused);
		settings_apply(settings, LAYER_COMMAND_LINE, rules->name,
			       rules->choices[config->setup.rules], &problem);
	}
	return true;
}

static int rules_of(const struct settings *settings, const struct game *game) {
	return settings_number(settings, settings_rules(settings, game));
}

static bool suits_protocol(const struct game *game, int rules) {
	if (!tbp_suits(game, rules)) {
		log_error("the Tetris Bot Protocol is for Stack, with --rules " TBP_RULES_ALLOWED);
		return false;
	}
	return true;
}

/* Neither reads the settings file or the saves, so a result depends on its command line alone. */
static int run_bots(struct options *options, const struct settings *settings) {
	int32_t named;
	if (options->rules != NULL && !setting_parse(tbp_game()->rules, options->rules, &named)) {
		log_error("Stack has no rule set \"%s\"; see baudcade --help", options->rules);
		return EXIT_USAGE;
	}
	int rules = rules_of(settings, tbp_game());
	bool speaks = options->command == COMMAND_TBP || options->duellists[0].command != NULL ||
		      options->duellists[1].command != NULL;
	if (speaks && !suits_protocol(tbp_game(), rules)) {
		return EXIT_USAGE;
	}
	if (options->command == COMMAND_TBP) {
		int rung = options->console.bot_rung;
		return tbp_bot_run(rung > 0 ? rung : GAME_RUNGS, rules, options->console.seed);
	}
	return draw_random_numbers(options) ? duel_run(options, rules) : EXIT_FAILURE;
}

/* Where the menus choose a game that the bot cannot play, a level stands in for it. */
static bool use_outside_cpu(struct options *options, const struct settings *settings) {
	static struct outside_rival rival;
	outside_cpu_describe(options->cpu_command, &rival);
	options->console.outside_rival = &rival;
	const struct game *game = options->console.game;
	return game == NULL || suits_protocol(game, rules_of(settings, tbp_game()));
}

static int run_console(struct options *options, struct settings *settings,
		       const struct config_problems *problems) {
	const char *appliance = getenv("BAUDCADE_APPLIANCE");
	options->console.appliance = appliance != NULL && strcmp(appliance, "1") == 0;
	if (options->command == COMMAND_REPLAY) {
		options->console.replay = STORE_OUTSIDE_FILE;
		options->console.replay_title = options->file;
		options->console.fast_forward = settings_display(settings).kind == DISPLAY_NONE;
	}
	if (options->position != NULL && !use_position(options, settings)) {
		return EXIT_FAILURE;
	}
	if (options->cpu_command != NULL && !use_outside_cpu(options, settings)) {
		return EXIT_USAGE;
	}
	return draw_random_numbers(options) ? daemon_run(options, settings, problems)
					    : EXIT_FAILURE;
}

/* For commands that only look: it changes nothing in the state directory. */
static bool load_choices(const struct options *options, struct settings *settings) {
	struct store *store =
		store_create(&(struct store_options){options->state_dir, .outside_fd = -1});
	if (store == NULL) {
		return false;
	}
	struct storage storage = store_storage(store);
	settings_load_choices(settings, &storage);
	store_destroy(store);
	return true;
}

/* Some ranges follow the rules, which may have been chosen in the menus. */
static bool check_ranges(const struct options *options, struct settings *settings) {
	char cause[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(cause);
	if (settings_find_misfit(settings, LAYER_COMMAND_LINE, &problem) < 0) {
		return true;
	}
	if (load_choices(options, settings)) {
		problem = TEXT_IN(cause);
		if (settings_find_misfit(settings, LAYER_COMMAND_LINE, &problem) < 0) {
			return true;
		}
	}
	log_error("--set: %s", cause);
	return false;
}

static void print_settings(struct settings *settings) {
	static char buffer[SETTINGS_TEXT_SIZE];
	struct text text = TEXT_IN(buffer);
	bindings_settle(settings);
	settings_format(settings, &text);
	fputs(buffer, stdout);
}

static int run_doctor(const struct doctor_options *doctor_options) {
	struct check_context check;
	struct report report;
	check_context_init(&check, doctor_options);
	doctor_run(&check, &report);
	doctor_print(&report, stdout);
	return report_count_faults(&report) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_command(struct options *options, struct settings *settings) {
	if (options->command == COMMAND_HELP) {
		options_print_help();
		return EXIT_SUCCESS;
	}
	if (options->command == COMMAND_VERSION) {
		puts("baudcade " BAUDCADE_VERSION);
		return EXIT_SUCCESS;
	}
	if (options->command == COMMAND_HISTORY) {
		return history_csv_print(options->state_dir, &options->console) ? EXIT_SUCCESS
										: EXIT_FAILURE;
	}
	if (options->notation != NULL) {
		return notation_print_replay(options->file, options->notation) ? EXIT_SUCCESS
									       : EXIT_FAILURE;
	}
	if (options->command == COMMAND_DUEL || options->command == COMMAND_TBP) {
		return run_bots(options, settings);
	}
	struct config_problems problems;
	config_load(settings, options->config, &problems);
	if (!check_ranges(options, settings)) {
		return EXIT_USAGE;
	}
	if (options->command == COMMAND_RUN || options->command == COMMAND_REPLAY) {
		return run_console(options, settings, &problems);
	}
	if (!load_choices(options, settings)) {
		return EXIT_FAILURE;
	}
	if (options->command == COMMAND_SNIFF) {
		return sniff_run(options->file, settings_baud(settings));
	}
	if (options->command == COMMAND_DOCTOR) {
		return run_doctor(&(struct doctor_options){settings, &problems, options->state_dir,
							   settings_display(settings)});
	}
	print_settings(settings);
	return problems.count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **words) {
	static struct settings settings;
	struct options options;
	settings_init(&settings);
	if (!options_parse(&options, &settings, count, words)) {
		return EXIT_USAGE;
	}
	int status = run_command(&options, &settings);
	if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
		log_error("cannot write to standard output: %s", strerror(errno));
		return EXIT_FAILURE;
	}
	return status;
}
