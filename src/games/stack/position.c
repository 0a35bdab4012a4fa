#include "position.h"

#include <string.h>

#define COUNT_MAX 9999
#define COMBO_MAX 20
#define SECONDS_MAX 3600

const char *const position_spin_names[SPIN_KINDS] = {"", "mini-", "tspin-"};
const char *const position_rows_names[QUAD_ROWS + 1] = {"none", "single", "double", "triple",
							"quad"};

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

struct reading {
	struct stack *game;
	struct game_problem *problem;
	char *rest;
	bool has_goal; /* this text has replaced the goal that there was */
};

/* Reads all that is left of the line, so that a unit may follow a number. */
static bool read_value(struct reading *reading, const struct setting *setting, int32_t *value) {
	if (setting_parse(setting, reading->rest, value)) {
		return true;
	}
	struct text cause = TEXT_IN(reading->problem->cause);
	text_add(&cause, "%s cannot be \"%.16s\"; use ", setting->name, reading->rest);
	setting_format_allowed(setting, &cause);
	return false;
}

/* Each of these returns 0 or -1 if it fails. */

static int32_t read_count(struct reading *reading, const char *what, int32_t most) {
	int32_t count = 0;
	read_value(reading, &(struct setting){what, .min = 1, .max = most}, &count);
	return count;
}

static int32_t read_optional_count(struct reading *reading) {
	return reading->rest[0] == '\0' ? 1 : read_count(reading, "the count", UINT8_MAX);
}

/* A fraction is refused, since to round 1.5 s would be to play another mode than was asked for. */
static int32_t read_ms(struct reading *reading) {
	static const struct setting time = {"the time", .min = 1, .max = SECONDS_MAX, .unit = "s"};
	int32_t seconds = 0;
	if (strpbrk(reading->rest, ".,") != NULL || strstr(reading->rest, "ms") != NULL) {
		TEXT_SET(reading->problem->cause, "write the time in whole seconds or minutes");
		return 0;
	}
	read_value(reading, &time, &seconds);
	return seconds * SECOND_MS;
}

static int read_word(struct reading *reading, const char *what, const char *const *words) {
	int32_t index = -1;
	char *rest = reading->rest;
	reading->rest = text_next_word(&rest);
	read_value(reading, &(struct setting){what, .choices = words}, &index);
	reading->rest = text_trim(rest);
	return index;
}

#define READ_WORD(reading, what, ...) \
	read_word(reading, what, (const char *const[]){__VA_ARGS__, NULL})

static bool read_clear(struct reading *reading) {
	struct goal *goal = &reading->game->terms;
	const char *name = text_next_word(&reading->rest);
	reading->rest = text_trim(reading->rest);
	for (int spin = 0; spin < SPIN_KINDS; spin++) {
		for (int rows = 1; rows <= QUAD_ROWS - (spin != SPIN_NONE); rows++) {
			char known[16];
			TEXT_SET(known, "%s%s", position_spin_names[spin],
				 position_rows_names[rows]);
			if (text_equal(name, known)) {
				goal->clear_rows = (uint8_t)rows;
				goal->clear_spin = (uint8_t)spin;
				goal->clears = (uint8_t)read_optional_count(reading);
				return goal->clears > 0;
			}
		}
	}
	TEXT_SET(reading->problem->cause,
		 "no clear is \"%.16s\"; use a name such as quad, tspin-double or mini-single",
		 name);
	return false;
}

static bool read_goal(struct reading *reading) {
	enum {
		ROWS,
		DIG,
		TIME,
		PIECES,
		ATTACK,
		COMBO,
		PERFECT,
		CLEAR
	};
	struct goal *goal = &reading->game->terms;
	if (!reading->has_goal) {
		reading->has_goal = true;
		goal->rows = goal->pieces = goal->attack = 0;
		goal->dig_rows = goal->combo = goal->perfect_clears = goal->clears = 0;
		goal->time_ms = 0;
	}
	const int32_t before[] = {goal->rows,   goal->dig_rows, goal->time_ms,        goal->pieces,
				  goal->attack, goal->combo,    goal->perfect_clears, goal->clears};
	int kind = READ_WORD(reading, "goal", "rows", "dig", "time", "pieces", "attack", "combo",
			     "perfect", "clear");
	if (kind >= 0 && before[kind] != 0) {
		TEXT_SET(reading->problem->cause, "there is a goal of this kind already");
		return false;
	}
	switch (kind) {
	case ROWS:
		return (goal->rows = (uint16_t)read_count(reading, "the rows", COUNT_MAX)) > 0;
	case DIG:
		return (goal->dig_rows = (uint8_t)read_count(reading, "the rows", UINT8_MAX)) > 0;
	case TIME:
		return (goal->time_ms = read_ms(reading)) > 0;
	case PIECES:
		return (goal->pieces = (uint16_t)read_count(reading, "the pieces", COUNT_MAX)) > 0;
	case ATTACK:
		return (goal->attack = (uint16_t)read_count(reading, "the attack", COUNT_MAX)) > 0;
	case COMBO:
		return (goal->combo = (uint8_t)read_count(reading, "the combo", COMBO_MAX)) > 0;
	case PERFECT:
		return (goal->perfect_clears = (uint8_t)read_optional_count(reading)) > 0;
	case CLEAR:
		return read_clear(reading);
	default:
		return false;
	}
}

static bool finish_line(struct reading *reading) {
	TEXT_SET(reading->problem->cause, "\"%.24s\" is too much for this line", reading->rest);
	return reading->rest[0] == '\0';
}

static bool read_level(struct reading *reading) {
	enum {
		FIXED,
		ROWS,
		TIME
	};
	struct goal *goal = &reading->game->terms;
	int kind = READ_WORD(reading, "level", "fixed", "rows", "time");
	goal->steady = kind == FIXED;
	goal->rows_a_level = kind == ROWS ? (uint8_t)read_count(reading, "the rows", UINT8_MAX) : 0;
	goal->ms_a_level = kind == TIME ? read_ms(reading) : 0;
	return goal->steady ? finish_line(reading) : goal->rows_a_level > 0 || goal->ms_a_level > 0;
}

static bool read_garbage(struct reading *reading) {
	enum {
		OFF,
		EVERY,
		QUICKENING
	};
	struct goal *goal = &reading->game->terms;
	int kind = READ_WORD(reading, "garbage", "off", "every", "quickening");
	goal->garbage_quickens = kind == QUICKENING;
	goal->garbage_ms = kind > OFF ? read_ms(reading) : 0;
	return kind == OFF ? finish_line(reading) : goal->garbage_ms > 0;
}

static bool read_line(struct reading *reading) {
	struct goal *goal = &reading->game->terms;
	const struct {
		const char *keyword, *no, *yes;
		bool *flag;
	} switches[] = {
		{"gravity", "on", "off", &goal->weightless},
		{"top", "end", "sweep", &goal->sweeps},
		{"finesse", "free", "strict", &goal->strict_finesse},
		{"suggest", "off", "on", &goal->suggests},
		{"supply", "endless", "queue", &goal->queue_only},
	};
	const char *keyword = text_next_word(&reading->rest);
	reading->rest = text_trim(reading->rest);
	for (size_t i = 0; i < ARRAY_LENGTH(switches); i++) {
		if (text_equal(keyword, switches[i].keyword)) {
			int value = READ_WORD(reading, keyword, switches[i].no, switches[i].yes);
			*switches[i].flag = value == 1;
			return value >= 0 && finish_line(reading);
		}
	}
	if (text_equal(keyword, "queue")) {
		return read_queue(&reading->game->randomizer, reading->rest, reading->problem);
	}
	if (text_equal(keyword, "hold")) {
		return read_hold(reading->game, reading->rest, reading->problem);
	}
	if (text_equal(keyword, "row")) {
		return read_row(&reading->game->well, reading->rest, reading->problem);
	}
	if (text_equal(keyword, "goal")) {
		return read_goal(reading);
	}
	if (text_equal(keyword, "level")) {
		return read_level(reading);
	}
	if (text_equal(keyword, "garbage")) {
		return read_garbage(reading);
	}
	TEXT_SET(reading->problem->cause,
		 "no line starts with \"%.16s\"; use one such as goal, queue, hold, row or fumen",
		 keyword);
	return keyword[0] == '\0';
}

bool position_read(struct stack *game, const char *position, struct game_problem *problem) {
	char copy[GAME_POSITION_SIZE];
	TEXT_SET(copy, "%s", position);
	char *rest = copy;
	struct reading reading = {game, problem};
	problem->line = 0;
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		problem->line++;
		reading.rest = line;
		if (!read_line(&reading)) {
			return false;
		}
	}
	return true;
}
