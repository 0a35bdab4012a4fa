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
	DODGE_SOUNDS,
};

extern const struct sound dodge_sounds[DODGE_SOUNDS];
extern const struct tune_list dodge_tunes;

#endif
