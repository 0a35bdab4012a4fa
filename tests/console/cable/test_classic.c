/* A console against a model of the original board. */
#include "../../../src/console/state.h"
#include "baudcade/link/reader.h"
#include "support/couple.h"
#include "support/original.h"
#include "support/test.h"

#define FULL ORIGINAL_ROWS

static struct original board;
static struct couple *couple;
static struct rig *rig;

static void hear(void *unused, uint8_t byte) {
	(void)unused;
	original_receive(&board, byte);
}

static void set_up(const char *mode, int bot) {
	board = (struct original){0};
	couple = couple_create(1);
	couple->strands[0].tap = hear;
	rig = couple->rigs[0];
	rig->options.bot = bot;
	if (mode != NULL) {
		rig_play(rig, mode);
	}
	couple_start(couple, 0);
	couple_wait(couple, 10);
}

/* The model hears through the tap, so what was sent may as well be dropped. */
static void pass(int64_t ms) {
	couple->strands[0].pulled = true;
	couple_wait(couple, ms);
}

static void say(const void *bytes, size_t size) {
	strand_put(&couple->strands[1], couple->now, bytes, size);
	pass(20);
}

static void lock(int height, int cleared) {
	uint8_t frame[ORIGINAL_FRAME_SIZE];
	original_lock(&board, height, cleared, frame);
	say(frame, sizeof(frame));
}

static void greet(void) {
	say("\xff\x00\xff\x00\xff\x00", 6);
}

static void top_out(void) {
	while (strcmp(rig_value(rig, "over"), "true") != 0) {
		couple_tap(couple, 0, KEY_SPACE);
		pass(100);
	}
}

static void assert_ends_in(const char *result) {
	assert_int_equal(rig->console->play.phase, PLAY_OVER);
	assert_string_equal(rig_value(rig, "result"), result);
	rig_check_replay(rig);
	couple_destroy(couple);
}

TEST(a_frame_starts_a_match_by_classic_rules_and_attacks_add_up) {
	set_up("stack:cable", 0);
	lock(3, 1);
	lock(2, 2);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	assert_string_equal(rig_value(rig, "rules"), "classic");
	assert_string_equal(rig_value(rig, "peer"), "classic");
	assert_string_equal(rig_value(rig, "opponent_rows"), "[\".##.#.#.#.\",\"#...##..##\"]");
	couple_tap(couple, 0, KEY_SPACE);
	assert_int_equal(rig_number(rig, "rows_received"), 3);
	assert_int_equal(board.frames, 1);
	assert_string_equal(original_rows(board.shown), rig_value(rig, "rows"));
	assert_in_range(strlen(rig_value(rig, "rows")) / strlen("\"..........\","), 3 + 1, 3 + 2);
	rig_save(rig, "cable-classic");
	couple_destroy(couple);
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
	couple_tap(couple, 0, KEY_SPACE);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	assert_int_equal(rig_number(rig, "rows_received"), 0);
	assert_in_range(strlen(rig_value(rig, "rows")) / strlen("\"..........\","), 1, 2);
	assert_string_equal(rig_value(rig, "opponent_rows"), "[\".##.#.#.#.\",\"#...##..##\"]");
	lock(3, 1);
	assert_int_equal(rig_number(rig, "frames_ok"), 2);
	assert_int_equal(rig_number(rig, "rows_received"), 1);
	couple_destroy(couple);
}

TEST(a_frame_is_dropped_if_the_cable_stalls_but_not_if_the_console_does) {
	for (int held_up = 0; held_up < 2; held_up++) {
		set_up("stack:cable", 0);
		uint8_t frame[ORIGINAL_FRAME_SIZE];
		original_lock(&board, 1, 2, frame);
		say(frame, 20);
		if (held_up) {
			couple->now += READER_STALL_MS;
			strand_put(&couple->strands[1], rig->now, frame + 20, sizeof(frame) - 20);
			pass(20);
		} else {
			pass(READER_STALL_MS);
			say(frame + 20, sizeof(frame) - 20);
		}
		assert_int_equal(rig_number(rig, "rows_received"), held_up ? 2 : 0);
		assert_int_equal(rig_number(rig, "frames_bad"), held_up ? 0 : 2);
		couple_destroy(couple);
	}
}

TEST(in_a_match_it_sends_nothing_but_a_frame_per_lock_and_cannot_pause) {
	set_up("stack:cable", 0);
	couple_choose(couple, 0, "Start a classic match");
	int greetings = board.greetings;
	couple_tap(couple, 0, KEY_ESC);
	pass(60000);
	assert_true(board.frames > 0);
	assert_int_equal(board.frames, rig_number(rig, "pieces"));
	assert_int_equal(board.greetings, greetings);
	assert_int_equal(board.strays, 0);
	assert_true(rig_shows(rig, "The other board is silent"));
	couple_destroy(couple);
}

TEST(the_computer_greets_for_three_seconds_first) {
	set_up("stack:cable", 3);
	pass(2900);
	assert_int_equal(rig->console->play.phase, PLAY_IDLE);
	pass(200);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	couple_destroy(couple);
}

TEST(a_full_well_has_lost_after_thirty_silent_seconds) {
	set_up("stack:cable", 1);
	lock(FULL, 0);
	pass(29000);
	assert_true(rig_shows(rig, "full and silent: 1 s"));
	rig_save(rig, "cable-full");
	assert_string_equal(rig_value(rig, "result"), "none");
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
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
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
		assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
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
	assert_string_equal(rig_value(rig, "result"), "none");
	assert_true(rig_shows(rig, "no result"));
	assert_true(rig_shows(rig, "Looking for the other board"));
	couple_destroy(couple);
}

TEST(a_rematch_starts_clean_and_sends_no_greeting) {
	set_up("stack:cable", 0);
	lock(4, 4);
	lock(FULL, 0);
	lock(1, 0);
	lock(1, 2);
	assert_int_equal(rig_number(rig, "rows_received"), 6);
	int greetings = board.greetings;
	couple_await_text(couple, 0, "Rematch", 2000);
	assert_true(rig_shows(rig, "The other board has started again"));
	couple_choose(couple, 0, "Rematch");
	pass(PLAY_COUNTDOWN_MS);
	couple_tap(couple, 0, KEY_SPACE);
	assert_int_equal(rig_number(rig, "rows_received"), 0);
	assert_in_range(strlen(rig_value(rig, "rows")) / strlen("\"..........\","), 1, 2);
	assert_int_equal(board.greetings, greetings);
	couple_destroy(couple);
}

TEST(the_computer_joins_a_rematch_at_once) {
	set_up("stack:cable", 1);
	lock(FULL, 0);
	lock(1, 0);
	assert_string_equal(rig_value(rig, "result"), "win");
	lock(2, 1);
	assert_int_equal(rig->console->play.phase, PLAY_RUNNING);
	assert_int_equal(rig_number(rig, "rows_received"), 1);
	couple_destroy(couple);
}

TEST(a_player_who_leaves_is_not_dragged_back) {
	set_up("stack:cable", 0);
	lock(1, 0);
	couple_tap(couple, 0, KEY_ESC);
	couple_choose(couple, 0, "Leave");
	lock(2, 0);
	assert_int_equal(rig->console->play.phase, PLAY_IDLE);
	couple_destroy(couple);
}

TEST(elsewhere_a_frame_is_only_an_invitation) {
	set_up(NULL, 0);
	lock(1, 4);
	assert_true(rig_shows(rig, "A classic board is playing Stack"));
	assert_int_equal(couple->strands[0].bytes_sent, 0);
	couple_destroy(couple);

	set_up("tanks:cable", 0);
	lock(1, 4);
	assert_true(rig_shows(rig, "It cannot play this game"));
	couple_destroy(couple);
}

TEST(set_to_classic_it_plays_another_baudcade_with_frames_alone) {
	board = (struct original){0};
	couple = couple_create(1);
	couple->strands[0].tap = hear;
	rig_set(couple->rigs[0], "link.protocol", "classic");
	couple_play(couple, "stack:cable", 1, 5);
	while (couple->rigs[1]->console->play.finished == 0) {
		assert_true(couple->now < RIG_EPOCH + 600000);
		couple_step(couple, TIME_NEVER);
	}
	assert_string_equal(rig_value(couple->rigs[1], "result"), "win");
	assert_string_equal(rig_value(couple->rigs[1], "peer"), "classic");
	assert_true(board.frames > 0);
	assert_int_equal(board.strays + board.greetings, 0);
	couple_destroy(couple);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_frame_starts_a_match_by_classic_rules_and_attacks_add_up),
		cmocka_unit_test(
			a_boot_log_and_a_login_prompt_in_mid_match_add_no_garbage_and_change_no_cell),
		cmocka_unit_test(
			a_frame_is_dropped_if_the_cable_stalls_but_not_if_the_console_does),
		cmocka_unit_test(in_a_match_it_sends_nothing_but_a_frame_per_lock_and_cannot_pause),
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
