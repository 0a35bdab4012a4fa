#include "scanout.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Numbers change between boots, so all of these are tried. */
#define NODES_TRIED 8

/* Televisions crop up to about this percentage of each edge. */
#define OVERSCAN_MARGIN 5

#define OPEN_FLAGS (O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)

struct search {
	struct scanout *scanout;
	struct display_choice choice;
	bool starting;
	bool take_undetected, saw_undetected;
	enum scanout_fault worst;
	char problem[DISPLAY_REPORT_SIZE];
	char caveat[DISPLAY_REPORT_SIZE]; /* of the device that has the problem */
	char forbidden[SCANOUT_NODE_SIZE];
};

static enum scanout_fault explain_open(int error, struct text *problem) {
	text_add(problem, "cannot open it: %s. ", strerror(error));
	if (error == EACCES || error == EPERM) {
		text_add(problem, "Add this user to the group 'video', and log in again.");
		return SCANOUT_FORBIDDEN;
	}
	text_add(problem, "Check the name, and that the display's driver is loaded.");
	return error == ENOENT ? SCANOUT_ABSENT : SCANOUT_UNFIT;
}

static enum scanout_fault inspect_node(struct scanout *scanout, struct text *problem) {
	scanout->fd = open(scanout->node, OPEN_FLAGS);
	return scanout->fd < 0 ? explain_open(errno, problem)
			       : scanout->driver->inspect(scanout, problem);
}

/* Adds sentences to the caveat. */
static void add_caveat(struct scanout *scanout, const char *opening, const char *rest) {
	size_t length = strlen(scanout->caveat);
	text_set(scanout->caveat + length, sizeof(scanout->caveat) - length, "%s%s%s",
		 length > 0 ? " " : "", opening, rest);
}

static enum scanout_fault try_mode(struct search *search, const struct scanout_driver *driver,
				   const char *node, int refusals) {
	struct scanout *scanout = search->scanout;
	*scanout = (struct scanout){.driver = driver,
				    .wanted = search->choice.mode,
				    .refusals = refusals,
				    .layout = search->choice.layout};
	TEXT_SET(scanout->node, "%s", node);
	char chars[DISPLAY_REPORT_SIZE];
	struct text problem = TEXT_IN(chars);
	text_add(&problem, "%s: ", scanout->node);

	enum scanout_fault fault = inspect_node(scanout, &problem);
	if (scanout->screen.undetected) {
		add_caveat(scanout,
			   "No monitor was detected, and this port cannot tell whether it has one. "
			   "For HDMI, check the lead and switch the screen on.",
			   "");
	}
	if (fault == SCANOUT_FINE && scanout->screen.undetected && !search->take_undetected) {
		search->saw_undetected = true;
		scanout_close(scanout);
		return SCANOUT_UNPLUGGED;
	}
	if (fault == SCANOUT_FINE && search->starting && !scanout_start(scanout, &problem)) {
		fault = SCANOUT_REFUSED;
	}
	if (fault == SCANOUT_FINE) {
		return fault;
	}
	scanout_close(scanout);
	if (fault == SCANOUT_FORBIDDEN) {
		TEXT_SET(search->forbidden, "%s", node);
	}
	if (fault > search->worst) {
		search->worst = fault;
		TEXT_SET(search->problem, "%s", chars);
		TEXT_SET(search->caveat, "%s", scanout->caveat);
	}
	return fault;
}

static bool try_node(struct search *search, const struct scanout_driver *driver, const char *node) {
	int refusals = 0;
	enum scanout_fault fault;
	do {
		fault = try_mode(search, driver, node, refusals++);
	} while (fault == SCANOUT_REFUSED && driver == &drm_driver);
	return fault == SCANOUT_FINE;
}

static bool try_driver(struct search *search, const struct scanout_driver *driver,
		       const char *node) {
	if (node != NULL) {
		return try_node(search, driver, node);
	}
	for (int number = 0; number < NODES_TRIED; number++) {
		char numbered[SCANOUT_NODE_SIZE];
		TEXT_SET(numbered, "%s%d", driver->node_prefix, number);
		if (try_node(search, driver, numbered)) {
			return true;
		}
	}
	return false;
}

/* A port that cannot tell comes after every screen that is known to be there, on any card. */
static bool try_cards(struct search *search) {
	if (try_driver(search, &drm_driver, search->choice.node)) {
		return true;
	}
	search->take_undetected =
		search->saw_undetected && search->worst != SCANOUT_TAKEN &&
		(search->worst != SCANOUT_REFUSED || search->choice.kind == DISPLAY_DRM);
	return search->take_undetected && try_driver(search, &drm_driver, search->choice.node);
}

static bool try_all(struct search *search) {
	enum display_kind kind = search->choice.kind;
	if (kind != DISPLAY_FBDEV && try_cards(search)) {
		return true;
	}
	/* While another program has the card, nobody would see its framebuffer. */
	return kind != DISPLAY_DRM && search->worst != SCANOUT_TAKEN &&
	       try_driver(search, &fbdev_driver, search->choice.node);
}

static enum scanout_fault run_search(struct search *search, struct text *problem) {
	struct scanout *scanout = search->scanout;
	if (try_all(search)) {
		TEXT_SET(scanout->forbidden, "%s", search->forbidden);
		if (search->worst == SCANOUT_REFUSED) {
			add_caveat(scanout, "This is a fallback. ", search->problem);
		}
		return SCANOUT_FINE;
	}
	if (search->worst == SCANOUT_ABSENT && search->choice.kind == DISPLAY_AUTO) {
		text_add(problem,
			 "there is no screen: neither /dev/dri/card0 nor /dev/fb0 exists. Load "
			 "the display's driver or FPGA bitstream, or use --display terminal.");
	} else {
		text_add(problem, "%s", search->problem);
	}
	TEXT_SET(scanout->caveat, "%s", search->caveat);
	return search->worst;
}

enum scanout_fault scanout_find(struct scanout *scanout, struct display_choice choice,
				struct text *problem) {
	return run_search(&(struct search){scanout, choice}, problem);
}

enum scanout_fault scanout_open(struct scanout *scanout, struct display_choice choice,
				struct text *problem) {
	return run_search(&(struct search){scanout, choice, .starting = true}, problem);
}

bool scanout_is_second_best(const struct scanout *scanout) {
	int fd = scanout->forbidden[0] != '\0' ? open(scanout->forbidden, OPEN_FLAGS) : -1;
	if (fd >= 0) {
		close(fd);
	}
	return fd >= 0;
}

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

/* Where the screen does not say what it is, its mode is the only clue. */
static bool may_be_television(const struct scanout *scanout) {
	enum screen_kind kind = scanout->screen.kind;
	return kind == SCREEN_TELEVISION || kind == SCREEN_COMPOSITE ||
	       (kind == SCREEN_UNKNOWN &&
		scanout_is_television_size(scanout->surface.width, scanout->surface.height));
}

static void init_blitter(const struct scanout *scanout, struct blitter *blitter) {
	const struct display_layout *layout = &scanout->layout;
	bool television = may_be_television(scanout);
	struct surface surface = scanout->surface;
	surface.anamorphic = television && is_standard_definition(surface.width, surface.height);
	int usual_margin = television ? OVERSCAN_MARGIN : 0;
	blit_init(blitter, &surface);
	blit_set_layout(blitter,
			(struct blit_layout){
				.margin = layout->has_margin ? layout->margin : usual_margin,
				/* Otherwise most steps of the setting would change nothing. */
				.fill = layout->has_margin,
				.quarter_turns =
					(layout->quarter_turns + scanout->screen.quarter_turns) % 4,
			});
}

void scanout_init_blitter(struct scanout *scanout) {
	init_blitter(scanout, &scanout->blitter);
}

bool scanout_set_layout(struct scanout *scanout, struct display_layout layout) {
	if (display_layout_equal(layout, scanout->layout)) {
		return true;
	}
	scanout->layout = layout;
	scanout_init_blitter(scanout);
	for (int i = 0; i < scanout->buffer_count; i++) {
		blit_clear(&scanout->blitter, scanout->buffers[i].pixels);
	}
	forget_picture(scanout);
	return scanout->driver->flush(scanout, (struct damage){0});
}

void scanout_describe(const struct scanout *scanout, struct text *text) {
	static const char *const kinds[] = {
		[SCREEN_UNKNOWN] = "no EDID",       [SCREEN_MONITOR] = "monitor",
		[SCREEN_TELEVISION] = "television", [SCREEN_COMPOSITE] = "composite video",
		[SCREEN_PANEL] = "panel",
	};
	const struct surface *surface = &scanout->surface;
	text_add(text, "%s (%s, %dx%d, %d bpp)%s: ", scanout->node, scanout->driver->name,
		 surface->width, surface->height, surface->format.bytes * 8,
		 scanout->buffer_count > 1 ? ", paced by its vertical blank" : "");
	if (scanout->driver == &drm_driver) {
		text_add(text, "%s, %d Hz, ", kinds[scanout->screen.kind], scanout->screen.hertz);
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
