/* Retry and Undo, for the pause menu and the results as well as the play screen itself. */
#ifndef UI_SCREENS_PLAY_SCREEN_H
#define UI_SCREENS_PLAY_SCREEN_H

#include "baudcade/ui/screen.h"

/* Starts the game again if the control asks for that and it can be. Returns whether it did. */
bool play_screen_retry(struct ui *ui, const struct control *control);

/* Adds a hint, unless this game has no use for the shortcut. Returns the next column. */
int play_screen_hint_shortcut(const struct ui *ui, struct draw_list *list, int column,
			      enum shortcut shortcut);

#endif
