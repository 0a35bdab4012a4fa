#include "network.h"

_Static_assert(FEATURES_HELD_MAX * 2 * NETWORK_ZERO <= UINT16_MAX, "no sum may carry");

/* Half of a row at a time is as much as stays in ARMv7's registers. */
static inline void add_rows(const struct network *network, const struct features *features,
			    union network_row *row) {
	for (size_t first = 0; first < ARRAY_LENGTH(row->words); first += 2) {
		network_words low = row->words[first];
		network_words high = row->words[first + 1];
		for (int i = 0; i < features->count; i++) {
			const network_words *words = network->inputs[features->held[i]].words;
			low += words[first];
			high += words[first + 1];
		}
		row->words[first] = low;
		row->words[first + 1] = high;
	}
}

void network_sum(const struct network *network, const struct features *features,
		 struct network_sum *sum) {
	*sum = (struct network_sum){.count = features->count};
	add_rows(network, features, &sum->row);
}

int32_t network_value(const struct network *network, const struct network_sum *shared,
		      const struct features *features) {
	union network_row row = shared->row;
	add_rows(network, features, &row);
	uint16_t zero = (uint16_t)((shared->count + features->count) * NETWORK_ZERO);
	int32_t value = 0;
	for (int i = 0; i < NETWORK_UNITS / 2; i++) {
		int16_t gain = (int16_t)(row.units[i] - zero);
		int16_t loss = (int16_t)(row.units[i + NETWORK_UNITS / 2] - zero);
		value += (int16_t)(MAX(gain, 0) - MAX(loss, 0));
	}
	return value;
}
