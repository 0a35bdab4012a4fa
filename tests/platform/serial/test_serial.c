/* A port that is slow to open or close. Were the loop to wait for a held call, a test would hang.
 */
#include <sys/file.h>

#include "support/slow_port.h"

static int set_up(void **unused) {
	(void)unused;
	slow_port_init();
	return 0;
}

static int tear_down(void **unused) {
	(void)unused;
	slow_port_finish();
	return 0;
}

static void open_port(void) {
	slow.holding = false;
	console_fixture_set(slow.fixture, "link.port", slow.pty.path);
	SLOW_PORT_AWAIT(slow_port_is(PORT_OPEN));
}

TEST(frames_go_on_while_the_port_opens_and_while_it_closes) {
	slow_port_hold(slow.pty.path, 10);
	assert_true(slow_port_is(PORT_OPENING));
	open_port();
	slow_port_hold("off", 10);
	assert_true(slow_port_is(PORT_OFF));
}

TEST(a_port_that_opens_after_it_was_given_up_is_closed_again) {
	slow_port_hold(slow.pty.path, 1);
	console_fixture_set(slow.fixture, "link.port", "off");
	slow_port_frame();
	slow.holding = false;
	SLOW_PORT_AWAIT(slow.opens == 1 && slow.fd < 0);
	assert_true(slow_port_is(PORT_OFF));
}

TEST(a_port_is_not_found_busy_with_our_own_closing) {
	open_port();
	slow_port_hold("off", 1);
	console_fixture_set(slow.fixture, "link.port", slow.pty.path);
	console_fixture_set(slow.fixture, "link.baud", "9600");
	slow_port_frame();
	open_port();
	assert_int_equal(slow.opens, 2);
}

TEST(a_busy_port_is_tried_again_without_waking_the_loop) {
	assert_int_equal(flock(slow.pty.held_fd, LOCK_EX), 0);
	console_fixture_set(slow.fixture, "link.port", slow.pty.path);
	SLOW_PORT_AWAIT(slow_port_is(PORT_FAILED));
	/* The loop does not turn, and yet the tries go on. */
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	for (int tries = slow.opens + 2; slow.opens < tries; poll(NULL, 0, 5)) {
		assert_true(loop_now_ms() < deadline);
	}
	assert_int_equal(flock(slow.pty.held_fd, LOCK_UN), 0);
	SLOW_PORT_AWAIT(slow_port_is(PORT_OPEN));
}

TEST(the_doctor_gets_the_port_only_once_it_has_opened) {
	struct cable_port port;
	int fd;
	slow_port_hold(slow.pty.path, 1);
	assert_false(serial_lend(slow.serial, &port, &fd));
	slow.holding = false;
	SLOW_PORT_AWAIT(serial_lend(slow.serial, &port, &fd));
	assert_true(port.state == PORT_OPEN && fd == slow.fd);
	serial_take_back(slow.serial);
}

/* Last, since it leaves a thread behind. */
TEST(a_close_that_is_stuck_does_not_hold_up_the_exit) {
	open_port();
	slow.holding = true;
	serial_destroy(slow.serial);
	slow.serial = NULL;
	assert_true(slow.fd >= 0);
}

#define SERIAL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
	const struct CMUnitTest tests[] = {
		SERIAL_TEST(frames_go_on_while_the_port_opens_and_while_it_closes),
		SERIAL_TEST(a_port_that_opens_after_it_was_given_up_is_closed_again),
		SERIAL_TEST(a_port_is_not_found_busy_with_our_own_closing),
		SERIAL_TEST(a_busy_port_is_tried_again_without_waking_the_loop),
		SERIAL_TEST(the_doctor_gets_the_port_only_once_it_has_opened),
		cmocka_unit_test_setup(a_close_that_is_stuck_does_not_hold_up_the_exit, set_up),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
