#include "baudcade/ui/bindings.h"

#include "baudcade/saves/saved.h"

static const struct saved_file pads_file = {"pads", 2};

static const enum claim claims[] = {
	[LAYER_DEFAULT] = CLAIM_DEFAULT,
	[LAYER_FILE] = CLAIM_FILE,
	[LAYER_MENU] = CLAIM_MENU,
	[LAYER_COMMAND_LINE] = CLAIM_COMMAND_LINE,
};

int bindings_setting(const struct settings *settings, const struct game *game,
		     struct binding binding) {
	if (binding.set == KEYS_SHORTCUTS) {
		return binding.button == SHORTCUT_RETRY ? SETTING_RETRY_KEYS : SETTING_UNDO_KEYS;
	}
	return settings_keys(settings, game, binding.set, binding.button);
}

/* With no profiles, the keys are those in force. */
static void load_keymap(struct keymap *keymap, const struct settings *settings,
			const struct profiles *profiles, const char *name,
			const struct game *game) {
	struct keymap_request request = {game};
	char own[KEY_SETS][GAME_BUTTONS_MAX][SETTING_VALUE_SIZE];
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < keymap_button_count(game, set); button++) {
			int id = bindings_setting(settings, game, (struct binding){set, button});
			const struct settings_entry *entry = &settings->entries[id];
			request.sets[set][button] = (struct key_request){
				entry->value, entry->initial_text, claims[entry->layer]};
			if (profiles != NULL) {
				request.sets[set][button] = (struct key_request){
					profiles_value(profiles, name, id, own[set][button]),
					entry->initial_text,
					claims[profiles_layer(profiles, name, id)]};
			}
		}
	}
	keymap_resolve(keymap, &request);
}

void bindings_load_keymap(struct keymap *keymap, const struct settings *settings,
			  const struct game *game) {
	load_keymap(keymap, settings, NULL, NULL, game);
}

void bindings_load_keymap_of(struct keymap *keymap, const struct profiles *profiles,
			     const char *name, const struct game *game) {
	load_keymap(keymap, profiles->settings, profiles, name, game);
}

static int pad_button(const struct settings *settings, enum setting_id id) {
	int choice = settings_number(settings, id);
	return choice > 0 ? PAD_SOUTH + choice - 1 : -1;
}

void bindings_follow(struct controls *controls, const struct settings *settings) {
	if (controls_bindings(controls)->revision == settings->revision) {
		return;
	}
	struct bindings bindings = {settings->revision};
	bindings.pad_shortcuts[SHORTCUT_RETRY] = pad_button(settings, SETTING_RETRY_PAD);
	bindings.pad_shortcuts[SHORTCUT_UNDO] = pad_button(settings, SETTING_UNDO_PAD);
	bindings_load_keymap(&bindings.menus, settings, NULL);
	for (int i = 0; games[i] != NULL; i++) {
		bindings_load_keymap(&bindings.games[i], settings, games[i]);
	}
	controls_bind(controls, &bindings);
}

void bindings_settle(struct settings *settings) {
	for (int i = 0; games[i] != NULL; i++) {
		struct keymap keymap;
		bindings_load_keymap(&keymap, settings, games[i]);
		for (int set = 0; set < GAME_KEY_SETS; set++) {
			for (int button = 0; button < games[i]->button_count; button++) {
				int id = settings_keys(settings, games[i], set, button);
				struct text value = TEXT_IN(settings->entries[id].value);
				keys_format(&keymap.sets[set][button], &value);
			}
		}
	}
}

static void put_line(const void *storage, const char *key, const char *line) {
	saved_put_line(storage, &pads_file, key, line);
}

void bindings_load_mappings(struct saved_mappings *saved, const struct storage *storage) {
	char buffer[SAVED_MAPPINGS_SIZE + SAVED_OVERHEAD];
	*saved = (struct saved_mappings){put_line, storage};
	saved_mappings_parse(saved, saved_load_lines(storage, &pads_file, buffer, sizeof(buffer)));
}
