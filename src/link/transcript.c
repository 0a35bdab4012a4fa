#include "baudcade/link/transcript.h"

#include <inttypes.h>

#define LINE_SIZE 512
#define HALF_ROW_CELLS 5
#define INDENT "    "

static void print_frame(struct transcript *transcript, const uint8_t *well) {
	char line[LINE_SIZE];
	TEXT_SET(line, "frame cleared=%d height=%d", well[WIRE_HALF_ROWS], wire_well_height(well));
	transcript->print(transcript->context, line);
	for (int y = wire_well_height(well) - 1; y >= 0; y--) {
		struct text text = TEXT_IN(line);
		text_add(&text, INDENT "%2d ", y);
		uint32_t row = (uint32_t)well[2 * y] << HALF_ROW_CELLS | well[2 * y + 1];
		for (int bit = 2 * HALF_ROW_CELLS - 1; bit >= 0; bit--) {
			text_add(&text, "%c", (row & BIT(bit)) != 0 ? '#' : '.');
		}
		text_add(&text, " %02X %02X", well[2 * y], well[2 * y + 1]);
		transcript->print(transcript->context, line);
	}
}

static void print_message(struct transcript *transcript, const char *indent,
			  const struct message *message) {
	char line[LINE_SIZE];
	struct text text = TEXT_IN(line);
	text_add(&text, "%s", indent);
	message_describe(message, &text);
	transcript->print(transcript->context, line);
}

static void print_carried(void *context, const struct message *message) {
	print_message(context, INDENT, message);
}

/* A sender that is not busy has no message half sent, so that is where a stream can be joined. */
static void follow_stream(struct transcript *transcript, const struct message *status) {
	bool fresh = !transcript->following || transcript->tag != status->tag;
	if (status->status.busy == 0 || (fresh && status->status.offset == 0)) {
		stream_reset(&transcript->stream);
		transcript->stream.received = (uint16_t)status->status.offset;
		transcript->following = true;
		transcript->tag = status->tag;
	} else if (fresh) {
		return;
	}
	stream_read(&transcript->stream, status, print_carried, transcript);
}

static void print_rubbish(struct transcript *transcript, const struct reading *reading) {
	char line[LINE_SIZE];
	struct text text = TEXT_IN(line);
	size_t shown = MIN(reading->size, READER_SAMPLE_MAX);
	text_add(&text, "bad %s, %zu byte%s:", reading->kind == READ_BAD_FRAME ? "frame" : "packet",
		 reading->size, reading->size == 1 ? "" : "s");
	char chars[READER_SAMPLE_MAX + 1] = "";
	size_t printable = 0;
	for (size_t i = 0; i < shown; i++) {
		uint8_t byte = reading->bytes[i];
		bool plain = byte >= ' ' && byte <= '~';
		text_add(&text, " %02X", byte);
		chars[i] = (char)(plain ? byte : '.');
		printable += plain;
	}
	text_add(&text, "%s", shown < reading->size ? " ..." : "");
	if (2 * printable > shown) {
		text_add(&text, " \"%s\"", chars);
	}
	transcript->print(transcript->context, line);
}

static void on_reading(void *context, const struct reading *reading) {
	struct transcript *transcript = context;
	transcript->counts[reading->kind]++;
	if (reading->kind == READ_FRAME) {
		print_frame(transcript, reading->bytes);
	} else if (reading->kind == READ_GREETING) {
		transcript->print(transcript->context, "greeting");
	} else if (reading->kind != READ_MESSAGE) {
		print_rubbish(transcript, reading);
	} else {
		print_message(transcript, "", reading->message);
		if (reading->message->kind == MESSAGE_STATUS) {
			follow_stream(transcript, reading->message);
		}
	}
}

void transcript_init(struct transcript *transcript, void (*print)(void *context, const char *line),
		     void *context) {
	*transcript = (struct transcript){.print = print, .context = context};
	reader_init(&transcript->reader, on_reading, transcript);
}

void transcript_finish(struct transcript *transcript) {
	reader_flush(&transcript->reader);
	const uint64_t *counts = transcript->counts;
	char line[LINE_SIZE];
	TEXT_SET(line,
		 "total frames=%" PRIu64 " greetings=%" PRIu64 " packets=%" PRIu64
		 " bad_frames=%" PRIu64 " bad_packets=%" PRIu64,
		 counts[READ_FRAME], counts[READ_GREETING], counts[READ_MESSAGE],
		 counts[READ_BAD_FRAME], counts[READ_BAD_MESSAGE]);
	transcript->print(transcript->context, line);
}
