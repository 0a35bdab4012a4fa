/* Any datagrams, from any address, at a host, at a list of rooms and at a call. */
#include "baudcade/netplay/lan.h"
#include "support/fake_lan.h"

#define HEAD_SIZE 2

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Each datagram follows two bytes: its sender, and its size with what else happens. */
static void deliver(struct station *station, const uint8_t *head, const uint8_t *bytes,
		    size_t size) {
	struct console *console = station->fixture->console;
	struct lan_address from = {FAKE_LAN_SUBNET + head[0] * 2, (uint16_t)(47115 + head[0] % 2)};
	lan_datagram(console_lan(console), from, bytes, size);

	/* Again with the number of the search, and perhaps our version: chance finds neither. */
	struct discovery answer;
	if (discovery_decode(&answer, bytes, size)) {
		uint8_t copy[DISCOVERY_SIZE];
		answer.search = console_lan(console)->search.number;
		answer.protocol =
			answer.protocol % 2 != 0 ? console_lan(console)->protocol : answer.protocol;
		discovery_encode(&answer, copy);
		lan_datagram(console_lan(console), from, copy, sizeof(copy));
	}
	if (head[1] >= 192) {
		console_fixture_tap(station->fixture, head[0] % 2 != 0 ? KEY_UP : KEY_ENTER);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	struct fake_lan *network = fake_lan_create(1);
	fake_lan_start(network, "HOST", MATCH_SEATS_MAX, 0);
	fake_lan_start(network, "LIST", 0, 0);
	char address[2 * ADDRESS_TEXT_SIZE];
	TEXT_SET(address, "%.*s", (int)MIN(size, sizeof(address)),
		 size > 0 ? bytes : (uint8_t *)"");
	fake_lan_join(network, "CALL",
		      lan_parse_address(address, &(struct lan_address){0}) ? address
									   : "10.0.0.200");
	while (size >= HEAD_SIZE) {
		size_t length = MIN(bytes[1] % 64, size - HEAD_SIZE);
		for (int i = 0; i < network->count; i++) {
			deliver(&network->stations[i], bytes, bytes + HEAD_SIZE, length);
		}
		fake_lan_wait(network, bytes[1] / 64 == 1 ? 400 : FAKE_LAN_STEP_MS);
		bytes += HEAD_SIZE + length;
		size -= HEAD_SIZE + length;
	}
	for (int i = 0; i < network->count; i++) {
		console_fixture_draw(network->stations[i].fixture);
	}
	fake_lan_destroy(network);
	return 0;
}
