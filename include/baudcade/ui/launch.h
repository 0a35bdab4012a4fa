/* From a selected mode, or an unfinished recording, to a match; and the driver of local matches. */
#ifndef BAUDCADE_UI_LAUNCH_H
#define BAUDCADE_UI_LAUNCH_H

#include "baudcade/ui/ui.h"

/* Past this many, the oldest goes into the history as a game that was left. */
#define LAUNCH_SUSPENDED_MAX 10

/* Whether this build can play the mode. */
bool launch_is_possible(const struct ui *ui, struct game_mode mode);

/* Selects a mode afresh. Returns false if it has opened a screen of its own, and has no options. */
bool launch_select(struct ui *ui, int mode);

/* The options of a mode for one player: whom to race, and those of practice or training. */
void launch_add_race(const struct ui *ui, struct menu *menu);
void launch_add_options(const struct ui *ui, struct menu *menu);

/* Those of a match: how many computers, and the automatic handicap. */
void launch_add_match_options(const struct ui *ui, struct menu *menu);

/*
 * Plays one series of the selected game and mode at this board, between two or more who are given,
 * to the wins and from the score in `series`.
 * `on_round` is called after each round, with the runner's match and series to read; it must leave
 * the runner and the screens alone. There is no rematch, and leaving goes back to the caller's
 * screen.
 */
void launch_series(struct ui *ui, const struct lineup *lineup, struct series series,
		   void (*on_round)(struct ui *ui));

/* Starts what the command line has asked for, which the selection holds. */
void launch_at_once(struct ui *ui);

/* Starts the selected game and mode: here, or on the screen of the cable or the LAN. */
void launch_selection(struct ui *ui);

/*
 * Files away the recordings that a power cut has left and that nobody can go on with. With
 * `may_offer`, opens the latest solo game at its pause menu, and returns true if there was one.
 * It may wait for the disk, so it is for the start of a run.
 */
bool launch_unfinished(struct ui *ui, bool may_offer);

/* Opens the game that was suspended last, once the disk has it. */
void launch_suspended(struct ui *ui);

/* Each puts the game in hand by. The second opens the oldest, so that all come round in turn. */
void launch_suspend(struct ui *ui);
void launch_next_suspended(struct ui *ui);

#endif
