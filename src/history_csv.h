/* `baudcade history`: every stored game as CSV on standard output, oldest first. */
#ifndef HISTORY_CSV_H
#define HISTORY_CSV_H

#include <stdbool.h>

/* Changes nothing. `player` may be NULL for all. Returns false, having logged why. */
bool history_csv_print(const char *state_dir, const char *player);

#endif
