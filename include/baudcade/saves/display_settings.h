/* The display.* settings as values: where the picture goes, in which mode, and how it is placed. */
#ifndef BAUDCADE_SAVES_DISPLAY_SETTINGS_H
#define BAUDCADE_SAVES_DISPLAY_SETTINGS_H

#include "baudcade/saves/settings.h"

#define DISPLAY_MARGIN_MAX 20

enum display_kind {
	DISPLAY_AUTO,
	DISPLAY_DRM,
	DISPLAY_FBDEV,
	DISPLAY_WINDOW,
	DISPLAY_TERMINAL,
	DISPLAY_NONE,
};

/* A member is 0 where the choice is left to the display. */
struct display_mode {
	int width, height, hertz;
};

/* Zeroed, the picture is upright and has the margin that suits the screen. */
struct display_placement {
	bool has_margin;
	int margin;        /* percent kept clear at each edge */
	int quarter_turns; /* clockwise */
};

struct display_choice {
	enum display_kind kind;
	const char *node; /* borrowed; NULL for the best that has a screen */
	struct display_mode mode;
	struct display_placement placement;
};

extern const struct setting_text display_device_text;
extern const struct setting_text display_mode_text;
extern const struct setting_text display_margin_text;

/* The node points into the table. */
struct display_choice settings_display(const struct settings *settings);
struct display_placement settings_display_placement(const struct settings *settings);

static inline bool display_placement_equal(struct display_placement a, struct display_placement b) {
	return a.has_margin == b.has_margin && a.margin == b.margin &&
	       a.quarter_turns == b.quarter_turns;
}

#endif
