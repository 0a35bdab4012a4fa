/* Two to four at one board: the seats, the wells in a row, and the results. */
#include "baudcade/ui/ui.h"
#include "support/devices.h"
#include "support/gallery.h"
#include "support/test.h"

#define SETTLED_MS 400
#define LONGEST "WWWWWWWWWW"

static void shoot(struct console_fixture *fixture, const char *name) {
	console_fixture_wait(fixture, SETTLED_MS);
	gallery_shot(fixture, "seats-%s", name);
}

static void play_out(struct console_fixture *fixture) {
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_wait(fixture, 100);
	}
	console_fixture_wait(fixture, RUNNER_ENDING_MS);
}

static void adjust(struct console_fixture *fixture, const char *label, int key, int times) {
	console_fixture_point(fixture, label);
	for (int i = 0; i < times; i++) {
		console_fixture_tap(fixture, key);
	}
}

TEST(people_and_a_computer_in_teams) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_set(fixture, "console.name", LONGEST);
	console_fixture_set(fixture, "match.first_to", "7");
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	console_fixture_choose(fixture, "Two to four players");
	console_fixture_choose(fixture, "Start");
	shoot(fixture, "empty");
	console_fixture_tap(fixture, KEY_A);
	console_fixture_tap(fixture, KEY_LEFT);
	shoot(fixture, "two");
	struct input_device pad = devices_xbox_pad();
	console_plug(fixture->console, 1, &pad);
	console_input(fixture->console,
		      &(struct input_report){fixture->now, 1, EV_KEY, BTN_WEST, 1});
	console_input(fixture->console,
		      &(struct input_report){fixture->now, 1, EV_KEY, BTN_WEST, 0});
	console_fixture_choose(fixture, "Add a computer");
	console_fixture_choose(fixture, "Teams");
	console_fixture_choose(fixture, "Change a seat");
	adjust(fixture, "Attack", KEY_LEFT, 2);
	shoot(fixture, "computer");
	adjust(fixture, "Seat", KEY_RIGHT, 1);
	adjust(fixture, "Attack", KEY_RIGHT, 4);
	adjust(fixture, "Starting garbage", KEY_RIGHT, 10);
	adjust(fixture, "Speed", KEY_RIGHT, 12);
	shoot(fixture, "person");
	console_fixture_tap(fixture, KEY_ESC);
	shoot(fixture, "four");
	console_fixture_choose(fixture, "Start");
	shoot(fixture, "countdown");
	console_fixture_wait(fixture, 5000);
	shoot(fixture, "teams");
	console_fixture_tap(fixture, KEY_ESC);
	shoot(fixture, "pause");
	console_fixture_tap(fixture, KEY_ESC);
	play_out(fixture);
	shoot(fixture, "teams-result");
	console_fixture_destroy(fixture);
}

TEST(bots_in_every_seat) {
	static const struct {
		const char *mode, *first_to, *rules;
		int seats;
	} cases[] = {
		{"stack:local", "3", "modern", 4}, {"stack:local", "1", "league", 3},
		{"stack:sprint", "1", "retro", 4}, {"stack:local", "7", "modern", 2},
		{"stack:cpu", "5", "modern", 4},
	};
	for (int i = 0; i < (int)ARRAY_LENGTH(cases); i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_set(fixture, "match.first_to", cases[i].first_to);
		console_fixture_set(fixture, "match.auto_handicap", "on");
		console_fixture_set(fixture, "stack.rules", cases[i].rules);
		console_fixture_play(fixture, cases[i].mode);
		fixture->options.seats = cases[i].seats;
		fixture->options.bot_rung = GAME_RUNG(3);
		console_fixture_start(fixture);
		for (int round = 0; round < 2; round++) {
			console_fixture_wait(fixture, 30000);
			gallery_shot(fixture, "rows-%d-round-%d", i, round);
			if (round == 0) {
				play_out(fixture);
				console_fixture_wait(fixture, SETTLED_MS);
				gallery_shot(fixture, "rows-%d-result", i);
			}
		}
		console_fixture_destroy(fixture);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(people_and_a_computer_in_teams),
		cmocka_unit_test(bots_in_every_seat),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
