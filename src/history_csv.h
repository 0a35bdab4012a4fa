/* `baudcade history`: every stored game as CSV on standard output, oldest first. */
#ifndef HISTORY_CSV_H
#define HISTORY_CSV_H

#include "baudcade/console/console.h"

/* Changes nothing. It prints the games of the options' players, or else all. Returns false, having
 * logged why. */
bool history_csv_print(const char *state_dir, const struct console_options *options);

#endif
