/* The real program in the terminal view. */
#include <poll.h>
#include <signal.h>
#include <termios.h>

#include "baudcade/base/text.h"
#include "support/emulator.h"
#include "support/test.h"

#define VIEW "--display terminal --set sound.device=off --seed 1 "
#define LEFT "\033[D"
#define CONTROL_C "\003"

static struct process process;
static struct emulator emulator;

static int set_up(void **fixture) {
	(void)fixture;
	process_init(&process);
	emulator_init(&emulator, 80, 30);
	process.terminal = &emulator.pty;
	return 0;
}

static int tear_down(void **fixture) {
	(void)fixture;
	process_finish(&process);
	emulator_finish(&emulator);
	return 0;
}

static bool is_cooked(void) {
	struct termios mode;
	assert_int_equal(tcgetattr(emulator.pty.held_fd, &mode), 0);
	return (mode.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

static void expect_clean_exit(void) {
	while (process_running(&process)) {
		emulator_read(&emulator, 5);
	}
	emulator_read(&emulator, 0);
	assert_int_equal(process_wait(&process), 0);
	assert_memory_equal(&emulator.modes, &(struct emulator_modes){0}, sizeof(emulator.modes));
	assert_true(is_cooked());
}

static void start_stack(void) {
	process_start(&process, VIEW "--play stack:sprint --record @/replay");
	emulator_await(&emulator, "PIECES");
	emulator_await_gone(&emulator, "0:00.0");
}

/* The buttons of the recorded game, in order, without their times. */
static const char *finish_stack(void) {
	static char chars[256];
	emulator_type(&emulator, CONTROL_C);
	expect_clean_exit();
	struct text buttons = TEXT_IN(chars);
	const char *line = process_read(&process, "replay");
	for (; *line != '\0'; line += strcspn(line, "\n") + 1) {
		const char *event = line + strspn(line, "0123456789");
		text_add(&buttons, "%.*s", event == line ? 0 : (int)strcspn(event, "\n"), event);
	}
	return chars;
}

TEST(the_picture_is_centred_at_any_size_and_follows_a_resize) {
	emulator_resize(&emulator, 64, 24);
	process_start(&process, VIEW);
	struct emulator_place small = emulator_await(&emulator, "Enter Choose");
	emulator_resize(&emulator, 400, 120);
	struct emulator_place large = emulator_await(&emulator, "Enter Choose");
	assert_int_equal(large.column, small.column + (400 - 64) / 2);
	assert_int_equal(large.row, small.row + (120 - 24) / 2);
}

TEST(a_small_terminal_says_so_and_the_game_waits) {
	emulator_resize(&emulator, 63, 24);
	process_start(&process, VIEW "--play stack");
	emulator_await(&emulator, "This terminal is 63x24.");
	emulator_await(&emulator, "Enlarge it to 64x24");
	emulator_resize(&emulator, 64, 24);
	emulator_await(&emulator, "Resume");
}

TEST(plain_keys_are_taps_and_a_lone_escape_is_a_key) {
	start_stack();
	emulator_type(&emulator, LEFT LEFT " \033");
	emulator_await(&emulator, "Resume");
	assert_string_equal(finish_stack(), " +left -left +left -left +drop -drop");
}

TEST(kitty_keys_are_held_until_released_or_the_focus_goes) {
	emulator.speaks_kitty = true;
	start_stack();
	emulator_type(&emulator, LEFT "\033[1;1:2D\033[32u\033[1;1:3D\033[O\033[27u");
	emulator_await(&emulator, "Resume");
	assert_string_equal(finish_stack(), " +left +drop -left -drop");
}

TEST(every_way_out_restores_the_terminal) {
	static const int signals[] = {0, SIGTERM, SIGINT, SIGHUP};
	for (size_t i = 0; i < ARRAY_LENGTH(signals); i++) {
		process_start(&process, VIEW);
		emulator_await(&emulator, "Settings");
		assert_true(emulator.modes.spare_screen && emulator.modes.cursor_hidden);
		assert_false(is_cooked());
		if (signals[i] == 0) {
			emulator_type(&emulator, CONTROL_C);
		}
		kill(process.pid, signals[i]);
		expect_clean_exit();
	}
}

TEST(a_closed_terminal_ends_the_game_and_keeps_its_replay) {
	process_start(&process, VIEW "--play stack:sprint --record @/replay");
	emulator_await(&emulator, "PIECES");
	emulator_finish(&emulator);
	emulator_init(&emulator, 80, 30);
	assert_int_equal(process_wait(&process), 0);
	assert_contains(process_read(&process, "replay"), "\nend ");
}

TEST(a_terminal_that_takes_nothing_holds_up_nothing) {
	tcflow(emulator.pty.held_fd, TCOOFF);
	assert_int_equal(process_run(&process, VIEW "--play dodge --exit-after 0.3 --record @/r"),
			 0);
	assert_contains(process_read(&process, "r"), "\nend ");
	assert_true(is_cooked());
}

TEST(a_stalled_terminal_skips_to_the_latest_frame) {
	process_start(&process, VIEW);
	emulator_await(&emulator, "Enter Choose");
	size_t one_frame = emulator.received;
	tcflow(emulator.pty.held_fd, TCOOFF);
	for (int i = 0; i < 20; i++) {
		emulator_type(&emulator, i % 2 == 0 ? "\r" : "\033[27u");
		poll(NULL, 0, 10);
	}
	emulator_type(&emulator, "\r");
	poll(NULL, 0, 100);
	tcflow(emulator.pty.held_fd, TCOON);
	emulator_await(&emulator, "Marathon");
	assert_true(emulator.received < 4 * one_frame);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(the_picture_is_centred_at_any_size_and_follows_a_resize),
		CASE(a_small_terminal_says_so_and_the_game_waits),
		CASE(plain_keys_are_taps_and_a_lone_escape_is_a_key),
		CASE(kitty_keys_are_held_until_released_or_the_focus_goes),
		CASE(every_way_out_restores_the_terminal),
		CASE(a_closed_terminal_ends_the_game_and_keeps_its_replay),
		CASE(a_terminal_that_takes_nothing_holds_up_nothing),
		CASE(a_stalled_terminal_skips_to_the_latest_frame),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
