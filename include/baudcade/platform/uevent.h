/* The kernel's word that a device has come, gone or changed. It needs no udev. */
#ifndef BAUDCADE_PLATFORM_UEVENT_H
#define BAUDCADE_PLATFORM_UEVENT_H

#include <stdbool.h>

/* Returns a descriptor to poll and close, or -1 with errno set. */
int uevent_open(void);

/* Reads all that is waiting, and says whether any was about these subsystems. NULL ends them. */
bool uevent_heard(int fd, const char *const *subsystems);

#endif
