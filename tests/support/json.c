#include "support/json.h"

#include "baudcade/base/text.h"
#include "support/test.h"

/* The summary's strings have no brackets or commas in them. */
static size_t value_length(const char *value) {
	size_t length = 0;
	for (int depth = 0; value[length] != '\0'; length++) {
		char c = value[length];
		depth += (c == '[' || c == '{') - (c == ']' || c == '}');
		if (depth < 0 || (depth == 0 && c == ',')) {
			break;
		}
	}
	return length;
}

const char *json_value(const char *json, const char *key, char *buffer, size_t size) {
	char label[64];
	TEXT_SET(label, "\"%s\":", key);
	assert_contains(json, label);
	const char *value = strstr(json, label) + strlen(label);
	int quote = value[0] == '"';
	text_set(buffer, size, "%.*s", (int)value_length(value) - 2 * quote, value + quote);
	return buffer;
}
