/* What all screens that show a match share: its picture, its verdict, and Retry and Undo. */
#ifndef BAUDCADE_UI_MATCH_VIEW_H
#define BAUDCADE_UI_MATCH_VIEW_H

#include "baudcade/ui/ui.h"

/* The game with its countdown or its verdict over it; and the game alone. */
void match_view_draw(const struct runner *runner, struct draw_list *list);
void match_view_draw_game(const struct runner *runner, struct draw_list *list);

/* The result in a word or two, such as "You win", and the hue that suits it. */
enum hue match_view_verdict(const struct runner *runner, struct text *text);

/* The glyph for a button that is a direction; else NULL. */
const char *match_view_arrow(const struct game_button *button);

/* Retries or undoes, if the control asks for that and it can be. Returns whether it did. */
bool match_view_shortcut(struct ui *ui, const struct control *control);

/* Adds a hint, unless this game has no use for the shortcut. Returns the next column. */
int match_view_hint_shortcut(const struct ui *ui, struct draw_list *list, int column,
			     enum shortcut shortcut);

#endif
