#include "baudcade/saves/leaderboard.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/games/rivals.h"
#include "baudcade/saves/history.h"

const char *const scores_rank_words[] = {"unranked", "score", "time", "endurance", NULL};
const char *const scores_result_words[] = {"none", "win", "loss", "draw", NULL};

static const char *const favourite_words[] = {"never", "yes", "no", NULL};

static uint32_t read_number(const char *entry, const char *name) {
	int64_t number = history_number(entry, name);
	return (uint32_t)MIN(number, UINT32_MAX);
}

static uint32_t hash_table(const char *table) {
	return crc_bytes(0, table, strlen(table));
}

static void read_table(struct score *score, const char *entry) {
	static const char *const parts[] = {"game", "mode", "rules", "variant"};
	if (HISTORY_FIELD(entry, "table", score->table)[0] == '\0') {
		struct text table = TEXT_IN(score->table);
		for (size_t i = 0; i < ARRAY_LENGTH(parts); i++) {
			char part[SCORES_TABLE_SIZE];
			if (HISTORY_FIELD(entry, parts[i], part)[0] != '\0') {
				text_add(&table, "%s%s", i > 0 ? "-" : "", part);
			}
		}
	}
	text_make_printable(score->table);
	score->table_hash = hash_table(score->table);
}

/* The file is deleted when its game drops out, so an entry may name nothing outside the folder. */
static bool is_replay_name(const char *name) {
	size_t length = strlen(SCORES_REPLAY_FOLDER);
	return strncmp(name, SCORES_REPLAY_FOLDER, length) == 0 && name[length] != '\0' &&
	       strchr(name + length, '/') == NULL;
}

static void read_splits(uint32_t splits[GAME_SPLITS], const char *entry) {
	char value[HISTORY_VALUE_SIZE];
	char *rest = HISTORY_FIELD(entry, "splits", value);
	int64_t ms = 0;
	for (int i = 0;
	     i < GAME_SPLITS && text_to_number(text_next_word(&rest), 1, UINT32_MAX, &ms); i++) {
		splits[i] = (uint32_t)ms;
	}
}

void score_write_splits(const uint32_t splits[GAME_SPLITS], struct text *text) {
	char value[HISTORY_VALUE_SIZE];
	struct text list = TEXT_IN(value);
	for (int i = 0; i < GAME_SPLITS && splits[i] > 0; i++) {
		text_add(&list, "%s%" PRIu32, i > 0 ? " " : "", splits[i]);
	}
	history_add(text, "splits", "%s", value);
}

static uint8_t read_beaten(const struct score *score, const char *entry) {
	char value[HISTORY_VALUE_SIZE];
	bool earned = score->result == RESULT_WIN && !score->bot &&
		      strcmp(HISTORY_FIELD(entry, "mode", value), "cpu") == 0 &&
		      HISTORY_FIELD(entry, "player.3", value)[0] == '\0' &&
		      HISTORY_FIELD(entry, "handicaps", value)[0] == '\0';
	uint32_t indexed = read_number(entry, "beaten");
	return (uint8_t)(earned ? (uint32_t)rival_named(score->opponent)
				: MIN(indexed, GAME_RUNGS));
}

/* Of games with several seats, only co-op ones are ranked. */
static void read_partners(struct score *score, const char *entry) {
	char field[HISTORY_VALUE_SIZE];
	char seat[HISTORY_VALUE_SIZE];
	for (int i = 0;
	     i < SCORES_PARTNERS && score->best != BEST_NONE && score->opponent[0] != '\0'; i++) {
		if (text_equal(HISTORY_FIELD(entry, history_seat_field(field, "seat", i + 1), seat),
			       "person")) {
			text_make_printable(
				HISTORY_FIELD(entry, history_seat_field(field, "player", i + 1),
					      score->partners[i]));
		}
	}
}

/* The first of them is written as the opponent. */
static void write_partners(const struct score *score, struct text *text) {
	char field[HISTORY_VALUE_SIZE];
	for (int i = 1; i < SCORES_PARTNERS; i++) {
		if (score->partners[i][0] != '\0') {
			history_add(text, history_seat_field(field, "player", i + 1), "%s",
				    score->partners[i]);
			history_add(text, history_seat_field(field, "seat", i + 1), "person");
		}
	}
}

bool score_read(struct score *score, const char *entry) {
	if (!history_is(entry, "game")) {
		return false;
	}
	char seat[HISTORY_VALUE_SIZE];
	*score = (struct score){
		.id = history_id(entry),
		.best = (enum game_best)history_word(entry, "rank", scores_rank_words),
		.result = (enum match_result)history_word(entry, "result", scores_result_words),
		.points = read_number(entry, "score"),
		.ms = read_number(entry, "ms"),
		.stars = (uint8_t)MIN(read_number(entry, "stars"), GAME_STARS),
		.bot = strcmp(HISTORY_FIELD(entry, "seat", seat), "bot") == 0,
	};
	read_table(score, entry);
	if (score->best == BEST_TIME) {
		read_splits(score->splits, entry);
	}
	text_make_printable(HISTORY_FIELD(entry, "player", score->name));
	if (!is_replay_name(HISTORY_FIELD(entry, "replay", score->replay))) {
		score->replay[0] = '\0';
	}
	text_make_printable(HISTORY_FIELD(entry, "player.2", score->opponent));
	score->opponent_is_here = strcmp(HISTORY_FIELD(entry, "seat.2", seat), "person") == 0;
	read_partners(score, entry);
	score->beaten = read_beaten(score, entry);
	score->only_own_best = read_number(entry, "only_own_best") != 0;
	text_make_printable(HISTORY_FIELD(entry, "date", score->day));
	score->favourite = (enum favourite)history_word(entry, "favourite", favourite_words);
	return true;
}

void score_write(const struct score *score, struct text *text) {
	history_begin(text, "game");
	history_add(text, "id", "%016" PRIx64, score->id);
	history_add(text, "table", "%s", score->table);
	history_add(text, "rank", "%s", scores_rank_words[score->best]);
	history_add(text, "result", "%s", scores_result_words[score->result]);
	history_add(text, "score", "%" PRIu32, score->points);
	history_add(text, "ms", "%" PRIu32, score->ms);
	score_write_splits(score->splits, text);
	if (score->stars > 0) {
		history_add(text, "stars", "%d", score->stars);
	}
	history_add(text, "seat", "%s", score->bot ? "bot" : "person");
	history_add(text, "player", "%s", score->name);
	history_add(text, "replay", "%s", score->replay);
	history_add(text, "player.2", "%s", score->opponent);
	history_add(text, "seat.2", "%s", score->opponent_is_here ? "person" : "");
	write_partners(score, text);
	history_add(text, "only_own_best", "%s", score->only_own_best ? "1" : "");
	if (score->beaten > 0) {
		history_add(text, "beaten", "%d", score->beaten);
	}
	history_add(text, "date", "%s", score->day);
	if (score->favourite != FAVOURITE_NEVER) {
		history_add(text, "favourite", "%s", favourite_words[score->favourite]);
	}
	history_end(text);
}

void score_write_favourite(const struct score *score, bool favourite, struct text *text) {
	history_begin(text, "mark");
	history_add(text, "id", "%016" PRIx64, score->id);
	history_add(text, "favourite", "%s",
		    favourite_words[favourite ? FAVOURITE_YES : FAVOURITE_NO_LONGER]);
	history_end(text);
}

const struct score *leaderboard_find(const struct leaderboard *board, uint64_t id) {
	for (int i = 0; i < board->count; i++) {
		if (board->entries[i].id == id) {
			return &board->entries[i];
		}
	}
	return NULL;
}

static bool are_rivals(const struct score *a, const struct score *b) {
	return a->table_hash == b->table_hash && a->best == b->best && a->beaten == b->beaten &&
	       strcmp(a->table, b->table) == 0;
}

/* Of two equal results, the earlier stays ahead. */
static bool beats(const struct score *a, const struct score *b, bool a_is_earlier) {
	if (a->bot != b->bot) {
		return b->bot;
	}
	if (a->stars != b->stars) {
		return a->stars > b->stars;
	}
	if (a->best == BEST_ENDURANCE) {
		return a->ms != b->ms ? a->ms > b->ms : a_is_earlier;
	}
	if (a->best == BEST_TIME ? a->ms != b->ms : a->points != b->points) {
		return a->best == BEST_TIME ? a->ms < b->ms : a->points > b->points;
	}
	return a_is_earlier;
}

int leaderboard_place(const struct leaderboard *board, const struct score *score) {
	if (score->best == BEST_NONE) {
		return 0;
	}
	int place = 1;
	bool earlier = true;
	for (int i = 0; i < board->count && place <= SCORES_BEST; i++) {
		const struct score *other = &board->entries[i];
		earlier &= other->id != score->id;
		place += are_rivals(other, score) && beats(other, score, earlier);
	}
	return place <= SCORES_BEST ? place : 0;
}

static bool counts_for(const struct score *score, const char *name) {
	bool found = !score->bot && strcmp(score->name, name) == 0;
	for (int i = 0; i < SCORES_PARTNERS && !found; i++) {
		found = score->partners[i][0] != '\0' && strcmp(score->partners[i], name) == 0;
	}
	return found;
}

/* The newest game does not count against it, since that may yet be given another name. */
static bool is_best_of(const struct leaderboard *board, const struct score *score,
		       const char *name) {
	int better = 0;
	for (const struct score *other = board->entries; other < board->entries + board->count - 1;
	     other++) {
		if (other != score && are_rivals(other, score) &&
		    beats(other, score, other < score) &&
		    (++better == SCORES_OWN_BESTS || counts_for(other, name))) {
			return false;
		}
	}
	return true;
}

static bool is_own_best(const struct leaderboard *board, const struct score *score) {
	if (score->best == BEST_NONE && score->beaten == 0) {
		return false;
	}
	bool best = !score->bot && is_best_of(board, score, score->name);
	for (int i = 0; i < SCORES_PARTNERS && !best; i++) {
		best = score->partners[i][0] != '\0' &&
		       is_best_of(board, score, score->partners[i]);
	}
	return best;
}

static int recent_most(bool bot) {
	return bot ? SCORES_RECENT_BOTS : SCORES_RECENT_PEOPLE;
}

static void remove_entry(struct leaderboard *board, int index) {
	board->count--;
	memmove(&board->entries[index], &board->entries[index + 1],
		(size_t)(board->count - index) * sizeof(board->entries[0]));
}

/* Only with some 400 tables does it come to this. The game's replay stays. */
static void make_room(struct leaderboard *board) {
	int oldest = 0;
	int oldest_bot = -1;
	int oldest_unplaced = -1;
	for (int i = board->count - 1; i >= 0; i--) {
		if (board->entries[i].favourite != FAVOURITE_YES) {
			const struct score *score = &board->entries[i];
			*(score->bot             ? &oldest_bot
			  : score->only_own_best ? &oldest_unplaced
						 : &oldest) = i;
		}
	}
	remove_entry(board, oldest_bot >= 0        ? oldest_bot
			    : oldest_unplaced >= 0 ? oldest_unplaced
						   : oldest);
}

void leaderboard_add(struct leaderboard *board, const struct score *score,
		     void (*dropped)(void *context, const struct score *score), void *context) {
	const struct score *known = leaderboard_find(board, score->id);
	if (known != NULL) {
		enum favourite favourite = known->favourite;
		board->entries[known - board->entries] = *score;
		board->entries[known - board->entries].favourite = favourite;
		return;
	}
	if (board->count == SCORES_MAX) {
		make_room(board);
	}
	board->entries[board->count++] = *score;

	/*
	 * It can displace only the oldest of the latest and, if it has a place, a rival. The game
	 * before it, whose name now stands, can displace a rival by being its player's best.
	 */
	const struct score before = board->entries[MAX(board->count - 2, 0)];
	bool improved = is_own_best(board, &board->entries[MAX(board->count - 2, 0)]);
	bool placed = leaderboard_place(board, score) > 0;
	int newer[2] = {0};
	for (int i = board->count - 1; i >= 0; i--) {
		struct score *other = &board->entries[i];
		int beyond = newer[other->bot]++ - recent_most(other->bot);
		bool at_risk =
			beyond == 0 || (beyond > 0 && ((placed && are_rivals(other, score)) ||
						       (improved && are_rivals(other, &before))));
		if (other->favourite == FAVOURITE_NO_LONGER) {
			other->favourite = FAVOURITE_NEVER;
			at_risk = beyond >= 0;
		}
		if (!at_risk || other->favourite != FAVOURITE_NEVER ||
		    leaderboard_place(board, other) > 0) {
			continue;
		}
		other->only_own_best = is_own_best(board, other);
		if (!other->only_own_best) {
			if (dropped != NULL) {
				dropped(context, other);
			}
			remove_entry(board, i);
		}
	}
}

static void rename_person(struct leaderboard *board, const char *entry) {
	char from[NAME_SIZE];
	char to[NAME_SIZE];
	HISTORY_FIELD(entry, "from", from);
	text_make_printable(HISTORY_FIELD(entry, "to", to));
	for (struct score *score = board->entries; score < board->entries + board->count; score++) {
		if (!score->bot && strcmp(score->name, from) == 0) {
			TEXT_SET(score->name, "%s", to);
		}
		if (score->opponent_is_here && strcmp(score->opponent, from) == 0) {
			TEXT_SET(score->opponent, "%s", to);
		}
		for (int i = 0; i < SCORES_PARTNERS && from[0] != '\0'; i++) {
			if (strcmp(score->partners[i], from) == 0) {
				TEXT_SET(score->partners[i], "%s", to);
			}
		}
	}
}

void leaderboard_take(struct leaderboard *board, const char *entry,
		      void (*dropped)(void *context, const struct score *score), void *context) {
	struct score score;
	if (score_read(&score, entry)) {
		leaderboard_add(board, &score, dropped, context);
	} else if (history_is(entry, "rename")) {
		rename_person(board, entry);
	} else if (history_is(entry, "mark")) {
		const struct score *marked = leaderboard_find(board, history_id(entry));
		int favourite = history_word(entry, "favourite", favourite_words);
		if (marked != NULL && favourite != FAVOURITE_NEVER) {
			board->entries[marked - board->entries].favourite =
				(enum favourite)favourite;
		}
	}
}

int leaderboard_favourites(const struct leaderboard *board,
			   const struct score *found[SCORES_FAVOURITES_MAX]) {
	int count = 0;
	for (int i = board->count - 1; i >= 0 && count < SCORES_FAVOURITES_MAX; i--) {
		if (board->entries[i].favourite != FAVOURITE_NEVER) {
			found[count++] = &board->entries[i];
		}
	}
	return count;
}

int leaderboard_best(const struct leaderboard *board, const char *table,
		     const struct score *found[SCORES_BEST]) {
	const struct score *by_place[SCORES_BEST + 1] = {0};
	uint32_t hash = hash_table(table);
	for (int i = 0; i < board->count; i++) {
		const struct score *score = &board->entries[i];
		if (score->table_hash == hash && strcmp(score->table, table) == 0) {
			by_place[leaderboard_place(board, score)] = score;
		}
	}
	int count = 0;
	for (; count < SCORES_BEST && by_place[count + 1] != NULL; count++) {
		found[count] = by_place[count + 1];
	}
	return count;
}

const struct score *leaderboard_own_best(const struct leaderboard *board, const char *table,
					 const char *name) {
	const struct score *best = NULL;
	uint32_t hash = hash_table(table);
	for (int i = 0; i < board->count; i++) {
		const struct score *score = &board->entries[i];
		if (score->table_hash == hash && score->best != BEST_NONE &&
		    strcmp(score->table, table) == 0 && counts_for(score, name) &&
		    (best == NULL || beats(score, best, false))) {
			best = score;
		}
	}
	return best;
}

uint32_t leaderboard_beaten(const struct leaderboard *board, const struct game *game,
			    const char *name) {
	uint32_t rungs = 0;
	size_t length = strlen(game->name);
	for (int i = 0; i < board->count; i++) {
		const struct score *score = &board->entries[i];
		if (score->beaten > 0 && strcmp(score->name, name) == 0 &&
		    strncmp(score->table, game->name, length) == 0 && score->table[length] == '-') {
			rungs |= BIT(score->beaten);
		}
	}
	return rungs;
}

int leaderboard_recent(const struct leaderboard *board, const struct score *found[SCORES_RECENT]) {
	int count = 0;
	int newer[2] = {0};
	for (int i = board->count - 1; i >= 0; i--) {
		const struct score *score = &board->entries[i];
		if (newer[score->bot]++ < recent_most(score->bot)) {
			found[count++] = score;
		}
	}
	return count;
}
