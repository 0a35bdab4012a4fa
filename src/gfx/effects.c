#include "baudcade/gfx/effects.h"

#define WHOLE 1024
#define SHAKE_STEP_MS 33
#define COMET_PARTS 10
#define FRAME_BITS 10
#define WIRE 2

static bool is_on(int age, int length) {
	return age >= 0 && age < length;
}

static int curve(enum ease ease, int part) {
	int left = WHOLE - part;
	switch (ease) {
	case EASE_IN:
		return part * part / WHOLE;
	case EASE_OUT:
		return WHOLE - left * left / WHOLE;
	case EASE_OVERSHOOT:
		return WHOLE - left * left / WHOLE * (3 * left - 2 * WHOLE) / WHOLE;
	case EASE_BOUNCE:
		/* It lands two thirds of the way through. */
		return 3 * part < 2 * WHOLE
			       ? 9 * part * part / (4 * WHOLE)
			       : WHOLE - (3 * part - 2 * WHOLE) * left * 3 / (2 * WHOLE);
	default:
		return part;
	}
}

int effect_ease(enum ease ease, int from, int to, int age, int length) {
	if (!is_on(age, length)) {
		return age < 0 ? from : to;
	}
	return from + (int)(((int64_t)to - from) *
			    curve(ease, (int)((int64_t)age * WHOLE / length)) / WHOLE);
}

/* Bhaskara's approximation, which is within a fifth of a percent. */
int effect_sine(int angle, int amplitude) {
	const int half = EFFECT_TURN / 2;
	int part = angle & (half - 1);
	int product = part * (half - part);
	int sine = amplitude * 16 * product / (5 * half * half - 4 * product);
	return angle & half ? -sine : sine;
}

static struct point towards(struct point from, int angle, int distance) {
	return (struct point){from.x + effect_sine(angle + EFFECT_TURN / 4, distance),
			      from.y + effect_sine(angle, distance)};
}

struct point effect_shake(const struct draw_list *list, int reach, int age, int length) {
	if (list->calm || !is_on(age, length)) {
		return (struct point){0};
	}
	/* Each step lands nearly opposite the last. */
	return towards((struct point){0}, age / SHAKE_STEP_MS * 109,
		       effect_ease(EASE_LINEAR, reach, 0, age, length));
}

static void add_speck(struct draw_list *list, struct area area, uint8_t colour) {
	if (!draw_is_protected(list, area)) {
		bool was = draw_decorate(list, true);
		draw_rect(list, area.left, area.top, area.right - area.left, area.bottom - area.top,
			  colour);
		draw_decorate(list, was);
	}
}

void effect_particle(struct draw_list *list, struct point centre, int size, uint8_t colour) {
	add_speck(list, area_at(centre.x - size / 2, centre.y - size / 2, size, size), colour);
}

void effect_burst(struct draw_list *list, const struct burst *burst, int age, int length) {
	int count = list->calm ? (burst->count + 2) / 3 : burst->count;
	for (int i = 0; i < count && age >= 0; i++) {
		int life = length - effect_random(burst->seed, 3 * i, length / 3 + 1);
		if (age >= life) {
			continue;
		}
		int angle = (i * EFFECT_TURN + effect_random(burst->seed, 3 * i + 1, EFFECT_TURN)) /
				    count +
			    effect_random(burst->seed, -1, EFFECT_TURN);
		int vigour = WHOLE / 3 + effect_random(burst->seed, 3 * i + 2, WHOLE * 2 / 3);
		int gone = effect_ease(EASE_OUT, 0, vigour, age, length);
		struct point at = towards(burst->centre, angle, burst->radius * gone / WHOLE);
		at.x += burst->drift.x * gone / WHOLE;
		at.y += burst->drift.y * gone / WHOLE +
			effect_ease(EASE_IN, 0, burst->fall, age, length);
		effect_particle(list, at,
				effect_ease(EASE_IN, MAX(burst->size - i % 3 * burst->size / 4, 2),
					    1, age, life),
				COLOUR(burst->hue,
				       effect_ease(EASE_OUT, list->calm ? 5 : 7, 2, age, life)));
	}
}

void effect_ring(struct draw_list *list, struct point centre, int radius, enum hue hue, int age,
		 int length) {
	int reach = effect_ease(EASE_OUT, radius / 5, radius, age, length);
	int size = effect_ease(EASE_LINEAR, 4 + radius / 24, 1, age, length);
	uint8_t colour = COLOUR(hue, effect_ease(EASE_LINEAR, 7, 2, age, length));
	int count = CLAMP(radius, 16, EFFECT_TURN / 4);
	for (int i = 0; i < count && is_on(age, length); i++) {
		effect_particle(list, towards(centre, i * EFFECT_TURN / count, reach), size,
				colour);
	}
}

struct point effect_flight_at(const struct flight *flight, int age, int length) {
	int part = effect_ease(EASE_LINEAR, 0, WHOLE, age, length);
	int lift = 4 * part * (WHOLE - part) / WHOLE * flight->arc / WHOLE;
	return (struct point){flight->from.x + (flight->to.x - flight->from.x) * part / WHOLE,
			      flight->from.y + (flight->to.y - flight->from.y) * part / WHOLE -
				      lift};
}

void effect_comet(struct draw_list *list, const struct flight *flight, int age, int length) {
	if (!is_on(age, length)) {
		return;
	}
	for (int part = COMET_PARTS - 1; part >= 0; part--) {
		effect_particle(
			list,
			effect_flight_at(flight, age - part * length / (4 * COMET_PARTS), length),
			MAX(flight->size * (COMET_PARTS - part) / COMET_PARTS, 2),
			COLOUR(flight->hue, 5 - 4 * part / COMET_PARTS));
	}
	effect_particle(list, effect_flight_at(flight, age, length), flight->size / 2,
			COLOUR(flight->hue, 7));
}

void effect_confetti(struct draw_list *list, struct area area, int count, int age, int length) {
	for (int i = 0; i < count && !list->calm; i++) {
		int delay = effect_random(1, i, length / 2);
		int life = length - delay - effect_random(2, i, (length - delay) / 3);
		if (!is_on(age - delay, life)) {
			continue;
		}
		int angle = age / 4 + effect_random(3, i, EFFECT_TURN);
		int x = area.left + effect_random(4, i, area.right - area.left) +
			effect_sine(angle, 12);
		int y = effect_ease(EASE_LINEAR, area.top, area.bottom, age - delay, life);
		int turn = effect_sine(2 * angle, 3);
		add_speck(list, area_overlap(area, area_at(x, y, 6, 4 + turn)),
			  COLOUR(HUE_RED + i % (HUE_BROWN - HUE_RED), turn > 0 ? 5 : 4));
	}
}

static int wrapped(int64_t position, int extent) {
	return (int)((position % extent + extent) % extent);
}

static bool is_high(const struct waveform *waveform, int bit) {
	uint32_t byte = waveform->bytes[bit / FRAME_BITS % waveform->count];
	return ((BIT(FRAME_BITS - 1) | byte << 1) & BIT(bit % FRAME_BITS)) != 0;
}

void effect_waveform(struct draw_list *list, const struct waveform *waveform, int64_t travel) {
	struct area area = waveform->area;
	if (waveform->count == 0) {
		draw_rect(list, area.left, area.top, area.right - area.left, WIRE,
			  waveform->colour);
		return;
	}
	int start = list->calm
			    ? 0
			    : wrapped(travel, waveform->count * FRAME_BITS * waveform->bit_width);
	int bit = start / waveform->bit_width;
	for (int left = area.left; left < area.right;) {
		bool high = is_high(waveform, bit);
		while (is_high(waveform, bit) == high) {
			bit++;
		}
		int right = MIN(area.left + bit * waveform->bit_width - start, area.right);
		draw_rect(list, left, high ? area.top : area.bottom - WIRE, right - left, WIRE,
			  waveform->colour);
		draw_rect(list, right, area.top, MIN(WIRE, area.right - right),
			  area.bottom - area.top, waveform->colour);
		left = right;
	}
}
