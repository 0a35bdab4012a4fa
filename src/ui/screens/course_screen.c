#include "baudcade/ui/course_screen.h"

#include <string.h>

#include "baudcade/ui/launch.h"
#include "baudcade/ui/widgets.h"

#define PACKS_MAX 16
#define FRAME_MS 17

/* The game's compact scene leaves the screen free from this column on. */
#define CARD_COLUMN 30
#define CARD_COLUMNS 32

/* In place of a pack. */
#define OWN_FILES (-1)
#define ONE_FILE (-2)

static const struct screen packs_screen, lesson_screen;

struct packs_state {
	uint32_t games;             /* in the history when `solved` was worked out, and 1 more */
	uint32_t solved[PACKS_MAX]; /* BIT() of each lesson */
};

struct lesson_state {
	int pack;
	int index;
	bool loading; /* the folder */
	bool showing; /* the solution */
	int64_t next_press;
	int file_count;
	char files[STORAGE_FOLDER_FILES_MAX][STORAGE_NAME_SIZE];
	char problem[STORAGE_NAME_SIZE + sizeof(struct config_problem)]; /* or empty */
};

static const struct game_course *course_of(const struct ui *ui) {
	return ui->selection.game->course;
}

static struct packs_state *packs_of(const struct ui *ui) {
	return screen_state(ui, &packs_screen);
}

static struct lesson_state *lesson_of(const struct ui *ui) {
	return screen_state(ui, &lesson_screen);
}

/* Progress is not stored as such: a lesson is solved if a person has a time in its table. */

static const struct score *find_best(const struct ui *ui, const struct match_config *config) {
	const struct score *best = ui_best_score(ui, config);
	return best != NULL && !best->bot ? best : NULL;
}

static void read_lesson(const struct ui *ui, int pack, int index, struct mode_file *file) {
	mode_file_parse(file, ui->selection.game, course_of(ui)->packs[pack].lessons[index],
			&(struct config_problem){0});
}

static void follow_progress(struct ui *ui) {
	struct packs_state *packs = packs_of(ui);
	if (packs->games == ui->scores->added + 1) {
		return;
	}
	packs->games = ui->scores->added + 1;
	for (int pack = 0; pack < course_of(ui)->pack_count; pack++) {
		for (int i = 0; i < course_of(ui)->packs[pack].count; i++) {
			struct mode_file file;
			read_lesson(ui, pack, i, &file);
			packs->solved[pack] |= find_best(ui, &file.config) != NULL ? BIT(i) : 0;
		}
	}
}

/* The pack's length if all are solved. */
static int first_unsolved(const struct ui *ui, int pack) {
	return __builtin_ctz(~packs_of(ui)->solved[pack]);
}

static int first_unfinished_pack(const struct ui *ui) {
	for (int pack = 0; pack < course_of(ui)->pack_count; pack++) {
		if (first_unsolved(ui, pack) < course_of(ui)->packs[pack].count) {
			return pack;
		}
	}
	return 0;
}

/* One lesson or file. Its position stands beside the menu, where the solution is played too. */

static int count_lessons(const struct ui *ui) {
	const struct lesson_state *lesson = lesson_of(ui);
	return lesson->pack >= 0          ? course_of(ui)->packs[lesson->pack].count
	       : lesson->pack == ONE_FILE ? 1
					  : lesson->file_count;
}

static void advance_preview(void *context, int64_t time) {
	struct ui *ui = context;
	struct lesson_state *lesson = lesson_of(ui);
	if (lesson->showing) {
		lesson->next_press =
			solution_advance(&ui->selection.file.solution, &ui->runner->match, time);
	}
}

static void start_preview(struct ui *ui, bool showing) {
	static const struct runner_driver driver = {.advance = advance_preview};
	struct match_config config;
	mode_file_solution_config(&ui->selection.file, &config);
	lesson_of(ui)->showing = showing;
	lesson_of(ui)->next_press = 0;
	runner_start(ui->runner, &(struct runner_request){&config, &driver, ui, RUNNER_CASUAL});
	if (!showing) {
		runner_pause(ui->runner);
	}
}

static void read_own_file(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct lesson_state *lesson = lesson_of(ui);
	struct mode_file *file = &ui->selection.file;
	const char *name = lesson->files[lesson->index];
	struct config_problem problem;
	if (lesson->file_count == 0) {
		TEXT_SET(lesson->problem,
			 "There are none yet. Put a mode file into the folder \"%s\" of the state "
			 "directory.",
			 course_of(ui)->folder);
		return;
	}
	if (storage->open(storage->context, name) != STORAGE_OPEN) {
		TEXT_SET(lesson->problem, "%s: the file cannot be read, or is over 64 KiB", name);
	} else if (!mode_file_read(file, ui->selection.game, storage->read, storage->context,
				   &problem)) {
		TEXT_SET(lesson->problem, "%s:%d: %s", name, problem.line, problem.cause);
	} else {
		return;
	}
	text_make_printable(lesson->problem);
	ui->host.log(ui->host.context, lesson->problem);
}

static void select_lesson(struct ui *ui, int index) {
	struct lesson_state *lesson = lesson_of(ui);
	struct selection *selection = &ui->selection;
	lesson->index = index % MAX(count_lessons(ui), 1);
	lesson->problem[0] = '\0';
	if (lesson->pack >= 0) {
		read_lesson(ui, lesson->pack, lesson->index, &selection->file);
	} else if (lesson->pack == OWN_FILES) {
		read_own_file(ui);
	}
	selection->from_file = lesson->problem[0] == '\0';
	if (selection->from_file && selection->file.config.setup.opponent != OPPONENT_NONE) {
		selection->rival = selection->file.config.setup.opponent;
	} else if (lesson->pack == OWN_FILES) {
		selection->rival = OPPONENT_NONE;
	}
	if (selection->from_file && !ui->starting) {
		start_preview(ui, false);
	}
}

static void load_folder(struct ui *ui) {
	lesson_of(ui)->loading = true;
	ui->storage->load(ui->storage->context, course_of(ui)->folder);
}

static void open_pack(struct ui *ui, int pack) {
	struct lesson_state *lesson = screen_open(ui, &lesson_screen);
	lesson->pack = pack;
	if (pack == OWN_FILES) {
		load_folder(ui);
	} else {
		select_lesson(ui, pack >= 0 ? first_unsolved(ui, pack) : 0);
	}
}

static void leave_lesson(struct ui *ui) {
	ui->selection.from_file = false;
	ui->selection.rival = OPPONENT_NONE;
	runner_stop(ui->runner);
}

static int64_t tick_lesson(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct lesson_state *lesson = lesson_of(ui);
	const struct runner *runner = ui->runner;
	if (!lesson->loading && runner->phase == RUNNER_IDLE && ui->selection.from_file) {
		/* A game has been played, and a replay may have been loaded since the folder. */
		start_preview(ui, false);
		if (lesson->pack == OWN_FILES) {
			load_folder(ui);
		}
	}
	if (lesson->loading && !storage->is_loading(storage->context)) {
		lesson->loading = false;
		lesson->file_count = storage->list(storage->context, course_of(ui)->folder,
						   lesson->files, STORAGE_FOLDER_FILES_MAX);
		select_lesson(ui, lesson->index);
	}
	if (!lesson->showing || runner->phase == RUNNER_OVER) {
		return TIME_NEVER;
	}
	if (runner->phase == RUNNER_RUNNING && lesson->next_press == TIME_NEVER) {
		runner_pause(ui->runner);
		return TIME_NEVER;
	}
	return runner->phase == RUNNER_PAUSED ? TIME_NEVER : ui->now + FRAME_MS;
}

static void play(struct ui *ui, int unused) {
	(void)unused;
	runner_stop(ui->runner);
	launch_selection(ui);
}

static void show_solution(struct ui *ui, int unused) {
	(void)unused;
	start_preview(ui, true);
}

static void change_lesson(struct ui *ui, int unused, int direction) {
	(void)unused;
	select_lesson(ui, lesson_of(ui)->index + count_lessons(ui) + direction);
}

static void list_lesson(const struct ui *ui, struct menu *menu) {
	const struct selection *selection = &ui->selection;
	if (lesson_of(ui)->loading || !selection->from_file) {
		if (!lesson_of(ui)->loading && count_lessons(ui) > 1) {
			menu_add(menu, "Next file", NULL, NULL, 0)->adjust = change_lesson;
		}
		return;
	}
	menu_add(menu, "Play", NULL, play, 0)->adjust = change_lesson;
	if (selection->file.solution.count > 0) {
		menu_add(menu, "Show the solution", NULL, show_solution, 0)->adjust = change_lesson;
	}
	if (selection->file.config.setup.opponent == OPPONENT_NONE) {
		launch_add_race(ui, menu);
	}
}

static void draw_heading(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct lesson_state *lesson = lesson_of(ui);
	const struct match_config *config = &ui->selection.file.config;
	char title[STORAGE_NAME_SIZE];
	TEXT_SET(title, "%s",
		 config->title[0] != '\0' ? config->title
		 : lesson->pack == OWN_FILES
			 ? lesson->files[lesson->index] + strlen(course_of(ui)->folder) + 1
			 : config->game->goals[config->setup.goal].title);
	text_make_printable(title);
	draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_DIM, "%s",
		  lesson->pack >= 0 ? course_of(ui)->packs[lesson->pack].title : "Your own");
	draw_text(list, box.column + box.columns, box.row, ALIGN_RIGHT, COLOUR_DIM,
		  GLYPH_LEFT " %d of %d " GLYPH_RIGHT, lesson->index + 1, count_lessons(ui));
	draw_text(list, box.column, box.row + 2, ALIGN_LEFT, COLOUR_ACCENT, "%.*s",
		  text_prefix(title, box.columns), title);
}

static void draw_card(const struct ui *ui, struct draw_list *list) {
	const struct mode_file *file = &ui->selection.file;
	struct ui_box box = {CARD_COLUMN + 1, 2, CARD_COLUMNS - 2, 14};
	ui_panel(list, (struct ui_box){CARD_COLUMN, box.row, CARD_COLUMNS, box.rows}, COLOUR_EDGE);
	draw_heading(ui, list, box);
	ui_paragraph(list, (struct ui_box){box.column, box.row + 4, box.columns, 6}, ALIGN_LEFT,
		     COLOUR_TEXT, file->about);

	char task[2 * SCREEN_COLUMNS], line[2 * SCREEN_COLUMNS];
	struct text text = TEXT_IN(task);
	if (course_of(ui)->describe_goal != NULL) {
		course_of(ui)->describe_goal(ui->runner->match.seats[0].state, &text);
	}
	TEXT_SET(line, "Goal: %s", task);
	ui_paragraph(list, (struct ui_box){box.column, box.row + 10, box.columns, 3}, ALIGN_LEFT,
		     COLOUR(HUE_CYAN, 6), line);

	struct match_config config;
	ui_selected_config(ui, &config);
	config.setup.opponent = OPPONENT_NONE;
	const struct score *best = find_best(ui, &config);
	if (best != NULL) {
		text = TEXT_IN(line);
		text_add(&text, best->best == BEST_TIME ? "Solved in " : "Your best: ");
		ui_add_score(&text, best);
		draw_text(list, box.column, box.row + 13, ALIGN_LEFT, COLOUR_GOOD, "%s", line);
	}
}

static void draw_lesson(const struct ui *ui, struct draw_list *list) {
	const struct lesson_state *lesson = lesson_of(ui);
	const struct game *game = ui->selection.game;
	if (lesson->loading || !ui->selection.from_file) {
		ui_page(list, game->hue, "Your own");
		if (!lesson->loading) {
			struct ui_box box = {8, 10, 48, ui_paragraph_rows(lesson->problem, 48)};
			ui_panel(list, box, lesson->file_count > 0 ? COLOUR_BAD : COLOUR_EDGE);
			ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, lesson->problem);
		}
		UI_HINTS(list, ui->controls,
			 {count_lessons(ui) > 1 ? MENU_LEFT : MENU_NONE, "Other files"},
			 {MENU_BACK, "Back"});
		return;
	}
	struct game_scene scene;
	runner_scene(ui->runner, &scene);
	scene.compact = true;
	game->draw(list, &scene);
	draw_card(ui, list);
	struct ui_box box = {CARD_COLUMN, 18, CARD_COLUMNS, 3};
	ui_panel(list, box, COLOUR_EDGE);
	ui_menu(list, ui, box);
	UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Choose"}, {MENU_LEFT, "Change"},
		 {MENU_BACK, "Back"});
}

static const struct screen lesson_screen = {
	.state_size = sizeof(struct lesson_state),
	.leave = leave_lesson,
	.list = list_lesson,
	.tick = tick_lesson,
	.draw = draw_lesson,
};

/* The packs. */

static void list_packs(const struct ui *ui, struct menu *menu) {
	for (int i = 0; i < course_of(ui)->pack_count; i++) {
		const struct game_pack *pack = &course_of(ui)->packs[i];
		struct menu_item *item = menu_add(menu, pack->title, pack->help, open_pack, i);
		int solved = __builtin_popcount(packs_of(ui)->solved[i]);
		TEXT_SET(item->value, "%s%d of %d", solved == pack->count ? "all " : "", solved,
			 pack->count);
	}
	menu_add(menu, "Your own", "Modes and puzzles from text files.", open_pack, OWN_FILES);
}

static int64_t tick_packs(struct ui *ui) {
	follow_progress(ui);
	return TIME_NEVER;
}

static void draw_packs(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, ui->selection.game->hue, "Puzzle");
}

static const struct screen packs_screen = {
	.state_size = sizeof(struct packs_state),
	.list = list_packs,
	.tick = tick_packs,
	.draw = draw_packs,
};

void course_open(struct ui *ui) {
	screen_open(ui, &packs_screen);
	follow_progress(ui);
	screen_set_cursor(ui, first_unfinished_pack(ui));
}

void course_select_next(struct ui *ui) {
	course_open(ui);
	open_pack(ui, first_unfinished_pack(ui));
}

void course_select_file(struct ui *ui, const struct mode_file *file) {
	ui->selection.file = *file;
	open_pack(ui, ONE_FILE);
}

/* After a game. */

static bool is_ours(const struct ui *ui) {
	return screen_is_open(ui, &lesson_screen) && ui->runner->purpose == RUNNER_FOR_REAL &&
	       ui->runner->match.config.seat_count == 1;
}

static void go_to_next(struct ui *ui, int unused) {
	(void)unused;
	struct lesson_state *lesson = lesson_of(ui);
	runner_stop(ui->runner);
	if (lesson->index + 1 < count_lessons(ui)) {
		select_lesson(ui, lesson->index + 1);
		screen_set_cursor(ui, 0);
		return;
	}
	int next_pack = lesson->pack + 1;
	screen_close(ui, &lesson_screen);
	screen_set_cursor(ui, next_pack);
}

static void go_to_solution(struct ui *ui, int unused) {
	runner_stop(ui->runner);
	show_solution(ui, unused);
}

void course_add_next(const struct ui *ui, struct menu *menu) {
	if (is_ours(ui) && lesson_of(ui)->pack >= 0 &&
	    match_status(&ui->runner->match, 0).reached_goal) {
		bool last = lesson_of(ui)->index + 1 == count_lessons(ui);
		menu_add(menu, last ? "Next pack" : "Next lesson", NULL, go_to_next, 0);
	}
}

void course_add_solution(const struct ui *ui, struct menu *menu) {
	if (is_ours(ui) && ui->selection.file.solution.count > 0) {
		menu_add(menu, "See the solution", NULL, go_to_solution, 0);
	}
}
