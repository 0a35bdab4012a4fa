/* A game's lessons in their packs, and the player's own mode files: picking, and what follows. */
#ifndef BAUDCADE_UI_COURSE_SCREEN_H
#define BAUDCADE_UI_COURSE_SCREEN_H

#include "baudcade/ui/ui.h"

/* How the opener starts the selection, and lists whom it can be played against or with. */
struct course_launcher {
	void (*start)(struct ui *ui);
	void (*add_company)(const struct ui *ui, struct menu *menu);
};

/* Lists the packs of the selected game. */
void course_open(struct ui *ui, const struct course_launcher *launcher);

/* Selects the first lesson that is not solved, or else this file, ready to be started. */
void course_select_next(struct ui *ui, const struct course_launcher *launcher);
void course_select_file(struct ui *ui, const struct course_launcher *launcher,
			const struct mode_file *file);

/* For the results of a game that came from here: the way to the next lesson, or to the solution. */
void course_add_next(const struct ui *ui, struct menu *menu);
void course_add_solution(const struct ui *ui, struct menu *menu);

#endif
