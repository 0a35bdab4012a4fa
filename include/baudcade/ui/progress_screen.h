/* A player's progress: lifetime totals, graphs of their results, medals and head-to-head records.
 */
#ifndef BAUDCADE_UI_PROGRESS_SCREEN_H
#define BAUDCADE_UI_PROGRESS_SCREEN_H

#include "baudcade/ui/ui.h"

void progress_open(struct ui *ui, const char *name);

#endif
