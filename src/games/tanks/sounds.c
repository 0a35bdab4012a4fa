#include "sounds.h"

#include "tanks_tunes.inc"

const struct sound tanks_sounds[TANKS_SOUNDS] = {
	[TANKS_SOUND_SHOT] = {120,
			      {{"A4", WAVE_SQUARE, 40, 190, -200}, {"C6", WAVE_NOISE, 45, 110, 0}}},
	[TANKS_SOUND_WALL] = {50, {{"G4", WAVE_NOISE, 35, 80, 0}}},
	[TANKS_SOUND_HIT] = {600,
			     {{"C5", WAVE_NOISE, 90, 960, -45},
			      {"A2", WAVE_TRIANGLE, 100, 640, -30}}},
	[TANKS_SOUND_REAPPEAR] = {45, {{"D4 A4 D5 A5", WAVE_TRIANGLE, 65, 140, 0}}},
	[TANKS_SOUND_END] = {90,
			     {{". . . D5 D5 D5 G5 - F5 A5 - - - -", WAVE_SQUARE, 40, 800, 0},
			      {". . . A4 A4 A4 Bb4 - C5 F#5 - - - -", WAVE_PULSE, 30, 800, 0},
			      {". . . D3 - - G2 - F2 D2 - - - -", WAVE_TRIANGLE, 90, 0, 0}}},
};
