/* The start of a game, and the `queue` and `row` lines that can set its position. */
#include <string.h>

#include "engine.h"

enum stream {
	STREAM_PIECES,
	STREAM_GARBAGE,
};

static bool read_queue(struct supply *supply, const char *letters, struct game_problem *problem) {
	for (; *letters != '\0'; letters++) {
		if (*letters == ' ' || *letters == '\t') {
			continue;
		}
		enum piece_kind kind = piece_kind_of(*letters);
		if (kind == PIECE_NONE) {
			TEXT_SET(problem->cause, "a queue takes only the letters " PIECE_LETTERS);
			return false;
		}
		if (supply->listed_count == SUPPLY_LISTED_MAX) {
			TEXT_SET(problem->cause, "a queue has at most %d pieces",
				 SUPPLY_LISTED_MAX);
			return false;
		}
		supply->listed[supply->listed_count++] = (uint8_t)kind;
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
		if (cells[x] == '#' || kind != PIECE_NONE) {
			well_fill(well, x, 0, cells[x] == '#' ? COLOUR_OF_GARBAGE : (uint8_t)kind);
		} else if (cells[x] != '.') {
			TEXT_SET(problem->cause, "cell %d is not '.', '#' or one of " PIECE_LETTERS,
				 x + 1);
			return false;
		}
	}
	if (pile_row(&well->pile, 0) == ROW_FULL) {
		TEXT_SET(problem->cause, "a row needs a gap, or it would have been cleared");
		return false;
	}
	return true;
}

static bool read_line(struct stack *game, char *line, struct game_problem *problem) {
	const char *keyword = text_next_word(&line);
	if (text_equal(keyword, "queue")) {
		return read_queue(&game->supply, line, problem);
	}
	if (text_equal(keyword, "row")) {
		return read_row(&game->well, text_trim(line), problem);
	}
	TEXT_SET(problem->cause, "a position in Stack has only queue and row lines");
	return keyword[0] == '\0';
}

static bool read_layout(struct stack *game, const char *layout, struct game_problem *problem) {
	char copy[GAME_POSITION_SIZE];
	TEXT_SET(copy, "%s", layout);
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

bool stack_check_position(const char *layout, struct game_problem *problem) {
	return read_layout(&(struct stack){0}, layout, problem);
}

static void set_handling(struct stack *game, const int32_t *options) {
	/* A press and its first repeat never share a millisecond, so a tap is always possible. */
	game->slides[STACK_LEFT] = game->slides[STACK_RIGHT] = (struct repeat){
		.due = TIME_NEVER,
		.delay_ms = (uint16_t)MAX(options[STACK_PARAMETER_DAS], 1),
		.period_ms = (uint16_t)options[STACK_PARAMETER_ARR],
	};
	uint16_t row_ms = (uint16_t)options[STACK_PARAMETER_SOFT_DROP];
	game->soft_drop = (struct repeat){TIME_NEVER, row_ms, row_ms};
	game->dcd_ms = (uint16_t)options[STACK_PARAMETER_DCD];
	game->drop_guard_ms = (uint16_t)options[STACK_PARAMETER_DROP_GUARD];
}

void stack_start(void *state, const struct game_setup *setup, bool mirror) {
	struct stack *game = state;
	game->rule_set = setup->rules;
	game->mode = setup->goal;
	game->side_by_side = setup->opponent == OPPONENT_LOCAL;
	game->piece.kind = game->last.piece.kind = game->hold = PIECE_NONE;
	memset(game->next, PIECE_NONE, sizeof(game->next));
	bool chosen = game->mode == STACK_MARATHON;
	game->level = game->first_level =
		chosen ? (uint32_t)setup->parameters[STACK_PARAMETER_LEVEL] : 1;
	game->outline_only = mirror;
	if (mirror) {
		return;
	}

	set_handling(game, setup->parameters);
	rng_init(&game->supply.rng, setup->seed, STREAM_PIECES);
	rng_init(&game->garbage.rng, setup->seed, STREAM_GARBAGE);
	read_layout(game, setup->position, &(struct game_problem){0});
	game->dig_left = game->mode == STACK_DIG ? DIG_ROWS : 0;
	if (game->mode == STACK_DIG && pile_height(&game->well.pile) == 0) {
		stack_feed_dig(game);
	}
	for (int i = 0; i < PREVIEW_MAX; i++) {
		game->next[i] = (uint8_t)supply_draw(&game->supply, stack_rules_of(game));
	}
	falling_spawn_next(&(struct move){game, 0, &(struct game_effects){0}});
}
