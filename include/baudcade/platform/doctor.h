/*
 * Checks the devices that the game would use, and says how to mend each fault. It changes nothing,
 * and opens nothing that the game would not.
 */
#ifndef BAUDCADE_PLATFORM_DOCTOR_H
#define BAUDCADE_PLATFORM_DOCTOR_H

#include <stdio.h>
#include <sys/types.h>

#include "baudcade/base/report.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/platform/audio.h"
#include "baudcade/platform/config.h"
#include "baudcade/platform/display.h"

/* What a game knows of the devices that it holds, when it examines itself. */
struct device_state {
	bool has_picture;
	char display[DISPLAY_REPORT_SIZE];
	struct cable_port port;
	int port_fd; /* borrowed; -1 if the port is not open */
	struct audio_stats sound;
};

/* How the game is run. All of it is borrowed. */
struct doctor_options {
	const struct settings *settings;
	const struct config_problems *problems;
	const char *state_dir;
	struct display_choice display;
};

/* It has a copy of whatever the menus can change, so that a thread may read it. */
struct check_context {
	const char *root; /* the folder that stands for "/", which is "" except in tests */
	uid_t user;
	const struct config_problems *problems;
	const char *state_dir;
	struct display_choice display;
	struct display_claim claim;
	const struct device_state *devices; /* NULL for the command */

	char sound_device[SETTING_VALUE_SIZE];
	bool muted;
	char port[SETTING_VALUE_SIZE];
	uint32_t baud;
	bool classic_only;
	int listen_ms; /* for an answer on the cable */
};

/* This system, as this user, with the settings as they are now. */
void check_context_init(struct check_context *check, const struct doctor_options *options);

/* Fills in the report. May block, usually for no longer than it listens. */
void doctor_run(const struct check_context *check, struct report *report);

/* In lines of at most 80 columns, but a command is never broken. */
void doctor_print(const struct report *report, FILE *file);

#endif
