/* Keeps tests away from the desktop of whoever runs them. */
#ifndef TESTS_SUPPORT_DESKTOP_H
#define TESTS_SUPPORT_DESKTOP_H

#include <stdlib.h>

/* Programs started from now on find no display server and no message bus, and are not remote. */
static inline void desktop_leave(void) {
	unsetenv("DISPLAY");
	unsetenv("WAYLAND_DISPLAY");
	unsetenv("SDL_VIDEODRIVER");
	unsetenv("SSH_CONNECTION");
	/* SDL would look for an input method on either. */
	setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
	setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
}

#endif
