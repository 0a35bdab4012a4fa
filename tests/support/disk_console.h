/* A whole console on a real store, with frames that come from the store's own loop. */
#ifndef TESTS_SUPPORT_DISK_CONSOLE_H
#define TESTS_SUPPORT_DISK_CONSOLE_H

#include "support/console_fixture.h"
#include "support/store_fixture.h"

#define DISK_CONSOLE_FRAME_MS 16

struct disk_console {
	struct process place;
	struct store_fixture disk;
	struct console_fixture *fixture;
	int64_t latest_us; /* the most by which a frame has been late */
};

/* Starts a game of Marathon. */
void disk_console_init(struct disk_console *console);
void disk_console_finish(struct disk_console *console);

/* Waits for the next frame, taps the key unless that is 0, and draws. */
void disk_console_frame(struct disk_console *console, int key);

/* Drops pieces until the game is over, and goes through the menus to its replay. */
void disk_console_lose_and_watch(struct disk_console *console);

bool disk_console_is_watching(const struct disk_console *console);

#endif
