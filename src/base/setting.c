#include "baudcade/base/setting.h"

#include <assert.h>
#include <string.h>

#include "baudcade/base/unicode.h"

#define DIGITS "0123456789"

/* Numbers are read in millionths, and no setting comes near the largest. */
#define ONE 1000000
#define WHOLE_DIGITS_MAX 8

/* What may follow a number, and what one of that is in the setting's own unit. */
static const struct unit {
	const char *own;
	const char *spellings;
	int64_t numerator, denominator;
} units[] = {
	{"ms", "ms msec millisecond milliseconds", 1, 1},
	{"ms", "s sec secs second seconds", 1000, 1},
	{"ms", "f frame frames", 1000, 60},
	{"s", "ms msec millisecond milliseconds", 1, 1000},
	{"s", "s sec secs second seconds", 1, 1},
	{"s", "m min mins minute minutes", 60, 1},
	{"s", "h hr hrs hour hours", 3600, 1},
	{"%", "% percent", 1, 1},
	{"°", "° deg degree degrees", 1, 1},
	{"baud", "baud bd bps bit/s", 1, 1},
};

int32_t setting_count_choices(const struct setting *setting) {
	int32_t count = 0;
	while (setting->choices[count] != NULL) {
		count++;
	}
	return count;
}

bool setting_allows(const struct setting *setting, int64_t value) {
	if (setting->choices != NULL) {
		return value >= 0 && value < setting_count_choices(setting);
	}
	return value >= setting->min && value <= setting->max;
}

/* With no word, the number is in the setting's own unit. Returns NULL for a word that is none. */
static const struct unit *find_unit(const struct setting *setting, const char *word) {
	static const struct unit own = {.numerator = 1, .denominator = 1};
	word += strspn(word, " \t");
	if (word[0] == '\0') {
		return &own;
	}
	for (size_t i = 0; setting->unit != NULL && i < ARRAY_LENGTH(units); i++) {
		char spellings[64];
		TEXT_SET(spellings, "%s", units[i].spellings);
		for (char *rest = spellings; *rest != '\0';) {
			if (text_equal(text_next_word(&rest), word) &&
			    strcmp(units[i].own, setting->unit) == 0) {
				return &units[i];
			}
		}
	}
	return NULL;
}

static int64_t convert(int64_t millionths, const struct unit *unit) {
	int64_t rounded = (millionths * unit->numerator / unit->denominator + ONE / 2) / ONE;
	/* Zero often means never, which a small number does not. */
	return rounded == 0 && millionths > 0 ? 1 : rounded;
}

static bool parse_number(const struct setting *setting, const char *string, int32_t *value) {
	size_t digits = strspn(string, DIGITS);
	bool has_point = string[digits] == '.' || string[digits] == ',';
	const char *fraction = string + digits + has_point;
	size_t decimals = strspn(fraction, DIGITS);
	const struct unit *unit = find_unit(setting, fraction + decimals);
	if (digits + decimals == 0 || digits > WHOLE_DIGITS_MAX || unit == NULL) {
		return false;
	}
	int64_t millionths = 0;
	for (size_t i = 0; i < digits; i++) {
		millionths = millionths * 10 + (int64_t)(string[i] - '0') * ONE;
	}
	for (int64_t i = 0, place = ONE / 10; i < (int64_t)decimals && place > 0;
	     i++, place /= 10) {
		millionths += (fraction[i] - '0') * place;
	}
	millionths = setting->in_halves ? 2 * millionths - ONE : millionths;
	int64_t number = convert(millionths, unit);
	/* A level or a port has no fractions to round away. */
	bool exact = setting->unit != NULL || millionths % ONE == 0;
	/* "1.200" and "1,200" are also how people write twelve hundred. */
	bool ambiguous = decimals == 3 && millionths >= ONE && digits <= 3 &&
			 setting_allows(setting, convert(millionths * 1000, unit));
	if (!exact || ambiguous || !setting_allows(setting, number)) {
		return false;
	}
	*value = (int32_t)number;
	return true;
}

/* Letter case, separators and the u of "colour" do not count, and the unit may follow. */
static bool is_choice(const struct setting *setting, const char *string, const char *choice) {
	static const char separators[] = " -_,";
	for (const char *start = choice; *choice != '\0'; choice++) {
		if (choice > start) {
			string += strspn(string, separators);
		}
		if (unicode_lower((uint8_t)*string) == unicode_lower((uint8_t)*choice)) {
			string++;
		} else if (strchr(separators, *choice) == NULL &&
			   (choice == start || strncmp(choice - 1, "our", 3) != 0)) {
			return false;
		}
	}
	return find_unit(setting, string) != NULL;
}

bool setting_parse(const struct setting *setting, const char *string, int32_t *value) {
	if (setting->choices == NULL) {
		return parse_number(setting, string, value);
	}
	for (int32_t i = 0; setting->choices[i] != NULL; i++) {
		if (is_choice(setting, string, setting->choices[i])) {
			*value = i;
			return true;
		}
	}
	return false;
}

void setting_format(const struct setting *setting, int32_t value, struct text *text) {
	if (setting->choices != NULL) {
		text_add(text, "%s", setting->choices[value]);
	} else if (setting->in_halves) {
		text_add(text, "%d%s", (int)(value + 1) / 2, value % 2 == 0 ? ".5" : "");
	} else {
		text_add(text, "%d", (int)value);
	}
}

void setting_format_allowed(const struct setting *setting, struct text *text) {
	if (setting->choices == NULL) {
		setting_format(setting, setting->min, text);
		text_add(text, " to ");
		setting_format(setting, setting->max, text);
		text_add(text, "%s", setting->in_halves ? " in steps of 0.5" : "");
		if (setting->unit != NULL) {
			text_add(text, " %s", setting->unit);
		}
		return;
	}
	int32_t count = setting_count_choices(setting);
	for (int32_t i = 0; i < count; i++) {
		text_add_item(text, i, count, setting->choices[i]);
	}
}

int32_t setting_step(const struct setting *setting, int32_t value, int direction) {
	if (setting->choices != NULL) {
		int32_t count = setting_count_choices(setting);
		assert(count > 0);
		return (value + count + direction) % count;
	}
	return CLAMP(value + direction * MAX(setting->step, 1), setting->min, setting->max);
}
