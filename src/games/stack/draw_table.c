#include "draw_table.h"

#include <stdlib.h>

#include "baudcade/gfx/effects.h"

#define CROWD_COLUMNS 28
#define METER_WIDTH 18

/* The wire goes up each meter and over the middle. In a crowd it comes down to a bus. */
#define WIRE_Y 20
#define BUS_Y 230
#define ROUTE_MAX 8
#define SPARK_MS 297
#define TAIL 9

/* Level and upright stretches of wire, from one point to the next. */
struct route {
	int count;
	struct point points[ROUTE_MAX];
};

/* The largest wells that leave room for so many opponents, above and below the bus. */
static const struct arrangement {
	int most;
	int across;
	int cell;
} arrangements[] = {
	{2, 2, 12},
	{4, 2, 9},
	{6, 3, 8},
	{GAME_PLAYERS_MAX - 1, 4, 6},
};

static void lay_out_crowd(struct table *table) {
	const struct game_scene *scene = table->scene;
	const struct arrangement *arrangement = arrangements;
	while (arrangement->most < scene->count - 1) {
		arrangement++;
	}
	int columns = table->card_columns = CROWD_COLUMNS / arrangement->across;
	int height = WELL_SHOWN * arrangement->cell;
	int above = BUS_Y - FONT_HEIGHT * 3 / 2 - height;
	int below = BUS_Y + FONT_HEIGHT * 3 / 2;
	for (int player = 0, slot = 0; player < scene->count; player++) {
		if (player == scene->viewer) {
			continue;
		}
		struct field *field = &table->fields[player];
		int left = (CROWD_COLUMN + slot % arrangement->across * columns) * FONT_WIDTH;
		field->cell = arrangement->cell;
		field->x = left + (columns * FONT_WIDTH - WELL_WIDTH * field->cell) / 2;
		field->y = above < 0 ? FIELD_TOP + 3 * FONT_HEIGHT
				     : (slot < arrangement->across ? above : below);
		slot++;
	}
}

void table_lay_out(struct table *table) {
	const struct game_scene *scene = table->scene;
	table->fields[scene->viewer] = field_of(table->list, scene, scene->viewer, OWN_X, OWN_HUE);
	for (int player = 0; player < scene->count; player++) {
		if (player != scene->viewer) {
			table->fields[player] =
				field_of(table->list, scene, player, OTHER_X, OTHER_HUE);
		}
	}
	table->own = &table->fields[scene->viewer];
	table->attacks = stack_goal_of(scene->players[scene->viewer].state)->attacks;
	if (scene->count == 2) {
		table->rival = &table->fields[scene->viewer == 0];
	} else {
		lay_out_crowd(table);
	}
}

const struct field *table_target_of(const struct table *table, const struct field *field) {
	if (table->rival != NULL) {
		return field == table->own ? table->rival : table->own;
	}
	int target = field->player->target;
	return target < table->scene->count ? &table->fields[target] : NULL;
}

static int meter_x(const struct field *field) {
	return field->x == OWN_X ? OWN_X + FIELD_WIDTH + FIELD_WALL
				 : OTHER_X - FIELD_WALL - METER_WIDTH;
}

static int meter_top(const struct field *field) {
	uint32_t waiting = garbage_ready(&field->game->garbage, TIME_NEVER);
	return field_y(field, (int)MIN(waiting, WELL_SHOWN - 1));
}

struct area table_card_of(const struct table *table, const struct field *field) {
	int width = table->card_columns * FONT_WIDTH - EDGE;
	return area_at(field_x(field, WELL_WIDTH / 2) - width / 2, field->y - FONT_HEIGHT, width,
		       WELL_SHOWN * field->cell + 2 * FONT_HEIGHT);
}

/* From a player to the stretch of wire that all share. */
static struct route route_from(const struct table *table, const struct field *field) {
	const struct field *any = &table->fields[table->scene->viewer == 0];
	struct area first = table_card_of(table, any);
	int bus_y = first.bottom < BUS_Y || first.top > BUS_Y ? BUS_Y : first.top - FONT_HEIGHT;
	if (field->cell != CELL) {
		struct area card = table_card_of(table, field);
		int x = field_x(field, WELL_WIDTH / 2);
		return (struct route){2,
				      {{x, card.top > bus_y ? card.top : card.bottom}, {x, bus_y}}};
	}
	int x = meter_x(field) + METER_WIDTH / 2;
	return (struct route){
		table->rival != NULL ? 2 : 4,
		{{x, meter_top(field)}, {x, WIRE_Y}, {TRUNK_X, WIRE_Y}, {TRUNK_X, bus_y}}};
}

static struct route route_between(const struct table *table, const struct field *from,
				  const struct field *to) {
	struct route route = route_from(table, from);
	struct route back = route_from(table, to);
	while (back.count > 0) {
		route.points[route.count++] = back.points[--back.count];
	}
	return route;
}

static int distance(struct point a, struct point b) {
	return abs(a.x - b.x) + abs(a.y - b.y);
}

static struct point route_at(const struct route *route, int age, int length) {
	int whole = 0;
	for (int i = 1; i < route->count; i++) {
		whole += distance(route->points[i - 1], route->points[i]);
	}
	int left = effect_ease(EASE_LINEAR, 0, whole, age, length);
	for (int i = 1; i < route->count; i++) {
		struct flight stretch = {route->points[i - 1], route->points[i]};
		int span = distance(stretch.from, stretch.to);
		if (left < span) {
			return effect_flight_at(&stretch, left, span);
		}
		left -= span;
	}
	return route->points[route->count - 1];
}

/* Inside a meter the wire is the meter itself. */
static void draw_wire(const struct table *table, const struct field *from, const struct field *to,
		      int thickness, uint8_t colour) {
	struct route route = route_between(table, from, to);
	if (from->cell == CELL) {
		route.points[0].y = FIELD_TOP;
	}
	if (to->cell == CELL) {
		route.points[route.count - 1].y = FIELD_TOP;
	}
	for (int i = 1; i < route.count; i++) {
		struct point a = route.points[i - 1];
		struct point b = route.points[i];
		draw_rect(table->list, MIN(a.x, b.x) - thickness / 2, MIN(a.y, b.y) - thickness / 2,
			  abs(a.x - b.x) + thickness, abs(a.y - b.y) + thickness, colour);
	}
}

/* In a crowd, the lines of those who aim at the viewer are red, and the viewer's own is yellow. */
void table_draw_wires(const struct table *table) {
	const struct field *own = &table->fields[table->scene->viewer];
	for (int pass = 0; pass < 2; pass++) {
		for (int player = 0; player < table->scene->count; player++) {
			const struct field *field = &table->fields[player];
			bool threat = table->rival == NULL && !field->player->out &&
				      table_target_of(table, field) == own;
			if (field != own && threat == (pass == 1)) {
				draw_wire(table, own, field, 4,
					  threat ? COLOUR(HUE_RED, 4)
						 : COLOUR(HUE_SLATE, table->rival != NULL ? 6 : 4));
			}
		}
	}
	if (table->rival == NULL && !own->player->out && table_target_of(table, own) != NULL) {
		draw_wire(table, own, table_target_of(table, own), 2, COLOUR_ACCENT);
	}
}

int table_rows_sent(const struct field *field) {
	return field->game->award.clear.attack - field->game->award.cancelled;
}

static void draw_sparks(const struct field *field, struct point at, int rows, enum hue hue,
			int64_t since) {
	struct burst burst = {at,  MIN(6 + 4 * rows, 30), 40 + 6 * MIN(rows, 8), 6,
			      hue, (uint32_t)since};
	effect_burst(field->list, &burst, field_age(field, since, SPARK_MS), SPARK_MS);
}

/* Rows that cancel spark on the player's own meter. The rest go down the wire as a pulse. */
void table_draw_attack(const struct table *table, const struct field *field) {
	const struct last_award *award = &field->game->award;
	const struct field *target = table_target_of(table, field);
	if (award->clear.attack == 0 || target == NULL) {
		return;
	}
	struct route route = route_between(table, field, target);
	if (award->cancelled > 0) {
		draw_sparks(field, route.points[0], award->cancelled, HUE_YELLOW, award->at);
	}
	int rows = table_rows_sent(field);
	if (rows <= 0) {
		return;
	}
	int age = field_age(field, award->at, FLIGHT_MS);
	int size = MIN(10 + 2 * rows, field->cell == CELL ? METER_WIDTH : 14);
	for (int part = TAIL - 1; part >= 0 && age >= 0; part--) {
		effect_particle(field->list, route_at(&route, age - 6 * part, FLIGHT_MS),
				size - part * size / (TAIL + 2),
				COLOUR(field->hue, part == 0 ? 7 : 5 - part / 3));
	}
	if (target->cell == CELL) {
		draw_sparks(field, route.points[route.count - 1], rows, HUE_RED,
			    award->at + FLIGHT_MS);
	}
}

void table_draw_meter(const struct field *field) {
	int x = meter_x(field);
	draw_rect(field->list, x, FIELD_TOP, METER_WIDTH, FIELD_HEIGHT, COLOUR_BLACK);
	bool was = draw_decorate(field->list, true);
	draw_frame(field->list, x - 1, FIELD_TOP, METER_WIDTH + 2, FIELD_HEIGHT + EDGE, EDGE,
		   COLOUR(HUE_SLATE, 3));
	for (int y = QUAD_ROWS; y <= WELL_SHOWN; y += QUAD_ROWS) {
		draw_rect(field->list, x, field_y(field, y - 1), METER_WIDTH, 2,
			  COLOUR(HUE_SLATE, 2));
	}
	draw_decorate(field->list, was);
	field_draw_garbage(field, x + EDGE, METER_WIDTH - 2 * EDGE);
}

/* It rides on top of the garbage. */
void table_draw_meter_number(const struct field *field) {
	uint32_t waiting = garbage_ready(&field->game->garbage, TIME_NEVER);
	int x = meter_x(field) + METER_WIDTH / 2;
	if (waiting == 0 || field->player->out) {
		return;
	}
	if (waiting < 10) {
		draw_banner(field->list, x, meter_top(field) - 4, ALIGN_CENTRE, 3, HUE_GREY, "%u",
			    (unsigned)waiting);
	} else {
		draw_text_at(field->list, x, meter_top(field), ALIGN_CENTRE, COLOUR_TEXT, "%u",
			     (unsigned)MIN(waiting, 99));
	}
}
