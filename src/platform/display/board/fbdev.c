/* A framebuffer as it is. Its mode is never changed: some drivers accept a change and ignore it. */
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "scanout.h"

#define CHANNEL_BITS_MAX 16

/* A flush of the whole screen that takes longer than this is kept off the loop. */
#define FLUSH_QUICK_US 300

static bool read_info(int fd, struct fbdev_info *info) {
	return ioctl(fd, FBIOGET_VSCREENINFO, &info->variable) == 0 &&
	       ioctl(fd, FBIOGET_FSCREENINFO, &info->fixed) == 0;
}

static bool read_channel(struct fb_bitfield field, uint32_t depth, struct channel *channel) {
	*channel = (struct channel){field.length == 0 ? 0 : (uint8_t)field.offset,
				    (uint8_t)field.length};
	return field.length <= CHANNEL_BITS_MAX && channel->shift + field.length <= depth;
}

static bool read_format(const struct fbdev_info *info, struct pixel_format *format) {
	const struct fb_var_screeninfo *variable = &info->variable;
	uint32_t depth = variable->bits_per_pixel;
	if (info->fixed.type != FB_TYPE_PACKED_PIXELS || depth == 0 || depth % 8 != 0 ||
	    depth / 8 > BLIT_BYTES_MAX) {
		return false;
	}
	*format = (struct pixel_format){.bytes = (uint8_t)(depth / 8)};
	if (info->fixed.visual == FB_VISUAL_PSEUDOCOLOR) {
		format->indexed = true;
		return format->bytes == 1;
	}
	return info->fixed.visual == FB_VISUAL_TRUECOLOR &&
	       read_channel(variable->red, depth, &format->red) &&
	       read_channel(variable->green, depth, &format->green) &&
	       read_channel(variable->blue, depth, &format->blue) &&
	       read_channel(variable->transp, depth, &format->alpha);
}

/* From the start of the memory to a pixel of the part that shows, which may have been panned. */
static uint64_t offset_of(const struct scanout *scanout, int x, int y) {
	const struct fb_var_screeninfo *variable = &scanout->fbdev.variable;
	return ((uint64_t)variable->yoffset + (uint64_t)y) * scanout->surface.stride +
	       ((uint64_t)variable->xoffset + (uint64_t)x) * scanout->surface.format.bytes;
}

/*
 * The framebuffer that a DRM driver emulates outlives its monitor, so the card's ports are asked.
 * Anyone may read them in sysfs. A real framebuffer has none, and is taken to have a monitor.
 */
static bool has_lost_its_monitor(const struct scanout *scanout) {
	struct stat node;
	if (fstat(scanout->fd, &node) != 0) {
		return false;
	}
	char folder[48];
	TEXT_SET(folder, "/sys/dev/char/%u:%u", major(node.st_rdev), minor(node.st_rdev));
	glob_t ports = file_find(folder, "/device/drm/card*/card*/status");
	bool lost = ports.gl_pathc > 0;
	for (size_t i = 0; i < ports.gl_pathc; i++) {
		char status[FILE_VALUE_SIZE];
		/* A writeback connector leads to memory, and its status is "unknown". */
		lost &= strstr(ports.gl_pathv[i], "Writeback") != NULL ||
			strcmp(file_value(status, "%s", ports.gl_pathv[i]), "disconnected") == 0;
	}
	globfree(&ports);
	return lost;
}

static enum scanout_fault inspect(struct scanout *scanout, struct text *problem) {
	struct fbdev_info *info = &scanout->fbdev;
	struct surface *surface = &scanout->surface;
	if (!read_info(scanout->fd, info)) {
		text_add(problem, "it is not a framebuffer. Name one such as /dev/fb0.");
		return SCANOUT_UNFIT;
	}
	if (!read_format(info, &surface->format)) {
		text_add(problem,
			 "its kind of %u-bit pixel is not supported. Set true colour with "
			 "'fbset -depth 32', or set display.device = drm.",
			 info->variable.bits_per_pixel);
		return SCANOUT_UNFIT;
	}
	surface->width = (int)info->variable.xres;
	surface->height = (int)info->variable.yres;
	surface->stride = info->fixed.line_length != 0
				  ? info->fixed.line_length
				  : (size_t)info->variable.xres_virtual * surface->format.bytes;
	if (MIN(surface->width, surface->height) < BLIT_SIDE_MIN ||
	    offset_of(scanout, surface->width, surface->height - 1) > info->fixed.smem_len) {
		text_add(problem,
			 "its mode of %dx%d is too small, or too large for its memory. Set "
			 "another with video= on the kernel's command line, or with fbset.",
			 surface->width, surface->height);
		return SCANOUT_UNFIT;
	}
	if (has_lost_its_monitor(scanout)) {
		text_add(problem, SCANOUT_NO_MONITOR);
		return SCANOUT_UNPLUGGED;
	}
	const struct display_mode *wanted = &scanout->wanted;
	if (wanted->width != 0 &&
	    (wanted->width != surface->width || wanted->height != surface->height)) {
		TEXT_SET(scanout->caveat,
			 "A framebuffer keeps its own mode, whatever display.mode says. Change it "
			 "with video= on the kernel's command line.");
	}
	return SCANOUT_FINE;
}

static void load_colour_map(const struct scanout *scanout) {
	uint16_t levels[3][BLIT_INDICES];
	for (int entry = 0; entry < BLIT_INDICES; entry++) {
		for (int channel = 0; channel < 3; channel++) {
			uint8_t level = (uint8_t)(blit_index_rgb(entry) >> 8 * channel);
			levels[channel][entry] = (uint16_t)(level << 8 | level);
		}
	}
	struct fb_cmap map = {
		.start = BLIT_FIRST_INDEX,
		.len = BLIT_INDICES,
		.red = levels[2],
		.green = levels[1],
		.blue = levels[0],
	};
	ioctl(scanout->fd, FBIOPUTCMAP, &map);
}

/* Emulated framebuffers would pass writes on only after 50 ms. Real ones refuse or ignore this. */
static bool flush(const struct scanout *scanout, struct damage damage) {
	(void)damage;
	fsync(scanout->fd);
	return true;
}

/* Not every driver can switch its monitor off, so it is made black as well. */
static void blank(struct scanout *scanout, bool off) {
	if (off) {
		blit_clear(&scanout->blitter, scanout->buffers[0].pixels);
	}
	ioctl(scanout->fd, FBIOBLANK, off ? FB_BLANK_POWERDOWN : FB_BLANK_UNBLANK);
}

static bool start(struct scanout *scanout, struct text *problem) {
	/* The mapping begins with the page that holds the memory's first byte. */
	size_t lead = scanout->fbdev.fixed.smem_start % (size_t)sysconf(_SC_PAGESIZE);
	if (!scanout_map(scanout, 0, lead + scanout->fbdev.fixed.smem_len, problem)) {
		return false;
	}
	scanout->buffers[0].pixels += lead + offset_of(scanout, 0, 0);
	if (scanout->surface.format.indexed) {
		load_colour_map(scanout);
	}
	scanout_init_blitter(scanout);
	blit_clear(&scanout->blitter, scanout->buffers[0].pixels);
	blank(scanout, false);

	int64_t began_us = loop_now_us();
	fsync(scanout->fd);
	scanout->flush_is_slow = loop_now_us() - began_us > FLUSH_QUICK_US;
	return true;
}

/* A better device may have come, and nothing is lost by starting again. */
static bool still_right(struct scanout *scanout) {
	(void)scanout;
	return false;
}

/* Nothing announces a change of mode, and memory that has gone must not be written. */
static enum scanout_readiness readiness(struct scanout *scanout) {
	const struct fb_var_screeninfo *was = &scanout->fbdev.variable;
	struct fb_var_screeninfo now;
	size_t format_size = offsetof(struct fb_var_screeninfo, nonstd);
	bool same = ioctl(scanout->fd, FBIOGET_VSCREENINFO, &now) == 0 &&
		    memcmp(&now, was, format_size) == 0;
	return same ? SCANOUT_READY : SCANOUT_LOST;
}

const struct scanout_driver fbdev_driver = {
	.name = "fbdev",
	.node_prefix = "/dev/fb",
	.inspect = inspect,
	.start = start,
	.still_right = still_right,
	.blank = blank,
	.flush = flush,
	.readiness = readiness,
};
