/* The computer player. The benchmark has the long runs. */
#include <stdlib.h>

#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static void play(struct match_config config, int64_t ms) {
	table_start(&config);
	match_advance(&table, ms);
}

TEST(each_rung_keeps_the_pace_that_it_shows_under_rules_without_delays) {
	for (int i = 0; i < GAME_RUNGS * RULE_SETS; i++) {
		int rung = 1 + i / RULE_SETS;
		if (stack_rules[i % RULE_SETS].frames != NULL) {
			continue;
		}
		struct match_config config = table_config_bots(STACK_MARATHON, "1", 1);
		config.seats[0].rung = (uint8_t)rung;
		config.setup.rules = (uint8_t)(i % RULE_SETS);
		play(config, 10100);
		long shown = (long)(10 * strtod(stack_game.bot.manner(rung).pace, NULL) + 0.5);
		assert_in_range(GAME->tally.pieces, shown - 1, shown);
		assert_in_range(bitboard_height(&GAME->well.bitboard), 0, 13);
	}
}

TEST(whole_levels_have_the_pace_of_the_first_release) {
	static const char *const paces[] = {"0.5 ", "1.0 ", "1.5 ", "2.0 ", "3.1 "};
	for (int level = 1; level <= (int)ARRAY_LENGTH(paces); level++) {
		assert_memory_equal(stack_game.bot.manner(GAME_RUNG(level)).pace, paces[level - 1],
				    4);
	}
}

TEST(it_builds_quads_and_t_spins) {
	play(table_config_bots(STACK_MARATHON, "5", 1), 25000);
	assert_true(GAME->tally.quads > 0 && GAME->tally.spins > 2);
	assert_true(GAME->tally.attack * 2 >= GAME->tally.pieces);
}

TEST(no_handling_setting_changes_where_it_puts_a_piece) {
	static const int32_t extremes[][3] = {{0, 0, 0}, {1000, 1000, 1000}, {1, 1, 1}};
	struct match_config config = table_config_bots(STACK_MARATHON, "3", 1);
	play(config, 20300);
	struct bitboard usual = GAME->well.bitboard;
	for (size_t i = 0; i < ARRAY_LENGTH(extremes); i++) {
		memcpy(config.setup.parameters, extremes[i], sizeof(extremes[i]));
		play(config, 20300);
		assert_memory_equal(&GAME->well.bitboard, &usual, sizeof(usual));
	}
}

TEST(it_spins_with_any_soft_drop) {
	struct match_config config = table_config_bots(STACK_MARATHON, "4", 1);
	for (int ms = 0; ms <= 1000; ms += 1000) {
		config.setup.parameters[STACK_PARAMETER_SOFT_DROP] = ms;
		play(config, 30000);
		assert_true(GAME->tally.spins > 0);
	}
}

TEST(it_plays_on_at_the_fastest_fall) {
	struct match_config config = table_config_bots(STACK_MARATHON, "4", 1);
	config.setup.parameters[STACK_PARAMETER_LEVEL] = 20;
	play(config, 60000);
	assert_false(GAME->over);
}

TEST(under_classic_rules_it_never_waits_for_an_i) {
	struct match_config config = table_config_bots(STACK_MARATHON, "2", 1);
	config.setup.rules = RULES_CLASSIC;
	struct text queue = TEXT_IN(config.setup.position);
	struct rng rng;
	rng_init(&rng, 1, 0);
	text_add(&queue, "queue ");
	for (int i = 0; i < 300; i++) {
		text_add(&queue, "%c", "OTSZJL"[rng_below(&rng, 6)]);
	}
	play(config, 0);
	while (GAME->tally.lines < 70) {
		assert_in_range(bitboard_height(&GAME->well.bitboard), 0, 11);
		match_advance(&table, match_deadline(&table));
	}
}

TEST(level_6_attacks_hard_under_both_rules_with_spins_and_at_20g) {
	static const int games[][2] = {{RULES_MODERN, 1}, {RULES_LEAGUE, 1}, {RULES_MODERN, 20}};
	for (size_t i = 0; i < ARRAY_LENGTH(games); i++) {
		struct match_config config = table_config_bots(STACK_MARATHON, "6", 1);
		config.setup.rules = (uint8_t)games[i][0];
		config.setup.parameters[STACK_PARAMETER_LEVEL] = games[i][1];
		play(config, 15000);
		assert_false(GAME->over);
		assert_in_range(GAME->tally.pieces, 45, 54);
		assert_true(GAME->tally.spins > 1 && GAME->tally.attack * 3 >= GAME->tally.pieces);
	}
}

TEST(level_6_plays_on_at_the_top_speed_of_the_rules_in_frames) {
	static const int games[][2] = {{RULES_RETRO, 29}, {RULES_MASTER, 500}};
	for (size_t i = 0; i < ARRAY_LENGTH(games); i++) {
		struct match_config config = table_config_bots(STACK_MARATHON, "6", 1);
		config.setup.rules = (uint8_t)games[i][0];
		config.setup.parameters[STACK_PARAMETER_LEVEL] = games[i][1];
		play(config, 40000);
		assert_false(GAME->over);
		assert_true(GAME->tally.lines >= 8);
	}
}

TEST(it_digs_out_of_garbage) {
	play(table_config_bots(STACK_MARATHON, "5", 1), 0);
	table_play("<4 <4 <3 <2 12000");
	assert_false(GAME->over);
	assert_true(well_garbage_rows(&GAME->well) <= 2);
}

TEST(the_same_seed_gives_the_same_match_whatever_its_memory_held) {
	struct match_config config = table_config_bots(STACK_CPU, "16", 9);
	play(config, 15000);
	uint32_t checksums[] = {match_checksum(&table, 0), match_checksum(&table, 1)};
	memset(table.players[0].bot, 0xa5, stack_game.bot.size);
	memset(table.players[1].bot, 0xa5, stack_game.bot.size);
	play(config, 15000);
	assert_int_equal(match_checksum(&table, 0), checksums[0]);
	assert_int_equal(match_checksum(&table, 1), checksums[1]);
}

/* Classic shows one piece ahead, although the engine has drawn five. */
TEST(it_does_not_see_past_the_preview) {
	static const char *const queues[] = {"queue SZLTIIIII", "queue SZLTOOOOO",
					     "queue SZLTSSSSS"};
	struct bitboard piles[ARRAY_LENGTH(queues)];
	for (size_t i = 0; i < ARRAY_LENGTH(queues); i++) {
		struct match_config config = table_config_bots(STACK_MARATHON, "5", 1);
		config.setup.rules = RULES_CLASSIC;
		TEXT_SET(config.setup.position, "%s", queues[i]);
		play(config, 1000);
		assert_int_equal(GAME->tally.pieces, 3);
		piles[i] = GAME->well.bitboard;
		assert_memory_equal(&piles[i], &piles[0], sizeof(piles[0]));
	}
}

TEST(two_of_one_level_soon_part_ways) {
	static const char *const pairs[] = {"11", "22", "33", "44", "55", "66"};
	for (size_t i = 0; i < ARRAY_LENGTH(pairs) * RULE_SETS; i++) {
		struct match_config config = table_config_bots(STACK_CPU, pairs[i / RULE_SETS], 1);
		config.setup.rules = (uint8_t)(i % RULE_SETS);
		play(config, 0);
		while (match_checksum(&table, 0) == match_checksum(&table, 1)) {
			assert_in_range(GAME->tally.pieces, 0, 40);
			match_advance(&table, table.now + 500);
		}
	}
}

TEST(a_higher_level_wins) {
	static const char *const pairs[] = {"21", "32", "43"};
	for (size_t i = 0; i < ARRAY_LENGTH(pairs); i++) {
		int wins = 0;
		for (uint32_t seed = 0; seed < 3; seed++) {
			play(table_config_bots(STACK_CPU, pairs[i], seed), 600000);
			wins += match_result(&table, 0) == RESULT_WIN;
		}
		assert_in_range(wins, 2, 3);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_rung_keeps_the_pace_that_it_shows_under_rules_without_delays),
		cmocka_unit_test(whole_levels_have_the_pace_of_the_first_release),
		cmocka_unit_test(it_builds_quads_and_t_spins),
		cmocka_unit_test(no_handling_setting_changes_where_it_puts_a_piece),
		cmocka_unit_test(it_spins_with_any_soft_drop),
		cmocka_unit_test(it_plays_on_at_the_fastest_fall),
		cmocka_unit_test(under_classic_rules_it_never_waits_for_an_i),
		cmocka_unit_test(level_6_attacks_hard_under_both_rules_with_spins_and_at_20g),
		cmocka_unit_test(level_6_plays_on_at_the_top_speed_of_the_rules_in_frames),
		cmocka_unit_test(it_digs_out_of_garbage),
		cmocka_unit_test(the_same_seed_gives_the_same_match_whatever_its_memory_held),
		cmocka_unit_test(it_does_not_see_past_the_preview),
		cmocka_unit_test(two_of_one_level_soon_part_ways),
		cmocka_unit_test(a_higher_level_wins),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
