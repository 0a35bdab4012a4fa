/*
 * Any lines as the Tetris Bot Protocol. Our bot is given each message, and each suggested move is
 * judged as an outside bot's would be. What is read is written, and then reads the same.
 */
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/tbp_json.h"
#include "baudcade/tbp/seat.h"
#include "baudcade/tbp/server.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool read_line(const char *line, size_t length, struct tbp_message *message) {
	char problem[TBP_PROBLEM_SIZE];
	struct text text = TEXT_IN(problem);
	bool good = tbp_json_read(line, length, message, &text);
	if (good == (text.length > 0)) {
		abort();
	}
	return good;
}

static void check_round_trip(const struct tbp_message *message) {
	char line[TBP_TEXT_SIZE];
	struct text text = TEXT_IN(line);
	struct tbp_message again;
	if (message->type != TBP_UNKNOWN && message->word[0] == '\0') {
		tbp_write(message, &text);
		if (text.cut || !read_line(line, text.length, &again) ||
		    again.type != message->type ||
		    !tbp_position_leads_to(&again.position, &message->position) ||
		    again.move_count != message->move_count) {
			abort();
		}
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static void *memory;
	static struct tbp_server server;
	if (memory == NULL &&
	    (!tbp_json_load() || (memory = malloc(match_memory_size())) == NULL)) {
		abort();
	}
	struct tbp_message message;
	struct tbp_message reply;
	tbp_server_init(&server, memory, GAME_RUNG(3), tbp_game()->rules->initial, 0, &reply);
	for (size_t start = 0; start < size;) {
		const uint8_t *end = memchr(bytes + start, '\n', size - start);
		size_t length = end != NULL ? (size_t)(end - bytes) - start : size - start;
		if (read_line((const char *)bytes + start, length, &message)) {
			check_round_trip(&message);
			struct tbp_question question = {server.rules, server.position};
			for (int i = 0; i < message.move_count; i++) {
				tbp_move_is_possible(&question, &message.moves[i]);
			}
			tbp_server_answer(&server, &message, &reply);
			if (reply.move_count > 0 &&
			    !tbp_move_is_possible(&question, &reply.moves[0])) {
				abort();
			}
		}
		start += length + 1;
	}
	return 0;
}
