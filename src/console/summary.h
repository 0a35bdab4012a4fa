/* The summary that --summary prints, as docs/command-line.md describes it. */
#ifndef CONSOLE_SUMMARY_H
#define CONSOLE_SUMMARY_H

#include "baudcade/match/runner.h"

/* Adds the JSON keys of the runner's latest match, or those that say that there was none. */
void summary_add_match(const struct runner *runner, struct text *json);

#endif
