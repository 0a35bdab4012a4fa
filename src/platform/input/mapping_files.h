/*
 * Finds a pad's mapping among the owner's and the installed ones. The files are read afresh for
 * each pad and nothing of them is kept, so they cost nothing until a pad is plugged in. This may
 * block.
 */
#ifndef PLATFORM_INPUT_MAPPING_FILES_H
#define PLATFORM_INPUT_MAPPING_FILES_H

#include "baudcade/platform/evdev.h"

/* Fills in the mapping of the entry's description, its source, and what was wrong on the way. */
void mapping_files_search(const char *state_dir, struct evdev_entry *entry);

#endif
