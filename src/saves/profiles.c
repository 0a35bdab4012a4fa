#include "baudcade/saves/profiles.h"

#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/saves/saved.h"

#define LINE_SIZE (NAME_SIZE + SETTING_NAME_SIZE + KEYS_TEXT_SIZE + 4)

/* Each line is "NAME: KEY VALUE", but for one "playing NAME". No name holds a colon. */
static const struct saved_file players_file = {"players", 1};
#define PLAYING "playing "

/* In place of a name, which is in capitals: the values that the settings table has let go of. */
#define OF_FIRST "first"
#define OF_FILE "file"

const char *const profile_faces[PROFILE_FACES + 1] = {"cat",   "fox",   "bear",    "rabbit",
						      "frog",  "owl",   "pig",     "mouse",
						      "alien", "ghost", "octopus", "bull"};
const char *const profile_colours[PROFILE_COLOURS + 1] = {
	"red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "brown", "teal"};

struct profile_value {
	const char *text;
	enum settings_layer layer;
};

static bool same(const char *a, const char *b) {
	return strcmp(a, b) == 0;
}

/* Facts. */

static int find_fact(const struct profiles *profiles, const char *name, const char *key) {
	int i = profiles->fact_count - 1;
	while (i >= 0 &&
	       !(same(profiles->facts[i].name, name) && same(profiles->facts[i].key, key))) {
		i--;
	}
	return i;
}

static const char *fact(const struct profiles *profiles, const char *name, const char *key) {
	int i = find_fact(profiles, name, key);
	return i >= 0 ? profiles->facts[i].value : "";
}

/* Returns false if there is no room. */
static bool note(struct profiles *profiles, const char *name, const char *key,
		 struct profile_value value, bool passing) {
	struct profile_fact new = {.layer = (uint8_t)value.layer, .passing = passing};
	TEXT_SET(new.name, "%s", name);
	TEXT_SET(new.key, "%s", key);
	TEXT_SET(new.value, "%s", value.text);
	int i = find_fact(profiles, name, key);
	if (i < 0 && profiles->fact_count == PROFILE_FACTS_MAX) {
		return false;
	}
	profiles->facts[i >= 0 ? i : profiles->fact_count++] = new;
	return true;
}

static bool store(struct profiles *profiles, const char *name, const char *key, const char *value) {
	char start[LINE_SIZE];
	char line[LINE_SIZE];
	TEXT_SET(start, "%s: %s ", name, key);
	TEXT_SET(line, "%s%s", start, value);
	bool room = note(profiles, name, key, (struct profile_value){value, LAYER_MENU}, false);
	if (room) {
		saved_put_line(profiles->scores->storage, &players_file, start, line);
	}
	return room;
}

static void forget(struct profiles *profiles, const char *name) {
	int kept = 0;
	for (int i = 0; i < profiles->fact_count; i++) {
		if (!same(profiles->facts[i].name, name)) {
			profiles->facts[kept++] = profiles->facts[i];
		}
	}
	profiles->fact_count = kept;
}

static bool is_stored(const struct profiles *profiles, const char *name) {
	bool stored = same(name, profiles->first);
	for (int i = 0; i < profiles->fact_count && !stored; i++) {
		stored = !profiles->facts[i].passing && same(profiles->facts[i].name, name);
	}
	return stored;
}

/* The list. */

const struct profile *profiles_find(const struct profiles *profiles, const char *name) {
	for (int i = 0; i < profiles->count; i++) {
		if (same(profiles->list[i].name, name)) {
			return &profiles->list[i];
		}
	}
	return NULL;
}

/* A word and a number, such as "PLAYER 2". The word ends with its space. */
static bool is_numbered(const char *name, const char *word) {
	int64_t number = 0;
	return strncmp(name, word, strlen(word)) == 0 &&
	       text_to_number(name + strlen(word), 1, 99, &number);
}

/* It stands for whoever happens to sit there. */
static bool is_anybody(const char *name) {
	return name[0] == '\0' || same(name, PROFILE_GUEST) || is_numbered(name, "PLAYER ");
}

/* Until a player chooses, the name decides the face and the colour. */
static struct profile look_of_name(const char *name) {
	uint32_t hash = crc_bytes(0, name, strlen(name));
	struct profile look = {.face = (uint8_t)(hash % PROFILE_FACES),
			       .hue = (uint8_t)(HUE_RED + hash / PROFILE_FACES % PROFILE_COLOURS)};
	TEXT_SET(look.name, "%s", name);
	return look;
}

struct profile profiles_look(const struct profiles *profiles, const char *name) {
	const struct profile *found = profiles_find(profiles, name);
	if (found != NULL) {
		return *found;
	}
	struct profile guest = is_anybody(name) ? profile_unpack(0) : look_of_name(name);
	TEXT_SET(guest.name, "%s", name);
	return guest;
}

uint8_t profile_pack(struct profile look) {
	return (uint8_t)(look.face < PROFILE_FACES ? look.hue << 4 | look.face : 0);
}

struct profile profile_unpack(uint8_t packed) {
	struct profile look = {.face = packed & 15, .hue = packed >> 4};
	bool good = look.face < PROFILE_FACES && look.hue >= HUE_RED && look.hue < HUE_COUNT;
	return good ? look : (struct profile){.face = PROFILE_NO_FACE, .hue = HUE_GREY};
}

const char *profiles_step(const struct profiles *profiles, const char *name, int direction) {
	const struct profile *from = name != NULL ? profiles_find(profiles, name) : NULL;
	int places = profiles->count + 1;
	int place = from != NULL ? (int)(from - profiles->list) : profiles->count;
	place = (place + places + direction) % places;
	return place < profiles->count ? profiles->list[place].name : NULL;
}

static int chosen_or(const char *const *words, const char *word, uint32_t otherwise) {
	int32_t index = 0;
	return setting_parse(&(struct setting){.choices = words}, word, &index) ? index
										: (int)otherwise;
}

static void enlist(struct profiles *profiles, const char *name) {
	if (profiles->count == PROFILES_MAX || profiles_find(profiles, name) != NULL) {
		return;
	}
	int i = profiles->count++;
	for (; i > 0 && !same(profiles->list[i - 1].name, profiles->first) &&
	       strcmp(profiles->list[i - 1].name, name) > 0;
	     i--) {
		profiles->list[i] = profiles->list[i - 1];
	}
	struct profile *profile = &profiles->list[i];
	*profile = look_of_name(name);
	profile->face =
		(uint8_t)chosen_or(profile_faces, fact(profiles, name, "face"), profile->face);
	profile->hue =
		(uint8_t)(HUE_RED + chosen_or(profile_colours, fact(profiles, name, "colour"),
					      profile->hue - HUE_RED));
}

static void enlist_unless_removed(struct profiles *profiles, const char *name) {
	if (profiles_find(profiles, name) == NULL && !same(fact(profiles, name, "listed"), "no")) {
		enlist(profiles, name);
	}
}

static void list_stored(struct profiles *profiles) {
	profiles->count = 0;
	enlist_unless_removed(profiles, profiles->first);
	for (int i = 0; i < profiles->fact_count; i++) {
		if (!profiles->facts[i].passing) {
			enlist_unless_removed(profiles, profiles->facts[i].name);
		}
	}
}

void profiles_refresh(struct profiles *profiles) {
	list_stored(profiles);
	const struct leaderboard *board = &profiles->scores->board;
	for (int i = board->count - 1; i >= 0 && profiles->count < PROFILES_MAX; i--) {
		const struct score *score = &board->entries[i];
		char name[NAME_SIZE];
		/* A name that has only played matches may be that of a party's guest. */
		if (!score->bot && score->opponent[0] == '\0' &&
		    profiles_find(profiles, score->name) == NULL && name_set(name, score->name) &&
		    !is_anybody(name) && !is_numbered(name, PROFILE_GUEST " ")) {
			enlist_unless_removed(profiles, name);
		}
	}
	if (profiles->count == 0) {
		enlist(profiles, profiles->first);
	}
}

/* Those who are known only from the scores make way. */
bool profiles_add(struct profiles *profiles, const char *name) {
	list_stored(profiles);
	bool added = profiles_find(profiles, name) != NULL;
	if (!added && profiles->count < PROFILES_MAX && !same(name, PROFILE_GUEST)) {
		added = store(profiles, name, "listed", "yes");
	}
	profiles_refresh(profiles);
	return added;
}

void profiles_set_look(struct profiles *profiles, const struct profile *look) {
	if (!same(fact(profiles, look->name, "face"), profile_faces[look->face])) {
		store(profiles, look->name, "face", profile_faces[look->face]);
	}
	const char *colour = profile_colours[look->hue - HUE_RED];
	if (!same(fact(profiles, look->name, "colour"), colour)) {
		store(profiles, look->name, "colour", colour);
	}
	profiles_refresh(profiles);
}

/* Personal settings. */

static struct profile_value in_force(const struct settings *settings, int id) {
	return (struct profile_value){settings_text(settings, id), settings->entries[id].layer};
}

static bool look_up(const struct profiles *profiles, const char *name, int id,
		    struct profile_value *value) {
	int i = find_fact(profiles, name, profiles->settings->entries[id].name);
	if (i >= 0) {
		*value = (struct profile_value){profiles->facts[i].value, profiles->facts[i].layer};
	}
	return i >= 0;
}

/* Its text is NULL for the default. The keys of the settings file are the board's, and so all's. */
static struct profile_value own_value(const struct profiles *profiles, const char *name, int id) {
	struct profile_value value = {NULL, LAYER_DEFAULT};
	bool is_keys = profiles->settings->entries[id].owner == OWNER_PLAYER_OR_BOARD;
	if (!look_up(profiles, same(name, profiles->first) ? OF_FIRST : name, id, &value) &&
	    is_keys) {
		look_up(profiles, OF_FILE, id, &value);
	}
	return value;
}

static bool is_shared(const struct settings *settings, int id) {
	return settings->entries[id].owner == OWNER_BOARD ||
	       settings->entries[id].layer == LAYER_COMMAND_LINE;
}

static struct profile_value value_of(const struct profiles *profiles, const char *name, int id) {
	return same(name, profiles->current) || is_shared(profiles->settings, id)
		       ? in_force(profiles->settings, id)
		       : own_value(profiles, name, id);
}

enum settings_layer profiles_layer(const struct profiles *profiles, const char *name, int id) {
	return value_of(profiles, name, id).layer;
}

const char *profiles_value(const struct profiles *profiles, const char *name, int id,
			   char value[SETTING_VALUE_SIZE]) {
	const char *own = value_of(profiles, name, id).text;
	struct text text = text_in(value, SETTING_VALUE_SIZE);
	if (own != NULL) {
		text_add(&text, "%s", own);
	} else {
		settings_add_default(profiles->settings, id, &text);
	}
	return value;
}

void profiles_handling(const struct profiles *profiles, const char *name, const struct game *game,
		       int32_t parameters[GAME_PARAMETERS_MAX]) {
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		if (game->parameters[i].personal) {
			int id = settings_option(profiles->settings, game, i);
			char value[SETTING_VALUE_SIZE];
			setting_parse(setting, profiles_value(profiles, name, id, value),
				      &parameters[i]);
		}
	}
}

static void note_layers(struct profiles *profiles, const char *name, uint32_t layers) {
	const struct settings *settings = profiles->settings;
	for (int id = 0; id < settings->count; id++) {
		const struct settings_entry *entry = &settings->entries[id];
		if (entry->owner != OWNER_BOARD && (layers & BIT(entry->layer)) != 0) {
			note(profiles, name, entry->name, in_force(settings, id), true);
		}
	}
}

void profiles_put_in_force(struct profiles *profiles, const char *name) {
	struct settings *settings = profiles->settings;
	if (same(name, profiles->current)) {
		return;
	}
	if (same(profiles->current, profiles->first)) {
		note_layers(profiles, OF_FIRST, BIT(LAYER_FILE) | BIT(LAYER_MENU));
	}
	TEXT_SET(profiles->current, "%s", name);
	for (int id = 0; id < settings->count; id++) {
		if (!is_shared(settings, id)) {
			struct profile_value value = own_value(profiles, profiles->current, id);
			settings_put(settings, id, value.layer, value.text);
		}
	}
	settings_put(settings, SETTING_NAME, LAYER_MENU, profiles->current);
}

/* The table saves a choice only as it puts it in force. */
static bool choose_as_first(struct profiles *profiles, int id, const char *value) {
	char current[NAME_SIZE];
	TEXT_SET(current, "%s", profiles->current);
	profiles_put_in_force(profiles, profiles->first);
	bool good = settings_choose(profiles->settings, profiles->scores->storage, id, value);
	profiles_put_in_force(profiles, current);
	return good;
}

bool profiles_choose(struct profiles *profiles, const char *name, int id, const char *value) {
	struct settings *settings = profiles->settings;
	const struct settings_entry *entry = &settings->entries[id];
	char tidy[SETTING_VALUE_SIZE];
	if (!settings_tidy(settings, id, value, tidy)) {
		return false;
	}
	if (id == SETTING_NAME) {
		profiles_rename(profiles, name, tidy);
		return true;
	}
	if (entry->owner == OWNER_BOARD) {
		return settings_choose(settings, profiles->scores->storage, id, tidy);
	}
	if (same(name, profiles->first)) {
		return choose_as_first(profiles, id, tidy);
	}
	struct profile_value chosen = {tidy, LAYER_MENU};
	bool good = profiles_find(profiles, name) != NULL
			    ? store(profiles, name, entry->name, tidy)
			    : note(profiles, name, entry->name, chosen, true);
	/* As for the first player, a choice ends the command line's say. */
	if (good && (same(name, profiles->current) || is_shared(settings, id))) {
		chosen = same(name, profiles->current) ? chosen
						       : own_value(profiles, profiles->current, id);
		settings_put(settings, id, chosen.layer, chosen.text);
	}
	return good;
}

void profiles_forget_guests(struct profiles *profiles) {
	int kept = 0;
	for (int i = 0; i < profiles->fact_count; i++) {
		const struct profile_fact *next = &profiles->facts[i];
		if (!next->passing || same(next->name, profiles->current) ||
		    same(next->name, OF_FIRST) || same(next->name, OF_FILE)) {
			profiles->facts[kept++] = *next;
		}
	}
	profiles->fact_count = kept;
}

/* Who is playing. */

static void store_playing(const struct profiles *profiles, const char *name) {
	char line[LINE_SIZE];
	TEXT_SET(line, PLAYING "%s", name);
	saved_put_line(profiles->scores->storage, &players_file, PLAYING, line);
}

void profiles_switch(struct profiles *profiles, const char *name) {
	profiles_put_in_force(profiles, name);
	profiles->picked = true;
	profiles_forget_guests(profiles);
	if (profiles_find(profiles, profiles->current) != NULL) {
		profiles_add(profiles, profiles->current);
		store_playing(profiles, profiles->current);
	}
}

bool profiles_seat(struct profiles *profiles, int seat, const char *name) {
	bool good = same(name, PROFILE_GUEST) || profiles_add(profiles, name);
	TEXT_SET(profiles->seats[seat], "%s", name);
	if (seat == 0) {
		profiles_put_in_force(profiles, name);
		profiles->picked = true;
	}
	return good;
}

const char *profiles_for_seat(const struct profiles *profiles, int seat) {
	const char *name = seat == 0 ? profiles->current : profiles->seats[seat];
	bool is_free = seat == 0 || !same(name, profiles->current);
	return is_free && profiles_find(profiles, name) != NULL ? name : NULL;
}

/* Renaming and removing. Their arguments are copied, since they may point into the list. */

/*
 * The settings outlast a first player who is removed. So that nobody inherits those by taking the
 * name, they become a guest's, or else those of the player who takes it.
 */
static void copy_to_first(struct profiles *profiles, const char *name) {
	const struct settings *settings = profiles->settings;
	for (int id = 0; id < settings->count; id++) {
		char values[2][SETTING_VALUE_SIZE];
		if (!is_shared(settings, id) &&
		    !same(profiles_value(profiles, name, id, values[0]),
			  profiles_value(profiles, profiles->first, id, values[1]))) {
			choose_as_first(profiles, id, values[0]);
		}
	}
}

void profiles_remove(struct profiles *profiles, const char *name) {
	const struct profile old = profiles_look(profiles, name);
	if (profiles->count == 1 || profiles_find(profiles, name) == NULL) {
		return;
	}
	if (same(old.name, profiles->current)) {
		profiles_switch(profiles, profiles->list[same(profiles->list[0].name, name)].name);
	}
	if (same(old.name, profiles->first)) {
		copy_to_first(profiles, "");
	}
	char start[LINE_SIZE];
	TEXT_SET(start, "%s: ", old.name);
	saved_put_line(profiles->scores->storage, &players_file, start, "");
	forget(profiles, old.name);
	store(profiles, old.name, "listed", "no");
	profiles_refresh(profiles);
}

static void move_facts(struct profiles *profiles, const char *from, const char *to) {
	char starts[2][LINE_SIZE];
	TEXT_SET(starts[0], "%s: ", from);
	TEXT_SET(starts[1], "%s: ", to);
	saved_rekey_lines(profiles->scores->storage, &players_file, starts[0], starts[1]);
	forget(profiles, to);
	for (int i = 0; i < profiles->fact_count; i++) {
		if (same(profiles->facts[i].name, from)) {
			TEXT_SET(profiles->facts[i].name, "%s", to);
		}
	}
	store(profiles, to, "listed", "yes");
}

static void rename_player(struct profiles *profiles, const struct profile *old, const char *to) {
	bool is_current = same(old->name, profiles->current);
	profiles_set_look(profiles, old);
	if (same(to, profiles->first)) {
		copy_to_first(profiles, old->name);
	}
	move_facts(profiles, old->name, to);
	if (same(old->name, profiles->first)) {
		choose_as_first(profiles, SETTING_NAME, to);
		TEXT_SET(profiles->first, "%s", to);
	}
	if (is_current) {
		TEXT_SET(profiles->current, "%s", to);
		settings_put(profiles->settings, SETTING_NAME, LAYER_MENU, to);
	}
	for (int seat = 0; seat < PROFILE_SEATS; seat++) {
		if (same(profiles->seats[seat], old->name)) {
			TEXT_SET(profiles->seats[seat], "%s", to);
		}
	}
	if (is_current && profiles->picked) {
		store_playing(profiles, to);
	}
}

void profiles_rename(struct profiles *profiles, const char *name, const char *new_name) {
	const struct profile old = profiles_look(profiles, name);
	const struct profile new = profiles_look(profiles, new_name);
	if (same(old.name, new.name)) {
		return;
	}
	if (profiles_find(profiles, old.name) == NULL || same(new.name, PROFILE_GUEST)) {
		/* A guest's games are many people's, so here someone else takes over. */
		profiles_add(profiles, new.name);
		if (same(old.name, profiles->current)) {
			profiles_switch(profiles, new.name);
		}
		return;
	}
	scores_rename(profiles->scores, old.name, new.name);
	if (profiles_find(profiles, new.name) != NULL && is_stored(profiles, new.name)) {
		if (same(old.name, profiles->current)) {
			profiles_switch(profiles, new.name);
		}
		profiles_remove(profiles, old.name);
	} else {
		rename_player(profiles, &old, new.name);
	}
	profiles_refresh(profiles);
}

/* Loading. */

/* A setting that this release does not have is passed over, and stays in the file. */
static void load_fact(struct profiles *profiles, char *line) {
	char name[NAME_SIZE];
	const char *written = strsep(&line, ":");
	if (line == NULL || !name_set(name, written) || same(name, PROFILE_GUEST)) {
		return;
	}
	const char *key = text_next_word(&line);
	char tidy[SETTING_VALUE_SIZE];
	int id = settings_find(profiles->settings, key);
	if (same(key, "face") || same(key, "colour") || same(key, "listed")) {
		note(profiles, name, key, (struct profile_value){line, LAYER_MENU}, false);
	} else if (id >= 0 && settings_tidy(profiles->settings, id, line, tidy)) {
		note(profiles, name, profiles->settings->entries[id].name,
		     (struct profile_value){tidy, LAYER_MENU}, false);
	}
}

static void load(struct profiles *profiles, char playing[NAME_SIZE]) {
	char buffer[STORAGE_SMALL_FILE_MAX];
	char *rest =
		saved_load_lines(profiles->scores->storage, &players_file, buffer, sizeof(buffer));
	for (char *line; (line = text_next_line(&rest)) != NULL;) {
		if (strncmp(line, PLAYING, strlen(PLAYING)) == 0) {
			name_set(playing, line + strlen(PLAYING));
		} else {
			load_fact(profiles, line);
		}
	}
}

void profiles_init(struct profiles *profiles, struct settings *settings, struct scores *scores) {
	profiles->settings = settings;
	profiles->scores = scores;
	note_layers(profiles, OF_FILE, BIT(LAYER_FILE));
	settings_load_choices(settings, scores->storage);
	TEXT_SET(profiles->first, "%s", settings_text(settings, SETTING_NAME));
	TEXT_SET(profiles->current, "%s", profiles->first);
	char playing[NAME_SIZE] = "";
	load(profiles, playing);
	profiles_refresh(profiles);
	if (settings->entries[SETTING_NAME].layer != LAYER_COMMAND_LINE) {
		profiles->picked = profiles_find(profiles, playing) != NULL;
		profiles_put_in_force(profiles,
				      profiles->picked ? playing : profiles->list[0].name);
	}
}
