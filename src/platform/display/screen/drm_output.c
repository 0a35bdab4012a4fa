#include "drm_output.h"

#include <stdlib.h>

#define BEST_REFRESH 60
#define RANK_OURS 1000

/* Our own size at the rate nearest 60 Hz; else the screen's preferred mode; else its first. */
static int rank_mode(const drmModeModeInfo *mode) {
	if (mode->hdisplay == SCREEN_WIDTH && mode->vdisplay == SCREEN_HEIGHT &&
	    !(mode->flags & DRM_MODE_FLAG_INTERLACE)) {
		return RANK_OURS - abs((int)mode->vrefresh - BEST_REFRESH);
	}
	return (mode->type & DRM_MODE_TYPE_PREFERRED) != 0;
}

static const drmModeModeInfo *best_mode(const drmModeConnector *connector) {
	const drmModeModeInfo *best = &connector->modes[0];
	for (int i = 1; i < connector->count_modes; i++) {
		if (rank_mode(&connector->modes[i]) > rank_mode(best)) {
			best = &connector->modes[i];
		}
	}
	return best;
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

/* Composite video cannot tell whether it has a screen, so it is the last resort. */
static int rank_connector(const drmModeConnector *connector) {
	if (connector == NULL || connector->count_modes == 0 ||
	    connector->connection == DRM_MODE_DISCONNECTED) {
		return 0;
	}
	return connector->connection == DRM_MODE_CONNECTED ? 2 : 1;
}

enum scanout_fault drm_output_choose(int fd, struct drm_output *output) {
	drmModeRes *resources = drmModeGetResources(fd);
	if (resources == NULL) {
		return SCANOUT_UNFIT;
	}
	int best_rank = 0;
	for (int i = 0; i < resources->count_connectors; i++) {
		drmModeConnector *connector = drmModeGetConnector(fd, resources->connectors[i]);
		int rank = rank_connector(connector);
		int pipe = rank > best_rank ? best_pipe(fd, resources, connector) : -1;
		if (pipe >= 0) {
			best_rank = rank;
			*output = (struct drm_output){
				.connector = connector->connector_id,
				.crtc = resources->crtcs[pipe],
				.pipe = pipe,
				.mode = *best_mode(connector),
			};
		}
		drmModeFreeConnector(connector);
	}
	enum scanout_fault fault =
		resources->count_connectors == 0 ? SCANOUT_UNFIT : SCANOUT_UNPLUGGED;
	drmModeFreeResources(resources);
	return best_rank > 0 ? SCANOUT_FINE : fault;
}
