/* One player's well on the screen, with its effects and the gauges that stand beside it. */
#ifndef GAMES_STACK_FIELD_H
#define GAMES_STACK_FIELD_H

#include "state.h"

/* A well at full size. */
#define CELL 20
#define FIELD_TOP 40
#define FIELD_WIDTH (WELL_WIDTH * CELL)
#define FIELD_HEIGHT (WELL_SHOWN * CELL)
#define FIELD_BOTTOM (FIELD_TOP + FIELD_HEIGHT)
#define FIELD_WALL 6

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
/* The cells, the falling piece and any place, in a well of any size. */
void field_draw_inside(const struct field *field);
/* Waiting garbage, as a bar that grows from the floor. */
void field_draw_garbage(const struct field *field, int x, int width);
/* A full-size well with its walls, meters and effects, and a plate with the words under it. */
void field_draw(const struct field *field, const char *plate);

/* The name of the latest clear, in a box 180 pixels wide and 120 high, centred on x. */
void field_draw_award(const struct field *field, int x, int y);

/* A piece in its first state, centred on the point. PIECE_NONE draws nothing. */
void gauge_piece(const struct field *field, int x, int y, int cell, enum piece_kind kind,
		 bool dull);
void gauge_hold(const struct field *field, int x, int y, int cell);
/* Downwards from y: the first piece with one size of cell, and the rest with another. */
void gauge_next(const struct field *field, int x, int y, int first_cell, int cell);
/* A bar with a segment for each two levels, and the fall speed in words on the row below. */
void gauge_speed(const struct field *field, int column, int row, int columns, uint32_t level);
/* The rows done out of those that the goal asks for, or else the score. */
void gauge_add_progress(const struct field *field, struct text *text);
/* How long the game has lasted. The scene's clock runs on after the end, for the effects. */
int64_t gauge_time(const struct game_scene *scene);
/* That time, counting down if it is limited. It has tenths only in a race against the clock. */
void gauge_add_clock(const struct field *field, struct text *text);

#endif
