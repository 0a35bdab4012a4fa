/* The lines of a replay before its first event. */
#include <string.h>
#include <strings.h>

#include "baudcade/games/list.h"
#include "words.h"

#define LAYOUT_LINES_MAX 64

struct header {
	struct replay_reader *reader;
	struct match_plan *plan;
	uint32_t keywords_seen;
	uint32_t options_seen;
	struct text layout;
	int layout_count;
	int layout_lines[LAYOUT_LINES_MAX]; /* where each is in the file */
};

static bool read_game(struct header *header) {
	char cause[sizeof(header->reader->problem)];
	struct text problem = TEXT_IN(cause);
	header->plan->game = game_named(words_next(header->reader), &problem);
	if (header->plan->game == NULL) {
		return words_fail(header->reader, "%s", cause);
	}
	uint32_t seed = header->plan->setup.seed;
	game_setup_init(&header->plan->setup, header->plan->game, 0);
	header->plan->setup.seed = seed;
	for (int i = 0; i < header->plan->game->parameter_count; i++) {
		header->plan->setup.parameters[i] = header->plan->game->parameters[i].absent;
	}
	return true;
}

static bool read_version(struct header *header) {
	const struct game *game = header->plan->game;
	int64_t version = 0;
	return words_number(header->reader, "the version", 0, UINT8_MAX, &version) &&
	       (version == game->version ||
		words_fail(header->reader, "this needs version %d of %s, and this baudcade has %d",
			   (int)version, game->title, game->version));
}

static bool read_mode(struct header *header) {
	char cause[sizeof(header->reader->problem)];
	struct text problem = TEXT_IN(cause);
	int mode = game_mode_named(header->plan->game, words_next(header->reader), &problem);
	struct game_mode named = game_mode(header->plan->game, MAX(mode, 0));
	header->plan->setup.goal = named.goal;
	header->plan->setup.opponent = named.opponent;
	return mode >= 0 || words_fail(header->reader, "%s", cause);
}

static bool read_rules(struct header *header) {
	const struct game *game = header->plan->game;
	if (game->rules == NULL) {
		return words_fail(header->reader, "%s has no choice of rules", game->title);
	}
	int32_t rules = 0;
	bool good = words_setting(header->reader, game->rules, &rules);
	header->plan->setup.rules = (uint8_t)rules;
	return good;
}

static bool read_seed(struct header *header) {
	int64_t seed = 0;
	bool good = words_number(header->reader, "the seed", 0, UINT32_MAX, &seed);
	header->plan->setup.seed = (uint32_t)seed;
	return good;
}

static bool read_set(struct header *header) {
	const struct game *game = header->plan->game;
	const char *name = words_next(header->reader);
	char names[GAME_PARAMETERS_MAX * 32];
	struct text known = TEXT_IN(names);
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		text_add_item(&known, i, game->parameter_count, setting->name);
		if (!text_equal(name, setting->name)) {
			continue;
		}
		if ((header->options_seen & BIT(i)) != 0) {
			return words_fail(header->reader, "%s is set twice", setting->name);
		}
		header->options_seen |= BIT(i);
		return words_setting(header->reader, setting, &header->plan->setup.parameters[i]);
	}
	return words_fail(header->reader, "%s has no setting \"%.32s\"; use %s", game->title, name,
			  game->parameter_count > 0 ? names : "none");
}

static bool read_practice(struct header *header) {
	header->plan->practice = true;
	return true;
}

static bool read_seat(struct header *header) {
	static const struct setting kinds = {"the kind of seat", .choices = replay_seat_words};
	struct replay_reader *reader = header->reader;
	int64_t number = 0;
	int32_t kind = 0;
	if (!words_number(reader, "the seat", 1, MATCH_SEATS_MAX, &number) ||
	    !words_setting(reader, &kinds, &kind)) {
		return false;
	}
	if (number != header->plan->seat_count + 1) {
		return words_fail(reader, "seats go in order, from 1");
	}
	struct seat_plan *seat = &header->plan->seats[header->plan->seat_count++];
	seat->kind = (enum seat_kind)kind;
	TEXT_SET(seat->name, "%.*s", text_prefix(reader->rest, NAME_LENGTH), reader->rest);
	text_make_printable(seat->name);
	reader->rest += strlen(reader->rest);
	return true;
}

static bool read_viewer(struct header *header) {
	return words_seat(header->reader, &header->plan->viewer);
}

static const struct keyword {
	const char *word;
	bool (*read)(struct header *header);
	bool before_game;
	bool repeats;
} keywords[] = {
	{"game", read_game, .before_game = true},
	{"seed", read_seed, .before_game = true},
	{"version", .read = read_version},
	{"mode", .read = read_mode},
	{"rules", .read = read_rules},
	{"set", read_set, .repeats = true},
	{"practice", .read = read_practice},
	{"seat", read_seat, .repeats = true},
	{"viewer", .read = read_viewer},
};

/* A line that the console does not know is for the game to judge. */
static bool add_layout_line(struct header *header, const char *word) {
	text_add(&header->layout, "%s %s\n", word, header->reader->rest);
	if (header->layout.cut || header->layout_count == LAYOUT_LINES_MAX) {
		return words_fail(header->reader,
				  "the starting position is longer than %d lines or %d bytes",
				  LAYOUT_LINES_MAX, GAME_POSITION_SIZE - 1);
	}
	header->layout_lines[header->layout_count++] = header->reader->lines.number;
	return true;
}

static bool read_line(struct header *header) {
	char *word = words_next(header->reader);
	text_make_lower(word);
	size_t i = 0;
	while (i < ARRAY_LENGTH(keywords) && strcmp(word, keywords[i].word) != 0) {
		i++;
	}
	bool known = i < ARRAY_LENGTH(keywords);
	if (header->plan->game == NULL && !(known && keywords[i].before_game)) {
		return words_fail(header->reader, "a \"game\" line must come before this one");
	}
	if (!known) {
		return add_layout_line(header, word);
	}
	if (!keywords[i].repeats && (header->keywords_seen & BIT(i)) != 0) {
		return words_fail(header->reader, "there is a \"%s\" line already", word);
	}
	header->keywords_seen |= BIT(i);
	return keywords[i].read(header) && words_finish_line(header->reader);
}

static bool read_magic(struct replay_reader *reader) {
	int64_t version = 0;
	if (!words_next_line(reader) || !text_equal(words_next(reader), REPLAY_MAGIC)) {
		return words_fail(reader, "this is no replay: one starts with \"%s %d\"",
				  REPLAY_MAGIC, REPLAY_VERSION);
	}
	if (!words_number(reader, "the format's version", 1, INT32_MAX, &version)) {
		return false;
	}
	if (version > REPLAY_VERSION) {
		return words_fail(reader, "format version %d needs a newer baudcade", (int)version);
	}
	return words_finish_line(reader);
}

static bool check_layout(struct header *header) {
	if (header->layout_count == 0) {
		return true;
	}
	struct game_problem problem;
	if (game_check_position(header->plan->game, header->layout.chars, &problem)) {
		TEXT_SET(header->plan->setup.position, "%s", header->layout.chars);
		return true;
	}
	words_fail(header->reader, "%s", problem.cause);
	header->reader->problem_line =
		header->layout_lines[CLAMP(problem.line, 1, header->layout_count) - 1];
	return false;
}

static bool check_seats(struct header *header) {
	struct match_plan *plan = header->plan;
	struct game_mode mode = game_mode_of(plan->game, plan->setup.goal, plan->setup.opponent);
	int least = mode.opponent == OPPONENT_NONE ? 1 : 2;
	int most = mode.opponent == OPPONENT_LAN ? MATCH_SEATS_MAX : least;
	if (plan->seat_count == 0) {
		plan->seat_count = (uint8_t)least;
	}
	if (plan->seat_count < least || plan->seat_count > most) {
		return words_fail(header->reader, "mode %s cannot be played from %d seats",
				  mode.name, plan->seat_count);
	}
	bool solo = plan->seat_count == 1 && plan->seats[0].kind != SEAT_REMOTE;
	return solo || !plan->practice || words_fail(header->reader, "practice is for one player");
}

static bool starts_with(const char *line, const char *word) {
	size_t length = strlen(word);
	return strcspn(line, " \t") == length && strncasecmp(line, word, length) == 0;
}

static bool ends_header(const char *line) {
	return strchr("0123456789+-", line[0]) != NULL || starts_with(line, "end") ||
	       starts_with(line, "checksum");
}

static bool read_header(struct replay_reader *reader) {
	char layout[GAME_POSITION_SIZE];
	struct header header = {reader, &reader->plan, .layout = TEXT_IN(layout)};
	while (words_next_line(reader) && !ends_header(reader->rest)) {
		if (!read_line(&header)) {
			return false;
		}
	}
	if (reader->plan.game == NULL) {
		return words_fail(reader, "the \"game\" line is missing");
	}
	return reader->step != REPLAY_FAILED && check_layout(&header) && check_seats(&header);
}

bool replay_open(struct replay_reader *reader, lines_source *source, void *context) {
	memset(reader, 0, sizeof(*reader));
	lines_init(&reader->lines, source, context, REPLAY_SIZE_MAX);
	if (read_magic(reader) && read_header(reader)) {
		words_read_step(reader);
	}
	return reader->step != REPLAY_FAILED;
}
