/* From the checkout into a storage in memory. */
#ifndef TESTS_SUPPORT_REAL_FILES_H
#define TESTS_SUPPORT_REAL_FILES_H

#include "support/files.h"

/* All that matches, under its name within the folder, which ends in a slash. Something must. */
void files_copy_in(struct files *files, const char *folder, const char *pattern);

#endif
