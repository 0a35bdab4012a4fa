/* The lines of a replay from its first event to its end. */
#include <inttypes.h>
#include <string.h>

#include "baudcade/games/list.h"
#include "words.h"

static const char hex_digits[] = "0123456789abcdef";

static bool read_time(struct replay_reader *reader) {
	int64_t time = 0;
	if (!words_number(reader, "the time in ms", 0, REPLAY_TIME_MAX, &time)) {
		return false;
	}
	if (time < reader->time) {
		return words_fail(reader, "time goes back, from %" PRId64 " to %" PRId64,
				  reader->time, time);
	}
	reader->time = time;
	return true;
}

static bool read_value(struct replay_reader *reader, const char *what, int64_t min, int64_t max) {
	int64_t value = 0;
	bool good = words_number(reader, what, min, max, &value);
	reader->event.value = (uint32_t)value;
	return good;
}

static bool read_button(struct replay_reader *reader, const char *name) {
	const struct game *game = reader->plan.game;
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
	return words_fail(reader, "%s has no button \"%.24s\"; use %s", game->title, name, names);
}

/* Reads the next word, in lower case, if it is at most so many bytes in hexadecimal. */
static const char *read_hex(struct replay_reader *reader, size_t most) {
	char *hex = words_next(reader);
	text_make_lower(hex);
	size_t length = strlen(hex);
	if (length % 2 != 0 || length > 2 * most || strspn(hex, hex_digits) != length) {
		words_fail(reader, "\"%.24s\" is not up to %d bytes in hexadecimal", hex,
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
	bool good = read_button(reader, words_next(reader)) &&
		    words_number(reader, "the time held in ms", 0, MATCH_CHARGE_MS_MAX, &ms);
	reader->event.held_ms = (uint16_t)ms;
	return good;
}

static bool read_attack(struct replay_reader *reader) {
	return words_seat(reader, &reader->event.target) &&
	       read_value(reader, "the number of rows", 1, MATCH_ATTACK_MAX);
}

static bool read_aim(struct replay_reader *reader) {
	static const struct setting aims = {"the aim", .choices = replay_aim_words};
	int32_t aim = 0;
	if (!words_setting(reader, &aims, &aim)) {
		return false;
	}
	reader->event.value = (uint32_t)aim;
	return reader->rest[0] == '\0' || words_seat(reader, &reader->event.target);
}

static bool read_fate(struct replay_reader *reader) {
	return words_number(reader, "the time in ms", 0, UINT32_MAX, &reader->event.ended) &&
	       read_value(reader, "the score", 0, UINT32_MAX);
}

static const struct action {
	const char *word;
	enum match_event_kind kind;
	bool (*read)(struct replay_reader *reader); /* NULL if the word is all */
} actions[] = {
	{"charge", MATCH_CHARGE, read_charge},
	{"attack", MATCH_ATTACK, read_attack},
	{"aim", MATCH_AIM, read_aim},
	{"out", MATCH_OUT, read_fate},
	{"survived", MATCH_SURVIVED, read_fate},
	{"undo", MATCH_UNDO, NULL},
	{"suspend", MATCH_SUSPEND, NULL},
	{"abandon", MATCH_ABANDON, NULL},
};

static bool read_action(struct replay_reader *reader) {
	static const struct setting records = {.choices = replay_record_words};
	const char *word = words_next(reader);
	if (word[0] == '+' || word[0] == '-') {
		reader->event.kind = word[0] == '+' ? MATCH_PRESS : MATCH_RELEASE;
		return read_button(reader, word[1] != '\0' ? word + 1 : words_next(reader));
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
	return words_fail(reader, "\"%.24s\" is no event; write +BUTTON or -BUTTON", word);
}

static bool at_number(const struct replay_reader *reader) {
	return reader->rest[0] >= '0' && reader->rest[0] <= '9';
}

static bool read_event(struct replay_reader *reader) {
	reader->event = (struct match_event){0};
	return read_time(reader) &&
	       (!at_number(reader) || words_seat(reader, &reader->event.seat)) &&
	       read_action(reader) && words_finish_line(reader);
}

static bool read_checksum(struct replay_reader *reader) {
	const char *hex = read_hex(reader, sizeof(uint32_t));
	if (hex == NULL) {
		return false;
	}
	TEXT_SET(reader->checksum, "%s", hex);
	reader->checksum_line = reader->lines.number;
	return words_finish_line(reader);
}

static void read_end(struct replay_reader *reader) {
	if (!read_time(reader) || !words_finish_line(reader)) {
		return;
	}
	reader->step = REPLAY_END;
	if (words_next_line(reader)) {
		words_fail(reader, "nothing may follow the \"end\" line");
	}
}

void words_read_step(struct replay_reader *reader) {
	while (reader->rest != NULL && !at_number(reader)) {
		const char *word = words_next(reader);
		if (text_equal(word, "end")) {
			read_end(reader);
			return;
		}
		if (!text_equal(word, "checksum")) {
			words_fail(reader,
				   "a time in ms or \"end\" must start this line, not \"%.24s\"",
				   word);
			return;
		}
		if (!read_checksum(reader)) {
			return;
		}
		words_next_line(reader);
	}
	if (reader->rest == NULL) {
		words_fail(reader, "the \"end\" line is missing; the file may have been cut short");
	} else {
		read_event(reader);
	}
}

void replay_next(struct replay_reader *reader) {
	words_next_line(reader);
	words_read_step(reader);
}

void replay_verify(struct replay_reader *reader, const struct match *match) {
	char checksum[sizeof(reader->checksum)];
	TEXT_SET(checksum, "%08" PRIx32, match_checksum(match, match->plan.viewer));
	if (reader->checksum_line != 0 && strcmp(checksum, reader->checksum) != 0) {
		words_fail(reader,
			   "the game came out as %s, not %s; if you edited it, delete this line",
			   checksum, reader->checksum);
		reader->problem_line = reader->checksum_line;
	}
}
