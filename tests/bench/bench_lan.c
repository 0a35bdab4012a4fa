/* What a match of eight level 5 bots costs, with one packet in twenty lost. */
#include <poll.h>

#include "baudcade/gfx/canvas.h"
#include "baudcade/ui/ui.h"
#include "support/bench.h"
#include "support/fake_lan.h"
#include "support/lan_party.h"

#define PLAYERS 8
#define LOSS_PERCENT 5
#define FRAMES 3000
#define FRAME_MS 16
#define SETTLE_MS 8000
#define TRAFFIC_MS 10000

/* A frame is the rules, the console's own bot, the packets, the display list and painting. */
static void measure_frames(void) {
	static const char *const figures[] = {
		"LAN of eight: a frame on the host, 99th percentile",
		"LAN of eight: a frame on a guest, 99th percentile",
	};
	static struct canvas canvases[ARRAY_LENGTH(figures)];
	static int64_t costs[ARRAY_LENGTH(figures)][FRAMES];
	struct fake_lan *network = fake_lan_create(1);
	network->loss_percent = LOSS_PERCENT;
	for (size_t i = 0; i < PLAYERS; i++) {
		struct station *station = fake_lan_start(network, "BOT", i == 0 ? PLAYERS : 0, 5);
		station->timed = i < ARRAY_LENGTH(figures);
	}
	while (console_ui(network->stations[1].fixture->console)->runner->phase != RUNNER_RUNNING) {
		fake_lan_wait(network, FRAME_MS);
	}
	for (int frame = 0; frame < FRAMES; frame++) {
		network->stations[0].spent_ns = network->stations[1].spent_ns = 0;
		fake_lan_wait(network, FRAME_MS);
		for (size_t i = 0; i < ARRAY_LENGTH(figures); i++) {
			int64_t start = bench_cpu_ns();
			canvas_paint(&canvases[i],
				     console_fixture_draw(network->stations[i].fixture));
			costs[i][frame] = network->stations[i].spent_ns + bench_cpu_ns() - start;
		}
	}
	for (size_t i = 0; i < ARRAY_LENGTH(figures); i++) {
		bench_row(figures[i], "< 1 ms", "%.3f ms",
			  (double)bench_percentile(costs[i], FRAMES, 99) / 1e6);
	}
	fake_lan_destroy(network);
}

/* Real daemons, and their interfaces' own counts, which take in every header. */
static void measure_traffic(void) {
	static const char guest[] = "LAN of eight: the busiest guest's traffic, in plus out";
	struct lan_party *party = lan_party_create(PLAYERS);
	if (party == NULL) {
		bench_row(guest, "< 10 kB/s", "needs ENet and namespaces");
		return;
	}
	for (int board = 1; board <= PLAYERS; board++) {
		netns_enter(board);
		netns_lose(LOSS_PERCENT);
		lan_party_start(party, board,
				board == 1 ? "--bot 5 --host 8 --seed 1"
					   : "--bot 5 --join 10.0.0.1");
	}
	poll(NULL, 0, SETTLE_MS);
	int64_t bytes[PLAYERS];
	int64_t times[PLAYERS];
	for (int i = 0; i < PLAYERS; i++) {
		netns_enter(i + 1);
		bytes[i] = netns_bytes();
		times[i] = bench_now_ns();
	}
	poll(NULL, 0, TRAFFIC_MS);
	double rates[2] = {0}; /* the host's, and the busiest guest's */
	for (int i = 0; i < PLAYERS; i++) {
		netns_enter(i + 1);
		int64_t grown = netns_bytes() - bytes[i];
		double rate = (double)grown * 1e6 / (double)(bench_now_ns() - times[i]);
		rates[i > 0] = MAX(rates[i > 0], rate);
	}
	bench_row(guest, "< 10 kB/s", "%.1f kB/s", rates[1]);
	bench_require(rates[1] < 10);
	bench_row("LAN of eight: the host's traffic, in plus out", "", "%.1f kB/s", rates[0]);
	lan_party_destroy(party);
}

int main(void) {
	measure_frames();
	measure_traffic();
	return 0;
}
