/* Whether the coach finds a planted misdrop, and leaves the top level's own games alone. */
#include "support/bench.h"
#include "support/coached_game.h"

#define FIRST_SEED 5000
#define PLANTED_GAMES 100
#define PLANTED_PIECES 40
#define CLEAN_GAMES 10
#define CLEAN_PIECES 200

static struct coached_game game_for(uint32_t index, int rung, uint32_t pieces) {
	static const char *const modes[] = {"marathon", "cpu"};
	static const char *const rules[] = {"modern", "league", "classic", "retro", "master"};
	return (struct coached_game){modes[index % ARRAY_LENGTH(modes)],
				     rules[index % ARRAY_LENGTH(rules)], rung, FIRST_SEED + index,
				     pieces};
}

int main(void) {
	struct coached_result result;
	int planted = 0;
	int found = 0;
	for (uint32_t i = 0; i < PLANTED_GAMES; i++) {
		struct coached_game game = game_for(i, GAME_RUNG(4), PLANTED_PIECES);
		game.misdrop = 5 + i % 23;
		coached_game_play(&game, &result);
		planted += result.planted;
		found += result.found != NULL;
	}
	bench_row("Coach: planted misdrops found in level 4's games", "9 in 10", "%d of %d", found,
		  planted);
	bench_require(planted > 0 && 10 * found >= 9 * planted);

	int marks = 0;
	int pieces = 0;
	int64_t slice_ns = 0;
	for (uint32_t i = 0; i < CLEAN_GAMES; i++) {
		struct coached_game game = game_for(i, GAME_RUNGS, CLEAN_PIECES);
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
