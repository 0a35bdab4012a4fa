#include "baudcade/match/parser.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

bool parser_fail_at(struct parser *parser, int line, const char *cause) {
	if (parser->problem.line == 0) {
		parser->problem.line = MAX(line, 1);
		TEXT_SET(parser->problem.cause, "%s", cause);
	}
	return false;
}

bool parser_fail(struct parser *parser, const char *format, ...) {
	char cause[sizeof(parser->problem.cause)];
	struct text text = TEXT_IN(cause);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	return parser_fail_at(parser, parser->lines.number, cause);
}

bool parser_next_line(struct parser *parser) {
	do {
		parser->rest = lines_next(&parser->lines);
	} while (parser->rest != NULL && (parser->rest[0] == '\0' || parser->rest[0] == '#'));
	return parser->lines.fault[0] != '\0' ? parser_fail(parser, "%s", parser->lines.fault)
					      : parser->rest != NULL;
}

bool parser_finish_line(struct parser *parser) {
	if (parser->rest[0] == '#') {
		return parser_fail(parser, "a comment needs a line of its own");
	}
	return parser->rest[0] == '\0' ||
	       parser_fail(parser, "\"%.24s\" is one word too many", parser_word(parser));
}

bool parser_at_number(const struct parser *parser) {
	return parser->rest[0] >= '0' && parser->rest[0] <= '9';
}

bool parser_at_word(const struct parser *parser, const char *word) {
	size_t length = strlen(word);
	return strcspn(parser->rest, " \t") == length &&
	       strncasecmp(parser->rest, word, length) == 0;
}

char *parser_word(struct parser *parser) {
	return text_next_word(&parser->rest);
}

bool parser_number(struct parser *parser, const char *what, int64_t min, int64_t max,
		   int64_t *number) {
	const char *word = parser_word(parser);
	return text_to_number(word, min, max, number) ||
	       parser_fail(parser, "%s cannot be \"%.24s\"; use %" PRId64 " to %" PRId64, what,
			   word, min, max);
}

bool parser_setting(struct parser *parser, const struct setting *setting, int32_t *value) {
	const char *word = parser_word(parser);
	if (setting_parse(setting, word, value)) {
		return true;
	}
	char allowed[96];
	struct text text = TEXT_IN(allowed);
	setting_format_allowed(setting, &text);
	return parser_fail(parser, "%s cannot be \"%.24s\"; use %s", setting->name, word, allowed);
}

bool parser_seat(struct parser *parser, int seat_count, uint8_t *seat) {
	int64_t number = 1;
	bool good = parser_number(parser, "the seat", 1, seat_count, &number);
	*seat = good ? (uint8_t)(number - 1) : 0;
	return good;
}
