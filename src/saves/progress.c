#include "baudcade/saves/progress.h"

#include <string.h>

#include "baudcade/games/rivals.h"
#include "baudcade/saves/history.h"

struct seat {
	char name[NAME_SIZE];
	enum seat_kind kind;
	enum match_result result;
	int64_t place;
	int64_t team;
	int64_t ms;
};

/* Returns how many there are. So far each has only its name and its kind. */
static int read_names(const char *entry, struct seat seats[MATCH_SEATS_MAX]) {
	char field[HISTORY_VALUE_SIZE];
	int count = 0;
	for (; count < MATCH_SEATS_MAX; count++) {
		struct seat *seat = &seats[count];
		if (HISTORY_FIELD(entry, history_seat_field(field, "player", count),
				  seat->name)[0] == '\0') {
			break;
		}
		text_make_printable(seat->name);
		seat->kind = (enum seat_kind)history_word(
			entry, history_seat_field(field, "seat", count), seat_kind_words);
	}
	return count;
}

static void read_outcome(const char *entry, int index, struct seat *seat) {
	char field[HISTORY_VALUE_SIZE];
	seat->result = (enum match_result)history_word(
		entry, history_seat_field(field, "result", index), scores_result_words);
	seat->place = history_number(entry, history_seat_field(field, "place", index));
	seat->team = history_number(entry, history_seat_field(field, "team", index));
	seat->ms = history_number(entry, history_seat_field(field, "ms", index));
}

static void count_game(struct progress_tally *tally, enum match_result result, int64_t ms) {
	tally->games++;
	tally->wins += result == RESULT_WIN;
	tally->losses += result == RESULT_LOSS;
	tally->draws += result == RESULT_DRAW;
	tally->ms += MIN(ms, UINT32_MAX);
}

/* Head to head. */

/* Among several, it is who finished ahead. A match may have been left before all were placed. */
static enum match_result result_against(const struct seat *own, const struct seat *other) {
	if (own->team != 0 && own->team == other->team) {
		return RESULT_NONE;
	}
	if (own->place > 0 && other->place > 0) {
		return own->place < other->place   ? RESULT_WIN
		       : own->place > other->place ? RESULT_LOSS
						   : RESULT_DRAW;
	}
	if (own->result != RESULT_NONE) {
		return own->result == RESULT_LOSS && other->result == RESULT_LOSS ? RESULT_NONE
										  : own->result;
	}
	return other->result == RESULT_LOSS ? RESULT_WIN : RESULT_NONE;
}

/* When the list is full, the one who was played least makes way. */
static void count_opponent(struct progress_summary *summary, const struct seat *other,
			   enum match_result result, int64_t ms) {
	struct progress_opponent opponent = {
		.rung = (uint8_t)(other->kind == SEAT_PERSON ? 0 : rival_named(other->name))};
	TEXT_SET(opponent.name, "%s",
		 opponent.rung > 0 ? rival_at(opponent.rung)->name : other->name);
	int i = 0;
	while (i < summary->opponent_count &&
	       (summary->opponents[i].rung != opponent.rung ||
		strcmp(summary->opponents[i].name, opponent.name) != 0)) {
		i++;
	}
	if (i < summary->opponent_count) {
		opponent = summary->opponents[i];
	} else {
		summary->opponent_count = MIN(summary->opponent_count + 1, PROGRESS_OPPONENTS_MAX);
		i = summary->opponent_count - 1;
	}
	count_game(&opponent.tally, result, ms);
	for (; i > 0 && summary->opponents[i - 1].tally.games < opponent.tally.games; i--) {
		summary->opponents[i] = summary->opponents[i - 1];
	}
	summary->opponents[i] = opponent;
}

/* Graphs. */

bool progress_beats(enum game_best kind, uint32_t figure, uint32_t other) {
	return kind == BEST_TIME ? figure < other : figure > other;
}

/* Brings it to the front. When all are in use, the one that was played longest ago makes way. */
static struct progress_graph *find_graph(struct progress *progress, const struct score *score) {
	struct progress_summary *summary = &progress->summary;
	int i = 0;
	while (i < summary->graph_count &&
	       (progress->graphs[summary->order[i]].kind != score->best ||
		strcmp(progress->graphs[summary->order[i]].table, score->table) != 0)) {
		i++;
	}
	bool is_new = i == summary->graph_count;
	if (is_new && i < PROGRESS_GRAPHS_MAX) {
		summary->order[summary->graph_count++] = (uint8_t)i;
	}
	i = MIN(i, PROGRESS_GRAPHS_MAX - 1);
	uint8_t index = summary->order[i];
	memmove(summary->order + 1, summary->order, (size_t)i);
	summary->order[0] = index;
	struct progress_graph *graph = &progress->graphs[index];
	if (is_new) {
		*graph = (struct progress_graph){.kind = score->best, .span = 1};
		TEXT_SET(graph->table, "%s", score->table);
	}
	return graph;
}

static void merge(enum game_best kind, struct progress_point *point,
		  const struct progress_point *later) {
	if (point->count == 0) {
		*point = *later;
		return;
	}
	point->sum += later->sum;
	point->count += later->count;
	point->best = progress_beats(kind, later->best, point->best) ? later->best : point->best;
}

static void halve(struct progress_graph *graph) {
	for (int i = 0; i < PROGRESS_POINTS; i++) {
		const struct progress_point point = graph->all[i];
		graph->all[i] = (struct progress_point){0};
		merge(graph->kind, &graph->all[i / 2], &point);
	}
	graph->span *= 2;
}

static void plot(struct progress *progress, const struct score *score, uint32_t figure) {
	struct progress_graph *graph = find_graph(progress, score);
	struct progress_point point = {figure, 1, figure};
	memcpy(point.day, score->day, sizeof(point.day));
	memcpy(graph->last_day, score->day, sizeof(graph->last_day));
	if (graph->count == 0 || progress_beats(graph->kind, figure, graph->best)) {
		progress->summary.records += graph->count > 0 && graph->kind != BEST_NONE;
		graph->best = figure;
	}
	if (graph->count == graph->span * PROGRESS_POINTS) {
		halve(graph);
	}
	merge(graph->kind, &graph->all[graph->count / graph->span], &point);
	graph->latest[graph->count++ % PROGRESS_POINTS] = point;
}

uint32_t progress_form(const struct progress_graph *graph, uint32_t back) {
	uint32_t end = graph->count - back;
	uint32_t count = MIN(end, PROGRESS_FORM);
	uint64_t sum = 0;
	for (uint32_t i = end - count; i < end; i++) {
		sum += graph->latest[i % PROGRESS_POINTS].sum;
	}
	return count > 0 ? (uint32_t)((sum + count / 2) / count) : 0;
}

int progress_points(const struct progress_graph *graph, bool latest,
		    struct progress_point points[PROGRESS_POINTS]) {
	uint32_t count = latest ? MIN(graph->count, PROGRESS_POINTS)
				: (graph->count + graph->span - 1) / graph->span;
	for (uint32_t i = 0; i < count; i++) {
		points[i] = latest ? graph->latest[(graph->count - count + i) % PROGRESS_POINTS]
				   : graph->all[i];
	}
	return (int)count;
}

/* One game. */

/* Practice is no measure, and each lesson is a table of its own. */
static bool is_for_a_graph(const char *entry, const struct game *game) {
	char value[HISTORY_VALUE_SIZE];
	int goal = game != NULL ? game_find_goal(game, HISTORY_FIELD(entry, "mode", value)) : -1;
	return game != NULL && (goal < 0 || game->goals[goal].kind == GOAL_PLAIN) &&
	       HISTORY_FIELD(entry, "practice", value)[0] == '\0';
}

static void count_own(struct progress *progress, const char *entry, const struct seat *own) {
	struct progress_summary *summary = &progress->summary;
	char name[HISTORY_VALUE_SIZE];
	const struct game *game = game_find(HISTORY_FIELD(entry, "game", name));
	struct score score;
	score_read(&score, entry);
	if (summary->total.games == 0) {
		memcpy(summary->first_day, score.day, sizeof(summary->first_day));
	}
	count_game(&summary->total, own->result, own->ms);
	if (game != NULL) {
		count_game(&summary->games[game_index(game)], own->result, own->ms);
	}
	if (!is_for_a_graph(entry, game)) {
		return;
	}
	if (score.best != BEST_NONE) {
		plot(progress, &score, score_is_a_time(&score) ? score.ms : score.points);
	} else if (own->result != RESULT_NONE) {
		plot(progress, &score,
		     own->result == RESULT_WIN    ? PROGRESS_WIN
		     : own->result == RESULT_DRAW ? PROGRESS_WIN / 2
						  : 0);
	}
}

void progress_take(void *context, const char *entry) {
	struct progress *progress = context;
	struct seat seats[MATCH_SEATS_MAX];
	int count = read_names(entry, seats);
	int own = 0;
	while (own < count && (seats[own].kind != SEAT_PERSON ||
			       strcmp(seats[own].name, progress->summary.name) != 0)) {
		own++;
	}
	if (own == count || !history_is(entry, "game")) {
		return;
	}
	for (int i = 0; i < count; i++) {
		read_outcome(entry, i, &seats[i]);
	}
	count_own(progress, entry, &seats[own]);
	for (int i = 0; i < count; i++) {
		enum match_result result = result_against(&seats[own], &seats[i]);
		if (i != own && result != RESULT_NONE) {
			count_opponent(&progress->summary, &seats[i], result, seats[own].ms);
		}
	}
}
