/*
 * Any bytes on the cable, at a whole console and at the sniffer. The first byte picks the scene. In
 * the rest, ESCAPE and one more byte let time pass, or give the bytes behind them a true CRC and
 * the session's tag, which chance would never find.
 */
#include <stdlib.h>
#include <string.h>

#include "../../src/link/sender.h"
#include "baudcade/link/transcript.h"
#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"

#define ESCAPE 0x7f
#define WAIT 0x80 /* from here up, the byte after ESCAPE is a time; below, a message's size */
#define WAIT_UNIT_MS 10
#define RUN_MS_MAX 5000

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum scene {
	SCENE_TITLE,
	SCENE_CALLING,
	SCENE_LOBBY,
	SCENE_STACK,
	SCENE_TANKS,
	SCENES
};

static struct transcript transcript;

static void check_line(void *unused, const char *line) {
	(void)unused;
	for (; *line != '\0'; line++) {
		if (*line < ' ' || *line > '~') {
			abort();
		}
	}
}

/* The second console brings the first that far, and is then switched off. */
static struct cable_pair *set_scene(enum scene scene) {
	struct cable_pair *pair = cable_pair_create(1);
	if (scene >= SCENE_LOBBY) {
		int bot = scene != SCENE_LOBBY;
		cable_pair_play(pair, scene == SCENE_TANKS ? "tanks:cable" : "stack:cable", bot,
				bot);
		cable_pair_wait(pair, 200);
		pair->fixtures[1]->console = NULL;
	} else {
		if (scene == SCENE_CALLING) {
			console_fixture_play(pair->fixtures[0], "stack:cable");
		}
		cable_pair_start(pair, 0);
	}
	pair->wires[0].pulled = true;
	return pair;
}

static void arrive(struct cable_pair *pair, const uint8_t *bytes, size_t size) {
	cable_receive(console_cable(pair->fixtures[0]->console), bytes, size);
	for (size_t i = 0; i < size; i++) {
		reader_take(&transcript.reader, pair->now, bytes[i]);
	}
}

static void arrive_packed(struct cable_pair *pair, const uint8_t *bytes, size_t size) {
	const struct link *link = &console_cable(pair->fixtures[0]->console)->link;
	struct message message;
	if (!message_decode(&message, bytes, size) || message.kind >= MESSAGE_MEMBER) {
		return;
	}
	message.tag ^= sender_tag(link->peer, link->session);
	if (message.kind == MESSAGE_HELLO) {
		message.hello.session ^= link->peer;
		message.hello.peer ^= link->session;
	} else if (message.kind == MESSAGE_STATUS) {
		message.status.offset += link->stream.received;
	}
	uint8_t packet[WIRE_PACKET_MAX];
	arrive(pair, packet, wire_pack(&message, packet));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	if (size == 0) {
		return 0;
	}
	struct cable_pair *pair = set_scene(bytes[0] % SCENES);
	transcript_init(&transcript, check_line, NULL);
	for (size_t at = 1; at < size && pair->now < CONSOLE_FIXTURE_EPOCH + RUN_MS_MAX;) {
		if (bytes[at] != ESCAPE || at + 1 == size) {
			arrive(pair, &bytes[at++], 1);
			continue;
		}
		size_t argument = bytes[at + 1];
		at += 2;
		if (argument >= WAIT) {
			cable_pair_wait(pair, 1 + (int64_t)(argument - WAIT) * WAIT_UNIT_MS);
		} else {
			arrive_packed(pair, &bytes[at], MIN(argument, size - at));
			at += argument;
		}
	}
	cable_pair_wait(pair, 1);
	console_fixture_draw(pair->fixtures[0]);
	console_fixture_summary(pair->fixtures[0]);
	transcript_finish(&transcript);
	cable_pair_destroy(pair);
	return 0;
}
