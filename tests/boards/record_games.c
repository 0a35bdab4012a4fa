/*
 * Lets the level 5 bot play every mode that needs no second console, by each set of rules, on a
 * made-up clock. Writes each replay into the current folder, and prints its name and its summary.
 */
#include <stdio.h>
#include <stdlib.h>

#include "baudcade/games/list.h"
#include "support/console_fixture.h"
#include "support/test.h"

#define RUNNER_MS 30000

static void record(const struct game *game, int mode, const char *rules) {
	struct console_fixture *fixture = console_fixture_create();
	fixture->options.game = game;
	fixture->options.mode = mode;
	fixture->options.bot_rung = GAME_RUNG(5);
	fixture->options.matches = 1;
	if (game->rules != NULL) {
		console_fixture_set(fixture, game->rules->name, rules);
	}
	console_fixture_start(fixture);
	console_fixture_wait(fixture, RUNNER_MS);
	console_finish(fixture->console);

	char name[64];
	TEXT_SET(name, "%s-%s-%s.replay", game->name, game_mode(game, mode).name, rules);
	FILE *file = fopen(name, "w");
	assert_non_null(file);
	fputs(fixture->files.recording.bytes, file);
	assert_int_equal(fclose(file), 0);
	printf("%s %s", name, console_fixture_summary(fixture));
	console_fixture_destroy(fixture);
}

static void record_by_all_rules(const struct game *game, int mode) {
	if (game->rules == NULL) {
		record(game, mode, "own");
		return;
	}
	for (int rules = 0; rules < setting_count_choices(game->rules); rules++) {
		record(game, mode, game->rules->choices[rules]);
	}
}

int main(void) {
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int mode = 0; mode < game_mode_count((*game)); mode++) {
			enum game_opponent opponent = game_mode((*game), mode).opponent;
			if (opponent != OPPONENT_CABLE && opponent != OPPONENT_LAN) {
				record_by_all_rules(*game, mode);
			}
		}
	}
	return EXIT_SUCCESS;
}
