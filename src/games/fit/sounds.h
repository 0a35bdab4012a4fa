/* Fit's effects, and the tunes that are in the folder tunes. */
#ifndef GAMES_FIT_SOUNDS_H
#define GAMES_FIT_SOUNDS_H

#include "baudcade/synth/sound.h"

enum fit_sound {
	FIT_SOUND_MOVE,
	FIT_SOUND_PICK,
	FIT_SOUND_PLACE,
	FIT_SOUND_REFUSE,
	FIT_SOUND_CLEAR, /* and one higher for each clear of a streak, up to the next */
	FIT_SOUND_LONG_STREAK = FIT_SOUND_CLEAR + 5,
	FIT_SOUND_DOUBLE,
	FIT_SOUND_TRIPLE,
	FIT_SOUND_PERFECT,
	FIT_SOUND_GEM,
	FIT_SOUND_THREAT,
	FIT_SOUND_STONES,
	FIT_SOUND_ROCKFALL,
	FIT_SOUND_TICK,
	FIT_SOUND_END,
	FIT_SOUND_SOLVED,
	FIT_SOUNDS,
};

extern const struct sound fit_sounds[FIT_SOUNDS];
extern const struct tune_list fit_tunes;

#endif
