/* The move generator against a walk through every move that the engine allows. */
#include "../../../src/games/stack/bot/move_generator.h"
#include "baudcade/base/rng.h"
#include "baudcade/base/util.h"
#include "support/test.h"

#define SYSTEMS (ROTATION_ARS + 1)
#define WELLS 3500

struct walk {
	struct bitboard bitboard;
	bool heavy;
	bool seen[MOVED_BY_SPIN_KICK + 1][ORIENTATIONS][WELL_WIDTH + 2][WELL_HEIGHT + 2];
	int count;
	struct bitboard cells[LANDINGS_MAX];
	enum spin spins[LANDINGS_MAX]; /* the best way to end in those cells */
};

/* Adds the piece's cells to the results, unless they are there. */
static int find_result(struct walk *walk, const struct piece *piece) {
	struct bitboard cells = {0};
	piece_add_to(piece, &cells);
	walk->cells[walk->count] = cells;
	int index = 0;
	while (memcmp(&walk->cells[index], &cells, sizeof(cells)) != 0) {
		index++;
	}
	walk->count += index == walk->count;
	return index;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void walk_from(struct walk *walk, struct piece piece) {
	const struct bitboard *bitboard = &walk->bitboard;
	if (walk->heavy) {
		piece_drop(&piece, bitboard);
	}
	bool rests = !piece_fits(&piece, bitboard, 0, -1);
	bool *seen = &walk->seen[rests ? piece.movement : MOVED_STRAIGHT][piece.orientation]
				[piece.x + BOX_OVERHANG][piece.y + BOX_OVERHANG];
	if (*seen) {
		return;
	}
	*seen = true;
	if (rests) {
		enum spin *best = &walk->spins[find_result(walk, &piece)];
		*best = MAX(*best, piece_spin(&piece, bitboard));
	}
	struct piece moved[] = {piece, piece, piece, piece, piece};
	piece_shift(&moved[0], bitboard, -1, 0);
	piece_shift(&moved[1], bitboard, 1, 0);
	piece_shift(&moved[2], bitboard, 0, -1);
	if (piece_can_rotate(piece)) {
		piece_rotate(&moved[3], bitboard, ROTATE_CW);
		piece_rotate(&moved[4], bitboard, ROTATE_CCW);
	}
	for (size_t i = 0; i < ARRAY_LENGTH(moved); i++) {
		walk_from(walk, moved[i]);
	}
}

/* Sparse or half full, and of any height up to the top. */
static struct bitboard random_well(struct rng *rng) {
	struct bitboard bitboard;
	uint64_t used = ROWS_BELOW(1 + rng_below(rng, WELL_SHOWN));
	uint32_t dense = rng_below(rng, 2) == 0 ? UINT32_MAX : 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		uint32_t cells = rng_next(rng);
		bitboard.columns[x] = cells & (rng_next(rng) | dense) & used;
	}
	return bitboard;
}

static void check_wells(bool heavy) {
	struct rng rng;
	rng_init(&rng, 1, heavy);
	int spins[SPIN_KINDS] = {0};
	for (int round = 0; round < WELLS; round++) {
		struct walk walk = {random_well(&rng), heavy};
		struct piece piece = piece_new(round % SYSTEMS, round % PIECE_KINDS);
		if (piece_fits(&piece, &walk.bitboard, 0, 0)) {
			walk_from(&walk, piece);
		}
		struct landings landings;
		(heavy ? move_generator_list_heavy : move_generator_list)(&walk.bitboard, piece,
									  &landings);
		assert_int_equal(landings.count, walk.count);
		bool listed[LANDINGS_MAX] = {0};
		for (int i = 0; i < landings.count; i++) {
			int index = find_result(&walk, &landings.pieces[i]);
			assert_in_range(index, 0, landings.count - 1);
			assert_false(listed[index]);
			listed[index] = true;
			assert_int_equal(piece_spin(&landings.pieces[i], &walk.bitboard),
					 walk.spins[index]);
			spins[walk.spins[index]]++;
		}
	}
	assert_true(spins[SPIN_MINI] > 50 && spins[SPIN_FULL] > 50);
}

TEST(it_finds_each_place_once_with_its_best_spin_in_every_rotation_system) {
	check_wells(false);
}

TEST(and_so_at_20g) {
	check_wells(true);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			it_finds_each_place_once_with_its_best_spin_in_every_rotation_system),
		cmocka_unit_test(and_so_at_20g),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
