/* Serves "Check this board": the doctor works on a worker, while the game keeps its devices. */
#ifndef BAUDCADE_PLATFORM_CHECKUP_H
#define BAUDCADE_PLATFORM_CHECKUP_H

#include "baudcade/console/console.h"
#include "baudcade/platform/doctor.h"
#include "baudcade/platform/serial.h"

/* All of these are borrowed. */
struct checkup_host {
	struct loop *loop;
	struct console *console;
	struct serial *serial;
	const struct audio *audio;
	const struct display *display;
	const struct display_claim *claim;
	struct doctor_options options;
};

struct checkup;

/* Starts no thread yet. Returns NULL, having logged why. */
struct checkup *checkup_create(const struct checkup_host *host);

/* Waits for a check that is under way, so call it before serial_destroy(). NULL is allowed. */
void checkup_destroy(struct checkup *checkup);

/*
 * Call in every turn of the loop. It starts a check if the console wants one, and returns true when
 * it has handed over the report. Otherwise it makes no system call.
 */
bool checkup_follow(struct checkup *checkup);

#endif
