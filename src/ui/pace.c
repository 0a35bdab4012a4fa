#include "baudcade/ui/pace.h"

#include "baudcade/games/hud.h"

#define FIRST_INTERVAL_MS 250
#define GRID_LINES 4

static int count_lines(const struct match *match) {
	return match->config.seat_count <= PACE_LINES ? match->config.seat_count : 1;
}

/* The viewer's line is the first. */
static int seat_of(const struct match *match, int line) {
	return (match->config.viewer + line) % match->config.seat_count;
}

static uint32_t score_of(const struct match *match, int line) {
	return match_status(match, seat_of(match, line)).score;
}

/* In a crowd, the lines go on after the viewer is out. */
static int64_t time_played(const struct match *match) {
	int64_t played = 0;
	for (int line = 0; line < count_lines(match); line++) {
		played = MAX(played, match_duration(match, seat_of(match, line)));
	}
	return played;
}

static void halve(struct pace *pace) {
	pace->count /= 2;
	pace->interval *= 2;
	for (int line = 0; line < PACE_LINES; line++) {
		for (size_t i = 0; i < PACE_SAMPLES / 2; i++) {
			pace->scores[line][i] = pace->scores[line][2 * i];
		}
	}
}

void pace_follow(struct pace *pace, const struct match *match) {
	int64_t played = time_played(match);
	if (played < FIRST_INTERVAL_MS || pace->count == 0) {
		*pace = (struct pace){1, FIRST_INTERVAL_MS};
	}
	pace->count = (int)MIN(pace->count, played / pace->interval + 1);
	while (pace->count * pace->interval <= played) {
		if (pace->count == PACE_SAMPLES) {
			halve(pace);
		}
		for (int line = 0; line < count_lines(match); line++) {
			pace->scores[line][pace->count] = score_of(match, line);
		}
		pace->count++;
	}
}

void pace_draw(const struct pace *pace, const struct runner *runner, struct draw_list *list,
	       struct area area) {
	const struct match *match = &runner->match;
	struct game_scene scene;
	runner_scene(runner, &scene);
	int width = area.right - area.left;
	int height = area.bottom - area.top;
	uint32_t most = 1;
	for (int line = 0; line < count_lines(match); line++) {
		most = MAX(most, score_of(match, line));
	}
	for (int i = 0; i <= GRID_LINES; i++) {
		draw_rect(list, area.left, area.top + i * height / GRID_LINES, width, 1,
			  COLOUR(HUE_NIGHT, 4));
	}
	for (int line = 0; line < count_lines(match); line++) {
		enum hue hue = count_lines(match) > 2 ? hud_team_hue(&scene, seat_of(match, line))
						      : hud_seat_hue(line);
		struct point from = {area.left, area.bottom};
		for (int i = 1; i <= pace->count; i++) {
			uint32_t score = i < pace->count ? MIN(pace->scores[line][i], most)
							 : score_of(match, line);
			struct point to = {area.left + i * width / pace->count,
					   area.bottom - (int)((int64_t)score * height / most)};
			if (line == 0 && count_lines(match) <= 2) {
				draw_dither(list,
					    (struct area){from.x, (from.y + to.y) / 2, to.x,
							  area.bottom},
					    COLOUR(hue, 2), DITHER_SOLID / 2);
			}
			draw_segment(list, from, to, 2, COLOUR(hue, 5));
			from = to;
		}
	}
}
