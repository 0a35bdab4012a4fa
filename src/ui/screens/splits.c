#include "baudcade/ui/splits.h"

#include <string.h>

#define SHOWN_MS 4000
#define SPLIT_COLUMNS 10

/* One who types a name for each high score, as a guest does, never has a best of their own. */
static const struct score *find_game_to_beat(const struct ui *ui) {
	const struct match_config *config = &ui->runner->match.config;
	const struct score *best[SCORES_BEST] = {ui_best_score(ui, config)};
	if (best[0] != NULL) {
		return best[0];
	}
	char table[SCORES_TABLE_SIZE];
	struct text key = TEXT_IN(table);
	match_config_key(config, &key);
	return scores_best(ui->scores, table, best) > 0 ? best[0] : NULL;
}

void splits_remember_best(struct ui *ui) {
	const struct score *best = find_game_to_beat(ui);
	memset(ui->best_splits, 0, sizeof(ui->best_splits));
	if (best != NULL) {
		memcpy(ui->best_splits, best->splits, sizeof(ui->best_splits));
		/* A game from before there were splits still has its last. */
		ui->best_splits[GAME_SPLITS - 1] = best->ms;
	}
}

/* Returns how many have been reached. */
static int find_splits(const struct ui *ui, struct game_status *status) {
	const struct runner *runner = ui->runner;
	*status = match_status(&runner->match, 0);
	int count = 0;
	while (runner->purpose == RUNNER_FOR_REAL && runner->match.config.seat_count == 1 &&
	       count < GAME_SPLITS && status->splits[count] > 0) {
		count++;
	}
	return count;
}

static void draw_difference(const struct ui *ui, struct draw_list *list, int column, int row,
			    int split, int64_t ms) {
	int64_t behind = ms - ui->best_splits[split];
	int hundredths = (int)((behind < 0 ? -behind : behind) / 10);
	if (ui->best_splits[split] > 0) {
		draw_text(list, column, row, ALIGN_RIGHT, behind <= 0 ? COLOUR_GOOD : COLOUR_BAD,
			  "%c%d.%02d", behind <= 0 ? '-' : '+', hundredths / 100, hundredths % 100);
	}
}

static void draw_time(struct draw_list *list, int column, int row, int64_t ms) {
	char time[16];
	struct text text = TEXT_IN(time);
	text_add_time(&text, ms, 2);
	draw_text(list, column, row, ALIGN_RIGHT, COLOUR_TEXT, "%s", time);
}

bool splits_draw_latest(const struct ui *ui, struct draw_list *list) {
	struct game_status status;
	int split = find_splits(ui, &status) - 1;
	if (split < 0 || match_duration(&ui->runner->match, 0) >= status.splits[split] + SHOWN_MS) {
		return false;
	}
	int column = SCREEN_COLUMNS / 2 + 5;
	ui_hint_bar(list);
	draw_text(list, column - SPLIT_COLUMNS, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_DIM, "Split %d/%d",
		  split + 1, GAME_SPLITS);
	draw_time(list, column, UI_HINT_ROW, status.splits[split]);
	draw_difference(ui, list, column + SPLIT_COLUMNS, UI_HINT_ROW, split, status.splits[split]);
	return true;
}

bool splits_draw_all(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	struct game_status status;
	int count = find_splits(ui, &status);
	if (count > 0) {
		draw_small(list, box.column * FONT_WIDTH + 4, box.row * FONT_HEIGHT + 2, ALIGN_LEFT,
			   COLOUR_DIM, "Splits");
	}
	for (int i = 0; i < count; i++) {
		int row = box.row + box.rows - GAME_SPLITS + i;
		draw_text(list, box.column + 1, row, ALIGN_LEFT, COLOUR_DIM, "%d", i + 1);
		draw_time(list, box.column + 1 + SPLIT_COLUMNS, row, status.splits[i]);
		draw_difference(ui, list, box.column + box.columns - 1, row, i, status.splits[i]);
	}
	return count > 0;
}
