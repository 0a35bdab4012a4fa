/* Any packets and farewells, both ways between a host and a guest, while a third looks on. */
#include "support/ether.h"

#define HEAD_SIZE 2

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum action {
	PACKET,
	PACKET_AND_WAIT,
	FAREWELL,
	KNOCK,
	KEY,
	ACTIONS
};

static void act(struct station *station, enum action action, const uint8_t *bytes, uint8_t size) {
	static const int keys[] = {KEY_ENTER, KEY_DOWN, KEY_RIGHT, KEY_SPACE, KEY_ESC};
	struct console *console = station->rig->console;
	if (action == KEY) {
		rig_tap(station->rig, keys[size % ARRAY_LENGTH(keys)]);
	} else if (station->port == 0) {
		return;
	} else if (action == FAREWELL) {
		lan_disconnected(console, 0, size);
	} else if (action == KNOCK) {
		lan_connected(console, LAN_CONNECTIONS_MAX - 1, size);
	} else {
		lan_received(console, 0, bytes, size);
	}
	ether_wait(station->ether, action == PACKET_AND_WAIT ? 400 : ETHER_STEP_MS);
}

/* Each step is a byte for who does what, a size, and so many bytes. An odd total starts a match. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	struct ether *ether = ether_create(1);
	ether_start(ether, "HOST", size % 2 != 0 ? 3 : 8, 0);
	ether_join(ether, "GUEST", "10.0.0.1");
	ether_join(ether, "THIRD", "10.0.0.1");
	ether_wait(ether, 16 * ETHER_STEP_MS);
	while (size >= HEAD_SIZE) {
		uint8_t length = (uint8_t)MIN(bytes[1], size - HEAD_SIZE);
		act(&ether->stations[bytes[0] % 2], bytes[0] / 2 % ACTIONS, bytes + HEAD_SIZE,
		    length);
		bytes += HEAD_SIZE + length;
		size -= HEAD_SIZE + length;
	}
	for (int i = 0; i < ether->count; i++) {
		rig_draw(ether->stations[i].rig);
		rig_summary(ether->stations[i].rig);
	}
	ether_destroy(ether);
	return 0;
}
