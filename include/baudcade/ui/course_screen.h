/* A game's lessons in their packs, and the player's own mode files: picking, and what follows. */
#ifndef BAUDCADE_UI_COURSE_SCREEN_H
#define BAUDCADE_UI_COURSE_SCREEN_H

#include "baudcade/ui/ui.h"

/* Lists the packs of the selected game. */
void course_open(struct ui *ui);

/* Selects the first lesson that is not solved, or else this file, ready for launch_selection(). */
void course_select_next(struct ui *ui);
void course_select_file(struct ui *ui, const struct mode_file *file);

/* For the results of a game that came from here: the way to the next lesson, or to the solution. */
void course_add_next(const struct ui *ui, struct menu *menu);
void course_add_solution(const struct ui *ui, struct menu *menu);

#endif
