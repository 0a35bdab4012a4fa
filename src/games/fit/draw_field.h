/* One player's grid, tray and meter of stones, at any size, and the spectacle round them. */
#ifndef GAMES_FIT_DRAW_FIELD_H
#define GAMES_FIT_DRAW_FIELD_H

#include "baudcade/games/hud.h"
#include "state.h"

#define FIT_RIM 8 /* round a grid */
#define FIT_METER_HEIGHT 12
#define FIT_REWARD_MS 1000

/* The top left of a grid and the side of its cells, in pixels. */
struct fit_frame {
	int x, y;
	int cell;
};

struct fit_field {
	const struct fit *fit;
	struct fit_frame frame;
	struct area tray; /* its slots lie along the longer side; empty for none */
};

struct area fit_field_grid(const struct fit_field *field);

/* Under the grid, in a battle. */
struct area fit_field_meter(const struct fit_field *field);

/* A game that has ended is left as it was, so that one can see why. */
void fit_draw_field(struct draw_list *list, const struct game_scene *scene,
		    const struct fit_field *field);

/* Draw it after all that is read, which it keeps out of. */
void fit_draw_reward(struct draw_list *list, const struct game_scene *scene,
		     const struct fit_field *field);

/* With the top left of its box at the frame's, or in the middle of an area. */
void fit_draw_shape(struct draw_list *list, const struct fit_shape *shape, struct fit_frame frame,
		    enum hue hue, enum cell_style style);
struct fit_frame fit_frame_within(struct area area, const struct fit_shape *shape, int cell);

/* Milliseconds since lines were cleared, or -1. */
int fit_clear_age(struct draw_list *list, const struct game_scene *scene, const struct fit *fit);

/* How great the latest clear was: its lines, up to 4, or 5 for emptying the grid. */
int fit_feat(const struct fit *fit);

#endif
