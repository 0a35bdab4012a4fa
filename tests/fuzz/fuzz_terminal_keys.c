/* Whatever a terminal sends, only real keys come out, and Ctrl+C still quits. */
#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "../../src/platform/display/terminal/key_parser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void on_key(void *context, enum key_action action, uint16_t code) {
	bool is_key = action == ACTION_PRESS || action == ACTION_RELEASE;
	if (code >= KEY_CNT || is_key != (code != 0)) {
		abort();
	}
	*(enum key_action *)context = action;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	enum key_action last = ACTION_RELEASE;
	struct key_parser parser = {.act = on_key, .context = &last};
	for (size_t i = 0; i < size; i++) {
		key_parser_feed(&parser, data[i]);
		if (data[i] == '\033' && i % 4 == 0) {
			key_parser_pause(&parser);
		}
	}
	last = ACTION_RELEASE;
	key_parser_feed(&parser, '\003');
	if (last != ACTION_QUIT) {
		abort();
	}
	return 0;
}
