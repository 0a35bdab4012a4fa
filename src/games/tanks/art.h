/* The pixel art of Tanks. Each sprite is one tile, TANKS_ART_SIZE dots a side. */
#ifndef GAMES_TANKS_ART_H
#define GAMES_TANKS_ART_H

#include "baudcade/gfx/draw.h"

#define TANKS_ART_SIZE 16
#define TANKS_ART_FRAMES 2

/* It faces up. The frames differ in the tracks. */
extern const struct sprite tanks_art_tank[TANKS_ART_FRAMES];
extern const struct sprite tanks_art_wreck;
extern const struct sprite tanks_art_wall;

#endif
