/* Any lobby and match messages, to a host or a guest, among players' calls and true messages. */
#include <stdlib.h>

#include "baudcade/games/list.h"
#include "support/bare_lobbies.h"
#include "support/no_console.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define STEPS_MAX 64

/* The first byte says who meets to play what, and whether a match is under way. */
static struct bare_lobbies *meet(uint8_t choice) {
	struct bare_lobbies *group = bare_lobbies_create((choice & 1) != 0);
	const struct game *game = games[(choice >> 2) % game_count()];
	if (!group->head_to_head && game_mode_against(game, OPPONENT_LAN) < 0) {
		game = games[0];
	}
	struct match_config config = bare_lobbies_config(group, game->name);
	int count = group->head_to_head ? 2 : 3;
	for (int i = 0; i < count; i++) {
		bare_lobbies_add(group, i, &config, 0);
		bare_lobbies_wait(group, 24);
	}
	for (int i = 0; i < count; i++) {
		lobby_set_ready(&group->members[i]->lobby, (choice & 2) != 0);
	}
	bare_lobbies_wait(group, (choice & 2) != 0 ? RUNNER_COUNTDOWN_MS + 50 : 0);
	return group;
}

static void act(const struct bare_lobbies *group, struct bare_lobby *bare, uint8_t action) {
	struct runner *runner = &bare->runner;
	struct match_config config = bare_lobbies_config(group, "stack");
	bool idle = runner->phase == RUNNER_IDLE;
	if (action == 0) {
		lobby_set_ready(&bare->lobby, true);
	} else if (action == 1) {
		runner_stop(runner);
	} else if (action == 2) {
		lobby_leave(&bare->lobby);
	} else if (action == 3) {
		lobby_enter(&bare->lobby, &config);
	} else if (action == 4) {
		lobby_start(&bare->lobby);
	} else if (action == 5 && !idle && runner->driver->pause != NULL) {
		runner->driver->pause(runner->context, runner->phase != RUNNER_PAUSED);
	} else if (action == 6 && runner->phase == RUNNER_OVER) {
		runner->driver->again(runner->context);
	} else if (!idle) {
		runner_press(runner, 0, action % runner->match.config.game->button_count, true);
		runner_release(runner, true);
	}
}

/* The lobby has the runner in just the states that say so, and its match could be replayed. */
static void check(const struct bare_lobby *bare) {
	bool idle = bare->runner.phase == RUNNER_IDLE;
	char string[MATCH_CONFIG_TEXT_SIZE];
	struct text text = TEXT_IN(string);
	struct match_config config;
	if (!idle) {
		match_config_write(&bare->runner.match.config, &text);
	}
	lobby_status(&bare->lobby);
	if (idle != (bare->lobby.state < LOBBY_WATCHING) ||
	    (!idle && !match_config_parse(&config, string, &(struct config_problem){0}))) {
		abort();
	}
}

/* A step is a byte that says who gets it and how long passes, a size, and a message or an action.
 */
static size_t take_step(struct bare_lobbies *group, const uint8_t *bytes, size_t size) {
	int member = bytes[0] & 1;
	bool is_action = (bytes[0] & 2) != 0;
	size_t length = is_action ? 0 : MIN(bytes[1], size - 2);
	struct message message;
	if (is_action) {
		act(group, group->members[member], bytes[1] % 16);
	} else if (message_decode(&message, bytes + 2, length)) {
		lobby_receive(&group->members[member]->lobby, 1 - member, &message);
	}
	bare_lobbies_wait(group, (bytes[0] >> 4) == 15 ? RUNNER_ENDING_MS : bytes[0] >> 4);
	check(group->members[0]);
	check(group->members[1]);
	return 2 + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	if (!links_no_console()) {
		abort();
	}
	if (size == 0) {
		return 0;
	}
	struct bare_lobbies *group = meet(bytes[0]);
	size_t used = 1;
	for (int steps = 0; steps < STEPS_MAX && size - used >= 2; steps++) {
		used += take_step(group, bytes + used, size - used);
	}
	bare_lobbies_destroy(group);
	return 0;
}
