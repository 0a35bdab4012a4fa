/* Hands the controls what the settings and the file `pads` say, and saves what they report. */
#ifndef BAUDCADE_UI_BINDINGS_H
#define BAUDCADE_UI_BINDINGS_H

#include "baudcade/input/controls.h"
#include "baudcade/saves/profiles.h"

/* Gives the controls the bindings in force, if the settings have changed since it last did. */
void bindings_follow(struct controls *controls, const struct settings *settings);

/* With no game, it has only the shortcuts. */
void bindings_load_keymap(struct keymap *keymap, const struct settings *settings,
			  const struct game *game);

/* The same for any player, who need not be the current one. */
void bindings_load_keymap_of(struct keymap *keymap, const struct profiles *profiles,
			     const char *name, const struct game *game);

/* The id of the setting that holds a binding's keys. */
int bindings_setting(const struct settings *settings, const struct game *game,
		     struct binding binding);

/* For printing: leaves each button of each game with only the keys that it would get in play. */
void bindings_settle(struct settings *settings);

/* Changes to the mappings are saved in the storage, which must outlast them. */
void bindings_load_mappings(struct saved_mappings *saved, const struct storage *storage);

#endif
