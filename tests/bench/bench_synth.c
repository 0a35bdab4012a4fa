/* What the synthesiser costs, in periods of the size that the card takes. */
#include "../../src/games/stack/sounds.h"
#include "../../src/platform/audio/card.h"
#include "baudcade/synth/synth.h"
#include "support/bench.h"

#define PLAYED_MS 90000

/* Plays Stack's tune with its effects in turn over it. Returns the percentage of a core. */
static double cost(int effects_a_second) {
	struct synth synth;
	synth_init(&synth);
	synth_cue(&synth, &(struct cue){.kind = CUE_INTENSITY, .value = TUNE_INTENSITY_MAX});
	synth_cue(&synth, &(struct cue){.kind = CUE_TUNE, .tune = stack_tunes.tunes});
	int cued = 0;
	int64_t start = bench_cpu_ns();
	for (int ms = 0; ms < PLAYED_MS; ms += CARD_PERIOD_MS) {
		if (cued < ms * effects_a_second / 1000) {
			const struct sound *effect = &stack_sounds[cued++ % STACK_SOUNDS];
			synth_cue(&synth, &(struct cue){.kind = CUE_EFFECT, .sound = effect});
		}
		int16_t samples[CARD_PERIOD_SAMPLES];
		synth_render(&synth, samples, CARD_PERIOD_MS);
	}
	return (double)(bench_cpu_ns() - start) * 100 / (PLAYED_MS * 1e6);
}

int main(void) {
	bench_row("Synthesiser: tune and 10 effects a second", "< 0.5% of a core", "%.2f%%",
		  cost(10));
	bench_row("Synthesiser: tune and 100 effects a second", "< 0.5% of a core", "%.2f%%",
		  cost(100));
	return 0;
}
