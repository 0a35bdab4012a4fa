/* The loopback test, with each kind of far end on a pseudo-terminal; then the real program. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "baudcade/link/wire.h"
#include "support/emulator.h"
#include "support/fake_sysroot.h"
#include "support/test.h"

#define POLL_MS 5
/* The real program listens for only so long, and on a busy machine the far end may miss that. */
#define TRIES 10
#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"

/* It answers whatever arrives with the same bytes, or with its own. */
struct far_end {
	const void *answer;
	size_t size;
	bool hangs_up;

	struct pty pty;
	pthread_t thread;
	atomic_bool stopping;
	atomic_size_t heard;
};

static void *serve(void *context) {
	struct far_end *end = context;
	while (!end->stopping) {
		uint8_t bytes[256];
		size_t size = pty_read(&end->pty, bytes, sizeof(bytes), POLL_MS);
		end->heard += size;
		if (size > 0 && end->hangs_up) {
			close(end->pty.fd);
			end->pty.fd = -1;
			break;
		}
		if (size > 0) {
			pty_write(&end->pty, end->answer != NULL ? end->answer : bytes,
				  end->answer != NULL ? end->size : size);
		}
	}
	return NULL;
}

static void plug(struct far_end *end) {
	pty_init(&end->pty);
	assert_int_equal(pthread_create(&end->thread, NULL, serve, end), 0);
}

static void fall_silent(struct far_end *end) {
	end->stopping = true;
	pthread_join(end->thread, NULL);
}

static const char *expect(struct fake_sysroot *sysroot, struct far_end given, int listen_ms,
			  int faults, const char *finding) {
	static struct far_end end;
	end = given;
	plug(&end);
	TEXT_SET(sysroot->check.port, "%s", end.pty.path);
	sysroot->check.listen_ms = listen_ms;
	const char *remedy = fake_sysroot_expect(sysroot, faults, finding);
	fall_silent(&end);
	pty_finish(&end.pty);
	assert_true(end.heard == 0 || !sysroot->check.classic_only);
	return remedy;
}

#define SAYING(string)                             \
	(struct far_end) {                         \
		string, .size = sizeof(string) - 1 \
	}

FAKE_SYSROOT_TEST(a_jumper) {
	assert_contains(expect(sysroot, (struct far_end){0}, PROCESS_PATIENCE_MS, 0,
			       "ok Cable: The loopback test passed"),
			"Take the jumper off");
}

FAKE_SYSROOT_TEST(silence) {
	assert_contains(expect(sysroot, SAYING(""), 50, 0, "note Cable: Nothing answers"),
			"join TX to RX with one jumper");
}

FAKE_SYSROOT_TEST(a_login_prompt_at_the_far_end) {
	const char *login = "FAULT Cable: A login prompt is at the other end";
	expect(sysroot, SAYING("\r\npi login: "), PROCESS_PATIENCE_MS, 1, login);
	expect(sysroot, SAYING("\xff^@\xff^@\xff^@"), PROCESS_PATIENCE_MS, 1, login);
}

/* Noise never ends the listening, so it is there beforehand, on a port that a game holds open. */
FAKE_SYSROOT_TEST(a_wrong_baud_rate) {
	struct pty pty;
	pty_init(&pty);
	pty_write(&pty, "\xe0\x1c\x80\x78", 4);
	struct device_state game = {true, "/dev/fb0", .port_fd = pty.held_fd};
	sysroot->check.devices = &game;
	TEXT_SET(sysroot->check.port, "%s", pty.path);
	fake_sysroot_expect(sysroot, 1, "FAULT Cable: Wrong baud rate");
	pty_finish(&pty);
}

FAKE_SYSROOT_TEST(a_peer_that_greets_and_never_answers) {
#define GREETING "\xff\0\xff\0\xff\0"
	expect(sysroot, SAYING(GREETING GREETING GREETING GREETING), PROCESS_PATIENCE_MS, 1,
	       "FAULT Cable: The other board cannot hear this one");
}

FAKE_SYSROOT_TEST(a_peer_of_another_version) {
	uint8_t hello[WIRE_PACKET_MAX];
	size_t size = wire_pack(
		&(struct message){MESSAGE_HELLO, .hello = {MESSAGE_PROTOCOL + 1, 0, 7, 0}}, hello);
	expect(sysroot, (struct far_end){hello, .size = size}, PROCESS_PATIENCE_MS, 1,
	       "FAULT Cable: The other board has another version");
}

FAKE_SYSROOT_TEST(an_original_board) {
	static const uint8_t frame[WIRE_FRAME_SIZE] = {0x03, 0x18, [WIRE_HALF_ROWS] = WIRE_MARK};
	expect(sysroot, (struct far_end){frame, .size = sizeof(frame)}, PROCESS_PATIENCE_MS, 0,
	       "ok Cable: Classic frames");
}

FAKE_SYSROOT_TEST(the_classic_protocol_sends_nothing) {
	sysroot->check.classic_only = true;
	expect(sysroot, (struct far_end){0}, 100, 0, "note Cable: Not tested");
}

FAKE_SYSROOT_TEST(an_adapter_that_is_pulled_meanwhile) {
	expect(sysroot, (struct far_end){.hangs_up = true}, PROCESS_PATIENCE_MS, 1,
	       "FAULT Cable: The port went away");
}

FAKE_SYSROOT_TEST(the_command_exits_with_1_after_a_fault) {
	struct process *doctor = &sysroot->process;
	assert_int_equal(process_run(doctor, "doctor"), 0);
	assert_contains(doctor->out, "\nNo faults\n");
	assert_int_equal(process_run(doctor, "doctor --link @/ttyUSB7"), 1);
	assert_contains(doctor->out, "FAULT  Port         ttyUSB7 does not exist\n");
	assert_contains(doctor->out, "\n1 fault\n");
}

FAKE_SYSROOT_TEST(the_command_leaves_a_game_its_port_and_hears_it_from_the_far_end) {
	static struct process game;
	struct process *doctor = &sysroot->process;
	struct pty ends[2];
	pty_init(&ends[0]);
	pty_init(&ends[1]);
	process_init(&game);
	process_start(&game, "--link %s", ends[0].path);
	process_await_log(&game, "the cable is on");

	assert_int_equal(process_run(doctor, "doctor --link %s", ends[0].path), 0);
	assert_contains(doctor->out, "Not tested while the game has the port");
	uint8_t bytes[256];
	assert_int_equal(pty_read(&ends[0], bytes, sizeof(bytes), 0), 0);

	for (int try = 0; try < TRIES && strstr(doctor->out, "Another baudcade") == NULL; try++) {
		process_start(doctor, "doctor --link %s", ends[1].path);
		for (int from = 0; process_running(doctor); from = !from) {
			pty_write(&ends[!from], bytes,
				  pty_read(&ends[from], bytes, sizeof(bytes), POLL_MS));
		}
		process_wait(doctor);
	}
	assert_contains(doctor->out, "ok     Cable        Another baudcade");
	assert_contains(doctor->out, "\nNo faults\n");
	assert_int_equal(process_stop(&game, SIGTERM), 0);
	process_finish(&game);
	pty_finish(&ends[0]);
	pty_finish(&ends[1]);
}

/* The hints are in the last row, so the rest has been drawn by then. */
static void await_report(struct emulator *terminal) {
	emulator_await(terminal, "Keys come from the window");
	emulator_await(terminal, "Check again");
}

FAKE_SYSROOT_TEST(the_menu_tests_the_games_own_port_and_a_stop_meanwhile_is_clean) {
	static struct emulator terminal;
	static struct far_end jumper;
	struct process *game = &sysroot->process;
	emulator_init(&terminal, 80, 30);
	plug(&jumper);
	game->terminal = &terminal.pty;
	process_start(game, "--display terminal --set sound.device=off --link %s", jumper.pty.path);
	emulator_await(&terminal, "Replays");
	emulator_type(&terminal, DOWN RIGHT RIGHT "\r");
	emulator_await(&terminal, "Check this board");
	emulator_type(&terminal, UP "\r");
	await_report(&terminal);
	for (int try = 0; try < TRIES && emulator_find(&terminal, "Nothing answers").row >= 0;
	     try++) {
		emulator_type(&terminal, "\r");
		emulator_await(&terminal, "This takes a moment");
		await_report(&terminal);
	}
	emulator_await(&terminal, "The loopback test passed");

	fall_silent(&jumper);
	emulator_type(&terminal, "\r");
	uint8_t greeting;
	assert_int_equal(pty_read(&jumper.pty, &greeting, 1, PROCESS_PATIENCE_MS), 1);
	kill(game->pid, SIGTERM);
	while (process_running(game)) {
		emulator_read(&terminal, POLL_MS);
	}
	assert_int_equal(process_wait(game), 0);
	pty_finish(&jumper.pty);
	emulator_finish(&terminal);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		fake_sysroot_test(a_jumper),
		fake_sysroot_test(silence),
		fake_sysroot_test(a_login_prompt_at_the_far_end),
		fake_sysroot_test(a_wrong_baud_rate),
		fake_sysroot_test(a_peer_that_greets_and_never_answers),
		fake_sysroot_test(a_peer_of_another_version),
		fake_sysroot_test(an_original_board),
		fake_sysroot_test(the_classic_protocol_sends_nothing),
		fake_sysroot_test(an_adapter_that_is_pulled_meanwhile),
		fake_sysroot_test(the_command_exits_with_1_after_a_fault),
		fake_sysroot_test(the_command_leaves_a_game_its_port_and_hears_it_from_the_far_end),
		fake_sysroot_test(the_menu_tests_the_games_own_port_and_a_stop_meanwhile_is_clean),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
