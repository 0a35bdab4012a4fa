#include "sounds.h"

#include "stack_tunes.inc"

/* Each is the length of a step, then for each voice: notes, wave, volume, decay and slide. */
const struct sound stack_sounds[STACK_SOUNDS] = {
	[STACK_SOUND_MOVE] = {22, {{"D5", WAVE_PULSE, 35, 60, 0}}},
	[STACK_SOUND_ROTATE] = {45, {{"A5", WAVE_TRIANGLE, 65, 130, 110}}},
	[STACK_SOUND_SPIN_READY] = {30, {{"D6 A6 D7 -", WAVE_TRIANGLE, 60, 140, 0}}},
	[STACK_SOUND_SOFT_DROP] = {16, {{"A3", WAVE_TRIANGLE, 45, 50, 0}}},
	[STACK_SOUND_LAND] = {25, {{"D6", WAVE_NOISE, 20, 60, 0}}},
	[STACK_SOUND_HARD_DROP] = {120,
				   {{"D4", WAVE_TRIANGLE, 100, 260, -260},
				    {"A6", WAVE_NOISE, 45, 140, -200}}},
	[STACK_SOUND_LOCK] = {50, {{"D3", WAVE_SQUARE, 35, 110, -120}}},
	[STACK_SOUND_HOLD] = {40, {{"D5 G4 A5 -", WAVE_TRIANGLE, 70, 180, 40}}},
	[STACK_SOUND_REFUSE] = {70, {{"D3", WAVE_SAW, 40, 220, 0}}},

	/* Single, quad, spin, long combo, perfect clear: each lasts longer and is louder. */
	[STACK_SOUND_SINGLE] = {50, {{"D5 A5 - -", WAVE_SQUARE, 40, 320}}},
	[STACK_SOUND_DOUBLE] = {50, {{"D5 F5 A5 - - -", WAVE_SQUARE, 42, 420}}},
	[STACK_SOUND_TRIPLE] = {45, {{"D5 F5 A5 D6 - - - -", WAVE_SQUARE, 45, 510, .echo = 2}}},
	[STACK_SOUND_QUAD] = {45,
			      {{"D5 A5 D6 F5 A5 F6 A6 - - - - -", WAVE_SQUARE, 45, 600, .echo = 2},
			       {"D3 - - A2 - - D3 - - - - -", WAVE_SAW, 40, 600},
			       {"c - - - - - - - - - - -", WAVE_NOISE, 70}}},
	[STACK_SOUND_SPIN] = {60,
			      {{"D4 A4 D5 A4 D5 A5 D6 - - - - - - - -", WAVE_PWM, 52, 1100, .vibrato = 60, .echo = 3},
			       {"D2 - - A2 - - D3 - - - - - - -", WAVE_TRIANGLE, 75, 1000}}},
	[STACK_SOUND_BACK_TO_BACK] = {55, {{". . . . A6 D7 A6 D7 - -", WAVE_PULSE, 30, 290, .echo = 2}}},
	[STACK_SOUND_PERFECT_CLEAR] =
		{65,
		 {{". . . D5 F5 A5 D6 - E5 G5 A5 E6 - F5 A5 D6 F6 - A6 - - - - - - - - - - -", WAVE_PWM, 52, 1500, .vibrato = 35, .echo = 3},
		  {". . . D3 - - - - A2 - - - - F3 - - - - D3 - - - - - - - - - - -", WAVE_TRIANGLE, 90, 1800},
		  {"k - - s - - - - s - - - - s s u t - c - - - - - - - - - - -", WAVE_NOISE, 100}}},

	[STACK_SOUND_COMBO] = {50, {{". A5 D6 - -", WAVE_TRIANGLE, 55, 350}}},
	[STACK_SOUND_COMBO + 1] = {50, {{". A5 D6 F6 - -", WAVE_TRIANGLE, 58, 350}}},
	[STACK_SOUND_COMBO + 2] = {50, {{". A5 D6 G6 - - -", WAVE_TRIANGLE, 61, 400, .echo = 2}}},
	[STACK_SOUND_COMBO + 3] = {50, {{". A5 D6 F6 A6 - - -", WAVE_TRIANGLE, 64, 450, .echo = 2}}},
	[STACK_SOUND_COMBO + 4] = {50,
				   {{". A5 D6 F6 A6 C7 - - - -", WAVE_TRIANGLE, 67, 500, .echo = 2},
				    {". A3 - - - A4 - - - -", WAVE_PULSE, 30, 500}}},
	[STACK_SOUND_COMBO_LAST] = {50,
				    {{". D5 F5 A5 D6 F6 A6 D7 A6 D7 A6 D7 - - - - - - - -", WAVE_TRIANGLE, 75, 1000, .echo = 3},
				     {". D3 - - A3 - - D4 - A4 - D5 - - - - - - - -", WAVE_PWM, 55, 1200, .vibrato = 30},
				     {". u u t t k - c - - - - - - - - - - - -", WAVE_NOISE, 80}}},

	[STACK_SOUND_LEVEL_UP] = {70,
				  {{". . . A5 G5 A5 C6 D6 - - -", WAVE_PULSE, 45, 640, 0},
				   {". . . F4 E4 F4 G4 A4 - - -", WAVE_TRIANGLE, 55, 640, 0}}},
	[STACK_SOUND_ATTACK] = {220, {{"D5", WAVE_NOISE, 35, 610, 150}}},
	[STACK_SOUND_INCOMING] = {60, {{"Ab4 D4 Ab4 D4", WAVE_SAW, 45, 220, 0}}},
	[STACK_SOUND_GARBAGE] = {170,
				 {{"D2", WAVE_SAW, 60, 480, 45}, {"D4", WAVE_NOISE, 55, 350, 0}}},
	[STACK_SOUND_DANGER] = {80, {{"Eb6 . Eb6 . Eb6", WAVE_PULSE, 35, 0, -12}}},
	[STACK_SOUND_TOP_OUT] = {600,
				 {{"D6", WAVE_NOISE, 65, 1040, -55},
				  {"D4", WAVE_SAW, 50, 1120, -45}}},
};
