/* Finding, joining and leaving rooms, on whole consoles. */
#include "baudcade/netplay/lan.h"
#include "support/fake_lan.h"
#include "support/test.h"

#define PORT 47115
#define SOON_MS 1500
#define NEVER_STARTS 8

static struct station *open_room(struct fake_lan *network, const char *name) {
	return fake_lan_start(network, name, NEVER_STARTS, 0);
}

static void type(struct console_fixture *fixture, const int *keys) {
	for (; *keys != 0; keys++) {
		console_fixture_tap(fixture, *keys);
	}
}

TEST(the_socket_is_open_only_on_the_lan_screen) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = fake_lan_add(network, "ADA");
	ada->fixture->options.game = NULL;
	console_fixture_start(ada->fixture);
	console_fixture_choose(ada->fixture, "Stack");
	fake_lan_wait(network, SOON_MS);
	assert_int_equal(ada->port, 0);
	console_fixture_choose(ada->fixture, "On the network");
	assert_int_not_equal(ada->port, 0);
	console_fixture_save(ada->fixture, "lan-empty");
	console_fixture_choose(ada->fixture, "Host a room");
	assert_int_equal(ada->port, PORT);
	/* An empty room has nothing to wake for. */
	assert_int_equal(console_deadlines(ada->fixture->console).wire, TIME_NEVER);
	console_fixture_tap(ada->fixture, KEY_ESC);
	assert_true(console_fixture_shows(ada->fixture, "Looking for rooms"));
	assert_int_not_equal(ada->port, PORT);
	console_fixture_tap(ada->fixture, KEY_ESC);
	assert_int_equal(ada->port, 0);
	assert_int_equal(console_deadlines(ada->fixture->console).wire, TIME_NEVER);
	fake_lan_destroy(network);
}

TEST(a_build_without_a_network_hides_the_entry_and_refuses_the_option) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	assert_true(console_fixture_shows(fixture, "Marathon"));
	assert_false(console_fixture_shows(fixture, "On the network"));
	console_fixture_set(fixture, "console.start", "stack:lan");
	console_fixture_start(fixture);
	assert_int_equal(console_exit(fixture->console), CONSOLE_RUNNING);
	assert_true(console_fixture_shows(fixture, "no LAN play"));
	console_fixture_play(fixture, "stack:lan");
	console_fixture_start(fixture);
	assert_int_equal(console_exit(fixture->console), CONSOLE_FAILED);
	assert_contains(fixture->complaint, "libenet-dev");
	console_fixture_destroy(fixture);
}

TEST(a_room_is_listed_joined_left_and_forgotten) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *bob = fake_lan_start(network, "BOB", 0, 0);
	fake_lan_wait(network, SOON_MS);
	struct station *ada = open_room(network, "ADA");
	fake_lan_await(bob, "Open  1 of 8", SOON_MS);
	console_fixture_choose(bob->fixture, "ADA");
	fake_lan_await(bob, "2 of 8 players", SOON_MS);
	fake_lan_await(ada, "BOB", SOON_MS);
	assert_true(console_fixture_shows(ada->fixture, "This room is at 10.0.0.2"));
	console_fixture_save(bob->fixture, "lan-lobby");
	fake_lan_wait(network, 3 * LAN_SILENCE_MS);
	console_fixture_tap(bob->fixture, KEY_ESC);
	fake_lan_await(ada, "BOB has left", 100);
	fake_lan_await(bob, "Open  1 of 8", SOON_MS);
	console_fixture_tap(ada->fixture, KEY_ESC);
	fake_lan_await(bob, "Looking for rooms", SEARCH_FORGET_MS + SOON_MS);
	assert_string_equal(ada->fixture->complaint, "");
	assert_string_equal(bob->fixture->complaint, "");
	fake_lan_destroy(network);
}

TEST(a_newcomer_is_never_shown_under_a_name_that_is_not_its_own) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	fake_lan_await(ada, "BOB", SOON_MS);
	console_fixture_choose(bob->fixture, "Ready");
	console_fixture_choose(ada->fixture, "Ready");
	struct station *cyd = fake_lan_join(network, "CYD", "10.0.0.1");
	while (!console_fixture_shows(bob->fixture, "Waiting for CYD")) {
		assert_true(network->now < SOON_MS);
		fake_lan_wait(network, FAKE_LAN_STEP_MS);
		assert_false(console_fixture_shows(cyd->fixture, "away"));
		assert_false(console_fixture_shows(bob->fixture, "PLAYER"));
		assert_int_equal(console_fixture_shows(cyd->fixture, "CYD"),
				 console_fixture_shows(cyd->fixture, "3 of 8"));
		assert_int_equal(console_fixture_shows(ada->fixture, "Waiting for CYD"),
				 !console_fixture_shows(ada->fixture, "Waiting for more"));
	}
	fake_lan_destroy(network);
}

TEST(rooms_share_a_machine_and_each_is_listed_once) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *far = fake_lan_start(network, "FAR", 0, 0);
	struct station *last = NULL;
	for (int i = 0; i <= SEARCH_PORTS; i++) {
		fake_lan_wait(network, 100);
		char name[NAME_SIZE];
		TEXT_SET(name, "ROOM %d", i);
		last = fake_lan_add(network, name);
		last->host = FAKE_LAN_SUBNET + 2;
		last->fixture->options.host = NEVER_STARTS;
		console_fixture_start(last->fixture);
	}
	assert_contains(last->fixture->complaint, "47115 to 47122: Address already in use");
	fake_lan_wait(network, 100);
	assert_int_equal(console_lan(last->fixture->console)->search.count, SEARCH_PORTS);
	console_fixture_save(last->fixture, "lan-no-port");
	fake_lan_wait(network, 2 * SEARCH_PORTS * SEARCH_ROUND_MS);
	assert_int_equal(console_lan(far->fixture->console)->search.count, SEARCH_PORTS);
	console_fixture_choose(far->fixture, "ROOM 3");
	fake_lan_await(far, "This room is at 10.0.0.2:47118", SOON_MS);
	fake_lan_destroy(network);
}

TEST(an_address_can_be_typed_or_dialled) {
	static const int keys[][16] = {
		{KEY_1, KEY_0, KEY_DOT, KEY_0, KEY_DOT, KEY_0, KEY_DOT, KEY_1, KEY_7, KEY_7, KEY_7,
		 KEY_BACKSPACE, KEY_BACKSPACE},
		{KEY_RIGHT, KEY_RIGHT, KEY_RIGHT, KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_UP},
	};
	struct fake_lan *network = fake_lan_create(1);
	open_room(network, "ADA");
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		struct station *guest = fake_lan_start(network, "BOB", 0, 0);
		console_fixture_choose(guest->fixture, "Join by address");
		type(guest->fixture, keys[i]);
		console_fixture_save(guest->fixture, "lan-address");
		console_fixture_tap(guest->fixture, KEY_ENTER);
		fake_lan_await(guest, "This room is at 10.0.0.1", SOON_MS);
	}
	fake_lan_destroy(network);
}

TEST(a_call_waits_for_its_room_and_can_be_given_up) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.3");
	struct station *cyd = fake_lan_join(network, "CYD", "10.0.0.3");
	fake_lan_await(bob, "10.0.0.3:47115 does not answer yet", 5000);
	console_fixture_save(bob->fixture, "lan-calling");
	console_fixture_tap(cyd->fixture, KEY_ESC);
	open_room(network, "ADA");
	fake_lan_await(bob, "2 of 8 players", SOON_MS);
	fake_lan_await(cyd, "Open  2 of 8", SOON_MS);
	assert_false(console_fixture_shows(cyd->fixture, "does not answer"));
	fake_lan_destroy(network);
}

TEST(of_two_who_want_the_last_seat_one_is_told_that_the_room_is_full) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = fake_lan_start(network, "ADA", 0, 0);
	console_fixture_choose(ada->fixture, "Host a room");
	struct station *last = NULL;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		last = fake_lan_join(network, "GUEST", "10.0.0.1");
	}
	fake_lan_await(last, "That room is full", SOON_MS);
	fake_lan_await(last, "Full  8 of 8", SOON_MS);
	assert_true(console_fixture_shows(ada->fixture, "8 of 8 players"));
	console_fixture_save(last->fixture, "lan-full");
	struct station *late = fake_lan_join(network, "LATE", "10.0.0.1");
	fake_lan_await(late, "That room is full", SOON_MS);
	assert_contains(late->fixture->complaint, "That room is full");
	fake_lan_destroy(network);
}

TEST(another_version_is_named_in_the_list_and_refused_at_the_door) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	struct station *bob = fake_lan_start(network, "BOB", 0, 0);
	console_lan(bob->fixture->console)->protocol++;
	fake_lan_await(bob, "Other version", 2 * SOON_MS);
	console_fixture_choose(bob->fixture, "ADA");
	fake_lan_await(bob, "That room runs another version", SOON_MS);

	struct station *cyd = fake_lan_join(network, "CYD", "10.0.0.1");
	while (console_lan(cyd->fixture->console)->role != ROLE_CONNECTING) {
		fake_lan_wait(network, FAKE_LAN_STEP_MS);
	}
	console_lan(ada->fixture->console)->protocol++;
	fake_lan_await(cyd, "That room runs another version", SOON_MS);
	assert_true(console_fixture_shows(ada->fixture, "1 of 8 players"));
	fake_lan_destroy(network);
}

TEST(a_host_answers_and_names_a_board_of_the_released_version) {
	static const uint8_t question[DISCOVERY_SIZE] = "BAUD?\0\0\0\1\2\3\4";
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	lan_datagram(console_lan(ada->fixture->console),
		     (struct lan_address){FAKE_LAN_SUBNET + 9, 1}, question, sizeof(question));
	assert_int_equal(ada->posted, 1);
	assert_true(console_fixture_shows(ada->fixture, "10.0.0.9 runs another version"));
	assert_contains(ada->fixture->complaint, "10.0.0.9 runs another version");
	fake_lan_destroy(network);
}

TEST(a_host_that_closes_its_room_sends_the_guests_back_to_the_list) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	fake_lan_await(bob, "2 of 8 players", SOON_MS);
	console_fixture_choose(bob->fixture, "Your name");
	console_fixture_tap(ada->fixture, KEY_ESC);
	fake_lan_await(bob, "The host has closed the room", 100);
	console_fixture_choose(bob->fixture, "Host a room");
	fake_lan_await(ada, "Open  1 of 8", SOON_MS);
	fake_lan_destroy(network);
}

TEST(other_subnets_are_neither_answered_nor_called_unless_the_setting_says_so) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	struct station *bob = fake_lan_add(network, "BOB");
	bob->host = FAKE_LAN_SUBNET + 256 + 2;
	bob->fixture->options.join = "10.0.0.1";
	console_fixture_start(bob->fixture);
	bob->posted = 0;
	fake_lan_await(bob, "is on another network", 5000);
	assert_int_equal(bob->posted, 0);
	console_fixture_set(bob->fixture, "lan.peers", "any");
	fake_lan_wait(network, SOON_MS);
	assert_int_not_equal(bob->posted, 0);
	assert_int_equal(ada->posted, 0);
	struct lan_address from = {bob->host, bob->port};
	assert_false(lan_datagram(console_lan(ada->fixture->console), from, (uint8_t[1]){0}, 1));
	console_fixture_set(ada->fixture, "lan.peers", "any");
	fake_lan_await(bob, "2 of 8 players", SOON_MS);
	fake_lan_destroy(network);
}

TEST(a_lead_plugged_in_late_is_picked_up_at_both_ends) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = fake_lan_add(network, "ADA");
	struct station *bob = fake_lan_add(network, "BOB");
	ada->unplugged = bob->unplugged = true;
	ada->fixture->options.host = NEVER_STARTS;
	console_fixture_start(ada->fixture);
	console_fixture_start(bob->fixture);
	fake_lan_await(bob, "This board is on no network", SOON_MS);
	ada->unplugged = false;
	fake_lan_await(ada, "This room is at 10.0.0.1", SOON_MS);
	bob->unplugged = false;
	fake_lan_await(bob, "Open  1 of 8", 2 * SOON_MS);
	fake_lan_destroy(network);
}

TEST(a_flood_of_questions_gets_a_bounded_number_of_answers) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *ada = open_room(network, "ADA");
	uint8_t bytes[DISCOVERY_SIZE];
	discovery_encode(&(struct discovery){.kind = DISCOVERY_QUESTION}, bytes);
	for (int i = 0; i < 5000; i++) {
		lan_datagram(console_lan(ada->fixture->console),
			     (struct lan_address){FAKE_LAN_SUBNET + 9, 1}, bytes, sizeof(bytes));
	}
	assert_int_equal(ada->posted, 800);
	fake_lan_destroy(network);
}

TEST(a_guest_past_a_limit_is_dropped_and_told) {
	static const struct {
		size_t size;
		int count;
		uint8_t first;
		const char *words;
	} cases[] = {
		{LAN_PACKET_MAX + 1, 1, 0, "more than the limits"},
		{1, PEER_PACKETS_PER_SECOND * 5, 0, "more than the limits"},
		{2 + MESSAGE_TAIL_MAX, PEER_BYTES_PER_SECOND * 5 / MESSAGE_TAIL_MAX,
		 1 + MESSAGE_TAIL_MAX, "more than the limits"},
		{4, 1, 9, "what no baudcade sends"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct fake_lan *network = fake_lan_create(1);
		struct station *ada = open_room(network, "ADA");
		struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
		fake_lan_await(ada, "BOB", SOON_MS);
		uint8_t bytes[LAN_PACKET_MAX + 1] = {cases[i].first, MESSAGE_CONFIG};
		for (int sent = 0; sent < cases[i].count; sent++) {
			bob->transport.send(bob, 0, bytes, cases[i].size, true);
		}
		fake_lan_await(bob, "The connection was dropped", 100);
		assert_contains(ada->fixture->complaint, cases[i].words);
		assert_contains(bob->fixture->complaint, cases[i].words);
		assert_true(console_fixture_shows(ada->fixture, "1 of 8 players"));
		fake_lan_destroy(network);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_socket_is_open_only_on_the_lan_screen),
		cmocka_unit_test(a_build_without_a_network_hides_the_entry_and_refuses_the_option),
		cmocka_unit_test(a_room_is_listed_joined_left_and_forgotten),
		cmocka_unit_test(a_newcomer_is_never_shown_under_a_name_that_is_not_its_own),
		cmocka_unit_test(rooms_share_a_machine_and_each_is_listed_once),
		cmocka_unit_test(an_address_can_be_typed_or_dialled),
		cmocka_unit_test(a_call_waits_for_its_room_and_can_be_given_up),
		cmocka_unit_test(of_two_who_want_the_last_seat_one_is_told_that_the_room_is_full),
		cmocka_unit_test(another_version_is_named_in_the_list_and_refused_at_the_door),
		cmocka_unit_test(a_host_answers_and_names_a_board_of_the_released_version),
		cmocka_unit_test(a_host_that_closes_its_room_sends_the_guests_back_to_the_list),
		cmocka_unit_test(
			other_subnets_are_neither_answered_nor_called_unless_the_setting_says_so),
		cmocka_unit_test(a_lead_plugged_in_late_is_picked_up_at_both_ends),
		cmocka_unit_test(a_flood_of_questions_gets_a_bounded_number_of_answers),
		cmocka_unit_test(a_guest_past_a_limit_is_dropped_and_told),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
