/* DRM as a Raspberry Pi has it, with page flips and several ports, on a made-up card. */
#include <errno.h>
#include <stdio.h>

#include "baudcade/platform/display.h"
#include "support/fake_drm.h"
#include "support/picture.h"
#include "support/process.h"
#include "support/scribble.h"
#include "support/surfaces.h"
#include "support/test.h"

static struct fake_drm *drm;
static struct loop loop;
static struct display *display;
static struct display_claim claim;
static int losses_of_sight;
static struct scribble scribble;
static const struct draw_list *latest;
static int64_t deadline;

static void on_draw(void *context, struct draw_list *list) {
	(void)context;
	scribble_next(&scribble, list);
	latest = list;
}

static void on_claim(void *context, struct display_claim new_claim) {
	(void)context;
	losses_of_sight += claim.visible && !new_claim.visible;
	claim = new_claim;
}

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	drm = fake_drm_create(fake_drm_mode(640, 480, 60));
	scribble_init(&scribble, 1);
	claim = (struct display_claim){0};
	losses_of_sight = 0;
	deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	return !loop_init(&loop);
}

static void stop(void) {
	display_destroy(display);
	display = NULL;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	stop();
	loop_finish(&loop);
	fake_drm_destroy();
	return 0;
}

static void start(void) {
	display = display_create(&loop, (struct display_choice){DISPLAY_DRM, drm->node},
				 &(struct display_host){.draw = on_draw, .claim = on_claim});
}

static void turn(void) {
	assert_true(loop_now_ms() < deadline);
	display_request(display, loop_now_ms());
	loop_dispatch(&loop);
}

static void expect_flip(void) {
	for (int before = drm->flips; drm->flips == before;) {
		turn();
	}
}

static void expect_right_frames(int count) {
	for (int frame = 0; frame < count; frame++) {
		expect_flip();
		struct surface surface;
		const uint8_t *pixels = fake_drm_pixels(&surface);
		const struct canvas *canvas = picture_paint(latest);
		for (int y = frame % 5; y < SCREEN_HEIGHT; y += 5) {
			for (int x = frame % 5; x < SCREEN_WIDTH; x += 5) {
				uint32_t rgb = palette_rgb(canvas->palette, canvas->pixels[y][x]);
				surface_assert_pixel(&surface, pixels, x, y, rgb);
			}
		}
	}
}

static void expect_mode(int port, int width, int hertz) {
	start();
	expect_flip();
	stop();
	assert_int_equal(drm->port, port);
	assert_int_equal(drm->mode.hdisplay, width);
	assert_int_equal(drm->mode.vrefresh, hertz);
}

static void expect_problem(const char *words) {
	char chars[DISPLAY_REPORT_SIZE];
	do {
		turn();
		struct text report = TEXT_IN(chars);
		assert_false(display_describe(display, &report));
	} while (strstr(chars, words) == NULL);
	assert_false(claim.visible || claim.devices);
}

TEST(frames_are_flipped_whole_and_one_to_a_blank) {
	start();
	expect_right_frames(20);
	assert_int_equal(drm->mode_sets, 1);
	assert_true(drm->pointer_hidden);
}

static bool shows_at(int x, int y, int canvas_x, int canvas_y) {
	struct surface surface;
	const uint8_t *pixels = fake_drm_pixels(&surface);
	const struct canvas *canvas = picture_paint(latest);
	uint32_t pixel;
	memcpy(&pixel, pixels + (size_t)y * surface.stride + (size_t)x * 4, sizeof(pixel));
	return pixel == palette_rgb(canvas->palette, canvas->pixels[canvas_y][canvas_x]);
}

static void await_description(const char *words) {
	char chars[DISPLAY_REPORT_SIZE];
	do {
		turn();
		struct text report = TEXT_IN(chars);
		display_describe(display, &report);
	} while (strstr(chars, words) == NULL);
}

TEST(a_new_placement_leaves_nothing_of_the_old_and_sets_no_mode) {
	drm->ports[0].modes[0] = fake_drm_mode(640, 640, 60);
	start();
	expect_flip();
	expect_flip();
	display_set_placement(display, (struct display_placement){.quarter_turns = 1});
	await_description("picture 480x640, rotated 90 degrees");
	for (int frame = 0; frame < 2; frame++) {
		expect_flip();
		struct surface surface;
		const uint8_t *pixels = fake_drm_pixels(&surface);
		for (int at = 0; at < SCREEN_HEIGHT; at++) {
			assert_true(shows_at(80 + SCREEN_HEIGHT - 1 - at, at, at, at));
			surface_assert_pixel(&surface, pixels, at % 80, 80 + at, 0);
		}
	}
	assert_int_equal(drm->mode_sets, 1);
	assert_int_equal(losses_of_sight, 0);
}

/* As on a Pi whose HDMI lead is pulled. */
TEST(moving_to_composite_video_is_a_loss_of_sight) {
	drm->ports[1] =
		(struct fake_drm_port){DRM_MODE_UNKNOWNCONNECTION, {fake_drm_mode(720, 576, 50)}};
	start();
	expect_flip();
	drm->ports[0].connection = DRM_MODE_DISCONNECTED;
	drm->flip_error = EINVAL;
	await_description("No monitor was detected");
	assert_int_equal(losses_of_sight, 1);
	assert_true(claim.visible);
}

TEST(composite_video_is_used_only_without_a_monitor) {
	drm->ports[0] =
		(struct fake_drm_port){DRM_MODE_UNKNOWNCONNECTION, {fake_drm_mode(720, 576, 50)}};
	expect_mode(0, 720, 50);
	drm->ports[1] = (struct fake_drm_port){DRM_MODE_CONNECTED, {fake_drm_mode(800, 480, 60)}};
	expect_mode(1, 800, 60);
}

TEST(a_splash_screen_is_waited_for) {
	drm->taken = true;
	start();
	expect_problem("a splash screen or another baudcade is using it. Stop that");
	assert_int_equal(drm->mode_sets, 0);
	drm->taken = false;
	expect_right_frames(3);
}

TEST(a_card_without_a_monitor_says_so) {
	drm->ports[0].connection = DRM_MODE_DISCONNECTED;
	start();
	expect_problem("no screen is connected. Plug one in");
}

TEST(a_refused_flip_starts_the_screen_again) {
	start();
	expect_right_frames(2);
	drm->flip_error = EBUSY;
	expect_right_frames(3);
	assert_int_equal(drm->mode_sets, 2);
	assert_int_equal(losses_of_sight, 0);
}

TEST(the_screen_goes_off_and_comes_back_right) {
	start();
	expect_right_frames(2);
	display_blank(display, true);
	while (drm->lit) {
		turn();
	}
	display_blank(display, false);
	expect_right_frames(3);
}

int main(void) {
	/* Started on a virtual terminal, the display would take it over. */
	if (freopen("/dev/null", "r", stdin) == NULL) {
		return 1;
	}
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(frames_are_flipped_whole_and_one_to_a_blank),
		CASE(a_new_placement_leaves_nothing_of_the_old_and_sets_no_mode),
		CASE(moving_to_composite_video_is_a_loss_of_sight),
		CASE(composite_video_is_used_only_without_a_monitor),
		CASE(a_splash_screen_is_waited_for),
		CASE(a_card_without_a_monitor_says_so),
		CASE(a_refused_flip_starts_the_screen_again),
		CASE(the_screen_goes_off_and_comes_back_right),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
