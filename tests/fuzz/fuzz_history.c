/* Any bytes as the history, and as the fields of a sound entry: read, amended and written back. */
#include <assert.h>
#include <string.h>

#include "baudcade/saves/history.h"
#include "baudcade/ui/graph.h"
#include "support/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static struct files files;
static struct leaderboard board;

static void check_round_trip(const struct score *score) {
	char entry[HISTORY_ENTRY_SIZE];
	char amended[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	score_write(score, &text);
	text = TEXT_IN(amended);
	history_amend(&text, entry, "player", score->name);
	struct score again;
	bool is_game = score_read(&again, amended);
	assert(is_game && again.id == score->id && again.points == score->points);
	assert(strcmp(again.name, score->name) == 0 && strcmp(again.replay, score->replay) == 0);
}

static void check_progress(const struct storage *storage) {
	static struct draw_list list;
	storage->load(&files, STORAGE_PROGRESS "ANN B");
	const struct progress *progress =
		(const void *)files_find(&files, STORAGE_PROGRESS "ANN B")->bytes;
	for (int i = 0; i < progress->summary.graph_count; i++) {
		assert(progress->graphs[i].count <= progress->summary.total.games);
		draw_begin(&list, PALETTE_STANDARD);
		graph_draw(&list, AREA_SCREEN, &progress->graphs[i], i % 2 == 0, HUE_RED);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	files_write(&files, HISTORY_FILE, bytes, size);
	files_write(&files, HISTORY_OLD_FILE, bytes, size);
	struct storage storage = files_storage(&files);
	/* Each line again with a true checksum, which chance would never find. */
	char copy[HISTORY_ENTRY_SIZE];
	TEXT_SET(copy, "%s", files_find(&files, HISTORY_FILE)->bytes);
	char *rest = copy;
	for (const char *line = text_next_line(&rest); line != NULL; line = text_next_line(&rest)) {
		char entry[2 * HISTORY_ENTRY_SIZE];
		struct text text = TEXT_IN(entry);
		history_begin(&text,
			      strncmp(line, "from=", strlen("from=")) == 0 ? "rename" : "game");
		text_add(&text, " %s", line);
		history_end(&text);
		storage.change(&files, STORAGE_HISTORY_ADD, HISTORY_FILE, entry, text.length);
	}
	board.count = 0;
	storage.follow_history(&files, &board);
	for (int i = 0; i < board.count; i++) {
		const struct score *found[SCORES_RECENT];
		leaderboard_best(&board, board.entries[i].table, found);
		leaderboard_recent(&board, found);
		check_round_trip(&board.entries[i]);
	}
	check_progress(&storage);
	files_finish(&files);
	return 0;
}
