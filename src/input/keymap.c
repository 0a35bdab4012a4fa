#include "baudcade/input/keymap.h"

#include <linux/input-event-codes.h>

static const struct {
	uint16_t code;
	enum menu_key key;
} menu_keys[] = {
	{KEY_LEFT, MENU_LEFT}, {KEY_RIGHT, MENU_RIGHT},     {KEY_UP, MENU_UP},
	{KEY_DOWN, MENU_DOWN}, {KEY_ENTER, MENU_CONFIRM},   {KEY_KPENTER, MENU_CONFIRM},
	{KEY_ESC, MENU_BACK},  {KEY_BACKSPACE, MENU_ERASE}, {KEY_TAB, MENU_TARGETING},
};

/* A keymap in the making. */
struct claims {
	const struct keymap_request *request;
	struct keymap *keymap;
	uint8_t strongest[KEY_SETS][KEYS_CODES];
};

int keymap_button_count(const struct game *game, int set) {
	if (set == KEYS_SHORTCUTS) {
		return SHORTCUTS;
	}
	return game != NULL ? game->button_count : 0;
}

int keymap_rival(int set) {
	static const int rivals[KEY_SETS] = {
		[KEYS_SOLO] = KEYS_SHORTCUTS,
		[KEYS_SHORTCUTS] = KEYS_SOLO,
		[KEYS_PLAYER_1] = KEYS_PLAYER_2,
		[KEYS_PLAYER_2] = KEYS_PLAYER_1,
	};
	return rivals[set];
}

static const struct key_request *request_of(const struct claims *claims, struct binding binding) {
	return &claims->request->sets[binding.set][binding.button];
}

static struct keys default_keys(const struct key_request *request) {
	struct keys keys;
	keys_parse(&keys, request->defaults);
	return keys;
}

/* A file that began as the output of `baudcade settings` has every default written in it. */
static enum claim claim_on(const struct key_request *request, uint16_t code) {
	if (request->claim == CLAIM_DEFAULT || request->claim == CLAIM_COMMAND_LINE) {
		return request->claim;
	}
	struct keys defaults = default_keys(request);
	return keys_contain(&defaults, code) ? CLAIM_DEFAULT : request->claim;
}

static void read_claims(struct claims *claims, struct binding binding) {
	const struct key_request *request = request_of(claims, binding);
	struct keys *keys = &claims->keymap->sets[binding.set][binding.button];
	keys_parse(keys, request->keys);
	for (int i = 0; i < keys->count; i++) {
		uint8_t *strongest = &claims->strongest[binding.set][keys->codes[i]];
		*strongest = (uint8_t)MAX(*strongest, claim_on(request, keys->codes[i]));
	}
}

/* Nobody is left unable to play: they get the keys that the other player gave up for theirs. */
static void hand_over(const struct claims *claims, struct binding binding, uint16_t lost) {
	struct keymap *keymap = claims->keymap;
	struct binding taker = keymap_find(keymap, keymap_rival(binding.set), lost);
	struct keys spare = default_keys(request_of(claims, taker));
	for (int i = 0; i < spare.count; i++) {
		if ((keymap_buttons(keymap, KEYS_PLAYER_1, spare.codes[i]) |
		     keymap_buttons(keymap, KEYS_PLAYER_2, spare.codes[i])) == 0) {
			keys_add(&keymap->sets[binding.set][binding.button], spare.codes[i]);
		}
	}
}

/* Equal claims all stand, so that one key can be given two jobs on purpose. */
static void drop_weaker_claims(struct claims *claims, struct binding binding) {
	const struct key_request *request = request_of(claims, binding);
	struct keys *keys = &claims->keymap->sets[binding.set][binding.button];
	const uint8_t *own = claims->strongest[binding.set];
	const uint8_t *rival = claims->strongest[keymap_rival(binding.set)];
	uint16_t lost = KEY_RESERVED;
	for (int i = keys->count - 1; i >= 0; i--) {
		uint16_t code = keys->codes[i];
		enum claim claim = claim_on(request, code);
		if (claim < rival[code] && own[code] <= rival[code]) {
			claims->keymap->yielded |= BIT(binding.set);
			lost = code;
		}
		if (claim < MAX(own[code], rival[code])) {
			keys_remove(keys, code);
		}
	}
	bool shared = binding.set == KEYS_PLAYER_1 || binding.set == KEYS_PLAYER_2;
	if (shared && keys->count == 0 && lost != KEY_RESERVED) {
		hand_over(claims, binding, lost);
	}
}

static void for_each_binding(struct claims *claims,
			     void (*visit)(struct claims *claims, struct binding binding)) {
	for (int set = 0; set < KEY_SETS; set++) {
		for (int button = 0; button < keymap_button_count(claims->keymap->game, set);
		     button++) {
			visit(claims, (struct binding){set, button});
		}
	}
}

void keymap_resolve(struct keymap *keymap, const struct keymap_request *request) {
	*keymap = (struct keymap){request->game};
	struct claims claims = {request, keymap};
	for_each_binding(&claims, read_claims);
	for_each_binding(&claims, drop_weaker_claims);
}

uint32_t keymap_buttons(const struct keymap *keymap, int set, uint16_t code) {
	uint32_t buttons = 0;
	for (int button = 0; button < GAME_BUTTONS_MAX; button++) {
		buttons |= keys_contain(&keymap->sets[set][button], code) ? BIT(button) : 0;
	}
	return buttons;
}

struct binding keymap_find(const struct keymap *keymap, int set, uint16_t code) {
	return (struct binding){set, __builtin_ffs((int)keymap_buttons(keymap, set, code)) - 1};
}

/* Takes a key from every button of a set. The first to be left with nothing gets the spare keys. */
static void take_key(struct keys set[GAME_BUTTONS_MAX], uint16_t code, struct keys *spare) {
	for (struct keys *keys = set; keys < set + GAME_BUTTONS_MAX; keys++) {
		if (keys->count == 1 && keys->codes[0] == code) {
			*keys = *spare;
			spare->count = 0;
		}
		keys_remove(keys, code);
	}
}

void keymap_bind(struct keymap *keymap, struct binding binding, uint16_t code, bool replace) {
	struct keys *keys = &keymap->sets[binding.set][binding.button];
	struct keys replaced = {0};
	if (replace) {
		replaced = *keys;
		keys->count = 0;
	}
	take_key(keymap->sets[binding.set], code, &replaced);
	if (binding.set == KEYS_SOLO || binding.set == KEYS_SHORTCUTS) {
		replaced.count = 0;
	}
	take_key(keymap->sets[keymap_rival(binding.set)], code, &replaced);
	if (keys->count == KEYS_MAX) {
		keys_remove(keys, keys->codes[0]);
	}
	keys_add(keys, code);
}

enum menu_key keymap_menu_key(uint16_t code) {
	for (size_t i = 0; i < ARRAY_LENGTH(menu_keys); i++) {
		if (menu_keys[i].code == code) {
			return menu_keys[i].key;
		}
	}
	return MENU_NONE;
}

uint16_t keymap_menu_code(enum menu_key key) {
	for (size_t i = 0; i < ARRAY_LENGTH(menu_keys); i++) {
		if (menu_keys[i].key == key) {
			return menu_keys[i].code;
		}
	}
	return KEY_RESERVED;
}
