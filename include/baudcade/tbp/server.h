/*
 * Our own bot behind the protocol. It plays each position in a match of its own, with the same eyes
 * and buttons as ever, and suggests the move that it made there.
 */
#ifndef BAUDCADE_TBP_SERVER_H
#define BAUDCADE_TBP_SERVER_H

#include "baudcade/match/match.h"
#include "baudcade/tbp/message.h"

struct tbp_server {
	int rung;
	int rules;
	uint32_t seed;
	bool calculating; /* between start and stop */
	struct tbp_position position;
	struct match match;
	int64_t bot_due;
};

/* The memory is match_memory_size() bytes, and the rules suit the protocol. `reply` greets. */
void tbp_server_init(struct tbp_server *server, void *memory, int rung, int rules, uint32_t seed,
		     struct tbp_message *reply);

/*
 * Takes any message that was read. The reply is of type TBP_UNKNOWN if there is none. Returns what
 * was wrong with the message, or NULL.
 */
const char *tbp_server_answer(struct tbp_server *server, const struct tbp_message *message,
			      struct tbp_message *reply);

#endif
