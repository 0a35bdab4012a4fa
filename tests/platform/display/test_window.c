/* The real program in a window, on an X server of its own. Skipped without SDL2, Xvfb or xdotool.
 */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "baudcade/base/unicode.h"
#include "baudcade/platform/loop.h"
#include "support/console_fixture.h"
#include "support/desktop.h"
#include "support/picture.h"
#include "support/process.h"
#include "support/test.h"

#define WIDTH 1400
#define HEIGHT 1050
#define NOT_INSTALLED 127

static struct process process;
static pid_t server;
static char screen_path[2 * PROCESS_PATH_SIZE];

static pid_t spawn(const char *command, int out) {
	pid_t pid = fork();
	if (pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGTERM);
		dup2(out, STDOUT_FILENO);
		execl("/bin/sh", "sh", "-c", command, NULL);
		_exit(NOT_INSTALLED);
	}
	return pid;
}

static int run(const char *command) {
	int status;
	waitpid(spawn(command, STDOUT_FILENO), &status, 0);
	return WEXITSTATUS(status);
}

static void xdotool(const char *actions) {
	char command[256];
	TEXT_SET(command, "timeout 60 xdotool search --sync --name baudcade %s", actions);
	assert_int_equal(run(command), 0);
}

/* The server picks a free display, and prints its number once it listens. */
static void start_server(void) {
	bool built = false;
#ifdef HAVE_SDL2
	built = true;
#endif
	if (!built || run("command -v Xvfb && command -v xdotool") != 0) {
		skip();
	}
	char command[2 * PROCESS_PATH_SIZE];
	TEXT_SET(command,
		 "exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 %dx%dx24 -fbdir %s",
		 WIDTH, HEIGHT, process.folder);
	int ends[2];
	assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
	server = spawn(command, ends[1]);
	close(ends[1]);
	char name[16] = ":";
	for (size_t i = 1; read(ends[0], &name[i], 1) == 1 && name[i] != '\n';) {
		assert_true(++i < sizeof(name));
	}
	close(ends[0]);
	name[strcspn(name, "\n")] = '\0';
	assert_string_not_equal(name, ":");
	setenv("DISPLAY", name, 1);
	setenv("BAUDCADE_INPUT_DIR", process.folder, 1);
	TEXT_SET(screen_path, "%s/Xvfb_screen0", process.folder);
}

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	desktop_leave();
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	if (server != 0) {
		kill(server, SIGTERM);
		waitpid(server, NULL, 0);
		server = 0;
	}
	process_finish(&process);
	return 0;
}

static void start(const char *options) {
	start_server();
	process_start(&process, "%s --set sound.device=off --seed 1", options);
	process_await_log(&process, "first frame in a window");
	xdotool("windowfocus --sync");
}

/* The server's file is a header, and then the pixels. */
static uint32_t (*read_screen(void))[WIDTH] {
	static uint32_t pixels[HEIGHT][WIDTH];
	int fd = open(screen_path, O_RDONLY | O_CLOEXEC);
	lseek(fd, -(off_t)sizeof(pixels), SEEK_END);
	assert_int_equal(read(fd, pixels, sizeof(pixels)), sizeof(pixels));
	close(fd);
	return pixels;
}

static bool screen_shows(const struct canvas *canvas, int left, int top, int scale) {
	uint32_t(*pixels)[WIDTH] = read_screen();
	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		for (int x = 0; x < SCREEN_WIDTH; x++) {
			if ((pixels[top + y * scale][left + x * scale] & 0xffffff) !=
			    palette_rgb(canvas->palette, canvas->pixels[y][x])) {
				return false;
			}
		}
	}
	return true;
}

static void await_picture(const struct canvas *canvas, int left, int top, int scale) {
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (!screen_shows(canvas, left, top, scale)) {
		assert_true(loop_now_ms() < deadline);
		poll(NULL, 0, 20);
	}
}

TEST(auto_opens_a_window_that_shows_the_canvas_at_any_size) {
	start("--display auto");
	run("xdotool key Down Return");
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_DOWN);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 1000);
	const struct canvas *menu = picture_paint(console_fixture_draw(fixture));
	console_fixture_destroy(fixture);

	await_picture(menu, (WIDTH - 1280) / 2, (HEIGHT - 960) / 2, 2);
	xdotool("windowmove 0 0 windowsize 900 500");
	await_picture(menu, (900 - 640) / 2, (500 - 480) / 2, 1);
	assert_int_equal(process_stop(&process, SIGTERM), 0);
}

static int64_t time_of(const char *replay, const char *event) {
	const char *found = strstr(replay, event);
	assert_non_null(found);
	assert_null(strstr(found + 1, event));
	while (found[-1] != '\n') {
		found--;
	}
	return strtoll(found, NULL, 10);
}

TEST(a_key_is_held_until_its_release_and_never_repeated) {
	start("--display window --play stack --record @/replay --matches 1 --summary");
	/* The countdown takes 1.5 s, and the server's repeats begin after 660 ms. */
	run("xdotool sleep 1.6 keydown Left sleep 0.8 keyup Left");
	while (process_running(&process)) {
		run("xdotool key --repeat 20 --repeat-delay 5 space");
	}
	int status = process_wait(&process);
	assert_null(strstr(process.err, "X Error"));
	assert_int_equal(status, 0);
	assert_contains(process_value(&process, "rows"), "\"#");
	const char *replay = process_read(&process, "replay");
	assert_true(time_of(replay, " -left") > time_of(replay, " +left"));
}

/* test_evdev.c has what follows from there. */
TEST(a_window_with_the_focus_looks_at_each_new_device_for_a_pad) {
	start("--display window");
	struct pollfd closed = {inotify_init1(IN_CLOEXEC), POLLIN};
	char node[2 * PROCESS_PATH_SIZE];
	char ready[2 * PROCESS_PATH_SIZE];
	TEXT_SET(node, "%s/event0", process.folder);
	TEXT_SET(ready, "%s/ready", process.folder);
	close(creat(ready, 0600));
	inotify_add_watch(closed.fd, ready, IN_CLOSE_NOWRITE);
	assert_int_equal(link(ready, node), 0);
	assert_int_equal(poll(&closed, 1, PROCESS_PATIENCE_MS), 1);
	close(closed.fd);
}

/* An accent by its own key, by a dead key and by Shift, and letters that have changed places. */
TEST(a_name_is_typed_by_the_layout_of_the_desktop) {
	start_server();
	assert_int_equal(run("setxkbmap fr"), 0);
	process_start(&process, "--display window --set sound.device=off");
	process_await_log(&process, "first frame in a window");
	xdotool("windowfocus --sync");
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_DOWN);
	console_fixture_choose(fixture, "Settings");
	console_fixture_choose(fixture, "Name");
	console_fixture_wait(fixture, 1000);
	run("xdotool key Down Right Right Return Down Down Return");
	await_picture(picture_paint(console_fixture_draw(fixture)), (WIDTH - 1280) / 2,
		      (HEIGHT - 960) / 2, 2);

	for (const char *name = "MAZÉÊ'2"; *name != '\0';) {
		console_input(fixture->console,
			      &(struct input_report){fixture->now, INPUT_DEVICE_HOST, EV_KEY,
						     KEY_RESERVED, 1, utf8_next(&name)});
	}
	run("xdotool sleep 0.2 key m a z eacute dead_circumflex e apostrophe shift+11");
	await_picture(picture_paint(console_fixture_draw(fixture)), (WIDTH - 1280) / 2,
		      (HEIGHT - 960) / 2, 2);
	console_fixture_destroy(fixture);
	assert_int_equal(process_stop(&process, SIGTERM), 0);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(
			auto_opens_a_window_that_shows_the_canvas_at_any_size, set_up, tear_down),
		cmocka_unit_test_setup_teardown(a_key_is_held_until_its_release_and_never_repeated,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			a_window_with_the_focus_looks_at_each_new_device_for_a_pad, set_up,
			tear_down),
		cmocka_unit_test_setup_teardown(a_name_is_typed_by_the_layout_of_the_desktop,
						set_up, tear_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
