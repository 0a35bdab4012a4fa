/*
 * The processor time of Stack's move generator and top level. tests/boards/bench_armv7.py runs it
 * where a nanosecond is one ARMv7 instruction, and holds the figures to their bounds.
 */
#include "../../src/games/stack/bot/bot.h"
#include "support/bench.h"
#include "support/stack_table.h"

#define PIECES 200
#define FIRST_SEED 770000000

/* It makes for rough and high stacks, which have the most places to try. */
#define GARBAGE_ROWS 3
#define PIECES_BETWEEN_GARBAGE 6

static void count_placements(const char *queue) {
	int64_t start = bench_cpu_ns();
	uint64_t count = table_count_placements(queue);
	char figure[80];
	TEXT_SET(figure, "Stack: a placement of %s", queue);
	bench_row(figure, "", "%.0f ns", (double)(bench_cpu_ns() - start) / (double)count);
}

/* With all that the engine and the steering take. */
static int64_t play_piece(void) {
	struct stack *game = table_game(0);
	uint32_t pieces = game->tally.pieces;
	if (stack_rules_of(game)->garbage_at_once > 0 && pieces % PIECES_BETWEEN_GARBAGE == 0) {
		stack_game.attack(game, table.now, GARBAGE_ROWS, &(struct game_effects){0});
	}
	int64_t start = bench_cpu_ns();
	while (!table.over && game->tally.pieces == pieces) {
		match_advance(&table, match_deadline(&table));
	}
	return bench_cpu_ns() - start;
}

static void play_pieces(enum rule_set rules, int level) {
	struct match_config config = table_config_bots(STACK_MARATHON, "6", FIRST_SEED);
	config.setup.rules = (uint8_t)rules;
	config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
	int64_t sum = 0;
	int64_t most = 0;
	for (int i = 0; i < PIECES; i++) {
		if (i == 0 || table.over) {
			config.setup.seed++;
			table_start(&config);
		}
		int64_t ns = play_piece();
		sum += ns;
		most = MAX(most, ns);
	}
	char figure[80];
	TEXT_SET(figure, "Stack: a piece of level 6, %s at level %d, mean and most",
		 stack_rule_names[rules], level);
	bench_row(figure, "", "%lld, %lld ns", (long long)(sum / PIECES), (long long)most);
}

int main(void) {
	count_placements("IOLJS");
	count_placements("SZTLT");
	play_pieces(RULES_MODERN, 1);
	play_pieces(RULES_MODERN, 20);
	play_pieces(RULES_LEAGUE, 1);
	play_pieces(RULES_CLASSIC, 1);
	play_pieces(RULES_RETRO, 18);
	play_pieces(RULES_RETRO, 29);
	play_pieces(RULES_MASTER, 0);
	play_pieces(RULES_MASTER, 500);
	size_t bytes = sizeof(struct stack_bot) + sizeof(network_trained);
	bench_row("Stack: memory of level 6, with its network", "at most 2048 kB", "%zu kB",
		  bytes / 1024);
	bench_require(bytes <= 2048 * 1024);
	return 0;
}
