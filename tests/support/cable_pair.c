#include "support/cable_pair.h"

#include <stdlib.h>

#include "baudcade/netplay/cable.h"
#include "baudcade/ui/ui.h"
#include "support/test.h"

#define TAP_MS 10
#define LOOK_MS 20
#define TURNS_MAX 6

struct cable_pair *cable_pair_create(uint32_t seed) {
	struct cable_pair *pair = malloc(sizeof(*pair));
	assert_non_null(pair);
	pair->now = CONSOLE_FIXTURE_EPOCH;
	for (uint32_t end = 0; end < 2; end++) {
		pair->fixtures[end] = console_fixture_create();
		pair->fixtures[end]->options.seed = (2 * seed + end) * 1000;
		console_fixture_set(pair->fixtures[end], "console.name", end == 0 ? "ADA" : "BOB");
		fake_wire_init(&pair->wires[end], seed, end);
	}
	return pair;
}

void cable_pair_destroy(struct cable_pair *pair) {
	console_fixture_destroy(pair->fixtures[0]);
	console_fixture_destroy(pair->fixtures[1]);
	free(pair);
}

void cable_pair_start(struct cable_pair *pair, int end) {
	struct console_fixture *fixture = pair->fixtures[end];
	fixture->now = pair->now;
	console_fixture_start(fixture);
	cable_set_port(console_cable(fixture->console),
		       &(struct cable_port){PORT_OPEN, .name = "ttyS1"});
}

void cable_pair_play(struct cable_pair *pair, const char *game_and_mode, int first_bot,
		     int second_bot) {
	for (int end = 0; end < 2; end++) {
		console_fixture_play(pair->fixtures[end], game_and_mode);
		pair->fixtures[end]->options.bot_rung =
			GAME_RUNG(end == 0 ? first_bot : second_bot);
		cable_pair_start(pair, end);
	}
}

void cable_pair_set_baud(struct cable_pair *pair, uint32_t baud) {
	char value[16];
	TEXT_SET(value, "%u", (unsigned)baud);
	for (int end = 0; end < 2; end++) {
		console_fixture_set(pair->fixtures[end], "link.baud", value);
		pair->wires[end].baud = baud;
	}
}

void cable_pair_pull(struct cable_pair *pair, bool pulled) {
	pair->wires[0].pulled = pulled;
	pair->wires[1].pulled = pulled;
}

static bool is_running(const struct console_fixture *fixture) {
	return fixture->console != NULL && console_exit(fixture->console) == CONSOLE_RUNNING;
}

static void transmit(struct cable_pair *pair, int end) {
	const uint8_t *bytes;
	size_t size = cable_output(console_cable(pair->fixtures[end]->console), &bytes);
	fake_wire_put(&pair->wires[end], pair->now, bytes, size);
	cable_sent(console_cable(pair->fixtures[end]->console), size);
}

/* As the daemon's loop. A deadline that has passed wakes that at once, so it must not last. */
static void serve(struct cable_pair *pair, int end) {
	struct console_fixture *fixture = pair->fixtures[end];
	console_fixture_wait(fixture, pair->now - fixture->now);
	uint8_t bytes[FAKE_WIRE_FLIGHT_MAX];
	size_t size = fake_wire_take(&pair->wires[1 - end], pair->now, bytes, sizeof(bytes));
	if (size > 0 || cable_wants_read(console_cable(fixture->console))) {
		cable_receive(console_cable(fixture->console), bytes, size);
		console_fixture_wait(fixture, 0);
	}
	transmit(pair, end);
	for (int turn = 0;
	     is_running(fixture) && console_deadlines(fixture->console).wire <= pair->now; turn++) {
		assert_true(turn < TURNS_MAX);
		console_fixture_wait(fixture, 0);
		transmit(pair, end);
	}
}

static int64_t next_due(const struct cable_pair *pair, int end) {
	struct console *console = pair->fixtures[end]->console;
	if (!is_running(pair->fixtures[end])) {
		return TIME_NEVER;
	}
	const uint8_t *bytes;
	int64_t own = cable_output(console_cable(console), &bytes) > 0
			      ? 0
			      : console_deadlines(console).picture;
	int64_t arrival = fake_wire_due(&pair->wires[1 - end]);
	return MIN(own, arrival);
}

void cable_pair_step(struct cable_pair *pair, int64_t limit) {
	int64_t due[2] = {next_due(pair, 0), next_due(pair, 1)};
	pair->now = MAX(pair->now + 1, MIN(MIN(due[0], due[1]), limit));
	for (int end = 0; end < 2; end++) {
		if (is_running(pair->fixtures[end]) && MIN(due[end], limit) <= pair->now) {
			serve(pair, end);
		}
	}
}

void cable_pair_wait(struct cable_pair *pair, int64_t ms) {
	for (int64_t limit = pair->now + ms; pair->now < limit;) {
		cable_pair_step(pair, limit);
	}
}

void cable_pair_await_text(struct cable_pair *pair, int end, const char *words, int64_t most_ms) {
	for (int64_t waited = 0; !console_fixture_shows(pair->fixtures[end], words);
	     waited += LOOK_MS) {
		if (waited >= most_ms) {
			console_fixture_save(pair->fixtures[end], "cable-failure");
			fail_msg("end %d never showed \"%s\"", end, words);
		}
		cable_pair_wait(pair, LOOK_MS);
	}
}

void cable_pair_await_result(struct cable_pair *pair, int64_t most_ms) {
	int64_t limit = pair->now + most_ms;
	for (int end = 0; end < 2; end++) {
		struct console *console = pair->fixtures[end]->console;
		while (console != NULL && console_ui(console)->runner->phase != RUNNER_OVER) {
			assert_true(pair->now < limit);
			cable_pair_step(pair, limit);
		}
	}
}

void cable_pair_tap(struct cable_pair *pair, int end, int code) {
	for (int pressed = 1; pressed >= 0; pressed--) {
		pair->fixtures[end]->now = pair->now;
		console_fixture_key(pair->fixtures[end], code, pressed);
		cable_pair_wait(pair, TAP_MS);
	}
}

void cable_pair_choose(struct cable_pair *pair, int end, const char *label) {
	for (int turn = 0; turn < MENU_ITEMS_MAX; turn++) {
		struct menu menu;
		int cursor = screen_menu(console_ui(pair->fixtures[end]->console), &menu);
		bool found = menu.count > 0 && strstr(menu.items[cursor].label, label) != NULL;
		cable_pair_tap(pair, end, found ? KEY_ENTER : KEY_DOWN);
		if (found) {
			return;
		}
	}
	fail_msg("the menu has no \"%s\"", label);
}
