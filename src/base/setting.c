#include "baudcade/base/setting.h"

#include <assert.h>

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

bool setting_parse(const struct setting *setting, const char *string, int32_t *value) {
	if (setting->choices == NULL) {
		int64_t number = 0;
		if (!text_to_number(string, setting->min, setting->max, &number)) {
			return false;
		}
		*value = (int32_t)number;
		return true;
	}
	for (int32_t i = 0; setting->choices[i] != NULL; i++) {
		if (text_equal(string, setting->choices[i])) {
			*value = i;
			return true;
		}
	}
	return false;
}

void setting_format(const struct setting *setting, int32_t value, struct text *text) {
	if (setting->choices != NULL) {
		text_add(text, "%s", setting->choices[value]);
	} else {
		text_add(text, "%d", (int)value);
	}
}

void setting_format_allowed(const struct setting *setting, struct text *text) {
	if (setting->choices == NULL) {
		text_add(text, "%d to %d", (int)setting->min, (int)setting->max);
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
