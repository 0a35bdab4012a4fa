#include "baudcade/ui/progress_screen.h"

#include <inttypes.h>

#include "baudcade/games/rivals.h"
#include "baudcade/ui/graph.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/table.h"
#include "baudcade/ui/widgets.h"

#define TABS_ROW 4
#define TAB_COLUMNS 15
#define TOP_ROW 6
#define ROWS 16
#define SIDE_LEFT 454
#define SIDE_RIGHT 620
#define SIDE_MIDDLE ((SIDE_LEFT + SIDE_RIGHT) / 2)
#define AWARDS_MAX 64
#define AWARDS_ACROSS 2
#define AWARDS_DOWN 5
#define OPPONENTS_SHOWN 7
#define BAR_LEFT 210
#define BAR_WIDTH 170

enum tab {
	TAB_TOTALS,
	TAB_GRAPHS,
	TAB_MEDALS,
	TAB_OPPONENTS,
	TABS
};

/* A mode that has medals, and the player's best in it under any rules. */
struct award {
	const struct game *game;
	int mode;
	enum medal medal;
	enum game_best kind; /* BEST_NONE if it has not been played */
	uint32_t best;
	int rules; /* of that best, or the default */
};

struct progress_state {
	struct profile look;
	bool loading, failed;
	enum tab tab;
	bool latest; /* the graph shows only the latest games */
	int award_count;
	struct award awards[AWARDS_MAX];
	struct progress_summary summary;
	struct progress_graph graph; /* under the cursor. The rest stay with the storage */
};

static const struct screen progress_screen;
static const struct ui_box whole = {3, TOP_ROW, SCREEN_COLUMNS - 6, ROWS};

static struct progress_state *state_of(const struct ui *ui) {
	return screen_state(ui, &progress_screen);
}

/* Getting the figures. */

static const char *file_name(const struct ui *ui, char name[STORAGE_NAME_SIZE]) {
	text_set(name, STORAGE_NAME_SIZE, STORAGE_PROGRESS "%s", state_of(ui)->look.name);
	return name;
}

static void read_part(struct ui *ui, size_t offset, void *part, size_t size) {
	const struct storage *storage = ui->storage;
	char name[STORAGE_NAME_SIZE];
	state_of(ui)->failed |=
		storage->open(storage->context, file_name(ui, name)) != STORAGE_OPEN;
	if (!state_of(ui)->failed) {
		storage->seek(storage->context, (int64_t)offset);
		storage->read(storage->context, part, size);
	}
}

static void read_graph(struct ui *ui) {
	struct progress_state *state = state_of(ui);
	size_t index = state->summary.order[screen_cursor(ui)];
	read_part(ui, offsetof(struct progress, graphs) + index * sizeof(state->graph),
		  &state->graph, sizeof(state->graph));
}

static struct award find_award(const struct ui *ui, const struct game *game, int mode) {
	struct award award = {game, mode, .rules = game->rules != NULL ? game->rules->initial : 0};
	int count = game->rules != NULL ? (int)setting_count_choices(game->rules) : 1;
	for (int rules = 0; rules < count; rules++) {
		char table[SCORES_TABLE_SIZE];
		scores_table_name(game, mode, rules, table);
		const struct score *best =
			leaderboard_own_best(&ui->scores->board, table, state_of(ui)->look.name);
		uint32_t figure = best == NULL            ? 0
				  : score_is_a_time(best) ? best->ms
							  : best->points;
		enum medal medal =
			best != NULL ? medal_of_score(game, mode, rules, best) : MEDAL_NONE;
		if (best != NULL &&
		    (award.kind == BEST_NONE || medal > award.medal ||
		     (medal == award.medal && progress_beats(best->best, figure, award.best)))) {
			award = (struct award){game, mode, medal, best->best, figure, rules};
		}
	}
	return award;
}

static void list_awards(struct ui *ui) {
	struct progress_state *state = state_of(ui);
	for (const struct game *const *game = games; *game != NULL; game++) {
		for (int i = 0; i < game_mode_count(*game) && state->award_count < AWARDS_MAX;
		     i++) {
			struct game_mode mode = game_mode(*game, i);
			if (mode.best != BEST_NONE &&
			    game_medals(*game, 0, mode.goal).medals[0] != 0) {
				state->awards[state->award_count++] = find_award(ui, *game, i);
			}
		}
	}
}

static int64_t tick_progress(struct ui *ui) {
	struct progress_state *state = state_of(ui);
	if (state->loading && !ui->storage->is_loading(ui->storage->context)) {
		state->loading = false;
		read_part(ui, offsetof(struct progress, summary), &state->summary,
			  sizeof(state->summary));
		read_graph(ui);
		list_awards(ui);
	}
	return TIME_NEVER;
}

static void leave_progress(struct ui *ui) {
	ui->storage->load(ui->storage->context, "");
}

/* Up and Down go through the graphs, or scroll. */
static int count_stops(const struct progress_state *state) {
	int award_rows = (state->award_count + AWARDS_ACROSS - 1) / AWARDS_ACROSS;
	const int stops[TABS] = {
		[TAB_GRAPHS] = state->summary.graph_count,
		[TAB_MEDALS] = award_rows - AWARDS_DOWN + 1,
		[TAB_OPPONENTS] = state->summary.opponent_count - OPPONENTS_SHOWN + 1,
	};
	return MAX(stops[state->tab], 1);
}

static bool can_zoom(const struct progress_state *state) {
	return state->tab == TAB_GRAPHS && state->graph.count > PROGRESS_POINTS;
}

static bool control_progress(struct ui *ui, const struct control *control) {
	struct progress_state *state = state_of(ui);
	enum menu_key key = control->key;
	int stops = count_stops(state);
	if (key == MENU_LEFT || key == MENU_RIGHT) {
		state->tab = (state->tab + (key == MENU_LEFT ? TABS - 1 : 1)) % TABS;
		screen_set_cursor(ui, 0);
	} else if ((key == MENU_UP || key == MENU_DOWN) && stops > 1) {
		screen_set_cursor(ui,
				  (screen_cursor(ui) + (key == MENU_UP ? stops - 1 : 1)) % stops);
	} else if (key == MENU_CONFIRM && can_zoom(state)) {
		state->latest = !state->latest;
	} else {
		return false;
	}
	if (state->tab == TAB_GRAPHS && !state->loading) {
		read_graph(ui);
	}
	ui_sound(ui, SOUND_MOVE);
	return true;
}

/* Drawing. */

static void draw_nothing(struct draw_list *list, const char *why) {
	ui_panel(list, whole, COLOUR_EDGE);
	draw_text(list, SCREEN_COLUMNS / 2, TOP_ROW + ROWS / 2 - 1, ALIGN_CENTRE, COLOUR_DIM, "%s",
		  why);
}

static void draw_heading(struct draw_list *list, int column, int row, enum align align,
			 const char *heading) {
	draw_small(list, column * FONT_WIDTH, row * FONT_HEIGHT + 5, align, COLOUR(HUE_CYAN, 5),
		   "%s", heading);
}

/* A large figure, under what it is. */
static void draw_figure(struct draw_list *list, struct point top, int width, int scale,
			enum hue hue, const char *label, const char *figure) {
	draw_small(list, top.x, top.y, ALIGN_CENTRE, COLOUR_DIM, "%s", label);
	ui_heading(list, (struct point){top.x, top.y + 20 + scale * BANNER_DOTS_HIGH / 2}, width,
		   scale, hue, figure);
}

static const char *duration(char words[16], int64_t ms) {
	int64_t minutes = (ms + 30000) / 60000;
	if (minutes < 60) {
		text_set(words, 16, "%" PRId64 "m", minutes);
	} else if (minutes < INT64_C(100) * 60) {
		text_set(words, 16, "%" PRId64 "h %02d", minutes / 60, (int)(minutes % 60));
	} else {
		text_set(words, 16, "%" PRId64 "h", minutes / 60);
	}
	return words;
}

static void draw_game_totals(const struct ui *ui, struct draw_list *list, int index, int row) {
	const struct progress_tally *tally = &state_of(ui)->summary.games[index];
	uint32_t beaten =
		leaderboard_beaten(&ui->scores->board, games[index], state_of(ui)->look.name);
	uint8_t colour = tally->games > 0 ? COLOUR_TEXT : COLOUR_DIM;
	char time[16];
	draw_text(list, 4, row, ALIGN_LEFT, COLOUR(games[index]->hue, 6), "%s",
		  games[index]->title);
	draw_text(list, 19, row, ALIGN_RIGHT, colour, "%" PRIu32, tally->games);
	draw_text(list, 28, row, ALIGN_RIGHT, colour, "%s", duration(time, tally->ms));
	draw_text(list, 35, row, ALIGN_RIGHT, colour, "%" PRIu32, tally->wins);
	draw_text(list, 42, row, ALIGN_RIGHT, colour, "%" PRIu32, tally->losses);
	if (beaten == 0) {
		draw_text(list, 46, row, ALIGN_LEFT, COLOUR_DIM, "-");
		return;
	}
	const struct rival *rival = rival_at(31 - __builtin_clz(beaten));
	draw_text(list, 46, row, ALIGN_LEFT, colour, "%s %s", rival->name, rival->level);
}

static void draw_totals(const struct ui *ui, struct draw_list *list) {
	const struct progress_state *state = state_of(ui);
	const struct progress_summary *summary = &state->summary;
	const int top = TOP_ROW * FONT_HEIGHT - FONT_HEIGHT / 2;
	char figure[16];
	ui_card(list, (struct area){20, top, SCREEN_WIDTH - 20, top + 140}, state->look.hue,
		COLOUR(state->look.hue, 3));
	picker_draw_face(list, (struct point){92, top + 70}, 6, state->look);
	TEXT_SET(figure, "%" PRIu32, summary->total.games);
	draw_figure(list, (struct point){290, top + 18}, 250, 9, HUE_YELLOW, "Games played",
		    figure);
	if (summary->first_day[0] != '\0') {
		draw_small(list, 290, top + 116, ALIGN_CENTRE, COLOUR_DIM, "Since %s",
			   summary->first_day);
	}
	draw_figure(list, (struct point){520, top + 18}, 160, 4, HUE_GREY, "Time played",
		    duration(figure, summary->total.ms));
	TEXT_SET(figure, "%" PRIu32, summary->records);
	draw_figure(list, (struct point){520, top + 78}, 160, 4, HUE_GREY, "Bests beaten", figure);

	struct ui_box box = {whole.column, TOP_ROW + 8, whole.columns, ROWS - 8};
	ui_panel(list, box, COLOUR_EDGE);
	draw_heading(list, 19, box.row, ALIGN_RIGHT, "Games");
	draw_heading(list, 28, box.row, ALIGN_RIGHT, "Time");
	draw_heading(list, 35, box.row, ALIGN_RIGHT, "Won");
	draw_heading(list, 42, box.row, ALIGN_RIGHT, "Lost");
	draw_heading(list, 46, box.row, ALIGN_LEFT, "Best win");
	int pitch = 2 * game_count() <= box.rows ? 2 : 1;
	for (int i = 0; i < game_count(); i++) {
		draw_game_totals(ui, list, i, box.row + 1 + i * pitch);
	}
}

/* How the latest games compare with as many before them. */
static void draw_change(struct draw_list *list, const struct progress_graph *graph, int y) {
	if (graph->count < 2 * PROGRESS_FORM) {
		return;
	}
	uint32_t now = progress_form(graph, 0);
	uint32_t before = progress_form(graph, PROGRESS_FORM);
	bool better = progress_beats(graph->kind, now, before);
	char change[32];
	struct text text = TEXT_IN(change);
	graph_add_figure(&text, graph->kind, MAX(now, before) - MIN(now, before), 1);
	text_add(&text, better ? " better" : " worse");
	draw_text_at(list, SIDE_MIDDLE, y, ALIGN_CENTRE,
		     now == before ? COLOUR_TEXT
		     : better      ? COLOUR_GOOD
				   : COLOUR_BAD,
		     "%s", now == before ? "No different" : change);
	draw_small(list, SIDE_MIDDLE, y + 24, ALIGN_CENTRE, COLOUR_DIM, "than %d before",
		   PROGRESS_FORM);
}

static void draw_form(struct draw_list *list, const struct progress_graph *graph, enum hue hue) {
	const int top = TOP_ROW * FONT_HEIGHT - FONT_HEIGHT / 2;
	const int width = SIDE_RIGHT - SIDE_LEFT - 12;
	char label[32];
	char figure[16];
	struct text text = TEXT_IN(figure);
	ui_card(list, (struct area){SIDE_LEFT, top, SIDE_RIGHT, top + (ROWS + 1) * FONT_HEIGHT},
		hue, COLOUR(hue, 3));
	TEXT_SET(label, "%s last %d", graph->kind == BEST_NONE ? "Won of" : "Avg of",
		 (int)MIN(graph->count, PROGRESS_FORM));
	graph_add_figure(&text, graph->kind, progress_form(graph, 0), 1);
	draw_figure(list, (struct point){SIDE_MIDDLE, top + 24}, width, 6, HUE_YELLOW, label,
		    figure);
	draw_change(list, graph, top + 90);

	uint64_t sum = 0;
	for (int i = 0; i < PROGRESS_POINTS; i++) {
		sum += graph->all[i].sum;
	}
	text = TEXT_IN(figure);
	graph_add_figure(&text, graph->kind,
			 graph->kind == BEST_NONE ? (uint32_t)(sum / graph->count) : graph->best,
			 2);
	draw_figure(list, (struct point){SIDE_MIDDLE, top + 184}, width, 3, HUE_GREY,
		    graph->kind == BEST_NONE ? "Won of all" : "Best", figure);
	TEXT_SET(figure, "%" PRIu32, graph->count);
	draw_figure(list, (struct point){SIDE_MIDDLE, top + 260}, width, 3, HUE_GREY, "Games",
		    figure);
}

static void draw_graphs(const struct ui *ui, struct draw_list *list) {
	const struct progress_state *state = state_of(ui);
	if (state->summary.graph_count == 0) {
		draw_nothing(list, "Finish a game, and its graph will be here.");
		return;
	}
	struct ui_box box = {whole.column, TOP_ROW, SIDE_LEFT / FONT_WIDTH - whole.column - 2,
			     ROWS};
	char title[SCREEN_COLUMNS];
	struct text text = TEXT_IN(title);
	table_describe_results(state->graph.table, state->graph.kind, &text);
	ui_panel(list, box, COLOUR_EDGE);
	draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_ACCENT, "%.*s",
		  text_prefix(title, box.columns - 6), title);
	draw_text(list, box.column + box.columns, box.row, ALIGN_RIGHT, COLOUR_DIM, "%d/%d",
		  screen_cursor(ui) + 1, state->summary.graph_count);
	graph_draw(list,
		   area_at(box.column * FONT_WIDTH - 8, (box.row + 1) * FONT_HEIGHT + 6,
			   box.columns * FONT_WIDTH + 8, (box.rows - 1) * FONT_HEIGHT - 4),
		   &state->graph, state->latest, state->look.hue);
	draw_form(list, &state->graph, state->look.hue);
}

static void draw_award(struct draw_list *list, const struct award *award, int column, int row) {
	const struct game *game = award->game;
	struct game_mode mode = game_mode(game, award->mode);
	struct game_goal goal = game_medals(game, award->rules, mode.goal);
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	pictures_draw_medal(list,
			    (struct point){(column + 3) * FONT_WIDTH, (row + 1) * FONT_HEIGHT + 6},
			    3, award->medal);
	column += 7;
	draw_text(list, column, row, ALIGN_LEFT, COLOUR(game->hue, 6), "%s %s", game->title,
		  mode.title);
	if (award->kind != BEST_NONE) {
		text_add(&text, "%s%s", medal_name(award->medal),
			 award->medal != MEDAL_NONE ? ", " : "");
		graph_add_figure(&text, award->kind, award->best, 2);
	}
	draw_text(list, column, row + 1, ALIGN_LEFT, text.length > 0 ? COLOUR_TEXT : COLOUR_DIM,
		  "%s", text.length > 0 ? words : "No record yet");
	if (award->medal < MEDAL_GOLD && goal.medals[award->medal] != 0) {
		text = TEXT_IN(words);
		graph_add_figure(&text, goal.best, goal.medals[award->medal], 0);
		draw_small(list, column * FONT_WIDTH, (row + 2) * FONT_HEIGHT + 2, ALIGN_LEFT,
			   COLOUR_DIM, "%s at %s", medal_name(award->medal + 1), words);
	}
}

static void draw_medals(const struct ui *ui, struct draw_list *list) {
	const struct progress_state *state = state_of(ui);
	int first = screen_cursor(ui) * AWARDS_ACROSS;
	int pitch = state->award_count > AWARDS_ACROSS * (AWARDS_DOWN - 1) ? 3 : 4;
	ui_panel(list, whole, COLOUR_EDGE);
	for (int i = 0; i < MIN(state->award_count - first, AWARDS_ACROSS * AWARDS_DOWN); i++) {
		draw_award(list, &state->awards[first + i],
			   whole.column + i % AWARDS_ACROSS * whole.columns / AWARDS_ACROSS,
			   TOP_ROW + 1 + i / AWARDS_ACROSS * pitch);
	}
}

static void draw_opponent(const struct ui *ui, struct draw_list *list,
			  const struct progress_opponent *opponent, int row) {
	const struct progress_tally *tally = &opponent->tally;
	int y = row * FONT_HEIGHT;
	if (opponent->rung > 0) {
		rival_draw_face(list, (struct point){40, y - 6}, 2, opponent->rung, MOOD_CALM);
	} else {
		picker_draw_face(list, (struct point){56, y + 10}, 2,
				 profiles_look(ui->profiles, opponent->name));
	}
	draw_text(list, 9, row, ALIGN_LEFT, COLOUR_TEXT, "%.*s",
		  text_prefix(opponent->name, NAME_LENGTH), opponent->name);
	int won = (int)((uint64_t)tally->wins * BAR_WIDTH / tally->games);
	int lost = (int)((uint64_t)tally->losses * BAR_WIDTH / tally->games);
	draw_rect(list, BAR_LEFT, y + 4, BAR_WIDTH, 12, COLOUR_EDGE);
	draw_rect(list, BAR_LEFT, y + 2, won, 16, COLOUR(HUE_GREEN, 5));
	draw_rect(list, BAR_LEFT + BAR_WIDTH - lost, y + 4, lost, 12, COLOUR(HUE_RED, 3));
	draw_text(list, 45, row, ALIGN_RIGHT, COLOUR_GOOD, "%" PRIu32, tally->wins);
	draw_text(list, 52, row, ALIGN_RIGHT, COLOUR_BAD, "%" PRIu32, tally->losses);
	draw_text(list, 59, row, ALIGN_RIGHT, COLOUR_DIM, "%" PRIu32, tally->draws);
}

static void draw_opponents(const struct ui *ui, struct draw_list *list) {
	const struct progress_summary *summary = &state_of(ui)->summary;
	if (summary->opponent_count == 0) {
		draw_nothing(list, "Play a match, and your opponent will be here.");
		return;
	}
	ui_panel(list, whole, COLOUR_EDGE);
	draw_heading(list, 9, TOP_ROW, ALIGN_LEFT, "Against");
	draw_heading(list, 45, TOP_ROW, ALIGN_RIGHT, "Won");
	draw_heading(list, 52, TOP_ROW, ALIGN_RIGHT, "Lost");
	draw_heading(list, 59, TOP_ROW, ALIGN_RIGHT, "Drawn");
	int first = screen_cursor(ui);
	for (int i = 0; i < MIN(summary->opponent_count - first, OPPONENTS_SHOWN); i++) {
		draw_opponent(ui, list, &summary->opponents[first + i], TOP_ROW + 2 + 2 * i);
	}
}

static const struct {
	const char *title;
	void (*draw)(const struct ui *ui, struct draw_list *list);
} tabs[TABS] = {
	{"Totals", draw_totals},
	{"Graphs", draw_graphs},
	{"Medals", draw_medals},
	{"Head to head", draw_opponents},
};

static void draw_hints(const struct ui *ui, struct draw_list *list) {
	const struct progress_state *state = state_of(ui);
	struct ui_hint hints[5] = {{MENU_LEFT, "Page"}};
	struct ui_hint *next = hints + 1;
	if (count_stops(state) > 1) {
		*next++ = (struct ui_hint){MENU_UP, state->tab == TAB_GRAPHS ? "Mode" : "More"};
	}
	if (can_zoom(state)) {
		*next++ = (struct ui_hint){MENU_CONFIRM, state->latest ? "All" : "Latest"};
	}
	*next = (struct ui_hint){MENU_BACK, "Back"};
	ui_hints(list, ui->controls, hints);
}

static void draw_progress(const struct ui *ui, struct draw_list *list) {
	const struct progress_state *state = state_of(ui);
	ui_page(list, state->look.hue, state->look.name);
	for (enum tab tab = 0; tab < TABS; tab++) {
		int column = 2 + (int)tab * TAB_COLUMNS;
		if (tab == state->tab) {
			ui_highlight(list, column, TABS_ROW, TAB_COLUMNS);
		}
		draw_text(list, column + (TAB_COLUMNS + 1) / 2, TABS_ROW, ALIGN_CENTRE,
			  tab == state->tab ? COLOUR_ACCENT : COLOUR_DIM, "%s", tabs[tab].title);
	}
	if (state->loading) {
		draw_nothing(list, "Reading the history...");
	} else if (state->failed) {
		draw_nothing(list, "The history cannot be read. See Check this board.");
	} else {
		tabs[state->tab].draw(ui, list);
	}
	draw_hints(ui, list);
}

static const struct screen progress_screen = {
	.state_size = sizeof(struct progress_state),
	.leave = leave_progress,
	.control = control_progress,
	.tick = tick_progress,
	.draw = draw_progress,
};

void progress_open(struct ui *ui, const char *name) {
	struct progress_state *state = screen_open(ui, &progress_screen);
	char file[STORAGE_NAME_SIZE];
	state->look = profiles_look(ui->profiles, name);
	state->loading = true;
	ui->storage->load(ui->storage->context, file_name(ui, file));
}
