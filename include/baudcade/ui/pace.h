/* How the scores of a match grew, for the graph on its results. */
#ifndef BAUDCADE_UI_PACE_H
#define BAUDCADE_UI_PACE_H

#include "baudcade/match/runner.h"

#define PACE_SAMPLES 64
#define PACE_LINES GAME_SEATS_HERE_MAX /* in a larger match only the viewer has one */

/* Zeroed, it is empty. */
struct pace {
	int count;
	int64_t interval; /* between samples, which doubles whenever they fill up */
	uint32_t scores[PACE_LINES][PACE_SAMPLES];
};

/* Call whenever the match has moved. It follows an undo, a seek or a new game back. */
void pace_follow(struct pace *pace, const struct match *match);

void pace_draw(const struct pace *pace, const struct runner *runner, struct draw_list *list,
	       struct area area);

#endif
