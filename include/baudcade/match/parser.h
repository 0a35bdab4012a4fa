/*
 * Takes the lines of a config or a replay apart, a word at a time. Whatever returns false has put
 * the cause in `problem`, and the first cause stands.
 */
#ifndef BAUDCADE_MATCH_PARSER_H
#define BAUDCADE_MATCH_PARSER_H

#include "baudcade/base/lines.h"
#include "baudcade/match/config.h"

struct parser {
	struct config_problem problem; /* its line is 0 while there is none */
	char *rest;                    /* of the line being read; NULL at the end */
	struct lines lines;
};

/* Blames the current line, or the given one. Both return false. */
bool parser_fail(struct parser *parser, const char *format, ...) PRINTF_LIKE(2);
bool parser_fail_at(struct parser *parser, int line, const char *cause);

/* Moves to the next line that is neither blank nor a comment. False at the end, too. */
bool parser_next_line(struct parser *parser);

/* Checks that nothing is left of the line. */
bool parser_finish_line(struct parser *parser);

bool parser_at_number(const struct parser *parser);
bool parser_at_word(const struct parser *parser, const char *word);

/* Each reads the next word. `what` names it in the message. */
char *parser_word(struct parser *parser);
bool parser_number(struct parser *parser, const char *what, int64_t min, int64_t max,
		   int64_t *number);
bool parser_setting(struct parser *parser, const struct setting *setting, int32_t *value);
bool parser_seat(struct parser *parser, int seat_count, uint8_t *seat);

#endif
