#include "baudcade/link/message.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/name.h"
#include "baudcade/link/number.h"

#define FIELDS_MAX 7
#define NAME_MAX_LENGTH (NAME_SIZE - 1)
#define NAMES_MAX_LENGTH MESSAGE_TAIL_MAX

struct field {
	const char *name;
	uint8_t offset; /* of a uint32_t in struct message */
	uint8_t width;  /* in bytes on the wire */
};

struct layout {
	const char *name;
	struct field fields[FIELDS_MAX + 1];
	uint8_t tail_max;
	bool tail_is_text;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof() takes none round a member. */
#define FIELD(kind, name, width) \
	{ #name, offsetof(struct message, kind.name), width }
/* NOLINTEND(bugprone-macro-parentheses) */
#define COMMON(name, width) \
	{ #name, offsetof(struct message, name), width }
#define TAG COMMON(tag, 2)
#define MATCH COMMON(match, 1)
#define SEAT COMMON(seat, 1)

static const struct layout layouts[MESSAGE_KINDS] = {
	/* A later protocol may add to a hello, and will still be told apart by its first number. */
	[MESSAGE_HELLO] = {"hello",
			   {FIELD(hello, protocol, 1), FIELD(hello, rules, 4),
			    FIELD(hello, session, 4), FIELD(hello, peer, 4)},
			   MESSAGE_STREAM_MAX},
	[MESSAGE_STATUS] = {"status",
			    {TAG, FIELD(status, serial, 1), FIELD(status, heard, 1),
			     FIELD(status, shown, 1), FIELD(status, busy, 1),
			     FIELD(status, received, 2), FIELD(status, offset, 2)},
			    MESSAGE_STREAM_MAX},
	[MESSAGE_SEAL] = {"seal", {TAG, MATCH, FIELD(seal, picture, 1), FIELD(seal, check, 4)}},
	[MESSAGE_PART] = {"part",
			  {TAG, MATCH, FIELD(part, picture, 1), FIELD(part, total, 1),
			   FIELD(part, index, 1)},
			  MESSAGE_PART_MAX},
	[MESSAGE_MOTION] = {"motion", {TAG, MATCH}, RECORD_MOTION_SIZE_MAX},

	[MESSAGE_MEMBER] = {"member",
			    {FIELD(member, index, 1), FIELD(member, state, 1),
			     FIELD(member, level, 1), FIELD(member, you, 1), FIELD(member, lost, 1),
			     FIELD(member, revision, 1)},
			    NAME_MAX_LENGTH,
			    true},
	[MESSAGE_LAYOUT] = {"layout", {FIELD(layout, first, 1)}, MESSAGE_TAIL_MAX, true},
	[MESSAGE_SETUP] = {"setup",
			   {FIELD(setup, revision, 1), FIELD(setup, entering, 1),
			    FIELD(setup, rules, 1), FIELD(setup, first_to, 1)},
			   NAME_MAX_LENGTH,
			   true},
	[MESSAGE_START] = {"start",
			   {MATCH, SEAT, FIELD(start, seed, 4), FIELD(start, next_round, 1),
			    FIELD(start, elapsed, 4)},
			   NAMES_MAX_LENGTH,
			   true},
	[MESSAGE_RECORD] = {"record", {MATCH, SEAT, FIELD(record, kind, 1)}, RECORD_SIZE_MAX},
	[MESSAGE_ATTACK] = {"attack",
			    {MATCH, SEAT, FIELD(attack, target, 1), FIELD(attack, rows, 1),
			     FIELD(attack, number, 2), FIELD(attack, seen, 2)}},
	[MESSAGE_AIM] = {"aim", {MATCH, SEAT, FIELD(aim, target, 1), FIELD(aim, kind, 1)}},
	[MESSAGE_OUT] = {"out",
			 {MATCH, SEAT, FIELD(out, survived, 1), FIELD(out, time, 4),
			  FIELD(out, score, 4)}},
	[MESSAGE_PAUSE] = {"pause", {MATCH, FIELD(pause, count, 2)}},
	[MESSAGE_QUIT] = {"quit", {MATCH}},
	[MESSAGE_STEP] = {"step", {FIELD(input, ms, 1)}},
	[MESSAGE_INPUT] = {"input",
			   {FIELD(input, ms, 1), FIELD(input, button, 1),
			    FIELD(input, pressed, 1)}},
};

static uint32_t get_field(const struct message *message, const struct field *field) {
	uint32_t value;
	memcpy(&value, (const char *)message + field->offset, sizeof(value));
	return value;
}

void message_set_tail(struct message *message, const void *bytes, size_t size) {
	assert(size <= layouts[message->kind].tail_max);
	memcpy(message->tail, bytes, size);
	message->size = (uint8_t)size;
}

void message_get_text(const struct message *message, char *string, size_t size) {
	text_set(string, size, "%.*s", message->size, (const char *)message->tail);
	text_make_printable(string);
}

size_t message_encode(const struct message *message, uint8_t bytes[MESSAGE_SIZE_MAX]) {
	size_t size = 0;
	bytes[size++] = (uint8_t)message->kind;
	for (const struct field *field = layouts[message->kind].fields; field->name != NULL;
	     field++) {
		number_put(bytes + size, field->width, get_field(message, field));
		size += field->width;
	}
	memcpy(bytes + size, message->tail, message->size);
	return size + message->size;
}

bool message_decode(struct message *message, const uint8_t *bytes, size_t size) {
	if (size == 0 || bytes[0] >= MESSAGE_KINDS || layouts[bytes[0]].name == NULL) {
		return false;
	}
	memset(message, 0, sizeof(*message));
	message->kind = (enum message_kind)bytes[0];
	const struct layout *layout = &layouts[message->kind];
	size_t used = 1;
	for (const struct field *field = layout->fields; field->name != NULL; field++) {
		if (size - used < field->width) {
			return false;
		}
		uint32_t value = number_get(bytes + used, field->width);
		used += field->width;
		memcpy((char *)message + field->offset, &value, sizeof(value));
	}
	if (size - used > layout->tail_max) {
		return false;
	}
	message_set_tail(message, bytes + used, size - used);
	return true;
}

void message_describe(const struct message *message, struct text *text) {
	const struct layout *layout = &layouts[message->kind];
	text_add(text, "%s", layout->name);
	for (const struct field *field = layout->fields; field->name != NULL; field++) {
		text_add(text, " %s=%" PRIu32, field->name, get_field(message, field));
	}
	if (layout->tail_is_text) {
		char string[MESSAGE_TAIL_MAX + 1];
		message_get_text(message, string, sizeof(string));
		text_add(text, " \"%s\"", string);
		return;
	}
	for (size_t i = 0; i < message->size; i++) {
		text_add(text, "%s%02X", i == 0 ? " bytes=" : "", message->tail[i]);
	}
}
