/* Whatever a terminal sends, only real keys and characters come out, and Ctrl+C gets through. */
#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "../../src/platform/display/terminal/key_parser.h"
#include "baudcade/base/unicode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct terminfo terminfo = {
	.key_count = 4,
	.keys = {{"\033[[A", KEY_F1},
		 {"\033[3$", KEY_DELETE},
		 {"\033\t", KEY_TAB},
		 {"\033?p", KEY_KP0}},
};

static void on_event(void *context, const struct terminal_event *event) {
	bool is_key = event->kind <= TERMINAL_RELEASE;
	if (event->code >= KEY_CNT || event->twin >= KEY_CNT ||
	    is_key != (event->code != 0 || event->character != 0) ||
	    (event->kind == TERMINAL_PRESS && event->code == 0) ||
	    (event->character != 0 && unicode_is_control(event->character))) {
		abort();
	}
	*(struct terminal_event *)context = *event;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	struct terminal_event last;
	struct key_parser parser = {&terminfo, on_event, &last};
	for (size_t i = 0; i < size; i++) {
		key_parser_feed(&parser, data[i]);
		if (data[i] == '\033' && i % 4 == 0) {
			key_parser_pause(&parser);
		}
	}
	last = (struct terminal_event){0};
	key_parser_feed(&parser, '\003');
	if (last.code != KEY_C || !last.control) {
		abort();
	}
	return 0;
}
