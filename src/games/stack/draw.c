#include "draw.h"

#include <string.h>

#include "baudcade/games/common.h"
#include "field.h"

/* For one player: the well in the middle, pieces above and figures below each side. */
#define WELL_X 220
#define COMPACT_WELL_X 60

#define PANEL_TOP 32
#define PIECE_PANEL_WIDTH 120
#define HOLD_X 80
#define NEXT_X 440
#define AWARD_X 110
#define AWARD_Y 140

#define FIGURES_ROW 15
#define FIGURES_TOP (FIGURES_ROW * FONT_HEIGHT - 8)
#define FIGURES_HEIGHT 168
#define FIGURES_COLUMNS 16
#define LEFT_COLUMN 3
#define RIGHT_COLUMN 45
#define FIGURE_SCALE 3

#define HURRY_MS 10000

/* For a match: one's own well on the left, and the next pieces and scores beside it. */
#define OWN_X 60
#define OTHER_X 380
#define OWN_HUE HUE_CYAN
#define OTHER_HUE HUE_PINK

#define MIDDLE_X (SCREEN_WIDTH / 2)
#define MIDDLE_COLUMN (SCREEN_COLUMNS / 2)
#define MIDDLE_WIDTH 104
#define MIDDLE_COLUMNS 10
#define NEXT_TOP 62
#define SCORE_ROW 13

#define OWN_MARGIN_COLUMN 1
#define OTHER_MARGIN_COLUMN 59
#define MARGIN_COLUMNS 4
#define MARGIN_CELL 10

#define DUEL_AWARD_Y 110
#define PIP 10

/* For a crowd: a card each, with a name, a small well, and their target or their progress. */
#define CROWD_COLUMN 39
#define CROWD_COLUMNS 24
#define CROWD_ROW 1
#define EDGE 2
#define SIGHT 8

#define COVER_CELL 15
#define COVER_CELLS (GAME_COVER_SIZE / COVER_CELL)

/* The walls change colour with each level. */
static enum hue hue_of_level(uint32_t level) {
	static const enum hue hues[] = {HUE_CYAN,   HUE_GREEN, HUE_YELLOW, HUE_PINK,
					HUE_PURPLE, HUE_BLUE,  HUE_TEAL};
	return hues[(level - 1) % ARRAY_LENGTH(hues)];
}

static void draw_piece_panel(struct draw_list *list, int x, int height, const char *label) {
	draw_panel(list, x, PANEL_TOP, PIECE_PANEL_WIDTH, height, COLOUR_EDGE);
	draw_rect(list, x + 8, 62, PIECE_PANEL_WIDTH - 16, height - 38, COLOUR_FIELD);
	draw_text(list, (x + PIECE_PANEL_WIDTH / 2) / FONT_WIDTH, 2, ALIGN_CENTRE, COLOUR_DIM, "%s",
		  label);
}

static void draw_pieces(const struct field *field) {
	const struct rules *rules = stack_rules_of(field->game);
	if (rules->hold) {
		draw_piece_panel(field->list, HOLD_X, 94, "HOLD");
		gauge_hold(field, HOLD_X + PIECE_PANEL_WIDTH / 2, 90, CELL);
	}
	draw_piece_panel(field->list, NEXT_X, rules->preview > 1 ? 250 : 94, "NEXT");
	gauge_next(field, NEXT_X + PIECE_PANEL_WIDTH / 2, 63, CELL, 14);
}

static void draw_figures_panel(struct draw_list *list, int column) {
	draw_panel(list, (column - 1) * FONT_WIDTH, FIGURES_TOP, (FIGURES_COLUMNS + 2) * FONT_WIDTH,
		   FIGURES_HEIGHT, COLOUR_EDGE);
}

/* A label, and under it large digits in a window. Together they take two and a half rows. */
static void draw_figure(struct draw_list *list, int column, int row, const char *label,
			enum hue hue, const char *digits) {
	int x = column * FONT_WIDTH;
	int y = (row + 1) * FONT_HEIGHT;
	int width = FIGURES_COLUMNS * FONT_WIDTH;
	int scale =
		strlen(digits) * BANNER_DOTS_WIDE * FIGURE_SCALE < (size_t)width ? FIGURE_SCALE : 2;
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_rect(list, x - 2, y + 1, width + 4, 33, COLOUR_FIELD);
	draw_banner(list, x + width - 2, y + 7, ALIGN_RIGHT, scale, hue, "%s", digits);
}

static void draw_line(struct draw_list *list, int column, int row, const char *label,
		      uint32_t number) {
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_text(list, column + FIGURES_COLUMNS, row, ALIGN_RIGHT, COLOUR_TEXT, "%u",
		  (unsigned)number);
}

static void draw_score_and_time(const struct field *field) {
	const struct stack *game = field->game;
	char digits[16];
	draw_figures_panel(field->list, LEFT_COLUMN);
	TEXT_SET(digits, "%u", (unsigned)game->tally.score);
	draw_figure(field->list, LEFT_COLUMN, FIGURES_ROW, "SCORE", HUE_YELLOW, digits);

	struct text clock = TEXT_IN(digits);
	gauge_add_clock(field, &clock);
	int64_t time_ms = stack_goal_of(game)->time_ms;
	bool hurry = time_ms > 0 && field->player->ms >= time_ms - HURRY_MS;
	draw_figure(field->list, LEFT_COLUMN, FIGURES_ROW + 3, "TIME", hurry ? HUE_RED : HUE_GREY,
		    digits);
	draw_line(field->list, LEFT_COLUMN, FIGURES_ROW + 6, "PIECES", game->tally.pieces);
}

/* What gauge_add_progress() counts, or NULL if that is the score. */
static const char *progress_label(const struct goal *goal) {
	return goal->dig_rows > 0 ? "DUG" : goal->rows > 0 ? "ROWS" : NULL;
}

static void draw_rows_and_level(const struct field *field) {
	const struct stack *game = field->game;
	char digits[16];
	draw_figures_panel(field->list, RIGHT_COLUMN);
	const char *label = progress_label(stack_goal_of(game));
	struct text figure = TEXT_IN(digits);
	if (label != NULL) {
		gauge_add_progress(field, &figure);
	} else {
		text_add(&figure, "%u", (unsigned)game->tally.lines);
	}
	draw_figure(field->list, RIGHT_COLUMN, FIGURES_ROW, label != NULL ? label : "ROWS",
		    field->hue, digits);
	if (stack_goal_of(game)->dig_rows > 0) {
		draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 3, "ROWS", game->tally.lines);
	} else {
		draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 3, "QUADS", game->tally.quads);
	}
	draw_line(field->list, RIGHT_COLUMN, FIGURES_ROW + 4, "LEVEL", game->level);
	gauge_speed(field, RIGHT_COLUMN, FIGURES_ROW + 5, FIGURES_COLUMNS, game->level);
}

static void draw_solo(struct draw_list *list, const struct game_scene *scene) {
	struct field field = field_of(list, scene, scene->viewer, WELL_X, HUE_CYAN);
	field.hue = hue_of_level(field.game->level);
	field_draw(&field, scene->practice ? "PRACTICE" : stack_goal_of(field.game)->label);
	draw_pieces(&field);
	draw_score_and_time(&field);
	draw_rows_and_level(&field);
	common_draw_practice(list, scene, AWARD_X / FONT_WIDTH, FIGURES_ROW - 2);
	field_draw_award(&field, AWARD_X, AWARD_Y);
}

static void draw_compact(struct draw_list *list, const struct game_scene *scene) {
	struct field field = field_of(list, scene, scene->viewer, COMPACT_WELL_X, HUE_CYAN);
	field_draw(&field, "TRY IT");
	if (stack_rules_of(field.game)->hold) {
		draw_text(list, 1, 2, ALIGN_LEFT, COLOUR_DIM, "HOLD");
		gauge_hold(&field, 29, 80, 10);
	}
	draw_text(list, 1, 6, ALIGN_LEFT, COLOUR_DIM, "NEXT");
	gauge_next(&field, 29, 145, 10, 10);
}

static void draw_wins(const struct field *field) {
	for (int i = 0; i < field->scene->first_to && field->scene->first_to > 1; i++) {
		draw_cell(field->list, field->x + FIELD_WIDTH - (i + 1) * (PIP + 3),
			  FIELD_BOTTOM + 6, PIP, HUE_YELLOW,
			  i < field->player->wins ? CELL_SOLID : CELL_GHOST);
	}
}

static void draw_count(struct draw_list *list, int column, int row, const char *label,
		       uint32_t number) {
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_text(list, column + MARGIN_COLUMNS, row + 1, ALIGN_RIGHT, COLOUR_TEXT, "%u",
		  (unsigned)MIN(number, 9999));
}

/* A dark window for one small piece, under a label. Returns its middle x. */
static int draw_window(struct draw_list *list, int column, int row, const char *label) {
	int x = column * FONT_WIDTH;
	draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", label);
	draw_rect(list, x - 2, (row + 1) * FONT_HEIGHT + 2, MARGIN_COLUMNS * FONT_WIDTH + 4, 36,
		  COLOUR_FIELD);
	return x + MARGIN_COLUMNS * FONT_WIDTH / 2;
}

/* A player's well, and their own figures in the margin of the screen. */
static void draw_side(const struct field *field, int column) {
	const struct stack *game = field->game;
	field_draw(field, field->player->name);
	draw_wins(field);
	field_draw_award(field, field->x + FIELD_WIDTH / 2, DUEL_AWARD_Y);
	if (stack_rules_of(game)->hold) {
		gauge_hold(field, draw_window(field->list, column, 2, "HOLD"), 80, MARGIN_CELL);
	}
	draw_count(field->list, column, 14, "ROWS", game->tally.lines);
	if (stack_goal_of(game)->attacks) {
		draw_count(field->list, column, 17, "SENT", game->tally.attack);
	} else {
		draw_count(field->list, column, 17, "LVL", game->level);
	}
	draw_count(field->list, column, 20, "PCS", game->tally.pieces);
}

static void draw_middle_panel(struct draw_list *list, int row, int height, const char *label) {
	draw_panel(list, MIDDLE_X - MIDDLE_WIDTH / 2, row * FONT_HEIGHT - 8, MIDDLE_WIDTH, height,
		   COLOUR_EDGE);
	draw_text(list, MIDDLE_COLUMN, row, ALIGN_CENTRE, COLOUR_DIM, "%s", label);
}

/* Two people at one screen get half of the panel each. Otherwise it is all the viewer's. */
static void draw_next(const struct field *own, const struct field *other) {
	struct draw_list *list = own->list;
	int height = stack_rules_of(own->game)->preview > 1 ? 214 : 84;
	draw_middle_panel(list, 2, height, "NEXT");
	draw_rect(list, MIDDLE_X - 47, NEXT_TOP, 94, height - 36, COLOUR_FIELD);
	if (other != NULL && own->game->side_by_side) {
		draw_rect(list, MIDDLE_X - 1, NEXT_TOP, 2, height - 36, COLOUR_PANEL);
		gauge_next(own, MIDDLE_X - 24, NEXT_TOP + 8, 11, 11);
		gauge_next(other, MIDDLE_X + 24, NEXT_TOP + 8, 11, 11);
		return;
	}
	gauge_next(own, MIDDLE_X, NEXT_TOP, 17, 12);
	if (other != NULL && !other->game->classic_only) {
		int x = draw_window(list, OTHER_MARGIN_COLUMN, 6, "NEXT");
		gauge_piece(other, x, 160, MARGIN_CELL, other->game->next[0], false);
	}
}

static void draw_score(const struct field *field, int row) {
	char digits[16];
	struct text text = TEXT_IN(digits);
	gauge_add_progress(field, &text);
	draw_banner(field->list, MIDDLE_X, row * FONT_HEIGHT + 3, ALIGN_CENTRE,
		    strlen(digits) <= 8 ? 2 : 1, field->hue, "%s", digits);
}

static void draw_players_left(struct draw_list *list, const struct game_scene *scene, int row) {
	int left = 0;
	for (int i = 0; i < scene->count; i++) {
		left += !scene->players[i].out;
	}
	draw_text(list, MIDDLE_COLUMN, row, ALIGN_CENTRE, COLOUR(OTHER_HUE, 5), "%d %s", left,
		  stack_goal_of(scene->players[scene->viewer].state)->attacks ? "LEFT" : "RACING");
}

static void draw_scores(const struct field *own, const struct field *other) {
	struct draw_list *list = own->list;
	const char *label = progress_label(stack_goal_of(own->game));
	draw_middle_panel(list, SCORE_ROW, 208, label != NULL ? label : "SCORE");
	draw_rect(list, MIDDLE_X - 47, (SCORE_ROW + 1) * FONT_HEIGHT, 94, 40, COLOUR_FIELD);
	draw_score(own, SCORE_ROW + 1);
	if (other != NULL) {
		draw_score(other, SCORE_ROW + 2);
	} else {
		draw_players_left(list, own->scene, SCORE_ROW + 2);
	}

	char digits[16];
	struct text clock = TEXT_IN(digits);
	gauge_add_clock(own, &clock);
	draw_banner(list, MIDDLE_X, (SCORE_ROW + 4) * FONT_HEIGHT - 3, ALIGN_CENTRE, 2, HUE_GREY,
		    "%s", digits);

	/* The level goes on rising for the others after the viewer is out. */
	uint32_t level = stack_level_at(own->game, gauge_time(own->scene));
	draw_text(list, MIDDLE_COLUMN, SCORE_ROW + 6, ALIGN_CENTRE, COLOUR_TEXT, "LEVEL %2u",
		  (unsigned)level);
	gauge_speed(own, MIDDLE_COLUMN - MIDDLE_COLUMNS / 2, SCORE_ROW + 7, MIDDLE_COLUMNS, level);
}

/* The largest wells that leave room for so many opponents. */
static const struct arrangement {
	int most;
	int across;
	int rows_each; /* of text */
	int cell;
} arrangements[] = {
	{4, 2, 11, 9},
	{6, 3, 9, 6},
	{GAME_PLAYERS_MAX - 1, 3, 7, 5},
};

/* Corners round the well that the viewer targets. */
static void draw_sights(const struct field *field) {
	int width = WELL_WIDTH * field->cell + 4 * EDGE;
	int height = WELL_SHOWN * field->cell + 2 * EDGE;
	int left = field->x - 2 * EDGE;
	int top = field->y - EDGE;
	for (int corner = 0; corner < 4; corner++) {
		int right = corner % 2;
		int bottom = corner / 2;
		draw_rect(field->list, left + right * (width - SIGHT),
			  top + bottom * (height - EDGE), SIGHT, EDGE, COLOUR_ACCENT);
		draw_rect(field->list, left + right * (width - 2 * EDGE),
			  top + bottom * (height - SIGHT), 2 * EDGE, SIGHT, COLOUR_ACCENT);
	}
}

/* A name that is too long keeps its last digit, which may be all that tells it from the others. */
static void add_name(struct text *text, const char *name, int letters) {
	int length = (int)strlen(name);
	if (text_width(name) > letters && name[length - 1] >= '0' && name[length - 1] <= '9') {
		text_add(text, "%.*s %c", text_prefix(name, letters - 2), name, name[length - 1]);
	} else {
		text_add(text, "%.*s", text_prefix(name, letters), name);
	}
}

static void draw_name(const struct field *field, int column, int row, int letters, uint8_t colour) {
	char words[CROWD_COLUMNS];
	struct text text = TEXT_IN(words);
	add_name(&text, field->player->name, letters);
	draw_text(field->list, column, row, ALIGN_CENTRE, colour, "%s", words);
}

static void draw_caption(const struct field *field, int column, int row, int letters) {
	const struct game_scene *scene = field->scene;
	int target = field->player->target;
	char words[CROWD_COLUMNS];
	struct text text = TEXT_IN(words);
	if (!stack_goal_of(field->game)->attacks) {
		gauge_add_progress(field, &text);
		draw_text(field->list, column, row, ALIGN_CENTRE, COLOUR_TEXT, "%s", words);
		return;
	}
	if (field->player->out || target >= scene->count) {
		return;
	}
	bool at_viewer = target == scene->viewer;
	/* One who only watches has another's well in the viewer's place. */
	bool at_you = at_viewer && !scene->players[target].remote;
	add_name(&text, at_you ? "YOU" : scene->players[target].name, letters);
	draw_text(field->list, column, row, ALIGN_CENTRE, at_viewer ? COLOUR_BAD : COLOUR_DIM,
		  GLYPH_RIGHT "%s", words);
}

static void draw_opponent(struct draw_list *list, const struct game_scene *scene, int player,
			  const struct arrangement *arrangement, int slot) {
	int columns = CROWD_COLUMNS / arrangement->across;
	int column = CROWD_COLUMN + slot % arrangement->across * columns + columns / 2;
	int row = CROWD_ROW + slot / arrangement->across * arrangement->rows_each;
	int width = WELL_WIDTH * arrangement->cell;
	int height = WELL_SHOWN * arrangement->cell;
	struct field field =
		field_of(list, scene, player, column * FONT_WIDTH - width / 2, HUE_NIGHT);
	field.y = (row + 1) * FONT_HEIGHT;
	field.cell = arrangement->cell;

	bool out = field.player->out;
	bool fights = !out && stack_goal_of(field.game)->attacks;
	bool threat = fights && field.player->target == scene->viewer;
	bool targeted = fights && scene->players[scene->viewer].target == player;
	draw_rect(list, (column - columns / 2) * FONT_WIDTH + EDGE, row * FONT_HEIGHT + 1,
		  columns * FONT_WIDTH - EDGE, height + 2 * FONT_HEIGHT - EDGE,
		  threat ? COLOUR(HUE_RED, 0) : COLOUR_PANEL);
	draw_rect(list, field.x - EDGE, field.y - 1, width + 2 * EDGE, height + 1 + EDGE,
		  threat ? COLOUR(HUE_RED, 3) : COLOUR_EDGE);
	draw_rect(list, field.x, field.y, width, height, COLOUR_FIELD);
	field_draw_inside(&field);
	field_draw_garbage(&field, field.x - 3 * EDGE - 1, 2 * EDGE);
	if (targeted) {
		draw_sights(&field);
	}
	uint8_t colour = targeted ? COLOUR_ACCENT : COLOUR_TEXT;
	draw_name(&field, column, row, columns - 2, out ? COLOUR_DIM : colour);
	draw_caption(&field, column, row + 1 + height / FONT_HEIGHT, columns - 2);
}

static void draw_crowd(struct draw_list *list, const struct game_scene *scene) {
	const struct arrangement *arrangement = arrangements;
	while (arrangement->most < scene->count - 1) {
		arrangement++;
	}
	int slot = 0;
	for (int player = 0; player < scene->count; player++) {
		if (player != scene->viewer) {
			draw_opponent(list, scene, player, arrangement, slot++);
		}
	}
}

static void draw_duel(struct draw_list *list, const struct game_scene *scene) {
	struct field own = field_of(list, scene, scene->viewer, OWN_X, OWN_HUE);
	struct field other = field_of(list, scene, scene->viewer == 0, OTHER_X, OTHER_HUE);
	const struct field *rival = scene->count == 2 ? &other : NULL;
	draw_side(&own, OWN_MARGIN_COLUMN);
	if (rival != NULL) {
		draw_side(rival, OTHER_MARGIN_COLUMN);
	} else {
		draw_crowd(list, scene);
	}
	draw_next(&own, rival);
	draw_scores(&own, rival);
}

void stack_draw(struct draw_list *list, const struct game_scene *scene) {
	if (scene->compact) {
		draw_compact(list, scene);
	} else if (scene->count == 1) {
		draw_solo(list, scene);
	} else {
		draw_duel(list, scene);
	}
}

void stack_draw_cover(struct draw_list *list, int x, int y) {
	/* Small letters are the ghost. */
	static const char cover[COVER_CELLS][COVER_CELLS + 1] = {
		"........", "..TTT...", "...T....", "I.......",
		"I......L", "IZtttLLL", "IZZtSSOO", "JJZSS.OO",
	};
	draw_rect(list, x, y, GAME_COVER_SIZE, GAME_COVER_SIZE, COLOUR_FIELD);
	for (int row = 0; row < COVER_CELLS; row++) {
		for (int column = 0; column < COVER_CELLS; column++) {
			char letter = cover[row][column];
			if (letter != '.') {
				draw_cell(list, x + column * COVER_CELL, y + row * COVER_CELL,
					  COVER_CELL, field_hue_of(piece_kind_of(letter)),
					  letter >= 'a' ? CELL_GHOST : CELL_SOLID);
			}
		}
	}
}
