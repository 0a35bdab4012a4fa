/* Tanks as a player meets it: the maze choice, files of their own, the campaign and the ending. */
#include "arena.h"
#include "baudcade/ui/ui.h"
#include "support/cable_pair.h"
#include "support/fake_lan.h"

#define KEYWORD_SIZE 4
#define LINE_SIZE (KEYWORD_SIZE + MAZE_COLUMNS + 1)

/* The second built-in maze as Notepad would save it, under two other lines. */
static struct console_fixture *open_own_maze(int damaged_row) {
	char file[GAME_POSITION_SIZE];
	struct text text = TEXT_IN(file);
	text_add(&text, "\xef\xbb\xbf; My maze\r\n");
	for (int y = 0; y < MAZE_ROWS; y++) {
		text_add(&text, "\r\n  %.*s ", MAZE_COLUMNS - (y + 1 == damaged_row),
			 &tanks_mazes[1].position[y * LINE_SIZE + KEYWORD_SIZE]);
	}
	struct console_fixture *fixture = console_fixture_create();
	files_write(&fixture->files, "mazes/mine.txt", file, text.length);
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Tanks");
	console_fixture_choose(fixture, "Against the computer");
	while (!console_fixture_shows(fixture, "Parade Ground")) {
		assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + 1000);
		console_fixture_tap(fixture, KEY_ENTER);
	}
	console_fixture_tap(fixture, KEY_LEFT);
	return fixture;
}

TEST(a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match) {
	struct console_fixture *fixture = open_own_maze(0);
	assert_true(console_fixture_shows(fixture, "mine (16 of 16)"));
	console_fixture_save(fixture, "tanks-choice");
	console_fixture_tap(fixture, KEY_ENTER);
	while (!text_equal(console_fixture_value(fixture, "over"), "true")) {
		assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + 300000);
		console_fixture_wait(fixture, 100);
	}
	console_fixture_wait(fixture, 500);
	console_fixture_save(fixture, "tanks-over");
	assert_true(console_fixture_shows(fixture, "GAME OVER"));
	assert_string_equal(console_fixture_value(fixture, "opponent_score"), "500");
	console_fixture_wait(fixture, 3000);
	console_fixture_save(fixture, "tanks-results");
	console_fixture_choose(fixture, "Rematch");
	assert_true(console_fixture_shows(fixture, "mine (16 of 16)"));
	console_fixture_check_replay(fixture);
	console_fixture_destroy(fixture);
}

TEST(a_wrong_file_is_refused_with_its_line_and_the_cause) {
	struct console_fixture *fixture = open_own_maze(5);
	assert_string_equal(fixture->complaint,
			    "mazes/mine.txt:7: the row is 19 wide, and must be 20");
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_fixture_shows(fixture, "mine.txt:7"));
	console_fixture_save(fixture, "tanks-refused");
	console_fixture_destroy(fixture);
}

/* The best computer player decides, and the keyboard does the rest. */
static void play_by_keys(struct console_fixture *fixture, const int keys[TANKS_BUTTONS]) {
	const struct runner *runner = console_ui(fixture->console)->runner;
	const struct game_bot *bot = &game_find("tanks")->bot;
	void *memory = test_malloc(bot->size);
	uint32_t held = 0;
	bot->start(memory, GAME_RUNGS, 1);
	while (runner->phase == RUNNER_COUNTDOWN) {
		console_fixture_wait(fixture, 10);
	}
	while (!runner->match.over) {
		struct game_scene scene;
		uint32_t before = held;
		runner_scene(runner, &scene);
		int64_t next = bot->act(memory, &scene, &held);
		for (int button = 0; button < TANKS_BUTTONS; button++) {
			if (((before ^ held) & BIT(button)) != 0) {
				console_fixture_key(fixture, keys[button],
						    (held & BIT(button)) != 0);
			}
		}
		console_fixture_wait(fixture, next - scene.now);
		assert_true(scene.now < HOUR_MS);
	}
	test_free(memory);
}

static bool is_playing(struct console_fixture *fixture, int stage) {
	struct match_config config = arena_stage_config(stage);
	return text_equal(console_ui(fixture->console)->runner->match.config.setup.position,
			  config.setup.position);
}

TEST(a_stage_that_is_won_opens_the_next_after_a_restart_and_under_either_rules) {
	struct console_fixture *fixture = console_fixture_create();
	for (int stage = 0; stage < 3; stage++) {
		console_fixture_reset_settings(fixture);
		console_fixture_set(fixture, "tanks.rules", stage == 1 ? "classic" : "arcade");
		console_fixture_play(fixture, "tanks:coop");
		console_fixture_start(fixture);
		console_fixture_wait(fixture, 100);
		assert_true(is_playing(fixture, stage));
		play_by_keys(fixture, (int[]){KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_SPACE});
		assert_int_equal(console_fixture_number(fixture, "enemies_left"), 0);
		console_fixture_wait(fixture, 500);
		console_fixture_save(fixture, "tanks-stage-won");
		console_fixture_wait(fixture, 4000);
		console_fixture_save(fixture, "tanks-stage-results");
		console_fixture_check_replay(fixture);
	}
	console_fixture_destroy(fixture);
}

static void start_campaign_as(struct console_fixture *fixture, const char *first,
			      const char *second) {
	console_fixture_reset_settings(fixture);
	console_fixture_play(fixture, "tanks:coop");
	TEXT_SET(fixture->options.players[0], "%s", first);
	TEXT_SET(fixture->options.players[1], "%s", second);
	fixture->options.player_count = 1 + (second[0] != '\0');
	console_fixture_start(fixture);
	console_fixture_wait(fixture, 100);
}

TEST(a_stage_that_two_win_at_one_keyboard_opens_the_next_for_both) {
	static const int left_half[TANKS_BUTTONS] = {KEY_A, KEY_D, KEY_W, KEY_S, KEY_F};
	struct console_fixture *fixture = console_fixture_create();
	start_campaign_as(fixture, "ANN", "BEN");
	assert_int_equal(console_ui(fixture->console)->runner->match.config.seat_count, 2);
	play_by_keys(fixture, left_half);
	assert_int_equal(console_fixture_number(fixture, "enemies_left"), 0);
	console_fixture_wait(fixture, 4000);
	console_fixture_save(fixture, "tanks-stage-results-two");
	static const char *const names[] = {"ANN", "BEN", "CAL"};
	for (int i = 0; i < 3; i++) {
		start_campaign_as(fixture, names[i], "");
		assert_true(is_playing(fixture, i < 2));
	}
	console_fixture_destroy(fixture);
}

TEST(a_stage_is_offered_from_the_menu_and_won_over_a_noisy_cable) {
	struct cable_pair *pair = cable_pair_create(1);
	struct console_fixture *ada = pair->fixtures[0];
	console_fixture_play(pair->fixtures[1], "tanks:cable");
	pair->fixtures[1]->options.bot_rung = GAME_RUNGS;
	for (int end = 1; end >= 0; end--) {
		pair->wires[end].faults = (struct fake_wire_faults){.errors = 2000, .delay_ms = 60};
		cable_pair_start(pair, end);
		cable_pair_wait(pair, 500);
	}
	cable_pair_await_text(pair, 0, "waiting on the cable for Tanks", 3000);
	console_fixture_choose(ada, "Tanks");
	cable_pair_choose(pair, 0, "Campaign");
	cable_pair_choose(pair, 0, "Campaign");
	static const int keys[] = {KEY_DOWN, KEY_RIGHT, KEY_RIGHT, KEY_RIGHT, KEY_UP, KEY_ENTER};
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		cable_pair_tap(pair, 0, keys[i]);
	}
	cable_pair_wait(pair, 3000);
	console_fixture_save(ada, "tanks-stage-lobby");
	assert_true(console_fixture_shows(ada, "First Watch"));
	cable_pair_choose(pair, 0, "Ready");
	cable_pair_await_result(pair, 300000);
	const struct ui *ui = console_ui(ada->console);
	assert_true(is_playing(ada, 0) && pair->wires[0].bytes_harmed > 0);
	assert_int_equal(match_checksum(&ui->runner->match, 0),
			 match_checksum(&console_ui(pair->fixtures[1]->console)->runner->match, 0));
	struct match_config stage = arena_stage_config(0);
	assert_true(ui_best_score(ui, &stage) != NULL && ui_best_score(ui, &stage)->stars > 0);
	cable_pair_destroy(pair);
}

TEST(a_room_fills_its_seats_with_computers_and_wins_a_stage_on_a_lossy_lan) {
	struct fake_lan *network = fake_lan_create(1);
	struct console_fixture *host = fake_lan_add(network, "ADA")->fixture;
	struct console_fixture *guest = fake_lan_add(network, "BOB")->fixture;
	network->loss_percent = 5;
	console_fixture_play(host, "tanks:coop");
	console_fixture_set(host, "match.cpu_level", "5");
	host->options.host = TANKS_PLAYERS_MAX;
	console_fixture_play(guest, "tanks:lan");
	guest->options.bot_rung = GAME_RUNG(3);
	console_fixture_start(host);
	console_fixture_start(guest);
	fake_lan_wait(network, 5000);
	console_fixture_point(host, "Computer players");
	console_fixture_tap(host, KEY_RIGHT);
	console_fixture_tap(host, KEY_RIGHT);
	fake_lan_wait(network, 8000);
	const struct match *first = &console_ui(host->console)->runner->match;
	const struct match *second = &console_ui(guest->console)->runner->match;
	assert_true(is_playing(guest, 0) && second->config.seat_count == TANKS_PLAYERS_MAX);
	while (!first->over || !second->over) {
		assert_true(network->now < CONSOLE_FIXTURE_EPOCH + 300000);
		fake_lan_wait(network, 100);
	}
	assert_int_equal(match_checksum(first, 0), match_checksum(second, 0));
	assert_int_equal(match_result(second, second->config.viewer), RESULT_WIN);
	fake_lan_destroy(network);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_room_fills_its_seats_with_computers_and_wins_a_stage_on_a_lossy_lan),
		cmocka_unit_test(a_stage_that_two_win_at_one_keyboard_opens_the_next_for_both),
		cmocka_unit_test(a_stage_is_offered_from_the_menu_and_won_over_a_noisy_cable),
		cmocka_unit_test(
			a_stage_that_is_won_opens_the_next_after_a_restart_and_under_either_rules),
		cmocka_unit_test(
			a_text_file_adds_a_maze_and_the_choice_comes_again_after_the_match),
		cmocka_unit_test(a_wrong_file_is_refused_with_its_line_and_the_cause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
