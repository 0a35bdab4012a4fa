/* The real program in the terminal view. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/emulator.h"
#include "support/test.h"

#define VIEW "--display terminal --set sound.device=off --seed 1 "
#define LEFT "\033[D"
#define CONTROL_C "\003"

static struct process process;
static struct emulator emulator;

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	emulator_init(&emulator, 80, 30);
	process.terminal = &emulator.pty;
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&process);
	emulator_finish(&emulator);
	return 0;
}

static bool is_cooked(void) {
	struct termios mode;
	assert_int_equal(tcgetattr(emulator.pty.held_fd, &mode), 0);
	return (mode.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

static void expect_shell_modes(void) {
	assert_memory_equal(&emulator.modes, &(struct emulator_modes){0}, sizeof(emulator.modes));
	assert_true(is_cooked());
}

static void expect_exit(int status) {
	while (process_running(&process)) {
		emulator_read(&emulator, 5);
	}
	emulator_read(&emulator, 0);
	assert_int_equal(process_wait(&process), status);
	expect_shell_modes();
}

static void expect_clean_exit(void) {
	expect_exit(0);
}

static void keep_reading(int ms) {
	for (int64_t end = loop_now_ms() + ms; loop_now_ms() < end;) {
		emulator_read(&emulator, 5);
	}
}

static void start_stack(const char *options) {
	process_start(&process, VIEW "--play stack:sprint --record @/replay %s", options);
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
	emulator_await(&emulator, "Enlarge it to 64x23");
	emulator_resize(&emulator, 64, 24);
	emulator_await(&emulator, "Resume");
}

TEST(plain_keys_are_taps_and_a_lone_escape_is_a_key) {
	start_stack("");
	emulator_type(&emulator, LEFT LEFT " \033");
	emulator_await(&emulator, "Resume");
	assert_string_equal(finish_stack(), " +left -left +left -left +drop -drop");
}

TEST(kitty_keys_are_held_until_released_or_the_focus_goes) {
	emulator.speaks_kitty = true;
	start_stack("");
	emulator_type(&emulator, LEFT "\033[1;1:2D\033[32u\033[1;1:3D\033[O");
	emulator_await(&emulator, "Resume");
	assert_string_equal(finish_stack(), " +left +drop -left -drop");
}

TEST(a_status_line_leaves_room_for_every_word) {
	emulator_resize(&emulator, 80, 23);
	process_start(&process, VIEW "--play tanks:cpu");
	assert_int_equal(emulator_await(&emulator, "PLAYER").row, 0);
	assert_int_equal(emulator_await(&emulator, "Esc Pause").row, 22);
	emulator_type(&emulator, CONTROL_C);
	expect_clean_exit();
	process_start(&process, VIEW);
	emulator_await(&emulator, "Enter Choose");
	emulator_type(&emulator, "\r");
	emulator_await(&emulator, "Marathon");
	assert_int_equal(emulator_await(&emulator, "STACK").row, 0);
}

TEST(colours_and_characters_are_those_that_the_terminal_has) {
	static const struct {
		const char *term, *colorterm, *lang;
		int colours;
		bool ascii;
	} cases[] = {
		{"xterm-256color", "", "en_GB.utf8", 256},
		{"xterm", "", "C.UTF-8", 256},
		{"xterm-256color", "truecolor", "", 1 << 24},
		{"screen.xterm-256color", "truecolor", "C.UTF-8", 256},
		{"screen", "truecolor", "de_DE.ISO-8859-1", 8, true},
		{"linux", "", "C", 8, true},
		{"vt100", "", "POSIX", 0, true},
		{"not-in-the-database", "", "C.UTF-8", 256},
		{"dumb", "", "C.UTF-8", 256},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		setenv("TERM", cases[i].term, true);
		setenv("COLORTERM", cases[i].colorterm, true);
		setenv("LANG", cases[i].lang, true);
		emulator.colours = 0;
		process_start(&process, VIEW);
		emulator_await(&emulator, "Enter Choose");
		assert_int_equal(emulator.colours, cases[i].colours);
		assert_int_equal(emulator.not_ascii == 0, cases[i].ascii);
		emulator_type(&emulator, CONTROL_C);
		expect_clean_exit();
	}
}

TEST(a_terminal_that_belies_its_locale_gets_ascii) {
	emulator.is_latin_1 = true;
	process_start(&process, VIEW);
	emulator_await(&emulator, "Enter Choose");
	emulator_await_gone(&emulator, "#");
	emulator_await(&emulator, "Enter Choose");
}

TEST(keys_of_the_keypad_and_function_keys_can_be_bound) {
	start_stack("--set stack.keys.hold=KP0 --set stack.keys.cw=F5 --set stack.keys.ccw=1 "
		    "--set stack.keys.half=KP1");
	emulator_type(&emulator, "0\033[15~1\033Oq");
	assert_string_equal(finish_stack(), " +hold -hold +cw -cw +ccw -ccw +half -half");
}

TEST(the_keypad_works_the_menus_in_application_mode) {
	process_start(&process, VIEW);
	emulator_await(&emulator, "Enter Choose");
	emulator_type(&emulator, "\033OM");
	emulator_await(&emulator, "Marathon");
}

TEST(an_arrow_that_comes_in_pieces_does_not_pause) {
	emulator.is_mute = true; /* or an answer would land between the pieces */
	setenv("ESCDELAY", "30000", true);
	start_stack("");
	emulator_type(&emulator, "\033");
	keep_reading(300);
	emulator_type(&emulator, "[D");
	assert_string_equal(finish_stack(), " +left -left");
}

TEST(control_is_no_chord_while_it_is_a_button) {
	emulator.speaks_kitty = true;
	start_stack("--set stack.keys.half=LeftCtrl");
	emulator_type(&emulator, "\033[57442;5u\033[99;5u\033[122;5u\033[O");
	emulator_await(&emulator, "Resume");
	emulator_type(&emulator, "\033[57442;5u\033[99;5u");
	expect_clean_exit();
	assert_contains(process_read(&process, "replay"), " +hold\n");
	assert_contains(process_read(&process, "replay"), " +ccw\n");
}

TEST(every_way_out_restores_the_terminal) {
	static const struct {
		const char *keys;
		int signal, status;
	} ways[] = {
		{CONTROL_C},
		{"\034"},
		{"", SIGTERM},
		{"", SIGINT},
		{"", SIGHUP},
		{"", SIGQUIT},
		{"", SIGABRT, 128 + SIGABRT},
		{"", SIGILL, 128 + SIGILL},
		{"", SIGUSR1, 128 + SIGUSR1},
	};
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
	emulator.speaks_kitty = true;
	for (size_t i = 0; i < ARRAY_LENGTH(ways); i++) {
		process_start(&process, VIEW);
		emulator_await(&emulator, "Settings");
		assert_true(emulator.modes.spare_screen && emulator.modes.cursor_hidden);
		assert_false(is_cooked());
		emulator_type(&emulator, ways[i].keys);
		kill(process.pid, ways[i].signal);
		expect_exit(ways[i].status);
	}
}

TEST(releases_that_are_on_their_way_do_not_reach_the_shell) {
	emulator.speaks_kitty = true;
	process_start(&process, VIEW);
	emulator_await(&emulator, "Settings");
	emulator_type(&emulator, "\033[57442;5u\033[99;5u");
	while (emulator.modes.kitty_flags != 0) {
		emulator_read_some(&emulator, 1, 5);
	}
	poll(NULL, 0, 100);
	emulator_type(&emulator, "\033[99;5:3u\033[57442;5:3u");
	expect_clean_exit();
	emulator_type(&emulator, "ls\n");
	char line[64] = "";
	assert_true(read(emulator.pty.held_fd, line, sizeof(line) - 1) > 0);
	assert_string_equal(line, "ls\n");
}

/* Job control needs a real shell. The game's process is not ours to wait for. */
static void start_shell(void) {
	char command[1024];
	TEXT_SET(command,
		 "%s " VIEW "--link off --config /dev/null --state-dir %s/state --play stack",
		 getenv("BAUDCADE"), process.folder);
	process.pid = fork();
	if (process.pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		setsid();
		int fd = open(emulator.pty.path, O_RDWR);
		for (int standard = 0; standard <= STDERR_FILENO; standard++) {
			dup2(fd, standard);
		}
		setenv("PS1", "$ ", true);
		setenv("GAME", command, true);
		unsetenv("ENV");
		execlp("sh", "sh", "-i", NULL);
		_exit(127);
	}
	process_write(&process, "stdout", "");
	process_write(&process, "stderr", "");
}

TEST(control_z_gives_the_shell_its_terminal_and_fg_finds_the_game_paused) {
	start_shell();
	emulator_type(&emulator, "$GAME\n");
	emulator_await(&emulator, "PIECES");
	emulator_type(&emulator, "\032");
	emulator_await(&emulator, "Stopped");
	expect_shell_modes();

	emulator_type(&emulator, "bg; sleep 0.3; echo still $((6 * 7))\n");
	emulator_await(&emulator, "still 42");
	expect_shell_modes();

	emulator_type(&emulator, "fg; echo status $?\n");
	emulator_await(&emulator, "Resume");
	assert_false(is_cooked());
	emulator_type(&emulator, CONTROL_C);
	emulator_await(&emulator, "status 0");
	expect_shell_modes();
}

TEST(a_game_that_was_stopped_from_outside_takes_the_terminal_again) {
	struct termios shell;
	tcgetattr(emulator.pty.held_fd, &shell);
	process_start(&process, VIEW);
	emulator_await(&emulator, "Enter Choose");
	kill(process.pid, SIGSTOP);
	assert_int_equal(waitpid(process.pid, NULL, WUNTRACED), process.pid);
	emulator_read(&emulator, 0);
	emulator_resize(&emulator, 80, 30);
	tcsetattr(emulator.pty.held_fd, TCSANOW, &shell);
	kill(process.pid, SIGCONT);
	emulator_await(&emulator, "Enter Choose");
	assert_false(is_cooked());
	emulator_type(&emulator, CONTROL_C);
	expect_clean_exit();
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

/* Reads a busy game at 115200 baud, stops it, and counts the bytes that were still waiting. */
static size_t backlog_on_a_slow_link(void) {
	process_start(&process, VIEW "--play dodge --bot 5");
	emulator_await(&emulator, "Meadows");
	for (size_t start = emulator.received; emulator.received - start < 50000;) {
		assert_int_not_equal(emulator_read_some(&emulator, 230, PROCESS_PATIENCE_MS), 0);
		poll(NULL, 0, 20);
	}
	kill(process.pid, SIGSTOP);
	size_t before = emulator.received;
	keep_reading(100);
	return emulator.received - before;
}

TEST(a_slow_link_carries_no_backlog) {
	assert_in_range(backlog_on_a_slow_link(), 0, 5000);
}

TEST(nor_does_it_to_a_terminal_that_never_answers) {
	emulator.is_mute = true;
	emulator_resize(&emulator, 64, 24);
	assert_in_range(backlog_on_a_slow_link(), 0, 5000);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(the_picture_is_centred_at_any_size_and_follows_a_resize),
		CASE(a_small_terminal_says_so_and_the_game_waits),
		CASE(plain_keys_are_taps_and_a_lone_escape_is_a_key),
		CASE(kitty_keys_are_held_until_released_or_the_focus_goes),
		CASE(a_status_line_leaves_room_for_every_word),
		CASE(colours_and_characters_are_those_that_the_terminal_has),
		CASE(a_terminal_that_belies_its_locale_gets_ascii),
		CASE(keys_of_the_keypad_and_function_keys_can_be_bound),
		CASE(the_keypad_works_the_menus_in_application_mode),
		CASE(an_arrow_that_comes_in_pieces_does_not_pause),
		CASE(control_is_no_chord_while_it_is_a_button),
		CASE(every_way_out_restores_the_terminal),
		CASE(releases_that_are_on_their_way_do_not_reach_the_shell),
		CASE(control_z_gives_the_shell_its_terminal_and_fg_finds_the_game_paused),
		CASE(a_game_that_was_stopped_from_outside_takes_the_terminal_again),
		CASE(a_closed_terminal_ends_the_game_and_keeps_its_replay),
		CASE(a_terminal_that_takes_nothing_holds_up_nothing),
		CASE(a_stalled_terminal_skips_to_the_latest_frame),
		CASE(a_slow_link_carries_no_backlog),
		CASE(nor_does_it_to_a_terminal_that_never_answers),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
