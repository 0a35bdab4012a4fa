#include "baudcade/match/config.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/base/unicode.h"
#include "baudcade/games/list.h"
#include "baudcade/games/rivals.h"
#include "baudcade/match/parser.h"

#define POSITION_LINES_MAX 64
#define TEXT_SIZE_MAX ((int64_t)64 * 1024)

const char *const seat_kind_words[] = {"person", "bot", "remote", NULL};
static const char *const opponent_words[] = {"none", "cpu", "local", "cable", "lan", NULL};

void match_config_init(struct match_config *config, const struct game *game, int mode) {
	*config = (struct match_config){.game = game, .checkpoint_ms = game->checkpoint_ms};
	game_setup_init(&config->setup, game, mode);
}

void match_config_add_seat(struct match_config *config, enum seat_kind kind, int rung,
			   const char *name, const int32_t *parameters) {
	struct seat_config *seat = &config->seats[config->seat_count++];
	*seat = (struct seat_config){kind, .rung = (uint8_t)rung};
	TEXT_SET(seat->name, "%s", name);
	for (int i = 0; i < config->game->parameter_count; i++) {
		const struct game_parameter *parameter = &config->game->parameters[i];
		if (parameter->personal) {
			seat->own |= BIT(i);
			seat->parameters[i] =
				parameters != NULL ? parameters[i] : parameter->setting.initial;
		}
	}
}

static int32_t seat_parameter(const struct match_config *config, int seat, int parameter) {
	bool own = (config->seats[seat].own & BIT(parameter)) != 0;
	return own ? config->seats[seat].parameters[parameter]
		   : config->setup.parameters[parameter];
}

void match_config_setup(const struct match_config *config, int seat, struct game_setup *setup) {
	*setup = config->setup;
	for (int i = 0; i < config->game->parameter_count; i++) {
		setup->parameters[i] = seat_parameter(config, seat, i);
	}
	setup->seat = (uint8_t)seat;
	setup->seat_count = config->seat_count;
	for (int i = 0; i < config->seat_count; i++) {
		setup->seats[i].team = (uint8_t)match_config_team(config, i);
	}
}

const char *match_config_mode(const struct match_config *config) {
	return game_mode_of(config->game, config->setup.goal, config->setup.opponent).name;
}

int match_config_least_seats(const struct match_config *config) {
	return config->setup.opponent == OPPONENT_NONE ? 1 : 2;
}

int match_config_most_seats(const struct match_config *config) {
	struct game_seating seating = game_seating(config->game, config->setup.rules);
	switch (config->setup.opponent) {
	case OPPONENT_LAN:
		return seating.players_max;
	case OPPONENT_CPU:
	case OPPONENT_LOCAL:
		return seating.here_max;
	default:
		return MIN(match_config_least_seats(config), seating.players_max);
	}
}

bool match_config_is_shared(const struct match_config *config) {
	return game_seating(config->game, config->setup.rules).shared_world;
}

bool match_config_is_coop(const struct match_config *config) {
	return config->game->goals[config->setup.goal].ranking == RANK_TOGETHER;
}

int match_config_team(const struct match_config *config, int seat) {
	return match_config_is_coop(config) ? 1 : config->setup.seats[seat].team;
}

int match_config_side(const struct match_config *config, int seat) {
	int side = 0;
	while (side < seat &&
	       !game_are_allies(match_config_team(config, seat), match_config_team(config, side))) {
		side++;
	}
	return side;
}

int match_config_sides(const struct match_config *config) {
	int count = 0;
	for (int i = 0; i < config->seat_count; i++) {
		count += match_config_side(config, i) == i;
	}
	return count;
}

bool match_config_has_handicap(const struct match_config *config, int seat) {
	return memcmp(config->setup.seats[seat].handicaps, game_even_seat(config->game).handicaps,
		      sizeof(config->setup.seats[seat].handicaps)) != 0;
}

/* A race's mode is named after its goal, and so does not tell its opponent. */
static bool is_race(const struct match_config *config) {
	return config->setup.opponent != OPPONENT_NONE &&
	       config->setup.goal != config->game->versus_goal;
}

/* All that decides how a position plays, in a form that a new parameter leaves as it is. */
static uint32_t digest_position(const struct match_config *config) {
	const struct game_setup *setup = &config->setup;
	uint32_t crc = 0;
	for (const char *c = setup->position; *c != '\0'; c++) {
		crc = *c == ' ' || *c == '\t' ? crc : crc_number(crc, unicode_lower((uint8_t)*c));
	}
	for (int i = 0; i < config->game->parameter_count; i++) {
		const struct game_parameter *parameter = &config->game->parameters[i];
		if (!parameter->personal && !parameter->hidden &&
		    setup->parameters[i] != parameter->absent) {
			const char *name = parameter->setting.name;
			crc = crc_number(crc_bytes(crc, name, strlen(name)), setup->parameters[i]);
		}
	}
	return crc;
}

bool match_config_has_own_position(const struct match_config *config) {
	const struct game *game = config->game;
	return game->course != NULL && config->setup.position[0] != '\0' &&
	       (game->stages == NULL || game->goals[config->setup.goal].kind == GOAL_PUZZLE);
}

void match_config_variant(const struct match_config *config, struct text *key) {
	const struct game *game = config->game;
	if (match_config_has_own_position(config)) {
		text_add(key, "-%08" PRIx32, digest_position(config));
		return;
	}
	for (int i = 0; i < game->parameter_count; i++) {
		const struct game_parameter *parameter = &game->parameters[i];
		int32_t value = game_fit_parameter(game, config->setup.rules, i,
						   config->setup.parameters[i]);
		if (parameter->own_records &&
		    (game->goals[config->setup.goal].parameters & BIT(i)) != 0 &&
		    value != parameter->absent) {
			text_add(key, "-");
			setting_format(&parameter->setting, value, key);
		}
	}
}

bool match_config_is_variant(const struct match_config *config) {
	char start[2];
	struct text key = TEXT_IN(start);
	match_config_variant(config, &key);
	return start[0] != '\0';
}

void match_config_key(const struct match_config *config, struct text *key) {
	text_add(key, "%s-%s", config->game->name, match_config_mode(config));
	if (is_race(config)) {
		text_add(key, "-%s", opponent_words[config->setup.opponent]);
	}
	if (config->game->rules != NULL) {
		text_add(key, "-%s", config->game->rules->choices[config->setup.rules]);
	}
	match_config_variant(config, key);
}

/* Writing. */

static void write_setting(struct text *text, const struct setting *setting, int32_t value) {
	setting_format(setting, value, text);
	text_add(text, "\n");
}

static void write_seat(const struct match_config *config, int index, struct text *text) {
	const struct seat_config *seat = &config->seats[index];
	char name[NAME_SIZE];
	TEXT_SET(name, "%s", seat->name);
	text_make_printable(name);
	text_add(text, "seat %d %s %s\n", index + 1, seat_kind_words[seat->kind], text_trim(name));
	if (seat->rung > 0) {
		text_add(text, "bot %d %s\n", index + 1, rival_at(seat->rung)->level);
	}
	if ((config->match_point & BIT(index)) != 0) {
		text_add(text, "match_point %d\n", index + 1);
	}
	for (int i = 0; i < config->game->parameter_count; i++) {
		const struct setting *setting = &config->game->parameters[i].setting;
		if (seat_parameter(config, index, i) != config->setup.parameters[i]) {
			text_add(text, "set %d %s ", index + 1, setting->name);
			write_setting(text, setting, seat->parameters[i]);
		}
	}
	const struct game_seat *terms = &config->setup.seats[index];
	if (terms->team != 0) {
		text_add(text, "team %d %d\n", index + 1, terms->team);
	}
	for (int i = 0; i < config->game->handicap_count; i++) {
		const struct setting *setting = &config->game->handicaps[i].setting;
		if (terms->handicaps[i] != setting->initial) {
			text_add(text, "handicap %d %s ", index + 1, setting->name);
			write_setting(text, setting, terms->handicaps[i]);
		}
	}
}

void match_config_write(const struct match_config *config, struct text *text) {
	const struct game *game = config->game;
	text_add(text, "game %s\nversion %d\nmode %s\n", game->name, game->version,
		 match_config_mode(config));
	if (is_race(config)) {
		text_add(text, "opponent %s\n", opponent_words[config->setup.opponent]);
	}
	if (game->rules != NULL) {
		text_add(text, "rules ");
		write_setting(text, game->rules, config->setup.rules);
	}
	if (config->title[0] != '\0') {
		text_add(text, "title %s\n", config->title);
	}
	text_add(text, "seed %" PRIu32 "\n", config->setup.seed);
	for (int i = 0; i < game->parameter_count; i++) {
		const struct game_parameter *parameter = &game->parameters[i];
		if (!parameter->of_goal || config->setup.parameters[i] != parameter->absent) {
			text_add(text, "set %s ", parameter->setting.name);
			write_setting(text, &parameter->setting,
				      game_fit_parameter(game, config->setup.rules, i,
							 config->setup.parameters[i]));
		}
	}
	if (config->practice) {
		text_add(text, config->checkpoint_ms > 0 ? "practice %d\n" : "practice\n",
			 config->checkpoint_ms);
	}
	if (config->tune > 0) {
		text_add(text, "tune %s\n", game->tunes->tunes[config->tune].name);
	}
	if (config->first_to > 1) {
		text_add(text, "first_to %d\n", config->first_to);
	}
	for (int i = 0; i < config->seat_count; i++) {
		write_seat(config, i, text);
	}
	if (config->viewer != 0) {
		text_add(text, "viewer %d\n", config->viewer + 1);
	}
	text_add(text, "%s", config->setup.position);
}

/* Reading. */

struct reading {
	struct parser *parser;
	struct match_config *config;
	const struct config_dialect *dialect;
	uint32_t keywords_seen;
	bool has_mode;
	uint32_t parameters_seen;
	int parameter_lines[GAME_PARAMETERS_MAX]; /* where each was set for all seats */
	struct text position;
	int position_count;
	int position_lines[POSITION_LINES_MAX]; /* where each is in the file */
};

static bool read_game(struct reading *reading) {
	char cause[sizeof(reading->parser->problem.cause)];
	struct text problem = TEXT_IN(cause);
	reading->config->game = game_named(parser_word(reading->parser), &problem);
	if (reading->config->game == NULL) {
		return parser_fail(reading->parser, "%s", cause);
	}
	uint32_t seed = reading->config->setup.seed;
	game_setup_init(&reading->config->setup, reading->config->game, 0);
	reading->config->setup.rules = reading->config->game->absent_rules;
	reading->config->setup.seed = seed;
	for (int i = 0; i < reading->config->game->parameter_count && !reading->dialect->is_new;
	     i++) {
		reading->config->setup.parameters[i] = reading->config->game->parameters[i].absent;
	}
	return true;
}

/* An older version plays as it did, because what it leaves out has the value of its day. */
static bool read_version(struct reading *reading) {
	const struct game *game = reading->config->game;
	int64_t version = 0;
	return parser_number(reading->parser, "the version", 0, UINT8_MAX, &version) &&
	       ((version >= 1 && version <= game->version) ||
		parser_fail(reading->parser,
			    "this needs version %d of %s, and this baudcade has %d", (int)version,
			    game->title, game->version));
}

static bool read_mode(struct reading *reading) {
	const struct game *game = reading->config->game;
	struct game_setup *setup = &reading->config->setup;
	const char *name = parser_word(reading->parser);
	reading->has_mode = true;
	if (game_find_goal(game, name) >= 0) {
		setup->goal = (uint8_t)game_find_goal(game, name);
		return true;
	}
	char cause[sizeof(reading->parser->problem.cause)];
	struct text problem = TEXT_IN(cause);
	int mode = game_mode_named(game, name, &problem);
	setup->goal = game->versus_goal;
	setup->opponent = game_mode(game, MAX(mode, 0)).opponent;
	return mode >= 0 || parser_fail(reading->parser, "%s", cause);
}

static bool read_opponent(struct reading *reading) {
	static const struct setting opponents = {"the opponent", .choices = opponent_words};
	int32_t opponent = 0;
	bool good = parser_setting(reading->parser, &opponents, &opponent);
	reading->config->setup.opponent = (uint8_t)opponent;
	return good;
}

static bool read_rules(struct reading *reading) {
	const struct game *game = reading->config->game;
	if (game->rules == NULL) {
		return parser_fail(reading->parser, "%s has no choice of rules", game->title);
	}
	int32_t rules = 0;
	bool good = parser_setting(reading->parser, game->rules, &rules);
	reading->config->setup.rules = (uint8_t)rules;
	return good;
}

static bool read_seed(struct reading *reading) {
	int64_t seed = 0;
	bool good = parser_number(reading->parser, "the seed", 0, UINT32_MAX, &seed);
	reading->config->setup.seed = (uint32_t)seed;
	return good;
}

static bool read_set(struct reading *reading) {
	const struct game *game = reading->config->game;
	uint32_t *seen = &reading->parameters_seen;
	int32_t *values = reading->config->setup.parameters;
	if (reading->config->seat_count > 0 && parser_at_number(reading->parser)) {
		uint8_t seat = 0;
		if (!parser_seat(reading->parser, reading->config->seat_count, &seat)) {
			return false;
		}
		seen = &reading->config->seats[seat].own;
		values = reading->config->seats[seat].parameters;
	}
	const char *name = parser_word(reading->parser);
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		if (!text_equal(name, setting->name)) {
			continue;
		}
		if ((*seen & BIT(i)) != 0) {
			return parser_fail(reading->parser, "%s is set twice", setting->name);
		}
		*seen |= BIT(i);
		if (seen == &reading->parameters_seen) {
			reading->parameter_lines[i] = reading->parser->lines.number;
		}
		return parser_setting(reading->parser, setting, &values[i]);
	}
	return parser_fail(
		reading->parser,
		"%s has no setting \"%.32s\"; use one that baudcade settings lists for it",
		game->title, name);
}

static bool read_practice(struct reading *reading) {
	int64_t ms = 0;
	bool good =
		!parser_at_number(reading->parser) ||
		parser_number(reading->parser, "the time between checkpoints", 0, UINT16_MAX, &ms);
	reading->config->practice = true;
	reading->config->checkpoint_ms = (uint16_t)ms;
	return good;
}

static bool read_first_to(struct reading *reading) {
	int64_t wins = 0;
	bool good = parser_number(reading->parser, "the wins", 1, MATCH_FIRST_TO_MAX, &wins);
	reading->config->first_to = (uint8_t)wins;
	return good;
}

static bool read_seat(struct reading *reading) {
	static const struct setting kinds = {"the kind of seat", .choices = seat_kind_words};
	struct parser *parser = reading->parser;
	int64_t number = 0;
	int32_t kind = 0;
	if (!parser_number(parser, "the seat", 1, MATCH_SEATS_MAX, &number) ||
	    !parser_setting(parser, &kinds, &kind)) {
		return false;
	}
	if (number != reading->config->seat_count + 1) {
		return parser_fail(parser, "seats go in order, from 1");
	}
	struct seat_config *seat = &reading->config->seats[reading->config->seat_count++];
	seat->kind = (enum seat_kind)kind;
	TEXT_SET(seat->name, "%.*s", text_prefix(parser->rest, NAME_LENGTH), parser->rest);
	text_make_printable(seat->name);
	parser->rest += strlen(parser->rest);
	return true;
}

static bool read_bot(struct reading *reading) {
	uint8_t seat = 0;
	int32_t rung = 0;
	bool good = parser_seat(reading->parser, reading->config->seat_count, &seat) &&
		    parser_setting(reading->parser, &rival_levels, &rung);
	reading->config->seats[seat].rung = (uint8_t)rung;
	return good;
}

static bool read_team(struct reading *reading) {
	uint8_t seat = 0;
	int64_t team = 0;
	bool good = parser_seat(reading->parser, reading->config->seat_count, &seat) &&
		    parser_number(reading->parser, "the team", 1, MATCH_TEAMS_MAX, &team);
	reading->config->setup.seats[seat].team = (uint8_t)team;
	return good;
}

static bool read_handicap(struct reading *reading) {
	const struct game *game = reading->config->game;
	uint8_t seat = 0;
	if (!parser_seat(reading->parser, reading->config->seat_count, &seat)) {
		return false;
	}
	const char *name = parser_word(reading->parser);
	char known[64];
	struct text list = TEXT_IN(known);
	for (int i = 0; i < game->handicap_count; i++) {
		const struct setting *setting = &game->handicaps[i].setting;
		if (text_equal(name, setting->name)) {
			return parser_setting(reading->parser, setting,
					      &reading->config->setup.seats[seat].handicaps[i]);
		}
		text_add_item(&list, i, game->handicap_count, setting->name);
	}
	return parser_fail(reading->parser, "%s has no handicap \"%.32s\"%s%s", game->title, name,
			   list.length > 0 ? "; use " : "", known);
}

static bool read_viewer(struct reading *reading) {
	return parser_seat(reading->parser, reading->config->seat_count, &reading->config->viewer);
}

static bool read_tune(struct reading *reading) {
	const struct game *game = reading->config->game;
	if (game->tunes == NULL) {
		return parser_fail(reading->parser, "%s has no tunes", game->title);
	}
	const struct setting names = {"the tune", .choices = game->tunes->choices + 1};
	int32_t tune = 0;
	bool good = parser_setting(reading->parser, &names, &tune);
	reading->config->tune = (uint8_t)tune;
	return good;
}

static bool read_match_point(struct reading *reading) {
	uint8_t seat = 0;
	bool good = parser_seat(reading->parser, reading->config->seat_count, &seat);
	reading->config->match_point |= BIT(seat);
	return good;
}

static bool read_title(struct reading *reading) {
	struct parser *parser = reading->parser;
	char *title = reading->config->title;
	text_make_printable(parser->rest);
	if (text_width(parser->rest) > MATCH_TITLE_LENGTH ||
	    strlen(parser->rest) >= sizeof(reading->config->title)) {
		return parser_fail(parser, "a title has at most %d letters", MATCH_TITLE_LENGTH);
	}
	text_set(title, sizeof(reading->config->title), "%s", parser->rest);
	parser->rest += strlen(parser->rest);
	return true;
}

static const struct keyword {
	const char *word;
	bool (*read)(struct reading *reading);
	bool before_game;
	bool repeats;
} keywords[] = {
	{"game", read_game, .before_game = true},
	{"seed", read_seed, .before_game = true},
	{"version", .read = read_version},
	{"mode", .read = read_mode},
	{"opponent", .read = read_opponent},
	{"rules", .read = read_rules},
	{"title", .read = read_title},
	{"set", read_set, .repeats = true},
	{"practice", .read = read_practice},
	{"first_to", .read = read_first_to},
	{"seat", read_seat, .repeats = true},
	{"bot", read_bot, .repeats = true},
	{"team", read_team, .repeats = true},
	{"handicap", read_handicap, .repeats = true},
	{"viewer", .read = read_viewer},
	{"tune", .read = read_tune},
	{"match_point", read_match_point, .repeats = true},
};

/* A line that the console does not know is for the game to judge. */
static bool add_position_line(struct reading *reading, const char *word, const char *value) {
	text_add(&reading->position, "%s %s\n", word, value);
	if (reading->position.cut || reading->position_count == POSITION_LINES_MAX) {
		return parser_fail(reading->parser,
				   "the starting position is longer than %d lines or %d bytes",
				   POSITION_LINES_MAX, GAME_POSITION_SIZE - 1);
	}
	reading->position_lines[reading->position_count++] = reading->parser->lines.number;
	return true;
}

/* A string in the game's notation stands for the lines that it gives. */
static bool add_notated_lines(struct reading *reading, const struct game_notation *notation) {
	char lines[GAME_POSITION_SIZE];
	struct text text = TEXT_IN(lines);
	struct game_problem problem;
	bool good = notation->read(reading->parser->rest, &text, &problem) ||
		    parser_fail(reading->parser, "%s", problem.cause);
	char *rest = lines;
	for (char *line; good && (line = text_next_line(&rest)) != NULL;) {
		const char *word = text_next_word(&line);
		good = word[0] == '\0' || add_position_line(reading, word, line);
	}
	return good;
}

static bool read_line(struct reading *reading) {
	char *word = parser_word(reading->parser);
	text_make_lower(word);
	const struct config_dialect *dialect = reading->dialect;
	if (dialect->take_line != NULL &&
	    dialect->take_line(dialect->context, reading->parser, word)) {
		return reading->parser->problem.line == 0;
	}
	size_t i = 0;
	while (i < ARRAY_LENGTH(keywords) && strcmp(word, keywords[i].word) != 0) {
		i++;
	}
	bool known = i < ARRAY_LENGTH(keywords);
	if (reading->config->game == NULL && !(known && keywords[i].before_game)) {
		return parser_fail(reading->parser, "a \"game\" line must come before this one");
	}
	if (!known) {
		const struct game_notation *notation = reading->config->game->notation;
		return notation != NULL && strcmp(word, notation->name) == 0
			       ? add_notated_lines(reading, notation)
			       : add_position_line(reading, word, reading->parser->rest);
	}
	if (!keywords[i].repeats && (reading->keywords_seen & BIT(i)) != 0) {
		return parser_fail(reading->parser, "there is a \"%s\" line already", word);
	}
	reading->keywords_seen |= BIT(i);
	return keywords[i].read(reading) && parser_finish_line(reading->parser);
}

static bool check_position(struct reading *reading) {
	struct game_problem problem;
	if (game_check_position(reading->config->game, reading->position.chars, &problem)) {
		TEXT_SET(reading->config->setup.position, "%s", reading->position.chars);
		return true;
	}
	bool blamed = problem.line >= 1 && problem.line <= reading->position_count;
	int index = (blamed ? problem.line : reading->position_count) - 1;
	return parser_fail_at(reading->parser, reading->position_lines[index], problem.cause);
}

/* Only in what a person has just written: a config that once played must still be read. */
static bool check_fit(struct reading *reading) {
	const struct match_config *config = reading->config;
	const char *cause = reading->dialect->is_new && config->game->misfit != NULL
				    ? config->game->misfit(&config->setup)
				    : NULL;
	return cause == NULL || parser_fail_at(reading->parser, reading->position_lines[0], cause);
}

/* Only now are the rules known, which some ranges and defaults follow. */
static bool check_ranges(struct reading *reading) {
	const struct game *game = reading->config->game;
	struct game_setup *setup = &reading->config->setup;
	for (int i = 0; i < game->parameter_count; i++) {
		struct setting setting = game_parameter_under(game, setup->rules, i);
		int32_t value = setup->parameters[i];
		if (game->parameters[i].narrow != NULL && reading->parameter_lines[i] == 0) {
			setup->parameters[i] = setting.initial;
		} else if (game_fit_parameter(game, setup->rules, i, value) != value) {
			char cause[sizeof(reading->parser->problem.cause)];
			struct text text = TEXT_IN(cause);
			game_explain_range(game, setup->rules, i, value, &text);
			return parser_fail_at(reading->parser, reading->parameter_lines[i], cause);
		}
	}
	return true;
}

static void take_default_mode(struct match_config *config) {
	struct game_mode mode = game_mode(config->game, game_default_mode(config->game));
	config->setup.goal = mode.goal;
	if (config->setup.opponent == OPPONENT_NONE) {
		config->setup.opponent = (uint8_t)mode.opponent;
	}
}

static bool check_seats(struct parser *parser, const struct match_config *config) {
	int least = match_config_least_seats(config);
	int count = config->seat_count > 0 ? config->seat_count : least;
	bool needs_rival = config->game->goals[config->setup.goal].best == BEST_NONE;
	if (count < MAX(least, 1 + needs_rival) || count > match_config_most_seats(config)) {
		return parser_fail(parser, "mode %s cannot be played from %d seats",
				   match_config_mode(config), count);
	}
	if (config->seat_count > 1 && match_config_sides(config) == 1 &&
	    !match_config_is_coop(config)) {
		return parser_fail(parser,
				   "all seats are in one team, with nobody to play against");
	}
	bool solo = count == 1 && config->seats[0].kind != SEAT_REMOTE;
	return solo || !config->practice || parser_fail(parser, "practice is for one player");
}

static bool is_replay_step(const struct parser *parser) {
	return strchr("0123456789+-", parser->rest[0]) != NULL || parser_at_word(parser, "end") ||
	       parser_at_word(parser, "checksum");
}

bool match_config_read(struct match_config *config, struct parser *parser) {
	static const struct config_dialect header = {parser_next_line};
	return match_config_read_as(config, parser, parser_next_line(parser), &header);
}

bool match_config_read_as(struct match_config *config, struct parser *parser, bool has_line,
			  const struct config_dialect *dialect) {
	char position[GAME_POSITION_SIZE];
	struct reading reading = {parser, config, dialect, .position = TEXT_IN(position)};
	*config = (struct match_config){0};
	for (; has_line && !is_replay_step(parser); has_line = dialect->next_line(parser)) {
		if (!read_line(&reading)) {
			return false;
		}
	}
	if (config->game == NULL) {
		return parser_fail(parser, "the \"game\" line is missing");
	}
	if (!reading.has_mode && !dialect->is_new) {
		take_default_mode(config);
	}
	return parser->problem.line == 0 && check_ranges(&reading) &&
	       (reading.position_count == 0 || (check_position(&reading) && check_fit(&reading))) &&
	       check_seats(parser, config);
}

bool match_config_parse(struct match_config *config, const char *text,
			struct config_problem *problem) {
	struct parser parser = {0};
	lines_init(&parser.lines, lines_string_source, (void *)&text, TEXT_SIZE_MAX);
	if (match_config_read(config, &parser) && parser.rest != NULL) {
		parser_fail(&parser, "only a replay has such a line");
	}
	*problem = parser.problem;
	return problem->line == 0;
}

/* A row may start with '#', so here a comment starts with ';'. */
bool match_config_read_stage(const struct game *game, lines_source *source, void *context,
			     char position[GAME_POSITION_SIZE], struct config_problem *problem) {
	struct parser parser = {0};
	struct match_config config = {.game = game};
	struct reading reading = {&parser, &config,
				  .position = text_in(position, GAME_POSITION_SIZE)};
	lines_init(&parser.lines, source, context, TEXT_SIZE_MAX);
	while (parser.problem.line == 0 && (parser.rest = lines_next(&parser.lines)) != NULL) {
		if (parser.rest[0] != '\0' && parser.rest[0] != ';' &&
		    !add_position_line(&reading, "row", parser.rest)) {
			TEXT_SET(parser.problem.cause, "the rows are too many or too long");
		}
	}
	const char *fault = parser.lines.fault;
	bool good =
		fault[0] == '\0' && reading.position_count > 0
			? parser.problem.line == 0 && check_position(&reading)
			: parser_fail(&parser, "%s", fault[0] != '\0' ? fault : "it has no rows");
	*problem = parser.problem;
	return good;
}
