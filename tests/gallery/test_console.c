/* Every screen of the console, with the longest names. */
#include "baudcade/ui/display_screen.h"
#include "baudcade/ui/results_screen.h"
#include "baudcade/ui/ui.h"
#include "support/cable_pair.h"
#include "support/fake_lan.h"
#include "support/gallery.h"
#include "support/monkey.h"
#include "support/played.h"
#include "support/test.h"

#define LONGEST "WÅLDEMARMW"
#define BOT_LEVEL 4
#define SETTLED_MS 1400

static struct console_fixture *create(void) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.name", LONGEST);
	console_fixture_set(fixture, "console.demo_after_s", "0");
	return fixture;
}

static struct runner *runner_of(struct console_fixture *fixture) {
	return console_ui(fixture->console)->runner;
}

/* As a display would have it: frame after frame. */
static void watch(struct console_fixture *fixture, int ms) {
	for (; ms > 0; ms -= PREVIEW_FRAME_MS) {
		console_fixture_wait(fixture, PREVIEW_FRAME_MS);
	}
}

/* Takes its picture, and checks that it goes to sleep when it is left alone. */
static void shoot(struct console_fixture *fixture, const char *name) {
	watch(fixture, SETTLED_MS);
	gallery_shot(fixture, "%s", name);
	console_fixture_wait(fixture, 45000);
	assert_true(console_fixture_draw(fixture)->lifetime >= 1000);
	assert_true(console_deadlines(fixture->console).picture >= fixture->now + 1000);
}

static void visit(struct console_fixture *fixture, const char *label, const char *name) {
	console_fixture_choose(fixture, label);
	shoot(fixture, name);
}

static void await_results(struct console_fixture *fixture) {
	while (runner_of(fixture)->phase != RUNNER_OVER) {
		console_fixture_wait(fixture, 50);
	}
	/* It would ask for the next game at once. */
	runner_of(fixture)->autopilot = (struct autopilot){0};
	console_fixture_wait(fixture, RUNNER_ENDING_MS + SETTLED_MS);
}

TEST(the_title) {
	struct console_fixture *fixture = create();
	console_fixture_start(fixture);
	gallery_film(fixture, "logo", 6, 160);
	for (int i = 0; games[i] != NULL; i++) {
		console_fixture_point(fixture, games[i]->title);
		watch(fixture, 3000);
		gallery_shot(fixture, "title-%d", i);
	}
	console_fixture_point(fixture, "Settings");
	shoot(fixture, "title-settings");
	console_fixture_destroy(fixture);
}

TEST(the_menus_of_each_game) {
	for (int i = 0; games[i] != NULL; i++) {
		struct console_fixture *fixture = create();
		console_fixture_start(fixture);
		console_fixture_choose(fixture, games[i]->title);
		console_fixture_wait(fixture, SETTLED_MS);
		struct menu menu;
		screen_menu(console_ui(fixture->console), &menu);
		for (int item = 0; item < (i == 0 ? menu.count : 1); item++) {
			gallery_shot(fixture, "modes-%d-%02d", i, item);
			console_fixture_tap(fixture, KEY_DOWN);
		}
		char name[32];
		TEXT_SET(name, "learn-%s", games[i]->name);
		visit(fixture, "How to play", name);
		console_fixture_destroy(fixture);
	}
}

TEST(the_settings) {
	struct console_fixture *fixture = create();
	console_fixture_start(fixture);
	visit(fixture, "Settings", "settings-all");
	static const char *const pages[][2] = {
		{"Handling", "settings-handling"},
		{"Keys and pads", "settings-controls"},
		{"Name", "settings-name"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(pages); i++) {
		visit(fixture, pages[i][0], pages[i][1]);
		console_fixture_tap(fixture, KEY_ESC);
	}
	/* Its frame marks the picture's very edge, and is meant to touch the hints. */
	console_fixture_choose(fixture, "Screen");
	console_fixture_wait(fixture, SETTLED_MS);
	gallery_frame(console_fixture_draw(fixture), "settings-screen");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Keys and pads");
	console_fixture_tap(fixture, KEY_ENTER);
	shoot(fixture, "settings-keys");
	console_fixture_destroy(fixture);
}

static void top_out(struct console_fixture *fixture) {
	while (runner_of(fixture)->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
		console_fixture_wait(fixture, 200);
	}
}

TEST(a_game_alone) {
	struct console_fixture *fixture = create();
	/* With a second name on the board, a record asks whose it is. */
	const struct storage storage = files_storage(&fixture->files);
	played_sprint(&storage, "ANN", 90000);
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Marathon");
	console_fixture_choose(fixture, "Start");
	console_fixture_wait(fixture, 4000);
	console_fixture_tap(fixture, KEY_ESC);
	shoot(fixture, "solo-1-pause");
	console_fixture_choose(fixture, "Resume");
	top_out(fixture);
	console_fixture_wait(fixture, 600);
	gallery_frame(console_fixture_draw(fixture), "solo-2-over");
	await_results(fixture);
	shoot(fixture, "solo-3-name");
	console_fixture_tap(fixture, KEY_ENTER);
	shoot(fixture, "results-record");
	console_fixture_tap(fixture, KEY_RIGHT);
	assert_false(console_fixture_shows(fixture, "Play again"));
	gallery_frame(console_fixture_draw(fixture), "solo-4-board");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_choose(fixture, "Leave");
	shoot(fixture, "solo-5-options");
	console_fixture_tap(fixture, KEY_ESC);
	visit(fixture, "High scores", "solo-6-scores");
	console_fixture_destroy(fixture);
}

TEST(a_sprint_that_tops_out_has_no_figure_to_show) {
	struct console_fixture *fixture = create();
	console_fixture_play(fixture, "stack:sprint");
	console_fixture_start(fixture);
	top_out(fixture);
	await_results(fixture);
	gallery_shot(fixture, "results-unfinished");
	assert_true(console_fixture_shows(fixture, "UNFINISHED"));
	console_fixture_destroy(fixture);
}

TEST(every_table_of_high_scores_has_a_title_that_fits) {
	struct console_fixture *fixture = create();
	console_fixture_set(fixture, "stack.marathon_rows", "150");
	const struct storage storage = files_storage(&fixture->files);
	static const char *const names[] = {"ANN", "BEN", LONGEST, "CAL"};
	for (int i = 0; i < SCORES_BEST; i++) {
		played_sprint(&storage, names[i % 4], 52000 + 15731 * i);
	}
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Scores");
	int tables = 0;
	do {
		gallery_shot(fixture, "scores-%02d", tables++);
		console_fixture_tap(fixture, KEY_RIGHT);
	} while (!console_fixture_shows(fixture, "Table 1 of") && tables < 99);
	assert_in_range(tables, 20, 98);
	console_fixture_destroy(fixture);
}

/* The computer plays for the person, a match at a time. */
static struct console_fixture *play(const char *mode, const char *first_to) {
	struct console_fixture *fixture = create();
	console_fixture_set(fixture, "match.first_to", first_to);
	console_fixture_set(fixture, "match.cpu_level", "1");
	console_fixture_play(fixture, mode);
	fixture->options.bot_rung = GAME_RUNG(BOT_LEVEL);
	console_fixture_start(fixture);
	return fixture;
}

static void shoot_results(struct console_fixture *fixture, const char *name) {
	await_results(fixture);
	gallery_shot(fixture, "%s", name);
	runner_of(fixture)->autopilot = (struct autopilot){GAME_RUNG(BOT_LEVEL)};
	console_fixture_tap(fixture, KEY_ENTER);
}

TEST(a_medal_and_the_gap_to_the_best) {
	struct console_fixture *fixture = play("stack:sprint", "1");
	shoot_results(fixture, "results-sprint-1");
	await_results(fixture);
	assert_true(console_fixture_shows(fixture, " better") ||
		    console_fixture_shows(fixture, " off the best"));
	shoot_results(fixture, "results-sprint-2");
	console_fixture_destroy(fixture);
}

TEST(a_round_and_a_series) {
	struct console_fixture *fixture = play("stack:cpu", "2");
	await_results(fixture);
	assert_true(console_fixture_shows(fixture, "Match point"));
	shoot_results(fixture, "results-round");
	shoot_results(fixture, "results-series");
	console_fixture_destroy(fixture);
}

TEST(the_countdown_hides_nothing) {
	static const char *const modes[] = {"stack:marathon", "stack:dig",  "stack:cpu",
					    "fit:solo",       "dodge:solo", "tanks:cpu"};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		struct console_fixture *fixture = play(modes[i], "1");
		console_fixture_wait(fixture, (int)i % 3 * RUNNER_BEAT_MS + 100);
		assert_int_equal(runner_of(fixture)->phase, RUNNER_COUNTDOWN);
		gallery_shot(fixture, "countdown-%zu", i);
		const struct draw_list *list = &fixture->list;
		int lamp = list->count - 1;
		while (lamp > 0 && list->commands[lamp].kind != DRAW_RING) {
			lamp--;
		}
		for (int under = 0; under < lamp; under++) {
			const struct draw_command *command = &list->commands[under];
			assert_false(
				command->kind == DRAW_CELL && !command->decoration &&
				area_touches(area_of(command), area_of(&list->commands[lamp])));
		}
		console_fixture_destroy(fixture);
	}
}

TEST(two_at_one_board) {
	struct console_fixture *fixture = create();
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Two to four players");
	console_fixture_choose(fixture, "Start");
	console_fixture_tap(fixture, KEY_A);
	shoot(fixture, "versus-seats");
	console_fixture_destroy(fixture);
}

TEST(the_cable) {
	struct cable_pair *pair = cable_pair_create(1);
	for (int end = 0; end < 2; end++) {
		console_fixture_set(pair->fixtures[end], "console.name",
				    end == 0 ? LONGEST : "BOB");
		console_fixture_play(pair->fixtures[end], "stack:cable");
		cable_pair_start(pair, end);
		cable_pair_wait(pair, SETTLED_MS);
		gallery_shot(pair->fixtures[0], "versus-cable-%d", end);
	}
	cable_pair_choose(pair, 1, "Ready");
	cable_pair_choose(pair, 0, "Cable counters");
	cable_pair_tap(pair, 0, KEY_ESC);
	cable_pair_wait(pair, SETTLED_MS);
	gallery_shot(pair->fixtures[1], "versus-cable-ready");
	cable_pair_wait(pair, UI_AWAKE_MS);
	assert_true(console_fixture_draw(pair->fixtures[0])->lifetime == TIME_NEVER);
	cable_pair_destroy(pair);
}

TEST(a_room) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *host = fake_lan_start(network, LONGEST, LOBBY_MEMBERS_MAX, 0);
	struct station *guest = fake_lan_start(network, "BOB", 0, 3);
	fake_lan_await(guest, "2 of 8 players", 5000);
	fake_lan_wait(network, SETTLED_MS);
	gallery_shot(host->fixture, "versus-room-2");
	console_fixture_point(host->fixture, "Computer players");
	for (int i = 0; i < 5; i++) {
		console_fixture_tap(host->fixture, KEY_RIGHT);
	}
	fake_lan_wait(network, SETTLED_MS);
	gallery_shot(host->fixture, "versus-room-7");
	struct station *late = fake_lan_start(network, "CYD", 0, 0);
	fake_lan_wait(network, SETTLED_MS);
	gallery_shot(late->fixture, "versus-rooms");
	console_fixture_choose(host->fixture, "Ready");
	fake_lan_wait(network, SETTLED_MS);
	if (runner_of(host->fixture)->phase == RUNNER_IDLE) {
		console_fixture_choose(host->fixture, "Start now");
	}
	fake_lan_await(host, "Pace", 900000);
	fake_lan_wait(network, SETTLED_MS);
	gallery_shot(host->fixture, "results-room");
	fake_lan_destroy(network);
}

TEST(calm_menus_never_move) {
	struct console_fixture *fixture = create();
	console_fixture_set(fixture, "console.effects", "calm");
	console_fixture_set(fixture, "console.palette", "colour-blind");
	console_fixture_start(fixture);
	gallery_shot(fixture, "title-calm");
	assert_true(fixture->list.lifetime == TIME_NEVER);
	console_fixture_tap(fixture, KEY_ENTER);
	assert_true(console_fixture_draw(fixture)->lifetime == TIME_NEVER);
	console_fixture_destroy(fixture);
}

/* Messages and verdicts are meant to cover, and the Screen page's frame to touch the hints. */
TEST(wherever_random_keys_lead_the_text_is_whole) {
	int checked = 0;
	for (uint32_t seed = 0; seed < 12; seed++) {
		struct console_fixture *fixture = create();
		console_fixture_start(fixture);
		const struct ui *ui = console_ui(fixture->console);
		struct rng rng;
		rng_init(&rng, seed, 0);
		for (int i = 0; i < 400; i++) {
			fixture->now = monkey_act(fixture->console, &rng, fixture->now);
			bool in_menus = ui->runner->phase == RUNNER_IDLE ||
					ui->runner->phase == RUNNER_PAUSED ||
					screen_top(ui) == &results_screen;
			if (in_menus && ui->notices.count == 0 &&
			    screen_top(ui) != &display_screen) {
				console_fixture_wait(fixture, SETTLED_MS);
				gallery_check_text(console_fixture_draw(fixture), "a menu");
				checked++;
			}
		}
		console_fixture_destroy(fixture);
	}
	assert_true(checked > 1000);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_title),
		cmocka_unit_test(the_menus_of_each_game),
		cmocka_unit_test(the_settings),
		cmocka_unit_test(a_game_alone),
		cmocka_unit_test(a_sprint_that_tops_out_has_no_figure_to_show),
		cmocka_unit_test(every_table_of_high_scores_has_a_title_that_fits),
		cmocka_unit_test(a_medal_and_the_gap_to_the_best),
		cmocka_unit_test(a_round_and_a_series),
		cmocka_unit_test(the_countdown_hides_nothing),
		cmocka_unit_test(two_at_one_board),
		cmocka_unit_test(the_cable),
		cmocka_unit_test(a_room),
		cmocka_unit_test(calm_menus_never_move),
		cmocka_unit_test(wherever_random_keys_lead_the_text_is_whole),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
