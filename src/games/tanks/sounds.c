#include "sounds.h"

const struct sound tanks_sounds[TANKS_SOUNDS] = {
	[TANKS_SOUND_SHOT] = {120,
			      {{"A4", WAVE_SQUARE, 40, 120, -200}, {"C6", WAVE_NOISE, 45, 70, 0}}},
	[TANKS_SOUND_WALL] = {50, {{"G4", WAVE_NOISE, 35, 50, 0}}},
	[TANKS_SOUND_HIT] = {600,
			     {{"C5", WAVE_NOISE, 90, 600, -45},
			      {"A2", WAVE_TRIANGLE, 100, 400, -30}}},
	[TANKS_SOUND_REAPPEAR] = {45, {{"D4 A4 D5 A5", WAVE_TRIANGLE, 65, 90, 0}}},
	[TANKS_SOUND_END] = {90,
			     {{". . . D5 D5 D5 G5 - F5 A5 - - - -", WAVE_SQUARE, 40, 500, 0},
			      {". . . A4 A4 A4 Bb4 - C5 F#5 - - - -", WAVE_PULSE, 30, 500, 0},
			      {". . . D3 - - G2 - F2 D2 - - - -", WAVE_TRIANGLE, 90, 0, 0}}},
};

/* A march in D minor. */
const struct sound tanks_tune = {
	135,
	{
		{"D4 - . D4 F4 - A4 - | G4 - F4 G4 A4 - - . | Bb4 - . Bb4 A4 - F4 - | "
		 "G4 - E4 C4 E4 - - . | D4 - . D4 F4 - A4 - | D5 - C5 D5 F5 - - . | "
		 "E5 - D5 Bb4 A4 - C#5 - | D5 - - - . . . . | "
		 "F5 - . F5 D5 - Bb4 - | C5 - . C5 A4 - F4 - | G4 - A4 Bb4 D5 - Bb4 G4 | "
		 "A4 - - - . . E4 A4 | F5 - . F5 D5 - Bb4 - | C5 - . E5 G5 - E5 - | "
		 "F5 - D5 Bb4 A4 - E4 - | D4 - - - . . . .",
		 WAVE_PULSE, 30, 450, 0},
		{"D2 . A2 . D2 . A2 . | C2 . G2 . F2 . A2 . | Bb1 . F2 . D2 . A2 . | "
		 "C2 . G2 . A1 . E2 . | D2 . A2 . D2 . A2 . | Bb1 . F2 . Bb1 . F2 . | "
		 "G2 . D2 . A1 . E2 . | D2 . A1 . D2 . C2 . | "
		 "Bb1 . F2 . Bb1 . F2 . | F2 . C2 . F2 . C2 . | G2 . D2 . G2 . D2 . | "
		 "A1 . E2 . A2 . E2 . | Bb1 . F2 . Bb1 . F2 . | C2 . G2 . C2 . G2 . | "
		 "G2 . D2 . A1 . E2 . | D2 . A1 . D2 . A1 .",
		 WAVE_TRIANGLE, 80, 220, 0},
		{"C3 . C6 C6 C3 . C6 . | C3 . C6 C6 C3 C6 C6 C6", WAVE_NOISE, 22, 60, 0},
	},
};
