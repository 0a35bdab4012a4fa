#include "baudcade/ui/stages_screen.h"

#include <string.h>

#include "baudcade/ui/widgets.h"

static const struct screen stages_screen;

struct stages_state {
	void (*then)(struct ui *ui);
	bool loading; /* the folder */
	int wanted;   /* the stage to select once that is done */
	int file_count;
	char files[STORAGE_FOLDER_FILES_MAX][STORAGE_NAME_SIZE];
	char problem[STORAGE_NAME_SIZE + 64]; /* of the selected stage, or empty */
};

static struct stages_state *state_of(const struct ui *ui) {
	return screen_state(ui, &stages_screen);
}

static int count_stages(const struct ui *ui) {
	return ui->selection.game->stages->count + state_of(ui)->file_count;
}

static void load_file(struct ui *ui, const char *name) {
	const struct storage *storage = ui->storage;
	struct stages_state *stages = state_of(ui);
	struct config_problem problem;
	if (storage->open(storage->context, name) != STORAGE_OPEN) {
		TEXT_SET(stages->problem, "%s: the file cannot be read", name);
	} else if (!match_config_read_stage(ui->selection.game, storage->read, storage->context,
					    ui->selection.position, &problem)) {
		TEXT_SET(stages->problem, "%s:%d: %s", name, problem.line, problem.cause);
	} else {
		return;
	}
	text_make_printable(stages->problem);
	ui->host.log(ui->host.context, stages->problem);
}

static void select_stage(struct ui *ui, int stage) {
	const struct game_stages *stages = ui->selection.game->stages;
	ui->selection.stage = stage;
	state_of(ui)->problem[0] = '\0';
	if (stage < stages->count) {
		TEXT_SET(ui->selection.position, "%s", stages->built_in[stage].position);
	} else {
		load_file(ui, state_of(ui)->files[stage - stages->count]);
	}
}

/* The game's own stages can be picked while the folder is still being read. */
static int64_t tick_stages(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct stages_state *stages = state_of(ui);
	if (stages->loading && !storage->is_loading(storage->context)) {
		stages->loading = false;
		stages->file_count =
			storage->list(storage->context, ui->selection.game->stages->folder,
				      stages->files, STORAGE_FOLDER_FILES_MAX);
		select_stage(ui, stages->wanted % count_stages(ui));
	}
	return TIME_NEVER;
}

static void enter_stages(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct stages_state *stages = state_of(ui);
	stages->loading = true;
	stages->wanted = ui->selection.stage;
	select_stage(ui, stages->wanted < count_stages(ui) ? stages->wanted : 0);
	storage->load(storage->context, ui->selection.game->stages->folder);
}

/* A wrong file must not stay selected. */
static void leave_stages(struct ui *ui) {
	if (state_of(ui)->problem[0] != '\0') {
		select_stage(ui, 0);
	}
}

static bool control_stages(struct ui *ui, const struct control *control) {
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		int count = count_stages(ui);
		int step = control->key == MENU_LEFT ? count - 1 : 1;
		ui_sound(ui, SOUND_MOVE);
		select_stage(ui, (ui->selection.stage + step) % count);
		state_of(ui)->wanted = ui->selection.stage;
	} else if (control->key == MENU_CONFIRM && state_of(ui)->problem[0] != '\0') {
		ui_sound(ui, SOUND_REFUSE);
	} else if (control->key == MENU_CONFIRM) {
		ui_sound(ui, SOUND_CONFIRM);
		void (*then)(struct ui *) = state_of(ui)->then;
		screen_close(ui, &stages_screen);
		then(ui);
	} else {
		return false;
	}
	return true;
}

static void draw_name(const struct ui *ui, struct draw_list *list) {
	const struct game_stages *stages = ui->selection.game->stages;
	int stage = ui->selection.stage;
	char name[STORAGE_NAME_SIZE];
	if (stage < stages->count) {
		TEXT_SET(name, "%s", stages->built_in[stage].name);
	} else {
		const char *file =
			state_of(ui)->files[stage - stages->count] + strlen(stages->folder) + 1;
		const char *dot = strrchr(file, '.');
		int length = dot != NULL ? (int)(dot - file) : (int)strlen(file);
		TEXT_SET(name, "%.*s", MIN(length, text_prefix(file, 40)), file);
		text_make_printable(name);
	}
	draw_text(list, SCREEN_COLUMNS / 2, UI_HELP_ROW, ALIGN_CENTRE, COLOUR_ACCENT,
		  GLYPH_LEFT " %s (%d of %d) " GLYPH_RIGHT, name, stage + 1, count_stages(ui));
}

static void draw_stages(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	const char *problem = state_of(ui)->problem;
	char title[SCREEN_COLUMNS];
	TEXT_SET(title, "Pick a %s", game->stages->noun);
	ui_page(list, game->hue, title);
	if (problem[0] == '\0') {
		game->stages->draw(list, ui->selection.position, ui_selected_rules(ui), ui->now);
	} else {
		struct ui_box box = {8, 10, 48, ui_paragraph_rows(problem, 48)};
		ui_panel(list, box, COLOUR_BAD);
		ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, problem);
	}
	draw_name(ui, list);
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Change"},
		 {problem[0] == '\0' ? MENU_CONFIRM : MENU_NONE, "Play"}, {MENU_BACK, "Back"});
}

static const struct screen stages_screen = {
	.state_size = sizeof(struct stages_state),
	.enter = enter_stages,
	.leave = leave_stages,
	.control = control_stages,
	.tick = tick_stages,
	.draw = draw_stages,
};

void stages_open(struct ui *ui, void (*then)(struct ui *ui)) {
	if (ui->selection.game->stages == NULL || ui->selection.from_file || ui_is_unattended(ui)) {
		then(ui);
		return;
	}
	struct stages_state *stages = screen_open(ui, &stages_screen);
	stages->then = then;
}
