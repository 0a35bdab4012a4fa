/* A game's personal options, beside a field in which to try them. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define MENU_LEFT_X 280

static void close_handling(struct console *console) {
	struct ui *ui = &console->ui;
	screen_close(ui, &handling_screen);
}

static void start_try_out(struct ui *ui) {
	static const struct play_driver driver = {.leave = close_handling};
	struct match_plan plan = {.game = ui->selection.game, .seat_count = 1};
	ui_selected_setup(ui, &plan.setup);
	plan.setup.seed = (uint32_t)ui->now;
	play_start(ui->console, &(struct play_request){&plan, &driver, .purpose = PLAY_CASUAL});
	ui->console->memory.handling.revision = ui->settings->revision;
}

static void enter_handling(struct ui *ui) {
	ui->console->memory.handling.trying = false;
	start_try_out(ui);
}

static void try_out(struct ui *ui, int unused) {
	(void)unused;
	ui->console->memory.handling.trying = true;
	play_resume(ui->console, 0);
}

static void list_handling(const struct ui *ui, struct menu *menu) {
	const struct game *game = ui->selection.game;
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			menu_add_setting(menu, ui, settings_option(ui->settings, game, i));
		}
	}
	menu_add(menu, "Try it", "Play with these settings.", try_out, 0);
}

static bool control_handling(struct ui *ui, const struct control *control) {
	struct handling_memory *handling = &ui->console->memory.handling;
	if (!handling->trying) {
		return false;
	}
	if (control->button >= 0) {
		play_press(ui->console, control->player, control->button, control->pressed);
	} else if (control->key == MENU_BACK || control->key == MENU_UNPLUGGED) {
		handling->trying = false;
	}
	return true;
}

static int64_t tick_handling(struct ui *ui) {
	const struct handling_memory *handling = &ui->console->memory.handling;
	if (ui->play->phase == PLAY_OVER || handling->revision != ui->settings->revision) {
		start_try_out(ui);
	}
	if (!handling->trying) {
		play_pause(ui->console);
	}
	return TIME_NEVER;
}

static int count_players(const struct ui *ui) {
	return ui->console->memory.handling.trying;
}

static void draw_handling(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct game_scene scene;
	play_scene(ui->play, &scene);
	scene.compact = true;
	game->draw(list, &scene);
	draw_banner(list, (MENU_LEFT_X + SCREEN_WIDTH) / 2, 40, ALIGN_CENTRE, 5, HUE_TEAL,
		    "HANDLING");
	struct ui_box box = {30, 6, 32, GAME_BUTTONS_MAX};
	ui_panel(list, box, ui->console->memory.handling.trying ? COLOUR_EDGE : COLOUR_ACCENT);
	if (ui->console->memory.handling.trying) {
		ui_buttons(list, ui->controls,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   game, ui->play->match.plan.setup.rules, 1);
		UI_HINTS(list, ui->controls, {MENU_BACK, "Back to the settings"});
		return;
	}
	const char *help = ui_menu(list, ui, box);
	ui_paragraph(list,
		     (struct ui_box){box.column + 1, box.row + box.rows - 3, box.columns - 2, 3},
		     ALIGN_LEFT, COLOUR_DIM, help);
	ui_menu_hints(list, ui);
}

static void leave_play_stop(struct ui *ui) {
	play_stop(ui->console);
}

const struct screen handling_screen = {
	.enter = enter_handling,
	.leave = leave_play_stop,
	.list = list_handling,
	.control = control_handling,
	.tick = tick_handling,
	.draw = draw_handling,
	.players = count_players,
};
