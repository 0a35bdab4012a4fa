/* The course, mode files, training, races and the sprint loop, as a player meets them. */
#include "baudcade/ui/ui.h"
#include "support/gallery.h"
#include "support/test.h"

#define RESULTS_MS 3500

#define assert_shows(fixture, words) assert_true(console_fixture_shows(fixture, words))

static struct console_fixture *fixture;

static void open_mode(const char *title) {
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, title);
}

static void shot(const char *name) {
	console_fixture_wait(fixture, 500);
	gallery_shot(fixture, "modes-%s", name);
}

static struct runner *runner(void) {
	return console_ui(fixture->console)->runner;
}

static void add_file(const char *name, const char *text) {
	files_write(&fixture->files, name, text, strlen(text));
}

TEST(a_solved_lesson_leads_on_and_stays_solved) {
	fixture = console_fixture_create();
	open_mode("Puzzle");
	shot("packs");
	console_fixture_choose(fixture, "First rows");
	assert_shows(fixture, "Your first row");
	console_fixture_choose(fixture, "Play");
	shot("lesson");
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_wait(fixture, RESULTS_MS);
	shot("solved");
	console_fixture_choose(fixture, "Next lesson");
	assert_shows(fixture, "To the left");

	console_fixture_choose(fixture, "Play");
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_wait(fixture, RESULTS_MS);
	shot("unsolved");
	assert_false(console_fixture_shows(fixture, "Next lesson"));
	console_fixture_choose(fixture, "See the solution");
	console_fixture_wait(fixture, RESULTS_MS);
	assert_true(match_status(&runner()->match, 0).reached_goal);

	/* To be shown a solution is not to solve it. */
	open_mode("Puzzle");
	assert_shows(fixture, "1 of 10");
	console_fixture_choose(fixture, "First rows");
	assert_shows(fixture, "To the left");
	console_fixture_tap(fixture, KEY_LEFT);
	assert_shows(fixture, "Solved in");
	shot("card");
	console_fixture_destroy(fixture);
}

TEST(each_player_has_their_own_progress_however_many_are_faster) {
	fixture = console_fixture_create();
	for (int player = 0; player < 2; player++) {
		console_fixture_reset_settings(fixture);
		console_fixture_set(fixture, "console.name", player == 0 ? "SLOW" : "FAST");
		open_mode("Puzzle");
		assert_shows(fixture, "0/70");
		console_fixture_choose(fixture, "First rows");
		console_fixture_choose(fixture, "Play");
		console_fixture_wait(fixture, player == 0 ? 5000 : 0);
		for (int i = 0; i < (player == 0 ? 1 : SCORES_RECENT + SCORES_BEST); i++) {
			if (i > 0) {
				console_fixture_tap(fixture, KEY_R);
			}
			console_fixture_tap(fixture, KEY_SPACE);
			console_fixture_wait(fixture, RESULTS_MS);
			assert_shows(fixture, "SOLVED");
		}
	}
	console_fixture_reset_settings(fixture);
	console_fixture_set(fixture, "console.name", "SLOW");
	open_mode("Puzzle");
	assert_shows(fixture, "1/70");
	shot("progress");
	console_fixture_destroy(fixture);
}

TEST(a_puzzle_race_is_won_only_by_solving_it) {
	fixture = console_fixture_create();
	add_file("modes/a", "game stack\nmode puzzle\nopponent cpu\ngoal rows 2\nqueue O\n"
			    "row #######...\n");
	open_mode("Puzzle");
	console_fixture_choose(fixture, "Your own");
	console_fixture_choose(fixture, "Play");
	console_fixture_wait(fixture, 20000);
	assert_int_equal(runner()->match.seats[1].fate, FATE_OUT);
	assert_string_equal(console_fixture_value(fixture, "over"), "false");
	shot("puzzle-race");
	console_fixture_tap(fixture, KEY_SPACE);
	assert_string_equal(console_fixture_value(fixture, "result"), "draw");
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(every_lesson_fits_its_card) {
	fixture = console_fixture_create();
	open_mode("Puzzle");
	const struct game_course *course = games[0]->course;
	for (int pack = 0; pack < course->pack_count; pack++) {
		console_fixture_choose(fixture, course->packs[pack].title);
		for (int i = 0; i < course->packs[pack].count; i++) {
			const char *about = console_ui(fixture->console)->selection.file.about;
			assert_shows(fixture, strrchr(about, ' ') + 1);
			gallery_check_text(console_fixture_draw(fixture), about);
			if (pack == 5 && i == 4) {
				shot("opener");
			}
			console_fixture_tap(fixture, KEY_RIGHT);
		}
		console_fixture_tap(fixture, KEY_ESC);
	}
	console_fixture_destroy(fixture);
}

TEST(own_files_are_played_or_refused) {
	fixture = console_fixture_create();
	add_file("modes/a.txt", "game stack\nmode sprint\ngoal rose 3\n");
	add_file("modes/b.txt", "game stack\nmode ultra\ntitle Blitz\ngoal time 5 s\n");
	open_mode("Puzzle");
	console_fixture_choose(fixture, "Your own");
	assert_shows(fixture, "modes/a.txt:3:");
	shot("refused");
	console_fixture_tap(fixture, KEY_RIGHT);
	assert_shows(fixture, "Blitz");
	console_fixture_choose(fixture, "Play");
	console_fixture_wait(fixture, 10000);
	assert_true(match_status(&runner()->match, 0).reached_goal);
	assert_int_equal(match_duration(&runner()->match, 0), 5000);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(training_takes_a_typed_queue_and_redoes) {
	fixture = console_fixture_create();
	open_mode("Train");
	console_fixture_choose(fixture, "Queue");
	static const int keys[] = {KEY_S, KEY_Z, KEY_T, KEY_T, KEY_Q, KEY_RIGHT, KEY_UP};
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		console_fixture_tap(fixture, keys[i]);
	}
	shot("queue");
	console_fixture_tap(fixture, KEY_ENTER);
	shot("train");
	console_fixture_choose(fixture, "Start");
	assert_memory_equal(console_fixture_value(fixture, "next"), "ZTTO", 4);
	console_fixture_tap(fixture, KEY_SPACE);
	runner_undo(runner());
	assert_int_equal(console_fixture_number(fixture, "pieces"), 0);
	shot("training");
	console_fixture_tap(fixture, KEY_TAB);
	assert_int_equal(console_fixture_number(fixture, "pieces"), 1);

	uint32_t seed = runner()->match.config.setup.seed;
	console_fixture_tap(fixture, KEY_R);
	assert_int_equal(runner()->match.config.setup.seed, seed);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Leave");
	console_fixture_choose(fixture, "Retry with");
	console_fixture_choose(fixture, "Start");
	seed = runner()->match.config.setup.seed;
	console_fixture_tap(fixture, KEY_R);
	assert_int_not_equal(runner()->match.config.setup.seed, seed);
	console_fixture_tap(fixture, KEY_SPACE);
	runner_undo(runner());
	console_fixture_tap(fixture, KEY_TAB);
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(zen_shows_a_suggestion_and_survival_is_raced) {
	fixture = console_fixture_create();
	open_mode("Zen");
	console_fixture_choose(fixture, "Suggestions");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 4000);
	shot("zen");
	open_mode("Survival");
	console_fixture_choose(fixture, "Race");
	shot("race");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 30000);
	shot("survival");
	console_fixture_wait(fixture, 300000);
	assert_string_equal(console_fixture_value(fixture, "result"), "loss");
	console_fixture_destroy(fixture);
}

/* Four rows, and so a split for each piece. */
static void sprint(int ms_a_piece, int initial) {
	open_mode("Puzzle");
	console_fixture_choose(fixture, "Your own");
	console_fixture_choose(fixture, "Play");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	for (int i = 0; i < GAME_SPLITS; i++) {
		console_fixture_wait(fixture, ms_a_piece);
		console_fixture_tap(fixture, KEY_SPACE);
		if (i == 1 && ms_a_piece > 1000) {
			assert_shows(fixture, "Split 2/4");
			assert_shows(fixture, "+2.0");
			shot("split");
		}
	}
	console_fixture_wait(fixture, RESULTS_MS);
	console_fixture_tap(fixture, initial);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_wait(fixture, 500);
}

#define FOUR_ROWS                                                                            \
	"game stack\nmode sprint\ngoal rows 4\nqueue IIII\nrow ###....###\nrow ###....###\n" \
	"row ###....###\nrow ###....###\n"

TEST(a_player_with_no_best_is_split_against_the_high_score) {
	fixture = console_fixture_create();
	add_file("modes/four", FOUR_ROWS);
	sprint(1000, KEY_M);
	console_fixture_set(fixture, "console.name", "NEW");
	sprint(2000, KEY_RESERVED);
	console_fixture_destroy(fixture);
}

TEST(a_sprint_is_split_against_the_best_and_one_key_replays_it) {
	fixture = console_fixture_create();
	add_file("modes/four", FOUR_ROWS);
	sprint(1000, KEY_RESERVED);
	sprint(2000, KEY_RESERVED);
	shot("splits");
	assert_shows(fixture, "+4.5");
	console_fixture_tap(fixture, KEY_TAB);
	console_fixture_wait(fixture, 1000);
	assert_int_equal(runner()->purpose, RUNNER_REPLAY);
	assert_int_equal(runner()->phase, RUNNER_RUNNING);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_solved_lesson_leads_on_and_stays_solved),
		cmocka_unit_test(each_player_has_their_own_progress_however_many_are_faster),
		cmocka_unit_test(a_puzzle_race_is_won_only_by_solving_it),
		cmocka_unit_test(every_lesson_fits_its_card),
		cmocka_unit_test(own_files_are_played_or_refused),
		cmocka_unit_test(training_takes_a_typed_queue_and_redoes),
		cmocka_unit_test(zen_shows_a_suggestion_and_survival_is_raced),
		cmocka_unit_test(a_player_with_no_best_is_split_against_the_high_score),
		cmocka_unit_test(a_sprint_is_split_against_the_best_and_one_key_replays_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
