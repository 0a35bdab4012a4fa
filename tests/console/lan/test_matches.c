/* Matches between whole consoles on a network that loses packets. */
#include <stdlib.h>

#include "../../../src/console/lan/parts.h"
#include "support/ether.h"
#include "support/test.h"

#define LOSS_PERCENT 5
#define MATCH_MS 600000
#define OUT_WITHIN_MS 5000

/* Rows by target: as they left their senders, and as they came to consoles that still played. */
static uint32_t rows_aimed[MATCH_SEATS_MAX];
static uint32_t rows_in_time[MATCH_SEATS_MAX];

static const struct match *match_of(const struct station *station) {
	return &station->rig->console->play.match;
}

static const struct match_seat *own_seat(const struct station *station) {
	return &match_of(station)->seats[match_of(station)->plan.viewer];
}

static void count_attacks(struct station *from, struct station *to, const uint8_t *bytes,
			  size_t size) {
	(void)from;
	struct message message;
	uint32_t seat = match_of(to)->plan.viewer;
	while (packet_next(&bytes, &size, &message) == PACKET_MESSAGE) {
		if (message.kind == MESSAGE_ATTACK && message.attack.target == seat) {
			rows_aimed[seat] += message.attack.rows;
			rows_in_time[seat] +=
				own_seat(to)->fate == FATE_PLAYING ? message.attack.rows : 0;
		}
	}
}

static struct ether *start_match(uint32_t seed, int players, const char *rules) {
	static const char *const names[] = {"ADA", "BOB", "CYD", "DEE", "EVE", "FAY", "GUS", "HAL"};
	struct ether *ether = ether_create(seed);
	ether->loss_percent = LOSS_PERCENT;
	for (int i = 0; i < players; i++) {
		struct rig *rig = ether_add(ether, names[i])->rig;
		rig->options.host = i == 0 ? players : 0;
		rig->options.bot = i == 1 ? GAME_BOT_LEVELS : 1 + i % 3;
		rig->options.seed = seed + (uint32_t)i;
		rig->options.matches = 1;
		rig_set(rig, "stack.rules", i == 0 ? rules : "modern");
		rig_start(rig);
	}
	for (int i = 0; i < players; i++) {
		while (ether->stations[i].rig->console->play.phase != PLAY_RUNNING) {
			assert_true(ether->now < 10000);
			ether_wait(ether, 100);
		}
	}
	return ether;
}

static void finish_match(struct ether *ether, int players) {
	for (int i = 0; i < players; i++) {
		while (!ether->stations[i].unplugged &&
		       console_exit(ether->stations[i].rig->console) == CONSOLE_RUNNING) {
			assert_true(ether->now < MATCH_MS);
			ether_wait(ether, 100);
		}
	}
}

static void check_places(struct ether *ether, int players) {
	struct rig *host = ether->stations[0].rig;
	assert_null(strchr(rig_value(host, "places"), '0'));
	for (int i = 1; i < players; i++) {
		if (!ether->stations[i].unplugged) {
			struct rig *rig = ether->stations[i].rig;
			assert_string_equal(rig_value(rig, "places"), rig_value(host, "places"));
			assert_string_equal(rig_value(rig, "seed"), rig_value(host, "seed"));
			assert_string_equal(rig_value(rig, "rules"), rig_value(host, "rules"));
			assert_string_equal(rig->complaint, "");
		}
	}
}

/* The replay has a line for each attack that the game was given: "attack TARGET ROWS". */
static uint32_t rows_landed(const struct station *station) {
	uint32_t total = 0;
	for (const char *line = station->rig->files.recording.bytes;
	     (line = strstr(line, " attack ")) != NULL; line++) {
		char *rest;
		unsigned long target = strtoul(line + strlen(" attack "), &rest, 10) - 1;
		total += target == match_of(station)->plan.viewer ? strtoul(rest, NULL, 10) : 0;
	}
	return total;
}

static void begin_counting(struct ether *ether) {
	memset(rows_aimed, 0, sizeof(rows_aimed));
	memset(rows_in_time, 0, sizeof(rows_in_time));
	ether->tap = count_attacks;
}

static void play_eight(uint32_t seed) {
	struct ether *ether = start_match(seed, MATCH_SEATS_MAX, "classic");
	begin_counting(ether);
	ether_wait(ether, 15000);
	rig_save(ether->stations[3].rig, "lan-eight");
	finish_match(ether, MATCH_SEATS_MAX);
	check_places(ether, MATCH_SEATS_MAX);
	int64_t sent = 0;
	int64_t received = 0;
	for (int i = 0; i < MATCH_SEATS_MAX; i++) {
		struct station *station = &ether->stations[i];
		int seat = match_of(station)->plan.viewer;
		sent += rig_number(station->rig, "rows_sent");
		received += rig_number(station->rig, "rows_received");
		assert_string_equal(rig_value(station->rig, "peer"), "lan");
		assert_int_equal(rig_number(station->rig, "rows_received"), rows_aimed[seat]);
		rig_check_replay(station->rig);
		assert_in_range(rows_landed(station), rows_in_time[seat], rows_aimed[seat]);
	}
	assert_true(sent > 20);
	assert_int_equal(sent, received);
	ether_destroy(ether);
}

TEST(eight_find_the_room_and_each_attack_lands_once) {
	const char *soak = getenv("BAUDCADE_LAN_MATCHES");
	for (long i = 0; i < (soak != NULL ? strtol(soak, NULL, 10) : 1); i++) {
		play_eight(1 + (uint32_t)i);
	}
}

TEST(consoles_that_share_a_seed_do_not_all_pick_the_same_random_target) {
	struct ether *ether = start_match(1, MATCH_SEATS_MAX, "modern");
	uint32_t targets = 0;
	for (int i = 0; i < MATCH_SEATS_MAX; i++) {
		targets |= BIT(own_seat(&ether->stations[i])->target);
	}
	/* Drawing alike gives two, since nobody aims at themselves. */
	assert_in_range(__builtin_popcount(targets), 3, MATCH_SEATS_MAX);
	ether_destroy(ether);
}

TEST(a_guest_who_vanishes_is_out_within_five_seconds_and_the_rest_play_on) {
	struct ether *ether = start_match(2, 3, "classic");
	struct station *gone = &ether->stations[1];
	int seat = match_of(gone)->plan.viewer;
	gone->unplugged = true;
	ether_await(&ether->stations[2], "BOB is lost", OUT_WITHIN_MS);
	assert_contains(ether->stations[0].rig->complaint, "BOB has stopped answering");
	assert_int_equal(match_place(match_of(&ether->stations[2]), seat), 3);
	assert_false(match_of(&ether->stations[2])->over);
	finish_match(ether, 3);
	check_places(ether, 3);
	ether_destroy(ether);
}

TEST(when_the_host_vanishes_all_are_told_and_return_to_the_list) {
	struct ether *ether = ether_create(3);
	struct station *ada = ether_start(ether, "ADA", 3, 0);
	struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
	struct station *cyd = ether_add(ether, "CYD");
	cyd->rig->options.bot = 1;
	cyd->rig->options.matches = 1;
	rig_start(cyd->rig);
	ether_wait(ether, 2 * PLAY_COUNTDOWN_MS);
	ada->unplugged = true;
	ether_await(bob, "The host has vanished", OUT_WITHIN_MS);
	/* A press that was meant for the game chooses nothing. */
	rig_tap(bob->rig, KEY_ENTER);
	assert_true(rig_shows(bob->rig, "Host a room"));
	assert_string_equal(rig_value(bob->rig, "result"), "none");
	rig_save(bob->rig, "lan-vanished");
	ether_wait(ether, LAN_HEARTBEAT_MS);
	assert_contains(cyd->rig->complaint, "The host has vanished");
	ether_destroy(ether);
}

TEST(one_who_comes_late_watches) {
	struct ether *ether = start_match(4, 3, "modern");
	ether_wait(ether, 5000);
	struct station *late = ether_start(ether, "LATE", 0, 0);
	ether_await(late, "Playing  3 of 8", 3000);
	rig_choose(late->rig, "ADA");
	ether_await(late, "You can play in the next match", 3000);
	for (int seat = 0; seat < 3; seat++) {
		assert_in_range(match_of(late)->seats[seat].target, 0, 2);
	}
	ether_wait(ether, 3000);
	for (int seat = 0; seat < 3; seat++) {
		assert_int_not_equal(match_status(match_of(late), seat).score, 0);
	}
	rig_save(late->rig, "lan-watching");
	ether_destroy(ether);
}

static void top_out(struct station *station) {
	while (own_seat(station)->fate == FATE_PLAYING) {
		rig_tap(station->rig, KEY_SPACE);
		ether_wait(station->ether, 100);
	}
}

TEST(people_get_ready_play_and_have_a_rematch) {
	struct ether *ether = ether_create(5);
	ether->loss_percent = LOSS_PERCENT;
	struct station *ada = ether_start(ether, "ADA", 0, 0);
	rig_choose(ada->rig, "Host a room");
	struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
	ether_await(bob, "First to", 3000);
	rig_choose(ada->rig, "Ready");
	rig_choose(bob->rig, "Ready");
	for (int round = 1; round <= 2; round++) {
		ether_wait(ether, 2 * PLAY_COUNTDOWN_MS);
		assert_int_equal(rig_number(bob->rig, "seed"), round);
		top_out(ada);
		ether_await(ada, "Rematch", 3000);
		ether_await(bob, "Rematch", 3000);
		assert_string_equal(rig_value(bob->rig, "result"), "win");
		rig_choose(ada->rig, round == 1 ? "Rematch" : "Leave");
		if (round == 1) {
			rig_choose(bob->rig, "Rematch");
		}
	}
	rig_tap(ada->rig, KEY_ESC);
	ether_await(bob, "The host has closed the room", 1000);
	assert_true(rig_shows(bob->rig, "YOU WIN"));
	rig_save(bob->rig, "lan-results-closed");
	rig_choose(bob->rig, "Leave");
	assert_true(rig_shows(bob->rig, "Host a room"));
	ether_destroy(ether);
}

/* ADA hosts computer players, which take the seats between hers and those of BOB and CYD. */
static struct ether *start_with_computers(int computers, const char *level, int bobs_bot) {
	struct ether *ether = ether_create(8);
	ether->loss_percent = LOSS_PERCENT;
	struct station *ada = ether_add(ether, "ADA");
	rig_set(ada->rig, "stack.rules", "classic");
	rig_set(ada->rig, "match.cpu_level", level);
	rig_start(ada->rig);
	rig_choose(ada->rig, "Host a room");
	for (int i = 0; i < computers; i++) {
		rig_choose(ada->rig, "Computer players");
	}
	ether_start(ether, "BOB", 0, bobs_bot);
	ether_await(ada, "BOB", 5000);
	struct station *cyd = ether_join(ether, "CYD", "10.0.0.1");
	ether_await(cyd, "First to", 3000);
	rig_choose(cyd->rig, "Ready");
	rig_choose(ada->rig, "Ready");
	ether_wait(ether, 1000);
	assert_int_equal(match_of(cyd)->plan.seat_count, 3 + computers);
	return ether;
}

TEST(the_hosts_computer_players_attack_and_are_attacked_and_outlast_the_host) {
	struct ether *ether = start_with_computers(2, "2", GAME_BOT_LEVELS);
	begin_counting(ether);
	struct station *ada = &ether->stations[0];
	struct station *bob = &ether->stations[1];
	ether_wait(ether, PLAY_COUNTDOWN_MS);
	top_out(ada);
	top_out(&ether->stations[2]);
	while (!match_of(ada)->over || !match_of(bob)->over) {
		assert_true(ether->now < MATCH_MS);
		ether_wait(ether, 100);
	}
	ether_wait(ether, 1000);
	check_places(ether, 3);
	assert_int_equal(rig_number(ada->rig, "place"), 5);
	for (int seat = 1; seat <= 2; seat++) {
		assert_int_equal(match_status(match_of(bob), seat).score,
				 match_status(match_of(ada), seat).score);
	}
	assert_int_not_equal(rig_number(bob->rig, "rows_sent"), 0);
	assert_int_equal(rig_number(ada->rig, "rows_received"), rig_number(bob->rig, "rows_sent"));
	assert_int_not_equal(rig_number(ada->rig, "rows_sent"), 0);
	assert_int_equal(rig_number(bob->rig, "rows_received"), rig_number(ada->rig, "rows_sent"));
	rig_check_replay(bob->rig);
	assert_int_equal(rows_landed(bob), rows_aimed[match_of(bob)->plan.viewer]);
	rig_check_replay(ada->rig);
	ether_destroy(ether);
}

/* CYD aims at this seat, and the other consoles soon show it. */
static void assert_all_see_aim(struct ether *ether, uint8_t target) {
	const struct station *cyd = &ether->stations[2];
	assert_int_equal(own_seat(cyd)->target, target);
	ether_wait(ether, 300);
	for (int i = 0; i < 2; i++) {
		const struct match *match = match_of(&ether->stations[i]);
		assert_int_equal(match->seats[match_of(cyd)->plan.viewer].target, target);
	}
}

/* As if the station's game had made this attack. */
static void attack(struct station *from, const struct station *to, uint32_t rows) {
	const struct match *match = match_of(from);
	match->observer.announce(match->observer.context,
				 &(struct match_event){MATCH_ATTACK, match->plan.viewer,
						       match_of(to)->plan.viewer, .value = rows});
	ether_wait(from->ether, 300);
}

TEST(the_aim_key_follows_attacks_from_other_consoles_and_all_see_it) {
	struct ether *ether = start_with_computers(1, "1", 1);
	struct station *ada = &ether->stations[0];
	struct station *bob = &ether->stations[1];
	struct station *cyd = &ether->stations[2];
	ether_wait(ether, PLAY_COUNTDOWN_MS);
	attack(bob, ada, 5);
	attack(ada, cyd, 1);
	rig_tap(cyd->rig, KEY_TAB);
	assert_true(rig_shows(cyd->rig, "Aim: leader"));
	assert_all_see_aim(ether, match_of(bob)->plan.viewer);
	rig_tap(cyd->rig, KEY_TAB);
	assert_true(rig_shows(cyd->rig, "Aim: attacker"));
	assert_all_see_aim(ether, match_of(ada)->plan.viewer);
	attack(bob, cyd, 1);
	assert_all_see_aim(ether, match_of(bob)->plan.viewer);
	rig_save(cyd->rig, "lan-aim");
	ether_destroy(ether);
}

TEST(a_computer_whose_host_goes_after_the_match_looks_for_another_room) {
	struct ether *ether = ether_create(7);
	struct station *ada = ether_start(ether, "ADA", 2, 0);
	struct station *bob = ether_start(ether, "BOB", 0, 1);
	ether_wait(ether, 2 * PLAY_COUNTDOWN_MS);
	top_out(ada);
	ether_await(ada, "Rematch", 3000);
	ada->unplugged = true;
	ether_await(bob, "Looking for rooms", 2 * OUT_WITHIN_MS);
	ether_destroy(ether);
}

TEST(own_input_never_waits_for_the_network) {
	struct ether *ether = ether_create(6);
	struct station *ada = ether_start(ether, "ADA", 2, 0);
	struct station *bob = ether_join(ether, "BOB", "10.0.0.1");
	ether_wait(ether, 2 * PLAY_COUNTDOWN_MS);
	ada->unplugged = true;
	rig_key(bob->rig, KEY_SPACE, true);
	assert_int_equal(rig_number(bob->rig, "pieces"), 1);
	ether_destroy(ether);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_find_the_room_and_each_attack_lands_once),
		cmocka_unit_test(consoles_that_share_a_seed_do_not_all_pick_the_same_random_target),
		cmocka_unit_test(
			a_guest_who_vanishes_is_out_within_five_seconds_and_the_rest_play_on),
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
