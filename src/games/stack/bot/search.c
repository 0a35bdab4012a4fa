#include "search.h"

#include <string.h>

#include "baudcade/base/util.h"

#define SCORE_OF_LOSING (-1000000)

/* Of two equal nodes the one that earns sooner is safer, so each earning shrinks by 1/this. */
#define PATIENCE 16

/* Past the second piece, a move that buries more cells than this is not worth evaluating. */
#define THOROUGH_DEPTH 2
#define BURIED_MAX 1

static struct beam *newest(struct search *search) {
	return &search->beams[search->depth % 2];
}

static bool same_node(const struct node *a, const struct node *b) {
	return a->spare == b->spare && memcmp(&a->bitboard, &b->bitboard, sizeof(a->bitboard)) == 0;
}

/* Two orders of the same moves lead to one node, which must take up only one place. */
static void keep_if_good(struct beam *beam, int width, const struct node *node) {
	if (beam->count == width && node->score <= beam->nodes[width - 1].score) {
		return;
	}
	int leaving = 0;
	while (leaving < beam->count && !same_node(&beam->nodes[leaving], node)) {
		leaving++;
	}
	if (leaving < beam->count && beam->nodes[leaving].score >= node->score) {
		return;
	}
	beam->count += leaving == beam->count && beam->count < width;
	int place = MIN(leaving, width - 1);
	for (; place > 0 && beam->nodes[place - 1].score < node->score; place--) {
		beam->nodes[place] = beam->nodes[place - 1];
	}
	beam->nodes[place] = *node;
}

static void meet_garbage(struct node *node, const struct rules *rules, const struct clear *clear) {
	if (rules_have(rules, WITH_CANCELLING) && clear->rows > 0) {
		node->waiting -= MIN(node->waiting, clear->attack);
		return;
	}
	uint8_t rows = MIN(node->waiting, rules->garbage_at_once);
	node->waiting -= rows;
	node->risen += rows;
}

/* The empty cells under a piece that is in the stack. */
static int cells_buried(const struct piece *piece, const struct bitboard *bitboard) {
	int buried = 0;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		buried += bitboard_gap_below(bitboard, cell.x, cell.y);
	}
	return buried;
}

/* Returns false for a move that is not worth evaluating. */
static bool play(struct search *search, struct node *node, const struct piece *piece) {
	const struct rules *rules = &stack_rules[search->sight.rule_set];
	const struct weights *weights = search->skill.weights;
	struct clear clear = {.spin = (uint8_t)piece_spin(piece, &node->bitboard)};
	piece_add_to(piece, &node->bitboard);
	uint64_t full = bitboard_full_rows(&node->bitboard);
	if (full == 0 && search->depth > THOROUGH_DEPTH &&
	    cells_buried(piece, &node->bitboard) > BURIED_MAX) {
		return false;
	}
	clear.rows = (uint8_t)bitboard_remove_rows(&node->bitboard, full);
	int height = bitboard_height(&node->bitboard);
	clear.perfect = height == 0;
	rules_score(rules, &node->chain, &clear);
	meet_garbage(node, rules, &clear);

	int room = search->sight.room - node->risen;
	int32_t earned = evaluate_lock(weights, piece, &clear);
	node->earned += earned - earned * search->depth / PATIENCE;
	node->earned += height > room ? SCORE_OF_LOSING : 0;
	node->score = node->earned + (node->chain.back_to_back > 0) * weights->back_to_back +
		      evaluate_stack(weights, &node->bitboard, room - node->waiting);
	if (search->skill.noise > 0) {
		node->score += (int32_t)rng_below(&search->noise, search->skill.noise);
	}
	return true;
}

static void branch(struct search *search, const struct node *from, const struct landings *landings,
		   enum piece_kind spare) {
	for (int i = 0; i < landings->count; i++) {
		struct node node = *from;
		node.spare = (uint8_t)spare;
		if (search->depth == 1) {
			node.first = landings->pieces[i];
		}
		if (play(search, &node, &landings->pieces[i])) {
			keep_if_good(newest(search), search->skill.width, &node);
		}
	}
}

void search_begin(struct search *search, struct search_skill skill, const struct sight *sight) {
	search->skill = skill;
	search->sight = *sight;
	search->pathfinder = NULL;
	search->depth = 1;
	search->expanded = 0;
	search->beams[0].count = search->beams[1].count = 0;
}

void search_offer(struct search *search, const struct landings *landings, enum piece_kind spare) {
	const struct sight *sight = &search->sight;
	struct node now = {sight->bitboard, .chain = sight->chain, .waiting = sight->waiting};
	branch(search, &now, landings, spare);
}

/* Returns the number of positions tried. */
static int try_piece(struct search *search, const struct node *from, enum piece_kind kind,
		     enum piece_kind spare) {
	struct landings landings;
	struct piece piece = piece_new(stack_rules[search->sight.rule_set].rotation_system, kind);
	if (search->pathfinder == NULL) {
		move_generator_list(&from->bitboard, piece, &landings);
	} else {
		pathfinder_new_landings(search->pathfinder, &from->bitboard, piece, search->limits,
					&landings);
	}
	branch(search, from, &landings, spare);
	return landings.count;
}

static int expand(struct search *search, const struct node *from) {
	enum piece_kind kind = search->sight.queue[search->depth - 2];
	int positions = try_piece(search, from, kind, from->spare);
	if (from->spare != PIECE_NONE && from->spare != kind) {
		positions += try_piece(search, from, from->spare, kind);
	}
	return positions;
}

bool search_continue(struct search *search, int positions) {
	int last_depth = MIN(search->skill.depth, search->sight.queue_length + 1);
	while (positions > 0) {
		const struct beam *before = &search->beams[(search->depth - 1) % 2];
		if (search->expanded < before->count) {
			positions -= expand(search, &before->nodes[search->expanded++]);
		} else if (search->depth < last_depth && newest(search)->count > 0) {
			search->depth++;
			search->expanded = 0;
			newest(search)->count = 0;
		} else {
			return true;
		}
	}
	return false;
}

/* If no node gets as far as the last piece, the best of those that came nearest will do. */
struct piece search_choice(const struct search *search) {
	int depth = search->depth - (search->beams[search->depth % 2].count == 0);
	return search->beams[depth % 2].nodes[0].first;
}
