#include "baudcade/games/standings.h"

#include <inttypes.h>

/* The players ahead of this one. Equal scores go by seat, so that each has a row of its own. */
static int rank(const struct game_scene *scene, standings_score *score, int player) {
	uint32_t own = score(scene->players[player].state);
	int ahead = 0;
	for (int i = 0; i < scene->count; i++) {
		uint32_t other = score(scene->players[i].state);
		ahead += other > own || (other == own && i < player);
	}
	return ahead;
}

struct game_scene standings_duel(const struct game_scene *scene, standings_score *score) {
	struct game_scene duel = *scene;
	int best = INT32_MAX;
	duel.count = 2;
	duel.viewer = 0;
	duel.players[0] = scene->players[scene->viewer];
	for (int i = 0; i < scene->count; i++) {
		int order = rank(scene, score, i) + (scene->players[i].out ? scene->count : 0);
		if (i != scene->viewer && order < best) {
			best = order;
			duel.players[1] = scene->players[i];
		}
	}
	return duel;
}

void standings_draw(struct draw_list *list, const struct game_scene *scene, standings_score *score,
		    int column, int row) {
	for (int i = 0; i < scene->count; i++) {
		const struct game_player *player = &scene->players[i];
		uint8_t colour = i == scene->viewer ? COLOUR_ACCENT
				 : player->out      ? COLOUR_DIM
						    : COLOUR_TEXT;
		int line = row + rank(scene, score, i);
		draw_text(list, column, line, ALIGN_LEFT, colour, "%s", player->name);
		draw_text(list, column + STANDINGS_COLUMNS, line, ALIGN_RIGHT, colour, "%" PRIu32,
			  score(player->state));
	}
}
