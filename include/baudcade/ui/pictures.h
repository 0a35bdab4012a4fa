/* The pictures that screens share, from art/pictures.txt, and the medals. */
#ifndef BAUDCADE_UI_PICTURES_H
#define BAUDCADE_UI_PICTURES_H

#include "baudcade/saves/leaderboard.h"

#define PICTURE_DOTS 16
#define PICTURE_CONSOLE_WIDTH 120

enum medal {
	MEDAL_NONE,
	MEDAL_BRONZE,
	MEDAL_SILVER,
	MEDAL_GOLD,
};

/* What a goal's result has earned: its points, or its milliseconds if the table counts time. */
enum medal medal_earned(const struct game_goal *goal, uint32_t result);
/* Likewise for an entry in a mode's table. The computer wins none. */
enum medal medal_of_score(const struct game *game, int mode, int rules, const struct score *score);
const char *medal_name(enum medal medal);

/* One that is not won yet is a dark outline. */
void pictures_draw_medal(struct draw_list *list, struct point centre, int scale, enum medal medal);
void pictures_draw_pip(struct draw_list *list, int column, int row, enum medal medal);

/* By the name of a mode, if it has one; or "learn", "trophy", "person" or "pad". */
bool pictures_has(const char *name);
void pictures_draw(struct draw_list *list, struct point centre, int scale, const char *name,
		   enum hue hue);

enum face {
	FACE_NONE,
	FACE_WAITING,
	FACE_READY,
	FACE_AWAY,
};

/* A console with a face on its screen. Returns the middle of that. */
struct point pictures_draw_console(struct draw_list *list, struct point corner, enum hue hue,
				   enum face face);

#endif
