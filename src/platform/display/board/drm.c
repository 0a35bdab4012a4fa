/*
 * DRM dumb buffers. With a real vertical blank there are two, and page flips. Many drivers only
 * pretend to flip, at any speed and by copying the whole screen; they get one, and its damage.
 */
#include <errno.h>
#include <string.h>
#include <xf86drm.h>

#include "drm_output.h"

#define COLOUR_DEPTH 24
#define BITS_PER_PIXEL 32
#define CLIPS_MAX 32
#define US_PER_SECOND 1000000

/* XRGB8888, which every driver has. */
static const struct pixel_format format = {
	.bytes = 4, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}};

static enum scanout_fault inspect(struct scanout *scanout, struct text *problem) {
	struct text caveat = TEXT_IN(scanout->caveat);
	enum scanout_fault fault = drm_output_choose(scanout->fd, scanout->wanted,
						     scanout->refusals, &scanout->drm, &caveat);
	scanout->monitor = scanout->drm.monitor;
	if (fault == SCANOUT_UNFIT) {
		text_add(problem,
			 "it is not a card that can drive a screen. Set display.device to drm "
			 "without a name, which tries every card.");
	} else if (fault == SCANOUT_UNPLUGGED) {
		text_add(problem, SCANOUT_NO_MONITOR);
	} else if (fault == SCANOUT_FINE && !drmIsMaster(scanout->fd)) {
		/* Whoever opens a card that has no master becomes it, so we come back later. */
		text_add(problem,
			 "a desktop, a splash screen or another baudcade is using it. Stop that, "
			 "or start from a text console (Ctrl+Alt+F3).");
		fault = SCANOUT_TAKEN;
	}
	const drmModeModeInfo *mode = &scanout->drm.mode;
	scanout->surface = (struct surface){
		.width = mode->hdisplay, .height = mode->vdisplay, .format = format};
	return fault;
}

static bool add_buffer(struct scanout *scanout, struct text *problem) {
	struct drm_mode_create_dumb dumb = {
		.width = (uint32_t)scanout->surface.width,
		.height = (uint32_t)scanout->surface.height,
		.bpp = BITS_PER_PIXEL,
	};
	bool made = drmIoctl(scanout->fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) == 0;
	struct drm_mode_map_dumb map = {.handle = dumb.handle};
	uint32_t id;
	if (!made || drmIoctl(scanout->fd, DRM_IOCTL_MODE_MAP_DUMB, &map) != 0 ||
	    drmModeAddFB(scanout->fd, dumb.width, dumb.height, COLOUR_DEPTH, BITS_PER_PIXEL,
			 dumb.pitch, dumb.handle, &id) != 0) {
		text_add(problem,
			 "cannot make a buffer of %ux%u: %s. Give the card more memory, or "
			 "set a smaller display.mode.",
			 dumb.width, dumb.height, strerror(errno));
		return false;
	}
	if (!scanout_map(scanout, map.offset, (size_t)dumb.size, problem)) {
		return false;
	}
	scanout->buffers[scanout->buffer_count - 1].id = id;
	scanout->surface.stride = dumb.pitch;
	return true;
}

static bool set_mode(struct scanout *scanout) {
	struct drm_output *output = &scanout->drm;
	return drmModeSetCrtc(scanout->fd, output->crtc, scanout->buffers[scanout->front].id, 0, 0,
			      &output->connector, 1, &output->mode) == 0;
}

static int64_t lines_us(const drmModeModeInfo *mode, int lines) {
	int fields = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;
	return (int64_t)lines * mode->htotal * 1000 / ((int64_t)mode->clock * fields);
}

/* The kernel stamps the end of a vertical blank, but a flip has to be in place by its start. */
static int64_t blank_began_us(const struct drm_output *output, int64_t seconds, int64_t us) {
	const drmModeModeInfo *mode = &output->mode;
	return seconds * US_PER_SECOND + us - lines_us(mode, mode->vtotal - mode->vdisplay);
}

/* Waits for none. Drivers that have no vertical blank refuse the question. */
static bool ask_latest_blank(const struct scanout *scanout, int64_t *began_us) {
	unsigned pipe = (unsigned)scanout->drm.pipe << DRM_VBLANK_HIGH_CRTC_SHIFT;
	drmVBlank query = {.request.type = (drmVBlankSeqType)(DRM_VBLANK_RELATIVE | pipe)};
	if (scanout->drm.mode.clock == 0 || drmWaitVBlank(scanout->fd, &query) != 0) {
		return false;
	}
	*began_us = blank_began_us(&scanout->drm, query.reply.tval_sec, query.reply.tval_usec);
	return true;
}

static bool start(struct scanout *scanout, struct text *problem) {
	/* Dumb buffers come zeroed, which is black. */
	if (!add_buffer(scanout, problem)) {
		return false;
	}
	if (!set_mode(scanout)) {
		text_add(problem,
			 "cannot set the mode %dx%d: %s. Set another display.mode, or "
			 "display.device = fbdev.",
			 scanout->surface.width, scanout->surface.height, strerror(errno));
		return false;
	}
	/* Setting a mode leaves alone any mouse pointer that the last master was showing. */
	drmModeSetCursor(scanout->fd, scanout->drm.crtc, 0, 0, 0);
	scanout_init_blitter(scanout);
	int64_t began_us;
	/* With no memory for a second buffer, a picture that may tear is better than none. */
	if (ask_latest_blank(scanout, &began_us) && add_buffer(scanout, problem)) {
		return true;
	}
	/* A driver without this call shows its memory directly. */
	scanout->flush_is_slow =
		drmModeDirtyFB(scanout->fd, scanout->buffers[0].id, NULL, 0) != -ENOSYS;
	return true;
}

static bool still_right(struct scanout *scanout) {
	struct drm_output best;
	char unused[1];
	struct text caveat = TEXT_IN(unused);
	/* A monitor on any other card would be better than one that may not be there. */
	return !scanout->monitor.undetected &&
	       drm_output_choose(scanout->fd, scanout->wanted, scanout->refusals, &best, &caveat) ==
		       SCANOUT_FINE &&
	       best.connector == scanout->drm.connector &&
	       best.monitor.kind == scanout->monitor.kind &&
	       memcmp(&best.mode, &scanout->drm.mode, sizeof(best.mode)) == 0;
}

static void blank(struct scanout *scanout, bool off) {
	if (off) {
		drmModeSetCrtc(scanout->fd, scanout->drm.crtc, 0, 0, 0, NULL, 0, NULL);
	} else {
		set_mode(scanout);
	}
}

static bool flush(const struct scanout *scanout, struct damage damage) {
	if (!scanout->flush_is_slow) {
		return true;
	}
	drmModeClip clips[CLIPS_MAX];
	uint32_t count = 0;
	for (struct area tiles; count < CLIPS_MAX && damage_take_area(&damage, &tiles); count++) {
		struct area area = blit_place(&scanout->blitter, tiles);
		clips[count] = (drmModeClip){(uint16_t)area.left, (uint16_t)area.top,
					     (uint16_t)area.right, (uint16_t)area.bottom};
	}
	/* No clips at all mean the whole screen. */
	bool complete = count > 0 && damage_is_empty(&damage);
	return drmModeDirtyFB(scanout->fd, scanout->buffers[0].id, complete ? clips : NULL,
			      complete ? count : 0) == 0;
}

static void on_flipped(int fd, unsigned sequence, unsigned seconds, unsigned us, void *context) {
	(void)fd;
	(void)sequence;
	struct drm_output *output = context;
	output->flipping = false;
	output->shown_us = blank_began_us(output, seconds, us);
}

/* The flip's event is read only when it matters, which saves a wake-up in every frame. */
static enum scanout_readiness readiness(struct scanout *scanout) {
	if (scanout->drm.flipping) {
		drmEventContext handlers = {.version = 2, .page_flip_handler = on_flipped};
		if (drmHandleEvent(scanout->fd, &handlers) != 0 && errno != EAGAIN) {
			return SCANOUT_LOST;
		}
	}
	return scanout->drm.flipping ? SCANOUT_FLIPPING : SCANOUT_READY;
}

static bool flip(struct scanout *scanout, int buffer) {
	struct drm_output *output = &scanout->drm;
	/* With no flip of ours under way, even EBUSY means that the CRTC is not as we set it. */
	output->flipping = drmModePageFlip(scanout->fd, output->crtc, scanout->buffers[buffer].id,
					   DRM_MODE_PAGE_FLIP_EVENT, output) == 0;
	output->shown_us = 0;
	return output->flipping;
}

static struct vblank vblank(struct scanout *scanout) {
	struct drm_output *output = &scanout->drm;
	readiness(scanout);
	struct vblank timing = {
		.period_us = lines_us(&output->mode, output->mode.vtotal),
		.shown_us = output->shown_us,
	};
	/* Some drivers lose track while their interrupt sleeps, until the next flip wakes it. */
	bool known = ask_latest_blank(scanout, &timing.latest_us) &&
		     loop_now_us() - timing.latest_us < 2 * timing.period_us;
	return known ? timing : (struct vblank){0};
}

const struct scanout_driver drm_driver = {
	.name = "DRM",
	.node_prefix = "/dev/dri/card",
	.sets_modes = true,
	.inspect = inspect,
	.start = start,
	.still_right = still_right,
	.blank = blank,
	.flush = flush,
	.readiness = readiness,
	.flip = flip,
	.vblank = vblank,
};
