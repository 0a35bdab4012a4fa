#include "sounds.h"

const struct sound fit_sounds[FIT_SOUNDS] = {
	[FIT_SOUND_MOVE] = {25, {{"C5", WAVE_TRIANGLE, 45, 25, 0}}},
	[FIT_SOUND_PICK] = {35, {{"F5 C6", WAVE_TRIANGLE, 60, 50, 0}}},
	[FIT_SOUND_PLACE] = {90,
			     {{"F3", WAVE_TRIANGLE, 100, 90, -90}, {"C4", WAVE_NOISE, 30, 35, 0}}},
	[FIT_SOUND_REFUSE] = {45, {{"B2 . B2", WAVE_SAW, 35, 0, 0}}},
	[FIT_SOUND_CLEAR] = {50, {{"F5 A5 C6 F6 -", WAVE_PULSE, 38, 140, 0}}},
	[FIT_SOUND_COMBO] = {50,
			     {{"F5 A5 C6 F6 G6 A6 C7 - -", WAVE_PULSE, 38, 180, 0},
			      {"F3 - C4 - F4 - A4 - -", WAVE_TRIANGLE, 80, 200, 0}}},
	[FIT_SOUND_TICK] = {60, {{"E6", WAVE_SQUARE, 30, 60, 0}}},
	[FIT_SOUND_END] = {150,
			   {{"C5 A4 G4 E4 F4 - - -", WAVE_PULSE, 38, 500, 0},
			    {"F3 - C3 - F2 - - -", WAVE_TRIANGLE, 85, 600, 0}}},
};

/* A music box in F, quiet enough to think to. */
const struct sound fit_tune = {
	190,
	{
		{"A5 - C6 - F5 G5 | A5 - - - G5 F5 | D5 - F5 - Bb5 A5 | G5 - - - . . | "
		 "Bb5 - D6 - G5 A5 | Bb5 - - - A5 G5 | E5 - G5 - C6 Bb5 | A5 - - - . . | "
		 "D6 - C6 - A5 F5 | E5 - - - A5 G5 | F5 - D5 - F5 Bb5 | A5 - - - C6 - | "
		 "Bb5 - G5 - D5 G5 | A5 - F5 - C5 F5 | G5 - - - E5 - | F5 - - - . .",
		 WAVE_TRIANGLE, 55, 700, 0},
		{"F2 - - - - - | D2 - - - - - | Bb2 - - - - - | C2 - - - - - | "
		 "G2 - - - - - | G2 - - - - - | C2 - - - - - | F2 - - - - - | "
		 "D2 - - - - - | A2 - - - - - | Bb2 - - - - - | F2 - - - - - | "
		 "G2 - - - - - | C2 - - - - - | C2 - - - - - | F2 - - - - -",
		 WAVE_TRIANGLE, 70, 900, 0},
		{". . A3 . C4 . | . . A3 . D4 . | . . Bb3 . D4 . | . . G3 . E4 . | "
		 ". . Bb3 . D4 . | . . Bb3 . D4 . | . . Bb3 . E4 . | . . A3 . C4 . | "
		 ". . A3 . F4 . | . . C4 . E4 . | . . Bb3 . D4 . | . . A3 . C4 . | "
		 ". . Bb3 . D4 . | . . A3 . C4 . | . . Bb3 . E4 . | . . A3 . . .",
		 WAVE_PULSE, 16, 200, 0},
	},
};
