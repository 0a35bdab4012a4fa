/* Any packets, knocks, drop-outs and farewells, both ways between a host and a guest, while a third
 * looks on. */
#include "support/fake_lan.h"

#define HEAD_SIZE 2

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum action {
	PACKET,
	PACKET_AND_WAIT,
	FAREWELL,
	KNOCK,
	KEY,
	KNOCK_WITH_PACKET,
	DROP_OUT,
	ACTIONS
};

static void act(struct station *station, enum action action, const uint8_t *bytes, uint8_t size) {
	static const int keys[] = {KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_SPACE, KEY_ESC};
	struct console *console = station->fixture->console;
	if (action == KEY) {
		console_fixture_tap(station->fixture, keys[size % ARRAY_LENGTH(keys)]);
	} else if (station->port == 0) {
		return;
	} else if (action == FAREWELL) {
		lan_disconnected(console_lan(console), 0, size);
	} else if (action == KNOCK) {
		lan_connected(console_lan(console), LAN_CONNECTIONS_MAX - 1, size);
	} else if (action == KNOCK_WITH_PACKET) {
		lan_connected(console_lan(console), LAN_CONNECTIONS_MAX - 2, MESSAGE_PROTOCOL);
		lan_received(console_lan(console), LAN_CONNECTIONS_MAX - 2, bytes, size);
	} else if (action == DROP_OUT) {
		/* Its own clock leaps, which costs far less than moving everyone's. */
		console_fixture_wait(station->fixture,
				     size % 2 != 0 ? LAN_HOLD_MS : LAN_SILENCE_MS);
	} else {
		lan_received(console_lan(console), 0, bytes, size);
	}
	fake_lan_wait(station->network, action == PACKET_AND_WAIT ? 400 : FAKE_LAN_STEP_MS);
}

/* Each step is a byte for who does what, a size, and so many bytes. An odd total starts a match. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	struct fake_lan *network = fake_lan_create(1);
	fake_lan_start(network, "HOST", size % 2 != 0 ? 3 : 8, 0);
	fake_lan_join(network, "GUEST", "10.0.0.1");
	fake_lan_join(network, "THIRD", "10.0.0.1");
	fake_lan_wait(network, 16 * FAKE_LAN_STEP_MS);
	while (size >= HEAD_SIZE) {
		uint8_t length = (uint8_t)MIN(bytes[1], size - HEAD_SIZE);
		act(&network->stations[bytes[0] % 2], bytes[0] / 2 % ACTIONS, bytes + HEAD_SIZE,
		    length);
		bytes += HEAD_SIZE + length;
		size -= HEAD_SIZE + length;
	}
	for (int i = 0; i < network->count; i++) {
		console_fixture_draw(network->stations[i].fixture);
		console_fixture_summary(network->stations[i].fixture);
	}
	fake_lan_destroy(network);
	return 0;
}
