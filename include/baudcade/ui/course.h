/*
 * How far the current player is through the selected game's course, and its marks on the screen.
 * Progress is not stored as such: a lesson is solved if the player has a result in its table.
 */
#ifndef BAUDCADE_UI_COURSE_H
#define BAUDCADE_UI_COURSE_H

#include "baudcade/ui/ui.h"

struct course_progress {
	const struct game_course *course;
	/* 0 until it is solved, and then its stars; or 1 in a course without them. */
	uint8_t marks[GAME_PACKS_MAX][GAME_PACK_LESSONS_MAX];
};

struct course_total {
	int lessons, solved, stars;
};

void course_read_lesson(const struct game *game, int pack, int index, struct mode_file *file);

void course_read_progress(const struct ui *ui, struct course_progress *progress);

/* Of one pack, or with COURSE_ALL of all. */
#define COURSE_ALL (-1)
struct course_total course_add_up(const struct course_progress *progress, int pack);

/* The lesson or pack to go on with, which is the first if all are solved. */
int course_next_lesson(const struct course_progress *progress, int pack);
int course_next_pack(const struct course_progress *progress);

/* How many of a pack's lessons, from its first, may be played. */
int course_count_open(const struct course_progress *progress, int pack);

/* A pack's lessons as a row of lamps; and as numbered tiles, ten to a row, with their stars. */
void course_draw_lamps(struct draw_list *list, const struct course_progress *progress, int pack,
		       int current, struct area area);
void course_draw_tiles(struct draw_list *list, const struct course_progress *progress, int pack,
		       struct area area);

/* GAME_STARS in a row, of which so many are lit. */
void course_draw_stars(struct draw_list *list, struct point centre, int scale, int lit);

/* How a puzzle ended, as the largest thing on the results. */
void course_draw_result(struct draw_list *list, const struct match *match, struct point centre);

#endif
