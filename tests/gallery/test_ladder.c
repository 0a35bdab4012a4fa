/* The ladder of rivals, in each game's options, and its marks for whom a player has beaten. */
#include "baudcade/games/rivals.h"
#include "baudcade/ui/ui.h"
#include "support/gallery.h"
#include "support/test.h"

static void open_ladder(struct console_fixture *fixture, int game) {
	for (int i = 0; i < game; i++) {
		console_fixture_tap(fixture, KEY_RIGHT);
	}
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, "Against the computer");
	console_fixture_point(fixture, "Computer's level");
	console_fixture_wait(fixture, 1000);
}

/* A style that is too long for its card loses its end. */
static void assert_shows_all_of(struct console_fixture *fixture, struct game_manner manner) {
	const char *space = strrchr(manner.style, ' ');
	assert_true(console_fixture_shows(fixture, space != NULL ? space + 1 : manner.style));
	assert_true(console_fixture_shows(fixture, manner.pace));
}

TEST(each_rival_shows_its_name_style_and_pace_in_every_game) {
	for (int i = 0; games[i] != NULL; i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_start(fixture);
		open_ladder(fixture, i);
		console_fixture_tap(fixture, KEY_LEFT);
		console_fixture_tap(fixture, KEY_LEFT);
		for (int rung = 1; rung <= GAME_RUNGS; rung++) {
			gallery_shot(fixture, "ladder_%s-%02d", games[i]->name, rung);
			assert_true(console_fixture_shows(fixture, rival_at(rung)->name));
			if (games[i]->bot.manner != NULL) {
				assert_shows_all_of(fixture, games[i]->bot.manner(rung));
			}
			console_fixture_tap(fixture, KEY_RIGHT);
		}
		console_fixture_destroy(fixture);
	}
}

TEST(a_win_marks_that_rival_for_that_player_alone) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.name", "ADA");
	console_fixture_start(fixture);
	open_ladder(fixture, 0);
	assert_true(console_fixture_shows(fixture, "Not beaten yet"));
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 3000);
	struct runner *runner = console_ui(fixture->console)->runner;
	runner_apply(runner, &(struct match_event){MATCH_OUT, 1, .ended = runner->match.now});
	console_fixture_wait(fixture, 3000);
	console_fixture_choose(fixture, "Leave");
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "ladder-beaten");
	assert_true(console_fixture_shows(fixture, "ADA has beaten 1 of 11"));
	assert_false(console_fixture_shows(fixture, "Not beaten yet"));

	console_fixture_reset_settings(fixture);
	console_fixture_set(fixture, "console.name", "BOB");
	console_fixture_start(fixture);
	open_ladder(fixture, 0);
	assert_true(console_fixture_shows(fixture, "BOB has beaten 0 of 11"));
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_rival_shows_its_name_style_and_pace_in_every_game),
		cmocka_unit_test(a_win_marks_that_rival_for_that_player_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
