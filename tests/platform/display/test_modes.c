/* Which device, port and mode are chosen, and where the picture then lies, on made-up cards. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

#include "../../../src/platform/display/board/scanout.h"
#include "support/fake_drm.h"
#include "support/test.h"

#define CARDS 2
#define HDMI DRM_MODE_CONNECTOR_HDMIA

static struct fake_drm *drm;
static struct fake_drm_port cards[CARDS]; /* the first port of each; with no mode, no card */
static bool has_framebuffer;
static struct display_choice choice;
static char words[DISPLAY_REPORT_SIZE];

/* NOLINTBEGIN(readability-*): these stand in for the C library's, so no real device is opened. */
int open(const char *path, int flags, ...) {
	bool exists = has_framebuffer && strcmp(path, "/dev/fb0") == 0;
	for (int card = 0; card < CARDS; card++) {
		char node[32];
		TEXT_SET(node, "/dev/dri/card%d", card);
		if (cards[card].modes[0].clock != 0 && strcmp(path, node) == 0) {
			drm->ports[0] = cards[card];
			exists = true;
		}
	}
	errno = ENOENT;
	return exists ? openat(AT_FDCWD, drm->node, flags) : -1;
}

/* It is not declared as ioctl(), whose arguments differ from one C library to the next. */
int fake_ioctl(int fd, unsigned long request, void *argument) __asm__("ioctl");
int fake_ioctl(int fd, unsigned long request, void *argument) {
	(void)fd;
	if (request == FBIOGET_VSCREENINFO) {
		*(struct fb_var_screeninfo *)argument =
			(struct fb_var_screeninfo){.xres = 1280,
						   .yres = 720,
						   .bits_per_pixel = 16,
						   .red = {11, 5},
						   .green = {5, 6},
						   .blue = {0, 5}};
	} else if (request == FBIOGET_FSCREENINFO) {
		*(struct fb_fix_screeninfo *)argument = (struct fb_fix_screeninfo){
			.smem_len = 2560 * 720, .visual = FB_VISUAL_TRUECOLOR, .line_length = 2560};
	}
	return 0;
}
/* NOLINTEND(readability-*) */

static int set_up(void **cmocka_state) {
	(void)cmocka_state;
	drm = fake_drm_create(fake_drm_mode(640, 480, 60));
	memset(cards, 0, sizeof(cards));
	has_framebuffer = false;
	choice = (struct display_choice){DISPLAY_AUTO};
	return 0;
}

static int tear_down(void **cmocka_state) {
	(void)cmocka_state;
	fake_drm_destroy();
	return 0;
}

/* Each mode is WIDTHxHEIGHT@HZ, then `i` if interlaced, `*` if preferred, `!` if from video=. */
static struct fake_drm_port monitor(uint32_t type, enum fake_drm_edid edid, const char *modes) {
	struct fake_drm_port port = {DRM_MODE_CONNECTED, .type = type, .edid = edid};
	char list[128];
	TEXT_SET(list, "%s", modes);
	char *rest = list;
	for (drmModeModeInfo *mode = port.modes; *rest != '\0'; mode++) {
		char *word = text_next_word(&rest);
		int width = (int)strtol(word, &word, 10);
		int height = (int)strtol(word + 1, &word, 10);
		*mode = fake_drm_mode(width, height, (int)strtol(word + 1, &word, 10));
		mode->flags = strchr(word, 'i') != NULL ? DRM_MODE_FLAG_INTERLACE : 0;
		mode->type = (strchr(word, '*') != NULL ? DRM_MODE_TYPE_PREFERRED : 0) |
			     (strchr(word, '!') != NULL ? DRM_MODE_TYPE_USERDEF : 0);
	}
	return port;
}

static struct fake_drm_port composite(const char *modes) {
	struct fake_drm_port port = monitor(DRM_MODE_CONNECTOR_Composite, EDID_NONE, modes);
	port.connection = DRM_MODE_UNKNOWNCONNECTION;
	return port;
}

/* Returns the description, or the problem. */
static const char *opened(void) {
	static struct scanout scanout;
	struct text text = TEXT_IN(words);
	if (scanout_open(&scanout, choice, &text) == SCANOUT_FINE) {
		scanout_describe(&scanout, &text);
		scanout_close(&scanout);
	}
	return words;
}

static void expect(struct fake_drm_port port, const char *mode, const char *picture) {
	cards[0] = port;
	assert_contains(opened(), picture);
	char set[32];
	TEXT_SET(set, "%dx%d@%u%s", drm->mode.hdisplay, drm->mode.vdisplay, drm->mode.vrefresh,
		 drm->mode.flags & DRM_MODE_FLAG_INTERLACE ? "i" : "");
	assert_string_equal(set, mode);
}

static void expect_television(const char *modes, const char *mode, const char *picture) {
	expect(monitor(HDMI, EDID_CTA, modes), mode, picture);
	assert_contains(words, "television");
}

TEST(a_television_gets_a_wide_mode_with_the_picture_in_the_safe_area) {
	expect_television("1920x1080@60* 1280x720@60 640x480@60", "1920x1080@60", "1280x960");
	expect_television("1280x720@60* 1920x1080@60 640x480@60", "1280x720@60", "864x648");
	expect_television("1360x768@60* 1920x1080@60 640x480@60", "1360x768@60", "896x672");
	expect_television("720x576@50* 1280x720@50 640x480@60", "1280x720@50", "864x648");
}

TEST(a_television_gets_neither_4k_nor_a_jerky_or_interlaced_mode) {
	expect_television("3840x2160@60* 1920x1080@60 1280x720@60", "1920x1080@60", "1280x960");
	expect_television("4096x2160@24* 3840x2160@30 1920x1080@50", "1920x1080@50", "1280x960");
	expect_television("1920x1080@24* 1920x1080@120 1920x1080@60", "1920x1080@60", "1280x960");
	expect_television("1920x1080@60i* 1280x720@60 640x480@60", "1280x720@60", "864x648");
	expect_television("1920x1080@60i* 720x480@60 640x480@60", "1920x1080@60i", "1280x960");
}

TEST(a_vga_monitor_and_a_screen_without_edid_get_640x480) {
	const char *modes = "1280x1024@60* 1024x768@60 640x480@75 640x480@60";
	expect(monitor(DRM_MODE_CONNECTOR_VGA, EDID_ANALOG, modes), "640x480@60",
	       "picture 640x480");
	expect(monitor(HDMI, EDID_CTA, modes), "640x480@60", "picture 640x480");
	expect(monitor(HDMI, EDID_NONE, modes), "640x480@60", "picture 640x480");
	expect(monitor(HDMI, EDID_ANALOG, "1920x1080@60* 640x480@60"), "640x480@60", "monitor");
}

TEST(a_wide_monitor_or_a_panel_gets_its_own_mode_and_no_margin) {
	expect(monitor(HDMI, EDID_DIGITAL, "1280x720@60* 640x480@60"), "1280x720@60", "960x720");
	expect(monitor(HDMI, EDID_CTA, "800x480@66* 1280x720@60 640x480@60"), "800x480@66",
	       "picture 640x480");
	expect(monitor(HDMI, EDID_CTA, "480x320@60* 640x480@60"), "480x320@60", "416x312");
	expect(monitor(DRM_MODE_CONNECTOR_eDP, EDID_DIGITAL, "1024x768@60* 640x480@60"),
	       "1024x768@60", "picture 1024x768");
	expect(monitor(DRM_MODE_CONNECTOR_SPI, EDID_NONE, "320x240@1"), "320x240@1",
	       "picture 320x240");
}

TEST(composite_video_keeps_its_standard_and_the_picture_its_shape) {
	expect(composite("720x480@60i* 720x576@50i 720x240@60"), "720x480@60i", "picture 640x432");
	expect(composite("720x480@60i 720x576@50i*"), "720x576@50i", "picture 640x504");
	assert_contains(words, ". No monitor was detected");
}

TEST(a_panel_that_is_mounted_sideways_is_drawn_upright) {
	struct fake_drm_port panel = monitor(DRM_MODE_CONNECTOR_DSI, EDID_NONE, "720x1280@60*");
	expect(panel, "720x1280@60", "picture 640x480. If the picture lies on its side");
	choice.placement.quarter_turns = 3;
	expect(panel, "720x1280@60", "picture 720x960, rotated 270 degrees");
	choice.placement.quarter_turns = 0;
	panel.orientation = 3;
	expect(panel, "720x1280@60", "picture 720x960, rotated 90 degrees");
}

TEST(the_kernel_command_line_beats_the_default_and_the_setting_beats_both) {
	struct fake_drm_port port =
		monitor(HDMI, EDID_NONE, "1024x768@60 1024x768@75 800x480@60! 640x480@60");
	expect(port, "800x480@60", "picture 640x480");
	choice.mode = (struct display_mode){1024, 768};
	expect(port, "1024x768@60", "picture 1024x768");
	choice.mode.hertz = 75;
	expect(port, "1024x768@75", "picture 1024x768");
	choice.mode.hertz = 85;
	expect(port, "800x480@60", "does not offer display.mode. Try 800x480@60, 640x480@60 or");
}

TEST(a_margin_that_is_set_replaces_the_usual_one) {
	choice.placement = (struct display_placement){.has_margin = true};
	expect_television("1280x720@60*", "1280x720@60", "960x720");
	choice.placement.margin = 10;
	expect_television("1920x1080@60*", "1920x1080@60", "1152x864");
}

TEST(a_refused_mode_falls_back_on_the_next_and_then_on_the_framebuffer) {
	drm->refused_from = 1920;
	expect_television("1920x1080@60* 1920x1080@50 1280x720@60 640x480@60", "1280x720@60",
			  "This is a fallback. /dev/dri/card0: cannot set the mode 1920x1080");
	drm->refused_from = 1;
	assert_contains(opened(), "cannot set the mode 1920x1080: Invalid argument. Set another");
	has_framebuffer = true;
	assert_contains(opened(), "/dev/fb0 (fbdev, 1280x720, 16 bpp): picture 864x648. This is a");
	choice.kind = DISPLAY_DRM;
	assert_null(strstr(opened(), "fb0"));
}

TEST(a_card_with_memory_for_one_buffer_is_used) {
	drm->one_buffer = true;
	expect_television("1920x1080@60*", "1920x1080@60", "32 bpp): television");
}

TEST(a_panel_on_a_later_card_beats_composite_video) {
	cards[1] = monitor(DRM_MODE_CONNECTOR_SPI, EDID_NONE, "480x320@60");
	expect(composite("720x480@60i*"), "480x320@60", "/dev/dri/card1");
	assert_int_equal(drm->mode_sets, 1);
	cards[1].connection = DRM_MODE_DISCONNECTED;
	expect(composite("720x480@60i*"), "720x480@60i", "/dev/dri/card0");
}

TEST(a_framebuffer_says_that_it_cannot_take_the_mode) {
	has_framebuffer = true;
	choice.mode = (struct display_mode){640, 480};
	assert_contains(opened(), ". A framebuffer keeps its own mode");
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(a_television_gets_a_wide_mode_with_the_picture_in_the_safe_area),
		CASE(a_television_gets_neither_4k_nor_a_jerky_or_interlaced_mode),
		CASE(a_vga_monitor_and_a_screen_without_edid_get_640x480),
		CASE(a_wide_monitor_or_a_panel_gets_its_own_mode_and_no_margin),
		CASE(composite_video_keeps_its_standard_and_the_picture_its_shape),
		CASE(a_panel_that_is_mounted_sideways_is_drawn_upright),
		CASE(the_kernel_command_line_beats_the_default_and_the_setting_beats_both),
		CASE(a_margin_that_is_set_replaces_the_usual_one),
		CASE(a_refused_mode_falls_back_on_the_next_and_then_on_the_framebuffer),
		CASE(a_card_with_memory_for_one_buffer_is_used),
		CASE(a_panel_on_a_later_card_beats_composite_video),
		CASE(a_framebuffer_says_that_it_cannot_take_the_mode),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
