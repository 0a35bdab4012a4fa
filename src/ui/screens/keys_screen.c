/* The controls menu: the keys of each game and player, and the way to teach a pad. */
#include "baudcade/ui/bindings.h"
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/ui.h"
#include "baudcade/ui/widgets.h"

#define TITLE "Keys and pads"
#define HUE HUE_TEAL

struct keys_page {
	const struct game *game; /* whose keys are listed */
	int set;
	struct binding binding; /* that waits for a key, on the capture screen */
	bool replace;           /* its keys, rather than add to them */
	uint16_t disputed;      /* a key with another job, which a second press takes */
};

static const struct screen keys_screen, capture_screen;

static const char *const set_names[GAME_KEY_SETS] = {"alone", "1 of 2", "2 of 2"};

static void change_game(struct ui *ui, int argument, int direction) {
	(void)argument;
	struct keys_page *page = screen_state(ui, &keys_screen);
	page->game = games[(game_index(page->game) + game_count() + direction) % game_count()];
}

static void change_set(struct ui *ui, int argument, int direction) {
	(void)argument;
	struct keys_page *page = screen_state(ui, &keys_screen);
	page->set = (page->set + GAME_KEY_SETS + direction) % GAME_KEY_SETS;
}

static void store_keys(struct ui *ui, int id, const struct keys *keys) {
	char value[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(value);
	keys_format(keys, &text);
	if (!text_equal(value, settings_text(ui->settings, id))) {
		ui_choose(ui, id, value);
	}
}

/* Saves only what differs, so that the settings file keeps its say over the rest. */
static void store_keymap(struct ui *ui, const struct keymap *keymap) {
	struct keymap before;
	bindings_load_keymap(&before, ui->settings, keymap->game);
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < keymap_button_count(keymap->game, set); button++) {
			const struct keys *keys = &keymap->sets[set][button];
			if (!keys_equal(keys, &before.sets[set][button])) {
				store_keys(ui,
					   bindings_setting(ui->settings, keymap->game,
							    (struct binding){set, button}),
					   keys);
			}
		}
	}
}

static void restore_keys(struct ui *ui, int argument) {
	(void)argument;
	const struct keys_page *page = screen_state(ui, &keys_screen);
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < keymap_button_count(page->game, set); button++) {
			int id = bindings_setting(ui->settings, page->game,
						  (struct binding){set, button});
			struct keys keys;
			keys_parse(&keys, ui->settings->entries[id].initial_text);
			store_keys(ui, id, &keys);
		}
	}
	ui_notify(ui, "%s has its usual keys again", page->game->title);
}

/* The rows are the buttons of the set on show, and then for a player alone the shortcuts. */
static struct binding binding_of(const struct keys_page *page, int row) {
	int count = page->game->button_count;
	return row < count ? (struct binding){page->set, row}
			   : (struct binding){KEYS_SHORTCUTS, row - count};
}

static const char *label_of(const struct keymap *keymap, const struct settings *settings,
			    struct binding binding) {
	return settings->entries[bindings_setting(settings, keymap->game, binding)].setting.label;
}

static void name_keys(const struct controls *controls, const struct keys *keys, struct text *text) {
	if (keys->count == 0) {
		keys_format(keys, text);
	}
	controls_key_names(controls, keys, text);
}

static void ask_for_key(struct ui *ui, int row, bool replace) {
	struct keys_page *page = screen_state(ui, &keys_screen);
	page->binding = binding_of(page, row);
	page->replace = replace;
	page->disputed = KEY_RESERVED;
	screen_open(ui, &capture_screen);
}

static void replace_keys(struct ui *ui, int row) {
	ask_for_key(ui, row, true);
}

/* Right asks for one more key, and Left takes the last away, unless a button has no other. */
static void adjust_keys(struct ui *ui, int row, int direction) {
	/* Someone with only a pad could give no key in answer. */
	if (controls_latest(ui->controls).kind != INPUT_KEYBOARD) {
		return;
	}
	if (direction > 0) {
		ask_for_key(ui, row, false);
		return;
	}
	const struct keys_page *page = screen_state(ui, &keys_screen);
	struct binding binding = binding_of(page, row);
	struct keymap keymap;
	bindings_load_keymap(&keymap, ui->settings, page->game);
	struct keys *keys = &keymap.sets[binding.set][binding.button];
	if (keys->count > (binding.set == KEYS_SHORTCUTS ? 0 : 1)) {
		keys->count--;
		store_keymap(ui, &keymap);
	}
}

static void teach_any(struct ui *ui, int argument) {
	(void)argument;
	teach_open_any(ui);
}

static void forget_pads(struct ui *ui, int argument) {
	(void)argument;
	controls_forget_mappings(ui->controls);
	ui_notify(ui, "Taught pads are forgotten");
}

static void list(const struct ui *ui, struct menu *menu) {
	const struct keys_page *page = screen_state(ui, &keys_screen);
	struct menu_item *item = menu_add(menu, "Game", "Each game has its own keys.", NULL, 0);
	item->adjust = change_game;
	TEXT_SET(item->value, "%s", page->game->title);
	item = menu_add(menu, "Player", "Players 1 and 2 have a half of the keyboard each.", NULL,
			0);
	item->adjust = change_set;
	struct text whose = TEXT_IN(item->value);
	if (page->set == KEYS_SOLO) {
		text_add(&whose, "%s ", ui->profiles->current);
	}
	text_add(&whose, "%s", set_names[page->set]);

	struct keymap keymap;
	bindings_load_keymap(&keymap, ui->settings, page->game);
	bool solo = page->set == KEYS_SOLO;
	for (int row = 0; row < page->game->button_count + (solo ? SHORTCUTS : 0); row++) {
		struct binding binding = binding_of(page, row);
		item = menu_add(menu, label_of(&keymap, ui->settings, binding),
				GLYPH_RIGHT " adds another key, and " GLYPH_LEFT " takes one away.",
				replace_keys, row);
		item->adjust = adjust_keys;
		item->keys = true;
		struct text value = TEXT_IN(item->value);
		name_keys(ui->controls, &keymap.sets[binding.set][binding.button], &value);
	}
	if (solo) {
		menu_add_setting(menu, ui, SETTING_RETRY_PAD);
		menu_add_setting(menu, ui, SETTING_UNDO_PAD);
	}

	menu_add(menu, "Teach a pad", "For a pad whose buttons do nothing, or the wrong thing.",
		 teach_any, 0);
	menu_add(menu, "Restore the usual keys",
		 "For all players of this game, and Retry and Undo.", restore_keys, 0);
	if (controls_has_mappings(ui->controls)) {
		menu_add(menu, "Forget taught pads", "Each goes back to how it was when new.",
			 forget_pads, 0);
	}
}

static void draw_list_of_keys(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, HUE, TITLE);
}

static const struct screen keys_screen = {
	.state_size = sizeof(struct keys_page), .list = list, .draw = draw_list_of_keys};

void controls_menu_open(struct ui *ui) {
	struct keys_page *page = screen_open(ui, &keys_screen);
	page->game = ui->selection.game != NULL ? ui->selection.game : games[0];
	page->set = KEYS_SOLO;
}

/* A job that this page does not show, which would lose the key. */
struct dispute {
	struct keymap keymap; /* of the game that it is in */
	struct binding binding;
};

/* A shortcut serves every game, so each of them has a say. One that needs the key comes first. */
static bool find_dispute(const struct ui *ui, uint16_t code, struct dispute *dispute) {
	const struct keys_page *page = screen_state(ui, &keys_screen);
	bool found = false;
	for (int i = 0; games[i] != NULL; i++) {
		if (games[i] != page->game && page->binding.set != KEYS_SHORTCUTS) {
			continue;
		}
		struct dispute next;
		bindings_load_keymap(&next.keymap, ui->settings, games[i]);
		next.binding = keymap_find(&next.keymap, keymap_rival(page->binding.set), code);
		if (next.binding.button >= 0 &&
		    (!found ||
		     next.keymap.sets[next.binding.set][next.binding.button].count == 1)) {
			*dispute = next;
			found = true;
		}
	}
	return found;
}

/* Only the other player gets keys in exchange, and no game can do without one of its buttons. */
static bool can_take(const struct keys_page *page, const struct dispute *dispute) {
	struct binding loser = dispute->binding;
	struct keymap after = dispute->keymap;
	keymap_bind(&after, page->binding, page->disputed, page->replace);
	return loser.set == KEYS_SHORTCUTS || after.sets[loser.set][loser.button].count > 0;
}

static void bind(struct ui *ui, uint16_t code) {
	const struct keys_page *page = screen_state(ui, &keys_screen);
	/* All are worked out first, since storing a shortcut changes the keymap of every game. */
	struct keymap keymaps[GAMES_MAX];
	int count = 0;
	for (int i = 0; games[i] != NULL; i++) {
		if (games[i] == page->game || page->binding.set == KEYS_SHORTCUTS) {
			bindings_load_keymap(&keymaps[count], ui->settings, games[i]);
			keymap_bind(&keymaps[count++], page->binding, code, page->replace);
		}
	}
	for (int i = 0; i < count; i++) {
		store_keymap(ui, &keymaps[i]);
	}
}

static bool capture(struct ui *ui, const struct control *control) {
	struct keys_page *page = screen_state(ui, &keys_screen);
	struct press press = controls_latest(ui->controls);
	uint16_t code = press.code;
	/* A repeat has no switch. */
	bool typed = press.kind == INPUT_KEYBOARD && code != SWITCH_NONE &&
		     control->key != MENU_UNPLUGGED;
	if (!typed || control->key == MENU_BACK) {
		return false;
	}
	if (keys_name(code) == NULL) {
		ui_notify(ui, "That key cannot be used: try another");
		return true;
	}
	/* An arrow that was given as the key must not go on to move the cursor. */
	controls_end_holds(ui->controls);
	bool again = code == page->disputed;
	struct dispute dispute;
	if (find_dispute(ui, code, &dispute)) {
		page->disputed = code;
		if (!again || !can_take(page, &dispute)) {
			ui_sound(ui, SOUND_REFUSE);
			return true;
		}
	}
	bind(ui, code);
	ui_sound(ui, SOUND_CONFIRM);
	screen_close(ui, &capture_screen);
	return true;
}

static void draw_dispute(const struct ui *ui, struct draw_list *list, int row) {
	const struct keys_page *page = screen_state(ui, &keys_screen);
	struct dispute dispute;
	if (!find_dispute(ui, page->disputed, &dispute)) {
		ui_help(list, "A key that is in use is taken from its old job.");
		return;
	}
	char words[2 * SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	const char *label = label_of(&dispute.keymap, ui->settings, dispute.binding);
	name_keys(ui->controls, &(struct keys){1, {page->disputed}}, &text);
	if (dispute.binding.set == KEYS_SHORTCUTS) {
		text_add(&text, " is %s, in every game.", label);
	} else if (dispute.binding.set == KEYS_SOLO) {
		text_add(&text, " is %s in %s.", label, dispute.keymap.game->title);
	} else {
		text_add(&text, " is player %d's %s.", dispute.binding.set - KEYS_SOLO, label);
	}
	draw_text(list, SCREEN_COLUMNS / 2, row, ALIGN_CENTRE, COLOUR_ACCENT, "%s", words);
	draw_text(list, SCREEN_COLUMNS / 2, row + 1, ALIGN_CENTRE, COLOUR_TEXT, "%s",
		  can_take(page, &dispute) ? "Press it again to take it, or try another key."
					   : "That has no other key, so try another.");
}

static void draw_capture(const struct ui *ui, struct draw_list *list) {
	const struct keys_page *page = screen_state(ui, &keys_screen);
	struct binding binding = page->binding;
	struct keymap keymap;
	bindings_load_keymap(&keymap, ui->settings, page->game);
	char keys[KEYS_TEXT_SIZE];
	struct text text = TEXT_IN(keys);
	name_keys(ui->controls, &keymap.sets[binding.set][binding.button], &text);
	int middle = SCREEN_COLUMNS / 2;
	ui_page(list, HUE, TITLE);
	ui_panel(list, (struct ui_box){8, 7, 48, 10}, COLOUR_ACCENT);
	draw_text(list, middle, 8, ALIGN_CENTRE, COLOUR_TEXT, "Press %s for",
		  page->replace ? "the new key" : "another key");
	draw_banner(list, SCREEN_WIDTH / 2, 10 * FONT_HEIGHT, ALIGN_CENTRE, 5, HUE_YELLOW, "%s",
		    label_of(&keymap, ui->settings, binding));
	draw_text(list, middle, 13, ALIGN_CENTRE, COLOUR_DIM, "%s, player %s",
		  binding.set == KEYS_SHORTCUTS ? "Every game" : page->game->title,
		  set_names[page->set]);
	draw_text(list, middle, 15, ALIGN_CENTRE, COLOUR_DIM, "Now: %s", keys);
	draw_dispute(ui, list, 19);
	UI_HINTS(list, ui->controls, {MENU_BACK, "Cancel"});
}

static const struct screen capture_screen = {.control = capture, .draw = draw_capture};
