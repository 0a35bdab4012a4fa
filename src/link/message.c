#include "baudcade/link/message.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/name.h"
#include "baudcade/link/number.h"

#define FIELDS_MAX 8
#define NAME_MAX_LENGTH (NAME_SIZE - 1)

struct field {
	const char *name;
	uint8_t offset; /* of a uint32_t in struct message */
	uint8_t width;  /* in bytes on the wire */
};

struct schema {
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

static const struct schema schemas[MESSAGE_KINDS] = {
	/* Every protocol reads these numbers of a hello, and so can name another. It may add more.
	 */
	[MESSAGE_HELLO] = {"hello",
			   {FIELD(hello, protocol, 1), FIELD(hello, reserved, 4),
			    FIELD(hello, session, 4), FIELD(hello, peer, 4)},
			   MESSAGE_STREAM_MAX},
	[MESSAGE_STATUS] = {"status",
			    {TAG, FIELD(status, serial, 1), FIELD(status, heard, 1),
			     FIELD(status, shown, 1), FIELD(status, busy, 1),
			     FIELD(status, received, 2), FIELD(status, offset, 2),
			     FIELD(status, held, 1)},
			    MESSAGE_STREAM_MAX},
	[MESSAGE_CHECK] = {"check", {TAG, MATCH, FIELD(check, picture, 1), FIELD(check, crc, 4)}},
	[MESSAGE_PART] = {"part",
			  {TAG, MATCH, FIELD(part, picture, 1), FIELD(part, total, 1),
			   FIELD(part, index, 1)},
			  MESSAGE_PART_MAX},
	[MESSAGE_MOTION] = {"motion", {TAG, MATCH}, RECORD_MOTION_SIZE_MAX},

	[MESSAGE_MEMBER] = {"member",
			    {FIELD(member, index, 1), FIELD(member, state, 1),
			     FIELD(member, answer, 1), FIELD(member, rung, 1),
			     FIELD(member, you, 1), FIELD(member, lost, 1), FIELD(member, look, 1)},
			    NAME_MAX_LENGTH,
			    true},
	[MESSAGE_CONFIG] = {"config", {FIELD(config, first, 1)}, MESSAGE_TAIL_MAX, true},
	[MESSAGE_PROPOSAL] = {"proposal",
			      {FIELD(proposal, revision, 1), FIELD(proposal, entering, 1),
			       FIELD(proposal, version, 1)},
			      NAME_MAX_LENGTH,
			      true},
	[MESSAGE_ANSWER] = {"answer",
			    {FIELD(answer, revision, 1), FIELD(answer, kind, 1)},
			    MESSAGE_TAIL_MAX},
	[MESSAGE_START] = {"start",
			   {MATCH, SEAT, FIELD(start, next_round, 1), FIELD(start, elapsed, 4)}},
	[MESSAGE_RECORD] = {"record", {MATCH, SEAT, FIELD(record, kind, 1)}, RECORD_SIZE_MAX},
	[MESSAGE_ATTACK] = {"attack",
			    {MATCH, SEAT, FIELD(attack, target, 1), FIELD(attack, rows, 1),
			     FIELD(attack, number, 2), FIELD(attack, seen, 2)}},
	[MESSAGE_TARGETING] = {"aim",
			       {MATCH, SEAT, FIELD(targeting, target, 1),
				FIELD(targeting, kind, 1)}},
	[MESSAGE_OUT] = {"out",
			 {MATCH, SEAT, FIELD(out, survived, 1), FIELD(out, time, 4),
			  FIELD(out, score, 4)}},
	[MESSAGE_PAUSE] = {"pause", {MATCH, FIELD(pause, count, 2)}},
	[MESSAGE_QUIT] = {"quit",
			  {MATCH, FIELD(quit, desynced, 1), FIELD(quit, forfeit, 1),
			   FIELD(quit, time, 4)}},
	[MESSAGE_FIGURES] = {"figures", {MATCH, SEAT}, MESSAGE_TAIL_MAX, true},
	[MESSAGE_CLOCK] = {"clock", {MATCH, FIELD(clock, time, 4)}},
	[MESSAGE_GOODBYE] = {"goodbye"},
	[MESSAGE_JOIN] = {"join",
			  {FIELD(join, received, 4), FIELD(join, again, 1),
			   FIELD(join, key_high, 4), FIELD(join, key_low, 4)}},
	[MESSAGE_ACK] = {"ack", {FIELD(join, received, 4)}},
	[MESSAGE_CHECKSUM] = {"checksum",
			      {MATCH, FIELD(checksum, over, 1), FIELD(checksum, time, 4),
			       FIELD(checksum, value, 4)}},
	[MESSAGE_STEP] = {"step", {SEAT, FIELD(input, time, 2)}, MESSAGE_LEADS_MAX},
	[MESSAGE_INPUT] = {"input",
			   {SEAT, FIELD(input, time, 2), FIELD(input, button, 1),
			    FIELD(input, pressed, 1)}},
};

static uint32_t get_field(const struct message *message, const struct field *field) {
	uint32_t value;
	memcpy(&value, (const char *)message + field->offset, sizeof(value));
	return value;
}

void message_set_tail(struct message *message, const void *bytes, size_t size) {
	assert(size <= schemas[message->kind].tail_max);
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
	for (const struct field *field = schemas[message->kind].fields; field->name != NULL;
	     field++) {
		number_put(bytes + size, field->width, get_field(message, field));
		size += field->width;
	}
	memcpy(bytes + size, message->tail, message->size);
	return size + message->size;
}

bool message_decode(struct message *message, const uint8_t *bytes, size_t size) {
	if (size == 0 || bytes[0] >= MESSAGE_KINDS || schemas[bytes[0]].name == NULL) {
		return false;
	}
	memset(message, 0, sizeof(*message));
	message->kind = (enum message_kind)bytes[0];
	const struct schema *schema = &schemas[message->kind];
	size_t used = 1;
	for (const struct field *field = schema->fields; field->name != NULL; field++) {
		if (size - used < field->width) {
			return false;
		}
		uint32_t value = number_get(bytes + used, field->width);
		used += field->width;
		memcpy((char *)message + field->offset, &value, sizeof(value));
	}
	if (size - used > schema->tail_max) {
		return false;
	}
	message_set_tail(message, bytes + used, size - used);
	return true;
}

void message_describe(const struct message *message, struct text *text) {
	const struct schema *schema = &schemas[message->kind];
	text_add(text, "%s", schema->name);
	for (const struct field *field = schema->fields; field->name != NULL; field++) {
		text_add(text, " %s=%" PRIu32, field->name, get_field(message, field));
	}
	if (schema->tail_is_text) {
		char string[MESSAGE_TAIL_MAX + 1];
		message_get_text(message, string, sizeof(string));
		text_add(text, " \"%s\"", string);
		return;
	}
	for (size_t i = 0; i < message->size; i++) {
		text_add(text, "%s%02X", i == 0 ? " bytes=" : "", message->tail[i]);
	}
}
