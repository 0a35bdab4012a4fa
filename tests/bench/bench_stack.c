/* Stack's move generator, and how well its computer player plays. */
#include "support/bench.h"
#include "support/stack_table.h"

#define PLACEMENTS_AT_DEPTH_6 67002200
#define SOAK_PIECES 100000
#define SECOND_MS 1000
#define HOUR_MS 3600000
#define MATCHES 100
#define MARATHONS 20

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
}

static void play_alone(void) {
	struct match_config config = table_config_bots(STACK_MARATHON, "5", FIRST_SEED);
	table_start(&config);
	struct stack *game = table_game(0);
	while (!game->over && game->tally.pieces < SOAK_PIECES) {
		/* With its rows forgotten, the game stays at level 1. */
		game->tally.lines = 0;
		match_advance(&table, match_deadline(&table));
	}
	double pieces = game->tally.pieces;
	bench_row("Stack: level 5 alone at level 1 speed, pieces survived", "100000", "%.0f",
		  pieces);
	bench_row("Stack: level 5 alone, pieces a second", ">= 3", "%.2f",
		  pieces * SECOND_MS / (double)table.now);
	bench_row("Stack: level 5 alone, rows of attack a piece", ">= 0.5", "%.2f",
		  game->tally.attack / pieces);
}

/* The two take turns in the first seat, which acts first within a millisecond. */
static void play_level_below(int level) {
	int wins = 0;
	for (uint32_t i = 0; i < MATCHES; i++) {
		int seat = (int)i % 2;
		char levels[3];
		TEXT_SET(levels, "%d%d", level - seat, level - 1 + seat);
		struct match_config config = table_config_bots(STACK_CPU, levels, FIRST_SEED + i);
		table_start(&config);
		match_advance(&table, HOUR_MS);
		wins += match_result(&table, seat) == RESULT_WIN;
	}
	char figure[64];
	TEXT_SET(figure, "Stack: level %d against level %d, matches won", level, level - 1);
	bench_row(figure, ">= 80", "%d of %d", wins, MATCHES);
}

static void play_marathons(enum rule_set rules, int level) {
	uint32_t score = 0;
	uint32_t reached = 0;
	for (uint32_t i = 0; i < MARATHONS; i++) {
		struct match_config config = table_config_bots(
			STACK_MARATHON, (char[]){(char)('0' + level), 0}, FIRST_SEED + i);
		config.setup.rules = (uint8_t)rules;
		config.setup.parameters[STACK_PARAMETER_LEVEL] = 0;
		table_start(&config);
		match_advance(&table, HOUR_MS);
		score += table_game(0)->tally.score;
		reached += table_game(0)->level;
	}
	char figure[64];
	TEXT_SET(figure, "Stack: level %d under %s rules, mean score and last level", level,
		 stack_rule_names[rules]);
	bench_row(figure, "", "%u, %u", (unsigned)(score / MARATHONS),
		  (unsigned)(reached / MARATHONS));
}

int main(void) {
	count_placements();
	for (int level = 2; level <= GAME_BOT_LEVELS; level++) {
		play_level_below(level);
	}
	play_alone();
	for (int level = 1; level <= GAME_BOT_LEVELS; level++) {
		play_marathons(RULES_RETRO, level);
		play_marathons(RULES_MASTER, level);
	}
	return 0;
}
