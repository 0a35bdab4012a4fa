/* From a value of --display to the backend that serves it. */
#include <string.h>
#include <strings.h>

#include "backend.h"

static const char *const names[] = {
	[DISPLAY_AUTO] = "auto",     [DISPLAY_DRM] = "drm",           [DISPLAY_FBDEV] = "fbdev",
	[DISPLAY_WINDOW] = "window", [DISPLAY_TERMINAL] = "terminal", [DISPLAY_NONE] = "none",
};

bool display_parse(const char *value, struct display_choice *choice, struct text *problem) {
	size_t length = strcspn(value, ":");
	const char *node = value[length] == ':' ? value + length + 1 : NULL;
	for (enum display_kind kind = 0; kind < ARRAY_LENGTH(names); kind++) {
		bool named = strlen(names[kind]) == length &&
			     strncasecmp(value, names[kind], length) == 0;
		bool takes_node = kind == DISPLAY_DRM || kind == DISPLAY_FBDEV;
		if (named && (node == NULL || (takes_node && *node != '\0'))) {
			*choice = (struct display_choice){kind, node};
			return true;
		}
	}
	text_add(problem, "auto, drm, drm:NODE, fbdev, fbdev:NODE, window, terminal or none");
	return false;
}

struct display *display_create(struct loop *loop, struct display_choice choice,
			       const struct display_host *host) {
	const struct backend *backends[] = {
		choice.kind <= DISPLAY_FBDEV && choice.kind != DISPLAY_AUTO ? &screen_backend
									    : NULL,
		NULL};
	return display_create_on(loop, backends, choice, host);
}
