/* Two to four at one board, on a whole console: joining, teams, handicaps and the series. */
#include <stdlib.h>

#include "baudcade/ui/launch.h"
#include "support/console_test.h"
#include "support/devices.h"

#define UI console_ui(fixture->console)
#define RUNNER (UI->runner)
#define CONFIG (&RUNNER->match.config)

enum {
	ATTACK,
	GARBAGE,
	SPEED
};

static void plug(int pad, uint32_t port) {
	struct input_device description = devices_snes_pad(port);
	console_plug(fixture->console, pad, &description);
}

static void send(int pad, uint16_t type, uint16_t code, int32_t value, int then_ms) {
	console_input(fixture->console,
		      &(struct input_report){fixture->now, (uint8_t)pad, type, code, value});
	console_input(fixture->console, &(struct input_report){fixture->now, (uint8_t)pad, EV_SYN});
	console_fixture_wait(fixture, then_ms);
}

static void tap(int pad, uint16_t code) {
	send(pad, EV_KEY, code, 1, 40);
	send(pad, EV_KEY, code, 0, 40);
}

static void lean(int pad, uint16_t axis, int32_t value, int ms) {
	send(pad, EV_ABS, axis, value, ms);
	send(pad, EV_ABS, axis, SNES_REST, 40);
}

static void top_out(int pad, int seat) {
	for (int i = 0; RUNNER->match.seats[seat].fate == FATE_PLAYING; i++) {
		assert_true(i < 40);
		lean(pad, ABS_Y, 0, 10);
	}
}

static void await_results(void) {
	assert_int_equal(RUNNER->phase, RUNNER_OVER);
	console_fixture_wait(fixture, 2 * RUNNER_ENDING_MS);
}

static void open_seats(void) {
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Two to four players");
	console_fixture_choose(fixture, "Start");
}

static void seat_pads(int count) {
	for (int pad = 1; pad <= count; pad++) {
		plug(pad, (uint32_t)pad);
	}
	open_seats();
	for (int pad = 1; pad <= count; pad++) {
		tap(pad, SNES_A);
	}
}

static void start_with(int pad) {
	console_fixture_point(fixture, "Start");
	tap(pad, SNES_A);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	assert_int_equal(RUNNER->phase, RUNNER_RUNNING);
}

static void add_player(const char *name, const char *setting, const char *value) {
	assert_true(profiles_add(UI->profiles, name));
	assert_true(
		profiles_choose(UI->profiles, name, settings_find(UI->settings, setting), value));
}

static void pick(int pad, int seat, const char *name) {
	for (int i = 0; strcmp(UI->lineup.seats[seat].name, name) != 0; i++) {
		assert_true(i < PROFILES_MAX);
		lean(pad, ABS_X, 255, 40);
	}
}

TEST(four_pads_pick_four_players_and_one_returns_to_its_seat) {
	static const char *const players[][2] = {
		{"DOT", "70"}, {"CAL", "300"}, {"BEN", "110"}, {"ANN", "500"}};
	console_fixture_set(fixture, "match.first_to", "7");
	console_fixture_start(fixture);
	for (int i = 0; i < 4; i++) {
		add_player(players[i][0], "handling.das_ms", players[i][1]);
	}
	seat_pads(4);
	for (int i = 0; i < 4; i++) {
		pick(i + 1, i, players[i][0]);
	}
	start_with(3);
	for (int i = 0; i < 4; i++) {
		assert_string_equal(CONFIG->seats[i].name, players[i][0]);
		assert_int_equal(RUNNER->match.seats[i].parameters[0],
				 strtol(players[i][1], NULL, 10));
	}
	console_plug(fixture->console, 3, NULL);
	assert_shows("BEN's pad was unplugged");
	plug(7, 3);
	tap(7, SNES_A);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	top_out(7, 2);
	top_out(1, 0);
	top_out(2, 1);
	await_results();
	assert_shows("ANN WINS");
	assert_memory_equal(RUNNER->series.wins, ((uint8_t[]){0, 0, 0, 1}), 4);
	console_fixture_check_replay(fixture);
}

TEST(starting_a_round_again_keeps_the_series_and_the_loser_is_helped) {
	console_fixture_set(fixture, "match.first_to", "3");
	console_fixture_set(fixture, "match.auto_handicap", "on");
	console_fixture_start(fixture);
	seat_pads(2);
	start_with(1);
	assert_false(match_config_has_handicap(CONFIG, 0) || match_config_has_handicap(CONFIG, 1));
	top_out(2, 1);
	await_results();
	console_fixture_choose(fixture, "Next round");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	tap(2, SNES_START);
	console_fixture_choose(fixture, "Start the round again");
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	assert_memory_equal(RUNNER->series.wins, ((uint8_t[]){1, 0}), 2);
	const struct game_seat *seats = CONFIG->setup.seats;
	assert_true(seats[0].handicaps[ATTACK] < 100 && seats[0].handicaps[GARBAGE] > 0);
	assert_true(seats[1].handicaps[ATTACK] > 100 && seats[1].handicaps[SPEED] < 100);
	top_out(1, 0);
	console_fixture_check_replay(fixture);
}

TEST(the_keyboard_has_the_keys_of_the_player_who_sits_at_it) {
	console_fixture_start(fixture);
	add_player("ANN", "stack.keys.drop", "V");
	seat_pads(2);
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_tap(fixture, KEY_RIGHT);
	assert_string_equal(UI->lineup.seats[2].name, "ANN");
	start_with(1);
	uint32_t before = match_status(&RUNNER->match, 2).score;
	console_fixture_tap(fixture, KEY_SPACE);
	assert_int_equal(match_status(&RUNNER->match, 2).score, before);
	console_fixture_tap(fixture, KEY_V);
	assert_true(match_status(&RUNNER->match, 2).score > before);
}

TEST(a_person_takes_a_computers_seat_and_all_are_there_for_the_next_game) {
	console_fixture_start(fixture);
	seat_pads(1);
	for (int i = 0; i < 4; i++) {
		console_fixture_choose(fixture, "Add a computer");
	}
	plug(2, 2);
	tap(2, SNES_B);
	assert_int_equal(UI->lineup.count, 4);
	tap(2, SNES_B);
	assert_int_equal(lineup_people(&UI->lineup), 1);
	console_fixture_choose(fixture, "Add a computer");
	tap(2, SNES_A);
	start_with(2);
	assert_int_equal(runner_people(RUNNER), 2);
	assert_string_not_equal(CONFIG->seats[2].name, CONFIG->seats[3].name);
	runner_stop(RUNNER);
	console_fixture_wait(fixture, 1);
	console_fixture_choose(fixture, "Start");
	start_with(1);
	assert_int_equal(CONFIG->seat_count, 4);
	top_out(2, 1);
}

static void push(int code, int times) {
	for (int i = 0; i < times; i++) {
		console_fixture_key(fixture, code, true);
		console_fixture_wait(fixture, 40);
		console_fixture_key(fixture, code, false);
		console_fixture_wait(fixture, 40);
	}
}

static void push_to(const char *label) {
	struct menu menu;
	for (int i = 0; strstr(menu.items[screen_menu(UI, &menu)].label, label) == NULL; i++) {
		assert_true(i < MENU_ITEMS_MAX);
		push(KEY_DOWN, 1);
	}
}

static void push_back(void) {
	for (int closed = 1; closed >= 0; closed--) {
		console_fixture_key(fixture, KEY_LEFT, closed);
		console_fixture_key(fixture, KEY_RIGHT, closed);
		console_fixture_wait(fixture, 600);
	}
}

TEST(five_push_buttons_set_up_teams_levels_and_handicaps) {
	console_fixture_start(fixture);
	struct input_device buttons = devices_push_button(KEY_ENTER);
	buttons.keys[KEY_LEFT] = buttons.keys[KEY_RIGHT] = true;
	buttons.keys[KEY_UP] = buttons.keys[KEY_DOWN] = true;
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
	push(KEY_ENTER, 1);
	push_to("Two to four players");
	push(KEY_ENTER, 1);
	push_to("First to");
	push(KEY_RIGHT, 9);
	push_to("Start");
	push(KEY_ENTER, 2);
	push_to("Add a computer");
	push(KEY_ENTER, 3);
	push_to("Teams");
	push(KEY_ENTER, 2);
	assert_shows("1+3 v 2+4");
	push_to("Automatic handicap");
	push(KEY_ENTER, 1);
	push_to("Change a seat");
	push(KEY_ENTER, 1);
	push_to("Level");
	push(KEY_LEFT, 1);
	push_to("Starting garbage");
	push(KEY_RIGHT, 3);
	push_to("Seat");
	push(KEY_RIGHT, 1);
	push_to("Attack");
	push(KEY_RIGHT, 2);
	push_back();
	push_to("Start");
	push(KEY_ENTER, 1);

	assert_int_equal(CONFIG->first_to, 7);
	assert_int_equal(match_config_side(CONFIG, 3), 1);
	assert_int_equal(CONFIG->seats[3].rung, CONFIG->seats[2].rung - 1);
	assert_int_equal(CONFIG->setup.seats[3].handicaps[GARBAGE], 3);
	assert_int_equal(CONFIG->setup.seats[0].handicaps[ATTACK], 150);
	assert_int_equal(settings_number(UI->settings, SETTING_AUTO_HANDICAP), 1);
}

TEST(the_command_line_fills_four_seats_in_every_game) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (enum game_opponent opponent = OPPONENT_CPU; opponent <= OPPONENT_LOCAL;
		     opponent++) {
			fixture->options.game = *game;
			fixture->options.mode = game_mode_against(*game, opponent);
			fixture->options.seats =
				game_seating(*game,
					     (*game)->rules != NULL ? (*game)->rules->initial : 0)
					.here_max;
			console_fixture_start(fixture);
			assert_int_equal(CONFIG->seat_count, fixture->options.seats);
			assert_int_equal(runner_people(RUNNER),
					 opponent == OPPONENT_CPU ? 1 : fixture->options.seats);
		}
	}
}

TEST(more_seats_than_the_rules_have_is_an_error) {
	if (game_find("tanks")->rules != NULL) {
		console_fixture_set(fixture, "tanks.rules", "classic");
	}
	console_fixture_play(fixture, "tanks:local");
	fixture->options.seats = 3;
	console_fixture_start(fixture);
	assert_int_equal(console_exit(fixture->console), CONSOLE_FAILED);
	assert_non_null(strstr(fixture->complaint, "has 2 seats"));
}

static void press_at_random(struct rng *rng) {
	static const int keys[] = {KEY_A,    KEY_LEFT,  KEY_UP,   KEY_DOWN,
				   KEY_DOWN, KEY_ENTER, KEY_ENTER};
	int pad = 1 + (int)rng_below(rng, 5);
	uint32_t choice = rng_below(rng, 20);
	if (choice == 0) {
		console_plug(fixture->console, pad, NULL);
	} else if (choice == 1) {
		plug(pad, 1 + rng_below(rng, 5));
	} else if (choice < 7) {
		tap(pad, choice < 4 ? SNES_B : SNES_A);
	} else if (choice < 13) {
		lean(pad, choice < 10 ? ABS_X : ABS_Y, 255, 40);
	} else {
		console_fixture_tap(fixture, keys[choice - 13]);
	}
}

/* It is one that its own replay would accept, and no two seats share a name. */
static void check_config(const struct match_config *config) {
	char written[MATCH_CONFIG_TEXT_SIZE];
	struct text text = TEXT_IN(written);
	struct match_config read;
	struct config_problem problem;
	match_config_write(config, &text);
	if (!match_config_parse(&read, written, &problem)) {
		fail_msg("%s", problem.cause);
	}
	for (int i = 0; i < config->seat_count; i++) {
		for (int j = 0; j < i; j++) {
			assert_string_not_equal(config->seats[i].name, config->seats[j].name);
		}
	}
}

TEST(five_pads_and_a_keyboard_at_random_only_start_matches_that_make_sense) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	console_fixture_start(fixture);
	add_player("ANN", "handling.das_ms", "70");
	seat_pads(0);
	int depth = UI->screens.depth;
	uint32_t sizes_seen = 0;
	for (int i = 0; i < 20000; i++) {
		press_at_random(&rng);
		if (RUNNER->phase != RUNNER_IDLE) {
			check_config(CONFIG);
			sizes_seen |= BIT(CONFIG->seat_count);
			runner_stop(RUNNER);
			console_fixture_wait(fixture, 1);
		}
		if (UI->screens.depth < depth) {
			console_fixture_choose(fixture, "Start");
		}
		assert_int_equal(controls_seat_count(UI->controls), lineup_people(&UI->lineup));
		assert_false(console_fixture_draw(fixture)->overflowed);
	}
	assert_int_equal(sizes_seen, BIT(2) | BIT(3) | BIT(4));
}

static int rounds_heard;

static void on_round(struct ui *ui) {
	(void)ui;
	rounds_heard++;
}

TEST(a_given_series_goes_on_from_its_score_and_has_no_rematch) {
	console_fixture_start(fixture);
	plug(1, 1);
	plug(2, 2);
	int depth = UI->screens.depth;
	struct lineup lineup = {games[0]};
	lineup_insert(&lineup, 0, "ANN", 0);
	lineup_insert(&lineup, 1, "BEN", 0);
	UI->selection = (struct selection){games[0], game_mode_against(games[0], OPPONENT_LOCAL)};
	launch_series(UI, &lineup, (struct series){2, {1, 1}}, on_round);
	tap(2, SNES_A);
	tap(1, SNES_A);
	start_with(1);
	top_out(2, 0);
	await_results();
	assert_int_equal(rounds_heard, 1);
	assert_shows("BEN WINS");
	assert_false(console_fixture_shows(fixture, "Rematch"));
	console_fixture_choose(fixture, "Continue");
	assert_int_equal(UI->screens.depth, depth);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(four_pads_pick_four_players_and_one_returns_to_its_seat),
		WITH_CONSOLE(starting_a_round_again_keeps_the_series_and_the_loser_is_helped),
		WITH_CONSOLE(the_keyboard_has_the_keys_of_the_player_who_sits_at_it),
		WITH_CONSOLE(a_person_takes_a_computers_seat_and_all_are_there_for_the_next_game),
		WITH_CONSOLE(five_push_buttons_set_up_teams_levels_and_handicaps),
		WITH_CONSOLE(the_command_line_fills_four_seats_in_every_game),
		WITH_CONSOLE(more_seats_than_the_rules_have_is_an_error),
		WITH_CONSOLE(five_pads_and_a_keyboard_at_random_only_start_matches_that_make_sense),
		WITH_CONSOLE(a_given_series_goes_on_from_its_score_and_has_no_rematch),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
