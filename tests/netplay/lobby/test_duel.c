/* Two consoles head to head: the lobby, results, series, pauses and a shared world. */
#include "support/lobby_fixture.h"
#include "support/test.h"

#define A (group->fixtures[0])
#define B (group->fixtures[1])

static struct lobby_fixture *meet(const char *game, int bot_a, int bot_b, int delay_ms) {
	struct lobby_fixture *group = lobby_fixture_create(true);
	group->post.delay_ms = delay_ms;
	lobby_fixture_add(group, 0, game, "LEFT", bot_a);
	lobby_fixture_add(group, 1, game, "RIGHT", bot_b);
	lobby_fixture_wait(group, 1000);
	return group;
}

static void start(struct lobby_fixture *group) {
	lobby_fixture_choose(group, 0, "Ready");
	lobby_fixture_choose(group, 1, "Ready");
	lobby_fixture_wait(group, RUNNER_COUNTDOWN_MS);
}

static void top_out(struct lobby_fixture *group, int member) {
	while (console_ui(group->fixtures[member]->console)->runner->match.seats[member].fate ==
	       FATE_PLAYING) {
		console_fixture_tap(group->fixtures[member], KEY_SPACE);
	}
}

static void lose(struct lobby_fixture *group, int member) {
	top_out(group, member);
	lobby_fixture_wait(group, 1000 + RUNNER_ENDING_MS);
}

static enum runner_phase phase(const struct console_fixture *fixture) {
	return console_ui(fixture->console)->runner->phase;
}

TEST(the_first_in_the_lobby_brings_the_game_and_either_may_change_it) {
	struct lobby_fixture *group = lobby_fixture_create(true);
	lobby_fixture_add(group, 0, "stack", "LEFT", 0);
	lobby_fixture_add(group, 1, "fit", "RIGHT", 0);
	lobby_fixture_wait(group, 100);
	assert_true(console_fixture_shows(B, "Stack") && console_fixture_shows(B, "LEFT"));

	lobby_fixture_choose(group, 0, "Ready");
	assert_true(console_fixture_shows(B, "LEFT is ready"));
	console_fixture_save(B, "lobby-duel");
	lobby_fixture_choose(group, 1, "Rules");
	assert_true(console_fixture_shows(A, "league"));
	assert_int_equal(group->lobbies[0]->state, LOBBY_WAITING);

	console_fixture_point(B, "Game");
	lobby_fixture_tap(group, 1, KEY_LEFT);
	lobby_fixture_choose(group, 1, "Pick a maze");
	lobby_fixture_tap(group, 1, KEY_RIGHT);
	lobby_fixture_tap(group, 1, KEY_ENTER);
	console_fixture_save(A, "lobby-maze");
	start(group);
	assert_string_equal(console_ui(A->console)->runner->match.config.setup.position,
			    game_find("tanks")->stages->built_in[1].position);
	assert_string_equal(console_fixture_value(B, "game"), "tanks");
	lobby_fixture_destroy(group);
}

TEST(a_game_that_one_board_lacks_is_named_and_another_can_be_picked) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	struct message proposal = {MESSAGE_PROPOSAL, .proposal = {group->lobbies[0]->revision}};
	message_set_tail(&proposal, "pong", 4);
	lobby_receive(group->lobbies[1], LOBBY_HOST, &proposal);
	lobby_fixture_wait(group, 100);
	assert_true(console_fixture_shows(A, "RIGHT does not have"));
	assert_true(console_fixture_shows(B, "This board does not have pong"));
	console_fixture_save(B, "lobby-lacking");
	lobby_fixture_choose(group, 1, "Game");
	start(group);
	assert_true(phase(A) == RUNNER_RUNNING && phase(B) == RUNNER_RUNNING);
	lobby_fixture_destroy(group);
}

TEST(a_desync_is_shown_with_the_results) {
	struct lobby_fixture *group = meet("tanks", 0, 0, 0);
	start(group);
	match_apply(&console_ui(A->console)->runner->match,
		    &(struct match_event){MATCH_PRESS, .value = 3});
	lobby_fixture_wait(group, 1000 + RUNNER_ENDING_MS);
	assert_true(console_fixture_shows(A, "Desync") && console_fixture_shows(B, "Desync"));
	console_fixture_save(B, "desync");
	lobby_fixture_destroy(group);
}

TEST(a_slow_line_shows_each_player_as_themselves_and_no_one_without_a_name) {
	struct lobby_fixture *group = lobby_fixture_create(true);
	group->post.delay_ms = 200;
	lobby_fixture_add(group, 0, "stack", "LEFT", 0);
	lobby_fixture_add(group, 1, "stack", "RIGHT", 0);
	assert_false(console_fixture_shows(A, "is in the menus"));
	lobby_fixture_wait(group, 300);
	assert_true(console_fixture_shows(B, "RIGHT"));
	assert_false(console_fixture_shows(B, "away"));
	lobby_fixture_destroy(group);
}

TEST(being_ready_for_a_config_that_has_just_changed_does_not_count) {
	struct lobby_fixture *group = meet("stack", 0, 0, 200);
	console_fixture_choose(B, "Ready");
	console_fixture_choose(A, "First to");
	console_fixture_choose(A, "Ready");
	lobby_fixture_wait(group, 2000);
	assert_int_equal(phase(A), RUNNER_IDLE);
	assert_true(console_fixture_shows(A, "Waiting for RIGHT"));
	lobby_fixture_destroy(group);
}

TEST(bots_agree_on_every_result_and_every_row) {
	for (int delay_ms = 0; delay_ms <= 600; delay_ms += 300) {
		struct lobby_fixture *group = meet("stack", 4, 2, delay_ms);
		lobby_fixture_await_matches(group, 1);
		lobby_fixture_wait(group, 2 * (int64_t)delay_ms);
		assert_int_equal(
			console_fixture_number(A, "place") + console_fixture_number(B, "place"), 3);
		assert_true(console_cable(A->console)->netplay->traffic.rows_sent > 0);
		assert_int_equal(console_cable(A->console)->netplay->traffic.rows_sent,
				 console_cable(B->console)->netplay->traffic.rows_received);
		assert_int_equal(console_cable(B->console)->netplay->traffic.rows_sent,
				 console_cable(A->console)->netplay->traffic.rows_received);
		console_fixture_check_replay(A);
		console_fixture_check_replay(B);
		lobby_fixture_destroy(group);
	}
}

TEST(the_earlier_loss_loses_and_equal_times_draw) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	start(group);
	console_fixture_wait(A, 1050 - console_ui(A->console)->runner->match.now);
	console_fixture_wait(B, 1050 - console_ui(B->console)->runner->match.now);
	top_out(group, 0);
	top_out(group, 1);
	assert_int_equal(console_fixture_number(A, "place"), 0);
	lobby_fixture_wait(group, 5000);
	assert_string_equal(console_fixture_value(A, "result"), "draw");
	assert_string_equal(console_fixture_value(B, "result"), "draw");

	lobby_fixture_choose(group, 0, "Next round");
	lobby_fixture_choose(group, 1, "Next round");
	lobby_fixture_wait(group, RUNNER_COUNTDOWN_MS);
	console_fixture_wait(A, 200);
	top_out(group, 0);
	top_out(group, 1);
	lobby_fixture_wait(group, 2000);
	assert_string_equal(console_fixture_value(A, "result"), "win");
	assert_string_equal(console_fixture_value(B, "result"), "loss");
	lobby_fixture_destroy(group);
}

TEST(a_series_keeps_its_wins_and_a_rematch_starts_from_none) {
	struct lobby_fixture *group = meet("stack", 0, 0, 20);
	lobby_fixture_choose(group, 1, "First to");
	start(group);
	lose(group, 0);
	lobby_fixture_choose(group, 1, "Next round");
	assert_true(console_fixture_shows(A, "RIGHT is ready") &&
		    console_fixture_shows(B, "Waiting for LEFT"));
	console_fixture_save(A, "results-duel");
	lobby_fixture_choose(group, 0, "Next round");
	lobby_fixture_wait(group, RUNNER_COUNTDOWN_MS);
	lose(group, 0);
	assert_int_equal(console_ui(A->console)->runner->series.wins[1], 2);
	assert_int_equal(console_ui(B->console)->runner->series.wins[1], 2);

	lobby_fixture_choose(group, 0, "Rematch");
	lobby_fixture_choose(group, 1, "Rematch");
	assert_int_equal(phase(B), RUNNER_COUNTDOWN);
	assert_int_equal(console_ui(B->console)->runner->series.wins[1], 0);
	assert_int_equal(console_fixture_number(B, "seed"), 3);
	lobby_fixture_destroy(group);
}

TEST(one_who_asked_for_a_rematch_sees_a_new_config_first) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	start(group);
	lose(group, 0);
	lobby_fixture_choose(group, 1, "Rematch");
	lobby_fixture_choose(group, 0, "Leave");
	lobby_fixture_choose(group, 0, "Game");
	lobby_fixture_choose(group, 0, "Ready");
	assert_int_equal(phase(B), RUNNER_IDLE);
	assert_true(console_fixture_shows(B, "Fit"));
	lobby_fixture_destroy(group);
}

TEST(pauses_that_cross_leave_both_ends_agreed) {
	struct lobby_fixture *group = meet("stack", 0, 0, 100);
	start(group);
	lobby_fixture_tap(group, 0, KEY_ESC);
	assert_true(console_fixture_shows(B, "Paused by LEFT"));
	console_fixture_save(B, "paused-by-peer");
	lobby_fixture_tap(group, 1, KEY_ESC);
	assert_int_equal(phase(A), RUNNER_PAUSED);
	lobby_fixture_wait(group, LOBBY_PAUSE_MS);
	assert_true(console_fixture_shows(B, "you can resume"));
	lobby_fixture_tap(group, 1, KEY_ESC);
	assert_int_equal(phase(A), RUNNER_COUNTDOWN);

	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 50; round++) {
		for (uint32_t taps = rng_below(&rng, 6); taps > 0; taps--) {
			console_fixture_tap(group->fixtures[rng_below(&rng, 2)], KEY_ESC);
			lobby_fixture_wait(group, 24 + rng_below(&rng, 100));
		}
		lobby_fixture_wait(group, 200);
		assert_int_equal(phase(A) == RUNNER_PAUSED, phase(B) == RUNNER_PAUSED);
	}
	lobby_fixture_destroy(group);
}

TEST(a_stall_pauses_until_it_is_over_and_keeps_a_players_pause) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	start(group);
	lobby_stall(group->lobbies[0], "The cable is out", "Plug it in.");
	lobby_fixture_tap(group, 0, KEY_ESC);
	assert_true(console_fixture_shows(A, "The cable is out"));
	lobby_stall(group->lobbies[0], NULL, NULL);
	assert_int_equal(phase(A), RUNNER_COUNTDOWN);

	lobby_fixture_tap(group, 0, KEY_ESC);
	lobby_stall(group->lobbies[0], "The cable is out", NULL);
	lobby_stall(group->lobbies[0], NULL, NULL);
	assert_int_equal(phase(A), RUNNER_PAUSED);
	lobby_fixture_destroy(group);
}

TEST(a_match_that_one_leaves_is_forfeited_and_another_can_follow) {
	static const char *const names[] = {"stack", "fit", "dodge", "tanks"};
	for (int i = 0; i < 2 * (int)ARRAY_LENGTH(names); i++) {
		int leaver = i % 2;
		struct lobby_fixture *group = meet(names[i / 2], 0, 0, 30);
		start(group);
		lobby_fixture_tap(group, leaver, KEY_ESC);
		lobby_fixture_choose(group, leaver, "Leave the game");
		lobby_fixture_wait(group, RUNNER_ENDING_MS);
		assert_true(
			console_fixture_shows(group->fixtures[1 - leaver], "has left the game"));
		assert_string_equal(console_fixture_value(A, "result"),
				    leaver == 0 ? "loss" : "win");
		assert_string_equal(console_fixture_value(B, "result"),
				    leaver == 1 ? "loss" : "win");
		console_fixture_check_replay(A);
		console_fixture_check_replay(B);

		lobby_fixture_choose(group, 1 - leaver, "Leave");
		start(group);
		assert_true(phase(A) == RUNNER_RUNNING && phase(B) == RUNNER_RUNNING);
		lobby_fixture_destroy(group);
	}
}

TEST(the_end_of_the_connection_is_said_and_closes_the_lobby) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	start(group);
	lobby_disconnect(group->lobbies[1], "The other board restarted", "Start a new match.");
	lobby_fixture_wait(group, RUNNER_ENDING_MS + 100);
	assert_true(console_fixture_shows(B, "The other board restarted"));
	assert_false(console_fixture_shows(B, "Rematch"));
	lobby_fixture_choose(group, 1, "Leave");
	assert_int_equal(group->lobbies[1]->state, LOBBY_AWAY);
	lobby_fixture_destroy(group);
}

TEST(every_game_with_a_cable_mode_plays_to_an_agreed_end) {
	for (int i = 0; games[i] != NULL; i++) {
		if (game_mode_against(games[i], OPPONENT_CABLE) < 0) {
			continue;
		}
		struct lobby_fixture *group = meet(games[i]->name, 4, 1, 10);
		lobby_fixture_await_matches(group, 1);
		assert_string_equal(console_fixture_value(A, "result"), "win");
		assert_string_equal(console_fixture_value(B, "result"), "loss");
		console_fixture_check_replay(B);
		lobby_fixture_destroy(group);
	}
}

TEST(a_shared_world_waits_for_a_slow_peer_and_stays_the_same) {
	struct lobby_fixture *group = meet("tanks", 5, 3, 150);
	lobby_fixture_await_matches(group, 1);
	assert_int_equal(match_checksum(&console_ui(A->console)->runner->match, 0),
			 match_checksum(&console_ui(B->console)->runner->match, 0));
	assert_int_equal(console_fixture_number(A, "ms"), console_fixture_number(B, "ms"));
	lobby_fixture_destroy(group);
}

TEST(a_shared_world_runs_at_full_speed_on_a_quick_line) {
	struct lobby_fixture *group = meet("tanks", 0, 0, 16);
	start(group);
	lobby_fixture_wait(group, 1000);
	int64_t before = console_fixture_number(A, "ms");
	lobby_fixture_wait(group, 8000);
	assert_int_equal(console_fixture_number(A, "ms") - before, 8000);
	lobby_fixture_destroy(group);
}

TEST(a_peer_cannot_end_or_steer_our_seat) {
	struct lobby_fixture *group = meet("stack", 0, 0, 0);
	start(group);
	for (int member = 0; member < 2; member++) {
		struct lobby *lobby = group->lobbies[member];
		struct message out = {MESSAGE_OUT, .match = lobby->sync.match,
				      .seat = (uint32_t)member};
		lobby_receive(lobby, 1 - member, &out);
		out.seat = (uint32_t)(1 - member);
		out.match--;
		lobby_receive(lobby, 1 - member, &out);
	}
	lobby_fixture_wait(group, 100);
	assert_true(phase(A) == RUNNER_RUNNING && phase(B) == RUNNER_RUNNING);
	lobby_fixture_destroy(group);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_first_in_the_lobby_brings_the_game_and_either_may_change_it),
		cmocka_unit_test(
			a_slow_line_shows_each_player_as_themselves_and_no_one_without_a_name),
		cmocka_unit_test(being_ready_for_a_config_that_has_just_changed_does_not_count),
		cmocka_unit_test(a_game_that_one_board_lacks_is_named_and_another_can_be_picked),
		cmocka_unit_test(a_desync_is_shown_with_the_results),
		cmocka_unit_test(bots_agree_on_every_result_and_every_row),
		cmocka_unit_test(the_earlier_loss_loses_and_equal_times_draw),
		cmocka_unit_test(a_series_keeps_its_wins_and_a_rematch_starts_from_none),
		cmocka_unit_test(one_who_asked_for_a_rematch_sees_a_new_config_first),
		cmocka_unit_test(pauses_that_cross_leave_both_ends_agreed),
		cmocka_unit_test(a_stall_pauses_until_it_is_over_and_keeps_a_players_pause),
		cmocka_unit_test(a_match_that_one_leaves_is_forfeited_and_another_can_follow),
		cmocka_unit_test(the_end_of_the_connection_is_said_and_closes_the_lobby),
		cmocka_unit_test(every_game_with_a_cable_mode_plays_to_an_agreed_end),
		cmocka_unit_test(a_shared_world_waits_for_a_slow_peer_and_stays_the_same),
		cmocka_unit_test(a_shared_world_runs_at_full_speed_on_a_quick_line),
		cmocka_unit_test(a_peer_cannot_end_or_steer_our_seat),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
