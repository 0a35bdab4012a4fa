#include "supply.h"

#include "baudcade/base/util.h"

enum piece_kind supply_draw(struct supply *supply, const struct rules *rules) {
	if (supply->listed_used < supply->listed_count) {
		return supply->listed[supply->listed_used++];
	}
	if (supply->bag == 0 || !rules->bags) {
		supply->bag = BIT(PIECE_KINDS) - 1;
	}
	uint32_t kind = rng_below(&supply->rng, PIECE_KINDS);
	while ((supply->bag & BIT(kind)) == 0) {
		kind = rng_below(&supply->rng, PIECE_KINDS);
	}
	supply->bag &= (uint8_t)~BIT(kind);
	return (enum piece_kind)kind;
}
