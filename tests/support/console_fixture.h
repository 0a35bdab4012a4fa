/* A whole console on a made-up clock, with a keyboard, and its files in memory. */
#ifndef TESTS_SUPPORT_CONSOLE_FIXTURE_H
#define TESTS_SUPPORT_CONSOLE_FIXTURE_H

#include "baudcade/console/console.h"
#include "support/files.h"

/* The clock starts past 2^32 ms, which is 50 days, so that every test shows that this is safe. */
#define CONSOLE_FIXTURE_EPOCH ((int64_t)1 << 32)

struct console_fixture {
	/* Change these between console_fixture_create() and console_fixture_start(). */
	struct console_options options;
	struct settings settings;
	struct files files;
	const struct lan_transport *network;

	struct console *console;
	int64_t now;
	int effects;          /* sounded so far */
	int tempo;            /* of the music, in percent */
	char complaint[1024]; /* the latest */
	/* A checksum of each kind of cue since the latest tune began, with its time from then. */
	uint32_t heard[CUE_KINDS];
	struct cue latest[CUE_KINDS];
	int64_t tune_began;

	void *memory;
	struct draw_list list;
	char summary[CONSOLE_SUMMARY_SIZE];
	char value[CONSOLE_SUMMARY_SIZE];
};

/* With seed 1, and a session number that no other fixture has. */
struct console_fixture *console_fixture_create(void);
void console_fixture_destroy(struct console_fixture *fixture);

/* As --set and --play. */
void console_fixture_set(struct console_fixture *fixture, const char *name, const char *value);
void console_fixture_play(struct console_fixture *fixture, const char *game_and_mode);

/* Starts the console. Called again, it is a reboot: a new session, with the same files. */
void console_fixture_start(struct console_fixture *fixture);

/* Forgets all settings, as a reboot does. Call before console_fixture_set() and
 * console_fixture_start(). */
void console_fixture_reset_settings(struct console_fixture *fixture);

/* Moves the clock on. */
void console_fixture_wait(struct console_fixture *fixture, int64_t ms);

/* Moves it on until the console exits. Fails the test if that takes longer. */
void console_fixture_await_exit(struct console_fixture *fixture, int64_t most_ms);

/* KEY_* codes. A tap is a press and a release, each followed by 10 ms. */
void console_fixture_key(struct console_fixture *fixture, int code, bool pressed);
void console_fixture_tap(struct console_fixture *fixture, int code);

/* Moves the cursor to the menu item whose label has these words in it, and with choose, Enter. */
void console_fixture_point(struct console_fixture *fixture, const char *label);
void console_fixture_choose(struct console_fixture *fixture, const char *label);

/* The screen as it is now. console_fixture_save() writes it as picture_save() does. */
const struct draw_list *console_fixture_draw(struct console_fixture *fixture);
bool console_fixture_shows(struct console_fixture *fixture, const char *words);
void console_fixture_save(struct console_fixture *fixture, const char *name);

/* The summary, and the value of one of its keys, without quotes. Each lasts until its next call. */
const char *console_fixture_summary(struct console_fixture *fixture);
const char *console_fixture_value(struct console_fixture *fixture, const char *key);
int64_t console_fixture_number(struct console_fixture *fixture, const char *key);

/* A new fixture that has played this replay to its end, or to a fault. The caller destroys it. */
struct console_fixture *console_fixture_replay(const char *text);

/* Ends the fixture's recording, and fails the test unless its replay gives the same summary. */
void console_fixture_check_replay(struct console_fixture *fixture);

#endif
