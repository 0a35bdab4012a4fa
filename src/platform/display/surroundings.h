/* Where the program was started, as its environment tells. */
#ifndef PLATFORM_DISPLAY_SURROUNDINGS_H
#define PLATFORM_DISPLAY_SURROUNDINGS_H

#include <stdbool.h>
#include <stdlib.h>

static inline bool surroundings_have(const char *variable) {
	const char *value = getenv(variable);
	return value != NULL && *value != '\0';
}

static inline bool under_desktop(void) {
	return surroundings_have("DISPLAY") || surroundings_have("WAYLAND_DISPLAY");
}

static inline bool over_ssh(void) {
	return surroundings_have("SSH_CONNECTION");
}

#endif
