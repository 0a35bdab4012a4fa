/* The stored party knows people by name, so it must hear when a player takes another. */
#ifndef BAUDCADE_UI_PARTY_RENAME_H
#define BAUDCADE_UI_PARTY_RENAME_H

#include "baudcade/ui/ui.h"

/* Opens a screen, which closes by itself as soon as the disk has been read. */
void party_follow_rename(struct ui *ui, const char *name, const char *new_name);

#endif
