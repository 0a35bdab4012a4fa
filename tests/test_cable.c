/* The real program on pseudo-terminals: against a model of the original board, and itself. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/link/reader.h"
#include "baudcade/platform/loop.h"
#include "support/fpga_model.h"
#include "support/process.h"
#include "support/test.h"

#define LOOK_MS 20

static struct process process;
static struct pty pty;
static struct fpga_model board;

static int set_up(void **unused) {
	(void)unused;
	process_init(&process);
	pty_init(&pty);
	board = (struct fpga_model){0};
	return 0;
}

static int tear_down(void **unused) {
	(void)unused;
	process_finish(&process);
	pty_finish(&pty);
	return 0;
}

/* As a tty is when it is new: it echoes, edits lines and obeys XON and XOFF. */
static void cook(void) {
	struct termios modes;
	assert_int_equal(tcgetattr(pty.held_fd, &modes), 0);
	modes.c_iflag |= IXON | ICRNL;
	modes.c_oflag |= OPOST | ONLCR;
	modes.c_lflag |= ECHO | ICANON | ISIG | IEXTEN;
	assert_int_equal(tcsetattr(pty.held_fd, TCSANOW, &modes), 0);
}

static size_t hear(int wait_ms) {
	uint8_t bytes[256];
	size_t size = pty_read(&pty, bytes, sizeof(bytes), wait_ms);
	for (size_t i = 0; i < size; i++) {
		fpga_model_receive(&board, bytes[i]);
	}
	return size;
}

static void await_frames(int count) {
	for (int wanted = board.frames + count; board.frames < wanted;) {
		assert_true(hear(PROCESS_PATIENCE_MS) > 0);
	}
}

static void lock(int height, int cleared, uint8_t frame[FPGA_MODEL_FRAME_SIZE]) {
	fpga_model_lock(&board, height, cleared, frame);
	pty_write(&pty, frame, FPGA_MODEL_FRAME_SIZE);
}

/* Until the daemon has read all that we wrote, a signal could overtake it. */
static void await_reading(void) {
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (poll(&(struct pollfd){pty.held_fd, .events = POLLIN}, 1, 0) != 0) {
		assert_true(loop_now_ms() < deadline);
		hear(LOOK_MS);
	}
}

TEST(the_original_board_plays_the_daemon) {
	static const char prompt[] = "\r\nDebian GNU/Linux 12 pi ttyS0\r\n\r\npi login: ";
	cook();
	process_start(&process, "--link %s --play stack:cable --bot 5 --seed 177 --summary",
		      pty.path);
	process_await_log(&process, "the cable is on");
	pty_write(&pty, prompt, strlen(prompt));
	uint8_t frame[FPGA_MODEL_FRAME_SIZE];
	lock(1, 0, frame);
	int rows = 0;
	for (int turn = 0; turn < 4 || board.rows_taken == 0; turn++) {
		if (board.pending == 0) {
			await_frames(1);
		}
		/* A lock that came at once could have crossed the frame. */
		while (hear(100) > 0) {
		}
		if (turn == 1) {
			/* The end of a frame, in one write, since a stall would make it two. */
			pty_write(&pty, "\0\0\0\0\0\0\xff\x04", 8);
		}
		lock(2 + turn % 8, turn == 0 || turn == 2, frame);
		rows += turn == 0 || turn == 2;
	}
	await_reading();
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	while (hear(LOOK_MS) > 0) {
	}

	assert_int_equal(board.strays + board.wipes, 0);
	assert_in_range(board.frames, 4, process_number(&process, "pieces") + board.rows_taken);
	/* While an attack waits there, the newest well is held back. */
	if (board.pending == 0) {
		assert_string_equal(fpga_model_rows(board.shown), process_value(&process, "rows"));
		assert_int_equal(board.rows_taken, process_number(&process, "lines"));
	}
	assert_int_equal(board.rows_taken + board.pending, process_number(&process, "rows_sent"));
	assert_string_equal(process_value(&process, "peer"), "classic");
	assert_string_equal(process_value(&process, "opponent_rows"), fpga_model_rows(frame));
	assert_int_equal(process_number(&process, "rows_received"), rows);
	assert_int_equal(process_number(&process, "frames_bad"), 2);
}

TEST(it_exits_at_once_when_the_last_classic_match_is_decided) {
	process_start(&process, "--link %s --play stack:cable --bot 1 --matches 1 --summary",
		      pty.path);
	process_await_log(&process, "the cable is on");
	uint8_t frame[FPGA_MODEL_FRAME_SIZE];
	lock(FPGA_MODEL_ROWS, 0, frame);
	lock(1, 0, frame);
	assert_int_equal(process_wait(&process), 0);
	assert_string_equal(process_value(&process, "result"), "win");
}

TEST(a_frame_that_stalls_is_counted_once_the_port_is_found_empty) {
	process_start(&process, "--link %s --play stack:cable --summary", pty.path);
	process_await_log(&process, "the cable is on");
	pty_write(&pty, "\x03\x18", 2);
	await_reading();
	/* However late the daemon is, it looks once more before it exits. */
	poll(NULL, 0, READER_STALL_MS + 1);
	assert_int_equal(process_stop(&process, SIGTERM), 0);
	assert_int_equal(process_number(&process, "frames_bad"), 1);
}

/* What one daemon has said to the other, in picture numbers. */
struct tap {
	struct reader reader;
	uint32_t first_well;
	uint32_t shown;
};

static void on_reading(void *context, const struct reading *reading) {
	struct tap *tap = context;
	const struct message *message = reading->message;
	if (message != NULL && message->kind == MESSAGE_CHECK && tap->first_well == 0) {
		tap->first_well = message->check.picture;
	} else if (message != NULL && message->kind == MESSAGE_STATUS) {
		tap->shown = message->status.shown;
	}
}

static bool is_seen(const struct tap *tap, const struct tap *other) {
	return tap->first_well != 0 && other->shown >= tap->first_well;
}

TEST(two_daemons_share_a_seed_and_see_each_other) {
	struct process daemons[2];
	struct pty ends[2];
	struct tap taps[2] = {0};
	for (int i = 0; i < 2; i++) {
		process_init(&daemons[i]);
		pty_init(&ends[i]);
		reader_init(&taps[i].reader, on_reading, &taps[i]);
		process_start(&daemons[i],
			      "--link %s --play stack:cable --bot 5 --seed %d --summary",
			      ends[i].path, i);
	}
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	for (int i = 0; !is_seen(&taps[0], &taps[1]) || !is_seen(&taps[1], &taps[0]); i = 1 - i) {
		assert_true(process_running(&daemons[i]) && loop_now_ms() < deadline);
		uint8_t bytes[256];
		size_t size = pty_read(&ends[i], bytes, sizeof(bytes), 2);
		pty_write(&ends[1 - i], bytes, size);
		for (size_t j = 0; j < size; j++) {
			reader_take(&taps[i].reader, 0, bytes[j]);
		}
	}
	for (int i = 0; i < 2; i++) {
		assert_int_equal(process_stop(&daemons[i], SIGTERM), 0);
		assert_string_equal(process_value(&daemons[i], "peer"), "extended");
		assert_string_not_equal(process_value(&daemons[i], "opponent_rows"), "[]");
	}
	assert_int_equal(process_number(&daemons[0], "seed"), process_number(&daemons[1], "seed"));
	for (int i = 0; i < 2; i++) {
		process_finish(&daemons[i]);
		pty_finish(&ends[i]);
	}
}

static void link_to(const char *target) {
	char path[PROCESS_PATH_SIZE + 8];
	TEXT_SET(path, "%s/port", process.folder);
	unlink(path);
	assert_int_equal(symlink(target, path), 0);
}

TEST(a_port_that_is_missing_or_goes_is_explained_and_taken_up_when_it_comes) {
	process_start(&process, "--link @/port --play stack:cable");
	process_await_log(&process, "port does not exist. Plug the adapter in");
	struct pty first;
	pty_init(&first);
	link_to(first.path);
	process_await_log(&process, "the cable is on");
	link_to(pty.path);
	pty_finish(&first);
	process_await_log(&process, "has gone. Plug the adapter back in");
	assert_true(hear(PROCESS_PATIENCE_MS) > 0);
	assert_int_equal(process_stop(&process, SIGTERM), 0);
}

static void assert_refused(const char *path, const char *words) {
	assert_int_equal(process_run(&process, "--link %s --exit-after 0.05", path), 0);
	assert_contains(process.err, words);
	assert_int_equal(process_run(&process, "sniff %s", path), 1);
	assert_contains(process.err, words);
}

TEST(a_port_that_is_busy_forbidden_or_no_port_is_explained) {
	assert_int_equal(flock(pty.held_fd, LOCK_EX), 0);
	assert_refused(pty.path, "is busy. Another program");
	assert_int_equal(flock(pty.held_fd, LOCK_UN), 0);
	assert_int_equal(ioctl(pty.held_fd, TIOCEXCL), 0);
	assert_refused(pty.path, "is busy. Another program");
	assert_int_equal(ioctl(pty.held_fd, TIOCNXCL), 0);
	assert_refused("/dev/null", "null is not a serial port. Name a UART");
	if (geteuid() != 0) {
		assert_int_equal(fchmod(pty.held_fd, 0), 0);
		assert_refused(pty.path, "is forbidden to this user. Permission denied. Add");
	}
	process_write(&process, "notes", "keep me");
	assert_int_equal(
		process_run(&process, "--link @/notes --play stack:cable --exit-after 0.05"), 0);
	assert_contains(process.err, "notes is not a serial port");
	assert_string_equal(process_read(&process, "notes"), "keep me");
}

TEST(sniff_prints_a_capture_and_shows_text_only_as_text) {
	process_write(&process, "capture", "pi login: \033[2J");
	assert_int_equal(process_run(&process, "sniff @/capture"), 0);
	assert_contains(process.out, "6E 3A 20 1B 5B 32 4A \"pi login: .[2J\"\ntotal frames=0");
	assert_int_equal(process_run(&process, "sniff @/none"), 1);
	assert_contains(process.err, "none: No such file or directory; name a serial port");
	assert_int_equal(process_run(&process, "sniff @"), 1);
}

TEST(sniff_follows_a_port_and_never_sends) {
	cook();
	process_start(&process, "sniff %s", pty.path);
	process_await_log(&process, "listening on");
	uint8_t frame[FPGA_MODEL_FRAME_SIZE];
	pty_write(&pty, "\xff\x00\xff\x00\xff\x00", 6);
	lock(1, 3, frame);
	pty_write(&pty, frame, 3);
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (strstr(process_read(&process, "stdout"), "bad frame") == NULL) {
		assert_true(loop_now_ms() < deadline);
		assert_int_equal(hear(LOOK_MS), 0);
	}
	assert_int_equal(process_stop(&process, SIGINT), 0);
	assert_contains(process.out, "greeting\n");
	assert_contains(process.out, "frame cleared=3 height=1\n");
	assert_contains(process.out, " 0 #...##..## 11 13\n");
	assert_contains(process.out, "bad frame, 3 bytes: 11 13 00\n");
	assert_contains(process.out, "total frames=1 greetings=1 packets=0 bad_frames=1");

	process_start(&process, "sniff %s", pty.path);
	process_await_log(&process, "listening on");
	pty_finish(&pty);
	pty_init(&pty);
	assert_int_equal(process_wait(&process), 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(the_original_board_plays_the_daemon, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(
			it_exits_at_once_when_the_last_classic_match_is_decided, set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			a_frame_that_stalls_is_counted_once_the_port_is_found_empty, set_up,
			tear_down),
		cmocka_unit_test_setup_teardown(two_daemons_share_a_seed_and_see_each_other, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(
			a_port_that_is_missing_or_goes_is_explained_and_taken_up_when_it_comes,
			set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			a_port_that_is_busy_forbidden_or_no_port_is_explained, set_up, tear_down),
		cmocka_unit_test_setup_teardown(sniff_prints_a_capture_and_shows_text_only_as_text,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(sniff_follows_a_port_and_never_sends, set_up,
						tear_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
