#include "baudcade/match/replay.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "baudcade/games/list.h"

/* Indexed by the enums that they stand for. */
static const char *const record_words[] = {"well", "view", "motion", NULL};
static const char *const targeting_words[] = {"random", "leader", "attacker", NULL};

static const char hex_digits[] = "0123456789abcdef";

/* A replay is one match, and a bot's presses are among its events. */
static void strip_config(struct match_config *config) {
	config->first_to = 0;
	for (int i = 0; i < config->seat_count; i++) {
		config->seats[i].rung = 0;
	}
}

/* Reading. */

static bool read_time(struct replay_reader *reader) {
	int64_t time = 0;
	if (!parser_number(&reader->parser, "the time in ms", 0, REPLAY_TIME_MAX, &time)) {
		return false;
	}
	if (time < reader->time) {
		return parser_fail(&reader->parser, "time goes back, from %" PRId64 " to %" PRId64,
				   reader->time, time);
	}
	reader->time = time;
	return true;
}

static bool read_value(struct replay_reader *reader, const char *what, int64_t min, int64_t max) {
	int64_t value = 0;
	bool good = parser_number(&reader->parser, what, min, max, &value);
	reader->event.value = (uint32_t)value;
	return good;
}

static bool read_button(struct replay_reader *reader, const char *name) {
	const struct game *game = reader->config.game;
	int button = game_find_button(game, name);
	if (button >= 0) {
		reader->event.value = (uint32_t)button;
		return true;
	}
	char names[GAME_BUTTONS_MAX * 16];
	struct text known = TEXT_IN(names);
	for (int i = 0; i < game->button_count; i++) {
		text_add_item(&known, i, game->button_count, game->buttons[i].name);
	}
	return parser_fail(&reader->parser, "%s has no button \"%.24s\"; use %s", game->title, name,
			   names);
}

/* Reads the next word, in lower case, if it is at most so many bytes in hexadecimal. */
static const char *read_hex(struct replay_reader *reader, size_t most) {
	char *hex = parser_word(&reader->parser);
	text_make_lower(hex);
	size_t length = strlen(hex);
	if (length % 2 != 0 || length > 2 * most || strspn(hex, hex_digits) != length) {
		parser_fail(&reader->parser, "\"%.24s\" is not up to %d bytes in hexadecimal", hex,
			    (int)most);
		return NULL;
	}
	return hex;
}

static bool read_record(struct replay_reader *reader, int32_t kind) {
	const char *hex = read_hex(reader, RECORD_SIZE_MAX);
	if (hex == NULL) {
		return false;
	}
	struct record *record = &reader->record;
	*record = (struct record){.kind = (uint8_t)kind};
	for (; *hex != '\0'; hex += 2) {
		ptrdiff_t high = strchr(hex_digits, hex[0]) - hex_digits;
		ptrdiff_t low = strchr(hex_digits, hex[1]) - hex_digits;
		record->bytes[record->size++] = (uint8_t)(high * 16 + low);
	}
	reader->event.kind = MATCH_RECORD;
	reader->event.record = record;
	return true;
}

static bool read_charge(struct replay_reader *reader) {
	int64_t ms = 0;
	bool good =
		read_button(reader, parser_word(&reader->parser)) &&
		parser_number(&reader->parser, "the time held in ms", 0, MATCH_CHARGE_MS_MAX, &ms);
	reader->event.held_ms = (uint16_t)ms;
	return good;
}

static bool read_adjust(struct replay_reader *reader) {
	const struct game *game = reader->config.game;
	const char *name = parser_word(&reader->parser);
	for (uint8_t i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		if (game->parameters[i].personal && text_equal(name, setting->name)) {
			int32_t value = 0;
			bool good = parser_setting(&reader->parser, setting, &value);
			reader->event.parameter = i;
			reader->event.value = (uint32_t)value;
			return good;
		}
	}
	return parser_fail(&reader->parser, "only handling can be set during play, not \"%.32s\"",
			   name);
}

static bool read_attack(struct replay_reader *reader) {
	return parser_seat(&reader->parser, reader->config.seat_count, &reader->event.target) &&
	       read_value(reader, "the number of rows", 1, MATCH_ATTACK_MAX);
}

static bool read_targeting(struct replay_reader *reader) {
	static const struct setting targetings = {"the aim", .choices = targeting_words};
	int32_t targeting = 0;
	if (!parser_setting(&reader->parser, &targetings, &targeting)) {
		return false;
	}
	reader->event.value = (uint32_t)targeting;
	return reader->parser.rest[0] == '\0' ||
	       parser_seat(&reader->parser, reader->config.seat_count, &reader->event.target);
}

static bool read_fate(struct replay_reader *reader) {
	return parser_number(&reader->parser, "the time in ms", 0, UINT32_MAX,
			     &reader->event.ended) &&
	       read_value(reader, "the score", 0, UINT32_MAX);
}

static const struct action {
	const char *word;
	enum match_event_kind kind;
	bool (*read)(struct replay_reader *reader); /* NULL if the word is all */
} actions[] = {
	{"charge", MATCH_CHARGE, read_charge},
	{"set", MATCH_ADJUST, read_adjust},
	{"attack", MATCH_ATTACK, read_attack},
	{"aim", MATCH_TARGETING, read_targeting},
	{"out", MATCH_OUT, read_fate},
	{"survived", MATCH_SURVIVED, read_fate},
	{"undo", MATCH_UNDO, NULL},
	{"redo", MATCH_REDO, NULL},
	{"suspend", MATCH_SUSPEND, NULL},
	{"abandon", MATCH_ABANDON, NULL},
};

static bool read_action(struct replay_reader *reader) {
	static const struct setting records = {.choices = record_words};
	const char *word = parser_word(&reader->parser);
	if (word[0] == '+' || word[0] == '-') {
		reader->event.kind = word[0] == '+' ? MATCH_PRESS : MATCH_RELEASE;
		return read_button(reader,
				   word[1] != '\0' ? word + 1 : parser_word(&reader->parser));
	}
	int32_t kind = 0;
	if (setting_parse(&records, word, &kind)) {
		return read_record(reader, kind);
	}
	for (size_t i = 0; i < ARRAY_LENGTH(actions); i++) {
		if (text_equal(word, actions[i].word)) {
			reader->event.kind = actions[i].kind;
			return actions[i].read == NULL || actions[i].read(reader);
		}
	}
	return parser_fail(&reader->parser, "\"%.24s\" is no event; write +BUTTON or -BUTTON",
			   word);
}

static bool read_event(struct replay_reader *reader) {
	reader->event = (struct match_event){0};
	return read_time(reader) &&
	       (!parser_at_number(&reader->parser) ||
		parser_seat(&reader->parser, reader->config.seat_count, &reader->event.seat)) &&
	       read_action(reader) && parser_finish_line(&reader->parser);
}

static bool read_checksum(struct replay_reader *reader) {
	const char *hex = read_hex(reader, sizeof(uint32_t));
	if (hex == NULL) {
		return false;
	}
	TEXT_SET(reader->checksum, "%s", hex);
	reader->checksum_line = reader->parser.lines.number;
	return parser_finish_line(&reader->parser);
}

static void read_end(struct replay_reader *reader) {
	if (!read_time(reader) || !parser_finish_line(&reader->parser)) {
		return;
	}
	reader->step = REPLAY_END;
	if (parser_next_line(&reader->parser)) {
		parser_fail(&reader->parser, "nothing may follow the \"end\" line");
	}
}

static void read_step(struct replay_reader *reader) {
	while (reader->parser.rest != NULL && !parser_at_number(&reader->parser)) {
		const char *word = parser_word(&reader->parser);
		if (text_equal(word, "end")) {
			read_end(reader);
			return;
		}
		if (!text_equal(word, "checksum")) {
			parser_fail(&reader->parser,
				    "a time in ms or \"end\" must start this line, not \"%.24s\"",
				    word);
			return;
		}
		if (!read_checksum(reader)) {
			return;
		}
		parser_next_line(&reader->parser);
	}
	if (reader->parser.rest == NULL) {
		parser_fail(&reader->parser,
			    "the \"end\" line is missing; the file may have been cut short");
	} else {
		read_event(reader);
	}
}

static bool check_step(struct replay_reader *reader) {
	if (reader->parser.problem.line != 0) {
		reader->step = REPLAY_FAILED;
	}
	return reader->step != REPLAY_FAILED;
}

static bool read_magic(struct parser *parser) {
	int64_t version = 0;
	bool has_line = parser_next_line(parser);
	const char *line = parser->lines.line;
	/* Another game's replay, in JSON, is one endless line. Its length is not what is wrong. */
	if (parser->lines.too_long && parser->lines.number == 1 && line[0] != '#' &&
	    strncasecmp(line, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) != 0) {
		parser->problem.line = 0;
	}
	if (!has_line || !text_equal(parser_word(parser), REPLAY_MAGIC)) {
		return parser_fail(parser, "this is no replay: one starts with \"%s %d\"",
				   REPLAY_MAGIC, REPLAY_VERSION);
	}
	if (!parser_number(parser, "the format's version", 1, INT32_MAX, &version)) {
		return false;
	}
	if (version > REPLAY_VERSION) {
		return parser_fail(parser, "format version %d needs a newer baudcade",
				   (int)version);
	}
	return parser_finish_line(parser);
}

bool replay_open(struct replay_reader *reader, lines_source *source, void *context) {
	struct match_config *config = &reader->config;
	memset(reader, 0, sizeof(*reader));
	reader->cut_at = TIME_NEVER;
	lines_init(&reader->parser.lines, source, context, REPLAY_SIZE_MAX);
	if (read_magic(&reader->parser) && match_config_read(config, &reader->parser)) {
		config->seat_count =
			(uint8_t)MAX(config->seat_count, match_config_least_seats(config));
		strip_config(config);
		reader->has_config = true;
		read_step(reader);
	}
	return check_step(reader);
}

/* Stands in for the first step that is too late, and leaves a negative `cut_at` to end there. */
static void apply_cut(struct replay_reader *reader) {
	bool ends = reader->step != REPLAY_EVENT && reader->cut_at != TIME_NEVER;
	if (reader->time > reader->cut_at || ends) {
		reader->step = REPLAY_EVENT;
		reader->event = (struct match_event){.kind = MATCH_SUSPEND};
		reader->time = reader->cut_at;
		reader->cut_at = -1;
	}
}

void replay_next(struct replay_reader *reader) {
	if (reader->cut_at < 0) {
		reader->step = REPLAY_END;
		return;
	}
	parser_next_line(&reader->parser);
	read_step(reader);
	check_step(reader);
	apply_cut(reader);
}

void replay_cut(struct replay_reader *reader, int64_t time) {
	reader->cut_at = time;
	apply_cut(reader);
}

struct replay_place replay_tell(const struct replay_reader *reader) {
	struct replay_place place = {reader->step,
				     reader->time,
				     reader->event,
				     reader->record,
				     reader->checksum_line,
				     .presses = reader->presses,
				     .problem = reader->parser.problem,
				     .lines = lines_tell(&reader->parser.lines)};
	TEXT_SET(place.checksum, "%s", reader->checksum);
	return place;
}

void replay_seek(struct replay_reader *reader, const struct replay_place *place,
		 lines_seeker *seek) {
	reader->step = place->step;
	reader->time = place->time;
	reader->event = place->event;
	reader->record = place->record;
	reader->checksum_line = place->checksum_line;
	TEXT_SET(reader->checksum, "%s", place->checksum);
	reader->presses = place->presses;
	reader->cut_at = TIME_NEVER;
	reader->parser.problem = place->problem;
	lines_seek(&reader->parser.lines, place->lines, seek);
}

bool replay_play_step(struct replay_reader *reader, struct match *match, int64_t until) {
	int64_t due = match_deadline(match);
	int64_t stop = MIN(reader->time, until);
	if (!match->over && (due <= stop || match->now < stop)) {
		match_advance(match, MIN(due, stop));
		return true;
	}
	if (reader->step != REPLAY_EVENT || (reader->time > until && !match->over)) {
		return false;
	}
	const struct match_event *event = &reader->event;
	if (event->kind == MATCH_PRESS && event->seat == reader->config.viewer) {
		reader->presses = reader->presses << 8 | (event->value + 1);
	}
	match_apply(match, event);
	replay_next(reader);
	return true;
}

void replay_verify(struct replay_reader *reader, const struct match *match) {
	char checksum[sizeof(reader->checksum)];
	TEXT_SET(checksum, "%08" PRIx32, match_checksum(match, match->config.viewer));
	if (reader->checksum_line != 0 && strcmp(checksum, reader->checksum) != 0) {
		parser_fail(&reader->parser,
			    "the game came out as %s, not %s; if you edited it, delete this line",
			    checksum, reader->checksum);
		reader->parser.problem.line = reader->checksum_line;
		reader->step = REPLAY_FAILED;
	}
}

void replay_finish(struct replay_reader *reader, struct match *match) {
	if (reader->step == REPLAY_END) {
		match_settle(match);
		replay_verify(reader, match);
	}
}

/* Writing. */

void replay_write_header(struct text *text, const struct match_config *config) {
	struct match_config stripped = *config;
	strip_config(&stripped);
	text_add(text, REPLAY_MAGIC " %d\n", REPLAY_VERSION);
	match_config_write(&stripped, text);
}

static void write_record(struct text *text, const struct record *record) {
	char hex[2 * RECORD_SIZE_MAX + 1];
	char *next = hex;
	for (int i = 0; i < record->size; i++) {
		*next++ = hex_digits[record->bytes[i] >> 4];
		*next++ = hex_digits[record->bytes[i] & 15];
	}
	*next = '\0';
	text_add(text, "%s %s", record_words[record->kind], hex);
}

static void write_action(struct text *text, const struct game *game,
			 const struct match_event *event) {
	for (size_t i = 0; i < ARRAY_LENGTH(actions); i++) {
		if (actions[i].kind == event->kind) {
			text_add(text, "%s", actions[i].word);
		}
	}
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		text_add(text, "%c%s", event->kind == MATCH_PRESS ? '+' : '-',
			 game->buttons[event->value].name);
		break;
	case MATCH_CHARGE:
		text_add(text, " %s %d", game->buttons[event->value].name, event->held_ms);
		break;
	case MATCH_ADJUST:
		text_add(text, " %s %" PRIu32, game->parameters[event->parameter].setting.name,
			 event->value);
		break;
	case MATCH_ATTACK:
		text_add(text, " %d %" PRIu32, event->target + 1, event->value);
		break;
	case MATCH_RECORD:
		write_record(text, event->record);
		break;
	case MATCH_TARGETING:
		text_add(text, " %s %d", targeting_words[event->value],
			 event->target % MATCH_SEATS_MAX + 1);
		break;
	case MATCH_OUT:
	case MATCH_SURVIVED:
		text_add(text, " %" PRId64 " %" PRIu32, event->ended, event->value);
		break;
	default: /* the word is all */
		break;
	}
}

void replay_write_event(struct text *text, const struct match *match,
			const struct match_event *event) {
	text_add(text, "%" PRId64 " ", match->now);
	if (event->seat != 0) {
		text_add(text, "%d ", event->seat + 1);
	}
	write_action(text, match->config.game, event);
	text_add(text, "\n");
}

void replay_write_end(struct text *text, const struct match *match) {
	text_add(text, "checksum %08" PRIx32 "\nend %" PRId64 "\n",
		 match_checksum(match, match->config.viewer), match->now);
}
