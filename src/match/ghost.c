#include "baudcade/match/ghost.h"

#include <stdalign.h>
#include <string.h>

struct edge {
	uint32_t time;
	uint8_t button;
	bool pressed;
};

struct ghost {
	bool ready;
	int count, next;
	struct match match;
	alignas(max_align_t) unsigned char state[GAME_STATE_SIZE_MAX];
	struct edge edges[GHOST_EDGES_MAX];
};

_Static_assert(sizeof(struct ghost) <= MATCH_SCRATCH_SIZE, "lower GHOST_EDGES_MAX");

struct ghost *ghost_create(const struct match *match) {
	struct ghost *ghost = match_scratch(match);
	ghost->ready = false;
	ghost->count = ghost->next = 0;
	match_fork(&ghost->match, ghost->state, match);
	return ghost;
}

/* The ghost starts from this match's state, so the replay must have started from the same. */
static bool starts_alike(const struct match_config *a, const struct match_config *b) {
	if (a->game != b->game || a->seat_count != b->seat_count || a->practice != b->practice) {
		return false;
	}
	struct game_setup first, second;
	match_config_setup(a, 0, &first);
	match_config_setup(b, 0, &second);
	return first.seed == second.seed && first.goal == second.goal &&
	       first.rules == second.rules && strcmp(first.position, second.position) == 0 &&
	       memcmp(first.parameters, second.parameters,
		      a->game->parameter_count * sizeof(first.parameters[0])) == 0;
}

bool ghost_read(struct ghost *ghost, lines_source *source, void *context) {
	struct replay_reader reader;
	if (!replay_open(&reader, source, context) ||
	    !starts_alike(&reader.config, &ghost->match.config)) {
		return false;
	}
	for (; reader.step == REPLAY_EVENT && ghost->count < GHOST_EDGES_MAX;
	     replay_next(&reader)) {
		const struct match_event *event = &reader.event;
		if (event->kind == MATCH_PRESS || event->kind == MATCH_RELEASE) {
			ghost->edges[ghost->count++] =
				(struct edge){(uint32_t)reader.time, (uint8_t)event->value,
					      event->kind == MATCH_PRESS};
		}
	}
	ghost->ready = reader.step == REPLAY_END;
	return ghost->ready;
}

void ghost_advance(struct ghost *ghost, int64_t time) {
	if (ghost_state(ghost) == NULL) {
		return;
	}
	for (; ghost->next < ghost->count && ghost->edges[ghost->next].time <= time;
	     ghost->next++) {
		const struct edge *edge = &ghost->edges[ghost->next];
		match_advance(&ghost->match, edge->time);
		match_apply(&ghost->match,
			    &(struct match_event){edge->pressed ? MATCH_PRESS : MATCH_RELEASE,
						  .value = edge->button});
	}
	match_advance(&ghost->match, time);
}

const void *ghost_state(const struct ghost *ghost) {
	return ghost != NULL && ghost->ready ? ghost->state : NULL;
}
