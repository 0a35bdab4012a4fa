#include "baudcade/gfx/canvas.h"

#include "paint.h"

/* 2^64 divided by the golden ratio. */
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

/* Inclusive bounds, in tiles. */
struct tiles {
	unsigned first_column, last_column, first_row, last_row;
};

static uint64_t hash_add(uint64_t hash, uint64_t value) {
	hash = (hash ^ value) * HASH_MULTIPLIER;
	return hash ^ hash >> 32;
}

static uint64_t pack(uint16_t a, uint16_t b, uint16_t c, uint16_t d) {
	return a | (uint64_t)b << 16 | (uint64_t)c << 32 | (uint64_t)d << 48;
}

static uint64_t hash_command(const struct draw_command *command) {
	uint64_t hash = hash_add(1, pack((uint16_t)command->x, (uint16_t)command->y,
					 (uint16_t)command->width, (uint16_t)command->height));
	hash = hash_add(hash, pack(command->kind, command->colour, command->style, command->scale));
	if (command->kind == DRAW_SPRITE) {
		hash = hash_add(hash, (uintptr_t)command->sprite);
	} else if (command->kind == DRAW_BACKDROP) {
		hash = hash_add(hash, (uintptr_t)command->backdrop);
	} else if (command->kind == DRAW_TEXT || command->kind == DRAW_BANNER) {
		for (const char *next = command->string; *next != '\0'; next++) {
			hash = hash_add(hash, (uint8_t)*next);
		}
	}
	return hash;
}

/* Every command in a list touches the screen. */
static inline struct tiles tiles_of(const struct draw_command *command) {
	struct area area = area_overlap(area_of(command), AREA_SCREEN);
	return (struct tiles){
		.first_column = (unsigned)area.left / TILE_SIZE,
		.last_column = (unsigned)(area.right - 1) / TILE_SIZE,
		.first_row = (unsigned)area.top / TILE_SIZE,
		.last_row = (unsigned)(area.bottom - 1) / TILE_SIZE,
	};
}

static inline uint32_t columns_of(struct tiles tiles) {
	return UINT32_MAX << tiles.first_column &
	       UINT32_MAX >> (TILE_COLUMNS - 1 - tiles.last_column);
}

static void hash_tiles(uint64_t hashes[TILE_ROWS][TILE_COLUMNS],
		       const struct draw_command *command) {
	uint64_t hash = hash_command(command);
	struct tiles tiles = tiles_of(command);
	for (unsigned row = tiles.first_row; row <= tiles.last_row; row++) {
		for (unsigned column = tiles.first_column; column <= tiles.last_column; column++) {
			hashes[row][column] = hash_add(hashes[row][column], hash);
		}
	}
}

static struct damage find_damage(struct canvas *canvas, const struct draw_list *list) {
	uint64_t hashes[TILE_ROWS][TILE_COLUMNS] = {0};
	for (int i = 0; i < list->count; i++) {
		hash_tiles(hashes, &list->commands[i]);
	}

	/* Never 0, so no tile of a fresh canvas matches; and a new palette changes them all. */
	uint64_t salt = 1 + (uint64_t)list->palette;
	struct damage damage = {0};
	for (int row = 0; row < TILE_ROWS; row++) {
		for (int column = 0; column < TILE_COLUMNS; column++) {
			uint64_t hash = hashes[row][column] ^ salt;
			if (canvas->hashes[row][column] != hash) {
				canvas->hashes[row][column] = hash;
				damage.rows[row] |= BIT(column);
			}
		}
	}
	return damage;
}

/* The damage, less the tiles that a rectangle over the command, from `next` on, covers whole. */
static struct damage uncovered(struct damage damage, const struct draw_command *command,
			       const struct draw_list *list, int next) {
	struct tiles tiles = tiles_of(command);
	uint32_t touched = 0;
	for (unsigned row = tiles.first_row; row <= tiles.last_row; row++) {
		touched |= damage.rows[row] & columns_of(tiles);
	}
	for (int i = next; i < list->count && touched != 0; i++) {
		const struct draw_command *rect = &list->commands[i];
		if (rect->kind != DRAW_RECT || rect->width < TILE_SIZE ||
		    rect->height < TILE_SIZE) {
			continue;
		}
		int first = (rect->x + TILE_SIZE - 1) / TILE_SIZE;
		int end = (rect->x + rect->width) / TILE_SIZE;
		uint32_t columns = (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << first));
		for (int row = (rect->y + TILE_SIZE - 1) / TILE_SIZE;
		     row < (rect->y + rect->height) / TILE_SIZE; row++) {
			damage.rows[row] &= ~columns;
		}
	}
	return damage;
}

static void paint_damaged(struct brush *brush, const struct damage *damage,
			  const struct draw_command *command) {
	struct tiles tiles = tiles_of(command);
	uint32_t reach = columns_of(tiles);
	for (unsigned row = tiles.first_row; row <= tiles.last_row; row++) {
		for (uint32_t columns = damage->rows[row] & reach; columns != 0;) {
			brush->clip = damage_take_run(&columns, (int)row);
			paint_command(brush, command);
		}
	}
}

struct damage canvas_paint(struct canvas *canvas, const struct draw_list *list) {
	static const struct draw_command background = {
		.width = SCREEN_WIDTH,
		.height = SCREEN_HEIGHT,
		.kind = DRAW_RECT,
		.colour = COLOUR_BACKGROUND,
	};
	canvas->palette = list->palette;
	struct damage damage = find_damage(canvas, list);
	if (damage_is_empty(&damage)) {
		return damage;
	}

	struct brush brush = {.pixels = canvas->pixels, .palette = list->palette};
	struct damage bare = uncovered(damage, &background, list, 0);
	paint_damaged(&brush, &bare, &background);
	for (int i = 0; i < list->count; i++) {
		if (list->commands[i].kind == DRAW_BACKDROP) {
			/* It is the dearest thing to paint, and a game's field hides it where most
			 * happens. */
			struct damage seen = uncovered(damage, &list->commands[i], list, i + 1);
			paint_damaged(&brush, &seen, &list->commands[i]);
		} else {
			paint_damaged(&brush, &damage, &list->commands[i]);
		}
	}
	return damage;
}
