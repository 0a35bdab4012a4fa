#include "support/couple.h"

#include <stdlib.h>

#include "../../src/console/state.h"
#include "baudcade/console/cable.h"
#include "support/test.h"

#define TAP_MS 10
#define LOOK_MS 20
#define TURNS_MAX 6

struct couple *couple_create(uint32_t seed) {
	struct couple *couple = malloc(sizeof(*couple));
	assert_non_null(couple);
	couple->now = RIG_EPOCH;
	for (uint32_t end = 0; end < 2; end++) {
		couple->rigs[end] = rig_create();
		couple->rigs[end]->options.seed = (2 * seed + end) * 1000;
		rig_set(couple->rigs[end], "console.name", end == 0 ? "ADA" : "BOB");
		strand_init(&couple->strands[end], seed, end);
	}
	return couple;
}

void couple_destroy(struct couple *couple) {
	rig_destroy(couple->rigs[0]);
	rig_destroy(couple->rigs[1]);
	free(couple);
}

void couple_start(struct couple *couple, int end) {
	struct rig *rig = couple->rigs[end];
	rig->now = couple->now;
	rig_start(rig);
	cable_set_port(rig->console, &(struct cable_port){PORT_OPEN, .name = "ttyS1"});
}

void couple_play(struct couple *couple, const char *game_and_mode, int first_bot, int second_bot) {
	for (int end = 0; end < 2; end++) {
		rig_play(couple->rigs[end], game_and_mode);
		couple->rigs[end]->options.bot = end == 0 ? first_bot : second_bot;
		couple_start(couple, end);
	}
}

void couple_set_baud(struct couple *couple, uint32_t baud) {
	char value[16];
	TEXT_SET(value, "%u", (unsigned)baud);
	for (int end = 0; end < 2; end++) {
		rig_set(couple->rigs[end], "link.baud", value);
		couple->strands[end].baud = baud;
	}
}

void couple_pull(struct couple *couple, bool pulled) {
	couple->strands[0].pulled = pulled;
	couple->strands[1].pulled = pulled;
}

static bool is_running(const struct rig *rig) {
	return rig->console != NULL && console_exit(rig->console) == CONSOLE_RUNNING;
}

static void transmit(struct couple *couple, int end) {
	const uint8_t *bytes;
	size_t size = cable_output(couple->rigs[end]->console, &bytes);
	strand_put(&couple->strands[end], couple->now, bytes, size);
	cable_sent(couple->rigs[end]->console, size);
}

/* As the daemon's loop. A deadline that has passed wakes that at once, so it must not last. */
static void serve(struct couple *couple, int end) {
	struct rig *rig = couple->rigs[end];
	rig_wait(rig, couple->now - rig->now);
	uint8_t bytes[STRAND_FLIGHT_MAX];
	size_t size = strand_take(&couple->strands[1 - end], couple->now, bytes, sizeof(bytes));
	if (size > 0 || cable_wants_read(rig->console)) {
		cable_receive(rig->console, bytes, size);
		rig_wait(rig, 0);
	}
	transmit(couple, end);
	for (int turn = 0; is_running(rig) && console_deadlines(rig->console).wire <= couple->now;
	     turn++) {
		assert_true(turn < TURNS_MAX);
		rig_wait(rig, 0);
		transmit(couple, end);
	}
}

static int64_t next_due(const struct couple *couple, int end) {
	struct console *console = couple->rigs[end]->console;
	if (!is_running(couple->rigs[end])) {
		return TIME_NEVER;
	}
	const uint8_t *bytes;
	int64_t own = cable_output(console, &bytes) > 0 ? 0 : console_deadlines(console).picture;
	int64_t arrival = strand_due(&couple->strands[1 - end]);
	return MIN(own, arrival);
}

void couple_step(struct couple *couple, int64_t limit) {
	int64_t due[2] = {next_due(couple, 0), next_due(couple, 1)};
	couple->now = MAX(couple->now + 1, MIN(MIN(due[0], due[1]), limit));
	for (int end = 0; end < 2; end++) {
		if (is_running(couple->rigs[end]) && MIN(due[end], limit) <= couple->now) {
			serve(couple, end);
		}
	}
}

void couple_wait(struct couple *couple, int64_t ms) {
	for (int64_t limit = couple->now + ms; couple->now < limit;) {
		couple_step(couple, limit);
	}
}

void couple_await_text(struct couple *couple, int end, const char *words, int64_t most_ms) {
	for (int64_t waited = 0; !rig_shows(couple->rigs[end], words); waited += LOOK_MS) {
		if (waited >= most_ms) {
			rig_save(couple->rigs[end], "cable-failure");
			fail_msg("end %d never showed \"%s\"", end, words);
		}
		couple_wait(couple, LOOK_MS);
	}
}

void couple_await_result(struct couple *couple, int64_t most_ms) {
	int64_t limit = couple->now + most_ms;
	for (int end = 0; end < 2; end++) {
		const struct console *console = couple->rigs[end]->console;
		while (console != NULL && console->play.phase != PLAY_OVER) {
			assert_true(couple->now < limit);
			couple_step(couple, limit);
		}
	}
}

void couple_tap(struct couple *couple, int end, int code) {
	for (int pressed = 1; pressed >= 0; pressed--) {
		couple->rigs[end]->now = couple->now;
		rig_key(couple->rigs[end], code, pressed);
		couple_wait(couple, TAP_MS);
	}
}

void couple_choose(struct couple *couple, int end, const char *label) {
	for (int turn = 0; turn < MENU_ITEMS_MAX; turn++) {
		struct menu menu;
		int cursor = screen_menu(couple->rigs[end]->console, &menu);
		bool found = menu.count > 0 && strstr(menu.items[cursor].label, label) != NULL;
		couple_tap(couple, end, found ? KEY_ENTER : KEY_DOWN);
		if (found) {
			return;
		}
	}
	fail_msg("the menu has no \"%s\"", label);
}
