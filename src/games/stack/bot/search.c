#include "search.h"

#include <string.h>

#include "baudcade/base/util.h"

#define WORTH_OF_LOSING (-1000000)

/* Of two equal futures the one that earns sooner is safer, so each earning shrinks by 1/this. */
#define PATIENCE 16

/* Past the second piece, a move that buries more cells than this is not worth judging. */
#define THOROUGH_DEPTH 2
#define BURIED_MAX 1

static struct beam *newest(struct search *search) {
	return &search->beams[search->depth % 2];
}

static bool same_future(const struct future *a, const struct future *b) {
	return a->spare == b->spare && memcmp(&a->pile, &b->pile, sizeof(a->pile)) == 0;
}

/* Two orders of the same moves lead to one future, which must take up only one place. */
static void keep_if_good(struct beam *beam, int width, const struct future *future) {
	if (beam->count == width && future->worth <= beam->futures[width - 1].worth) {
		return;
	}
	int leaving = 0;
	while (leaving < beam->count && !same_future(&beam->futures[leaving], future)) {
		leaving++;
	}
	if (leaving < beam->count && beam->futures[leaving].worth >= future->worth) {
		return;
	}
	beam->count += leaving == beam->count && beam->count < width;
	int place = MIN(leaving, width - 1);
	for (; place > 0 && beam->futures[place - 1].worth < future->worth; place--) {
		beam->futures[place] = beam->futures[place - 1];
	}
	beam->futures[place] = *future;
}

static void meet_garbage(struct future *future, const struct rules *rules,
			 const struct clear *clear) {
	if (rules->cancelling && clear->rows > 0) {
		future->waiting -= MIN(future->waiting, clear->attack);
		return;
	}
	uint8_t rows = MIN(future->waiting, rules->garbage_at_once);
	future->waiting -= rows;
	future->risen += rows;
}

/* The empty cells under a piece that is in the pile. */
static int cells_buried(const struct piece *piece, const struct pile *pile) {
	int buried = 0;
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		buried += pile_gap_below(pile, cell.x, cell.y);
	}
	return buried;
}

/* Returns false for a move that is not worth judging. */
static bool play(struct search *search, struct future *future, const struct piece *piece) {
	const struct rules *rules = &stack_rules[search->sight.rule_set];
	const struct taste *taste = search->skill.taste;
	struct clear clear = {.spin = (uint8_t)piece_spin(piece, &future->pile)};
	piece_add_to(piece, &future->pile);
	uint64_t full = pile_full_rows(&future->pile);
	if (full == 0 && search->depth > THOROUGH_DEPTH &&
	    cells_buried(piece, &future->pile) > BURIED_MAX) {
		return false;
	}
	clear.rows = (uint8_t)pile_remove_rows(&future->pile, full);
	int height = pile_height(&future->pile);
	clear.perfect = height == 0;
	rules_score(rules, &future->streak, &clear);
	meet_garbage(future, rules, &clear);

	int room = search->sight.room - future->risen;
	int32_t earned = judge_lock(taste, piece, &clear);
	future->earned += earned - earned * search->depth / PATIENCE;
	future->earned += height > room ? WORTH_OF_LOSING : 0;
	future->worth = future->earned + future->streak.difficult * taste->difficult +
			judge_pile(taste, &future->pile, room - future->waiting);
	if (search->skill.blur > 0) {
		future->worth += (int32_t)rng_below(&search->blur, search->skill.blur);
	}
	return true;
}

static void branch(struct search *search, const struct future *from,
		   const struct landings *landings, enum piece_kind spare) {
	for (int i = 0; i < landings->count; i++) {
		struct future future = *from;
		future.spare = (uint8_t)spare;
		if (search->depth == 1) {
			future.first = landings->pieces[i];
		}
		if (play(search, &future, &landings->pieces[i])) {
			keep_if_good(newest(search), search->skill.width, &future);
		}
	}
}

void search_begin(struct search *search, struct search_skill skill, const struct sight *sight) {
	search->skill = skill;
	search->sight = *sight;
	search->depth = 1;
	search->expanded = 0;
	search->beams[0].count = search->beams[1].count = 0;
}

void search_offer(struct search *search, const struct landings *landings, enum piece_kind spare) {
	const struct sight *sight = &search->sight;
	struct future now = {sight->pile, .streak = sight->streak, .waiting = sight->waiting};
	branch(search, &now, landings, spare);
}

/* Returns the number of positions tried. */
static int try_piece(struct search *search, const struct future *from, enum piece_kind kind,
		     enum piece_kind spare) {
	struct landings landings;
	reach_landings(&from->pile, kind, stack_rules[search->sight.rule_set].kicks, &landings);
	branch(search, from, &landings, spare);
	return landings.count;
}

static int expand(struct search *search, const struct future *from) {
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
			positions -= expand(search, &before->futures[search->expanded++]);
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

/* If no future gets as far as the last piece, the best of those that came nearest will do. */
struct piece search_choice(const struct search *search) {
	int depth = search->depth - (search->beams[search->depth % 2].count == 0);
	return search->beams[depth % 2].futures[0].first;
}
