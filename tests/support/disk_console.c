#include "support/disk_console.h"

#include "baudcade/ui/title_screen.h"

void disk_console_init(struct disk_console *console) {
	process_init(&console->place);
	store_fixture_init(&console->disk, console->place.folder);
	console->latest_us = 0;
	console->fixture = console_fixture_create();
	console_fixture_play(console->fixture, "stack:marathon");
	console_fixture_start(console->fixture);
	*(struct storage *)console_ui(console->fixture->console)->storage = console->disk.storage;
	console->disk.storage.follow_history(console->disk.store,
					     &console_ui(console->fixture->console)->scores->board);
	console_fixture_wait(console->fixture, RUNNER_COUNTDOWN_MS);
}

void disk_console_finish(struct disk_console *console) {
	store_fixture_finish(&console->disk);
	console_fixture_destroy(console->fixture);
	process_finish(&console->place);
}

void disk_console_frame(struct disk_console *console, int key) {
	struct loop_timer timer = {0};
	int64_t due = loop_now_us() + (int64_t)DISK_CONSOLE_FRAME_MS * 1000;
	loop_set_timer(&console->disk.loop, &timer, due);
	while (loop_now_us() < due) {
		loop_dispatch(&console->disk.loop);
	}
	loop_set_timer(&console->disk.loop, &timer, TIME_NEVER);
	console_fixture_wait(console->fixture, DISK_CONSOLE_FRAME_MS);
	if (key != 0) {
		console_fixture_tap(console->fixture, key);
	}
	console_fixture_draw(console->fixture);
	int64_t late = loop_now_us() - due;
	console->latest_us = MAX(console->latest_us, late);
}

void disk_console_lose_and_watch(struct disk_console *console) {
	struct console *core = console->fixture->console;
	while (console_ui(core)->runner->phase != RUNNER_OVER) {
		disk_console_frame(console, KEY_SPACE);
	}
	runner_stop(console_ui(core)->runner);
	screen_close_above(console_ui(core), &title_screen);
	/* For a while after a game, its keys do nothing in the menus. */
	console_fixture_wait(console->fixture, (int64_t)2 * RUNNER_ENDING_MS);
	console_fixture_point(console->fixture, "Replays");
	disk_console_frame(console, KEY_ENTER);
	disk_console_frame(console, KEY_ENTER);
}

bool disk_console_is_watching(const struct disk_console *console) {
	const struct runner *play = console_ui(console->fixture->console)->runner;
	return play->purpose == RUNNER_REPLAY && play->phase == RUNNER_RUNNING;
}
