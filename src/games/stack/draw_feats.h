/* The spectacle round a well: the scene behind it, and what a clear or a defeat throws out. */
#ifndef GAMES_STACK_DRAW_FEATS_H
#define GAMES_STACK_DRAW_FEATS_H

#include "field.h"

#define FEATS_AWARD_MS 1400

/* The hue that suits a scene. Scenes count from 0, and go round. */
enum hue feats_hue_of_scene(uint32_t scene);

/* The scene, which wipes over the one before it after a clear. A perfect clear takes its place. */
void feats_draw_scenery(const struct field *field, uint32_t scene, uint32_t before);

/* All that flies. Call it when the wells are protected, and before any text. */
void feats_draw_flying(const struct field *field);

/* The latest award, for as long as its name is up. Otherwise NULL. */
const struct last_award *feats_award(const struct field *field);

/* The name of the latest clear in at most 20 characters. */
void feats_add_name(const struct field *field, struct text *text);

/* Its name and its points in large letters, in a box 200 pixels wide and 140 high, centred on x. */
void feats_draw_award(const struct field *field, int x, int y);

/* The count of a combo, which grows with it up to `width` pixels wide, standing on y. */
void feats_draw_combo(const struct field *field, int x, int y, int width);

#endif
