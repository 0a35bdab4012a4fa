/* What games have in common: their buttons, records, stats and effects. */
#ifndef BAUDCADE_GAMES_KIT_H
#define BAUDCADE_GAMES_KIT_H

#include "baudcade/games/game.h"

/* The time of an effect that has not happened: so long ago that nothing is left to draw. */
#define KIT_LONG_AGO INT32_MIN

/* The numbers of the first four buttons of a game that steers with KIT_DIRECTIONS. */
enum direction {
	DIRECTION_LEFT,
	DIRECTION_RIGHT,
	DIRECTION_UP,
	DIRECTION_DOWN,
	DIRECTIONS,
};

#define DIRECTION_NONE DIRECTIONS

/* An arrow key, or for the first of two players a letter. */
#define KIT_DIRECTION(name, label, arrow, letter, pad) \
	{ name, label, {arrow, letter, arrow}, BIT(pad), .five = BIT(pad), .direction = true }
#define KIT_LEFT_AND_RIGHT                                         \
	KIT_DIRECTION("left", "Move left", "Left", "A", PAD_LEFT), \
		KIT_DIRECTION("right", "Move right", "Right", "D", PAD_RIGHT)
#define KIT_DIRECTIONS                                                         \
	KIT_LEFT_AND_RIGHT, KIT_DIRECTION("up", "Move up", "Up", "W", PAD_UP), \
		KIT_DIRECTION("down", "Move down", "Down", "S", PAD_DOWN)
#define KIT_ACTION(name, label) \
	{ name, label, {"Space Enter", "Space F", "Enter"}, BIT(PAD_SOUTH), .five = BIT(PAD_SOUTH) }

/* A tile, a cell or a pixel, counted from the top left. */
struct point {
	int x, y;
};

static inline struct point point_towards(struct point point, int direction, int distance) {
	point.x += ((direction == DIRECTION_RIGHT) - (direction == DIRECTION_LEFT)) * distance;
	point.y += ((direction == DIRECTION_DOWN) - (direction == DIRECTION_UP)) * distance;
	return point;
}

static inline bool point_equal(struct point a, struct point b) {
	return a.x == b.x && a.y == b.y;
}

static inline int direction_opposite(int direction) {
	return direction ^ 1;
}

uint32_t kit_checksum(uint32_t crc, const int64_t *fields, size_t count);

/* Adds each argument to a checksum, as crc_number() does. */
#define KIT_CHECKSUM(crc, ...)                            \
	kit_checksum(crc, (const int64_t[]){__VA_ARGS__}, \
		     sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Appends a number of 1 to 4 bytes to a record that has room for it. */
void kit_put(struct record *record, uint32_t number, int bytes);

/* Reads such a number at *offset, and moves past it. The caller has checked the record's size. */
uint32_t kit_take(const struct record *record, int *offset, int bytes);

struct game_stat kit_fact(const char *label, uint32_t number);
/* To the millisecond, as in the high scores. */
struct game_stat kit_fact_time(const char *label, int64_t ms);

/*
 * How many milliseconds ago an effect began, or -1 if it has run its length. While it lasts, and
 * time is passing, this asks for the next frame.
 */
int kit_effect(struct draw_list *list, const struct game_scene *scene, int64_t began, int length);

/* Sparks that have flown `age` of `length` ms from a centre, and will reach `radius` pixels. */
void kit_draw_sparks(struct draw_list *list, struct point centre, int radius, enum hue hue, int age,
		     int length);

#define KIT_BLAST_MS 600

/* A fireball with debris of the given hue, `age` of KIT_BLAST_MS after the bang. */
void kit_draw_blast(struct draw_list *list, struct point centre, enum hue hue, int age);

/* Large words on a dark plate, centred on a pixel. */
void kit_draw_sign(struct draw_list *list, struct point centre, int scale, enum hue hue,
		   const char *words);

/* In a practice game, a sign that says so, centred on the column. */
void kit_draw_practice(struct draw_list *list, const struct game_scene *scene, int column, int row);

/* A label over a large number, in a panel of 140x90 pixels that is centred on the column. */
void kit_draw_figure(struct draw_list *list, int column, int row, const char *label, enum hue hue,
		     int digits, uint32_t number);

/* The player shown in the first or second place on the screen. The viewer comes first. */
const struct game_player *kit_player(const struct game_scene *scene, int place);

#endif
