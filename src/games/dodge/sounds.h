/* Dodge's effects, and the tunes that are in the folder tunes. */
#ifndef GAMES_DODGE_SOUNDS_H
#define GAMES_DODGE_SOUNDS_H

#include "baudcade/synth/sound.h"

enum dodge_sound {
	DODGE_SOUND_SWERVE,
	DODGE_SOUND_PASS,
	DODGE_SOUND_CLOSE_CALL,
	DODGE_SOUND_STAGE,
	DODGE_SOUND_CRASH,
	DODGE_SOUND_JUMP,
	DODGE_SOUND_COIN,
	DODGE_SOUND_FULL_BOOST,
	DODGE_SOUND_POWER_UP,
	DODGE_SOUND_LIFE,
	DODGE_SOUND_SHOVE,
	DODGE_SOUND_SCRAPE,
	DODGE_SOUND_SPIN,
	DODGE_SOUND_SMASH,
	DODGE_SOUND_HIT,
	DODGE_SOUNDS,
};

extern const struct sound dodge_sounds[DODGE_SOUNDS];
extern const struct tune_list dodge_tunes;

#endif
