/* What Classic and Arcade share, and Classic's one shell. */
#include "arena.h"
#include "support/console_fixture.h"
#include "support/picture.h"

enum {
	CYAN,
	PINK
};

static struct match_fixture *fixture;
static struct tanks *tanks;
static struct tank *cyan, *pink;

static void start_in(int maze, uint32_t seed, int first, int second) {
	fixture = arena_duel(TANKS_CLASSIC, maze, seed, first, second);
	tanks = match_fixture_state(fixture, 0);
	cyan = &tanks->tanks[CYAN];
	pink = &tanks->tanks[PINK];
}

/* The two face each other along the open top row of the first maze. */
static void face_off(int pink_column) {
	start_in(0, 0, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	pink->from = pink->to = (struct point){pink_column, 1};
}

static void hold(int seat, int button, bool pressed) {
	match_press(&fixture->match, seat, button, pressed);
}

/* The square reaches `radius` pixels each way. */
static void assert_clear(struct point centre, int radius,
			 bool (*stops)(const struct maze *, struct point)) {
	for (int corner = 0; corner < 4; corner++) {
		int x = corner % 2 == 0 ? centre.x - radius : centre.x + radius - 1;
		int y = corner / 2 == 0 ? centre.y - radius : centre.y + radius - 1;
		assert_false(stops(&tanks->maze, (struct point){x / TANKS_TILE, y / TANKS_TILE}));
	}
}

/* A shell that lies in a rival would mean that the search for its hit had leapt too far. */
static void assert_nothing_overlaps(void) {
	int64_t now = fixture->match.now;
	for (int i = 0; i < tanks->count; i++) {
		const struct tank *tank = &tanks->tanks[i];
		struct point at = tank_pixel(tank, now);
		if (!tank_is_there(tank)) {
			continue;
		}
		assert_clear(at, TANKS_TILE / 2, maze_stops_tank);
		for (int other = 0; other < i; other++) {
			struct point b = tank_pixel(&tanks->tanks[other], now);
			assert_true(!tank_is_there(&tanks->tanks[other]) ||
				    MAX(abs(at.x - b.x), abs(at.y - b.y)) >= TANKS_TILE);
		}
		for (int slot = 0; slot < tanks_slot_count(tanks); slot++) {
			if (tanks->shells[slot].flying) {
				struct point b = shell_pixel(&tanks->shells[slot], now);
				assert_clear(b, TANKS_SHELL_RADIUS, maze_stops_shell);
				assert_true(tank->phase != TANK_FIGHTING ||
					    !tanks_are_rivals(tanks, i,
							      tanks_slot_owner(tanks, slot)) ||
					    MAX(abs(at.x - b.x), abs(at.y - b.y)) > TANKS_TILE / 2);
			}
		}
	}
}

TEST(nothing_enters_a_wall_or_a_tank_under_any_rules) {
	uint32_t hits = 0;
	for (uint32_t seed = 0; seed < 2 * TANKS_MAZES; seed++) {
		struct rng rng;
		rng_init(&rng, seed, 1);
		struct match_config config =
			arena_config((int)seed % 2, (int)seed % TANKS_MAZES, seed);
		arena_add_seats(&config, 1, PERSON);
		arena_add_seats(&config, seed % 2 == 0 ? 1 : 1 + (int)seed % 3,
				1 + (int)seed % GAME_RUNGS);
		fixture =
			seed % 10 == 0 ? arena_stage(11, seed, 4, 3) : match_fixture_begin(&config);
		tanks = match_fixture_state(fixture, 0);
		while (fixture->match.now < 20000 && !fixture->match.over) {
			assert_nothing_overlaps();
			if (rng_below(&rng, 10) == 0) {
				hold(CYAN, (int)rng_below(&rng, TANKS_BUTTONS),
				     rng_below(&rng, 2) == 0);
			}
			match_fixture_wait(fixture, 1 + rng_below(&rng, 8));
		}
		hits += tanks_leading_score(tanks) / TANKS_HIT_SCORE;
	}
	assert_true(hits >= 50);
}

TEST(mirrored_play_keeps_the_tanks_mirrored) {
	for (uint32_t seed = 0; seed < 30; seed++) {
		struct rng rng;
		rng_init(&rng, seed, 1);
		start_in((int)seed % 3, seed, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
		for (int move = 0; move < 400; move++) {
			int button = (int)rng_below(&rng, TANKS_BUTTONS);
			bool pressed = rng_below(&rng, 2) == 0;
			hold(CYAN, button, pressed);
			hold(PINK, button == TANKS_FIRE ? button : direction_opposite(button),
			     pressed);
			match_fixture_wait(fixture, rng_below(&rng, 400));
			assert_int_equal(cyan->score, pink->score);
			assert_int_equal(cyan->to.x + pink->to.x, MAZE_COLUMNS - 1);
			assert_int_equal(cyan->to.y + pink->to.y, MAZE_ROWS - 1);
		}
	}
}

TEST(a_tap_drives_one_tile_and_a_hold_drives_to_the_wall) {
	start_in(0, 0, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	match_fixture_tap(fixture, CYAN, DIRECTION_RIGHT);
	match_fixture_wait(fixture, 1000);
	assert_int_equal(cyan->to.x, 2);
	hold(CYAN, DIRECTION_RIGHT, true);
	match_fixture_wait(fixture, 10000);
	assert_int_equal(cyan->to.x, MAZE_COLUMNS - 2);
	assert_true(match_deadline(&fixture->match) == TIME_NEVER);
	assert_true(match_fixture_draw(fixture)->lifetime == TIME_NEVER);
}

TEST(a_turn_held_early_is_taken_at_the_next_opening) {
	start_in(1, 0, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	hold(CYAN, DIRECTION_RIGHT, true);
	hold(CYAN, DIRECTION_DOWN, true);
	match_fixture_wait(fixture, 4 * TANKS_STEP_MS - 1);
	assert_true(point_equal(cyan->to, (struct point){4, 2}));
}

TEST(turning_back_takes_effect_at_once) {
	start_in(0, 0, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	match_fixture_tap(fixture, CYAN, DIRECTION_RIGHT);
	match_fixture_wait(fixture, 50);
	struct point before = tank_pixel(cyan, 50);
	match_fixture_tap(fixture, CYAN, DIRECTION_LEFT);
	assert_true(point_equal(tank_pixel(cyan, 50), before));
	match_fixture_wait(fixture, 50);
	assert_true(!tank_is_moving(cyan) && cyan->to.x == 1);
}

TEST(the_right_of_way_passes_to_the_tank_that_gave_way) {
	face_off(5);
	hold(CYAN, DIRECTION_RIGHT, true);
	hold(PINK, DIRECTION_LEFT, true);
	match_fixture_wait(fixture, 1000);
	assert_true(cyan->to.x == 3 && pink->to.x == 4);
	assert_int_equal(tanks->right_of_way, PINK);
}

TEST(one_shell_flies_at_a_time_until_a_wall_stops_it) {
	start_in(0, 0, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_fixture_wait(fixture, 17 * TANKS_SHELL_STEP_MS - 1);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	assert_int_equal(cyan->shots, 1);
	match_fixture_wait(fixture, 1);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	assert_int_equal(cyan->shots, 2);
	assert_int_equal(fixture->heard, BIT(TANKS_SOUND_SHOT) | BIT(TANKS_SOUND_WALL));
}

TEST(hits_in_the_same_millisecond_both_count_even_for_the_last_point) {
	face_off(9);
	cyan->score = pink->score = 400;
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_fixture_tap(fixture, PINK, TANKS_FIRE);
	match_fixture_wait(fixture, 1000);
	assert_int_equal(match_result(&fixture->match, CYAN), RESULT_DRAW);
}

TEST(the_first_to_500_wins_by_a_millisecond) {
	face_off(9);
	cyan->score = pink->score = 400;
	match_fixture_tap(fixture, PINK, TANKS_FIRE);
	match_fixture_wait(fixture, 1);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_fixture_wait(fixture, 1000);
	assert_int_equal(match_result(&fixture->match, PINK), RESULT_WIN);
	assert_true(fixture->heard & BIT(TANKS_SOUND_END));
	assert_true(picture_shows(match_fixture_draw(fixture), "500"));
}

/* Shoots pink, and parks cyan beside the tile where it reappears. */
static void ambush(void) {
	face_off(2);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_advance(&fixture->match, tanks->due);
	assert_true(cyan->score == 100 && pink->phase == TANK_WRECKED);
	match_fixture_wait(fixture, TANKS_WRECKED_MS);
	cyan->from = cyan->to = point_towards(pink->to, DIRECTION_LEFT, 1);
}

TEST(no_one_is_shot_while_reappearing) {
	ambush();
	int64_t exposed = fixture->match.now + TANKS_SHIELD_MS;
	while (cyan->score == 100) {
		match_fixture_tap(fixture, CYAN, TANKS_FIRE);
		match_fixture_wait(fixture, 1);
	}
	assert_in_range(pink->wrecked, exposed, exposed + TANKS_SHELL_STEP_MS);
}

TEST(firing_drops_the_shield) {
	ambush();
	match_fixture_tap(fixture, PINK, TANKS_FIRE);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_fixture_wait(fixture, 100);
	assert_true(cyan->score == 200 && pink->score == 100);
}

TEST(a_tank_reappears_at_the_start_farther_from_the_other) {
	face_off(2);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	match_fixture_wait(fixture, 100);
	cyan->from = cyan->to = tanks->maze.starts[PINK];
	match_fixture_wait(fixture, TANKS_WRECKED_MS);
	assert_true(point_equal(pink->to, tanks->maze.starts[CYAN]));
}

TEST(a_shot_that_follows_a_turn_leaves_in_the_new_direction) {
	for (int rules = TANKS_CLASSIC; rules <= TANKS_ARCADE; rules++) {
		fixture = arena_duel(rules, 0, 0, PERSON, PERSON);
		tanks = match_fixture_state(fixture, 0);
		hold(CYAN, DIRECTION_RIGHT, true);
		match_fixture_wait(fixture, 820);
		hold(CYAN, DIRECTION_RIGHT, false);
		match_fixture_wait(fixture, 30);
		hold(CYAN, DIRECTION_DOWN, true);
		match_fixture_wait(fixture, 80);
		match_fixture_tap(fixture, CYAN, TANKS_FIRE);
		match_fixture_wait(fixture, 70);
		assert_true(tanks->shells[0].flying);
		assert_int_equal(tanks->shells[0].direction, DIRECTION_DOWN);
		assert_int_equal(tanks->tanks[CYAN].shots, 1);
	}
}

/* At 950 ms the tank is between tiles, so a shot that waits for its turn has not left yet. */
TEST(a_replay_that_does_not_ask_for_that_fires_at_once_as_it_always_did) {
	static const char *const lines[] = {"", "set tanks.turn_first on\n", "rules arcade\n"};
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
		char text[256];
		TEXT_SET(text,
			 "baudcade-replay 1\ngame tanks\nmode local\n%s0 +right\n820 -right\n"
			 "850 +down\n930 +fire\nend 950\n",
			 lines[i]);
		struct console_fixture *console = console_fixture_replay(text);
		assert_int_equal(console_fixture_number(console, "shots"), i == 0);
		console_fixture_destroy(console);
	}
}

TEST(a_turn_that_is_held_for_a_later_corner_does_not_hold_up_a_shot) {
	start_in(1, 0, PERSON, PERSON);
	hold(CYAN, DIRECTION_RIGHT, true);
	hold(CYAN, DIRECTION_DOWN, true);
	match_fixture_tap(fixture, CYAN, TANKS_FIRE);
	assert_true(tanks->shells[0].flying && tanks->shells[0].direction == DIRECTION_RIGHT);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_shot_that_follows_a_turn_leaves_in_the_new_direction),
		cmocka_unit_test(
			a_replay_that_does_not_ask_for_that_fires_at_once_as_it_always_did),
		cmocka_unit_test(a_turn_that_is_held_for_a_later_corner_does_not_hold_up_a_shot),
		cmocka_unit_test(nothing_enters_a_wall_or_a_tank_under_any_rules),
		cmocka_unit_test(mirrored_play_keeps_the_tanks_mirrored),
		cmocka_unit_test(a_tap_drives_one_tile_and_a_hold_drives_to_the_wall),
		cmocka_unit_test(a_turn_held_early_is_taken_at_the_next_opening),
		cmocka_unit_test(turning_back_takes_effect_at_once),
		cmocka_unit_test(the_right_of_way_passes_to_the_tank_that_gave_way),
		cmocka_unit_test(one_shell_flies_at_a_time_until_a_wall_stops_it),
		cmocka_unit_test(hits_in_the_same_millisecond_both_count_even_for_the_last_point),
		cmocka_unit_test(the_first_to_500_wins_by_a_millisecond),
		cmocka_unit_test(no_one_is_shot_while_reappearing),
		cmocka_unit_test(firing_drops_the_shield),
		cmocka_unit_test(a_tank_reappears_at_the_start_farther_from_the_other),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
