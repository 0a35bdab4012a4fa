/* The examples of docs/protocol.md: each must read as the page says, and be what we would send. */
#include <stdio.h>
#include <stdlib.h>

#include "baudcade/link/transcript.h"
#include "support/test.h"

#define OPENING "```text\n"
#define EXAMPLES_AT_LEAST 8

struct example {
	size_t size, sent_size;
	uint8_t bytes[256];
	uint8_t sent[256];
};

static void print(void *text, const char *line) {
	text_add(text, "%s\n", line);
}

static void send_again(void *context, const struct reading *reading) {
	struct example *example = context;
	uint8_t *next = example->sent + example->sent_size;
	if (reading->kind == READ_FRAME) {
		wire_make_frame(reading->bytes, next);
		example->sent_size += WIRE_FRAME_SIZE;
	} else if (reading->kind == READ_GREETING) {
		memcpy(next, wire_greeting, sizeof(wire_greeting));
		example->sent_size += sizeof(wire_greeting);
	} else if (reading->kind == READ_MESSAGE) {
		example->sent_size += wire_pack(reading->message, next);
	} else {
		memcpy(next, reading->bytes, reading->size);
		example->sent_size += reading->size;
	}
}

static void check(char *hex, const char *lines) {
	struct example example = {0};
	while (*hex != '\0') {
		assert_true(example.size < sizeof(example.bytes));
		example.bytes[example.size++] = (uint8_t)strtoul(hex, &hex, 16);
	}
	char printed[2048];
	struct text text = TEXT_IN(printed);
	static struct transcript transcript;
	struct reader reader;
	transcript_init(&transcript, print, &text);
	reader_init(&reader, send_again, &example);
	for (size_t i = 0; i < example.size; i++) {
		reader_take(&transcript.reader, 0, example.bytes[i]);
		reader_take(&reader, 0, example.bytes[i]);
	}
	assert_string_equal(printed, lines);
	assert_int_equal(example.sent_size, example.size);
	assert_memory_equal(example.sent, example.bytes, example.size);
}

/* Ends the string at the mark, and returns what follows that. */
static char *cut(char *string, const char *mark) {
	char *place = strstr(string, mark);
	assert_non_null(place);
	*place = '\0';
	return place + strlen(mark);
}

TEST(every_example_is_true) {
	static char page[32768];
	FILE *file = fopen("docs/protocol.md", "r");
	assert_non_null(file);
	assert_in_range(fread(page, 1, sizeof(page), file), 1, sizeof(page) - 1);
	fclose(file);
	int count = 0;
	for (char *rest = page; strstr(rest, OPENING) != NULL; count++) {
		char *hex = cut(rest, OPENING);
		char *lines = cut(hex, "\n\n");
		rest = cut(lines, "```");
		check(hex, lines);
	}
	assert_true(count >= EXAMPLES_AT_LEAST);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_example_is_true),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
