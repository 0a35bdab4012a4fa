/* Fetches the replay of the player's best run, to be the ghost in a goal that has one. */
#ifndef BAUDCADE_UI_BEST_RUN_H
#define BAUDCADE_UI_BEST_RUN_H

#include "baudcade/ui/ui.h"

/* Call it as a local game starts. The replay loads while the countdown runs. */
void best_run_request(struct ui *ui);

/* Hands it to the ghost once it has come. */
void best_run_follow(struct ui *ui);

#endif
