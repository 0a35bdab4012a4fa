/*
 * An earlier run of the same solo match, played again in step with it so that a game can draw it.
 * It changes nothing in the match. Its buttons are read at once, so the replay need not stay
 * loaded.
 */
#ifndef BAUDCADE_MATCH_GHOST_H
#define BAUDCADE_MATCH_GHOST_H

#include "baudcade/match/replay.h"

#define GHOST_EDGES_MAX 2560 /* presses and releases */

struct ghost;

/*
 * Call it at the start of a match for one that is not practice. The ghost lives in the match's
 * scratch memory, and so lasts until the next start.
 */
struct ghost *ghost_create(const struct match *match);

/* Returns false, and leaves nothing to see, if the replay is damaged, too long or of another match.
 */
bool ghost_read(struct ghost *ghost, lines_source *source, void *context);

/* Both take NULL, for no ghost. The state is NULL until a replay has been read. */
void ghost_advance(struct ghost *ghost, int64_t time);
const void *ghost_state(const struct ghost *ghost);

#endif
