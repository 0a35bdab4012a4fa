/*
 * Motion and spectacle, for the games and the menus alike. Each effect is worked out from its age
 * alone, `age` of `length` milliseconds, so drawing keeps no state; at any other age it draws
 * nothing. All are left out of a terminal, keep out of what draw_protect() has marked, and obey the
 * list's `calm`. Asking for the next frame is the caller's part: see common_effect().
 */
#ifndef BAUDCADE_GFX_EFFECTS_H
#define BAUDCADE_GFX_EFFECTS_H

#include "baudcade/gfx/draw.h"

#define EFFECT_TURN 256 /* angles are 256ths of a turn */

enum ease {
	EASE_LINEAR,
	EASE_IN,        /* slow at first, as in a fall */
	EASE_OUT,       /* fast at first */
	EASE_OVERSHOOT, /* goes a little too far, and comes back */
	EASE_BOUNCE,    /* falls, and bounces once */
};

/* `from` before the start, and `to` after the end. */
int effect_ease(enum ease ease, int from, int to, int age, int length);

int effect_sine(int angle, int amplitude);

/* From 0 to bound - 1, and always the same for one seed and index. */
static inline int effect_random(uint32_t seed, int index, int bound) {
	uint32_t hash = (seed + 1) * 0x9e3779b1U ^ (uint32_t)index * 0x85ebca6bU;
	hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
	return (int)((hash >> 16) * (uint32_t)bound >> 16);
}

/* An offset for draw_offset(), of at most `reach` pixels, that dies away. None when calm. */
struct point effect_shake(const struct draw_list *list, int reach, int age, int length);

/* One square of any effect of your own. */
void effect_particle(struct draw_list *list, struct point centre, int size, uint8_t colour);

struct burst {
	struct point centre;
	int count;
	int radius; /* that the fastest particle reaches */
	int size;   /* of the largest, at first */
	enum hue hue;
	uint32_t seed;
	struct point drift; /* added by the end, fast at first: a throw to one side */
	int fall;           /* pixels that gravity has added by the end */
};

/* Particles that fly apart, shrink and darken. Calm has a third of them. */
void effect_burst(struct draw_list *list, const struct burst *burst, int age, int length);

/* A ring of sparks that grows to the radius and thins out. */
void effect_ring(struct draw_list *list, struct point centre, int radius, enum hue hue, int age,
		 int length);

struct flight {
	struct point from, to;
	int arc;  /* pixels above the straight line, half way */
	int size; /* of a comet's head */
	enum hue hue;
};

/* Where a flying thing is, to draw it yourself; and a comet with a tail that flies there. */
struct point effect_flight_at(const struct flight *flight, int age, int length);
void effect_comet(struct draw_list *list, const struct flight *flight, int age, int length);

/* Paper of all colours that flutters down through the area. None when calm. */
void effect_confetti(struct draw_list *list, struct area area, int count, int age, int length);

/*
 * Bytes on a serial line, as an oscilloscope shows them: a start bit, eight from the lowest, and a
 * stop bit. They repeat, moved `travel` pixels to the left. With none the line is idle. Unlike the
 * rest, a terminal shows it.
 */
struct waveform {
	struct area area;
	const uint8_t *bytes;
	int count;
	int bit_width;
	uint8_t colour;
};

void effect_waveform(struct draw_list *list, const struct waveform *waveform, int64_t travel);

#endif
