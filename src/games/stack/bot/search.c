#include "search.h"

#include <string.h>

#include "baudcade/base/util.h"

#define STREAM_NOISE 2

/* Of two equal nodes the one that earns sooner is safer, so each earning shrinks by 1/this. */
#define PATIENCE 16

/* Past the second piece, a move that buries more cells than this is not worth evaluating. */
#define THOROUGH_DEPTH 2
#define BURIED_MAX 1

/* The columns in which pieces appear. */
#define SPAWN_LEFT 3
#define SPAWN_RIGHT 6

/* Where the beam of a depth starts, in the ranks and in the nodes. */
static int beam_start(const struct search *search, int depth) {
	return (depth - 1) * search->skill.width;
}

static const struct node *node_at(const struct search *search, int depth, int index) {
	return &search->nodes[beam_start(search, depth) + index];
}

static const struct rank *ranks_at(const struct search *search, int depth) {
	return &search->ranks[beam_start(search, depth)];
}

static int last_depth(const struct search *search) {
	return MIN(search->skill.depth, search->sight.queue_length + 1);
}

static uint32_t key_of(const struct node *node) {
	uint32_t key = node->spare + 1U;
#pragma GCC unroll 10
	for (int x = 0; x < WELL_WIDTH; x++) {
		key = (key ^ key >> 15) * 0x9e3779b1 + (uint32_t)node->bitboard.columns[x];
	}
	return key;
}

/* Two orders of the same moves lead to one node, which must take up only one place. */
static void keep_if_good(struct search *search, const struct node *node, bool planned) {
	struct rank *ranks = &search->ranks[beam_start(search, search->depth)];
	int *count = &search->counts[search->depth - 1];
	int width = search->skill.width;
	int32_t score = node->score;
	if (*count > 0 && planned && key_of(node) == search->plan[search->depth]) {
		score = MAX(score, ranks[0].score);
	}
	if ((*count == width && score <= ranks[width - 1].score) ||
	    (*count > 0 && search->skill.margin > 0 &&
	     score < ranks[0].score - search->skill.margin)) {
		return;
	}
	uint32_t key = key_of(node);
	int leaving = 0;
	while (leaving < *count && ranks[leaving].key != key) {
		leaving++;
	}
	if (leaving < *count && ranks[leaving].score >= score) {
		return;
	}
	if (leaving == *count && *count < width) {
		ranks[(*count)++].node = leaving;
	}
	int place = MIN(leaving, width - 1);
	struct rank rank = {score, key, ranks[place].node};
	for (; place > 0 && ranks[place - 1].score < score; place--) {
		ranks[place] = ranks[place - 1];
	}
	ranks[place] = rank;
	search->nodes[beam_start(search, search->depth) + rank.node] = *node;
}

/* Returns the rows that go to the opponent. */
static int meet_garbage(const struct search *search, struct node *node, const struct clear *clear) {
	const struct rules *rules = &stack_rules[search->sight.rule_set];
	if (rules_have(rules, WITH_CANCELLING) && clear->rows > 0) {
		int cancelled = MIN(node->waiting, clear->attack);
		node->waiting = (uint8_t)(node->waiting - cancelled);
		return clear->attack - cancelled;
	}
	int ready = node->waiting - (search->depth == 1 ? search->sight.late : 0);
	int rows = MIN(ready, rules->garbage_at_once);
	if (rows > 0) {
		node->waiting = (uint8_t)(node->waiting - rows);
		node->risen = (uint8_t)(node->risen + rows);
		for (int x = 0; x < WELL_WIDTH; x++) {
			node->bitboard.columns[x] = ~(~node->bitboard.columns[x] << rows);
		}
	}
	return clear->attack;
}

/* The empty cells under a piece that is in the stack. */
static int cells_buried(const struct piece *piece, const struct bitboard *bitboard) {
	const struct offset *cells = piece_cells(piece);
	int buried = 0;
#pragma GCC unroll 4
	for (int i = 0; i < PIECE_CELLS; i++) {
		/* With a floor under it, and moved up until the cell has just left the word. */
		uint32_t below = ((uint32_t)bitboard->columns[piece->x + cells[i].x] << 1 | 1)
				 << (31 - piece->y - cells[i].y);
		buried += __builtin_clz(below);
	}
	return buried;
}

/* The stack may pass the top at the sides, but not where the next piece has to appear. */
static bool tops_out(const struct search *search, const struct node *node) {
	uint64_t middle = 0;
	for (int x = SPAWN_LEFT; x <= SPAWN_RIGHT; x++) {
		middle |= node->bitboard.columns[x];
	}
	return middle >= ROW_BIT(WELL_SHOWN) ||
	       (node->move.y >= WELL_SHOWN - BOX_OVERHANG &&
		rules_have(&stack_rules[search->sight.rule_set], WITH_LOCK_OUT) &&
		piece_bottom(&node->move) >= WELL_SHOWN);
}

static void judge_by_network(const struct search *search, struct node *node, int32_t earned,
			     const struct network_sum *pieces) {
	node->earned += node->earned / SEARCH_HORIZON + earned;
	node->lost = tops_out(search, node);
	if (node->lost) {
		node->score = node->earned + SEARCH_LOST;
		return;
	}
	struct features features;
	features.count = 0;
	features_add_node(&features, &search->sight, node);
	int32_t value = network_value(search->skill.network, pieces, &features);
	node->score = node->earned + value * SEARCH_ROW / NETWORK_ONE;
}

static void judge_by_weights(const struct search *search, struct node *node, int32_t earned) {
	int room = search->sight.room;
	node->earned += earned - earned * search->depth / PATIENCE;
	node->earned += bitboard_height(&node->bitboard) > room ? SEARCH_LOST : 0;
	node->score = node->earned +
		      evaluate_stack(search->skill.weights, &node->bitboard, room - node->waiting);
}

/* Makes the node's move. Returns false for one that is not worth evaluating. */
static bool play(struct search *search, struct node *node, const struct network_sum *pieces) {
	const struct weights *weights = search->skill.weights;
	const struct piece *piece = &node->move;
	struct clear clear = {.spin = (uint8_t)piece_spin(piece, &node->bitboard),
			      .boost = search->sight.boost};
	piece_add_to(piece, &node->bitboard);
	uint64_t full = bitboard_full_rows(&node->bitboard) >> node->risen << node->risen;
	if (full != 0) {
		clear.rows = (uint8_t)bitboard_remove_rows(&node->bitboard, full);
		clear.perfect = bitboard_height(&node->bitboard) == 0;
	} else if (search->depth > THOROUGH_DEPTH &&
		   cells_buried(piece, &node->bitboard) > BURIED_MAX) {
		return false;
	}
	rules_score(&stack_rules[search->sight.rule_set], &node->chain, &clear);
	int32_t earned = evaluate_lock(weights, piece, &clear) - node->risen * weights->landing;
	int sent = meet_garbage(search, node, &clear);
	if (sent > 0) {
		earned += evaluate_sending(weights, sent, search->sight.burden + node->sent);
		node->sent = (uint8_t)MIN(node->sent + sent, UINT8_MAX);
	}
	if (search->skill.network != NULL) {
		judge_by_network(search, node, earned, pieces);
	} else {
		judge_by_weights(search, node, earned);
	}
	node->score += (node->chain.back_to_back > 0) * weights->back_to_back;
	if (search->skill.noise > 0) {
		node->score += (int32_t)rng_below(&search->noise, search->skill.noise);
	}
	return true;
}

static void branch(struct search *search, const struct node *from, int parent,
		   const struct landings *landings, enum piece_kind spare) {
	struct network_sum pieces;
	bool planned = false;
	if (search->skill.network != NULL) {
		struct features features = {0};
		features_add_pieces(&features, &search->sight, search->depth, spare);
		network_sum(search->skill.network, &features, &pieces);
		planned = search->depth < last_depth(search) &&
			  key_of(from) == search->plan[search->depth - 1];
	}
	for (int i = 0; i < landings->count; i++) {
		struct node node = *from;
		node.move = landings->pieces[i];
		node.spare = (uint8_t)spare;
		node.parent = (uint8_t)parent;
		if (play(search, &node, &pieces)) {
			keep_if_good(search, &node, planned);
		}
	}
}

/* Returns the number of positions tried. */
static int try_piece(struct search *search, const struct node *from, int parent,
		     enum piece_kind kind, enum piece_kind spare) {
	struct landings landings;
	int steps = 0; /* of the pathfinder, each about as much work as a position */
	struct piece piece = piece_new(stack_rules[search->sight.rule_set].rotation_system, kind);
	if (search->pathfinder != NULL && search->guessed == 0) {
		pathfinder_new_landings(search->pathfinder, &from->bitboard, piece, search->limits,
					&landings);
		steps = search->skill.guesses ? search->pathfinder->count : 0;
	} else if (search->sight.heavy) {
		move_generator_list_heavy(&from->bitboard, piece, &landings);
	} else {
		move_generator_list(&from->bitboard, piece, &landings);
	}
	branch(search, from, parent, &landings, spare);
	return landings.count + steps;
}

static int expand(struct search *search, const struct node *from, int parent,
		  enum piece_kind kind) {
	int positions = try_piece(search, from, parent, kind, from->spare);
	if (from->spare != PIECE_NONE && from->spare != kind) {
		positions += try_piece(search, from, parent, from->spare, kind);
	}
	return positions;
}

void search_init(struct search *search, uint32_t seed) {
	rng_init(&search->noise, seed, STREAM_NOISE);
	memset(search->plan, 0, sizeof(search->plan));
}

void search_begin(struct search *search, struct search_skill skill, const struct sight *sight) {
	search->skill = skill;
	search->sight = *sight;
	search->pathfinder = NULL;
	search->depth = 1;
	search->expanded = search->tried = search->guessed = search->guesses_score = 0;
	memset(search->counts, 0, sizeof(search->counts));
}

static struct node root_of(const struct sight *sight, enum piece_kind spare) {
	return (struct node){sight->bitboard, .chain = sight->chain, .spare = (uint8_t)spare,
			     .waiting = sight->waiting};
}

void search_offer(struct search *search, const struct landings *landings, enum piece_kind spare) {
	struct node root = root_of(&search->sight, spare);
	branch(search, &root, 0, landings, spare);
}

void search_offer_all(struct search *search, enum piece_kind kind, enum piece_kind spare) {
	struct node root = root_of(&search->sight, spare);
	expand(search, &root, 0, kind);
}

/* If no node gets as far as the last piece, the best of those that came nearest will do. */
static int depth_reached(const struct search *search) {
	return search->depth - (search->counts[search->depth - 1] == 0);
}

const struct node *search_outcome(const struct search *search) {
	int depth = depth_reached(search);
	return depth > 0 ? node_at(search, depth, ranks_at(search, depth)[0].node) : NULL;
}

static void note_plan(struct search *search) {
	memset(search->plan, 0, sizeof(search->plan));
	const struct node *node = search_outcome(search);
	for (int depth = depth_reached(search); depth > 0; depth--) {
		search->plan[depth - 1] = key_of(node);
		node = depth > 1 ? node_at(search, depth - 1, node->parent) : NULL;
	}
}

/* The next node of the depth before that is worth playing on, or NULL. */
static const struct rank *next_parent(const struct search *search) {
	if (search->depth == 1 || search->expanded == search->counts[search->depth - 2] ||
	    search->tried >= DEPTH_POSITIONS_MAX) {
		return NULL;
	}
	const struct rank *ranks = ranks_at(search, search->depth - 1);
	const struct rank *rank = &ranks[search->expanded];
	bool behind = search->skill.margin > 0 && rank->score < ranks->score - search->skill.margin;
	return behind || node_at(search, search->depth - 1, rank->node)->lost ? NULL : rank;
}

/* Tries one more kind after one of the last nodes. The first rank stays the best of those done. */
static int guess(struct search *search) {
	int start = beam_start(search, search->depth);
	struct rank *rank = &search->ranks[start + search->guessed / PIECE_KINDS];
	struct node *node = &search->nodes[start + rank->node];
	enum piece_kind kind = (enum piece_kind)(search->guessed++ % PIECE_KINDS);

	search->counts[search->depth++] = 0;
	int positions = expand(search, node, rank->node, kind);
	bool moves = search->counts[search->depth - 1] > 0;
	search->guesses_score += moves ? ranks_at(search, search->depth)->score : 2 * SEARCH_LOST;
	search->depth--;

	if (kind == PIECE_KINDS - 1) {
		node->score = rank->score = search->guesses_score / PIECE_KINDS;
		search->guesses_score = 0;
		if (rank->score > search->ranks[start].score) {
			search->ranks[start] = *rank;
		}
	}
	return positions;
}

bool search_continue(struct search *search, int positions) {
	while (positions > 0) {
		const struct rank *rank = next_parent(search);
		if (rank != NULL) {
			search->expanded++;
			int tried = expand(search, node_at(search, search->depth - 1, rank->node),
					   rank->node, search->sight.queue[search->depth - 2]);
			search->tried += tried;
			positions -= tried;
		} else if (search->depth < last_depth(search) &&
			   search->counts[search->depth - 1] > 0) {
			search->depth++;
			search->expanded = search->tried = 0;
		} else if (search->skill.guesses && search->depth < SEARCH_DEPTH_MAX &&
			   search->guessed < search->counts[search->depth - 1] * PIECE_KINDS) {
			positions -= guess(search);
		} else {
			note_plan(search);
			return true;
		}
	}
	return false;
}

struct piece search_choice(const struct search *search) {
	const struct node *node = search_outcome(search);
	for (int depth = depth_reached(search); depth > 1; depth--) {
		node = node_at(search, depth - 1, node->parent);
	}
	return node->move;
}

int32_t search_value(const struct search *search) {
	return search_outcome(search)->score;
}
