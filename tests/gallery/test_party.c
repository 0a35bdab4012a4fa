/* Parties as people meet them: real matches by real keys, through draws, restarts and power cuts.
 */
#include "baudcade/games/rivals.h"
#include "baudcade/saves/party_file.h"
#include "baudcade/ui/ui.h"
#include "support/devices.h"
#include "support/gallery.h"
#include "support/long_run.h"
#include "support/test.h"

#define RESULTS_MS (RUNNER_ENDING_MS + 500)
#define DROPS_MAX 100

#define assert_shows(words) assert_true(console_fixture_shows(fixture, words))

static const char *const names[PARTY_ENTRANTS_MAX] = {
	"ANN", "BOB",   "CHRISTABEL", "DI",  "ÉMILE", "FAY",  "GRANDPA", "HAL",
	"IDA", "JO-JO", "KIM",        "LEO", "MUM",   "NOOR", "O'NEILL", "PAT",
};

static struct console_fixture *fixture;
static struct party stored;

static const struct runner *runner(void) {
	return console_ui(fixture->console)->runner;
}

/* The screen's text is Latin-1. */
static const char *in_ascii(const char *name) {
	return name[0] == names[4][0] ? name + strlen("É") : name;
}

static void choose(const char *label) {
	console_fixture_choose(fixture, label);
}

static void shot(const char *name) {
	console_fixture_wait(fixture, 1000);
	gallery_shot(fixture, "party-%s", name);
}

static void look_at(const char *label, const char *name) {
	choose(label);
	shot(name);
	console_fixture_tap(fixture, KEY_ENTER);
}

static const struct party_state *on_disk(void) {
	struct storage storage = files_storage(&fixture->files);
	assert_true(party_load(&stored, &storage));
	return &stored.state;
}

static void cut_power(void) {
	files_cut_power(&fixture->files);
	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
	choose("Party");
}

static void start(int count, enum party_format format, int first_to, uint32_t chosen_games) {
	struct party_plan plan;
	party_plan_init(&plan);
	plan.options[PARTY_FORMAT] = format;
	plan.options[PARTY_FIRST_TO] = first_to;
	plan.games &= chosen_games;
	plan.seed = (uint32_t)count;
	for (int i = 0; i < count; i++) {
		struct party_entrant entrant = {0};
		TEXT_SET(entrant.name, "%s", names[i]);
		party_plan_add(&plan, &entrant);
	}
	fixture = console_fixture_create();
	struct storage storage = files_storage(&fixture->files);
	party_start(&stored, &plan);
	party_store(&stored, &storage);
	cut_power();
}

/* From the party's card, or the last round's results. The two share the keyboard. */
static void begin_round(void) {
	for (int presses = 0; runner()->phase != RUNNER_COUNTDOWN; presses++) {
		assert_true(presses < 6);
		console_fixture_tap(fixture, KEY_ENTER);
	}
	const struct party_state *state = on_disk();
	for (int side = 0; side < 2; side++) {
		assert_string_equal(runner()->match.config.seats[side].name,
				    stored.plan.entrants[state->match.sides[side]].name);
		assert_int_equal(runner()->series.wins[side], state->match.wins[side]);
	}
	assert_ptr_equal(runner()->match.config.game, games[state->game]);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
}

/* In Stack, by dropping each piece where it appears. Two who do so together draw. */
static void lose(uint32_t sides) {
	static const int drops[] = {KEY_SPACE, KEY_ENTER};
	for (int i = 0; runner()->phase != RUNNER_OVER; i++) {
		assert_true(i < DROPS_MAX);
		for (int side = 0; side < 2; side++) {
			if ((sides & BIT(side)) != 0) {
				console_fixture_key(fixture, drops[side], i % 2 == 0);
			}
		}
		console_fixture_wait(fixture, 20);
	}
	console_fixture_key(fixture, KEY_SPACE, false);
	console_fixture_key(fixture, KEY_ENTER, false);
	console_fixture_wait(fixture, RESULTS_MS);
}

/* The replays would fill the fixture's folder. */
static void forget_replays(void) {
	struct storage storage = files_storage(&fixture->files);
	for (int i = fixture->files.count - 1; i >= 0; i--) {
		const char *name = fixture->files.entries[i].name;
		if (strstr(name, SCORES_REPLAY_FOLDER) == name) {
			storage.change(storage.context, STORAGE_REMOVE, name, NULL, 0);
		}
	}
}

enum mishap {
	DRAW,
	RESTART,
	LEAVE,
	POWER_CUT,
	MISHAPS,
};

static void suffer(enum mishap mishap) {
	if (mishap == DRAW) {
		lose(BIT(0) | BIT(1));
		assert_int_equal(match_result(&runner()->match, 0), RESULT_DRAW);
	} else if (mishap == POWER_CUT) {
		console_fixture_wait(fixture, 11000);
		cut_power();
	} else {
		console_fixture_tap(fixture, KEY_ESC);
		choose(mishap == RESTART ? "again" : "Leave");
	}
}

static void play_bracket(int count, int mishaps[MISHAPS]) {
	struct rng rng;
	rng_init(&rng, (uint32_t)count, 0);
	start(count, PARTY_KNOCK_OUT, count % 4 == 0 ? 2 : 1, BIT(0));
	int rounds = 0;
	while (!on_disk()->over) {
		begin_round();
		uint32_t chance = rng_below(&rng, 4 * MISHAPS);
		int winner = (int)chance % 2;
		uint8_t entrant = stored.state.match.sides[winner];
		int won = stored.state.records[entrant].rounds_won;
		if (chance < MISHAPS) {
			mishaps[chance]++;
			suffer(chance);
		} else {
			lose(BIT(1 - winner));
			rounds++;
			won++;
		}
		assert_int_equal(on_disk()->records[entrant].rounds_won, won);
		assert_int_equal(stored.event_count, rounds);
		if (chance == MISHAPS) {
			cut_power();
		}
		forget_replays();
	}
	cut_power();
	assert_shows("CHAMPION");
	assert_int_equal(console_ui(fixture->console)->profiles->count, 1);
	uint8_t order[PARTY_ENTRANTS_MAX];
	party_rank(&stored, order);
	assert_shows(in_ascii(stored.plan.entrants[order[0]].name));
	for (int i = 0; i < count; i++) {
		assert_int_equal(party_place(&stored, order[i]), i < 4 ? i + 1 : i < 8 ? 5 : 9);
	}
}

TEST(brackets_of_every_size_end_with_one_winner_and_everyone_placed) {
	int mishaps[MISHAPS] = {0};
	for (int count = 2; count <= PARTY_ENTRANTS_MAX; count++) {
		play_bracket(count, mishaps);
		for (int page = 0; page < 2; page++) {
			choose(page == 0 ? "The bracket" : "The table");
			gallery_check_text(console_fixture_draw(fixture), "party");
			for (int i = 0; i < count; i++) {
				assert_shows(in_ascii(names[i]));
			}
			console_fixture_tap(fixture, KEY_ENTER);
		}
		if (count == PARTY_ENTRANTS_MAX) {
			shot("podium");
			look_at("The bracket", "bracket-16");
			look_at("The table", "table-16");
			choose("Another party");
			shot("setup-16");
		}
		console_fixture_destroy(fixture);
	}
	for (int i = 0; i < MISHAPS; i++) {
		assert_true(mishaps[i] >= 5);
	}
}

TEST(a_match_goes_on_from_its_score_and_a_round_can_be_undone) {
	start(6, PARTY_KNOCK_OUT, 2, BIT(0));
	for (int round = 0; round < 5; round++) {
		begin_round();
		lose(BIT(round == 1));
	}
	begin_round();
	lose(BIT(0));
	cut_power();
	shot("next-up");
	assert_shows("0-1");
	assert_shows("Semi-final");
	look_at("The bracket", "bracket-6");
	look_at("The table", "table-6");
	choose("Changes");
	choose("Undo the last round");
	assert_shows("VS");
	assert_int_equal(on_disk()->match.wins[1], 0);
	console_fixture_destroy(fixture);
}

TEST(any_game_can_be_picked_and_the_handicap_follows_the_night) {
	start(3, PARTY_STAY_ON, 1, UINT32_MAX);
	console_fixture_point(fixture, "Play");
	begin_round();
	lose(BIT(0));
	choose("Continue");
	assert_int_equal(on_disk()->game, 1);
	shot("queue");
	for (int i = 0; i < game_count(); i++) {
		choose("Game");
		console_fixture_point(fixture, "Play");
		begin_round();
		console_fixture_wait(fixture, 1000);
		assert_int_equal(runner()->phase, RUNNER_RUNNING);
		suffer(LEAVE);
	}
	console_fixture_destroy(fixture);

	start(2, PARTY_STAY_ON, 1, BIT(0));
	ui_choose(console_ui(fixture->console), SETTING_AUTO_HANDICAP, "on");
	for (int round = 0; round < 2; round++) {
		begin_round();
		const struct match_config *config = &runner()->match.config;
		assert_int_equal(match_config_has_handicap(config, 0) ||
					 match_config_has_handicap(config, 1),
				 round > 0);
		lose(BIT(0));
	}
	console_fixture_destroy(fixture);
}

TEST(two_computers_play_a_match_of_every_game) {
	fixture = console_fixture_create();
	console_fixture_set(fixture, "match.cpu_level", "1");
	console_fixture_start(fixture);
	choose("Party");
	choose("Take out");
	choose("Add a computer");
	for (int i = 0; i < 4; i++) {
		console_fixture_tap(fixture, KEY_RIGHT);
	}
	choose("Add a computer");
	choose("Format");
	choose("Start");
	for (int game = 0; game < game_count(); game++) {
		assert_int_equal(on_disk()->game, game);
		begin_round();
		console_fixture_wait(fixture, 600000);
		console_fixture_wait(fixture, RESULTS_MS);
		gallery_shot(fixture, "party-results-%s", games[game]->name);
		choose("Continue");
	}
	assert_int_equal(on_disk()->played, game_count());
	choose("Changes");
	choose("End the party");
	assert_shows("CHAMPION");
	console_fixture_destroy(fixture);
}

static void go_back_by_chord(void) {
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_key(fixture, KEY_RIGHT, true);
	console_fixture_wait(fixture, 600);
	console_fixture_key(fixture, KEY_LEFT, false);
	console_fixture_key(fixture, KEY_RIGHT, false);
	console_fixture_wait(fixture, 40);
}

/* Slowly enough for the contacts to be debounced. */
static void push(int code) {
	console_fixture_tap(fixture, code);
	console_fixture_wait(fixture, 40);
}

static void push_to(const char *label) {
	for (int turn = 0;; turn++) {
		struct menu menu;
		int cursor = screen_menu(console_ui(fixture->console), &menu);
		if (strstr(menu.items[cursor].label, label) != NULL) {
			push(KEY_ENTER);
			return;
		}
		assert_true(turn < MENU_ITEMS_MAX);
		push(KEY_DOWN);
	}
}

static void push_for_a_guest(void) {
	push(KEY_RIGHT);
	push(KEY_ENTER);
	assert_shows("A GUEST");
	push(KEY_ENTER);
}

TEST(five_push_buttons_set_up_play_change_and_end_a_party) {
	static const uint16_t codes[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER};
	fixture = console_fixture_create();
	console_fixture_start(fixture);
	struct input_device buttons = devices_push_button(codes[0]);
	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++) {
		buttons.keys[codes[i]] = true;
	}
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
	push(KEY_UP);
	push(KEY_RIGHT);
	shot("title");
	push(KEY_ENTER);
	push_to("Add people");
	push_for_a_guest();
	go_back_by_chord();
	assert_shows("2 of 16");
	push_to("Take out");
	push_to("Add a computer");
	push_to("Format");
	shot("setup");
	push_to("Start");

	push_to("Play");
	assert_int_equal(runner_people(runner()), 1);
	console_fixture_wait(fixture, 600000);
	console_fixture_wait(fixture, RESULTS_MS);
	shot("results");
	push_to("Continue");
	assert_int_equal(on_disk()->records[1].won, 1);

	push_to("Changes");
	push_to("Someone has come");
	push_for_a_guest();
	assert_shows("Then GUEST 1");
	push_to("Changes");
	shot("changes");
	push_to("Someone is leaving");
	assert_true(on_disk()->records[0].gone);
	push_to("Changes");
	push_to("End the party");
	assert_shows("CHAMPION");
	assert_shows(rival_at(GAME_RUNG(2))->name);
	push_to("Go on after all");
	assert_false(on_disk()->over);
	console_fixture_destroy(fixture);
}

static void pad_tap(int pad, uint16_t type, uint16_t code, int32_t on, int32_t off) {
	for (int i = 0; i < 2; i++) {
		console_input(fixture->console,
			      &(struct input_report){fixture->now, (uint8_t)pad, type, code,
						     i == 0 ? on : off});
		console_input(fixture->console,
			      &(struct input_report){fixture->now, (uint8_t)pad, EV_SYN});
		console_fixture_wait(fixture, 40);
	}
}

/* From the card. The pad drops pieces until its seat, whichever that is, has lost. Returns it. */
static int lose_with_pad(int pad) {
	for (int presses = 0; runner()->phase != RUNNER_COUNTDOWN; presses++) {
		assert_true(presses < 6);
		pad_tap(1 + presses % 2, EV_KEY, SNES_A, 1, 0);
	}
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	for (int i = 0; runner()->phase != RUNNER_OVER; i++) {
		assert_true(i < DROPS_MAX);
		pad_tap(pad, EV_ABS, ABS_Y, 0, SNES_REST);
	}
	int loser = match_result(&runner()->match, 1) == RESULT_LOSS;
	console_fixture_wait(fixture, RESULTS_MS);
	pad_tap(pad, EV_KEY, SNES_A, 1, 0);
	assert_shows("NEXT UP");
	return loser;
}

TEST(two_pads_keep_their_sides_all_night_though_a_computer_has_its_turns) {
	start(3, PARTY_STAY_ON, 1, BIT(0));
	struct storage storage = files_storage(&fixture->files);
	assert_true(party_join(&stored, &(struct party_entrant){"PARITY", GAME_RUNG(2)}));
	party_store(&stored, &storage);
	cut_power();
	for (int pad = 1; pad <= 2; pad++) {
		struct input_device description = devices_snes_pad((uint32_t)pad);
		console_plug(fixture->console, pad, &description);
	}
	int side_of_first = -1, duels = 0;
	for (int round = 0; round < 14; round++) {
		const uint8_t *sides = on_disk()->match.sides;
		bool people = MAX(sides[0], sides[1]) < 3;
		int loser = lose_with_pad(1);
		assert_int_equal(on_disk()->played, round + 1);
		if (people && duels++ > 0) {
			assert_int_equal(loser, side_of_first);
		}
		side_of_first = people ? loser : side_of_first;
		forget_replays();
	}
	assert_in_range(duels, 4, 10);
	console_fixture_destroy(fixture);
}

static void type_name(const int *codes) {
	while (*codes != 0) {
		console_fixture_tap(fixture, *codes++);
	}
	console_fixture_tap(fixture, KEY_ENTER);
}
#define TYPE_NAME(...) type_name((const int[]){__VA_ARGS__, 0})

static void tap_all(int code, int times) {
	for (int i = 0; i < times; i++) {
		console_fixture_tap(fixture, code);
	}
}

/* PLAYER, a new player AL and a guest JO, on a board that has never been used. */
static void set_up_a_first_party(void) {
	fixture = console_fixture_create();
	console_fixture_start(fixture);
	choose("Party");
	choose("Start");
	assert_shows("WHO IS IN?");
	tap_all(KEY_LEFT, 1);
	tap_all(KEY_ENTER, 1);
	TYPE_NAME(KEY_A, KEY_L);
	tap_all(KEY_RIGHT, 1);
	tap_all(KEY_ENTER, 1);
	TYPE_NAME(KEY_J, KEY_O);
	assert_shows("3 of 16 are in: JO, AL, PLAYER");
}

TEST(the_list_of_players_puts_people_in_and_takes_them_out) {
	set_up_a_first_party();
	tap_all(KEY_LEFT, 2);
	tap_all(KEY_ENTER, 1);
	shot("picker");
	tap_all(KEY_ESC, 1);
	assert_shows("2 of 16");
	assert_false(console_fixture_shows(fixture, "PLAYER"));

	/* A guest who becomes a player stays in. */
	choose("Add people");
	tap_all(KEY_LEFT, 1);
	tap_all(KEY_ENTER, 1);
	TYPE_NAME(KEY_J, KEY_O);
	tap_all(KEY_ESC, 1);
	assert_shows("2 of 16");
	choose("Start");
	choose("Play");
	shot("seats");
	console_fixture_destroy(fixture);
}

static void rename_first_player(void) {
	tap_all(KEY_ESC, 1);
	choose("Players");
	tap_all(KEY_ENTER, 1);
	choose("Rename");
}

TEST(a_player_who_is_renamed_keeps_their_place_in_the_party) {
	set_up_a_first_party();
	tap_all(KEY_ESC, 1);
	choose("Start");
	rename_first_player();
	fixture->files.slow = true;
	TYPE_NAME(KEY_M, KEY_O);
	assert_shows("Saving");
	fixture->files.slow = false;
	tap_all(KEY_F5, 1);
	assert_shows("Play as MO");
	assert_int_equal(party_find(&stored.plan, on_disk()->count, "MO"), 0);

	/* No party can have a name twice. */
	choose("Rename");
	TYPE_NAME(KEY_J, KEY_O);
	assert_int_equal(party_find(&stored.plan, on_disk()->count, "MO"), 0);
	assert_int_equal(party_find(&stored.plan, on_disk()->count, "JO"), 2);
	console_fixture_destroy(fixture);
}

/* Confirm is pressed often, to get deep, and each game is lost at once, to get through many. */
TEST(keys_at_random_leave_a_party_that_loads) {
	static const int keys[] = {KEY_ENTER, KEY_ENTER, KEY_ENTER, KEY_DOWN, KEY_DOWN, KEY_DOWN,
				   KEY_UP,    KEY_LEFT,  KEY_RIGHT, KEY_ESC,  KEY_A};
	uint32_t kinds = 0;
	for (uint32_t seed = 0; seed < (uint32_t)long_run_count("PARTY_SEEDS", 8); seed++) {
		struct rng rng;
		rng_init(&rng, seed, 0);
		start(2 + (int)seed * 5 % 15, seed % 2, 1, BIT(0));
		const struct ui *ui = console_ui(fixture->console);
		for (int i = 0; i < 500; i++) {
			console_fixture_tap(fixture, keys[rng_below(&rng, ARRAY_LENGTH(keys))]);
			if (runner()->phase == RUNNER_COUNTDOWN) {
				console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
				if (runner_people(runner()) == 2 &&
				    runner()->match.config.game == games[0]) {
					lose(BIT(0) | BIT(i % 2));
				} else {
					suffer(LEAVE);
				}
				forget_replays();
			}
			if (ui->screens.depth == 1) {
				choose("Party");
			}
			console_fixture_draw(fixture);
			on_disk();
			kinds |= stored.event_count > 0
					 ? BIT(stored.events[stored.event_count - 1].kind)
					 : 0;
		}
		console_fixture_destroy(fixture);
	}
	assert_int_equal(kinds, BIT(PARTY_EVENT_KINDS) - 1);
}

TEST(a_damaged_party_is_set_aside) {
	start(2, PARTY_KNOCK_OUT, 1, BIT(0));
	*strstr(files_find(&fixture->files, PARTY_FILE)->bytes, "BOB") = 'R';
	cut_power();
	assert_shows("1 of 16");
	assert_non_null(files_find(&fixture->files, PARTY_FILE ".aside"));
	console_fixture_tap(fixture, KEY_ESC);
	assert_int_equal(console_ui(fixture->console)->screens.depth, 1);
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(brackets_of_every_size_end_with_one_winner_and_everyone_placed),
		cmocka_unit_test(a_match_goes_on_from_its_score_and_a_round_can_be_undone),
		cmocka_unit_test(any_game_can_be_picked_and_the_handicap_follows_the_night),
		cmocka_unit_test(two_computers_play_a_match_of_every_game),
		cmocka_unit_test(five_push_buttons_set_up_play_change_and_end_a_party),
		cmocka_unit_test(
			two_pads_keep_their_sides_all_night_though_a_computer_has_its_turns),
		cmocka_unit_test(the_list_of_players_puts_people_in_and_takes_them_out),
		cmocka_unit_test(a_player_who_is_renamed_keeps_their_place_in_the_party),
		cmocka_unit_test(keys_at_random_leave_a_party_that_loads),
		cmocka_unit_test(a_damaged_party_is_set_aside),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
