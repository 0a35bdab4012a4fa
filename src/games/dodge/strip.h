/*
 * A strip of road from the top of the screen to the hints, and the art that goes on it.
 *
 * No screen changes more in a frame than this one. So the ground, the asphalt and the kerbs stand
 * still, and only small things pass over them, each within as few columns of tiles as it can.
 */
#ifndef GAMES_DODGE_STRIP_H
#define GAMES_DODGE_STRIP_H

#include "baudcade/games/hud.h"
#include "road.h"

/*
 * Rows are one car and one obstacle apart. So the two overlap on the screen for just the period in
 * which the rules call them level.
 */
#define STRIP_SCALE 2
#define STRIP_CAR_LENGTH (21 * STRIP_SCALE)
#define STRIP_OBSTACLE_LENGTH (12 * STRIP_SCALE)
#define STRIP_PITCH (STRIP_CAR_LENGTH + STRIP_OBSTACLE_LENGTH)
#define STRIP_CAR_TOP (DODGE_ROWS_AHEAD * STRIP_PITCH)
#define STRIP_HEIGHT (SCREEN_HEIGHT - FONT_HEIGHT)

/* With these, a strip that starts where a tile does has each lane's middle between two tiles. */
#define STRIP_LANE_WIDTH 60
#define STRIP_VERGE_WIDTH 40

struct strip {
	int left;
	int verge_width;
	int lanes, lane_width;
};

/* How far the road has got. */
struct travel {
	uint32_t row; /* the one level with the cars */
	int front;    /* the y of its near end */
	/* Of that row, and of the first that is `change` rows ahead or more. */
	int scene, next_scene, change;
};

enum strip_art {
	ART_CAR,
	ART_WRECK,
	ART_GHOST,
	ART_PLOUGH,
	ART_EXHAUST,
	ART_NUMBER,
	ART_WALL,
	ART_VAN,
	ART_CONES,
	ART_ROLLER,
	ART_ARROW,
	ART_COIN,
	ART_POWER_UP,
};

/* The frames of each repeat. */
const struct sprite *strip_art(enum strip_art art, uint32_t frame);

const struct backdrop *strip_view(int scene);

int strip_width(const struct strip *strip);
int strip_lane_middle(const struct strip *strip, int lane);

/* What a player reads: the lanes, as far down as the cars. */
struct area strip_field(const struct strip *strip);

/* The `front` of a row that came level at `stepped`. */
int strip_front(int64_t now, int64_t stepped, int period);

/* The x of a car that left `last_lane` so long ago, or with a negative age has arrived. */
#define STRIP_SWERVE_MS 60
int strip_car_middle(const struct strip *strip, int lane, int last_lane, int age);

/* By the middle of its top edge, at STRIP_SCALE. */
void strip_draw_art(struct draw_list *list, int middle, int top, const struct sprite *sprite,
		    enum hue hue);

void strip_draw_road(struct draw_list *list, const struct strip *strip,
		     const struct travel *travel);

/* The car, which blinks while it is safe after a crash. */
const struct sprite *strip_car_art(const struct draw_list *list, bool safe, int64_t now);

/* A heart for each life, full or lost, each a `step` from the last. */
#define STRIP_HEART_SIZE 18
void strip_draw_lives(struct draw_list *list, struct point corner, struct point step, int lives,
		      int full);

void strip_draw_exhaust(struct draw_list *list, int middle, int top, int64_t now);

/* Sparks from the side of a car that has had a close call, `age` of STRIP_SPARKS_MS ago. */
#define STRIP_SPARKS_MS 400
void strip_draw_sparks(struct draw_list *list, int middle, int side, uint32_t seed, int age);

/* A card 60 pixels high: a caption over a bar of how much is done. Returns the bar. */
struct area strip_draw_progress(struct draw_list *list, struct area area, const char *label,
				const char *caption, uint32_t done, uint32_t whole);

/* A firework for a new stage, and three for every fifth, `age` of STRIP_FIREWORKS_MS ago. */
#define STRIP_FIREWORKS_MS 900
void strip_draw_fireworks(struct draw_list *list, struct point centre, uint32_t stage, int age);

void strip_draw_cover(struct draw_list *list, int x, int y);

#endif
