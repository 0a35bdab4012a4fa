/* Brackets and queues of every size, with rounds decided by chance, and the party's file. */
#include "baudcade/saves/party_file.h"
#include "support/test.h"

#define SEEDS 8

static struct party party;
static const struct party_state *const state = &party.state;

static void start(enum party_format format, int count, uint32_t seed, int first_to) {
	struct party_plan plan;
	party_plan_init(&plan);
	plan.options[PARTY_FORMAT] = format;
	plan.options[PARTY_FIRST_TO] = first_to;
	plan.seed = seed;
	for (int i = 0; i < count; i++) {
		struct party_entrant entrant = {0};
		TEXT_SET(entrant.name, "ÅÅÅÅÅÅÅÅ%02d", i);
		assert_true(party_plan_add(&plan, &entrant));
		assert_false(party_plan_add(&plan, &entrant));
	}
	party_start(&party, &plan);
}

static bool apply(enum party_event_kind kind, uint32_t value) {
	return party_apply(&party, (struct party_event){kind, (uint8_t)value});
}

/* As after a power cut. */
static void restart(void) {
	static char chars[PARTY_FILE_SIZE];
	struct text text = TEXT_IN(chars);
	party_write(&party, &text);
	assert_false(text.cut);
	struct party_state before = *state;
	party = (struct party){0};
	assert_true(party_read(&party, chars));
	assert_memory_equal(state, &before, sizeof(before));
}

/* 1 to 4 are each one's own. Then 5 is shared by up to four, and 9 by the rest. */
static void check_places(int count) {
	uint8_t order[PARTY_ENTRANTS_MAX];
	party_rank(&party, order);
	uint32_t seen = 0;
	for (int i = 0; i < count; i++) {
		assert_int_equal(party_place(&party, order[i]), i < 4 ? i + 1 : i < 8 ? 5 : 9);
		seen |= BIT(order[i]);
	}
	assert_int_equal(seen, BIT(count) - 1);
	assert_int_equal(state->records[order[0]].lost, 0);
	assert_false(state->records[order[0]].gone);
}

static void play_bracket(int count, uint32_t seed, bool with_walkovers) {
	struct rng rng;
	rng_init(&rng, seed, (uint32_t)count);
	start(PARTY_KNOCK_OUT, count, seed, 1 + (int)seed % 3);
	while (!state->over) {
		for (int side = 0; side < 2; side++) {
			assert_int_equal(party_place(&party, state->match.sides[side]), 0);
			assert_false(state->records[state->match.sides[side]].gone);
		}
		uint32_t chance = rng_below(&rng, 8);
		if (chance == 0) {
			restart();
		} else if (chance == 1) {
			party_undo(&party);
		} else if (chance == 2 && with_walkovers) {
			apply(PARTY_LEAVE, rng_below(&rng, (uint32_t)count));
		} else {
			int tie = state->tie, after = party_tie_after(&party);
			assert_true(apply(PARTY_WON, chance % 2));
			/* Those who were told to get ready are the ones who play. */
			if (!with_walkovers && (state->over || state->tie != tie)) {
				assert_int_equal(state->over ? -1 : state->tie, after);
			}
		}
	}
	check_places(count);
	if (!with_walkovers) {
		assert_int_equal(state->played, count - 1 + (count >= 4));
	}
	assert_false(apply(PARTY_WON, 0));
	restart();
}

TEST(every_bracket_ends_with_one_winner_and_everyone_placed) {
	for (int count = 2; count <= PARTY_ENTRANTS_MAX; count++) {
		for (uint32_t seed = 0; seed < SEEDS; seed++) {
			play_bracket(count, seed, false);
			play_bracket(count, seed, true);
		}
	}
}

TEST(byes_are_spread_over_both_halves_and_the_draw_is_fair) {
	int byes_of[5] = {0};
	for (int count = 3; count <= PARTY_ENTRANTS_MAX; count++) {
		start(PARTY_KNOCK_OUT, count, 1, 1);
		int byes[2] = {0};
		for (int tie = state->size / 2; tie < state->size; tie++) {
			assert_in_range(state->ties[tie].sides[0], 0, count - 1);
			byes[tie >= state->size * 3 / 4] +=
				state->ties[tie].sides[1] == PARTY_NOBODY;
		}
		assert_in_range(byes[0] - byes[1] + 1, 0, 2);
	}
	for (uint32_t seed = 0; seed < 1000; seed++) {
		start(PARTY_KNOCK_OUT, 5, seed, 1);
		byes_of[state->ties[4].winner]++;
	}
	for (int i = 0; i < 5; i++) {
		assert_in_range(byes_of[i], 150, 250);
	}
}

TEST(the_winner_keeps_the_seat_until_the_run_is_long_enough) {
	start(PARTY_STAY_ON, 5, 1, 1);
	struct party_state first = *state;
	for (int i = 0; i < 2; i++) {
		apply(PARTY_WON, 1);
		assert_int_equal(state->match.sides[0], first.queue[i]);
		assert_int_equal(state->match.sides[1], first.match.sides[1]);
	}
	apply(PARTY_WON, 1);
	assert_int_equal(state->match.sides[0], first.queue[2]);
	assert_int_equal(state->match.sides[1], first.match.sides[0]);
	assert_int_equal(state->queue[2], first.match.sides[1]);
	assert_int_equal(state->records[first.match.sides[1]].longest_run, 3);
	assert_int_equal(party_place(&party, first.match.sides[1]), 1);

	party.plan.options[PARTY_TARGET] = 2;
	apply(PARTY_WON, 0);
	assert_false(state->over);
	apply(PARTY_WON, 0);
	assert_true(state->over);
}

TEST(the_chosen_games_take_turns_and_a_match_keeps_its_game) {
	start(PARTY_STAY_ON, 2, 1, 2);
	party.plan.games = BIT(1) | BIT(3);
	party_start(&party, &party.plan);
	assert_int_equal(state->game, 1);
	apply(PARTY_WON, 0);
	assert_int_equal(party_lead(&party, 0), 1);
	assert_int_equal(party_lead(&party, 1), 0);
	assert_false(apply(PARTY_GAME, 0));
	apply(PARTY_WON, 0);
	assert_int_equal(state->game, 3);
	assert_true(apply(PARTY_GAME, 2) && apply(PARTY_GAME, 0));
	restart();
	assert_int_equal(state->game, 0);
	assert_true(party_undo(&party));
	assert_int_equal(state->game, 1);
	assert_int_equal(state->match.wins[0], 1);
}

TEST(people_come_and_go_until_the_file_is_full) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	start(PARTY_STAY_ON, 2, 1, 2);
	while (!state->over) {
		struct party_entrant entrant = {0};
		uint32_t who = rng_below(&rng, PARTY_ENTRANTS_MAX + 4);
		TEXT_SET(entrant.name, "ÅÅÅÅÅÅÅÅÅ%c", 'A' + (int)who);
		if (!party_join(&party, &entrant) && !apply(PARTY_LEAVE, who)) {
			apply(PARTY_WON, who % 2);
		}
		uint32_t here = BIT(state->match.sides[0]) ^ BIT(state->match.sides[1]);
		for (int i = 0; i < state->waiting; i++) {
			here ^= BIT(state->queue[i]);
		}
		for (int i = 0; i < state->count; i++) {
			assert_int_equal((here & BIT(i)) == 0, state->records[i].gone);
		}
	}
	assert_int_equal(party.event_count, PARTY_EVENTS_MAX);
	assert_int_equal(state->count, PARTY_ENTRANTS_MAX);
	restart();
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_bracket_ends_with_one_winner_and_everyone_placed),
		cmocka_unit_test(byes_are_spread_over_both_halves_and_the_draw_is_fair),
		cmocka_unit_test(the_winner_keeps_the_seat_until_the_run_is_long_enough),
		cmocka_unit_test(the_chosen_games_take_turns_and_a_match_keeps_its_game),
		cmocka_unit_test(people_come_and_go_until_the_file_is_full),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
