/* The party: who is next up, or who has won, and all that can be done between its matches. */
#ifndef BAUDCADE_UI_PARTY_SCREEN_H
#define BAUDCADE_UI_PARTY_SCREEN_H

#include "baudcade/ui/ui.h"

/* Goes on with the stored party, or sets up the first. */
void party_open(struct ui *ui);

#endif
