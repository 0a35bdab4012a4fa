#include "position.h"

#include <string.h>

#define PAR_MAX 99

/* What a row may have, and what each stands for. */
static const char letters[] = "#x*roygtcbvp";
static const uint8_t paints[] = {FIT_STONE, FIT_STONE, FIT_GEM,  HUE_RED,  HUE_ORANGE, HUE_YELLOW,
				 HUE_GREEN, HUE_TEAL,  HUE_CYAN, HUE_BLUE, HUE_PURPLE, HUE_PINK};

struct reading {
	struct fit *fit;
	struct game_problem *problem;
	int rows;
	int shapes;
};

#define FAIL(reading, ...) (TEXT_SET((reading)->problem->cause, __VA_ARGS__), false)

static bool is_gap(char cell) {
	return cell == '.' || cell == '_';
}

static bool read_row(struct reading *reading, const char *cells) {
	struct fit *fit = reading->fit;
	int y = reading->rows++;
	if (y == FIT_ARCADE_SIZE) {
		return FAIL(reading, "the grid has only %d rows", FIT_ARCADE_SIZE);
	}
	int x = 0;
	for (; *cells != '\0'; cells += 1 + strspn(cells + 1, " \t"), x++) {
		const char *letter = strchr(letters, *cells);
		if (letter == NULL && !is_gap(*cells)) {
			return FAIL(reading, "cell %d is not '.', '#', '*' or one of ROYGTCBVP",
				    x + 1);
		}
		if (letter != NULL && x < FIT_ARCADE_SIZE) {
			fit->grid.rows[y] |= BIT(x);
			fit->paint[y][x] = paints[letter - letters];
			fit->terms.gems += fit->paint[y][x] == FIT_GEM;
		}
	}
	if (x != FIT_ARCADE_SIZE) {
		return FAIL(reading, "a row has %d cells, not %d", FIT_ARCADE_SIZE, x);
	}
	return fit->grid.rows[y] != fit_grid_full_row(&fit->grid) ||
	       FAIL(reading, "a row needs a gap, or it would have been cleared");
}

/* The shape that "##/#." is a picture of, or FIT_EMPTY. */
static uint8_t find_shape(const char *picture) {
	uint8_t rows[FIT_SHAPE_SIZE_MAX] = {0};
	for (struct point at = {0}; *picture != '\0'; picture++) {
		bool filled = *picture == '#' || *picture == 'x';
		if (*picture == '/') {
			at = (struct point){0, at.y + 1};
		} else if (MAX(at.x, at.y) < FIT_SHAPE_SIZE_MAX && (filled || is_gap(*picture))) {
			rows[at.y] |= (uint8_t)(filled << at.x++);
		} else {
			return FIT_EMPTY;
		}
	}
	for (int shape = 0; shape < FIT_SHAPES; shape++) {
		if (memcmp(rows, fit_shapes[shape].rows, sizeof(rows)) == 0) {
			return (uint8_t)shape;
		}
	}
	return FIT_EMPTY;
}

static bool read_tray(struct reading *reading, char *pictures) {
	struct fit_terms *terms = &reading->fit->terms;
	if (terms->listed_count == FIT_LISTED_MAX) {
		return FAIL(reading, "a position has at most %d trays", FIT_LISTED_MAX);
	}
	uint8_t *tray = terms->listed[terms->listed_count++];
	memset(tray, FIT_EMPTY, FIT_SLOTS);
	for (int slot = 0; slot < FIT_SLOTS && pictures[0] != '\0'; slot++, reading->shapes++) {
		tray[slot] = find_shape(text_next_word(&pictures));
		if (tray[slot] == FIT_EMPTY) {
			return FAIL(reading,
				    "shape %d is none of Fit's; draw one row by row, as ##/#.",
				    slot + 1);
		}
	}
	return (tray[0] != FIT_EMPTY && pictures[0] == '\0') ||
	       FAIL(reading, "a tray has 1 to %d shapes", FIT_SLOTS);
}

static bool read_par(struct reading *reading, const char *number) {
	int64_t par = 0;
	if (!text_to_number(number, 1, PAR_MAX, &par)) {
		return FAIL(reading, "par is a number of shapes, from 1 to %d", PAR_MAX);
	}
	reading->fit->terms.par = (uint8_t)par;
	return true;
}

static bool read_line(struct reading *reading, char *line) {
	text_make_lower(line);
	const char *keyword = text_next_word(&line);
	if (strcmp(keyword, "row") == 0) {
		return read_row(reading, text_trim(line));
	}
	if (strcmp(keyword, "tray") == 0) {
		return read_tray(reading, text_trim(line));
	}
	if (strcmp(keyword, "par") == 0) {
		return read_par(reading, text_trim(line));
	}
	return keyword[0] == '\0' ||
	       FAIL(reading, "a position in Fit has only row, tray and par lines");
}

static bool check_whole(struct reading *reading) {
	struct fit *fit = reading->fit;
	if (reading->rows != 0 && reading->rows != FIT_ARCADE_SIZE) {
		return FAIL(reading, "the grid has %d rows, not %d", FIT_ARCADE_SIZE,
			    reading->rows);
	}
	uint32_t full = fit_grid_full_row(&fit->grid);
	for (int y = 0; y < fit->grid.size; y++) {
		full &= fit->grid.rows[y];
	}
	return full == 0 || FAIL(reading, "column %d needs a gap, or it would have been cleared",
				 __builtin_ctz(full) + 1);
}

bool fit_position_read(struct fit *fit, const char *position, struct game_problem *problem) {
	struct reading reading = {fit, problem};
	char copy[GAME_POSITION_SIZE];
	TEXT_SET(copy, "%s", position);
	char *rest = copy;
	problem->line = 0;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		problem->line++;
		if (!read_line(&reading, line)) {
			return false;
		}
	}
	problem->line = 0;
	if (fit->terms.par == 0) {
		fit->terms.par = (uint8_t)(reading.shapes > 0 ? reading.shapes : FIT_SLOTS);
	}
	return check_whole(&reading);
}

bool fit_position_check(const char *position, struct game_problem *problem) {
	return fit_position_read(&(struct fit){.grid.size = FIT_ARCADE_SIZE}, position, problem);
}
