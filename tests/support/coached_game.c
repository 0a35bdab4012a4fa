#include "support/coached_game.h"

#include <stdlib.h>

#include "../../src/games/stack/engine.h"
#include "baudcade/games/list.h"
#include "support/bench.h"
#include "support/match_fixture.h"

static bool covers_a_hole(const struct piece *piece, struct bitboard bitboard) {
	piece_add_to(piece, &bitboard);
	bool covers = false;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		covers |= bitboard_gap_below(&bitboard, cell.x, cell.y) > 0;
	}
	return covers && bitboard_full_rows(&bitboard) == 0;
}

/* Takes back the lock that has just been made, and makes it again amiss. */
static bool plant(struct stack *game, const struct stack *before, int64_t now,
		  const struct coached_game *how) {
	const struct bitboard *bitboard = &before->well.bitboard;
	struct piece piece = game->last.piece;
	piece.y = WELL_SHOWN;
	bool right = how->seed % 2 == 0;
	bool moved =
		how->kind == MISDROP_ROTATION
			? piece_can_rotate(piece) &&
				  piece_rotate(&piece, bitboard, right ? ROTATE_CW : ROTATE_CCW)
			: piece_shift(&piece, bitboard, right ? 1 : -1, 0);
	if (!moved || piece_drop(&piece, bitboard) == 0 ||
	    (how->kind != MISDROP_ANY_SHIFT && !covers_a_hole(&piece, *bitboard))) {
		return false;
	}
	*game = *before;
	const struct move move = {game, now, &(struct game_effects){0}};
	if (piece.kind != game->piece.kind) {
		engine_hold(&move);
	}
	game->piece = piece;
	engine_lock(&move, 0);
	return true;
}

static struct match *start(const struct coached_game *game) {
	const struct game *stack = game_find("stack");
	struct match_config config;
	int32_t rules = 0;
	match_config_init(&config, stack, game_find_mode(stack, game->mode));
	setting_parse(stack->rules, game->rules, &rules);
	config.setup.rules = (uint8_t)rules;
	config.setup.seed = game->seed;
	while (config.seat_count < match_config_least_seats(&config)) {
		match_config_add_seat(&config, SEAT_BOT, game->rung, "BOT", NULL);
	}
	return &match_fixture_begin(&config)->match;
}

static void watch(void *memory, const struct match *match) {
	struct game_scene scene;
	match_scene(match, 0, &scene);
	match->config.game->coach->watch(memory, &scene, match->now);
}

void coached_game_play(const struct coached_game *game, struct coached_result *result) {
	struct match *match = start(game);
	struct stack *state = match->seats[0].state;
	const struct game_coach *coach = match->config.game->coach;
	void *memory = malloc(coach->size);
	struct stack before = *state;
	int64_t appeared = 0;
	int64_t dropped = 0;
	*result = (struct coached_result){0};
	coach->begin(memory);
	watch(memory, match);
	while (!match->over && state->tally.pieces < game->pieces) {
		match_advance(match, match_deadline(match));
		if (state->tally.pieces != before.tally.pieces && !result->planted) {
			result->planted = game->misdrop > 0 &&
					  state->tally.pieces >= game->misdrop &&
					  plant(state, &before, match->now, game);
			dropped = match->now;
			if (!result->planted && state->piece.kind != PIECE_NONE) {
				before = *state;
				appeared = match->now;
			}
		}
		watch(memory, match);
	}
	result->pieces = state->tally.pieces;
	int64_t began = bench_cpu_ns();
	while (!coach->review(memory, &result->review)) {
		result->slices++;
	}
	result->cpu_ns = bench_cpu_ns() - began;
	for (int i = 0; i < result->review.count && result->planted; i++) {
		if (result->review.marks[i].ms >= appeared &&
		    result->review.marks[i].ms < dropped) {
			result->found = &result->review.marks[i];
		}
	}
	free(memory);
}
