/* Up to eight consoles round a host: bots, places, leaving and watching. */
#include "support/circle.h"
#include "support/test.h"

#define HOST (circle->rigs[PARTY_HOST])

static struct circle *gather(int count) {
	struct circle *circle = circle_create(false);
	circle->delay_ms = 30;
	for (int i = 0; i < count; i++) {
		circle_add(circle, i, "stack", "PLAYER", 0);
	}
	circle_wait(circle, 200);
	return circle;
}

static void start(struct circle *circle, int count) {
	for (int i = 0; i < count; i++) {
		circle_choose(circle, i, "Ready");
	}
	circle_wait(circle, PLAY_COUNTDOWN_MS);
}

static const struct match *match_at(const struct circle *circle, int member) {
	return &circle->rigs[member]->console->play.match;
}

TEST(eight_agree_on_the_places_and_each_row_arrives_once) {
	struct circle *circle = circle_create(false);
	circle->delay_ms = 40;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		circle_add(circle, i, "stack", "PLAYER", i == 3 ? 4 : 1 + i % 2);
	}
	circle_await_matches(circle, 1);
	circle_wait(circle, PLAY_ENDING_MS);
	rig_save(HOST, "results-crowd");
	uint32_t sent = 0;
	uint32_t received = 0;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		sent += circle->rigs[i]->console->traffic.rows_sent;
		received += circle->rigs[i]->console->traffic.rows_received;
		for (int seat = 0; seat < PARTY_MEMBERS_MAX; seat++) {
			assert_int_not_equal(match_place(match_at(circle, i), seat), 0);
			assert_int_equal(match_place(match_at(circle, i), seat),
					 match_place(match_at(circle, PARTY_HOST), seat));
		}
	}
	assert_true(sent > 0);
	assert_int_equal(sent, received);
	rig_check_replay(circle->rigs[3]);
	circle_destroy(circle);
}

TEST(computer_players_fill_seats_and_give_way_to_people) {
	struct circle *circle = gather(2);
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		circle_choose(circle, PARTY_HOST, "Computer players");
	}
	assert_true(rig_shows(circle->rigs[1], "8 of 8 players"));
	assert_int_equal(party_vacancy(&circle->parties[PARTY_HOST]), 7);
	circle_add(circle, 7, "stack", "LATE", 0);
	circle_choose(circle, 1, "Ready");
	rig_save(HOST, "lobby-host");
	rig_save(circle->rigs[1], "lobby-guest");
	circle_choose(circle, 7, "Ready");
	start(circle, 1);
	circle_await_matches(circle, 1);
	assert_string_equal(rig_value(HOST, "result"), "loss");
	rig_check_replay(HOST);
	circle_destroy(circle);
}

TEST(only_the_host_changes_the_terms) {
	struct circle *circle = gather(2);
	circle_choose(circle, 1, "Rules");
	struct message setup = {MESSAGE_SETUP, .setup = {.first_to = 3}};
	message_set_tail(&setup, "stack", 5);
	party_receive(&circle->parties[PARTY_HOST], 1, &setup);
	assert_true(rig_shows(HOST, "modern"));
	circle_choose(circle, PARTY_HOST, "Rules");
	assert_true(rig_shows(circle->rigs[1], "classic"));
	circle_destroy(circle);
}

TEST(those_who_vanish_or_leave_are_out_and_the_rest_play_on) {
	struct circle *circle = gather(4);
	start(circle, 4);
	circle_drop(circle, 3);
	circle_wait(circle, 100);
	assert_true(rig_shows(circle->rigs[1], "The connection to PLAYER 4 is lost"));
	assert_int_equal(match_place(match_at(circle, 1), 3), 4);

	circle_tap(circle, PARTY_HOST, KEY_ESC);
	circle_choose(circle, PARTY_HOST, "Leave the game");
	assert_int_equal(match_place(match_at(circle, 2), PARTY_HOST), 3);
	circle_tap(circle, 1, KEY_ESC);
	circle_choose(circle, 1, "Leave the game");
	assert_string_equal(rig_value(circle->rigs[2], "result"), "win");
	assert_false(party_is_playing(&circle->parties[PARTY_HOST]));
	circle_destroy(circle);
}

TEST(one_who_comes_late_watches_and_plays_in_the_next_match) {
	struct circle *circle = gather(3);
	start(circle, 3);
	for (int i = 0; i < 30; i++) {
		circle_tap(circle, 2, KEY_SPACE);
	}
	circle_drop(circle, 2);
	struct rig *late = circle_add(circle, 2, "stack", "LATE", 0);
	circle_wait(circle, 500);
	assert_true(rig_shows(late, "next match") && rig_shows(late, "PLAYER 3"));
	assert_int_equal(match_place(match_at(circle, 2), 2), 3);
	rig_save(late, "watching");

	for (int i = 0; i < 30; i++) {
		rig_tap(circle->rigs[1], KEY_SPACE);
	}
	circle_wait(circle, 6000);
	assert_string_equal(rig_value(late, "game"), "null");
	circle_choose(circle, PARTY_HOST, "Rematch");
	circle_choose(circle, 1, "Rematch");
	circle_choose(circle, 2, "Ready");
	assert_int_equal(match_at(circle, 2)->plan.seats[2].kind, SEAT_PERSON);
	assert_string_equal(match_at(circle, 1)->plan.seats[2].name, "LATE");
	circle_destroy(circle);
}

TEST(the_host_can_start_without_one_who_is_not_ready) {
	struct circle *circle = gather(3);
	start(circle, 2);
	assert_false(party_is_playing(&circle->parties[PARTY_HOST]));
	circle_choose(circle, PARTY_HOST, "Start now");
	assert_int_equal(match_at(circle, 1)->plan.seat_count, 2);
	assert_true(rig_shows(circle->rigs[2], "Stop watching"));
	circle_destroy(circle);
}

TEST(a_quorum_starts_the_first_match_and_nothing_sooner_does) {
	struct circle *circle = gather(2);
	circle->parties[PARTY_HOST].quorum = 3;
	start(circle, 2);
	assert_false(party_is_playing(&circle->parties[PARTY_HOST]));
	circle_add(circle, 2, "stack", "THIRD", 0);
	circle_wait(circle, 200);
	assert_int_equal(match_at(circle, 2)->plan.viewer, 2);
	circle_destroy(circle);
}

TEST(a_name_from_a_peer_is_only_ever_a_name) {
	struct circle *circle = gather(2);
	struct message member = {MESSAGE_MEMBER, .member = {.state = MEMBER_WAITING}};
	message_set_tail(&member, " a,\033[\"\n", 7);
	party_receive(&circle->parties[PARTY_HOST], 1, &member);
	assert_string_equal(circle->parties[PARTY_HOST].members[1].name, "A-----");
	circle_destroy(circle);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_agree_on_the_places_and_each_row_arrives_once),
		cmocka_unit_test(computer_players_fill_seats_and_give_way_to_people),
		cmocka_unit_test(only_the_host_changes_the_terms),
		cmocka_unit_test(those_who_vanish_or_leave_are_out_and_the_rest_play_on),
		cmocka_unit_test(one_who_comes_late_watches_and_plays_in_the_next_match),
		cmocka_unit_test(the_host_can_start_without_one_who_is_not_ready),
		cmocka_unit_test(a_quorum_starts_the_first_match_and_nothing_sooner_does),
		cmocka_unit_test(a_name_from_a_peer_is_only_ever_a_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
