#include "baudcade/ui/preview.h"

#include "baudcade/games/list.h"

#define BEGINNING_MS 6000
#define BEGINNING_SPEED 15
#define LONGEST_MS 90000
#define PRESS_MS 150

static void on_applied(void *context, const struct match_event *event) {
	struct preview *preview = context;
	if (event->kind == MATCH_PRESS && event->seat == 0) {
		preview->pressed_at[event->value] = preview->match.now;
	}
}

void preview_init(struct preview *preview, void *memory) {
	match_init(&preview->match, memory,
		   (struct match_observer){preview, .applied = on_applied});
}

static void start(struct preview *preview, const struct game *game, int rung, uint32_t seed) {
	struct match_config config;
	match_config_init(&config, game, 0);
	config.setup.seed = seed;
	for (int seats = match_config_least_seats(&config); seats > 0; seats--) {
		match_config_add_seat(&config, SEAT_BOT, rung, "CPU", NULL);
	}
	for (int i = 0; i < GAME_BUTTONS_MAX; i++) {
		preview->pressed_at[i] = 0;
	}
	preview->game = game;
	preview->rung = rung;
	match_start(&preview->match, &config);
}

void preview_follow(struct preview *preview, const struct game *game, int rung, int64_t now) {
	struct match *match = &preview->match;
	/* Time in which nobody drew it is skipped, so that a key never waits for it to catch up. */
	int64_t passed = MIN(now - preview->followed, (int64_t)2 * PREVIEW_FRAME_MS);
	preview->followed = now;
	if (preview->game != game || preview->rung != rung || match->over ||
	    match->now > LONGEST_MS) {
		start(preview, game, rung, (uint32_t)now);
	} else {
		match_advance(match,
			      match->now +
				      passed * (match->now < BEGINNING_MS ? BEGINNING_SPEED : 1));
	}
}

bool preview_is_ready(const struct preview *preview, const struct game *game) {
	return preview->game == game && preview->match.now >= BEGINNING_MS;
}

bool preview_presses(const struct preview *preview, int button) {
	return (preview->match.seats[0].held & BIT(button)) != 0 ||
	       preview->match.now < preview->pressed_at[button] + PRESS_MS;
}

void preview_draw(const struct preview *preview, struct draw_list *list, struct area window,
		  int shrink) {
	struct game_scene scene;
	match_scene(&preview->match, 0, &scene);
	preview_draw_scene(list, preview->game, &scene, window, shrink);
}

void preview_draw_scene(struct draw_list *list, const struct game *game,
			const struct game_scene *scene, struct area window, int shrink) {
	/* The menu decides when the next frame is, and what is kept clear. */
	int64_t lifetime = list->lifetime;
	uint8_t protected_count = list->protected_count;
	bool was = draw_decorate(list, true);
	draw_rect(list, window.left, window.top, window.right - window.left,
		  window.bottom - window.top, COLOUR_BACKGROUND);
	draw_decorate(list, was);
	draw_miniature(list, window, shrink);
	game->draw(list, scene);
	draw_miniature(list, AREA_SCREEN, 1);
	list->lifetime = lifetime;
	list->protected_count = protected_count;
}
