/* Which of a DRM card's connectors, CRTCs and modes to use, and what kind of monitor is there. */
#ifndef PLATFORM_DISPLAY_DRM_OUTPUT_H
#define PLATFORM_DISPLAY_DRM_OUTPUT_H

#include "scanout.h"

/*
 * Probes the connectors, which may block. It passes over so many of the best sizes, since they
 * have been refused. Fails with SCANOUT_UNFIT, SCANOUT_UNPLUGGED or, with no size left,
 * SCANOUT_ABSENT. If the wanted mode is not offered, it says so in `caveat`.
 */
enum scanout_fault drm_output_choose(int fd, struct display_mode wanted, int refusals,
				     struct drm_output *output, struct text *caveat);

#endif
