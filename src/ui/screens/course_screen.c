#include "baudcade/ui/course_screen.h"

#include <string.h>

#include "baudcade/ui/course.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/presses.h"
#include "baudcade/ui/widgets.h"

#define FRAME_MS 17

/* In place of a pack. */
#define OWN_FILES (-1)
#define ONE_FILE (-2)

static const struct screen packs_screen, lesson_screen;

struct packs_state {
	const struct course_launcher *launcher;
	uint32_t games; /* that this run had played when the progress was read */
	struct course_progress progress;
};

struct lesson_state {
	const struct course_launcher *launcher;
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

static const struct course_progress *progress_of(const struct ui *ui) {
	return &packs_of(ui)->progress;
}

static void follow_progress(struct ui *ui) {
	struct packs_state *packs = packs_of(ui);
	if (packs->progress.course == NULL || packs->games != ui->scores->added) {
		packs->games = ui->scores->added;
		course_read_progress(ui, &packs->progress);
	}
}

/* One lesson or file. Its position stands beside the menu, where the solution is played too. */

static int count_lessons(const struct ui *ui) {
	const struct lesson_state *lesson = lesson_of(ui);
	return lesson->pack >= 0          ? course_count_open(progress_of(ui), lesson->pack)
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
			 "Put a mode file into the folder \"%s\" of the state directory.",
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
		course_read_lesson(selection->game, lesson->pack, lesson->index, &selection->file);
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
	lesson->launcher = packs_of(ui)->launcher;
	lesson->pack = pack;
	if (pack == OWN_FILES) {
		load_folder(ui);
	} else {
		select_lesson(ui, course_next_lesson(progress_of(ui), pack));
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
		} else if (lesson->pack >= 0) {
			follow_progress(ui);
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
	lesson_of(ui)->launcher->start(ui);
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
		lesson_of(ui)->launcher->add_company(ui, menu);
	}
}

static const char *pack_title(const struct ui *ui) {
	int pack = lesson_of(ui)->pack;
	return pack >= 0 ? course_of(ui)->packs[pack].title : "Your own";
}

static void name_lesson(const struct ui *ui, char title[STORAGE_NAME_SIZE]) {
	const struct lesson_state *lesson = lesson_of(ui);
	const struct match_config *config = &ui->selection.file.config;
	const char *name = config->game->goals[config->setup.goal].title;
	if (config->title[0] != '\0') {
		name = config->title;
	} else if (lesson->pack == OWN_FILES) {
		name = lesson->files[lesson->index] + strlen(course_of(ui)->folder) + 1;
	}
	text_set(title, STORAGE_NAME_SIZE, "%s", name);
	text_make_printable(title);
}

/* Where it is in its pack, its name and its sentence. */
static void draw_about(const struct ui *ui, struct draw_list *list, struct ui_box box,
		       const char *heading) {
	const struct lesson_state *lesson = lesson_of(ui);
	draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_DIM, "%s", heading);
	draw_text(list, box.column + box.columns, box.row, ALIGN_RIGHT, COLOUR_DIM,
		  GLYPH_LEFT " %d of %d " GLYPH_RIGHT, lesson->index + 1,
		  lesson->pack >= 0 ? course_of(ui)->packs[lesson->pack].count : count_lessons(ui));
	if (lesson->pack >= 0) {
		course_draw_lamps(list, progress_of(ui), lesson->pack, lesson->index,
				  area_at(box.column * FONT_WIDTH, (box.row + 1) * FONT_HEIGHT + 6,
					  box.columns * FONT_WIDTH, FONT_HEIGHT));
	}
	char title[STORAGE_NAME_SIZE];
	name_lesson(ui, title);
	int used = 3 + ui_paragraph(list, (struct ui_box){box.column, box.row + 3, box.columns, 2},
				    ALIGN_LEFT, COLOUR_ACCENT, title);
	ui_paragraph(list,
		     (struct ui_box){box.column, box.row + used, box.columns, box.rows - used},
		     ALIGN_LEFT, COLOUR_TEXT, ui->selection.file.about);
}

/* What there is to do, and in the last row how well the player has done it. */
static void draw_task(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	char task[2 * SCREEN_COLUMNS], line[2 * SCREEN_COLUMNS];
	struct text text = TEXT_IN(task);
	box.rows--;
	if (course_of(ui)->describe_goal != NULL) {
		course_of(ui)->describe_goal(ui->runner->match.seats[0].state, &text);
		TEXT_SET(line, "Goal: %s", task);
		ui_paragraph(list, box, ALIGN_LEFT, COLOUR(HUE_CYAN, 6), line);
	}
	struct match_config config;
	ui_file_config(ui, &ui->selection.file, &config);
	config.setup.opponent = OPPONENT_NONE;
	const struct score *best = ui_best_score(ui, &config);
	text = TEXT_IN(line);
	if (best == NULL) {
		text_add(&text, "No record yet");
	} else {
		text_add(&text, best->best == BEST_TIME ? "Solved in " : "Your best: ");
		ui_add_score(&text, best);
	}
	int row = box.row + box.rows;
	draw_text(list, box.column, row, ALIGN_LEFT, best != NULL ? COLOUR_GOOD : COLOUR_DIM, "%s",
		  line);
	if (course_of(ui)->stars) {
		course_draw_stars(list,
				  (struct point){(box.column + box.columns) * FONT_WIDTH - 46,
						 row * FONT_HEIGHT + 6},
				  2, best != NULL ? best->stars : 0);
	}
}

static void draw_lesson_menu(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	ui_panel(list, box, COLOUR_EDGE);
	ui_menu(list, ui, box);
	int column = UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Choose"}, {MENU_LEFT, "Change"},
			      {MENU_BACK, "Back"});
	if (lesson_of(ui)->showing) {
		const struct match *match = &ui->runner->match;
		presses_draw(list, match,
			     solution_presses(&ui->selection.file.solution, match->now), column);
	}
}

/* The game's own field at full size, which leaves the right of the screen free. */
static void draw_beside_field(const struct ui *ui, struct draw_list *list,
			      struct game_scene *scene) {
	scene->compact = true;
	ui->selection.game->draw(list, scene);
	ui_panel(list, (struct ui_box){30, 1, 32, 15}, COLOUR_EDGE);
	draw_about(ui, list, (struct ui_box){31, 1, 30, 11}, pack_title(ui));
	draw_task(ui, list, (struct ui_box){31, 12, 30, 4});
	draw_lesson_menu(ui, list, (struct ui_box){30, 18, 32, 4});
}

static void draw_beside_miniature(const struct ui *ui, struct draw_list *list,
				  const struct game_scene *scene) {
	const struct game *game = ui->selection.game;
	const struct area window = area_at(12, 90, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
	ui_page(list, game->hue, pack_title(ui));
	ui_card(list, area_at(10, 88, SCREEN_WIDTH / 2 + 4, SCREEN_HEIGHT / 2 + 4), game->hue,
		COLOUR(game->hue, 3));
	preview_draw_scene(list, game, scene, window, 2);
	ui_panel(list, (struct ui_box){2, 18, 30, 4}, COLOUR_EDGE);
	draw_task(ui, list, (struct ui_box){2, 18, 30, 4});
	ui_panel(list, (struct ui_box){36, UI_FIRST_ROW, 26, 11}, COLOUR_EDGE);
	draw_about(ui, list, (struct ui_box){36, UI_FIRST_ROW, 26, 11}, ui->profiles->current);
	draw_lesson_menu(ui, list, (struct ui_box){36, 18, 26, 4});
}

static void draw_no_lesson(const struct ui *ui, struct draw_list *list) {
	const struct lesson_state *lesson = lesson_of(ui);
	ui_page(list, ui->selection.game->hue, pack_title(ui));
	if (!lesson->loading) {
		struct ui_box box = {8, 10, 48, 1 + ui_paragraph_rows(lesson->problem, 48)};
		ui_panel(list, box, lesson->file_count > 0 ? COLOUR_BAD : COLOUR_EDGE);
		ui_notice(list, box,
			  lesson->file_count > 0 ? "This file cannot be played"
						 : "There are none yet",
			  lesson->problem);
	}
	UI_HINTS(list, ui->controls, {count_lessons(ui) > 1 ? MENU_LEFT : MENU_NONE, "Other files"},
		 {MENU_BACK, "Back"});
}

static void draw_lesson(const struct ui *ui, struct draw_list *list) {
	if (lesson_of(ui)->loading || !ui->selection.from_file) {
		draw_no_lesson(ui, list);
		return;
	}
	struct game_scene scene;
	runner_scene(ui->runner, &scene);
	scene.hidden = false;
	if (course_of(ui)->compact) {
		draw_beside_field(ui, list, &scene);
	} else {
		draw_beside_miniature(ui, list, &scene);
	}
}

static const struct screen lesson_screen = {
	.state_size = sizeof(struct lesson_state),
	.leave = leave_lesson,
	.list = list_lesson,
	.tick = tick_lesson,
	.draw = draw_lesson,
};

/* The packs. */

static void choose_pack(struct ui *ui, int pack) {
	if (course_count_open(progress_of(ui), pack) > 0) {
		open_pack(ui, pack);
	} else {
		ui_sound(ui, SOUND_REFUSE);
	}
}

static void list_packs(const struct ui *ui, struct menu *menu) {
	for (int i = 0; i < course_of(ui)->pack_count; i++) {
		const struct game_pack *pack = &course_of(ui)->packs[i];
		struct menu_item *item = menu_add(menu, pack->title, pack->help, choose_pack, i);
		struct course_total total = course_add_up(progress_of(ui), i);
		if (course_count_open(progress_of(ui), i) == 0) {
			item->help = "It opens when all before it are done.";
			TEXT_SET(item->value, "locked");
		} else {
			TEXT_SET(item->value, "%d of %d", total.solved, total.lessons);
		}
		bool perfect = !course_of(ui)->stars || total.stars == GAME_STARS * total.lessons;
		if (total.solved == total.lessons) {
			item->medal = perfect ? MEDAL_GOLD : MEDAL_SILVER;
		}
	}
	menu_add(menu, "Your own", "Modes and puzzles from text files.", open_pack, OWN_FILES);
}

static int64_t tick_packs(struct ui *ui) {
	follow_progress(ui);
	return TIME_NEVER;
}

static void draw_total(const struct ui *ui, struct draw_list *list, struct area card) {
	const struct game *game = ui->selection.game;
	struct course_total total = course_add_up(progress_of(ui), COURSE_ALL);
	int middle = (card.left + card.right) / 2;
	int width = card.right - card.left - 24;
	ui_card(list, card, game->hue, COLOUR(game->hue, 3));
	game->draw_cover(list, middle - GAME_COVER_SIZE / 2, card.top + 16);
	draw_text_at(list, middle, card.top + 150, ALIGN_CENTRE, COLOUR_TEXT, "%s",
		     ui->profiles->current);
	char words[SCREEN_COLUMNS];
	TEXT_SET(words, "%d/%d", total.solved, total.lessons);
	ui_heading(list, (struct point){middle, card.top + 204}, width, 5, HUE_YELLOW, words);
	draw_rect(list, card.left + 12, card.top + 236, width, 8, COLOUR_BLACK);
	draw_rect(list, card.left + 12, card.top + 236, width * total.solved / total.lessons, 8,
		  COLOUR_GOOD);
	if (course_of(ui)->stars) {
		course_draw_stars(list, (struct point){middle, card.top + 270}, 2, GAME_STARS);
		draw_text_at(list, middle, card.top + 290, ALIGN_CENTRE, COLOUR_TEXT, "%d of %d",
			     total.stars, GAME_STARS * total.lessons);
	} else {
		draw_small(list, middle, card.top + 256, ALIGN_CENTRE, COLOUR_DIM, "%ss solved",
			   course_of(ui)->noun);
	}
}

static void draw_packs(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct ui_box menu = {3, UI_FIRST_ROW, 38, 8};
	struct ui_box tiles = {3, 15, 38, 5};
	ui_page(list, game->hue, game_mode(game, ui->selection.mode).title);
	ui_panel(list, menu, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, menu));
	ui_panel(list, tiles, COLOUR_EDGE);
	if (screen_cursor(ui) < game->course->pack_count) {
		course_draw_tiles(list, progress_of(ui), screen_cursor(ui),
				  area_at(tiles.column * FONT_WIDTH, tiles.row * FONT_HEIGHT,
					  tiles.columns * FONT_WIDTH, tiles.rows * FONT_HEIGHT));
	} else {
		draw_text(list, tiles.column + tiles.columns / 2, tiles.row + 2, ALIGN_CENTRE,
			  COLOUR_DIM, "The folder \"%s\"", game->course->folder);
	}
	draw_total(ui, list, (struct area){436, 90, 620, 410});
	ui_menu_hints(list, ui);
}

static const struct screen packs_screen = {
	.state_size = sizeof(struct packs_state),
	.list = list_packs,
	.tick = tick_packs,
	.draw = draw_packs,
};

void course_open(struct ui *ui, const struct course_launcher *launcher) {
	struct packs_state *packs = screen_open(ui, &packs_screen);
	packs->launcher = launcher;
	follow_progress(ui);
	screen_set_cursor(ui, course_next_pack(progress_of(ui)));
}

void course_select_next(struct ui *ui, const struct course_launcher *launcher) {
	course_open(ui, launcher);
	open_pack(ui, course_next_pack(progress_of(ui)));
}

void course_select_file(struct ui *ui, const struct course_launcher *launcher,
			const struct mode_file *file) {
	ui->selection.file = *file;
	struct lesson_state *lesson = screen_open(ui, &lesson_screen);
	lesson->launcher = launcher;
	lesson->pack = ONE_FILE;
	select_lesson(ui, 0);
}

/* After a game. */

static bool is_ours(const struct ui *ui) {
	const struct match_config *config = &ui->runner->match.config;
	return screen_is_open(ui, &lesson_screen) && ui->runner->purpose == RUNNER_FOR_REAL &&
	       config->setup.opponent < OPPONENT_CABLE &&
	       (config->seat_count == 1 || match_config_is_coop(config));
}

static bool is_last(const struct ui *ui) {
	return lesson_of(ui)->index + 1 == course_of(ui)->packs[lesson_of(ui)->pack].count;
}

static void go_to_next(struct ui *ui, int unused) {
	(void)unused;
	int pack = lesson_of(ui)->pack;
	runner_stop(ui->runner);
	follow_progress(ui);
	if (is_last(ui)) {
		screen_close(ui, &lesson_screen);
		screen_set_cursor(ui, MIN(pack + 1, course_of(ui)->pack_count - 1));
	} else {
		select_lesson(ui, lesson_of(ui)->index + 1);
		screen_set_cursor(ui, 0);
	}
}

static void go_to_solution(struct ui *ui, int unused) {
	runner_stop(ui->runner);
	show_solution(ui, unused);
}

void course_add_next(const struct ui *ui, struct menu *menu) {
	if (is_ours(ui) && lesson_of(ui)->pack >= 0 &&
	    match_status(&ui->runner->match, 0).reached_goal) {
		char label[SCREEN_COLUMNS];
		bool ends = is_last(ui) && lesson_of(ui)->pack + 1 == course_of(ui)->pack_count;
		TEXT_SET(label, ends ? "All %ss" : "Next %s",
			 is_last(ui) && !ends ? "pack" : course_of(ui)->noun);
		menu_add(menu, label, NULL, go_to_next, 0);
	}
}

void course_add_solution(const struct ui *ui, struct menu *menu) {
	if (is_ours(ui) && ui->selection.file.solution.count > 0) {
		menu_add(menu, "See the solution", NULL, go_to_solution, 0);
	}
}
