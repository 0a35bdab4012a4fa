/*
 * The people who play at this board. A player is a name, with a face, a colour and personal
 * settings; the history holds their records under that name. Any other name is a guest, who has the
 * defaults. Keep hold of a player by name: the list changes as players come and go.
 *
 * The settings table always shows the current player's name, handling and keys. The first player
 * is console.name, whose values come from the settings file and the choices like any other setting.
 * The rest keep theirs in the file `players`, over the defaults.
 */
#ifndef BAUDCADE_SAVES_PROFILES_H
#define BAUDCADE_SAVES_PROFILES_H

#include "baudcade/base/keys.h"
#include "baudcade/saves/scores.h"
#include "baudcade/saves/settings.h"

#define PROFILES_MAX 32
#define PROFILE_FACTS_MAX 1536
#define PROFILE_SEATS GAME_SEATS_HERE_MAX
#define PROFILE_GUEST "GUEST"

/* Indexed by a profile's face and by its hue less HUE_RED, then NULL. */
extern const char *const profile_faces[];
extern const char *const profile_colours[];
#define PROFILE_FACES 12
#define PROFILE_COLOURS (HUE_COUNT - HUE_RED)
#define PROFILE_NO_FACE PROFILE_FACES /* a nameless guest's */

struct profile {
	char name[NAME_SIZE];
	uint8_t face;
	uint8_t hue;
};

/* One thing that is known of a player, which is a line of the file unless it is `passing`. */
struct profile_fact {
	char name[NAME_SIZE];
	char key[SETTING_NAME_SIZE];
	char value[KEYS_TEXT_SIZE];
	uint8_t layer; /* enum settings_layer */
	bool passing;
};

struct profiles {
	struct settings *settings;
	struct scores *scores;
	char first[NAME_SIZE];
	char current[NAME_SIZE];
	bool picked; /* someone has said who is playing */
	char seats[PROFILE_SEATS][NAME_SIZE];
	int count;
	struct profile list[PROFILES_MAX]; /* the first player, and then by name */
	int fact_count;
	struct profile_fact facts[PROFILE_FACTS_MAX]; /* those past the count are never touched */
};

/* Takes zeroed memory. It brings in the menus' choices too, as settings_load_choices() does. */
void profiles_init(struct profiles *profiles, struct settings *settings, struct scores *scores);

/* Lists those too whose names have come into the scores meanwhile. */
void profiles_refresh(struct profiles *profiles);

/* Names here are as name_set() leaves them. This returns NULL for a guest. */
const struct profile *profiles_find(const struct profiles *profiles, const char *name);

/* How any name is shown. One who is no player has a face too, unless it is GUEST or PLAYER 2. */
struct profile profiles_look(const struct profiles *profiles, const char *name);

/* A face and a colour as one byte for a lobby. A guest's is 0, and any that is unknown reads so. */
uint8_t profile_pack(struct profile look);
struct profile profile_unpack(uint8_t packed);

/* The player after or before this one. NULL, for a guest, comes between the last and the first. */
const char *profiles_step(const struct profiles *profiles, const char *name, int direction);

/* Does nothing if there is such a player. Returns false if there is no room, or it is "GUEST". */
bool profiles_add(struct profiles *profiles, const char *name);

/* Who plays alone, and in lobbies, from now on. A player is remembered for the next start. */
void profiles_switch(struct profiles *profiles, const char *name);

/* Makes someone the current player for a while, and saves nothing. */
void profiles_put_in_force(struct profiles *profiles, const char *name);

/* Adds a player as --player does: for this seat, and for this run only. */
bool profiles_seat(struct profiles *profiles, int seat, const char *name);

/* Whom to offer a seat to: the current player, then those of --player. NULL is a guest. */
const char *profiles_for_seat(const struct profiles *profiles, int seat);

/* Stores the face and the colour of the player of that name. */
void profiles_set_look(struct profiles *profiles, const struct profile *look);

/* The games follow. If the new name is a player's already, the two become one. */
void profiles_rename(struct profiles *profiles, const char *name, const char *new_name);

/* The games stay in the history. The last player cannot be removed. */
void profiles_remove(struct profiles *profiles, const char *name);

/* A setting's value for anyone, and where that came from. */
const char *profiles_value(const struct profiles *profiles, const char *name, int id,
			   char value[SETTING_VALUE_SIZE]);
enum settings_layer profiles_layer(const struct profiles *profiles, const char *name, int id);

/* Sets the personal ones of a game's parameters to anyone's own, for match_config_add_seat(). */
void profiles_handling(const struct profiles *profiles, const char *name, const struct game *game,
		       int32_t parameters[GAME_PARAMETERS_MAX]);

/* As settings_choose(), for anyone. A guest's choices last until profiles_forget_guests(). */
bool profiles_choose(struct profiles *profiles, const char *name, int id, const char *value);

/* All but the current player, if that is a guest. */
void profiles_forget_guests(struct profiles *profiles);

#endif
