/* ALSA's devices, and which of them "auto" means. Without alsa-lib, opening gives -ENOSYS. */
#ifndef PLATFORM_AUDIO_ALSA_H
#define PLATFORM_AUDIO_ALSA_H

#include "card.h"

/* As card_open(). */
int alsa_open(struct card *card, const char *device);

/* Whether any card's first device is HDMI, as on a board, whatever is plugged into it. */
bool alsa_has_display_output(struct card *card);

#endif
