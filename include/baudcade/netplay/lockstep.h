/*
 * Keeps a world that two consoles share the same on both. Each end puts its own presses off a
 * little and tells the other, and neither runs past the time that it has heard of.
 */
#ifndef BAUDCADE_NETPLAY_LOCKSTEP_H
#define BAUDCADE_NETPLAY_LOCKSTEP_H

#include "baudcade/link/message.h"
#include "baudcade/match/match.h"

#define LOCKSTEP_DELAY_MS 48
#define LOCKSTEP_QUEUE 256

struct lockstep_input {
	int64_t time;
	uint8_t button;
	bool pressed;
};

struct lockstep_seat {
	int64_t clock; /* every input before this game time is known */
	uint32_t added, taken;
	struct lockstep_input inputs[LOCKSTEP_QUEUE];
};

struct lockstep {
	struct lockstep_seat seats[2];
	bool overflowed; /* an input has been lost, so the two worlds differ */
};

void lockstep_start(struct lockstep *lockstep);

/* Takes a step or an input of either seat. Our own go through here as they are sent. */
void lockstep_take(struct lockstep *lockstep, int index, const struct message *message);

/* The message for a press or a release that has just been announced. */
struct message lockstep_input(const struct lockstep *lockstep, const struct match *match,
			      const struct match_event *event);

/* The game time at which the viewer's seat must next tell its clock, and the step that does. */
int64_t lockstep_step_due(const struct lockstep *lockstep, const struct match *match);
struct message lockstep_step(const struct lockstep *lockstep, const struct match *match);

/* The game time that the match may not pass until more is heard. */
int64_t lockstep_horizon(const struct lockstep *lockstep, const struct match *match);

/* Moves the match a short way towards `time`. Returns false if it can go no further. */
bool lockstep_advance(struct lockstep *lockstep, struct match *match, int64_t time);

#endif
