#include "arena.h"

#include <assert.h>

#include "../../src/games/stack/engine.h"

#define PIECE_MS 320

/* After so many pieces each, what is sent grows by a hundredth with each piece. */
#define GROWTH_FROM 100
#define GROWTH_SCALE 100

struct piece arena_search(struct arena_player *player, const struct stack *game,
			  const struct stack *opponent, int64_t now) {
	struct advice_request request = {player->skill, .holds = true, .limits.tucks = true,
					 .locks_by = now, .opponent = opponent};
	advice_request(&player->advice, game, &request);
	advice_continue(&player->advice, INT32_MAX);
	return advice_move(&player->advice);
}

/* Returns the rows that it sends. */
static uint32_t take_turn(struct arena_player *player, struct stack *game,
			  const struct stack *opponent, int64_t now) {
	struct game_effects effects = {0};
	const struct move move = {game, now, &effects};
	struct piece piece = player->choose(player, game, opponent, now);
	if (piece.kind != game->piece.kind) {
		engine_hold(&move);
	}
	if (!game->over) {
		assert(piece.kind == game->piece.kind);
		assert(piece_fits(&piece, &game->well.bitboard, 0, 0));
		assert(!piece_fits(&piece, &game->well.bitboard, 0, -1));
		game->piece = piece;
		engine_lock(&move, 0);
		player->pieces++;
		player->attack += game->last.clear.attack;
	}
	return effects.attack;
}

bool arena_play(struct arena_player *players[2], enum rule_set rules, uint32_t seed) {
	const struct game_setup setup = {
		.seed = seed, .goal = STACK_VERSUS, .rules = (uint8_t)rules};
	struct stack games[2] = {0};
	uint32_t owed[2] = {0}; /* in hundredths of a row */
	for (uint32_t side = 0; side < 2; side++) {
		stack_start(&games[side], &setup, false);
		games[side].delays = (struct delays){0};
		search_init(&players[side]->advice.search, 2 * seed + side);
	}
	for (uint32_t turn = 1;; turn++) {
		uint32_t side = (turn + seed + 1) % 2;
		int64_t now = turn * PIECE_MS / 2;
		uint32_t rows = take_turn(players[side], &games[side], &games[!side], now);
		if (games[side].over) {
			return side == 1;
		}
		owed[side] += rows * (GROWTH_SCALE + MAX(turn / 2, GROWTH_FROM) - GROWTH_FROM);
		if (owed[side] >= GROWTH_SCALE) {
			stack_attack(&games[!side], now, owed[side] / GROWTH_SCALE,
				     &(struct game_effects){0});
			owed[side] %= GROWTH_SCALE;
		}
	}
}
