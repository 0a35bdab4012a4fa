#include "support/bout.h"

#include <stdlib.h>

#include "baudcade/games/list.h"

struct match_plan bout_plan(const struct game *game, uint32_t seed, int first, int second) {
	struct match_plan plan = {.game = game, .seat_count = second == BOUT_NOBODY ? 1 : 2};
	enum game_opponent opponent = second == BOUT_NOBODY ? OPPONENT_NONE : OPPONENT_LOCAL;
	game_setup_init(&plan.setup, game, game_mode_against(game, opponent));
	plan.setup.seed = seed;
	for (int i = 0; i < plan.seat_count; i++) {
		int level = i == 0 ? first : second;
		plan.seats[i].kind = level == BOUT_PERSON ? SEAT_PERSON : SEAT_BOT;
		plan.seats[i].level = (uint8_t)level;
		TEXT_SET(plan.seats[i].name, "Player %d", i + 1);
	}
	return plan;
}

static void hear(void *context, const struct sound *sound) {
	struct bout *bout = context;
	bout->heard |= BIT(sound - bout->match.plan.game->sounds);
}

struct bout *bout_begin(const struct match_plan *plan) {
	static struct bout bout;
	static void *memory;
	if (memory == NULL) {
		memory = calloc(1, match_memory_size());
	}
	bout.heard = 0;
	match_init(&bout.match, memory, (struct match_observer){.context = &bout, .sound = hear});
	match_start(&bout.match, plan);
	return &bout;
}

struct bout *bout_start(const struct game *game, uint32_t seed, int first, int second) {
	struct match_plan plan = bout_plan(game, seed, first, second);
	return bout_begin(&plan);
}

void *bout_state(const struct bout *bout, int seat) {
	return bout->match.seats[seat].state;
}

void bout_wait(struct bout *bout, int64_t ms) {
	match_advance(&bout->match, bout->match.now + ms);
}

void bout_tap(struct bout *bout, int seat, int button) {
	match_press(&bout->match, seat, button, true);
	match_press(&bout->match, seat, button, false);
}

const struct draw_list *bout_draw_scene(const struct game *game, const struct game_scene *scene) {
	static struct draw_list list;
	draw_begin(&list, PALETTE_STANDARD);
	game->draw(&list, scene);
	return &list;
}

const struct draw_list *bout_draw(const struct bout *bout) {
	struct game_scene scene;
	match_scene(&bout->match, 0, &scene);
	return bout_draw_scene(bout->match.plan.game, &scene);
}

void bout_reflect(const struct game *game, const void *state, void *mirror, int64_t now) {
	for (int kind = RECORD_VIEW; kind < RECORD_KINDS; kind++) {
		struct record record = {.kind = (uint8_t)kind};
		if (game->emit(state, &record)) {
			game->receive(mirror, now, &record);
		}
	}
}
