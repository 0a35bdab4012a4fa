/* What games have in common: their buttons, records, stats and effects. */
#ifndef BAUDCADE_GAMES_COMMON_H
#define BAUDCADE_GAMES_COMMON_H

#include "baudcade/games/game.h"

/* The time of an effect that has not happened: so long ago that nothing is left to draw. */
#define COMMON_LONG_AGO INT32_MIN

/* The numbers of the first four buttons of a game that steers with COMMON_DIRECTIONS. */
enum direction {
	DIRECTION_LEFT,
	DIRECTION_RIGHT,
	DIRECTION_UP,
	DIRECTION_DOWN,
	DIRECTIONS,
};

#define DIRECTION_NONE DIRECTIONS

/* An arrow key, or for the first of two players a letter. */
#define COMMON_DIRECTION(name, label, arrow, letter, pad) \
	{ name, label, {arrow, letter, arrow}, BIT(pad), .five = BIT(pad), .direction = true }
#define COMMON_LEFT_AND_RIGHT                                         \
	COMMON_DIRECTION("left", "Move left", "Left", "A", PAD_LEFT), \
		COMMON_DIRECTION("right", "Move right", "Right", "D", PAD_RIGHT)
#define COMMON_DIRECTIONS                                                            \
	COMMON_LEFT_AND_RIGHT, COMMON_DIRECTION("up", "Move up", "Up", "W", PAD_UP), \
		COMMON_DIRECTION("down", "Move down", "Down", "S", PAD_DOWN)
#define COMMON_ACTION(name, label) \
	{ name, label, {"Space Enter", "Space F", "Enter"}, BIT(PAD_SOUTH), .five = BIT(PAD_SOUTH) }

/* The rule sets of a game that has kept its first rules beside richer ones. */
enum common_rules {
	COMMON_CLASSIC,
	COMMON_ARCADE,
};

extern const char *const common_rule_names[];

/* Initialises the setting that such a game's `rules` points to. */
#define COMMON_RULES(game, help) \
	{ game ".rules", "Rules", help, .choices = common_rule_names, .initial = COMMON_ARCADE }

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

uint32_t common_checksum(uint32_t crc, const int64_t *fields, size_t count);

/* Adds each argument to a checksum, as crc_number() does. */
#define COMMON_CHECKSUM(crc, ...)                            \
	common_checksum(crc, (const int64_t[]){__VA_ARGS__}, \
			sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/*
 * A record is a run of fields of so many bits, lowest bit first. One list of fields serves to write
 * and to read, so that the two cannot disagree.
 */
struct coder {
	struct record *out;      /* to write an empty record */
	const struct record *in; /* or to read one */
	size_t bits_done;
	bool failed; /* the record ran out, or the game found a field that cannot be */
};

/* Writes `value`, cut down to what 0 to 32 bits can hold, and returns it; or reads and returns. */
uint32_t common_code(struct coder *coder, uint32_t value, int bits);

#define CODE(coder, field, bits) ((field) = common_code(coder, (uint32_t)(field), bits))

/* Whether a record was read without fault, and to its last byte. */
bool common_read_whole(const struct coder *coder);

struct game_stat common_stat(const char *label, uint32_t number);
/* To the millisecond, as in the high scores. */
struct game_stat common_stat_time(const char *label, int64_t ms);

/*
 * How many milliseconds ago an effect began, or -1 if it has run its length. While it lasts, and
 * time is passing, this asks for the next frame.
 */
int common_effect(struct draw_list *list, const struct game_scene *scene, int64_t began,
		  int length);

/* Large words on a dark plate, centred on a pixel. */
void common_draw_sign(struct draw_list *list, struct point centre, int scale, enum hue hue,
		      const char *words);

/* In a practice game, a sign that says so, centred on the column. */
void common_draw_practice(struct draw_list *list, const struct game_scene *scene, int column,
			  int row);

/* The player shown in the first or second place on the screen. The viewer comes first. */
const struct game_player *common_player(const struct game_scene *scene, int place);

#endif
