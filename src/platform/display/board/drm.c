/*
 * DRM dumb buffers. With a real vertical blank there are two, and page flips. Many drivers only
 * pretend to flip, at any speed and by copying the whole screen; they get one, and its damage.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "scanout.h"

#define EDID_BLOCK_SIZE 128
#define EDID_INPUT 20 /* the byte whose top bit says that the input is digital */
#define EDID_DIGITAL 0x80
#define EDID_TAG_CTA 0x02 /* CTA-861, the extension that every HDMI television has */

/* The values of the property "panel orientation". */
#define LEFT_SIDE_UP 2
#define RIGHT_SIDE_UP 3

#define BEST_HERTZ 60
#define SMOOTH_HERTZ 48
#define HD_LINES 720
/* A larger mode shows no more of a 640x480 picture, and costs several times as much to fill. */
#define MODEST_LINES 1200
#define SHAPE_TOLERANCE_PERCENT 3
#define SIZES_LISTED 10

/* What a connector's properties say of its monitor. */
struct sink {
	bool has_edid, digital, has_cta;
	int quarter_turns;
};

/* What a mode is ranked against. */
struct target {
	struct display_mode wanted;
	const drmModeModeInfo *preferred;
	enum monitor_kind kind;
	bool takes_vga; /* it shows 640x480 whole and in shape */
};

static void read_edid(int fd, uint32_t id, struct sink *sink) {
	drmModePropertyBlobRes *blob = drmModeGetPropertyBlob(fd, id);
	if (blob != NULL && blob->length >= EDID_BLOCK_SIZE) {
		const uint8_t *edid = blob->data;
		sink->has_edid = true;
		sink->digital = (edid[EDID_INPUT] & EDID_DIGITAL) != 0;
		for (uint32_t at = EDID_BLOCK_SIZE; at < blob->length; at += EDID_BLOCK_SIZE) {
			sink->has_cta |= edid[at] == EDID_TAG_CTA;
		}
	}
	drmModeFreePropertyBlob(blob);
}

static struct sink read_sink(int fd, const drmModeConnector *connector) {
	struct sink sink = {0};
	for (int i = 0; i < connector->count_props; i++) {
		drmModePropertyRes *property = drmModeGetProperty(fd, connector->props[i]);
		const char *name = property != NULL ? property->name : "";
		uint64_t value = connector->prop_values[i];
		if (strcmp(name, "EDID") == 0 && value != 0) {
			read_edid(fd, (uint32_t)value, &sink);
		} else if (strcmp(name, "panel orientation") == 0) {
			/* Upside down, the kernel's console has rotated the plane if it can. */
			sink.quarter_turns = value == RIGHT_SIDE_UP  ? 1
					     : value == LEFT_SIDE_UP ? 3
								     : 0;
		}
		drmModeFreeProperty(property);
	}
	return sink;
}

static bool has_shape(const drmModeModeInfo *mode, int64_t width, int64_t height) {
	return llabs(mode->hdisplay * height - mode->vdisplay * width) * 100 <=
	       mode->vdisplay * width * SHAPE_TOLERANCE_PERCENT;
}

static bool has_size(const drmModeModeInfo *mode, int width, int height) {
	return mode->hdisplay == width && mode->vdisplay == height;
}

static const drmModeModeInfo *preferred_mode(const drmModeConnector *connector) {
	for (int i = 0; i < connector->count_modes; i++) {
		if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED) {
			return &connector->modes[i];
		}
	}
	return &connector->modes[0];
}

static enum monitor_kind classify(const drmModeConnector *connector, const struct sink *sink) {
	switch (connector->connector_type) {
	case DRM_MODE_CONNECTOR_Composite:
	case DRM_MODE_CONNECTOR_SVIDEO:
	case DRM_MODE_CONNECTOR_Component:
	case DRM_MODE_CONNECTOR_9PinDIN:
	case DRM_MODE_CONNECTOR_TV:
		return MONITOR_COMPOSITE;
	case DRM_MODE_CONNECTOR_LVDS:
	case DRM_MODE_CONNECTOR_eDP:
	case DRM_MODE_CONNECTOR_DSI:
	case DRM_MODE_CONNECTOR_DPI:
	case DRM_MODE_CONNECTOR_SPI:
		return MONITOR_PANEL;
	default:
		break;
	}
	if (!sink->has_edid) {
		return MONITOR_UNKNOWN;
	}
	/* Small HDMI panels and VGA adapters have the extension too, but not a television's size.
	 */
	const drmModeModeInfo *mode = preferred_mode(connector);
	bool television_size = (has_shape(mode, 16, 9) && mode->vdisplay >= HD_LINES) ||
			       scanout_is_television_size(mode->hdisplay, mode->vdisplay);
	return sink->has_cta && television_size ? MONITOR_TELEVISION : MONITOR_COMPUTER;
}

/*
 * Without an EDID, 640x480 is the one mode that VGA, DVI and HDMI all promise. A digital monitor
 * that is wider than 4:3, or stands upright, would stretch it.
 */
static bool takes_vga(enum monitor_kind kind, const struct sink *sink,
		      const drmModeModeInfo *mode) {
	bool squarish = has_shape(mode, 4, 3) || has_shape(mode, 5, 4);
	return kind == MONITOR_UNKNOWN ||
	       (kind == MONITOR_COMPUTER && (!sink->digital || squarish));
}

static bool is_wanted(const drmModeModeInfo *mode, struct display_mode wanted) {
	return has_size(mode, wanted.width, wanted.height) &&
	       (wanted.hertz == 0 || (int)mode->vrefresh == wanted.hertz);
}

/* The higher, the better. */
static uint64_t rank_mode(const drmModeModeInfo *mode, const struct target *target) {
	const drmModeModeInfo *preferred = target->preferred;
	bool progressive = !(mode->flags & DRM_MODE_FLAG_INTERLACE);
	bool is_fixed = target->kind == MONITOR_PANEL || target->kind == MONITOR_COMPOSITE;
	int lines = MIN(mode->hdisplay, mode->vdisplay);
	/* Each of these outweighs all that follow it. */
	const bool merits[] = {
		is_wanted(mode, target->wanted),
		(mode->type & DRM_MODE_TYPE_USERDEF) != 0, /* video= on the kernel's command line */
		is_fixed && mode == preferred,
		target->takes_vga && has_size(mode, SCREEN_WIDTH, SCREEN_HEIGHT) && progressive,
		target->kind == MONITOR_TELEVISION
			? has_shape(mode, 16, 9)
			: has_shape(mode, preferred->hdisplay, preferred->vdisplay),
		mode == preferred || lines >= SCREEN_HEIGHT,
		progressive && mode->vrefresh >= SMOOTH_HERTZ,
		lines <= MODEST_LINES,
		has_size(mode, preferred->hdisplay, preferred->vdisplay),
	};
	uint64_t rank = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(merits); i++) {
		rank = rank << 1 | merits[i];
	}
	/* Then the larger, the nearer to 60 Hz, and the preferred. */
	int hertz_off = MIN(abs((int)mode->vrefresh - BEST_HERTZ), UINT8_MAX);
	rank = (rank << 16 | mode->vdisplay) << 8 | (uint64_t)(UINT8_MAX - hertz_off);
	return rank << 1 | (mode == preferred);
}

static bool size_is_among(const drmModeModeInfo *mode, const drmModeModeInfo *const *modes,
			  int count) {
	bool found = false;
	for (int i = 0; i < count; i++) {
		found |= has_size(mode, modes[i]->hdisplay, modes[i]->vdisplay);
	}
	return found;
}

/* Lists the best mode of each size, the best first, and returns how many. */
static int rank_sizes(const drmModeConnector *connector, const struct target *target,
		      const drmModeModeInfo *ranked[SIZES_LISTED]) {
	for (int count = 0; count < SIZES_LISTED; count++) {
		const drmModeModeInfo *best = NULL;
		for (int i = 0; i < connector->count_modes; i++) {
			const drmModeModeInfo *mode = &connector->modes[i];
			if (MIN(mode->hdisplay, mode->vdisplay) >= BLIT_SIDE_MIN &&
			    !size_is_among(mode, ranked, count) &&
			    (best == NULL || rank_mode(mode, target) > rank_mode(best, target))) {
				best = mode;
			}
		}
		if (best == NULL) {
			return count;
		}
		ranked[count] = best;
	}
	return SIZES_LISTED;
}

static void explain_missing_mode(const drmModeModeInfo *const *ranked, int count,
				 struct text *caveat) {
	text_add(caveat, "This screen does not offer display.mode. Try ");
	for (int i = 0; i < count; i++) {
		char name[32];
		TEXT_SET(name, "%dx%d@%u", ranked[i]->hdisplay, ranked[i]->vdisplay,
			 ranked[i]->vrefresh);
		text_add_item(caveat, i, count, name);
	}
	text_add(caveat, ", or add the mode with video= on the kernel's command line.");
}

static bool choose_mode(int fd, const drmModeConnector *connector, struct display_mode wanted,
			int refusals, struct drm_output *output, struct text *caveat) {
	struct sink sink = read_sink(fd, connector);
	struct target target = {wanted, preferred_mode(connector), classify(connector, &sink)};
	target.takes_vga = takes_vga(target.kind, &sink, target.preferred);
	const drmModeModeInfo *ranked[SIZES_LISTED] = {0};
	int count = rank_sizes(connector, &target, ranked);
	if (count == 0 || refusals >= count) {
		return false;
	}
	if (wanted.width != 0 && !is_wanted(ranked[0], wanted)) {
		explain_missing_mode(ranked, count, caveat);
	}
	output->mode = *ranked[refusals];
	output->monitor = (struct monitor_traits){
		.kind = target.kind,
		.hertz = (int)output->mode.vrefresh,
		.quarter_turns = sink.quarter_turns,
		.undetected = connector->connection != DRM_MODE_CONNECTED,
	};
	return true;
}

/* The CRTC that drives the connector now, or else the first that can; -1 if there is none. */
static int best_pipe(int fd, const drmModeRes *resources, const drmModeConnector *connector) {
	int best = -1;
	for (int i = 0; i < connector->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[i]);
		for (int pipe = 0; encoder != NULL && pipe < resources->count_crtcs; pipe++) {
			bool in_use = encoder->encoder_id == connector->encoder_id &&
				      encoder->crtc_id == resources->crtcs[pipe];
			if (in_use || (best < 0 && encoder->possible_crtcs & BIT(pipe))) {
				best = pipe;
			}
		}
		drmModeFreeEncoder(encoder);
	}
	return best;
}

/* Composite video cannot tell whether it has a monitor, so it is the last resort. */
static int rank_connector(const drmModeConnector *connector) {
	if (connector == NULL || connector->count_modes == 0 ||
	    connector->connection == DRM_MODE_DISCONNECTED) {
		return 0;
	}
	return connector->connection == DRM_MODE_CONNECTED ? 2 : 1;
}

/*
 * Probes the connectors, which may block. It passes over so many of the best sizes, since they
 * have been refused. Fails with SCANOUT_UNFIT, SCANOUT_UNPLUGGED or, with no size left,
 * SCANOUT_ABSENT. If the wanted mode is not offered, it says so in `caveat`.
 */
static enum scanout_fault choose_output(int fd, struct display_mode wanted, int refusals,
					struct drm_output *output, struct text *caveat) {
	drmModeRes *resources = drmModeGetResources(fd);
	if (resources == NULL) {
		return SCANOUT_UNFIT;
	}
	drmModeConnector *best = NULL;
	for (int i = 0; i < resources->count_connectors; i++) {
		drmModeConnector *connector = drmModeGetConnector(fd, resources->connectors[i]);
		bool better = rank_connector(connector) > rank_connector(best);
		int pipe = better ? best_pipe(fd, resources, connector) : -1;
		drmModeFreeConnector(pipe >= 0 ? best : connector);
		if (pipe >= 0) {
			best = connector;
			*output = (struct drm_output){
				.connector = connector->connector_id,
				.crtc = resources->crtcs[pipe],
				.pipe = pipe,
			};
		}
	}
	enum scanout_fault fault =
		resources->count_connectors == 0 ? SCANOUT_UNFIT : SCANOUT_UNPLUGGED;
	if (best != NULL) {
		bool chosen = choose_mode(fd, best, wanted, refusals, output, caveat);
		fault = chosen ? SCANOUT_FINE : refusals > 0 ? SCANOUT_ABSENT : SCANOUT_UNFIT;
	}
	drmModeFreeConnector(best);
	drmModeFreeResources(resources);
	return fault;
}

#define COLOUR_DEPTH 24
#define BITS_PER_PIXEL 32
#define CLIPS_MAX 32
#define US_PER_SECOND 1000000

/* XRGB8888, which every driver has. */
static const struct pixel_format format = {
	.bytes = 4, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}};

static enum scanout_fault inspect(struct scanout *scanout, struct text *problem) {
	struct text caveat = TEXT_IN(scanout->caveat);
	enum scanout_fault fault = choose_output(scanout->fd, scanout->wanted, scanout->refusals,
						 &scanout->drm, &caveat);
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
	       choose_output(scanout->fd, scanout->wanted, scanout->refusals, &best, &caveat) ==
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
