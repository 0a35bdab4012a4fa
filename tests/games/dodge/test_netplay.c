/* Four consoles on a LAN that loses packets, under each rule set. test_noise has the cable. */
#include "driver.h"
#include "support/fake_lan.h"
#include "support/test.h"

static void play_room(int rules, uint32_t seed) {
	static const char *const names[ARCADE_CARS_MAX] = {"ADA", "BOB", "CYD", "DEE"};
	struct fake_lan *network = fake_lan_create(seed);
	network->loss_percent = 10;
	for (int i = 0; i < ARCADE_CARS_MAX; i++) {
		struct console_fixture *fixture = fake_lan_add(network, names[i])->fixture;
		console_fixture_play(fixture, "dodge:lan");
		/* The host's choice holds for the room. */
		console_fixture_set(fixture, "dodge.rules",
				    common_rule_names[i == 0 ? rules : 1 - rules]);
		console_fixture_set(fixture, "dodge.speed", i == 0 ? "fast" : "slow");
		console_fixture_set(fixture, "dodge.classic_lives",
				    i == 0 && rules == COMMON_CLASSIC ? "3" : "1");
		fixture->options.host = i == 0 ? ARCADE_CARS_MAX : 0;
		fixture->options.seed = seed;
		fixture->options.bot_rung = (uint8_t)(3 + i);
		fixture->options.matches = 1;
		console_fixture_start(fixture);
	}
	const struct match *host = &runner_of(network->stations[0].fixture)->match;
	for (int i = 0; i < ARCADE_CARS_MAX; i++) {
		struct console_fixture *fixture = network->stations[i].fixture;
		const struct match *match = &runner_of(fixture)->match;
		while (!match->over) {
			assert_true(network->now < HOUR_MS / 6);
			fake_lan_wait(network, 100);
		}
		assert_int_equal(match->config.seat_count, ARCADE_CARS_MAX);
		assert_int_equal(match->config.setup.rules, rules);
		assert_int_equal(match->config.setup.parameters[DODGE_SPEED], DODGE_FAST);
		for (int seat = 0; seat < ARCADE_CARS_MAX; seat++) {
			assert_int_not_equal(match_place(match, seat), 0);
			assert_int_equal(match_place(match, seat), match_place(host, seat));
			assert_false(match->seats[seat].forfeited);
		}
		if (rules == COMMON_ARCADE) {
			const struct arcade *arcade = match->seats[0].state;
			assert_int_equal(match_checksum(match, 0), match_checksum(host, 0));
			assert_true(arcade->cars[0].shoves + arcade->cars[3].shoves > 0);
		}
		console_fixture_check_replay(fixture);
	}
	fake_lan_destroy(network);
}

TEST(a_room_of_four_ends_alike_at_every_console) {
	for (int i = 0; i < long_run_count("DODGE_ROOMS", 2); i++) {
		play_room(i % 2 == 0 ? COMMON_ARCADE : COMMON_CLASSIC, 1 + (uint32_t)i);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_room_of_four_ends_alike_at_every_console),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
