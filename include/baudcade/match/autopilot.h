/*
 * What --bot and --matches do: the computer plays in people's seats and answers the menus for them,
 * and the run ends after so many matches.
 */
#ifndef BAUDCADE_MATCH_AUTOPILOT_H
#define BAUDCADE_MATCH_AUTOPILOT_H

#include "baudcade/match/config.h"

struct autopilot {
	int rung;     /* of the bot; 0 if people play */
	int matches;  /* after which the run ends; 0 for no limit */
	int finished; /* matches played for real to their end, in this run */
};

/* Nobody is there: ask nothing, be ready at once, and take whatever is offered. */
bool autopilot_is_on(const struct autopilot *autopilot);

/* Enough matches have been played, so that no other should start. */
bool autopilot_is_done(const struct autopilot *autopilot);

/* Gives the name to play under: the person's, unless a bot's scores would pass for theirs. */
void autopilot_name(const struct autopilot *autopilot, const char *person, char name[NAME_SIZE]);

/* Puts the bot in every person's seat. */
void autopilot_take_seats(const struct autopilot *autopilot, struct match_config *config);

/* When to answer the results of a match that ended then, or TIME_NEVER. */
int64_t autopilot_answer_due(const struct autopilot *autopilot, int64_t ended);

#endif
