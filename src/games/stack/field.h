/* One player's well on the screen, and the gauges that stand beside it. */
#ifndef GAMES_STACK_FIELD_H
#define GAMES_STACK_FIELD_H

#include "figures.h"

/* A well at full size. */
#define CELL 20
#define FIELD_TOP 40
#define FIELD_WIDTH (WELL_WIDTH * CELL)
#define FIELD_HEIGHT (WELL_SHOWN * CELL)
#define FIELD_BOTTOM (FIELD_TOP + FIELD_HEIGHT)
#define FIELD_WALL 6

/* The smallest that a person plays in, where three or four share the screen. */
#define CELL_SHARED 14

/* Effects move in steps this long, which costs half as much as every frame of a display. */
#define FIELD_STEP_MS 33
#define FIELD_CRUMBLE_MS 900

#define GAUGE_TAB 16 /* the height of a window's label */

/* A player's well and its place on the screen. */
struct field {
	struct draw_list *list;
	const struct game_scene *scene;
	const struct game_player *player;
	const struct stack *game;
	int x, y; /* the top left corner of the shown rows */
	int cell;
	enum hue hue; /* of its walls */
};

static inline int field_x(const struct field *field, int x) {
	return field->x + x * field->cell;
}

/* The top edge of row y. */
static inline int field_y(const struct field *field, int y) {
	return field->y + (WELL_SHOWN - 1 - y) * field->cell;
}

struct field field_of(struct draw_list *list, const struct game_scene *scene, int player, int x,
		      enum hue hue);
enum hue field_hue_of(int colour);
enum hue field_hue_of_clear(const struct clear *clear);
bool field_is_lost(const struct field *field);

/*
 * The age of an effect, in whole steps, or -1 if it is not showing. Effects are worked out from the
 * time of a lock, and play never waits for them. Both of these ask for the frames that they need.
 */
int field_age(const struct field *field, int64_t since, int length);
bool field_within(const struct field *field, int64_t since, int length);

/* Keeps later effects out of the well and its plate. */
void field_protect(const struct field *field);
/* The cells and the falling piece, in a well of any size. */
void field_draw_inside(const struct field *field);
/* Waiting garbage, as a bar that grows from the floor. Returns its rows. */
int field_draw_garbage(const struct field *field, int x, int width);
/* A well to play in, with its walls, and words on a plate, which any hue but HUE_NIGHT lights up.
 */
void field_draw(const struct field *field, const char *plate, enum hue lit);

/* A dark, protected window for pieces, with a label along its top. */
void gauge_window(struct draw_list *list, struct area area, const char *label, enum hue hue);
/* A piece in its first state, centred on the point. PIECE_NONE draws nothing. */
void gauge_piece(const struct field *field, int x, int y, int cell, enum piece_kind kind,
		 bool dull);
void gauge_hold(const struct field *field, int x, int y, int cell);
/* Downwards from y: the first piece with one size of cell, and the rest with another. */
void gauge_next(const struct field *field, int x, int y, int first_cell, int cell);
/* A bar that stands on y, with a segment for each doubling of gravity; and that in rows a second.
 */
void gauge_speed(const struct field *field, int x, int y, int width);
void gauge_add_speed(const struct field *field, struct text *text);
/* The rows done out of those that the goal asks for, or else the score. */
struct figure gauge_progress(const struct field *field);
/* How long the game has lasted. The scene's clock runs on after the end, for the effects. */
int64_t gauge_time(const struct game_scene *scene);
/* That time as a figure. This asks for a frame at its next tick. */
struct figure gauge_clock(const struct field *field);

#endif
