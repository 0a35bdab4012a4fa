#include "coach.h"

#include <string.h>

#include "bot/bot.h"
#include "pressure.h"

/* Of a longer game, these first ones are reviewed. */
#define PLACEMENTS_MAX 4096

#define SLICE_POSITIONS 250

/* The search digs a hole out with ease. It costs a person this much more. */
#define HOLE_LOSS (7 * SEARCH_ROW / 4)

/* More again when there are too many mistakes to mark, so that misdrops come before fine points. */
#define HOLE_PRIORITY (4 * SEARCH_ROW)

/*
 * A placement is judged in these passes, and is let off by the first that finds it less than
 * `loss_min` worse than its own best move.
 */
enum pass {
	PASS_QUICK, /* lets most off cheaply, but is not asked about one that makes a hole */
	PASS_THOROUGH,
	/* By other weights, so that what is only not to level 6's taste is no mistake. */
	PASS_SECOND_OPINION,
	PASSES,
};

static const struct {
	uint8_t rung, width;
	int32_t loss_min;
} passes[PASSES] = {
	[PASS_QUICK] = {GAME_RUNGS, 4, 3 * SEARCH_ROW / 2},
	[PASS_THOROUGH] = {GAME_RUNGS, 24, HOLE_LOSS + SEARCH_ROW / 8},
	[PASS_SECOND_OPINION] = {GAME_RUNG(5), 8, SEARCH_ROW / 2},
};

/* What the player saw when a piece appeared, and where that turn's piece went. */
struct placement {
	struct bitboard bitboard;
	int64_t ms;
	struct pathfinder_limits limits;
	struct piece piece;
	struct chain chain;
	uint8_t next[PREVIEW_MAX];
	uint8_t hold, bag, waiting, late, opponent;
	struct piece played; /* of kind PIECE_NONE if it was not seen */
};

struct hint {
	bool begun, ready;
	uint32_t pieces;
	struct bitboard bitboard;
	uint8_t next[PREVIEW_MAX];
	struct advice advice;
};

struct coach {
	struct hint hint;

	/* The game at its start, and in the review with each placement laid over it. */
	struct stack game;
	struct stack opponent;
	uint32_t seen; /* placements whose piece has appeared */
	uint32_t locked;

	uint32_t index;
	uint8_t pass; /* enum pass */
	bool searching, rating_played;
	struct piece best;
	int32_t best_score, loss;
	int32_t losses[GAME_MARKS_MAX]; /* of the review's marks */
	struct advice advice;

	struct placement placements[PLACEMENTS_MAX];
};

static bool can_be_steered(const struct stack *game) {
	return game->piece.kind != PIECE_NONE &&
	       (stack_rules_of(game)->frames == NULL || game->falling.entered);
}

/* No move is advised that the top level's fingers could not make at this speed. */
static struct pathfinder_limits limits_for(const struct stack *game, int64_t now) {
	return stack_bot_limits(ladder_rung(GAME_RUNGS), game, now);
}

/* Watching. */

static void begin(void *memory) {
	struct coach *coach = memory;
	coach->seen = coach->locked = coach->index = 0;
	coach->pass = PASS_QUICK;
	coach->searching = coach->rating_played = false;
}

static void note_position(struct placement *placement, const struct game_scene *scene, int64_t ms) {
	const struct game_player *player = &scene->players[scene->viewer];
	const struct stack *game = player->state;
	int64_t now = scene->now;
	uint32_t waiting = MIN(garbage_ready(&game->garbage, TIME_NEVER), WELL_HEIGHT);
	uint32_t ready = garbage_ready(&game->garbage, now + stack_bot_piece_ms(GAME_RUNGS));
	*placement = (struct placement){
		game->well.bitboard,
		ms,
		limits_for(game, now),
		game->piece,
		game->chain,
		.hold = game->hold,
		.bag = game->randomizer.bag,
		.waiting = (uint8_t)waiting,
		.late = (uint8_t)(waiting - MIN(ready, waiting)),
		.opponent = (uint8_t)(player->target < scene->count
					      ? pressure_on(scene->players[player->target].state)
					      : 0),
		.played = {PIECE_NONE},
	};
	memcpy(placement->next, game->next, sizeof(game->next));
}

/* A move that was undone is forgotten. */
static void watch(void *memory, const struct game_scene *scene, int64_t ms) {
	struct coach *coach = memory;
	const struct stack *game = scene->players[scene->viewer].state;
	uint32_t pieces = game->tally.pieces;
	if (coach->seen == 0) {
		coach->game = *game;
	}
	if (pieces < coach->locked) {
		coach->seen = MIN(coach->seen, pieces);
	} else if (pieces > coach->locked && pieces == coach->seen &&
		   coach->placements[pieces - 1].ms < ms) {
		coach->placements[pieces - 1].played = game->last.piece;
	}
	coach->locked = pieces;
	while (coach->seen <= pieces && coach->seen < PLACEMENTS_MAX && can_be_steered(game)) {
		note_position(&coach->placements[coach->seen++], scene, ms);
	}
}

/* Searching. */

static bool is_against_the_clock(const struct stack *game) {
	return stack_goals[game->goal].best != BEST_SCORE && !stack_goal_of(game)->attacks;
}

/* Against the clock, to miss a T-spin is no mistake, and to set one up is no better move. */
static bool wants_tidiness(const struct stack *game, enum pass pass) {
	return pass == PASS_SECOND_OPINION && is_against_the_clock(game);
}

static void begin_search(struct advice *advice, const struct stack *game,
			 const struct stack *opponent, struct pathfinder_limits limits,
			 enum pass pass, const struct piece *only) {
	struct search_skill skill = ladder_skill(ladder_rung(passes[pass].rung), game);
	if (wants_tidiness(game, pass)) {
		skill.weights = &weights_tidy;
	}
	skill.noise = 0;
	skill.width = passes[pass].width;
	search_init(&advice->search, 0);
	advice_request(advice, game,
		       &(struct advice_request){skill, .holds = true, .limits = limits,
						.opponent = opponent, .only = only});
}

static void restore(struct stack *game, const struct placement *placement) {
	game->well.bitboard = placement->bitboard;
	game->chain = placement->chain;
	memcpy(game->next, placement->next, sizeof(game->next));
	game->hold = placement->hold;
	game->hold_used = false;
	game->randomizer.bag = placement->bag;
	game->last.at = placement->ms;
	pressure_set_garbage(game, placement->waiting, placement->late);
	game->piece = placement->piece;
}

/* Putting it into words. */

struct outcome {
	struct bitboard locked; /* before any rows go */
	int rows, holes;
	enum spin spin;
};

static int count_holes(const struct bitboard *bitboard) {
	int holes = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		holes += rows_height(bitboard->columns[x]) - rows_count(bitboard->columns[x]);
	}
	return holes;
}

static struct outcome outcome_of(const struct bitboard *before, const struct piece *piece) {
	struct outcome outcome = {*before, .spin = piece_spin(piece, before)};
	piece_add_to(piece, &outcome.locked);
	struct bitboard after = outcome.locked;
	outcome.rows = bitboard_remove_rows(&after, bitboard_full_rows(&after));
	outcome.holes = count_holes(&after);
	return outcome;
}

static bool makes_hole(const struct placement *placement) {
	return outcome_of(&placement->bitboard, &placement->played).holes >
	       count_holes(&placement->bitboard);
}

static bool makes_needless_hole(const struct placement *placement, const struct piece *better) {
	const struct bitboard *before = &placement->bitboard;
	return makes_hole(placement) &&
	       outcome_of(before, &placement->played).holes > outcome_of(before, better).holes;
}

static const char *name_fault(const struct coach *coach, const struct placement *placement) {
	struct outcome played = outcome_of(&placement->bitboard, &placement->played);
	struct outcome better = outcome_of(&placement->bitboard, &coach->best);
	if (coach->loss > -SEARCH_LOST / 2) {
		return "Tops out";
	}
	if (makes_needless_hole(placement, &coach->best)) {
		return "Makes a hole";
	}
	if (better.rows > 0 && better.spin > played.spin &&
	    rules_have_spins(stack_rules_of(&coach->game))) {
		return "Misses a spin";
	}
	if (better.rows > played.rows) {
		return better.rows == QUAD_ROWS ? "Misses a quad" : "Misses a clear";
	}
	return played.rows > better.rows ? "Clears early" : "Poor shape";
}

static void list_cells(const struct piece *piece, struct point cells[GAME_ADVICE_CELLS]) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		cells[i] = (struct point){piece_cell(piece, i).x, piece_cell(piece, i).y};
	}
}

static struct game_advice advise(const struct piece *better) {
	struct game_advice advice = {.colour = better->kind};
	list_cells(better, advice.better);
	return advice;
}

/* Reviewing. */

/* The marks stay in the order of the game. When they are full, the least bad makes way. */
static void add_mark(struct coach *coach, struct game_review *review) {
	const struct placement *placement = &coach->placements[coach->index];
	if (review->count == GAME_MARKS_MAX) {
		int least = 0;
		for (int i = 1; i < review->count; i++) {
			least = coach->losses[i] < coach->losses[least] ? i : least;
		}
		if (coach->losses[least] >= coach->loss) {
			return;
		}
		for (review->count--; least < review->count; least++) {
			coach->losses[least] = coach->losses[least + 1];
			review->marks[least] = review->marks[least + 1];
		}
	}
	coach->losses[review->count] = coach->loss;
	struct game_mark *mark = &review->marks[review->count++];
	*mark = (struct game_mark){placement->ms, advise(&coach->best)};
	mark->advice.has_played = true;
	list_cells(&placement->played, mark->advice.played);
	TEXT_SET(mark->words, "%s%s", name_fault(coach, placement),
		 coach->best.kind != placement->piece.kind ? "; hold" : "");
}

static bool is_same_move(const struct placement *placement, const struct piece *other) {
	struct outcome played = outcome_of(&placement->bitboard, &placement->played);
	struct outcome found = outcome_of(&placement->bitboard, other);
	return memcmp(&played.locked, &found.locked, sizeof(found.locked)) == 0;
}

/* A search has finished. Returns false if the placement needs another. */
static bool judge(struct coach *coach, struct game_review *review) {
	const struct placement *placement = &coach->placements[coach->index];
	bool second = coach->pass == PASS_SECOND_OPINION;
	if (search_outcome(&coach->advice.search) == NULL) {
		return true;
	}
	if (!coach->rating_played) {
		struct piece best = advice_move(&coach->advice);
		coach->best =
			!second || wants_tidiness(&coach->game, coach->pass) ? best : coach->best;
		coach->best_score = advice_score(&coach->advice);
		coach->rating_played = true;
		/* Where all moves lose, the mistake was an earlier one. */
		return coach->best_score < SEARCH_LOST / 2 || is_same_move(placement, &best);
	}
	bool holes = makes_needless_hole(placement, &coach->best);
	int32_t loss = coach->best_score - advice_score(&coach->advice) + (holes ? HOLE_LOSS : 0);
	if (loss < passes[coach->pass].loss_min) {
		return true;
	}
	coach->loss = second ? coach->loss : loss + (holes ? HOLE_PRIORITY : 0);
	coach->rating_played = false;
	if (++coach->pass == PASSES) {
		add_mark(coach, review);
	}
	return coach->pass == PASSES;
}

static bool review_slice(void *memory, struct game_review *review) {
	struct coach *coach = memory;
	uint32_t count = MIN(coach->seen, coach->locked);
	if (coach->index >= count) {
		return true;
	}
	const struct placement *placement = &coach->placements[coach->index];
	bool judged = placement->played.kind == PIECE_NONE;
	if (!judged && !coach->searching) {
		coach->pass = MAX(coach->pass, makes_hole(placement) ? PASS_THOROUGH : PASS_QUICK);
		restore(&coach->game, placement);
		pressure_set_opponent(&coach->opponent, placement->opponent);
		begin_search(&coach->advice, &coach->game, &coach->opponent, placement->limits,
			     coach->pass, coach->rating_played ? &placement->played : NULL);
		coach->searching = true;
	} else if (!judged && advice_continue(&coach->advice, SLICE_POSITIONS)) {
		coach->searching = false;
		judged = judge(coach, review);
	}
	if (judged) {
		coach->index++;
		coach->pass = PASS_QUICK;
		coach->rating_played = false;
	}
	review->percent = (uint8_t)(100 * coach->index / count);
	return false;
}

/* Hints. */

static bool gives_hints(const void *state) {
	const struct stack *game = state;
	return game->goal == STACK_ZEN || game->goal == STACK_TRAIN;
}

static void ask(void *memory) {
	struct coach *coach = memory;
	coach->hint.begun = coach->hint.ready = false;
}

/* A hold moves the queue on by one at most. Undo and starting again may change anything. */
static bool is_same_turn(const struct hint *hint, const struct stack *game) {
	return hint->pieces == game->tally.pieces &&
	       memcmp(&hint->bitboard, &game->well.bitboard, sizeof(hint->bitboard)) == 0 &&
	       (memcmp(hint->next, game->next, PREVIEW_MAX) == 0 ||
		(game->hold_used && memcmp(hint->next + 1, game->next, PREVIEW_MAX - 1) == 0));
}

static enum game_hint give_hint(void *memory, const void *state, int64_t now,
				struct game_advice *advice) {
	struct hint *hint = &((struct coach *)memory)->hint;
	const struct stack *game = state;
	if (game->over || (hint->begun && !is_same_turn(hint, game))) {
		return HINT_NONE;
	}
	if (!hint->begun && can_be_steered(game)) {
		hint->begun = true;
		hint->pieces = game->tally.pieces;
		hint->bitboard = game->well.bitboard;
		memcpy(hint->next, game->next, PREVIEW_MAX);
		begin_search(&hint->advice, game, NULL, limits_for(game, now), PASS_THOROUGH, NULL);
	} else if (hint->begun && !hint->ready && advice_continue(&hint->advice, SLICE_POSITIONS)) {
		if (search_outcome(&hint->advice.search) == NULL) {
			return HINT_NONE;
		}
		struct piece best = advice_move(&hint->advice);
		*advice = advise(&best);
		hint->ready = true;
	}
	return hint->ready ? HINT_READY : HINT_THINKING;
}

const struct game_coach stack_coach = {
	sizeof(struct coach), begin, watch, review_slice, gives_hints, ask, give_hint,
};
