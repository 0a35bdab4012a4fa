#include "history_csv.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/store.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/leaderboard.h"

/* Each is a field of an entry. The opponents and the replay follow them. */
static const char *const columns[] = {"date",   "game",  "mode",  "rules", "player", "seat",
				      "result", "place", "score", "ms",    "rank",   "practice"};

struct game_row {
	uint64_t id;
	size_t order; /* of the first entry with this id */
	char *entry;
};

struct game_rows {
	struct game_row *rows;
	size_t count;
	size_t capacity;
	bool out_of_memory;
};

static void collect(void *context, const char *entry) {
	struct game_rows *all = context;
	if (!history_is(entry, "game") || all->out_of_memory) {
		return;
	}
	if (all->count == all->capacity) {
		all->capacity = 2 * all->capacity + 1;
		struct game_row *grown = realloc(all->rows, all->capacity * sizeof(*grown));
		all->out_of_memory = grown == NULL;
		all->rows = grown != NULL ? grown : all->rows;
	}
	char *copy = all->out_of_memory ? NULL : strdup(entry);
	all->out_of_memory = copy == NULL;
	if (copy != NULL) {
		all->rows[all->count] = (struct game_row){history_id(entry), all->count, copy};
		all->count++;
	}
}

static int compare_order(const void *a, const void *b) {
	const struct game_row *first = a;
	const struct game_row *second = b;
	return (first->order > second->order) - (first->order < second->order);
}

static int compare_id(const void *a, const void *b) {
	const struct game_row *first = a;
	const struct game_row *second = b;
	return first->id != second->id ? (first->id > second->id ? 1 : -1) : compare_order(a, b);
}

/* A game keeps the position of its first entry, and the fields of its last. */
static void apply_amendments(struct game_rows *all) {
	if (all->count == 0) {
		return;
	}
	qsort(all->rows, all->count, sizeof(all->rows[0]), compare_id);
	size_t kept = 1;
	for (size_t i = 1; i < all->count; i++) {
		struct game_row *last = &all->rows[kept - 1];
		if (all->rows[i].id == last->id) {
			free(last->entry);
			last->entry = all->rows[i].entry;
		} else {
			all->rows[kept++] = all->rows[i];
		}
	}
	all->count = kept;
	qsort(all->rows, all->count, sizeof(all->rows[0]), compare_order);
}

/* A spreadsheet would run it as a formula or, if it is a name, turn it into a number or a date. */
static bool needs_apostrophe(const char *value, bool is_name) {
	value += strspn(value, " ");
	return value[0] != '\0' && (strchr("=+-@", value[0]) != NULL ||
				    (is_name && strpbrk(value, "0123456789") != NULL &&
				     value[strspn(value, "0123456789 .,:/-+%$()eE")] == '\0'));
}

static void print_cell(char *value, bool is_name, char end) {
	text_make_printable(value);
	/* In much of Europe a spreadsheet splits at semicolons. */
	const char *quote = strpbrk(value, ",;\"") != NULL ? "\"" : "";
	fputs(quote, stdout);
	if (needs_apostrophe(value, is_name)) {
		putchar('\'');
	}
	for (; *value != '\0'; value++) {
		if (*value == '"') {
			putchar('"');
		}
		putchar(*value);
	}
	fputs(quote, stdout);
	putchar(end);
}

static void print_opponents(const char *entry) {
	char names[MATCH_SEATS_MAX * HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(names);
	for (int number = 2; number <= MATCH_SEATS_MAX; number++) {
		char field[HISTORY_VALUE_SIZE];
		char name[HISTORY_VALUE_SIZE];
		TEXT_SET(field, "player.%d", number);
		if (HISTORY_FIELD(entry, field, name)[0] == '\0') {
			break;
		}
		text_add(&text, "%s%s", number > 2 ? " / " : "", name);
	}
	print_cell(names, true, ',');
}

static void print_row(const char *entry, const char *folder) {
	for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
		char value[HISTORY_VALUE_SIZE];
		print_cell(HISTORY_FIELD(entry, columns[i], value),
			   strcmp(columns[i], "player") == 0, ',');
	}
	print_opponents(entry);
	struct score score;
	score_read(&score, entry);
	char path[PATH_MAX];
	path[0] = '\0';
	if (score.replay[0] != '\0' && file_exists(folder, score.replay)) {
		TEXT_SET(path, "%s/%s", folder, score.replay);
	}
	print_cell(path, false, '\n');
}

/* As names are compared everywhere: without regard to case, or to blanks around them. */
static const char *fold(char name[HISTORY_VALUE_SIZE]) {
	text_make_upper(name);
	return text_trim(name);
}

static void print_rows(const struct game_rows *all, const char *state_dir, const char *player) {
	char given[HISTORY_VALUE_SIZE];
	TEXT_SET(given, "%s", player != NULL ? player : "");
	const char *wanted = fold(given);
	for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
		printf("%s,", columns[i]);
	}
	puts("opponents,replay");
	for (size_t i = 0; i < all->count && !ferror(stdout); i++) {
		char name[HISTORY_VALUE_SIZE];
		const char *entry = all->rows[i].entry;
		if (player == NULL ||
		    strcmp(fold(HISTORY_FIELD(entry, "player", name)), wanted) == 0) {
			print_row(entry, state_dir);
		}
	}
}

bool history_csv_print(const char *state_dir, const char *player) {
	struct game_rows all = {0};
	int error = store_read_history(state_dir, collect, &all);
	error = error == 0 && all.out_of_memory ? ENOMEM : error;
	if (error == 0) {
		apply_amendments(&all);
		print_rows(&all, state_dir, player);
	} else {
		log_error("cannot read %s/" HISTORY_FILE ": %s", state_dir, strerror(error));
	}
	for (size_t i = 0; i < all.count; i++) {
		free(all.rows[i].entry);
	}
	free(all.rows);
	return error == 0;
}
