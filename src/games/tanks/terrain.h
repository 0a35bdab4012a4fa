/* The picture of a maze: its floor, walls, water and bushes. */
#ifndef GAMES_TANKS_TERRAIN_H
#define GAMES_TANKS_TERRAIN_H

#include "maze.h"

#define TERRAIN_GRADES 3

/* From 0, by how much of the maze is steel. */
int terrain_grade(const struct maze *maze);
enum hue terrain_wall_hue(int grade);

/* All but the bushes, which go over the tanks. Each dot of the art is `scale` pixels. */
void terrain_draw(struct draw_list *list, const struct maze *maze, bool plain, struct point corner,
		  int scale);
void terrain_draw_bushes(struct draw_list *list, const struct maze *maze, struct point corner,
			 int scale);

/* The ground of the game's cover. */
void terrain_draw_cover(struct draw_list *list, int x, int y);

#endif
