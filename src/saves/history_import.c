/* The first release's scores, a line to a game: "TABLE SERIAL RANK RESULT SCORE MS REPLAY NAME". */
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/games/list.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/leaderboard.h"
#include "baudcade/saves/saved.h"

/* That release kept at most 400. */
#define GAMES_MAX_OLD 1024
#define OLD_ENTRY_SIZE 1024

/* A table's name is part of a file's. */
#define TABLE_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

struct old_game {
	char *table;
	const char *name;
	int32_t rank, result;
	uint32_t serial, score, ms;
	uint32_t replay; /* its CRC, or 0 if it was not kept */
};

static bool read_number(char **line, uint32_t *number) {
	int64_t value = 0;
	bool good = text_to_number(text_next_word(line), 0, UINT32_MAX, &value);
	*number = (uint32_t)value;
	return good;
}

static bool read_word(char **line, const char *const *words, int32_t *index) {
	return setting_parse(&(struct setting){.choices = words}, text_next_word(line), index);
}

static bool read_game(char *line, struct old_game *game) {
	game->table = text_next_word(&line);
	size_t length = strlen(game->table);
	bool good = length < SCORES_TABLE_SIZE && strspn(game->table, TABLE_CHARACTERS) == length &&
		    read_number(&line, &game->serial) &&
		    read_word(&line, scores_rank_words, &game->rank) &&
		    read_word(&line, scores_result_words, &game->result) &&
		    read_number(&line, &game->score) && read_number(&line, &game->ms) &&
		    read_number(&line, &game->replay);
	game->name = line;
	return good;
}

/* Only the name, which was "BOT" and a level, told a computer's game from a person's. */
static bool is_bot(const char *name) {
	int64_t level = 0;
	return strncmp(name, "BOT ", 4) == 0 && text_to_number(name + 4, 1, 5, &level);
}

/* A table is "GAME-MODE-RULES", with no rules if its game had no choice of them then. */
static void write_table(struct text *text, const char *table) {
	char name[SCORES_TABLE_SIZE];
	TEXT_SET(name, "%.*s", (int)strcspn(table, "-"), table);
	history_add(text, "game", "%s", name);
	table += strcspn(table, "-");
	table += *table == '-';
	history_add(text, "mode", "%.*s", (int)strcspn(table, "-"), table);
	table += strcspn(table, "-");
	const struct game *game = game_find(name);
	if (*table == '-') {
		history_add(text, "rules", "%s", table + 1);
	} else if (game != NULL && game->rules != NULL) {
		history_add(text, "rules", "%s", game->rules->choices[game->absent_rules]);
	}
}

static void write_game(struct text *text, const struct old_game *game) {
	uint32_t hash = crc_bytes(game->replay, game->table, strlen(game->table));
	history_begin(text, "game");
	history_add(text, "id", "%08" PRIx32 "%08" PRIx32, game->serial,
		    crc_number(crc_number(hash, game->score), game->ms));
	write_table(text, game->table);
	history_add(text, "rank", "%s", scores_rank_words[game->rank]);
	history_add(text, "ms", "%" PRIu32, game->ms);
	history_add(text, "player", "%s", game->name);
	history_add(text, "seat", "%s", is_bot(game->name) ? "bot" : "person");
	history_add(text, "result", "%s", scores_result_words[game->result]);
	history_add(text, "score", "%" PRIu32, game->score);
	if (game->replay != 0) {
		history_add(text, "replay",
			    SCORES_REPLAY_FOLDER "%s-%" PRIu32 "-%04" PRIx32 ".replay", game->table,
			    game->serial, game->replay & 0xffff);
	}
	history_end(text);
}

bool history_import(char *old, size_t size, void (*take)(void *context, const char *entry),
		    void *context) {
	/* A zero byte would hide all the lines after it. */
	for (size_t i = 0; i < size; i++) {
		old[i] = (char)(old[i] != '\0' ? old[i] : '\n');
	}
	bool whole = saved_check(&(struct saved_file){HISTORY_OLD_FILE, 1}, &old) == NULL;

	struct old_game sorted[GAMES_MAX_OLD];
	int count = 0;
	for (char *line = text_next_line(&old); line != NULL && count < GAMES_MAX_OLD;
	     line = text_next_line(&old)) {
		struct old_game game;
		if (read_game(line, &game)) {
			int i = count++;
			for (; i > 0 && sorted[i - 1].serial > game.serial; i--) {
				sorted[i] = sorted[i - 1];
			}
			sorted[i] = game;
		}
	}
	for (int i = 0; i < count; i++) {
		char entry[OLD_ENTRY_SIZE];
		struct text text = TEXT_IN(entry);
		write_game(&text, &sorted[i]);
		take(context, entry);
	}
	return whole;
}
