#include "crowd.h"

#include <string.h>

#define CROWD_COLUMN 39
#define CROWD_COLUMNS 24
#define CROWD_ROW 1
#define EDGE 2
#define SIGHT 8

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

void crowd_draw(struct draw_list *list, const struct game_scene *scene) {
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
