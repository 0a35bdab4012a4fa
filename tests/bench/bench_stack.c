/* Stack's move generator, and how well its computer player plays. */
#include "baudcade/games/rivals.h"
#include "support/bench.h"
#include "support/stack_table.h"

#define PLACEMENTS_AT_DEPTH_6 67002200
#define SOAK_PIECES 50000
#define SOAK_PIECES_AT_THE_TOP 20000
#define SECOND_MS 1000
#define HOUR_MS 3600000
#define MATCHES 100
#define FEW_MATCHES 20
#define MARATHONS 10

/* By then pieces fall at 20G, where two good players can hold each other off for an hour. */
#define MATCH_MS_MAX 600000

/* No seed from here on had a part in choosing the computer player's weights. */
#define FIRST_SEED 770000000

static void count_placements(void) {
	int64_t start = bench_cpu_ns();
	uint64_t count = table_count_placements("IOLJSZ");
	double seconds = (double)(bench_cpu_ns() - start) / 1e9;
	char goal[24];
	TEXT_SET(goal, "%d", PLACEMENTS_AT_DEPTH_6);
	bench_row("Stack: placements of IOLJSZ", goal, "%llu in %.1f s", (unsigned long long)count,
		  seconds);
	bench_require(count == PLACEMENTS_AT_DEPTH_6);
}

static struct match_config config_of(int mode, enum rule_set rules, uint32_t seed, int rung,
				     int rival) {
	struct match_config config = table_config_bots(mode, rival > 0 ? "11" : "1", seed);
	config.setup.rules = (uint8_t)rules;
	config.seats[0].rung = (uint8_t)rung;
	config.seats[1].rung = (uint8_t)rival;
	return config;
}

static void play_alone(int rung, enum rule_set rules, int level, uint32_t pieces) {
	struct match_config config = config_of(STACK_MARATHON, rules, FIRST_SEED, rung, 0);
	config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
	table_start(&config);
	struct stack *game = table_game(0);
	int64_t start = bench_cpu_ns();
	while (!game->over && game->tally.pieces < pieces) {
		/* With its rows forgotten, the game stays at its first level. */
		game->tally.lines = 0;
		match_advance(&table, match_deadline(&table));
	}
	double placed = game->tally.pieces;
	char figure[80];
	TEXT_SET(figure, "Stack: level %s alone, %s at level %d: pieces", rival_at(rung)->level,
		 stack_rule_names[rules], level);
	char goal[16];
	TEXT_SET(goal, "%u", (unsigned)pieces);
	bench_row(figure, goal, "%.0f", placed);
	bench_require(!game->over);
	bench_row("Stack: the same, pieces a second, attack and CPU a piece", "",
		  "%.2f, %.2f, %.2f ms", placed * SECOND_MS / (double)table.now,
		  game->tally.attack / placed, (double)(bench_cpu_ns() - start) / 1e6 / placed);
}

struct series {
	int wins, losses;
	double attack_a_minute;
};

/* The two take turns in the first seat, which acts first within a millisecond. */
static struct series play_series(enum rule_set rules, int level, int rung, int rival, int matches) {
	struct series series = {0};
	double attack = 0;
	double minutes = 0;
	for (int i = 0; i < matches; i++) {
		int seat = i % 2;
		struct match_config config =
			config_of(STACK_CPU, rules, FIRST_SEED + (uint32_t)i,
				  seat == 0 ? rung : rival, seat == 0 ? rival : rung);
		config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
		table_start(&config);
		match_advance(&table, MATCH_MS_MAX);
		series.wins += match_result(&table, seat) == RESULT_WIN;
		series.losses += match_result(&table, seat) == RESULT_LOSS;
		attack += table_game(seat)->tally.attack;
		minutes += (double)table_game(seat)->last.at / (60 * SECOND_MS);
	}
	series.attack_a_minute = attack / minutes;
	return series;
}

static void play_rung_below(int rung) {
	struct series series = play_series(RULES_MODERN, 1, rung, rung - 1, MATCHES);
	char figure[80];
	TEXT_SET(figure, "Stack: level %s against %s, won, lost and attack a minute",
		 rival_at(rung)->level, rival_at(rung - 1)->level);
	bench_row(figure, "65 to 95% won", "%d, %d, %.0f", series.wins, series.losses,
		  series.attack_a_minute);
	bench_require(series.wins * 100 >= 65 * MATCHES && series.wins * 100 <= 95 * MATCHES);
}

static void play_level_5(enum rule_set rules, int level) {
	struct series series = play_series(rules, level, GAME_RUNGS, GAME_RUNG(5), FEW_MATCHES);
	char figure[80];
	TEXT_SET(figure, "Stack: level 6 against 5, %s at level %d, won and lost",
		 stack_rule_names[rules], level);
	bench_row(figure, "more won", "%d, %d of %d", series.wins, series.losses, FEW_MATCHES);
	bench_require(series.wins > series.losses);
}

static void play_marathons(enum rule_set rules, int rung) {
	uint64_t score = 0;
	uint32_t reached = 0;
	for (uint32_t i = 0; i < MARATHONS; i++) {
		struct match_config config =
			config_of(STACK_MARATHON, rules, FIRST_SEED + i, rung, 0);
		config.setup.parameters[STACK_PARAMETER_LEVEL] = 0;
		table_start(&config);
		match_advance(&table, HOUR_MS / 3);
		score += table_game(0)->tally.score;
		reached += table_game(0)->level;
	}
	char figure[80];
	TEXT_SET(figure, "Stack: level %s under %s rules, mean score and last level",
		 rival_at(rung)->level, stack_rule_names[rules]);
	bench_row(figure, "", "%u, %u", (unsigned)(score / MARATHONS),
		  (unsigned)(reached / MARATHONS));
}

int main(void) {
	count_placements();
	for (int rung = 2; rung <= GAME_RUNGS; rung++) {
		play_rung_below(rung);
	}
	play_level_5(RULES_MODERN, 20);
	play_level_5(RULES_LEAGUE, 1);
	play_level_5(RULES_CLASSIC, 1);
	play_level_5(RULES_RETRO, 18);
	play_level_5(RULES_MASTER, 0);
	play_alone(GAME_RUNG(5), RULES_MODERN, 1, SOAK_PIECES);
	play_alone(GAME_RUNGS, RULES_MODERN, 1, SOAK_PIECES_AT_THE_TOP);
	play_alone(GAME_RUNGS, RULES_MODERN, 20, SOAK_PIECES_AT_THE_TOP / 4);
	play_alone(GAME_RUNGS, RULES_LEAGUE, 1, SOAK_PIECES_AT_THE_TOP / 4);
	play_alone(GAME_RUNGS, RULES_CLASSIC, 1, SOAK_PIECES_AT_THE_TOP / 4);
	for (int rung = 1; rung <= GAME_RUNGS; rung += 2) {
		play_marathons(RULES_RETRO, rung);
		play_marathons(RULES_MASTER, rung);
	}
	return 0;
}
