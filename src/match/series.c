#include "baudcade/match/series.h"

void series_add(struct series *series, const struct match *match) {
	for (int i = 0; i < match->config.seat_count; i++) {
		series->wins[i] += match_result(match, i) == RESULT_WIN;
	}
}

bool series_is_over(const struct series *series, const struct match *match) {
	bool over = match->config.seat_count == 1 || match->abandoned ||
		    match_config_is_coop(&match->config);
	for (int i = 0; i < match->config.seat_count; i++) {
		over |= series->wins[i] >= series->first_to;
	}
	return over;
}
