/* A monitor's memory, through DRM or fbdev: finding one, and keeping its buffers up to date. */
#ifndef PLATFORM_DISPLAY_SCANOUT_H
#define PLATFORM_DISPLAY_SCANOUT_H

#include <linux/fb.h>
#include <xf86drmMode.h>

#include "../backend.h"
#include "baudcade/gfx/blit.h"

#define SCANOUT_BUFFERS_MAX 2
#define SCANOUT_NODE_SIZE 256

#define SCANOUT_NO_MONITOR "no screen is connected. Plug one in, and switch it on."

/* Of several devices' faults, the last in this order is the one worth telling. */
enum scanout_fault {
	SCANOUT_FINE,
	SCANOUT_ABSENT,
	SCANOUT_UNFIT,
	SCANOUT_UNPLUGGED,
	SCANOUT_FORBIDDEN,
	SCANOUT_REFUSED, /* it would not start */
	SCANOUT_TAKEN,
};

enum scanout_readiness {
	SCANOUT_READY,
	SCANOUT_FLIPPING,
	SCANOUT_LOST,
};

struct scanout_buffer {
	uint8_t *pixels;
	struct damage stale;
	void *mapping;
	size_t mapping_size;
	uint32_t id; /* DRM's */
};

enum monitor_kind {
	MONITOR_UNKNOWN, /* it has no EDID, or we have only its framebuffer */
	MONITOR_COMPUTER,
	MONITOR_TELEVISION,
	MONITOR_COMPOSITE,
	MONITOR_PANEL,
};

/* Zeroed, nothing is known. */
struct monitor_traits {
	enum monitor_kind kind;
	int hertz;
	int quarter_turns; /* that make the picture upright, given how the panel is mounted */
	bool undetected;   /* the port cannot tell whether it has a monitor */
};

struct drm_output {
	uint32_t connector, crtc;
	int pipe; /* the CRTC's index */
	drmModeModeInfo mode;
	struct monitor_traits monitor;
	bool flipping;
	int64_t shown_us; /* as in struct vblank */
};

struct fbdev_info {
	struct fb_var_screeninfo variable;
	struct fb_fix_screeninfo fixed;
};

struct scanout {
	const struct scanout_driver *driver;
	char node[SCANOUT_NODE_SIZE];
	char forbidden[SCANOUT_NODE_SIZE]; /* an earlier choice that we could not open, if any */
	struct display_mode wanted;
	int refusals; /* of better modes on this device */
	struct display_placement placement;
	int fd;
	struct surface surface;
	struct monitor_traits monitor;
	char caveat[DISPLAY_REPORT_SIZE]; /* why this may not be what the owner expects, or empty */
	union {
		struct drm_output drm;
		struct fbdev_info fbdev;
	};

	/* Two are flipped between. One is drawn into as it shows, and then flushed. */
	int buffer_count;
	int front;
	struct scanout_buffer buffers[SCANOUT_BUFFERS_MAX];
	bool flush_is_slow;
	bool announced; /* the log has been told of it */
	struct blitter blitter;
};

/* A function that fails adds the cause and the remedy to `problem`. */
struct scanout_driver {
	const char *name;
	const char *node_prefix; /* followed by a number */
	bool sets_modes;         /* and so knows the monitor */

	/* These may block. */
	enum scanout_fault (*inspect)(struct scanout *scanout, struct text *problem);
	/* Maps the buffers and shows the front one. */
	bool (*start)(struct scanout *scanout, struct text *problem);
	/* After some monitor or card came or went: is this one still what inspect() would choose?
	 */
	bool (*still_right)(struct scanout *scanout);
	void (*blank)(struct scanout *scanout, bool blank);
	/*
	 * Blocks only if flush_is_slow. No damage means the whole surface, border and all. Returns
	 * false if the device is lost.
	 */
	bool (*flush)(const struct scanout *scanout, struct damage damage);

	/* These never block. The last two are for two buffers only. */
	enum scanout_readiness (*readiness)(struct scanout *scanout);
	bool (*flip)(struct scanout *scanout, int buffer);
	struct vblank (*vblank)(struct scanout *scanout);
};

extern const struct scanout_driver drm_driver;
extern const struct scanout_driver fbdev_driver;

/*
 * Opens the best device that the choice allows, and changes nothing on it. May block. On failure
 * the scanout is closed, and holds only the caveat of the device that `problem` names.
 */
enum scanout_fault scanout_find(struct scanout *scanout, struct display_choice choice,
				struct text *problem);

/*
 * The same, but takes the monitor over and makes it black. If a mode or a device will not start, it
 * falls back on the next best.
 */
enum scanout_fault scanout_open(struct scanout *scanout, struct display_choice choice,
				struct text *problem);

/*
 * A new node belongs to root until udev has seen it, so a card may open a moment after its own
 * framebuffer. Nothing announces that: ask again and again while `forbidden` is not empty.
 */
bool scanout_is_second_best(const struct scanout *scanout);

/* The last step of scanout_open(). Close the scanout even if this fails. */
bool scanout_start(struct scanout *scanout, struct text *problem);
void scanout_close(struct scanout *scanout);

/* May block. What was drawn is forgotten. */
void scanout_blank(struct scanout *scanout, bool blank);

/* May block, if the placement is a new one. Returns false if the device is lost. */
bool scanout_set_placement(struct scanout *scanout, struct display_placement placement);

/* For drivers: sets the blitter up for the surface, the monitor and the placement. */
void scanout_init_blitter(struct scanout *scanout);

/* Whether a mode of this size is one of the formats of broadcast television. */
bool scanout_is_television_size(int width, int height);

/* For drivers: maps one more buffer. */
bool scanout_map(struct scanout *scanout, uint64_t offset, size_t size, struct text *problem);

/* Adds the device, its mode and the picture's size; then any caveat, as sentences of its own. */
void scanout_describe(const struct scanout *scanout, struct text *text);

struct scanout_outcome {
	enum frame_fate fate;
	bool lost;
	struct damage unflushed; /* for the caller to flush where blocking does no harm */
};

/* Brings the monitor up to date with the canvas, which has changed by `damage`. Never blocks. */
struct scanout_outcome scanout_show(struct scanout *scanout, const struct canvas *canvas,
				    const struct damage *damage);

#endif
