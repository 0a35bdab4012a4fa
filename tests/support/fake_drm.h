/*
 * A made-up DRM card with a true vertical blank and any kind of screen. In a program that
 * uses it, it stands in for libdrm. Its memory is a file, and its time is the real clock's.
 */
#ifndef TESTS_SUPPORT_FAKE_DRM_H
#define TESTS_SUPPORT_FAKE_DRM_H

#include <stdatomic.h>
#include <xf86drmMode.h>

#include "baudcade/gfx/blit.h"

#define FAKE_DRM_PORTS 2
#define FAKE_DRM_MODES 6

enum fake_drm_edid {
	EDID_NONE,
	EDID_ANALOG,
	EDID_DIGITAL,
	EDID_CTA, /* digital, with HDMI's extension */
};

struct fake_drm_port {
	drmModeConnection connection;
	drmModeModeInfo modes[FAKE_DRM_MODES]; /* up to the first that is zero */
	uint32_t type;                         /* DRM_MODE_CONNECTOR_* */
	enum fake_drm_edid edid;
	uint64_t orientation; /* the value of the property "panel orientation" */
};

struct fake_drm {
	char node[32];
	struct fake_drm_port ports[FAKE_DRM_PORTS];
	atomic_bool taken;     /* another program is the master */
	atomic_int flip_error; /* an errno, for the next flip only */
	int refused_from;      /* modes of this width or more cannot be set; 0 for none */
	bool one_buffer;       /* there is no memory for a second */

	/* As last set. Each port has a CRTC of its own. */
	atomic_int mode_sets;
	atomic_bool lit;
	int port;
	drmModeModeInfo mode;
	bool pointer_hidden;

	/* Of the latest flip: when the vertical blank that takes it up begins. */
	int64_t latched_us;
	int flips;
};

/* There is one at a time. It starts with this mode on its first port. */
struct fake_drm *fake_drm_create(drmModeModeInfo mode);
void fake_drm_destroy(void);

drmModeModeInfo fake_drm_mode(int width, int height, int hertz);
int64_t fake_drm_period_us(void);

/* The buffer of the latest flip, or else of the mode. */
const uint8_t *fake_drm_pixels(struct surface *surface);

#endif
