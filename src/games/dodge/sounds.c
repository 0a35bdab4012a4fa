#include "sounds.h"

const struct sound dodge_sounds[DODGE_SOUNDS] = {
	[DODGE_SOUND_SWERVE] = {70,
				{{"C7", WAVE_NOISE, 30, 70, 120},
				 {"E4", WAVE_TRIANGLE, 50, 70, 90}}},
	[DODGE_SOUND_PASS] = {40, {{"B5", WAVE_TRIANGLE, 45, 40, 0}}},
	[DODGE_SOUND_CLOSE_CALL] = {45, {{"E7 D7 E7", WAVE_PULSE, 22, 60, -30}}},
	[DODGE_SOUND_STAGE] = {55, {{"E5 G#5 B5 E6 - -", WAVE_SQUARE, 35, 200, 0}}},
	[DODGE_SOUND_CRASH] = {140,
			       {{"C6 - - - -", WAVE_NOISE, 90, 700, -55},
				{"E3 - -", WAVE_SAW, 45, 400, -50},
				{". . . B4 G4 E4 - -", WAVE_TRIANGLE, 80, 350, 0}}},
};

/* In E minor, over a bass that ticks like an engine. */
const struct sound dodge_tune = {
	125,
	{
		{"B4 - - E5 - - F#5 G5 | - - F#5 - E5 - B4 - | C5 - - E5 - - G5 A5 | "
		 "- - G5 - E5 - . . | D5 - - F#5 - - A5 B5 | - - A5 - F#5 - D5 - | "
		 "D#5 - - F#5 - - B5 - | - - A5 G5 F#5 - . . | "
		 "G5 . G5 F#5 G5 - B5 - | E5 - - - . . D5 E5 | G5 . G5 F#5 G5 - C6 - | "
		 "E5 - - - . . E5 G5 | A5 - - F#5 - - D5 - | A5 - B5 - A5 - F#5 - | "
		 "F#5 - - D#5 - - B4 - | - - - - . . . .",
		 WAVE_SQUARE, 22, 500, 0},
		{"E2 E2 E3 E2 E2 E3 E2 E3 | E2 E2 E3 E2 E2 E3 D2 D3 | C2 C2 C3 C2 C2 C3 C2 C3 | "
		 "C2 C2 C3 C2 C2 C3 C2 C3 | D2 D2 D3 D2 D2 D3 D2 D3 | D2 D2 D3 D2 D2 D3 C2 C3 | "
		 "B1 B1 B2 B1 B1 B2 B1 B2 | B1 B1 B2 B1 B1 B2 D#2 F#2",
		 WAVE_SAW, 26, 110, 0},
		{"C3 C8 C6 C8 C3 C3 C6 C8", WAVE_NOISE, 20, 50, 0},
	},
};
