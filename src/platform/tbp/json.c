#include <dlfcn.h>
#include <jansson.h>
#include <limits.h>
#include <string.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/tbp_json.h"

#define LIBRARY "libjansson.so.4"
#define FUNCTIONS(each)                                                               \
	each(json_array_get) each(json_array_size) each(json_delete) each(json_loadb) \
		each(json_number_value) each(json_object_get) each(json_string_value)

static struct {
#define MEMBER(name) __typeof__(name) *(name);
	FUNCTIONS(MEMBER)
} library;

bool tbp_json_load(void) {
#ifdef STATIC_JANSSON
#define LINK(name) library.name = name;
	FUNCTIONS(LINK)
	return true;
#else
	void *handle = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
	bool whole = handle != NULL;
#define LOOK_UP(name) whole = whole && (*(void **)&library.name = dlsym(handle, #name)) != NULL;
	FUNCTIONS(LOOK_UP)
	if (!whole) {
		log_error("cannot load Jansson: %s. Install libjansson4.", dlerror());
	}
	return whole;
#endif
}

/* Jansson's getters take NULL and values of the wrong type, and so do these. */

static const json_t *get(const json_t *object, const char *key) {
	return library.json_object_get(object, key);
}

static const char *string_of(const json_t *value) {
	return json_is_string(value) ? library.json_string_value(value) : "";
}

/* The index of the list's NULL if it is none of them. */
static uint8_t word_of(const json_t *value, const char *const *words) {
	uint8_t index = 0;
	while (words[index] != NULL && strcmp(words[index], string_of(value)) != 0) {
		index++;
	}
	return index;
}

static bool read_piece(const json_t *value, char *piece) {
	const char *string = string_of(value);
	*piece = string[0];
	return strlen(string) == 1 && strchr(TBP_PIECES, *piece) != NULL;
}

/* Some languages write 4 as 4.0. */
static bool read_whole(const json_t *value, int *whole) {
	double number = library.json_number_value(value);
	*whole = (int)CLAMP(number, INT_MIN, INT_MAX);
	return json_is_number(value) && *whole == number;
}

static bool read_pieces(const json_t *list, char *letters, size_t most) {
	size_t count = library.json_array_size(list);
	bool good = json_is_array(list) && count <= most;
	for (size_t i = 0; good && i < count; i++) {
		good = read_piece(library.json_array_get(list, i), &letters[i]);
	}
	return good;
}

/* Frontends have more kinds of garbage than G, and some leave out the empty rows at the top. */
static bool read_board(const json_t *board, struct tbp_position *position) {
	size_t rows = library.json_array_size(board);
	bool good = json_is_array(board) && rows <= TBP_ROWS;
	for (size_t y = 0; good && y < rows; y++) {
		const json_t *row = library.json_array_get(board, y);
		good = library.json_array_size(row) == TBP_COLUMNS;
		for (size_t x = 0; good && x < TBP_COLUMNS; x++) {
			const json_t *cell = library.json_array_get(row, x);
			good = json_is_null(cell) || json_is_string(cell);
			if (!json_is_null(cell) && !read_piece(cell, &position->board[y][x])) {
				position->board[y][x] = 'G';
			}
		}
	}
	return good;
}

/* Each of these returns what is wrong, or NULL. */

static const char *read_start(const json_t *root, struct tbp_position *position) {
	const json_t *hold = get(root, "hold");
	const json_t *combo = get(root, "combo");
	const json_t *randomizer = get(root, "randomizer");
	position->back_to_back = json_is_true(get(root, "back_to_back"));
	if (hold != NULL && !json_is_null(hold) && !read_piece(hold, &position->hold)) {
		return "hold must be a piece or null";
	}
	if (!read_pieces(get(root, "queue"), position->queue, TBP_QUEUE_MAX)) {
		return "queue must be a list of up to 1000 pieces";
	}
	if (combo != NULL && (!read_whole(combo, &position->combo) || position->combo < 0)) {
		return "combo must be a count";
	}
	if (strcmp(string_of(get(randomizer, "type")), "seven_bag") == 0 &&
	    !read_pieces(get(randomizer, "bag_state"), position->bag, strlen(TBP_PIECES))) {
		return "bag_state must be a list of up to 7 pieces";
	}
	return read_board(get(root, "board"), position)
		       ? NULL
		       : "board must be a list of up to 40 rows of 10 cells";
}

static const char *read_move(const json_t *object, struct tbp_move *move) {
	const json_t *location = get(object, "location");
	const json_t *spin = get(object, "spin");
	move->orientation = word_of(get(location, "orientation"), tbp_orientation_words);
	move->spin = spin != NULL ? word_of(spin, tbp_spin_words) : 0;
	if (!read_piece(get(location, "type"), &move->piece) ||
	    tbp_orientation_words[move->orientation] == NULL ||
	    !read_whole(get(location, "x"), &move->x) ||
	    !read_whole(get(location, "y"), &move->y)) {
		return "a move's location needs a type, an orientation, x and y";
	}
	return tbp_spin_words[move->spin] != NULL ? NULL : "spin must be none, mini or full";
}

static const char *read_moves(const json_t *list, struct tbp_message *message) {
	const char *fault = json_is_array(list) ? NULL : "moves must be a list";
	message->move_count = (int)MIN(library.json_array_size(list), TBP_MOVES_MAX);
	for (int i = 0; fault == NULL && i < message->move_count; i++) {
		fault = read_move(library.json_array_get(list, (size_t)i), &message->moves[i]);
	}
	return fault;
}

static const char *read_word(const json_t *value, struct tbp_message *message) {
	TEXT_SET(message->word, "%s", string_of(value));
	text_make_printable(message->word);
	return NULL;
}

static const char *read_message(const json_t *root, struct tbp_message *message) {
	if (!json_is_string(get(root, "type"))) {
		return "a message must be an object with a type";
	}
	message->type = word_of(get(root, "type"), tbp_type_words);
	switch (message->type) {
	case TBP_RULES:
		return read_word(get(root, "baudcade_rules"), message);
	case TBP_START:
		return read_start(root, &message->position);
	case TBP_SUGGEST:
		for (int i = 0; i < TBP_EXTRAS; i++) {
			read_whole(get(root, tbp_extra_keys[i]), &message->extras.values[i]);
		}
		return NULL;
	case TBP_PLAY:
		message->move_count = 1;
		return read_move(get(root, "move"), &message->moves[0]);
	case TBP_NEW_PIECE:
		return read_piece(get(root, "piece"), &message->piece)
			       ? NULL
			       : "piece must be one of IOTSZJL";
	case TBP_INFO:
		return read_word(get(root, "name"), message);
	case TBP_ERROR:
		return read_word(get(root, "reason"), message);
	case TBP_SUGGESTION:
		return read_moves(get(root, "moves"), message);
	default:
		return NULL;
	}
}

bool tbp_json_read(const char *line, size_t length, struct tbp_message *message,
		   struct text *problem) {
	*message = (struct tbp_message){TBP_UNKNOWN};
	/* Programs on .NET begin their output with a byte-order mark. */
	size_t start = length >= 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	while (start < length && line[start] != '\0' && strchr(" \t\r\n", line[start]) != NULL) {
		start++;
	}
	if (start == length) {
		return true;
	}
	json_error_t error;
	json_t *root =
		library.json_loadb(line + start, length - start, JSON_DECODE_INT_AS_REAL, &error);
	if (root == NULL) {
		text_add(problem, "not JSON: %s", error.text);
		text_make_printable(problem->chars);
		return false;
	}
	const char *fault = read_message(root, message);
	library.json_delete(root);
	if (fault != NULL) {
		text_add(problem, "%s", fault);
	}
	return fault == NULL;
}
