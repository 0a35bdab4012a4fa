/* Whether the coach finds a planted misdrop, and leaves the top level's own games alone. */
#include "support/bench.h"
#include "support/coached_game.h"

#define FIRST_SEED 5000
#define CLEAN_GAMES 30
#define CLEAN_PIECES 200

/* Long enough that the player's own mistakes compete with the planted one for the few marks. */
#define PLANTED_GAMES 105
#define PLANTED_PIECES 120

static struct coached_game game_for(uint32_t index, int rung, uint32_t pieces) {
	static const char *const modes[] = {"marathon", "cpu", "sprint"};
	static const char *const rules[] = {"modern", "league", "classic", "retro", "master"};
	return (struct coached_game){modes[index % ARRAY_LENGTH(modes)],
				     rules[index % ARRAY_LENGTH(rules)], rung, FIRST_SEED + index,
				     pieces};
}

/* In games of levels 3 to 6. Returns whether nine in ten were found. */
static bool plant_misdrops(enum misdrop_kind kind, const char *figure, const char *goal) {
	const uint32_t rungs = GAME_RUNGS - GAME_RUNG(3) + 1;
	int planted = 0;
	int found = 0;
	for (uint32_t i = 0; i < PLANTED_GAMES; i++) {
		struct coached_game game =
			game_for(i, GAME_RUNG(3) + (int)(i % rungs), PLANTED_PIECES);
		struct coached_result result;
		game.misdrop = 5 + i * 13 % 60;
		game.kind = kind;
		coached_game_play(&game, &result);
		planted += result.planted;
		found += result.found != NULL;
	}
	bench_row(figure, goal, "%d of %d", found, planted);
	return planted > 0 && 10 * found >= 9 * planted;
}

int main(void) {
	bench_require(plant_misdrops(MISDROP_SHIFT,
				     "Coach: misdrops found, a column off over a hole", "9 in 10"));
	bench_require(plant_misdrops(
		MISDROP_ROTATION, "Coach: misdrops found, a rotation off over a hole", "9 in 10"));
	plant_misdrops(MISDROP_ANY_SHIFT, "Coach: misdrops found, a column off, harmless or not",
		       "");

	int marks = 0;
	int pieces = 0;
	int64_t slice_ns = 0;
	for (uint32_t i = 0; i < CLEAN_GAMES; i++) {
		struct coached_game game = game_for(i, GAME_RUNGS, CLEAN_PIECES);
		struct coached_result result;
		coached_game_play(&game, &result);
		slice_ns = MAX(slice_ns, result.cpu_ns / result.slices);
		marks += result.review.count;
		pieces += (int)result.pieces;
	}
	bench_row("Coach: placements marked in level 6's games", "under 1 in 200", "%d of %d",
		  marks, pieces);
	bench_require(200 * marks < pieces);
	bench_row("Coach: mean slice in the slowest of those games, CPU", "", "%.3f ms",
		  (double)slice_ns / 1e6);
	return 0;
}
