#include "draw_row.h"

#include <stdlib.h>

#include "baudcade/games/hud.h"
#include "draw_feats.h"
#include "draw_match.h"

#define WELL_PIXELS (WELL_WIDTH * CELL_SHARED)
#define SEAT_WIDTH (WELL_PIXELS + 2 * FIELD_WALL)

/* From the top: a face and its figures, the pieces to come, the well, its plate and the wire. */
#define HEAD_HEIGHT 50
#define FACE_WIDTH 52
#define PIECES_TOP 52
#define PIECES_HEIGHT 38
#define HOLD_WIDTH 40
#define PIECE_CELL 8
#define PIECE_PITCH 36
#define WELL_TOP 120
#define WELL_BOTTOM (WELL_TOP + WELL_SHOWN * CELL_SHARED)
#define FOOT_TOP (WELL_BOTTOM + FONT_HEIGHT + 4)
#define WIRE_Y 452

#define METER_WIDTH 8
#define WIN_PITCH 13
#define WIN_SIZE 11
#define TAIL 7
#define SPARK_MS 297

static int left_of(const struct field *field) {
	return field->x - FIELD_WALL;
}

/* The garbage rises in the left wall, and the wire runs into that. */
static int meter_x(const struct field *field) {
	return field->x - METER_WIDTH / 2;
}

static void lay_out(struct table *table) {
	const struct game_scene *scene = table->scene;
	int pitch = SCREEN_WIDTH / scene->count;
	for (int i = 0; i < scene->count; i++) {
		struct field *field = &table->fields[i];
		*field = field_of(table->list, scene, i, i * pitch + (pitch - WELL_PIXELS) / 2,
				  hud_team_hue(scene, i));
		field->y = WELL_TOP;
		field->cell = CELL_SHARED;
	}
	table->own = &table->fields[0];
	table->attacks = stack_goal_of(table->own->game)->attacks;
}

static void draw_pieces(const struct field *field) {
	const struct rules *rules = stack_rules_of(field->game);
	int x = left_of(field);
	int y = PIECES_TOP + (PIECES_HEIGHT + GAUGE_TAB) / 2 - 1;
	if (rules->hold) {
		gauge_window(field->list, area_at(x, PIECES_TOP, HOLD_WIDTH, PIECES_HEIGHT), "HOLD",
			     field->hue);
		gauge_hold(field, x + HOLD_WIDTH / 2, y, PIECE_CELL);
		x += HOLD_WIDTH + EDGE;
	}
	int width = left_of(field) + SEAT_WIDTH - x;
	int count = MIN(rules->preview, width / PIECE_PITCH);
	gauge_window(field->list, area_at(x, PIECES_TOP, width, PIECES_HEIGHT), "NEXT", field->hue);
	x += (width - (count - 1) * PIECE_PITCH) / 2;
	for (int i = 0; i < count; i++) {
		gauge_piece(field, x + i * PIECE_PITCH, y, PIECE_CELL, field->game->next[i], false);
	}
}

static void draw_wins(const struct field *field, int x, int y) {
	int first_to = field->scene->first_to;
	int most = (SEAT_WIDTH - FACE_WIDTH) / WIN_PITCH;
	if (first_to > most) {
		draw_small(field->list, x, y, ALIGN_LEFT, COLOUR_ACCENT, "%d of %d",
			   field->player->wins, first_to);
	}
	for (int i = 0; i < first_to && first_to > 1 && first_to <= most; i++) {
		bool won = i < field->player->wins;
		draw_cell(field->list, x + i * WIN_PITCH, y, WIN_SIZE,
			  won ? HUE_YELLOW : field->hue, won ? CELL_SOLID : CELL_GHOST);
	}
}

/* The one figure that matters just now: a combo, or else the rows sent or the way gone. */
static void draw_head(const struct table *table, const struct field *field) {
	struct draw_list *list = table->list;
	const struct last_award *award = feats_award(field);
	struct figure figure = gauge_progress(field);
	enum hue hue = field->player->out ? HUE_GREY : field->hue;
	if (table->attacks && award != NULL && award->clear.combo > 0) {
		figure = (struct figure){.label = "COMBO"};
		TEXT_SET(figure.value, "%d", award->clear.combo);
		hue = HUE_ORANGE;
	} else if (table->attacks) {
		figure = (struct figure){.label = "SENT"};
		TEXT_SET(figure.value, "%u", (unsigned)field->game->tally.attack);
	}
	int x = left_of(field) + FACE_WIDTH + 2;
	int right = left_of(field) + SEAT_WIDTH - 4;
	bool series = field->scene->first_to > 1;
	draw_rect(list, left_of(field), 0, SEAT_WIDTH, HEAD_HEIGHT, COLOUR(field->hue, 0));
	versus_draw_face(table, field, left_of(field) + 2, 2);
	draw_small(list, x, 3, ALIGN_LEFT, COLOUR_DIM, "%s", figure.label);
	if (field->player->team != 0) {
		draw_small(list, right, 3, ALIGN_RIGHT, COLOUR(field->hue, 7), "%s%c",
			   table->attacks && award == NULL ? "TEAM " : "",
			   'A' + field->player->team - 1);
	}
	draw_banner(list, x, series ? 17 : 19, ALIGN_LEFT,
		    draw_banner_fit(figure.value, right - x, series ? 2 : 3), hue, "%s",
		    figure.value);
	draw_wins(field, x, HEAD_HEIGHT - WIN_SIZE - 3);
}

static void draw_foot(const struct table *table, const struct field *field) {
	const struct field *target = table_target_of(table, field);
	int x = field->x + WELL_PIXELS / 2;
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	handicap_describe(&field->game->handicap, &text);
	if (table->attacks && target != NULL && !field->player->out) {
		draw_small(table->list, x, FOOT_TOP + (text.length > 0 ? 0 : 4), ALIGN_CENTRE,
			   COLOUR(target->hue, 6), "Aim %s", target->player->name);
	}
	draw_small(table->list, x, FOOT_TOP + 12, ALIGN_CENTRE, COLOUR_ACCENT, "%s", words);
}

static void draw_wire(const struct table *table) {
	int first = meter_x(&table->fields[0]);
	int last = meter_x(&table->fields[table->scene->count - 1]);
	draw_rect(table->list, first - 2, WIRE_Y - 2, last - first + 4, 4, COLOUR(HUE_SLATE, 4));
	for (int i = 0; i < table->scene->count; i++) {
		draw_rect(table->list, meter_x(&table->fields[i]) - 2, WELL_BOTTOM, 4,
			  WIRE_Y - WELL_BOTTOM, COLOUR(HUE_SLATE, 4));
	}
}

/* A pulse goes down to the wire, along it, and up into the other's meter. */
static void draw_attack(const struct table *table, const struct field *field) {
	const struct last_award *award = &field->game->award;
	const struct field *target = &table->fields[field->player->attacked % table->scene->count];
	int rows = table_rows_sent(field);
	if (rows <= 0 || field->player->attacked == GAME_NOBODY) {
		return;
	}
	int age = field_age(field, award->at, FLIGHT_MS);
	int drop = WIRE_Y - (WELL_BOTTOM + FONT_HEIGHT);
	int across = meter_x(target) - meter_x(field);
	int size = MIN(8 + 2 * rows, 14);
	for (int part = TAIL - 1; part >= 0 && age >= 0; part--) {
		int gone = effect_ease(EASE_LINEAR, 0, 2 * drop + abs(across), age - 8 * part,
				       FLIGHT_MS);
		int along = CLAMP(gone - drop, 0, abs(across));
		struct point at = {meter_x(field) + (across < 0 ? -along : along),
				   WIRE_Y - abs(gone - drop - along)};
		effect_particle(table->list, at, size - part * size / (TAIL + 2),
				COLOUR(field->hue, part == 0 ? 7 : 5 - part / 3));
	}
	struct burst burst = {{meter_x(target), WIRE_Y - drop},
			      MIN(4 + 2 * rows, 14),
			      30,
			      6,
			      HUE_RED,
			      (uint32_t)award->at};
	effect_burst(table->list, &burst, field_age(field, award->at + FLIGHT_MS, SPARK_MS),
		     SPARK_MS);
}

static void draw_clock(const struct table *table) {
	struct figure clock = gauge_clock(table->own);
	int x = SCREEN_WIDTH - 2 * EDGE;
	draw_small(table->list, x, WIRE_Y - EDGE, ALIGN_RIGHT,
		   clock.alarming ? COLOUR_BAD : COLOUR_TEXT, "%s", clock.value);
}

/* Four wells would leave only slivers of a scene. */
static void draw_ground(const struct table *table) {
	struct draw_list *list = table->list;
	struct area above = {0, 0, SCREEN_WIDTH, WELL_BOTTOM + FONT_HEIGHT};
	if (table->scene->count < GAME_SEATS_HERE_MAX) {
		draw_scenery(list, above, feats_backdrop_of_scene(versus_round(table->scene)));
	}
}

static void draw_meter(const struct field *field) {
	int x = field->x - METER_WIDTH;
	int rows = (int)MIN(garbage_ready(&field->game->garbage, TIME_NEVER), WELL_SHOWN);
	if (rows > 0 && !field->player->out) {
		draw_rect(field->list, x - 1, field_y(field, rows - 1) - EDGE, METER_WIDTH + 1,
			  rows * field->cell + EDGE, COLOUR_BLACK);
		field_draw_garbage(field, x, METER_WIDTH);
	}
}

void stack_draw_row(struct draw_list *list, const struct game_scene *scene) {
	struct table table = {list, scene};
	lay_out(&table);
	draw_ground(&table);
	if (table.attacks) {
		draw_wire(&table);
	}
	for (int i = 0; i < scene->count; i++) {
		const struct field *field = &table.fields[i];
		field_protect(field);
		draw_pieces(field);
		versus_draw_well(&table, field);
		draw_meter(field);
		if (field->player->out && field->player->place != 1) {
			versus_draw_stamp(field);
		}
	}
	for (int i = 0; i < scene->count && table.attacks; i++) {
		draw_attack(&table, &table.fields[i]);
	}
	for (int i = 0; i < scene->count; i++) {
		draw_head(&table, &table.fields[i]);
		draw_foot(&table, &table.fields[i]);
	}
	draw_clock(&table);
}
