/* The screen for a match: one's own well on the left, and the next pieces and scores beside it. */
#include "parts.h"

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

#define AWARD_Y 110
#define PIP 10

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
	effects_draw_award(field, field->x + FIELD_WIDTH / 2, AWARD_Y);
	if (stack_rules_of(game)->hold) {
		gauge_hold(field, draw_window(field->list, column, 2, "HOLD"), 80, MARGIN_CELL);
	}
	draw_count(field->list, column, 14, "ROWS", game->tally.lines);
	draw_count(field->list, column, 17, "SENT", game->tally.attack);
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
	if (other != NULL && !other->game->outline_only) {
		int x = draw_window(list, OTHER_MARGIN_COLUMN, 6, "NEXT");
		if (!own->scene->hidden) {
			gauge_piece(list, x, 160, MARGIN_CELL, other->game->next[0], false);
		}
	}
}

static void draw_score(const struct field *field, int row) {
	uint32_t score = field->game->tally.score;
	draw_banner(field->list, MIDDLE_X, row * FONT_HEIGHT + 3, ALIGN_CENTRE,
		    score < 100000000 ? 2 : 1, field->hue, "%u", (unsigned)score);
}

static void draw_players_left(struct draw_list *list, const struct game_scene *scene, int row) {
	int left = 0;
	for (int i = 0; i < scene->count; i++) {
		left += !scene->players[i].out;
	}
	draw_text(list, MIDDLE_COLUMN, row, ALIGN_CENTRE, COLOUR(OTHER_HUE, 5), "%d LEFT", left);
}

static void draw_scores(const struct field *own, const struct field *other) {
	struct draw_list *list = own->list;
	draw_middle_panel(list, SCORE_ROW, 208, "SCORE");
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
	uint32_t level = (uint32_t)(gauge_time(own->scene) / MATCH_MS_PER_LEVEL) + 1;
	draw_text(list, MIDDLE_COLUMN, SCORE_ROW + 6, ALIGN_CENTRE, COLOUR_TEXT, "LEVEL %2u",
		  (unsigned)level);
	gauge_speed(list, MIDDLE_COLUMN - MIDDLE_COLUMNS / 2, SCORE_ROW + 7, MIDDLE_COLUMNS, level);
}

void duel_draw(struct draw_list *list, const struct game_scene *scene) {
	struct field own = field_of(list, scene, scene->viewer, OWN_X, OWN_HUE);
	struct field other = field_of(list, scene, scene->viewer == 0, OTHER_X, OTHER_HUE);
	const struct field *rival = scene->count == 2 ? &other : NULL;
	draw_side(&own, OWN_MARGIN_COLUMN);
	if (rival != NULL) {
		draw_side(rival, OTHER_MARGIN_COLUMN);
	} else {
		crowd_draw(list, scene);
	}
	draw_next(&own, rival);
	draw_scores(&own, rival);
}
