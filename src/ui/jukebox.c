#include "baudcade/ui/jukebox.h"

#include "baudcade/ui/ui.h"

#define TEMPO_AS_WRITTEN 100

static void cue(struct ui *ui, enum cue_kind kind, int32_t value, const struct tune *tune) {
	ui->host.cue(ui->host.context, &(struct cue){ui->now, kind, value, .tune = tune});
}

void jukebox_wake(struct ui *ui) {
	if (ui->jukebox.playing != NULL) {
		cue(ui, CUE_TIMEOUT, JUKEBOX_TIMEOUT_MS, NULL);
	}
}

void jukebox_stop(struct ui *ui) {
	if (ui->jukebox.playing != NULL) {
		cue(ui, CUE_TUNE, 0, NULL);
		cue(ui, CUE_TIMEOUT, 0, NULL);
	}
	ui->jukebox = (struct jukebox){0};
}

void jukebox_follow(struct ui *ui) {
	struct jukebox *jukebox = &ui->jukebox;
	if (ui->exit != UI_RUNNING ||
	    (ui->runner->phase != RUNNER_IDLE && ui->runner->purpose != RUNNER_CASUAL)) {
		return;
	}
	if (ui->screens.depth != jukebox->depth || screen_cursor(ui) != jukebox->cursor) {
		jukebox->preview = NULL;
	}
	const struct tune *wanted = jukebox->preview != NULL ? jukebox->preview : ui_tunes.tunes;
	if (wanted != jukebox->playing) {
		jukebox->playing = wanted;
		jukebox_wake(ui);
		cue(ui, CUE_TUNE, 0, wanted);
		cue(ui, CUE_TEMPO, TEMPO_AS_WRITTEN, NULL);
		cue(ui, CUE_INTENSITY, TUNE_INTENSITY_MAX, NULL);
	}
}

static void preview(struct ui *ui, int id) {
	int choice = settings_number(ui->settings, id);
	ui->jukebox.preview = choice > 0 ? &ui->selection.game->tunes->tunes[choice - 1] : NULL;
	ui->jukebox.depth = ui->screens.depth;
	ui->jukebox.cursor = screen_cursor(ui);
}

static void pick(struct ui *ui, int id, int direction) {
	const struct settings_entry *entry = &ui->settings->entries[id];
	ui_choose(ui, id,
		  entry->setting.choices[setting_step(&entry->setting, entry->number, direction)]);
	preview(ui, id);
}

void jukebox_add_picker(struct menu *menu, const struct ui *ui) {
	if (ui->selection.game->tunes != NULL) {
		struct menu_item *item =
			menu_add_setting(menu, ui, settings_tune(ui->settings, ui->selection.game));
		item->adjust = pick;
		item->choose = preview;
	}
}
