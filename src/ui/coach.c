#include "baudcade/ui/coach.h"

/* A slice is as long as one of the top level's, and as far from the next. */
#define SLICE_MS 2

static const void *viewed_state(const struct match *match) {
	return match->seats[match->config.viewer].state;
}

size_t coach_memory_size(void) {
	size_t size = 0;
	for (int i = 0; games[i] != NULL; i++) {
		size = games[i]->coach != NULL ? MAX(size, games[i]->coach->size) : size;
	}
	return size;
}

bool coach_reviews(const struct match_config *config) {
	return config->game->coach != NULL && config->seats[config->viewer].kind != SEAT_REMOTE &&
	       config->game->goals[config->setup.goal].kind != GOAL_PUZZLE;
}

void coach_begin_review(struct coach *coach, const struct match *match) {
	coach->reviewing = coach_reviews(&match->config);
	coach->reviewer = coach->reviewing ? match->config.game->coach : NULL;
	coach->review = (struct game_review){0};
	if (coach->reviewing) {
		coach->reviewer->begin(coach->memory);
		coach_watch(coach, match);
	}
}

void coach_watch(struct coach *coach, const struct match *match) {
	if (coach->reviewing) {
		struct game_scene scene;
		match_scene(match, match->config.viewer, &scene);
		coach->reviewer->watch(coach->memory, &scene, match->now);
	}
}

static bool take_slice(struct coach *coach, int64_t now) {
	bool due = now >= coach->next_slice;
	coach->next_slice = due ? now + SLICE_MS : coach->next_slice;
	return due;
}

int64_t coach_tick_review(struct coach *coach, int64_t now) {
	if (coach->reviewing && take_slice(coach, now)) {
		coach->reviewing = !coach->reviewer->review(coach->memory, &coach->review);
	}
	return coach->reviewing ? coach->next_slice : TIME_NEVER;
}

int coach_mark_at(const struct coach *coach, int64_t ms) {
	int index = coach->review.count - 1;
	while (index >= 0 && coach->review.marks[index].ms != ms) {
		index--;
	}
	return index;
}

const struct game_mark *coach_next_mark(const struct coach *coach, int64_t ms, int direction) {
	const struct game_review *review = &coach->review;
	int first = direction > 0 ? 0 : review->count - 1;
	for (int i = first; i >= 0 && i < review->count; i += direction) {
		if ((review->marks[i].ms - ms) * direction > 0) {
			return &review->marks[i];
		}
	}
	return review->count > 0 ? &review->marks[first] : NULL;
}

bool coach_gives_hints(const struct runner *runner) {
	const struct match *match = &runner->match;
	const struct game_coach *hinter = match->config.game->coach;
	return hinter != NULL && match->config.seat_count == 1 && runner_people(runner) == 1 &&
	       hinter->gives_hints(viewed_state(match));
}

void coach_ask_hint(struct coach *coach, const struct runner *runner) {
	if (coach_gives_hints(runner)) {
		runner->match.config.game->coach->ask(coach->memory);
		coach->hint_stage = HINT_THINKING;
	}
}

int64_t coach_tick_hint(struct coach *coach, struct runner *runner, int64_t now) {
	const struct match *match = &runner->match;
	if (coach->hint_stage == HINT_NONE) {
		return TIME_NEVER;
	}
	if (!coach_gives_hints(runner)) {
		coach->hint_stage = HINT_NONE;
	} else if (coach->hint_stage == HINT_READY || take_slice(coach, now)) {
		coach->hint_stage =
			match->config.game->coach->hint(coach->memory, viewed_state(match),
							match->now - match->rewound, &coach->hint);
	}
	runner->advice = coach->hint_stage == HINT_READY ? &coach->hint : NULL;
	return coach->hint_stage == HINT_THINKING ? coach->next_slice : TIME_NEVER;
}
