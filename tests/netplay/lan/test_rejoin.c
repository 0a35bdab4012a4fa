/* Drop-outs, forfeits and the host's say over its room, on whole consoles. */
#include <stdlib.h>

#include "baudcade/games/common.h"
#include "baudcade/netplay/lan.h"
#include "support/fake_lan.h"
#include "support/long_run.h"
#include "support/test.h"

#define TICK_MS 100
#define SOON_MS 2000
#define BACK_MS 8000 /* to connect again and count down */
#define PATIENCE_MS 900000

static const char *const names[] = {"ADA", "BOB", "CYD", "DEE", "EVE", "FAY", "GUS", "HAL"};

static struct lan *lan_of(const struct station *station) {
	return console_lan(station->fixture->console);
}

static struct runner *runner_of(const struct station *station) {
	return lan_of(station)->netplay->runner;
}

static struct match *match_of(const struct station *station) {
	return &runner_of(station)->match;
}

static bool is_playing(const struct station *station) {
	const struct match *match = match_of(station);
	return runner_of(station)->phase == RUNNER_RUNNING &&
	       lan_of(station)->lobby.state == LOBBY_PLAYING &&
	       match->seats[match->config.viewer].fate == FATE_PLAYING;
}

static const char *result_of(const struct station *station) {
	return console_fixture_value(station->fixture, "result");
}

/* Each takes the seat of its own number. */
static struct fake_lan *meet(uint32_t seed, int players, const char *mode) {
	struct fake_lan *network = fake_lan_create(seed);
	struct station *host = fake_lan_add(network, names[0]);
	console_fixture_play(host->fixture, mode);
	host->fixture->options.seed = seed;
	console_fixture_start(host->fixture);
	console_fixture_choose(host->fixture, "Host a room");
	for (int i = 1; i < players; i++) {
		fake_lan_join(network, names[i], "10.0.0.1");
		fake_lan_wait(network, TICK_MS);
	}
	assert_int_equal(lobby_count(&lan_of(host)->lobby), players);
	return network;
}

static void get_ready(struct fake_lan *network) {
	for (int i = 0; i < network->count; i++) {
		lobby_set_ready(&lan_of(&network->stations[i])->lobby, true);
	}
}

static struct fake_lan *play(int players, const char *mode) {
	struct fake_lan *network = meet(1, players, mode);
	get_ready(network);
	fake_lan_wait(network, RUNNER_COUNTDOWN_MS + 500);
	assert_true(is_playing(&network->stations[1]));
	return network;
}

static void top_out(struct station *station) {
	while (is_playing(station)) {
		console_fixture_tap(station->fixture, KEY_SPACE);
		fake_lan_wait(station->network, 2 * TICK_MS);
	}
}

/* As if the station's game had made this attack. */
static void attack(const struct station *from, int target, uint32_t rows) {
	const struct match *match = match_of(from);
	match->observer.announce(match->observer.context,
				 &(struct match_event){MATCH_ATTACK, match->config.viewer,
						       (uint8_t)target, .value = rows});
}

/* Seeded evenings of play, with drop-outs at every stage */

enum stage {
	STAGE_LOBBY,
	STAGE_COUNTDOWN,
	STAGE_PLAY,
	STAGE_LAST_TWO,
	STAGE_RESULTS,
	STAGES,
};

struct evening {
	struct fake_lan *network;
	struct rng rng;
	int64_t back_at[MATCH_SEATS_MAX];
	int64_t calm_at; /* when all who were cut off have had time to come back */
	uint32_t next_host;
};

/* The host alone, or any three guests at most. Each may come back at another address. */
static void cut_off(struct evening *evening) {
	struct fake_lan *network = evening->network;
	bool host = rng_below(&evening->rng, 3) == 0;
	for (int i = 0; i < (host ? 1 : 3); i++) {
		uint32_t who =
			host ? 0 : 1 + rng_below(&evening->rng, (uint32_t)network->count - 1);
		uint32_t ms = rng_below(&evening->rng, 4) == 0
				      ? LAN_DROP_OUT_MS
				      : 2000 + rng_below(&evening->rng, LAN_DROP_OUT_MS - 2000);
		struct station *station = &network->stations[who];
		*(rng_below(&evening->rng, 2) == 0 ? &station->muted : &station->unplugged) = true;
		if (rng_below(&evening->rng, 3) == 0) {
			station->host = FAKE_LAN_SUBNET + evening->next_host++;
		}
		evening->back_at[who] = network->now + ms;
		evening->calm_at = MAX(evening->calm_at, network->now + ms + BACK_MS);
	}
}

static void tick(struct evening *evening) {
	static const int keys[] = {KEY_SPACE, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN};
	struct fake_lan *network = evening->network;
	assert_true(network->now < PATIENCE_MS);
	for (int i = 0; i < network->count; i++) {
		struct station *station = &network->stations[i];
		if (network->now >= evening->back_at[i]) {
			station->muted = station->unplugged = false;
		}
		if (!is_playing(station)) {
			continue;
		}
		int key = keys[rng_below(&evening->rng, ARRAY_LENGTH(keys))];
		console_fixture_key(station->fixture, key, true);
		console_fixture_key(station->fixture, key, false);
		int target = (int)rng_below(&evening->rng, 4 * (uint32_t)network->count);
		if (match_has_attacks(match_of(station)) && is_playing(station) && target != i &&
		    target < network->count) {
			attack(station, target, 1);
		}
	}
	fake_lan_wait(network, TICK_MS);
}

static int count_over(const struct fake_lan *network, uint8_t number) {
	int count = 0;
	for (int i = 0; i < network->count; i++) {
		const struct station *station = &network->stations[i];
		count += lan_of(station)->lobby.sync.match == number && match_of(station)->over;
	}
	return count;
}

static enum stage stage_of(const struct fake_lan *network, uint8_t number) {
	const struct station *host = &network->stations[0];
	const struct lobby *lobby = &lan_of(host)->lobby;
	int left = __builtin_popcount(lobby->undecided);
	return lobby->sync.match != number              ? STAGE_LOBBY
	       : left == 0                              ? STAGE_RESULTS
	       : !runner_of(host)->begun                ? STAGE_COUNTDOWN
	       : left > 2 || match_of(host)->now < 1000 ? STAGE_PLAY
							: STAGE_LAST_TWO;
}

static void check_agreement(struct fake_lan *network) {
	const struct match *hosts = match_of(&network->stations[0]);
	uint32_t sent = 0;
	uint32_t received = 0;
	for (int i = 0; i < network->count; i++) {
		struct station *station = &network->stations[i];
		const struct match *match = match_of(station);
		assert_int_equal(lan_of(station)->lobby.self, i);
		assert_false(match->abandoned);
		assert_int_equal(match->config.seat_count,
				 MIN(network->count,
				     game_seating(match->config.game, match->config.setup.rules)
					     .players_max));
		for (int seat = 0; seat < match->config.seat_count; seat++) {
			assert_int_equal(match_place(match, seat), match_place(hosts, seat));
			assert_int_equal(match->seats[seat].ended, hosts->seats[seat].ended);
		}
		sent += lan_of(station)->netplay->traffic.rows_sent;
		received += lan_of(station)->netplay->traffic.rows_received;
	}
	assert_int_equal(sent, received);
	assert_int_equal(sent > 0, match_has_attacks(hosts));
	console_fixture_check_replay(network->stations[0].fixture);
}

static void spend_evening(uint32_t seed, int players, const char *mode) {
	struct evening evening = {meet(seed, players, mode), .next_host = 100};
	struct fake_lan *network = evening.network;
	network->loss_percent = 3;
	rng_init(&evening.rng, seed, 1);
	for (uint8_t number = 1; number <= 2; number++) {
		enum stage wanted = (seed + number) % STAGES;
		get_ready(network);
		while (stage_of(network, number) < wanted) {
			tick(&evening);
		}
		cut_off(&evening);
		while (count_over(network, number) < network->count) {
			tick(&evening);
		}
		/* Watchers put the result away after a while, but the match stays to be read. */
		while (network->now < evening.calm_at) {
			tick(&evening);
		}
		fake_lan_wait(network, SOON_MS);
		check_agreement(network);
	}
	fake_lan_destroy(network);
}

static void spend_evenings(int count, int players, const char *mode) {
	for (int i = 1; i <= long_run_count("BAUDCADE_LAN_MATCHES", count); i++) {
		spend_evening((uint32_t)i, players, mode);
	}
}

TEST(eight_with_drop_outs_agree_on_every_result_and_every_attack) {
	spend_evenings(STAGES, MATCH_SEATS_MAX, "stack:lan");
}

TEST(the_other_games_ride_out_drop_outs_too) {
	spend_evenings(STAGES, 2, "stack:lan");
	spend_evenings(2, MATCH_SEATS_MAX, "dodge:lan");
	spend_evenings(1, 3, "fit:lan");
	spend_evenings(3, 3, "tanks:lan");
}

/* Nobody gains by it */

TEST(one_who_is_cut_off_must_still_outlast_the_others_and_take_their_attacks) {
	struct fake_lan *network = play(3, "stack:lan");
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	struct station *cyd = &network->stations[2];
	bob->muted = true;
	fake_lan_await(bob, "The host cannot be heard", SOON_MS);
	console_fixture_save(bob->fixture, "lan-cut-off");
	int64_t stood_at = match_of(bob)->now;
	fake_lan_await(cyd, "BOB is cut off", LAN_SILENCE_MS);
	attack(cyd, 1, 3);
	top_out(cyd);
	top_out(ada);
	assert_int_equal(match_of(bob)->now, stood_at);
	bob->muted = false;
	fake_lan_wait(network, 2 * RUNNER_COUNTDOWN_MS + LAN_HEARTBEAT_MS);
	assert_false(console_fixture_shows(cyd->fixture, "cut off"));
	assert_true(is_playing(bob));
	assert_int_equal(console_fixture_number(bob->fixture, "rows_received"), 3);
	top_out(bob);
	fake_lan_await(cyd, "Rematch", 2 * SOON_MS);
	console_fixture_save(cyd->fixture, "lan-figures");
	assert_string_equal(result_of(bob), "loss");
	assert_string_equal(result_of(ada), "win");
	check_agreement(network);
	fake_lan_destroy(network);
}

TEST(keys_meant_for_the_game_do_not_leave_it_when_it_stops) {
	struct fake_lan *network = play(2, "stack:lan");
	struct station *bob = &network->stations[1];
	bob->muted = true;
	while (is_playing(bob)) {
		console_fixture_tap(bob->fixture, KEY_LEFT);
		fake_lan_wait(network, TICK_MS);
	}
	console_fixture_tap(bob->fixture, KEY_DOWN);
	console_fixture_tap(bob->fixture, KEY_SPACE);
	assert_int_equal(runner_of(bob)->phase, RUNNER_PAUSED);
	fake_lan_wait(network, SOON_MS);
	console_fixture_choose(bob->fixture, "Leave the game");
	assert_int_equal(runner_of(bob)->phase, RUNNER_IDLE);
	fake_lan_destroy(network);
}

TEST(leaving_a_dead_line_is_a_loss_only_for_the_one_whose_lead_is_out) {
	for (int pulled = 0; pulled < 2; pulled++) {
		struct fake_lan *network = play(2, "stack:lan");
		network->stations[pulled].unplugged = true;
		fake_lan_wait(network, 2 * SOON_MS);
		for (int i = 0; i < 2; i++) {
			console_fixture_choose(network->stations[i].fixture, "Leave the game");
			assert_string_equal(result_of(&network->stations[i]),
					    i == pulled ? "loss" : "none");
		}
		fake_lan_destroy(network);
	}
}

TEST(a_host_that_has_beaten_its_guests_plays_on_without_a_network) {
	struct fake_lan *network = meet(1, 2, "stack:lan");
	struct station *ada = &network->stations[0];
	lobby_change_bots(&lan_of(ada)->lobby, 1);
	get_ready(network);
	fake_lan_wait(network, SOON_MS);
	top_out(&network->stations[1]);
	ada->unplugged = true;
	fake_lan_wait(network, LAN_HOLD_MS + SOON_MS);
	assert_int_equal(lobby_count(&lan_of(ada)->lobby), 2);
	assert_true(is_playing(ada));
	fake_lan_destroy(network);
}

TEST(one_who_vanishes_is_out_from_when_they_were_last_heard_by_their_own_clock) {
	struct fake_lan *network = play(3, "stack:lan");
	struct station *bob = &network->stations[1];
	bob->muted = true;
	fake_lan_wait(network, 10000);
	bob->muted = false;
	fake_lan_wait(network, BACK_MS);
	int64_t reached = match_of(bob)->now;
	bob->unplugged = true;
	top_out(&network->stations[2]);
	fake_lan_await(&network->stations[2], "BOB is lost", LAN_HOLD_MS);
	fake_lan_wait(network, SOON_MS);
	for (int i = 0; i < 3; i += 2) {
		const struct match *match = match_of(&network->stations[i]);
		assert_in_range(match->seats[1].ended, reached - 2 * LAN_HEARTBEAT_MS, reached);
		assert_int_equal(match_place(match, 1), 3);
	}
	assert_string_equal(result_of(&network->stations[0]), "win");
	assert_string_equal(result_of(bob), "loss");
	fake_lan_destroy(network);
}

TEST(a_host_that_loses_its_own_network_does_not_win) {
	for (int i = 0; i < 4; i++) {
		bool pulled = i / 2 != 0;
		struct fake_lan *network = play(2 + i % 2, "stack:lan");
		struct station *ada = &network->stations[0];
		*(pulled ? &ada->unplugged : &ada->muted) = true;
		fake_lan_wait(network, LAN_HOLD_MS + SOON_MS);
		assert_string_equal(result_of(ada), pulled ? "loss" : "none");
		assert_string_equal(result_of(&network->stations[1]), "none");
		assert_true(
			console_fixture_shows(network->stations[1].fixture, "host has vanished"));
		fake_lan_destroy(network);
	}
}

TEST(a_seat_is_not_given_to_a_name_or_to_a_wrong_key) {
	struct fake_lan *network = play(3, "stack:lan");
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	bob->muted = true;
	fake_lan_await(ada, "BOB is cut off", 2 * LAN_SILENCE_MS);
	struct station *other = fake_lan_join(network, "BOB", "10.0.0.1");
	fake_lan_await(other, "You can play in the next match", SOON_MS);
	assert_int_equal(lan_of(other)->lobby.self, 3);
	lan_of(bob)->peers[LOBBY_HOST].key ^= BIT(20);
	bob->muted = false;
	fake_lan_await(bob, "Your seat is no longer held", SOON_MS);
	assert_true(lan_of(ada)->lobby.members[1].cut_off);
	fake_lan_destroy(network);
}

TEST(whoever_leaves_forfeits_in_every_game) {
	static const char *const modes[] = {"stack:lan", "fit:lan", "dodge:lan", "tanks:lan"};
	for (int i = 0; i < 4 * (int)ARRAY_LENGTH(modes); i++) {
		struct fake_lan *network = play(2, modes[i / 4]);
		struct station *leaver = &network->stations[i % 2];
		struct station *stayer = &network->stations[1 - i % 2];
		if (i / 2 % 2 == 0) {
			console_fixture_tap(leaver->fixture, KEY_ESC);
			console_fixture_choose(leaver->fixture, "Leave the game");
		} else {
			console_say_goodbye(leaver->fixture->console, true);
			lan_close(lan_of(leaver));
		}
		fake_lan_await(stayer, "YOU WIN", SOON_MS);
		assert_string_equal(result_of(leaver), "loss");
		assert_string_equal(result_of(stayer), "win");
		console_fixture_check_replay(leaver->fixture);
		console_fixture_check_replay(stayer->fixture);
		fake_lan_wait(network, SOON_MS);
		assert_false(lobby_is_playing(&lan_of(&network->stations[0])->lobby));
		fake_lan_destroy(network);
	}
}

TEST(results_show_the_figures_that_each_console_counted) {
	struct fake_lan *network = play(2, "stack:lan");
	top_out(&network->stations[1]);
	fake_lan_await(&network->stations[0], "Rematch", 2 * SOON_MS);
	console_fixture_save(network->stations[0].fixture, "lan-figures-two");
	for (int seat = 0; seat < 2; seat++) {
		struct game_stat own[GAME_STATS_MAX];
		struct game_stat heard[GAME_STATS_MAX];
		int count = netplay_stats(lan_of(&network->stations[seat])->netplay, seat, own);
		assert_int_equal(
			netplay_stats(lan_of(&network->stations[1 - seat])->netplay, seat, heard),
			count);
		for (int i = 0; i < count; i++) {
			assert_string_equal(heard[i].value, own[i].value);
			assert_true(
				console_fixture_shows(network->stations[0].fixture, own[i].value));
		}
	}
	fake_lan_destroy(network);
}

TEST(fit_and_classic_dodge_name_all_eight) {
	static const char *const modes[][2] = {{"fit:lan", "lan-fit"}, {"dodge:lan", "lan-dodge"}};
	static const uint8_t rules[] = {COMMON_ARCADE, COMMON_CLASSIC};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		struct fake_lan *network = meet(1, MATCH_SEATS_MAX, modes[i][0]);
		struct lobby *host = &lan_of(&network->stations[0])->lobby;
		struct match_config config = host->config;
		config.setup.rules = rules[i];
		lobby_propose(host, &config);
		fake_lan_wait(network, SOON_MS);
		get_ready(network);
		fake_lan_wait(network, RUNNER_COUNTDOWN_MS + 500);
		assert_true(is_playing(&network->stations[5]));
		console_fixture_save(network->stations[5].fixture, modes[i][1]);
		for (int seat = 0; seat < MATCH_SEATS_MAX; seat++) {
			assert_true(
				console_fixture_shows(network->stations[5].fixture, names[seat]));
		}
		fake_lan_destroy(network);
	}
}

/* The room */

TEST(in_a_lobby_a_guest_calls_again_however_long_it_was_gone) {
	struct fake_lan *network = meet(1, 3, "stack:lan");
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	bob->muted = true;
	fake_lan_await(ada, "Waiting for BOB to reconnect", 2 * LAN_SILENCE_MS);
	console_fixture_save(ada->fixture, "lan-lobby-cut-off");
	fake_lan_await(ada, "2 of 8 players", LAN_HOLD_MS);
	fake_lan_wait(network, LAN_HOLD_MS);
	bob->muted = false;
	fake_lan_await(bob, "3 of 8 players", SOON_MS);
	fake_lan_destroy(network);
}

TEST(a_room_shows_its_new_address) {
	struct fake_lan *network = meet(1, 2, "stack:lan");
	network->stations[0].host = FAKE_LAN_SUBNET + 77;
	fake_lan_await(&network->stations[0], "This room is at 10.0.0.77", TICK_MS);
	fake_lan_await(&network->stations[1], "This room is at 10.0.0.77", BACK_MS);
	fake_lan_destroy(network);
}

TEST(the_host_removes_a_player_and_locks_the_room) {
	struct fake_lan *network = meet(1, 3, "stack:lan");
	struct station *ada = &network->stations[0];
	struct station *bob = &network->stations[1];
	struct station *cyd = &network->stations[2];
	assert_false(console_fixture_shows(bob->fixture, "Locked"));
	console_fixture_choose(ada->fixture, "Locked");
	console_fixture_choose(ada->fixture, "Remove BOB");
	fake_lan_await(bob, "The host has removed you", SOON_MS);
	fake_lan_await(bob, "Locked  2 of 8", SOON_MS);
	console_fixture_choose(bob->fixture, "ADA");
	fake_lan_await(bob, "That room is locked", SOON_MS);
	cyd->muted = true;
	fake_lan_wait(network, 2 * LAN_SILENCE_MS);
	cyd->muted = false;
	fake_lan_wait(network, SOON_MS);
	assert_contains(ada->fixture->complaint, "CYD is back");

	/* One who has seen it open is still stopped at the door. */
	console_fixture_choose(ada->fixture, "Locked");
	struct station *dee = fake_lan_join(network, "DEE", "10.0.0.1");
	while (lan_of(dee)->role != ROLE_CONNECTING) {
		fake_lan_wait(network, FAKE_LAN_STEP_MS);
	}
	lan_lock(lan_of(ada), true);
	fake_lan_await(dee, "That room is locked", SOON_MS);
	fake_lan_destroy(network);
}

TEST(a_guest_that_acknowledges_what_was_never_sent_is_dropped) {
	struct fake_lan *network = meet(1, 2, "stack:lan");
	struct station *bob = &network->stations[1];
	static const uint8_t ack[] = {5, MESSAGE_ACK, 0x7f, 0, 0, 0};
	bob->transport.send(bob, 0, ack, sizeof(ack), true);
	fake_lan_await(bob, "what no baudcade", SOON_MS);
	assert_int_equal(lobby_count(&lan_of(&network->stations[0])->lobby), 1);
	fake_lan_destroy(network);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_with_drop_outs_agree_on_every_result_and_every_attack),
		cmocka_unit_test(the_other_games_ride_out_drop_outs_too),
		cmocka_unit_test(
			one_who_is_cut_off_must_still_outlast_the_others_and_take_their_attacks),
		cmocka_unit_test(
			one_who_vanishes_is_out_from_when_they_were_last_heard_by_their_own_clock),
		cmocka_unit_test(keys_meant_for_the_game_do_not_leave_it_when_it_stops),
		cmocka_unit_test(leaving_a_dead_line_is_a_loss_only_for_the_one_whose_lead_is_out),
		cmocka_unit_test(a_host_that_has_beaten_its_guests_plays_on_without_a_network),
		cmocka_unit_test(a_host_that_loses_its_own_network_does_not_win),
		cmocka_unit_test(a_seat_is_not_given_to_a_name_or_to_a_wrong_key),
		cmocka_unit_test(whoever_leaves_forfeits_in_every_game),
		cmocka_unit_test(results_show_the_figures_that_each_console_counted),
		cmocka_unit_test(fit_and_classic_dodge_name_all_eight),
		cmocka_unit_test(in_a_lobby_a_guest_calls_again_however_long_it_was_gone),
		cmocka_unit_test(a_room_shows_its_new_address),
		cmocka_unit_test(the_host_removes_a_player_and_locks_the_room),
		cmocka_unit_test(a_guest_that_acknowledges_what_was_never_sent_is_dropped),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
