/* Two consoles on a cable, as their players see it. */
#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"
#include "support/fpga_model.h"
#include "support/test.h"

#define MINUTE_MS 60000

static const struct runner *play_of(const struct cable_pair *pair, int end) {
	return console_ui(pair->fixtures[end]->console)->runner;
}

static void assert_both_in(const struct cable_pair *pair, enum runner_phase phase) {
	assert_int_equal(play_of(pair, 0)->phase, phase);
	assert_int_equal(play_of(pair, 1)->phase, phase);
}

static struct cable_pair *people_playing(const char *mode) {
	struct cable_pair *pair = cable_pair_create(1);
	/* Its match is a race, which goes on when one has finished. */
	for (int end = 0; end < 2; end++) {
		console_fixture_set(pair->fixtures[end], "fit.rules", "classic");
	}
	cable_pair_play(pair, mode, 0, 0);
	cable_pair_await_text(pair, 0, "Ready", 1000);
	cable_pair_wait(pair, 300);
	cable_pair_choose(pair, 0, "Ready");
	cable_pair_choose(pair, 1, "Ready");
	cable_pair_wait(pair, 2000);
	assert_both_in(pair, RUNNER_RUNNING);
	return pair;
}

static void assert_wells_are_seen(struct cable_pair *pair) {
	for (int end = 0; end < 2; end++) {
		assert_string_not_equal(console_fixture_value(pair->fixtures[end], "rows"), "[]");
		assert_string_equal(
			console_fixture_value(pair->fixtures[end], "rows"),
			console_fixture_value(pair->fixtures[1 - end], "opponent_rows"));
	}
}

TEST(one_at_the_title_screen_is_invited_whoever_boots_first) {
	for (int first = 0; first < 2; first++) {
		struct cable_pair *pair = cable_pair_create(1);
		console_fixture_play(pair->fixtures[0], "tanks:cable");
		pair->wires[first].pulled = true;
		cable_pair_start(pair, first);
		cable_pair_wait(pair, 5000);
		pair->wires[first].pulled = false;
		cable_pair_start(pair, 1 - first);
		cable_pair_await_text(pair, 1, "ADA is waiting on the cable for Tanks", 1000);
		console_fixture_save(pair->fixtures[1], "cable-invitation");
		cable_pair_tap(pair, 0, KEY_ESC);
		cable_pair_wait(pair, 200);
		assert_false(console_fixture_shows(pair->fixtures[1], "is waiting"));
		cable_pair_destroy(pair);
	}
}

TEST(two_at_their_title_screens_send_nothing) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_start(pair, 0);
	cable_pair_start(pair, 1);
	cable_pair_wait(pair, 5000);
	assert_int_equal(pair->wires[0].bytes_sent + pair->wires[1].bytes_sent, 0);
	assert_string_equal(console_fixture_value(pair->fixtures[0], "peer"), "none");
	cable_pair_destroy(pair);
}

TEST(either_end_pauses_both) {
	struct cable_pair *pair = people_playing("stack:cable");
	for (int end = 0; end < 2; end++) {
		cable_pair_tap(pair, end, KEY_ESC);
		cable_pair_await_text(pair, 1 - end, end == 0 ? "Paused by ADA" : "Paused by BOB",
				      60);
		assert_both_in(pair, RUNNER_PAUSED);
		cable_pair_tap(pair, end, KEY_ESC);
		cable_pair_wait(pair, RUNNER_COUNTDOWN_MS + 50);
		assert_both_in(pair, RUNNER_RUNNING);
	}
	cable_pair_destroy(pair);
}

TEST(a_program_that_ends_is_not_taken_for_a_bad_cable) {
	for (int i = 0; i < 4; i++) {
		int end = i % 2;
		bool forfeit = i / 2 != 0;
		struct cable_pair *pair = people_playing("stack:cable");
		struct console_fixture *other = pair->fixtures[1 - end];
		console_say_goodbye(pair->fixtures[end]->console, forfeit);
		cable_pair_wait(pair, 50);
		cable_pair_pull(pair, true);
		cable_pair_await_text(pair, 1 - end, "The other player has quit", 5000);
		assert_string_equal(console_fixture_value(other, "result"),
				    forfeit ? "win" : "none");
		cable_pair_start(pair, end);
		cable_pair_pull(pair, false);
		cable_pair_choose(pair, 1 - end, "Leave");
		cable_pair_await_text(pair, 1 - end, "Ready", 3000);
		cable_pair_destroy(pair);
	}
}

TEST(one_who_pulls_the_cable_and_leaves_has_lost_when_it_is_back) {
	struct cable_pair *pair = people_playing("stack:cable");
	cable_pair_pull(pair, true);
	cable_pair_wait(pair, 3000);
	cable_pair_choose(pair, 0, "Leave the game");
	cable_pair_pull(pair, false);
	cable_pair_await_text(pair, 1, "ADA has left the game", 5000);
	assert_string_equal(console_fixture_value(pair->fixtures[1], "result"), "win");
	cable_pair_destroy(pair);
}

TEST(one_who_has_finished_and_leaves_does_not_void_the_match) {
	for (int end = 0; end < 2; end++) {
		struct cable_pair *pair = people_playing("fit:cable");
		struct runner *runner = console_ui(pair->fixtures[end]->console)->runner;
		struct match_event out = {MATCH_OUT, runner->match.config.viewer, .value = 1000};
		runner->match.observer.announce(runner->match.observer.context, &out);
		runner_apply(runner, &out);
		runner_stop(runner);
		cable_pair_wait(pair, 2000);
		assert_int_equal(play_of(pair, 1 - end)->phase, RUNNER_RUNNING);
		cable_pair_await_text(pair, 1 - end, "YOU LOSE", 3 * MINUTE_MS);
		cable_pair_destroy(pair);
	}
}

static void count_extension_bytes(void *count, uint8_t byte) {
	*(int *)count += byte >= WIRE_DIGIT && byte != WIRE_MARK;
}

TEST(a_pull_of_a_minute_pauses_both_and_loses_nothing) {
	struct cable_pair *pair = people_playing("stack:cable");
	cable_pair_pull(pair, true);
	cable_pair_tap(pair, 0, KEY_SPACE);
	cable_pair_tap(pair, 1, KEY_SPACE);
	cable_pair_wait(pair, LINK_SILENCE_MS);
	assert_both_in(pair, RUNNER_PAUSED);
	assert_true(console_fixture_shows(pair->fixtures[0], "The other board cannot be heard"));
	assert_true(console_fixture_shows(pair->fixtures[1], "Lost"));
	console_fixture_save(pair->fixtures[0], "cable-pulled");

	int extension_bytes = 0;
	pair->wires[0].tap = count_extension_bytes;
	pair->wires[0].context = &extension_bytes;
	int64_t ms = console_fixture_number(pair->fixtures[0], "ms");
	cable_pair_tap(pair, 0, KEY_ESC);
	cable_pair_tap(pair, 0, KEY_ESC);
	cable_pair_wait(pair, MINUTE_MS);
	assert_int_equal(extension_bytes, 0);
	assert_int_equal(console_fixture_number(pair->fixtures[0], "ms"), ms);

	cable_pair_pull(pair, false);
	cable_pair_wait(pair, LINK_GREETING_MS + RUNNER_COUNTDOWN_MS + 100);
	assert_both_in(pair, RUNNER_RUNNING);
	assert_wells_are_seen(pair);
	console_fixture_save(pair->fixtures[0], "cable-match");
	cable_pair_destroy(pair);
}

TEST(a_session_outlasts_an_adapter_that_is_pulled) {
	struct cable_pair *pair = people_playing("tanks:cable");
	struct console *console = pair->fixtures[0]->console;
	cable_pair_pull(pair, true);
	cable_set_port(
		console_cable(console),
		&(struct cable_port){PORT_FAILED, "ttyUSB0", "ttyUSB0 has gone", "Plug it in."});
	cable_pair_wait(pair, 5000);
	assert_true(console_fixture_shows(pair->fixtures[0], "ttyUSB0 has gone"));
	assert_true(console_deadlines(console).picture > pair->now + MINUTE_MS);
	cable_pair_pull(pair, false);
	cable_set_port(console_cable(console), &(struct cable_port){PORT_OPEN, .name = "ttyUSB1"});
	cable_pair_wait(pair, LINK_GREETING_MS + RUNNER_COUNTDOWN_MS + 100);
	assert_both_in(pair, RUNNER_RUNNING);
	cable_pair_destroy(pair);
}

TEST(a_restart_ends_the_match_with_no_result_and_another_can_be_played) {
	for (int end = 0; end < 2; end++) {
		struct cable_pair *pair = people_playing("stack:cable");
		cable_pair_start(pair, end);
		cable_pair_await_text(pair, 1 - end, "The other board has restarted", 3000);
		assert_string_equal(console_fixture_value(pair->fixtures[1 - end], "result"),
				    "none");
		console_fixture_save(pair->fixtures[1 - end], "cable-restarted");
		cable_pair_choose(pair, 1 - end, "Rematch");
		cable_pair_wait(pair, 300);
		console_fixture_save(pair->fixtures[1 - end], "cable-lobby");
		cable_pair_choose(pair, 0, "Ready");
		cable_pair_choose(pair, 1, "Ready");
		cable_pair_wait(pair, 2000);
		assert_both_in(pair, RUNNER_RUNNING);
		cable_pair_destroy(pair);
	}
}

TEST(a_computer_that_boots_late_gets_a_whole_match) {
	struct cable_pair *pair = cable_pair_create(1);
	for (int end = 0; end < 2; end++) {
		console_fixture_play(pair->fixtures[end], "stack:cable");
		pair->fixtures[end]->options.bot_rung = GAME_RUNG(1 + 4 * end);
		pair->fixtures[end]->options.matches = 1;
		pair->wires[0].pulled = end == 0;
		cable_pair_start(pair, end);
		cable_pair_wait(pair, 8000);
	}
	cable_pair_await_result(pair, 5 * MINUTE_MS);
	cable_pair_wait(pair, 200);
	for (int end = 0; end < 2; end++) {
		assert_int_equal(console_exit(pair->fixtures[end]->console), CONSOLE_DONE);
		assert_string_equal(console_fixture_value(pair->fixtures[end], "peer"), "extended");
		assert_string_equal(console_fixture_value(pair->fixtures[end], "result"),
				    end == 0 ? "loss" : "win");
		assert_string_equal(
			console_fixture_value(pair->fixtures[end], "rows"),
			console_fixture_value(pair->fixtures[1 - end], "opponent_rows"));
		console_fixture_check_replay(pair->fixtures[end]);
	}
	cable_pair_destroy(pair);
}

static void hear_without_extension(void *board, uint8_t byte) {
	if (byte < 0x80 || byte == 0xff) {
		fpga_model_receive(board, byte);
	}
}

TEST(without_extension_bytes_a_capture_is_greetings_and_a_frame_per_lock) {
	static const uint32_t rates[] = {115200, 9600};
	for (size_t i = 0; i < ARRAY_LENGTH(rates); i++) {
		struct cable_pair *pair = cable_pair_create(2);
		struct fpga_model boards[2] = {0};
		for (int end = 0; end < 2; end++) {
			pair->wires[end].tap = hear_without_extension;
			pair->wires[end].context = &boards[end];
		}
		cable_pair_set_baud(pair, rates[i]);
		cable_pair_play(pair, "stack:cable", 5, 2);
		cable_pair_await_result(pair, 5 * MINUTE_MS);
		cable_pair_wait(pair, 1000);
		for (int end = 0; end < 2; end++) {
			struct console_fixture *fixture = pair->fixtures[end];
			assert_int_equal(boards[end].strays, 0);
			assert_in_range(boards[end].greetings, 1, 3);
			assert_int_equal(boards[end].frames,
					 console_fixture_number(fixture, "pieces"));
			assert_int_equal(boards[end].rows_offered,
					 console_fixture_number(fixture, "lines"));
			assert_int_equal(console_fixture_number(fixture, "frames_bad"), 0);
			assert_int_equal(console_cable(fixture->console)->link.losses, 0);
		}
		cable_pair_destroy(pair);
	}
}

TEST(garbage_that_waits_at_the_end_stays_out_of_the_next_match) {
	struct cable_pair *pair = cable_pair_create(3);
	pair->wires[0].faults.delay_ms = 200;
	cable_pair_play(pair, "stack:cable", 5, 0);
	cable_pair_wait(pair, 2000);
	cable_pair_choose(pair, 1, "Ready");
	while (console_fixture_number(pair->fixtures[1], "rows_received") < 20) {
		assert_true(pair->now < CONSOLE_FIXTURE_EPOCH + MINUTE_MS);
		cable_pair_wait(pair, 100);
	}
	while (strcmp(console_fixture_value(pair->fixtures[1], "over"), "true") != 0) {
		cable_pair_tap(pair, 1, KEY_SPACE);
	}
	cable_pair_await_text(pair, 1, "Rematch", 5000);
	cable_pair_choose(pair, 1, "Rematch");
	while (play_of(pair, 1)->phase != RUNNER_RUNNING) {
		cable_pair_wait(pair, 10);
	}
	cable_pair_tap(pair, 1, KEY_SPACE);
	assert_int_equal(console_fixture_number(pair->fixtures[1], "rows_received"), 0);
	int cells = 0;
	for (const char *cell = console_fixture_value(pair->fixtures[1], "rows"); *cell != '\0';
	     cell++) {
		cells += *cell == '#';
	}
	assert_int_equal(cells, 4);
	cable_pair_destroy(pair);
}

TEST(noise_shows_in_the_indicator_and_the_counters) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_play(pair, "stack:cable", 0, 0);
	cable_pair_wait(pair, 1000);
	assert_false(console_fixture_shows(pair->fixtures[0], "Noisy"));
	cable_pair_choose(pair, 0, "Cable counters");
	pair->wires[1].faults.errors = 10000;
	cable_pair_await_text(pair, 0, "Noisy", MINUTE_MS);
	assert_true(console_fixture_shows(pair->fixtures[0], "Linked to another baudcade"));
	console_fixture_save(pair->fixtures[0], "cable-counters");
	pair->wires[1].faults.errors = 0;
	cable_pair_wait(pair, 3000);
	assert_false(console_fixture_shows(pair->fixtures[0], "Noisy"));
	cable_pair_destroy(pair);
}

TEST(an_original_board_in_the_peers_place_ends_the_match) {
	struct cable_pair *pair = people_playing("stack:cable");
	pair->fixtures[1]->console = NULL;
	uint8_t frame[FPGA_MODEL_FRAME_SIZE];
	fpga_model_lock(&(struct fpga_model){0}, 2, 4, frame);
	cable_pair_wait(pair, 3000);
	fake_wire_put(&pair->wires[1], pair->now, frame, sizeof(frame));
	cable_pair_await_text(pair, 0, "The link has ended", 5000);
	assert_string_equal(console_fixture_value(pair->fixtures[0], "result"), "none");
	assert_int_equal(console_fixture_number(pair->fixtures[0], "rows_received"), 0);
	cable_pair_destroy(pair);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_at_the_title_screen_is_invited_whoever_boots_first),
		cmocka_unit_test(two_at_their_title_screens_send_nothing),
		cmocka_unit_test(either_end_pauses_both),
		cmocka_unit_test(one_who_pulls_the_cable_and_leaves_has_lost_when_it_is_back),
		cmocka_unit_test(one_who_has_finished_and_leaves_does_not_void_the_match),
		cmocka_unit_test(a_program_that_ends_is_not_taken_for_a_bad_cable),
		cmocka_unit_test(a_pull_of_a_minute_pauses_both_and_loses_nothing),
		cmocka_unit_test(a_session_outlasts_an_adapter_that_is_pulled),
		cmocka_unit_test(a_restart_ends_the_match_with_no_result_and_another_can_be_played),
		cmocka_unit_test(a_computer_that_boots_late_gets_a_whole_match),
		cmocka_unit_test(
			without_extension_bytes_a_capture_is_greetings_and_a_frame_per_lock),
		cmocka_unit_test(garbage_that_waits_at_the_end_stays_out_of_the_next_match),
		cmocka_unit_test(noise_shows_in_the_indicator_and_the_counters),
		cmocka_unit_test(an_original_board_in_the_peers_place_ends_the_match),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
