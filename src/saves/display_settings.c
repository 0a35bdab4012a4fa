#include "baudcade/saves/display_settings.h"

#include <string.h>
#include <strings.h>

/* DRM holds a mode's size in 16 bits. */
#define MODE_SIZE_MAX UINT16_MAX
#define MODE_HERTZ_MAX 1000

static bool parse_device(const char *value, struct display_choice *choice) {
	static const char *const names[] = {
		[DISPLAY_AUTO] = "auto",         [DISPLAY_DRM] = "drm",
		[DISPLAY_FBDEV] = "fbdev",       [DISPLAY_WINDOW] = "window",
		[DISPLAY_TERMINAL] = "terminal", [DISPLAY_NONE] = "none",
	};
	size_t length = strcspn(value, ":");
	const char *node = value[length] == ':' ? value + length + 1 : NULL;
	for (enum display_kind kind = 0; kind < ARRAY_LENGTH(names); kind++) {
		bool named = strlen(names[kind]) == length &&
			     strncasecmp(value, names[kind], length) == 0;
		bool takes_node = kind == DISPLAY_DRM || kind == DISPLAY_FBDEV;
		if (named && (node == NULL || (takes_node && *node != '\0'))) {
			choice->kind = kind;
			choice->node = node;
			return true;
		}
	}
	return false;
}

/* Ends the string at the first `separator`, and returns what follows that, or NULL. */
static char *split(char *string, char separator) {
	char *found = strchr(string, separator);
	if (found == NULL) {
		return NULL;
	}
	*found = '\0';
	return found + 1;
}

static bool parse_number(char *string, int most, int *number) {
	int64_t wide = 0;
	bool good = text_to_number(text_trim(string), 1, most, &wide);
	*number = (int)wide;
	return good;
}

static bool parse_mode(const char *value, struct display_mode *mode) {
	*mode = (struct display_mode){0};
	char width[SETTING_VALUE_SIZE];
	TEXT_SET(width, "%s", value);
	text_make_lower(width);
	char *hertz = split(width, '@');
	char *unit = hertz != NULL ? strstr(hertz, "hz") : NULL;
	if (unit != NULL && strcmp(unit, "hz") == 0) {
		*unit = '\0';
	}
	char *height = split(width, 'x');
	return text_equal(value, "auto") ||
	       (height != NULL && parse_number(width, MODE_SIZE_MAX, &mode->width) &&
		parse_number(height, MODE_SIZE_MAX, &mode->height) &&
		(hertz == NULL || parse_number(hertz, MODE_HERTZ_MAX, &mode->hertz)));
}

static bool accept_device(char *value) {
	struct display_choice choice;
	if (!parse_device(value, &choice)) {
		return false;
	}
	/* The node keeps its letter case. */
	char *node = split(value, ':');
	text_make_lower(value);
	if (node != NULL) {
		node[-1] = ':';
	}
	return true;
}

static bool accept_mode(char *value) {
	struct display_mode mode;
	if (!parse_mode(value, &mode)) {
		return false;
	}
	struct text tidy = text_in(value, SETTING_VALUE_SIZE);
	if (mode.width == 0) {
		text_add(&tidy, "auto");
	} else {
		text_add(&tidy, "%dx%d", mode.width, mode.height);
	}
	if (mode.hertz != 0) {
		text_add(&tidy, "@%d", mode.hertz);
	}
	return true;
}

static bool accept_margin(char *value) {
	static const struct setting percent = {.max = DISPLAY_MARGIN_MAX, .unit = "%"};
	int32_t margin = 0;
	if (text_equal(value, "auto")) {
		text_make_lower(value);
	} else if (setting_parse(&percent, value, &margin)) {
		text_set(value, SETTING_VALUE_SIZE, "%d", (int)margin);
	} else {
		return false;
	}
	return true;
}

const struct setting_text display_device_text = {
	"auto, drm, drm:NODE, fbdev, fbdev:NODE, window, terminal or none", accept_device};
const struct setting_text display_mode_text = {"auto, or WIDTHxHEIGHT[@HZ] such as 1280x720@60",
					       accept_mode};
const struct setting_text display_margin_text = {"auto, or 0 to 20", accept_margin};

struct display_placement settings_display_placement(const struct settings *settings) {
	int64_t margin = 0;
	bool has_margin = text_to_number(settings_text(settings, SETTING_DISPLAY_MARGIN), 0,
					 DISPLAY_MARGIN_MAX, &margin);
	return (struct display_placement){has_margin, (int)margin,
					  settings_number(settings, SETTING_DISPLAY_ROTATE)};
}

struct display_choice settings_display(const struct settings *settings) {
	struct display_choice choice = {.placement = settings_display_placement(settings)};
	parse_device(settings_text(settings, SETTING_DISPLAY_DEVICE), &choice);
	parse_mode(settings_text(settings, SETTING_DISPLAY_MODE), &choice.mode);
	return choice;
}
