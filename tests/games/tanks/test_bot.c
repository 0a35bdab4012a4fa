/* The computer against itself, and against ways of playing that take no thought. */
#include "arena.h"

#define SCRIPT_MS 200
#define GIVE_UP_MS 600000

static const char *const rule_names[] = {"Classic", "Arcade"};

/* Each maze in turn, and each from both seats. */
static void check_ladder(int rules) {
	int matches = arena_matches(TANKS_MAZES);
	int all = 0;
	for (int level = 2; level <= 6; level++) {
		int wins = 0;
		int64_t ms = 0;
		for (int i = 0; i < matches; i++) {
			int stronger = i % 2;
			struct match_fixture *fixture = arena_duel(
				rules, i % TANKS_MAZES, (uint32_t)(1000 * level + i),
				GAME_RUNG(level - stronger), GAME_RUNG(level - 1 + stronger));
			match_fixture_wait(fixture, GIVE_UP_MS);
			assert_true(fixture->match.over);
			wins += match_result(&fixture->match, stronger) == RESULT_WIN;
			ms += fixture->match.now;
		}
		print_message("%s: level %d beats %d in %d of %d, in %d s on average\n",
			      rule_names[rules], level, level - 1, wins, matches,
			      (int)(ms / matches / 1000));
		if (matches >= 300) {
			assert_in_range(100 * wins / matches, 65, 89);
		}
		all += wins;
	}
	assert_in_range(100 * all / (5 * matches), 65, 89);
}

TEST(each_level_usually_beats_the_one_below_in_classic) {
	check_ladder(TANKS_CLASSIC);
}

TEST(each_level_usually_beats_the_one_below_in_arcade) {
	check_ladder(TANKS_ARCADE);
}

/* Five beats a second: a direction (l, r, u or d), ? for any or . for none, and then Fire. */
static const struct script {
	const char *name, *opening, *loop;
} scripts[] = {
	{"stand and fire", "", "."},
	{"two down, then stand and fire", "dd", "."},
	{"into the maze, then stand and fire", "rrddrrddrr", "."},
	{"up and down one lane", "", "dddddduuuuuu"},
	{"along one lane", "", "rrrrrrrrllllllll"},
	{"round and round", "", "rdlu"},
	{"at random", "", "?"},
};

static bool script_wins(const struct script *script, int rules, int maze, uint32_t seed) {
	struct match_fixture *fixture = arena_duel(rules, maze, seed, PERSON, GAME_RUNG(3));
	const char *next = script->opening;
	struct rng rng;
	rng_init(&rng, seed, 0);
	while (!fixture->match.over && fixture->match.now < GIVE_UP_MS) {
		next = *next != '\0' ? next : script->loop;
		const char beat[] = {*next++, '\0'};
		size_t direction =
			beat[0] == '?' ? rng_below(&rng, DIRECTIONS) : strcspn("lrud", beat);
		if (direction < DIRECTIONS) {
			match_fixture_tap(fixture, 0, (int)direction);
		}
		match_fixture_tap(fixture, 0, TANKS_FIRE);
		match_fixture_wait(fixture, SCRIPT_MS);
	}
	return match_result(&fixture->match, 1) != RESULT_WIN;
}

/* A draw, or a match that never ends, counts for the script. */
TEST(no_script_beats_level_3_in_more_than_one_match_in_five) {
	int matches = arena_matches(TANKS_MAZES);
	int most = 0;
	for (int turn = 0; turn < 2 * (int)ARRAY_LENGTH(scripts); turn++) {
		int wins = 0;
		for (int i = 0; i < matches; i++) {
			wins += script_wins(&scripts[turn / 2], turn % 2, i % TANKS_MAZES,
					    (uint32_t)i);
		}
		print_message("%s: \"%s\" wins %d of %d\n", rule_names[turn % 2],
			      scripts[turn / 2].name, wins, matches);
		most = MAX(most, wins);
	}
	assert_true(5 * most <= matches);
}

TEST(standing_in_old_town_s_alley_is_no_way_to_win) {
	for (uint32_t seed = 0; seed < 6; seed++) {
		assert_false(script_wins(&scripts[1], (int)seed % 2, 1, seed));
	}
}

TEST(four_computers_share_the_wins) {
	int matches = arena_matches(TANKS_MAZES);
	int wins[TANKS_PLAYERS_MAX] = {0};
	int64_t ms = 0;
	for (int i = 0; i < matches; i++) {
		struct match_config config =
			arena_config(TANKS_ARCADE, i % TANKS_MAZES, (uint32_t)i);
		arena_add_seats(&config, TANKS_PLAYERS_MAX, GAME_RUNG(3));
		struct match_fixture *fixture = match_fixture_begin(&config);
		match_fixture_wait(fixture, GIVE_UP_MS);
		assert_true(fixture->match.over);
		for (int seat = 0; seat < TANKS_PLAYERS_MAX; seat++) {
			wins[seat] += match_result(&fixture->match, seat) == RESULT_WIN;
		}
		ms += fixture->match.now;
	}
	print_message("The seats win %d, %d, %d and %d, in %d s on average\n", wins[0], wins[1],
		      wins[2], wins[3], (int)(ms / matches / 1000));
	for (int seat = 0; seat < TANKS_PLAYERS_MAX; seat++) {
		assert_in_range(wins[seat], matches / 12, matches / 2);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_level_usually_beats_the_one_below_in_classic),
		cmocka_unit_test(each_level_usually_beats_the_one_below_in_arcade),
		cmocka_unit_test(no_script_beats_level_3_in_more_than_one_match_in_five),
		cmocka_unit_test(standing_in_old_town_s_alley_is_no_way_to_win),
		cmocka_unit_test(four_computers_share_the_wins),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
