#include "support/match_fixture.h"

#include <stdlib.h>

#include "baudcade/games/list.h"

struct match_config match_fixture_config(const struct game *game, uint32_t seed, int first,
					 int second) {
	struct match_config config;
	enum game_opponent opponent =
		second == MATCH_FIXTURE_NOBODY ? OPPONENT_NONE : OPPONENT_LOCAL;
	match_config_init(&config, game, game_mode_against(game, opponent));
	config.seat_count = (uint8_t)match_config_least_seats(&config);
	config.setup.seed = seed;
	for (int i = 0; i < config.seat_count; i++) {
		int rung = i == 0 ? first : second;
		config.seats[i].kind = rung == MATCH_FIXTURE_PERSON ? SEAT_PERSON : SEAT_BOT;
		config.seats[i].rung = (uint8_t)rung;
		TEXT_SET(config.seats[i].name, "Player %d", i + 1);
	}
	return config;
}

static void hear(void *context, const struct sound *sound, enum pan pan) {
	(void)pan;
	struct match_fixture *fixture = context;
	fixture->heard |= BIT(sound - fixture->match.config.game->sounds);
}

struct match_fixture *match_fixture_begin(const struct match_config *config) {
	static struct match_fixture fixture;
	static void *memory;
	if (memory == NULL) {
		memory = calloc(1, match_memory_size());
	}
	fixture.heard = 0;
	match_init(&fixture.match, memory,
		   (struct match_observer){.context = &fixture, .sound = hear});
	match_start(&fixture.match, config);
	return &fixture;
}

struct match_fixture *match_fixture_start(const struct game *game, uint32_t seed, int first,
					  int second) {
	struct match_config config = match_fixture_config(game, seed, first, second);
	return match_fixture_begin(&config);
}

void *match_fixture_state(const struct match_fixture *fixture, int seat) {
	return fixture->match.seats[seat].state;
}

void match_fixture_wait(struct match_fixture *fixture, int64_t ms) {
	match_advance(&fixture->match, fixture->match.now + ms);
}

void match_fixture_tap(struct match_fixture *fixture, int seat, int button) {
	match_press(&fixture->match, seat, button, true);
	match_press(&fixture->match, seat, button, false);
}

const struct draw_list *match_fixture_draw_scene(const struct game *game,
						 const struct game_scene *scene) {
	static struct draw_list list;
	draw_begin(&list, PALETTE_STANDARD);
	game->draw(&list, scene);
	return &list;
}

const struct draw_list *match_fixture_draw(const struct match_fixture *fixture) {
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	return match_fixture_draw_scene(fixture->match.config.game, &scene);
}

void match_fixture_reflect(const struct game *game, const void *state, void *mirror, int64_t now) {
	for (int kind = RECORD_VIEW; kind < RECORD_KINDS; kind++) {
		struct record record = {.kind = (uint8_t)kind};
		if (game->emit(state, &record)) {
			game->receive(mirror, now, &record);
		}
	}
}
