/*
 * From a key to the vertical blank that shows it: the real console, loop and DRM code, in real
 * time, on a made-up 60 Hz monitor. A frame is asked for at every blank, so a blank without one is
 * a late frame.
 */
#include <stdio.h>

#include "baudcade/base/rng.h"
#include "baudcade/gfx/damage.h"
#include "baudcade/platform/display.h"
#include "support/bench.h"
#include "support/monitor.h"
#include "support/rig.h"

/* Enough to count a thing that happens once in a thousand. */
#define FRAMES 9000
#define KEY_GAP_US 40000

static struct player {
	struct rig *rig;
	struct monitor *monitor;
	struct loop loop;
	struct display *display;
	struct loop_timer timer;
	struct rng rng;
	int64_t epoch; /* from the real clock to the rig's */

	int64_t next_key_us;
	int keys;
	int keys_drawn;     /* those that a frame has taken in */
	int64_t pressed_us; /* the sum of the times of all keys */
	int64_t drawn_us;   /* and of those that a frame has taken in */
} player;

/* As with evdev, a key has the time of its press, however late it is read. */
static void take_keys(void *context) {
	(void)context;
	while (player.next_key_us <= loop_now_us()) {
		player.rig->now = MAX(player.rig->now, player.epoch + player.next_key_us / 1000);
		int code = player.keys % 2 == 0 ? KEY_LEFT : KEY_RIGHT;
		rig_key(player.rig, code, true);
		rig_key(player.rig, code, false);
		player.keys++;
		player.pressed_us += player.next_key_us;
		player.next_key_us += KEY_GAP_US + rng_below(&player.rng, KEY_GAP_US);
		display_hurry(player.display);
	}
	loop_set_timer(&player.loop, &player.timer, player.next_key_us);
}

static void on_draw(void *context, struct draw_list *list) {
	static int frame;
	take_keys(context);
	player.keys_drawn = player.keys;
	player.drawn_us = player.pressed_us;
	rig_wait(player.rig, player.epoch + loop_now_ms() - player.rig->now);
	console_draw(player.rig->console, list);
	/* So that no frame is like the last, and each is flipped. */
	draw_rect(list, 0, 0, 1 + frame++ % TILE_SIZE, 1, COLOUR_TEXT);
}

static void on_claim(void *context, struct display_claim claim) {
	(void)context;
	(void)claim;
}

static void await_flip(void) {
	for (int before = player.monitor->flips; player.monitor->flips == before;) {
		display_request(player.display, loop_now_ms());
		loop_dispatch(&player.loop);
	}
}

static void play(void) {
	await_flip();
	int64_t first_us = player.monitor->latched_us;
	player.next_key_us = loop_now_us();
	int64_t shown_us = 0;
	int keys_shown = 0;
	for (int frame = 0; frame < FRAMES; frame++) {
		await_flip();
		shown_us += (player.keys_drawn - keys_shown) * player.monitor->latched_us;
		keys_shown = player.keys_drawn;
	}
	int64_t blanks = (player.monitor->latched_us - first_us) / monitor_period_us();
	bench_row("Key to scan-out on a simulated 60 Hz display, mean", "<= 10.5 ms", "%.2f ms",
		  (double)(shown_us - player.drawn_us) / keys_shown / 1000);
	bench_row("Late frames on that display", "< 1 in 1000", "%d in %d", (int)(blanks - FRAMES),
		  (int)blanks);
}

int main(void) {
	/* Started on a virtual terminal, the display would take it over. */
	if (freopen("/dev/null", "r", stdin) == NULL || !loop_init(&player.loop)) {
		return 1;
	}
	player.rig = rig_create();
	rig_play(player.rig, "stack:marathon");
	rig_start(player.rig);
	player.epoch = player.rig->now - loop_now_ms();
	player.timer.handler = take_keys;
	player.next_key_us = TIME_NEVER;
	rng_init(&player.rng, 1, 0);
	player.monitor = monitor_create(monitor_mode(SCREEN_WIDTH, SCREEN_HEIGHT, 60));
	player.display = display_create(&player.loop,
					(struct display_choice){DISPLAY_DRM, player.monitor->node},
					&(struct display_host){.draw = on_draw, .claim = on_claim});
	play();
	display_destroy(player.display);
	monitor_destroy();
	loop_finish(&player.loop);
	rig_destroy(player.rig);
	return 0;
}
