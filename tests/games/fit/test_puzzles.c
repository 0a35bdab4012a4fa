/* Fit's puzzles are solvable at par and no sooner, and a position of one's own is checked. */
#include "baudcade/match/mode_file.h"
#include "support/console_fixture.h"
#include "support/fit_table.h"
#include "support/test.h"

#define PUZZLES_MAX 64
#define HOUR_MS 3600000
#define SEVEN_ROWS                                                 \
	"row ........\nrow ........\nrow ........\nrow ........\n" \
	"row ........\nrow ........\nrow ........\n"

static struct mode_file puzzles[PUZZLES_MAX];

static int read_puzzles(void) {
	const struct game *game = game_find("fit");
	int count = 0;
	for (int pack = 0; pack < game->course->pack_count; pack++) {
		const struct game_pack *row = &game->course->packs[pack];
		for (int i = 0; i < row->count; i++) {
			struct config_problem problem;
			if (!mode_file_parse(&puzzles[count++], game, row->lessons[i], &problem)) {
				fail_msg("%s %d: %s", row->title, i + 1, problem.cause);
			}
		}
	}
	assert_in_range(count, 30, PUZZLES_MAX);
	return count;
}

static struct match_fixture *begin(const struct mode_file *puzzle) {
	struct match_config config;
	mode_file_solution_config(puzzle, &config);
	return match_fixture_begin(&config);
}

TEST(each_solution_earns_three_stars_with_its_last_press) {
	for (int i = read_puzzles() - 1; i >= 0; i--) {
		for (int stars = GAME_STARS; stars >= 0; stars -= GAME_STARS) {
			struct match *match = &begin(&puzzles[i])->match;
			solution_advance(&puzzles[i].solution, match, HOUR_MS);
			if (match_status(match, 0).stars != stars) {
				fail_msg("\"%s\" does not earn %d stars", puzzles[i].config.title,
					 stars);
			}
			puzzles[i].solution.count--;
		}
	}
}

/* The chance of solving it within so many shapes, by choosing each move at random. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes as deep as `shapes`. */
static double luck(const struct fit *fit, int shapes) {
	double sum = 0;
	int moves = 0;
	for (int slot = 0; slot < FIT_SLOTS && shapes > 0; slot++) {
		if (!fit_can_place(fit, slot)) {
			continue;
		}
		struct fit_grid places = fit_grid_places(&fit->grid, &fit_shapes[fit->tray[slot]]);
		for (struct point at = FIT_BEFORE_FIRST; fit_grid_next(&places, &at); moves++) {
			struct fit after = *fit;
			after.hand = (struct fit_hand){(uint8_t)slot, true, .corner = at};
			fit_input(&after, 0, 0, FIT_PLACE, true, &(struct game_effects){0});
			sum += after.ending == FIT_SOLVED ? 1 : luck(&after, shapes - 1);
		}
	}
	return sum / MAX(moves, 1);
}

/* The hand goes only where a shape fits, so a crowded grid can all but solve itself. */
TEST(none_is_solved_under_par_or_without_thought) {
	for (int i = read_puzzles() - 1; i >= 0; i--) {
		struct match_fixture *fixture = begin(&puzzles[i]);
		const struct fit *fit = match_fixture_state(fixture, 0);
		double at_par = luck(fit, fit->terms.par);
		double under_par = luck(fit, fit->terms.par - 1);
		for (int press = 0; press < fit->terms.par; press++) {
			match_fixture_tap(fixture, 0, FIT_PLACE);
			match_fixture_wait(fixture, FIT_GUARD_MS);
		}
		if (under_par > 0 || at_par <= 0 ||
		    at_par > (fit->terms.par == 1 ? 0.1 : 1.0 / 30) || fit->ending == FIT_SOLVED) {
			fail_msg("\"%s\": %g at par, %g under it, ending %d by Place alone",
				 puzzles[i].config.title, at_par, under_par, fit->ending);
		}
	}
}

TEST(each_has_a_table_of_its_own) {
	static char keys[PUZZLES_MAX][64];
	for (int i = 0, count = read_puzzles(); i < count; i++) {
		struct text key = TEXT_IN(keys[i]);
		match_config_key(&puzzles[i].config, &key);
		for (int j = 0; j < i; j++) {
			assert_string_not_equal(keys[i], keys[j]);
		}
	}
}

TEST(more_trays_follow_and_stars_fall_with_the_shapes_used) {
	static const int stars[] = {3, 2, 2, 2, 1, 1};
	assert_true(mode_file_parse(
		&puzzles[0], game_find("fit"),
		"game fit\nmode puzzle\nrules classic\nrow .RRR*RRR\n" SEVEN_ROWS "tray #\n",
		&(struct config_problem){0}));
	for (int wasted = 0; wasted < (int)ARRAY_LENGTH(stars); wasted++) {
		struct match_fixture *fixture = begin(&puzzles[0]);
		struct fit *fit = match_fixture_state(fixture, 0);
		for (int i = wasted; i >= 0; i--) {
			fit->tray[fit->hand.slot] = FIT_DOT;
			fit_table_move(fixture, 0, fit->hand.slot, (struct point){i, i});
		}
		assert_true(match_status(&fixture->match, 0).reached_goal);
		assert_int_equal(match_status(&fixture->match, 0).stars, stars[wasted]);
	}
}

TEST(a_wrong_position_is_named_with_its_line_and_cause) {
	static const struct {
		const char *position;
		int line;
		const char *cause;
	} cases[] = {
		{"row ...\n", 1, "8 cells, not 3"},
		{"row #########\n", 1, "8 cells, not 9"},
		{"par 2\nrow ..?.....\n", 2, "cell 3"},
		{"row ########\n", 1, "needs a gap"},
		{SEVEN_ROWS, 0, "8 rows, not 7"},
		{SEVEN_ROWS SEVEN_ROWS, 9, "only 8 rows"},
		{"row .#......\nrow .#......\nrow .#......\nrow .#......\n"
		 "row .#......\nrow .#......\nrow .#......\nrow .#......\n",
		 0, "column 2"},
		{"tray \n", 1, "1 to 3 shapes"},
		{"tray # # # #\n", 1, "1 to 3 shapes"},
		{"tray # #.#\n", 1, "shape 2"},
		{"tray ######\n", 1, "shape 1"},
		{"tray #/#/#/#/#/#\n", 1, "shape 1"},
		{"tray ..\n", 1, "shape 1"},
		{"tray #\ntray #\ntray #\ntray #\ntray #\ntray #\ntray #\ntray #\ntray #\n", 9,
		 "8 trays"},
		{"par 0\n", 1, "1 to 99"},
		{"queue T\n", 1, "only row, tray and par"},
	};
	struct game_problem problem;
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_false(game_check_position(game_find("fit"), cases[i].position, &problem));
		assert_contains(problem.cause, cases[i].cause);
		assert_int_equal(problem.line, cases[i].line);
	}
	assert_true(game_check_position(game_find("fit"),
					"row r R x _ * . . .\n" SEVEN_ROWS "tray XX/X_  #/##\n",
					&problem));
}

TEST(each_player_s_progress_is_kept_through_a_reboot) {
	static const int keys[FIT_BUTTONS] = {KEY_LEFT, KEY_RIGHT, KEY_UP,
					      KEY_DOWN, KEY_SPACE, KEY_C};
	struct console_fixture *console = console_fixture_create();
	read_puzzles();
	console_fixture_play(console, "fit:puzzle");
	console->options.player_count = 1;
	for (int turn = 0; turn < 6; turn++) {
		/* --play gives each their next unsolved puzzle, which only its own solution solves.
		 */
		int puzzle = turn / 2;
		TEXT_SET(console->options.players[0], turn % 2 == 0 ? "ADA" : "BOB");
		console_fixture_start(console);
		for (int i = 0; i < puzzles[puzzle].solution.count; i++) {
			console_fixture_wait(console, 300);
			console_fixture_tap(console,
					    keys[puzzles[puzzle].solution.steps[i].button]);
		}
		assert_int_equal(console_fixture_number(console, "stars"), GAME_STARS);
		console_fixture_wait(console, 3000);
	}
	console_fixture_destroy(console);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_solution_earns_three_stars_with_its_last_press),
		cmocka_unit_test(none_is_solved_under_par_or_without_thought),
		cmocka_unit_test(each_has_a_table_of_its_own),
		cmocka_unit_test(more_trays_follow_and_stars_fall_with_the_shapes_used),
		cmocka_unit_test(a_wrong_position_is_named_with_its_line_and_cause),
		cmocka_unit_test(each_player_s_progress_is_kept_through_a_reboot),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
