#include "field.h"

#define ROWS_DRAWN (WELL_SHOWN + 2)
#define LOCK_BAR_HEIGHT 3
#define LOCK_BAR_STEPS 10

#define STEP_MS 33
#define TRAIL_STEPS 3
#define FLASH_STEPS 2
#define CLEAR_STEPS 7
#define AWARD_MS 1200
#define AWARD_POP_MS 100

#define TRAIL_ROWS 8
#define SPARK 4

#define TENTH_MS 100
#define SECOND_MS 1000
#define SEGMENTS 10
#define SEGMENT_GAP 2
#define SEGMENT_HEIGHT_MIN 5
#define WORDS_COLUMNS 13 /* of the fastest fall, with its unit in full */

static bool field_is_lost(const struct field *field) {
	return field->player->out && !stack_goal_is_reached(field->game, field->player->ms);
}

struct field field_of(struct draw_list *list, const struct game_scene *scene, int player, int x,
		      enum hue hue) {
	const struct game_player *who = &scene->players[player];
	return (struct field){list, scene, who, who->state, x, FIELD_TOP, CELL, hue};
}

enum hue field_hue_of(int colour) {
	static const enum hue hues[] = {
		[PIECE_I] = HUE_CYAN,   [PIECE_O] = HUE_YELLOW,
		[PIECE_T] = HUE_PURPLE, [PIECE_S] = HUE_GREEN,
		[PIECE_Z] = HUE_RED,    [PIECE_J] = HUE_BLUE,
		[PIECE_L] = HUE_ORANGE, [COLOUR_OF_GARBAGE] = HUE_GREY,
	};
	return hues[colour];
}

/* A small well has no room above it. */
static void put_cell(const struct field *field, int x, int y, enum hue hue, enum cell_style style) {
	if (y < (field->cell == CELL ? ROWS_DRAWN : WELL_SHOWN)) {
		draw_cell(field->list, field_x(field, x), field_y(field, y), field->cell, hue,
			  style);
	}
}

static void draw_settled(const struct field *field) {
	const struct well *well = &field->game->well;
	enum cell_style style = field_is_lost(field) ? CELL_DARK : CELL_SOLID;
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = rows_height(well->bitboard.columns[x]) - 1; y >= 0; y--) {
			if (bitboard_blocks(&well->bitboard, x, y)) {
				bool plain = field->game->classic_only;
				put_cell(field, x, y,
					 plain ? HUE_TEAL : field_hue_of(well->colours[y][x]),
					 style);
			}
		}
	}
}

static void put_piece(const struct field *field, const struct piece *piece, enum cell_style style) {
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		put_cell(field, cell.x, cell.y, field_hue_of(piece->kind), style);
	}
}

static void draw_falling(const struct field *field) {
	const struct stack *game = field->game;
	if (game->piece.kind == PIECE_NONE || field->player->out) {
		return;
	}
	struct piece ghost = game->piece;
	bool resting = piece_drop(&ghost, &game->well.bitboard) == 0;
	if (!resting && stack_shows_ghost(game) && field->cell == CELL) {
		put_piece(field, &ghost, CELL_GHOST);
	}
	put_piece(field, &game->piece, resting ? CELL_BRIGHT : CELL_SOLID);
}

static void draw_place(const struct field *field) {
	static const char *const endings[GAME_PLAYERS_MAX] = {"ST", "ND", "RD", "TH",
							      "TH", "TH", "TH", "TH"};
	int place = field->player->place;
	int scale = MAX(field->cell / 3, 2);
	int x = field_x(field, WELL_WIDTH / 2);
	int y = field_y(field, WELL_SHOWN * 3 / 4);
	int height = BANNER_DOTS_HIGH * scale;
	draw_shade(field->list, field->x, y - height / 2, WELL_WIDTH * field->cell, 2 * height, 4);
	if (place == 0) {
		bool lost = field_is_lost(field);
		draw_banner(field->list, x, y, ALIGN_CENTRE, scale, lost ? HUE_RED : HUE_GREEN,
			    lost ? "OUT" : "DONE");
	} else {
		draw_banner(field->list, x, y, ALIGN_CENTRE, scale,
			    place == 1 ? HUE_YELLOW : HUE_RED, "%d%s", place, endings[place - 1]);
	}
}

void field_draw_inside(const struct field *field) {
	if (!field->scene->hidden) {
		draw_settled(field);
		draw_falling(field);
	}
	/* Between two players the console gives the verdict, as soon as there is one. */
	bool placed = field->player->place > 0;
	if (field->scene->count > 2 ? field->player->out || placed
				    : field->scene->count == 2 && field->player->out && !placed) {
		draw_place(field);
	}
}

void field_draw_garbage(const struct field *field, int x, int width) {
	const struct garbage *garbage = &field->game->garbage;
	int64_t now = field->scene->now;
	if (field->player->out) {
		return;
	}
	int waiting = (int)MIN(garbage_ready(garbage, TIME_NEVER), WELL_SHOWN);
	int ready = (int)garbage_ready(garbage, now);
	for (int y = 0; y < waiting; y++) {
		draw_rect(field->list, x, field_y(field, y) + 1, width, field->cell - 1,
			  y < ready ? COLOUR(HUE_RED, 4) : COLOUR_ACCENT);
	}
	if (ready < waiting && field->scene->running) {
		draw_again_in(field->list, garbage_next_ready(garbage, now) - now);
	}
}

static void draw_backdrop(const struct field *field) {
	struct draw_list *list = field->list;
	draw_rect(list, field->x, FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT, COLOUR_FIELD);
	for (int x = 1; x < WELL_WIDTH; x++) {
		draw_rect(list, field_x(field, x), FIELD_TOP, 1, FIELD_HEIGHT, COLOUR_BACKGROUND);
	}
	for (int y = 0; y < WELL_SHOWN - 1; y++) {
		draw_rect(list, field->x, field_y(field, y), FIELD_WIDTH, 1, COLOUR_BACKGROUND);
	}
	/* Where the rules end the game below the top of the well, a dashed line says so. */
	int room = stack_room(field->game);
	for (int x = 0; x < WELL_WIDTH && room < WELL_SHOWN; x++) {
		draw_rect(list, field_x(field, x) + CELL / 4, field_y(field, room - 1) - 2,
			  CELL / 2, 2, COLOUR(HUE_RED, 3));
	}
}

static void draw_wall(struct draw_list *list, int x, enum hue hue) {
	draw_rect(list, x, FIELD_TOP, FIELD_WALL, FIELD_HEIGHT, COLOUR(hue, 1));
	draw_rect(list, x + 1, FIELD_TOP, FIELD_WALL - 2, FIELD_HEIGHT, COLOUR(hue, 3));
	draw_rect(list, x + 2, FIELD_TOP, 1, FIELD_HEIGHT, COLOUR(hue, 5));
	draw_rect(list, x, FIELD_TOP - 4, FIELD_WALL, 4, COLOUR(hue, 6));
}

static enum hue hue_of_walls(const struct field *field) {
	bool danger = stack_in_danger(field->game) && !field->scene->hidden;
	return field_is_lost(field) ? HUE_GREY : danger ? HUE_RED : field->hue;
}

static void draw_walls(const struct field *field, const char *plate) {
	struct draw_list *list = field->list;
	enum hue hue = hue_of_walls(field);
	int left = field->x - FIELD_WALL;
	int width = FIELD_WIDTH + 2 * FIELD_WALL;
	draw_wall(list, left, hue);
	draw_wall(list, field->x + FIELD_WIDTH, hue);
	draw_rect(list, left, FIELD_BOTTOM, width, FONT_HEIGHT, COLOUR(hue, 1));
	draw_rect(list, left + 1, FIELD_BOTTOM, width - 2, 2, COLOUR(hue, 3));
	draw_text(list, field_x(field, WELL_WIDTH / 2) / FONT_WIDTH, FIELD_BOTTOM / FONT_HEIGHT,
		  ALIGN_CENTRE, COLOUR(hue, 6), "%s", plate);
}

/* The floor lights up when the piece comes to rest, and burns down until it locks. */
static void draw_lock_time(const struct field *field) {
	const struct stack *game = field->game;
	if (field->player->remote || game->piece.kind == PIECE_NONE ||
	    stack_can_move(game, 0, -1)) {
		return;
	}
	int64_t whole = stack_rules_of(game)->lock_delay_ms;
	int64_t lock_at = game->falling.lock_at;
	if (whole == 0) {
		whole = MAX(stack_row_us(game) / US_PER_MS, 1);
		lock_at = game->falling.fell_us / US_PER_MS + whole;
	}
	int64_t step_ms = ROUND_UP(whole, LOCK_BAR_STEPS) / LOCK_BAR_STEPS;
	int64_t left = MAX(lock_at - field->player->ms, 1);
	int width = (int)(ROUND_UP(left, step_ms) / step_ms) * FIELD_WIDTH / LOCK_BAR_STEPS;
	draw_rect(field->list, field->x + (FIELD_WIDTH - width) / 2, FIELD_BOTTOM, width,
		  LOCK_BAR_HEIGHT, COLOUR_TEXT);
	if (field->scene->running && field->player->ms == field->scene->now) {
		draw_again_in(field->list, (left - 1) % step_ms + 1);
	}
}

/*
 * How many steps an effect has run for, or -1 if it is not showing. Effects are worked out from the
 * time of a lock, and play never waits for them.
 */
static int step_of(const struct field *field, int64_t since, int64_t step_ms, int steps) {
	const struct game_scene *scene = field->scene;
	int64_t age = scene->now - since;
	if (!scene->running || scene->hidden || field_is_lost(field) || age >= step_ms * steps) {
		return -1;
	}
	draw_again_in(field->list, step_ms - age % step_ms);
	return (int)(age / step_ms);
}

/* A trail in the air that a hard drop went through. */
static void draw_effects_behind(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	int step = last->rows_dropped > 0 ? step_of(field, last->at, STEP_MS, TRAIL_STEPS) : -1;
	if (step < 0) {
		return;
	}
	int length =
		MIN(last->rows_dropped, TRAIL_ROWS) * CELL * (TRAIL_STEPS - step) / TRAIL_STEPS;
	enum hue hue = field_hue_of(last->piece.kind);
	for (int shade = 0; shade < 2; shade++, length /= 2) {
		for (int i = 0; i < PIECE_CELLS; i++) {
			struct offset cell = piece_cell(&last->piece, i);
			int bottom = field_y(field, cell.y);
			int top = MAX(bottom - length, FIELD_TOP);
			draw_rect(field->list, field_x(field, cell.x) + 2, top, CELL - 4,
				  MAX(bottom - top, 0), COLOUR(hue, shade));
		}
	}
}

static void draw_lock_flash(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	if (step_of(field, last->at, (int64_t)FLASH_STEPS * STEP_MS, 1) < 0) {
		return;
	}
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(&last->piece, i);
		draw_cell(field->list, field_x(field, cell.x),
			  field_y(field, cell.y + last->rows_raised), CELL,
			  field_hue_of(last->piece.kind), CELL_BRIGHT);
	}
	if (last->rows_raised > 0) {
		int rows = MIN(last->rows_raised, WELL_SHOWN);
		draw_frame(field->list, field->x, field_y(field, rows - 1), FIELD_WIDTH,
			   rows * CELL, 2, COLOUR_BAD);
	}
}

static enum hue hue_of_clear(const struct clear *clear) {
	if (clear->spin != SPIN_NONE) {
		return HUE_PURPLE;
	}
	return clear->rows == QUAD_ROWS ? HUE_CYAN : HUE_GREY;
}

/* The row is gone already. A beam in its place narrows, and breaks up into rising sparks. */
static void draw_cleared_row(const struct field *field, int y, int step) {
	enum hue hue = hue_of_clear(&field->game->last.clear);
	int middle = field_y(field, y) + CELL / 2;
	int thickness = CELL >> step;
	if (thickness > 1) {
		draw_rect(field->list, field->x, middle - thickness / 2, FIELD_WIDTH, thickness,
			  COLOUR(hue, 7 - step / 2));
	}
	for (int x = 0; x < WELL_WIDTH && step > 0; x++) {
		int speed = 2 + (x * 7 + y * 3) % 5;
		int size = SPARK - step / 3;
		draw_rect(field->list, field_x(field, x) + (x * 5 + y * 11) % (CELL - SPARK),
			  middle - step * speed, size, size, COLOUR(hue, 7 - step / 2));
	}
}

static void draw_effects_in_front(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	if (last->piece.kind == PIECE_NONE) {
		return;
	}
	if (last->cleared == 0) {
		draw_lock_flash(field);
		return;
	}
	int step = step_of(field, last->at, STEP_MS, CLEAR_STEPS);
	for (int y = 0; y < WELL_SHOWN && step >= 0; y++) {
		if ((last->cleared & ROW_BIT(y)) != 0) {
			draw_cleared_row(field, y, step);
		}
	}
}

/* Returns the y of the next line. */
static int say(const struct field *field, int x, int y, int scale, enum hue hue,
	       const char *words) {
	draw_banner(field->list, x, y, ALIGN_CENTRE, scale, hue, "%s", words);
	return y + BANNER_DOTS_HIGH * scale + 7;
}

static int say_name(const struct field *field, int x, int y, const struct clear *clear) {
	static const char *const names[QUAD_ROWS + 1] = {"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};
	bool fresh = step_of(field, field->game->award.at, AWARD_POP_MS, 1) == 0;
	enum hue hue = fresh ? HUE_GREY : hue_of_clear(clear);
	if (clear->back_to_back) {
		y = say(field, x, y, 2, HUE_YELLOW, "BACK-TO-BACK");
	}
	if (clear->spin != SPIN_NONE) {
		y = say(field, x, y, 2, hue, clear->spin == SPIN_MINI ? "MINI T-SPIN" : "T-SPIN");
	}
	if (clear->rows > 0) {
		y = say(field, x, y, hue_of_clear(clear) == HUE_GREY ? 3 : 4, hue,
			names[clear->rows]);
	}
	return y;
}

void field_draw_award(const struct field *field, int x, int y) {
	const struct last_award *award = &field->game->award;
	const struct clear *clear = &award->clear;
	if ((clear->rows == 0 && clear->spin == SPIN_NONE) ||
	    step_of(field, award->at, AWARD_MS, 1) < 0) {
		return;
	}
	y = say_name(field, x, y, clear);
	bool attacks = stack_goal_of(field->game)->attacks;
	char words[24];
	if (clear->combo > 0) {
		TEXT_SET(words, "COMBO %d", clear->combo);
		y = say(field, x, y, 2, HUE_GREEN, words);
	}
	if (clear->perfect) {
		y = say(field, x, y, 2, HUE_PINK, "PERFECT CLEAR");
	}
	if (attacks && clear->attack > 0) {
		TEXT_SET(words, "ATTACK %d", clear->attack);
		say(field, x, y, 2, HUE_ORANGE, words);
	} else if (!attacks && award->points > 0) {
		TEXT_SET(words, "+%u", (unsigned)award->points);
		say(field, x, y, 2, HUE_ORANGE, words);
	}
}

void field_draw(const struct field *field, const char *plate) {
	draw_backdrop(field);
	draw_walls(field, plate);
	draw_effects_behind(field);
	field_draw_inside(field);
	if (!field->scene->hidden) {
		draw_effects_in_front(field);
		draw_lock_time(field);
	}
	/* In a match the meter is the wall that is nearer the middle of the screen, dimmed. */
	if (field->game->garbage.count > 0 && !field->player->out) {
		int x = field->x < SCREEN_WIDTH / 2 ? field->x + FIELD_WIDTH
						    : field->x - FIELD_WALL;
		draw_rect(field->list, x, FIELD_TOP, FIELD_WALL, FIELD_HEIGHT,
			  COLOUR(hue_of_walls(field), 1));
		field_draw_garbage(field, x, FIELD_WALL);
	}
}

void gauge_piece(const struct field *field, int x, int y, int cell, enum piece_kind kind,
		 bool dull) {
	if (kind == PIECE_NONE || field->scene->hidden) {
		return;
	}
	const struct offset *cells = piece_system(&field->game->piece)->shapes[kind][0];
	struct offset low = cells[0];
	struct offset high = cells[0];
	for (int i = 1; i < PIECE_CELLS; i++) {
		low = (struct offset){MIN(low.x, cells[i].x), MIN(low.y, cells[i].y)};
		high = (struct offset){MAX(high.x, cells[i].x), MAX(high.y, cells[i].y)};
	}
	int left = x - (high.x - low.x + 1) * cell / 2;
	int top = y - (high.y - low.y + 1) * cell / 2;
	for (int i = 0; i < PIECE_CELLS; i++) {
		draw_cell(field->list, left + (cells[i].x - low.x) * cell,
			  top + (high.y - cells[i].y) * cell, cell, field_hue_of(kind),
			  dull ? CELL_DARK : CELL_SOLID);
	}
}

void gauge_hold(const struct field *field, int x, int y, int cell) {
	gauge_piece(field, x, y, cell, field->game->hold, field->game->hold_used);
}

void gauge_next(const struct field *field, int x, int y, int first_cell, int cell) {
	for (int i = 0; i < stack_rules_of(field->game)->preview; i++) {
		int size = i == 0 ? first_cell : cell;
		int height = size * 11 / 4;
		gauge_piece(field, x, y + height / 2, size, field->game->next[i], false);
		y += height;
	}
}

void gauge_speed(const struct field *field, int column, int row, int columns, uint32_t level) {
	static const enum hue hues[SEGMENTS] = {
		HUE_GREEN,  HUE_GREEN,  HUE_GREEN,  HUE_YELLOW, HUE_YELLOW,
		HUE_YELLOW, HUE_ORANGE, HUE_ORANGE, HUE_RED,    HUE_RED,
	};
	struct draw_list *list = field->list;
	int pitch = columns * FONT_WIDTH / SEGMENTS;
	int bottom = (row + 1) * FONT_HEIGHT - 3;
	for (int i = 0; i < SEGMENTS; i++) {
		bool lit = (uint32_t)i * 2 < level;
		int height = SEGMENT_HEIGHT_MIN + i;
		draw_rect(list, column * FONT_WIDTH + i * pitch + SEGMENT_GAP / 2, bottom - height,
			  pitch - SEGMENT_GAP, height, lit ? COLOUR(hues[i], 4) : COLOUR_FIELD);
	}

	int32_t row_us = speed_row_us(stack_speed_at(field->game, level, gauge_time(field->scene)));
	int tenths = (int)((10000000 + row_us / 2) / row_us);
	int middle = column + columns / 2;
	const char *unit = columns > WORDS_COLUMNS ? " rows/s" : "/s";
	if (tenths < 100) {
		draw_text(list, middle, row + 1, ALIGN_CENTRE, COLOUR_DIM, GLYPH_DOWN " %d.%d%s",
			  tenths / 10, tenths % 10, unit);
	} else {
		draw_text(list, middle, row + 1, ALIGN_CENTRE, COLOUR_DIM, GLYPH_DOWN " %d%s",
			  (tenths + 5) / 10, unit);
	}
}

void gauge_add_progress(const struct field *field, struct text *text) {
	const struct stack *game = field->game;
	const struct goal *goal = stack_goal_of(game);
	if (goal->dig_rows > 0) {
		text_add(text, "%d/%d", goal->dig_rows - game->dig_left, goal->dig_rows);
	} else if (goal->rows > 0) {
		text_add(text, "%u/%d", (unsigned)MIN(game->tally.lines, goal->rows), goal->rows);
	} else {
		text_add(text, "%u", (unsigned)game->tally.score);
	}
}

int64_t gauge_time(const struct game_scene *scene) {
	int64_t longest = 0;
	for (int i = 0; i < scene->count; i++) {
		longest = MAX(longest, scene->players[i].ms);
	}
	return MIN(longest, scene->now);
}

void gauge_add_clock(const struct field *field, struct text *text) {
	int64_t now = gauge_time(field->scene);
	const struct goal *goal = stack_goal_of(field->game);
	/* Tenths cost ten frames a second, which is half of all that a person's game draws. */
	bool raced = goal->rows > 0 || goal->dig_rows > 0 || goal->time_ms > 0;
	int step = raced ? TENTH_MS : SECOND_MS;
	int64_t shown = now - now % step;
	text_add_time(text, goal->time_ms > 0 ? MAX(goal->time_ms - shown, 0) : shown,
		      raced ? 1 : 0);
	if (field->scene->running && now == field->scene->now) {
		draw_again_in(field->list, shown + step - now);
	}
}
