#include "baudcade/gfx/palette.h"

#include <limits.h>

#include "art/palette.h"

uint32_t palette_rgb(enum palette palette, uint8_t colour) {
	int hue = colour / PALETTE_SHADES;
	int shade = colour % PALETTE_SHADES;
	bool replaced = palette == PALETTE_COLOUR_BLIND && colour_blind_colours[hue][shade] != 0;
	return (replaced ? colour_blind_colours : standard_colours)[hue][shade];
}

static int distance(uint32_t a, uint32_t b) {
	int sum = 0;
	for (int shift = 0; shift <= 16; shift += 8) {
		int step = (uint8_t)(a >> shift) - (uint8_t)(b >> shift);
		sum += step * step;
	}
	return sum;
}

uint8_t palette_nearest(uint8_t colour, int hues) {
	uint8_t nearest = colour;
	int least = INT_MAX;
	for (uint8_t other = 0; colour >= COLOUR(hues, 0) && other < COLOUR(hues, 0); other++) {
		int apart = distance(palette_rgb(PALETTE_STANDARD, colour),
				     palette_rgb(PALETTE_STANDARD, other));
		if (apart < least) {
			least = apart;
			nearest = other;
		}
	}
	return nearest;
}
