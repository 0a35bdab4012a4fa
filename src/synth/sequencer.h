/* Plays effects and tunes: steps each voice through its notes, and shapes their loudness and pitch.
 */
#ifndef SYNTH_SEQUENCER_H
#define SYNTH_SEQUENCER_H

#include "oscillator.h"

#define PERCENT 100
#define GAIN_ONE 4096

/* Both take over from whatever was playing, without a click. A NULL tune stops the music. */
void effect_start(struct synth_effect *effect, const struct sound *sound, enum pan pan,
		  const struct tune_key *key);
void music_start(struct synth_music *music, const struct tune *tune);

/* Both add one millisecond to the mix. At a tempo of 0 music is silent, and keeps its place. */
void effect_add(struct synth_effect *effect, int32_t gain, struct mix *mix);
void music_add(struct synth_music *music, int32_t tempo, int32_t gain, struct mix *mix);

/* That of the section that is playing, or NULL. */
const struct tune_key *music_key(const struct synth_music *music);

/* Whether any voice has yet to fall silent. */
bool music_ringing(const struct synth_music *music);

#endif
