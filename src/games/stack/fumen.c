/*
 * A fumen is numbers in base 64, lowest digit first. Each page has its field, as runs of cells that
 * differ by the same amount from what the page before left; then a piece with the page's flags; and
 * then perhaps a comment.
 */
#include "fumen.h"

#include <string.h>

#include "state.h"

#define VERSION 115
#define BASE 64

/* Cells go from the top left. The last row lies under the floor, and is not part of the well. */
#define ROWS 23
#define CELLS ((ROWS + 1) * WELL_WIDTH)
#define CELL_GREY 8
#define RUN_DIGITS 2
#define RUN_UNCHANGED (CELL_GREY * CELLS + CELLS - 1)

/* A piece is its kind, its rotation and its cell, and the flags count on from those. */
#define ACTION_DIGITS 3
#define ACTION_KINDS 8
#define ACTION_FLAGS (ACTION_KINDS * ORIENTATIONS * CELLS)
#define FLAG_GUIDELINE_COLOURS 4
#define FLAG_COMMENT 8

/* A comment is its length, and then printable ASCII in groups. Other characters are %-escaped. */
#define LENGTH_DIGITS 2
#define GROUP_DIGITS 5
#define GROUP_CHARACTERS 4
#define GROUP_BASE 96
#define COMMENT_SIZE (BASE * BASE)

/* A '?' follows every so many characters, for pages that break lines there. */
#define LINE_CHARACTERS 47

/* Of a position taken from a game: far more than anyone studies, and well within a position. */
#define QUEUE_AHEAD 500

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* By a cell's number, as a position's row writes it. */
static const char cell_letters[] = ".ILOZTJS#";

/* Positions. */

struct field {
	uint8_t cells[CELLS];
};

static int cell_index(int x, int y) {
	return (ROWS - 1 - y) * WELL_WIDTH + x;
}

static int count_filled(const struct field *field, int y) {
	int count = 0;
	for (int x = 0; x < WELL_WIDTH; x++) {
		count += field->cells[cell_index(x, y)] != 0;
	}
	return count;
}

static void clear_full_rows(struct field *field) {
	for (int y = ROWS - 1; y >= 0; y--) {
		if (count_filled(field, y) == WELL_WIDTH) {
			memmove(field->cells + WELL_WIDTH, field->cells, (size_t)cell_index(0, y));
			memset(field->cells, 0, WELL_WIDTH);
		}
	}
}

static uint8_t cell_of(int colour) {
	return colour >= COLOUR_OF_GARBAGE
		       ? CELL_GREY
		       : (uint8_t)(strchr(cell_letters, PIECE_LETTERS[colour]) - cell_letters);
}

static struct field field_of(const struct well *well) {
	struct field field = {0};
	for (int y = 0; y < ROWS; y++) {
		for (int x = 0; x < WELL_WIDTH; x++) {
			if (bitboard_blocks(&well->bitboard, x, y)) {
				field.cells[cell_index(x, y)] = cell_of(well->colours[y][x]);
			}
		}
	}
	return field;
}

static void add_rows(struct text *position, struct field *field) {
	clear_full_rows(field);
	int height = ROWS;
	while (height > 0 && count_filled(field, height - 1) == 0) {
		height--;
	}
	for (int y = height - 1; y >= 0; y--) {
		char row[WELL_WIDTH + 1] = "";
		for (int x = 0; x < WELL_WIDTH; x++) {
			row[x] = cell_letters[field->cells[cell_index(x, y)]];
		}
		text_add(position, "row %s\n", row);
	}
}

static void add_kind(struct text *text, int kind) {
	if (kind != PIECE_NONE) {
		text_add(text, "%c", PIECE_LETTERS[kind]);
	}
}

static void add_position(const void *state, struct text *position) {
	const struct stack *game = state;
	if (game->hold != PIECE_NONE) {
		text_add(position, "hold %c\n", PIECE_LETTERS[game->hold]);
	}
	text_add(position, "queue ");
	add_kind(position, game->piece.kind);
	for (int i = 0; i < PREVIEW_MAX; i++) {
		add_kind(position, game->next[i]);
	}
	struct randomizer ahead = game->randomizer;
	for (int i = 0; i < QUEUE_AHEAD; i++) {
		add_kind(position, ahead.listed_used < ahead.listed_count
					   ? ahead.listed[ahead.listed_used++]
					   : (int)stack_rules_of(game)->randomizer(&ahead));
	}
	text_add(position, "\n");
	struct field field = field_of(&game->well);
	add_rows(position, &field);
}

/* Reading. */

struct reading {
	const char *rest;
	struct game_problem *problem;
	bool failed;
};

static void fail(struct reading *reading, const char *cause) {
	if (!reading->failed) {
		TEXT_SET(reading->problem->cause, "%s", cause);
	}
	reading->failed = true;
}

static int hex_value(char digit) {
	static const char hex[] = "0123456789ABCDEF0123456789abcdef";
	const char *found = digit != '\0' ? strchr(hex, digit) : NULL;
	return found != NULL ? (int)(found - hex) % 16 : -1;
}

/* Addresses and comments both write a character as %XX. It stays at the end of the string. */
static char take_character(const char **rest) {
	const char *at = *rest;
	if (at[0] == '%' && hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0) {
		*rest += 3;
		return (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
	}
	*rest += at[0] != '\0';
	return at[0];
}

static char take_character_but(const char **rest, const char *ignored) {
	char character = take_character(rest);
	while (character != '\0' && strchr(ignored, character) != NULL) {
		character = take_character(rest);
	}
	return character;
}

/* Finds a letter for the way of viewing, three digits and '@'. Returns the version, or -1. */
static int find_version(const char **rest) {
	for (const char *at = *rest; *at != '\0'; at++) {
		if (strchr("vmdVMD", *at) == NULL || strspn(at + 1, "0123456789") != 3) {
			continue;
		}
		const char *data = at + 4;
		if (take_character(&data) == '@') {
			*rest = data;
			return (at[1] - '0') * 100 + (at[2] - '0') * 10 + (at[3] - '0');
		}
	}
	return -1;
}

static uint32_t read_number(struct reading *reading, int count) {
	uint32_t number = 0;
	for (uint32_t unit = 1; count > 0 && !reading->failed; count--, unit *= BASE) {
		char character = take_character_but(&reading->rest, "? \t\r\n");
		const char *digit = strchr(digits, character);
		if (character == '\0' || character == '&') {
			fail(reading, "the fumen is cut short; copy all of it");
		} else if (digit == NULL) {
			fail(reading, "after its '@' a fumen has only letters, digits, + / and ?");
		} else {
			number += (uint32_t)(digit - digits) * unit;
		}
	}
	return number;
}

static void read_first_field(struct reading *reading, struct field *field) {
	for (uint32_t at = 0; at < CELLS && !reading->failed;) {
		uint32_t run = read_number(reading, RUN_DIGITS);
		uint32_t cell = run / CELLS - CELL_GREY;
		uint32_t length = run % CELLS + 1;
		if (cell > CELL_GREY || at + length > CELLS) {
			fail(reading, "the fumen's field is damaged; copy it again");
			return;
		}
		memset(field->cells + at, (int)cell, length);
		at += length;
		if (run == RUN_UNCHANGED) {
			read_number(reading, 1); /* how many more pages leave it so */
		}
	}
}

static void read_comment(struct reading *reading, char comment[COMMENT_SIZE]) {
	uint32_t length = read_number(reading, LENGTH_DIGITS);
	uint32_t group = 0;
	for (uint32_t i = 0; i < length; i++) {
		group = i % GROUP_CHARACTERS == 0 ? read_number(reading, GROUP_DIGITS)
						  : group / GROUP_BASE;
		comment[i] = (char)(' ' + group % GROUP_BASE);
	}
	comment[length] = '\0';
}

/* Adds the letters of pieces, and returns the character after them. */
static char take_pieces(const char **rest, struct text *letters) {
	for (;;) {
		char character = take_character_but(rest, " \t\r\n");
		if (character == '\0' || piece_kind_of(character) == PIECE_NONE) {
			return character;
		}
		add_kind(letters, (int)piece_kind_of(character));
	}
}

/* "#Q=[HOLD](CURRENT)NEXT", and perhaps ';' and a remark. Any other comment is only a remark. */
static void read_quiz(struct reading *reading, const char *comment, struct text *position) {
	for (const char *start = "#Q="; *start != '\0'; start++) {
		if (take_character_but(&comment, " ") != *start) {
			return;
		}
	}
	char hold[2];
	char queue[RANDOMIZER_LISTED_MAX + 1];
	struct text held = TEXT_IN(hold);
	struct text queued = TEXT_IN(queue);
	bool good = take_character_but(&comment, " ") == '[' &&
		    take_pieces(&comment, &held) == ']' && !held.cut &&
		    take_character_but(&comment, " ") == '(' &&
		    take_pieces(&comment, &queued) == ')' && queued.length <= 1 &&
		    strchr(";", take_pieces(&comment, &queued)) != NULL;
	if (!good) {
		fail(reading, "the fumen's quiz is not #Q=[HOLD](CURRENT)NEXT in " PIECE_LETTERS);
	} else if (queued.cut) {
		TEXT_SET(reading->problem->cause, "a fumen's quiz may have %d pieces at most",
			 RANDOMIZER_LISTED_MAX);
		reading->failed = true;
	}
	if (held.length > 0) {
		text_add(position, "hold %s\n", hold);
	}
	if (queued.length > 0) {
		text_add(position, "queue %s\n", queue);
	}
}

static bool recognise(const char *string) {
	return find_version(&string) >= 0;
}

static bool read_fumen(const char *string, struct text *position, struct game_problem *problem) {
	struct reading reading = {string, problem};
	int version = find_version(&reading.rest);
	*problem = (struct game_problem){0};
	if (version < 0) {
		fail(&reading,
		     "this is no fumen: one has \"v115@\" in it. Open a short link first");
	} else if (version != VERSION) {
		TEXT_SET(problem->cause,
			 "this fumen is of version %03d; save it again in the editor, as v%d",
			 version, VERSION);
		return false;
	}
	struct field field = {0};
	read_first_field(&reading, &field);
	if ((read_number(&reading, ACTION_DIGITS) / ACTION_FLAGS & FLAG_COMMENT) != 0) {
		char comment[COMMENT_SIZE];
		read_comment(&reading, comment);
		read_quiz(&reading, comment, position);
	}
	add_rows(position, &field);
	return !reading.failed;
}

/* Writing. */

#define QUIZ_SIZE 64

struct writer {
	bool begun;
	uint32_t pages;
	uint32_t pieces;      /* that the game had placed when it was last seen */
	uint32_t written;     /* characters */
	struct field in_play; /* as it was under the falling piece */
	struct field left;    /* as a viewer has it after the latest page */
	char quiz[QUIZ_SIZE];
	/* Pages that change no cell share one field, which starts with their number. So they wait.
	 */
	int waiting_pages;
	char waiting[BASE * ACTION_DIGITS + 2 * QUIZ_SIZE];
};

static void add_number(struct text *text, uint32_t number, int count) {
	for (; count > 0; count--, number /= BASE) {
		text_add(text, "%c", digits[number % BASE]);
	}
}

static void put(struct writer *writer, const char *characters, struct text *out) {
	for (; *characters != '\0'; characters++) {
		bool breaks = writer->written > 0 && writer->written % LINE_CHARACTERS == 0;
		text_add(out, "%s%c", breaks ? "?" : "", *characters);
		writer->written++;
	}
}

static void put_number(struct writer *writer, uint32_t number, int count, struct text *out) {
	char characters[GROUP_DIGITS + 1];
	struct text text = TEXT_IN(characters);
	add_number(&text, number, count);
	put(writer, characters, out);
}

static void put_waiting(struct writer *writer, struct text *out) {
	if (writer->waiting_pages > 0) {
		put_number(writer, RUN_UNCHANGED, RUN_DIGITS, out);
		put_number(writer, (uint32_t)writer->waiting_pages - 1, 1, out);
	}
	put(writer, writer->waiting, out);
	writer->waiting_pages = 0;
	writer->waiting[0] = '\0';
}

static void put_changes(struct writer *writer, struct text *out) {
	const uint8_t *from = writer->left.cells;
	const uint8_t *to = writer->in_play.cells;
	for (int start = 0, end = 0; start < CELLS; start = end) {
		int change = to[start] - from[start];
		while (end < CELLS && to[end] - from[end] == change) {
			end++;
		}
		put_number(writer, (uint32_t)((CELL_GREY + change) * CELLS + end - start - 1),
			   RUN_DIGITS, out);
	}
}

/* The cell by which fumen places a piece, from the first cell of its outline under SRS. */
static struct offset anchor_of(enum piece_kind kind, int orientation, struct outline outline) {
	bool upright = orientation % 2 != 0;
	switch (kind) {
	case PIECE_I:
		return upright ? (struct offset){0, 2} : (struct offset){1, 0};
	case PIECE_S:
		return (struct offset){(int8_t)!upright, 1};
	case PIECE_O:
	case PIECE_Z:
		return (struct offset){0, 1};
	default: /* the middle of its box */
		return (struct offset){(int8_t)(1 - outline.x), (int8_t)(1 - outline.y)};
	}
}

/* Locks the piece into the field, and returns its part of the action: 0 if it lies too high. */
static uint32_t place(struct field *field, const struct piece *piece) {
	static const uint8_t rotations[ORIENTATIONS] = {2, 1, 0, 3};
	for (int i = 0; i < PIECE_CELLS; i++) {
		if (piece->kind == PIECE_NONE || piece_cell(piece, i).y >= ROWS) {
			return 0;
		}
	}
	for (int i = 0; i < PIECE_CELLS; i++) {
		struct offset cell = piece_cell(piece, i);
		field->cells[cell_index(cell.x, cell.y)] = cell_of(piece->kind);
	}
	/* Fumen counts orientations as SRS does, and other systems start some pieces upside down.
	 */
	struct outline outline = piece_outline(*piece, piece->orientation);
	struct piece srs = piece_new(ROTATION_SRS, piece->kind);
	int orientation = piece->orientation;
	while (piece_outline(srs, orientation).cells != outline.cells) {
		orientation = (orientation + 1) % ORIENTATIONS;
	}
	struct offset anchor = anchor_of(piece->kind, orientation, piece_outline(srs, orientation));
	int cell = cell_index(piece->x + outline.x + anchor.x, piece->y + outline.y + anchor.y);
	return (uint32_t)((cell * ORIENTATIONS + rotations[orientation]) * ACTION_KINDS +
			  cell_of(piece->kind));
}

static void add_comment(struct text *text, const char *comment) {
	size_t length = strlen(comment);
	add_number(text, (uint32_t)length, LENGTH_DIGITS);
	for (size_t start = 0; start < length; start += GROUP_CHARACTERS) {
		uint32_t group = 0;
		for (size_t i = MIN(start + GROUP_CHARACTERS, length); i > start; i--) {
			group = group * GROUP_BASE + (uint32_t)(comment[i - 1] - ' ');
		}
		add_number(text, group, GROUP_DIGITS);
	}
}

static void put_page(struct writer *writer, const struct piece *piece, struct text *out) {
	bool changed = memcmp(&writer->left, &writer->in_play, sizeof(writer->left)) != 0;
	if (changed || writer->waiting_pages == 0 || writer->waiting_pages == BASE) {
		put_waiting(writer, out);
	}
	if (changed) {
		put_changes(writer, out);
	} else {
		writer->waiting_pages++;
	}
	writer->left = writer->in_play;
	bool first = writer->pages++ == 0;
	uint32_t flags = first ? FLAG_GUIDELINE_COLOURS | FLAG_COMMENT : 0;
	struct text page = {writer->waiting, sizeof(writer->waiting), strlen(writer->waiting)};
	add_number(&page, flags * ACTION_FLAGS + place(&writer->left, piece), ACTION_DIGITS);
	if (first) {
		add_comment(&page, writer->quiz);
	}
	clear_full_rows(&writer->left);
}

static void begin(struct writer *writer, const struct stack *game, struct text *out) {
	struct text quiz = TEXT_IN(writer->quiz);
	text_add(&quiz, "%%23Q%%3D%%5B");
	add_kind(&quiz, game->hold);
	text_add(&quiz, "%%5D%%28");
	add_kind(&quiz, game->piece.kind);
	text_add(&quiz, "%%29");
	for (int i = 0; i < stack_rules_of(game)->preview; i++) {
		add_kind(&quiz, game->next[i]);
	}
	writer->in_play = field_of(&game->well);
	writer->begun = true;
	put(writer, "v115@", out);
}

static void write_fumen(void *memory, const void *state, bool last, struct text *out) {
	struct writer *writer = memory;
	const struct stack *game = state;
	if (!writer->begun) {
		begin(writer, game, out);
	} else if (game->tally.pieces > writer->pieces && game->phase == PHASE_FALL &&
		   stack_rules_of(game)->frames != NULL) {
		/* It had no room, and ended the game lying over other cells, as no page's piece
		 * can. */
		writer->in_play = field_of(&game->well);
		put_page(writer, &(struct piece){PIECE_NONE}, out);
	} else if (game->tally.pieces > writer->pieces) {
		put_page(writer, &game->last.piece, out);
	}
	writer->pieces = game->tally.pieces;
	if (game->phase != PHASE_CLEAR) {
		writer->in_play = field_of(&game->well);
	}
	if (last && writer->pages == 0) {
		put_page(writer, &(struct piece){PIECE_NONE}, out);
	}
	if (last) {
		put_waiting(writer, out);
	}
}

const struct game_notation stack_fumen = {
	.name = "fumen",
	.recognise = recognise,
	.read = read_fumen,
	.add_position = add_position,
	.writer_size = sizeof(struct writer),
	.write = write_fumen,
};
