/* Addresses, discovery, packets and rate_limits, each by itself. */
#include "baudcade/link/wire.h"
#include "baudcade/netplay/address.h"
#include "baudcade/netplay/discovery.h"
#include "baudcade/netplay/peer.h"
#include "support/test.h"

TEST(addresses_read_as_people_type_them) {
	static const char *const cases[][2] = {
		{"192.168.1.20", "192.168.1.20"},
		{" 10.0.0.255:65535\r\n", "10.0.0.255:65535"},
		{"LocalHost:9", "127.0.0.1:9"},
		{"192.168.001.010", "192.168.1.10"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct lan_address address;
		char written[ADDRESS_TEXT_SIZE];
		struct text text = TEXT_IN(written);
		assert_true(lan_parse_address(cases[i][0], &address));
		lan_format_address(address, &text);
		assert_string_equal(written, cases[i][1]);
	}
}

TEST(anything_else_is_no_address) {
	static const char *const cases[] = {
		"",         "1.2.3",     "1.2.3.4.5",     "1.2.3.256",   "1..3.4",   "-1.2.3.4",
		"1.2.3.4:", "1.2.3.4:0", "1.2.3.4:65536", "1.2.3.4:5:6", "pi.local", "::1",
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_false(lan_parse_address(cases[i], &(struct lan_address){0}));
	}
}

/* Every version must be able to read these very bytes. */
TEST(an_answer_has_the_documented_layout) {
	static const char expected[DISCOVERY_SIZE] = "BAUD!\3\1\0\1\2\3\4\5\6\7\10\11\12\13\14ADA";
	struct discovery answer = {DISCOVERY_ANSWER, 0x01020304, 0x05060708,   0x090a0b0c,
				   .players = 3,     true,       .name = "ADA"};
	uint8_t bytes[DISCOVERY_SIZE + 1] = {0};
	discovery_encode(&answer, bytes);
	assert_memory_equal(bytes, expected, DISCOVERY_SIZE);
	for (size_t size = 0; size <= sizeof(bytes); size++) {
		assert_int_equal(discovery_decode(&answer, bytes, size), size == DISCOVERY_SIZE);
	}
}

TEST(a_room_s_name_stays_text) {
	uint8_t bytes[DISCOVERY_SIZE] = "BAUD!\377";
	memset(bytes + 20, 'A', DISCOVERY_SIZE - 20);
	bytes[21] = '\033';
	struct discovery answer;
	assert_true(discovery_decode(&answer, bytes, sizeof(bytes)));
	assert_string_equal(answer.name, "A?AAAAAAAA");
	assert_int_equal(answer.players, MATCH_SEATS_MAX);
}

TEST(a_rate_limit_allows_its_rate_for_ever_and_a_burst_once) {
	struct rate_limit rate_limit = {0};
	int64_t now = 0;
	for (; now < 60000; now += 10) {
		assert_true(rate_limit_spend(&rate_limit, now, 1, 100));
	}
	now += 60000;
	assert_true(rate_limit_spend(&rate_limit, now, RATE_LIMIT_SAVED_MS / 10, 100));
	assert_false(rate_limit_spend(&rate_limit, now + 9, 1, 100));
	assert_true(rate_limit_spend(&rate_limit, now + 10, 1, 100));
}

struct wire {
	int packets;
	bool reliable; /* the latest */
	int count;
	struct message messages[64];
};

static void keep(void *context, int connection, const uint8_t *bytes, size_t size, bool reliable) {
	(void)connection;
	struct wire *wire = context;
	assert_in_range(size, 1, LAN_PACKET_MAX);
	wire->packets++;
	wire->reliable = reliable;
	enum packet_step step;
	while ((step = packet_next(&bytes, &size, &wire->messages[wire->count])) ==
	       PACKET_MESSAGE) {
		wire->count++;
	}
	assert_int_equal(step, PACKET_END);
}

static void connect_peer(struct peer *peer, const struct lan_transport *transport) {
	peer_begin(peer, transport, 1, 1, 0);
	peer_attach(peer, 0, 0);
	assert_true(peer_resume(peer, 0, &(struct message){.kind = MESSAGE_JOIN}));
}

static void send_record(struct peer *peer, int64_t now, enum record_kind kind, uint8_t size) {
	peer_send(peer, now, &(struct message){MESSAGE_RECORD, .record = {kind}, .size = size}, 8);
	peer_tick(peer, now);
}

TEST(pictures_wait_for_company_and_attacks_do_not) {
	struct wire wire = {0};
	struct lan_transport transport = {&wire, .send = keep};
	static struct peer peer;
	connect_peer(&peer, &transport);
	peer_tick(&peer, 0);
	wire.packets = 0;

	send_record(&peer, 1, RECORD_MOTION, 4);
	send_record(&peer, 2, RECORD_CLASSIC, WIRE_WELL_SIZE);
	send_record(&peer, 3, RECORD_MOTION, 5);
	assert_int_equal(peer_deadline(&peer, 0), 8 * PEER_GATHER_MS);
	peer_tick(&peer, peer_deadline(&peer, 0));
	assert_int_equal(wire.count, 1);
	assert_int_equal(wire.messages[0].size, 5);
	assert_false(wire.reliable);

	send_record(&peer, 50, RECORD_VIEW, 90);
	peer_send(&peer, 51, &(struct message){.kind = MESSAGE_ATTACK}, 8);
	peer_tick(&peer, 51);
	assert_int_equal(wire.packets, 2);
	assert_int_equal(wire.messages[2].kind, MESSAGE_ATTACK);
	assert_true(wire.reliable);
}

TEST(a_burst_is_split_and_keeps_its_order) {
	struct wire wire = {0};
	struct lan_transport transport = {&wire, .send = keep};
	static struct peer peer;
	connect_peer(&peer, &transport);
	for (uint8_t i = 0; i < 50; i++) {
		send_record(&peer, 0, RECORD_VIEW, RECORD_SIZE_MAX - i);
	}
	peer_tick(&peer, peer_deadline(&peer, 0));
	assert_int_equal(wire.count, 50);
	for (int i = 0; i < 50; i++) {
		assert_int_equal(wire.messages[i].size, RECORD_SIZE_MAX - i);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(addresses_read_as_people_type_them),
		cmocka_unit_test(anything_else_is_no_address),
		cmocka_unit_test(an_answer_has_the_documented_layout),
		cmocka_unit_test(a_room_s_name_stays_text),
		cmocka_unit_test(a_rate_limit_allows_its_rate_for_ever_and_a_burst_once),
		cmocka_unit_test(pictures_wait_for_company_and_attacks_do_not),
		cmocka_unit_test(a_burst_is_split_and_keeps_its_order),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
