#include "support/fake_drm.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "support/surfaces.h"
#include "support/test.h"

/* A buffer's handle and id are both its number, from 1. */
#define BUFFER_SIZE ((size_t)32 << 20)
#define MEMORY_SIZE (2 * BUFFER_SIZE)
#define ROW_PADDING 64
#define FIRST_CRTC 20
#define FIRST_CONNECTOR 30
#define PROPERTY_EDID 40
#define PROPERTY_ORIENTATION 41

static struct fake_drm drm;
static struct card {
	int fd;
	uint8_t *memory;
	uint32_t buffers_made, front;
	void *flip_context; /* NULL unless a flip's event is yet to be read */
} card;

drmModeModeInfo fake_drm_mode(int width, int height, int hertz) {
	/* In the proportions of VGA's 640x480 in 800x525. */
	int columns = width * 800 / 640, rows = height * 525 / 480;
	return (drmModeModeInfo){
		.clock = (uint32_t)(columns * rows * hertz / 1000),
		.hdisplay = (uint16_t)width,
		.htotal = (uint16_t)columns,
		.vdisplay = (uint16_t)height,
		.vtotal = (uint16_t)rows,
		.vrefresh = (uint32_t)hertz,
	};
}

struct fake_drm *fake_drm_create(drmModeModeInfo mode) {
	drm = (struct fake_drm){
		.ports = {{DRM_MODE_CONNECTED, {mode}}, {.connection = DRM_MODE_DISCONNECTED}}};
	card = (struct card){.fd = memfd_create("monitor", MFD_CLOEXEC)};
	assert_int_equal(ftruncate(card.fd, MEMORY_SIZE), 0);
	card.memory = mmap(NULL, MEMORY_SIZE, PROT_READ, MAP_SHARED, card.fd, 0);
	TEXT_SET(drm.node, "/proc/self/fd/%d", card.fd);
	return &drm;
}

void fake_drm_destroy(void) {
	munmap(card.memory, MEMORY_SIZE);
	close(card.fd);
}

static int64_t rows_us(int rows) {
	return (int64_t)rows * drm.mode.htotal * 1000 / drm.mode.clock;
}

int64_t fake_drm_period_us(void) {
	return rows_us(drm.mode.vtotal);
}

/* Blanks begin at multiples of the period, and the kernel tells when they end. */
static int64_t stamp_of(int64_t began_us) {
	return began_us + rows_us(drm.mode.vtotal - drm.mode.vdisplay);
}

const uint8_t *fake_drm_pixels(struct surface *surface) {
	*surface = surface_of(FORMAT_XRGB8888, drm.mode.hdisplay, drm.mode.vdisplay, ROW_PADDING);
	return card.memory + (card.front - 1) * BUFFER_SIZE;
}

static int refuse(int error) {
	errno = error;
	return -error;
}

/* NOLINTBEGIN(readability-*): these have libdrm's names and types, and leave much unused. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

int drmIsMaster(int fd) {
	return !drm.taken;
}

drmModeRes *drmModeGetResources(int fd) {
	static uint32_t crtcs[] = {FIRST_CRTC, FIRST_CRTC + 1};
	static uint32_t connectors[] = {FIRST_CONNECTOR, FIRST_CONNECTOR + 1};
	static drmModeRes resources = {.count_crtcs = FAKE_DRM_PORTS,
				       .crtcs = crtcs,
				       .count_connectors = FAKE_DRM_PORTS,
				       .connectors = connectors};
	return &resources;
}

/* A connector and its encoder have the same id. */
drmModeConnector *drmModeGetConnector(int fd, uint32_t id) {
	static uint32_t properties[] = {PROPERTY_EDID, PROPERTY_ORIENTATION};
	static uint64_t values[FAKE_DRM_PORTS][ARRAY_LENGTH(properties)];
	static drmModeConnector connectors[FAKE_DRM_PORTS];
	uint32_t index = id - FIRST_CONNECTOR;
	struct fake_drm_port *port = &drm.ports[index];
	drmModeConnector *connector = &connectors[index];
	/* A blob's id is its kind of EDID. */
	values[index][0] = port->edid;
	values[index][1] = port->orientation;
	*connector = (drmModeConnector){.connector_id = id,
					.connector_type = port->type,
					.count_props = ARRAY_LENGTH(properties),
					.props = properties,
					.prop_values = values[index],
					.connection = port->connection,
					.modes = port->modes,
					.count_encoders = 1,
					.encoders = &connector->connector_id};
	for (int i = 0; i < FAKE_DRM_MODES; i++) {
		connector->count_modes += port->modes[i].clock != 0;
	}
	return connector;
}

drmModePropertyRes *drmModeGetProperty(int fd, uint32_t id) {
	static drmModePropertyRes edid = {.name = "EDID"},
				  orientation = {.name = "panel orientation"};
	return id == PROPERTY_EDID ? &edid : &orientation;
}

drmModePropertyBlobRes *drmModeGetPropertyBlob(int fd, uint32_t id) {
	static uint8_t edid[256] = {[128] = 0x02};
	static drmModePropertyBlobRes blob = {.data = edid};
	edid[20] = id == EDID_ANALOG ? 0x0e : 0x80;
	blob.length = id == EDID_CTA ? 256 : 128;
	return &blob;
}

void drmModeFreeProperty(drmModePropertyRes *property) {
}

void drmModeFreePropertyBlob(drmModePropertyBlobRes *blob) {
}

drmModeEncoder *drmModeGetEncoder(int fd, uint32_t id) {
	static drmModeEncoder encoder;
	encoder = (drmModeEncoder){.encoder_id = id, .possible_crtcs = BIT(id - FIRST_CONNECTOR)};
	return &encoder;
}

void drmModeFreeResources(drmModeRes *resources) {
}

void drmModeFreeConnector(drmModeConnector *connector) {
}

void drmModeFreeEncoder(drmModeEncoder *encoder) {
}

int drmIoctl(int fd, unsigned long request, void *argument) {
	if (request == DRM_IOCTL_MODE_CREATE_DUMB) {
		struct drm_mode_create_dumb *dumb = argument;
		if (drm.one_buffer && card.buffers_made > 0) {
			return refuse(ENOMEM);
		}
		dumb->handle = card.buffers_made++ % 2 + 1;
		dumb->pitch = dumb->width * dumb->bpp / 8 + ROW_PADDING;
		dumb->size = (uint64_t)dumb->pitch * dumb->height;
	} else {
		struct drm_mode_map_dumb *map = argument;
		map->offset = (map->handle - 1) * BUFFER_SIZE;
	}
	return 0;
}

int drmModeAddFB(int fd, uint32_t width, uint32_t height, uint8_t depth, uint8_t bpp,
		 uint32_t pitch, uint32_t handle, uint32_t *id) {
	*id = handle;
	return 0;
}

int drmModeSetCrtc(int fd, uint32_t crtc, uint32_t buffer, uint32_t x, uint32_t y,
		   uint32_t *connectors, int count, drmModeModeInfo *mode) {
	if (mode != NULL && crtc - FIRST_CRTC != connectors[0] - FIRST_CONNECTOR) {
		return refuse(EINVAL);
	}
	if (mode != NULL && drm.refused_from != 0 && mode->hdisplay >= drm.refused_from) {
		return refuse(EINVAL);
	}
	if (mode != NULL) {
		drm.port = (int)(crtc - FIRST_CRTC);
		drm.mode = *mode;
		card.front = buffer;
		drm.mode_sets++;
	}
	/* The kernel finishes a flip that is under way before it sets a mode. */
	int64_t now_us = loop_now_us();
	drm.latched_us = MIN(drm.latched_us, now_us);
	drm.lit = mode != NULL;
	return 0;
}

int drmModeDirtyFB(int fd, uint32_t buffer, drmModeClip *clips, uint32_t count) {
	return refuse(ENOSYS);
}

int drmModeSetCursor(int fd, uint32_t crtc, uint32_t handle, uint32_t width, uint32_t height) {
	drm.pointer_hidden = handle == 0;
	return 0;
}

int drmWaitVBlank(int fd, drmVBlank *vblank) {
	int pipe = (vblank->request.type & DRM_VBLANK_HIGH_CRTC_MASK) >> DRM_VBLANK_HIGH_CRTC_SHIFT;
	if (!drm.lit || pipe != drm.port) {
		return refuse(EINVAL);
	}
	int64_t stamp = stamp_of(loop_now_us() / fake_drm_period_us() * fake_drm_period_us());
	vblank->reply.tval_sec = (long)(stamp / 1000000);
	vblank->reply.tval_usec = (long)(stamp % 1000000);
	return 0;
}

int drmModePageFlip(int fd, uint32_t crtc, uint32_t buffer, uint32_t flags, void *context) {
	int error = atomic_exchange(&drm.flip_error, 0);
	if (error != 0) {
		return refuse(error);
	}
	int64_t now_us = loop_now_us();
	assert_true(drm.lit);
	assert_true(now_us >= drm.latched_us);
	assert_int_not_equal(buffer, card.front);
	card.front = buffer;
	card.flip_context = context;
	drm.latched_us = ROUND_UP(now_us + 1, fake_drm_period_us());
	drm.flips++;
	return 0;
}

int drmHandleEvent(int fd, drmEventContext *handlers) {
	if (card.flip_context == NULL || loop_now_us() < drm.latched_us) {
		errno = EAGAIN;
		return -1;
	}
	int64_t stamp = stamp_of(drm.latched_us);
	handlers->page_flip_handler(fd, 0, (unsigned)(stamp / 1000000), (unsigned)(stamp % 1000000),
				    card.flip_context);
	card.flip_context = NULL;
	return 0;
}
/* NOLINTEND(readability-*) */
