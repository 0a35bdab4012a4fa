/* Two consoles head to head: the lobby, results, series, pauses and a shared world. */
#include "support/circle.h"
#include "support/test.h"

#define A (circle->rigs[0])
#define B (circle->rigs[1])

static struct circle *meet(const char *game, int bot_a, int bot_b, int delay_ms) {
	struct circle *circle = circle_create(true);
	circle->delay_ms = delay_ms;
	circle_add(circle, 0, game, "LEFT", bot_a);
	circle_add(circle, 1, game, "RIGHT", bot_b);
	circle_wait(circle, 1000);
	return circle;
}

static void start(struct circle *circle) {
	circle_choose(circle, 0, "Ready");
	circle_choose(circle, 1, "Ready");
	circle_wait(circle, PLAY_COUNTDOWN_MS);
}

static void top_out(struct circle *circle, int member) {
	while (circle->rigs[member]->console->play.match.seats[member].fate == FATE_PLAYING) {
		rig_tap(circle->rigs[member], KEY_SPACE);
	}
}

static void lose(struct circle *circle, int member) {
	top_out(circle, member);
	circle_wait(circle, 1000 + PLAY_ENDING_MS);
}

static enum play_phase phase(const struct rig *rig) {
	return rig->console->play.phase;
}

TEST(the_first_in_the_lobby_brings_the_game_and_either_may_change_it) {
	struct circle *circle = circle_create(true);
	circle_add(circle, 0, "stack", "LEFT", 0);
	circle_add(circle, 1, "fit", "RIGHT", 0);
	circle_wait(circle, 100);
	assert_true(rig_shows(B, "Stack") && rig_shows(B, "LEFT"));

	circle_choose(circle, 0, "Ready");
	assert_true(rig_shows(B, "LEFT is ready"));
	rig_save(B, "lobby-duel");
	circle_choose(circle, 1, "Rules");
	assert_true(rig_shows(A, "classic"));
	assert_false(circle->parties[0].ready);

	rig_point(B, "Game");
	circle_tap(circle, 1, KEY_LEFT);
	circle_choose(circle, 1, "Pick a maze");
	circle_tap(circle, 1, KEY_RIGHT);
	circle_tap(circle, 1, KEY_ENTER);
	rig_save(A, "lobby-maze");
	start(circle);
	assert_string_equal(A->console->play.match.plan.setup.layout,
			    game_find("tanks")->stages->built_in[1].layout);
	assert_string_equal(rig_value(B, "game"), "tanks");
	circle_destroy(circle);
}

TEST(a_slow_line_shows_each_player_as_themselves_and_no_one_without_a_name) {
	struct circle *circle = circle_create(true);
	circle->delay_ms = 200;
	circle_add(circle, 0, "stack", "LEFT", 0);
	circle_add(circle, 1, "stack", "RIGHT", 0);
	assert_false(rig_shows(A, "is in the menus"));
	circle_wait(circle, 300);
	assert_true(rig_shows(B, "RIGHT"));
	assert_false(rig_shows(B, "away"));
	circle_destroy(circle);
}

TEST(being_ready_for_terms_that_have_just_changed_does_not_count) {
	struct circle *circle = meet("stack", 0, 0, 200);
	rig_choose(B, "Ready");
	rig_choose(A, "First to");
	rig_choose(A, "Ready");
	circle_wait(circle, 2000);
	assert_int_equal(phase(A), PLAY_IDLE);
	assert_true(rig_shows(A, "Waiting for RIGHT"));
	circle_destroy(circle);
}

TEST(bots_agree_on_every_result_and_every_row) {
	for (int delay_ms = 0; delay_ms <= 600; delay_ms += 300) {
		struct circle *circle = meet("stack", 4, 2, delay_ms);
		circle_await_matches(circle, 1);
		circle_wait(circle, 2 * (int64_t)delay_ms);
		assert_int_equal(rig_number(A, "place") + rig_number(B, "place"), 3);
		assert_true(A->console->traffic.rows_sent > 0);
		assert_int_equal(A->console->traffic.rows_sent, B->console->traffic.rows_received);
		assert_int_equal(B->console->traffic.rows_sent, A->console->traffic.rows_received);
		rig_check_replay(A);
		rig_check_replay(B);
		circle_destroy(circle);
	}
}

TEST(the_earlier_loss_loses_and_equal_times_draw) {
	struct circle *circle = meet("stack", 0, 0, 0);
	start(circle);
	rig_wait(A, 1050 - A->console->play.match.now);
	rig_wait(B, 1050 - B->console->play.match.now);
	top_out(circle, 0);
	top_out(circle, 1);
	assert_int_equal(rig_number(A, "place"), 0);
	circle_wait(circle, 5000);
	assert_string_equal(rig_value(A, "result"), "draw");
	assert_string_equal(rig_value(B, "result"), "draw");

	circle_choose(circle, 0, "Next round");
	circle_choose(circle, 1, "Next round");
	circle_wait(circle, PLAY_COUNTDOWN_MS);
	rig_wait(A, 200);
	top_out(circle, 0);
	top_out(circle, 1);
	circle_wait(circle, 2000);
	assert_string_equal(rig_value(A, "result"), "win");
	assert_string_equal(rig_value(B, "result"), "loss");
	circle_destroy(circle);
}

TEST(a_series_keeps_its_wins_and_a_rematch_starts_from_none) {
	struct circle *circle = meet("stack", 0, 0, 20);
	circle_choose(circle, 1, "First to");
	start(circle);
	lose(circle, 0);
	circle_choose(circle, 1, "Next round");
	assert_true(rig_shows(A, "RIGHT is ready") && rig_shows(B, "Waiting for LEFT"));
	rig_save(A, "results-duel");
	circle_choose(circle, 0, "Next round");
	circle_wait(circle, PLAY_COUNTDOWN_MS);
	lose(circle, 0);
	assert_int_equal(A->console->play.wins[1], 2);
	assert_int_equal(B->console->play.wins[1], 2);

	circle_choose(circle, 0, "Rematch");
	circle_choose(circle, 1, "Rematch");
	assert_int_equal(phase(B), PLAY_COUNTDOWN);
	assert_int_equal(B->console->play.wins[1], 0);
	assert_int_equal(rig_number(B, "seed"), 3);
	circle_destroy(circle);
}

TEST(one_who_asked_for_a_rematch_sees_new_terms_first) {
	struct circle *circle = meet("stack", 0, 0, 0);
	start(circle);
	lose(circle, 0);
	circle_choose(circle, 1, "Rematch");
	circle_choose(circle, 0, "Leave");
	circle_choose(circle, 0, "Game");
	circle_choose(circle, 0, "Ready");
	assert_int_equal(phase(B), PLAY_IDLE);
	assert_true(rig_shows(B, "Fit"));
	circle_destroy(circle);
}

TEST(pauses_that_cross_leave_both_ends_agreed) {
	struct circle *circle = meet("stack", 0, 0, 100);
	start(circle);
	circle_tap(circle, 0, KEY_ESC);
	assert_true(rig_shows(B, "Paused by LEFT"));
	rig_save(B, "paused-by-peer");
	circle_tap(circle, 1, KEY_ESC);
	assert_int_equal(phase(A), PLAY_COUNTDOWN);

	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 50; round++) {
		for (uint32_t taps = rng_below(&rng, 6); taps > 0; taps--) {
			rig_tap(circle->rigs[rng_below(&rng, 2)], KEY_ESC);
			circle_wait(circle, 24 + rng_below(&rng, 100));
		}
		circle_wait(circle, 200);
		assert_int_equal(phase(A) == PLAY_PAUSED, phase(B) == PLAY_PAUSED);
	}
	circle_destroy(circle);
}

TEST(a_stall_pauses_until_it_is_over_and_keeps_a_players_pause) {
	struct circle *circle = meet("stack", 0, 0, 0);
	start(circle);
	party_stall(&circle->parties[0], "The cable is out", "Plug it in.");
	circle_tap(circle, 0, KEY_ESC);
	assert_true(rig_shows(A, "The cable is out"));
	party_stall(&circle->parties[0], NULL, NULL);
	assert_int_equal(phase(A), PLAY_COUNTDOWN);

	circle_tap(circle, 0, KEY_ESC);
	party_stall(&circle->parties[0], "The cable is out", NULL);
	party_stall(&circle->parties[0], NULL, NULL);
	assert_int_equal(phase(A), PLAY_PAUSED);
	circle_destroy(circle);
}

TEST(a_match_that_one_leaves_has_no_result_and_another_can_follow) {
	for (int leaver = 0; leaver < 2; leaver++) {
		struct circle *circle = meet("stack", 0, 0, 30);
		start(circle);
		circle_tap(circle, leaver, KEY_ESC);
		circle_choose(circle, leaver, "Leave the game");
		circle_wait(circle, PLAY_ENDING_MS);
		assert_true(rig_shows(circle->rigs[1 - leaver], "has left the game"));
		assert_string_equal(rig_value(A, "result"), "none");
		assert_string_equal(rig_value(B, "result"), "none");

		circle_choose(circle, 1 - leaver, "Leave");
		start(circle);
		assert_true(phase(A) == PLAY_RUNNING && phase(B) == PLAY_RUNNING);
		circle_destroy(circle);
	}
}

TEST(the_end_of_the_party_is_said_and_closes_the_lobby) {
	struct circle *circle = meet("stack", 0, 0, 0);
	start(circle);
	party_end(&circle->parties[1], "The other board restarted", "Start a new match.");
	circle_wait(circle, PLAY_ENDING_MS + 100);
	assert_true(rig_shows(B, "The other board restarted"));
	assert_false(rig_shows(B, "Rematch"));
	circle_choose(circle, 1, "Leave");
	assert_false(party_is_entered(&circle->parties[1]));
	circle_destroy(circle);
}

TEST(every_game_with_a_cable_mode_plays_to_an_agreed_end) {
	for (int i = 0; games[i] != NULL; i++) {
		if (game_mode_against(games[i], OPPONENT_CABLE) < 0) {
			continue;
		}
		struct circle *circle = meet(games[i]->name, 4, 1, 10);
		circle_await_matches(circle, 1);
		assert_string_equal(rig_value(A, "result"), "win");
		assert_string_equal(rig_value(B, "result"), "loss");
		rig_check_replay(B);
		circle_destroy(circle);
	}
}

TEST(a_shared_world_waits_for_a_slow_peer_and_stays_the_same) {
	struct circle *circle = meet("tanks", 5, 3, 150);
	circle_await_matches(circle, 1);
	assert_int_equal(match_checksum(&A->console->play.match, 0),
			 match_checksum(&B->console->play.match, 0));
	assert_int_equal(rig_number(A, "ms"), rig_number(B, "ms"));
	circle_destroy(circle);
}

TEST(a_shared_world_runs_at_full_speed_on_a_quick_line) {
	struct circle *circle = meet("tanks", 0, 0, 16);
	start(circle);
	circle_wait(circle, 1000);
	int64_t before = rig_number(A, "ms");
	circle_wait(circle, 8000);
	assert_int_equal(rig_number(A, "ms") - before, 8000);
	circle_destroy(circle);
}

TEST(a_peer_cannot_end_or_steer_our_seat) {
	struct circle *circle = meet("stack", 0, 0, 0);
	start(circle);
	for (int member = 0; member < 2; member++) {
		struct party *party = &circle->parties[member];
		struct message out = {MESSAGE_OUT, .match = party->match, .seat = (uint32_t)member};
		party_receive(party, 1 - member, &out);
		out.seat = (uint32_t)(1 - member);
		out.match--;
		party_receive(party, 1 - member, &out);
	}
	circle_wait(circle, 100);
	assert_true(phase(A) == PLAY_RUNNING && phase(B) == PLAY_RUNNING);
	circle_destroy(circle);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_first_in_the_lobby_brings_the_game_and_either_may_change_it),
		cmocka_unit_test(
			a_slow_line_shows_each_player_as_themselves_and_no_one_without_a_name),
		cmocka_unit_test(being_ready_for_terms_that_have_just_changed_does_not_count),
		cmocka_unit_test(bots_agree_on_every_result_and_every_row),
		cmocka_unit_test(the_earlier_loss_loses_and_equal_times_draw),
		cmocka_unit_test(a_series_keeps_its_wins_and_a_rematch_starts_from_none),
		cmocka_unit_test(one_who_asked_for_a_rematch_sees_new_terms_first),
		cmocka_unit_test(pauses_that_cross_leave_both_ends_agreed),
		cmocka_unit_test(a_stall_pauses_until_it_is_over_and_keeps_a_players_pause),
		cmocka_unit_test(a_match_that_one_leaves_has_no_result_and_another_can_follow),
		cmocka_unit_test(the_end_of_the_party_is_said_and_closes_the_lobby),
		cmocka_unit_test(every_game_with_a_cable_mode_plays_to_an_agreed_end),
		cmocka_unit_test(a_shared_world_waits_for_a_slow_peer_and_stays_the_same),
		cmocka_unit_test(a_shared_world_runs_at_full_speed_on_a_quick_line),
		cmocka_unit_test(a_peer_cannot_end_or_steer_our_seat),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
