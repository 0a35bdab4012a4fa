/* Tanks between whole consoles, on the slowest cable and on a LAN that loses packets. */
#include "baudcade/games/list.h"
#include "support/cable_pair.h"
#include "support/fake_lan.h"
#include "support/test.h"

#define MATCH_MS_MAX 600000
#define ROOM 5

static const struct runner *runner_of(const struct console_fixture *fixture) {
	return console_ui(fixture->console)->runner;
}

TEST(the_fastest_bots_play_at_full_speed_at_9600_baud) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_set_baud(pair, 9600);
	cable_pair_play(pair, "tanks:cable", 6, 6);
	const struct runner *runner = runner_of(pair->fixtures[0]);
	/* The host starts first, and gives that time back in the first few seconds. */
	while (runner->phase != RUNNER_RUNNING || runner->match.now < 12000) {
		assert_true(pair->now < CONSOLE_FIXTURE_EPOCH + MATCH_MS_MAX);
		cable_pair_wait(pair, 100);
	}
	int64_t before = runner->prediction.now;
	cable_pair_wait(pair, 5000);
	assert_in_range(runner->prediction.now - before, 4950, 5000);
	cable_pair_destroy(pair);
}

TEST(four_play_tanks_while_a_fifth_watches_and_one_drops_out) {
	static const char *const names[ROOM] = {"ADA", "BOB", "CYD", "DEE", "EVE"};
	struct fake_lan *network = fake_lan_create(1);
	struct console_fixture *fixtures[ROOM];
	network->loss_percent = 5;
	for (int i = 0; i < ROOM; i++) {
		fixtures[i] = fake_lan_add(network, names[i])->fixture;
		console_fixture_play(fixtures[i], "tanks:lan");
		fixtures[i]->options.host = i == 0 ? ROOM : 0;
		fixtures[i]->options.bot_rung = GAME_RUNG(6 - i);
		console_fixture_start(fixtures[i]);
	}
	fake_lan_wait(network, 8000);
	assert_int_equal(runner_of(fixtures[0])->match.config.seat_count, 4);
	int watcher = 1;
	while (!console_fixture_shows(fixtures[watcher], "Guests take turns")) {
		assert_true(++watcher < ROOM);
	}
	int dropped = watcher == 1 ? 2 : 1;
	assert_int_equal(runner_of(fixtures[watcher])->phase, RUNNER_RUNNING);
	network->stations[dropped].muted = true;
	fake_lan_await(&network->stations[0], "Waiting to hear from", 1000);
	fake_lan_await(&network->stations[watcher], "Waiting to hear from", 1000);
	console_fixture_save(fixtures[watcher], "tanks-watching");
	fake_lan_wait(network, 25000);
	network->stations[dropped].muted = false;
	for (int i = 0; i < ROOM; i++) {
		while (!runner_of(fixtures[i])->match.over) {
			assert_true(network->now < MATCH_MS_MAX);
			fake_lan_wait(network, 100);
		}
		assert_int_equal(match_checksum(&runner_of(fixtures[i])->match, 0),
				 match_checksum(&runner_of(fixtures[0])->match, 0));
	}
	for (int seat = 0; seat < 4; seat++) {
		assert_false(runner_of(fixtures[0])->match.seats[seat].forfeited);
	}
	console_fixture_check_replay(fixtures[0]);
	console_fixture_check_replay(fixtures[dropped]);
	fake_lan_destroy(network);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_fastest_bots_play_at_full_speed_at_9600_baud),
		cmocka_unit_test(four_play_tanks_while_a_fifth_watches_and_one_drops_out),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
