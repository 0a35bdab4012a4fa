#include "baudcade/ui/best_run.h"

#include "baudcade/match/ghost.h"

void best_run_request(struct ui *ui) {
	const struct match_config *config = &ui->runner->match.config;
	if (!config->game->goals[config->setup.goal].ghost || config->seat_count > 1 ||
	    config->practice) {
		return;
	}
	const struct score *best = ui_best_score(ui, config);
	if (best != NULL && best->replay[0] != '\0') {
		TEXT_SET(ui->best_run, "%s", best->replay);
		ui->runner->ghost = ghost_create(&ui->runner->match);
		ui->storage->load(ui->storage->context, ui->best_run);
	}
}

void best_run_follow(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct runner *runner = ui->runner;
	if (ui->best_run[0] == '\0') {
		return;
	}
	/* Once its game has been left, whatever is loading is another screen's. */
	if (runner->ghost != NULL && runner->phase != RUNNER_IDLE) {
		if (storage->is_loading(storage->context)) {
			return;
		}
		if (storage->open(storage->context, ui->best_run) == STORAGE_OPEN &&
		    ghost_read(runner->ghost, storage->read, storage->context)) {
			ghost_advance(runner->ghost, runner->match.now);
		}
		storage->load(storage->context, "");
	}
	ui->best_run[0] = '\0';
}
