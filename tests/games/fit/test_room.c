/* Four whole consoles play Fit over a LAN that loses packets. One is out early, and plays on. */
#include "baudcade/netplay/lan.h"
#include "support/fake_lan.h"
#include "support/fit_table.h"
#include "support/test.h"

#define PLAYERS 4
#define PRESS_MS 250
#define PRESSES_MAX 8000

static const struct match *match_of(const struct station *station) {
	return &console_lan(station->fixture->console)->netplay->runner->match;
}

static struct fake_lan *meet(int rules) {
	static const char *const names[PLAYERS] = {"ADA", "BOB", "CYD", "DEE"};
	struct fake_lan *network = fake_lan_create(1);
	network->loss_percent = 10;
	for (int i = 0; i < PLAYERS; i++) {
		struct console_fixture *fixture = fake_lan_add(network, names[i])->fixture;
		console_fixture_play(fixture, "fit:lan");
		console_fixture_set(fixture, "fit.rules", common_rule_names[rules]);
		fixture->options.host = i == 0 ? PLAYERS : 0;
		fixture->options.join = i == 0 ? NULL : "10.0.0.1";
		fixture->options.bot_rung = i == 1 ? 0 : 4;
		console_fixture_start(fixture);
		fake_lan_wait(network, 2000);
	}
	lobby_set_ready(&console_lan(network->stations[1].fixture->console)->lobby, true);
	fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS);
	return network;
}

static void check_match(int rules) {
	struct fake_lan *network = meet(rules);
	const struct station *person = &network->stations[1];
	const struct fit *replica = match_of(&network->stations[2])->seats[1].state;
	int presses_seen_while_out = 0;
	for (int press = 0; !match_of(person)->over; press++) {
		assert_true(press < PRESSES_MAX);
		uint32_t moves = replica->moves;
		console_fixture_tap(person->fixture, KEY_SPACE);
		fake_lan_wait(network, PRESS_MS);
		presses_seen_while_out += replica->encore && replica->moves != moves;
	}
	assert_true(presses_seen_while_out > 0);
	for (int i = 0; i < PLAYERS; i++) {
		const struct match *match = match_of(&network->stations[i]);
		for (int tries = 0; !match->over && tries < 10; tries++) {
			fake_lan_wait(network, 100);
		}
		assert_int_equal(match->config.setup.rules, rules);
		for (int seat = 0; seat < PLAYERS; seat++) {
			assert_int_not_equal(match_place(match, seat), 0);
			assert_int_equal(match_place(match, seat),
					 match_place(match_of(person), seat));
		}
	}
	console_fixture_check_replay(person->fixture);
	console_fixture_check_replay(network->stations[0].fixture);
	fake_lan_destroy(network);
}

TEST(a_battle_ends_alike_at_every_console) {
	check_match(COMMON_ARCADE);
}

TEST(a_classic_race_ends_alike_at_every_console) {
	check_match(COMMON_CLASSIC);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_battle_ends_alike_at_every_console),
		cmocka_unit_test(a_classic_race_ends_alike_at_every_console),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
