#include "sounds.h"

#include "dodge_tunes.inc"

const struct sound dodge_sounds[DODGE_SOUNDS] = {
	[DODGE_SOUND_SWERVE] = {70,
				{{"C7", WAVE_NOISE, 30, 110, 120},
				 {"D4", WAVE_TRIANGLE, 50, 110, 90}}},
	[DODGE_SOUND_PASS] = {40, {{"A5", WAVE_TRIANGLE, 45, 60, 0}}},
	[DODGE_SOUND_CLOSE_CALL] = {45, {{"D7 C7 D7", WAVE_PULSE, 22, 100, -30}}},
	[DODGE_SOUND_STAGE] = {55, {{"D5 F#5 A5 D6 - -", WAVE_SQUARE, 35, 320, 0}}},
	[DODGE_SOUND_CRASH] = {140,
			       {{"C6 - - - -", WAVE_NOISE, 90, 1120, -55},
				{"D3 - -", WAVE_SAW, 45, 640, -50},
				{". . . A4 F4 D4 - -", WAVE_TRIANGLE, 80, 560, 0}}},
};
