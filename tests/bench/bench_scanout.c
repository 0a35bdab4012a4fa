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
#include "support/console_fixture.h"
#include "support/fake_drm.h"

/* Enough to count a thing that happens once in a thousand. */
#define FRAMES 9000
#define KEY_GAP_US 40000

static struct player {
	struct console_fixture *fixture;
	struct fake_drm *drm;
	struct loop loop;
	struct display *display;
	struct loop_timer timer;
	struct rng rng;
	int64_t epoch; /* from the real clock to the fixture's */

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
		player.fixture->now =
			MAX(player.fixture->now, player.epoch + player.next_key_us / 1000);
		int code = player.keys % 2 == 0 ? KEY_LEFT : KEY_RIGHT;
		console_fixture_key(player.fixture, code, true);
		console_fixture_key(player.fixture, code, false);
		player.keys++;
		player.pressed_us += player.next_key_us;
		player.next_key_us += KEY_GAP_US + rng_below(&player.rng, KEY_GAP_US);
		display_request_now(player.display);
	}
	loop_set_timer(&player.loop, &player.timer, player.next_key_us);
}

static void on_draw(void *context, struct draw_list *list) {
	static int frame;
	take_keys(context);
	player.keys_drawn = player.keys;
	player.drawn_us = player.pressed_us;
	console_fixture_wait(player.fixture, player.epoch + loop_now_ms() - player.fixture->now);
	console_draw(player.fixture->console, list);
	/* So that no frame is like the last, and each is flipped. */
	draw_rect(list, 0, 0, 1 + frame++ % TILE_SIZE, 1, COLOUR_TEXT);
}

static void on_claim(void *context, struct display_claim claim) {
	(void)context;
	(void)claim;
}

static void await_flip(void) {
	for (int before = player.drm->flips; player.drm->flips == before;) {
		display_request(player.display, loop_now_ms());
		loop_dispatch(&player.loop);
	}
}

static void play(void) {
	await_flip();
	int64_t first_us = player.drm->latched_us;
	player.next_key_us = loop_now_us();
	int64_t shown_us = 0;
	int keys_shown = 0;
	for (int frame = 0; frame < FRAMES; frame++) {
		await_flip();
		shown_us += (player.keys_drawn - keys_shown) * player.drm->latched_us;
		keys_shown = player.keys_drawn;
	}
	int64_t blanks = (player.drm->latched_us - first_us) / fake_drm_period_us();
	bench_row("Key to scan-out on a simulated 60 Hz display, mean", "<= 9.0 ms", "%.2f ms",
		  (double)(shown_us - player.drawn_us) / keys_shown / 1000);
	bench_row("Late frames on that display", "< 1 in 1000", "%d in %d", (int)(blanks - FRAMES),
		  (int)blanks);
}

int main(void) {
	/* Started on a virtual terminal, the display would take it over. */
	if (freopen("/dev/null", "r", stdin) == NULL || !loop_init(&player.loop)) {
		return 1;
	}
	player.fixture = console_fixture_create();
	console_fixture_play(player.fixture, "stack:marathon");
	console_fixture_start(player.fixture);
	player.epoch = player.fixture->now - loop_now_ms();
	player.timer.handler = take_keys;
	player.next_key_us = TIME_NEVER;
	rng_init(&player.rng, 1, 0);
	player.drm = fake_drm_create(fake_drm_mode(SCREEN_WIDTH, SCREEN_HEIGHT, 60));
	player.display =
		display_create(&player.loop, (struct display_choice){DISPLAY_DRM, player.drm->node},
			       &(struct display_host){.draw = on_draw, .claim = on_claim});
	play();
	display_destroy(player.display);
	fake_drm_destroy();
	loop_finish(&player.loop);
	console_fixture_destroy(player.fixture);
	return 0;
}
