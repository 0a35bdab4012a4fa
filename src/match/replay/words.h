/* Taking a replay's lines apart. Whatever returns false has put the cause in the reader. */
#ifndef MATCH_REPLAY_WORDS_H
#define MATCH_REPLAY_WORDS_H

#include "baudcade/match/replay.h"

/* Blames the current line, unless an earlier fault stands. Returns false. */
bool words_fail(struct replay_reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Moves to the next line that is neither blank nor a comment. False at the end, too. */
bool words_next_line(struct replay_reader *reader);

char *words_next(struct replay_reader *reader);

/* Each reads the next word. `what` names it in the message. */
bool words_number(struct replay_reader *reader, const char *what, int64_t min, int64_t max,
		  int64_t *number);
bool words_setting(struct replay_reader *reader, const struct setting *setting, int32_t *value);
bool words_seat(struct replay_reader *reader, uint8_t *seat);

/* Checks that nothing is left of the line. */
bool words_finish_line(struct replay_reader *reader);

/* Reads the step that starts on the current line, or fails if the file has ended. */
void words_read_step(struct replay_reader *reader);

#endif
