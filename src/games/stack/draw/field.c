/* A well: its walls, its cells, the falling piece and the meters that belong to it. */
#include "parts.h"

#define ROWS_DRAWN (WELL_SHOWN + 2)
#define LOCK_BAR_HEIGHT 3
#define LOCK_BAR_STEPS 10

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
		for (int y = rows_height(well->pile.columns[x]) - 1; y >= 0; y--) {
			if (pile_blocks(&well->pile, x, y)) {
				bool plain = field->game->outline_only;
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
	bool resting = piece_drop(&ghost, &game->well.pile) == 0;
	if (!resting && stack_rules_of(game)->ghost && field->cell == CELL) {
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
		draw_banner(field->list, x, y, ALIGN_CENTRE, scale, HUE_RED, "OUT");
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
		whole = MAX(rules_row_us(game->level) / US_PER_MS, 1);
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

void field_draw(const struct field *field, const char *plate) {
	draw_backdrop(field);
	draw_walls(field, plate);
	effects_draw_behind(field);
	field_draw_inside(field);
	if (!field->scene->hidden) {
		effects_draw_in_front(field);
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
