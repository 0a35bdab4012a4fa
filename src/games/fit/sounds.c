#include "sounds.h"

#include "fit_tunes.inc"

const struct sound fit_sounds[FIT_SOUNDS] = {
	[FIT_SOUND_MOVE] = {25, {{"A4", WAVE_TRIANGLE, 45, 40, 0}}},
	[FIT_SOUND_PICK] = {35, {{"D5 A5", WAVE_TRIANGLE, 60, 80, 0}}},
	[FIT_SOUND_PLACE] = {90,
			     {{"D3", WAVE_TRIANGLE, 100, 140, -90}, {"C4", WAVE_NOISE, 30, 60, 0}}},
	[FIT_SOUND_REFUSE] = {45, {{"G#2 . G#2", WAVE_SAW, 35, 0, 0}}},
	[FIT_SOUND_CLEAR] = {50, {{"D5 F#5 A5 D6 -", WAVE_PULSE, 38, 220, 0}}},
	[FIT_SOUND_COMBO] = {50,
			     {{"D5 F#5 A5 D6 E6 F#6 A6 - -", WAVE_PULSE, 38, 290, 0},
			      {"D3 - A3 - D4 - F#4 - -", WAVE_TRIANGLE, 80, 320, 0}}},
	[FIT_SOUND_TICK] = {60, {{"C#6", WAVE_SQUARE, 30, 100, 0}}},
	[FIT_SOUND_END] = {150,
			   {{"A4 F#4 E4 C#4 D4 - - -", WAVE_PULSE, 38, 800, 0},
			    {"D3 - A2 - D2 - - -", WAVE_TRIANGLE, 85, 960, 0}}},
};
