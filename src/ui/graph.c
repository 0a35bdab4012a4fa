#include "baudcade/ui/graph.h"

#include <inttypes.h>

#define LINES 4 /* of the grid, above the lowest */
#define LABEL_WIDTH 64
#define LABEL_HEIGHT 40
#define KEY_HEIGHT 30
#define INSET 10
#define DOT 6

struct plot {
	struct area area;
	enum game_best kind;
	int64_t low, step; /* the grid's lowest line, and the distance to the next */
	bool is_whole;     /* it starts at the first game */
	int count;
	struct progress_point points[PROGRESS_POINTS];
};

void graph_add_figure(struct text *text, enum game_best kind, uint32_t figure, int decimals) {
	if (score_is_a_time(&(struct score){.best = kind})) {
		text_add_time(text, figure, decimals);
	} else {
		text_add(text, "%" PRIu32 "%s", figure, kind == BEST_NONE ? "%" : "");
	}
}

static uint32_t mean(const struct progress_point *point) {
	return (uint32_t)(point->sum / MAX(point->count, 1));
}

/* The next round number: of points, 1, 2 or 5 and zeros; of a time, what a clock would mark. */
static int64_t next_step(enum game_best kind, int64_t step) {
	static const int seconds[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600};
	if (kind != BEST_SCORE) {
		for (size_t i = 0; i < ARRAY_LENGTH(seconds); i++) {
			if (seconds[i] * INT64_C(1000) > step) {
				return seconds[i] * INT64_C(1000);
			}
		}
		return 2 * step;
	}
	int64_t lead = step;
	while (lead >= 10) {
		lead /= 10;
	}
	return lead == 2 ? step / 2 * 5 : MAX(2 * step, 1);
}

static void choose_scale(struct plot *plot) {
	if (plot->kind == BEST_NONE) {
		plot->step = PROGRESS_WIN / LINES;
		return;
	}
	int64_t low = UINT32_MAX;
	int64_t high = 0;
	for (int i = 0; i < plot->count; i++) {
		low = MIN(low, MIN(mean(&plot->points[i]), plot->points[i].best));
		high = MAX(high, MAX(mean(&plot->points[i]), plot->points[i].best));
	}
	do {
		plot->step = next_step(plot->kind, plot->step);
		plot->low = low / plot->step * plot->step;
	} while (plot->low + LINES * plot->step < high);
}

static struct point place(const struct plot *plot, int index, int64_t figure) {
	int width = plot->area.right - plot->area.left - 2 * INSET;
	int height = plot->area.bottom - plot->area.top;
	int x = plot->count > 1 ? index * width / (plot->count - 1) : width / 2;
	int y = (int)((figure - plot->low) * height / (LINES * plot->step));
	return (struct point){(plot->area.left + INSET + x) & ~1, (plot->area.bottom - y) & ~1};
}

static void draw_grid(struct draw_list *list, const struct plot *plot) {
	for (int line = 0; line <= LINES; line++) {
		int64_t figure = plot->low + line * plot->step;
		int y = place(plot, 0, figure).y;
		char label[16];
		struct text text = TEXT_IN(label);
		if (plot->kind == BEST_SCORE && plot->step >= 10000) {
			text_add(&text, "%" PRId64 "%s", figure / 1000, figure > 0 ? "K" : "");
		} else {
			graph_add_figure(&text, plot->kind, (uint32_t)figure, 0);
		}
		draw_rect(list, plot->area.left, y, plot->area.right - plot->area.left, 1,
			  COLOUR_EDGE);
		draw_small(list, plot->area.left - 6, y - SMALL_FONT_HEIGHT / 2, ALIGN_RIGHT,
			   COLOUR_DIM, "%s", label);
	}
}

/* A game that was played with no clock has only its number. */
static void draw_end(struct draw_list *list, const struct plot *plot, enum align align,
		     uint32_t number, const char *day) {
	int x = align == ALIGN_LEFT ? plot->area.left : plot->area.right;
	draw_small(list, x, plot->area.bottom + 8, align, COLOUR_TEXT, "Game %" PRIu32, number);
	draw_small(list, x, plot->area.bottom + 28, align, COLOUR_DIM, "%s", day);
}

/* Over enough points, back from this one, to hold PROGRESS_FORM games. */
static uint32_t trend_at(const struct plot *plot, int index) {
	struct progress_point sum = {0};
	for (int i = index; i >= 0 && sum.count < PROGRESS_FORM; i--) {
		sum.sum += plot->points[i].sum;
		sum.count += plot->points[i].count;
	}
	return mean(&sum);
}

static void draw_trend(struct draw_list *list, const struct plot *plot, enum hue hue) {
	for (int i = plot->is_whole ? 1 : PROGRESS_FORM; i < plot->count; i++) {
		draw_segment(list, place(plot, i - 1, trend_at(plot, i - 1)),
			     place(plot, i, trend_at(plot, i)), 4, COLOUR(hue, 5));
	}
}

static void draw_dot(struct draw_list *list, struct point at, int size, uint8_t colour) {
	draw_rect(list, at.x - size / 2, at.y - size / 2, size, size, colour);
}

/* Each point, and in gold each game that was the best so far of those in view. */
static void draw_points(struct draw_list *list, const struct plot *plot) {
	uint32_t best = 0;
	for (int i = 0; i < plot->count; i++) {
		const struct progress_point *point = &plot->points[i];
		bool is_best = plot->kind != BEST_NONE &&
			       (i == 0 || progress_beats(plot->kind, point->best, best));
		draw_dot(list, place(plot, i, mean(point)), DOT - 2, COLOUR_TEXT);
		if (is_best) {
			best = point->best;
			draw_dot(list, place(plot, i, best), DOT + 4, COLOUR_BLACK);
			draw_dot(list, place(plot, i, best), DOT, COLOUR_ACCENT);
		}
	}
}

static void draw_key(struct draw_list *list, struct point at, const struct plot *plot,
		     enum hue hue) {
	char each[24] = "Game";
	if (plot->points[0].count > 1) {
		TEXT_SET(each, "%" PRIu32 " games", plot->points[0].count);
	}
	int y = at.y + SMALL_FONT_HEIGHT / 2 - 1;
	draw_rect(list, at.x, y - 2, 12, 4, COLOUR(hue, 5));
	draw_small(list, at.x + 20, at.y, ALIGN_LEFT, COLOUR_DIM, "Average");
	draw_dot(list, (struct point){at.x + 106, y}, DOT - 2, COLOUR_TEXT);
	draw_small(list, at.x + 120, at.y, ALIGN_LEFT, COLOUR_DIM, "%s", each);
	if (plot->kind != BEST_NONE) {
		draw_dot(list, (struct point){at.x + 236, y}, DOT, COLOUR_ACCENT);
		draw_small(list, at.x + 250, at.y, ALIGN_LEFT, COLOUR_DIM,
			   plot->is_whole ? "Best yet" : "Best here");
	}
}

void graph_draw(struct draw_list *list, struct area area, const struct progress_graph *graph,
		bool latest, enum hue hue) {
	struct plot plot = {{area.left + LABEL_WIDTH, area.top + KEY_HEIGHT, area.right,
			     area.bottom - LABEL_HEIGHT},
			    graph->kind};
	plot.count = progress_points(graph, latest, plot.points);
	plot.is_whole = !latest || graph->count <= PROGRESS_POINTS;
	choose_scale(&plot);
	draw_grid(list, &plot);
	draw_key(list, (struct point){plot.area.left, area.top + 4}, &plot, hue);
	if (plot.count > 1) {
		draw_end(list, &plot, ALIGN_LEFT,
			 latest ? graph->count + 1 - (uint32_t)plot.count : 1, plot.points[0].day);
	}
	draw_end(list, &plot, ALIGN_RIGHT, graph->count, graph->last_day);
	draw_trend(list, &plot, hue);
	draw_points(list, &plot);
}
