#include "baudcade/ui/sounds.h"

#include "ui_tunes.inc"

/* Each is the length of a step, then for each voice: notes, wave, volume, decay and slide. */
const struct sound ui_sounds[UI_SOUNDS] = {
	[SOUND_MOVE] = {40, {{"A5", WAVE_PULSE, 40, 100, 0}}},
	[SOUND_CONFIRM] = {50, {{"D5 A5 D6 -", WAVE_SQUARE, 45, 220, 0}}},
	[SOUND_BACK] = {50, {{"A5 D5 -", WAVE_SQUARE, 40, 220, 0}}},
	[SOUND_REFUSE] = {60, {{"D3 . D3 -", WAVE_SAW, 60, 0, -10}}},
	[SOUND_COUNT_DOWN] = {140, {{"A4", WAVE_SQUARE, 50, 640, 0}}},
	[SOUND_GO] = {400, {{"D6", WAVE_SQUARE, 45, 960, 0}, {"D5", WAVE_TRIANGLE, 60, 960, 0}}},
	[SOUND_PAUSE] = {70, {{"D6 A5 F5 - -", WAVE_TRIANGLE, 80, 420, 0}}},
	[SOUND_WIN] = {100,
		       {{"F5 - Bb5 D6 - - G5 - C6 E6 - - F#6 - - - - -", WAVE_SQUARE, 40, 1440, 0},
			{"D5 - F5 Bb5 - - E5 - G5 C6 - - A5 - - - - -", WAVE_PULSE, 30, 1440, 0},
			{"Bb2 - - Bb3 - - C3 - - C4 - - D3 - - - - -", WAVE_TRIANGLE, 75, 0, 0}}},
	/* The theme's call, three times over and higher each time. */
	[SOUND_WIN_SERIES] =
		{90,
		 {{"A4 D5 E5 A5 - - Bb4 D5 F5 Bb5 - - C5 E5 G5 C6 - E6 D6 - - - - - - - - - - - - "
		   "-",
		   WAVE_PWM, 46, 2400, .vibrato = 30, .echo = 3},
		  {"D3 - - D2 - - Bb2 - - Bb1 - - C3 - - C2 - - D2 - - - - - - - - - - - - -",
		   WAVE_TRIANGLE, 85, 2400},
		  {"k - s c - - k - s c - - k s s u t t c - - - - - - - - - - - - -", WAVE_NOISE,
		   80}}},
	[SOUND_LOSE] = {150,
			{{"A4 - F4 G4 - E4 C#4 - D4 - - - -", WAVE_PULSE, 50, 1440, 0},
			 {"D3 - - Bb2 - - A2 - D2 - - - -", WAVE_TRIANGLE, 80, 1760, 0}}},
	[SOUND_HIGH_SCORE] =
		{70,
		 {{"D5 A5 F#5 D6 E5 B5 G5 E6 F#5 D6 A5 F#6 A6 - - - - -", WAVE_SQUARE, 40, 960, 0},
		  {"D4 - - - E4 - - - F#4 - - - D5 - - - - -", WAVE_TRIANGLE, 70, 0, 0}}},
	[SOUND_JOIN] = {60,
			{{"G5 D6 B5 G6 - -", WAVE_TRIANGLE, 70, 420, 0},
			 {"G4 - - G5 - -", WAVE_PULSE, 25, 420, 0}}},
};
