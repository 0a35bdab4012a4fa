/* The pixel art of Dodge, drawn at DODGE_ART_SCALE pixels to a dot. */
#ifndef GAMES_DODGE_ART_H
#define GAMES_DODGE_ART_H

#include "baudcade/gfx/draw.h"

#define DODGE_ART_SCALE 2
#define DODGE_CAR_DOTS_LONG 21
#define DODGE_OBSTACLE_DOTS_LONG 12
#define DODGE_OBSTACLE_KINDS 3
#define DODGE_PLANT_KINDS 2

extern const struct sprite dodge_art_car;
extern const struct sprite dodge_art_obstacles[DODGE_OBSTACLE_KINDS];
extern const struct sprite dodge_art_plants[DODGE_PLANT_KINDS];

#endif
