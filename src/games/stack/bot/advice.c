#include "advice.h"

#include "../pressure.h"

static uint8_t rows_waiting(const struct stack *game, int64_t by) {
	uint32_t rows = garbage_ready(&game->garbage, by);
	return (uint8_t)MIN(rows, WELL_SHOWN);
}

/* Under rules that run in frames: whether a piece lands within a tap, and can then move on. */
static bool slides(const struct pathfinder_limits *limits) {
	return limits->rest_max > 0 && limits->progress_a_tap / WELL_SHOWN >= limits->row / 2;
}

/* The first `skipped` previews are left out of the queue. */
static struct sight see(const struct stack *game, const struct advice_request *request,
			int skipped) {
	const struct rules *rules = stack_rules_of(game);
	struct sight sight = {
		.bitboard = game->well.bitboard,
		.chain = game->chain,
		.rule_set = game->rule_set,
		.room = (uint8_t)stack_room(game),
		.waiting = rows_waiting(game, TIME_NEVER),
		/* A player who counts the pieces knows this too, if all that were dealt show. */
		.bag = rules->preview == PREVIEW_MAX ? game->randomizer.bag : 0,
		.heavy = request->limits.heavy || slides(&request->limits),
	};
	sight.late = sight.waiting - rows_waiting(game, request->locks_by);
	for (int i = skipped; i < rules->preview && game->next[i] != PIECE_NONE; i++) {
		sight.queue[sight.queue_length++] = game->next[i];
	}
	if (request->opponent != NULL) {
		sight.burden = (uint8_t)pressure_on(request->opponent);
	}
	if (rules->margin_time != NULL && stack_goal_of(game)->attacks) {
		sight.boost = margin_time_boost(rules->margin_time, game->last.at);
	}
	return sight;
}

static void offer(struct advice *advice, struct piece piece, struct pathfinder_limits limits,
		  enum piece_kind spare) {
	struct landings landings;
	pathfinder_landings(&advice->pathfinder, &advice->search.sight.bitboard, piece, limits,
			    &landings);
	search_offer(&advice->search, &landings, spare);
}

void advice_request(struct advice *advice, const struct stack *game,
		    const struct advice_request *request) {
	/* An empty hold offers the same choice as one with the next piece in it. */
	const struct rules *rules = stack_rules_of(game);
	bool holds = rules->hold && request->holds;
	bool borrows = holds && game->hold == PIECE_NONE;
	enum piece_kind spare = borrows ? game->next[0] : holds ? game->hold : PIECE_NONE;
	struct sight sight = see(game, request, borrows);
	search_begin(&advice->search, request->skill, &sight);
	if (request->limits.progress_a_tap > request->limits.row) {
		advice->search.pathfinder = &advice->pathfinder;
		advice->search.limits = request->limits;
	}
	if (request->only != NULL) {
		bool held = request->only->kind != game->piece.kind;
		search_offer(&advice->search, &(struct landings){1, {*request->only}},
			     held ? game->piece.kind : spare);
		return;
	}
	offer(advice, game->piece, request->limits, spare);
	if (holds && !game->hold_used && spare != PIECE_NONE && spare != game->piece.kind) {
		struct piece other = piece_new(rules->rotation_system, spare);
		if (piece_enter(&other, &sight.bitboard)) {
			offer(advice, other, request->limits, game->piece.kind);
		}
	}
}
