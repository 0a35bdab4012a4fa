/* The settings file. */
#ifndef BAUDCADE_PLATFORM_CONFIG_H
#define BAUDCADE_PLATFORM_CONFIG_H

#include "baudcade/saves/settings.h"

#define CONFIG_DEFAULT_PATH "/etc/baudcade.conf"
#define CONFIG_SIZE_MAX ((int64_t)1024 * 1024)
#define CONFIG_PROBLEMS_KEPT 3

/* All problems are logged, up to a limit. The first few are kept, for the screen. */
struct config_problems {
	int count;
	char first[CONFIG_PROBLEMS_KEPT][SETTING_PROBLEM_SIZE];
};

/* Applies every good line. NULL is the default path, which need not exist. */
void config_load(struct settings *settings, const char *path, struct config_problems *problems);

#endif
