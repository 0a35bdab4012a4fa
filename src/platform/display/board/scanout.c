#include "scanout.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Televisions crop up to about this percentage of each edge. */
#define OVERSCAN_MARGIN 5

bool scanout_map(struct scanout *scanout, uint64_t offset, size_t size, struct text *problem) {
	void *mapping =
		mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, scanout->fd, (off_t)offset);
	if (mapping == MAP_FAILED) {
		text_add(problem,
			 "cannot map its memory: %s. Set a smaller display.mode, or another "
			 "display.device.",
			 strerror(errno));
		return false;
	}
	scanout->buffers[scanout->buffer_count++] = (struct scanout_buffer){
		.pixels = mapping, .mapping = mapping, .mapping_size = size};
	return true;
}

static void forget_picture(struct scanout *scanout) {
	for (int i = 0; i < scanout->buffer_count; i++) {
		damage_fill(&scanout->buffers[i].stale);
	}
}

bool scanout_start(struct scanout *scanout, struct text *problem) {
	if (!scanout->driver->start(scanout, problem)) {
		return false;
	}
	forget_picture(scanout);
	return true;
}

void scanout_close(struct scanout *scanout) {
	for (int i = 0; i < scanout->buffer_count; i++) {
		munmap(scanout->buffers[i].mapping, scanout->buffers[i].mapping_size);
	}
	scanout->buffer_count = 0;
	/* This frees DRM's buffers and gives up its master, and the text console takes over. */
	if (scanout->fd >= 0) {
		close(scanout->fd);
	}
	scanout->fd = -1;
}

void scanout_blank(struct scanout *scanout, bool blank) {
	scanout->driver->blank(scanout, blank);
	forget_picture(scanout);
}

/* PAL and NTSC, interlaced or not. */
static bool is_standard_definition(int width, int height) {
	return (width == 720 || width == 1440) &&
	       (height == 480 || height == 576 || height == 240 || height == 288);
}

bool scanout_is_television_size(int width, int height) {
	return is_standard_definition(width, height) || (width == 1280 && height == 720) ||
	       (width == 1920 && height == 1080) ||
	       ((width == 3840 || width == 4096) && height == 2160);
}

/* Where the monitor does not say what it is, its mode is the only clue. */
static bool may_be_television(const struct scanout *scanout) {
	enum monitor_kind kind = scanout->monitor.kind;
	return kind == MONITOR_TELEVISION || kind == MONITOR_COMPOSITE ||
	       (kind == MONITOR_UNKNOWN &&
		scanout_is_television_size(scanout->surface.width, scanout->surface.height));
}

static void init_blitter(const struct scanout *scanout, struct blitter *blitter) {
	const struct display_placement *placement = &scanout->placement;
	bool television = may_be_television(scanout);
	struct surface surface = scanout->surface;
	surface.anamorphic = television && is_standard_definition(surface.width, surface.height);
	int usual_margin = television ? OVERSCAN_MARGIN : 0;
	blit_init(blitter, &surface);
	blit_set_placement(
		blitter,
		(struct blit_placement){
			.margin = placement->has_margin ? placement->margin : usual_margin,
			/* Otherwise most steps of the setting would change nothing. */
			.fill = placement->has_margin,
			.quarter_turns =
				(placement->quarter_turns + scanout->monitor.quarter_turns) % 4,
		});
}

void scanout_init_blitter(struct scanout *scanout) {
	init_blitter(scanout, &scanout->blitter);
}

bool scanout_set_placement(struct scanout *scanout, struct display_placement placement) {
	if (display_placement_equal(placement, scanout->placement)) {
		return true;
	}
	scanout->placement = placement;
	scanout_init_blitter(scanout);
	for (int i = 0; i < scanout->buffer_count; i++) {
		blit_clear(&scanout->blitter, scanout->buffers[i].pixels);
	}
	forget_picture(scanout);
	return scanout->driver->flush(scanout, (struct damage){0});
}

void scanout_describe(const struct scanout *scanout, struct text *text) {
	static const char *const kinds[] = {
		[MONITOR_UNKNOWN] = "no EDID",       [MONITOR_COMPUTER] = "monitor",
		[MONITOR_TELEVISION] = "television", [MONITOR_COMPOSITE] = "composite video",
		[MONITOR_PANEL] = "panel",
	};
	const struct surface *surface = &scanout->surface;
	text_add(text, "%s (%s, %dx%d, %d bpp)%s: ", scanout->node, scanout->driver->name,
		 surface->width, surface->height, surface->format.bytes * 8,
		 scanout->buffer_count > 1 ? ", paced by its vertical blank" : "");
	if (scanout->driver->sets_modes) {
		text_add(text, "%s, %d Hz, ", kinds[scanout->monitor.kind], scanout->monitor.hertz);
	}
	/* The doctor's scanout has not been started, and has no blitter of its own. */
	struct blitter blitter;
	init_blitter(scanout, &blitter);
	struct area picture = blit_place(&blitter, AREA_SCREEN);
	text_add(text, "picture %dx%d", picture.right - picture.left, picture.bottom - picture.top);
	if (blitter.quarter_turns != 0) {
		text_add(text, ", rotated %d degrees", blitter.quarter_turns * 90);
	}
	if (scanout->caveat[0] != '\0') {
		text_add(text, ". %s", scanout->caveat);
	} else if (surface->height > surface->width && blitter.quarter_turns == 0) {
		text_add(text, ". If the picture lies on its side, rotate it in Settings > Screen, "
			       "or set display.rotate.");
	}
}

static struct damage repaint(struct scanout *scanout, int index, const struct canvas *canvas) {
	struct scanout_buffer *buffer = &scanout->buffers[index];
	struct damage painted = buffer->stale;
	buffer->stale = (struct damage){0};
	blit_damage(&scanout->blitter, canvas, painted, buffer->pixels);
	return painted;
}

static struct scanout_outcome show_by_flipping(struct scanout *scanout,
					       const struct canvas *canvas) {
	int back = 1 - scanout->front;
	repaint(scanout, back, canvas);
	if (!scanout->driver->flip(scanout, back)) {
		return (struct scanout_outcome){.lost = true};
	}
	scanout->front = back;
	return (struct scanout_outcome){.fate = FRAME_FLIPPED};
}

static struct scanout_outcome show_in_place(struct scanout *scanout, const struct canvas *canvas) {
	struct damage painted = repaint(scanout, scanout->front, canvas);
	if (scanout->flush_is_slow) {
		return (struct scanout_outcome){.unflushed = painted};
	}
	return (struct scanout_outcome){.lost = !scanout->driver->flush(scanout, painted)};
}

struct scanout_outcome scanout_show(struct scanout *scanout, const struct canvas *canvas,
				    const struct damage *damage) {
	for (int i = 0; i < scanout->buffer_count; i++) {
		damage_add(&scanout->buffers[i].stale, damage);
	}
	if (damage_is_empty(&scanout->buffers[scanout->front].stale)) {
		return (struct scanout_outcome){.fate = FRAME_DONE};
	}
	enum scanout_readiness readiness = scanout->driver->readiness(scanout);
	if (readiness != SCANOUT_READY) {
		return readiness == SCANOUT_LOST ? (struct scanout_outcome){.lost = true}
						 : (struct scanout_outcome){.fate = FRAME_PUT_OFF};
	}
	return scanout->buffer_count > 1 ? show_by_flipping(scanout, canvas)
					 : show_in_place(scanout, canvas);
}
