/* The messages of the Tetris Bot Protocol, in both directions. platform/tbp_json.h reads them. */
#ifndef BAUDCADE_TBP_MESSAGE_H
#define BAUDCADE_TBP_MESSAGE_H

#include "baudcade/base/text.h"
#include "baudcade/tbp/position.h"

#define TBP_MOVES_MAX 64   /* any that a bot likes less are not read */
#define TBP_TEXT_SIZE 8192 /* holds any message that is written */
#define TBP_LINE_MAX 65536 /* the longest that is read, in bytes */

enum tbp_type {
	/* From a frontend. */
	TBP_RULES,
	TBP_START,
	TBP_STOP,
	TBP_SUGGEST,
	TBP_PLAY,
	TBP_NEW_PIECE,
	TBP_QUIT,
	/* From a bot. */
	TBP_INFO,
	TBP_READY,
	TBP_ERROR,
	TBP_SUGGESTION,
	TBP_UNKNOWN,
};

struct tbp_message {
	enum tbp_type type;
	char word[48]; /* printable: the rule set or "" in rules, info's name, or error's reason */
	struct tbp_position position; /* in start */
	struct tbp_extras extras;     /* in suggest */
	char piece;                   /* in new_piece */
	int move_count;               /* in suggestion, and 1 in play */
	struct tbp_move moves[TBP_MOVES_MAX];
};

/* Each ends with NULL. */
extern const char *const tbp_type_words[];
extern const char *const tbp_orientation_words[];
extern const char *const tbp_spin_words[];

extern const char *const tbp_extra_keys[TBP_EXTRAS];

/* Adds one line. The message's word is one of ours, which JSON need not escape. */
void tbp_write(const struct tbp_message *message, struct text *text);

#endif
