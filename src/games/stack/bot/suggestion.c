#include "suggestion.h"

#include "evaluation.h"

static int32_t evaluate(const struct stack *game, const struct piece *piece) {
	struct bitboard after = game->well.bitboard;
	piece_add_to(piece, &after);
	struct clear clear = {(uint8_t)bitboard_remove_rows(&after, bitboard_full_rows(&after))};
	return evaluate_lock(&weights_tidy, piece, &clear) +
	       evaluate_stack(&weights_tidy, &after, stack_room(game));
}

struct piece suggestion_find(const struct stack *game) {
	struct piece best = {PIECE_NONE};
	if (!stack_goal_of(game)->suggests || game->piece.kind == PIECE_NONE) {
		return best;
	}
	int32_t best_score = INT32_MIN;
	for (uint8_t orientation = 0; orientation < ORIENTATIONS; orientation++) {
		for (int8_t x = -BOX_OVERHANG; x < WELL_WIDTH; x++) {
			struct piece piece = {game->piece.kind, orientation, x, WELL_SHOWN,
					      .system = game->piece.system};
			if (!piece_fits(&piece, &game->well.bitboard, 0, 0)) {
				continue;
			}
			piece_drop(&piece, &game->well.bitboard);
			int32_t score = evaluate(game, &piece);
			if (score > best_score) {
				best = piece;
				best_score = score;
			}
		}
	}
	return best;
}
