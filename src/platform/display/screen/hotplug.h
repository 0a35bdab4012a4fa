/* The kernel's word that a card, a framebuffer or a monitor has come or gone. It needs no udev. */
#ifndef PLATFORM_DISPLAY_HOTPLUG_H
#define PLATFORM_DISPLAY_HOTPLUG_H

#include "baudcade/platform/loop.h"

/* Gives the watch a descriptor, to unwatch and close; or -1, having logged why. */
void hotplug_watch(struct loop *loop, struct loop_watch *watch);

/* Reads all that is waiting, and says whether any of it was about a display. */
bool hotplug_heard(int fd);

#endif
