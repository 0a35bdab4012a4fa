/*
 * Seeded matches between two whole consoles, over a cable that a cat walks on. $CABLE_MATCHES sets
 * how many of Stack, with a hundredth as many of Fit and Dodge, $TANKS_MATCHES how many of Tanks,
 * and $CABLE_SEED the first seed.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"
#include "support/long_run.h"
#include "support/test.h"

#define MATCHES_PER_SESSION 4
#define MATCH_MS_MAX (6 * 3600 * 1000)
#define PULL_GAP_MS_MAX 40000
#define PULL_MS_MAX 4000

struct tally {
	int matches, draws;
	uint64_t rows, cancelled, pulls, bytes, harmed;
};

/* Every other session has the worst of each fault, and the rest anything up to that. */
static struct fake_wire_faults pick_faults(struct rng *rng) {
	struct fake_wire_faults worst = {.errors = 10000, .bursts = 100, .delay_ms = 200};
	if (rng_below(rng, 2) == 0) {
		return worst;
	}
	return (struct fake_wire_faults){rng_below(rng, worst.errors), rng_below(rng, worst.bursts),
					 rng_below(rng, worst.delay_ms)};
}

static const struct match *match_of(const struct cable_pair *pair, int end) {
	return &console_ui(pair->fixtures[end]->console)->runner->match;
}

static bool have_finished(const struct cable_pair *pair, int matches) {
	return console_ui(pair->fixtures[0]->console)->runner->autopilot.finished >= matches &&
	       console_ui(pair->fixtures[1]->console)->runner->autopilot.finished >= matches;
}

/* A pull may take one wire or both. */
static void play_match(struct cable_pair *pair, struct rng *rng, int number, struct tally *tally) {
	int64_t limit = pair->now + MATCH_MS_MAX;
	for (bool pulled = false; !have_finished(pair, number); pulled = !pulled) {
		uint32_t wires = pulled ? 1 + rng_below(rng, 3) : 0;
		pair->wires[0].pulled = (wires & 1) != 0;
		pair->wires[1].pulled = (wires & 2) != 0;
		tally->pulls += pulled;
		int64_t change =
			pair->now + 1 + rng_below(rng, pulled ? PULL_MS_MAX : PULL_GAP_MS_MAX);
		while (pair->now < change && !have_finished(pair, number)) {
			cable_pair_step(pair, change);
		}
		assert_true(pair->now < limit);
	}
}

/* The rows that a seat's own game made, less those that the other console gave to its game. */
static uint32_t cancelled_rows(const struct cable_pair *pair, int end) {
	int seat = match_of(pair, end)->config.viewer;
	uint32_t made = match_of(pair, end)->seats[seat].rows_sent;
	assert_int_equal(console_cable(pair->fixtures[end]->console)->netplay->traffic.rows_sent,
			 made);
	assert_int_equal(
		console_cable(pair->fixtures[1 - end]->console)->netplay->traffic.rows_received,
		made);
	return made - match_of(pair, 1 - end)->seats[seat].rows_sent;
}

static void check_match(const struct cable_pair *pair, struct tally *tally) {
	const struct match *first = match_of(pair, 0);
	const struct match *second = match_of(pair, 1);
	assert_int_equal(first->config.setup.seed, second->config.setup.seed);
	assert_int_equal(first->config.viewer + second->config.viewer, 1);
	for (int seat = 0; seat < 2; seat++) {
		assert_int_not_equal(match_result(first, seat), RESULT_NONE);
		assert_int_equal(match_result(first, seat), match_result(second, seat));
		assert_int_equal(first->seats[seat].ended, second->seats[seat].ended);
		assert_int_equal(console_ui(pair->fixtures[0]->console)->runner->series.wins[seat],
				 console_ui(pair->fixtures[1]->console)->runner->series.wins[seat]);
		tally->rows += first->seats[seat].rows_sent;
	}
	const struct game *game = first->config.game;
	if (game->shared_world) {
		assert_int_equal(match_checksum(first, 0), match_checksum(second, 0));
		console_fixture_check_replay(pair->fixtures[0]);
		console_fixture_check_replay(pair->fixtures[1]);
	}
	uint32_t cancelled = cancelled_rows(pair, 0);
	assert_int_equal(cancelled, cancelled_rows(pair, 1));
	assert_true(cancelled == 0 ||
		    (game->cancelling_rules & BIT(first->config.setup.rules)) != 0);
	tally->cancelled += cancelled;
	tally->draws += match_result(first, 0) == RESULT_DRAW;
	tally->matches++;
}

static void play_session(const char *mode, uint32_t seed, int matches, struct tally *tally) {
	struct rng rng;
	rng_init(&rng, seed, 2);
	struct cable_pair *pair = cable_pair_create(seed);
	const char *rules = rng_below(&rng, 4) == 0 ? "classic" : "modern";
	for (int end = 0; end < 2; end++) {
		console_fixture_set(pair->fixtures[end], "stack.rules", rules);
		console_fixture_set(pair->fixtures[end], "match.first_to", "2");
		pair->wires[end].faults = pick_faults(&rng);
	}
	int strong = 4 + (int)rng_below(&rng, 2);
	cable_pair_play(pair, mode, strong, 1 + (int)rng_below(&rng, 4));
	for (int number = 1; number <= matches; number++) {
		play_match(pair, &rng, number, tally);
		check_match(pair, tally);
	}
	console_fixture_check_replay(pair->fixtures[seed % 2]);
	for (int end = 0; end < 2; end++) {
		tally->bytes += pair->wires[end].bytes_sent;
		tally->harmed += pair->wires[end].bytes_harmed;
	}
	cable_pair_destroy(pair);
}

static uint32_t latest_seed;

static int name_seed(void **unused) {
	(void)unused;
	print_message("The last seed was %" PRIu32 ".\n", latest_seed);
	return 0;
}

static struct tally play_matches(const char *mode, uint32_t matches) {
	struct tally tally = {0};
	int count = MAX((int)matches, 1);
	for (uint32_t seed = long_run_count("CABLE_SEED", 1); tally.matches < count; seed++) {
		latest_seed = seed;
		play_session(mode, seed, MIN(count - tally.matches, MATCHES_PER_SESSION), &tally);
	}
	print_message("%s: %d matches, %d drawn; %" PRIu64 " rows of attack, %" PRIu64
		      " cancelled each way; %" PRIu64 " pulls; %" PRIu64 " of %" PRIu64
		      " bytes harmed\n",
		      mode, tally.matches, tally.draws, tally.rows, tally.cancelled, tally.pulls,
		      tally.harmed, tally.bytes);
	assert_true(tally.harmed > 0);
	return tally;
}

TEST(stack_loses_and_repeats_no_attack_and_agrees_on_the_result) {
	assert_true(
		play_matches("stack:cable", long_run_count("CABLE_MATCHES", MATCHES_PER_SESSION))
			.rows > 0);
}

TEST(tanks_ends_with_equal_checksums) {
	play_matches("tanks:cable", long_run_count("TANKS_MATCHES", MATCHES_PER_SESSION));
}

TEST(fit_and_dodge_agree_on_the_result) {
	assert_true(play_matches("fit:cable", long_run_count("FIT_MATCHES", 2)).rows > 0);
	play_matches("dodge:cable", long_run_count("CABLE_MATCHES", 0) / 100);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(
			stack_loses_and_repeats_no_attack_and_agrees_on_the_result, name_seed),
		cmocka_unit_test_teardown(tanks_ends_with_equal_checksums, name_seed),
		cmocka_unit_test_teardown(fit_and_dodge_agree_on_the_result, name_seed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
