/* The kernel's word that a card, a framebuffer or a monitor has come or gone. It needs no udev. */
#ifndef PLATFORM_DISPLAY_HOTPLUG_H
#define PLATFORM_DISPLAY_HOTPLUG_H

#include <stdbool.h>

/* Returns a descriptor to poll and close, or -1, having logged why. */
int hotplug_open(void);

/* Reads all that is waiting, and says whether any of it was about a display. */
bool hotplug_heard(int fd);

#endif
