/* A disk that does not answer holds up no frame. Were it to, these tests would hang until killed.
 */
#include "support/disk_console.h"
#include "support/disk_faults.h"
#include "support/test.h"

#define FRAMES 20

static struct disk_console console;

static int begin(void **cmocka_state) {
	(void)cmocka_state;
	alarm(PROCESS_PATIENCE_MS / 1000);
	disk_faults_reset();
	disk_console_init(&console);
	return 0;
}

static int end(void **cmocka_state) {
	(void)cmocka_state;
	disk_faults_reset();
	disk_console_finish(&console);
	return 0;
}

static void draw_frames_during_a_flush(void) {
	while (disk_faults.flushes == 0) {
		disk_console_frame(&console, 0);
	}
	for (int i = 0; i < FRAMES; i++) {
		disk_console_frame(&console, 0);
	}
	assert_int_equal(disk_faults.flushes, 1);
}

TEST(frames_go_on_while_a_replay_that_is_being_saved_is_waited_for) {
	disk_faults.held = true;
	disk_console_lose_and_watch(&console);
	draw_frames_during_a_flush();
	assert_true(console_fixture_shows(console.fixture, "Waiting for the disk"));
	console_fixture_save(console.fixture, "replay-loading");
	disk_faults.held = false;
	while (!disk_console_is_watching(&console)) {
		disk_console_frame(&console, 0);
	}
	assert_string_equal(console.fixture->complaint, "");
}

TEST(the_wait_can_be_left_and_a_maze_picked_meanwhile) {
	disk_faults.held = true;
	disk_console_lose_and_watch(&console);
	console_fixture_tap(console.fixture, KEY_ESC);
	console_fixture_tap(console.fixture, KEY_ESC);
	console_fixture_choose(console.fixture, "Tanks");
	console_fixture_choose(console.fixture, "computer");
	console_fixture_choose(console.fixture, "Start");
	draw_frames_during_a_flush();
	assert_true(console_fixture_shows(console.fixture, "(1 of 15)"));

	char folder[2 * PROCESS_PATH_SIZE];
	TEXT_SET(folder, "%s/mazes", console.place.folder);
	mkdir(folder, 0700);
	process_write(&console.place, "mazes/mine", "");
	disk_faults.held = false;
	while (!console_fixture_shows(console.fixture, "(1 of 16)")) {
		disk_console_frame(&console, 0);
	}
}

#define DISK_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		DISK_TEST(frames_go_on_while_a_replay_that_is_being_saved_is_waited_for),
		DISK_TEST(the_wait_can_be_left_and_a_maze_picked_meanwhile),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
