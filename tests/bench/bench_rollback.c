/*
 * What the deepest rollback costs. The peer's inputs arrive a whole window late, so every frame
 * confirms some, plays the window again with all of our own, lists the screen and paints it.
 */
#include "baudcade/gfx/canvas.h"
#include "support/bare_lobbies.h"
#include "support/bench.h"
#include "support/match_fixture.h"

#define FRAMES 10000
#define FRAME_MS 17
#define DEPTH_MS (ROLLBACK_WINDOW_MS - 1)

static void discard(void *context, int member, const struct message *message) {
	(void)context;
	(void)member;
	(void)message;
}

/* The host is played by the fastest bot, and hears no more from its real peer. */
static struct bare_lobbies *start_match(uint32_t seed) {
	struct bare_lobbies *group = bare_lobbies_create(true);
	struct match_config config = bare_lobbies_config(group, "tanks");
	struct bare_lobby *host = bare_lobbies_add(group, LOBBY_HOST, &config, 5);
	host->seed = seed;
	bare_lobbies_add(group, 1, &config, 1);
	bare_lobbies_wait(group, 500);
	host->lobby.transport.send = discard;
	runner_advance(&host->runner, host->runner.phase_time + DEPTH_MS);
	return group;
}

static void play_frame(struct bare_lobby *host, struct rng *rng, struct canvas *canvas) {
	struct runner *runner = &host->runner;
	uint16_t time = (uint16_t)(runner->prediction.now + FRAME_MS - DEPTH_MS);
	uint32_t button = rng_below(rng, runner->match.config.game->button_count);
	lobby_receive(&host->lobby, 1,
		      &(struct message){MESSAGE_INPUT, .seat = 1,
					.input = {time, button, rng_below(rng, 2)}});
	runner_advance(runner, runner->now + FRAME_MS);
	struct game_scene scene;
	runner_scene(runner, &scene);
	canvas_paint(canvas, match_fixture_draw_scene(runner->match.config.game, &scene));
}

int main(void) {
	static struct canvas canvas;
	static int64_t costs[FRAMES];
	static int64_t depths[FRAMES];
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (uint32_t frame = 0; frame < FRAMES;) {
		struct bare_lobbies *group = start_match(frame);
		const struct runner *runner = &group->members[LOBBY_HOST]->runner;
		do {
			int64_t start = bench_cpu_ns();
			play_frame(group->members[LOBBY_HOST], &rng, &canvas);
			costs[frame] = bench_cpu_ns() - start;
			depths[frame++] = runner->prediction.now - runner->match.now;
		} while (frame < FRAMES && runner->phase == RUNNER_RUNNING);
		bare_lobbies_destroy(group);
	}
	char figure[64];
	TEXT_SET(figure, "Tanks: a frame that rolls back %d ms, 99th percentile",
		 (int)bench_percentile(depths, FRAMES, 50));
	bench_row(figure, "< 1 ms", "%.3f ms", (double)bench_percentile(costs, FRAMES, 99) / 1e6);
	return 0;
}
