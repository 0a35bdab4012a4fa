#include "position.h"

#include <string.h>

static bool read_queue(struct randomizer *randomizer, const char *letters,
		       struct game_problem *problem) {
	for (; *letters != '\0'; letters++) {
		if (*letters == ' ' || *letters == '\t') {
			continue;
		}
		enum piece_kind kind = piece_kind_of(*letters);
		if (kind == PIECE_NONE) {
			TEXT_SET(problem->cause, "a queue takes only the letters " PIECE_LETTERS);
			return false;
		}
		if (randomizer->listed_count == RANDOMIZER_LISTED_MAX) {
			TEXT_SET(problem->cause, "a queue has at most %d pieces",
				 RANDOMIZER_LISTED_MAX);
			return false;
		}
		randomizer->listed[randomizer->listed_count++] = (uint8_t)kind;
	}
	return true;
}

/* Rows come top first, so each goes in at the floor, under those before it. */
static bool read_row(struct well *well, const char *cells, struct game_problem *problem) {
	if (strlen(cells) != WELL_WIDTH) {
		TEXT_SET(problem->cause, "a row has %d cells, not %zu", WELL_WIDTH, strlen(cells));
		return false;
	}
	if (!well_raise(well, 0)) {
		TEXT_SET(problem->cause, "the well is only %d rows high", WELL_HEIGHT);
		return false;
	}
	for (int x = 0; x < WELL_WIDTH; x++) {
		enum piece_kind kind = piece_kind_of(cells[x]);
		if (strchr("#Xx", cells[x]) != NULL || kind != PIECE_NONE) {
			well_fill(well, x, 0,
				  kind == PIECE_NONE ? COLOUR_OF_GARBAGE : (uint8_t)kind);
		} else if (cells[x] != '.' && cells[x] != '_') {
			TEXT_SET(problem->cause,
				 "cell %d is not '.', '_', '#', 'X' or one of " PIECE_LETTERS,
				 x + 1);
			return false;
		}
	}
	if (bitboard_row(&well->bitboard, 0) == ROW_FULL) {
		TEXT_SET(problem->cause, "a row needs a gap, or it would have been cleared");
		return false;
	}
	return true;
}

static bool read_hold(struct stack *game, const char *letter, struct game_problem *problem) {
	game->hold = (uint8_t)piece_kind_of(letter[0]);
	if (game->hold == PIECE_NONE || letter[1] != '\0') {
		TEXT_SET(problem->cause, "the hold takes one of the letters " PIECE_LETTERS);
		return false;
	}
	return true;
}

static bool read_line(struct stack *game, char *line, struct game_problem *problem) {
	const char *keyword = text_next_word(&line);
	if (text_equal(keyword, "queue")) {
		return read_queue(&game->randomizer, line, problem);
	}
	if (text_equal(keyword, "hold")) {
		return read_hold(game, text_trim(line), problem);
	}
	if (text_equal(keyword, "row")) {
		return read_row(&game->well, text_trim(line), problem);
	}
	TEXT_SET(problem->cause,
		 "a position in Stack has only queue and row lines, hold and fumen");
	return keyword[0] == '\0';
}

bool position_read(struct stack *game, const char *position, struct game_problem *problem) {
	char copy[GAME_POSITION_SIZE];
	TEXT_SET(copy, "%s", position);
	char *rest = copy;
	problem->line = 0;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		problem->line++;
		if (!read_line(game, line, problem)) {
			return false;
		}
	}
	return true;
}
