#include "tbp_bot.h"

#include <stdio.h>
#include <stdlib.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/tbp_json.h"
#include "baudcade/tbp/server.h"

static bool send_reply(const struct tbp_message *reply) {
	char line[TBP_TEXT_SIZE];
	struct text text = TEXT_IN(line);
	if (reply->type != TBP_UNKNOWN) {
		tbp_write(reply, &text);
	}
	return fputs(line, stdout) >= 0 && fflush(stdout) == 0;
}

/* A length beyond TBP_LINE_MAX is that of a line that was cut. Returns false at the end. */
static bool read_line(char line[TBP_LINE_MAX], size_t *length) {
	int byte = 0;
	for (*length = 0; (byte = getchar()) != EOF && byte != '\n';) {
		if (*length < TBP_LINE_MAX) {
			line[*length] = (char)byte;
		}
		*length += *length <= TBP_LINE_MAX;
	}
	return byte != EOF || *length > 0;
}

/* The protocol has no way to refuse a message, so a bad one is logged and passed over. */
static void serve(struct tbp_server *server, struct tbp_message *reply) {
	char line[TBP_LINE_MAX];
	size_t length = 0;
	for (long number = 1; send_reply(reply) && read_line(line, &length); number++) {
		struct tbp_message message;
		char problem[TBP_PROBLEM_SIZE];
		struct text text = TEXT_IN(problem);
		const char *fault = problem;
		reply->type = TBP_UNKNOWN;
		if (length > TBP_LINE_MAX) {
			text_add(&text, "a line may have %d KiB at most", TBP_LINE_MAX / 1024);
		} else if (tbp_json_read(line, length, &message, &text)) {
			if (message.type == TBP_QUIT) {
				return;
			}
			fault = tbp_server_answer(server, &message, reply);
		}
		if (fault != NULL) {
			log_error("line %ld: %s", number, fault);
		}
	}
}

int tbp_bot_run(int rung, int rules, uint32_t seed) {
	if (!tbp_json_load()) {
		return EXIT_FAILURE;
	}
	void *memory = calloc(1, match_memory_size());
	if (memory == NULL) {
		log_error("there is not enough memory for the bot");
		return EXIT_FAILURE;
	}
	struct tbp_server server;
	struct tbp_message reply;
	tbp_server_init(&server, memory, rung, rules, seed, &reply);
	serve(&server, &reply);
	free(memory);
	return EXIT_SUCCESS;
}
