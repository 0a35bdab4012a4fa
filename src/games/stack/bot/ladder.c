#include "ladder.h"

#include <assert.h>

/* The last level that flusters it more than the one before. */
#define FLUSTER_LEVELS 18

/*
 * Even the best misjudge a little, or two of one level would mirror each other to a draw. The
 * lowest get flustered too: a player that merely stays tidy would outlast every beginner.
 */
static const struct ladder_rung rungs[GAME_RUNGS] = {
	/* Milliseconds a piece and a tap. A skill is weights, depth, width and noise. */
	{"Stays low, and gets nervous", 2000, 170, .fluster = 12000, .fluster_in_frames = 3000,
	 .skill = {&weights_tidy, 1, 1, 700}},
	{"Clears rows as they come", 1400, 135, .fluster = 2000, .fluster_in_frames = 1200,
	 .skill = {&weights_tidy, 1, 1, 600}},
	{"Builds quads and T-spins", 1000, 100, .fluster_in_frames = 450, .tucks = true,
	 .skill = {&weights_fierce, 2, 2, 500}},
	{"Saves its I for a quad", 800, 85, .fluster_in_frames = 340, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 2, 2, 400}},
	{"Holds a T for its slot", 667, 68, .fluster_in_frames = 250, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 2, 3, 300}},
	{"Digs, and counts on combos", 580, 51, .fluster_in_frames = 160, .holds = true,
	 .tucks = true, .skill = {&weights_fierce, 3, 4, 200}},
	{"Keeps back-to-back going", 500, 34, .fluster_in_frames = 90, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 4, 6, 120}},
	{"Plans five pieces ahead", 400, 25, .fluster_in_frames = 40, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 5, 10, 100}},
	{"Fast, and never lets up", 320, 17, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 6, 16, 80}},
	{"Plays by feel", 320, 17, .holds = true, .tucks = true,
	 .skill = {&weights_learned, 6, 6, 20, &network_trained, 1000}},
	{"Watches your well, and waits", 300, 17, .holds = true, .tucks = true,
	 .skill = {&weights_learned, 6, 48, 8, &network_trained, 1000}},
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
		skill.network = NULL;
		skill.margin = 0;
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
