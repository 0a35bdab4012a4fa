/* Replays of any length and any game, in memory, with a timeline over them. */
#ifndef TESTS_SUPPORT_LONG_REPLAY_H
#define TESTS_SUPPORT_LONG_REPLAY_H

#include "baudcade/match/timeline.h"
#include "support/files.h"

struct long_replay {
	struct files files; /* its `recording` is the text */
	struct replay_reader reader;
	struct match match;
	struct timeline timeline;
};

/*
 * Records the config's bots until the end, or for so long. In practice it also undoes: some moves
 * now and then, and whichever ends the game. The timeline is left started. Free it below.
 */
struct long_replay *long_replay_create(const struct match_config *config, int64_t ms);
void long_replay_destroy(struct long_replay *replay);

#endif
