/* Two consoles on a cable, as their players see it. */
#include "../../../src/console/cable/parts.h"
#include "support/couple.h"
#include "support/original.h"
#include "support/test.h"

#define MINUTE_MS 60000

static const struct play *play_of(const struct couple *couple, int end) {
	return &couple->rigs[end]->console->play;
}

static void assert_both_in(const struct couple *couple, enum play_phase phase) {
	assert_int_equal(play_of(couple, 0)->phase, phase);
	assert_int_equal(play_of(couple, 1)->phase, phase);
}

static struct couple *people_playing(const char *mode) {
	struct couple *couple = couple_create(1);
	couple_play(couple, mode, 0, 0);
	couple_await_text(couple, 0, "Ready", 1000);
	couple_wait(couple, 300);
	couple_choose(couple, 0, "Ready");
	couple_choose(couple, 1, "Ready");
	couple_wait(couple, 2000);
	assert_both_in(couple, PLAY_RUNNING);
	return couple;
}

static void assert_wells_are_seen(struct couple *couple) {
	for (int end = 0; end < 2; end++) {
		assert_string_not_equal(rig_value(couple->rigs[end], "rows"), "[]");
		assert_string_equal(rig_value(couple->rigs[end], "rows"),
				    rig_value(couple->rigs[1 - end], "opponent_rows"));
	}
}

TEST(one_at_the_title_screen_is_invited_whoever_boots_first) {
	for (int first = 0; first < 2; first++) {
		struct couple *couple = couple_create(1);
		rig_play(couple->rigs[0], "tanks:cable");
		couple->strands[first].pulled = true;
		couple_start(couple, first);
		couple_wait(couple, 5000);
		couple->strands[first].pulled = false;
		couple_start(couple, 1 - first);
		couple_await_text(couple, 1, "ADA is waiting on the cable for Tanks", 1000);
		rig_save(couple->rigs[1], "cable-invitation");
		couple_tap(couple, 0, KEY_ESC);
		couple_wait(couple, 200);
		assert_false(rig_shows(couple->rigs[1], "is waiting"));
		couple_destroy(couple);
	}
}

TEST(two_at_their_title_screens_send_nothing) {
	struct couple *couple = couple_create(1);
	couple_start(couple, 0);
	couple_start(couple, 1);
	couple_wait(couple, 5000);
	assert_int_equal(couple->strands[0].bytes_sent + couple->strands[1].bytes_sent, 0);
	assert_string_equal(rig_value(couple->rigs[0], "peer"), "none");
	couple_destroy(couple);
}

TEST(either_end_pauses_both) {
	struct couple *couple = people_playing("stack:cable");
	for (int end = 0; end < 2; end++) {
		couple_tap(couple, end, KEY_ESC);
		couple_await_text(couple, 1 - end, end == 0 ? "Paused by ADA" : "Paused by BOB",
				  60);
		assert_both_in(couple, PLAY_PAUSED);
		couple_tap(couple, end, KEY_ESC);
		couple_wait(couple, PLAY_COUNTDOWN_MS + 50);
		assert_both_in(couple, PLAY_RUNNING);
	}
	couple_destroy(couple);
}

static void count_extension_bytes(void *count, uint8_t byte) {
	*(int *)count += byte >= WIRE_DIGIT && byte != WIRE_MARK;
}

TEST(a_pull_of_a_minute_pauses_both_and_loses_nothing) {
	struct couple *couple = people_playing("stack:cable");
	couple_pull(couple, true);
	couple_tap(couple, 0, KEY_SPACE);
	couple_tap(couple, 1, KEY_SPACE);
	couple_wait(couple, LINK_SILENCE_MS);
	assert_both_in(couple, PLAY_PAUSED);
	assert_true(rig_shows(couple->rigs[0], "The other board cannot be heard"));
	assert_true(rig_shows(couple->rigs[1], "Lost"));
	rig_save(couple->rigs[0], "cable-pulled");

	int extension_bytes = 0;
	couple->strands[0].tap = count_extension_bytes;
	couple->strands[0].context = &extension_bytes;
	int64_t ms = rig_number(couple->rigs[0], "ms");
	couple_tap(couple, 0, KEY_ESC);
	couple_tap(couple, 0, KEY_ESC);
	couple_wait(couple, MINUTE_MS);
	assert_int_equal(extension_bytes, 0);
	assert_int_equal(rig_number(couple->rigs[0], "ms"), ms);

	couple_pull(couple, false);
	couple_wait(couple, LINK_GREETING_MS + PLAY_COUNTDOWN_MS + 100);
	assert_both_in(couple, PLAY_RUNNING);
	assert_wells_are_seen(couple);
	rig_save(couple->rigs[0], "cable-match");
	couple_destroy(couple);
}

TEST(a_session_outlasts_an_adapter_that_is_pulled) {
	struct couple *couple = people_playing("tanks:cable");
	struct console *console = couple->rigs[0]->console;
	couple_pull(couple, true);
	cable_set_port(console, &(struct cable_port){PORT_FAILED, "ttyUSB0", "ttyUSB0 has gone",
						     "Plug it in."});
	couple_wait(couple, 5000);
	assert_true(rig_shows(couple->rigs[0], "ttyUSB0 has gone"));
	assert_true(console_deadlines(console).picture > couple->now + MINUTE_MS);
	couple_pull(couple, false);
	cable_set_port(console, &(struct cable_port){PORT_OPEN, .name = "ttyUSB1"});
	couple_wait(couple, LINK_GREETING_MS + PLAY_COUNTDOWN_MS + 100);
	assert_both_in(couple, PLAY_RUNNING);
	couple_destroy(couple);
}

TEST(a_restart_ends_the_match_with_no_result_and_another_can_be_played) {
	for (int end = 0; end < 2; end++) {
		struct couple *couple = people_playing("stack:cable");
		couple_start(couple, end);
		couple_await_text(couple, 1 - end, "The other board has restarted", 3000);
		assert_string_equal(rig_value(couple->rigs[1 - end], "result"), "none");
		rig_save(couple->rigs[1 - end], "cable-restarted");
		couple_choose(couple, 1 - end, "Rematch");
		couple_wait(couple, 300);
		rig_save(couple->rigs[1 - end], "cable-lobby");
		couple_choose(couple, 0, "Ready");
		couple_choose(couple, 1, "Ready");
		couple_wait(couple, 2000);
		assert_both_in(couple, PLAY_RUNNING);
		couple_destroy(couple);
	}
}

TEST(a_computer_that_boots_late_gets_a_whole_match) {
	struct couple *couple = couple_create(1);
	for (int end = 0; end < 2; end++) {
		rig_play(couple->rigs[end], "stack:cable");
		couple->rigs[end]->options.bot = 1 + 4 * end;
		couple->rigs[end]->options.matches = 1;
		couple->strands[0].pulled = end == 0;
		couple_start(couple, end);
		couple_wait(couple, 8000);
	}
	couple_await_result(couple, 5 * MINUTE_MS);
	couple_wait(couple, 200);
	for (int end = 0; end < 2; end++) {
		assert_int_equal(console_exit(couple->rigs[end]->console), CONSOLE_DONE);
		assert_string_equal(rig_value(couple->rigs[end], "peer"), "extended");
		assert_string_equal(rig_value(couple->rigs[end], "result"),
				    end == 0 ? "loss" : "win");
		assert_string_equal(rig_value(couple->rigs[end], "rows"),
				    rig_value(couple->rigs[1 - end], "opponent_rows"));
		rig_check_replay(couple->rigs[end]);
	}
	couple_destroy(couple);
}

static void hear_without_extension(void *board, uint8_t byte) {
	if (byte < 0x80 || byte == 0xff) {
		original_receive(board, byte);
	}
}

TEST(without_extension_bytes_a_capture_is_greetings_and_a_frame_per_lock) {
	static const uint32_t rates[] = {115200, 9600};
	for (size_t i = 0; i < ARRAY_LENGTH(rates); i++) {
		struct couple *couple = couple_create(2);
		struct original boards[2] = {0};
		for (int end = 0; end < 2; end++) {
			couple->strands[end].tap = hear_without_extension;
			couple->strands[end].context = &boards[end];
		}
		couple_set_baud(couple, rates[i]);
		couple_play(couple, "stack:cable", 5, 2);
		couple_await_result(couple, 5 * MINUTE_MS);
		couple_wait(couple, 1000);
		for (int end = 0; end < 2; end++) {
			struct rig *rig = couple->rigs[end];
			assert_int_equal(boards[end].strays, 0);
			assert_in_range(boards[end].greetings, 1, 3);
			assert_int_equal(boards[end].frames, rig_number(rig, "pieces"));
			assert_int_equal(boards[end].rows_offered, rig_number(rig, "lines"));
			assert_int_equal(rig_number(rig, "frames_bad"), 0);
			assert_int_equal(rig->console->cable->link.losses, 0);
		}
		couple_destroy(couple);
	}
}

TEST(garbage_that_waits_at_the_end_stays_out_of_the_next_match) {
	struct couple *couple = couple_create(3);
	couple->strands[0].faults.delay_ms = 200;
	couple_play(couple, "stack:cable", 5, 0);
	couple_wait(couple, 2000);
	couple_choose(couple, 1, "Ready");
	while (rig_number(couple->rigs[1], "rows_received") < 20) {
		assert_true(couple->now < RIG_EPOCH + MINUTE_MS);
		couple_wait(couple, 100);
	}
	while (strcmp(rig_value(couple->rigs[1], "over"), "true") != 0) {
		couple_tap(couple, 1, KEY_SPACE);
	}
	couple_await_text(couple, 1, "Rematch", 5000);
	couple_choose(couple, 1, "Rematch");
	while (play_of(couple, 1)->phase != PLAY_RUNNING) {
		couple_wait(couple, 10);
	}
	couple_tap(couple, 1, KEY_SPACE);
	assert_int_equal(rig_number(couple->rigs[1], "rows_received"), 0);
	int cells = 0;
	for (const char *cell = rig_value(couple->rigs[1], "rows"); *cell != '\0'; cell++) {
		cells += *cell == '#';
	}
	assert_int_equal(cells, 4);
	couple_destroy(couple);
}

TEST(noise_shows_in_the_indicator_and_the_counters) {
	struct couple *couple = couple_create(1);
	couple_play(couple, "stack:cable", 0, 0);
	couple_wait(couple, 1000);
	assert_false(rig_shows(couple->rigs[0], "Noisy"));
	couple_choose(couple, 0, "Cable counters");
	couple->strands[1].faults.errors = 10000;
	couple_await_text(couple, 0, "Noisy", MINUTE_MS);
	assert_true(rig_shows(couple->rigs[0], "Linked to another baudcade"));
	rig_save(couple->rigs[0], "cable-counters");
	couple->strands[1].faults.errors = 0;
	couple_wait(couple, 3000);
	assert_false(rig_shows(couple->rigs[0], "Noisy"));
	couple_destroy(couple);
}

TEST(an_original_board_in_the_peers_place_ends_the_match) {
	struct couple *couple = people_playing("stack:cable");
	couple->rigs[1]->console = NULL;
	uint8_t frame[ORIGINAL_FRAME_SIZE];
	original_lock(&(struct original){0}, 2, 4, frame);
	couple_wait(couple, 2000);
	strand_put(&couple->strands[1], couple->now, frame, sizeof(frame));
	couple_await_text(couple, 0, "The link has ended", 5000);
	assert_string_equal(rig_value(couple->rigs[0], "result"), "none");
	assert_int_equal(rig_number(couple->rigs[0], "rows_received"), 0);
	couple_destroy(couple);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_at_the_title_screen_is_invited_whoever_boots_first),
		cmocka_unit_test(two_at_their_title_screens_send_nothing),
		cmocka_unit_test(either_end_pauses_both),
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
