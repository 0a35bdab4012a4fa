/* Level 6's judgement in set positions, and what its search may and may not depend on. */
#include "../../../src/games/stack/bot/bot.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

#define T_SLOT "row ##........\nrow #...######\nrow ##.#######\n"
#define QUAD_READY "row #########.\nrow #########.\nrow #########.\nrow #########.\n"

static struct advice advice;

static int rows_cleared_by(struct piece piece) {
	struct bitboard after = GAME->well.bitboard;
	piece_add_to(&piece, &after);
	return rows_count(bitboard_full_rows(&after));
}

static struct advice_request level_6(void) {
	return (struct advice_request){ladder_skill(ladder_rung(GAME_RUNGS), GAME), .holds = true,
				       .limits.tucks = true, .locks_by = TIME_NEVER};
}

static void begin(struct advice_request request) {
	request.skill.noise = 0;
	search_init(&advice.search, 1);
	advice_request(&advice, GAME, &request);
}

static struct piece advise(const struct piece *only) {
	struct advice_request request = level_6();
	request.only = only;
	begin(request);
	while (!advice_continue(&advice, 100)) {
	}
	return advice_move(&advice);
}

static int32_t score_of(struct advice_request request) {
	begin(request);
	assert_true(advice_continue(&advice, INT32_MAX));
	return advice_score(&advice);
}

TEST(it_spins_a_t_into_its_slot_rather_than_lose_it) {
	table_open("queue TTTOSZJ\n" T_SLOT);
	table_play("hold");
	advise(NULL);
	/* Any of the Ts may do it, and no quad is to be had. */
	const struct node *end = search_outcome(&advice.search);
	assert_true(end->sent >= 4 && end->chain.back_to_back > 0);
}

TEST(the_best_move_alone_is_worth_as_much_and_a_misdrop_far_less) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		table_open_by(rules, "queue OJLSZIT\n" QUAD_READY);
		struct piece best = advise(NULL);
		int32_t score = advice_score(&advice);
		advise(&best);
		assert_true(advice_score(&advice) >= score - SEARCH_ROW / 2);

		struct piece lid = GAME->piece;
		while (piece_shift(&lid, &GAME->well.bitboard, 1, 0)) {
		}
		piece_drop(&lid, &GAME->well.bitboard);
		struct piece move = advise(&lid);
		assert_memory_equal(&move, &lid, sizeof(lid));
		assert_true(advice_score(&advice) < score - SEARCH_ROW / 2);
	}
}

TEST(it_cancels_garbage_that_would_end_the_game) {
	table_open_tower("queue OISZJLT\n", "#########.", 13);
	table_play("<8 600");
	struct piece move = advise(NULL);
	assert_int_equal(move.kind, PIECE_I);
	assert_int_equal(rows_cleared_by(move), QUAD_ROWS);
	assert_true(advice_score(&advice) > SEARCH_LOST / 2);
}

TEST(it_knows_when_no_move_will_do_and_still_has_one) {
	table_open_tower("queue OOOOOOO\n", "####.#####", 16);
	table_play("<8 600");
	struct piece move = advise(NULL);
	assert_true(piece_fits(&move, &GAME->well.bitboard, 0, 0));
	assert_true(advice_score(&advice) < SEARCH_LOST / 2);
}

TEST(garbage_that_is_not_ready_cannot_end_the_game_yet) {
	table_open_tower("queue OSIZJLT\n", "#########.", 13);
	table_play("<8");
	struct advice_request request = level_6();
	assert_true(score_of(request) < SEARCH_LOST / 2);
	request.locks_by = 100;
	assert_true(score_of(request) > SEARCH_LOST / 2);
}

TEST(it_cannot_see_where_garbage_will_have_its_hole_or_the_order_of_the_bag) {
	table_open(T_SLOT);
	table_play("<4 600");
	int32_t score = score_of(level_6());
	for (uint8_t hole = 0; hole < WELL_WIDTH; hole += 3) {
		GAME->garbage.batches[0].hole = hole;
		rng_init(&GAME->randomizer.rng, hole, 0);
		rng_init(&GAME->garbage.rng, hole, 1);
		assert_int_equal(score_of(level_6()), score);
	}
}

TEST(a_slot_is_worth_more_if_a_t_is_still_in_the_bag) {
	table_open("queue OSZJLO\n" T_SLOT);
	GAME->randomizer.bag = BIT(PIECE_T);
	int32_t soon = score_of(level_6());
	GAME->randomizer.bag = (uint8_t)(BIT(PIECE_KINDS) - 1 - BIT(PIECE_T));
	assert_true(score_of(level_6()) < soon);
}

TEST(an_attack_is_worth_more_against_a_high_stack) {
	table_open("queue IOSZJLT\n" QUAD_READY "row .#########\n");
	struct stack opponent = *GAME;
	struct advice_request request = level_6();
	request.opponent = &opponent;
	int32_t low = score_of(request);
	opponent.well.bitboard.columns[0] = ROWS_BELOW(17);
	assert_true(score_of(request) > low);
}

TEST(the_size_of_the_slices_changes_nothing) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		table_open_by(rules, T_SLOT);
		advise(NULL);
		int32_t score = advice_score(&advice);
		memset(&advice, 0xa5, sizeof(advice));
		assert_int_equal(score_of(level_6()), score);
	}
}

TEST(every_feature_of_any_well_is_one_that_the_network_has) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int round = 0; round < 20000; round++) {
		struct sight sight = {.rule_set = RULES_LEAGUE,
				      .bag = (uint8_t)rng_below(&rng, 128)};
		struct node node = {.waiting = (uint8_t)round, .risen = (uint8_t)rng_next(&rng)};
		node.chain.combo = node.chain.back_to_back = (uint8_t)rng_next(&rng);
		for (int x = 0; x < WELL_WIDTH; x++) {
			uint64_t cells = rng_next(&rng);
			cells |= round % 2 == 0 ? rng_next(&rng) : 0;
			node.bitboard.columns[x] =
				cells & ROWS_BELOW(rng_below(&rng, 4 + round % 36));
		}
		struct features features = {0};
		features_add_pieces(&features, &sight, 1, PIECE_NONE);
		features_add_node(&features, &sight, &node);
		assert_in_range(features.count, 1, FEATURES_HELD_MAX);
		for (int i = 0; i < features.count; i++) {
			assert_in_range(features.held[i], 0, FEATURES - 1);
		}
	}
}

TEST(a_lower_level_leaves_the_room_for_a_wide_search_untouched) {
	struct match_config config = table_config_bots(STACK_MARATHON, "5", 1);
	table_start(&config);
	struct search *search = &((struct stack_bot *)table.players[0].bot)->advice.search;
	const size_t used = SEARCH_DEPTH_MAX * ladder_rung(GAME_RUNG(5))->skill.width;
	memset(search->nodes, 0xa5, sizeof(search->nodes));
	table_start(&config);
	match_advance(&table, 3000);
	assert_int_not_equal(search->nodes[used - 1].score, (int32_t)0xa5a5a5a5);
	for (size_t i = used; i < ARRAY_LENGTH(search->nodes); i++) {
		assert_int_equal(search->nodes[i].score, (int32_t)0xa5a5a5a5);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_spins_a_t_into_its_slot_rather_than_lose_it),
		cmocka_unit_test(the_best_move_alone_is_worth_as_much_and_a_misdrop_far_less),
		cmocka_unit_test(it_cancels_garbage_that_would_end_the_game),
		cmocka_unit_test(it_knows_when_no_move_will_do_and_still_has_one),
		cmocka_unit_test(garbage_that_is_not_ready_cannot_end_the_game_yet),
		cmocka_unit_test(
			it_cannot_see_where_garbage_will_have_its_hole_or_the_order_of_the_bag),
		cmocka_unit_test(a_slot_is_worth_more_if_a_t_is_still_in_the_bag),
		cmocka_unit_test(an_attack_is_worth_more_against_a_high_stack),
		cmocka_unit_test(the_size_of_the_slices_changes_nothing),
		cmocka_unit_test(every_feature_of_any_well_is_one_that_the_network_has),
		cmocka_unit_test(a_lower_level_leaves_the_room_for_a_wide_search_untouched),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
