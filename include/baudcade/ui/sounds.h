/* The sounds of the menus, and of the start and end of any game. */
#ifndef BAUDCADE_UI_SOUNDS_H
#define BAUDCADE_UI_SOUNDS_H

#include "baudcade/synth/sound.h"

enum ui_sound {
	SOUND_MOVE,
	SOUND_CONFIRM,
	SOUND_BACK,
	SOUND_REFUSE,
	SOUND_COUNT_DOWN,
	SOUND_GO,
	SOUND_PAUSE,
	SOUND_WIN,
	SOUND_WIN_SERIES,
	SOUND_LOSE,
	SOUND_HIGH_SCORE,
	SOUND_JOIN,
	UI_SOUNDS,
};

extern const struct sound ui_sounds[UI_SOUNDS];
extern const struct tune_list ui_tunes; /* the menus' theme */

#endif
