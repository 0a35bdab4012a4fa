/* The effects and the driving tune of Dodge. */
#ifndef GAMES_DODGE_SOUNDS_H
#define GAMES_DODGE_SOUNDS_H

#include "baudcade/synth/sound.h"

enum dodge_sound {
	DODGE_SOUND_SWERVE,
	DODGE_SOUND_PASS,
	DODGE_SOUND_CLOSE_CALL,
	DODGE_SOUND_STAGE,
	DODGE_SOUND_CRASH,
	DODGE_SOUNDS,
};

extern const struct sound dodge_sounds[DODGE_SOUNDS];
extern const struct sound dodge_tune;

#endif
