/* The command line's use of a game's notation, such as fumen: --position, and replay --fumen. */
#ifndef NOTATION_H
#define NOTATION_H

#include "baudcade/match/mode_file.h"

/*
 * Reads --position, which is a string in some game's notation, or a file that holds such a string,
 * a replay or a mode file. Of the first two it fills in only file->config. `game` may be NULL for
 * the first. Returns false, having logged why.
 */
bool notation_read_position(const char *argument, const struct game *game, struct mode_file *file,
			    bool *is_mode);

/* Prints a replay in the notation of that name. Returns false, having logged why. */
bool notation_print_replay(const char *path, const char *name);

#endif
