/*
 * What plugging a pad in costs: how late frames are while a driver takes 5 s over opening a device,
 * and how long the worker takes to search the mappings.
 */
#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../src/platform/input/mapping_files.h"
#include "support/bench.h"
#include "support/console_fixture.h"
#include "support/devices.h"

#define OPEN_SECONDS 5
#define FRAME_US 16667
#define SEARCHES 21

/* The slow driver. */
int libevdev_new_from_fd(int fd, struct libevdev **dev) {
	(void)fd;
	(void)dev;
	sleep(OPEN_SECONDS);
	return -ENODEV;
}

static void on_plug(void *context, int device, const struct input_device *description) {
	console_plug(context, device, description);
}

static void time_frames(const char *folder) {
	struct loop loop;
	if (!loop_init(&loop)) {
		exit(EXIT_FAILURE);
	}
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	struct evdev *evdev = evdev_create(&loop, folder, folder,
					   &(struct evdev_host){fixture->console, on_plug});
	evdev_use(evdev, EVDEV_ALL);
	struct loop_timer frame = {0};
	int64_t due_us = loop_now_us();
	int64_t worst_us = 0;
	int frames = 0;
	do {
		due_us += FRAME_US;
		loop_set_timer(&loop, &frame, due_us);
		while (loop_now_us() < due_us) {
			loop_dispatch(&loop);
		}
		int64_t late_us = loop_now_us() - due_us;
		worst_us = MAX(worst_us, late_us);
		console_fixture_wait(fixture, FRAME_US / 1000);
		console_fixture_draw(fixture);
		frames++;
	} while (evdev_is_busy(evdev));
	bench_row("Latest frame while an input device takes 5 s to open", "<= 20 ms",
		  "%.2f ms, of %d", (double)worst_us / 1000, frames);
	loop_set_timer(&loop, &frame, TIME_NEVER);
	evdev_destroy(evdev);
	console_fixture_destroy(fixture);
	loop_finish(&loop);
}

static void time_search(const char *folder, const char *path, int lines) {
	FILE *file = fopen(path, "we");
	for (int i = 0; i < lines; i++) {
		fprintf(file,
			"03000000%04x00007856000011010000,A pad,a:b1,b:b2,back:b8,dpdown:h0.4,"
			"dpleft:h0.8,dpright:h0.2,dpup:h0.1,guide:b12,leftshoulder:b4,leftstick:"
			"b10,"
			"lefttrigger:b6,leftx:a0,lefty:a1,rightshoulder:b5,rightstick:b11,"
			"righttrigger:b7,rightx:a2,righty:a3,start:b9,x:b0,y:b3,platform:Linux,\n",
			i);
	}
	fclose(file);
	int64_t samples[SEARCHES];
	for (int i = 0; i < SEARCHES; i++) {
		struct evdev_entry entry = {.description = devices_unknown_pad()};
		int64_t start = bench_cpu_ns();
		mapping_files_search(folder, &entry);
		samples[i] = bench_cpu_ns() - start;
	}
	char figure[64];
	TEXT_SET(figure, "Search of %d pad mappings, off the loop, CPU", lines);
	bench_row(figure, "", "%.1f ms", (double)bench_percentile(samples, SEARCHES, 50) / 1e6);
}

int main(void) {
	char folder[] = "/tmp/baudcade-pads-XXXXXX";
	char path[EVDEV_PATH_SIZE];
	if (mkdtemp(folder) == NULL) {
		return EXIT_FAILURE;
	}
	TEXT_SET(path, "%s/event0", folder);
	close(creat(path, 0600));
	time_frames(folder);
	unlink(path);
	TEXT_SET(path, "%s/gamecontrollerdb.txt", folder);
	time_search(folder, path, 350);
	time_search(folder, path, 10000);
	return unlink(path) | rmdir(folder);
}
