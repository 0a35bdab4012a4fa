#include "scores.h"

#include <inttypes.h>
#include <string.h>

#include "saved.h"

#define LINE_SIZE 112
#define FILE_SIZE (SCORES_MAX * LINE_SIZE + SAVED_OVERHEAD)

/* A table's name becomes part of a file's. */
#define TABLE_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

static const struct saved_file scores_file = {"scores", 1};
static const char *const best_words[] = {"unranked", "score", "time", NULL};
const char *const scores_result_words[] = {"none", "win", "loss", "draw", NULL};

static bool read_number(char **line, uint32_t *number) {
	int64_t value = 0;
	bool good = text_to_number(text_next_word(line), 0, UINT32_MAX, &value);
	*number = (uint32_t)value;
	return good;
}

static bool read_word(char **line, const char *const *words, int32_t *index) {
	return setting_parse(&(struct setting){.choices = words}, text_next_word(line), index);
}

static bool read_score(char *line, struct score *score) {
	int32_t best = 0;
	int32_t result = 0;
	TEXT_SET(score->table, "%s", text_next_word(&line));
	bool good = strspn(score->table, TABLE_CHARACTERS) == strlen(score->table) &&
		    read_number(&line, &score->serial) && read_word(&line, best_words, &best) &&
		    read_word(&line, scores_result_words, &result) &&
		    read_number(&line, &score->points) && read_number(&line, &score->ms) &&
		    read_number(&line, &score->replay);
	score->best = (enum game_best)best;
	score->result = (enum match_result)result;
	TEXT_SET(score->name, "%s", line);
	text_make_printable(score->name);
	return good;
}

static void write_score(struct text *text, const struct score *score) {
	text_add(text, "%s %" PRIu32 " %s %s %" PRIu32 " %" PRIu32 " %" PRIu32 " %s\n",
		 score->table, score->serial, best_words[score->best],
		 scores_result_words[score->result], score->points, score->ms, score->replay,
		 score->name);
}

static void put(struct scores *scores, const struct score *score) {
	int i = 0;
	while (i < scores->count && (scores->entries[i].serial != score->serial ||
				     scores->entries[i].replay != score->replay)) {
		i++;
	}
	if (i < SCORES_MAX) {
		scores->entries[i] = *score;
		scores->count = MAX(scores->count, i + 1);
	}
}

/* Done before every change too, because another console may share the state directory. */
static void merge_file(struct scores *scores) {
	char buffer[FILE_SIZE];
	char *rest = saved_load(scores->storage, &scores_file, buffer, sizeof(buffer));
	for (char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		struct score score = {0};
		if (read_score(line, &score)) {
			put(scores, &score);
		}
	}
}

void scores_init(struct scores *scores, const struct storage *storage) {
	scores->storage = storage;
	merge_file(scores);
}

/* Of two equal results, the earlier stays ahead. */
static bool beats(const struct score *a, const struct score *b) {
	if (a->best == BEST_TIME ? a->ms != b->ms : a->points != b->points) {
		return a->best == BEST_TIME ? a->ms < b->ms : a->points > b->points;
	}
	return a->serial != b->serial ? a->serial < b->serial : a < b;
}

int scores_place(const struct scores *scores, const struct score *score) {
	if (score->best == BEST_NONE) {
		return 0;
	}
	int place = 1;
	for (int i = 0; i < scores->count && place <= SCORES_BEST; i++) {
		const struct score *other = &scores->entries[i];
		place += other->best == score->best && strcmp(other->table, score->table) == 0 &&
			 beats(other, score);
	}
	return place <= SCORES_BEST ? place : 0;
}

static int count_newer(const struct scores *scores, const struct score *score) {
	int count = 0;
	for (int i = 0; i < scores->count; i++) {
		const struct score *other = &scores->entries[i];
		count += other->serial != score->serial ? other->serial > score->serial
							: other > score;
	}
	return count;
}

int scores_best(const struct scores *scores, const char *table,
		const struct score *found[SCORES_BEST]) {
	int count = 0;
	for (int i = 0; i < scores->count; i++) {
		const struct score *score = &scores->entries[i];
		int place = strcmp(score->table, table) == 0 ? scores_place(scores, score) : 0;
		if (place > 0) {
			found[place - 1] = score;
			count = MAX(count, place);
		}
	}
	return count;
}

int scores_recent(const struct scores *scores, const struct score *found[SCORES_RECENT]) {
	for (int i = 0; i < scores->count; i++) {
		int newer = count_newer(scores, &scores->entries[i]);
		if (newer < SCORES_RECENT) {
			found[newer] = &scores->entries[i];
		}
	}
	return MIN(scores->count, SCORES_RECENT);
}

void scores_table_name(const struct game *game, int mode, int rules,
		       char table[SCORES_TABLE_SIZE]) {
	struct text text = text_in(table, SCORES_TABLE_SIZE);
	text_add(&text, "%s-%s", game->name, game->modes[mode].name);
	if (game->rules != NULL) {
		text_add(&text, "-%s", game->rules->choices[rules]);
	}
}

void scores_replay_name(const struct score *score, char name[STORAGE_NAME_SIZE]) {
	text_set(name, STORAGE_NAME_SIZE, "replays/%s-%" PRIu32 "-%04" PRIx32 ".replay",
		 score->table, score->serial, score->replay & 0xffff);
}

/* A score stands even if its game was left early. A time counts only at the goal. */
static enum game_best earned(const struct match *match, struct game_status status) {
	enum game_best best = match->plan.game->modes[match->plan.setup.mode].best;
	bool counts = best == BEST_TIME ? status.reached_goal : status.score > 0;
	return counts && !match->plan.practice ? best : BEST_NONE;
}

void scores_add(struct scores *scores, const struct match *match, uint32_t replay,
		char name[STORAGE_NAME_SIZE]) {
	merge_file(scores);
	const struct match_plan *plan = &match->plan;
	struct game_status status = match_status(match, plan->viewer);
	struct score score = {
		.best = earned(match, status),
		.result = match_result(match, plan->viewer),
		.points = status.score,
		.ms = (uint32_t)MIN(match_duration(match, plan->viewer), UINT32_MAX),
		.replay = replay,
	};
	scores_table_name(plan->game, plan->setup.mode, plan->setup.rules, score.table);
	TEXT_SET(score.name, "%s", plan->seats[plan->viewer].name);
	for (int i = 0; i < scores->count; i++) {
		score.serial = MAX(score.serial, scores->entries[i].serial);
	}
	scores->latest = ++score.serial;
	put(scores, &score);
	name[0] = '\0';
	if (replay != 0) {
		scores_replay_name(&score, name);
	}
}

static void forget(struct scores *scores, int index) {
	if (scores->entries[index].replay != 0) {
		char name[STORAGE_NAME_SIZE];
		scores_replay_name(&scores->entries[index], name);
		scores->storage->change(scores->storage->context, STORAGE_REMOVE, name, NULL, 0);
	}
	scores->entries[index] = scores->entries[--scores->count];
}

void scores_save(struct scores *scores) {
	for (int i = scores->count - 1; i >= 0; i--) {
		const struct score *score = &scores->entries[i];
		if (count_newer(scores, score) >= SCORES_RECENT &&
		    scores_place(scores, score) == 0) {
			forget(scores, i);
		}
	}
	char buffer[FILE_SIZE];
	struct text text = saved_begin(&scores_file, buffer, sizeof(buffer));
	for (int i = 0; i < scores->count; i++) {
		write_score(&text, &scores->entries[i]);
	}
	saved_store(scores->storage, &scores_file, &text);
}

const struct score *scores_latest(const struct scores *scores) {
	for (int i = 0; i < scores->count && scores->latest != 0; i++) {
		if (scores->entries[i].serial == scores->latest) {
			return &scores->entries[i];
		}
	}
	return NULL;
}

void scores_name_latest(struct scores *scores, const char *name) {
	merge_file(scores);
	const struct score *latest = scores_latest(scores);
	if (latest != NULL) {
		TEXT_SET(scores->entries[latest - scores->entries].name, "%s", name);
		scores_save(scores);
	}
}
