/* All is in D minor, so that the effects are in tune with the music. */
#include "sounds.h"

/* Each is the length of a step, then for each voice: notes, wave, volume, decay and slide. */
const struct sound stack_sounds[STACK_SOUNDS] = {
	[STACK_SOUND_MOVE] = {22, {{"D5", WAVE_PULSE, 35, 35, 0}}},
	[STACK_SOUND_ROTATE] = {45, {{"A5", WAVE_TRIANGLE, 65, 80, 110}}},
	[STACK_SOUND_SPIN_READY] = {30, {{"D6 A6 D7 -", WAVE_TRIANGLE, 60, 90, 0}}},
	[STACK_SOUND_SOFT_DROP] = {16, {{"A3", WAVE_TRIANGLE, 45, 30, 0}}},
	[STACK_SOUND_LAND] = {25, {{"D6", WAVE_NOISE, 20, 35, 0}}},
	[STACK_SOUND_HARD_DROP] = {120,
				   {{"D4", WAVE_TRIANGLE, 100, 160, -260},
				    {"A6", WAVE_NOISE, 45, 90, -200}}},
	[STACK_SOUND_LOCK] = {50, {{"D3", WAVE_SQUARE, 35, 70, -120}}},
	[STACK_SOUND_HOLD] = {40, {{"D5 G4 A5 -", WAVE_TRIANGLE, 70, 110, 40}}},
	[STACK_SOUND_REFUSE] = {70, {{"D3", WAVE_SAW, 40, 140, 0}}},

	[STACK_SOUND_SINGLE] = {50, {{"D5 A5 - -", WAVE_SQUARE, 40, 200, 0}}},
	[STACK_SOUND_DOUBLE] = {50, {{"D5 F5 C6 - - -", WAVE_SQUARE, 42, 260, 0}}},
	[STACK_SOUND_TRIPLE] = {45, {{"D5 F5 A5 E6 - - - -", WAVE_SQUARE, 45, 320, 0}}},
	[STACK_SOUND_QUAD] = {45,
			      {{"D5 A5 D6 F5 C6 F6 A6 - - - - - -", WAVE_SQUARE, 45, 450, 0},
			       {"D3 - - F3 - - D4 - - - - - -", WAVE_SAW, 40, 450, 0},
			       {"A7 - - - - - - - -", WAVE_NOISE, 30, 400, -40}}},
	[STACK_SOUND_SPIN] = {70,
			      {{"D4 A4 D5 - -", WAVE_SAW, 45, 280, 90},
			       {". . A6 D7 -", WAVE_TRIANGLE, 45, 160, 0}}},
	[STACK_SOUND_BACK_TO_BACK] = {55, {{". . . . A6 D7 A6 D7 - -", WAVE_PULSE, 30, 180, 0}}},
	[STACK_SOUND_PERFECT_CLEAR] =
		{65,
		 {{". . . . F5 A5 C6 G5 C6 E6 A5 D6 F6 A6 - - - - -", WAVE_PULSE, 45, 520, 0},
		  {". . . . F4 - - G4 - - A4 - - D5 - - - - -", WAVE_TRIANGLE, 70, 700, 0}}},

	[STACK_SOUND_COMBO] = {50, {{". A5 D6 - -", WAVE_TRIANGLE, 60, 220, 0}}},
	[STACK_SOUND_COMBO + 1] = {50, {{". C6 F6 - -", WAVE_TRIANGLE, 60, 220, 0}}},
	[STACK_SOUND_COMBO + 2] = {50, {{". D6 G6 - -", WAVE_TRIANGLE, 60, 220, 0}}},
	[STACK_SOUND_COMBO + 3] = {50, {{". E6 A6 - -", WAVE_TRIANGLE, 60, 220, 0}}},
	[STACK_SOUND_COMBO + 4] = {50, {{". G6 C7 - -", WAVE_TRIANGLE, 60, 220, 0}}},
	[STACK_SOUND_COMBO_LAST] = {50, {{". A6 D7 A6 D7 -", WAVE_TRIANGLE, 60, 220, 0}}},

	[STACK_SOUND_LEVEL_UP] = {70,
				  {{". . . A5 G5 A5 C6 D6 - - -", WAVE_PULSE, 45, 400, 0},
				   {". . . F4 E4 F4 G4 A4 - - -", WAVE_TRIANGLE, 55, 400, 0}}},
	[STACK_SOUND_ATTACK] = {220, {{"D5", WAVE_NOISE, 35, 380, 150}}},
	[STACK_SOUND_INCOMING] = {60, {{"Ab4 D4 Ab4 D4", WAVE_SAW, 45, 140, 0}}},
	[STACK_SOUND_GARBAGE] = {170,
				 {{"D2", WAVE_SAW, 60, 300, 45}, {"D4", WAVE_NOISE, 55, 220, 0}}},
	[STACK_SOUND_DANGER] = {80, {{"Eb6 . Eb6 . Eb6", WAVE_PULSE, 35, 0, -12}}},
	[STACK_SOUND_TOP_OUT] = {600,
				 {{"D6", WAVE_NOISE, 65, 650, -55},
				  {"D4", WAVE_SAW, 50, 700, -45}}},
};

/* The tune has eight quavers to a bar and eight bars to a part. */

/* Dm Dm Bb C, then Dm F Gm A to ask or Dm Bb Gm-A Dm to answer. */
#define OPENING_LEAD                                  \
	"A4 - - D5 - - E5 F5 | - - E5 D5 A5 - - . | " \
	"G5 - - F5 - - D5 Bb4 | C5 - E5 - G5 - E5 . | "
#define QUESTION_LEAD                                               \
	OPENING_LEAD "A4 - - D5 - - E5 F5 | - - G5 A5 C6 - A5 . | " \
		     "Bb5 - - A5 - - G5 D5 | E5 - - - C#5 - - . | "
#define ANSWER_LEAD                                                  \
	OPENING_LEAD "F5 - - A5 - - D6 C6 | - - Bb5 A5 F5 - D5 . | " \
		     "G5 - Bb5 G5 E5 - C#5 E5 | D5 - - - - - . . | "

/* Bb C Am Dm, then Gm C F A the first time and Gm Bb A A the second. */
#define CLIMB_LEAD                                        \
	". F5 F5 G5 Bb5 - F5 D5 | E5 - G5 - - E5 C5 . | " \
	". E5 E5 G5 A5 - E5 C5 | D5 - F5 - - A5 - . | "
#define CHORUS_LEAD                                                   \
	CLIMB_LEAD "Bb5 - D6 - Bb5 A5 G5 . | G5 - C6 - G5 F5 E5 . | " \
		   "F5 G5 A5 - C6 - A5 F5 | E5 - - A4 C#5 E5 G5 . | "
#define CHORUS_END_LEAD                                                 \
	CLIMB_LEAD "G5 A5 Bb5 - D6 - Bb5 G5 | F5 G5 Bb5 - D6 - F6 - | " \
		   "E6 - - C#6 - - A5 - | - - - - . . . . | "

/* Long notes, low down, to rest the ear: Gm Dm Gm F Bb C A A. */
#define BRIDGE_LEAD                                                                         \
	"D5 - - - - - Bb4 G4 | A4 - - - - - . . | D5 - - - - - G5 F5 | C5 - - - - - . . | " \
	"D5 - - - F5 - - - | E5 - - - G5 - - - | A5 - - E5 - - C#5 - | A4 . Bb4 . C#5 . E5 . | "

/* One bar of each chord for the bass, and one for the broken chords above it. */
#define BASS(low, fifth, high) low " . " high " " low " . " low " " fifth " " high " | "
#define BASS_DM BASS("D2", "A2", "D3")
#define BASS_F BASS("F2", "C3", "F3")
#define BASS_GM BASS("G2", "D3", "G3")
#define BASS_A BASS("A2", "E3", "A3")
#define BASS_BB BASS("Bb2", "F3", "Bb3")
#define BASS_C BASS("C3", "G2", "C3")
#define BASS_AM BASS_A
#define BASS_CADENCE "G2 . G3 G2 A2 . A3 A2 | "

#define CHORD(low, middle, high) ". " low " " high " " middle " . " low " " high " " middle " | "
#define CHORD_DM CHORD("A3", "D4", "F4")
#define CHORD_F CHORD("A3", "C4", "F4")
#define CHORD_GM CHORD("Bb3", "D4", "G4")
#define CHORD_A CHORD("A3", "C#4", "E4")
#define CHORD_BB CHORD("Bb3", "D4", "F4")
#define CHORD_C CHORD("C4", "E4", "G4")
#define CHORD_AM CHORD("A3", "C4", "E4")
#define CHORD_CADENCE ". Bb3 G4 D4 . A3 E4 C#4 | "

/* The harmony is written once, and spelt out for either voice. */
#define BARS(voice, a, b, c, d) voice##_##a voice##_##b voice##_##c voice##_##d
#define QUESTION(voice) BARS(voice, DM, DM, BB, C) BARS(voice, DM, F, GM, A)
#define ANSWER(voice) BARS(voice, DM, DM, BB, C) BARS(voice, DM, BB, CADENCE, DM)
#define CHORUS(voice) BARS(voice, BB, C, AM, DM) BARS(voice, GM, C, F, A)
#define CHORUS_END(voice) BARS(voice, BB, C, AM, DM) BARS(voice, GM, BB, A, A)
#define BRIDGE(voice) BARS(voice, GM, DM, GM, F) BARS(voice, BB, C, A, A)

static const char lead[] = QUESTION_LEAD ANSWER_LEAD CHORUS_LEAD CHORUS_END_LEAD ANSWER_LEAD
	BRIDGE_LEAD CHORUS_END_LEAD;

#define ACCOMPANIMENT(voice) \
	QUESTION(voice)      \
	ANSWER(voice) CHORUS(voice) CHORUS_END(voice) ANSWER(voice) BRIDGE(voice) CHORUS_END(voice)

static const char drums[] = "C3 C8 C6 C8 C3 C3 C6 C8 | C3 C8 C6 C8 C3 C3 C6 C8 | "
			    "C3 C8 C6 C8 C3 C3 C6 C8 | C3 C8 C6 C3 C8 C6 C6 G6";

const struct sound stack_tune = {
	.step_ms = 210,
	.voices = {{lead, WAVE_SQUARE, 42, 1800, 0},
		   {ACCOMPANIMENT(CHORD), WAVE_PULSE, 26, 330, 0},
		   {ACCOMPANIMENT(BASS), WAVE_TRIANGLE, 90, 700, 0},
		   {drums, WAVE_NOISE, 30, 80, 0}},
};
