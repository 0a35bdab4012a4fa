/* Finding, joining and leaving rooms, on whole consoles. */
#include "../../../src/console/lan/parts.h"
#include "support/ether.h"
#include "support/test.h"

#define PORT 47115
#define SOON_MS 1500
#define NEVER_STARTS 8

static struct station *open_room(struct ether *ether, const char *name) {
	return ether_start(ether, name, NEVER_STARTS, 0);
}

static void type(struct rig *rig, const int *keys) {
	for (; *keys != 0; keys++) {
		rig_tap(rig, *keys);
	}
}

TEST(the_socket_is_open_only_on_the_lan_screen) {
	struct ether *ether = ether_create(1);
	struct station *ada = ether_add(ether, "ADA");
	ada->rig->options.game = NULL;
	rig_start(ada->rig);
	rig_choose(ada->rig, "Stack");
	ether_wait(ether, SOON_MS);
	assert_int_equal(ada->port, 0);
	rig_choose(ada->rig, "On the network");
	assert_int_not_equal(ada->port, 0);
	rig_save(ada->rig, "lan-empty");
	rig_choose(ada->rig, "Host a room");
	assert_int_equal(ada->port, PORT);
	/* An empty room has nothing to wake for. */
	assert_int_equal(console_deadlines(ada->rig->console).wire, TIME_NEVER);
	rig_tap(ada->rig, KEY_ESC);
	assert_true(rig_shows(ada->rig, "Looking for rooms"));
	assert_int_not_equal(ada->port, PORT);
	rig_tap(ada->rig, KEY_ESC);
	assert_int_equal(ada->port, 0);
	assert_int_equal(console_deadlines(ada->rig->console).wire, TIME_NEVER);
	ether_destroy(ether);
}

TEST(a_build_without_a_network_hides_the_entry_and_refuses_the_option) {
	struct rig *rig = rig_create();
	rig_start(rig);
	rig_choose(rig, "Stack");
	assert_true(rig_shows(rig, "Marathon"));
	assert_false(rig_shows(rig, "On the network"));
	rig_set(rig, "console.start", "stack:lan");
	rig_start(rig);
	assert_int_equal(console_exit(rig->console), CONSOLE_RUNNING);
	assert_true(rig_shows(rig, "no LAN play"));
	rig_play(rig, "stack:lan");
	rig_start(rig);
	assert_int_equal(console_exit(rig->console), CONSOLE_FAILED);
	assert_contains(rig->complaint, "libenet-dev");
	rig_destroy(rig);
}

TEST(a_room_is_listed_joined_left_and_forgotten) {
	struct ether *ether = ether_create(1);
	struct station *bob = ether_start(ether, "BOB", 0, 0);
	ether_wait(ether, SOON_MS);
	struct station *ada = open_room(ether, "ADA");
	ether_await(bob, "Open  1 of 8", SOON_MS);
	rig_choose(bob->rig, "ADA");
	ether_await(bob, "2 of 8 players", SOON_MS);
	ether_await(ada, "BOB", SOON_MS);
	assert_true(rig_shows(ada->rig, "This room is at 10.0.0.2"));
	rig_save(bob->rig, "lan-lobby");
	ether_wait(ether, 3 * LAN_SILENCE_MS);
	rig_tap(bob->rig, KEY_ESC);
	ether_await(ada, "BOB has left", 100);
	ether_await(bob, "Open  1 of 8", SOON_MS);
	rig_tap(ada->rig, KEY_ESC);
	ether_await(bob, "Looking for rooms", SEARCH_FORGET_MS + SOON_MS);
	assert_string_equal(ada->rig->complaint, "");
	assert_string_equal(bob->rig->complaint, "");
	ether_destroy(ether);
}

TEST(a_newcomer_is_never_shown_under_a_name_that_is_not_its_own) {
	struct ether *ether = ether_create(1);
	struct station *ada = open_room(ether, "ADA");
	struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
	ether_await(ada, "BOB", SOON_MS);
	rig_choose(bob->rig, "Ready");
	rig_choose(ada->rig, "Ready");
	struct station *cyd = ether_join(ether, "CYD", "10.0.0.1");
	while (!rig_shows(bob->rig, "Waiting for CYD")) {
		assert_true(ether->now < SOON_MS);
		ether_wait(ether, ETHER_STEP_MS);
		assert_false(rig_shows(cyd->rig, "away"));
		assert_false(rig_shows(bob->rig, "PLAYER"));
		assert_int_equal(rig_shows(cyd->rig, "CYD"), rig_shows(cyd->rig, "3 of 8"));
		assert_int_equal(rig_shows(ada->rig, "Waiting for CYD"),
				 !rig_shows(ada->rig, "Waiting for more"));
	}
	ether_destroy(ether);
}

TEST(rooms_share_a_machine_and_each_is_listed_once) {
	struct ether *ether = ether_create(1);
	struct station *far = ether_start(ether, "FAR", 0, 0);
	struct station *last = NULL;
	for (int i = 0; i <= SEARCH_PORTS; i++) {
		ether_wait(ether, 100);
		char name[MATCH_NAME_SIZE];
		TEXT_SET(name, "ROOM %d", i);
		last = ether_add(ether, name);
		last->host = ETHER_SUBNET + 2;
		last->rig->options.host = NEVER_STARTS;
		rig_start(last->rig);
	}
	assert_contains(last->rig->complaint, "47115 to 47122: Address already in use");
	ether_wait(ether, 100);
	assert_int_equal(last->rig->console->lan->search.count, SEARCH_PORTS);
	rig_save(last->rig, "lan-no-port");
	ether_wait(ether, 2 * SEARCH_PORTS * SEARCH_ROUND_MS);
	assert_int_equal(far->rig->console->lan->search.count, SEARCH_PORTS);
	rig_choose(far->rig, "ROOM 3");
	ether_await(far, "This room is at 10.0.0.2:47118", SOON_MS);
	ether_destroy(ether);
}

TEST(an_address_can_be_typed_or_dialled) {
	static const int keys[][16] = {
		{KEY_1, KEY_0, KEY_DOT, KEY_0, KEY_DOT, KEY_0, KEY_DOT, KEY_1, KEY_7, KEY_7, KEY_7,
		 KEY_BACKSPACE, KEY_BACKSPACE},
		{KEY_RIGHT, KEY_RIGHT, KEY_RIGHT, KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_UP},
	};
	struct ether *ether = ether_create(1);
	open_room(ether, "ADA");
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		struct station *guest = ether_start(ether, "BOB", 0, 0);
		rig_choose(guest->rig, "Join by address");
		type(guest->rig, keys[i]);
		rig_save(guest->rig, "lan-address");
		rig_tap(guest->rig, KEY_ENTER);
		ether_await(guest, "This room is at 10.0.0.1", SOON_MS);
	}
	ether_destroy(ether);
}

TEST(a_call_waits_for_its_room_and_can_be_given_up) {
	struct ether *ether = ether_create(1);
	struct station *bob = ether_join(ether, "BOB", "10.0.0.3");
	struct station *cyd = ether_join(ether, "CYD", "10.0.0.3");
	ether_await(bob, "10.0.0.3:47115 does not answer yet", 5000);
	rig_save(bob->rig, "lan-calling");
	rig_tap(cyd->rig, KEY_ESC);
	open_room(ether, "ADA");
	ether_await(bob, "2 of 8 players", SOON_MS);
	ether_await(cyd, "Open  2 of 8", SOON_MS);
	assert_false(rig_shows(cyd->rig, "does not answer"));
	ether_destroy(ether);
}

TEST(of_two_who_want_the_last_seat_one_is_told_that_the_room_is_full) {
	struct ether *ether = ether_create(1);
	struct station *ada = ether_start(ether, "ADA", 0, 0);
	rig_choose(ada->rig, "Host a room");
	struct station *last = NULL;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		last = ether_join(ether, "GUEST", "10.0.0.1");
	}
	ether_await(last, "That room is full", SOON_MS);
	ether_await(last, "Full  8 of 8", SOON_MS);
	assert_true(rig_shows(ada->rig, "8 of 8 players"));
	rig_save(last->rig, "lan-full");
	struct station *late = ether_join(ether, "LATE", "10.0.0.1");
	ether_await(late, "That room is full", SOON_MS);
	assert_contains(late->rig->complaint, "That room is full");
	ether_destroy(ether);
}

TEST(another_version_is_named_in_the_list_and_refused_at_the_door) {
	struct ether *ether = ether_create(1);
	struct station *ada = open_room(ether, "ADA");
	struct station *bob = ether_start(ether, "BOB", 0, 0);
	bob->rig->console->lan->version++;
	ether_await(bob, "Other version", 2 * SOON_MS);
	rig_choose(bob->rig, "ADA");
	ether_await(bob, "That room runs another version", SOON_MS);

	struct station *cyd = ether_join(ether, "CYD", "10.0.0.1");
	while (cyd->rig->console->lan->role != ROLE_CONNECTING) {
		ether_wait(ether, ETHER_STEP_MS);
	}
	ada->rig->console->lan->version++;
	ether_await(cyd, "That room runs another version", SOON_MS);
	assert_true(rig_shows(ada->rig, "1 of 8 players"));
	ether_destroy(ether);
}

TEST(a_host_that_closes_its_room_sends_the_guests_back_to_the_list) {
	struct ether *ether = ether_create(1);
	struct station *ada = open_room(ether, "ADA");
	struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
	ether_await(bob, "2 of 8 players", SOON_MS);
	rig_choose(bob->rig, "Your name");
	rig_tap(ada->rig, KEY_ESC);
	ether_await(bob, "The host has closed the room", 100);
	rig_choose(bob->rig, "Host a room");
	ether_await(ada, "Open  1 of 8", SOON_MS);
	ether_destroy(ether);
}

TEST(other_subnets_are_neither_answered_nor_called_unless_the_setting_says_so) {
	struct ether *ether = ether_create(1);
	struct station *ada = open_room(ether, "ADA");
	struct station *bob = ether_add(ether, "BOB");
	bob->host = ETHER_SUBNET + 256 + 2;
	bob->rig->options.join = "10.0.0.1";
	rig_start(bob->rig);
	bob->posted = 0;
	ether_await(bob, "is on another network", 5000);
	assert_int_equal(bob->posted, 0);
	rig_set(bob->rig, "lan.peers", "any");
	ether_wait(ether, SOON_MS);
	assert_int_not_equal(bob->posted, 0);
	assert_int_equal(ada->posted, 0);
	struct lan_address from = {bob->host, bob->port};
	assert_false(lan_datagram(ada->rig->console, from, (uint8_t[1]){0}, 1));
	rig_set(ada->rig, "lan.peers", "any");
	ether_await(bob, "2 of 8 players", SOON_MS);
	ether_destroy(ether);
}

TEST(a_lead_plugged_in_late_is_picked_up_at_both_ends) {
	struct ether *ether = ether_create(1);
	struct station *ada = ether_add(ether, "ADA");
	struct station *bob = ether_add(ether, "BOB");
	ada->unplugged = bob->unplugged = true;
	ada->rig->options.host = NEVER_STARTS;
	rig_start(ada->rig);
	rig_start(bob->rig);
	ether_await(bob, "This board is on no network", SOON_MS);
	ada->unplugged = false;
	ether_await(ada, "This room is at 10.0.0.1", SOON_MS);
	bob->unplugged = false;
	ether_await(bob, "Open  1 of 8", 2 * SOON_MS);
	ether_destroy(ether);
}

TEST(a_flood_of_questions_gets_a_bounded_number_of_answers) {
	struct ether *ether = ether_create(1);
	struct station *ada = open_room(ether, "ADA");
	uint8_t bytes[DISCOVERY_SIZE];
	discovery_encode(&(struct discovery){.kind = DISCOVERY_QUESTION}, bytes);
	for (int i = 0; i < 5000; i++) {
		lan_datagram(ada->rig->console, (struct lan_address){ETHER_SUBNET + 9, 1}, bytes,
			     sizeof(bytes));
	}
	assert_int_equal(ada->posted, 800);
	ether_destroy(ether);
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
		struct ether *ether = ether_create(1);
		struct station *ada = open_room(ether, "ADA");
		struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
		ether_await(ada, "BOB", SOON_MS);
		uint8_t bytes[LAN_PACKET_MAX + 1] = {cases[i].first, MESSAGE_LAYOUT};
		for (int sent = 0; sent < cases[i].count; sent++) {
			bob->transport.send(bob, 0, bytes, cases[i].size, true);
		}
		ether_await(bob, "The connection was dropped", 100);
		assert_contains(ada->rig->complaint, cases[i].words);
		assert_contains(bob->rig->complaint, cases[i].words);
		assert_true(rig_shows(ada->rig, "1 of 8 players"));
		ether_destroy(ether);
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
		cmocka_unit_test(a_host_that_closes_its_room_sends_the_guests_back_to_the_list),
		cmocka_unit_test(
			other_subnets_are_neither_answered_nor_called_unless_the_setting_says_so),
		cmocka_unit_test(a_lead_plugged_in_late_is_picked_up_at_both_ends),
		cmocka_unit_test(a_flood_of_questions_gets_a_bounded_number_of_answers),
		cmocka_unit_test(a_guest_past_a_limit_is_dropped_and_told),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
