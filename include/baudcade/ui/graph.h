/* The graph of a player's results in one table, in the order in which the games were played. */
#ifndef BAUDCADE_UI_GRAPH_H
#define BAUDCADE_UI_GRAPH_H

#include "baudcade/saves/progress.h"

/* Adds points, a time with so many decimals, or the percentage of matches won. */
void graph_add_figure(struct text *text, enum game_best kind, uint32_t figure, int decimals);

/* The plot with its axes and their labels, of all games or of the latest. */
void graph_draw(struct draw_list *list, struct area area, const struct progress_graph *graph,
		bool latest, enum hue hue);

#endif
