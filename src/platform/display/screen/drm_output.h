/* Which of a DRM card's connectors, CRTCs and modes to use. */
#ifndef PLATFORM_DISPLAY_DRM_OUTPUT_H
#define PLATFORM_DISPLAY_DRM_OUTPUT_H

#include "scanout.h"

/* Probes the connectors, which may block. Fails with SCANOUT_UNFIT or SCANOUT_UNPLUGGED. */
enum scanout_fault drm_output_choose(int fd, struct drm_output *output);

#endif
