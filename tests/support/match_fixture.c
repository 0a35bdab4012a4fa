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

static bool is_playable(const struct match_fixture_table *table) {
	return table->seats > 1 ? table->seats <= game_seating(table->game, table->rules).here_max
				: game_mode_against(table->game, OPPONENT_NONE) >= 0;
}

bool match_fixture_next_table(struct match_fixture_table *table) {
	table->game = table->game != NULL ? table->game : games[0];
	do {
		const struct setting *rules = table->game->rules;
		table->seats = table->seats % GAME_SEATS_HERE_MAX + 1;
		if (table->started && table->seats == 1 &&
		    ++table->rules == (rules != NULL ? setting_count_choices(rules) : 1)) {
			table->game = games[game_index(table->game) + 1];
			table->rules = 0;
		}
		table->started = true;
	} while (table->game != NULL && !is_playable(table));
	return table->game != NULL;
}

struct match_config match_fixture_table_config(const struct match_fixture_table *table,
					       uint32_t seed, int rung) {
	struct match_config config = match_fixture_config(
		table->game, seed, rung, table->seats > 1 ? rung : MATCH_FIXTURE_NOBODY);
	config.setup.rules = (uint8_t)table->rules;
	for (int i = 0; i < table->game->parameter_count; i++) {
		config.setup.parameters[i] =
			game_parameter_under(table->game, table->rules, i).initial;
	}
	for (int i = config.seat_count; i < table->seats; i++) {
		char name[NAME_SIZE];
		TEXT_SET(name, "Player %d", i + 1);
		match_config_add_seat(&config, config.seats[0].kind, rung, name, NULL);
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
