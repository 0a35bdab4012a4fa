#include "support/uneven_series.h"

#include "baudcade/match/lineup.h"
#include "baudcade/match/series.h"
#include "support/match_fixture.h"

static const struct match *play_round(struct lineup *lineup, bool automatic, uint32_t seed) {
	struct match_config config = match_fixture_config(lineup->game, seed, lineup->seats[0].rung,
							  lineup->seats[1].rung);
	for (int i = 0; i < lineup->count && automatic; i++) {
		config.setup.seats[i] = lineup_balanced(lineup, i);
	}
	struct match_fixture *fixture = match_fixture_begin(&config);
	while (!fixture->match.over) {
		match_fixture_wait(fixture, 1000);
	}
	lineup_count_round(lineup, &fixture->match);
	return &fixture->match;
}

int uneven_series_play(struct uneven_series terms) {
	struct lineup fresh = {terms.game};
	lineup_insert(&fresh, 0, "", terms.rung);
	lineup_insert(&fresh, 1, "", terms.rung + 2);
	struct lineup lineup = fresh;
	int rounds = 0, won = 0;
	do {
		struct series series = {(uint8_t)terms.first_to};
		const struct match *match;
		lineup = terms.rematches ? lineup : fresh;
		do {
			match = play_round(&lineup, terms.automatic, (uint32_t)++rounds);
			series_add(&series, match);
		} while (!series_is_over(&series, match));
		won += series.wins[0];
	} while (rounds < terms.rounds);
	return (100 * won + rounds / 2) / rounds;
}
