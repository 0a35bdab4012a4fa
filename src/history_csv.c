#include "history_csv.h"

#include <limits.h>
#include <string.h>

#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/store.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/leaderboard.h"

/* Each is a field of an entry. The opponents and the replay follow them. */
static const struct {
	const char *name;
	bool of_seat;
} columns[] = {{"date"},       {"game"},         {"mode"},        {"rules"},       {"player", true},
	       {"seat", true}, {"result", true}, {"place", true}, {"score", true}, {"ms", true},
	       {"rank"},       {"practice"},     {"variant"},     {"title"},       {"stars"}};

struct query {
	const char *folder;
	const char (*players)[NAME_SIZE];
	int player_count;
	bool has_header;
};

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

static char *seat_value(const char *entry, const char *name, int seat,
			char value[HISTORY_VALUE_SIZE]) {
	char field[HISTORY_VALUE_SIZE];
	return history_field(entry, history_seat_field(field, name, seat), value,
			     HISTORY_VALUE_SIZE);
}

static void print_opponents(const char *entry, int own_seat) {
	char names[MATCH_SEATS_MAX * HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(names);
	char name[HISTORY_VALUE_SIZE];
	for (int seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if (seat == own_seat) {
			continue;
		}
		if (seat_value(entry, "player", seat, name)[0] == '\0') {
			break;
		}
		text_add(&text, "%s%s", text.length > 0 ? " / " : "", name);
	}
	print_cell(names, true, ',');
}

static void print_row(const char *entry, int seat, const char *folder) {
	for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
		char value[HISTORY_VALUE_SIZE];
		print_cell(seat_value(entry, columns[i].name, columns[i].of_seat ? seat : 0, value),
			   strcmp(columns[i].name, "player") == 0, ',');
	}
	print_opponents(entry, seat);
	struct score score;
	score_read(&score, entry);
	char path[PATH_MAX];
	path[0] = '\0';
	if (score.replay[0] != '\0' && file_exists(folder, score.replay)) {
		TEXT_SET(path, "%s/%s", folder, score.replay);
	}
	print_cell(path, false, '\n');
}

/* Not before the history is known to be readable. */
static void print_header(struct query *query) {
	if (!query->has_header) {
		for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
			printf("%s,", columns[i].name);
		}
		puts("opponents,replay");
	}
	query->has_header = true;
}

/* The first seat that one of the players had at this board, or -1. */
static int find_seat(const struct query *query, const char *entry) {
	char name[HISTORY_VALUE_SIZE];
	for (int seat = 0;
	     seat < MATCH_SEATS_MAX && seat_value(entry, "player", seat, name)[0] != '\0'; seat++) {
		text_make_upper(name);
		for (int i = 0; i < query->player_count; i++) {
			if (strcmp(name, query->players[i]) == 0 &&
			    (seat == 0 || history_is_person(entry, seat))) {
				return seat;
			}
		}
	}
	return -1;
}

static void print_game(void *context, const char *entry) {
	struct query *query = context;
	int seat = query->player_count > 0 ? find_seat(query, entry) : 0;
	print_header(query);
	if (seat >= 0 && !ferror(stdout)) {
		print_row(entry, seat, query->folder);
	}
}

bool history_csv_print(const char *state_dir, const struct console_options *options) {
	struct query query = {state_dir, options->players, options->player_count};
	int error = store_read_history(state_dir, print_game, &query);
	if (error == 0) {
		print_header(&query);
	} else {
		log_error("cannot read %s/" HISTORY_FILE ": %s", state_dir, strerror(error));
	}
	return error == 0;
}
