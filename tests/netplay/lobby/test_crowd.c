/* Up to eight consoles round a host: bots, places, leaving and watching. */
#include "support/lobby_fixture.h"
#include "support/test.h"

#define HOST (group->fixtures[LOBBY_HOST])

static struct lobby_fixture *gather(int count) {
	struct lobby_fixture *group = lobby_fixture_create(false);
	group->post.delay_ms = 30;
	for (int i = 0; i < count; i++) {
		lobby_fixture_add(group, i, "stack", "PLAYER", 0);
	}
	lobby_fixture_wait(group, 200);
	return group;
}

static void start(struct lobby_fixture *group, int count) {
	for (int i = 0; i < count; i++) {
		lobby_fixture_choose(group, i, "Ready");
	}
	lobby_fixture_wait(group, RUNNER_COUNTDOWN_MS);
}

static const struct match *match_at(const struct lobby_fixture *group, int member) {
	return &console_ui(group->fixtures[member]->console)->runner->match;
}

TEST(eight_agree_on_the_places_and_each_row_arrives_once) {
	struct lobby_fixture *group = lobby_fixture_create(false);
	group->post.delay_ms = 40;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		lobby_fixture_add(group, i, "stack", "PLAYER", i == 3 ? 4 : 1 + i % 2);
	}
	lobby_fixture_await_matches(group, 1);
	lobby_fixture_wait(group, RUNNER_ENDING_MS);
	console_fixture_save(HOST, "results-crowd");
	uint32_t sent = 0;
	uint32_t received = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		sent += console_cable(group->fixtures[i]->console)->netplay->traffic.rows_sent;
		received +=
			console_cable(group->fixtures[i]->console)->netplay->traffic.rows_received;
		for (int seat = 0; seat < LOBBY_MEMBERS_MAX; seat++) {
			assert_int_not_equal(match_place(match_at(group, i), seat), 0);
			assert_int_equal(match_place(match_at(group, i), seat),
					 match_place(match_at(group, LOBBY_HOST), seat));
		}
	}
	assert_true(sent > 0);
	assert_int_equal(sent, received);
	console_fixture_check_replay(group->fixtures[3]);
	lobby_fixture_destroy(group);
}

TEST(computer_players_fill_seats_and_give_way_to_people) {
	struct lobby_fixture *group = gather(2);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		lobby_fixture_choose(group, LOBBY_HOST, "Computer players");
	}
	assert_true(console_fixture_shows(group->fixtures[1], "8 of 8 players"));
	assert_int_equal(lobby_vacancy(group->lobbies[LOBBY_HOST]), 7);
	lobby_fixture_add(group, 7, "stack", "LATE", 0);
	lobby_fixture_choose(group, 1, "Ready");
	console_fixture_save(HOST, "lobby-host");
	console_fixture_save(group->fixtures[1], "lobby-guest");
	lobby_fixture_choose(group, 7, "Ready");
	start(group, 1);
	lobby_fixture_await_matches(group, 1);
	assert_string_equal(console_fixture_value(HOST, "result"), "loss");
	console_fixture_check_replay(HOST);
	lobby_fixture_destroy(group);
}

TEST(only_the_host_changes_the_config) {
	struct lobby_fixture *group = gather(2);
	lobby_fixture_choose(group, 1, "Rules");
	static const char text[] = "game stack\nmode lan\nrules classic\n";
	struct message config = {MESSAGE_CONFIG, .config = {.first = true}};
	struct message proposal = {MESSAGE_PROPOSAL, .proposal = {.version = games[0]->version}};
	message_set_tail(&config, text, strlen(text));
	message_set_tail(&proposal, "stack", 5);
	lobby_receive(group->lobbies[LOBBY_HOST], 1, &config);
	lobby_receive(group->lobbies[LOBBY_HOST], 1, &proposal);
	assert_true(console_fixture_shows(HOST, "modern"));
	lobby_fixture_choose(group, LOBBY_HOST, "Rules");
	assert_true(console_fixture_shows(group->fixtures[1], "league"));
	lobby_fixture_destroy(group);
}

TEST(those_who_vanish_or_leave_are_out_and_the_rest_play_on) {
	struct lobby_fixture *group = gather(4);
	start(group, 4);
	lobby_fixture_drop(group, 3);
	lobby_fixture_wait(group, 100);
	assert_true(
		console_fixture_shows(group->fixtures[1], "The connection to PLAYER 4 is lost"));
	assert_int_equal(match_place(match_at(group, 1), 3), 4);

	lobby_fixture_tap(group, LOBBY_HOST, KEY_ESC);
	lobby_fixture_choose(group, LOBBY_HOST, "Leave the game");
	assert_int_equal(match_place(match_at(group, 2), LOBBY_HOST), 3);
	lobby_fixture_tap(group, 1, KEY_ESC);
	lobby_fixture_choose(group, 1, "Leave the game");
	assert_string_equal(console_fixture_value(group->fixtures[2], "result"), "win");
	assert_false(lobby_is_playing(group->lobbies[LOBBY_HOST]));
	lobby_fixture_destroy(group);
}

TEST(one_who_comes_late_watches_and_plays_in_the_next_match) {
	struct lobby_fixture *group = gather(3);
	start(group, 3);
	for (int i = 0; i < 30; i++) {
		lobby_fixture_tap(group, 2, KEY_SPACE);
	}
	lobby_fixture_drop(group, 2);
	struct console_fixture *late = lobby_fixture_add(group, 2, "stack", "LATE", 0);
	lobby_fixture_wait(group, 500);
	assert_true(console_fixture_shows(late, "next match") &&
		    console_fixture_shows(late, "PLAYER 3"));
	assert_int_equal(match_place(match_at(group, 2), 2), 3);
	console_fixture_save(late, "watching");

	for (int i = 0; i < 30; i++) {
		console_fixture_tap(group->fixtures[1], KEY_SPACE);
	}
	lobby_fixture_wait(group, 6000);
	assert_string_equal(console_fixture_value(late, "game"), "null");
	lobby_fixture_choose(group, LOBBY_HOST, "Rematch");
	lobby_fixture_choose(group, 1, "Rematch");
	lobby_fixture_choose(group, 2, "Ready");
	assert_int_equal(match_at(group, 2)->config.seats[2].kind, SEAT_PERSON);
	assert_string_equal(match_at(group, 1)->config.seats[2].name, "LATE");
	lobby_fixture_destroy(group);
}

TEST(the_host_can_start_without_one_who_is_not_ready) {
	struct lobby_fixture *group = gather(3);
	start(group, 2);
	assert_false(lobby_is_playing(group->lobbies[LOBBY_HOST]));
	lobby_fixture_choose(group, LOBBY_HOST, "Start now");
	assert_int_equal(match_at(group, 1)->config.seat_count, 2);
	assert_true(console_fixture_shows(group->fixtures[2], "Stop watching"));
	lobby_fixture_destroy(group);
}

TEST(a_quorum_starts_the_first_match_and_nothing_sooner_does) {
	struct lobby_fixture *group = gather(2);
	group->lobbies[LOBBY_HOST]->quorum = 3;
	start(group, 2);
	assert_false(lobby_is_playing(group->lobbies[LOBBY_HOST]));
	lobby_fixture_add(group, 2, "stack", "THIRD", 0);
	lobby_fixture_wait(group, 200);
	assert_int_equal(match_at(group, 2)->config.viewer, 2);
	lobby_fixture_destroy(group);
}

TEST(a_name_from_a_peer_is_only_ever_a_name) {
	struct lobby_fixture *group = gather(2);
	struct message member = {MESSAGE_MEMBER, .member = {.state = MEMBER_WAITING}};
	message_set_tail(&member, " a,\033[\"\n", 7);
	lobby_receive(group->lobbies[LOBBY_HOST], 1, &member);
	assert_string_equal(group->lobbies[LOBBY_HOST]->members[1].name, "A-----");
	lobby_fixture_destroy(group);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_agree_on_the_places_and_each_row_arrives_once),
		cmocka_unit_test(computer_players_fill_seats_and_give_way_to_people),
		cmocka_unit_test(only_the_host_changes_the_config),
		cmocka_unit_test(those_who_vanish_or_leave_are_out_and_the_rest_play_on),
		cmocka_unit_test(one_who_comes_late_watches_and_plays_in_the_next_match),
		cmocka_unit_test(the_host_can_start_without_one_who_is_not_ready),
		cmocka_unit_test(a_quorum_starts_the_first_match_and_nothing_sooner_does),
		cmocka_unit_test(a_name_from_a_peer_is_only_ever_a_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
