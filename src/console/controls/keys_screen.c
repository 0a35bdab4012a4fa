/* The controls menu: the keys of each game and player, and the way to teach a pad. */
#include "../state.h"
#include "../ui.h"
#include "parts.h"
#include "screens.h"

#define TITLE "CONTROLS"
#define HUE HUE_TEAL

static const struct screen capture_screen;

static void change_game(struct console *console, int argument, int direction) {
	(void)argument;
	struct controls_pages *pages = &console->controls->pages;
	pages->game = games[(game_index(pages->game) + game_count() + direction) % game_count()];
}

static void change_player(struct console *console, int argument, int direction) {
	(void)argument;
	(void)direction;
	console->controls->pages.set = 1 - console->controls->pages.set;
}

/* Saves only what differs, so that the settings file keeps its say over the rest. */
static void store_keymap(struct console *console, const struct keymap *keymap) {
	const struct game *game = console->controls->pages.game;
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < game->button_count; button++) {
			char value[KEYS_TEXT_SIZE];
			struct text text = TEXT_IN(value);
			keys_format(&keymap->sets[set][button], &text);
			int id = settings_keys(console->settings, game, set, button);
			if (!text_equal(value, settings_text(console->settings, id))) {
				console_choose(console, id, value);
			}
		}
	}
}

static void restore_keys(struct console *console, int argument) {
	(void)argument;
	const struct game *game = console->controls->pages.game;
	struct keymap keymap;
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < game->button_count; button++) {
			keys_parse(&keymap.sets[set][button], game->buttons[button].keys[set]);
		}
	}
	store_keymap(console, &keymap);
	console_notify(console, "%s has its usual keys again", game->title);
}

static void ask_for_key(struct console *console, int button, bool replace) {
	console->controls->pages.button = button;
	console->controls->pages.replace = replace;
	screen_open(console, &capture_screen);
}

static void replace_keys(struct console *console, int button) {
	ask_for_key(console, button, true);
}

/* Right asks for one more key, and Left takes the last away, unless it is the only one. */
static void adjust_keys(struct console *console, int button, int direction) {
	/* Someone with only a pad could give no key in answer. */
	if (!keyboard_is_latest(console->controls)) {
		return;
	}
	if (direction > 0) {
		ask_for_key(console, button, false);
		return;
	}
	const struct controls_pages *pages = &console->controls->pages;
	struct keymap keymap;
	keymap_load(&keymap, console->settings, pages->game);
	struct keys *keys = &keymap.sets[pages->set][button];
	if (keys->count > 1) {
		keys->count--;
		store_keymap(console, &keymap);
	}
}

static void teach_any(struct console *console, int argument) {
	(void)argument;
	teach_open_for(console, NO_DEVICE);
}

static void forget_pads(struct console *console, int argument) {
	(void)argument;
	struct controls *controls = console->controls;
	saved_mappings_clear(&controls->saved_mappings, &controls->storage);
	controls_apply_mappings(controls);
	console_notify(console, "Taught pads are forgotten");
}

static void list(const struct console *console, struct menu *menu) {
	const struct controls_pages *pages = &console->controls->pages;
	struct menu_item *item = menu_add(menu, "Game", "Each game has its own keys.", NULL, 0);
	item->adjust = change_game;
	TEXT_SET(item->value, "%s", pages->game->title);
	item = menu_add(menu, "Player", "Player 2's keys are for sharing the keyboard.", NULL, 0);
	item->adjust = change_player;
	TEXT_SET(item->value, "%d", pages->set + 1);

	for (int button = 0; button < pages->game->button_count; button++) {
		item = menu_add(menu, pages->game->buttons[button].label,
				GLYPH_RIGHT " adds another key, and " GLYPH_LEFT " takes one away.",
				replace_keys, button);
		item->adjust = adjust_keys;
		int id = settings_keys(console->settings, pages->game, pages->set, button);
		TEXT_SET(item->value, "%s", settings_text(console->settings, id));
	}

	menu_add(menu, "Restore the usual keys", "For both players of this game.", restore_keys, 0);
	menu_add(menu, "Teach a pad", "For a pad whose buttons do nothing, or the wrong thing.",
		 teach_any, 0);
	if (saved_mappings_any(&console->controls->saved_mappings)) {
		menu_add(menu, "Forget taught pads", "Each goes back to how it was when new.",
			 forget_pads, 0);
	}
}

static void draw_list_of_keys(const struct console *console, struct draw_list *list) {
	ui_menu_page(list, console, HUE, TITLE);
}

static const struct screen keys_screen = {.list = list, .draw = draw_list_of_keys};

void controls_menu_open(struct console *console) {
	struct controls_pages *pages = &console->controls->pages;
	pages->game = console->selection.game != NULL ? console->selection.game : games[0];
	pages->set = 0;
	screen_open(console, &keys_screen);
}

static bool capture(struct console *console, const struct control *control) {
	const struct controls *controls = console->controls;
	const struct controls_pages *pages = &controls->pages;
	/* A repeat has no switch. */
	bool typed = keyboard_is_latest(controls) && controls->latest_switch != SWITCH_NONE &&
		     control->key != MENU_UNPLUGGED;
	if (!typed || control->key == MENU_BACK) {
		return false;
	}
	if (keys_name(controls->latest_switch) == NULL) {
		console_notify(console, "That key cannot be used: try another");
		return true;
	}
	struct keymap keymap;
	keymap_load(&keymap, console->settings, pages->game);
	keymap_bind(&keymap, pages->set, pages->button, controls->latest_switch, pages->replace);
	store_keymap(console, &keymap);
	/* An arrow that was given as the key must not go on to move the cursor. */
	holds_end_all(console->controls);
	console_sound(console, SOUND_CONFIRM);
	screen_close(console, &capture_screen);
	return true;
}

static void draw_capture(const struct console *console, struct draw_list *list) {
	const struct controls_pages *pages = &console->controls->pages;
	int id = settings_keys(console->settings, pages->game, pages->set, pages->button);
	int middle = SCREEN_COLUMNS / 2;
	ui_page(list, HUE, TITLE);
	ui_panel(list, (struct ui_box){8, 7, 48, 10}, COLOUR_ACCENT);
	draw_text(list, middle, 8, ALIGN_CENTRE, COLOUR_TEXT, "Press %s for",
		  pages->replace ? "the new key" : "another key");
	draw_banner(list, SCREEN_WIDTH / 2, 10 * FONT_HEIGHT, ALIGN_CENTRE, 5, HUE_YELLOW, "%s",
		    pages->game->buttons[pages->button].label);
	draw_text(list, middle, 13, ALIGN_CENTRE, COLOUR_DIM, "%s, player %d", pages->game->title,
		  pages->set + 1);
	draw_text(list, middle, 15, ALIGN_CENTRE, COLOUR_DIM, "Now: %.40s",
		  settings_text(console->settings, id));
	ui_help(list, "A key that is in use is taken from its old job.");
	UI_HINTS(list, console, {MENU_BACK, "Cancel"});
}

static const struct screen capture_screen = {.control = capture, .draw = draw_capture};
