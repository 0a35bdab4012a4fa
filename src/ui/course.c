#include "baudcade/ui/course.h"

#include "art/course.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/ui/widgets.h"

#define LAMP_PITCH_MAX 20
#define TILES_ACROSS 10
#define TILE 30
#define TILE_ROW_HEIGHT 48
#define STAR_MS 250
#define RESULT_WIDTH 440
#define RESULT_SCALE 10

void course_read_lesson(const struct game *game, int pack, int index, struct mode_file *file) {
	mode_file_parse(file, game, game->course->packs[pack].lessons[index],
			&(struct config_problem){0});
}

void course_read_progress(const struct ui *ui, struct course_progress *progress) {
	const struct game *game = ui->selection.game;
	progress->course = game->course;
	for (int pack = 0; pack < game->course->pack_count; pack++) {
		for (int i = 0; i < game->course->packs[pack].count; i++) {
			struct mode_file file;
			struct match_config config;
			course_read_lesson(game, pack, i, &file);
			ui_file_config(ui, &file, &config);
			const struct score *best = ui_best_score(ui, &config);
			progress->marks[pack][i] = best != NULL ? MAX(best->stars, 1) : 0;
		}
	}
}

struct course_total course_add_up(const struct course_progress *progress, int pack) {
	struct course_total total = {0};
	for (int each = 0; each < progress->course->pack_count; each++) {
		int count = each == pack || pack == COURSE_ALL ? progress->course->packs[each].count
							       : 0;
		for (int i = 0; i < count; i++) {
			total.lessons++;
			total.solved += progress->marks[each][i] > 0;
			total.stars += progress->marks[each][i];
		}
	}
	return total;
}

int course_next_lesson(const struct course_progress *progress, int pack) {
	for (int i = 0; i < progress->course->packs[pack].count; i++) {
		if (progress->marks[pack][i] == 0) {
			return i;
		}
	}
	return 0;
}

int course_next_pack(const struct course_progress *progress) {
	for (int pack = 0; pack < progress->course->pack_count; pack++) {
		if (progress->marks[pack][course_next_lesson(progress, pack)] == 0) {
			return pack;
		}
	}
	return 0;
}

/* All up to the one after the furthest that is solved, so that a new lesson locks nothing. */
int course_count_open(const struct course_progress *progress, int pack) {
	const struct game_course *course = progress->course;
	int open = 1;
	int first = 0;
	for (int each = 0, number = 0; each < course->pack_count; each++) {
		first = each == pack ? number : first;
		for (int i = 0; i < course->packs[each].count; i++, number++) {
			open = progress->marks[each][i] > 0 ? number + 2 : open;
		}
	}
	int count = course->packs[pack].count;
	return course->in_order ? CLAMP(open - first, 0, count) : count;
}

static void draw_mark(struct draw_list *list, const struct course_progress *progress, int pack,
		      int index, struct area area) {
	int mark = progress->marks[pack][index];
	bool open = index < course_count_open(progress, pack);
	int size = area.right - area.left;
	if (mark > 0) {
		draw_cell(list, area.left, area.top, size,
			  mark == GAME_STARS ? HUE_YELLOW : HUE_GREEN, CELL_SOLID);
	} else {
		draw_frame(list, area.left, area.top, size, size, 2,
			   open ? COLOUR(HUE_BLUE, 5) : COLOUR_EDGE);
	}
}

void course_draw_lamps(struct draw_list *list, const struct course_progress *progress, int pack,
		       int current, struct area area) {
	int count = progress->course->packs[pack].count;
	int pitch = MIN((area.right - area.left) / count, LAMP_PITCH_MAX);
	int size = pitch * 3 / 4;
	for (int i = 0; i < count; i++) {
		draw_mark(list, progress, pack, i,
			  area_at(area.left + i * pitch, area.top, size, size));
	}
	draw_rect(list, area.left + current * pitch, area.top + size + 2, size, 3, COLOUR_ACCENT);
}

static void draw_tile(struct draw_list *list, const struct course_progress *progress, int pack,
		      int index, struct point at) {
	int mark = progress->marks[pack][index];
	bool open = index < course_count_open(progress, pack);
	draw_mark(list, progress, pack, index, area_at(at.x, at.y, TILE, TILE));
	if (open) {
		draw_text_at(list, at.x + TILE / 2, at.y + (TILE - FONT_HEIGHT) / 2, ALIGN_CENTRE,
			     mark > 0 ? COLOUR_BLACK : COLOUR_TEXT, "%d", index + 1);
	}
	bool was = draw_decorate(list, true);
	if (!open) {
		draw_sprite(list, at.x + 7, at.y + 7, 3, &padlock, HUE_GREY, 0);
	}
	for (int i = 0; i < GAME_STARS && open && progress->course->stars; i++) {
		draw_sprite(list, at.x + 10 * i, at.y + TILE + 3, 2, &small_star,
			    i < mark ? HUE_GOLD : HUE_NIGHT, 0);
	}
	draw_decorate(list, was);
}

void course_draw_tiles(struct draw_list *list, const struct course_progress *progress, int pack,
		       struct area area) {
	int count = progress->course->packs[pack].count;
	int pitch = (area.right - area.left) / TILES_ACROSS;
	int height = (count - 1) / TILES_ACROSS * TILE_ROW_HEIGHT + TILE +
		     (progress->course->stars ? 10 : 0);
	int left = (area.left + area.right - (MIN(count, TILES_ACROSS) - 1) * pitch - TILE) / 2;
	int top = (area.top + area.bottom - height) / 2;
	for (int i = 0; i < count; i++) {
		draw_tile(list, progress, pack, i,
			  (struct point){left + i % TILES_ACROSS * pitch,
					 top + i / TILES_ACROSS * TILE_ROW_HEIGHT});
	}
}

static struct point star_centre(struct point centre, int scale, int index) {
	return (struct point){centre.x + (index - 1) * (large_star.width + 2) * scale, centre.y};
}

void course_draw_stars(struct draw_list *list, struct point centre, int scale, int lit) {
	int half = large_star.width * scale / 2;
	for (int i = 0; i < GAME_STARS; i++) {
		struct point at = star_centre(centre, scale, i);
		draw_sprite(list, at.x - half, at.y - half, scale, &large_star,
			    i < lit ? HUE_GOLD : HUE_NIGHT, 0);
	}
}

void course_draw_result(struct draw_list *list, const struct match *match, struct point centre) {
	const int scale = 6;
	struct game_status status = match_status(match, match->config.viewer);
	if (status.stars == 0) {
		ui_heading(list, centre, RESULT_WIDTH, RESULT_SCALE,
			   status.reached_goal ? HUE_GREEN : HUE_GREY,
			   status.reached_goal ? "Solved" : "Not yet");
		return;
	}
	/* They light up one after another. */
	int age = ui_entrance(list, (GAME_STARS + 2) * STAR_MS);
	for (int i = 0; i < status.stars; i++) {
		effect_ring(list, star_centre(centre, scale, i), 60, HUE_YELLOW,
			    age - (i + 1) * STAR_MS, 2 * STAR_MS);
	}
	course_draw_stars(list, centre, scale, MIN(age / STAR_MS, status.stars));
}
