/*
 * What every game takes from outside. The first byte picks the game. After an L comes a layout,
 * which is played if the game accepts it. Anything else picks the rules, and then come records for
 * a mirror, each as a kind, a size and that many bytes.
 */
#include <assert.h>
#include <string.h>

#include "baudcade/games/list.h"
#include "support/match_fixture.h"
#include "support/picture.h"

#define PLAYED_MS 3000

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void paint(const struct match_fixture *fixture) {
	static struct canvas canvas;
	const struct draw_list *list = match_fixture_draw(fixture);
	assert(!list->overflowed);
	canvas_paint(&canvas, list);
}

static void try_layout(const struct game *game, const uint8_t *data, size_t size) {
	struct match_config config = match_fixture_config(game, 1, 1, 2);
	struct game_problem problem;
	size = MIN(size, GAME_POSITION_SIZE - 1);
	memcpy(config.setup.position, data, size);
	config.setup.position[size] = '\0';
	if (!game_check_position(game, config.setup.position, &problem)) {
		assert(problem.line >= 0 && problem.cause[0] != '\0');
		return;
	}
	for (uint8_t goal = 0, first = config.setup.goal; goal < game->goal_count; goal++) {
		if (goal == first || game->goals[goal].ranking == RANK_TOGETHER) {
			config.setup.goal = goal;
			struct match_fixture *fixture = match_fixture_begin(&config);
			match_fixture_wait(fixture, PLAYED_MS);
			paint(fixture);
		}
	}
}

static void try_records(const struct game *game, int rules, const uint8_t *data, size_t size) {
	struct match_config config =
		match_fixture_config(game, 1, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON);
	config.seats[1].kind = SEAT_REMOTE;
	config.setup.rules = (uint8_t)rules;
	struct match_fixture *fixture = match_fixture_begin(&config);
	for (size_t at = 0; at + 2 <= size;) {
		struct record record = {
			data[at] % RECORD_KINDS, data[at + 1] % (RECORD_SIZE_MAX + 1), {0}};
		at += 2;
		memcpy(record.bytes, data + at, MIN(record.size, size - at));
		at += record.size;
		match_apply(&fixture->match,
			    &(struct match_event){MATCH_RECORD, 1, .record = &record});
		match_fixture_wait(fixture, 40);
		match_fixture_draw(fixture);
		match_status(&fixture->match, 1);
	}
	paint(fixture);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	if (size >= 2) {
		const struct game *game = games[data[0] % game_count()];
		int rules = game->rules != NULL ? data[1] % setting_count_choices(game->rules) : 0;
		if (data[1] == 'L') {
			try_layout(game, data + 2, size - 2);
		} else {
			try_records(game, rules, data + 2, size - 2);
		}
	}
	return 0;
}
