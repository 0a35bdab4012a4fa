/* The description of one setting, shared by the parser, the menus, replays and the manual. */
#ifndef BAUDCADE_BASE_SETTING_H
#define BAUDCADE_BASE_SETTING_H

#include <stdbool.h>
#include <stdint.h>

#include "baudcade/base/text.h"

struct setting {
	const char *name;  /* "section.key", in lower case */
	const char *label; /* for the menus, at most 20 characters */
	const char *help;  /* one sentence, at most 60 characters */

	/* A number from min to max, which the menus change by step... */
	int32_t min, max, step;
	bool in_halves;   /* people write 1, 1.5, 2... for the values 1, 2, 3... */
	const char *unit; /* shown after the number; may be NULL */
	/* ...or, if this NULL-terminated list is given, the index of one of these words. */
	const char *const *choices;

	int32_t initial;
};

int32_t setting_count_choices(const struct setting *setting);

bool setting_allows(const struct setting *setting, int64_t value);

/*
 * Reads a value as a person writes it: "83.3", "120 ms", "5 frames", "50%", "Color blind". Fails,
 * leaving *value alone, if it is not allowed or could mean two things.
 */
bool setting_parse(const struct setting *setting, const char *string, int32_t *value);

/* Adds the value as setting_parse() reads it. */
void setting_format(const struct setting *setting, int32_t value, struct text *text);

/* Adds what is allowed: "0 to 500 ms", or "auto or classic". */
void setting_format_allowed(const struct setting *setting, struct text *text);

/* The value one menu step up (+1) or down (-1). Choices wrap round; numbers stop at their ends. */
int32_t setting_step(const struct setting *setting, int32_t value, int direction);

#endif
