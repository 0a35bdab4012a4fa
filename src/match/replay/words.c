#include "words.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

bool words_fail(struct replay_reader *reader, const char *format, ...) {
	if (reader->step == REPLAY_FAILED) {
		return false;
	}
	reader->step = REPLAY_FAILED;
	reader->problem_line = MAX(reader->lines.number, 1);
	struct text text = TEXT_IN(reader->problem);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	return false;
}

bool words_next_line(struct replay_reader *reader) {
	do {
		reader->rest = lines_next(&reader->lines);
	} while (reader->rest != NULL && (reader->rest[0] == '\0' || reader->rest[0] == '#'));
	/* Another game's replay, in JSON, is one endless line. Its length is not what is wrong. */
	if (reader->lines.too_long && reader->lines.number == 1 && reader->lines.line[0] != '#' &&
	    strncasecmp(reader->lines.line, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) != 0) {
		return false;
	}
	if (reader->lines.fault[0] != '\0') {
		return words_fail(reader, "%s", reader->lines.fault);
	}
	return reader->rest != NULL;
}

char *words_next(struct replay_reader *reader) {
	return text_next_word(&reader->rest);
}

bool words_number(struct replay_reader *reader, const char *what, int64_t min, int64_t max,
		  int64_t *number) {
	const char *word = words_next(reader);
	return text_to_number(word, min, max, number) ||
	       words_fail(reader, "%s cannot be \"%.24s\"; use %" PRId64 " to %" PRId64, what, word,
			  min, max);
}

bool words_setting(struct replay_reader *reader, const struct setting *setting, int32_t *value) {
	const char *word = words_next(reader);
	if (setting_parse(setting, word, value)) {
		return true;
	}
	char allowed[96];
	struct text text = TEXT_IN(allowed);
	setting_format_allowed(setting, &text);
	return words_fail(reader, "%s cannot be \"%.24s\"; use %s", setting->name, word, allowed);
}

bool words_seat(struct replay_reader *reader, uint8_t *seat) {
	int64_t number = 0;
	if (!words_number(reader, "the seat", 1, reader->plan.seat_count, &number)) {
		return false;
	}
	*seat = (uint8_t)(number - 1);
	return true;
}

bool words_finish_line(struct replay_reader *reader) {
	if (reader->rest[0] == '#') {
		return words_fail(reader, "a comment needs a line of its own");
	}
	return reader->rest[0] == '\0' ||
	       words_fail(reader, "\"%.24s\" is one word too many", words_next(reader));
}
