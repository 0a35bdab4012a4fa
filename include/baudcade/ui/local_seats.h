/* The seats of a match at this board: from the selection's lineup to a config and to keys. */
#ifndef BAUDCADE_UI_LOCAL_SEATS_H
#define BAUDCADE_UI_LOCAL_SEATS_H

#include "baudcade/ui/ui.h"

/* How many can play the selected game at this board, under the rules in force. */
int local_seats_most(const struct ui *ui);

/* How many do, where there is an opponent and nobody has made a lineup. */
int local_seats_count(const struct ui *ui);

/* The selected goal is one that all reach together. */
bool local_seats_are_coop(const struct ui *ui);

/* Seats a player among the people of a lineup. NULL, or one who has a seat, makes it a guest. */
void local_seats_add_person(const struct ui *ui, struct lineup *lineup, int seat, const char *name);

/* Likewise gives a person's seat to another player. */
void local_seats_set_person(const struct ui *ui, struct lineup *lineup, int seat, const char *name);

/* And the seat that is kept for a player's next game, when they are renamed or removed. */
void local_seats_replace(struct ui *ui, const char *name, const char *other);

/* Adds the selection's lineup. If nobody has made one, it is the usual one for the opponent. */
void local_seats_fill(struct ui *ui, struct match_config *config);

/* Gives one who has the whole keyboard their own keys, until this is called with NULL. */
void local_seats_bind(struct ui *ui, const struct lineup *lineup);

/* A player's face or a computer's, 16 times the scale square. */
void local_seats_draw_face(const struct ui *ui, struct draw_list *list, struct point centre,
			   int scale, const char *name);

#endif
