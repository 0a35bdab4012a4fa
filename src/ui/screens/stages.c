/* Picking a stage, such as a maze: the game's own, then those in its folder. */
#include <string.h>

#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define STAGE_LINES_MAX 64

static int count_stages(const struct ui *ui) {
	return ui->selection.game->stages->count + ui->console->memory.stages.file_count;
}

/* Turns the open file into a layout. Returns the line to blame for `problem`, or 0. */
static int read_layout(struct ui *ui, struct game_problem *problem) {
	const struct storage *storage = ui->storage;
	struct text layout = TEXT_IN(ui->selection.layout);
	int numbers[STAGE_LINES_MAX];
	int count = 0;
	struct lines lines;
	lines_init(&lines, storage->read, storage->context, STORAGE_SMALL_FILE_MAX);
	for (const char *line = lines_next(&lines); line != NULL; line = lines_next(&lines)) {
		if (line[0] == '\0' || line[0] == ';') {
			continue;
		}
		text_add(&layout, "row %s\n", line);
		if (layout.cut || count == STAGE_LINES_MAX) {
			TEXT_SET(problem->cause, "the rows are too many or too long");
			return lines.number;
		}
		numbers[count++] = lines.number;
	}
	if (lines.fault[0] != '\0' || count == 0) {
		TEXT_SET(problem->cause, "%s",
			 lines.fault[0] != '\0' ? lines.fault : "it has no rows");
		return MAX(lines.number, 1);
	}
	if (game_check_position(ui->selection.game, layout.chars, problem)) {
		return 0;
	}
	return numbers[problem->line >= 1 && problem->line <= count ? problem->line - 1
								    : count - 1];
}

static void load_file(struct ui *ui, const char *name) {
	const struct storage *storage = ui->storage;
	struct stages_memory *stages = &ui->console->memory.stages;
	struct game_problem problem = {0};
	if (storage->open(storage->context, name) != STORAGE_OPEN) {
		TEXT_SET(stages->problem, "%s: the file cannot be read", name);
	} else {
		int line = read_layout(ui, &problem);
		if (line == 0) {
			return;
		}
		TEXT_SET(stages->problem, "%s:%d: %s", name, line, problem.cause);
	}
	text_make_printable(stages->problem);
	ui->console->host.complain(ui->console->host.context, stages->problem);
}

static void select_stage(struct ui *ui, int stage) {
	const struct game_stages *stages = ui->selection.game->stages;
	ui->selection.stage = stage;
	ui->console->memory.stages.problem[0] = '\0';
	if (stage < stages->count) {
		TEXT_SET(ui->selection.layout, "%s", stages->built_in[stage].position);
	} else {
		load_file(ui, ui->console->memory.stages.files[stage - stages->count]);
	}
}

/* The game's own stages can be picked while the folder is still being read. */
static int64_t tick_stages(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct stages_memory *stages = &ui->console->memory.stages;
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
	struct stages_memory *stages = &ui->console->memory.stages;
	stages->file_count = 0;
	stages->loading = true;
	stages->wanted = ui->selection.stage;
	select_stage(ui, stages->wanted < count_stages(ui) ? stages->wanted : 0);
	storage->load(storage->context, ui->selection.game->stages->folder);
}

/* A wrong file must not stay selected. */
static void leave_stages(struct ui *ui) {
	if (ui->console->memory.stages.problem[0] != '\0') {
		select_stage(ui, 0);
	}
}

static bool control_stages(struct ui *ui, const struct control *control) {
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT) {
		int count = count_stages(ui);
		int step = control->key == MENU_LEFT ? count - 1 : 1;
		ui_sound(ui, SOUND_MOVE);
		select_stage(ui, (ui->selection.stage + step) % count);
		ui->console->memory.stages.wanted = ui->selection.stage;
	} else if (control->key == MENU_CONFIRM && ui->console->memory.stages.problem[0] != '\0') {
		ui_sound(ui, SOUND_REFUSE);
	} else if (control->key == MENU_CONFIRM) {
		ui_sound(ui, SOUND_CONFIRM);
		screen_close(ui, screen_top(ui));
		ui->console->memory.stages.then(ui);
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
		const char *file = ui->console->memory.stages.files[stage - stages->count] +
				   strlen(stages->folder) + 1;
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
	const char *problem = ui->console->memory.stages.problem;
	char title[SCREEN_COLUMNS];
	TEXT_SET(title, "Pick a %s", game->stages->noun);
	ui_page(list, game->hue, title);
	if (problem[0] == '\0') {
		game->stages->draw(list, ui->selection.layout, ui->now);
	} else {
		struct ui_box box = {8, 10, 48, ui_paragraph_rows(problem, 48)};
		ui_panel(list, box, COLOUR_BAD);
		ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, problem);
	}
	draw_name(ui, list);
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Change"},
		 {problem[0] == '\0' ? MENU_CONFIRM : MENU_NONE, "Play"}, {MENU_BACK, "Back"});
}

void stages_open(struct ui *ui, void (*then)(struct ui *ui)) {
	static const struct screen stages_screen = {
		.enter = enter_stages,
		.leave = leave_stages,
		.control = control_stages,
		.tick = tick_stages,
		.draw = draw_stages,
	};
	if (ui->selection.game->stages == NULL || console_is_unattended(ui->console)) {
		then(ui);
		return;
	}
	ui->console->memory.stages.then = then;
	screen_open(ui, &stages_screen);
}
