#include "baudcade/gfx/palette.h"

#define FULLEST 4
#define LIGHTEST (PALETTE_SHADES - 1)
#define CHANNEL 0xffU

static const uint32_t neutrals[][PALETTE_SHADES] = {
	[HUE_NIGHT] = {0x000000, 0x080a18, 0x10132b, 0x1b2044, 0x29305f, 0x3f4a8c, 0x606db5,
		       0x98a3dc},
	[HUE_GREY] = {0x14151c, 0x2a2c38, 0x434656, 0x616578, 0x868a9e, 0xaeb2c3, 0xd7d9e4,
		      0xffffff},
};

/* Shadows lean to violet and highlights to cream, which keeps a ramp from going muddy. */
struct ramp {
	uint32_t darkest, fullest, lightest;
};

static const struct ramp standard[HUE_COUNT] = {
	[HUE_RED] = {0x24061a, 0xf2384a, 0xffe2d8},
	[HUE_ORANGE] = {0x2c0d10, 0xff8a1e, 0xfff0d0},
	[HUE_YELLOW] = {0x2e1808, 0xffd02e, 0xfffce0},
	[HUE_GREEN] = {0x041e1c, 0x4cd450, 0xeeffd8},
	[HUE_CYAN] = {0x041830, 0x22ccee, 0xe0fffc},
	[HUE_BLUE] = {0x0a0c34, 0x3c6cf8, 0xdceeff},
	[HUE_PURPLE] = {0x160830, 0xac4cf0, 0xfae2ff},
	[HUE_PINK] = {0x280826, 0xff5cac, 0xffe8ec},
	[HUE_BROWN] = {0x1c0e0e, 0xa8683a, 0xf8e4c4},
	[HUE_TEAL] = {0x04181e, 0x14b094, 0xdafff0},
};

/* The seven hues of the pieces follow Okabe and Ito's set; the others differ in lightness. */
static const struct ramp colour_blind[HUE_COUNT] = {
	[HUE_RED] = {0x200a04, 0xd55e00, 0xffe4d0},
	[HUE_ORANGE] = {0x261604, 0xe69f00, 0xfff2d4},
	[HUE_YELLOW] = {0x28240a, 0xf0e442, 0xffffe6},
	[HUE_GREEN] = {0x021a14, 0x009e73, 0xd8fff0},
	[HUE_CYAN] = {0x0a1a28, 0x56b4e9, 0xe6f8ff},
	[HUE_BLUE] = {0x021026, 0x0072b2, 0xd4ecff},
	[HUE_PURPLE] = {0x20101c, 0xcc79a7, 0xffe8f6},
	[HUE_PINK] = {0x281c22, 0xffc4dc, 0xfff8fc},
	[HUE_BROWN] = {0x160e06, 0x86582c, 0xf0e0c8},
	[HUE_TEAL] = {0x0c2222, 0x8ce8dc, 0xf0fffe},
};

static uint32_t mix(uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
	uint32_t mixed = 0;
	for (int shift = 0; shift <= 16; shift += 8) {
		uint32_t sum =
			(from >> shift & CHANNEL) * (steps - step) + (to >> shift & CHANNEL) * step;
		mixed |= sum / steps << shift;
	}
	return mixed;
}

uint32_t palette_rgb(enum palette palette, uint8_t colour) {
	uint32_t hue = colour / PALETTE_SHADES;
	uint32_t shade = colour % PALETTE_SHADES;
	if (hue >= HUE_COUNT) {
		return 0;
	}
	if (hue <= HUE_GREY) {
		return neutrals[hue][shade];
	}
	const struct ramp *ramp = palette == PALETTE_STANDARD ? &standard[hue] : &colour_blind[hue];
	if (shade <= FULLEST) {
		return mix(ramp->darkest, ramp->fullest, shade, FULLEST);
	}
	return mix(ramp->fullest, ramp->lightest, shade - FULLEST, LIGHTEST - FULLEST);
}
