/* Stack's effects, and the tunes that are in the folder tunes. */
#ifndef GAMES_STACK_SOUNDS_H
#define GAMES_STACK_SOUNDS_H

#include "baudcade/synth/sound.h"

/* They are made to be heard together: a drop, a clear, a combo and an attack may share a lock. */
enum stack_sound {
	STACK_SOUND_MOVE,
	STACK_SOUND_ROTATE,
	STACK_SOUND_SPIN_READY, /* a rotation that would lock as a spin */
	STACK_SOUND_SOFT_DROP,
	STACK_SOUND_LAND, /* the piece comes to rest */
	STACK_SOUND_HARD_DROP,
	STACK_SOUND_LOCK,
	STACK_SOUND_HOLD,
	STACK_SOUND_REFUSE, /* a second hold */
	STACK_SOUND_SINGLE, /* these four are in order of rows */
	STACK_SOUND_DOUBLE,
	STACK_SOUND_TRIPLE,
	STACK_SOUND_QUAD,
	STACK_SOUND_SPIN,
	STACK_SOUND_BACK_TO_BACK,
	STACK_SOUND_PERFECT_CLEAR,
	STACK_SOUND_COMBO, /* the first of those that rise as a combo grows */
	STACK_SOUND_COMBO_LAST = STACK_SOUND_COMBO + 5,
	STACK_SOUND_LEVEL_UP,
	STACK_SOUND_ATTACK,   /* rows are sent */
	STACK_SOUND_INCOMING, /* rows begin to wait */
	STACK_SOUND_GARBAGE,  /* rows enter the well */
	STACK_SOUND_DANGER,   /* the stack has come near the top, or time is running out */
	STACK_SOUND_TOP_OUT,
	STACK_SOUNDS,
};

extern const struct sound stack_sounds[STACK_SOUNDS];
extern const struct tune_list stack_tunes;

#endif
