/* Tanks's effects, and the tunes that are in the folder tunes. */
#ifndef GAMES_TANKS_SOUNDS_H
#define GAMES_TANKS_SOUNDS_H

#include "baudcade/synth/sound.h"

enum tanks_sound {
	TANKS_SOUND_SHOT,
	TANKS_SOUND_WALL,
	TANKS_SOUND_HIT,
	TANKS_SOUND_REAPPEAR,
	TANKS_SOUND_END,
	TANKS_SOUND_DEFEAT,
	TANKS_SOUND_ENEMY_SHOT,
	TANKS_SOUND_EMPTY,
	TANKS_SOUND_BRICK,
	TANKS_SOUND_BOUNCE,
	TANKS_SOUND_DENT,
	TANKS_SOUND_MINE,
	TANKS_SOUND_BLAST,
	TANKS_SOUND_CRATE,
	TANKS_SOUND_POWER,
	TANKS_SOUND_TICK,
	TANKS_SOUND_ALARM,
	TANKS_SOUNDS,
};

extern const struct sound tanks_sounds[TANKS_SOUNDS];
extern const struct tune_list tanks_tunes;

#endif
