/* Matches between whole consoles on a network that loses packets. */
#include <stdlib.h>

#include "baudcade/netplay/lan.h"
#include "support/fake_lan.h"
#include "support/long_run.h"
#include "support/test.h"

#define LOSS_PERCENT 5
#define MATCH_MS 600000
#define OUT_WITHIN_MS (LAN_HOLD_MS + 1000)

/* Rows by target: as they left their senders, and as they came to consoles that still played. */
static uint32_t rows_aimed[MATCH_SEATS_MAX];
static uint32_t rows_in_time[MATCH_SEATS_MAX];

static const struct match *match_of(const struct station *station) {
	return &console_ui(station->fixture->console)->runner->match;
}

static const struct match_seat *own_seat(const struct station *station) {
	return &match_of(station)->seats[match_of(station)->config.viewer];
}

static void count_attacks(struct station *from, struct station *to, const uint8_t *bytes,
			  size_t size) {
	(void)from;
	struct message message;
	uint32_t seat = match_of(to)->config.viewer;
	while (packet_next(&bytes, &size, &message) == PACKET_MESSAGE) {
		if (message.kind == MESSAGE_ATTACK && message.attack.target == seat) {
			rows_aimed[seat] += message.attack.rows;
			rows_in_time[seat] +=
				own_seat(to)->fate == FATE_PLAYING ? message.attack.rows : 0;
		}
	}
}

static struct fake_lan *start_match(uint32_t seed, int players, const char *rules) {
	static const char *const names[] = {"ADA", "BOB", "CYD", "DEE", "EVE", "FAY", "GUS", "HAL"};
	struct fake_lan *network = fake_lan_create(seed);
	network->loss_percent = LOSS_PERCENT;
	for (int i = 0; i < players; i++) {
		struct console_fixture *fixture = fake_lan_add(network, names[i])->fixture;
		fixture->options.host = i == 0 ? players : 0;
		fixture->options.bot_rung = GAME_RUNG(i == 1 ? 5 : 1 + i % 3);
		fixture->options.seed = seed + (uint32_t)i;
		fixture->options.matches = 1;
		console_fixture_set(fixture, "stack.rules", i == 0 ? rules : "modern");
		console_fixture_start(fixture);
	}
	for (int i = 0; i < players; i++) {
		while (console_ui(network->stations[i].fixture->console)->runner->phase !=
		       RUNNER_RUNNING) {
			assert_true(network->now < 10000);
			fake_lan_wait(network, 100);
		}
	}
	return network;
}

static void finish_match(struct fake_lan *network, int players) {
	for (int i = 0; i < players; i++) {
		while (!network->stations[i].unplugged &&
		       console_exit(network->stations[i].fixture->console) == CONSOLE_RUNNING) {
			assert_true(network->now < MATCH_MS);
			fake_lan_wait(network, 100);
		}
	}
}

static void check_places(struct fake_lan *network, int players) {
	struct console_fixture *host = network->stations[0].fixture;
	assert_null(strchr(console_fixture_value(host, "places"), '0'));
	for (int i = 1; i < players; i++) {
		if (!network->stations[i].unplugged) {
			struct console_fixture *fixture = network->stations[i].fixture;
			assert_string_equal(console_fixture_value(fixture, "places"),
					    console_fixture_value(host, "places"));
			assert_string_equal(console_fixture_value(fixture, "seed"),
					    console_fixture_value(host, "seed"));
			assert_string_equal(console_fixture_value(fixture, "rules"),
					    console_fixture_value(host, "rules"));
			assert_string_equal(fixture->complaint, "");
		}
	}
}

/* The replay has a line for each attack that the game was given: "attack TARGET ROWS". */
static uint32_t rows_landed(const struct station *station) {
	uint32_t total = 0;
	for (const char *line = station->fixture->files.recording.bytes;
	     (line = strstr(line, " attack ")) != NULL; line++) {
		char *rest;
		unsigned long target = strtoul(line + strlen(" attack "), &rest, 10) - 1;
		total += target == match_of(station)->config.viewer ? strtoul(rest, NULL, 10) : 0;
	}
	return total;
}

static void begin_counting(struct fake_lan *network) {
	memset(rows_aimed, 0, sizeof(rows_aimed));
	memset(rows_in_time, 0, sizeof(rows_in_time));
	network->tap = count_attacks;
}

static void play_eight(uint32_t seed) {
	struct fake_lan *network = start_match(seed, MATCH_SEATS_MAX, "classic");
	begin_counting(network);
	fake_lan_wait(network, 15000);
	console_fixture_save(network->stations[3].fixture, "lan-eight");
	finish_match(network, MATCH_SEATS_MAX);
	check_places(network, MATCH_SEATS_MAX);
	int64_t sent = 0;
	int64_t received = 0;
	for (int i = 0; i < MATCH_SEATS_MAX; i++) {
		struct station *station = &network->stations[i];
		int seat = match_of(station)->config.viewer;
		sent += console_fixture_number(station->fixture, "rows_sent");
		received += console_fixture_number(station->fixture, "rows_received");
		assert_string_equal(console_fixture_value(station->fixture, "peer"), "lan");
		assert_int_equal(console_fixture_number(station->fixture, "rows_received"),
				 rows_aimed[seat]);
		console_fixture_check_replay(station->fixture);
		assert_in_range(rows_landed(station), rows_in_time[seat], rows_aimed[seat]);
	}
	assert_true(sent > 20);
	assert_int_equal(sent, received);
	fake_lan_destroy(network);
}

TEST(eight_find_the_room_and_each_attack_lands_once) {
	for (int i = 0; i < long_run_count("BAUDCADE_LAN_MATCHES", 1); i++) {
		play_eight(1 + (uint32_t)i);
	}
}

TEST(consoles_that_share_a_seed_do_not_all_pick_the_same_random_target) {
	struct fake_lan *network = start_match(1, MATCH_SEATS_MAX, "modern");
	uint32_t targets = 0;
	for (int i = 0; i < MATCH_SEATS_MAX; i++) {
		targets |= BIT(own_seat(&network->stations[i])->target);
	}
	/* Drawing alike gives two, since nobody aims at themselves. */
	assert_in_range(__builtin_popcount(targets), 3, MATCH_SEATS_MAX);
	fake_lan_destroy(network);
}

TEST(a_guest_who_vanishes_is_out_in_the_end_and_the_rest_play_on) {
	struct fake_lan *network = start_match(2, 3, "classic");
	struct station *gone = &network->stations[1];
	int seat = match_of(gone)->config.viewer;
	gone->unplugged = true;
	fake_lan_await(&network->stations[2], "BOB is lost", OUT_WITHIN_MS);
	assert_contains(network->stations[0].fixture->complaint, "BOB has stopped answering");
	fake_lan_wait(network, 100);
	assert_int_equal(match_place(match_of(&network->stations[2]), seat), 3);
	finish_match(network, 3);
	check_places(network, 3);
	fake_lan_destroy(network);
}

TEST(when_the_host_vanishes_all_are_told_and_return_to_the_list) {
	struct fake_lan *network = fake_lan_create(3);
	struct station *ada = fake_lan_start(network, "ADA", 3, 0);
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	struct station *cyd = fake_lan_add(network, "CYD");
	cyd->fixture->options.bot_rung = GAME_RUNG(1);
	cyd->fixture->options.matches = 1;
	console_fixture_start(cyd->fixture);
	fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS);
	ada->muted = true;
	fake_lan_await(bob, "The host has vanished", OUT_WITHIN_MS);
	/* A press that was meant for the game chooses nothing. */
	console_fixture_tap(bob->fixture, KEY_ENTER);
	assert_true(console_fixture_shows(bob->fixture, "Host a room"));
	assert_string_equal(console_fixture_value(bob->fixture, "result"), "none");
	console_fixture_save(bob->fixture, "lan-vanished");
	fake_lan_wait(network, LAN_HEARTBEAT_MS);
	assert_contains(cyd->fixture->complaint, "The host has vanished");
	fake_lan_destroy(network);
}

TEST(one_who_comes_late_watches) {
	struct fake_lan *network = start_match(4, 3, "modern");
	fake_lan_wait(network, 5000);
	struct station *late = fake_lan_start(network, "LATE", 0, 0);
	fake_lan_await(late, "Playing  3 of 8", 3000);
	console_fixture_choose(late->fixture, "ADA");
	fake_lan_await(late, "You can play in the next match", 3000);
	for (int seat = 0; seat < 3; seat++) {
		assert_in_range(match_of(late)->seats[seat].target, 0, 2);
	}
	fake_lan_wait(network, 3000);
	for (int seat = 0; seat < 3; seat++) {
		assert_int_not_equal(match_status(match_of(late), seat).score, 0);
	}
	console_fixture_save(late->fixture, "lan-watching");
	fake_lan_destroy(network);
}

static void top_out(struct station *station) {
	while (own_seat(station)->fate == FATE_PLAYING) {
		console_fixture_tap(station->fixture, KEY_SPACE);
		fake_lan_wait(station->network, 100);
	}
}

TEST(people_get_ready_play_and_have_a_rematch) {
	struct fake_lan *network = fake_lan_create(5);
	network->loss_percent = LOSS_PERCENT;
	struct station *ada = fake_lan_start(network, "ADA", 0, 0);
	console_fixture_choose(ada->fixture, "Host a room");
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	fake_lan_await(bob, "First to", 3000);
	console_fixture_choose(ada->fixture, "Ready");
	console_fixture_choose(bob->fixture, "Ready");
	for (int round = 1; round <= 2; round++) {
		fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS);
		assert_int_equal(console_fixture_number(bob->fixture, "seed"), round);
		top_out(ada);
		fake_lan_await(ada, "Rematch", 3000);
		fake_lan_await(bob, "Rematch", 3000);
		assert_string_equal(console_fixture_value(bob->fixture, "result"), "win");
		console_fixture_choose(ada->fixture, round == 1 ? "Rematch" : "Leave");
		if (round == 1) {
			console_fixture_choose(bob->fixture, "Rematch");
		}
	}
	console_fixture_tap(ada->fixture, KEY_ESC);
	fake_lan_await(bob, "The host has closed the room", 1000);
	assert_true(console_fixture_shows(bob->fixture, "YOU WIN"));
	console_fixture_save(bob->fixture, "lan-results-closed");
	console_fixture_choose(bob->fixture, "Leave");
	assert_true(console_fixture_shows(bob->fixture, "Host a room"));
	fake_lan_destroy(network);
}

/* ADA hosts computer players, which take the seats between hers and those of BOB and CYD. */
static struct fake_lan *start_with_computers(int computers, const char *level, int bobs_bot) {
	struct fake_lan *network = fake_lan_create(8);
	network->loss_percent = LOSS_PERCENT;
	struct station *ada = fake_lan_add(network, "ADA");
	console_fixture_set(ada->fixture, "stack.rules", "classic");
	console_fixture_set(ada->fixture, "match.cpu_level", level);
	console_fixture_start(ada->fixture);
	console_fixture_choose(ada->fixture, "Host a room");
	for (int i = 0; i < computers; i++) {
		console_fixture_choose(ada->fixture, "Computer players");
	}
	fake_lan_start(network, "BOB", 0, bobs_bot);
	fake_lan_await(ada, "BOB", 5000);
	struct station *cyd = fake_lan_join(network, "CYD", "10.0.0.1");
	fake_lan_await(cyd, "First to", 3000);
	console_fixture_choose(cyd->fixture, "Ready");
	console_fixture_choose(ada->fixture, "Ready");
	fake_lan_wait(network, 1000);
	assert_int_equal(match_of(cyd)->config.seat_count, 3 + computers);
	return network;
}

TEST(the_hosts_computer_players_attack_and_are_attacked_and_outlast_the_host) {
	struct fake_lan *network = start_with_computers(2, "2", 5);
	begin_counting(network);
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	fake_lan_wait(network, RUNNER_COUNTDOWN_MS);
	top_out(ada);
	top_out(&network->stations[2]);
	while (!match_of(ada)->over || !match_of(bob)->over) {
		assert_true(network->now < MATCH_MS);
		fake_lan_wait(network, 100);
	}
	fake_lan_wait(network, 1000);
	check_places(network, 3);
	assert_int_equal(console_fixture_number(ada->fixture, "place"), 5);
	for (int seat = 1; seat <= 2; seat++) {
		assert_int_equal(match_status(match_of(bob), seat).score,
				 match_status(match_of(ada), seat).score);
	}
	assert_int_not_equal(console_fixture_number(bob->fixture, "rows_sent"), 0);
	assert_int_not_equal(console_fixture_number(ada->fixture, "rows_sent"), 0);
	int64_t in_flight = 0;
	for (int i = 0; i < 3; i++) {
		in_flight += console_fixture_number(network->stations[i].fixture, "rows_sent") -
			     console_fixture_number(network->stations[i].fixture, "rows_received");
	}
	assert_int_equal(in_flight, 0);
	console_fixture_check_replay(bob->fixture);
	assert_int_equal(rows_landed(bob), rows_aimed[match_of(bob)->config.viewer]);
	console_fixture_check_replay(ada->fixture);
	fake_lan_destroy(network);
}

/* CYD aims at this seat, and the other consoles soon show it. */
static void assert_all_see_aim(struct fake_lan *network, uint8_t target) {
	const struct station *cyd = &network->stations[2];
	assert_int_equal(own_seat(cyd)->target, target);
	fake_lan_wait(network, 300);
	for (int i = 0; i < 2; i++) {
		const struct match *match = match_of(&network->stations[i]);
		assert_int_equal(match->seats[match_of(cyd)->config.viewer].target, target);
	}
}

/* As if the station's game had made this attack. */
static void attack(struct station *from, const struct station *to, uint32_t rows) {
	const struct match *match = match_of(from);
	match->observer.announce(match->observer.context,
				 &(struct match_event){MATCH_ATTACK, match->config.viewer,
						       match_of(to)->config.viewer, .value = rows});
	fake_lan_wait(from->network, 300);
}

TEST(the_aim_key_follows_attacks_from_other_consoles_and_all_see_it) {
	struct fake_lan *network = start_with_computers(1, "1", 1);
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	struct station *cyd = &network->stations[2];
	fake_lan_wait(network, RUNNER_COUNTDOWN_MS);
	attack(bob, ada, 5);
	attack(ada, cyd, 1);
	console_fixture_tap(cyd->fixture, KEY_TAB);
	assert_true(console_fixture_shows(cyd->fixture, "Aim: leader"));
	assert_all_see_aim(network, match_of(bob)->config.viewer);
	console_fixture_tap(cyd->fixture, KEY_TAB);
	assert_true(console_fixture_shows(cyd->fixture, "Aim: attacker"));
	assert_all_see_aim(network, match_of(ada)->config.viewer);
	attack(bob, cyd, 1);
	assert_all_see_aim(network, match_of(bob)->config.viewer);
	console_fixture_save(cyd->fixture, "lan-aim");
	fake_lan_destroy(network);
}

TEST(a_computer_whose_host_goes_after_the_match_looks_for_another_room) {
	struct fake_lan *network = fake_lan_create(7);
	struct station *ada = fake_lan_start(network, "ADA", 2, 0);
	struct station *bob = fake_lan_start(network, "BOB", 0, 1);
	fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS);
	top_out(ada);
	fake_lan_await(ada, "Rematch", 3000);
	ada->unplugged = true;
	fake_lan_await(bob, "Looking for rooms", 2 * OUT_WITHIN_MS);
	fake_lan_destroy(network);
}

TEST(own_input_never_waits_for_the_network) {
	struct fake_lan *network = fake_lan_create(6);
	struct station *ada = fake_lan_start(network, "ADA", 2, 0);
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS);
	ada->unplugged = true;
	console_fixture_key(bob->fixture, KEY_SPACE, true);
	assert_int_equal(console_fixture_number(bob->fixture, "pieces"), 1);
	fake_lan_destroy(network);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_find_the_room_and_each_attack_lands_once),
		cmocka_unit_test(consoles_that_share_a_seed_do_not_all_pick_the_same_random_target),
		cmocka_unit_test(a_guest_who_vanishes_is_out_in_the_end_and_the_rest_play_on),
		cmocka_unit_test(when_the_host_vanishes_all_are_told_and_return_to_the_list),
		cmocka_unit_test(one_who_comes_late_watches),
		cmocka_unit_test(people_get_ready_play_and_have_a_rematch),
		cmocka_unit_test(
			the_hosts_computer_players_attack_and_are_attacked_and_outlast_the_host),
		cmocka_unit_test(the_aim_key_follows_attacks_from_other_consoles_and_all_see_it),
		cmocka_unit_test(a_computer_whose_host_goes_after_the_match_looks_for_another_room),
		cmocka_unit_test(own_input_never_waits_for_the_network),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
