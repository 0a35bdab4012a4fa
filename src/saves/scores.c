#include "baudcade/saves/scores.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/games/list.h"
#include "baudcade/match/replay.h"

void scores_init(struct scores *scores, const struct storage *storage, uint32_t session) {
	scores->storage = storage;
	scores->session = session;
	storage->follow_history(storage->context, &scores->board);
}

int scores_place(const struct scores *scores, const struct score *score) {
	return leaderboard_place(&scores->board, score);
}

int scores_best(const struct scores *scores, const char *table,
		const struct score *found[SCORES_BEST]) {
	return leaderboard_best(&scores->board, table, found);
}

void scores_table_name(const struct game *game, int mode, int rules,
		       char table[SCORES_TABLE_SIZE]) {
	struct text text = text_in(table, SCORES_TABLE_SIZE);
	text_add(&text, "%s-%s", game->name, game_mode(game, mode).name);
	if (game->rules != NULL) {
		text_add(&text, "-%s", game->rules->choices[rules]);
	}
}

/* A score stands even if its game was left early. A time, or a puzzle, counts only at the goal. */
static enum game_best earned(const struct match *match) {
	struct game_status status = match_status(match, match->config.viewer);
	const struct game_setup *setup = &match->config.setup;
	const struct game_goal *goal = &match->config.game->goals[setup->goal];
	bool solved_together = goal->kind == GOAL_PUZZLE && match_config_is_coop(&match->config);
	enum game_best best =
		setup->opponent == OPPONENT_NONE || solved_together ? goal->best : BEST_NONE;
	bool counts = best == BEST_TIME || goal->kind == GOAL_PUZZLE
			      ? status.reached_goal
			      : best == BEST_ENDURANCE || status.score > 0;
	return counts && !match->config.practice ? best : BEST_NONE;
}

/* The viewer's comes first, whichever seat that is. */
static void write_seat(struct text *text, const struct match *match, int seat, int number) {
	const struct seat_config *config = &match->config.seats[seat];
	char field[HISTORY_VALUE_SIZE];
	history_add(text, history_seat_field(field, "player", number), "%s", config->name);
	history_add(text, history_seat_field(field, "seat", number), "%s",
		    seat_kind_words[config->kind]);
	history_add(text, history_seat_field(field, "result", number), "%s",
		    scores_result_words[match_result(match, seat)]);
	history_add(text, history_seat_field(field, "score", number), "%" PRIu32,
		    match_status(match, seat).score);
	history_add(text, history_seat_field(field, "ms", number), "%" PRId64,
		    match_duration(match, seat));
	if (match->config.setup.seats[seat].team > 0) {
		history_add(text, history_seat_field(field, "team", number), "%d",
			    match->config.setup.seats[seat].team);
	}
	if (match_place(match, seat) > 0) {
		history_add(text, history_seat_field(field, "place", number), "%d",
			    match_place(match, seat));
	}
}

static bool has_handicaps(const struct match_config *config) {
	bool uneven = false;
	for (int seat = 0; seat < config->seat_count; seat++) {
		uneven |= match_config_has_handicap(config, seat);
	}
	return uneven;
}

static void write_game(struct text *text, const struct match *match) {
	const struct match_config *config = &match->config;
	const struct game *game = config->game;
	history_add(text, "game", "%s", game->name);
	history_add(text, "mode", "%s",
		    game_mode_of(game, config->setup.goal, config->setup.opponent).name);
	if (game->rules != NULL) {
		history_add(text, "rules", "%s", game->rules->choices[config->setup.rules]);
	}
	char table[SCORES_TABLE_SIZE];
	struct text key = TEXT_IN(table);
	match_config_variant(config, &key);
	if (key.length > 0) {
		history_add(text, "variant", "%s", table + 1);
	}
	history_add(text, "title", "%s", config->title);
	if (config->practice) {
		history_add(text, "practice", "yes");
	}
	history_add(text, "rank", "%s", scores_rank_words[earned(match)]);
	history_add(text, "handicaps", "%s", has_handicaps(config) ? "yes" : "");
	struct game_status status = match_status(match, config->viewer);
	score_write_splits(status.splits, text);
	if (status.stars > 0) {
		history_add(text, "stars", "%d", status.stars);
	}
	for (int i = 0; i < config->seat_count; i++) {
		write_seat(text, match, (config->viewer + i) % config->seat_count, i);
	}
}

static void save_latest(struct scores *scores) {
	scores->latest = score_read(&scores->latest_score, scores->latest_entry);
	leaderboard_add(&scores->board, &scores->latest_score, NULL, NULL);
	scores->storage->change(scores->storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE,
				scores->latest_entry, strlen(scores->latest_entry));
}

const struct score *scores_add(struct scores *scores, const struct match *match) {
	const struct match_config *config = &match->config;
	char date[STORAGE_DATE_SIZE];
	scores->storage->date(scores->storage->context, date);
	char table[SCORES_TABLE_SIZE];
	struct text key = TEXT_IN(table);
	match_config_key(config, &key);
	/* Over 100,000 runs, two are likely to draw one session. Their games still differ. */
	uint32_t own = crc_number(crc_number(scores->session, ++scores->added), config->setup.seed);
	own = crc_bytes(crc_number(own, match->now), date, strlen(date));

	struct text text = TEXT_IN(scores->latest_entry);
	history_begin(&text, "game");
	history_add(&text, "id", "%08" PRIx32 "%08" PRIx32, scores->session, own);
	history_add(&text, "date", "%s", date);
	write_game(&text, match);
	history_add(&text, "replay", SCORES_REPLAY_FOLDER "%s-%08" PRIx32 ".replay", table, own);
	history_end(&text);
	save_latest(scores);
	return &scores->latest_score;
}

bool scores_set_favourite(struct scores *scores, const struct score *score, bool favourite) {
	int count = 0;
	for (int i = 0; i < scores->board.count; i++) {
		count += scores->board.entries[i].favourite == FAVOURITE_YES;
	}
	if (favourite && count >= SCORES_FAVOURITES_MAX) {
		return false;
	}
	char entry[HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(entry);
	score_write_favourite(score, favourite, &text);
	leaderboard_take(&scores->board, entry, NULL, NULL);
	scores->storage->change(scores->storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE, entry,
				text.length);
	return true;
}

const struct score *scores_latest(const struct scores *scores) {
	return scores->latest ? &scores->latest_score : NULL;
}

void scores_name_latest(struct scores *scores, const char *name) {
	if (scores->latest && strcmp(scores->latest_score.name, name) != 0) {
		char entry[HISTORY_ENTRY_SIZE];
		struct text text = TEXT_IN(entry);
		history_amend(&text, scores->latest_entry, "player", name);
		TEXT_SET(scores->latest_entry, "%s", entry);
		save_latest(scores);
	}
}

void scores_rename(struct scores *scores, const char *name, const char *new_name) {
	char entry[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	history_begin(&text, "rename");
	history_add(&text, "from", "%s", name);
	history_add(&text, "to", "%s", new_name);
	history_end(&text);
	leaderboard_take(&scores->board, entry, NULL, NULL);
	if (!scores->latest_score.bot && strcmp(scores->latest_score.name, name) == 0) {
		TEXT_SET(scores->latest_score.name, "%s", new_name);
	}
	scores->storage->change(scores->storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE, entry,
				text.length);
}
