#include "field.h"

#include <stdlib.h>
#include <string.h>

#include "art/stack_well.h"
#include "baudcade/gfx/effects.h"
#include "bot/suggestion.h"

#define ROWS_DRAWN (WELL_SHOWN + 2)
#define LOCK_BAR_HEIGHT 2
#define LOCK_BAR_STEPS 10

#define TRAIL_MS 99
#define TRAIL_ROWS 8
#define LOCK_MS 66
#define DIP 4
#define GLOW_MS 198

#define TENTH_MS 100
#define SEGMENTS 10
#define SEGMENT_GAP 2

bool field_is_lost(const struct field *field) {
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

enum hue field_hue_of_clear(const struct clear *clear) {
	if (clear->perfect) {
		return HUE_YELLOW;
	}
	if (clear->spin != SPIN_NONE) {
		return HUE_PURPLE;
	}
	return clear->rows == QUAD_ROWS ? HUE_CYAN : HUE_GREY;
}

static int age_in_steps(const struct field *field, int64_t since, int length, int step) {
	const struct game_scene *scene = field->scene;
	int64_t age = scene->now - since;
	if (!scene->running || scene->hidden || age < 0 || age >= length) {
		return -1;
	}
	draw_again_in(field->list, MIN(step - age % step, length - age));
	return (int)(age - age % step);
}

int field_age(const struct field *field, int64_t since, int length) {
	return age_in_steps(field, since, length, FIELD_STEP_MS);
}

bool field_within(const struct field *field, int64_t since, int length) {
	return age_in_steps(field, since, length, length) == 0;
}

/* Of a lost game the rest are grey, and this falls to 0. */
static int rows_in_colour(const struct field *field) {
	if (!field_is_lost(field)) {
		return WELL_HEIGHT;
	}
	int age = field_age(field, field->player->ms, FIELD_CRUMBLE_MS);
	return age < 0 ? 0 : effect_ease(EASE_LINEAR, ROWS_DRAWN, 0, age, FIELD_CRUMBLE_MS);
}

static bool is_playable(const struct field *field) {
	return field->cell >= CELL_SHARED;
}

static int width_of(const struct field *field) {
	return WELL_WIDTH * field->cell;
}

static int height_of(const struct field *field) {
	return WELL_SHOWN * field->cell;
}

/* A small well has no room above it. */
static bool is_drawn(const struct field *field, int y) {
	return y < (is_playable(field) ? ROWS_DRAWN : WELL_SHOWN);
}

static void put_cell(const struct field *field, int x, int y, enum hue hue, enum cell_style style) {
	if (is_drawn(field, y)) {
		draw_cell(field->list, field_x(field, x), field_y(field, y), field->cell, hue,
			  style);
	}
}

/* It keeps its place, and garbage stays darker, so that the final board can be read. */
static void put_rubble(const struct field *field, int x, int y) {
	bool garbage = field->game->well.colours[y][x] == COLOUR_OF_GARBAGE;
	put_cell(field, x, y, HUE_GREY, garbage ? CELL_DARK : CELL_SOLID);
	int crack = effect_random((uint32_t)x, y, 6 * ARRAY_LENGTH(cracks));
	if (field->cell == CELL && is_drawn(field, y) && crack < 4 * (int)ARRAY_LENGTH(cracks)) {
		bool was = draw_decorate(field->list, true);
		draw_sprite(field->list, field_x(field, x), field_y(field, y), 2,
			    &cracks[crack / 4], HUE_GREY, crack % 4);
		draw_decorate(field->list, was);
	}
}

/* Under rules with a clear delay, full rows light up and go from the middle outwards. */
static int columns_gone(const struct field *field) {
	const struct stack *game = field->game;
	int length = (int)(game->phase_ends_us / US_PER_MS - game->last.at);
	int age = field_age(field, game->last.at, length);
	return age < 0 ? 0 : effect_ease(EASE_LINEAR, 0, WELL_WIDTH + 2, age, length);
}

static void draw_settled(const struct field *field) {
	const struct stack *game = field->game;
	const struct well *well = &game->well;
	int in_colour = rows_in_colour(field);
	uint64_t going = game->phase == PHASE_CLEAR && !game->over ? game->last.cleared : 0;
	int gone = going != 0 ? columns_gone(field) : 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = rows_height(well->bitboard.columns[x]) - 1; y >= 0; y--) {
			if (!bitboard_blocks(&well->bitboard, x, y)) {
				continue;
			}
			enum hue hue =
				game->classic_only ? HUE_TEAL : field_hue_of(well->colours[y][x]);
			if (y >= in_colour) {
				put_rubble(field, x, y);
			} else if ((going & ROW_BIT(y)) == 0) {
				put_cell(field, x, y, hue, CELL_SOLID);
			} else if (abs(2 * x + 1 - WELL_WIDTH) >= gone) {
				put_cell(field, x, y, hue, CELL_BRIGHT);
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

static void draw_suggestion(const struct field *field) {
	struct piece piece = suggestion_find(field->game);
	int size = field->cell / 2;
	for (int i = 0; i < PIECE_CELLS && piece.kind != PIECE_NONE; i++) {
		struct offset cell = piece_cell(&piece, i);
		draw_rect(field->list, field_x(field, cell.x) + size / 2,
			  field_y(field, cell.y) + size / 2, size, size, COLOUR_TEXT);
	}
}

/* What was played is struck out, and the better move is lit in its piece's colour. */
static void draw_advice(const struct field *field) {
	const struct game_advice *advice = field->scene->advice;
	if (advice == NULL || field->player != &field->scene->players[field->scene->viewer]) {
		return;
	}
	for (int i = 0; i < PIECE_CELLS && advice->has_played; i++) {
		put_cell(field, advice->played[i].x, advice->played[i].y, HUE_RED, CELL_HATCHED);
	}
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct point cell = advice->better[i];
		int x = field_x(field, cell.x);
		int y = field_y(field, cell.y);
		int size = field->cell / 2;
		draw_frame(field->list, x, y, field->cell, field->cell, 2, COLOUR_TEXT);
		draw_rect(field->list, x + size / 2, y + size / 2, size, size,
			  COLOUR(field_hue_of(advice->colour), 5));
	}
}

static void draw_falling(const struct field *field) {
	const struct stack *game = field->game;
	if (game->piece.kind == PIECE_NONE || field->player->out) {
		return;
	}
	struct piece ghost = game->piece;
	bool resting = piece_drop(&ghost, &game->well.bitboard) == 0;
	bool marked = field->scene->advice != NULL && field->scene->advice->has_played;
	if (!resting && stack_shows_ghost(game) && is_playable(field) && !marked) {
		put_piece(field, &ghost, CELL_GHOST);
	}
	if (field->scene->advice == NULL) {
		draw_suggestion(field);
	}
	draw_advice(field);
	put_piece(field, &game->piece, resting ? CELL_BRIGHT : CELL_SOLID);
}

void field_draw_inside(const struct field *field) {
	if (!field->scene->hidden) {
		draw_settled(field);
		draw_falling(field);
	}
}

void field_protect(const struct field *field) {
	int top = field_y(field, is_playable(field) ? ROWS_DRAWN - 1 : WELL_SHOWN - 1);
	draw_protect(
		field->list,
		(struct area){field->x, top, field_x(field, WELL_WIDTH),
			      field_y(field, -1) + (is_playable(field) ? FONT_HEIGHT + DIP : 0)});
}

int field_draw_garbage(const struct field *field, int x, int width) {
	const struct garbage *garbage = &field->game->garbage;
	int64_t now = field->scene->now;
	if (field->player->out) {
		return 0;
	}
	int waiting = (int)garbage_ready(garbage, TIME_NEVER);
	int ready = (int)garbage_ready(garbage, now);
	int gap = field->cell / 10 + 1;
	for (int y = 0; y < MIN(waiting, WELL_SHOWN); y++) {
		/* A row that is still on its way is thinner, as well as yellow. */
		int inset = y < ready ? 0 : width / 4;
		enum hue hue = y < ready ? HUE_RED : HUE_YELLOW;
		draw_gradient(field->list,
			      area_at(x + inset, field_y(field, y) + gap, width - 2 * inset,
				      field->cell - gap),
			      COLOUR(hue, 5), COLOUR(hue, 4));
	}
	if (ready < waiting && field->scene->running) {
		draw_again_in(field->list, garbage_next_ready(garbage, now) - now);
	}
	return waiting;
}

static void draw_backdrop(const struct field *field) {
	struct draw_list *list = field->list;
	draw_rect(list, field->x, field_y(field, ROWS_DRAWN - 1), width_of(field), 2 * field->cell,
		  COLOUR_BLACK);
	draw_rect(list, field->x, field->y, width_of(field), height_of(field), COLOUR_FIELD);
	for (int x = 1; x < WELL_WIDTH; x++) {
		draw_rect(list, field_x(field, x), field->y, 1, height_of(field),
			  COLOUR_BACKGROUND);
	}
	for (int y = 0; y < WELL_SHOWN - 1; y++) {
		draw_rect(list, field->x, field_y(field, y), width_of(field), 1, COLOUR_BACKGROUND);
	}
	/* Where the rules end the game below the top of the well, a dashed line says so. */
	int room = stack_room(field->game);
	for (int x = 0; x < WELL_WIDTH && room < WELL_SHOWN; x++) {
		draw_rect(list, field_x(field, x) + field->cell / 4, field_y(field, room - 1) - 2,
			  field->cell / 2, 2, COLOUR(HUE_RED, 3));
	}
}

static void draw_wall(const struct field *field, int x, enum hue hue, int light) {
	struct draw_list *list = field->list;
	draw_rect(list, x, field->y, FIELD_WALL, height_of(field), COLOUR(hue, 1 + light));
	draw_rect(list, x + 1, field->y, FIELD_WALL - 2, height_of(field), COLOUR(hue, 3 + light));
	bool was = draw_decorate(list, true);
	draw_rect(list, x + 1, field->y, 2, height_of(field), COLOUR(hue, 5 + light));
	draw_sprite(list, x - 3, field->y - 8, 2, &wall_cap, hue, 0);
	draw_decorate(list, was);
}

static enum hue hue_of_walls(const struct field *field) {
	bool danger = stack_in_danger(field->game) && !field->scene->hidden;
	return field_is_lost(field) ? HUE_GREY : danger ? HUE_RED : field->hue;
}

static void draw_walls(const struct field *field) {
	const struct last_award *award = &field->game->award;
	enum hue feat = field_hue_of_clear(&award->clear);
	bool glows = (award->clear.attack >= QUAD_ROWS || award->clear.rows == QUAD_ROWS) &&
		     feat != HUE_GREY && !field->list->calm &&
		     field_within(field, award->at, GLOW_MS);
	enum hue hue = glows ? feat : hue_of_walls(field);
	draw_wall(field, field->x - FIELD_WALL, hue, glows ? 2 : 0);
	draw_wall(field, field->x + width_of(field), hue, glows ? 2 : 0);
}

static void draw_plate(const struct field *field, const char *words, enum hue lit) {
	struct draw_list *list = field->list;
	enum hue hue = lit != HUE_NIGHT ? lit : hue_of_walls(field);
	int left = field->x - FIELD_WALL;
	int width = width_of(field) + 2 * FIELD_WALL;
	int top = field_y(field, -1);
	draw_rect(list, left, top, width, FONT_HEIGHT, COLOUR(hue, lit != HUE_NIGHT ? 5 : 1));
	bool was = draw_decorate(list, true);
	draw_rect(list, left + 1, top, width - 2, 2, COLOUR(hue, 3));
	draw_decorate(list, was);
	int column = field_x(field, WELL_WIDTH / 2) / FONT_WIDTH - text_width(words) / 2;
	draw_text_at(list, column * FONT_WIDTH, top, ALIGN_LEFT,
		     COLOUR(hue, lit != HUE_NIGHT ? 0 : 6), "%s", words);
}

/* The floor lights up when the piece comes to rest, and burns down until it locks. */
static void draw_lock_time(const struct field *field) {
	const struct stack *game = field->game;
	if (field->player->remote || game->piece.kind == PIECE_NONE ||
	    stack_goal_of(game)->weightless || stack_can_move(game, 0, -1)) {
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
	int width = (int)(ROUND_UP(left, step_ms) / step_ms) * width_of(field) / LOCK_BAR_STEPS;
	draw_rect(field->list, field->x + (width_of(field) - width) / 2, field_y(field, -1), width,
		  LOCK_BAR_HEIGHT, COLOUR_TEXT);
	if (field->scene->running && field->player->ms == field->scene->now) {
		draw_again_in(field->list, (left - 1) % step_ms + 1);
	}
}

/* A trail in the air that a hard drop went through. */
static void draw_trail(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	int age = last->rows_dropped > 0 ? field_age(field, last->at, TRAIL_MS) : -1;
	if (age < 0) {
		return;
	}
	int length =
		MIN(last->rows_dropped, TRAIL_ROWS) * field->cell * (TRAIL_MS - age) / TRAIL_MS;
	enum hue hue = field_hue_of(last->piece.kind);
	for (int shade = 0; shade < 2; shade++, length /= 2) {
		for (int i = 0; i < PIECE_CELLS; i++) {
			struct offset cell = piece_cell(&last->piece, i);
			int bottom = field_y(field, cell.y);
			int top = MAX(bottom - length, field->y);
			draw_rect(field->list, field_x(field, cell.x) + 2, top, field->cell - 4,
				  MAX(bottom - top, 0), COLOUR(hue, shade));
		}
	}
}

static void draw_lock_flash(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	if (last->piece.kind == PIECE_NONE || last->cleared != 0 || field->list->calm ||
	    !field_within(field, last->at, LOCK_MS)) {
		return;
	}
	struct piece raised = last->piece;
	raised.y = (int8_t)(raised.y + last->rows_raised);
	put_piece(field, &raised, CELL_BRIGHT);
}

/* Down and up again with no steps between, since each step repaints all that dips. */
static bool is_dipping(const struct field *field) {
	const struct last_lock *last = &field->game->last;
	return !field->list->calm && last->piece.kind != PIECE_NONE &&
	       (last->rows_dropped > 0 || last->clear.rows > 0 || last->rows_raised > 0) &&
	       field_within(field, last->at, LOCK_MS);
}

/* The floor gives under any drop. The stack goes with it when that has to be repainted anyway. */
void field_draw(const struct field *field, const char *plate, enum hue lit) {
	const struct last_lock *last = &field->game->last;
	bool live = !field->scene->hidden && !field_is_lost(field);
	struct field floor = *field;
	floor.y += live && is_dipping(field) ? DIP : 0;
	const struct field *inside = last->clear.rows > 0 || last->rows_raised > 0 ? &floor : field;
	draw_backdrop(field);
	draw_walls(field);
	if (live) {
		draw_trail(field);
	}
	draw_rect(field->list, field->x - FIELD_WALL, field_y(field, -1),
		  width_of(field) + 2 * FIELD_WALL, floor.y - field->y,
		  COLOUR(hue_of_walls(field), 5));
	draw_plate(&floor, plate, lit);
	field_draw_inside(inside);
	if (live) {
		draw_lock_flash(inside);
		draw_lock_time(&floor);
	}
}

void gauge_window(struct draw_list *list, struct area area, const char *label, enum hue hue) {
	int width = area.right - area.left;
	int height = area.bottom - area.top;
	draw_rect(list, area.left, area.top, width, height, COLOUR_FIELD);
	bool was = draw_decorate(list, true);
	draw_frame(list, area.left, area.top, width, height, 2, COLOUR(hue, 2));
	draw_decorate(list, was);
	draw_rect(list, area.left, area.top, width, GAUGE_TAB, COLOUR(hue, 2));
	draw_small(list, area.left + width / 2, area.top + 3, ALIGN_CENTRE, COLOUR(hue, 7), "%s",
		   label);
	draw_protect(list, area);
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

/* It goes on rising for the others after the viewer is out. */
static int32_t row_us_now(const struct field *field) {
	int64_t ms = gauge_time(field->scene);
	ms -= ms % SECOND_MS;
	return speed_row_us(stack_speed_at(field->game, stack_level_at(field->game, ms), ms));
}

void gauge_speed(const struct field *field, int x, int y, int width) {
	static const enum hue hues[SEGMENTS] = {
		HUE_GREEN,  HUE_GREEN,  HUE_GREEN,  HUE_YELLOW, HUE_YELLOW,
		HUE_YELLOW, HUE_ORANGE, HUE_ORANGE, HUE_RED,    HUE_RED,
	};
	int pitch = width / SEGMENTS;
	int32_t row_us = row_us_now(field);
	bool was = draw_decorate(field->list, true);
	for (int i = 0; i < SEGMENTS; i++) {
		int height = 4 + i / 2 * 2;
		draw_rect(field->list, x + i * pitch, y - height, pitch - SEGMENT_GAP, height,
			  row_us <= SECOND_MS * US_PER_MS >> i || i == 0 ? COLOUR(hues[i], 4)
									 : COLOUR(HUE_NIGHT, 4));
	}
	draw_decorate(field->list, was);
}

void gauge_add_speed(const struct field *field, struct text *text) {
	int32_t row_us = row_us_now(field);
	int tenths = (int)((10000000 + row_us / 2) / row_us);
	if (tenths < 100) {
		text_add(text, "%d.%d/s", tenths / 10, tenths % 10);
	} else {
		text_add(text, "%d/s", (tenths + 5) / 10);
	}
}

struct figure gauge_progress(const struct field *field) {
	const struct goal *goal = stack_goal_of(field->game);
	bool on_points = stack_goals[field->game->goal].ranking == RANK_BY_SCORE;
	enum figure_kind kind = goal->dig_rows > 0 ? FIGURE_DUG
				: on_points        ? FIGURE_SCORE
						   : FIGURE_ROWS;
	return stack_figure(field->game, field->player->ms, kind);
}

int64_t gauge_time(const struct game_scene *scene) {
	int64_t longest = 0;
	for (int i = 0; i < scene->count; i++) {
		longest = MAX(longest, scene->players[i].ms);
	}
	return MIN(longest, scene->now);
}

struct figure gauge_clock(const struct field *field) {
	int64_t now = gauge_time(field->scene);
	struct figure clock = stack_figure(field->game, now, FIGURE_TIME);
	int step = strchr(clock.value, '.') != NULL ? TENTH_MS : SECOND_MS;
	if (field->scene->running && now == field->scene->now) {
		draw_again_in(field->list, step - now % step);
	}
	return clock;
}
