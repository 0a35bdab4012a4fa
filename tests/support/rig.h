/* A whole console on a made-up clock, with a keyboard, and its files in memory. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "baudcade/console/console.h"
#include "support/files.h"

/* The clock starts past 2^32 ms, which is 50 days, so that every test shows that this is safe. */
#define RIG_EPOCH ((int64_t)1 << 32)

struct rig {
	/* Change these between rig_create() and rig_start(). */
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
	uint32_t heard[CUE_EFFECTS_VOLUME + 1];
	int64_t tune_began;

	void *memory;
	struct draw_list list;
	char summary[CONSOLE_SUMMARY_SIZE];
	char value[CONSOLE_SUMMARY_SIZE];
};

/* With seed 1, and a session number that no other rig has. */
struct rig *rig_create(void);
void rig_destroy(struct rig *rig);

/* As --set and --play. */
void rig_set(struct rig *rig, const char *name, const char *value);
void rig_play(struct rig *rig, const char *game_and_mode);

/* Starts the console. Called again, it is a reboot: a new session, with the same files. */
void rig_start(struct rig *rig);

/* Forgets all settings, as a reboot does. Call before rig_set() and rig_start(). */
void rig_reset_settings(struct rig *rig);

/* Moves the clock on. */
void rig_wait(struct rig *rig, int64_t ms);

/* Moves it on until the console exits. Fails the test if that takes longer. */
void rig_await_exit(struct rig *rig, int64_t most_ms);

/* KEY_* codes. A tap is a press and a release, each followed by 10 ms. */
void rig_key(struct rig *rig, int code, bool pressed);
void rig_tap(struct rig *rig, int code);

/* Moves the cursor to the menu item whose label has these words in it, and with choose, Enter. */
void rig_point(struct rig *rig, const char *label);
void rig_choose(struct rig *rig, const char *label);

/* The screen as it is now. rig_save() writes it as picture_save() does. */
const struct draw_list *rig_draw(struct rig *rig);
bool rig_shows(struct rig *rig, const char *words);
void rig_save(struct rig *rig, const char *name);

/* The summary, and the value of one of its keys, without quotes. Each lasts until its next call. */
const char *rig_summary(struct rig *rig);
const char *rig_value(struct rig *rig, const char *key);
int64_t rig_number(struct rig *rig, const char *key);

/* A new rig that has played this replay to its end, or to a fault. The caller destroys it. */
struct rig *rig_replay(const char *text);

/* Ends the rig's recording, and fails the test unless its replay gives the same summary. */
void rig_check_replay(struct rig *rig);

#endif
