#include "baudcade/netplay/discovery.h"

#include <string.h>

#include "baudcade/link/number.h"

#define WORD_SIZE 4
#define CLOSED_LOCKED 2 /* which earlier versions read as full */

/* ENet would read the first two bytes as peer 577, so no datagram of a connection starts so. */
static const char magic[] = {'B', 'A', 'U', 'D'};

enum offset {
	AT_KIND = sizeof(magic),
	AT_PLAYERS,
	AT_PLAYING,
	AT_FULL,
	AT_SEARCH = 8,
	AT_PROTOCOL = 12,
	AT_ROOM = 16,
	AT_NAME = 20,
};

#define NAME_FIELD_SIZE (DISCOVERY_SIZE - AT_NAME)

void discovery_encode(const struct discovery *discovery, uint8_t bytes[DISCOVERY_SIZE]) {
	memset(bytes, 0, DISCOVERY_SIZE);
	memcpy(bytes, magic, sizeof(magic));
	bytes[AT_KIND] = (uint8_t)discovery->kind;
	bytes[AT_PLAYERS] = discovery->players;
	bytes[AT_PLAYING] = discovery->playing;
	bytes[AT_FULL] = discovery->locked ? CLOSED_LOCKED : discovery->full;
	number_put(bytes + AT_SEARCH, WORD_SIZE, discovery->search);
	number_put(bytes + AT_PROTOCOL, WORD_SIZE, discovery->protocol);
	number_put(bytes + AT_ROOM, WORD_SIZE, discovery->room);
	text_set((char *)bytes + AT_NAME, NAME_FIELD_SIZE, "%s", discovery->name);
}

bool discovery_decode(struct discovery *discovery, const uint8_t *bytes, size_t size) {
	if (size != DISCOVERY_SIZE || memcmp(bytes, magic, sizeof(magic)) != 0) {
		return false;
	}
	*discovery = (struct discovery){
		.kind = bytes[AT_KIND],
		.search = number_get(bytes + AT_SEARCH, WORD_SIZE),
		.protocol = number_get(bytes + AT_PROTOCOL, WORD_SIZE),
		.room = number_get(bytes + AT_ROOM, WORD_SIZE),
		.players = MIN(bytes[AT_PLAYERS], MATCH_SEATS_MAX),
		.playing = bytes[AT_PLAYING] != 0,
		.full = bytes[AT_FULL] != 0 && bytes[AT_FULL] != CLOSED_LOCKED,
		.locked = bytes[AT_FULL] == CLOSED_LOCKED,
	};
	memcpy(discovery->name, bytes + AT_NAME, NAME_FIELD_SIZE);
	text_make_printable(discovery->name);
	discovery->name[text_prefix(discovery->name, NAME_LENGTH)] = '\0';
	return discovery->kind == DISCOVERY_QUESTION || discovery->kind == DISCOVERY_ANSWER;
}
