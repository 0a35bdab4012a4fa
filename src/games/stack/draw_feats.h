/* The spectacle round a well: the scene behind it, and what a clear or a defeat throws out. */
#ifndef GAMES_STACK_DRAW_FEATS_H
#define GAMES_STACK_DRAW_FEATS_H

#include "field.h"

#define FEATS_AWARD_MS 1400

/* The hue that suits a scene. Scenes count from 0, and go round. */
enum hue feats_hue_of_scene(uint32_t scene);
const struct backdrop *feats_backdrop_of_scene(uint32_t scene);

/*
 * The scene, but for a gap that the caller will fill. It wipes over the one before it after
 * a clear, and a perfect clear takes its place for a while.
 */
void feats_draw_scenery(const struct field *field, struct area gap, uint32_t scene,
			uint32_t before);

/* All that flies. Call it when the wells are protected, and before any text. */
void feats_draw_flying(const struct field *field);

/* The latest award, for as long as its name is up. Otherwise NULL. */
const struct last_award *feats_award(const struct field *field);

/* The name of the latest clear in at most 20 characters. */
void feats_add_name(const struct field *field, struct text *text);

/*
 * Its name and its points in large letters, in a box 200 pixels wide and 160 high, centred on x.
 * The plates are drawn before what flies, and the words on them after.
 */
enum award_layer {
	AWARD_PLATES,
	AWARD_WORDS,
};

void feats_draw_award(const struct field *field, int x, int y, enum award_layer layer);

/* The count of a combo, which grows with it up to `width` pixels wide, standing on y. */
void feats_draw_combo(const struct field *field, int x, int y, int width);

#endif
