#include "finesse.h"

#include "baudcade/base/util.h"

/* The columns of a box that a state fills. */
struct span {
	int left, right;
};

static struct span span_of(const struct offset *cells) {
	struct span span = {cells[0].x, cells[0].x};
	for (int i = 1; i < PIECE_CELLS; i++) {
		span.left = MIN(span.left, cells[i].x);
		span.right = MAX(span.right, cells[i].x);
	}
	return span;
}

static int distance(int a, int b) {
	return MAX(a - b, b - a);
}

static int turns(int from, int to) {
	return distance(from, to) == ROTATE_CCW ? 1 : distance(from, to);
}

/*
 * No search is needed. A shortest way is taps alone, or goes to one wall in some state and taps
 * from there. A kick off the wall saves nothing, since it ends where a held direction would.
 */
int finesse_fewest_presses(const struct piece *piece) {
	const struct rotation_system *system = piece_system(piece);
	struct span spans[ORIENTATIONS];
	for (int state = 0; state < ORIENTATIONS; state++) {
		spans[state] = span_of(system->shapes[piece->kind][state]);
	}
	/* Each state of an O has the same shape, and so have opposite states of an I, S or Z. */
	bool symmetric = piece->kind == PIECE_I || piece->kind == PIECE_S || piece->kind == PIECE_Z;
	int period = piece->kind == PIECE_O ? 1 : symmetric ? 2 : ORIENTATIONS;

	int fewest = WELL_WIDTH;
	for (int state = piece->orientation % period; state < ORIENTATIONS; state += period) {
		int x = piece->x + spans[piece->orientation].left - spans[state].left;
		fewest = MIN(fewest, turns(0, state) + distance(x, system->spawn[piece->kind].x));
		for (int via = 0; via < ORIENTATIONS && turns(0, state) + 1 < fewest; via++) {
			int taps = MIN(distance(x, -spans[via].left),
				       distance(x, WELL_WIDTH - 1 - spans[via].right));
			fewest = MIN(fewest, turns(0, via) + 1 + turns(via, state) + taps);
		}
	}
	return fewest;
}
