/* The values of single entries, for the files of this folder. */
#ifndef SAVES_VALUES_H
#define SAVES_VALUES_H

#include "baudcade/saves/settings.h"

/* Checks a value, and writes it as it would be printed into SETTING_VALUE_SIZE bytes. */
bool values_tidy(const struct settings_entry *entry, const char *value, char *tidy);

/* Puts a tidy value in force. */
void values_put(struct settings *settings, int id, enum settings_layer layer, const char *tidy);

void values_reset(struct settings *settings, int id);

#endif
