/* A console against a model of the original board. */
#include "baudcade/link/reader.h"
#include "baudcade/ui/ui.h"
#include "support/cable_pair.h"
#include "support/fpga_model.h"
#include "support/test.h"

#define FULL FPGA_MODEL_ROWS

static struct fpga_model board;
static struct cable_pair *pair;
static struct console_fixture *fixture;

static void hear(void *unused, uint8_t byte) {
	(void)unused;
	fpga_model_receive(&board, byte);
}

static void set_up(const char *mode, int bot) {
	board = (struct fpga_model){0};
	pair = cable_pair_create(1);
	pair->wires[0].tap = hear;
	fixture = pair->fixtures[0];
	fixture->options.bot_rung = GAME_RUNG(bot);
	if (mode != NULL) {
		console_fixture_play(fixture, mode);
	}
	cable_pair_start(pair, 0);
	cable_pair_wait(pair, 10);
}

/* The model hears through the tap, so what was sent may as well be dropped. */
static void pass(int64_t ms) {
	pair->wires[0].pulled = true;
	cable_pair_wait(pair, ms);
}

static void say(const void *bytes, size_t size) {
	fake_wire_put(&pair->wires[1], pair->now, bytes, size);
	pass(20);
}

static void lock(int height, int cleared) {
	uint8_t frame[FPGA_MODEL_FRAME_SIZE];
	fpga_model_lock(&board, height, cleared, frame);
	say(frame, sizeof(frame));
}

static void greet(void) {
	say("\xff\x00\xff\x00\xff\x00", 6);
}

static void top_out(void) {
	while (strcmp(console_fixture_value(fixture, "over"), "true") != 0) {
		cable_pair_tap(pair, 0, KEY_SPACE);
		pass(100);
	}
}

static void assert_ends_in(const char *result) {
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_OVER);
	assert_string_equal(console_fixture_value(fixture, "result"), result);
	console_fixture_check_replay(fixture);
	cable_pair_destroy(pair);
}

TEST(a_frame_starts_a_match_by_classic_rules_and_attacks_add_up) {
	set_up("stack:cable", 0);
	lock(3, 1);
	lock(2, 2);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	assert_string_equal(console_fixture_value(fixture, "rules"), "classic");
	assert_string_equal(console_fixture_value(fixture, "peer"), "classic");
	assert_string_equal(console_fixture_value(fixture, "opponent_rows"),
			    "[\".##.#.#.#.\",\"#...##..##\"]");
	cable_pair_tap(pair, 0, KEY_SPACE);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 3);
	assert_int_equal(board.frames, 1);
	assert_string_equal(fpga_model_rows(board.shown), console_fixture_value(fixture, "rows"));
	assert_in_range(strlen(console_fixture_value(fixture, "rows")) / strlen("\"..........\","),
			3 + 1, 3 + 2);
	console_fixture_save(fixture, "cable-classic");
	cable_pair_destroy(pair);
}

TEST(a_boot_log_and_a_login_prompt_in_mid_match_add_no_garbage_and_change_no_cell) {
	static const char *const texts[] = {
		"[    0.000000] Booting Linux on physical CPU 0x0\r\n[    1.204711]\tmmc0: up\r\n",
		"\xff\r\n\xff\t\xff\x04\r\nDebian GNU/Linux 12 pi ttyS0\r\n\r\npi login: \xff\x01",
		"\033[0;32m  OK  \033[0m\r\n\r\n\t\t\xff\xff\x03\r\n",
	};
	set_up("stack:cable", 0);
	lock(2, 0);
	for (size_t i = 0; i < ARRAY_LENGTH(texts); i++) {
		say(texts[i], strlen(texts[i]));
		say(texts[i], strlen(texts[i]));
		pass(READER_STALL_MS);
	}
	cable_pair_tap(pair, 0, KEY_SPACE);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 0);
	assert_in_range(strlen(console_fixture_value(fixture, "rows")) / strlen("\"..........\","),
			1, 2);
	assert_string_equal(console_fixture_value(fixture, "opponent_rows"),
			    "[\".##.#.#.#.\",\"#...##..##\"]");
	lock(3, 1);
	assert_int_equal(console_fixture_number(fixture, "frames_ok"), 2);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 1);
	cable_pair_destroy(pair);
}

TEST(a_frame_is_dropped_if_the_cable_stalls_but_not_if_the_console_does) {
	for (int held_up = 0; held_up < 2; held_up++) {
		set_up("stack:cable", 0);
		uint8_t frame[FPGA_MODEL_FRAME_SIZE];
		fpga_model_lock(&board, 1, 2, frame);
		say(frame, 20);
		if (held_up) {
			pair->now += READER_STALL_MS;
			fake_wire_put(&pair->wires[1], fixture->now, frame + 20,
				      sizeof(frame) - 20);
			pass(20);
		} else {
			pass(READER_STALL_MS);
			say(frame + 20, sizeof(frame) - 20);
		}
		assert_int_equal(console_fixture_number(fixture, "rows_received"), held_up ? 2 : 0);
		assert_int_equal(console_fixture_number(fixture, "frames_bad"), held_up ? 0 : 2);
		cable_pair_destroy(pair);
	}
}

TEST(in_a_match_it_sends_nothing_but_a_frame_per_lock_and_cannot_pause) {
	set_up("stack:cable", 0);
	cable_pair_choose(pair, 0, "Start a classic match");
	int greetings = board.greetings;
	cable_pair_tap(pair, 0, KEY_ESC);
	pass(60000);
	assert_true(board.frames > 0);
	assert_int_equal(board.frames, console_fixture_number(fixture, "pieces"));
	assert_int_equal(board.greetings, greetings);
	assert_int_equal(board.strays, 0);
	assert_true(console_fixture_shows(fixture, "The other board is silent"));
	cable_pair_destroy(pair);
}

/* It locks once for every three of our pieces, at moments that fall anywhere in our frames. */
TEST(a_slower_board_takes_every_row_exactly_once) {
	set_up("stack:cable", 4);
	struct rng rng;
	rng_init(&rng, 1, 0);
	lock(2, 0);
	while (console_fixture_number(fixture, "lines") < 80) {
		int64_t pieces = console_fixture_number(fixture, "pieces");
		while (console_fixture_number(fixture, "pieces") < pieces + 3) {
			pass(1 + rng_below(&rng, 200));
		}
		lock(2, 0);
	}
	int64_t lines = console_fixture_number(fixture, "lines");
	for (int i = 0; i < 8; i++) {
		pass(100);
		lock(2, 0);
	}
	assert_in_range(board.rows_taken, lines, console_fixture_number(fixture, "lines"));
	assert_int_equal(board.rows_lost, 0);
	assert_int_equal(board.rows_taken + board.pending,
			 console_fixture_number(fixture, "rows_sent"));
	assert_int_equal(board.strays, 0);
	cable_pair_destroy(pair);
}

static void await_attack(void) {
	lock(2, 0);
	while (board.pending == 0) {
		pass(10);
	}
}

TEST(frames_are_held_for_ten_seconds_at_most_and_the_rows_stay) {
	set_up("stack:cable", 4);
	await_attack();
	int frames = board.frames;
	pass(9900);
	assert_int_equal(board.frames, frames);
	pass(200);
	assert_int_equal(board.frames, frames + 1);
	assert_int_equal(board.pending, console_fixture_number(fixture, "rows_sent"));
	cable_pair_destroy(pair);
}

TEST(a_frame_that_crossed_ours_is_no_sign_of_a_lock) {
	set_up("stack:cable", 4);
	uint8_t early[FPGA_MODEL_FRAME_SIZE];
	fpga_model_lock(&board, 2, 0, early);
	await_attack();
	say(early, sizeof(early));
	pass(3000);
	assert_int_equal(board.rows_lost, 0);
	cable_pair_destroy(pair);
}

TEST(the_last_frame_of_a_game_is_never_held) {
	set_up("stack:cable", 4);
	await_attack();
	int frames = board.frames;
	uint8_t quad[FPGA_MODEL_FRAME_SIZE];
	fpga_model_lock(&(struct fpga_model){0}, 2, 4, quad);
	for (int i = 0; i < 8; i++) {
		fake_wire_put(&pair->wires[1], pair->now, quad, sizeof(quad));
	}
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		pass(10);
	}
	assert_int_equal(board.frames, frames + 1);
	assert_true(board.shown[2 * FPGA_MODEL_ROWS - 1] + board.shown[2 * FPGA_MODEL_ROWS - 2] >
		    0);
	cable_pair_destroy(pair);
}

TEST(no_match_starts_against_a_board_that_has_gone_silent) {
	set_up("stack:cable", 4);
	lock(FULL, 0);
	pass(40000);
	assert_string_equal(console_fixture_value(fixture, "result"), "win");
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_IDLE);
	lock(1, 0);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	cable_pair_destroy(pair);
}

TEST(the_computer_greets_for_three_seconds_first) {
	set_up("stack:cable", 3);
	pass(2900);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_IDLE);
	pass(200);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	cable_pair_destroy(pair);
}

TEST(a_full_well_has_lost_after_thirty_silent_seconds) {
	set_up("stack:cable", 1);
	lock(FULL, 0);
	pass(29000);
	assert_true(console_fixture_shows(fixture, "full and silent: 1 s"));
	console_fixture_save(fixture, "cable-full");
	assert_string_equal(console_fixture_value(fixture, "result"), "none");
	pass(1000);
	assert_ends_in("win");
}

TEST(a_full_well_has_lost_when_it_greets_or_comes_back_low) {
	set_up("stack:cable", 0);
	lock(FULL, 0);
	greet();
	assert_ends_in("win");

	set_up("stack:cable", 0);
	lock(FULL, 0);
	lock(10, 0);
	lock(FULL - 1, 0);
	lock(1, 0);
	lock(FULL, 0);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	lock(9, 0);
	assert_ends_in("win");
}

TEST(our_top_out_waits_only_for_a_full_and_silent_well) {
	set_up("stack:cable", 0);
	lock(FULL - 1, 0);
	top_out();
	assert_ends_in("loss");

	for (int alive = 0; alive < 2; alive++) {
		set_up("stack:cable", 0);
		lock(FULL, 0);
		top_out();
		assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
		if (alive) {
			lock(FULL, 0);
		} else {
			pass(30000);
		}
		assert_ends_in(alive ? "loss" : "win");
	}
}

TEST(any_other_greeting_ends_it_with_no_result) {
	set_up("stack:cable", 0);
	lock(5, 0);
	greet();
	assert_string_equal(console_fixture_value(fixture, "result"), "none");
	assert_true(console_fixture_shows(fixture, "no result"));
	assert_true(console_fixture_shows(fixture, "Looking for the other board"));
	cable_pair_destroy(pair);
}

TEST(a_rematch_starts_clean_and_sends_no_greeting) {
	set_up("stack:cable", 0);
	lock(4, 4);
	lock(FULL, 0);
	lock(1, 0);
	lock(1, 2);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 6);
	int greetings = board.greetings;
	cable_pair_await_text(pair, 0, "Rematch", 2000);
	assert_true(console_fixture_shows(fixture, "The other board has started again"));
	cable_pair_choose(pair, 0, "Rematch");
	pass(RUNNER_COUNTDOWN_MS);
	cable_pair_tap(pair, 0, KEY_SPACE);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 0);
	assert_in_range(strlen(console_fixture_value(fixture, "rows")) / strlen("\"..........\","),
			1, 2);
	assert_int_equal(board.greetings, greetings);
	cable_pair_destroy(pair);
}

TEST(the_computer_joins_a_rematch_at_once) {
	set_up("stack:cable", 1);
	lock(FULL, 0);
	lock(1, 0);
	assert_string_equal(console_fixture_value(fixture, "result"), "win");
	lock(2, 1);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_RUNNING);
	assert_int_equal(console_fixture_number(fixture, "rows_received"), 1);
	cable_pair_destroy(pair);
}

TEST(a_player_who_leaves_is_not_dragged_back) {
	set_up("stack:cable", 0);
	lock(1, 0);
	cable_pair_tap(pair, 0, KEY_ESC);
	cable_pair_choose(pair, 0, "Leave");
	lock(2, 0);
	assert_int_equal(console_ui(fixture->console)->runner->phase, RUNNER_IDLE);
	cable_pair_destroy(pair);
}

TEST(elsewhere_a_frame_is_only_an_invitation) {
	set_up(NULL, 0);
	lock(1, 4);
	assert_true(console_fixture_shows(fixture, "A classic board is playing Stack"));
	assert_int_equal(pair->wires[0].bytes_sent, 0);
	cable_pair_destroy(pair);

	set_up("tanks:cable", 0);
	lock(1, 4);
	assert_true(console_fixture_shows(fixture, "It cannot play this game"));
	cable_pair_destroy(pair);
}

TEST(set_to_classic_it_plays_another_baudcade_with_frames_alone) {
	board = (struct fpga_model){0};
	pair = cable_pair_create(1);
	pair->wires[0].tap = hear;
	console_fixture_set(pair->fixtures[0], "link.protocol", "classic");
	cable_pair_play(pair, "stack:cable", 1, 5);
	while (console_ui(pair->fixtures[1]->console)->runner->autopilot.finished == 0) {
		assert_true(pair->now < CONSOLE_FIXTURE_EPOCH + 600000);
		cable_pair_step(pair, TIME_NEVER);
	}
	assert_string_equal(console_fixture_value(pair->fixtures[1], "result"), "win");
	assert_string_equal(console_fixture_value(pair->fixtures[1], "peer"), "classic");
	assert_true(board.frames > 0);
	assert_int_equal(board.strays + board.greetings, 0);
	cable_pair_destroy(pair);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_starts_a_match_by_classic_rules_and_attacks_add_up),
		cmocka_unit_test(
			a_boot_log_and_a_login_prompt_in_mid_match_add_no_garbage_and_change_no_cell),
		cmocka_unit_test(
			a_frame_is_dropped_if_the_cable_stalls_but_not_if_the_console_does),
		cmocka_unit_test(in_a_match_it_sends_nothing_but_a_frame_per_lock_and_cannot_pause),
		cmocka_unit_test(a_slower_board_takes_every_row_exactly_once),
		cmocka_unit_test(frames_are_held_for_ten_seconds_at_most_and_the_rows_stay),
		cmocka_unit_test(a_frame_that_crossed_ours_is_no_sign_of_a_lock),
		cmocka_unit_test(the_last_frame_of_a_game_is_never_held),
		cmocka_unit_test(no_match_starts_against_a_board_that_has_gone_silent),
		cmocka_unit_test(the_computer_greets_for_three_seconds_first),
		cmocka_unit_test(a_full_well_has_lost_after_thirty_silent_seconds),
		cmocka_unit_test(a_full_well_has_lost_when_it_greets_or_comes_back_low),
		cmocka_unit_test(our_top_out_waits_only_for_a_full_and_silent_well),
		cmocka_unit_test(any_other_greeting_ends_it_with_no_result),
		cmocka_unit_test(a_rematch_starts_clean_and_sends_no_greeting),
		cmocka_unit_test(the_computer_joins_a_rematch_at_once),
		cmocka_unit_test(a_player_who_leaves_is_not_dragged_back),
		cmocka_unit_test(elsewhere_a_frame_is_only_an_invitation),
		cmocka_unit_test(set_to_classic_it_plays_another_baudcade_with_frames_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
