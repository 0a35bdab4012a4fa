/*
 * MiSTer's sound device, which needs no library. It takes plain writes of 48 kHz, 16-bit stereo
 * into a ring of 2.7 s that the FPGA plays. A write never waits for room, so the clock has to pace
 * it.
 */
#ifndef PLATFORM_AUDIO_MISTER_H
#define PLATFORM_AUDIO_MISTER_H

#include "card.h"

#define MISTER_DEVICE "/dev/MrAudio"

/* As card_open(). A named pipe will do as well, and anything else is -EMEDIUMTYPE. */
int mister_open(struct card *card, const char *path);

#endif
