#include "scanout.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Numbers change between boots, so all of these are tried. */
#define NODES_TRIED 8

#define OPEN_FLAGS (O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)

struct search {
	struct scanout *scanout;
	enum scanout_fault worst;
	char problem[DISPLAY_REPORT_SIZE];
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

static bool try_node(struct search *search, const struct scanout_driver *driver, const char *node) {
	struct scanout *scanout = search->scanout;
	*scanout = (struct scanout){.driver = driver};
	TEXT_SET(scanout->node, "%s", node);
	char chars[DISPLAY_REPORT_SIZE];
	struct text problem = TEXT_IN(chars);
	text_add(&problem, "%s: ", scanout->node);

	scanout->fd = open(node, OPEN_FLAGS);
	enum scanout_fault fault = scanout->fd < 0 ? explain_open(errno, &problem)
						   : driver->inspect(scanout, &problem);
	if (fault == SCANOUT_FINE) {
		TEXT_SET(scanout->forbidden, "%s", search->forbidden);
		return true;
	}
	scanout_close(scanout);
	if (fault == SCANOUT_FORBIDDEN) {
		TEXT_SET(search->forbidden, "%s", node);
	}
	if (fault > search->worst) {
		search->worst = fault;
		TEXT_SET(search->problem, "%s", chars);
	}
	return false;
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

enum scanout_fault scanout_find(struct scanout *scanout, struct display_choice choice,
				struct text *problem) {
	struct search search = {.scanout = scanout};
	if (choice.kind != DISPLAY_FBDEV && try_driver(&search, &drm_driver, choice.node)) {
		return SCANOUT_FINE;
	}
	/* While another program has the card, nobody would see its framebuffer. */
	if (choice.kind != DISPLAY_DRM && search.worst != SCANOUT_TAKEN &&
	    try_driver(&search, &fbdev_driver, choice.node)) {
		return SCANOUT_FINE;
	}
	if (search.worst == SCANOUT_ABSENT && choice.kind == DISPLAY_AUTO) {
		text_add(problem,
			 "there is no screen: neither /dev/dri/card0 nor /dev/fb0 exists. Load "
			 "the display's driver or FPGA bitstream, or use --display terminal.");
	} else {
		text_add(problem, "%s", search.problem);
	}
	return search.worst;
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
			 "cannot map its memory: %s. Choose a smaller mode, or another --display.",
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
	text_add(problem, "%s: ", scanout->node);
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

void scanout_describe(const struct scanout *scanout, struct text *text) {
	const struct surface *surface = &scanout->surface;
	text_add(text, "%s (%s, %dx%d, %d bpp)", scanout->node, scanout->driver->name,
		 surface->width, surface->height, surface->format.bytes * 8);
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
