#include "baudcade/games/rivals.h"

#include <assert.h>
#include <string.h>

#include "art/rivals.h"

#define SCREEN_X 3
#define SCREEN_Y 6

static const struct rival rivals[GAME_RUNGS] = {
	{"BIT", "1", HUE_MINT},     {"NIBBLE", "1.5", HUE_GREEN},
	{"PARITY", "2", HUE_SKY},   {"STOP BIT", "2.5", HUE_RED},
	{"ECHO", "3", HUE_CYAN},    {"BUFFER", "3.5", HUE_ORANGE},
	{"MODEM", "4", HUE_ICE},    {"CHECKSUM", "4.5", HUE_YELLOW},
	{"DUPLEX", "5", HUE_BLUE},  {"CARRIER", "5.5", HUE_PURPLE},
	{"OVERRUN", "6", HUE_GOLD},
};

_Static_assert(ARRAY_LENGTH(rival_heads) == GAME_RUNGS, "each rival has a head");

const struct setting rival_levels = {"the level", .min = 1, .max = GAME_RUNGS, .in_halves = true};

const struct rival *rival_at(int rung) {
	assert(rung >= 1 && rung <= GAME_RUNGS);
	return &rivals[rung - 1];
}

int rival_named(const char *name) {
	bool by_level = strncmp(name, "BOT ", 4) == 0 || strncmp(name, "CPU ", 4) == 0;
	for (int rung = 1; rung <= GAME_RUNGS; rung++) {
		const char *word = by_level ? rival_at(rung)->level : rival_at(rung)->name;
		const char *start = by_level ? name + 4 : name;
		size_t length = strlen(word);
		if (strncmp(start, word, length) == 0 &&
		    start[length + strspn(start + length, " 0123456789")] == '\0') {
			return rung;
		}
	}
	return 0;
}

void rival_draw_face(struct draw_list *list, struct point corner, int scale, int rung,
		     enum mood mood) {
	enum hue hue = rival_at(rung)->hue;
	bool was = draw_decorate(list, true);
	draw_sprite(list, corner.x, corner.y, scale, &rival_heads[rung - 1],
		    mood == MOOD_OUT ? HUE_GREY : hue, 0);
	draw_sprite(list, corner.x + SCREEN_X * scale, corner.y + SCREEN_Y * scale, scale,
		    &rival_moods[mood], mood >= MOOD_HIT ? HUE_RED : hue, 0);
	draw_decorate(list, was);
}
