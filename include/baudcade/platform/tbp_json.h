/* Reads the Tetris Bot Protocol's messages, with Jansson. */
#ifndef BAUDCADE_PLATFORM_TBP_JSON_H
#define BAUDCADE_PLATFORM_TBP_JSON_H

#include "baudcade/tbp/message.h"

#define TBP_PROBLEM_SIZE 200

/* Comes first, and loads the library. Returns false, having logged why. */
bool tbp_json_load(void);

/*
 * Takes any bytes. As the protocol asks, it ignores attributes that it does not know, and a type
 * that it does not know is TBP_UNKNOWN. So is a blank line.
 */
bool tbp_json_read(const char *line, size_t length, struct tbp_message *message,
		   struct text *problem);

#endif
