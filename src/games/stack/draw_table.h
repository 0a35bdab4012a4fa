/* Where each player of a match is on the screen, and the wire that carries their attacks. */
#ifndef GAMES_STACK_DRAW_TABLE_H
#define GAMES_STACK_DRAW_TABLE_H

#include "field.h"

/* One's own well is on the left. Each full-size well has a margin outside and a meter inside. */
#define OWN_X 60
#define OTHER_X 380
#define OWN_HUE HUE_CYAN
#define OTHER_HUE HUE_PINK

#define CROWD_COLUMN 36
#define EDGE 2

#define TRUNK_X 358
#define FLIGHT_MS 462

struct table {
	struct draw_list *list;
	const struct game_scene *scene;
	const struct field *own;
	const struct field *rival; /* NULL in a crowd */
	bool attacks;
	int card_columns;
	struct field fields[GAME_PLAYERS_MAX];
};

/* Fills in a table that has its list and its scene. */
void table_lay_out(struct table *table);

/* NULL if the player aims at nobody. */
const struct field *table_target_of(const struct table *table, const struct field *field);

/* A card is a small well with a row of text above and below. */
struct area table_card_of(const struct table *table, const struct field *field);

/* Of the latest award's attack, what was left after cancelling. */
int table_rows_sent(const struct field *field);

void table_draw_wires(const struct table *table);
void table_draw_attack(const struct table *table, const struct field *field);

/* Beside a full-size well: the meter, and later, over all that flies, its number. */
void table_draw_meter(const struct field *field);
void table_draw_meter_number(const struct field *field);

#endif
