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

static bool script_wins(const struct script *script, int rung, int rules, int maze, uint32_t seed) {
	struct match_fixture *fixture = arena_duel(rules, maze, seed, PERSON, rung);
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
			wins += script_wins(&scripts[turn / 2], GAME_RUNG(3), turn % 2,
					    i % TANKS_MAZES, (uint32_t)i);
		}
		print_message("%s: \"%s\" wins %d of %d\n", rule_names[turn % 2],
			      scripts[turn / 2].name, wins, matches);
		most = MAX(most, wins);
	}
	assert_true(5 * most <= matches);
}

TEST(standing_in_old_town_s_alley_is_no_way_to_beat_any_rung) {
	for (int turn = 0; turn < 2 * GAME_RUNGS; turn++) {
		assert_false(script_wins(&scripts[1], 1 + turn / 2, turn % 2, 1, (uint32_t)turn));
	}
}

struct post {
	int maze;
	struct point tile;
	int facing;
};

static int way_to(const struct maze *maze, struct point from, struct point to) {
	struct maze_field steps;
	maze_measure(maze, to, &steps);
	int direction = 0;
	while (steps.at[maze_index(point_towards(from, direction, 1))] >=
	       steps.at[maze_index(from)]) {
		direction++;
	}
	return direction;
}

/* It fires all the time, and drives back to its post after each loss. */
static enum match_result hold_post(struct post post, int rules, uint32_t seed) {
	struct match_fixture *fixture = arena_duel(rules, post.maze, seed, PERSON, GAME_RUNG(3));
	const struct tanks *tanks = match_fixture_state(fixture, 0);
	const struct tank *tank = &tanks->tanks[0];
	struct point behind = point_towards(post.tile, post.facing, -1);
	while (!fixture->match.over && fixture->match.now < GIVE_UP_MS) {
		if (point_equal(tank->to, behind)) {
			match_fixture_tap(fixture, 0, post.facing);
		} else if (!point_equal(tank->to, post.tile) || tank->facing != post.facing) {
			match_fixture_tap(fixture, 0, way_to(&tanks->maze, tank->to, behind));
		}
		match_fixture_tap(fixture, 0, TANKS_FIRE);
		match_fixture_wait(fixture, SCRIPT_MS);
	}
	return match_result(&fixture->match, 0);
}

/* The short way to each leads into its gun. */
TEST(it_goes_the_long_way_round_a_tank_that_lies_in_wait) {
	static const struct post posts[] = {
		{2, {7, 1}, DIRECTION_RIGHT},
		{2, {4, 3}, DIRECTION_RIGHT},
		{5, {3, 7}, DIRECTION_RIGHT},
		{11, {12, 4}, DIRECTION_RIGHT},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(posts); i++) {
		assert_int_equal(hold_post(posts[i], TANKS_CLASSIC, 1), RESULT_LOSS);
	}
}

static struct post pick_post(struct rng *rng, int rules) {
	struct post post = {(int)rng_below(rng, TANKS_MAZES - 1)};
	const struct tanks *tanks =
		match_fixture_state(arena_duel(rules, post.maze, 1, PERSON, PERSON), 0);
	do {
		post.tile = maze_tile((int)rng_below(rng, MAZE_TILES));
		post.facing = (int)rng_below(rng, DIRECTIONS);
	} while (maze_stops_tank(&tanks->maze, post.tile) ||
		 maze_stops_tank(&tanks->maze, point_towards(post.tile, post.facing, -1)) ||
		 maze_stops_shell(&tanks->maze, point_towards(post.tile, post.facing, 1)));
	return post;
}

TEST(there_is_no_good_place_to_stand_and_fire) {
	int matches = arena_matches(40);
	for (int rules = TANKS_CLASSIC; rules <= TANKS_ARCADE; rules++) {
		struct rng rng;
		int held = 0;
		rng_init(&rng, 1, 0);
		for (int i = 0; i < matches; i++) {
			held += hold_post(pick_post(&rng, rules), rules, (uint32_t)i) !=
				RESULT_LOSS;
		}
		print_message("%s: a post at random wins %d of %d\n", rule_names[rules], held,
			      matches);
		assert_true(20 * held <= matches);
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
		cmocka_unit_test(standing_in_old_town_s_alley_is_no_way_to_beat_any_rung),
		cmocka_unit_test(it_goes_the_long_way_round_a_tank_that_lies_in_wait),
		cmocka_unit_test(there_is_no_good_place_to_stand_and_fire),
		cmocka_unit_test(four_computers_share_the_wins),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
