/*
 * Every game, under each of its rule sets, ends alike at every console over a noisy, delayed cable
 * and LAN. The computer plays at the first console, and keys are pressed at random at the others.
 * $LINK_SEEDS sets how many matches of each are played.
 */
#include "baudcade/base/keys.h"
#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"
#include "support/every_table.h"
#include "support/fake_lan.h"
#include "support/long_run.h"

#define BOT_LEVEL 3
#define PRESS_MS 60
#define MATCH_MS_MAX (30 * 60 * 1000)

/* The consoles at the ends of a cable, or else on a LAN. */
struct venue {
	struct cable_pair *pair;
	struct fake_lan *network;
	int count;
	struct console_fixture *fixtures[GAME_SEATS_HERE_MAX];
};

static uint32_t wanted_seeds(void) {
	return (uint32_t)long_run_count("LINK_SEEDS", 1);
}

static const struct runner *runner_at(const struct venue *venue, int console) {
	return console_ui(venue->fixtures[console]->console)->runner;
}

static void pass_time(const struct venue *venue, int64_t ms) {
	if (venue->pair != NULL) {
		cable_pair_wait(venue->pair, ms);
	} else {
		fake_lan_wait(venue->network, ms);
	}
}

static void set_up(struct venue *venue, struct console_fixture *fixture,
		   const struct match_fixture_table *table, uint32_t seed) {
	const struct game *game = table->game;
	char mode[32];
	TEXT_SET(mode, "%s:%s", game->name, venue->pair != NULL ? "cable" : "lan");
	console_fixture_play(fixture, mode);
	if (game->rules != NULL) {
		console_fixture_set(fixture, game->rules->name, game->rules->choices[table->rules]);
	}
	fixture->options.seed = seed;
	fixture->options.bot_rung = venue->count == 0 ? GAME_RUNG(BOT_LEVEL) : 0;
	venue->fixtures[venue->count++] = fixture;
}

static void press_at_random(struct console_fixture *fixture, const struct game *game,
			    struct rng *rng) {
	struct keys keys;
	assert_true(keys_parse(&keys,
			       game->buttons[rng_below(rng, game->button_count)].keys[KEYS_SOLO]));
	console_fixture_key(fixture, keys.codes[0], rng_below(rng, 2) == 0);
}

static void play(const struct venue *venue, const struct game *game, uint32_t seed) {
	struct rng rng;
	rng_init(&rng, seed, 1);
	for (int ms = 0, over = 0; over < venue->count; ms += PRESS_MS) {
		assert_true(ms < MATCH_MS_MAX);
		pass_time(venue, PRESS_MS);
		over = 0;
		for (int i = 0; i < venue->count; i++) {
			const struct runner *runner = runner_at(venue, i);
			over += runner->phase == RUNNER_OVER;
			if (i > 0 && runner->phase == RUNNER_RUNNING) {
				press_at_random(venue->fixtures[i], game, &rng);
			}
		}
	}
}

static void check_alike(const struct venue *venue, const struct match_fixture_table *table) {
	const struct match *first = &runner_at(venue, 0)->match;
	int seats = MIN(venue->count, game_seating(table->game, table->rules).players_max);
	for (int i = 0; i < venue->count; i++) {
		const struct match *match = &runner_at(venue, i)->match;
		assert_true(match->over && !match->abandoned);
		assert_true(match->config.game == table->game);
		assert_int_equal(match->config.setup.rules, table->rules);
		assert_int_equal(match->config.seat_count, seats);
		for (int seat = 0; seat < seats; seat++) {
			assert_false(match->seats[seat].forfeited);
			assert_int_not_equal(match_place(match, seat), 0);
			assert_int_equal(match_place(match, seat), match_place(first, seat));
			assert_int_equal(match->seats[seat].ended, first->seats[seat].ended);
			assert_int_equal(match->seats[seat].final_score,
					 first->seats[seat].final_score);
		}
		if (match_config_is_shared(&match->config)) {
			assert_int_equal(match_checksum(match, 0), match_checksum(first, 0));
		}
	}
	/* One who only watches keeps no replay. */
	int replays = 0;
	for (int i = 0; i < venue->count; i++) {
		const struct match_config *config = &runner_at(venue, i)->match.config;
		if (config->seats[config->viewer].kind != SEAT_REMOTE) {
			console_fixture_check_replay(venue->fixtures[i]);
			replays++;
		}
	}
	assert_int_equal(replays, seats);
}

/* One byte in a hundred is harmed, and each takes 50 to 150 ms. */
TEST_EACH_TABLE(two_end_alike_over_the_cable) {
	for (uint32_t seed = 1; seed <= wanted_seeds() && table->seats == 2; seed++) {
		struct venue venue = {.pair = cable_pair_create(seed)};
		for (int end = 0; end < 2; end++) {
			venue.pair->wires[end].latency_ms = 50;
			venue.pair->wires[end].faults = (struct fake_wire_faults){10000, 100, 100};
			set_up(&venue, venue.pair->fixtures[end], table, seed);
			cable_pair_start(venue.pair, end);
		}
		cable_pair_await_text(venue.pair, 1, "Ready", 60000);
		cable_pair_choose(venue.pair, 1, "Ready");
		play(&venue, table->game, seed);
		check_alike(&venue, table);
		assert_true(venue.pair->wires[0].bytes_harmed > 0);
		cable_pair_destroy(venue.pair);
	}
}

/* One packet in ten is lost, and each takes over 40 ms. Any for whom there is no seat watch. */
TEST_EACH_TABLE(four_end_alike_on_the_lan) {
	static const char *const names[GAME_SEATS_HERE_MAX] = {"ADA", "BOB", "CYD", "DEE"};
	for (uint32_t seed = 1; seed <= wanted_seeds() && table->seats == 2; seed++) {
		struct venue venue = {.network = fake_lan_create(seed)};
		venue.network->loss_percent = 10;
		venue.network->delay_ms = 40;
		for (int i = 0; i < GAME_SEATS_HERE_MAX; i++) {
			struct console_fixture *fixture =
				fake_lan_add(venue.network, names[i])->fixture;
			set_up(&venue, fixture, table, seed);
			fixture->options.host = i == 0 ? GAME_SEATS_HERE_MAX : 0;
			fixture->options.join = i == 0 ? NULL : "10.0.0.1";
			console_fixture_start(fixture);
		}
		fake_lan_wait(venue.network, 5000);
		for (int i = 1; i < venue.count; i++) {
			lobby_set_ready(&console_lan(venue.fixtures[i]->console)->lobby, true);
		}
		play(&venue, table->game, seed);
		check_alike(&venue, table);
		fake_lan_destroy(venue.network);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		EACH_TABLE(two_end_alike_over_the_cable),
		EACH_TABLE(four_end_alike_on_the_lan),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
