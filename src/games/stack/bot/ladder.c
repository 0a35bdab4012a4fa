#include "ladder.h"

#include <assert.h>

/* The last level that flusters it more than the one before. */
#define FLUSTER_LEVELS 18

/* Any wider, and under rules that run in frames the piece would fall while it thought. */
#define GUESSING_WIDTH_MAX 10

/* A guess is a mean of seven scores, which evens out most of their noise. */
#define GUESSING_NOISE 250

/*
 * Even the best misjudge a little, or two of one level would mirror each other to a draw. The
 * lowest gets flustered too: a player that merely stays tidy would outlast every beginner. Whole
 * levels are so far apart that a steady player between two would always beat one or never the
 * other, so those between have off days.
 */
static const struct ladder_rung rungs[GAME_RUNGS] = {
	/* Milliseconds a piece and a tap. A skill is weights, depth, width, noise, and the rest. */
	{"Stays low, and gets nervous", 2000, 170, .fluster = 12000, .fluster_in_frames = 3000,
	 .skill = {&weights_tidy, 1, 1, 700}},
	{"Has good days and bad", 1250, 120, .fluster_in_frames = 1000, .off_day = 8000,
	 .tucks = true, .skill = {&weights_fierce, 2, 3, 100}},
	{"Spins, but never holds", 1000, 100, .fluster_in_frames = 450, .tucks = true,
	 .skill = {&weights_fierce, 2, 2, 500}},
	{"Only has eyes for quads", 770, 85, .fluster_in_frames = 340, .off_day = 9000,
	 .holds = true, .tucks = true, .skill = {&weights_well, 3, 5, 50}},
	{"Holds a T for its slot", 667, 68, .fluster_in_frames = 250, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 2, 3, 300}},
	{"Digs, and counts on combos", 545, 51, .fluster_in_frames = 160, .off_day = 7500,
	 .holds = true, .tucks = true, .skill = {&weights_combos, 4, 8, 50}},
	{"Keeps back-to-back going", 500, 34, .fluster_in_frames = 90, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 4, 6, 120}},
	{"Lives for the T-spin", 345, 25, .fluster_in_frames = 40, .off_day = 10000,
	 .good_days = 35, .holds = true, .tucks = true, .skill = {&weights_spins, 6, 16, 50}},
	{"Fast, and never lets up", 320, 17, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 6, 16, 80}},
	{"Plays by feel", 310, 17, .tap_frames = 3, .holds = true, .tucks = true,
	 .skill = {&weights_learned, 6, 4, 20, &network_trained, 1000}},
	{"Watches your well, and waits", 278, 17, .tap_frames = 2, .holds = true, .tucks = true,
	 .skill = {&weights_learned, 6, 64, 8, &network_trained, 1000}},
};

const struct ladder_rung *ladder_rung(int rung) {
	assert(rung >= 1 && rung <= GAME_RUNGS);
	return &rungs[rung - 1];
}

struct search_skill ladder_skill(const struct ladder_rung *rung, const struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	struct search_skill skill = rung->skill;
	uint32_t risen = game->level / rules->levels->step - rules->levels->lowest;
	uint32_t fluster = rules->frames != NULL ? rung->fluster_in_frames : rung->fluster;
	skill.noise += fluster * MIN(risen, FLUSTER_LEVELS);
	if (!rules_have_spins(rules) && skill.weights != &weights_tidy) {
		bool even_scoring = rules->scoring->factor == NULL;
		bool slides = rules->lock_delay_ms > 0;
		skill.weights = even_scoring ? &weights_tidy
				: slides     ? &weights_mound
					     : &weights_quads;
	}
	if (!rules_have_spins(rules) && skill.network != NULL) {
		uint8_t width = MIN(skill.width, GUESSING_WIDTH_MAX);
		return (struct search_skill){skill.weights, skill.depth, width, GUESSING_NOISE,
					     .guesses = true};
	}
	return skill;
}

struct game_manner ladder_manner(int rung) {
	const struct ladder_rung *player = ladder_rung(rung);
	struct game_manner manner = {player->style};
	int tenths = (10 * SECOND_MS + player->piece_ms / 2) / player->piece_ms;
	TEXT_SET(manner.pace, "%d.%d pieces a second", tenths / 10, tenths % 10);
	return manner;
}
