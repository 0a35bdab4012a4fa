/* What stands round a field of play: figures, names and win marks, and a seat's colour. */
#ifndef BAUDCADE_GAMES_HUD_H
#define BAUDCADE_GAMES_HUD_H

#include "baudcade/games/common.h"
#include "baudcade/gfx/effects.h"

#define HUD_BLAST_MS 630

/* Cyan and pink first, as on the screen where people take their seats. */
enum hue hud_seat_hue(int seat);

/* The same, but all of a team have the hue of its first seat. */
enum hue hud_team_hue(const struct game_scene *scene, int seat);

/* Of common_player(). Of two the viewer is cyan, and in a room each has the hue of their seat. */
enum hue hud_place_hue(const struct game_scene *scene, int place);

/* draw_sprite() by the sprite's middle. It must be square to be turned. */
void hud_sprite(struct draw_list *list, struct point centre, int scale, const struct sprite *sprite,
		enum hue hue, int quarter_turns);

/* A panel with a coloured tab for its label. */
void hud_card(struct draw_list *list, struct area area, enum hue hue, const char *label);

/* A card with a number, as large as fits. Effects keep out of it. */
void hud_figure(struct draw_list *list, struct area area, enum hue hue, const char *label,
		int digits, uint32_t number);

/* The rounds that a player has won, in at most 100x18 pixels. Nothing outside a series. */
void hud_wins(struct draw_list *list, const struct game_scene *scene,
	      const struct game_player *player, struct point centre);

/* A fireball, 24 dots wide, and debris of the hue. Draw it before what must stay in sight. */
void hud_blast(struct draw_list *list, struct point centre, int scale, enum hue hue, int age);

#endif
